"""What Serial, ParNew, CMS and Parallel share: eden, two survivors and old, each one range of addresses."""

from collections.abc import Callable, Iterable
from itertools import chain, groupby
from operator import attrgetter

from gcwhy.hotspot.flags import Flags
from gcwhy.hotspot.policy import shared as policy
from gcwhy.hotspot.sizing import Layout
from gcwhy.hotspot.startup import Startup
from gcwhy.messages import Message
from gcwhy.simulator.heap.base import Found, Heap, Pool
from gcwhy.simulator.heap.compaction import Live
from gcwhy.simulator.heap.generations import Generations, fixed_spaces
from gcwhy.simulator.heap.narration import NOTABLE, Mutator, OpenPause, sized
from gcwhy.simulator.heap.reachability import label
from gcwhy.simulator.heap.settled import Prefix, Settled
from gcwhy.simulator.heap.spaces import EDEN, OLD, OUTSIDE, SURVIVORS, HeapObject, Space, by_group, strongly_held
from gcwhy.simulator.heap.tracing import ADDRESS, SIZE, Allocator, Marking, Moved, Scavenge, remembered
from gcwhy.units import K

_WORTH_SETTLING = 5000  # objects


class GenerationalHeap(Heap):
    young_first: bool  # whether young lies below old
    old_first = False  # whether a young collection copies what old refers to before what the roots do
    move_span = 1  # a compaction moves together the objects that start within so many bytes

    def __init__(self, flags: Flags, layout: Layout, jdk: int, startup: Startup, mutator: Mutator) -> None:
        super().__init__(flags, layout, jdk, startup, mutator)
        self.promotion = policy.promotion_average()
        self._settled: Settled | None = None
        self._last_roots: set[HeapObject] = set()  # of the last collection, if that was a long full one
        self._unscanned: list[list[HeapObject]] = []  # old objects among these may point into young

    def _make_spaces(self) -> Generations:
        spaces = fixed_spaces(self.layout, self.jdk, young_first=self.young_first)
        return Generations(*spaces, self.layout.young.initial)

    def describe_layout(self) -> Message:
        sizes = self.layout
        young = {"young": sizes.young.initial, "eden": sizes.eden, "survivor": sizes.survivor}
        return Message("heap.start.layout", **young, printed=sizes.eden + sizes.survivor, old=sizes.old_capacity)

    def load_archive(self, pieces: list[HeapObject]) -> None:
        for piece in pieces:
            piece.address = self.old.allocate(piece.size) or 0

    def pools(self) -> list[Pool]:
        young, survivor = self.layout.young.maximum, self.layout.heap.maximum - self.max_capacity()
        spaces = self.eden, self.spaces.from_space, self.old
        limits = max(young - 2 * survivor, self.eden.capacity), survivor, self.layout.old.maximum
        return [Pool(n, s.used, s.capacity, most) for n, s, most in zip(self.pool_names, spaces, limits, strict=True)]

    def _largest_buffer(self) -> int:
        return self.layout.young.maximum

    def _buffer_room(self) -> int:
        return self.eden.free

    def _new_buffer(self, size: int) -> int | None:
        return self.eden.allocate(size)

    def _eden_room(self, size: int) -> int:
        return self.eden.free

    def _in(self, space: Space, size: int) -> Found:
        address = space.allocate(size)
        return None if address is None else (space, address)

    def _in_eden(self, size: int) -> Found:
        """Says why if it does not fit."""
        if found := self._in(self.eden, size):
            return found
        name, free = label(self._wanted.group.origin), self.eden.free
        if size < NOTABLE:
            self.story.because(Message("heap.eden_full", eden=self.eden.capacity, name=name))
            return None
        self.story.because(Message("heap.eden_short", free=sized(free), name=name, size=sized(size)))
        # Before the first collection, eden may hold one TLAB more or fewer of the JVM's own threads.
        if not self.journal.events and size - free < self.tlab.desired < size // 4:
            self.story.because(self.story.close_call(size - free))
        return None

    def _why_hopeless(self, size: int) -> Message:
        eden, old = self.eden.capacity, self.layout.old.maximum
        if size > max(eden, old):
            return Message("heap.never_fits", size=size, eden=eden, old=old)
        in_old = {"live": self.old.used, "old": self.old.capacity, "free": sized(self.old.free)}
        return Message("heap.no_room", size=sized(size), eden_free=sized(self.eden.free), **in_old)

    def _allocate_in_old(self, size: int, grain: int) -> int | None:
        """Grows old if it must and can."""
        address = self.old.allocate(size)
        if address is None:
            self.old.capacity = policy.expanded(self.old.capacity, size, self.layout.old.maximum, grain)
            address = self.old.allocate(size)
        return address

    def _scavenge(self, pause: OpenPause, allocators: tuple[Allocator, Allocator], *, depth_first: bool) -> Scavenge:
        """Copies the live objects. On success eden is emptied and the survivors swap."""
        spaces = self.spaces
        scavenge = Scavenge(self._is_idle, spaces.to_space.index, allocators, self.threshold, depth_first=depth_first)
        parents = (item for items in self._unscanned for item in items if item.space == OLD)
        self._dirty += remembered((item, strongly_held(item)) for item in parents)
        self._settled, self._last_roots, self._unscanned = None, set(), []
        self._dirty = scavenge.run(self._roots(), self._dirty, old_first=self.old_first)
        emptied = () if scavenge.stuck else (self.eden, spaces.from_space)
        pause.moves = spaces.apply(scavenge.moved, scavenge.fates, emptied)
        for space in emptied:
            space.clear()
        if scavenge.stuck:
            pause.outcome = "failed"
            pause.effects.append(Message("heap.promotion_failed", size=sized(sum(i.size for i in scavenge.stuck))))
        else:
            spaces.swap_survivors()
        if any(move.why == "overflowed" and move.origin.line for move in pause.moves) and not self.journal.events:
            pause.effects.append(Message("heap.overflow"))
        self._account(pause, scavenge, scavenge.moved)
        return scavenge

    def _mark_compact(self, pause: OpenPause, compact: Callable[[list[Space], Live], int], *, clear_soft: bool) -> None:
        self.full_count += 1
        for item in self._dirty:
            item.space = OLD
        marking, resumed = self._mark_all(clear_soft=clear_soft)
        spaces = [self.old, self.eden, self.spaces.from_space, self.spaces.to_space]
        live, prefixes = _by_space(spaces, marking.live, self._settled if resumed else None)
        dead = compact(
            spaces, [[*filter(None, [prefixes.get(s.index)]), *items] for s, items in zip(spaces, live, strict=True)]
        )
        if self._settled and not resumed:
            self._settled.locate(spaces[:2], chain.from_iterable(live), self.move_span)
        moved = _moved(spaces, live, prefixes.values())
        pause.moves = self.spaces.apply(moved, marking.fates, spaces)
        left_young = sum(space.used for space in spaces[1:])
        parents = [marking.parents, self._settled.parents if self._settled and resumed else []]
        self._dirty, self._unscanned = [], parents if left_young else []
        self._account(pause, marking, moved)
        if left_young:
            pause.effects.append(Message("heap.left_in_young", size=sized(left_young)))
        if dead >= K:
            pause.effects.append(Message("heap.dead_space", size=dead))

    def _mark_all(self, *, clear_soft: bool) -> tuple[Marking, bool]:
        """The marking, and whether it left out the settled objects."""
        marking, roots = self._marking(clear_soft=clear_soft), self._roots()
        if self._settled and self._settled.resume(marking, roots):
            marking.process_references()
            return marking, True
        anchors = [root for root in roots if root in self._last_roots]
        marking.trace(anchors)
        count = len(marking.live)
        marking.trace(roots)
        marking.process_references()
        self._settled = Settled(set(anchors), marking, count) if count >= _WORTH_SETTLING else None
        self._last_roots = set(roots) if len(marking.live) >= _WORTH_SETTLING else set()
        return marking, False


