"""The events of allocation: which of them to decode, and whose bytes an allocation buffer held."""

import math

import numpy as np
from numpy.typing import NDArray

from gcwhy.reading.jfr.binary import Chunk
from gcwhy.reading.jfr.binary.values import Offsets

_NEW, _OUTSIDE = "jdk.ObjectAllocationInNewTLAB", "jdk.ObjectAllocationOutsideTLAB"
_MOST_EVENTS = 10_000  # of a chunk, which can hold a million


def thinned(chunk: Chunk, event: str, records: Offsets) -> tuple[Offsets, NDArray[np.int64]]:
    """One event at random out of every few, and how many each stands for. No large allocation is left out."""
    few = math.ceil(len(records) / _MOST_EVENTS)
    if few == 1:
        return records, np.ones(len(records), np.int64)
    large = np.zeros(0, np.int64)
    if event == _OUTSIDE:
        is_large = chunk.end_in_large(event, "allocationSize", records)
        large, records = records[is_large], records[~is_large]
    firsts = np.arange(0, len(records), few)
    counts = np.diff(firsts, append=len(records))
    drawn = records[firsts + np.random.default_rng(0).integers(counts)]
    return np.append(drawn, large), np.append(counts, np.ones(len(large), np.int64))


def first_misfits(chunk: Chunk, refills: Offsets) -> tuple[NDArray[np.int64], Offsets]:
    """Which of these refills came after an object that did not fit the old buffer, and the record of the first such.

    The object that meets a buffer's end is a fair sample of what filled it. But one of some kilobytes then goes
    outside, and a small object causes the refill. Charged to that one, the buffer would hide who fills it.
    """
    every, outside = chunk.records(_NEW), chunk.records(_OUTSIDE)
    # A thread writes its events in runs, so its earlier ones lie just before in the file.
    earlier = np.append(0, every)[every.searchsorted(refills)]
    next_outside = np.append(outside, np.iinfo(np.int64).max)[outside.searchsorted(earlier)]
    rows = np.flatnonzero(next_outside < refills)
    if not rows.size:
        return rows, rows
    refill = chunk.events(_NEW, refills[rows], thread="eventThread", size="tlabSize")
    misfit = chunk.events(_OUTSIDE, next_outside[rows], thread="eventThread", size="allocationSize")
    # What is about as large as a buffer fits none, however empty.
    rows = rows[(refill["thread"] == misfit["thread"]) & (misfit["size"] < refill["size"] // 2)]
    return rows, next_outside[rows]
