"""G1's policy, over plain numbers. Lengths are in regions, times in seconds. Names are HotSpot's.

After each young pause G1 decides, in this order: the next `Phase`; whether to grow (`HeapSizingPolicy`); and the next
eden (`eden_length`).
"""

from bisect import bisect_left
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum, auto
from math import ceil, sqrt

from gcwhy.hotspot import releases
from gcwhy.hotspot.causes import ALLOCATION_FAILURE, G1_COMPACTION
from gcwhy.hotspot.collectors import G1
from gcwhy.hotspot.flags import Flags
from gcwhy.hotspot.sizing import Extent, Layout, align_up, clamp, heap_extent
from gcwhy.units import M

SIGMA = 0.5  # G1ConfidencePercent
NEW_WEIGHT = 0.3
_PLAB_WASTE = 1.1  # TargetPLABWastePct
INITIAL_SURVIVAL = 0.4
# What G1 assumes before it has measured anything, by the number of GC threads.
_BYTE_COST_MS = (6e-5, 3e-5, 3e-5, 1.5e-5, 1.5e-5, 1e-5, 1e-5, 9e-6)
_REGION_COST_MS = (0.3, 0.2, 0.2, 0.15, 0.15, 0.12, 0.12, 0.1)
_CARD_COST_MS = (0.015, 0.01, 0.01, 0.008, 0.008, 0.0055, 0.0055, 0.005)
_FIXED_COST_MS = 5.0


class Phase(Enum):
    """Where G1 stands in its round. The remark pause ends MARKING, and the cleanup pause ends REBUILDING."""

    YOUNG_ONLY = auto()
    START_MARKING = auto()
    """The next young pause starts a marking."""
    MARKING = auto()
    REBUILDING = auto()
    PREPARE_MIXED = auto()
    MIXED = auto()


def phase_after_young(phase: Phase, jdk: int, *, over_threshold: bool, candidates: bool, humongous: bool) -> Phase:
    """`over_threshold` compares old with `IHOPControl`. `humongous` is a pause that such an object asked for."""
    if humongous and phase in (Phase.YOUNG_ONLY, Phase.START_MARKING):
        return Phase.YOUNG_ONLY if jdk in releases.G1_UNDOES_MARKING and not over_threshold else Phase.MARKING
    if phase is Phase.START_MARKING:
        return Phase.MARKING
    if phase is Phase.PREPARE_MIXED:
        return Phase.MIXED
    if phase is Phase.YOUNG_ONLY or (phase is Phase.MIXED and not candidates):
        return Phase.START_MARKING if over_threshold else Phase.YOUNG_ONLY
    return phase


