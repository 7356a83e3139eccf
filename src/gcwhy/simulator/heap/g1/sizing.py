"""How many regions the heap and the next eden get. Eden gets as many as G1 expects to collect within the pause goal."""

from itertools import accumulate
from math import ceil

from gcwhy.hotspot import releases
from gcwhy.hotspot.causes import G1_EVACUATION
from gcwhy.hotspot.flags import Flags
from gcwhy.hotspot.policy import g1
from gcwhy.hotspot.policy.shared import gc_workers
from gcwhy.hotspot.sizing import Extent, clamp
from gcwhy.hotspot.startup import Startup
from gcwhy.messages import Message
from gcwhy.simulator.heap.g1.evacuation import Evacuation
from gcwhy.simulator.heap.g1.regions import RegionalSpaces
from gcwhy.simulator.heap.narration import OpenPause

# What the collector's threads are measured to take, in seconds. Copying a few objects is mostly overhead.
_FIXED_S, _REGION_S, _BYTE_S, _COPY_OVERHEAD_S = 0.0002, 5e-6, 0.3e-9, 0.0004
_CARD_S, _CARDS_WORTH_TIMING = 2e-6, 1000
_ARCHIVE_CARDS = 280, 157  # in the first two pauses, from the JVM's stores into its archived objects
_PLAB_WASTE = 1.1
_BETWEEN_PAUSES_S = 0.001  # GCPauseIntervalMillis leaves the program this long, so eden must last as long


class SurvivalRates:
    """A prediction for each region of a space, the newest first."""

    def __init__(self) -> None:
        self._predictors = [g1.Predictor(g1.INITIAL_SURVIVAL)]
        self._rates = [g1.INITIAL_SURVIVAL]  # unpadded until the first young pause
        self._totals = self._rates

    def record(self, rates: list[float]) -> None:
        self._predictors += [g1.Predictor() for _ in range(len(rates) - len(self._predictors))]
        for age, predictor in enumerate(self._predictors if rates else ()):
            predictor.add(rates[min(age, len(rates) - 1)])
        self._rates = [min(predictor.predict(), 1) for predictor in self._predictors]
        self._totals = list(accumulate(self._rates))

    def known(self, length: int) -> float:
        """The regions' worth that should survive, counting only the ages that have been seen."""
        return self._totals[min(length, len(self._totals)) - 1] if length else 0

    def accumulated(self, length: int) -> float:
        return self.known(length) + self._rates[-1] * max(0, length - len(self._rates))


