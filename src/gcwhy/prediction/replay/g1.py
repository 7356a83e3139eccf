"""G1: young collections, sized by the pause goal and by free space, then marking, then mixed collections."""

from enum import Enum, auto
from math import ceil, inf

import numpy as np

from gcwhy.hotspot.flags import Flags
from gcwhy.hotspot.policy import decisions as policy
from gcwhy.hotspot.policy import g1
from gcwhy.hotspot.sizing import clamp
from gcwhy.prediction.replay.base import Replay
from gcwhy.prediction.replay.regions import OldRegions
from gcwhy.prediction.replay.young import Scavenge
from gcwhy.prediction.workload import Workload
from gcwhy.units import M

# Real samples scatter where fitted ones do not, and G1 pads its predictions by the scatter.
_COST_SCATTER, _SURVIVAL_SCATTER = 1.2, 1.05
_STUCK = 2  # bytes of regions that stay for each live byte that found no room, and more where those are scattered
_JVM_OBJECTS = 0.7 * M
_AROUND_PAUSE_S = 0.0005  # marking goes on while threads stop and restart, which counts once eden is tiny


class Phase(Enum):
    YOUNG_ONLY = auto()
    START_MARKING = auto()
    MARKING = auto()
    REBUILDING = auto()
    PREPARE_MIXED = auto()
    MIXED = auto()


