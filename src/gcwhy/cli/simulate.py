import sys
from pathlib import Path

import click

from gcwhy.cli.options import VerbWithFlags, echo_json, force_option, json_option
from gcwhy.cli.pages import check_output, html_option, write_page
from gcwhy.errors import UsageError
from gcwhy.messages import Message
lazy from gcwhy.hotspot.flags import parse_size
lazy from gcwhy.render.html import simulation_page
lazy from gcwhy.render.screen.trace import print_trace
lazy from gcwhy.render.terminal import console
lazy from gcwhy.render.text import printable
lazy from gcwhy.simulator import MAX_STEPS, Source, simulate
lazy from gcwhy.simulator.jvm_log import asks_for_log, jvm_log


def _size(_context: click.Context, option: click.Parameter, text: str | None) -> int | None:
    size = None if text is None else parse_size(text.upper().removesuffix("B"))
    if text is not None and size is None:
        raise UsageError(Message("simulate.bad_size", option=option.opts[0], text=text))
    return size


class _Simulate(VerbWithFlags):
    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        """-D and -verbose are taken without `--` too."""
        if "--" not in args:
            flags = [arg for arg in args if arg.startswith(("-X", "-D", "-verbose"))]
            args = [*(arg for arg in args if arg not in flags), "--", *flags]
        return super().parse_args(ctx, args)


@click.command("simulate", cls=_Simulate)
@click.argument(
    "files", metavar="Main.java...", nargs=-1, type=click.Path(path_type=Path, readable=False, allow_dash=True)
)
@click.option("--jdk", type=int, metavar="N", help="simulate.option.jdk")
@click.option("--entry", metavar="NAME", help="simulate.option.entry")
@click.option("--startup-used", metavar="SIZE", callback=_size, help="simulate.option.startup_used")
@click.option("--startup-live", metavar="SIZE", callback=_size, help="simulate.option.startup_live")
@click.option("--like", metavar="LOG", type=click.Path(path_type=Path, readable=False), help="simulate.option.like")
@click.option("--trace", is_flag=True, help="simulate.option.trace")
@click.option("--all", "everything", is_flag=True, help="simulate.option.all")
@click.option("--max-steps", type=click.IntRange(1), metavar="N", help="simulate.option.max_steps")
@html_option("simulate.option.html")
@force_option
@json_option
def command(
    files: tuple[Path, ...],
    jdk: int | None,
    entry: str | None,
    startup_used: int | None,
    startup_live: int | None,
    like: Path | None,
    trace: bool,
    everything: bool,
    max_steps: int | None,
    page: Path | None,
    force: bool,
    as_json: bool,
) -> None:
    check_output(page, (*files, like), force=force)
    simulation = simulate(
        [Source.load("Main.java", sys.stdin.buffer) if str(file) == "-" else file for file in files],
        click.get_current_context().meta["flags"],
        jdk=jdk,
        entry=entry,
        startup_used=startup_used,
        startup_live=startup_live,
        like=like,
        max_steps=max_steps or MAX_STEPS,
    )
    if page:
        write_page(page, simulation_page(simulation), force=force)
    if as_json:
        echo_json(simulation)
    if as_json or page:
        return

    if asks_for_log(simulation) and not (trace or everything):
        click.echo(printable(jvm_log(simulation)), nl=False)
        for note in filter(None, (simulation.stopped, *simulation.notes, Message("simulate.note.log"))):
            click.echo(printable(f"gcwhy: {note}"), err=True)
    else:
        print_trace(simulation, console(), everything=everything)
