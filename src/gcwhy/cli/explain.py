"""`gcwhy explain`."""

import sys

import click

from gcwhy.cli.inputs import load_runs
from gcwhy.cli.options import Verb, json_option, paths_argument
from gcwhy.errors import UsageError
from gcwhy.messages import Message
from gcwhy.units import parse_seconds
lazy from gcwhy.explain import event_tables, explain_runs
lazy from gcwhy.explain.moment import WITHIN_S
lazy from gcwhy.explain.runs import SHORT
lazy from gcwhy.model.moments import parse_moment
lazy from gcwhy.render.events import write_events
lazy from gcwhy.render.screen.explanation import print_explained

# Nobody reads JSON by eye, so more of it is explained in full.
_SHORT_AS_JSON = 100


@click.command("explain", cls=Verb)
@paths_argument
@click.option("--event", type=int, metavar="N", help="explain.option.event")
@click.option("--at", metavar="T", help="explain.option.at")
@click.option("--within", metavar="DURATION", help="explain.option.within")
@json_option
def command(paths: tuple[str, ...], event: int | None, at: str | None, within: str | None, as_json: bool) -> None:
    seconds = WITHIN_S if within is None else parse_seconds(within)
    if not seconds or (within and at is None):
        raise UsageError(Message("explain.bad_within"))
    moment = None if at is None else parse_moment(at)
    runs = load_runs(paths, keep_text=True, printouts=True, all_phases=True, fragments=True)
    explained = explain_runs(runs, event, moment, within=seconds, short=_SHORT_AS_JSON if as_json else SHORT)
    if as_json:
        tables = event_tables(runs, explained, only_explained=event is not None or at is not None)
        write_events(sys.stdout.buffer, tables, {"event_count": explained.event_count, "runs": explained.runs})
    else:
        print_explained(explained)
