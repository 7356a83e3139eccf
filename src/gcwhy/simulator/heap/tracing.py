"""Finding live objects: the young collection that copies them, and the marking of the whole heap."""

from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from operator import attrgetter

from gcwhy.simulator.heap.spaces import (
    DIRTY,
    EDEN,
    HUMONGOUS,
    OLD,
    OUTSIDE,
    SURVIVOR_0,
    SURVIVOR_1,
    Group,
    HeapObject,
    Reference,
    children,
    strongly_held,
)

Allocator = Callable[[HeapObject], int | None]
# (group, source space, age there, target space, why) to [count, bytes]
Moved = dict[tuple[Group, int, int, int, str], list[int]]
MAX_AGE = 15
ADDRESS, SIZE = attrgetter("address"), attrgetter("size")


@dataclass
class ReferenceFates:
    """What became of the references that a collection met."""

    cleared: list[tuple[Reference, HeapObject]] = field(default_factory=list)  # with the former referent
    finalizable: list[Reference] = field(default_factory=list)
    kept_soft: int = 0


class Tracer(ABC):
    def __init__(self, clears_soft: Callable[[Reference], bool]) -> None:
        self._clears_soft = clears_soft
        self._discovered: list[Reference] = []
        self.fates = ReferenceFates()
        self.work = 0  # objects visited, and a tenth for each reference followed

    @abstractmethod
    def is_alive(self, item: HeapObject) -> bool: ...

    @abstractmethod
    def trace(self, roots: Iterable[HeapObject]) -> None: ...

    def process_soft_references(self) -> None:
        for reference in self._discovered:  # which grows meanwhile
            referent = reference.referent
            if not referent or reference.strength != "soft":
                continue
            if not (self.is_alive(referent) or self._clears_soft(reference)):
                self.fates.kept_soft += 1
                self.trace([referent])

    def process_references(self) -> None:
        """From the strongest kind to the weakest, as each may bring objects back to life."""
        self.process_soft_references()
        self._clear("soft", "weak")
        self.fates.finalizable = self.unreachable("final")
        self.trace([reference.referent for reference in self.fates.finalizable if reference.referent])
        self._clear("soft", "weak", "phantom")

    def keep_referents(self) -> None:
        for reference in self._discovered:
            self.trace(filter(None, [reference.referent]))

    def unreachable(self, *strengths: str) -> list[Reference]:
        return [r for r in self._discovered if r.referent and r.strength in strengths and not self.is_alive(r.referent)]

    def _clear(self, *strengths: str) -> None:
        for reference in self.unreachable(*strengths):
            assert reference.referent
            self.fates.cleared.append((reference, reference.referent))
            reference.referent = None


class Marking(Tracer):
    """Only the latest marking can answer `is_alive`."""

    def __init__(self, clears_soft: Callable[[Reference], bool]) -> None:
        super().__init__(clears_soft)
        self.live: list[HeapObject] = []
        self.parents: list[HeapObject] = []  # those of them that can refer to others
        self.token = object()

    def carry_on(self, earlier: Marking, references: Iterable[HeapObject]) -> None:
        """Whatever still has that marking's mark counts as found, with these among it."""
        self.token = earlier.token
        self._discovered += [item for item in references if isinstance(item, Reference)]

    def is_alive(self, item: HeapObject) -> bool:
        return item.mark is self.token or item.space == OUTSIDE

    def trace(self, roots: Iterable[HeapObject], limit: float = float("inf")) -> None:
        """Gives up once its `work` passes `limit`."""
        token, live, parents = self.token, self.live, self.parents
        found, scanned = list(roots), 0
        before = len(live)
        while found and len(live) + scanned // 10 <= limit:
            level, found = found, []
            for item in level:
                if item.mark is not token:
                    item.mark = token
                    live.append(item)
                    if refs := item.refs:
                        parents.append(item)
                        scanned += len(refs)
                        found += filter(None, refs)
                    if item.is_reference:
                        assert isinstance(item, Reference)
                        self._discovered.append(item)
                        if not refs:
                            parents.append(item)
        self.work += len(live) - before + scanned // 10


