"""The run's time axis, from whichever clock its log has."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from gcwhy.model import Gap, WallSpan
from gcwhy.reading.facts import PIECE_SHIFT, Facts, Table
from gcwhy.reading.runs import Segment
from gcwhy.reading.runs.segment import ROUNDING_S, known, marks, time_steps
from gcwhy.reading.runs.stitch import is_gap

Times = NDArray[np.float64]
_NAMES = {"uptime": "uptime", "wall": "wall", "shipped": "wrapper"}
_LOST_IDS = 5  # fewer are left in rates: they may be cycles that `grep Pause` took out
_DRIFT_S = 0.5
_YEAR_3000 = 32_503_680_000


class Clock:
    def __init__(self, facts: Facts, seams: list[int], *, from_start: bool) -> None:
        self._marks = rows = marks(facts)
        self.breaks = _breaks(facts, rows, seams)
        """The marks before which the log lacks something, and how many collections, or 0 if that is not known."""
        self._column = next((name for name in _NAMES if _is_clock(rows, name)), None)
        self.name = _NAMES.get(self._column or "")
        self.spans: tuple[WallSpan, ...] = ()
        self.start: float | None = None
        self.end: float | None = None
        self._origin = 0.0
        self._set_backs = np.zeros(0, np.int64), np.zeros(1)
        """Where a clock that is the run's only one was set back, and the seconds lost up to each of those places."""
        self._wall = "shipped" if "shipped" in rows and "wall" not in rows else "wall"
        if self._column is None:
            return
        if self._column == "wall":
            self._set_backs = _set_backs(rows)
        stamped = [table for name, table in facts.items() if self._column in table and name != "start"]
        start = min(known(self._axis(each) - np.nan_to_num(each["duration"])).min(initial=np.inf) for each in stamped)
        end = max(known(self._axis(each)).max(initial=-np.inf) for each in stamped)
        if self._column == "uptime":
            # With `timenanos` alone, the header shows that 0 is not the JVM's start.
            header = known(facts["header"]["uptime"])
            start = np.float64(0 if from_start and not (len(header) and header[0] > 60) else max(start, 0))
        else:
            self._origin = start
        self.start, self.end = round(float(start - self._origin), 6), round(float(end - self._origin), 6)
        # Some releases date only their concurrent phases.
        dated = rows if self._wall in rows else max(stamped, key=lambda table: len(known(table[self._wall])))
        if self._wall in dated:
            self.spans = self._wall_spans(dated)

    def _axis(self, table: Table) -> Times:
        places, lost = self._set_backs
        stamps: Times = table[self._column or ""] - self._origin
        return stamps + lost[np.searchsorted(places, table.at, "right")] if len(places) else stamps

    def _wall_spans(self, rows: Table) -> tuple[WallSpan, ...]:
        offsets = rows[self._wall] - self._axis(rows)
        usable = np.flatnonzero((offsets > 0) & (offsets + (self.end or 0) < _YEAR_3000))
        if not len(usable):
            return ()
        offsets, zones = offsets[usable], np.nan_to_num(rows["zone"][usable])
        zones[abs(zones) >= 86_400] = 0
        if self._wall == "shipped":
            # A wrapper stamps a line when it gets it, so its stamps scatter where no clock has changed.
            return (WallSpan(self.start or 0, float(np.median(offsets[:9])), 0),)
        firsts = list(_changes(offsets, zones))
        starts = np.maximum.accumulate(self.begins(rows.take(usable[firsts])))
        for span in np.flatnonzero(np.diff(zones[firsts])) + 1:
            # A zone changes on the hour or the half hour, and the log shows it only at the next event.
            changed = starts[span] - (starts[span] + offsets[firsts[span]]) % 1800
            if changed > self.begins(rows.take([usable[firsts[span] - 1]]))[0]:
                starts[span] = changed
        starts[0] = self.start
        return tuple(
            map(WallSpan, starts.tolist(), offsets[firsts].tolist(), zones[firsts].astype(int).tolist(), strict=False)
        )

    def ends(self, table: Table) -> Times:
        """When each row's event ended. A row with no stamp is put right after the mark before it."""
        if self._column is None:
            return np.full(len(table), np.nan)
        ends = self._axis(table)
        if len(lost := np.flatnonzero(np.isnan(ends))):
            stamped = self._marks.take(~np.isnan(self._marks[self._column]))
            before = np.searchsorted(stamped.at, table.at[lost]) - 1
            guess = np.append(self._axis(stamped), self.start or 0)[before]
            guess += np.nan_to_num(table["duration"][lost])
            if self.spans and self._column == "uptime":
                dated = table["wall"][lost] - self.spans[0].offset_s
                guess = np.where(np.isnan(dated), guess, dated)
            ends[lost] = np.minimum(guess, self.end or 0)
        return ends

    def begins(self, table: Table) -> Times:
        begins: Times = np.maximum(self.ends(table) - np.nan_to_num(table["duration"]), self.start or 0)
        return begins.round(6)

    def timestamps(self, table: Table) -> Times:
        """When each row's event began, in milliseconds since 1970."""
        if not self.spans:
            return np.full(len(table), np.nan)
        stamps: Times = table[self._wall] - table["duration"]
        if len(lost := np.flatnonzero(np.isnan(stamps))):
            starts, offsets, _ = np.array(self.spans).T
            begins = self.begins(table.take(lost))
            stamps[lost] = begins + offsets[np.maximum(np.searchsorted(starts, begins, "right") - 1, 0)]
        return stamps * 1000

    def gaps(self) -> tuple[Gap, ...]:
        rows = self._marks
        after = np.array([row for row, lost in self.breaks.items() if not 0 < lost < _LOST_IDS], int)
        if self._column is None or not len(after):
            return ()
        spans = zip(self.ends(rows.take(after - 1)).tolist(), self.begins(rows.take(after)).tolist(), strict=True)
        return tuple(Gap(round(start, 6), end) for start, end in spans if end > start)


