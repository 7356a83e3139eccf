"""What a run's log lacks: what its own lines show, and then what its files showed as they were read."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from gcwhy.messages import Message
from gcwhy.model import Arrays, Omission, Place, Run
from gcwhy.model.omissions import OmissionKind
from gcwhy.reading.assembly.clock import Clock
from gcwhy.reading.assembly.records import Indexes, Places, Records
from gcwhy.reading.facts import Facts
from gcwhy.reading.runs.segment import marks
from gcwhy.sources import Damage, Hole
from gcwhy.units import K

Span = tuple[float | None, float | None]
_AT_ONCE_S = 1
_FEW = 4


def omission(kind: OmissionKind, key: str, place: Place, span: Span = (None, None), **figures: Any) -> Omission:
    message = Message(f"reading.omission.{key}", file=place.file, line=place.line, **figures)
    return Omission(kind, message, place, *span)


class Omissions:
    """Finds each between two of the run's marks, which bound the time in which something may be missing."""

    def __init__(self, facts: Facts, records: Records, clock: Clock, places: Places) -> None:
        self._facts, self._records, self._clock, self._places = facts, records, clock, places
        self._marks = marks(facts)

    def of(self, run: Run, *, parted: bool) -> Iterator[Omission]:
        """`parted` is true if the run was told from another in its file by guesswork."""
        if parted or _old_shrinks_unseen(run):
            yield Omission("mixed", Message("reading.omission.mixed", file=run.files[0]))
        yield from self._missing()
        unfinished, starts = self._records.unfinished, self._facts["start"]
        last = unfinished[unfinished > self._records.pauses.at.max(initial=0)][-1:]
        if len(self._facts["unread"]) or len(unfinished) > len(last):
            yield from self._unread(np.setdiff1d(np.union1d(self._facts["unread"].at, unfinished), last))
        for at in last.tolist():
            kind = starts.take(starts.at == at).label("kind")[0]
            ((start, _),) = self._spans(np.searchsorted(self._marks.at, last))
            key = "unfinished_full" if kind == "full" else "unfinished"
            yield omission("unfinished", key, self._places.place(at), (start, None))._replace(pause_kind=kind)
        yield from of_notices(run.arrays.notices)
        idle = run.from_start and not (run.arrays.pauses.height or run.arrays.cycles.height)
        if idle and 0 < (run.end or 0) < _AT_ONCE_S and self._facts["printout"].having("moment", "exit").any():
            yield Omission("exited-at-once", Message("reading.omission.exited_at_once", length=run.end))

    def _spans(self, rows: Indexes) -> list[Span]:
        """For each of these marks, from the end of the one before to its own start."""
        if self._clock.name is None:
            return [(None, None)] * len(rows)
        ends = np.array([None, *self._clock.ends(self._marks).tolist()])
        begins = np.array([*self._clock.begins(self._marks).tolist(), None])
        return list(zip(ends[rows].tolist(), begins[rows].tolist(), strict=True))

    def _missing(self) -> Iterator[Omission]:
        if not (breaks := self._clock.breaks):
            return
        for (row, count), (start, end) in zip(breaks.items(), self._spans(np.array(list(breaks))), strict=True):
            place = self._places.place(int(self._marks.at[row]))
            if count:
                yield omission("gap", "skipped", place, (start, end), count=count)
            elif start is not None and end is not None:
                yield omission("gap", "gap", place, (start, end), length=end - start)

    def _unread(self, at: Indexes) -> Iterator[Omission]:
        rows, first, counts = np.unique(np.searchsorted(self._marks.at, at), return_index=True, return_counts=True)
        places = self._places.each(at[first])
        for place, span, count in zip(places, self._spans(rows), counts.tolist(), strict=True):
            yield omission("unread", "unread", place, span, count=count)


def _old_shrinks_unseen(run: Run) -> bool:
    """Only pauses empty the old generation of Serial and Parallel, so these must be the pauses of several JVMs."""
    pauses = run.arrays.pauses
    if not run.traits.routine_full or pauses.height < 2 * _FEW:
        return False
    before, after = pauses["old_before_bytes"], pauses["old_after_bytes"]
    return bool(np.count_nonzero(before[1:] < after[:-1] - 4 * K) >= max(_FEW, pauses.height / 10))


def of_notices(notices: Arrays) -> Iterator[Omission]:
    chosen = np.flatnonzero(notices.text("kind").among("start-failure", "dropped-messages"))
    for row in map(notices.row, chosen.tolist()):
        place = Place(row["file"], row["line"])
        if row["kind"] == "start-failure":
            yield omission("never-started", "never_started", place, error=row["detail"])
        else:
            yield omission("dropped", "dropped", place, (row["time"], row["time"]), count=row["value"])


def with_damage(runs: list[Run], damage: Sequence[Damage], holes: Sequence[Hole]) -> list[Run]:
    """A file that gave no run may have held a part of any."""
    found: dict[Run, list[Omission]] = {run: [] for run in runs}
    for each in damage:
        own = [run for run in runs if any(f"{file}/".startswith(f"{each.file}/") for file in run.files)]
        for run in own or runs:
            found[run].append(Omission("truncated" if each.cut_short else "damaged", each.message))
    for run in runs:
        for file in {hole.file for hole in holes} & {*run.files}:
            found[run] += _holes(run, file, [hole.line for hole in holes if hole.file == file])
    return [replace(run, omissions=(*run.omissions, *more)) if more else run for run, more in found.items()]


def _holes(run: Run, file: str, lines: list[int]) -> Iterator[Omission]:
    if run.from_start or file != run.files[0]:
        # As `copytruncate` leaves a file: what stood at its top is in the copy, or is of an earlier run.
        lines = [line for line in lines if line]
    events = (run.pauses if run.pauses.height else run.cycles).filter(file=file).sort("line")
    begins, ends = [*events["time"], None], [None, *(events["time"] + events["duration_s"])]
    rows, first = np.unique(np.searchsorted(events["end_line"].to_numpy(), lines), return_index=True)
    for row, index in zip(rows.tolist(), first.tolist(), strict=True):
        yield omission("hole", "hole", Place(file, max(lines[index], 1)), (ends[row], begins[row]))
