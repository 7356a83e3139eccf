"""The floor: what is left in the heap each time the old generation has been collected."""

import polars as pl

from gcwhy.analysis.columns import known, median, numbers, per_run
from gcwhy.model import Run


@per_run
def floor(run: Run) -> pl.DataFrame:
    """`time`, `bytes`, the `pause` or `cycle` that left them, and the `row` of `run.heap`."""
    rows = run.heap.filter(run.heap["floor"])
    size = rows["after_bytes"]
    if run.cycles["live_bytes"].count():
        # What ZGC marked leaves out what the application allocated during the cycle.
        size = (
            rows["cycle"].replace_strict(run.cycles["number"], run.cycles["live_bytes"], default=None).fill_null(size)
        )
    return pl.DataFrame(
        [rows["time"], size.alias("bytes"), rows["pause"], rows["cycle"], run.heap["floor"].arg_true().alias("row")]
    )


def holds_allocation(run: Run) -> bool:
    """Whether a floor includes all that the application allocated during its cycle."""
    return run.collector in ("zgc", "shenandoah") and not run.cycles["live_bytes"].count()


def live_set(run: Run) -> int | None:
    """The median floor in the last third of the floors, unless the heap ends emptier than that."""
    sizes = numbers(floor(run)["bytes"])
    # A program often drops its data just before it exits.
    if len(sizes) >= 3 and sizes[-1] < sizes[-2] / 2:
        sizes = sizes[:-1]
    if (size := median(sizes[len(sizes) * 2 // 3 :])) is None:
        return None
    # A heap that was full and then relieved may run on for hours with no further floor.
    if run.start is not None and run.end is not None:
        late = numbers(run.heap["after_bytes"])[numbers(run.heap["time"]) >= (run.start + 2 * run.end) / 3]
        if len(late := known(late)) >= 3:
            size = min(size, late.max())
    return int(size)


def live_at_most(run: Run) -> int | None:
    """The emptiest heap after any of the last third of the collections."""
    after = known(numbers(run.heap["after_bytes"]))
    return int(after[len(after) * 2 // 3 :].min()) if len(after) and run.collector != "epsilon" else None


@per_run
def heap_limit(run: Run) -> int | None:
    """-Xmx where the log states it, else the largest that the heap was."""
    capacity = known(numbers(run.heap["capacity_bytes"]))
    return run.setup.heap_max_bytes or (int(capacity.max()) if len(capacity) else None)


def is_fully_grown(run: Run) -> bool:
    """The heap has been at its limit, less a survivor space that the log does not count."""
    capacity = known(numbers(run.heap["capacity_bytes"]))
    return not len(capacity) or capacity.max() >= 0.8 * (heap_limit(run) or 0)


@per_run
def old_limit(run: Run) -> int | None:
    """The most that long-lived data can take: the old generation's limit where it has one, else the heap's."""
    limit = heap_limit(run)
    if limit is None or run.collector not in ("serial", "parallel", "cms"):
        return limit
    capacity = known(numbers(run.pauses["old_capacity_bytes"]))
    if not len(capacity):
        return limit
    # By default the young generation takes a third.
    settled = is_fully_grown(run) and (run.setup.heap_max_bytes or capacity.min() == capacity.max())
    return int(capacity.max()) if settled else max(int(capacity.max()), limit * 2 // 3)
