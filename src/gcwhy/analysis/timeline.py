"""Throughput, allocation and promotion against time. The log's gaps are left out of all of them."""

from dataclasses import dataclass

import numpy as np
import polars as pl

from gcwhy.analysis.columns import Numbers, numbers, per_run
from gcwhy.model import Run

_WINDOWS_S = (60, 10, 1)
_FEWEST_COLLECTIONS = 3


@dataclass(frozen=True)
class Window:
    start_s: float
    end_s: float
    throughput: float


def span(run: Run) -> float | None:
    """The run's duration, where it says how often the JVM collects. A pasted record or two do not."""
    duration = run.duration_s
    if not duration or duration <= 0:
        return None
    collections = run.heap.height or max(run.pauses.height, run.cycles.height)
    if run.from_start or collections >= _FEWEST_COLLECTIONS:
        return duration
    return duration if duration > max(10 * float(run.pauses["duration_s"].sum()), 1) else None


@per_run
def _pause_curve(run: Run) -> tuple[Numbers, Numbers]:
    """Time spent in pauses up to each pause's start and end."""
    time, duration = numbers(run.pauses["time"]), np.nan_to_num(numbers(run.pauses["duration_s"]))
    if run.pauses["time"].null_count():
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
    if duration is None or not (run.prints_pauses or run.tally):
        return None
    return max(1 - (run.tally.total_s if run.tally else float(run.pauses["duration_s"].sum())) / duration, 0)


def worst_window(run: Run, width_s: float | None = None) -> Window | None:
    """The stretch with the most pause time: a minute, or 10 s or 1 s in a short run."""
    duration = span(run)
    if duration is None or run.start is None or run.end is None or not len(_pause_curve(run)[0]):
        return None
    width = width_s or next((width for width in _WINDOWS_S if duration >= 3 * width), None)
    if width is None or width > duration:
        return None
    # The worst window can always be slid until it opens with a pause, or closes with the run.
    starts = np.minimum(_pause_curve(run)[0][::2], run.end - width)
    paused = paused_between(run, starts, starts + width)
    start = float(starts[paused.argmax()])
    return Window(start, start + width, max(1 - float(paused.max()) / width, 0))


def _amounts(run: Run, column: str, edges: Numbers) -> tuple[Numbers, Numbers]:
    """Bytes, and the seconds for which they are known, up to each edge. Each row's are spread since the row before."""
    time, amount = numbers(run.heap["time"]), numbers(run.heap[column])
    if run.heap["time"].null_count():
        time, amount = time[~np.isnan(time)], amount[~np.isnan(time)]
    knots = np.maximum.accumulate(np.append(run.start or 0, time))
    counted = ~np.isnan(amount)
    if column == "promoted_bytes" and counted.any():
        # Pauses that promote nothing, such as a remark, have no figure; the time before them still counts.
        counted = ~np.isnan(numbers(run.heap["allocated_bytes"].filter(run.heap["time"].is_not_null())))
    amounts = np.append(0, np.where(counted, np.nan_to_num(amount), 0).cumsum())
    seconds = np.append(0, np.where(counted, np.diff(knots), 0).cumsum())
    return np.interp(edges, knots, amounts), np.interp(edges, knots, seconds)


def mean_rate(run: Run, column: str) -> float | None:
    """Bytes a second of `allocated_bytes` or `promoted_bytes`."""
    if span(run) is None or not run.heap[column].count():
        return None
    amount, seconds = _amounts(run, column, np.array([np.inf]))
    return float(amount[0] / seconds[0]) if seconds[0] > 0 else None


def rates(run: Run, buckets: int = 200) -> pl.DataFrame:
    """The run in equal stretches: `start`, `end`, `throughput`, `allocation_rate` and `promotion_rate`.

    A figure is null where the log does not cover the stretch. With no clock there are no rows.
    """
    clocked = span(run) is not None
    edges = np.linspace(run.start or 0, run.end or 0, buckets + 1 if clocked else 1)
    starts, ends = edges[:-1], edges[1:]
    sliver = (ends - starts) * 1e-6

    def ratio(amount: Numbers, seconds: Numbers) -> Numbers:
        return amount / np.where(seconds > sliver, seconds, np.nan)

    share = ratio(paused_between(run, starts, ends), covered_between(run, starts, ends))
    columns = {"start": starts, "end": ends, "throughput": (1 - share).clip(0, 1) * (run.prints_pauses or np.nan)}
    for name, column in (("allocation_rate", "allocated_bytes"), ("promotion_rate", "promoted_bytes")):
        amounts, seconds = _amounts(run, column, edges)
        columns[name] = ratio(np.diff(amounts), np.diff(seconds))
    return pl.DataFrame(columns, nan_to_null=True)
