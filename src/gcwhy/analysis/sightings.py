"""Sightings of the live set: what each collection of the old generation shows to have been alive.

A *floor* is the heap's size after such a collection. It is more than the live set:

    compaction         live + a little dead space that was not worth moving
    concurrent cycle   live at its start + all that arrived while it ran + garbage in regions that it left alone

A *sighting* is a floor with those parts taken out.
"""

import re
from dataclasses import dataclass, replace

import numpy as np

from gcwhy.analysis.columns import (
    Mask,
    Numbers,
    Rows,
    at_numbers,
    heap_of_kind,
    median,
    of_heap_pauses,
    of_kind,
    or_zero,
    per_run,
    thinned,
    work_done,
)
from gcwhy.analysis.limits import DEFAULT_OLD_SHARE
from gcwhy.model import Run
lazy from gcwhy.hotspot.policy.serial import allowed_dead_space

# Measured by benchmarks/live_set.
_LEFT_OF_LIVE = 0.07  # garbage in regions that are nearly all live, and not worth copying
_LEFT_BY_SHENANDOAH = 0.125  # it leaves regions with under a quarter of garbage
_LEFT_OF_HEAP = 0.03  # garbage left once there is little to gain, as by G1HeapWastePercent
_PACE_IN_CYCLE = 0.8  # of the mean rate, which counts the collector's copies and the quicker time between cycles
_MOST_LEFT = 0.2  # of what is live: a roomy heap has not that much garbage to leave
_LEAST_LIVE = 0.3  # of a floor: a larger correction is not believed
_MARKING = "Concurrent Start|initial-mark|Initial Mark"
_SWEPT = 0.05  # of the heap in use; survivors alone vary by less
_EXIT_WORK = 0.95  # the share of its work after which a program may be exiting
_EXIT_FALL = 0.8  # of the size before


@dataclass(frozen=True, eq=False)
class Sightings:
    """One element per collection of the old generation, in order."""

    row: Rows
    """The row of `run.heap` at which the data was alive: for a marking, the one that began it."""
    floor_row: Rows
    """The row that shows the floor."""
    size: Numbers
    floor: Numbers
    exact: Mask
    """A compaction, or a count of the marked bytes."""

    def __len__(self) -> int:
        return len(self.row)

    def __getitem__(self, kept: Mask | Rows | slice) -> Sightings:
        return Sightings(self.row[kept], self.floor_row[kept], self.size[kept], self.floor[kept], self.exact[kept])


@per_run
def sightings(run: Run) -> Sightings:
    rows = np.flatnonzero(run.arrays.heap.flag("floor"))
    floors = run.arrays.heap["after_bytes"][rows]
    seen = Sightings(rows, rows, floors, floors, heap_of_kind(run, "full")[rows])
    if not len(seen):
        return seen
    if run.traits.moves_concurrently:
        seen = _without_allocation(run, seen)
    elif run.traits.dead_space:
        seen = _without_dead_space(run, seen)
    elif not seen.exact.all():
        seen = _without_growth(run, seen)
    seen = seen[np.argsort(seen.row, kind="stable")]
    seen = seen[seen.size > 0]
    return seen[: len(seen) - dropped_at_exit(run, seen.row, seen.size)]


def dropped_at_exit(run: Run, rows: Rows, sizes: Numbers) -> int:
    """How many of the last `sizes`, taken at these rows of `run.heap`, show a program dropping its data to exit."""
    work = work_done(run)
    first = max(int(rows.searchsorted(work.searchsorted(_EXIT_WORK * work[-1], side="right"))), 1)
    if first >= len(sizes):
        return 0
    kept = np.flatnonzero(sizes[first:] >= _EXIT_FALL * sizes[first - 1])
    return len(sizes) - first - (int(kept[-1]) + 1 if len(kept) else 0)


def _without_allocation(run: Run, seen: Sightings) -> Sightings:
    """ZGC and Shenandoah: the application allocates throughout a cycle, and none of that is freed by it."""
    cycles = run.arrays.heap["cycle"][seen.floor_row]
    if np.isnan(cycles).all():
        return seen
    marked, duration = (at_numbers(run.arrays.cycles, name, cycles) for name in ("live_bytes", "duration_s"))
    time, work = np.fmax.accumulate(run.arrays.heap["time"]), work_done(run)
    meanwhile = np.zeros(len(seen))
    if run.arrays.heap.count("allocated_bytes") and not np.isnan(time).any():
        ends = time[seen.floor_row]
        meanwhile = _PACE_IN_CYCLE * (work[seen.floor_row] - np.interp(ends - or_zero(duration), time, work))
    corrected = np.maximum(_without_waste(run, seen, seen.floor - meanwhile), _LEAST_LIVE * seen.floor)
    counted = ~np.isnan(marked)
    size = np.where(counted, marked, np.where(seen.exact, seen.floor, corrected))
    seen = Sightings(seen.row, seen.floor_row, size, np.where(counted, marked, seen.floor), seen.exact | counted)
    # Shenandoah prints its count a cycle later. The last floor, with its garbage, would pass for a rise.
    return seen[seen.exact | np.isnan(cycles)] if counted.mean() > 0.5 else seen


