"""Which pause each fact belongs to, and where in which file it stands."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from gcwhy.model import Place, Texts
from gcwhy.model.arrays import Column, Mask
from gcwhy.reading.facts import PIECE_SHIFT, Facts, Table, line_of, rows_before
from gcwhy.reading.scan import Piece

Indexes = NDArray[np.int64]
_NO_ID = np.float64("nan")
_BLOCK = 1 << 16  # rows at a time, so that the scratch arrays stay small


def numbered(rows: Indexes) -> NDArray[np.float64]:
    """Row indexes as numbers from 1, and -1 as unknown."""
    return np.where(rows >= 0, rows + 1, np.nan)


def announced(lines: Table, label: str, at: Indexes) -> tuple[Mask, Texts]:
    """Which of these places have one of the lines since the place before, and the label of the latest."""
    latest = np.searchsorted(lines.at, at) - 1
    return np.diff(latest, prepend=-1) > 0, lines.label(label).take(latest)


class Places:
    def __init__(self, pieces: list[Piece]) -> None:
        self._pieces = pieces
        self.files = [piece.file for piece in pieces]

    def lines(self, at: Indexes) -> Indexes:
        """The line numbers, for places in the order of their pieces."""
        parts = np.split(line_of(at), np.searchsorted(at, np.arange(1, len(self._pieces)) << PIECE_SHIFT))
        numbers = [piece.text.numbers(part) for piece, part in zip(self._pieces, parts, strict=True)]
        return np.concatenate(numbers) if len(numbers) > 1 else numbers[0]

    def place(self, at: int) -> Place:
        return self.each(np.array([at]))[0]

    def each(self, at: Indexes) -> list[Place]:
        pieces, lines = (at >> PIECE_SHIFT).tolist(), self.lines(at).tolist()
        return [Place(self.files[piece], line) for piece, line in zip(pieces, lines, strict=True)]

    def columns(self, at: Indexes) -> dict[str, Column]:
        return {"file": Texts((at >> PIECE_SHIFT).astype(np.uint16), self.files), "line": self.lines(at)}


class Records:
    """The run's pauses. A pause that ran inside another is part of the outer one."""

    def __init__(self, facts: Facts, *, legacy: bool) -> None:
        self._legacy, self._starts = legacy, facts["start"]
        lines = facts["pause"]
        ids = self.ids(lines)
        first = self._first_lines(lines, ids)
        inner = np.zeros(len(lines), bool) if legacy else _nested(lines)
        outer = np.roll(inner, 1)
        self.pauses = lines.take(~inner) if inner.any() else lines
        self.turned_full = (
            self.pauses.having("turned_full") | (outer & np.roll(lines.having("kind", "full"), 1))[~inner]
        )
        self.first = np.where(outer, np.minimum(first, np.roll(first, 1)), first)[~inner]
        """Where each pause's record begins."""
        self._ids = np.append(ids[~inner], _NO_ID)
        self._inner_ids = np.append(np.where(outer, np.roll(ids, 1), np.nan)[~inner], _NO_ID) if inner.any() else None

    def __len__(self) -> int:
        return len(self.pauses)

    def ids(self, table: Table) -> NDArray[Any]:
        """A legacy record has no id, so it gets the count of records opened so far."""
        if self._legacy:
            return rows_before(self._starts.at, table.at)
        return table.columns["gc"] if "gc" in table else table["gc"]

    def _first_lines(self, lines: Table, ids: NDArray[Any]) -> Indexes:
        starts = self._starts
        start_ids, start_at = np.append(self.ids(starts), [np.nan] * 2), np.append(starts.at, [0] * 2)
        latest = np.searchsorted(starts.at, lines.at) - 1
        # An outer pause began one start earlier than the last.
        own = np.where(start_ids[latest] == ids, latest, latest - 1)
        found = start_ids[own] == ids
        found[1:] &= own[1:] != own[:-1]
        finished = starts.having("tear")
        finished[own[found]] = True
        self.unfinished = starts.at[~finished]
        """Pauses that began and whose end the log lacks."""
        return np.where(found, start_at[own], lines.at)

    def owner(self, table: Table, *, follows: bool = False, ids: NDArray[Any] | None = None) -> Indexes:
        """For each row, the next pause or else the one before, if it has the row's id. -1 where neither has."""
        ids = self.ids(table) if ids is None else ids
        found: NDArray[Any] = rows_before(self.pauses.at + 1, table.at)
        for start in range(0, len(found), _BLOCK):
            rows, own = found[start : start + _BLOCK], ids[start : start + _BLOCK]
            ahead = (self._ids.take(rows) == own) & (not follows)
            if self._inner_ids is not None and not follows:
                ahead |= self._inner_ids.take(rows) == own
            if not ahead.all():
                np.copyto(rows, np.where(self._ids.take(rows - 1) == own, rows - 1, -1), where=~ahead)
        return found

    def spread(self, owner: Indexes, values: NDArray[np.float64], *, first: bool = False) -> NDArray[np.float64]:
        """A value for each pause: the last that it owns, or the first."""
        result = np.full(len(self) + 1, np.nan)
        if (unknown := np.isnan(values)).any():
            owner = np.where(unknown, -1, owner)
        step = -1 if first else 1
        result[owner[::step]] = values[::step]
        return result[:-1]


def _nested(lines: Table) -> NDArray[np.bool_]:
    """Until JDK 13, Serial and CMS print a pause that runs inside another, then the outer one."""
    later_id = np.diff(lines["gc"], append=np.nan) < 0
    contained = np.diff(lines["duration"], append=np.nan) >= 0
    full_in_young = lines.having("kind", "full") & np.roll(lines.having("kind", "young"), -1)
    young_in_remark = lines.having("cause", "CMS Final Remark") & np.roll(lines.having("kind", "remark"), -1)
    return later_id & contained & (full_in_young | young_in_remark)
