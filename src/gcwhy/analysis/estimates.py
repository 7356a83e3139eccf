"""Figures with the range in which chance alone could put them."""

import math
from typing import NamedTuple

import numpy as np

from gcwhy.analysis.columns import Numbers, known, or_zero, work_done
from gcwhy.analysis.durations import percentile
from gcwhy.model import Run

_MOST_BLOCKS = 12
# Two ranges of this many standard errors overlap about 95 times in 100 where nothing has changed.
_ERRORS = 1.6


class Estimate(NamedTuple):
    value: float
    low: float
    high: float


def _progress(run: Run, time: Numbers) -> Numbers:
    """How much of the run's work was done before each event, from 0 to 1."""
    ends, work = run.arrays.heap["time"], work_done(run)
    if not len(work) or not work[-1] or np.isnan(time).any() or np.isnan(ends).any():
        return np.arange(len(time)) / max(len(time), 1)
    # A pause pays for the work since the one before, so it belongs to the middle of that stretch.
    middles = (work + np.append(0, work[:-1])) / 2
    return np.asarray(middles[np.searchsorted(np.maximum.accumulate(ends), time).clip(max=len(work) - 1)] / work[-1])


def per_unit(run: Run, time: Numbers, amounts: Numbers, units: float) -> Estimate:
    """The sum of `amounts` over `units`, such as pause time per GB allocated.

    Neighbouring pauses are alike, so the error comes from how equal parts of the work differ. Each part is held
    against the next, not the mean, so that a warm-up or the time of day does not pass for chance.
    """
    count = min(max(run.arrays.heap.height // 2, 2), _MOST_BLOCKS)
    blocks = (_progress(run, time) * count).astype(np.intp).clip(0, count - 1)
    sums = np.bincount(blocks, or_zero(amounts), count) * count / units
    # Start-up copies the whole live set in every run alike.
    steps = np.diff(sums[1:] if count >= 4 and run.from_start else sums)
    value, margin = float(sums.mean()), _ERRORS * math.sqrt(float((steps**2).mean()) / 2 / count)
    return Estimate(value, max(value - margin, 0), value + margin)


def pause_percentile(run: Run, share: float) -> Estimate | None:
    """The range is between the ranks that a sample of this size could put there."""
    ordered = np.sort(known(run.arrays.pauses["duration_s"]))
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
