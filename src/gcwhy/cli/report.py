"""`gcwhy report`: one offline HTML file."""

from pathlib import Path

import click

from gcwhy.cli.inputs import load_runs, window_options
from gcwhy.cli.options import Verb, force_option, paths_argument
from gcwhy.errors import UsageError
from gcwhy.messages import Message, say
from gcwhy.render.files import refuse_existing, whole_file
from gcwhy.render.text import printable


@click.command("report", cls=Verb)
@paths_argument
@click.option(
    "-o", "--output", metavar="FILE", type=click.Path(path_type=Path), default="report.html", help="report.output"
)
@window_options
@force_option
def command(paths: tuple[str, ...], output: Path, start: str | None, end: str | None, force: bool) -> None:
    from gcwhy.render.html import report_page
    from gcwhy.reporting import report

    if output.resolve() in (Path(path).resolve() for path in paths):
        raise UsageError(Message("report.is_input", path=output))
    refuse_existing(output, force=force)
    page = report_page(report(load_runs(paths, start, end, keep_text=True))).encode()
    with whole_file(output, force=force) as scratch:
        scratch.write_bytes(page)
    click.echo(printable(say("report.written", path=output, size=len(page))), err=True)
