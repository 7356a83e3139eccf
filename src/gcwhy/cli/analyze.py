"""`gcwhy analyze`, the default verb."""

import click

from gcwhy.cli.inputs import load_runs, window_options
from gcwhy.cli.options import Verb, echo_json, json_option, paths_argument
from gcwhy.errors import UsageError
from gcwhy.messages import Message


@click.command("analyze", cls=Verb)
@paths_argument
@window_options
@click.option("--run", "number", metavar="N", type=click.IntRange(1), help="analyze.run")
@click.option("--all", "everything", is_flag=True, help="analyze.all")
@json_option
def command(
    paths: tuple[str, ...], start: str | None, end: str | None, number: int | None, everything: bool, as_json: bool
) -> None:
    from gcwhy.findings import verdict

    runs = dict(enumerate(load_runs(paths, start, end), 1))
    if number is not None:
        if number not in runs:
            raise UsageError(Message("analyze.no_such_run", number=number, count=len(runs)))
        runs = {number: runs[number]}
    if as_json:
        entries = [{**vars(run.summary), "verdict": verdict(run), "findings": run.findings} for run in runs.values()]
        echo_json({"runs": entries})
    else:
        from gcwhy.render.screen.analysis import show_analysis

        show_analysis(runs, everything=everything)
