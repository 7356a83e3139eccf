"""Parallel: as Serial, but the spaces and the tenuring threshold follow measured times."""

from gcwhy.hotspot.flags import Flags
from gcwhy.hotspot.policy import decisions as policy
from gcwhy.hotspot.policy.adaptive import AdaptiveSizePolicy, YoungSpaces
from gcwhy.hotspot.sizing import GRAIN, align_down, clamp, layout, parallel_survivor_ratio
from gcwhy.prediction.replay.base import Replay
from gcwhy.prediction.workload import Workload


class ParallelReplay(Replay):
    def __init__(self, workload: Workload, flags: Flags) -> None:
        super().__init__(workload, flags)
        self._layout = sizes = layout(flags, self.jdk, "parallel")
        self._adaptive = flags.on("UseAdaptiveSizePolicy", True)
        eden, old, history = sizes.eden, sizes.old_capacity, workload.history
        if self._adaptive and not history.from_start:  # the heap has had time to grow
            young, old = (align_down(size, GRAIN["parallel"]) for size in history.first_generations())
            eden = clamp(young, sizes.young.initial, sizes.young.maximum) - 2 * sizes.survivor
            old = clamp(old, sizes.old_capacity, sizes.old.maximum)
        self._spaces = YoungSpaces.initial(eden, sizes.survivor)
        self._old_capacity, self._promotion = old, policy.promotion_average()
        self._sizes = AdaptiveSizePolicy(
            sizes.eden, sizes.survivor, sizes.old_capacity, flags.number("GCTimeRatio", 99)
        )
        self._survivor_limit = sizes.young.maximum // parallel_survivor_ratio(flags, "MinSurvivorRatio")
        if self._adaptive:
            self.threshold = min(flags.number("InitialTenuringThreshold", 7), self.max_threshold)
        self._since_young_s = self._since_full_s = self._left_in_eden = 0.0
        self.eden = eden
        self.room = sizes.old.maximum + (sizes.young.maximum // 3 if self._adaptive else sizes.eden)

    def headroom(self) -> float:
        return (self._layout.old.maximum if self.jdk >= 21 else self._old_capacity) - self.old - self._promotion.padded

    def jump(self, distance: float) -> None:
        if distance > 0:
            self._since_full_s += self.workload.spent(self.clock, self.clock + distance)[0]
            # Eden goes on adapting through the collections that are skipped.
            for _ in range(min(int(distance / self.eden), 8) if self._adaptive and not self._left_in_eden else 0):
                self._resize_young(full=False)
        super().jump(distance)

    def collect(self, allocated: float, running_s: float, direct: float) -> None:
        most = self._layout.old.maximum
        self._since_young_s += running_s
        self._since_full_s += running_s
        self.old = min(self.old + direct, most)
        self._old_capacity = max(self._old_capacity, int(self.old))
        young_used, free = int(allocated + self.young.survivor + self._left_in_eden), int(self._old_capacity - self.old)
        if not policy.should_attempt_scavenge(
            self._promotion.padded, young_used, free, most - self._old_capacity, self.jdk
        ):
            self.full(allocated)
            return
        moved = self.young.scavenge(self.clock, allocated, self.threshold, self._spaces.to_size, self.old)
        if left := self._left_in_eden:
            moved = moved._replace(copied=moved.copied + left, promoted=moved.promoted + left)
            self._left_in_eden, self.eden = 0, self._spaces.eden
        fresh = self.pages.fresh(allocated, self.young.survivor, self.old + moved.promoted, self._spaces.committed)
        seconds = self.costs.young(moved.copied, moved.promoted, fresh, allocated, self.old)
        self.count_young(seconds, moved.promoted, fresh)
        self._sizes.minor_collection_end(seconds, self._since_young_s)
        self._since_young_s, self._since_full_s = 0, self._since_full_s + seconds
        self.old += moved.promoted
        self._old_capacity = clamp(int(self.old), self._old_capacity, most)
        if self.old > most:
            self.tally.failed += 1
            self.full(0)
            return
        self._spaces = self._spaces.swapped()
        self._promotion.sample(moved.promoted)
        self._sizes.update_averages(int(self.young.survivor), int(moved.promoted), overflow=moved.overflowed)
        if self._adaptive:
            self.threshold = self._sizes.compute_survivor_space_size_and_threshold(
                self.threshold, self.max_threshold, self._survivor_limit, overflow=moved.overflowed
            ).value
            self._resize_young(full=False)
        free = int(self._old_capacity - self.old)
        if policy.checks_after_scavenge(self.jdk) and policy.should_full_gc(self._promotion.padded, free):
            self.full(0)

    def full(self, allocated: float, *, forced: bool = False) -> None:
        used, old = self.old + self.young.survivor + self._left_in_eden + allocated, self._layout.old
        live = min(self.lifetimes.live(self.clock), used)
        seconds = self.count_full(live, used)
        # Until JDK 23, old does not grow for a compaction, and what does not fit stays in eden.
        self.old = min(live, old.maximum if self.jdk >= 23 else self._old_capacity)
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
        if not full or self.jdk > 8:
            self._spaces = spaces.resized(sizes.eden, sizes.survivor, int(self.young.survivor), young)
        self.eden = self._spaces.eden
