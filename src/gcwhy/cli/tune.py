"""`gcwhy tune`."""

from pathlib import Path

import click

from gcwhy.cli.inputs import load_runs, window_options
from gcwhy.cli.options import Verb, echo_json, force_option, json_option, paths_argument, was_option
from gcwhy.cli.pages import check_output, html_option, write_page
lazy from gcwhy.prediction import tune
lazy from gcwhy.render.html import tuning_page
lazy from gcwhy.render.screen.prediction import print_tuning


@click.command("tune", cls=Verb)
@paths_argument
@was_option
@click.option("--max-heap", metavar="SIZE", help="tune.option.max_heap")
@click.option("--memory-limit", metavar="SIZE", help="tune.option.memory_limit")
@click.option("--goal", metavar="throughput|pause|memory", default="throughput", help="tune.option.goal")
@html_option()
@window_options
@json_option
@force_option
def command(
    paths: tuple[str, ...],
    was: str,
    max_heap: str | None,
    memory_limit: str | None,
    goal: str,
    page: Path | None,
    start: str | None,
    end: str | None,
    as_json: bool,
    force: bool,
) -> None:
    check_output(page, paths, force=force)
    result = tune(
        load_runs(paths, start, end, all_phases=True), was=was, max_heap=max_heap, memory_limit=memory_limit, goal=goal
    )
    if page:
        write_page(page, tuning_page(result), force=force)
    if as_json:
        echo_json(result)
    else:
        print_tuning(result)
