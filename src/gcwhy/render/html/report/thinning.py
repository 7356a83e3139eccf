"""Fewer points that draw the same picture. Every point kept is a real one."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from gcwhy.analysis.columns import Numbers

Rows = NDArray[np.intp]


def extremes(y: Numbers, starts: Rows, pick: np.ufunc) -> Rows:
    """The row of the highest or lowest `y` from each of `starts` to the next."""
    best = np.repeat(pick.reduceat(y, starts), np.diff(starts, append=len(y)))
    rows = np.flatnonzero(y == best)
    return rows[np.searchsorted(rows, starts)]


def thin(x: Numbers, y: Numbers, most: int, *, near: Sequence[float] = (), scatter: bool = False) -> Rows:
    """The rows to keep, about `most` at most. `x` is sorted, and neither array holds NaN.

    They are both ends, the highest and the lowest of each of many equal stretches of `x`, and all of those around
    each place in `near`, where the reader will zoom in. A scatter also keeps an even sample, or it would look hollow.
    """
    if len(x) <= most:
        return np.arange(len(x))
    keep = np.zeros(len(x), np.bool_)
    keep[[0, -1]] = True
    stretches = max(most // (4 if scatter else 3), 1)
    starts = np.searchsorted(x, np.linspace(x[0], x[-1], stretches + 1)[:-1])
    starts = starts[np.diff(starts, prepend=-1) > 0]
    keep[extremes(y, starts, np.maximum)] = keep[extremes(y, starts, np.minimum)] = True
    if scatter:
        keep[np.linspace(0, len(x) - 1, most // 4, dtype=np.intp)] = True
    reach = most // 8 // max(len(near), 1)
    for row in np.searchsorted(x, near):
        keep[max(row - reach, 0) : row + reach] = True
    return np.flatnonzero(keep)
