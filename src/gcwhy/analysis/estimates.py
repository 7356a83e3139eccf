"""Figures with the range in which chance alone could put them."""

import math
from typing import NamedTuple

import numpy as np

from gcwhy.analysis.columns import Numbers, known, numbers
from gcwhy.analysis.durations import percentile
from gcwhy.model import Run

_BLOCKS = 10
# Two ranges of this many standard errors overlap about 95 times in 100 where nothing has changed.
_ERRORS = 1.6


class Estimate(NamedTuple):
    value: float
    low: float
    high: float


def _progress(run: Run, time: Numbers) -> Numbers:
    """How far through the run each event is, from 0 to 1."""
    if run.start is None or run.end is None or run.end <= run.start or np.isnan(time).any():
        return np.arange(len(time)) / max(len(time), 1)
    return (time - run.start) / (run.end - run.start)


def per_unit(run: Run, time: Numbers, amounts: Numbers, units: float) -> Estimate:
    """The sum of `amounts` over `units`, such as pause time per GB allocated.

    Neighbouring pauses are alike, so the error comes from how the run's tenths differ, not from single pauses.
    """
    blocks = (_progress(run, time) * _BLOCKS).astype(np.intp).clip(0, _BLOCKS - 1)
    sums = np.bincount(blocks, np.nan_to_num(amounts), _BLOCKS) * _BLOCKS / units
    value, margin = float(sums.mean()), _ERRORS * float(sums.std(ddof=1)) / math.sqrt(_BLOCKS)
    return Estimate(value, max(value - margin, 0), value + margin)


def pause_percentile(run: Run, share: float) -> Estimate | None:
    """The range is between the ranks that a sample of this size could put there."""
    ordered = np.sort(known(numbers(run.pauses["duration_s"])))
    if (value := percentile(ordered, share)) is None:
        return None
    count = len(ordered)
    spread = max(_ERRORS * math.sqrt(count * share * (1 - share)), 1)
    rank = math.ceil(round(share * count, 9)) - 1
    low, high = math.floor(rank - spread), math.ceil(rank + spread)
    # Past the ends of the sample, another run may well differ twofold.
    return Estimate(
        value,
        float(ordered[low]) if low >= 0 else float(ordered[0]) / 2,
        float(ordered[high]) if high < count else 2 * float(ordered[-1]),
    )
