"""The floor: what is left in the heap each time the old generation has been collected."""

import numpy as np
import polars as pl

from gcwhy.analysis.columns import known, median, numbers, per_run
from gcwhy.analysis.trend import Trend, fit
from gcwhy.model import Run


@per_run
def floor(run: Run) -> pl.DataFrame:
    """`time`, `bytes`, and the `pause` or `cycle` that left them. The best view of the live set that the log gives."""
    rows = run.heap.filter(run.heap["floor"])
    size = rows["after_bytes"]
    if run.cycles["live_bytes"].count():
        # What ZGC marked leaves out what the application allocated during the cycle.
        size = (
            rows["cycle"].replace_strict(run.cycles["number"], run.cycles["live_bytes"], default=None).fill_null(size)
        )
    return pl.DataFrame([rows["time"], size.alias("bytes"), rows["pause"], rows["cycle"]])


def live_set(run: Run) -> int | None:
    """The median floor in the last third of the floors."""
    sizes = numbers(floor(run)["bytes"])
    # A program often drops its data just before it exits.
    if len(sizes) >= 3 and sizes[-1] < sizes[-2] / 2:
        sizes = sizes[:-1]
    size = median(sizes[len(sizes) * 2 // 3 :])
    return None if size is None else int(size)


def live_at_most(run: Run) -> int | None:
    """The emptiest heap after any of the last third of the collections."""
    after = known(numbers(run.heap["after_bytes"]))
    return int(after[len(after) * 2 // 3 :].min()) if len(after) and run.collector != "epsilon" else None


def heap_limit(run: Run) -> int | None:
    """-Xmx where the log states it, else the largest that the heap was."""
    capacity = known(numbers(run.heap["capacity_bytes"]))
    return run.setup.heap_max_bytes or (int(capacity.max()) if len(capacity) else None)


def floor_trend(run: Run) -> Trend | None:
    """None with no clock, or fewer than three floors."""
    time, size = numbers(floor(run)["time"]), numbers(floor(run)["bytes"])
    return fit(time, size) if len(time) >= 3 and not np.isnan(time).any() else None