def _by_space(spaces: list[Space], marked: list[HeapObject], settled: Settled | None) -> tuple[Live, dict[int, Prefix]]:
    """The live objects of each space by address, apart from those in a prefix that cannot move."""
    lists: list[list[HeapObject]] = [[] for _ in range(OUTSIDE + 1)]
    for item in chain(marked, settled.scattered if settled else ()):
        lists[item.space].append(item)
    prefixes = {}
    if settled:
        old, eden = settled.prefixes
        if spaces[0].capacity - old.size - sum(map(SIZE, lists[OLD])) >= eden.first_move:
            settled.scattered += eden.members
            lists[EDEN] += eden.members
            settled.prefixes[1] = Prefix(spaces[1], (), 0)
        prefixes = {prefix.space: prefix for prefix in settled.prefixes if prefix.size}
    return [sorted(lists[space.index], key=ADDRESS) for space in spaces], prefixes


def _moved(spaces: list[Space], live: Live, prefixes: Iterable[Prefix]) -> Moved:
    """`live` is still in the order of before the compaction, but its objects have their new spaces."""
    moved: Moved = {
        (group, prefix.space, 0, prefix.space, "stayed"): list(both)
        for prefix in prefixes
        for group, both in prefix.sums.items()
    }
    for space, items in zip(spaces, live, strict=True):
        for target, run in groupby(items, attrgetter("space")):
            ages: dict[int, list[HeapObject]] = {}
            if space.index in SURVIVORS or target in SURVIVORS:
                for item in run:
                    ages.setdefault(item.age, []).append(item)
            else:
                ages[0] = list(run)
            for age, alike in ages.items():
                for group, (count, size) in by_group(alike).items():
                    why = "stayed" if target == space.index else "compacted"
                    both = moved.setdefault((group, space.index, age, target, why), [0, 0])
                    both[0] += count
                    both[1] += size
    return moved
