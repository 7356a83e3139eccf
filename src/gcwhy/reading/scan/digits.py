"""Text to numbers, eight digits at a time: each machine word is folded pairwise with three multiplications."""

import numpy as np
from numpy.typing import NDArray

POWERS = 10.0 ** np.arange(25)
_MOST_DIGITS = 24
_SHIFTS = np.array([64 - 8 * width for width in range(9)], np.uint64)
_FOLDS = ((8, 0x0F0F0F0F0F0F0F0F), (16, 0x00FF00FF00FF00FF), (32, 0x0000FFFF0000FFFF))


def words(data: bytes) -> NDArray[np.uint64]:
    """The eight bytes at every offset that has as many."""
    data = data.ljust(8)
    return np.ndarray(len(data) - 7, "<u8", data, strides=(1,))


def _at(words: NDArray[np.uint64], start: NDArray[np.int64]) -> NDArray[np.uint64]:
    try:
        return words[start]
    except IndexError:
        # Only a chunk's last few bytes lack a word of their own.
        inside = np.minimum(start, len(words) - 1)
        return words[inside] >> (8 * (start - inside)).astype(np.uint64)


def _fold(word: NDArray[np.uint64], base: int) -> NDArray[np.float64]:
    if base == 16:
        word += (word >> 6 & 0x0101010101010101) * 9  # a to f
    for bits, mask in _FOLDS:
        word &= mask
        word *= base ** (bits // 8) << bits | 1
        word >>= bits
    return word.view(np.int64).astype(np.float64)


def integers(
    words: NDArray[np.uint64], start: NDArray[np.int64], width: NDArray[np.int32], base: int = 10
) -> NDArray[np.float64]:
    word = _at(words, start)
    word <<= _SHIFTS.take(width, mode="clip")
    values = _fold(word, base)
    if (wide := width > 8).any():
        rows = ... if wide.all() else wide
        rest = np.minimum(width[rows], _MOST_DIGITS) - 8
        scale = (float(base) ** np.arange(_MOST_DIGITS)).take(rest)
        values[rows] = values[rows] * scale + integers(words, start[rows] + 8, rest, base)
    return values


def fingerprints(words: NDArray[np.uint64], start: NDArray[np.int64]) -> NDArray[np.float64]:
    """A number for the text from each start to the next `]`, of which 32 bytes count."""
    text = _at(words, start[:, None] + np.arange(0, 32, 8)).view(np.uint8)
    text = text * np.logical_and.accumulate(text != ord("]"), axis=1)
    weights = np.random.default_rng(0).integers(1 << 38, size=32)
    return np.asarray(text @ weights, np.float64)
