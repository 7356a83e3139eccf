"""Finds a chunk's records.

Each record begins with its size, so they form a chain, and following it in Python would take most of the reading
time. Instead a thousand walkers start at even distances, each where a record seems to begin, and step side by side.
Their tracks are only guesses: the chain is then followed from its start, and takes over each stretch of track that
proves right.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from gcwhy.reading.jfr.binary.values import Columns, Cursor, Offsets

LAST_TYPE = 2**16 - 1
"""Stands for all higher ids too, which only an application's own events have."""

_STRETCH = 2112  # bytes for each walker; a power of two would crowd them all into the same lines of the cache
_WINDOW = 1000 * _STRETCH
_OFFSETS_TRIED, _ROW = 24, 5
_MOST_STEPS, _STEPS_AT_ONCE = 512, 8
_STRAGGLERS = 0.005  # the share of walkers that are not waited for
_SMALLEST_RECORD = 2


class Records(NamedTuple):
    offsets: NDArray[np.int32]
    types: NDArray[np.uint16]
    end: int
    """Of the last whole record."""


def find_records(columns: Columns, start: int, end: int) -> Records:
    offsets, types, at = [np.zeros(0, np.int32)], [np.zeros(0, np.uint16)], start
    while at < end:
        window_end = min(at + _WINDOW, end)
        found, at = _follow_chain(columns, at, window_end, end)
        offsets.append(found.astype(np.int32))
        types.append(columns.second_numbers(found).clip(0, LAST_TYPE).astype(np.uint16))
        if at < window_end:
            break
    return Records(np.concatenate(offsets), np.concatenate(types), at)


def _follow_chain(columns: Columns, at: int, window_end: int, end: int) -> tuple[Offsets, int]:
    """The records that begin in the window, and where the last ends. A broken one stops the search."""
    guesses = _tracks(columns.bytes, at, window_end)
    sizes = columns.numbers(guesses[:-1])
    # The last guess of each stretch in which one leads to the next.
    lasts = np.append(np.flatnonzero((np.diff(guesses) != sizes) | (sizes < _SMALLEST_RECORD)), len(sizes))
    proven, strays = np.zeros(len(guesses), bool), []
    cursor = Cursor(columns.data, at)
    while at < window_end:
        first = int(guesses.searchsorted(at))
        if first < len(guesses) and guesses.item(first) == at:
            last = lasts.item(lasts.searchsorted(first))
            proven[first:last] = True
            at = guesses.item(last)
        cursor.at = at
        if not _SMALLEST_RECORD <= (size := cursor.number()) <= end - at:
            break
        strays.append(at)
        at += size
    found = guesses[proven]
    return np.insert(found, found.searchsorted(strays), strays), at


def _likely_sizes(data: NDArray[np.uint8], at: Offsets) -> NDArray[np.integer]:
    """Right for records under 16 KB. JDK 8 and 11 pad every size to four bytes."""
    first = data.take(at)
    if first.max(initial=0) < 128:
        return first
    return np.where(first < 128, first, (first & 127) + (data.take(at + 1) & 127).astype(np.uint16) * 128)


def _tracks(data: NDArray[np.uint8], start: int, end: int) -> Offsets:
    """In order. Each walker stops where the next one's track begins."""
    at = _footholds(data, start, end)
    limits = np.append(at[1:], end)
    tracks = np.empty((_MOST_STEPS, len(at)), np.int64)
    for step in range(_MOST_STEPS):
        tracks[step] = at
        if step % _STEPS_AT_ONCE == 0 and np.count_nonzero(at < limits) <= len(at) * _STRAGGLERS:
            break
        at = np.minimum(at + _likely_sizes(data, at), limits)
    by_walker = tracks[: step + 1].T
    inside = by_walker < limits[:, None]
    return np.asarray(by_walker[inside])


def _footholds(data: NDArray[np.uint8], start: int, end: int) -> Offsets:
    """For each stretch, an offset that ends a row of what look like small records."""
    at = (np.arange(start, end, _STRETCH)[:, None] + np.arange(_OFFSETS_TRIED)).ravel()
    for _ in range(_ROW):
        at = at[at < end]
        size = _likely_sizes(data, at)
        # A record's second or third byte has its top bit set, as part of a long size, a long type or its time.
        likely = (size >= _SMALLEST_RECORD) & (size < 128) & (data.take(at + 1) | data.take(at + 2) >= 128)
        at = (at + size)[likely]
    at = np.sort(np.append(at[at < end], start))
    return at[np.diff((at - start) // _STRETCH, prepend=-1) > 0]
