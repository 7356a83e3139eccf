"""The spaces of a heap, what they hold by origin, and views of them."""

import itertools
from collections import Counter
from collections.abc import Iterable

from gcwhy.hotspot import releases
from gcwhy.hotspot.sizing import Layout
from gcwhy.messages import Message
from gcwhy.simulator.heap.records import Block, HeapState, Move, Origin, SpaceState
from gcwhy.simulator.heap.spaces import (
    EDEN,
    OLD,
    OUTSIDE,
    SURVIVOR_0,
    SURVIVOR_1,
    SURVIVORS,
    Group,
    HeapObject,
    Space,
    by_group,
)
from gcwhy.simulator.heap.tracing import MAX_AGE, Moved, ReferenceFates
from gcwhy.units import G

# Space that counts as used and holds no object: the tails of buffers and regions, and garbage that was stepped over.
UNUSED = {
    name: Origin(-1 - index, Message(f"heap.origin.unused_{name}"), None, None, "unused")
    for index, name in enumerate(("eden", "from", "to", "old", "survivor", "humongous"))
}
BlockKey = tuple[Group, Space, int]  # with the age


def heap_base(size: int, jdk: int) -> int:
    """Where Linux JVMs reserve the heap: low enough for compressed references to need no base."""
    if size <= 2 * G:
        return 4 * G - size
    end = 32 * G if jdk in releases.HEAP_ENDS_AT_32G else 31 * G
    return end - size if size <= 29 * G else 0x7F00_0000_0000


def fixed_spaces(layout: Layout, jdk: int, *, young_first: bool) -> tuple[Space, Space, Space, Space]:
    """Eden, from, to and old, as ranges of addresses."""
    base = heap_base(layout.heap.maximum, jdk)
    young, old = (base, base + layout.young.maximum) if young_first else (base + layout.old.maximum, base)
    low = Space(SURVIVOR_0, young + layout.eden, layout.survivor)
    high = Space(SURVIVOR_1, low.address + layout.survivor, layout.survivor)
    source, target = (low, high) if young_first else (high, low)
    return Space(EDEN, young, layout.eden), source, target, Space(OLD, old, layout.old_capacity)


class Generations:
    def __init__(self, eden: Space, from_space: Space, to_space: Space, old: Space, young_committed: int) -> None:
        self.eden, self.from_space, self.to_space, self.old = eden, from_space, to_space, old
        self.young_committed = young_committed
        self.metaspace = 0
        self.by_index = {space.index: space for space in (eden, from_space, to_space, old)} | {OLD + 1: old}
        self._ids = itertools.count()
        self.unsettled: list[Group] = []  # those with a count
        self._settled = 0
        self._garbage: dict[BlockKey, int] = {}  # how many were unreachable when that was last looked at

    @property
    def young_used(self) -> int:
        return self.eden.used + self.from_space.used

    @property
    def objects_allocated(self) -> int:
        return self._settled + sum(group.count for group in self.unsettled)

    def swap_survivors(self) -> None:
        self.from_space, self.to_space = self.to_space, self.from_space

    def name(self, space: Space) -> str:
        if space.index in SURVIVORS:
            return "to" if space is self.to_space else "from"
        return "eden" if space is self.eden else "old"

    def holder(self, item: HeapObject) -> Space:
        return self.by_index[item.space]

    def group(
        self,
        name: str | Message | None,
        type_name: str | None,
        line: int | None,
        role: str = "program",
        file: str | None = None,
    ) -> Group:
        return Group(Origin(next(self._ids), name, type_name, line, role, file))

    def settle(self) -> list[Move]:
        """Enters into eden's contents what was allocated there since the last call."""
        moves = []
        for group in self.unsettled:
            self.eden.add(group, 0, group.count, group.bytes)
            moves.append(Move(group.origin, group.count, group.bytes, None, "eden", "allocated"))
            self._settled += group.count
            group.count = group.bytes = 0
            group.sample = None
        self.unsettled.clear()
        return moves

    def state(self, *, blocks: bool = False) -> HeapState:
        eden, source, target, old = (
            self.view(space, blocks=blocks) for space in (self.eden, self.from_space, self.to_space, self.old)
        )
        return HeapState(eden, source, target, old, self.young_committed, self.metaspace)

    def view(self, space: Space, *, blocks: bool) -> SpaceState:
        shown = tuple(self._blocks(space)) if blocks else ()
        return SpaceState(self.name(space), space.address, space.used, space.capacity, shown, space.region_count)

    def _blocks(self, space: Space) -> list[Block]:
        blocks = []
        for (group, age), (count, size) in space.contents.items():
            garbage = self._garbage.get((group, space, age))
            reachable = None if garbage is None else max(0, count - garbage)
            blocks.append(Block(group.origin, count, size, age if space.index in SURVIVORS else None, reachable))
        if unused := space.used - sum(block.bytes for block in blocks):
            blocks.append(Block(UNUSED[self.name(space)], 0, unused))
        return blocks

    def note_reachable(self, live: Iterable[HeapObject]) -> None:
        """The program's other objects are garbage, and stay so until they are collected."""
        counts: Counter[BlockKey] = Counter()
        for item in live:
            if item.space != OUTSIDE:
                counts[item.group, self.holder(item), item.age if item.space in SURVIVORS else 0] += item.count
        self._garbage = {
            (group, space, age): count - counts[group, space, age]
            for space in self.by_index.values()
            for (group, age), (count, _) in space.contents.items()
            if group.origin.role == "program"
        }

    def apply(self, moved: Moved, fates: ReferenceFates, emptied: Iterable[Space]) -> list[Move]:
        """Moves the objects between contents. Whatever else the `emptied` spaces held is freed."""
        for (group, source, age, _, _), (count, size) in moved.items():
            self.by_index[source].add(group, age, -count, -size)
        freed, cleared = [], _cleared(fates)
        for space in emptied:
            for (group, _), (count, size) in space.contents.items():
                freed.append(Move(group.origin, count, size, self.name(space), None, cleared.get(group, "freed")))
            space.contents = {}
            self._forget(space)
        survivors = []
        for (group, source, age, target, why), (count, size) in moved.items():
            older = min(age + 1, MAX_AGE) if why == "copied" else age
            self.by_index[target].add(group, older, count, size)
            if why != "stayed":
                names = self.name(self.by_index[source]), self.name(self.by_index[target])
                shown_age = older if why in ("copied", "aged") else None
                survivors.append(Move(group.origin, count, size, *names, why, shown_age))
        return survivors + freed

    def free(self, space: Space, items: Iterable[HeapObject], fates: ReferenceFates) -> list[Move]:
        """Takes single objects out of a space that is not emptied."""
        moves, cleared = [], _cleared(fates)
        for group, (count, size) in by_group(items).items():
            space.add(group, 0, -count, -size)
            self._garbage.pop((group, space, 0), None)
            moves.append(Move(group.origin, count, size, self.name(space), None, cleared.get(group, "freed")))
        return moves

    def _forget(self, space: Space) -> None:
        self._garbage = {key: count for key, count in self._garbage.items() if key[1] is not space}


def _cleared(fates: ReferenceFates) -> dict[Group, str]:
    return {referent.group: reference.strength for reference, referent in fates.cleared}
