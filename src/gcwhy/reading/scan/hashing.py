"""Hashes every line of a text with its numbers masked, a machine word at a time.

Each word is multiplied by the power of a constant that belongs to its place, and a line's words are summed. Dividing by
the power at the line's start leaves a sum that depends only on the line, and on where in a word it starts.
"""

from functools import cache
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

Words = NDArray[np.uint64]

_BLOCK = 1 << 20  # there are several passes, which should stay in the CPU's cache
_BASE = 0x9E3779B97F4A7C15  # odd, so that it has an inverse in 64 bits
_FIRST_BYTES = np.array([(1 << 8 * count) - 1 for count in range(8)], np.uint64)


def masked(text: NDArray[np.uint8]) -> NDArray[np.uint8]:
    """Zeroes digits, and a to f so that addresses mask like numbers. NULs fill the last word."""
    scratch = text - ord("0")
    keep = scratch > 9
    scratch -= ord("a") - ord("0")
    keep &= scratch > 5
    result = np.empty(len(text) // 8 * 8 + 8, np.uint8)
    result[len(text) :] = 0
    np.multiply(text, keep.view(np.uint8), out=result[: len(text)])
    return result


@cache
def _powers(bits: int) -> tuple[Words, Words]:
    """Of the base, and of its inverse."""
    forward, back = (
        np.full(1 << bits, base, np.uint64).cumprod(dtype=np.uint64) for base in (_BASE, pow(_BASE, -1, 1 << 64))
    )
    return forward, back


def _weighed(words: Words, powers: Words) -> Words:
    # A product's low bits come only from low bits, so the high ones are first added to those.
    weighed = words >> 29
    weighed += words
    weighed *= powers
    return weighed


def _sums(words: Words, edges: NDArray[np.intp]) -> Words:
    powers, inverses = _powers(len(words).bit_length())
    word, offset = edges >> 3, edges & 7
    sums = np.add.reduceat(_weighed(words, powers[: len(words)]), word)[:-1]
    sums[word[1:] == word[:-1]] = 0
    # The bytes before an edge, in the word that holds it, belong to the line before.
    sums += np.diff(_weighed(words.take(word) & _FIRST_BYTES.take(offset), powers.take(word)))
    sums *= inverses.take(word[:-1])
    # A masked digit adds nothing to the sum, so the line's extent must tell how many there are.
    sums += (np.diff(edges) << 3 | offset[:-1]).view(np.uint64) * _BASE
    return sums


def line_hashes(data: bytes, edges: NDArray[np.intp]) -> Words:
    """Of the bytes from each edge to the next. Lines that mask alike have one of eight hashes."""
    text = np.frombuffer(data, np.uint8)
    cuts = dict.fromkeys([*edges.searchsorted(range(0, len(data), _BLOCK)).tolist(), len(edges) - 1])
    blocks = (edges[first : last + 1] for first, last in pairwise(cuts))
    if not data:
        return np.zeros(len(edges) - 1, np.uint64)
    hashes = np.concatenate([_sums(masked(text[own[0] : own[-1]]).view("<u8"), own - own[0]) for own in blocks])
    hashes ^= hashes >> 32
    return hashes
