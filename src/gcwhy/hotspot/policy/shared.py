"""What the generational collectors decide alike. Sizes are in bytes."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import Enum, auto

from gcwhy.hotspot import releases
from gcwhy.hotspot.flag_ergonomics import default_workers
from gcwhy.hotspot.flags import Flags
from gcwhy.hotspot.sizing import align_up
from gcwhy.messages import Message
from gcwhy.units import K, M

PAGE = 4 * K
MIN_HEAP_DELTA = 192 * K


@dataclass(frozen=True, slots=True)
class Decision[T]:
    """An outcome and why. `reason.arguments` has the numbers that were compared."""

    value: T
    reason: Message

    def __bool__(self) -> bool:
        return bool(self.value)


def yes_or_no(name: str, holds: bool, **numbers: float) -> Decision[bool]:
    return Decision(holds, Message(f"policy.{name}.{'yes' if holds else 'no'}", **numbers))


class Step(Enum):
    """A collection on the way to placing an object that did not fit."""

    YOUNG = auto()
    REFUSED_YOUNG = auto()
    """Logged as a young collection, but found unsafe before anything was copied."""
    FULL = auto()
    LAST_RESORT = auto()
    """A full collection that clears all soft references and leaves no garbage in place."""


def slow_path(jdk: int) -> tuple[Step, ...]:
    """Serial's and Parallel's collections for an object that even an empty eden cannot take."""
    if jdk in releases.FULL_AFTER_UNMET_YOUNG:
        return Step.YOUNG, Step.FULL, Step.LAST_RESORT
    return Step.YOUNG, Step.LAST_RESORT


def gc_workers(flags: Flags) -> int:
    """ParallelGCThreads. Two processors are assumed, unless ActiveProcessorCount says otherwise."""
    processors = flags.number("ActiveProcessorCount")
    return flags.number("ParallelGCThreads") or default_workers(processors if processors > 0 else 2)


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
