"""Serial: a young collection while the promotion guarantee holds, and a full one when it does not."""

from gcwhy.hotspot import releases
from gcwhy.hotspot.flags import Flags
from gcwhy.hotspot.policy import serial
from gcwhy.hotspot.policy.shared import Step, promotion_average, tenuring_threshold
from gcwhy.hotspot.sizing import serial_spaces
from gcwhy.prediction.replay.base import Replay
from gcwhy.prediction.settings import generations
from gcwhy.prediction.workload import Workload


class SerialReplay(Replay):
    def __init__(self, workload: Workload, flags: Flags) -> None:
        super().__init__(workload, flags)
        self._layout = sizes = generations(flags)
        self.old_capacity, self._promotion = sizes.old_capacity, promotion_average()
        self._sizer = serial.OldSizer(
            sizes.old.initial,
            sizes.old.maximum,
            flags.number("MinHeapFreeRatio"),
            flags.number("MaxHeapFreeRatio"),
        )
        self.old_maximum, self._fulls = sizes.old.maximum, 0
        self._left_in_eden = 0.0
        self._size_young(sizes.young.maximum)
        self.room = sizes.old.maximum + self.eden
        self._size_young(sizes.young.initial)
        if not self.history.from_start:
            self._resize(int(self.live()))

    def _size_young(self, size: int) -> None:
        ratio = self.flags.number("SurvivorRatio")
        self._eden_capacity, self._survivor = serial_spaces(size, self._layout.young.maximum, ratio, self.jdk)
        self.eden = self._eden_capacity

    def headroom(self) -> float:
        limit = self.old_capacity if self.jdk in releases.SERIAL_FULL_WHEN_OLD_GROWS else self.old_maximum
        return limit - self.old - self._promotion.padded

    def collect(self, allocated: float, running_s: float, large: float) -> None:
        most = self.old_maximum
        self.old = min(self.old + large, most)
        young_used = int(allocated + self.young.survivor + self._left_in_eden)
        safe = serial.promotion_attempt_is_safe(self._promotion.padded, young_used, int(most - self.old))
        step = serial.first_step(self.jdk, safe=bool(safe), tight=self._left_in_eden > 0)
        if step is Step.REFUSED_YOUNG:
            self._promotion.sample(0)
            self.totals.young += 0 if self.jdk in releases.NESTED_FULL_PAUSE else 1
        if step is not Step.YOUNG or self._left_in_eden:
            self.full(allocated)
            return
        moved = self.young.scavenge(self.clock, allocated, self.threshold, self._survivor, self.old)
        fresh = self.pages.fresh(
            allocated, self.young.survivor, self.old + moved.promoted, self._eden_capacity + 2 * self._survivor
        )
        seconds = self.costs.young(moved.copied, moved.promoted, fresh, allocated, self.old)
        self.old += moved.promoted
        self._promotion.sample(moved.promoted)
        target = self.flags.number("TargetSurvivorRatio")
        self.threshold = tenuring_threshold(self.young.ages, self._survivor, target, self.max_threshold).value
        growth = int(max(self.old - self.old_capacity, 0))
        self.old_capacity = min(self.old_capacity + growth, most)
        self.count_young(seconds, moved.promoted, fresh)
        self.touch(self._eden_capacity + 2 * self.young.survivor, self.old)
        if self.full_after_young(growth):
            self.totals.young -= 1 if self.jdk in releases.NESTED_FULL_PAUSE else 0
            self.full(0)

    def full_after_young(self, growth: int) -> bool:
        failed, free = self.old > self.old_maximum, int(self.old_capacity - self.old)
        return bool(serial.full_after_young(self.jdk, failed=failed, old_free=free, old_growth=growth))

    def full(self, allocated: float, *, forced: bool = False) -> None:
        used, most = self.old + self.young.survivor + self._left_in_eden + allocated, self.old_maximum
        live = min(self.live(), used)
        self._fulls += 1
        allowed = serial.allowed_dead_space(self.old_capacity, self._fulls) if self.costs.collector.dead_space else 0
        dead = min(allowed, max(self.old - live, 0))
        self.count_full(live + dead, used)
        before, self.old = self.old, min(live + dead, most)
        if self.jdk in releases.SERIAL_SAMPLES_FULL_PROMOTION:
            self._promotion.sample(max(self.old - before, 0))
        self._resize(int(self.old))
        self._left_in_eden = max(live - most, 0)
        self.eden -= self._left_in_eden
        self.out_of_memory |= self.eden < 0.02 * self._eden_capacity

    def resize_old(self, used: int) -> None:
        self.old_capacity = self._sizer.compute_new_size(used, self.old_capacity).value

    def _resize(self, used: int) -> None:
        self.resize_old(used)
        young = self._layout.young
        ratio = self.flags.number("NewRatio")
        self._size_young(serial.young_size(self.old_capacity, ratio, young.initial, young.maximum).value)