class Sizer:
    def __init__(self, flags: Flags, jdk: int, heap: Extent, spaces: RegionalSpaces, startup: Startup) -> None:
        self._flags, self._jdk, self._spaces, self._pool = flags, jdk, spaces, spaces.pool
        self._analytics = g1.Analytics(gc_workers(flags), jdk)
        self._heap_policy, self._least = g1.HeapSizingPolicy(flags, jdk), heap.minimum // spaces.pool.size
        self._last_end_s = 0.0
        self.rests_on_times = False  # whether an estimated time has decided a size
        self._eden_survival, self._survivor_survival = SurvivalRates(), SurvivalRates()
        self._regions_per_s, self._cards = g1.Predictor(), g1.Predictor()
        self._jvm_cards = iter(_ARCHIVE_CARDS if startup.archived and jdk in releases.G1_CHARGES_ARCHIVE_CARDS else ())
        self.target = self.desired = 0  # young regions, with the survivors
        self.adaptive = False
        self._size_eden(mixed=False)

    def running_s(self, pause: OpenPause) -> float:
        """How long the program ran before it."""
        return max(pause.start_s - self._last_end_s, 1e-6)

    def learn_survival(self, evacuation: Evacuation) -> None:
        """While the evacuated regions are still in their spaces."""
        self._eden_survival.record(evacuation.survival(self._spaces.eden))
        self._survivor_survival.record(evacuation.survival(self._spaces.from_space))

    def after_young(self, pause: OpenPause, evacuation: Evacuation, *, mixed_next: bool) -> None:
        pool, running_s = self._pool, self.running_s(pause)
        if pause.outcome == "done":
            self._learn_costs(evacuation, pause.duration_s, pause.before.eden.regions / running_s)
        self.next_eden(pause, mixed=mixed_next)
        if (before := pool.committed) < (most := len(pool.all)):
            pool.resize(
                before + self._heap_policy.young_collection_expansion(pause.duration_s, running_s, before, most)
            )
            if pool.committed > before:
                pause.effects.append(Message("heap_g1.grows", before=before, after=pool.committed))
                self.rests_on_times = True

    def fit_live_data(self, pause: OpenPause) -> None:
        pool, before = self._pool, self._pool.committed
        pool.resize(
            self._heap_policy.full_collection_resize(before - len(pool.free), before, self._least, len(pool.all))
        )
        if pool.committed != before:
            pause.effects.append(Message("heap_g1.resized", before=before, after=pool.committed))

    def next_eden(self, pause: OpenPause, *, mixed: bool = False) -> None:
        eden, follows_another = self._spaces.eden, self._last_end_s > 0
        self._last_end_s = pause.start_s + pause.duration_s
        self._size_eden(mixed=mixed)
        if self.adaptive and pause.cause == G1_EVACUATION:
            self.rests_on_times |= follows_another
            if eden.capacity != pause.before.eden.capacity:
                pause.effects.append(Message("heap_g1.eden_resized", count=eden.capacity // self._pool.size))

    def _learn_costs(self, evacuation: Evacuation, pause_s: float, regions_per_s: float) -> None:
        self._cards.add(cards := evacuation.dirty_cards + next(self._jvm_cards, 0))
        if cards >= _CARDS_WORTH_TIMING:
            self._analytics.card_cost.add(_CARD_S)
        self._regions_per_s.add(regions_per_s)
        self._analytics.region_cost.add(_REGION_S)
        self._analytics.fixed_cost.add(_FIXED_S)
        if copied := evacuation.copied:
            self._analytics.byte_cost.add(max(pause_s - _COPY_OVERHEAD_S, copied * _BYTE_S) / copied)

    def _surviving(self, length: int) -> float:
        """Regions' worth, in an eden of this length."""
        if self._jdk in releases.G1_PREDICTS_ONE_REGION_MORE:
            length += 1
        return self._eden_survival.accumulated(length)

    def _surviving_survivors(self) -> float:
        space = self._spaces.from_space
        return space.used * self._survivor_survival.known(space.region_count) / max(space.region_count, 1)

    def _size_eden(self, *, mixed: bool) -> None:
        flags, pool, analytics = self._flags, self._pool, self._analytics
        bounds = g1.young_bounds(flags, pool.sized, pool.size)
        self.adaptive = bounds[0] < bounds[1]
        byte_s = analytics.byte_cost.predict()
        cards_s = self._cards.predict() * analytics.card_cost.predict()
        fit = g1.YoungLengthPredictor(
            base_s=analytics.fixed_cost.predict() + cards_s + byte_s * self._surviving_survivors(),
            copy_s=byte_s * pool.size,
            region_s=analytics.region_cost.predict(),
            goal_s=flags.number("MaxGCPauseMillis") / 1000,
            safety=g1.copy_safety_factor(self._jdk),
            surviving=self._surviving,
        )
        survivors = self._spaces.from_space.region_count
        if self.adaptive and (self._regions_per_s.count > 3 or self._jdk in releases.G1_SIZES_EDEN_BEFORE_MIXED):
            paced = survivors + ceil(self._regions_per_s.predict() * _BETWEEN_PAUSES_S)
            bounds = clamp(paced, *bounds), bounds[1]
        reserve = ceil(pool.sized * flags.number("G1ReservePercent") / 100)
        sized = not mixed or self._jdk in releases.G1_SIZES_EDEN_BEFORE_MIXED
        desired, eden = g1.eden_length(fit if sized else None, bounds, survivors, len(pool.free), reserve, self._jdk)
        self.desired, self.target = survivors + desired, survivors + eden
        self._spaces.eden.capacity = eden * pool.size

    def needs_preventive_collection(self, wanted: int) -> bool:
        """Whether taking `wanted` more regions would leave too few for what should survive."""
        spaces, left = self._spaces, self._pool.available - wanted
        if not spaces.young_length or left < 0:
            return False
        surviving = self._surviving(spaces.eden.region_count) + self._surviving_survivors() / self._pool.size
        return ceil(_PLAB_WASTE * surviving) > left
