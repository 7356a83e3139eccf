"""Private allocation buffers: a program thread's TLAB and a collector thread's PLAB. Unfilled tails count as used."""

from collections.abc import Callable

from gcwhy.hotspot import releases
from gcwhy.hotspot.flags import Flags
from gcwhy.hotspot.policy.shared import PaddedAverage
from gcwhy.hotspot.sizing import align_down
from gcwhy.simulator.heap.spaces import HeapObject, Space

_PREFETCH_RESERVE, _FILLER_HEADER = 576, 16
_WASTE_INCREMENT = 32
_WEIGHT = 35  # TLABAllocationWeight


class Tlab:
    """Objects go between `top` and `end` of eden."""

    def __init__(self) -> None:
        self.top = self.end = 0
        self.desired = self.waste_limit = 0
        self.taken = 0  # by its thread since the last collection, in buffers and outside them
        self.share = PaddedAverage(_WEIGHT)

    def close(self) -> None:
        self.taken -= self.end - self.top
        self.top = self.end = 0


class Tlabs:
    """Every thread's buffer. Each is sized so that its thread needs about fifty between two collections."""

    def __init__(self, flags: Flags, jdk: int, eden: Space, largest: int) -> None:
        self._eden, self._largest = eden, largest
        self._reserve = _PREFETCH_RESERVE if jdk in releases.TLAB_PREFETCH_RESERVE else _FILLER_HEADER  # at its end
        self.enabled, self._resizes = flags.on("UseTLAB"), flags.on("ResizeTLAB")
        self._first_size, self._least = flags.number("TLABSize"), flags.number("MinTLABSize") + self._reserve
        self._refills = max(2, 100 // (2 * flags.number("TLABWasteTargetPercent")))
        self._waste_fraction = flags.number("TLABRefillWasteFraction")
        self._threads = PaddedAverage(_WEIGHT)  # how many allocate between two collections
        self._threads.sample(1)
        self._departed = 0
        self._attached: list[Tlab] = []

    def attach(self) -> Tlab:
        tlab, capacity = Tlab(), max(self._eden.capacity, 1)
        self._resize(tlab, self._first_size or capacity / self._refills / int(self._threads.average + 0.5))
        tlab.share.sample(tlab.desired * self._refills / capacity)
        self._attached.append(tlab)
        return tlab

    def detach(self, tlab: Tlab) -> None:
        self._attached.remove(tlab)
        if tlab.taken:
            self._departed += 1

    def _resize(self, tlab: Tlab, size: float) -> None:
        tlab.desired = min(max(align_down(size, 8), self._least), self._largest)
        tlab.waste_limit = tlab.desired // self._waste_fraction

    def next_size(self, tlab: Tlab, size: int, room: int) -> int:
        """The size of a new buffer for an object that did not fit, or 0 if it must go outside."""
        if not self.enabled:
            return 0
        if tlab.end - tlab.top > tlab.waste_limit:
            tlab.waste_limit += _WASTE_INCREMENT
            return 0
        tlab.close()
        wanted = min(room, tlab.desired + size)
        return wanted if wanted >= size + self._reserve else 0

    def fill(self, tlab: Tlab, address: int, size: int) -> None:
        tlab.top, tlab.end = address, address + size - self._reserve
        tlab.taken += size - self._reserve
        tlab.waste_limit = tlab.desired // self._waste_fraction

    def retire(self) -> None:
        """At the start of a collection."""
        allocating = [tlab for tlab in self._attached if tlab.taken]
        if count := len(allocating) + self._departed:
            self._threads.sample(count)
        self._departed = 0
        for tlab in allocating:
            tlab.close()
            if self._eden.used > self._eden.capacity / 2:
                tlab.share.sample(min(1.0, tlab.taken / self._eden.used))
            tlab.taken = 0

    def rescale(self) -> None:
        """At its end."""
        for tlab in self._attached if self._resizes else ():
            self._resize(tlab, tlab.share.average * self._eden.capacity / self._refills)


class Plab:
    """Parallel copies small objects through a buffer, and large ones directly."""

    def __init__(self, allocate: Callable[[int], int | None], size: int) -> None:
        self._allocate, self._size = allocate, size
        self._top = self._end = 0
        self.full = False  # no new buffer could be had; a large object that does not fit leaves it unset

    def allocate(self, item: HeapObject) -> int | None:
        size = item.size
        if self._top + size > self._end:
            if self.full:
                return None
            if item.count > 1:  # a crowd would fill its buffers to the brim
                address = self._allocate(size)
                self.full = address is None
                return address
            if size > self._size // 2:
                return self._allocate(size)
            if (address := self._allocate(self._size)) is None:
                self._top = self._end = 0
                self.full = True
                return None
            self._top, self._end = address, address + self._size - 16
        self._top += size
        return self._top - size
