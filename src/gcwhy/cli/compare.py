"""`gcwhy compare`."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from gcwhy.cli.inputs import load_runs, warn, window_options
from gcwhy.cli.options import Verb, echo_json, force_option, json_option
from gcwhy.cli.pages import check_output, html_option, write_page
from gcwhy.messages import Message

if TYPE_CHECKING:
    from gcwhy.diagnosed import DiagnosedRun


def _longest_run(path: str, start: str | None, end: str | None) -> "DiagnosedRun":
    runs = load_runs([path], start, end)
    run = max(runs, key=lambda run: (run.duration_s or 0, run.pauses.height))
    if runs[1:]:
        warn(Message("compare.several", path=path, count=len(runs), number=runs.index(run) + 1))
    return run


@click.command("compare", cls=Verb)
@click.argument("before", type=click.Path(readable=False))
@click.argument("after", type=click.Path(readable=False))
@html_option()
@force_option
@window_options
@json_option
def command(
    before: str, after: str, page: Path | None, force: bool, start: str | None, end: str | None, as_json: bool
) -> None:
    from gcwhy.comparison import compare
    from gcwhy.render.screen.comparison import show_comparison

    check_output(page, (before, after), force=force)
    comparison = compare(_longest_run(before, start, end), _longest_run(after, start, end))
    if page:
        from gcwhy.render.html import comparison_page

        write_page(page, comparison_page(comparison), force=force)
    (echo_json if as_json else show_comparison)(comparison)
