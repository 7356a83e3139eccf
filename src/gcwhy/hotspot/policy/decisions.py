"""What Serial and Parallel decide, as pure functions of sizes in bytes. Names are HotSpot's."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Generic, TypeVar

from gcwhy.hotspot.sizing import GRAIN, align_down, align_up, clamp
from gcwhy.messages import Message
from gcwhy.units import K, M

T = TypeVar("T")
PAGE = 4 * K
MIN_HEAP_DELTA = 192 * K


@dataclass(frozen=True, slots=True)
class Decision(Generic[T]):
    """An outcome and why. `reason.arguments` has the numbers that were compared."""

    value: T
    reason: Message

    def __bool__(self) -> bool:
        return bool(self.value)


def _test(name: str, holds: bool, **numbers: float) -> Decision[bool]:
    return Decision(holds, Message(f"policy.{name}.{'yes' if holds else 'no'}", **numbers))


class PaddedAverage:
    """A decaying average plus three average deviations. Early samples weigh more: the n-th at least 100/n percent."""

    def __init__(self, weight: int = 10, *, zero_moves_deviation: bool = True) -> None:
        self._weight = weight
        self._zero_moves_deviation = zero_moves_deviation
        self.count = 0
        self.average = self.deviation = 0.0

    def sample(self, value: float) -> None:
        self.count += 1
        weight = max(self._weight, 100 // self.count) / 100
        self.average += weight * (value - self.average)
        if value or self._zero_moves_deviation:
            self.deviation += weight * (abs(value - self.average) - self.deviation)

    @property
    def padded(self) -> int:
        return int(self.average + 3 * self.deviation)


def promotion_average() -> PaddedAverage:
    """Sample it with the bytes that each young collection promotes; `padded` is the promotion estimate."""
    return PaddedAverage(zero_moves_deviation=False)


def should_clear_soft_reference(idle_s: float, free_heap: int, ms_per_mb: int = 1000) -> bool:
    """Both are as of the previous collection."""
    return int(idle_s * 1000) > free_heap // M * ms_per_mb


# Serial


def is_pretenured(size: int, threshold: int) -> Decision[bool]:
    """PretenureSizeThreshold, for an object that is allocated outside a TLAB."""
    return _test("pretenured", 0 < threshold // 8 <= size // 8, size=size, threshold=threshold)


def exceeds_eden(size: int, eden_capacity: int) -> Decision[bool]:
    """Such an object may go to old's committed space without a collection."""
    return _test("exceeds_eden", size > eden_capacity, size=size, eden=eden_capacity)


def promotion_attempt_is_safe(estimate: int, young_used: int, old_available: int) -> Decision[bool]:
    """The promotion guarantee. `old_available` is old's maximum size less what it holds."""
    safe = old_available >= min(estimate, young_used)
    return _test("guarantee", safe, estimate=estimate, young=young_used, free=old_available)


def old_should_collect(unmet: int, old_free: int, old_growth: int) -> Decision[bool]:
    """Whether a full collection follows a young one, before JDK 23. `unmet` is a request that eden cannot take."""
    if unmet:
        return Decision(True, Message("policy.old_collects.unmet", size=unmet))
    if old_free < 10_000:
        return Decision(True, Message("policy.old_collects.full", free=old_free))
    return _test("old_collects", old_growth > 0, growth=old_growth)


def desired_survivor_size(survivor_capacity: int, target_ratio: int = 50) -> int:
    return survivor_capacity // 8 * target_ratio // 100 * 8


def tenuring_threshold(
    ages: Mapping[int, float], survivor_capacity: int, target_ratio: int = 50, max_threshold: int = 15
) -> Decision[int]:
    """Serial's (also ParNew's and G1's) threshold for the next collection. `ages` maps an age to its bytes."""
    desired = desired_survivor_size(survivor_capacity, target_ratio)
    total = 0.0
    for age in sorted(ages):
        total += ages[age]
        if total > desired and age < max_threshold:
            return Decision(age, Message("policy.threshold.lowered", age=age, total=total, desired=desired))
    return Decision(max_threshold, Message("policy.threshold.maximum", age=max_threshold))


def expanded(capacity: int, needed: int, maximum: int, grain: int = PAGE) -> int:
    """Old's capacity after growing for an object. It grows by the whole object, whatever was free."""
    wanted, least = align_up(needed, grain), align_up(MIN_HEAP_DELTA, grain)
    return next((capacity + step for step in (max(wanted, least), wanted) if capacity + step <= maximum), maximum)


class SerialOldSizer:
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


def serial_young_size(old_capacity: int, new_ratio: int, initial: int, maximum: int) -> Decision[int]:
    """Young follows old, at a collection that leaves both survivors empty."""
    per_thread = 5320  # NewSizeThreadIncrease
    size = clamp(align_up(old_capacity // new_ratio + per_thread, GRAIN["serial"]), initial, maximum)
    return Decision(size, Message("policy.young_follows", size=size, ratio=new_ratio))


def allowed_dead_space(old_capacity: int, full_count: int, dead_ratio: int = 5, always_compact_count: int = 4) -> int:
    """The garbage that Serial's `full_count`-th full collection (from 1) may leave low in old, to move less."""
    return 0 if full_count % always_compact_count == 0 else old_capacity * dead_ratio // 100


# Parallel


def should_alloc_in_eden(size: int, eden_capacity: int) -> Decision[bool]:
    """For an object that does not fit in what is left of eden: collect for it, or else put it in old."""
    return _test("in_eden", size < eden_capacity // 2, size=size, half=eden_capacity // 2)


def should_attempt_scavenge(
    estimate: int, young_used: int, old_free: int, old_uncommitted: int = 0, jdk: int = 8
) -> Decision[bool]:
    """If not, a full collection runs instead. `old_free` is committed space; from JDK 21 on, growth counts too."""
    free = old_free + (old_uncommitted if jdk >= 21 else 0)
    return _test("scavenge", min(estimate, young_used) < free, estimate=estimate, young=young_used, free=free)


def checks_after_scavenge(jdk: int) -> bool:
    """Whether the release asks `should_full_gc`. Early updates of 17 still did."""
    return jdk < 17


def should_full_gc(estimate: int, old_free: int) -> Decision[bool]:
    """After a successful young collection: `Full GC (Ergonomics)` as a precaution. `old_free` is committed space."""
    return _test("full_after", estimate > old_free, estimate=estimate, free=old_free)
