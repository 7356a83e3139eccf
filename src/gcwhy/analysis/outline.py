"""The heap's course in a few numbers, for a sparkline."""

import numpy as np

from gcwhy.model import Run


def heap_outline(run: Run, points: int) -> tuple[int, ...]:
    """The emptiest heap after a collection, in each of up to this many stretches."""
    sizes = run.heap["after_bytes"].drop_nulls().to_numpy()
    starts = np.linspace(0, len(sizes), min(len(sizes), points), endpoint=False).astype(int)
    return tuple(np.minimum.reduceat(sizes, starts).tolist())
