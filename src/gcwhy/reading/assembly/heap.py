"""The `heap` table: one series of the heap's size and of allocation, whichever collector ran."""

from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from gcwhy.model import Arrays, Run
from gcwhy.model.arrays import Mask, Numbers
from gcwhy.reading.assembly.clock import Clock
from gcwhy.reading.facts import Columns, Table

_CMS_MARKS = ("initial-mark", "remark", "cms-mark")
_SIZES = ("before_bytes", "after_bytes", "capacity_bytes")
_PRINTOUT_ROWS = 24
_SETTLED = 10  # pauses after the log's last marking by which its garbage has surely been collected


def with_heap(run: Run, samples: Arrays | None = None) -> Run:
    """`samples` stand in where the run has neither pauses nor cycles."""
    return finish_heap(run, points_of(run) if samples is None or run.arrays.pauses.height else samples)


def points_of(run: Run) -> Arrays:
    return _of_cycles(run) if run.traits.moves_concurrently else _of_pauses(run)


def finish_heap(run: Run, points: Arrays) -> Run:
    used = _exit_used(run.arrays.printouts)
    if not points.height:
        return replace(run, tail_allocated_bytes=used if run.from_start and not run.arrays.cycles.height else None)
    allocated = points["allocated_bytes"].copy()
    after_gaps = points["time"].searchsorted([gap.end for gap in run.gaps])
    allocated[after_gaps[after_gaps < points.height]] = np.nan
    if not run.from_start:
        allocated[0] = np.nan
    last = points.value("after_bytes", -1)
    tail = None if used is None or last is None else max(used - last, 0)
    return replace(run, tail_allocated_bytes=tail).with_tables(heap=points.with_columns(allocated_bytes=allocated))


def _exit_used(printouts: Arrays) -> int | None:
    rows = printouts.take(slice(-_PRINTOUT_ROWS, None))
    used, space = rows["used_bytes"], rows.text("space")
    at_exit = (rows["printout"] == rows["printout"].max(initial=0)) & rows.text("moment").among("exit") & (used >= 0)
    for spaces in (("heap", "young", "old"), ("object",)):
        if (parts := at_exit & space.among(*spaces)).any():
            return int(used[parts].sum())
    return None


def _of_pauses(run: Run) -> Arrays:
    pauses = run.arrays.pauses
    kind, freed = pauses.text("kind"), pauses["freed_bytes"]
    sized = ~np.isnan(freed)
    if run.traits.sweeps:
        sized &= ~kind.among(*_CMS_MARKS) | (freed > 0)
    if not sized.any():
        return Arrays("heap")
    rows = slice(None) if sized.all() else np.flatnonzero(sized)

    def grown(space: str) -> Numbers:
        earlier = np.append(0, pauses[f"{space}_after_bytes"][rows][:-1])
        return np.asarray(pauses[f"{space}_before_bytes"][rows] - earlier).clip(0)

    allocated = grown("heap")
    if run.traits.sweeps:  # The sweep frees old objects between pauses, which would hide allocation.
        by_generation = grown("young") + grown("old")
        allocated = np.where(np.isnan(by_generation), allocated, by_generation)
    points = {name: pauses[f"heap_{name}"][rows] for name in _SIZES}
    lowest = _lowest_after_marking(
        np.where(kind.among("young", "mixed", "full")[rows], points["after_bytes"], np.inf),
        kind.among("remark", "cms-mark").cumsum()[rows],
        vague=bool(kind.among("cms-mark").any()),
    )
    more: Columns = {
        "time": (pauses["time"] + pauses["duration_s"])[rows],
        "pause": pauses["number"][rows],
        "allocated_bytes": allocated,
        "promoted_bytes": pauses["promoted_bytes"][rows],
        "floor": kind.among("full")[rows] | lowest,
    }
    return Arrays("heap", points | more)


def _lowest_after_marking(after: Numbers, marking: NDArray[Any], *, vague: bool = False) -> Mask:
    """The row of the emptiest heap that each marking led to. `marking` counts those so far."""
    found = np.zeros(len(after), bool)
    if marking.any():
        starts = np.flatnonzero(np.diff(marking, prepend=-1))
        lengths = np.diff(starts, append=len(after))
        lowest = np.minimum.reduceat(after, starts)
        counts = (marking[starts] > 0) & np.isfinite(lowest)
        counts[-1] &= lengths[-1] >= _SETTLED
        if vague:
            # Every other mark is an initial one, after which nothing has been swept.
            counts &= lowest < after[starts - 1]
        rows = np.flatnonzero((after == np.repeat(lowest, lengths)) & np.repeat(counts, lengths))
        found[rows[np.diff(marking[rows], prepend=-1) > 0]] = True
    return found


def _of_cycles(run: Run) -> Arrays:
    """The application allocates during a cycle, so allocation is what was freed plus the heap's growth."""
    cycles, pauses = run.arrays.cycles, run.arrays.pauses

    def both(name: str) -> Numbers:
        return np.append(cycles[name], pauses[name])

    end, after = both("time") + np.nan_to_num(both("duration_s")), both("heap_after_bytes")
    rows = np.flatnonzero(~np.isnan(after))
    rows = rows[np.lexsort((both("end_line")[rows], end[rows]))]
    of_cycle, number, freed = rows < cycles.height, both("number")[rows], both("freed_bytes")[rows]
    whole = np.append(
        ~cycles.text("kind").among("minor", "young", "old"),
        pauses.text("kind").among("full") | ~pauses.text("qualifiers").test(lambda words: "Young" in words),
    )
    marking = np.append(cycles.text("kind").among("old"), np.zeros(pauses.height, bool))[rows].cumsum()
    # A major collection reports what it freed only after the minor ones that ran meanwhile.
    allocated = np.diff(np.maximum.accumulate(np.nan_to_num(freed).cumsum() + after[rows]), prepend=0)
    points: Columns = {
        "time": end[rows],
        "cycle": np.where(of_cycle, number, np.nan),
        "pause": np.where(of_cycle, np.nan, number),
        **{name: both(f"heap_{name}")[rows] for name in _SIZES},
        "allocated_bytes": np.where(np.isnan(freed), np.nan, allocated),
        "promoted_bytes": np.where(of_cycle, both("promoted_bytes")[rows], np.nan),
        "floor": whole[rows] | _lowest_after_marking(after[rows], marking),
    }
    return Arrays("heap", points)


def of_samples(samples: Table, clock: Clock) -> Arrays:
    """Epsilon never collects, and reports its heap as it fills."""
    used = np.rint(samples["used"])
    points: Columns = {
        "time": clock.ends(samples),
        "before_bytes": used,
        "after_bytes": used,
        "capacity_bytes": samples["capacity"],
        "allocated_bytes": np.maximum(np.diff(used, prepend=0), 0),
        "floor": np.zeros(len(used), bool),
    }
    return Arrays("heap", points)
