"""`gcwhy whatif`."""

from itertools import pairwise

import click

from gcwhy.cli.inputs import load_runs, window_options
from gcwhy.cli.options import Verb, echo_json, json_option, paths_argument
from gcwhy.errors import UsageError
from gcwhy.messages import Message

was_option = click.option("--was", metavar='"JVM FLAGS"', default="", help="whatif.option.was")


class _WithFlags(Verb):
    """JVM flags follow `--`. They are taken out beforehand, since Click would read them as more paths."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        cut = args.index("--") if "--" in args else len(args)
        early = [arg for before, arg in pairwise(["", *args[:cut]]) if arg.startswith("-X") and before != "--was"]
        ctx.meta["flags"] = early + args[cut + 1 :]
        kept = [arg for before, arg in pairwise(["", *args[:cut]]) if not arg.startswith("-X") or before == "--was"]
        return super().parse_args(ctx, kept)

    def collect_usage_pieces(self, ctx: click.Context) -> list[str]:
        return [*super().collect_usage_pieces(ctx), "-- JVM FLAGS"]


@click.command("whatif", cls=_WithFlags)
@paths_argument
@was_option
@window_options
@json_option
@click.pass_context
def command(
    context: click.Context, paths: tuple[str, ...], was: str, start: str | None, end: str | None, as_json: bool
) -> None:
    if not context.meta["flags"]:
        raise UsageError(Message("whatif.no_flags"))
    from gcwhy.prediction import whatif

    result = whatif(load_runs(paths, start, end), context.meta["flags"], was=was)
    if as_json:
        echo_json(result)
    else:
        from gcwhy.render.screen.prediction import print_whatif

        print_whatif(result)
