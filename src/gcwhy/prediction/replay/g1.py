"""G1: young collections, sized by the pause goal and by free space, then marking, then mixed collections."""

from math import ceil, inf

import numpy as np

from gcwhy.hotspot import releases
from gcwhy.hotspot.flags import Flags
from gcwhy.hotspot.policy import g1
from gcwhy.hotspot.policy.g1 import Phase
from gcwhy.hotspot.policy.g1_survival import SurvRateGroup
from gcwhy.hotspot.policy.shared import tenuring_threshold
from gcwhy.hotspot.sizing import clamp
from gcwhy.prediction import priors
from gcwhy.prediction.replay.base import Replay
from gcwhy.prediction.replay.regions import OldRegions
from gcwhy.prediction.replay.young import Evacuation
from gcwhy.prediction.workload import Workload


class G1Replay(Replay):
    def __init__(self, workload: Workload, flags: Flags) -> None:
        super().__init__(workload, flags)
        history = self.history
        self._region = region = g1.region_size(flags, self.heap.initial, self.heap.maximum, self.jdk)
        self._least, self._most = (ceil(size / region) for size in (self.heap.minimum, self.heap.maximum))
        committed = self.heap.initial if history.from_start else max(self.heap.initial, history.capacity[0])
        self._regions = min(ceil(committed / region), self._most)
        self._goal_s = flags.number("MaxGCPauseMillis") / 1000
        self._analytics, self._survival = g1.Analytics(workload.workers, self.jdk), SurvRateGroup(self._most + 1)
        self._survivor_survival = g1.Predictor(g1.INITIAL_SURVIVAL)
        self._ihop, self._sizing = g1.IHOPControl(flags, self.jdk), g1.HeapSizingPolicy(flags, self.jdk)
        self._old_regions, self._phase = OldRegions(), Phase.YOUNG_ONLY
        self._phase_left_s = self._marking_s = self._humongous = 0.0
        self._old_cset, self._dead_humongous, self._by_humongous = (0, 0), 0.0, False
        self.room = (self._most - 2) * region - self.program.humongous_held
        self._size_eden()

    @property
    def _occupied(self) -> float:
        return self.old + self._humongous + self.program.humongous_held

    @property
    def _threshold_bytes(self) -> float:
        return self._ihop.threshold(self._regions * self._region, self._most * self._region, self._desired)

    def headroom(self) -> float:
        return self._threshold_bytes - self._occupied if self._phase is Phase.YOUNG_ONLY else 0

    def request_marking(self) -> None:
        if self._phase is Phase.YOUNG_ONLY:
            self._phase = Phase.START_MARKING

    def grow_old(self, size: float) -> None:
        self._old_regions.add(size, self.clock - self.young.span)
        self.old += size

    def jump(self, distance: float) -> None:
        if abs(distance) > self.history.end / 8 or distance < 0:
            self._old_regions.shift(distance)
        super().jump(distance)

    def _size_eden(self) -> None:
        region, regions, analytics = self._region, self._regions, self._analytics
        survivors = ceil(self.young.survivor / region)
        free = max(regions - survivors - ceil(self._occupied / region), 0)
        bounds = g1.young_bounds(self.flags, regions, region)
        self._adaptive = bounds[0] < bounds[1]
        byte_s = analytics.byte_cost.predict()
        surviving = self.young.survivor * min(self._survivor_survival.predict(), 1)
        base_s = analytics.fixed_cost.predict() + byte_s * surviving
        mixed = self._phase is Phase.MIXED
        old_live = self._old_cset[0] * self._candidate_liveness() if self._old_regions.candidates else 0
        old_s = old_live * region * self.workload.old_copy_cost if mixed else 0
        self._fit = fit = g1.YoungLengthPredictor(
            base_s + old_s,
            byte_s * region,
            analytics.region_cost.predict(),
            self._goal_s,
            g1.copy_safety_factor(self.jdk),
            self._survival.accumulated(),
        )
        reserve = ceil(regions * self.flags.number("G1ReservePercent") / 100)
        sized = fit if not mixed or self.jdk in releases.G1_SIZES_EDEN_BEFORE_MIXED else None
        desired, eden = g1.eden_length(sized, bounds, survivors, free, reserve, self.jdk)
        self._young_length, self._old_s = survivors + eden, old_s
        if not mixed:
            self._desired = (survivors + desired) * region
        free += self._most - regions
        if self.jdk in releases.G1_PREVENTIVE_COLLECTIONS:
            eden = fit.before_preventive(eden, free, surviving / region, old_live)
        self.eden = max(1, min(eden, free)) * region
        if self.program.large[-1] and self.history.collector.humongous:
            self._make_way_for_humongous(free * region)

    def _make_way_for_humongous(self, free: float) -> None:
        """Humongous objects take free regions from eden, and one that crosses the threshold starts a marking."""
        rate = self.program.spent(self.clock, self.clock + self.eden)[1] / self.eden
        self.eden = min(self.eden, max(free / (1 + rate), self._region))
        self._by_humongous = False
        if rate and self._phase in (Phase.YOUNG_ONLY, Phase.START_MARKING):
            until = (max(self._threshold_bytes - self._occupied, 0) + self._region) / rate
            self._by_humongous = until < self.eden
            self.eden = max(min(self.eden, until), self._region)

    def _candidate_liveness(self) -> float:
        best = self._old_regions.candidates[-1]
        return best.live / max(best.size, 1)

    def collect(self, allocated: float, running_s: float, large: float) -> None:
        region, survivors = self._region, self.young.survivor
        self._humongous += large
        self._mark_for(running_s + priors.AROUND_PAUSE_S)
        held = self._occupied + allocated + ceil(survivors / region) * region
        free = max(self._most * region - held, 0)
        self.totals.spare += free
        room = g1.max_survivor_regions(self._young_length, self.flags.number("SurvivorRatio")) * region
        target = self.flags.number("TargetSurvivorRatio")
        self.threshold = tenuring_threshold(self.young.ages, room, target, self.max_threshold).value
        moved = self.young.scavenge(self.clock, allocated, self.threshold, min(room, free), self.old)
        self._regions = clamp(ceil((held + moved.copied) / region), self._regions, self._most)
        fresh = self.pages.fresh(
            allocated + survivors, self.young.survivor, self.old + moved.promoted, self._regions * region
        )
        seconds = self.costs.young(moved.copied, moved.promoted, fresh, allocated, self.old)
        self._learn(moved, allocated, survivors, seconds)

        mixed = self._phase is Phase.MIXED
        taken, old_copied = self._evacuate_old(allocated) if mixed else (0, 0)
        seconds += old_copied * self.workload.old_copy_cost
        if mixed:
            self.totals.promoted_in_mixed += moved.promoted
        self.grow_old(moved.promoted)
        self.touch(allocated + survivors + self.young.survivor, self._occupied)
        surge = self.workload.habits.surge
        if (needed := surge * moved.copied + (surge - 1) * large + old_copied) > free:
            seconds *= self._fail(needed - free, allocated + survivors + taken)
        self.count_young(seconds, moved.promoted, fresh)
        kept = large * (1 - self.program.eager_share)
        self._humongous -= large - kept
        if not mixed:
            self._ihop.old_bytes_per_s.add((moved.promoted + kept) / running_s)
        self._next_phase()
        if self._regions < self._most:
            growth = self._sizing.young_collection_expansion(seconds, running_s, self._regions, self._most)
            self._regions = min(self._regions + growth, self._most)
        if self._occupied + self.young.survivor > (self._most - 1) * region:
            self.full(0)
        else:
            self._size_eden()

    def _evacuate_old(self, allocated: float) -> tuple[float, float]:
        """A fixed young generation takes only the least number of old regions. Gives their size and live bytes."""
        least, most = (length * self._region for length in self._old_cset)
        spare_s = self._goal_s - self._fit.pause_s(ceil(allocated / self._region)) + self._old_s
        affordable = spare_s / self.workload.old_copy_cost if self._adaptive else 0
        taken, copied = self._old_regions.evacuate(least, most, affordable)
        self.old += copied - taken
        self.totals.mixed += 1
        self.totals.old_copied += copied
        return taken, copied

    def _fail(self, unmoved: float, collected: float) -> float:
        """Regions with an object that found no room stay, garbage and all, as old. Gives how much longer it takes."""
        stuck = min(1, priors.STUCK_BYTES * (1 + self.workload.marking.scatter) * unmoved / collected)
        left = self._most * self._region - self._occupied - self.young.survivor
        self.grow_old(max(min(stuck * collected, left), 0))
        self.totals.failed += 1
        self.calm = -1
        return 1 + stuck if self.jdk in releases.G1_SLOW_EVACUATION_FAILURE else 1

    def _learn(self, moved: Evacuation, allocated: float, survivors: float, seconds: float) -> None:
        length = max(1, min(round(allocated / self._region), self._most))
        ages = np.arange(length + 1, dtype=np.float64) * (allocated / length)
        live = self.lifetimes.among_last(self.clock, ages) * moved.burst
        rates = priors.SURVIVAL_PADDING * self.workload.habits.caution * (live[1:] - live[:-1]) / self._region
        self._survival.record(rates)
        if survivors:
            self._survivor_survival.add(max(moved.copied - live[-1], 0) / survivors)
        fixed_s, region_s = (
            self.costs.overhead(0, self.old),
            self.costs.overhead(self._region, 0) - self.costs.overhead(0, 0),
        )
        self._analytics.fixed_cost.add(fixed_s)
        self._analytics.region_cost.add(region_s)
        if moved.copied:
            self._analytics.byte_cost.add(
                priors.COST_PADDING * max(seconds - fixed_s - region_s * length, 0) / moved.copied
            )

    def _next_phase(self) -> None:
        before = self._phase
        self._phase = g1.phase_after_young(
            before,
            self.jdk,
            over_threshold=self._occupied > self._threshold_bytes,
            candidates=bool(self._old_regions.candidates),
            humongous=self._by_humongous,
        )
        if self._phase is Phase.MARKING and before is not Phase.MARKING:
            live = self.lifetimes.live(self.clock)
            self._old_regions.mark(self.lifetimes, self.clock, clamp(int(live - self.young.survivor), 0, int(self.old)))
            self._phase_left_s, self._marking_s = live * self.workload.marking.to_remark, 0
            self._dead_humongous = self._humongous
        elif before is Phase.PREPARE_MIXED:
            self._ihop.marking_s.add(self._marking_s)
        if self._phase is not Phase.YOUNG_ONLY or self._by_humongous:
            self.calm = 0

    def _mark_for(self, running_s: float) -> None:
        marking, flags = self.workload.marking, self.flags
        self._marking_s += running_s
        self._phase_left_s -= running_s
        if self._phase is Phase.MARKING and self._phase_left_s <= 0:
            self._old_regions.free_dead_regions(marking.scatter)
            self.old, self._humongous = self._old_regions.size, self._humongous - self._dead_humongous
            self._phase = Phase.REBUILDING
            self._phase_left_s += self.lifetimes.live(self.clock) * marking.to_end
            self.count_marking(self.lifetimes.live(self.clock))
            if self.jdk in releases.G1_RESIZES_AT_REMARK:
                self._resize(self._occupied + self.young.survivor + self.eden / 2)
        if self._phase is Phase.REBUILDING and self._phase_left_s <= 0:
            waste = self._regions * self._region * flags.number("G1HeapWastePercent") / 100
            found = self._old_regions.choose(flags.number("G1MixedGCLiveThresholdPercent") / 100)
            if self.jdk in releases.G1_PRUNES_CANDIDATES:
                kept = g1.old_cset_bounds(flags, found / self._region, self._regions)[0] * self._region
                found -= self._old_regions.prune(waste, max(found - kept, 0))
            else:
                self._old_regions.prune(waste, inf)
            self._old_cset = g1.old_cset_bounds(flags, found / self._region, self._regions)
            self._phase = Phase.PREPARE_MIXED if self._old_regions.candidates else Phase.YOUNG_ONLY

    def _resize(self, used: float) -> None:
        self._regions = self._sizing.full_collection_resize(used / self._region, self._regions, self._least, self._most)

    def full(self, allocated: float, *, forced: bool = False) -> None:
        used = self._occupied + self.young.survivor + allocated
        self.old, self._humongous = min(self.lifetimes.live(self.clock), used), 0
        self.count_full(self._occupied, used)
        self._old_regions.compact(self.old, self.clock)
        self._resize(self._occupied)
        self.out_of_memory |= self.old > self.room
        self._phase = Phase.START_MARKING if self._occupied > self._threshold_bytes else Phase.YOUNG_ONLY
        self._size_eden()
