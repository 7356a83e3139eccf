"""The reader's working tables: a row per fact, in NumPy columns, in the order of the log."""

import re
from collections.abc import Callable, Sequence
from mmap import ACCESS_COPY, mmap
from typing import Any

import numpy as np
from numpy.typing import NDArray

from gcwhy.model.arrays import Texts, where_codes

Columns = dict[str, NDArray[Any]]
Labels = dict[str, Any]

# `at` orders facts. From its high bits down: the piece of the run, the line, and the fact's place in the line.
LINE_SHIFT, PIECE_SHIFT = 18, 50
_GROWTH, _SPARE_CHUNKS = 4, 40
_MAPPED_ROWS = 200_000


def line_of(at: Any) -> Any:
    return (at & ((1 << PIECE_SHIFT) - 1)) >> LINE_SHIFT


def narrowed(values: NDArray[np.float64]) -> NDArray[Any]:
    """In half the memory, where that loses nothing: ids and sizes have few significant bits."""
    with np.errstate(over="ignore"):
        narrow = values.astype(np.float32)
    return values if (abs(narrow - values) > 0).any() else narrow


def rows_before(earlier: NDArray[np.int64], at: NDArray[np.int64]) -> NDArray[np.int32]:
    """For each place in `at`, how many of `earlier` lie at or before it. Both are sorted."""
    if len(at) > 1:  # In most logs the two take turns.
        first, last = earlier.searchsorted(at[[0, -1]], "right").tolist()
        between = earlier[first:last]
        if len(between) == len(at) - 1 and (at[:-1] < between).all() and (between <= at[1:]).all():
            return np.arange(first, last + 1, dtype=np.int32)
    if len(at) < 4 * len(earlier):
        # The stable sort finds the two runs and merges them, which is quicker than searching for each.
        merged = np.flatnonzero(np.concatenate((earlier, at)).argsort(kind="stable") >= len(earlier))
        return np.subtract(merged, np.arange(len(at)), dtype=np.int32)
    counts = np.diff(np.searchsorted(at, earlier), prepend=0, append=len(at))
    return np.repeat(np.arange(len(earlier) + 1, dtype=np.int32), counts)


class Table:
    """Figures are floats, NaN where a row lacks them. `fact` indexes `labels`.

    Indexing gives a column to read. It may be a copy, so change one by replacing it in `columns`.
    """

    def __init__(self, columns: Columns | None = None, labels: Sequence[Labels] = ()) -> None:
        self.columns = columns or {"at": np.zeros(0, np.int64), "fact": np.zeros(0, np.int32)}
        self.labels = labels
        self._present: list[int] | None = None

    def __len__(self) -> int:
        return len(self.at)

    def __contains__(self, name: str) -> bool:
        return name in self.columns

    def __getitem__(self, name: str) -> NDArray[Any]:
        if name not in self.columns:
            return np.full(len(self), np.nan)
        column = self.columns[name]
        return column.astype(np.float64) if column.dtype == np.float32 else column

    @property
    def at(self) -> NDArray[np.int64]:
        return self.columns["at"]

    def take(self, rows: Any, figures: Sequence[str] | None = None) -> Table:
        names = self.columns.keys() if figures is None else self.columns.keys() & {"at", "fact", *figures}
        return Table({name: self.columns[name][rows] for name in names}, self.labels)

    def test(self, predicate: Callable[[Labels], Any]) -> NDArray[np.bool_]:
        return where_codes(self["fact"], np.array([bool(predicate(labels)) for labels in self.labels], bool))

    def having(self, name: str, *values: Any) -> NDArray[np.bool_]:
        """Which rows have the label with one of these values, or at all if none is given."""
        return self.test(lambda labels: labels.get(name) in values if values else labels.get(name))

    def label(self, name: str) -> Texts:
        return Texts(self["fact"], [labels.get(name) for labels in self.labels])

    def numbers(self, name: str) -> NDArray[np.float64]:
        by_fact = np.array([labels.get(name, np.nan) for labels in self.labels], np.float64)
        return np.asarray(by_fact[self["fact"]])

    def present(self) -> list[Labels]:
        """The labels that some row has."""
        if self._present is None:
            self._present = [fact for fact in range(len(self.labels)) if fact in self["fact"]]
        return [self.labels[fact] for fact in self._present]

    def text(self) -> list[str | None]:
        """The rows' own lines, for facts that keep them."""
        raw = self.columns["raw"] if "raw" in self else [None] * len(self)
        return [line.decode(errors="replace") if line else None for line in raw]

    def extract(self, pattern: str) -> Texts:
        """The pattern's first group in each of those lines."""
        search = re.compile(pattern).search
        return Texts.of(found[1] if (found := search(line or "")) else None for line in self.text())


