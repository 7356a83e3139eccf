"""How many regions the next eden gets: as many as G1 expects to collect within the pause goal."""

from itertools import accumulate
from math import ceil

from gcwhy.hotspot import releases
from gcwhy.hotspot.flags import Flags
from gcwhy.hotspot.policy import g1
from gcwhy.simulator.heap.g1.regions import RegionalSpaces

# What the collector's threads are measured to take, in seconds. Copying a few objects is mostly overhead.
_FIXED_S, _REGION_S, _BYTE_S, _COPY_OVERHEAD_S = 0.0002, 5e-6, 0.5e-9, 0.0004
_PLAB_WASTE = 1.1


class EdenSizer:
    def __init__(self, flags: Flags, jdk: int, workers: int, spaces: RegionalSpaces) -> None:
        self._flags, self._jdk, self._spaces, self._pool = flags, jdk, spaces, spaces.pool
        self._analytics = g1.Analytics(workers, jdk)
        self._survival = [g1.Predictor(g1.INITIAL_SURVIVAL)]  # for each eden region, the newest first
        self._survivor_survival = g1.Predictor(g1.INITIAL_SURVIVAL)
        self._totals = [g1.INITIAL_SURVIVAL]  # unpadded until the first young pause
        self._last_rate = g1.INITIAL_SURVIVAL
        self.target = self.desired = 0  # young regions, with the survivors
        self.adaptive = False

    def learn(self, eden_rates: list[float], survivor_rate: float | None, copied: int, pause_s: float) -> None:
        """After a young pause. The rates are the shares that survived."""
        if eden_rates:
            self._survival += [g1.Predictor() for _ in range(len(eden_rates) - len(self._survival))]
            for age, predictor in enumerate(self._survival):
                predictor.add(eden_rates[min(age, len(eden_rates) - 1)])
            self._analytics.region_cost.add(_REGION_S)
        rates = [min(predictor.predict(), 1) for predictor in self._survival]
        self._totals, self._last_rate = list(accumulate(rates)), rates[-1]
        if survivor_rate is not None:
            self._survivor_survival.add(survivor_rate)
        self._analytics.fixed_cost.add(_FIXED_S)
        if copied:
            self._analytics.byte_cost.add(max(pause_s - _COPY_OVERHEAD_S, copied * _BYTE_S) / copied)

    def _surviving(self, length: int) -> float:
        """Regions' worth, in an eden of this length."""
        if self._jdk in releases.G1_PREDICTS_ONE_REGION_MORE:
            length += 1
        known = len(self._totals)
        return self._totals[min(length, known) - 1] + self._last_rate * max(0, length - known)

    def _surviving_survivors(self) -> float:
        return self._spaces.from_space.used * min(self._survivor_survival.predict(), 1)

    def resize(self, *, mixed: bool) -> None:
        flags, pool, analytics = self._flags, self._pool, self._analytics
        bounds = g1.young_bounds(flags, pool.committed, pool.size)
        self.adaptive = bounds[0] < bounds[1]
        byte_s = analytics.byte_cost.predict()
        fit = g1.YoungLengthPredictor(
            base_s=analytics.fixed_cost.predict() + byte_s * self._surviving_survivors(),
            copy_s=byte_s * pool.size,
            region_s=analytics.region_cost.predict(),
            goal_s=flags.number("MaxGCPauseMillis") / 1000,
            safety=g1.copy_safety_factor(self._jdk),
            surviving=self._surviving,
        )
        survivors = self._spaces.from_space.region_count
        reserve = ceil(pool.committed * flags.number("G1ReservePercent") / 100)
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
