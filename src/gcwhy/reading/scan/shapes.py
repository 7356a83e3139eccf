"""Finds the few shapes among a chunk's many lines.

Masking keeps every width, so all lines of a shape have their numbers at the same offsets.
"""

from functools import cache
from typing import NamedTuple

import numpy as np
import polars as pl
from numpy.typing import NDArray

from gcwhy.reading.grammar import KEYS
from gcwhy.sources.chunk import Chunk, line_starts
from gcwhy.sources.columns import parts_of

_BLOCK = 1 << 19  # masking makes several passes, which should stay in the CPU's cache
_FEW_BYTES = 1 << 19  # these are copied sooner than the library that spares the copy is loaded
_SLOTS = 1 << 15
_MANY_SHAPES = 1000  # more than this is application output, which the grammar should not have to see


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


def _masked(text: NDArray[np.uint8]) -> NDArray[np.uint8]:
    """Zeroes digits, and a to f so that addresses mask like numbers."""
    masked = np.empty_like(text)
    for start in range(0, len(text), _BLOCK):
        block = text[start : start + _BLOCK]
        scratch = block - ord("0")
        keep = scratch > 9
        scratch -= ord("a") - ord("0")
        keep &= scratch > 5
        np.multiply(block, keep.view(np.uint8), out=masked[start : start + _BLOCK])
    return masked


@cache
def _keys() -> pl.Series:
    return pl.Series([_masked(np.frombuffer(key.encode(), np.uint8)).tobytes() for key in KEYS]).implode()


def _column(text: NDArray[np.uint8], edges: NDArray[np.int64]) -> pl.Series:
    if len(text) < _FEW_BYTES:
        return pl.Series(text.tobytes().split(b"\n")[: len(edges) - 1], dtype=pl.Binary)
    return parts_of(text, edges)


def find_shapes(chunk: Chunk) -> Shaped:
    data = chunk.data
    text = np.frombuffer(data, np.uint8)
    starts = line_starts(data) if chunk.starts is None else chunk.starts
    ends = np.append(starts[1:] - 1, len(data) - data.endswith(b"\n"))
    column = _column(_masked(text), np.append(starts, len(data)))
    hashes = column.hash().to_numpy()
    examples, shape = _distinct(hashes)
    if len(examples) > _MANY_SHAPES:
        keyed = (column.gather(examples).bin.find_many(_keys()).list.len() > 0).to_numpy()
        examples = examples[keyed]
        shape = np.where(keyed, np.cumsum(keyed) - 1, len(examples))[shape]
    return Shaped(data, starts, ends, shape, hashes[examples].tolist(), examples)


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
