"""`gcwhy report`: one offline HTML file."""

from pathlib import Path

import click

from gcwhy.cli.inputs import load_runs, window_options
from gcwhy.cli.options import Verb, force_option, paths_argument, was_option
from gcwhy.cli.pages import check_output, write_page
lazy from gcwhy.findings.plan.known import with_flags
lazy from gcwhy.render.html import report_page
lazy from gcwhy.render.html.report import report


@click.command("report", cls=Verb)
@paths_argument
@click.option(
    "-o", "--output", metavar="FILE", type=click.Path(path_type=Path), default="report.html", help="report.output"
)
@was_option
@window_options
@force_option
def command(paths: tuple[str, ...], output: Path, was: str, start: str | None, end: str | None, force: bool) -> None:
    check_output(output, paths, force=force)
    runs = load_runs(paths, start, end, keep_text=True, all_phases=True)
    write_page(output, report_page(report(with_flags(runs, was) if was else runs)), force=force)
