"""Finds each constant in a chunk's checkpoints. Pools state no sizes, so every constant must be stepped over."""

from collections import defaultdict
from collections.abc import Iterable
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from gcwhy.reading.jfr.binary.metadata import RAW_WIDTHS, STRING, VARINTS, DataType
from gcwhy.reading.jfr.binary.values import Columns, Cursor, Offsets


class Pool(NamedTuple):
    ids: NDArray[np.int64]
    """Sorted."""
    offsets: Offsets


def read_pools(columns: Columns, types: dict[int, DataType], checkpoints: Iterable[int]) -> dict[int, Pool]:
    """By the id of their type."""
    found: dict[int, list[Offsets]] = defaultdict(list)
    for at in checkpoints:
        checkpoint = _Checkpoint(columns, at)
        for _ in range(checkpoint.count()):
            kind = types[checkpoint.number()]
            found[kind.id].append(checkpoint.entries(kind, checkpoint.count()))
        if checkpoint.at > checkpoint.end:
            raise ValueError("a pool runs past its checkpoint")
    pools = {}
    for type_id, parts in found.items():
        entries = np.concatenate(parts)
        ids, first = np.unique(columns.numbers(entries), return_index=True)
        pools[type_id] = Pool(ids, columns.after_numbers(entries[first]))
    return pools


class _Checkpoint(Cursor):
    def __init__(self, columns: Columns, at: int) -> None:
        super().__init__(columns.data, at)
        self._columns = columns
        self.end = at + self.number()
        for _ in ("type", "start", "duration", "distance to the one before"):
            self.number()
        self.at += 1  # why it was written
        self._first_pool = self.at + 1

    @cached_property
    def _starts(self) -> Offsets:
        return self._columns.number_starts(self._first_pool, self.end)

    def entries(self, kind: DataType, count: int) -> Offsets:
        """The offsets of a pool's entries, each an id and a value."""
        if all(field.varints for field in kind.fields) and kind.fields and count:
            return self._entries_of_varints(kind, count)
        offsets = []
        for _ in range(count):
            offsets.append(self.at)
            self.number()
            self._skip(kind)
        return np.array(offsets, np.int64)

    def _entries_of_varints(self, kind: DataType, count: int) -> Offsets:
        """Methods and stack traces are most of the bytes. They are stepped over by counting varints."""
        starts = self._starts
        index = int(starts.searchsorted(self.at))
        if kind.varints:
            stride = 1 + kind.varints
            offsets = starts[index : index + stride * count : stride]
            index += stride * count
        else:
            shape = [(field.is_array, field.varints or 0) for field in kind.fields]
            offsets = np.empty(count, np.int64)
            for entry in range(count):
                offsets[entry] = starts[index]
                index += 1
                for is_array, varints in shape:
                    if is_array:
                        self.at = starts.item(index)
                        index += 1 + varints * self.number()
                    else:
                        index += varints
        self.at = starts.item(index - 1)
        self.number()
        return offsets

    def _skip(self, kind: DataType) -> None:
        if kind.name == STRING:
            self.text()
        elif kind.name in VARINTS:
            self.number()
        elif not kind.fields:
            self.at += RAW_WIDTHS[kind.name]
        for field in kind.fields:
            for _ in range(self.count() if field.is_array else 1):
                if field.pooled:
                    self.number()
                else:
                    self._skip(field.type)
