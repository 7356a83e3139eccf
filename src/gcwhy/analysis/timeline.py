"""Throughput, allocation and promotion against time. The log's gaps are left out of all of them."""

from dataclasses import dataclass

import numpy as np
lazy import polars as pl

from gcwhy.analysis.columns import Numbers, Rows, heap_of_kind, or_zero, per_run
from gcwhy.model import Run

MINUTE_S, HOUR_S, DAY_S = 60, 3600, 86_400
_WINDOWS_S = (MINUTE_S, 10, 1)
_FEWEST_COLLECTIONS = 3
_BLOCK = 16


@dataclass(frozen=True)
class Window:
    start_s: float
    end_s: float
    throughput: float


@per_run
def span(run: Run) -> float | None:
    """The run's duration, where it says how often the JVM collects. A pasted record or two do not."""
    duration = run.duration_s
    if not duration or duration <= 0:
        return None
    collections = run.arrays.heap.height or max(run.arrays.pauses.height, run.arrays.cycles.height)
    if run.from_start or collections >= _FEWEST_COLLECTIONS:
        return duration
    return duration if duration > max(10 * float(np.nansum(run.arrays.pauses["duration_s"])), 1) else None


@per_run
def _pause_curve(run: Run) -> tuple[Numbers, Numbers]:
    """Time spent in pauses up to each pause's start and end."""
    time, duration = run.arrays.pauses["time"], or_zero(run.arrays.pauses["duration_s"])
    if np.isnan(time).any():
        time, duration = time[~np.isnan(time)], duration[~np.isnan(time)]
    knots, paused = np.empty(2 * len(time)), np.empty(2 * len(time))
    knots[::2], knots[1::2] = time, time + duration
    paused[1::2] = duration.cumsum()
    paused[::2] = paused[1::2] - duration
    # Rounded stamps let pauses overlap.
    return np.maximum.accumulate(knots, out=knots), paused


def paused_between(run: Run, starts: Numbers, ends: Numbers) -> Numbers:
    """A pause that straddles an edge counts in part."""
    knots, paused = _pause_curve(run)
    if not len(knots):
        return np.zeros_like(starts)
    return np.asarray(np.interp(ends, knots, paused) - np.interp(starts, knots, paused))


def covered_between(run: Run, starts: Numbers, ends: Numbers) -> Numbers:
    covered = ends - starts
    for gap in run.gaps:
        covered = covered - np.maximum(np.minimum(ends, gap.end) - np.maximum(starts, gap.start), 0)
    return covered


def throughput(run: Run) -> float | None:
    duration = span(run)
    if duration is None or not (run.prints_pauses or run.counted_pauses):
        return None
    counted = run.counted_pauses
    paused = counted.total_s if counted else float(np.nansum(run.arrays.pauses["duration_s"]))
    return max(1 - paused / duration, 0)


def worst_window(run: Run, width_s: float | None = None) -> Window | None:
    """The stretch with the most pause time: a minute, or 10 s or 1 s in a short run."""
    return _worst_window(run, width_s) if width_s else _usual_worst_window(run)


@per_run
def _usual_worst_window(run: Run) -> Window | None:
    return _worst_window(run, None)


def _worst_window(run: Run, width_s: float | None) -> Window | None:
    duration = span(run)
    if duration is None or run.start is None or run.end is None or not len(_pause_curve(run)[0]):
        return None
    width = width_s or next((width for width in _WINDOWS_S if duration >= 3 * width), None)
    if width is None or width > duration:
        return None
    # The worst window can always be slid until it opens with a pause, or closes with the run.
    starts = _likely_starts(run, np.minimum(_pause_curve(run)[0][::2], run.end - width), width)
    paused = paused_between(run, starts, starts + width)
    start = float(starts[paused.argmax()])
    return Window(start, start + width, max(1 - float(paused.max()) / width, 0))


def _likely_starts(run: Run, starts: Numbers, width: float) -> Numbers:
    """Leaves out each block of starts whose windows together hold less than one window is known to."""
    firsts = starts[::_BLOCK]
    known_to_hold = paused_between(run, firsts, firsts + width).max()
    at_most = paused_between(run, firsts, np.append(firsts[1:], starts[-1]) + width)
    return np.asarray(starts[np.repeat(at_most >= known_to_hold, _BLOCK)[: len(starts)]])


