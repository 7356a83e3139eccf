"""The run's time axis, from whichever clock its log has."""

from collections.abc import Sequence
from datetime import datetime, timedelta, timezone
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from gcwhy.model import Gap
from gcwhy.reading.facts import PIECE_SHIFT, Facts, Table
from gcwhy.reading.runs import Segment
from gcwhy.reading.runs.segment import known, marks
from gcwhy.reading.runs.stitch import is_gap

Times = NDArray[np.float64]
_NAMES = {"uptime": "uptime", "wall": "wall", "shipped": "wrapper"}
_LOST_IDS = 5  # collectors skip an id or two of their own accord
_YEAR_3000 = 32_503_680_000


class Clock:
    def __init__(self, facts: Facts, *, from_start: bool) -> None:
        self._marks = rows = marks(facts)
        self._column = next((name for name in _NAMES if _is_clock(rows, name)), None)
        self.name = _NAMES.get(self._column or "")
        self.epoch: datetime | None = None
        self.start: float | None = None
        self.end: float | None = None
        self._origin = 0.0
        self._wall = next((name for name in ("wall", "shipped") if name in rows), "wall")
        if self._column is None:
            return
        stamped = [table for name, table in facts.items() if self._column in table and name != "start"]
        start = min(
            known(table[self._column] - np.nan_to_num(table["duration"])).min(initial=np.inf) for table in stamped
        )
        end = max(known(table[self._column]).max(initial=-np.inf) for table in stamped)
        if self._column == "uptime":
            # With `timenanos` alone, the header shows that 0 is not the JVM's start.
            header = known(facts["header"]["uptime"])
            start = 0 if from_start and not (len(header) and header[0] > 60) else max(start, 0)
            offsets = known(rows[self._wall][:100] - rows["uptime"][:100])[:9]
            zero = float(np.sort(offsets)[len(offsets) // 2]) if len(offsets) else np.nan
        else:
            zero = self._origin = start
        self.start, self.end = round(float(start - self._origin), 6), round(float(end - self._origin), 6)
        if 0 < zero < _YEAR_3000:
            zone = next(iter(known(rows["zone"][:100])), 0)
            self.epoch = datetime.fromtimestamp(zero, timezone(timedelta(seconds=zone if abs(zone) < 86_400 else 0)))

    def ends(self, table: Table) -> Times:
        """When each row's event ended. A row with no stamp is put right after the mark before it."""
        if self._column is None:
            return np.full(len(table), np.nan)
        ends: Times = table[self._column] - self._origin
        if len(lost := np.flatnonzero(np.isnan(ends))):
            stamped = self._marks.take(~np.isnan(self._marks[self._column]))
            before = np.searchsorted(stamped.at, table.at[lost]) - 1
            guess = np.append(stamped[self._column] - self._origin, self.start or 0)[before]
            guess += np.nan_to_num(table["duration"][lost])
            if self.epoch and self._column == "uptime":
                dated = table["wall"][lost] - self.epoch.timestamp()
                guess = np.where(np.isnan(dated), guess, dated)
            ends[lost] = np.minimum(guess, self.end or 0)
        return ends

    def begins(self, table: Table) -> Times:
        begins: Times = np.maximum(self.ends(table) - np.nan_to_num(table["duration"]), self.start or 0)
        return begins.round(6)

    def timestamps(self, table: Table) -> Times:
        """When each row's event began, in milliseconds since 1970."""
        return (table[self._wall] - table["duration"]) * 1000 if self.epoch else np.full(len(table), np.nan)

    def gaps(self, facts: Facts, seams: list[int]) -> tuple[Gap, ...]:
        """Where GC ids jump or, in a log that has none, at these seams between its pieces."""
        rows = self._marks
        if self._column is None or len(rows) < 2:
            return ()
        if "gc" in rows:
            ids = np.sort(known(np.concatenate([facts[name]["gc"] for name in ("pause", "cycle", "concurrent")])))
            resumed = ids[1:][np.diff(ids) > _LOST_IDS]
            after = np.searchsorted(np.fmax.accumulate(np.nan_to_num(rows["gc"])), resumed)
        else:
            after = np.searchsorted(rows.at, np.array(seams, np.int64) << PIECE_SHIFT)
        after = np.array(sorted({row for row in after.tolist() if 0 < row < len(rows)}), int)
        spans = zip(self.ends(rows.take(after - 1)).tolist(), self.begins(rows.take(after)).tolist(), strict=True)
        return tuple(Gap(round(start, 6), end) for start, end in spans if end > start)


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
