"""Finds the few shapes among a chunk's many lines.

Masking keeps every width, so all lines of a shape have their numbers at the same offsets.
"""

from functools import cache
from typing import NamedTuple

import nanoarrow
import numpy as np
import polars as pl
from numpy.typing import NDArray

from gcwhy.reading.grammar import KEYS
from gcwhy.sources.chunk import Chunk, line_starts

_BLOCK = 1 << 19  # masking makes several passes, which should stay in the CPU's cache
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
    """By shape, its first line."""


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


def find_shapes(chunk: Chunk) -> Shaped:
    data = chunk.data
    text = np.frombuffer(data, np.uint8)
    starts = line_starts(data) if chunk.starts is None else chunk.starts
    ends = np.append(starts[1:] - 1, len(data) - data.endswith(b"\n"))
    # As an Arrow array, the lines reach Polars without a copy.
    buffers = [None, np.append(starts, len(data)).astype(np.int64), _masked(text)]
    column = pl.Series(nanoarrow.c_array_from_buffers(nanoarrow.large_binary(), len(starts), buffers))
    hashes = column.hash()
    first = hashes.arg_unique()
    if many := len(first) > _MANY_SHAPES:
        first = first.filter(column.gather(first).bin.find_many(_keys()).list.len() > 0)
    of_line, examples = hashes.to_numpy(), first.to_numpy()
    examples = examples[np.argsort(of_line[examples])]
    known = of_line[examples]
    shape = np.searchsorted(known, of_line)
    if many:
        shape[np.append(known, np.zeros(1, np.uint64))[shape] != of_line] = len(known)
    return Shaped(data, starts, ends, shape, known.tolist(), examples)
