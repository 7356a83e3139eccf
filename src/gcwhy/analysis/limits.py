"""How large the heap and its old generation may get."""

from gcwhy.analysis.columns import known, per_run
from gcwhy.model import Run

_GROWN = 0.8  # of the limit: a logged capacity leaves out one survivor space
_ALIGNED = 1.1  # the JVM rounds -Xmx up
DEFAULT_OLD_SHARE = 2 / 3  # NewRatio=2


@per_run
def heap_limit(run: Run) -> int | None:
    """-Xmx where the log states it, else the largest that the heap was."""
    capacity = known(run.arrays.heap["capacity_bytes"])
    largest, stated = int(capacity.max()) if len(capacity) else None, run.setup.heap_max_bytes
    # Flags that were given by hand may be another JVM's.
    return stated if stated and (largest or 0) <= _ALIGNED * stated else largest


def is_fully_grown(run: Run) -> bool:
    """Whether the heap has been at its limit."""
    capacity = known(run.arrays.heap["capacity_bytes"])
    return not len(capacity) or float(capacity.max()) >= _GROWN * (heap_limit(run) or 0)


@per_run
def old_limit(run: Run) -> int | None:
    """The most that long-lived data can take: the old generation's limit where it has one, else the heap's."""
    limit = heap_limit(run)
    if limit is None or not run.traits.fixed_generations:
        return limit
    capacity = known(run.arrays.pauses["old_capacity_bytes"])
    if not len(capacity):
        return limit
    settled = is_fully_grown(run) and (run.setup.heap_max_bytes or capacity.min() == capacity.max())
    return int(capacity.max() if settled else max(capacity.max(), limit * DEFAULT_OLD_SHARE))
