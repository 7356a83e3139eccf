"""`gcwhy whatif`."""

import click

from gcwhy.cli.inputs import load_runs, window_options
from gcwhy.cli.options import VerbWithFlags, echo_json, json_option, paths_argument, was_option
from gcwhy.errors import UsageError
from gcwhy.messages import Message
lazy from gcwhy.prediction import whatif
lazy from gcwhy.render.screen.prediction import print_whatif


@click.command("whatif", cls=VerbWithFlags)
@paths_argument
@was_option
@click.option("--remove", metavar="FLAG", multiple=True, help="whatif.option.remove")
@window_options
@json_option
@click.pass_context
def command(
    context: click.Context,
    paths: tuple[str, ...],
    was: str,
    remove: tuple[str, ...],
    start: str | None,
    end: str | None,
    as_json: bool,
) -> None:
    if not context.meta["flags"] and not remove:
        raise UsageError(Message("whatif.no_flags"))
    result = whatif(load_runs(paths, start, end, all_phases=True), context.meta["flags"], was=was, remove=remove)
    if as_json:
        echo_json(result)
    else:
        print_whatif(result)