def lost_within(time: Numbers, duration: Numbers, width_s: float, rows: Rows) -> Numbers:
    """For each stop of `rows`, the time lost in all that begin within `width_s` of its start. `time` is in order."""
    lost = np.append(0, np.nancumsum(duration))
    return np.asarray(lost[np.searchsorted(time, time[rows] + width_s)] - lost[rows])


@per_run
def _flows(run: Run) -> dict[str, tuple[Numbers, Numbers, Numbers]]:
    """For allocation and promotion: times, the bytes up to each, and the seconds for which the bytes are known."""
    time = run.arrays.heap["time"]
    timed = ~np.isnan(time) if np.isnan(time).any() else slice(None)
    ends: Numbers = np.append(run.start or 0, time[timed])
    knots: Numbers = np.maximum.accumulate(ends)
    lengths = np.diff(knots)
    # A pause that promotes nothing, such as a remark, has no figure; the time before it still counts.
    measured = ~np.isnan(run.arrays.heap["allocated_bytes"])
    flows = {}
    for column in ("allocated_bytes", "promoted_bytes"):
        counted = measured
        if not run.arrays.heap.count(column):
            counted = np.zeros_like(counted)
        elif column == "promoted_bytes" and run.traits.young_regions:
            # A mixed pause does promote, but the log cannot tell how much, so its time must not dilute the rate.
            counted = counted & ~heap_of_kind(run, "mixed")
        totals = np.zeros((2, len(knots)))
        sizes, told = run.arrays.heap[column][timed], counted[timed]
        np.copyto(totals[0, 1:], sizes, where=told & (sizes > 0))
        np.copyto(totals[1, 1:], lengths, where=told)
        amounts, seconds = totals.cumsum(axis=1, out=totals)
        flows[column] = knots, amounts, seconds
    return flows


def mean_rate(run: Run, column: str) -> float | None:
    """Bytes a second of `allocated_bytes` or `promoted_bytes`."""
    if span(run) is None or not run.arrays.heap.count(column):
        return None
    _, amounts, seconds = _flows(run)[column]
    return float(amounts[-1] / seconds[-1]) if seconds[-1] else None


def _ratio(amounts: Numbers, seconds: Numbers, edges: Numbers) -> Numbers:
    return amounts / np.where(seconds > np.diff(edges) * 1e-6, seconds, np.nan)


def rate_between(run: Run, column: str, edges: Numbers) -> Numbers:
    """Bytes a second from each edge to the next. NaN where the log does not tell."""
    knots, *totals = _flows(run)[column]
    amounts, seconds = (np.diff(np.interp(edges, knots, total)) for total in totals)
    return _ratio(amounts, seconds, edges)


def throughput_between(run: Run, edges: Numbers) -> Numbers:
    if not run.prints_pauses:
        return np.full(len(edges) - 1, np.nan)
    starts, ends = edges[:-1], edges[1:]
    return (1 - _ratio(paused_between(run, starts, ends), covered_between(run, starts, ends), edges)).clip(0, 1)


def rates(run: Run, buckets: int | Numbers = 200) -> pl.DataFrame:
    """The run in stretches: `start`, `end`, `throughput`, `allocation_rate` and `promotion_rate`.

    `buckets` is a number of equal stretches, or their edges. A figure is null where the log does not cover the
    stretch. With no clock there are no rows.
    """
    edges = np.linspace(run.start or 0, run.end or 0, buckets + 1) if isinstance(buckets, int) else buckets
    if span(run) is None:
        edges = edges[:1]
    columns = {
        "start": edges[:-1],
        "end": edges[1:],
        "throughput": throughput_between(run, edges),
        "allocation_rate": rate_between(run, "allocated_bytes", edges),
        "promotion_rate": rate_between(run, "promoted_bytes", edges),
    }
    return pl.DataFrame(columns, nan_to_null=True)
