"""The heap's course in a few numbers, for a sparkline."""

import numpy as np

from gcwhy.analysis.columns import known
from gcwhy.model import Run


def heap_outline(run: Run, points: int) -> tuple[int, ...]:
    """The emptiest heap after a collection, in each of up to this many stretches."""
    sizes = known(run.arrays.heap["after_bytes"]).astype(np.int64)
    starts = np.linspace(0, len(sizes), min(len(sizes), points), endpoint=False).astype(int)
    return tuple(np.minimum.reduceat(sizes, starts).tolist())
