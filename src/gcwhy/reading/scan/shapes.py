"""Finds the few shapes among a chunk's many lines.

Masking keeps every width, so all lines of a shape have their numbers at the same offsets.
"""

from typing import NamedTuple

import numpy as np
import polars as pl
from numpy.typing import NDArray

from gcwhy.reading.grammar import KEYS

PADDING = 32
_BLOCK = 1 << 18  # masking makes several passes, which should stay in the CPU's cache


class Shaped(NamedTuple):
    data: bytes
    """The chunk, padded so that a whole word can be read at any offset."""
    count: int  # type: ignore[assignment]
    rows: NDArray[np.int64]
    """The lines that may say something; the arrays down to `shape` have an entry for each."""
    starts: NDArray[np.int64]
    ends: NDArray[np.int64]
    shape: NDArray[np.int64]
    """An index into `hashes` and `examples`."""
    hashes: list[int]
    examples: NDArray[np.int64]
    """For each shape, the index in `rows` of its first line."""


def _mask(text: NDArray[np.uint8], out: NDArray[np.uint8]) -> None:
    """Zeroes digits and a to f, so that addresses mask like numbers, and non-ASCII, so that any encoding is text."""
    for start in range(0, len(text), _BLOCK):
        block = text[start : start + _BLOCK]
        scratch = block - ord("0")
        keep = scratch > 9
        scratch -= ord("a") - ord("0")
        keep &= scratch > 5
        keep &= block < 128
        np.multiply(block, keep.view(np.uint8), out=out[start : start + _BLOCK])


def _masked(key: str) -> str:
    text = np.frombuffer(key.encode(), np.uint8).copy()
    _mask(text, text)
    return text.tobytes().decode()


_KEYS = [_masked(key) for key in KEYS]


def find_shapes(data: bytes) -> Shaped:
    size = len(data) + (not data.endswith(b"\n"))
    data += b"\n" * PADDING
    text = np.frombuffer(data, np.uint8, size)
    masked = np.empty(size + 2, np.uint8)
    masked[:2] = tuple(b"L\n")
    _mask(text, masked[2:])
    ends = np.flatnonzero(text == ord("\n"))
    # The CSV reader is the quickest way to a column of lines. Masked text holds no "1" to split at.
    lines = pl.read_csv(masked.tobytes(), separator="1", quote_char=None, schema={"L": pl.String})["L"]
    hashes = lines.hash()
    first = hashes.arg_unique()
    first = first.filter(lines.gather(first).str.contains_any(_KEYS))
    of_line = hashes.to_numpy()
    examples = first.to_numpy()
    examples = examples[np.argsort(of_line[examples])]
    known = of_line[examples]
    shape = np.searchsorted(known, of_line)
    rows = np.flatnonzero(np.append(known, known[:1])[shape] == of_line) if len(known) else shape[:0]
    starts = np.concatenate(([0], ends[:-1] + 1))
    return Shaped(
        data, len(ends), rows, starts[rows], ends[rows], shape[rows], known.tolist(), np.searchsorted(rows, examples)
    )
