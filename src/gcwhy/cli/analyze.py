"""`gcwhy analyze`, the default verb."""

import click

from gcwhy.cli.inputs import load_runs, window_options
from gcwhy.cli.options import Verb, echo_json, json_option, paths_argument


@click.command("analyze", cls=Verb)
@paths_argument
@window_options
@json_option
def command(paths: tuple[str, ...], start: str | None, end: str | None, as_json: bool) -> None:
    from gcwhy.findings import verdict

    runs = load_runs(paths, start, end)
    if as_json:
        echo_json({"runs": [{**vars(run.summary), "verdict": verdict(run), "findings": run.findings} for run in runs]})
    else:
        for run in runs:
            click.echo(verdict(run))
