"""One chunk, whose events and constants are decoded on demand, a column at a time."""

from collections.abc import Iterator, Mapping

import numpy as np
import polars as pl
from numpy.typing import NDArray

from gcwhy.reading.jfr.binary.framing import HEADER, Header, find_records
from gcwhy.reading.jfr.binary.metadata import RAW_WIDTHS, STRING, VARINTS, DataType, TypeField, read_types
from gcwhy.reading.jfr.binary.pools import read_pools
from gcwhy.reading.jfr.binary.values import PADDING, POOLED, Columns, Cursor, Offsets, ranks

_METADATA, _CHECKPOINT = 0, 1
_Paths = Mapping[str, list[str]]
"""For each column to make, the names of the fields that lead to its values."""
_Found = dict[str, pl.Series]


class Chunk:
    """Columns are asked for by path: `heapSpace.committedSize` leads through fields, whether inline or pooled.

    A path that ends at a pooled field with several fields of its own gives the constant's id. A path that this
    release lacks gives nulls.
    """

    def __init__(self, data: bytearray) -> None:
        """Takes `data` over."""
        self.header = Header(*HEADER.unpack_from(data))
        if self.header.ticks_per_second <= 0:
            raise ValueError("the clock has no frequency")
        data += bytes(PADDING)
        records, end = find_records(data)
        self.whole = end == self.header.size
        self._columns = columns = Columns(data)
        self._types_at = columns.after_numbers(records)
        self._type_ids = columns.numbers(self._types_at)
        # A chunk that was cut short lacks its last metadata, but from JDK 14 on it has earlier ones.
        metadata = self.header.metadata if self.whole else records[self._type_ids == _METADATA].item(-1)
        types = read_types(data, metadata)
        self._types = {each.name: each for each in types.values()}
        self._pools = read_pools(columns, types, records[self._type_ids == _CHECKPOINT].tolist())
        self._present = set(pl.Series(self._type_ids).unique())

    def events(self, name: str, /, **paths: str) -> pl.DataFrame | None:
        """None where the chunk has no such event."""
        kind = self._types.get(name)
        if kind is None or kind.id not in self._present:
            return None
        at = self._first_fields(kind)
        return _table(self._fields(kind, at, _split(paths)), paths, len(at))

    def strings(self) -> Iterator[tuple[tuple[str, str], int, int]]:
        """Each string that an event holds itself: the event's and the field's name, and where its bytes lie."""
        columns = self._columns
        for kind in self._types.values():
            if kind.id not in self._present or kind.id in (_METADATA, _CHECKPOINT):
                continue
            at = self._first_fields(kind)
            for field in kind.fields:
                after = self._after(field, at)
                if field.type.name == STRING and not field.pooled and not field.is_array:
                    inline = columns.bytes[at] > POOLED
                    starts = columns.after_numbers(at[inline] + 1)
                    for start, end in zip(starts.tolist(), after[inline].tolist(), strict=True):
                        yield (kind.name, field.name), start, end
                at = after

    def _first_fields(self, kind: DataType) -> Offsets:
        return self._columns.after_numbers(self._types_at[self._type_ids == kind.id])

    def ids(self, name: str) -> pl.Series:
        """Of all the constants of a type."""
        pool = self._pools.get(self._types[name].id) if name in self._types else None
        return pl.Series(pool.ids if pool else [], dtype=pl.Int64)

    def constants(self, name: str, ids: pl.Series, /, **paths: str) -> pl.DataFrame:
        """One row for each id."""
        kind = self._types.get(name)
        found = self._pooled(kind, _plain(ids), _split(paths)) if kind else {}
        return _table(found, paths, len(ids))

    def elements(self, name: str, ids: pl.Series, array: str, /, **paths: str) -> pl.DataFrame:
        """One row for each element of these constants' array, with the constant's `id` and the element's `index`."""
        kind, columns = self._types[name], self._columns
        keys = _plain(ids)
        known, at = self._locate(kind, keys)
        position = [field.name for field in kind.fields].index(array)
        for field in kind.fields[:position]:
            at = self._after(field, at)
        element, counts = kind.fields[position], columns.counts(at)
        offsets, _ = self._step_through(element, at)
        table = _table(self._value(element, offsets, _split(paths)), paths, len(offsets))
        return table.with_columns(id=pl.Series(np.repeat(keys[known], counts)), index=pl.Series(ranks(counts)))

    def _locate(self, kind: DataType, ids: NDArray[np.int64]) -> tuple[NDArray[np.bool_], Offsets]:
        """Which of the ids are in the pool, and the offsets of those."""
        pool = self._pools.get(kind.id)
        if pool is None or not pool.ids.size:
            return np.zeros(len(ids), bool), ids[:0]
        rows = pool.ids.searchsorted(ids).clip(max=len(pool.ids) - 1)
        known = pool.ids[rows] == ids
        return known, pool.offsets[rows[known]]

    def _pooled(self, kind: DataType, ids: NDArray[np.int64], paths: _Paths) -> _Found:
        """Each constant is decoded once, however many refer to it."""
        distinct = pl.Series(ids).unique().sort().to_numpy()
        known, at = self._locate(kind, distinct)
        row_of_id = pl.Series(known.cumsum() - 1).scatter(np.flatnonzero(~known), None)
        rows = row_of_id.gather(distinct.searchsorted(ids))
        return {name: column.gather(rows) for name, column in self._inline(kind, at, paths).items()}

    def _fields(self, kind: DataType, at: Offsets, paths: _Paths) -> _Found:
        found: _Found = {}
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

    def _value(self, field: TypeField, at: Offsets, paths: _Paths) -> _Found:
        if not field.pooled:
            return self._inline(field.type, at, paths)
        ids = self._columns.numbers(at)
        found = {name: pl.Series(ids) for name, path in paths.items() if not path and len(field.type.fields) > 1}
        deeper = {name: path for name, path in paths.items() if name not in found}
        return found | self._pooled(field.type, ids, deeper) if deeper else found

    def _inline(self, kind: DataType, at: Offsets, paths: _Paths) -> _Found:
        if kind.fields:
            # A type of one field, such as a symbol or a cause, only wraps its value.
            return self._fields(kind, at, {name: path or [kind.fields[0].name] for name, path in paths.items()})
        if kind.name == STRING:
            return dict.fromkeys(paths, self._texts(kind, at))
        numbers = self._columns.bytes[at] if kind.name == "byte" else self._columns.numbers(at)
        # A negative int is written as its 32 bits.
        return dict.fromkeys(
            paths, pl.Series(numbers.astype(np.int32) if kind.name == "int" else numbers, dtype=pl.Int64)
        )

    def _texts(self, kind: DataType, at: Offsets) -> pl.Series:
        columns = self._columns
        texts = pl.Series(columns.texts(at), dtype=pl.String)
        pooled = np.flatnonzero(columns.bytes[at] == POOLED)
        if pooled.size:
            known, offsets = self._locate(kind, columns.numbers(at[pooled] + 1))
            texts.scatter(
                pooled[known],
                pl.Series([Cursor(columns.data, each).text() for each in offsets.tolist()], dtype=pl.String),
            )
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


def _plain(ids: pl.Series) -> NDArray[np.int64]:
    return ids.cast(pl.Int64).fill_null(0).to_numpy()


def _table(found: _Found, names: Mapping[str, str], height: int) -> pl.DataFrame:
    return pl.DataFrame({name: found.get(name, pl.Series(dtype=pl.Null).clear(height)) for name in names})
