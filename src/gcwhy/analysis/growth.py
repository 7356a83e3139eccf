"""Whether memory that survives collection grows steadily, as it does in a leak.

Growth is measured against work done, which is the bytes allocated, and not against time: a leak then stays a straight
line through idle nights and through the final thrashing, while a warm-up bends flat.
"""

from dataclasses import dataclass, replace

import numpy as np

from gcwhy.analysis.columns import Numbers, Rows, numbers, of_pauses, per_run, work_done
from gcwhy.analysis.durations import percentile
from gcwhy.analysis.limits import old_limit
from gcwhy.analysis.sightings import Sightings, dropped_at_exit, sightings
from gcwhy.model import Run

_STARTUP = 0.1  # of the work; left out
# Shares of the whole rise. A straight line has 0.5 by halfway, 0.25 in its last quarter and 0.125 in each step.
_HALFWAY, _LAST_QUARTER, _LARGEST_STEP = (0.15, 0.78), (0.08, 0.7), 0.6
_EARLY_STARTS = (_STARTUP, 0.3)
_LATE_STARTS = (0.5, 0.75)  # of the work, for a leak that begins midway
_LEAST_OVER_NOISE = 1.5  # the rise, over the garbage in a usual floor
_DAY_S = 86_400
_FULL = 0.85  # of the old generation's limit


@dataclass(frozen=True)
class Trend:
    """A steady rise from (`start_s`, `start_bytes`) to (`end_s`, `end_bytes`). Times are None with no clock."""

    start_s: float | None
    end_s: float | None
    start_bytes: float
    end_bytes: float
    first_row: int
    last_row: int
    """Rows of `run.heap`."""
    floors: int
    """How many collections of the old generation measured it."""
    work_bytes: float | None
    """What was allocated meanwhile."""
    fills_heap: bool = False

    @property
    def rise_bytes(self) -> float:
        return self.end_bytes - self.start_bytes

    @property
    def span_s(self) -> float | None:
        return None if self.start_s is None or self.end_s is None else self.end_s - self.start_s

    @property
    def bytes_per_s(self) -> float | None:
        return self.rise_bytes / self.span_s if self.span_s else None


def _never_below(sizes: Numbers) -> Numbers:
    """The lowest size from each row on. Garbage only ever adds to a size, so this strips it."""
    return np.fmin.accumulate(sizes[::-1])[::-1]


def _is_straight(heights: Numbers) -> bool:
    """Of nine evenly spaced heights: they neither flatten like a warm-up, nor jump like a change of load."""
    if not (rise := heights[-1] - heights[0]) > 0:
        return False
    risen = (heights - heights[0]) / rise
    return bool(
        _HALFWAY[0] <= risen[4] <= _HALFWAY[1]
        and _LAST_QUARTER[0] <= 1 - risen[6] <= _LAST_QUARTER[1]
        and np.diff(risen).max() <= _LARGEST_STEP
    )


def _steady(run: Run, level: Numbers, rows: Rows, start: float) -> Trend | None:
    """The rise of `level` from a share of the work to the last measured row, if it is near a straight line."""
    work, last = work_done(run), int(rows[-1])
    marks = np.linspace(start * work[last], work[last], 9)
    # Between measurements the level is only known from above, so take the lower of that and the straight line.
    ceiling = level[np.minimum(np.searchsorted(work, marks), last)]
    heights = np.minimum(ceiling, np.interp(marks, work[rows], level[rows], left=np.inf))
    heights[0], heights[-1] = ceiling[0], level[last]
    if not _is_straight(heights):
        return None
    first, time = min(int(np.searchsorted(work, marks[0])), last), run.heap["time"]
    # Before the first floor the level is too high, so the line starts there if that leaves most of it.
    if work[earliest := int(rows[rows >= first][0])] <= marks[3]:
        first, heights[0] = earliest, level[earliest]
    return Trend(
        start_s=time[first],
        end_s=time[last],
        start_bytes=float(heights[0]),
        end_bytes=float(heights[-1]),
        first_row=first,
        last_row=last,
        floors=int((rows >= first).sum()),
        work_bytes=float(work[last] - work[first]) if run.heap["allocated_bytes"].count() else None,
    )


@dataclass(frozen=True, eq=False)
class _Course:
    """The heap after each collection, with the sightings of the live set at `rows`."""

    run: Run
    sizes: Numbers
    rows: Rows
    fills: bool = False


