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
    if duration is None or not (run.prints_pauses or run.counted_pauses):
        return None
    return max(
        1 - (run.counted_pauses.total_s if run.counted_pauses else float(run.pauses["duration_s"].sum())) / duration, 0
    )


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


def _flow(run: Run, column: str) -> tuple[Numbers, Numbers, Numbers]:
    """The times between which each row's bytes are spread, its bytes, and its seconds if its bytes are known."""
    time, amount, allocated = (numbers(run.heap[name]) for name in ("time", column, "allocated_bytes"))
    if column == "promoted_bytes" and run.traits.young_regions:
        # A mixed pause does promote, but the log cannot tell how much, so its time must not dilute the rate.
        mixed = run.pauses["number"].filter(run.pauses["kind"] == "mixed").implode()
        allocated = np.where(run.heap["pause"].is_in(mixed), np.nan, allocated)
    if run.heap["time"].null_count():
        time, amount, allocated = (values[~np.isnan(time)] for values in (time, amount, allocated))
    knots = np.maximum.accumulate(np.append(run.start or 0, time))
    # A pause that promotes nothing, such as a remark, has no figure; the time before it still counts.
    counted = ~np.isnan(allocated) & bool(run.heap[column].count())
    return knots, np.fmax(amount, 0) * counted, np.diff(knots) * counted


def mean_rate(run: Run, column: str) -> float | None:
    """Bytes a second of `allocated_bytes` or `promoted_bytes`."""
    if span(run) is None or not run.heap[column].count():
        return None
    _, amounts, seconds = _flow(run, column)
    return float(amounts.sum() / seconds.sum()) if seconds.any() else None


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
        knots, *parts = _flow(run, column)
        columns[name] = ratio(*(np.diff(np.interp(edges, knots, np.append(0, part.cumsum()))) for part in parts))
    return pl.DataFrame(columns, nan_to_null=True)
