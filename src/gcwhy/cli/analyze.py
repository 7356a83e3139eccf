"""`gcwhy analyze`, the default verb."""

import click

from gcwhy.cli.inputs import load_runs, window_options
from gcwhy.cli.options import Verb, echo_json, json_option, paths_argument


@click.command("analyze", cls=Verb)
@paths_argument
@window_options
@click.option("--run", "number", metavar="N", type=click.IntRange(1), help="analyze.run")
@click.option("--all", "everything", is_flag=True, help="analyze.all")
@json_option
def command(
    paths: tuple[str, ...], start: str | None, end: str | None, number: int | None, everything: bool, as_json: bool
) -> None:
    from gcwhy.assessment import analyze

    analysis = analyze(load_runs(paths, start, end), only=number)
    if as_json:
        echo_json(analysis)
    else:
        from gcwhy.render.screen.analysis import show_analysis

        show_analysis(analysis, everything=everything)
