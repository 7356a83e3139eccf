"""Parallel's decisions, in the order in which it takes them for an object that does not fit in eden.

1. `goes_straight_to_old`: old is tried, and may grow, without a collection.
2. `first_step`: a young collection if `should_attempt_scavenge`, or else a full one.
3. `full_after_young`. A full collection of this step or the one before has the cause `policy_cause`.
4. The rest of `slow_path` while the object does not fit, and then OutOfMemoryError.

After each collection, `adaptive` resizes the spaces.
"""

from gcwhy.hotspot import releases
from gcwhy.hotspot.causes import ALLOCATION_FAILURE, ERGONOMICS
from gcwhy.hotspot.policy.shared import Decision, Step, slow_path, yes_or_no
from gcwhy.messages import Message


def should_alloc_in_eden(size: int, eden_capacity: int) -> Decision[bool]:
    """For an object that does not fit in what is left of eden: collect for it, or else put it in old."""
    return yes_or_no("in_eden", size < eden_capacity // 2, size=size, half=eden_capacity // 2)


def goes_straight_to_old(size: int, eden_capacity: int, pretenure_threshold: int = 0) -> Decision[bool]:
    """Parallel ignores PretenureSizeThreshold."""
    in_eden = should_alloc_in_eden(size, eden_capacity)
    return Decision(not in_eden, in_eden.reason)


def should_attempt_scavenge(
    estimate: int, young_used: int, old_free: int, old_uncommitted: int, jdk: int
) -> Decision[bool]:
    """`old_free` is committed space."""
    free = old_free + old_uncommitted if jdk in releases.PARALLEL_COUNTS_UNCOMMITTED_OLD else old_free
    return yes_or_no("scavenge", min(estimate, young_used) < free, estimate=estimate, young=young_used, free=free)


def first_step(jdk: int, *, safe: bool, large: bool = False) -> Step:
    """`safe` is `should_attempt_scavenge`. An object is `large` if it `goes_straight_to_old`, which had no room."""
    if large and Step.FULL not in slow_path(jdk):
        return Step.FULL
    return Step.YOUNG if safe else Step.FULL


def full_after_young(jdk: int, *, failed: bool, estimate: int, old_free: int) -> Decision[bool]:
    if failed:
        return Decision(True, Message("policy.after_failure"))
    if jdk in releases.FULL_AFTER_SCAVENGE:
        return should_full_gc(estimate, old_free)
    return Decision(False, Message("policy.young_suffices"))


def should_full_gc(estimate: int, old_free: int) -> Decision[bool]:
    """After a successful young collection: `Full GC (Ergonomics)` as a precaution. `old_free` is committed space."""
    return yes_or_no("full_after", estimate > old_free, estimate=estimate, free=old_free)


def policy_cause(jdk: int) -> str:
    return ERGONOMICS if jdk in releases.PARALLEL_ERGONOMICS_CAUSE else ALLOCATION_FAILURE
