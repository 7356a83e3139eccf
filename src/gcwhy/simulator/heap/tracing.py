"""Finding live objects: the young collection that copies them, and the marking of a full one."""

from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field

from gcwhy.simulator.heap.spaces import DIRTY, EDEN, OLD, OUTSIDE, Group, HeapObject, Reference, Space, children

Allocator = Callable[[int], int | None]
# (group, source space, age there, target space, why) to [count, bytes]
Moved = dict[tuple[Group, int, int, int, str], list[int]]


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
        self.scanned = 0  # fields and elements

    @abstractmethod
    def is_alive(self, item: HeapObject) -> bool: ...

    @abstractmethod
    def trace(self, roots: Iterable[HeapObject]) -> None: ...

    def process_soft_references(self) -> None:
        done = 0
        while done < len(self._discovered):
            reference = self._discovered[done]
            done += 1
            referent = reference.referent
            if (
                referent
                and reference.strength == "soft"
                and not (self.is_alive(referent) or self._clears_soft(reference))
            ):
                self.fates.kept_soft += 1
                self.trace([referent])

    def process_references(self) -> None:
        """From the strongest kind to the weakest, as each may bring objects back to life."""
        self.process_soft_references()
        self._clear("soft", "weak")
        self.fates.finalizable = self._unreachable("final")
        self.trace([reference.referent for reference in self.fates.finalizable if reference.referent])
        self._clear("soft", "weak", "phantom")

    def _unreachable(self, *strengths: str) -> list[Reference]:
        return [r for r in self._discovered if r.referent and r.strength in strengths and not self.is_alive(r.referent)]

    def _clear(self, *strengths: str) -> None:
        for reference in self._unreachable(*strengths):
            assert reference.referent
            self.fates.cleared.append((reference, reference.referent))
            reference.referent = None


class Marking(Tracer):
    def __init__(self, clears_soft: Callable[[Reference], bool]) -> None:
        super().__init__(clears_soft)
        # A dict keeps the order, so that a run can be repeated exactly.
        self.live: dict[HeapObject, None] = {}

    def is_alive(self, item: HeapObject) -> bool:
        return item in self.live or item.space == OUTSIDE

    def trace(self, roots: Iterable[HeapObject]) -> None:
        live, stack = self.live, list(roots)
        while stack:
            item = stack.pop()
            if item not in live:
                live[item] = None
                if item.refs:
                    self.scanned += len(item.refs)
                    stack += children(item)
                if type(item) is Reference:
                    self._discovered.append(item)


class Scavenge(Tracer):
    """Copies each live young object once: to the survivor space if it is young enough and fits, or else to old."""

    def __init__(
        self,
        clears_soft: Callable[[Reference], bool],
        to_space: Space,
        allocators: tuple[Allocator, Allocator],
        threshold: int,
        *,
        depth_first: bool,
    ) -> None:
        super().__init__(clears_soft)
        self._to, self._allocators, self._threshold, self._depth_first = to_space, allocators, threshold, depth_first
        self._collected = (EDEN, 3 - to_space.index)
        self._in_old: list[HeapObject] = []
        self.stuck: set[HeapObject] = set()  # fit nowhere, so promotion has failed
        self.moved: Moved = {}

    def is_alive(self, item: HeapObject) -> bool:
        return item.space not in self._collected or item in self.stuck

    def run(self, roots: Iterable[HeapObject], dirty: list[HeapObject]) -> list[HeapObject]:
        """Every old object counts as alive. Gives those that still point into young afterwards."""
        self._in_old = sorted(dirty, key=lambda item: item.address)
        self.scanned = sum(len(item.refs or ()) for item in dirty)
        self.trace([*roots, *(child for item in self._in_old for child in strongly_held(item))])
        self.process_references()
        return remembered(self._in_old)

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

    def _scan(self, item: HeapObject) -> Iterable[HeapObject]:
        self.scanned += len(item.refs or ())
        # A young collection discovers only the references that stay in young.
        if item.space == OLD:
            self._in_old.append(item)
            return strongly_held(item)
        if type(item) is Reference:
            self._discovered.append(item)
        return children(item)

    def _copy(self, items: Iterable[HeapObject], survivors: deque[HeapObject], promoted: deque[HeapObject]) -> None:
        in_survivor, in_old = self._allocators
        for item in items:
            source = item.space
            if source not in self._collected or item in self.stuck:
                continue
            size, age, queue = item.size, item.age, survivors
            if age < self._threshold and (address := in_survivor(size)) is not None:
                item.space, item.address, item.age, why = self._to.index, address, min(age + 1, 15), "copied"
            elif (address := in_old(size)) is not None:
                item.space, item.address, queue = OLD, address, promoted
                why = "overflowed" if age < self._threshold else "aged"
            else:
                self.stuck.add(item)
                why = "stuck"
            if counts := self.moved.get(key := (item.group, source, age, item.space, why)):
                counts[0] += 1
                counts[1] += size
            else:
                self.moved[key] = [1, size]
            if item.refs or type(item) is Reference:
                queue.append(item)


def strongly_held(item: HeapObject) -> Iterable[HeapObject]:
    if type(item) is Reference and item.referent:
        return [*children(item), item.referent]
    return children(item)


def remembered(old_objects: Iterable[HeapObject]) -> list[HeapObject]:
    """Marks as dirty, and gives, the old objects that point into young."""
    dirty = []
    for item in old_objects:
        item.space = OLD
        for child in strongly_held(item):
            if child.space < OLD:
                item.space = DIRTY
                dirty.append(item)
                break
    return dirty
