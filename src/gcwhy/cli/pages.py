"""What the verbs that write a file, mostly an HTML page, share."""

from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

import click

from gcwhy.errors import UsageError
from gcwhy.messages import Message, say
from gcwhy.render.files import refuse_existing, refuse_input, whole_file
from gcwhy.render.text import printable

_OTHER_FORMATS = (".md", ".markdown", ".txt", ".log", ".json", ".jsonl", ".csv", ".parquet", ".pdf", ".png", ".svg")


def html_option[Command: Callable[..., Any]](help_key: str = "report.also") -> Callable[[Command], Command]:
    return click.option("--html", "page", metavar="FILE", type=click.Path(path_type=Path), help=help_key)


def check_output(page: Path | None, inputs: Iterable[str | Path | None], *, force: bool) -> None:
    """Of an HTML page, before the work begins."""
    if page is None:
        return
    if page.suffix.lower() in _OTHER_FORMATS:
        raise UsageError(Message("cli.not_html", path=page))
    refuse_input(page, inputs)
    refuse_existing(page, force=force)


def write_page(page: Path, html: str, *, force: bool) -> None:
    with whole_file(page, force=force) as scratch:
        size = scratch.write_bytes(html.encode())
    click.echo(printable(say("report.written", path=page, size=size)), err=True)