class Scavenge(Tracer):
    """Copies each live young object once: to the survivor space if it is young enough and fits, or else to old.

    An object that fits nowhere is `stuck` where it is. With `regional`, as in G1, it is old from then on.
    """

    def __init__(
        self,
        clears_soft: Callable[[Reference], bool],
        to_space: int,
        allocators: tuple[Allocator, Allocator],
        threshold: int,
        *,
        depth_first: bool,
        regional: bool = False,
    ) -> None:
        super().__init__(clears_soft)
        self._to, self._allocators, self._threshold = to_space, allocators, threshold
        self._depth_first, self._regional = depth_first, regional
        self._collected = (EDEN, SURVIVOR_1 if to_space == SURVIVOR_0 else SURVIVOR_0)
        self._old_parents: list[tuple[HeapObject, list[HeapObject]]] = []  # with their children outside old
        self.stuck: dict[HeapObject, None] = {}
        self.humongous: set[HeapObject] = set()  # those that something refers to
        self.from_old: list[HeapObject] = []  # what old objects referred to beforehand
        self.moved: Moved = {}

    def is_alive(self, item: HeapObject) -> bool:
        return item.space not in self._collected or item in self.stuck

    def run(self, roots: Iterable[HeapObject], dirty: list[HeapObject], *, old_first: bool = False) -> list[HeapObject]:
        """Every old object counts as alive. Gives those that still point out of old afterwards."""
        self.from_old = [child for item in sorted(dirty, key=ADDRESS) for child in self._scan(item)]
        self.trace([*self.from_old, *roots] if old_first else [*roots, *self.from_old])
        self.process_references()
        return remembered(self._old_parents)

    def trace(self, roots: Iterable[HeapObject]) -> None:
        survivors: deque[HeapObject] = deque()
        promoted = survivors if self._depth_first else deque()
        if self._depth_first:
            for root in roots:
                self._copy((root,), survivors, promoted)
                while survivors:
                    self._copy(self._scan(survivors.pop()), survivors, promoted)
            return
        self._copy(roots, survivors, promoted)
        while survivors or promoted:
            for queue in (survivors, promoted):
                while queue:
                    self._copy(self._scan(queue.popleft()), survivors, promoted)

    def _scan(self, item: HeapObject) -> list[HeapObject]:
        if item.space >= OLD:  # a young collection discovers only the references that stay in young
            self.work += len(item.refs or ()) // 10
            young = [child for child in strongly_held(item) if child.space < OLD]
            self._old_parents.append((item, young))
            return young
        if isinstance(item, Reference):
            if item.referent and item.referent.space == HUMONGOUS:
                return strongly_held(item)
            self._discovered.append(item)
        return children(item)

    def _copy(self, items: Iterable[HeapObject], survivors: deque[HeapObject], promoted: deque[HeapObject]) -> None:
        in_survivor, in_old = self._allocators
        collected, threshold, moved, stuck = self._collected, self._threshold, self.moved, self.stuck
        for item in items:
            source = item.space
            if source not in collected or (stuck and item in stuck):
                if source == HUMONGOUS:
                    self.humongous.add(item)
                continue
            age, queue = item.age, survivors
            if age < threshold and (address := in_survivor(item)) is not None:
                item.space, item.address, why = self._to, address, "copied"
                item.age = age + 1 if age < MAX_AGE else age
            elif (address := in_old(item)) is not None:
                item.space, item.address, queue = OLD, address, promoted
                why = "overflowed" if age < threshold else "aged"
            else:
                stuck[item], why = None, "stuck"
                if self._regional:
                    item.space = OLD
            if both := moved.get(key := (item.group, source, age, item.space, why)):
                both[0] += item.count
                both[1] += item.size
            else:
                moved[key] = [item.count, item.size]
            self.work += 1
            if item.refs or item.is_reference:
                queue.append(item)


def remembered(old_objects: Iterable[tuple[HeapObject, list[HeapObject]]]) -> list[HeapObject]:
    """Marks as dirty, and gives, the old objects of whose children any is not old."""
    dirty = []
    for item, held in old_objects:
        item.space = OLD
        for child in held:
            if child.space < OLD:
                item.space = DIRTY
                dirty.append(item)
                break
    return dirty
