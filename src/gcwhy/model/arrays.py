"""A table as NumPy arrays, which is how the reader makes it and how analysis reads it.

Importing Polars takes longer than diagnosing a small log, so a table becomes a frame only when one is asked for.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray
lazy import polars as pl

from gcwhy.model.tables import SCHEMAS, WHOLE_TYPES
lazy from gcwhy.model.frames import column_of, conform, frame_of

Numbers = NDArray[np.float64]
Mask = NDArray[np.bool_]
Selection = slice | NDArray[Any]
"""Rows: a slice, a mask or indexes."""

_FEW_CODES, _FEW_ROWS = 8, 2000


def where_codes(codes: NDArray[Any], chosen: Mask) -> Mask:
    """`chosen[codes]`."""
    if len(codes) < _FEW_ROWS or np.count_nonzero(chosen) > _FEW_CODES:
        return np.asarray(chosen.take(codes))
    # Comparing bytes is many times quicker than looking each up.
    found = np.zeros(len(codes), bool)
    for code in np.flatnonzero(chosen).tolist():
        found |= codes == code
    return found


class Texts:
    """A column of text. Each row has an index into `names`, which may hold None, and a name more than once."""

    def __init__(self, codes: NDArray[Any], names: Sequence[str | None]) -> None:
        self.codes, self.names = codes, names

    @classmethod
    def of(cls, texts: Iterable[str | None]) -> Texts:
        names: dict[str | None, int] = {}
        return cls(np.array([names.setdefault(text, len(names)) for text in texts], np.int32), list(names))

    @classmethod
    def repeat(cls, text: str | None, count: int) -> Texts:
        return cls(np.zeros(count, np.uint8), [text])

    def __len__(self) -> int:
        return len(self.codes)

    def __getitem__(self, row: int) -> str | None:
        return self.names[int(self.codes[row])]

    def to_list(self) -> list[str | None]:
        return [self.names[code] for code in self.codes.tolist()]

    def take(self, rows: Selection) -> Texts:
        return Texts(self.codes[rows], self.names)

    def test(self, predicate: Callable[[str], Any]) -> Mask:
        """False where a row has no text."""
        return where_codes(self.codes, np.array([name is not None and bool(predicate(name)) for name in self.names]))

    def among(self, *names: str) -> Mask:
        return self.test(names.__contains__)

    def known(self) -> Mask:
        return self.test(lambda _: True)

    def present(self) -> list[str]:
        """The texts that some row has."""
        used = (self.names[code] for code in np.flatnonzero(np.bincount(self.codes)).tolist())
        return list(dict.fromkeys(name for name in used if name is not None))

    def replaced(self, rows: Mask, others: Texts) -> Texts:
        """With the other column's text in these rows."""
        codes = np.where(rows, others.codes.astype(np.int32) + len(self.names), self.codes)
        return Texts(codes, [*self.names, *others.names])


Column = NDArray[Any] | Texts


class Arrays:
    """Its columns are those that `gcwhy.model.tables` lists. Read them, and never write to them."""

    def __init__(self, table: str, columns: Mapping[str, Column] | None = None) -> None:
        """Takes the arrays over. A column that is left out is unknown in every row."""
        self.table, self._types = table, SCHEMAS[table]
        self._columns = {name: self._rounded(name, column) for name, column in (columns or {}).items()}
        self.height = len(next(iter(self._columns.values()), ()))
        self._frame: pl.DataFrame | None = None

    def _rounded(self, name: str, column: Column) -> Column:
        if self._types[name] not in WHOLE_TYPES or isinstance(column, Texts) or column.dtype.kind != "f":
            return column
        return np.rint(column, out=column if column.flags.writeable else None)

    @classmethod
    def of(cls, table: str, given: Arrays | pl.DataFrame) -> Arrays:
        """A frame may lack columns, and have others."""
        if isinstance(given, Arrays):
            return given
        arrays = cls(table)
        arrays._frame, arrays.height = conform(table, given), given.height
        return arrays

    @property
    def frame(self) -> pl.DataFrame:
        if self._frame is None:
            self._frame = frame_of(self.table, self._columns, self.height)
            # So that a large log is not in memory twice. Those that are needed again come back from the frame.
            self._columns = {name: each for name, each in list(self._columns.items()) if isinstance(each, Texts)}
        return self._frame

    def _column(self, name: str) -> Any:
        """None if it is unknown in every row."""
        if name not in self._types:
            raise KeyError(name)
        column = self._columns.get(name)
        if column is None and self._frame is not None and (column := column_of(self._frame[name])) is not None:
            self._columns[name] = column
        return column

    def __getitem__(self, name: str) -> Numbers:
        """A column of numbers. Unknown is NaN."""
        column = self._column(name)
        return np.broadcast_to(np.nan, self.height) if column is None else np.asarray(column, np.float64)

    def flag(self, name: str) -> Mask:
        """Unknown is false."""
        column = self._column(name)
        return np.zeros(self.height, bool) if column is None else np.asarray(column, bool)

    def text(self, name: str) -> Texts:
        column: Texts | None = self._column(name)
        return Texts.repeat(None, self.height) if column is None else column

    def count(self, name: str) -> int:
        """Of the rows in which it is known."""
        column = self._column(name)
        if column is None:
            return 0
        return int(np.count_nonzero(column.known() if isinstance(column, Texts) else column == column))

    def value(self, name: str, row: int) -> Any:
        """As the frame has it: an int, a float, a bool, a text or None. But a timestamp is in milliseconds."""
        column = self._column(name)
        if column is None or isinstance(column, Texts):
            return None if column is None else column[row]
        value = column[row].item()
        if value != value:
            return None
        return int(value) if self._types[name] in WHOLE_TYPES else value

    def row(self, row: int) -> dict[str, Any]:
        return {name: self.value(name, row) for name in self._types}

    def take(self, rows: Selection) -> Arrays:
        """Indexes must not be negative."""
        if not isinstance(rows, slice) and rows.dtype == bool:
            rows = np.flatnonzero(rows)
            if len(rows) and rows[-1] - rows[0] == len(rows) - 1:  # a slice copies nothing
                rows = slice(int(rows[0]), int(rows[-1]) + 1)
        part, columns = Arrays(self.table), list(self._columns.items())
        part._columns = {name: each.take(rows) if isinstance(each, Texts) else each[rows] for name, each in columns}
        part.height = len(range(self.height)[rows] if isinstance(rows, slice) else rows)
        part._frame = None if self._frame is None else self._frame[rows]
        return part

    def with_columns(self, **columns: Column) -> Arrays:
        changed = Arrays(self.table, columns)
        kept = {name: self._column(name) for name in self._types.keys() - columns.keys()}
        changed._columns |= {name: column for name, column in kept.items() if column is not None}
        return changed
