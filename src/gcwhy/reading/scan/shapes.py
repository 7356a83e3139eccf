"""Finds the few shapes among a chunk's many lines.

Masking keeps every width, so all lines of a shape have their numbers at the same offsets.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
lazy import polars as pl

from gcwhy.reading.grammar import KEYS
from gcwhy.reading.scan.hashing import line_hashes, masked
from gcwhy.sources.chunk import Chunk, line_starts
lazy from gcwhy.sources.columns import parts_of

_SLOTS = 1 << 15
_MANY_SHAPES, _SAMPLED = 1000, 32
_MASK = masked(np.arange(256, dtype=np.uint8))[:256].tobytes()
_KEYS = [key.encode() for key in KEYS]


class Shaped(NamedTuple):
    data: bytes
    starts: NDArray[np.int64]
    """By line."""
    ends: NDArray[np.int64]
    shape: NDArray[np.int64]
    """By line, an index into `hashes` and `examples`, or one past them if the line says nothing."""
    hashes: list[int]
    examples: NDArray[np.int64]
    """By shape, one of its lines."""

    def line(self, row: int) -> bytes:
        return self.data[self.starts[row] : self.ends[row]]


def find_shapes(chunk: Chunk) -> Shaped:
    data = chunk.data
    starts = line_starts(data) if chunk.starts is None else chunk.starts
    ends = np.append(starts[1:] - 1, len(data) - data.endswith(b"\n"))
    edges = np.append(starts, len(data))
    examples, rough = _distinct(line_hashes(data, edges))
    kept = _worth_reading(data, edges, examples)
    lines = map(
        data.__getitem__, map(slice, starts[examples[kept]].tolist(), ends[examples[kept]].tolist(), strict=True)
    )
    # A shape may have come up under several hashes, and few lines are left to compare.
    numbers: dict[bytes, int] = {}
    merged = [numbers.setdefault(line.translate(_MASK), len(numbers)) for line in lines]
    shape, chosen = np.full(len(examples), len(numbers)), np.empty(len(numbers), np.int64)
    shape[kept], chosen[merged] = merged, examples[kept]
    return Shaped(data, starts, ends, shape.take(rough), list(map(hash, numbers)), chosen)


def _worth_reading(data: bytes, edges: NDArray[np.int64], examples: NDArray[np.int64]) -> NDArray[np.int64]:
    """Indexes into `examples`. Application output has too many shapes for the grammar to see each."""
    if len(examples) > _MANY_SHAPES:
        sample = [data[edges[row] : edges[row + 1]] for row in examples[:: len(examples) // _SAMPLED].tolist()]
        keyless = sum(not any(map(line.__contains__, _KEYS)) for line in sample)
        if keyless * len(examples) > _MANY_SHAPES * len(sample):
            return np.flatnonzero(_have_keys(data, edges, examples))
    return np.arange(len(examples))


def _have_keys(data: bytes, edges: NDArray[np.int64], rows: NDArray[np.int64]) -> NDArray[np.bool_]:
    # Masked, since the answer stands for every line of the shape.
    lines = parts_of(masked(np.frombuffer(data, np.uint8)), edges).gather(rows)
    keys = pl.Series([key.translate(_MASK) for key in _KEYS]).implode()
    return (lines.bin.find_many(keys).list.len() > 0).to_numpy()


def _distinct(hashes: NDArray[np.uint64]) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
    """A line for each hash, and for each line which of those it is like. A hash table, filled in a few passes."""
    slots = (hashes & _SLOTS - 1).view(np.int64)
    table = np.full(_SLOTS, -1)
    table[slots] = np.arange(len(hashes))
    used = np.flatnonzero(table >= 0)
    examples = table[used]
    table[used] = np.arange(len(used))
    shape = table.take(slots)
    if len(clashed := np.flatnonzero(hashes[examples].take(shape) != hashes)):
        _, first, other = np.unique(hashes[clashed], return_index=True, return_inverse=True)
        shape[clashed] = len(examples) + other
        examples = np.append(examples, clashed[first])
    return examples, shape
