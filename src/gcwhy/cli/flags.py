"""`gcwhy flags`."""

import math

import click

from gcwhy.cli.options import VerbWithFlags, echo_json, json_option
lazy from gcwhy.flag_review import review_flags
lazy from gcwhy.render.screen.flags import show_flags


@click.command("flags", cls=VerbWithFlags)
@click.option("--jdk", type=int, metavar="N", help="flags.option.jdk")
@click.option("--to", type=int, metavar="N", help="flags.option.to")
@click.option("--memory", metavar="SIZE", help="flags.option.memory")
@click.option("--cpus", type=click.FloatRange(0, 100_000, min_open=True), metavar="N", help="flags.option.cpus")
@json_option
@click.pass_context
def command(
    context: click.Context, jdk: int | None, to: int | None, memory: str | None, cpus: float | None, as_json: bool
) -> None:
    # The JVM rounds a container's share of a CPU up.
    review = review_flags(context.meta["flags"], jdk=jdk, to=to, memory=memory, cpus=math.ceil(cpus) if cpus else None)
    if as_json:
        echo_json(review)
    else:
        show_flags(review)
