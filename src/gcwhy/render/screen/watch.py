"""`watch` in a terminal: a panel that is redrawn."""

from collections.abc import Iterator, Sequence
from typing import Any

import polars as pl
from rich.cells import cell_len, set_cell_size
from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from gcwhy.analysis.outline import heap_outline
from gcwhy.diagnosed import DiagnosedRun
from gcwhy.findings import verdict, worst_severity
from gcwhy.messages import say
from gcwhy.render.labels import jvm_label, kind_label
from gcwhy.render.screen.marks import STYLES, figure, mark
from gcwhy.render.wrapping import hanging
from gcwhy.units import format_bytes, format_seconds, format_share
from gcwhy.watch import Update

_RECENT_S = 60
_BARS = "▁▂▃▄▅▆▇█"
_SPARK_WIDTH = 30
_FRAME_LINES = 13  # all but the verdict and the pauses
_MOST_PAUSES = 12


def _moment(run: DiagnosedRun, time: float | None) -> str:
    if time is None:
        return "-"
    wall = run.wall_clock(time)
    return f"{wall:%H:%M:%S}.{wall.microsecond // 1000:03}" if wall else f"{time:.3f}s"


def _cells(run: DiagnosedRun, pauses: pl.DataFrame) -> Iterator[tuple[str, ...]]:
    columns = ("time", "kind", "duration_s", "heap_before_bytes", "heap_after_bytes", "cause", "failure")
    for time, kind, duration, before, after, cause, failure in pauses.select(columns).iter_rows():
        sizes = "" if None in (before, after) else f"{format_bytes(before):>7} -> {format_bytes(after):>7}"
        notes = filter(None, (cause, failure and say(f"watch.failure.{failure}")))
        yield _moment(run, time), kind_label(kind), format_seconds(duration), sizes, say("common.comma").join(notes)


def pause_lines(run: DiagnosedRun, pauses: pl.DataFrame) -> list[str]:
    return [
        f"{when:>12}  {kind}{' ' * (14 - cell_len(kind))} {duration:>8}  {sizes:<18}  {notes}".rstrip()
        for when, kind, duration, sizes, notes in _cells(run, pauses)
    ]


def _whole(update: Update) -> Any:
    """The totals, or what jstat counted."""
    return update.totals or update.run.summary.pauses


def totals_line(update: Update) -> str:
    if not (whole := _whole(update)):
        return say("watch.no_pauses")
    throughput = update.totals.throughput if update.totals else update.run.summary.throughput
    return say("watch.totals", count=whole.count, full=whole.full_count, longest=whole.max_s, throughput=throughput)


def panel(path: str, updates: Sequence[Update], footer: str, width: int, height: int) -> RenderableType:
    """Where one stream holds several JVMs, each gets a line and the last to log gets the rest."""
    others = [
        Text(say("watch.of", name=each.run.stream or path, text=totals_line(each)), no_wrap=True, overflow="ellipsis")
        for each in updates[:-1][-max(height - 20, 1) :]
    ]
    body = list(_body(path, updates[-1], width, height - len(others))) if updates else [Text(path, "bold")]
    return Group(*body, Text(), *others, Text(footer, "dim"))


def _body(path: str, update: Update, width: int, height: int) -> Iterator[RenderableType]:
    run = update.run
    restarts = say("watch.restarts", count=update.restarts) if update.restarts else None
    about = filter(None, (run.stream, jvm_label(run.summary), restarts))
    yield Text.assemble((path, "bold"), "  ", (" · ".join(about), "dim"), no_wrap=True, overflow="ellipsis")
    yield Text()
    alarms = [finding for finding in run.findings if finding.severity != "info"]
    severity = worst_severity(alarms)
    said = hanging(str(verdict(run)), width, f"{mark(severity)} " if alarms else "")
    also = hanging(say("watch.also", titles=[each.title for each in alarms[1:]]), width, "  ") if alarms[1:] else []
    yield from (Text(line, STYLES[severity]) for line in said)
    yield from (Text(line, "dim") for line in also)
    yield Text()
    yield _figures(update)
    if spark := _heap(run):
        yield Text()
        yield spark
    if (room := min(height - _FRAME_LINES - len(said + also), _MOST_PAUSES)) > 0 and run.pauses.height:
        yield Text("\n" + say("watch.latest"), "dim")
        latest = run.pauses.tail(room)
        for line, kind in zip(pause_lines(run, latest), latest["kind"], strict=True):
            yield Text(line, "bold" if kind == "full" else "", no_wrap=True, overflow="ellipsis")


def _figures(update: Update) -> Table:
    table = Table(box=None, pad_edge=False, header_style="dim")
    table.add_column(style="dim")
    for name in ("pauses", "full", "longest", "throughput", "allocation"):
        table.add_column(say(f"watch.column.{name}"), justify="right", min_width=7, no_wrap=True)

    def add(title: str, pauses: Any, throughput: float | None, rate: float | None) -> None:
        counts = (figure(pauses and getattr(pauses, name), "{:,}".format) for name in ("count", "full_count"))
        longest = figure(pauses and pauses.max_s, format_seconds)
        allocation = figure(rate, lambda rate: format_bytes(rate) + "/s")
        table.add_row(set_cell_size(title, 14), *counts, longest, figure(throughput, format_share), allocation)

    run = update.run
    whole = update.totals or run.summary
    if run.end is not None and (whole.duration_s or 0) > _RECENT_S and (part := run.between(run.end - _RECENT_S, None)):
        recent = part.summary
        add(say("watch.last", time=recent.duration_s), recent.pauses, recent.throughput, recent.allocation_rate)
    # The window's rate stands for the whole only while the window holds it all.
    rate = run.summary.allocation_rate if not update.totals or update.totals.count <= run.pauses.height else None
    title = say("watch.all" if whole.duration_s is None else "watch.all_of", time=whole.duration_s)
    add(title, _whole(update), whole.throughput, rate)
    return table


def _heap(run: DiagnosedRun) -> Text | None:
    """Drawn from 0 to the heap's limit, so that a flat line is a steady heap."""
    if not (sizes := heap_outline(run, _SPARK_WIDTH)):
        return None
    limit = run.summary.heap_limit_bytes
    top = max(*sizes, limit or 1)
    bars = "".join(_BARS[min(size * len(_BARS) // top, len(_BARS) - 1)] for size in sizes)
    now = say("watch.heap_of" if limit else "watch.heap_now", used=run.heap["after_bytes"][-1], limit=limit)
    title = say("watch.heap_used" if run.format.counters_only else "watch.heap")
    return Text.assemble((set_cell_size(title, 16), "dim"), (bars, "cyan"), "  ", now)
