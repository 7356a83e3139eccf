"""Reading logs for a verb: `--from` and `--to`, warnings, and a progress bar on long reads."""

import sys
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from typing import Any

import click
lazy from rich import progress

from gcwhy.messages import Message, say
from gcwhy.render.text import printable
lazy from gcwhy.comparison import death
lazy from gcwhy.diagnosed import DiagnosedRun, read
lazy from gcwhy.findings import JUDGED_PHASES
lazy from gcwhy.model.moments import parse_moment, window
lazy from gcwhy.render.terminal import console

_PATIENCE_S = 0.7


def window_options[Command: Callable[..., Any]](command: Command) -> Command:
    """Adds the parameters `start` and `end`."""
    command = click.option("--to", "end", metavar="T", help="cli.to")(command)
    return click.option("--from", "start", metavar="T", help="cli.from")(command)


def warn(message: Message) -> None:
    click.echo(f"gcwhy: {printable(str(message))}", err=True)


class _Bar(ExitStack):
    """Appears once a read has gone on for a while."""

    def __init__(self) -> None:
        super().__init__()
        self._due = time.monotonic() + _PATIENCE_S
        self._update: Callable[[int], None] | None = None

    def __call__(self, done: int, total: int | None) -> None:
        if self._update is None and time.monotonic() > self._due:
            columns = say("cli.reading"), progress.BarColumn(), progress.DownloadColumn(binary_units=True)
            bar = self.enter_context(progress.Progress(*columns, console=console(stderr=True), transient=True))
            task = bar.add_task("", total=total)
            self._update = lambda done: bar.update(task, completed=done)
        if self._update:
            self._update(done)


@contextmanager
def progress_bar(label: str) -> Iterator[Callable[[float, float], None]]:
    """Yields a function that takes how much is done and how much there is. Only a terminal shows the bar."""
    columns = label, progress.BarColumn(), progress.MofNCompleteColumn(), progress.TimeElapsedColumn()
    hidden = not sys.stderr.isatty()
    with progress.Progress(*columns, console=console(stderr=True), transient=True, disable=hidden) as bar:
        task = bar.add_task("", total=None)
        yield lambda done, total: bar.update(task, completed=done, total=total)


def load_runs(
    paths: Sequence[str],
    start: str | None = None,
    end: str | None = None,
    *,
    keep_text: bool = False,
    printouts: bool = False,
    all_phases: bool = False,
    fragments: bool = False,
) -> list[DiagnosedRun]:
    moments = [None if text is None else parse_moment(text) for text in (start, end)]
    with _Bar() as bar:
        runs = read(
            paths,
            keep_text=keep_text,
            printouts=printouts,
            phases=None if all_phases else JUDGED_PHASES,
            fragments=fragments,
            progress=bar if sys.stderr.isatty() else None,
            warn=warn,
        )
    return window(runs, *moments)


def load_longest_run(path: str, start: str | None, end: str | None) -> DiagnosedRun:
    """For a verb that takes one run. One that died comes first, since a restart after it would hide the death."""
    runs = load_runs([path], start, end)
    run = max(runs, key=lambda run: (death(run) is not None, run.duration_s or 0, run.arrays.pauses.height))
    if runs[1:]:
        warn(Message("compare.several", path=path, count=len(runs), number=runs.index(run) + 1))
    return run
