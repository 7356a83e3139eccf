"""The live set: the data that the program keeps. Every verb takes it from here."""

from dataclasses import dataclass

import numpy as np
lazy import polars as pl

from gcwhy.analysis.columns import Numbers, known, median, per_run, work_done
from gcwhy.analysis.sightings import Sightings, dropped_at_exit, sightings
from gcwhy.analysis.start_up import is_early
from gcwhy.model import Run

_LATE = 2 / 3  # the live set is that of the run's last third
# How far from a sighting the truth may lie, as shares of it. Measured by benchmarks/live_set.
_EXACT_RANGE, _MARKED_RANGE, _MOVED_RANGE = (0.85, 1.05), (0.7, 1.35), (0.6, 1.45)
_RESTED = 1.5  # a heap that grows by this factor between cycles has had a rest from them
_STALE = 1.5
_PEAK_RANK = 0.9  # among concurrent sightings, whose highest are mostly garbage


@dataclass(frozen=True)
class LiveSet:
    """In bytes, late in the run. The truth is likely to be between `low` and `high`."""

    value: int
    low: int
    high: int
    peak: int
    """The most at any time in the run: what a heap must hold."""
    exact: bool
    """It rests on compactions or on ZGC's own count, and not on corrected floors."""


@per_run
def live_set(run: Run) -> LiveSet | None:
    """None until the old generation has been collected. See `live_at_most` for a bound."""
    seen = sightings(run)
    if not len(seen):
        return None
    late = _trusted(seen)
    exact, ordered = bool(late.exact.all()), np.sort(late.size)
    if not exact and _hides_allocation(run):
        return None
    quarter, three_quarters = ordered[len(ordered) // 4], ordered[(3 * len(ordered) - 1) // 4]
    value = median(ordered) or 0
    last_seen = run.arrays.heap["time"][seen.floor_row[-1]]
    if is_early(run, last_seen) and _STALE * value < (live_at_most(run) or 0):
        return None  # It was only seen before the application had built its data.
    # A heap that was full and then relieved may run on for hours with no further floor.
    if len(left := _left_late(run)) >= 3:
        value = min(value, float(left.max()))
    less, more = _EXACT_RANGE if exact else _MOVED_RANGE if run.traits.moves_concurrently else _MARKED_RANGE
    low, high = min(value, quarter), max(value, three_quarters)
    high *= more
    if work_done(run)[seen.floor_row[-1]] < _LATE * work_done(run)[-1]:
        high = max(high, live_at_most(run) or 0)  # all that was promoted since may be alive
    return LiveSet(int(value), int(low * less), int(high), int(max(value, _peak(seen))), exact)


def _trusted(seen: Sightings) -> Sightings:
    """The last third of the sightings, or only the compactions among them if there are any."""
    late = seen[int(len(seen) * _LATE) :]
    return late[late.exact] if late.exact.any() else late


def _hides_allocation(run: Run) -> bool:
    """Cycles follow each other closely, and the log does not say what was allocated while they ran."""
    if not run.traits.moves_concurrently or run.arrays.heap.count("allocated_bytes"):
        return False
    before, after = run.arrays.heap["before_bytes"], run.arrays.heap["after_bytes"]
    return (median(before[1:] / after[:-1].clip(1)) or 0) < _RESTED


def _peak(seen: Sightings) -> float:
    rough = np.sort(seen.size[~seen.exact])
    usual_most = rough[int(_PEAK_RANK * (len(rough) - 1))] if len(rough) else 0
    return float(seen.size[seen.exact].max(initial=usual_most))


def _left_late(run: Run) -> Numbers:
    """What the collections in the last third of the run's time left."""
    if run.start is None or run.end is None:
        return np.empty(0)
    late = run.arrays.heap["time"] >= run.start + _LATE * (run.end - run.start)
    return known(run.arrays.heap["after_bytes"][late])


def live_at_most(run: Run) -> int | None:
    """The emptiest heap after any of the last third of the collections."""
    after = run.arrays.heap["after_bytes"]
    rows = np.flatnonzero(~np.isnan(after))
    if not len(rows) or not run.traits.collects:
        return None
    rows = rows[: len(rows) - dropped_at_exit(run, rows, after[rows])]
    return int(after[rows[int(len(rows) * _LATE) :]].min())


@per_run
def floor(run: Run) -> pl.DataFrame:
    """The sightings as a table: `time`, `bytes` (the floor), `live_bytes`, `exact`, and the `pause` or `cycle` that
    left the floor with its `row` of `run.heap`."""
    seen = sightings(run)
    rows = run.heap.select("time", "pause", "cycle")[seen.floor_row]
    sizes = {"bytes": seen.floor.astype(np.int64), "live_bytes": seen.size.astype(np.int64)}
    return rows.hstack(pl.DataFrame({**sizes, "exact": seen.exact, "row": seen.floor_row}))
