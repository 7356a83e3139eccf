"""`gcwhy tune`."""

from pathlib import Path

import click

from gcwhy.cli.inputs import load_runs, window_options
from gcwhy.cli.options import Verb, echo_json, force_option, json_option, paths_argument
from gcwhy.cli.whatif import was_option
from gcwhy.errors import UsageError
from gcwhy.messages import Message
from gcwhy.render.files import refuse_existing, whole_file


@click.command("tune", cls=Verb)
@paths_argument
@was_option
@click.option("--max-heap", metavar="SIZE", help="tune.option.max_heap")
@click.option("--goal", metavar="throughput|pause|memory", default="throughput", help="tune.option.goal")
@click.option("--html", metavar="FILE", type=click.Path(path_type=Path), help="tune.option.html")
@window_options
@json_option
@force_option
def command(
    paths: tuple[str, ...],
    was: str,
    max_heap: str | None,
    goal: str,
    html: Path | None,
    start: str | None,
    end: str | None,
    as_json: bool,
    force: bool,
) -> None:
    from gcwhy.tuning import tune

    if html:
        if html.resolve() in (Path(path).resolve() for path in paths):
            raise UsageError(Message("report.is_input", path=html))
        refuse_existing(html, force=force)
    result = tune(load_runs(paths, start, end), was=was, max_heap=max_heap, goal=goal)
    if html:
        from gcwhy.render.html import tuning_page

        with whole_file(html, force=force) as scratch:
            scratch.write_bytes(tuning_page(result).encode())
    if as_json:
        echo_json(result)
    else:
        from gcwhy.render.prediction import print_tuning

        print_tuning(result)