def _breaks(facts: Facts, rows: Table, seams: list[int]) -> dict[int, int]:
    """Where GC ids jump or, in a log that has none, at these seams between its pieces."""
    if "gc" in rows and "total_s" not in rows:  # jstat's total only stands in for an id
        tables = [facts[name] for name in ("pause", "start", "cycle", "cycle_start", "concurrent", "abort", "unread")]
        ids = np.sort(np.concatenate([table["gc"] for table in tables if "gc" in table] or [rows["gc"]]), kind="stable")
        jumps = np.flatnonzero(np.diff(ids) > 1)
        lost = (ids[jumps + 1] - ids[jumps] - 1).astype(int).tolist()
        after = np.searchsorted(np.fmax.accumulate(np.nan_to_num(rows["gc"])), ids[jumps + 1]) if lost else jumps
    else:
        after, lost = np.searchsorted(rows.at, np.array(seams, np.int64) << PIECE_SHIFT), [0] * len(seams)
    return {row: count for row, count in zip(after.tolist(), lost, strict=True) if 0 < row < len(rows)}


def _changes(offsets: Times, zones: Times) -> Iterator[int]:
    """The first row, and each at which the zone changes or the offset has moved too far since the last such row."""
    first, reach = 0, 64
    yield first
    while True:
        ahead = slice(first, first + reach)
        moved = (abs(offsets[ahead] - offsets[first]) > _DRIFT_S) | (zones[ahead] != zones[first])
        if moved.any():
            first, reach = first + int(moved.argmax()), 64
            yield first
        elif ahead.stop >= len(offsets):
            return
        else:
            reach *= 16


def _set_backs(rows: Table) -> tuple[NDArray[np.int64], Times]:
    """Time goes on when the clock is set back. The silence around that moment is taken to be the usual one."""
    rows = rows.take(~np.isnan(rows["wall"]), ("wall", "duration"))
    steps = np.diff(rows["wall"])
    back = np.flatnonzero(time_steps(rows) < -ROUNDING_S)
    usual = max(float(np.median(steps)), 0) if len(back) else 0
    durations = rows["duration"][back + 1]
    lost = np.fmax(usual, durations) - steps[back]
    # The clock may have been set anywhere after the mark before.
    return rows.at[back] + 1, np.append(0, np.cumsum(lost))


def _is_clock(rows: Table, name: str) -> bool:
    stamps = known(rows[name]) if name in rows else np.zeros(0)
    if 2 * len(stamps) < len(rows) or not len(stamps):
        return False
    # Lines shipped in one batch all have the same time, which says nothing of the JVM's.
    return name != "shipped" or bool(np.ptp(stamps) > np.nansum(rows["duration"][1:]) and np.ptp(stamps) > 0)


def find_gaps(segments: Sequence[Segment]) -> list[int]:
    """The segments that begin after a stretch that no file holds."""
    return [
        piece
        for piece, (a, b) in enumerate(pairwise(segments), 1)
        if a.piece is not b.piece and is_gap(a, b, "uptime" if a.span("uptime") else "wall")
    ]
