"""Which charts a run has figures for, each with all of its points."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
import polars as pl

from gcwhy.analysis import Trend, floor, rates
from gcwhy.analysis.columns import Numbers, numbers, work_done
from gcwhy.diagnosed import DiagnosedRun
from gcwhy.explain.vocabulary import kind_name
from gcwhy.messages import Message
from gcwhy.render.html.report.axis import Positions
from gcwhy.render.html.report.results import Part, Unit

_MOST_KINDS = 7
_MOST_PHASES = 3
_MOST_STRETCHES = 400


class Points(NamedTuple):
    """A series before it is thinned. NaN is unknown. `broken` lines also break where a figure is unknown."""

    role: str
    x: Numbers
    y: Numbers
    name: Message | str | None = None
    scatter: bool = False
    broken: bool = False
    thinned: bool = False


RawChart = tuple[str, Unit, list[Points]]


def _woven(first: Numbers, second: Numbers) -> Numbers:
    return np.column_stack((first, second)).ravel()


def _level(role: str, x: Numbers, y: Numbers) -> Points:
    """A figure that seldom changes needs only the points on both sides of each change."""
    known = ~np.isnan(y)
    x, y = x[known], y[known]
    changes = (np.diff(y, prepend=np.nan) != 0) | (np.diff(y, append=np.nan) != 0)
    return Points(role, x[changes], y[changes])


def _heap(run: DiagnosedRun, positions: Positions, trend: Trend | None) -> Iterator[RawChart]:
    began, ended = positions.of_sizes(run.heap)
    before, after = numbers(run.heap["before_bytes"]), numbers(run.heap["after_bytes"])
    x, used = _woven(began, ended), _woven(before, after)
    # Young cycles run inside old ones.
    order = np.argsort(x, kind="stable") if run.heap["cycle"].count() else slice(None)
    heap = [
        Points("used", x[order], used[order]),
        Points("after", ended, after),
        _level("capacity", ended, numbers(run.heap["capacity_bytes"])),
        Points("floor", positions.of_sizes(floor(run))[1], numbers(floor(run)["live_bytes"]), scatter=True),
    ]
    if trend:
        # The trend is straight against work done, so against time it bends where the load does.
        rows = np.linspace(trend.first_row, trend.last_row, 60, dtype=np.intp)
        work = work_done(run)[rows]
        heap.append(Points("trend", ended[rows], np.interp(work, work[[0, -1]], [trend.start_bytes, trend.end_bytes])))
    yield "heap", "bytes", heap


def _spaces(run: DiagnosedRun, positions: Positions) -> Iterator[RawChart]:
    pauses, began = run.pauses, positions.pauses
    ended = began + np.nan_to_num(numbers(pauses["duration_s"])) if positions.timed else began
    both = _woven(began, ended)

    def sawtooth(space: str) -> Points:
        before, after = (numbers(pauses[f"{space}_{moment}_bytes"]) for moment in ("before", "after"))
        return Points(f"{space}_used", both, _woven(before, after))

    if pauses["young_after_bytes"].count() or pauses["old_after_bytes"].count():
        spaces = [sawtooth("young"), sawtooth("old")]
        if pauses["humongous_before_bytes"].sum():
            spaces.append(sawtooth("humongous"))
        # Among regions, the old generation has no size of its own.
        if not run.traits.young_regions:
            spaces.append(_level("old_capacity", ended, numbers(pauses["old_capacity_bytes"])))
        yield "generations", "bytes", spaces
    if pauses["metaspace_after_bytes"].count() > 1:
        yield "metaspace", "bytes", [_level("metaspace", *sawtooth("metaspace")[1:3])]


def _by(table: pl.DataFrame, x: Numbers, kinds: Sequence[str], topic: str = "") -> list[Points]:
    """Durations, a series for each kind. The rarest of very many kinds share one."""
    y, rest = numbers(table["duration_s"]), np.ones(len(x), np.bool_)
    series = []
    for kind in kinds[:_MOST_KINDS]:
        rows = table["kind"].eq_missing(kind).to_numpy()
        name = kind if topic == "stall " else kind_name(kind, cycle=topic == "cycle ")
        series.append(Points(topic + kind, x[rows], y[rows], name, scatter=True))
        rest &= ~rows
    return [*series, Points("other", x[rest], y[rest], scatter=True)]


def _kinds(table: pl.DataFrame) -> list[str]:
    return table["kind"].drop_nulls().unique(maintain_order=True).to_list()


def _durations(run: DiagnosedRun, positions: Positions, phases: Sequence[Part]) -> Iterator[RawChart]:
    groups = run.summary.pauses.by_kind if run.summary.pauses else ()
    # The commonest is drawn first, under the others.
    kinds = sorted(groups[:_MOST_KINDS], key=lambda group: -group.count)
    yield "pauses", "seconds", _by(run.pauses, positions.pauses, [group.kind for group in kinds if group.kind])
    if run.stalls.height:
        yield "stalls", "seconds", _by(run.stalls, numbers(run.stalls["time"]), _kinds(run.stalls), "stall ")
    if run.cycles.height > 1:
        yield "cycles", "seconds", _by(run.cycles, positions.cycles, _kinds(run.cycles), "cycle ")
    if run.safepoints.height:
        time, gc = numbers(run.safepoints["time"]), run.safepoints["gc"].fill_null(False).to_numpy()
        others = Points("safepoint", time[~gc], numbers(run.safepoints["duration_s"])[~gc], scatter=True)
        reach = Points("reach", time, numbers(run.safepoints["reach_s"]), scatter=True)
        yield "safepoints", "seconds", [others, reach]
    if len(phases) > 1 and run.pauses.height > 2:
        series = []
        for rank, phase in enumerate(phases[:_MOST_PHASES]):
            chosen = (run.phases["name"] == phase.name) & (run.phases["depth"] == 0)
            x, y = positions.of_pauses(run.phases["pause"].filter(chosen)), run.phases["duration_s"].filter(chosen)
            series.append(Points(f"phase {rank}", x, numbers(y), phase.name, scatter=True))
        yield "phases", "seconds", series
    # CPU times come in steps of 10 ms, so those of shorter pauses are noise.
    if (long := numbers(run.pauses["real_s"]) > 0.015).sum() > 4:
        x = positions.pauses[long]
        times = {name: numbers(run.pauses[f"{name}_s"])[long] for name in ("user", "sys", "real")}
        yield "cpu", "seconds", [Points(name, x[y > 0], y[y > 0], scatter=True) for name, y in times.items()]


def _rates(run: DiagnosedRun, most: int) -> Iterator[RawChart]:
    # A stretch should hold a few collections, or it shows single pauses and not a rate.
    stretches = min(max(run.heap.height, run.pauses.height) // 5, most)
    if stretches < 3:
        return
    table = rates(run, stretches)
    middle = (numbers(table["start"]) + numbers(table["end"])) / 2
    if run.pauses.height:
        yield "paused", "share", [Points("paused", middle, 1 - numbers(table["throughput"]), broken=True)]
    for name in ("allocation", "promotion"):
        yield name, "rate", [Points(name, middle, numbers(table[f"{name}_rate"]), broken=True)]


def _tenuring(run: DiagnosedRun, positions: Positions) -> Iterator[RawChart]:
    if (ages := run.pauses["tenuring_threshold"]).count() > 1:
        threshold = Points("tenuring_threshold", positions.pauses, numbers(ages), scatter=True)
        limit = _level("max_tenuring_threshold", positions.pauses, numbers(run.pauses["max_tenuring_threshold"]))
        yield "tenuring", "count", [limit, threshold]


def raw_charts(
    run: DiagnosedRun, positions: Positions, trend: Trend | None, phases: Sequence[Part], points: int
) -> Iterator[RawChart]:
    """One at a time, since a long run's are large. A single collection makes no chart."""
    if max(table.height for table in (run.pauses, run.heap, run.cycles, run.stalls, run.safepoints)) > 1:
        yield from _heap(run, positions, trend)
        yield from _spaces(run, positions)
        yield from _durations(run, positions, phases)
        yield from _rates(run, min(points // 20, _MOST_STRETCHES))
        yield from _tenuring(run, positions)