class G1Replay(Replay):
    def __init__(self, workload: Workload, flags: Flags) -> None:
        super().__init__(workload, flags)
        history = workload.history
        self._region = region = g1.region_size(flags, self.heap.initial, self.heap.maximum, self.jdk)
        self._least, self._most = (ceil(size / region) for size in (self.heap.minimum, self.heap.maximum))
        committed = self.heap.initial if history.from_start else max(self.heap.initial, history.capacity[0])
        self._regions = min(ceil(committed / region), self._most)
        self._goal_s = flags.number("MaxGCPauseMillis", 200) / 1000
        self._analytics, self._survival = g1.Analytics(history.workers, self.jdk), g1.SurvRateGroup(self._most + 1)
        self._survivor_survival = g1.Predictor(g1.INITIAL_SURVIVAL)
        self._ihop, self._sizing = g1.IHOPControl(flags, self.jdk), g1.HeapSizingPolicy(flags, self.jdk)
        self._old_regions, self._phase = OldRegions(), Phase.YOUNG_ONLY
        self._phase_left_s = self._marking_s = self._humongous = 0.0
        self._old_cset, self._dead_humongous, self._by_humongous = (0, 0), 0.0, False
        self.room = (self._most - 2) * region - workload.humongous_held
        self._size_eden()

    @property
    def _occupied(self) -> float:
        return self.old + self._humongous + self.workload.humongous_held

    @property
    def _threshold_bytes(self) -> float:
        return self._ihop.threshold(self._regions * self._region, self._most * self._region, self._desired)

    def headroom(self) -> float:
        return self._threshold_bytes - self._occupied if self._phase is Phase.YOUNG_ONLY else 0

    def grow_old(self, size: float) -> None:
        self._old_regions.add(size, self.clock - self.young.span)
        self.old += size

    def jump(self, distance: float) -> None:
        if abs(distance) > self.workload.history.end / 8 or distance < 0:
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
        old_s = old_live * region * self.workload.old_copy_cost * mixed
        self._fit = fit = g1.YoungLengthPredictor(
            base_s + old_s,
            byte_s * region,
            analytics.region_cost.predict(),
            self._goal_s,
            g1.copy_safety_factor(self.jdk),
            self._survival.accumulated(),
        )
        reserve = ceil(regions * self.flags.number("G1ReservePercent", 10) / 100)
        sized = fit if not mixed or g1.sizes_eden_before_mixed(self.jdk) else None
        desired, eden = g1.eden_length(sized, bounds, survivors, free, reserve, self.jdk)
        self._young_length, self._old_s = survivors + eden, old_s
        if not mixed:
            self._desired = (survivors + desired) * region
        free += self._most - regions
        if g1.collects_preventively(self.jdk):
            eden = fit.before_preventive(eden, free, surviving / region, old_live)
        self.eden = max(1, min(eden, free)) * region
        if self.workload.direct[-1]:
            self._make_way_for_humongous(free * region)

    def _make_way_for_humongous(self, free: float) -> None:
        """Humongous objects take free regions from eden, and one that crosses the threshold starts a marking."""
        rate = self.workload.spent(self.clock, self.clock + self.eden)[1] / self.eden
        self.eden = min(self.eden, max(free / (1 + rate), self._region))
        self._by_humongous = False
        if rate and self._phase in (Phase.YOUNG_ONLY, Phase.START_MARKING):
            until = (max(self._threshold_bytes - self._occupied, 0) + self._region) / rate
            self._by_humongous = until < self.eden
            self.eden = max(min(self.eden, until), self._region)

    def _candidate_liveness(self) -> float:
        best = self._old_regions.candidates[-1]
        return best.live / max(best.size, 1)

    def collect(self, allocated: float, running_s: float, direct: float) -> None:
        region, survivors = self._region, self.young.survivor
        self._humongous += direct
        self._mark_for(running_s + _AROUND_PAUSE_S)
        held = self._occupied + allocated + ceil(survivors / region) * region
        free = max(self._most * region - held, 0)
        room = g1.max_survivor_regions(self._young_length, self.flags.number("SurvivorRatio", 8)) * region
        target = self.flags.number("TargetSurvivorRatio", 50)
        self.threshold = policy.tenuring_threshold(self.young.ages, room, target, self.max_threshold).value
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
        self.tally.promoted_in_mixed += moved.promoted * mixed
        self.grow_old(moved.promoted)
        if (needed := moved.copied + old_copied) > free:
            seconds *= self._fail(needed - free, allocated + survivors + taken)
        self.count_young(seconds, moved.promoted, fresh)
        kept = direct * (1 - self.workload.eager_share)
        self._humongous -= direct - kept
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
        self.tally.mixed += 1
        self.tally.old_copied += copied
        return taken, copied

    def _fail(self, unmoved: float, collected: float) -> float:
        """Regions with an object that found no room stay, garbage and all, as old. Gives how much longer it takes."""
        stuck = min(1, _STUCK * (1 + self.workload.marking.scatter) * unmoved / collected)
        left = self._most * self._region - self._occupied - self.young.survivor
        self.grow_old(max(min(stuck * collected, left), 0))
        self.tally.failed += 1
        self.calm = -1
        return 1 + stuck * (self.jdk < 18)

    def _learn(self, moved: Scavenge, allocated: float, survivors: float, seconds: float) -> None:
        length = max(1, min(round(allocated / self._region), self._most))
        ages = np.arange(length + 1, dtype=np.float64) * (allocated / length)
        live = self.lifetimes.among_last(self.clock, ages) * moved.burst
        rates = _SURVIVAL_SCATTER * self.workload.caution * (live[1:] - live[:-1]) / self._region
        if self.clock <= allocated:  # the first region has the JVM's own objects, and G1 takes later ones to be like it
            rates[-1] = max(rates[-1], _JVM_OBJECTS / self._region)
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
            self._analytics.byte_cost.add(_COST_SCATTER * max(seconds - fixed_s - region_s * length, 0) / moved.copied)

    def _next_phase(self) -> None:
        phase, over = self._phase, self._occupied > self._threshold_bytes
        if self._by_humongous and phase in (Phase.YOUNG_ONLY, Phase.START_MARKING):
            # From JDK 16 on, the marking is undone where the collection has freed enough.
            phase = Phase.START_MARKING if over or self.jdk < 16 else Phase.YOUNG_ONLY
            self.calm = 0
        if phase is Phase.START_MARKING:
            live = self.lifetimes.live(self.clock)
            self._old_regions.mark(self.lifetimes, self.clock, clamp(int(live - self.young.survivor), 0, int(self.old)))
            self._phase, self._phase_left_s, self._marking_s = Phase.MARKING, live * self.workload.marking.to_remark, 0
            self._dead_humongous = self._humongous
        elif phase is Phase.PREPARE_MIXED:
            self._ihop.marking_s.add(self._marking_s)
            self._phase = Phase.MIXED
        elif phase is Phase.YOUNG_ONLY or (phase is Phase.MIXED and not self._old_regions.candidates):
            self._phase = Phase.START_MARKING if over else Phase.YOUNG_ONLY
        if self._phase is not Phase.YOUNG_ONLY:
            self.calm = 0

    def _mark_for(self, running_s: float) -> None:
        marking, flags = self.workload.marking, self.flags
        self._marking_s += running_s
        self._phase_left_s -= running_s
        if self._phase is Phase.MARKING and self._phase_left_s <= 0:
            self._old_regions.free_dead_regions(marking.scatter)
            self.old, self._humongous = self._old_regions.size, self._humongous - self._dead_humongous
            self._phase = Phase.REBUILDING
            self._phase_left_s += self.lifetimes.live(self.clock) * marking.to_cleanup
            self.tally.markings += 1
            self.tally.other_s += marking.pause_s
            if self.jdk >= 12:
                self._resize(self._occupied + self.young.survivor + self.eden / 2)
        if self._phase is Phase.REBUILDING and self._phase_left_s <= 0:
            waste = self._regions * self._region * flags.number("G1HeapWastePercent", 5) / 100
            found = self._old_regions.choose(flags.number("G1MixedGCLiveThresholdPercent", 85) / 100)
            if g1.prunes_candidates(self.jdk):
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
