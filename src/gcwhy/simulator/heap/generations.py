"""The four spaces, what they hold by origin, and views of them."""

import itertools
from collections import Counter
from collections.abc import Iterable
from operator import attrgetter

from gcwhy.hotspot import releases
from gcwhy.hotspot.sizing import Layout
from gcwhy.messages import Message
from gcwhy.simulator.heap.records import Block, HeapState, Move, Origin, SpaceState
from gcwhy.simulator.heap.spaces import EDEN, OLD, OUTSIDE, SURVIVOR_0, SURVIVOR_1, Contents, Group, HeapObject, Space
from gcwhy.simulator.heap.tracing import Moved, ReferenceFates
from gcwhy.units import G

# Space that counts as used and holds no object: the tails of buffers, and garbage that compaction stepped over.
_UNUSED = {
    name: Origin(-1 - index, Message(f"heap.origin.unused_{name}"), None, None, "unused")
    for index, name in enumerate(("eden", "from", "to", "old"))
}


def heap_base(size: int, jdk: int) -> int:
    """Where Linux JVMs reserve the heap: low enough for compressed references to need no base."""
    if size <= 2 * G:
        return 4 * G - size
    end = 32 * G if jdk in releases.HEAP_ENDS_AT_32G else 31 * G
    return end - size if size <= 29 * G else 0x7F00_0000_0000


class Generations:
    def __init__(self, layout: Layout, jdk: int, *, young_first: bool) -> None:
        base = heap_base(layout.heap.maximum, jdk)
        young, old = (base, base + layout.young.maximum) if young_first else (base + layout.old.maximum, base)
        self.eden = Space(EDEN, young, layout.eden)
        low = Space(SURVIVOR_0, young + layout.eden, layout.survivor)
        high = Space(SURVIVOR_1, low.address + layout.survivor, layout.survivor)
        self.from_space, self.to_space = (low, high) if young_first else (high, low)
        self.old = Space(OLD, old, layout.old_capacity)
        self.young_committed = layout.young.initial
        self.metaspace = 0
        self._by_index = (self.eden, low, high, self.old, self.old)
        self._ids = itertools.count()
        self.unsettled: list[Group] = []  # those with a count
        self._settled = 0

    @property
    def young_used(self) -> int:
        return self.eden.used + self.from_space.used

    @property
    def objects_allocated(self) -> int:
        return self._settled + sum(group.count for group in self.unsettled)

    def swap_survivors(self) -> None:
        self.from_space, self.to_space = self.to_space, self.from_space

    def name(self, index: int) -> str:
        space = self._by_index[index]
        return (
            "eden" if space is self.eden else "old" if space is self.old else "to" if space is self.to_space else "from"
        )

    def group(
        self, name: str | Message | None, type_name: str | None, line: int | None, role: str = "program"
    ) -> Group:
        return Group(Origin(next(self._ids), name, type_name, line, role))

    def settle(self) -> list[Move]:
        """Enters into eden's contents what was allocated there since the last call."""
        moves = []
        for group in self.unsettled:
            self.eden.add(group, 0, group.count, group.bytes)
            moves.append(Move(group.origin, group.count, group.bytes, None, "eden", "allocated"))
            self._settled += group.count
            group.count = group.bytes = 0
        self.unsettled.clear()
        return moves

    def state(self, *, blocks: bool = False, reachable: Iterable[HeapObject] | None = None) -> HeapState:
        counts = (
            None
            if reachable is None
            else Counter(
                (item.group, min(item.space, OLD), item.age if EDEN < item.space < OLD else 0)
                for item in reachable
                if item.space != OUTSIDE
            )
        )
        views = []
        for space in (self.eden, self.from_space, self.to_space, self.old):
            name = self.name(space.index)
            views.append(
                SpaceState(
                    name, space.address, space.used, space.capacity, _blocks(space, name, counts) if blocks else ()
                )
            )
        return HeapState(views[0], views[1], views[2], views[3], self.young_committed, self.metaspace)

    def live_by_space(self, live: Iterable[HeapObject]) -> tuple[list[Space], list[list[HeapObject]]]:
        """In the order of compaction, and by address."""
        spaces = [self.old, self.eden, self.from_space, self.to_space]
        lists: list[list[HeapObject]] = [[] for _ in range(OUTSIDE + 1)]
        lists[OLD + 1] = lists[OLD]
        for item in live:
            lists[item.space].append(item)
        return spaces, [sorted(lists[space.index], key=attrgetter("address")) for space in spaces]

    def apply(self, moved: Moved, fates: ReferenceFates, emptied: Iterable[Space]) -> list[Move]:
        """Moves the objects between contents. Whatever else the `emptied` spaces held is freed."""
        moves = []
        for (group, source, age, _, _), (count, size) in moved.items():
            self._by_index[source].add(group, age, -count, -size)
        cleared = {(referent.group, referent.space): reference.strength for reference, referent in fates.cleared}
        for space in emptied:
            garbage: Contents = space.contents
            space.contents = {}
            for (group, _), (count, size) in garbage.items():
                why = cleared.get((group, space.index), "freed")
                moves.append(Move(group.origin, count, size, self.name(space.index), None, why))
        survivors = []
        for (group, source, age, target, why), (count, size) in moved.items():
            older = min(age + 1, 15) if why == "copied" else age
            self._by_index[target].add(group, older, count, size)
            if why != "stayed":
                shown_age = older if why in ("copied", "aged") else None
                survivors.append(Move(group.origin, count, size, self.name(source), self.name(target), why, shown_age))
        return survivors + moves


def _blocks(space: Space, name: str, reachable: Counter[tuple[Group, int, int]] | None) -> tuple[Block, ...]:
    blocks = []
    for (group, age), (count, size) in space.contents.items():
        alive = reachable[group, space.index, age] if reachable is not None and group.origin.role == "program" else None
        blocks.append(Block(group.origin, count, size, age if name in ("from", "to") else None, alive))
    if unused := space.used - sum(block.bytes for block in blocks):
        blocks.append(Block(_UNUSED[name], 0, unused))
    return tuple(blocks)
