"""Parallel's adaptive size policy, over plain numbers: bytes, and the seconds that pauses and the program took."""

from dataclasses import dataclass, replace

from gcwhy.hotspot.policy.shared import Decision, PaddedAverage
from gcwhy.hotspot.sizing import GRAIN, Extent, align_down, align_up, clamp
from gcwhy.messages import Message

_GRAIN = GRAIN["parallel"]
READY_AFTER = 5  # young collections before survivors and the threshold adapt
OVERHEAD_LIMIT_COUNT = 5


@dataclass(frozen=True, slots=True)
class YoungSpaces:
    """Where the spaces lie, in bytes from the start of young. Eden starts at 0; there may be gaps."""

    committed: int
    eden: int
    from_start: int
    from_size: int
    to_start: int
    to_size: int

    @classmethod
    def initial(cls, eden: int, survivor: int) -> YoungSpaces:
        return cls(eden + 2 * survivor, eden, eden + survivor, survivor, eden, survivor)

    def swapped(self) -> YoungSpaces:
        return YoungSpaces(self.committed, self.eden, self.to_start, self.to_size, self.from_start, self.from_size)

    def resized(self, eden: int, survivor: int, from_used: int, young: Extent) -> YoungSpaces:
        """As near to the wanted sizes as from-space allows, which holds objects and cannot move."""
        wanted = clamp(eden + 2 * survivor, young.minimum, young.maximum)
        occupied = max(align_up(from_used, _GRAIN), _GRAIN)
        from_is_last = self.from_start > self.to_start
        high = max(wanted, self.from_start + occupied if from_is_last else self.to_start + _GRAIN)
        from_size = min(self.from_size, high - self.from_start)
        to_size = min(self.to_size, high - self.to_start)
        if (eden, survivor, survivor) == (self.eden, from_size, to_size):
            return replace(self, committed=high, from_size=from_size, to_size=to_size)
        if from_is_last:
            to_end = min(high - survivor, self.from_start)
            to_start = room = max(to_end - survivor, _GRAIN)
        else:
            to_end, to_start, room = high, high - survivor, self.from_start
            if to_start < self.from_start + from_size:
                from_size = occupied
                to_start = max(to_start, self.from_start + from_size)
        eden = room if eden + 2 * survivor <= young.minimum else min(eden, room)
        return YoungSpaces(high, eden, self.from_start, from_size, to_start, to_end - to_start)


class AdaptiveSizePolicy:
    """Keeps the wanted sizes `eden`, `survivor` and `promo` (free space in old). System.gc() is not reported to it."""

    def __init__(self, eden: int, survivor: int, old: int, gc_time_ratio: int = 99) -> None:
        self.eden, self.survivor, self.promo = eden, survivor, min(eden, old)
        self._cost_goal = 1 / (1 + gc_time_ratio)
        self._minor_cost, self._major_cost = PaddedAverage(25), PaddedAverage(25)
        self._survived, self._old_live, self._eden_live = PaddedAverage(), PaddedAverage(), PaddedAverage()
        self._young_supplement = self._old_supplement = 80  # percent of extra growth, which decays
        self.overhead_count = 0

    @property
    def gc_cost(self) -> float:
        """The share of recent time that went to collections."""
        return min(1.0, self._minor_cost.average + self._major_cost.average)

    def minor_collection_end(self, pause_s: float, since_last_s: float) -> None:
        self._minor_cost.sample(pause_s / (pause_s + since_last_s))

    def major_collection_end(self, pause_s: float, since_last_s: float) -> None:
        self._major_cost.sample(pause_s / (pause_s + since_last_s))

    def update_averages(self, survived: int, promoted: int, *, overflow: bool) -> None:
        """`overflow` means that small objects filled the survivor; one large object that did not fit does not count."""
        self._survived.sample(survived + promoted if overflow else survived)

    def compute_survivor_space_size_and_threshold(
        self, threshold: int, max_threshold: int, survivor_limit: int, *, overflow: bool
    ) -> Decision[int]:
        """Sets `survivor` and gives the next tenuring threshold. The limit is max young / MinSurvivorRatio."""
        if self._minor_cost.count < READY_AFTER:
            return Decision(threshold, Message("policy.threshold.kept", age=threshold))
        limit = max(align_down(survivor_limit, _GRAIN), _GRAIN)
        target = max(align_up(self._survived.padded, _GRAIN), _GRAIN)
        self.survivor = min(target, limit)
        minor, major = self._minor_cost.average, self._major_cost.average
        lower = threshold - 1 if threshold > 1 else threshold
        higher = threshold + 1 if threshold < max_threshold else threshold
        if overflow or target > limit:
            why, age = "overflow", lower
        elif minor > major * 1.1:
            why, age = "young_costs", lower
        elif major > minor * 1.1:
            why, age = "full_costs", higher
        else:
            why, age = "kept", threshold
        return Decision(age, Message(f"policy.threshold.{why}", age=age))

    def compute_eden_space_size(self, eden: int, max_eden: int, eden_live: int = 0) -> Decision[int]:
        """Sets `eden`. `max_eden` is max young less both survivors."""
        self._eden_live.sample(eden_live)
        wanted = self._adjusted(eden, self._young_supplement, self._minor_cost.average, eden + self.promo)
        limit = align_down(max_eden, _GRAIN)
        self.eden = wanted if wanted <= limit else max(limit, eden)
        return Decision(self.eden, Message("policy.eden_adapts", cost=self.gc_cost, goal=self._cost_goal))

    def compute_old_gen_free_space(self, old_live: int, eden: int, max_old: int) -> int:
        """Sets `promo`, after a full collection. Old is then sized to live data + `promo` + the promotion estimate."""
        self._old_live.sample(old_live)
        limit = align_down(max(max_old - self._old_live.average, self.promo), _GRAIN)
        wanted = self._adjusted(self.promo, self._old_supplement, self._major_cost.average, eden + self.promo)
        self.promo = min(wanted, limit)
        return self.promo

    def decay_supplemental_growth(self, *, full: bool) -> None:
        if full and self._major_cost.count % 2 == 0:
            self._old_supplement //= 2
        elif not full and self._minor_cost.count % 8 == 0:
            self._young_supplement //= 2

    def check_gc_overhead_limit(self, eden_live: int, max_eden: int, max_old: int) -> bool:
        """After a full collection: was it the fifth in a row with over 98% of time in GC and under 2% free?"""
        eden_full = min(eden_live, self._eden_live.average) > 0.98 * max_eden
        hopeless = self.gc_cost > 0.98 and eden_full and self._old_live.average > 0.98 * max_old
        self.overhead_count = self.overhead_count % OVERHEAD_LIMIT_COUNT + 1 if hopeless else 0
        return self.overhead_count == OVERHEAD_LIMIT_COUNT

    def _adjusted(self, size: int, supplement: int, cost: float, both: int) -> int:
        """Grows for throughput by this generation's share of the cost, or else shrinks for footprint."""
        if self.gc_cost > self._cost_goal:
            size += int(align_up(size // 100 * (20 + supplement), _GRAIN) * cost / self.gc_cost)
        elif self._minor_cost.count >= READY_AFTER:
            size -= size // 100 * 5 * size // both
        return max(align_up(size, _GRAIN), _GRAIN)
