"""Spares a run of full collections the work that each would repeat.

Before an OutOfMemoryError, hundreds of them find the same objects alive in the same places. Those objects are still
alive as long as the roots that led to them are there, and none of their references has been overwritten.
"""

from collections.abc import Iterable, Sequence
from itertools import compress, repeat
from operator import attrgetter, is_, is_not, ne

from gcwhy.simulator.heap.spaces import Group, HeapObject, Space, by_group
from gcwhy.simulator.heap.tracing import Marking

_REFS, _MARK = attrgetter("refs"), attrgetter("mark")


class Prefix(HeapObject):
    """The settled objects at the bottom of a space, as one that compaction leaves where it is."""

    __slots__ = ("first_move", "members", "size", "sums")

    def __init__(self, space: Space, ordered: Iterable[HeapObject], move_span: int) -> None:
        self.address, self.size, self.space = 0, 0, space.index
        self.members: list[HeapObject] = []
        self.first_move = 0  # the bytes that would have to fit in old for any of them to move there
        for item in ordered:
            if item.address != self.size:
                break
            self.members.append(item)
            self.size += item.size
            if item.address < move_span:
                self.first_move = self.size
        self.sums: dict[Group, list[int]] = by_group(self.members)


class Settled:
    """The objects that `anchors` kept alive in a full collection."""

    def __init__(self, anchors: set[HeapObject], marking: Marking, count: int) -> None:
        """They are the first `count` that `marking` found."""
        self._anchors, self._marking = anchors, marking
        found, self._others = marking.live[:count], marking.live[count:]
        self.parents = [item for item in found if item.refs or item.is_reference]
        self._cells = [(item, list(item.refs)) for item in self.parents if item.refs and type(item.refs) is not tuple]
        # In the order of real memory, each later scan of a hash table's objects misses the cache far less.
        self._objects = sorted(found, key=id)
        self._holders = [item for item in self._objects if type(item).refs is not None and item.holds_references]
        self._refs = list(map(_REFS, self._holders))
        self._references = [item for item in self.parents if item.is_reference]
        self.prefixes: list[Prefix] = []
        self.scattered: list[HeapObject] = []  # the settled objects that are in no prefix

    def locate(self, spaces: Sequence[Space], ordered: Iterable[HeapObject], move_span: int) -> None:
        """After that collection. A compaction moves together the objects that start within `move_span` bytes."""
        rest = set(self._objects)
        settled = [item for item in ordered if item in rest]
        for space in spaces:
            self.prefixes.append(Prefix(space, (item for item in settled if item.space == space.index), move_span))
            rest.difference_update(self.prefixes[-1].members)
        self.scattered = [item for item in settled if item in rest]

    def resume(self, marking: Marking, roots: list[HeapObject]) -> bool:
        """Marks only what is not settled. False where that is no longer possible, or no longer worth it."""
        if not self._anchors.issubset(roots) or len(self._others) > len(self._objects) // 4:
            return False
        if not all(map(is_, map(_MARK, self._objects), repeat(self._marking.token))):
            return False
        added = self._added()
        if added is None:
            return False
        for item in self._others:
            item.mark = None
        marking.carry_on(self._marking, self._references)
        marking.trace([*roots, *added])
        self._others = marking.live
        return True

    def _added(self) -> list[HeapObject] | None:
        """What settled objects have come to refer to. None if any has let go of something."""
        differ = map(ne, self._refs, map(_REFS, self._holders), strict=True)
        changed = sorted(compress(range(len(self._holders)), differ), key=lambda index: self._holders[index].address)
        pairs = [(self._refs[index] or (), list(self._holders[index].refs or ())) for index in changed]
        added: list[HeapObject] = []
        for before, after in (*pairs, *((cells, list(item.refs)) for item, cells in self._cells)):
            differs = list(map(is_not, before, after, strict=False))
            if len(after) < len(before) or any(compress(before, differs)):
                return None
            added += filter(None, (*compress(after, differs), *after[len(before) :]))
        return added
