"""Serial's decisions, in the order in which it takes them for an object that does not fit in a TLAB.

1. `goes_straight_to_old`: old's committed space is tried without a collection.
2. `first_step`: a young collection if `promotion_attempt_is_safe`, or else a full one.
3. `full_after_young`.
4. After a full collection, `OldSizer` and `young_size` resize the generations.
5. Old grows for the object. Failing that comes the last resort, and then OutOfMemoryError.
"""

from gcwhy.hotspot import releases
from gcwhy.hotspot.policy.shared import MIN_HEAP_DELTA, PAGE, Decision, Step, slow_path, yes_or_no
from gcwhy.hotspot.sizing import GRAIN, align_down, align_up, clamp
from gcwhy.messages import Message

NEARLY_FULL = 10_000
"""With fewer bytes free, old is collected after any young collection."""


def is_pretenured(size: int, threshold: int) -> Decision[bool]:
    """PretenureSizeThreshold, for an object that is allocated outside a TLAB."""
    return yes_or_no("pretenured", 0 < threshold // 8 <= size // 8, size=size, threshold=threshold)


def exceeds_eden(size: int, eden_capacity: int) -> Decision[bool]:
    """Such an object may go to old's committed space without a collection."""
    return yes_or_no("exceeds_eden", size > eden_capacity, size=size, eden=eden_capacity)


def goes_straight_to_old(size: int, eden_capacity: int, pretenure_threshold: int = 0) -> Decision[bool]:
    return is_pretenured(size, pretenure_threshold) or exceeds_eden(size, eden_capacity)


def promotion_attempt_is_safe(estimate: int, young_used: int, old_available: int) -> Decision[bool]:
    """The promotion guarantee. `old_available` is old's maximum size less what it holds."""
    safe = old_available >= min(estimate, young_used)
    return yes_or_no("guarantee", safe, estimate=estimate, young=young_used, free=old_available)


def first_step(jdk: int, *, safe: bool, tight: bool = False, pretenured: bool = False) -> Step:
    """`safe` is the promotion guarantee. The heap is `tight` where the last full collection could not empty eden."""
    logs_refusal = jdk in releases.SERIAL_LOGS_REFUSED_YOUNG
    if pretenured or (tight and logs_refusal):
        return Step.FULL
    if safe:
        return Step.YOUNG
    return Step.REFUSED_YOUNG if logs_refusal else Step.FULL


def full_after_young(jdk: int, *, failed: bool, old_free: int, old_growth: int, unmet: int = 0) -> Decision[bool]:
    """`failed` is also true of a refused one. `unmet` is the size of an object that eden still cannot take."""
    if unmet and Step.FULL in slow_path(jdk):
        return old_should_collect(unmet, old_free, old_growth)
    if failed:
        return Decision(True, Message("policy.after_failure"))
    if jdk in releases.SERIAL_FULL_WHEN_OLD_GROWS:
        return old_should_collect(0, old_free, old_growth)
    return Decision(False, Message("policy.young_suffices"))


def old_should_collect(unmet: int, old_free: int, old_growth: int) -> Decision[bool]:
    """`old_free` is committed space, and `old_growth` what the young collection had to add to it."""
    if unmet:
        return Decision(True, Message("policy.old_collects.unmet", size=unmet))
    if old_free < NEARLY_FULL:
        return Decision(True, Message("policy.old_collects.full", free=old_free))
    return yes_or_no("old_collects", old_growth > 0, growth=old_growth)


class OldSizer:
    """Old's capacity after each full collection. It remembers how many in a row wanted to shrink."""

    def __init__(self, initial: int, maximum: int, min_free_ratio: int = 40, max_free_ratio: int = 70) -> None:
        self._initial, self._maximum = initial, maximum
        self._min_free, self._max_free = min_free_ratio, max_free_ratio
        self._shrink_percent = 0

    def compute_new_size(self, used: int, capacity: int, growth: int = 0) -> Decision[int]:
        """`growth` is what promotion added to the capacity during this pause."""
        percent, self._shrink_percent = self._shrink_percent, 0
        least = max(int(used / (1 - self._min_free / 100)), self._initial)
        if capacity < least:
            grown = capacity + align_up(least - capacity, PAGE) if least - capacity >= MIN_HEAP_DELTA else capacity
            size = min(grown, self._maximum)
            return Decision(size, Message("policy.old_grows", before=capacity, after=size, share=self._min_free / 100))
        shrink = 0
        if self._max_free < 100 and capacity > (most := max(int(used / (1 - self._max_free / 100)), self._initial)):
            shrink = (capacity - most) // 100 * percent
            self._shrink_percent = min(percent * 4, 100) or 10
        shrink = max(shrink, min(growth, capacity - least))
        size = capacity - align_down(shrink, PAGE) if shrink >= MIN_HEAP_DELTA else capacity
        return Decision(size, Message("policy.old_shrinks", before=capacity, after=size, used=used))


def young_size(old_capacity: int, new_ratio: int, initial: int, maximum: int) -> Decision[int]:
    """Young follows old, at a collection that leaves both survivors empty."""
    per_thread = 5320  # NewSizeThreadIncrease
    size = clamp(align_up(old_capacity // new_ratio + per_thread, GRAIN["serial"]), initial, maximum)
    return Decision(size, Message("policy.young_follows", size=size, ratio=new_ratio))


def allowed_dead_space(old_capacity: int, full_count: int, dead_ratio: int = 5, always_compact_count: int = 4) -> int:
    """The garbage that the `full_count`-th full collection (from 1) may leave low in old, to move less."""
    return 0 if full_count % always_compact_count == 0 else old_capacity * dead_ratio // 100