class Facts(dict[str, Table]):
    def __missing__(self, table: str) -> Table:
        return Table()

    def each(self, choose: Callable[[Table], Any]) -> Facts:
        """The chosen rows of every table."""
        return Facts({name: part for name, table in self.items() if len(part := table.take(choose(table)))})

    def between(self, low: int, high: int) -> Facts:
        return self.each(lambda table: slice(*np.searchsorted(table.at, (low, high))))


def _filler(name: str, count: int) -> NDArray[Any]:
    return np.full(count, None, object) if name == "raw" else np.full(count, np.nan, np.float32)


def joined(parts: Sequence[Facts]) -> Facts:
    """One after the other, each numbered as a piece."""
    if len(parts) == 1:
        return parts[0]
    whole = Facts()
    for name in {name for part in parts for name in part}:
        tables = {piece: part.pop(name) for piece, part in enumerate(parts) if name in part}
        columns = {
            column: _concatenated(
                [t.columns[column] if column in t else _filler(column, len(t)) for t in tables.values()]
            )
            for column in {column for table in tables.values() for column in table.columns}
        }
        ends = np.cumsum([len(table) for table in tables.values()])
        for piece, at in zip(tables, np.split(columns["at"], ends[:-1]), strict=True):
            at |= piece << PIECE_SHIFT
        whole[name] = Table(columns, next(iter(tables.values())).labels)
    return whole


def _array(count: int, dtype: np.dtype[Any]) -> NDArray[Any]:
    """A large one is mapped, so that it goes back to the system when freed."""
    if count < _MAPPED_ROWS or dtype.hasobject:
        return np.empty(count, dtype)
    return np.frombuffer(mmap(-1, count * dtype.itemsize, access=ACCESS_COPY), dtype)


def _concatenated(parts: list[NDArray[Any]]) -> NDArray[Any]:
    return np.concatenate(parts, out=_array(sum(map(len, parts)), np.result_type(*{part.dtype for part in parts})))


class FactStore:
    """Collects chunks' columns in arrays with room to spare. Room that is never written takes no memory."""

    def __init__(self) -> None:
        self._tables: dict[str, Columns] = {}
        self._counts: dict[str, int] = {}

    def append(self, tables: dict[str, Columns]) -> None:
        for name, columns in tables.items():
            stored, start = self._tables.setdefault(name, {}), self._counts.get(name, 0)
            end = self._counts[name] = start + len(columns["at"])
            room = max(end * _GROWTH, (end - start) * _SPARE_CHUNKS) if start else end
            for column in stored.keys() | columns.keys():
                new = columns[column] if column in columns else _filler(column, end - start)
                old = stored[column] if column in stored else _filler(column, start) if start else new[:0]
                if len(old) < end or old.itemsize < new.itemsize:
                    old = narrowed(old[:start]) if new.dtype == np.float32 else old
                    stored[column] = _array(room, np.result_type(old, new))
                    stored[column][:start] = old[:start]
                stored[column][start:end] = new

    def take(self, labels: dict[str, list[Labels]]) -> Facts:
        """Hands over everything collected so far, and starts empty."""
        facts = Facts()
        for name, stored in self._tables.items():
            facts[name] = Table({column: array[: self._counts[name]] for column, array in stored.items()}, labels[name])
        self._tables, self._counts = {}, {}
        return facts
