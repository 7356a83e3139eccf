"""The work of a young or mixed pause: copying out of the collection set, and freeing humongous arrays."""

from collections import Counter
from collections.abc import Callable, Iterable

from gcwhy.simulator.heap.g1.regions import Region, RegionalSpaces, RegionSpace
from gcwhy.simulator.heap.records import Move
from gcwhy.simulator.heap.spaces import HUMONGOUS, OLD, OUTSIDE, HeapObject, Reference, by_group
from gcwhy.simulator.heap.tracing import ADDRESS, Marking, ReferenceFates, Scavenge

_REFERENCES_PER_CARD = 128
_BUFFERED = 2048  # smaller objects are copied through PLABs


class Evacuation:
    def __init__(self, spaces: RegionalSpaces, threshold: int, is_idle: Callable[[Reference], bool]) -> None:
        self._spaces, self._pool = spaces, spaces.pool
        self._survived: Counter[int] = Counter()  # bytes, by the index of the region that they came from
        allocators = self._in_survivor, self._in_old
        self.scavenge = Scavenge(is_idle, spaces.to_space.index, allocators, threshold, depth_first=True, regional=True)
        self.moves: list[Move] = []
        self.stuck = 0  # bytes that found no room

    @property
    def copied(self) -> int:
        return self._survived.total()

    @property
    def dirty_cards(self) -> float:
        return sum(item.count for item in self.scavenge.from_old) / _REFERENCES_PER_CARD

    def survival(self, space: RegionSpace) -> list[float]:
        """The share of each of its regions that was copied, the newest first."""
        return [self._survived[region.index] / self._pool.size for region in reversed(space.regions)]

    def _in_survivor(self, item: HeapObject) -> int | None:
        if (address := self._spaces.to_space.allocate(item.size)) is not None:
            self._survived[item.address // self._pool.size] += item.size
        return address

    def _in_old(self, item: HeapObject) -> int | None:
        size = item.size
        if size < _BUFFERED * item.count:  # the buffers are sized to waste about a tenth (TargetPLABWastePct)
            size += size // 10
        if (address := self._spaces.old.allocate(size)) is not None:
            self._survived[item.address // self._pool.size] += item.size
            self._pool.all[address // self._pool.size].objects.append(item)
        return address

    def young(self, roots: list[HeapObject], dirty: list[HeapObject]) -> list[HeapObject]:
        """Gives the old objects that point out of old afterwards. The regions are not free until `finish`."""
        spaces, scavenge = self._spaces, self.scavenge
        dirty = scavenge.run(roots, dirty)
        self.moves += spaces.apply(scavenge.moved, scavenge.fates, (spaces.eden, spaces.from_space))
        for item in sorted(scavenge.stuck, key=ADDRESS):
            self._pool.of(item).objects.append(item)
            self.stuck += item.size
        return dirty

    def old(self, regions: list[Region], marking: Marking) -> None:
        """Copies what is alive. A region with an object that finds no room stays."""
        spaces, emptied = self._spaces, []
        moved: list[HeapObject] = []
        dead: list[HeapObject] = []
        if spaces.old.current in regions:
            spaces.old.current = None
        for region in regions:
            items, region.objects = region.objects, []
            for item in items:
                if item.space == OUTSIDE or not marking.is_alive(item):
                    item.space = OUTSIDE
                    dead.append(item)
                elif (address := self._in_old(item)) is not None:
                    item.address = address
                    moved.append(item)
                else:
                    region.objects.append(item)
                    self.stuck += item.size
            if not region.objects:
                emptied.append(region)
        for group, (count, size) in by_group(moved).items():
            self.moves.append(Move(group.origin, count, size, "old", "old", "compacted"))
        self.moves += spaces.free(spaces.old, dead, ReferenceFates())
        spaces.old.release(emptied)

    def reclaim_humongous(self) -> int:
        """Frees the arrays of primitives that nothing refers to. Gives how many."""
        items = self._spaces.humongous_objects()
        dead = [item for item in items if item.space == HUMONGOUS and item not in self.scavenge.humongous]
        self.moves += free_humongous(self._spaces, dead, ReferenceFates())
        return len(dead)

    def finish(self) -> None:
        """A young region with an object that found no room becomes old as it is, garbage and all."""
        spaces = self._spaces
        for space in (spaces.eden, spaces.from_space):
            failed = [region for region in space.regions if region.objects]
            space.give_up(failed)
            space.release(space.regions)
            for region in failed:
                region.kind = "old"
            spaces.old.adopt(failed)
        spaces.swap_survivors()
        spaces.from_space.current = None


def free_humongous(spaces: RegionalSpaces, dead: Iterable[HeapObject], fates: ReferenceFates) -> list[Move]:
    dead = list(dead)
    spaces.humongous.release(region for item in dead for region in spaces.run_of(spaces.pool.of(item)))
    for item in dead:
        item.space = OUTSIDE
    return spaces.free(spaces.humongous, dead, fates)


def place_humongous(spaces: RegionalSpaces, item: HeapObject, run: list[Region], *, fills_tail: bool) -> None:
    left = item.size
    for region in run:
        region.used = spaces.pool.size if fills_tail else min(left, spaces.pool.size)
        left -= region.used
    run[0].objects = [item]
    item.address, item.space = run[0].bottom, OLD if item.holds_references else HUMONGOUS
    spaces.humongous.adopt(run)