def _without_waste(run: Run, seen: Sightings, sizes: Numbers) -> Numbers:
    """A collector that frees whole regions leaves those with little garbage alone."""
    if run.traits.paces:  # Shenandoah takes every region with enough garbage, however little they add up to.
        return sizes * (1 - _LEFT_BY_SHENANDOAH)
    unprofitable = np.fmin(_LEFT_OF_HEAP * run.arrays.heap["capacity_bytes"][seen.floor_row], _MOST_LEFT * sizes)
    return np.asarray(sizes * (1 - _LEFT_OF_LIVE) - unprofitable)


def _without_dead_space(run: Run, seen: Sightings) -> Sightings:
    """Serial leaves garbage at the bottom of old in three compactions of four."""
    old = of_heap_pauses(run, "old_capacity_bytes")[seen.row]
    old = np.where(np.isnan(old), DEFAULT_OLD_SHARE * run.arrays.heap["capacity_bytes"][seen.row], old)
    turns = np.array([allowed_dead_space(100, count) for count in range(1, 5)]) / 100
    shares = np.resize(turns, len(seen)) if run.from_start else turns.mean()
    dead = np.fmin(old * shares, _MOST_LEFT * seen.floor)
    return replace(seen, size=seen.floor - dead)


def _grown(run: Run) -> Numbers:
    """At each row of `run.heap`, what young pauses have added to the heap so far."""
    before, after = run.arrays.heap["before_bytes"], run.arrays.heap["after_bytes"]
    copying, plain = heap_of_kind(run, "young", "mixed"), heap_of_kind(run, "young")
    growth = np.zeros(run.arrays.heap.height)
    allocated, plain = np.diff(work_done(run)[copying], prepend=0), plain[copying]
    measured = allocated - (before - after)[copying]
    if run.traits.sweeps:
        # A sweep between two pauses hides what was allocated, and shows as a heap that shrank.
        plain &= measured > -_SWEPT * after[copying]
    # A mixed pause adds and frees at once, so it is taken to add the usual share.
    usual = thinned(np.flatnonzero(plain))
    share = median(measured[usual] / np.maximum(allocated[usual], 1)) or 0
    # Unless it is seen to add more, as when its evacuation fails.
    growth[copying] = np.where(plain, measured, np.fmax(measured, share * allocated))
    return growth.cumsum()


def _without_growth(run: Run, seen: Sightings) -> Sightings:
    """G1 and CMS: a marking finds only what was dead at its start, and old grows until the garbage is gone."""
    number, pauses = run.arrays.heap["pause"], run.arrays.pauses
    remarks = pauses["number"][of_kind(run, "remark", "cms-mark")]
    if not len(remarks):
        return seen
    begins = of_kind(run, "initial-mark") | pauses.text("qualifiers").test(lambda text: re.search(_MARKING, text))
    starts = pauses["number"][begins]
    # Each floor lies between one remark and the next.
    marking = np.searchsorted(remarks, number[seen.floor_row], side="right") - 1
    start = np.append(starts, np.nan)[np.searchsorted(starts, remarks) - 1]
    begun = (np.searchsorted(number, np.fmin(start, remarks), side="right") - 1).clip(0)
    edges = np.searchsorted(number, remarks)

    grown = _grown(run)
    left = np.where(heap_of_kind(run, "young", "mixed"), run.arrays.heap["after_bytes"] - grown, np.inf)
    row = np.where(seen.exact, seen.row, begun[marking])
    if run.traits.sweeps:
        marked = left[seen.floor_row] + grown[row]
    else:
        # Mixed pauses go on freeing after the heap was emptiest.
        marked = np.minimum.reduceat(np.append(left, np.inf), edges)[marking] + grown[row]
        marked = _without_waste(run, seen, marked)

    size = np.where(seen.exact, seen.floor, np.clip(marked, _LEAST_LIVE * seen.floor, seen.floor))
    # A compaction that interrupts a marking has spoiled it, and is the better sighting anyway.
    compactions = seen.exact.cumsum()
    spoiled = compactions > np.append(0, compactions)[np.searchsorted(seen.floor_row, row)]
    return Sightings(row, seen.floor_row, size, seen.floor, seen.exact)[seen.exact | ~spoiled]
