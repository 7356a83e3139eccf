"""CMS: young collections as in Serial, and a concurrent cycle whenever old is fuller than a threshold."""

from gcwhy.hotspot.flags import Flags
from gcwhy.prediction.replay.serial import SerialReplay
from gcwhy.prediction.workload import Workload

_DEFAULT_OCCUPANCY = 92  # percent, from MinHeapFreeRatio and CMSTriggerRatio


class CmsReplay(SerialReplay):
    def __init__(self, workload: Workload, flags: Flags) -> None:
        super().__init__(workload, flags)
        asked = flags.number("CMSInitiatingOccupancyFraction")
        self._occupancy = (asked if asked >= 0 else _DEFAULT_OCCUPANCY) / 100
        self._cycle_left_s = self._garbage = 0.0

    def headroom(self) -> float:
        return 0 if self._cycle_left_s > 0 else self._occupancy * self.old_capacity - self.old

    def collect(self, allocated: float, running_s: float, large: float) -> None:
        if self._cycle_left_s > 0:
            self._cycle_left_s -= running_s
            if self._cycle_left_s <= 0:
                self.old = max(self.old - self._garbage, 0)
                self.resize_old(int(self.old))
        super().collect(allocated, running_s, large)
        if self._cycle_left_s <= 0 and self.old > self._occupancy * self.old_capacity:
            live = self.live()
            self._garbage, self._cycle_left_s = max(self.old - live, 0), self.count_marking(live) + 1e-9

    def full_after_young(self, growth: int) -> bool:
        """Unlike Serial's, its old generation grows without being collected."""
        return self.old > self.old_maximum

    def full(self, allocated: float, *, forced: bool = False) -> None:
        self._cycle_left_s = 0
        super().full(allocated, forced=forced)
