"""Which charts a run has figures for, each with all of its points."""

from collections.abc import Iterator, Sequence
from itertools import chain
from typing import Literal, NamedTuple

import numpy as np
import polars as pl

from gcwhy.analysis import Trend, floor, rates
from gcwhy.analysis.columns import Numbers, numbers, or_zero, work_done
from gcwhy.diagnosed import DiagnosedRun
from gcwhy.explain.vocabulary import kind_name
from gcwhy.messages import Message
from gcwhy.render.html.report.axis import Positions
from gcwhy.render.html.report.results import Part, Unit
from gcwhy.render.html.report.thinning import thin

_STALLS = {kind: Message(f"report.series.stall_{kind}") for kind in ("allocation", "relocation")}
_MOST_KINDS = 7
_MOST_PHASES = 3
_FEWEST_FOR_RATES = 15  # collections


class Points(NamedTuple):
    """A series before it is thinned. NaN is unknown. Among steps, each `y` holds until the next `x`."""

    role: str
    x: Numbers
    y: Numbers
    name: Message | str | None = None
    shape: Literal["line", "scatter", "steps"] = "line"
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
        Points("floor", positions.of_sizes(floor(run))[1], numbers(floor(run)["live_bytes"]), shape="scatter"),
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
        name = _STALLS.get(kind, kind) if topic == "stall " else kind_name(kind, cycle=topic == "cycle ")
        series.append(Points(topic + kind, x[rows], y[rows], name, shape="scatter"))
        rest &= ~rows
    return [*series, Points("other", x[rest], y[rest], shape="scatter")]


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
        others = Points("safepoint", time[~gc], numbers(run.safepoints["duration_s"])[~gc], shape="scatter")
        reach = Points("reach", time, numbers(run.safepoints["reach_s"]), shape="scatter")
        yield "safepoints", "seconds", [others, reach]
    if len(phases) > 1 and run.pauses.height > 2:
        series = []
        for rank, phase in enumerate(phases[:_MOST_PHASES]):
            chosen = (run.phases["name"] == phase.name) & (run.phases["depth"] == 0)
            x, y = positions.of_pauses(run.phases["pause"].filter(chosen)), run.phases["duration_s"].filter(chosen)
            series.append(Points(f"phase {rank}", x, numbers(y), phase.name, shape="scatter"))
        yield "phases", "seconds", series
    # CPU times come in steps of 10 ms, so those of shorter pauses are noise.
    if (long := numbers(run.pauses["real_s"]) > 0.015).sum() > 4:
        x = positions.pauses[long]
        times = {name: numbers(run.pauses[f"{name}_s"])[long] for name in ("user", "sys", "real")}
        yield "cpu", "seconds", [Points(name, x[y > 0], y[y > 0], shape="scatter") for name, y in times.items()]


def rate_charts(run: DiagnosedRun, most: int, near: Sequence[float] = ()) -> Iterator[RawChart]:
    """A step from each pause to the next, or about `most` steps. The page averages them to suit the zoom."""
    events = run.arrays.pauses if run.arrays.pauses.height else run.arrays.heap
    if events.height < _FEWEST_FOR_RATES or run.start is None or run.end is None:
        return
    times = np.fmax.accumulate(np.fmax(events["time"], run.start))
    seconds = or_zero(events["duration_s"]) if run.arrays.pauses.height else times
    rows = thin(times, seconds, most, near=near, scatter=True)
    edges = np.sort([run.start, *times[rows], *chain.from_iterable(run.gaps), run.end])
    edges = edges[np.diff(edges, prepend=-np.inf) > 0]
    table = rates(run, edges)
    if not table.height:
        return
    if run.pauses.height:
        paused = 1 - numbers(table["throughput"])
        yield "paused", "share", [Points("paused", edges, np.append(paused, np.nan), shape="steps")]
    for name in ("allocation", "promotion"):
        yield name, "rate", [Points(name, edges, np.append(numbers(table[f"{name}_rate"]), np.nan), shape="steps")]


def _tenuring(run: DiagnosedRun, positions: Positions) -> Iterator[RawChart]:
    if (ages := run.pauses["tenuring_threshold"]).count() > 1:
        threshold = Points("tenuring_threshold", positions.pauses, numbers(ages), shape="scatter")
        limit = _level("max_tenuring_threshold", positions.pauses, numbers(run.pauses["max_tenuring_threshold"]))
        yield "tenuring", "count", [limit, threshold]


def raw_charts(
    run: DiagnosedRun, positions: Positions, trend: Trend | None, phases: Sequence[Part]
) -> Iterator[RawChart]:
    """All but the rates. One at a time, since a long run's are large."""
    if positions.is_charted:
        yield from _heap(run, positions, trend)
        yield from _spaces(run, positions)
        yield from _durations(run, positions, phases)
        yield from _tenuring(run, positions)
