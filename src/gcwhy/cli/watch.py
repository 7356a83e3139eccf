import time
from collections.abc import Iterator
from contextlib import suppress
from typing import TYPE_CHECKING

import click

from gcwhy.cli.options import Verb
from gcwhy.messages import say

if TYPE_CHECKING:
    from gcwhy.watch import Update, Watch

_QUIET_S = 10


@click.command("watch", cls=Verb)
@click.argument("path", type=click.Path(readable=False))
@click.option("--interval", metavar="SECONDS", type=click.FloatRange(0.05, 3600), default=1, help="watch.interval")
@click.option("--plain", is_flag=True, help="watch.plain")
def command(path: str, interval: float, plain: bool) -> None:
    with suppress(KeyboardInterrupt):
        from gcwhy.render.terminal import console
        from gcwhy.watch import Watch

        out = console()
        with Watch(path) as log:
            if plain or not out.is_terminal or out.is_dumb_terminal:
                _append(log, interval)
            else:
                _redraw(log, interval, path)


def _polls(log: "Watch", interval: float) -> "Iterator[list[Update]]":
    while True:
        yield log.poll()
        if log.caught_up:
            time.sleep(interval)


def _append(log: "Watch", interval: float) -> None:
    from gcwhy.render.screen.watch_plain import PlainWatch

    plain = PlainWatch()
    for updates in _polls(log, interval):
        if lines := plain.lines(log, updates, time.monotonic()):
            click.echo("\n".join(lines))


def _redraw(log: "Watch", interval: float, path: str) -> None:
    from rich.live import Live

    from gcwhy.render.screen.watch import panel
    from gcwhy.render.terminal import console

    grew = drawn = time.monotonic()
    with Live(console=console(), auto_refresh=False, vertical_overflow="crop") as live:
        for updates in _polls(log, interval):
            now = time.monotonic()
            grew = now if updates else grew
            if log.caught_up or now - drawn > 1:
                state = "waiting" if not log.latest else "quiet" if now - grew >= _QUIET_S else "following"
                footer = say(f"watch.{state if log.caught_up else 'catching_up'}", time=round(now - grew))
                live.update(panel(path, log.latest, footer, *live.console.size), refresh=True)
                drawn = now
