"""Private allocation buffers: a program thread's TLAB and a Parallel worker's PLAB. Unfilled tails count as used."""

from collections.abc import Callable

from gcwhy.hotspot.flags import Flags
from gcwhy.hotspot.policy.shared import PaddedAverage
from gcwhy.hotspot.sizing import align_down
from gcwhy.simulator.heap.spaces import Space

_RESERVE = 576  # the end of a TLAB, kept free for prefetching


class Tlab:
    """Objects go between `top` and `end` of eden."""

    def __init__(self, flags: Flags, eden: Space, threads: int = 1) -> None:
        self._flags, self._eden = flags, eden
        self._enabled = flags.on("UseTLAB")
        self._refills = max(2, 100 // (2 * flags.number("TLABWasteTargetPercent")))
        self._share = PaddedAverage(35)
        self.top = self.end = 0
        self._resize(flags.number("TLABSize") or eden.capacity / self._refills / threads)
        self._share.sample(self.desired * self._refills / eden.capacity)

    def _resize(self, size: float) -> None:
        self.desired = max(align_down(size, 8), self._flags.number("MinTLABSize") + _RESERVE)
        self._waste_limit = self._usual_waste = self.desired // self._flags.number("TLABRefillWasteFraction")

    def refill(self, size: int) -> int | None:
        """The address of an object that did not fit, in a new buffer. None if it must go outside."""
        if not self._enabled:
            return None
        if self.end - self.top > self._waste_limit:
            self._waste_limit += 32
            return None
        self.top = self.end = 0
        wanted = min(self._eden.free, self.desired + size)
        if wanted < size + _RESERVE:
            return None
        address = self._eden.used
        self._eden.used += wanted
        self.top, self.end = address + size, address + wanted - _RESERVE
        self._waste_limit = self._usual_waste
        return address

    def retire(self, allocated: int) -> None:
        """At the start of a collection; `allocated` is what the thread allocated since the last one."""
        if self._eden.used > self._eden.capacity / 2 and allocated:
            self._share.sample(min(1.0, allocated / self._eden.used))
        self.top = self.end = 0

    def rescale(self) -> None:
        if self._flags.on("ResizeTLAB"):
            self._resize(self._share.average * self._eden.capacity / self._refills)


class Plab:
    """Small objects are copied through a buffer and large ones directly."""

    def __init__(self, allocate: Callable[[int], int | None], size: int) -> None:
        self._allocate, self._size = allocate, size
        self._top = self._end = 0
        self.full = False  # no new buffer could be had; a large object that does not fit leaves it unset

    def allocate(self, size: int) -> int | None:
        if self._top + size > self._end:
            if self.full:
                return None
            if size > self._size // 2:
                return self._allocate(size)
            if (address := self._allocate(self._size)) is None:
                self._top = self._end = 0
                self.full = True
                return None
            self._top, self._end = address, address + self._size - 16
        self._top += size
        return self._top - size
