"""Parallel: as Serial, but the spaces and the tenuring threshold follow measured times."""

from gcwhy.hotspot import releases
from gcwhy.hotspot.flags import Flags
from gcwhy.hotspot.policy import parallel
from gcwhy.hotspot.policy.adaptive import AdaptiveSizePolicy, YoungSpaces
from gcwhy.hotspot.policy.shared import Step, promotion_average
from gcwhy.hotspot.sizing import GRAIN, align_down, clamp, parallel_survivor_ratio
from gcwhy.prediction.replay.base import Replay
from gcwhy.prediction.replay.young import Evacuation
from gcwhy.prediction.settings import generations
from gcwhy.prediction.workload import Workload


class ParallelReplay(Replay):
    def __init__(self, workload: Workload, flags: Flags) -> None:
        super().__init__(workload, flags)
        self._layout = sizes = generations(flags)
        self._adaptive = flags.on("UseAdaptiveSizePolicy")
        eden, old, history = sizes.eden, sizes.old_capacity, self.history
        if (
            self._adaptive and not history.from_start and history.collector.fixed_generations
        ):  # the heap has had time to grow
            young, old = (align_down(size, GRAIN["parallel"]) for size in history.first_generations())
            eden = clamp(young, sizes.young.initial, sizes.young.maximum) - 2 * sizes.survivor
            old = clamp(old, sizes.old_capacity, sizes.old.maximum)
        self._spaces = YoungSpaces.initial(eden, sizes.survivor)
        self._old_capacity, self._promotion = old, promotion_average()
        self._sizes = AdaptiveSizePolicy(sizes.eden, sizes.survivor, sizes.old_capacity, flags.number("GCTimeRatio"))
        self._survivor_limit = sizes.young.maximum // parallel_survivor_ratio(flags, "MinSurvivorRatio")
        if self._adaptive:
            self.threshold = min(flags.number("InitialTenuringThreshold"), self.max_threshold)
        self._since_young_s = self._since_full_s = self._left_in_eden = 0.0
        self.eden = eden
        self.room = sizes.old.maximum + (sizes.young.maximum // 3 if self._adaptive else sizes.eden)

    def headroom(self) -> float:
        grows = self.jdk in releases.PARALLEL_COUNTS_UNCOMMITTED_OLD
        return (self._layout.old.maximum if grows else self._old_capacity) - self.old - self._promotion.padded

    def jump(self, distance: float) -> None:
        if distance > 0:
            self._since_full_s += self.program.spent(self.clock, self.clock + distance)[0]
            # Eden goes on adapting through the collections that are skipped.
            for _ in range(min(int(distance / self.eden), 8) if self._adaptive and not self._left_in_eden else 0):
                self._resize_young(full=False)
        super().jump(distance)

    def collect(self, allocated: float, running_s: float, large: float) -> None:
        most = self._layout.old.maximum
        self._since_young_s += running_s
        self._since_full_s += running_s
        self.old = min(self.old + large, most)
        self._old_capacity = max(self._old_capacity, int(self.old))
        young_used, free = int(allocated + self.young.survivor + self._left_in_eden), int(self._old_capacity - self.old)
        safe = parallel.should_attempt_scavenge(
            self._promotion.padded, young_used, free, most - self._old_capacity, self.jdk
        )
        if parallel.first_step(self.jdk, safe=bool(safe)) is Step.FULL:
            self.full(allocated)
            return
        moved = self.young.scavenge(self.clock, allocated, self.threshold, self._spaces.to_size, self.old)
        if left := self._left_in_eden:
            moved = moved._replace(copied=moved.copied + left, promoted=moved.promoted + left)
            self._left_in_eden, self.eden = 0, self._spaces.eden
        fresh = self.pages.fresh(allocated, self.young.survivor, self.old + moved.promoted, self._spaces.committed)
        seconds = self.costs.young(moved.copied, moved.promoted, fresh, allocated, self.old)
        self.count_young(seconds, moved.promoted, fresh)
        self._sizes.minor_collection_end(seconds * self.workload.habits.caution, self._since_young_s)
        self._since_young_s, self._since_full_s = 0, self._since_full_s + seconds
        self.old += moved.promoted
        self._old_capacity = clamp(int(self.old), self._old_capacity, most)
        self.touch(min(allocated + 2 * self.young.survivor, self._spaces.committed), self.old)
        if failed := self.old > most:
            self.totals.failed += 1
        else:
            self._adapt_to(moved)
        free = int(self._old_capacity - self.old)
        if parallel.full_after_young(self.jdk, failed=failed, estimate=self._promotion.padded, old_free=free):
            self.full(0)

    def _adapt_to(self, moved: Evacuation) -> None:
        self._spaces = self._spaces.swapped()
        self._promotion.sample(moved.promoted)
        self._sizes.update_averages(int(self.young.survivor), int(moved.promoted), overflow=moved.overflowed)
        if self._adaptive:
            self.threshold = self._sizes.compute_survivor_space_size_and_threshold(
                self.threshold, self.max_threshold, self._survivor_limit, overflow=moved.overflowed
            ).value
            self._resize_young(full=False)

    def full(self, allocated: float, *, forced: bool = False) -> None:
        used, old = self.old + self.young.survivor + self._left_in_eden + allocated, self._layout.old
        live = min(self.live(), used)
        seconds = self.count_full(live, used)
        # Where old does not grow for a compaction, what does not fit stays in eden.
        self.old = min(live, old.maximum if self.jdk in releases.PARALLEL_GROWS_OLD_IN_FULL else self._old_capacity)
        self._left_in_eden = live - self.old
        self._old_capacity = max(self._old_capacity, int(self.old))
        if self._adaptive and not forced:
            self._sizes.major_collection_end(seconds, self._since_full_s)
            self._since_young_s, self._since_full_s = self._since_young_s + seconds, 0
            free = self._sizes.compute_old_gen_free_space(int(self.old), self._spaces.eden, old.maximum)
            self._old_capacity = clamp(int(self.old) + free + self._promotion.padded, old.minimum, old.maximum)
            if not self._left_in_eden:
                self._spaces = self._spaces.swapped()
                self._resize_young(full=True)
        self.eden = self._spaces.eden - self._left_in_eden
        least = 0.02 * self._spaces.eden
        self.out_of_memory |= self._spaces.eden - (live - old.maximum) < least
        self.eden = max(self.eden, least)

    def _resize_young(self, *, full: bool) -> None:
        sizes, spaces, young = self._sizes, self._spaces, self._layout.young
        sizes.compute_eden_space_size(spaces.eden, young.maximum - spaces.from_size - spaces.to_size)
        sizes.decay_supplemental_growth(full=full)
        if not full or self.jdk in releases.PARALLEL_RESIZES_YOUNG_AFTER_FULL:
            self._spaces = spaces.resized(sizes.eden, sizes.survivor, int(self.young.survivor), young)
        self.eden = self._spaces.eden
