import time
from collections.abc import Iterator
from contextlib import suppress

import click
lazy from rich.live import Live

from gcwhy.cli.options import Verb
from gcwhy.messages import say
lazy from gcwhy.render.screen.watch import panel
lazy from gcwhy.render.screen.watch_plain import PlainWatch
lazy from gcwhy.render.terminal import console
lazy from gcwhy.watch import Update, Watch

_QUIET_S = 10


@click.command("watch", cls=Verb)
@click.argument("path", type=click.Path(readable=False))
@click.option("--interval", metavar="SECONDS", type=click.FloatRange(0.05, 3600), default=1, help="watch.interval")
@click.option("--plain", is_flag=True, help="watch.plain")
def command(path: str, interval: float, plain: bool) -> None:
    with suppress(KeyboardInterrupt):
        out = console()
        with Watch(path) as log:
            if plain or not out.is_terminal or out.is_dumb_terminal:
                _append(log, interval)
            else:
                _redraw(log, interval, path)


def _polls(log: Watch, interval: float) -> Iterator[list[Update]]:
    while True:
        yield log.poll()
        if log.caught_up:
            time.sleep(interval)


def _append(log: Watch, interval: float) -> None:
    plain = PlainWatch()
    for updates in _polls(log, interval):
        if lines := plain.lines(log, updates, time.monotonic()):
            click.echo("\n".join(lines))


def _redraw(log: Watch, interval: float, path: str) -> None:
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
