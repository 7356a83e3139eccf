"""What the verbs that write a file, mostly an HTML page, share."""

from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any, TypeVar

import click

from gcwhy.errors import UsageError
from gcwhy.messages import Message, say
from gcwhy.render.files import refuse_existing, whole_file
from gcwhy.render.text import printable

Command = TypeVar("Command", bound=Callable[..., Any])


def html_option(help_key: str = "report.also") -> Callable[[Command], Command]:
    return click.option("--html", "page", metavar="FILE", type=click.Path(path_type=Path), help=help_key)


def check_output(page: Path | None, inputs: Iterable[str | Path | None], *, force: bool) -> None:
    """Before the work begins. Not even `--force` lets an output take the place of an input."""
    if page is None:
        return
    if page.exists() and any(path and Path(path).exists() and page.samefile(path) for path in inputs):
        raise UsageError(Message("report.is_input", path=page))
    refuse_existing(page, force=force)


def write_page(page: Path, html: str, *, force: bool) -> None:
    with whole_file(page, force=force) as scratch:
        size = scratch.write_bytes(html.encode())
    click.echo(printable(say("report.written", path=page, size=size)), err=True)
