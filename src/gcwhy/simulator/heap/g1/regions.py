"""G1's regions, and the spaces that are made of them."""

from bisect import insort
from collections.abc import Callable, Iterable
from dataclasses import replace

from gcwhy.simulator.heap.generations import Generations
from gcwhy.simulator.heap.records import HeapState, Regional, RegionState
from gcwhy.simulator.heap.spaces import EDEN, HUMONGOUS, OLD, SURVIVOR_0, SURVIVOR_1, SURVIVORS, HeapObject, Space
from gcwhy.units import K

_WORTH_RETAINING = 2 * K  # MinTLABSize
_UNUSED = ("free", "uncommitted")


class Region:
    __slots__ = ("bottom", "index", "kind", "live", "objects", "used")

    def __init__(self, index: int, size: int) -> None:
        self.index, self.bottom = index, index * size
        self.kind = "uncommitted"  # or one of RegionState's
        self.used = 0
        self.objects: list[HeapObject] = []  # dead or alive, by address; not kept for young regions
        self.live = 0  # bytes, as of the last marking


class Regions:
    def __init__(self, size: int, count: int) -> None:
        self.size = size
        self.all = [Region(index, size) for index in range(count)]
        self.free: list[int] = []  # the committed ones, in order
        self.committed = 0
        self.sized = 0  # `committed` as the policy knows it, which does not hear of the archive being mapped
        self.untouched = set(range(count))  # their first use costs page faults

    @property
    def available(self) -> int:
        """Free, or not yet committed."""
        return len(self.free) + len(self.all) - self.committed

    def of(self, item: HeapObject) -> Region:
        return self.all[item.address // self.size]

    def claim(self, region: Region, kind: str) -> Region:
        if region.kind == "uncommitted":
            self.committed += 1
        else:
            self.free.remove(region.index)
        region.kind = kind
        return region

    def take(self, kind: str, *, expand: bool) -> Region | None:
        if not self.free and expand:
            self.resize(self.committed + 1)
        if not self.free:
            return None
        region = self.all[self.free.pop() if kind in ("eden", "survivor") else self.free.pop(0)]
        region.kind = kind
        return region

    def take_run(self, length: int) -> list[Region] | None:
        """The lowest run of free regions, or else the lowest that committing more makes."""
        for kinds in (("free",), _UNUSED):
            run = 0
            for region in self.all:
                run = run + 1 if region.kind in kinds else 0
                if run == length:
                    first, *rest = self.all[region.index + 1 - length : region.index + 1]
                    taken = [self.claim(first, "humongous"), *(self.claim(each, "continues") for each in rest)]
                    self.sized = self.committed if kinds is _UNUSED else self.sized
                    return taken
        return None

    def longest_run(self) -> int:
        return max(map(len, "".join("." if region.kind in _UNUSED else " " for region in self.all).split(" ")))

    def release(self, region: Region) -> None:
        region.kind, region.used, region.objects = "free", 0, []
        insort(self.free, region.index)

    def resize(self, count: int) -> None:
        """Commits the lowest regions, or gives back the highest free ones."""
        before = self.committed
        for region in self.all if count > before else ():
            if self.committed >= count:
                break
            if region.kind == "uncommitted":
                self.committed += 1
                self.release(region)
        while self.committed > count and self.free:
            self.untouched.add(index := self.free.pop())
            self.all[index].kind = "uncommitted"
            self.committed -= 1
        if self.committed != before:
            self.sized = self.committed


class RegionSpace(Space):
    """Fills one region after another. `more` gives the next, if the policy allows one."""

    def __init__(self, index: int, address: int, pool: Regions) -> None:
        super().__init__(index, address, pool.size)
        self._pool = pool
        self.more: Callable[[], Region | None] = lambda: None
        self.regions: list[Region] = []
        self.current: Region | None = None
        self.retains = False  # whether small requests go back to the best region that was left unfilled
        self._retained: Region | None = None

    @property
    def region_count(self) -> int:
        return len(self.regions)

    @property
    def room(self) -> int:
        return self._room(self.current)

    def _room(self, region: Region | None) -> int:
        return self._pool.size - region.used if region else 0

    def allocate(self, size: int) -> int | None:
        region, limit = self._retained, self._pool.size - size
        if not region or region.used > limit:
            region = self.current
        if not region or region.used > limit:
            if not (region := self.more()):
                return None
            self._retire()
            self.regions.append(region)
            self.current = region
        address = region.bottom + region.used
        region.used += size
        self.used += size
        return address

    def _retire(self) -> None:
        """What is left of a region is filled with a dummy object, and counts as used."""
        region = self.current
        if self.retains and self.room >= max(_WORTH_RETAINING, self._room(self._retained)):
            region, self._retained = self._retained, region
        if region:
            self.used += self._room(region)
            region.used = self._pool.size

    def adopt(self, regions: Iterable[Region]) -> None:
        for region in regions:
            self.regions.append(region)
            self.used += region.used

    def give_up(self, regions: Iterable[Region]) -> None:
        """The caller releases them, or hands them to another space."""
        gone = set(regions)
        self.used -= sum(region.used for region in gone)
        self.regions = [region for region in self.regions if region not in gone]
        self.current = None if self.current in gone else self.current
        self._retained = None

    def release(self, regions: Iterable[Region]) -> None:
        self.give_up(gone := list(regions))
        for region in gone:
            self._pool.release(region)


class RegionalSpaces(Generations):
    eden: RegionSpace
    from_space: RegionSpace
    to_space: RegionSpace
    old: RegionSpace

    def __init__(self, pool: Regions, base: int) -> None:
        eden, source, target, old, self.humongous = (
            RegionSpace(index, base, pool) for index in (EDEN, SURVIVOR_0, SURVIVOR_1, OLD, HUMONGOUS)
        )
        super().__init__(eden, source, target, old, 0)
        self.pool = pool
        self.by_index[HUMONGOUS] = self.humongous
        self.archive_regions = 0

    @property
    def young_length(self) -> int:
        return self.eden.region_count + self.from_space.region_count

    @property
    def non_young_bytes(self) -> int:
        return (self.old.region_count + self.humongous.region_count) * self.pool.size

    def name(self, space: Space) -> str:
        if space.index in SURVIVORS:
            return "survivor"
        return "humongous" if space is self.humongous else super().name(space)

    def holder(self, item: HeapObject) -> Space:
        """A humongous array of references is OLD to the write barrier."""
        return self.humongous if item.size > self.pool.size // 2 else super().holder(item)

    def humongous_objects(self) -> list[HeapObject]:
        return [region.objects[0] for region in self.humongous.regions if region.objects]

    def run_of(self, first: Region) -> list[Region]:
        """All the regions of a humongous object."""
        return self.pool.all[first.index : first.index - first.objects[0].size // -self.pool.size]

    def state(self, *, blocks: bool = False) -> HeapState:
        pool = self.pool
        committed = pool.committed * pool.size
        rest = committed - self.eden.capacity - self.from_space.region_count * pool.size
        self.old.capacity = self.humongous.capacity = max(rest, self.non_young_bytes, pool.size)
        shown = (RegionState(region.kind, region.used) for region in pool.all if region.kind != "uncommitted")
        humongous = self.view(self.humongous, blocks=blocks)
        regional = Regional(pool.size, committed, humongous, self.archive_regions, tuple(shown) if blocks else ())
        return replace(super().state(blocks=blocks), regional=regional)
