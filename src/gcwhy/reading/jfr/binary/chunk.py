"""One chunk, whose events and constants are decoded on demand, a column at a time."""

from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from gcwhy.reading.jfr.binary.framing import HEADER, Header
from gcwhy.reading.jfr.binary.metadata import RAW_WIDTHS, STRING, VARINTS, DataType, TypeField, read_types
from gcwhy.reading.jfr.binary.pools import read_pools
from gcwhy.reading.jfr.binary.records import LAST_TYPE, find_records
from gcwhy.reading.jfr.binary.values import PADDING, POOLED, Columns, Cursor, Offsets

LONGEST_S = 10**9  # no JVM has run for 30 years, so a time beyond this is damage
_METADATA, _CHECKPOINT = 0, 1
_MANY = 10_000
_Paths = Mapping[str, list[str]]
"""For each column to make, the names of the fields that lead to its values."""
Found = dict[str, NDArray[Any]]
"""Columns of whole numbers, or of strings and None."""


class Chunk:
    """Columns are asked for by path: `heapSpace.committedSize` leads through fields, whether inline or pooled.

    A path that ends at a pooled field with several fields of its own gives the constant's id. A path that this
    release lacks gives no column. A constant that is missing reads as None or 0.
    """

    def __init__(self, data: bytearray) -> None:
        """Takes `data` over."""
        self.header = Header(*HEADER.unpack_from(data))
        if self.header.ticks_per_second <= 0:
            raise ValueError("the clock has no frequency")
        size = len(data)
        data += bytes(PADDING)
        self._columns = columns = Columns(data)
        self._offsets, self._type_ids, end = find_records(columns, HEADER.size, size)
        # A few types make up most of a chunk, and need not be searched again for each of the others.
        self._counts = np.bincount(self._type_ids)
        rare = (self._counts < _MANY).take(self._type_ids)
        self._rare = self._offsets[rare], self._type_ids[rare]
        self.whole = end == self.header.size
        # A chunk that was cut short lacks its last metadata, but from JDK 14 on it has earlier ones.
        types = read_types(data, self.header.metadata if self.whole else self._of_type(_METADATA).item(-1))
        self._types = {each.name: each for each in types.values()}
        self._pools = read_pools(columns, types, self._of_type(_CHECKPOINT).tolist())

    def seconds(self, ticks: NDArray[np.int64]) -> NDArray[np.float64]:
        """From the chunk's start."""
        seconds = (ticks.astype(np.float64) - self.header.start_ticks) / self.header.ticks_per_second
        return np.where(abs(seconds) < LONGEST_S, seconds, 0.0)

    def _of_type(self, type_id: int) -> Offsets:
        if not 0 <= type_id < min(LAST_TYPE, len(self._counts)) or not self._counts[type_id]:
            return np.zeros(0, np.int64)
        offsets, type_ids = self._rare if self._counts[type_id] < _MANY else (self._offsets, self._type_ids)
        return offsets[type_ids == type_id].astype(np.int64)

    def records(self, event: str) -> Offsets:
        return self._of_type(self._types[event].id if event in self._types else -1)

    def events(self, event: str, records: Offsets, /, **paths: str) -> Found:
        """`records` are the event's, or some of them."""
        return self._fields(self._types[event], self._first_fields(records), _split(paths))

    def end_in_large(self, event: str, field: str, records: Offsets) -> NDArray[np.bool_]:
        """Which of the records may have 2**14 or more in a field. That is quick to tell if the field is their last."""
        if self._types[event].fields[-1].name != field:
            return np.ones(len(records), bool)
        ends = records + self._columns.numbers(records)
        return np.asarray(self._columns.bytes.take(ends - 2) & self._columns.bytes.take(ends - 3) >= 128)

    def strings(self) -> Iterator[tuple[tuple[str, str], int, int]]:
        """Each string that an event holds itself: the event's and the field's name, and where its bytes lie."""
        columns = self._columns
        for kind in self._types.values():
            if kind.id in (_METADATA, _CHECKPOINT) or kind.varints or not (records := self._of_type(kind.id)).size:
                continue
            at = self._first_fields(records)
            for field in kind.fields:
                after = self._after(field, at)
                if field.type.name == STRING and not field.pooled and not field.is_array:
                    inline = columns.bytes[at] > POOLED
                    starts = columns.after_numbers(at[inline] + 1)
                    for start, end in zip(starts.tolist(), after[inline].tolist(), strict=True):
                        yield (kind.name, field.name), start, end
                at = after

    def _first_fields(self, records: Offsets) -> Offsets:
        """After the size and the type."""
        return self._columns.after_numbers(self._columns.after_numbers(records))

    def ids(self, name: str) -> NDArray[np.int64]:
        """Of all the constants of a type."""
        pool = self._pools.get(self._types[name].id) if name in self._types else None
        return pool.ids if pool else np.zeros(0, np.int64)

    def constants(self, name: str, ids: NDArray[np.int64], /, **paths: str) -> Found:
        """One row for each id."""
        return self._pooled(self._types[name], ids, _split(paths))

    def elements(
        self, name: str, ids: NDArray[np.int64], array: str, /, **paths: str
    ) -> tuple[NDArray[np.int64], Found]:
        """How many elements each of these constants has in an array, and a row for each element."""
        kind = self._types[name]
        known, at = self._locate(kind, ids)
        position = [field.name for field in kind.fields].index(array)
        for field in kind.fields[:position]:
            at = self._after(field, at)
        counts = np.zeros(len(ids), np.int64)
        counts[known] = self._columns.counts(at)
        offsets, _ = self._step_through(kind.fields[position], at)
        return counts, self._value(kind.fields[position], offsets, _split(paths))

    def _locate(self, kind: DataType, ids: NDArray[np.int64]) -> tuple[NDArray[np.bool_], Offsets]:
        """Which of the ids are in the pool, and the offsets of those."""
        pool = self._pools.get(kind.id)
        if pool is None or not pool.ids.size:
            return np.zeros(len(ids), bool), ids[:0]
        rows = np.minimum(pool.ids.searchsorted(ids), len(pool.ids) - 1)
        known = pool.ids[rows] == ids
        return known, pool.offsets[rows[known]]

    def _pooled(self, kind: DataType, ids: NDArray[np.int64], paths: _Paths) -> Found:
        """Each constant is decoded once, however many refer to it."""
        distinct, rows = np.unique(ids, return_inverse=True)
        known, at = self._locate(kind, distinct)
        found = {}
        for name, values in self._inline(kind, at, paths).items():
            column = np.full(len(distinct), None if values.dtype == object else 0, values.dtype)
            column[known] = values
            found[name] = column[rows]
        return found

    def _fields(self, kind: DataType, at: Offsets, paths: _Paths) -> Found:
        found: Found = {}
        wanted = {path[0] for path in paths.values()} & {field.name for field in kind.fields if not field.is_array}
        for field in kind.fields:
            if field.name in wanted:
                wanted.remove(field.name)
                own = {name: path[1:] for name, path in paths.items() if path[0] == field.name}
                found |= self._value(field, at, own)
            if not wanted:
                break
            at = self._after(field, at)
        return found

    def _value(self, field: TypeField, at: Offsets, paths: _Paths) -> Found:
        if not field.pooled:
            return self._inline(field.type, at, paths)
        ids = self._columns.numbers(at)
        found: Found = {name: ids for name, path in paths.items() if not path and len(field.type.fields) > 1}
        deeper = {name: path for name, path in paths.items() if name not in found}
        return found | self._pooled(field.type, ids, deeper) if deeper else found

    def _inline(self, kind: DataType, at: Offsets, paths: _Paths) -> Found:
        if kind.fields:
            # A type of one field, such as a symbol or a cause, only wraps its value.
            return self._fields(kind, at, {name: path or [kind.fields[0].name] for name, path in paths.items()})
        if kind.name == STRING:
            return dict.fromkeys(paths, self._texts(kind, at))
        numbers = self._columns.bytes[at] if kind.name == "byte" else self._columns.numbers(at)
        # A negative int is written as its 32 bits.
        return dict.fromkeys(paths, (numbers.astype(np.int32) if kind.name == "int" else numbers).astype(np.int64))

    def _texts(self, kind: DataType, at: Offsets) -> NDArray[np.object_]:
        columns = self._columns
        texts = np.array(columns.texts(at), object)
        pooled = np.flatnonzero(columns.bytes[at] == POOLED)
        if pooled.size:
            known, offsets = self._locate(kind, columns.numbers(at[pooled] + 1))
            texts[pooled[known]] = [Cursor(columns.data, each).text() for each in offsets.tolist()]
        return texts

    def _after(self, field: TypeField, at: Offsets) -> Offsets:
        return self._step_through(field, at)[1] if field.is_array else self._after_one(field, at)

    def _after_one(self, field: TypeField, at: Offsets) -> Offsets:
        kind = field.type
        if field.pooled or kind.name in VARINTS:
            return self._columns.after_numbers(at)
        if kind.name == STRING:
            return self._columns.after_texts(at)
        for inner in kind.fields:
            at = self._after(inner, at)
        return at if kind.fields else at + RAW_WIDTHS[kind.name]

    def _step_through(self, field: TypeField, at: Offsets) -> tuple[Offsets, Offsets]:
        """The offsets of all the arrays' elements, and where each array ends. The arrays are walked side by side."""
        counts = self._columns.counts(at)
        firsts, offsets = counts.cumsum() - counts, np.empty(counts.sum(), np.int64)
        at, open_rows = self._columns.after_numbers(at), np.arange(len(at))
        for index in range(counts.max(initial=0)):
            open_rows = open_rows[counts[open_rows] > index]
            offsets[firsts[open_rows] + index] = here = at[open_rows]
            at[open_rows] = self._after_one(field, here)
        return offsets, at


def _split(paths: Mapping[str, str]) -> _Paths:
    return {name: path.split(".") for name, path in paths.items()}
