"""Whether memory that survives collection grows steadily, as it does in a leak.

Growth is measured against work done, which is the bytes allocated, and not against time: a leak then stays a straight
line through idle nights and through the final thrashing, while a warm-up bends flat.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from gcwhy.analysis.columns import Numbers, Rows, figure, known, median, of_heap_pauses, or_zero, per_run, work_done
from gcwhy.analysis.durations import percentile
from gcwhy.analysis.limits import old_limit
from gcwhy.analysis.sightings import Sightings, dropped_at_exit, sightings
from gcwhy.analysis.start_up import start_up_end
from gcwhy.analysis.timeline import DAY_S, HOUR_S
from gcwhy.model import Run

_WARM_UPS = (0.1, 0.3)  # of the work: a short and a long one, either of which is left out
# Shares of the whole rise. A straight line has 0.5 by halfway, 0.25 in its last quarter and 0.125 in each step.
_HALFWAY, _LAST_QUARTER, _LARGEST_STEP = (0.15, 0.78), (0.08, 0.7), 0.6
_NOT_YET, _ALL_BUT = 0.02, 0.95  # of the whole rise
_LEAST_OVER_NOISE = 1.5  # the rise, over the garbage in a usual floor
_SLOWED = 0.25  # of the earlier pace
_FULL = 0.85  # of the old generation's limit
_NEW_HEIGHT = 1.5  # times the highest earlier sighting
_ROW = 5  # of such floors, where they hold all that was allocated during their cycle
_LOAD_STEP = (1.3, 2)  # times the allocation rate: the least that can explain a rise, and what explains any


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


class _Course:
    """Sizes at the rows of `run.heap`, of which those at `rows` are measurements and the rest upper bounds."""

    def __init__(self, run: Run, sizes: Numbers, rows: Rows, *, fills: bool = False) -> None:
        self.run, self.sizes, self.rows, self.fills = run, sizes, rows, fills
        self.work, self.time = work_done(run), run.arrays.heap["time"]
        # The lowest size from each row on. Garbage only ever adds to a size, so this strips it.
        self.level: Numbers = np.fmin.accumulate(sizes[::-1])[::-1]

    def starts(self) -> Iterator[tuple[float, bool]]:
        """The work at which a rise may have begun, and whether that is after a long level stretch."""
        total, after = self.work[self.rows[-1]], start_up_end(self.run)
        loaded = 0 if after is None or self.fills else self.work[min(self.time.searchsorted(after), self.rows[-1])]
        for share in _WARM_UPS:
            if loaded <= total / 2:
                yield max(share * total, loaded), False
        # The knee is the point that lies furthest below the straight line.
        part = slice(int(self.work.searchsorted(max(_WARM_UPS[0] * total, loaded))), self.rows[-1] + 1)
        work, level = self.work[part], self.level[part]
        if len(work) > 1:
            yield work[or_zero(np.interp(work, work[[0, -1]], level[[0, -1]]) - level).argmax()], True

    def rise_from(self, start: float) -> Trend | None:
        """The rise from this much work to the last measurement, if it is near a straight line."""
        work, level, rows, last = self.work, self.level, self.rows, int(self.rows[-1])
        marks = np.linspace(start, work[last], 9)
        # Between measurements the level is only known from above, so take the lower of that and the straight line.
        ceiling = level[np.minimum(work.searchsorted(marks), last)]
        line = np.interp(marks, work[rows], level[rows], left=np.inf)
        heights = np.minimum(ceiling, line)
        heights[0], heights[-1] = ceiling[0], level[last]
        if not _is_straight(heights):
            return None
        first = min(int(work.searchsorted(start)), last)
        # Before the first floor the level is too high, so the line starts there if that leaves most of it.
        if work[earliest := int(rows[rows >= first][0])] <= marks[3]:
            first = earliest
        floors = int((rows >= first).sum())
        # Quiet days take little work but much time, and are no part of the rise.
        first += int(level[first:last].searchsorted(level[first] + _NOT_YET * (level[last] - level[first]))) - 1
        first = max(first, 0)
        allocated = float(work[last] - work[first]) if self.run.arrays.heap.count("allocated_bytes") else None
        sizes = float(level[first]), float(level[last])
        return Trend(
            figure(self.time[first]), figure(self.time[last]), *sizes, first, last, floors, allocated, self.fills
        )

    def load(self, first: int, last: int) -> float:
        """The usual allocation rate in these rows."""
        rows = np.linspace(first, last, 9).astype(np.intp)
        with np.errstate(divide="ignore", invalid="ignore"):
            return median(np.diff(self.work[rows]) / np.diff(self.time[rows])) or np.nan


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


@per_run
def floor_trend(run: Run) -> Trend | None:
    """The live set's rise, where it is steady and lasts until the log ends or the heap is full. Else None."""
    seen, limit = sightings(run), old_limit(run)
    if not len(seen) or not limit:
        return None
    seen = seen[seen.floor_row.argsort()]
    sizes = run.arrays.heap["after_bytes"].copy()
    sizes[len(sizes) - dropped_at_exit(run, np.arange(len(sizes)), sizes) :] = np.nan
    # What is taken off a floor for a cycle's allocation varies more than a slow leak adds.
    rough = run.traits.moves_concurrently and not seen.exact.all()
    sizes[seen.floor_row] = np.where(seen.exact, seen.size, seen.floor) if rough else seen.size
    # A heap with no stated limit may only be about to grow, unless it stays full.
    in_a_row = _ROW if rough else 1 if run.setup.heap_max_bytes or not _is_growing(run) else 3
    if count := _floors_until_full(seen, limit, in_a_row=in_a_row):
        rows = seen.floor_row[:count]
        trend = _rise(_Course(run, sizes[: rows[-1] + 1], rows, fills=True))
        # What a concurrent collector leaves can touch the limit in a burst of allocation, far above the live set.
        if trend or run.traits.routine_full or seen.floor[count - 1 :].min() >= _FULL * limit:
            return trend
    # The last floors have too few after them to strip their garbage.
    return _rise(_Course(run, sizes, seen.floor_row[: len(seen) - min(len(seen) // 20, 2)]))


def _is_growing(run: Run) -> bool:
    capacity = known(run.arrays.heap["capacity_bytes"])
    return len(capacity) > 1 and capacity.max() > 1.1 * capacity[len(capacity) // 2]


def _floors_until_full(seen: Sightings, limit: int, *, in_a_row: int) -> int:
    """The plateau at the top is the heap's limit, not the end of a warm-up. An OutOfMemoryError may relieve it."""
    full = (seen.floor >= _FULL * limit) & (seen.size >= _FULL * limit / 2)
    if full.sum() < (1 if full[-1] else 3) or np.convolve(full, np.ones(in_a_row)).max() < in_a_row:
        return 0
    top = seen.floor[-1] if full.sum() < 3 else max(seen.floor[-1], np.sort(seen.floor[full])[-3])
    return int(np.argmax(full & (seen.floor >= _ALL_BUT * top))) + 1


def _rise(course: _Course) -> Trend | None:
    if course.work[course.rows[-1]] < (0.4 if course.fills else 0.6) * course.work[-1]:
        return None
    for start, late in course.starts():
        trend = course.rise_from(start)
        if trend and all(test(course, trend) for test in (_LATE_TESTS if late else _TESTS)):
            return trend
    return None


def _stands_out(course: _Course, trend: Trend) -> bool:
    """Load moves the live set too. A rise that is lost among its swings must show in trough after trough."""
    excess = course.sizes[course.rows] - course.level[course.rows]
    noise, swing = (percentile(np.sort(excess), share) or 0 for share in (0.5, 0.75))
    if trend.rise_bytes >= _LEAST_OVER_NOISE * (noise if course.fills else swing):
        return True
    marks = np.linspace(course.work[trend.first_row], course.work[trend.last_row], 9)
    eighths = np.count_nonzero(np.histogram(course.work[course.rows[excess == 0]], marks)[0])
    return trend.rise_bytes >= _LEAST_OVER_NOISE * noise and int(eighths) >= 7


def _is_measured(course: _Course, trend: Trend) -> bool:
    """One late floor, held against one from start-up, shows no line."""
    return course.fills or (trend.floors >= 2 and course.work[course.rows[-2]] >= 0.4 * course.work[course.rows[-1]])


def _has_not_levelled_off(course: _Course, trend: Trend) -> bool:
    """With little work to do, a level live set takes up no room on the scale of work. It does on that of time."""
    if course.fills or trend.start_s is None:
        return True
    rows = course.rows[course.level[course.rows] >= trend.start_bytes + _ALL_BUT * trend.rise_bytes]
    # Later collections of any kind show it too, if what they leave has hardly grown.
    later = known(course.sizes[trend.last_row + 1 :])
    flat = len(later) >= 2 and later[-1] - later[0] < trend.rise_bytes / 10
    level_s = course.time[len(course.sizes) - 1 if flat else rows[-1]] - course.time[rows[0]]
    return not ((flat or len(rows) >= 3) and level_s > course.time[rows[0]] - trend.start_s)


def _goes_on_afterwards(course: _Course, trend: Trend) -> bool:
    """After the last floor, what collections leave rises by the leak and by garbage, so no slower than the leak."""
    work, last = course.work, trend.last_row
    if course.fills or last < sightings(course.run).floor_row.max():
        return True
    after = course.run.arrays.heap["after_bytes"][last:]
    expected = trend.rise_bytes * (work[last:] - work[last]) / (work[last] - work[trend.first_row])
    telling = (expected >= trend.rise_bytes / 10) & ~np.isnan(course.sizes[last:])
    return telling.sum() < 2 or (median((after - after[0])[telling] / expected[telling]) or 0) >= _SLOWED


def _still_rises(course: _Course, trend: Trend) -> bool:
    """The level rises towards the end even where sizes only scatter, as ever fewer follow. Their quartile does not."""
    sizes = course.sizes[course.rows[course.rows >= trend.first_row]]
    if course.fills or (third := len(sizes) // 3) < 3:
        return True
    middle, last = (percentile(np.sort(part), 0.25) or 0 for part in (sizes[third:-third], sizes[-third:]))
    return last - middle >= trend.rise_bytes / 10


def _is_not_the_load(course: _Course, trend: Trend) -> bool:
    """More users hold more data. Over a day or more, the load has come and gone."""
    if course.fills or (trend.span_s or 0) >= DAY_S or _is_unheard_of(course, trend):
        return True
    third = (trend.last_row - trend.first_row) // 3
    firsts = trend.first_row, trend.last_row - third
    early, late = (course.load(first, first + third) for first in firsts)
    smaller, larger = (course.level[first + third // 2] for first in firsts)
    return not late / early >= np.clip(larger / smaller, *_LOAD_STEP)


def _outlasts_a_peak(course: _Course, trend: Trend) -> bool:
    """A late rise may be a busy afternoon's."""
    least_s = HOUR_S if course.fills or _is_unheard_of(course, trend) else DAY_S
    return trend.floors >= 6 and (trend.span_s or 0) >= least_s


def _is_unheard_of(course: _Course, trend: Trend) -> bool:
    """Whole days before it, with their own peaks of load, never came near its height."""
    earlier = course.sizes[course.rows[course.rows < trend.first_row]].max(initial=trend.start_bytes)
    return bool(course.time[trend.first_row] - course.time[0] >= 2 * DAY_S and trend.end_bytes >= _NEW_HEIGHT * earlier)


_TESTS = (_stands_out, _is_measured, _has_not_levelled_off, _goes_on_afterwards, _still_rises, _is_not_the_load)
_LATE_TESTS = (*_TESTS, _outlasts_a_peak)


def occupancy_trend(run: Run) -> Trend | None:
    """A steady rise of what collections leave, garbage included, to a height from which none has yet come back."""
    after, work, seen = run.arrays.heap["after_bytes"], work_done(run), sightings(run)
    floors, end = np.sort(seen.floor_row), len(after)
    # A collection of old at the very end may show that the climb was no garbage.
    if closes := bool(len(floors) and work[floors[-1]] >= _ALL_BUT * work[-1]):
        floors, end = floors[:-1], int(floors[-1])
    begin = int(floors[-1]) if len(floors) else 0
    if end - begin < 10:
        return None
    course = _Course(run, after[:end], np.arange(begin, end))
    rises = (course.rise_from(max(start, work[begin])) for start, _ in course.starts())
    trend = next(filter(None, rises), None)
    if not trend or trend.end_bytes <= np.fmax.reduce(after[:begin], initial=0):
        return None
    if closes:
        kept = after[end] - trend.start_bytes
        return replace(trend, floors=1) if kept >= trend.rise_bytes / 2 else None
    return replace(trend, floors=0)


@per_run
def metaspace_trend(run: Run) -> Trend | None:
    """The steady rise of the class metadata in use, start-up included."""
    if run.arrays.pauses.count("metaspace_after_bytes") < 4 or not run.arrays.heap.count("pause"):
        return None
    used = of_heap_pauses(run, "metaspace_after_bytes")
    work, rows = work_done(run), np.flatnonzero(~np.isnan(used))
    rows = rows[: len(rows) - dropped_at_exit(run, rows, used[rows])]
    if len(rows) < 4 or work[rows[-1]] < 0.5 * work[-1]:
        return None
    course = _Course(run, used[: rows[-1] + 1], rows)
    for start, late in (*course.starts(), (_WARM_UPS[0] * work[rows[-1]], False)):
        trend = course.rise_from(start)
        if trend and _has_not_levelled_off(course, trend) and (not late or _outlasts_a_peak(course, trend)):
            return trend
    return None