def region_size(flags: Flags, initial_heap: int, max_heap: int, jdk: int) -> int:
    """A power of two that gives about 2048 regions."""
    from_maximum = jdk in releases.G1_REGIONS_FROM_MAXIMUM
    heap = max_heap if from_maximum else (initial_heap + max_heap) // 2
    size = max(M, flags.number("G1HeapRegionSize") or min(32 * M, heap // 2048))
    return 1 << ((size - 1).bit_length() if from_maximum else size.bit_length() - 1)


def young_bounds(flags: Flags, regions: int, region: int) -> tuple[int, int]:
    """The least and most young regions in a committed heap. Where they are equal, the pause goal sizes nothing."""
    least = max(1, regions * flags.number("G1NewSizePercent") // 100)
    most = max(1, regions * flags.number("G1MaxNewSizePercent") // 100)
    if "NewSize" in flags:
        least = max(1, flags.number("NewSize") // region)
        return least, max(least, flags.number("MaxNewSize") // region if "MaxNewSize" in flags else most)
    if "MaxNewSize" in flags:
        most = max(1, flags.number("MaxNewSize") // region)
    elif "NewRatio" in flags:
        least = most = max(1, regions // (flags.number("NewRatio") + 1))
    return min(least, most), most


def layout(flags: Flags, jdk: int, memory: int) -> Layout:
    """G1 has no fixed spaces: eden is the least that it may be, and old may take the whole heap."""
    asked = heap_extent(flags, memory)
    region = region_size(flags, asked.initial, asked.maximum, jdk)
    heap = Extent(*(align_up(size, region) for size in (asked.minimum, asked.initial, asked.maximum)))
    least = young_bounds(flags, heap.initial // region, region)[0]
    most = young_bounds(flags, heap.maximum // region, region)[1]
    survivor = max_survivor_regions(least, flags.number("SurvivorRatio")) * region
    young = Extent(least * region, least * region, most * region)
    return Layout(heap, young, heap, young.initial, survivor, max(heap.initial - young.initial, 0))


def full_cause(jdk: int, young_cause: str) -> str:
    """Of the full collections after a young pause that made no room."""
    if jdk in releases.G1_COMPACTION_CAUSE:
        return G1_COMPACTION
    return young_cause if jdk in releases.G1_FULL_KEEPS_CAUSE else ALLOCATION_FAILURE


def full_collection_workers(flags: Flags, jdk: int, workers: int, regions: int) -> int:
    """Each leaves half a region unfilled on average, so a small heap gets fewer."""
    affordable = max(1, 2 * (regions * flags.number("G1HeapWastePercent") // 100))
    return min(workers, affordable) if jdk in releases.G1_PARALLEL_FULL else 1


def copy_safety_factor(jdk: int) -> float:
    """Free space kept per byte that should survive: 100 / G1ConfidencePercent, and TargetPLABWastePct on top."""
    return _PLAB_WASTE / SIGMA if jdk in releases.G1_KEEPS_COPY_MARGIN else 1.0


class Predictor:
    """A decaying average plus half a deviation, padded further while there are under five samples."""

    def __init__(self, seed: float | None = None, *, seed_stays: bool = True) -> None:
        self.count = 1 if seed is not None and seed_stays else 0
        self._average, self._variance = seed or 0.0, 0.0

    def add(self, value: float) -> None:
        step = value - self._average
        if self.count:
            self._variance = (1 - NEW_WEIGHT) * (self._variance + NEW_WEIGHT * step * step)
        self._average += step * (NEW_WEIGHT if self.count else 1)
        self.count += 1

    def predict(self) -> float:
        doubt = self._average * (5 - self.count) / 2 if self.count else 0
        return self._average + SIGMA * max(sqrt(self._variance), doubt)


class Analytics:
    """What a pause costs. Until JDK 24 the built-in guesses fade slowly, which keeps the first ten edens small."""

    def __init__(self, workers: int, jdk: int) -> None:
        index = clamp(workers, 1, 8) - 1
        self.byte_cost, self.region_cost, self.card_cost, self.fixed_cost = (
            Predictor(ms / 1000, seed_stays=jdk in releases.G1_COST_GUESSES_FADE)
            for ms in (_BYTE_COST_MS[index], _REGION_COST_MS[index], _CARD_COST_MS[index], _FIXED_COST_MS)
        )


@dataclass(frozen=True, slots=True)
class YoungLengthPredictor:
    """`base_s` is the pause with an empty eden, and `copy_s` what copying one full region costs."""

    base_s: float
    copy_s: float
    region_s: float
    goal_s: float
    safety: float
    surviving: Callable[[int], float]

    def pause_s(self, eden: int) -> float:
        return self.base_s + self.copy_s * self.surviving(eden) + self.region_s * eden

    def will_fit(self, eden: int, free: int) -> bool:
        return eden < free and self.pause_s(eden) <= self.goal_s and self.safety * self.surviving(eden) <= free - eden

    def before_preventive(self, eden: int, free: int, from_survivors: float, from_old: float) -> int:
        """How much of `eden` is filled before a preventive collection. The last two are predicted live regions."""

        def required(length: int) -> bool:
            young = self.surviving(length) + from_survivors
            return ceil(_PLAB_WASTE * young) + ceil(_PLAB_WASTE * from_old) >= free - length

        return 1 + bisect_left(range(1, eden), True, key=required)

    def longest(self, least: int, most: int, free: int) -> int:
        if most <= least or self.will_fit(most, free):
            return max(least, most)
        return least + bisect_left(range(least + 1, most), True, key=lambda eden: not self.will_fit(eden, free))


def eden_length(
    fit: YoungLengthPredictor | None, bounds: tuple[int, int], survivors: int, free: int, reserve: int, jdk: int
) -> tuple[int, int]:
    """The eden that G1 desires, and the one it takes. Without `fit` it desires the least that it may."""
    least = max(bounds[0] - survivors, 1)
    most = max(bounds[1] - survivors, least)
    if jdk not in releases.G1_SIZES_EDEN_BEFORE_MIXED:
        desired = fit.longest(least, most, free - reserve) if fit else least
        return desired, max(least, min(desired, free - reserve - survivors))
    desired = fit.longest(least, most, free) if fit else least
    into_reserve = min(bounds[0], (reserve + 1) // 2)
    return desired, max(1, min(desired, free, max(free - reserve, 0) + into_reserve))


def max_survivor_regions(young_length: int, survivor_ratio: int = 8) -> int:
    return ceil(young_length / survivor_ratio)


def old_cset_bounds(flags: Flags, candidates: float, regions: int) -> tuple[int, int]:
    """The least and most old regions in one mixed collection, given how many the marking found."""
    least = ceil(candidates / max(1, flags.number("G1MixedGCCountTarget")))
    return least, max(least, ceil(regions * flags.number("G1OldCSetRegionThresholdPercent") / 100))


class IHOPControl:
    """When marking starts. From JDK 9 on, the flag holds only until three markings have led to mixed collections."""

    def __init__(self, flags: Flags, jdk: int) -> None:
        self._adaptive = flags.under(jdk, G1.name).on("G1UseAdaptiveIHOP")
        self._initial = flags.number("InitiatingHeapOccupancyPercent") / 100
        self._reserve = flags.number("G1ReservePercent") / 100
        self._waste = flags.number("G1HeapWastePercent") / 100
        self.marking_s, self.old_bytes_per_s = Predictor(), Predictor()

    def threshold(self, capacity: int, max_capacity: int, desired_young_bytes: int) -> float:
        if not self._adaptive or min(self.marking_s.count, self.old_bytes_per_s.count) < 3:
            return self._initial * capacity
        target = min(max_capacity * (1 - self._reserve - self._waste), capacity * (1 - self._waste))
        return max(0, target - self.marking_s.predict() * self.old_bytes_per_s.predict() - desired_young_bytes)


class HeapSizingPolicy:
    """Grows the heap towards -Xmx while pauses take more of the time than GCTimeRatio allows."""

    def __init__(self, flags: Flags, jdk: int) -> None:
        self._jdk = jdk
        self._goal = 1 / (1 + flags.under(jdk, G1.name).number("GCTimeRatio"))
        self._free = flags.number("MinHeapFreeRatio") / 100, flags.number("MaxHeapFreeRatio") / 100
        self._recent: deque[tuple[float, float]] = deque(maxlen=10)
        self._over: list[float] = []
        self._pauses = 0

    def young_collection_expansion(self, pause_s: float, since_last_s: float, regions: int, most: int) -> int:
        self._recent.append((pause_s, pause_s + since_last_s))
        long_term = sum(pause for pause, _ in self._recent) / sum(span for _, span in self._recent)
        step = min((most - regions) / 5, regions)
        if self._jdk not in releases.G1_SCALED_EXPANSION:
            return ceil(step) if long_term > self._goal else 0
        threshold = max(self._goal * min(1, 2 * regions / most), 0.01)
        if (ratio := pause_s / (pause_s + since_last_s)) > threshold:
            self._over.append(ratio)
        filled = self._pauses == 10
        if len(self._over) < 4 and not (filled and long_term > threshold):
            if self._over:
                self._pauses += 1
            if self._pauses > 10:
                self._over, self._pauses = [], 0
            return 0
        excess = ((long_term if filled else sum(self._over) / 4) - threshold) / self._goal
        self._over, self._pauses = [], 0
        return ceil(step * (max(excess, 0.2) if excess < 1 else min(1 + max(excess - 1.5, 0) / 2, 2)))

    def full_collection_resize(self, used: float, regions: int, least: int, most: int) -> int:
        """The heap's length after a full collection and, from JDK 12 on, after a remark."""
        smallest, largest = (ceil(used / max(1 - free, 1e-3)) for free in self._free)
        return clamp(clamp(regions, smallest, largest), least, most)