@per_run
def floor_trend(run: Run) -> Trend | None:
    """The live set's rise, where it is steady and lasts until the log ends or the heap is full. Else None."""
    seen, limit = sightings(run), old_limit(run)
    if not len(seen) or not limit:
        return None
    course = _course(run, seen)
    if filling := _until_full(course, limit):
        # What a concurrent collector leaves can touch the limit in a burst of allocation, far above the live set.
        lasting = _never_below(course.sizes)[course.rows].max() >= _FULL * limit
        if (trend := _rise(filling)) or lasting or run.traits.routine_full:
            return trend
    # The last floors have too few after them to strip their garbage.
    return _rise(replace(course, rows=course.rows[: len(course.rows) - len(course.rows) // 20]))


def _course(run: Run, seen: Sightings) -> _Course:
    sizes = numbers(run.heap["after_bytes"]).copy()
    sizes[len(sizes) - dropped_at_exit(run, np.arange(len(sizes)), sizes) :] = np.nan
    sizes[seen.floor_row] = seen.floor
    return _Course(run, sizes, np.sort(seen.floor_row))


def _until_full(course: _Course, limit: int) -> _Course | None:
    """The plateau at the top is the heap's limit, not the end of a warm-up. An OutOfMemoryError may relieve it."""
    floors = course.sizes[course.rows]
    top = max(_never_below(course.sizes)[course.rows].max(), np.sort(floors)[-3] if len(floors) >= 3 else 0)
    if top < _FULL * limit:
        return None
    rising = course.rows[: np.argmax(floors >= 0.97 * top) + 1]
    return _Course(course.run, course.sizes[: rising[-1] + 1], rising, fills=True)


def _rise(course: _Course) -> Trend | None:
    work, level = work_done(course.run), _never_below(course.sizes)
    if work[course.rows[-1]] < (0.4 if course.fills else 0.6) * work[-1]:
        return None
    for start in (*_EARLY_STARTS, *_LATE_STARTS):
        trend = _steady(course.run, level, course.rows, start)
        if not trend or not _stands_out(course, level, trend):
            continue
        if start in _EARLY_STARTS or _outlasts_a_load_peak(course, trend):
            return replace(trend, fills_heap=course.fills) if _is_measured(course, trend) else None
    return None


def _stands_out(course: _Course, level: Numbers, trend: Trend) -> bool:
    """Load moves the live set too. A rise that is lost among its swings must show in trough after trough."""
    excess = course.sizes[course.rows] - level[course.rows]
    noise, swing = (percentile(np.sort(excess), share) or 0 for share in (0.5, 0.75))
    if trend.rise_bytes >= _LEAST_OVER_NOISE * (noise if course.fills else swing):
        return True
    work = work_done(course.run)
    eighths = np.histogram(work[course.rows[excess == 0]], np.linspace(work[trend.first_row], work[trend.last_row], 9))
    return trend.rise_bytes >= _LEAST_OVER_NOISE * noise and int(np.count_nonzero(eighths[0])) >= 7


def _outlasts_a_load_peak(course: _Course, trend: Trend) -> bool:
    return trend.floors >= 6 and (trend.span_s or 0) >= (_DAY_S / 24 if course.fills else _DAY_S)


def _is_measured(course: _Course, trend: Trend) -> bool:
    work = work_done(course.run)
    return course.fills or (trend.floors >= 2 and work[course.rows[-2]] >= 0.4 * work[course.rows[-1]])


def occupancy_trend(run: Run) -> Trend | None:
    """The steady rise of what is left after any collection, garbage in the old generation included."""
    if run.heap.height < 10:
        return None
    return _steady(run, _never_below(numbers(run.heap["after_bytes"])), np.arange(run.heap.height), _STARTUP)


def metaspace_trend(run: Run) -> Trend | None:
    """The steady rise of the class metadata in use."""
    if run.pauses["metaspace_after_bytes"].count() < 4 or not run.heap["pause"].count():
        return None
    used = of_pauses(run, "metaspace_after_bytes", run.heap["pause"])
    work, rows = work_done(run), np.flatnonzero(~np.isnan(used))
    rows = rows[: len(rows) - dropped_at_exit(run, rows, used[rows])]
    if len(rows) < 4 or work[rows[-1]] < 0.5 * work[-1]:
        return None
    return _steady(run, _never_below(used[: rows[-1] + 1]), rows, _STARTUP)
