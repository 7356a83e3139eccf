"""Objects, and the spaces that hold them."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from gcwhy.hotspot.sizing import align_up
from gcwhy.simulator.heap.records import Origin

# Values of HeapObject.space. A young collection decides the fate of those below OLD. HUMONGOUS is for G1's large
# arrays of primitives, which it can free without moving. A store into an OLD object makes it DIRTY, as a card table
# would. OUTSIDE objects take no room: the JDK's constants, and garbage that a marking has found.
EDEN, SURVIVOR_0, SURVIVOR_1, HUMONGOUS, OLD, DIRTY, OUTSIDE = range(7)
SURVIVORS = (SURVIVOR_0, SURVIVOR_1)


class Group:
    """The objects of one origin. `count` and `bytes` are those placed in eden that no step has shown yet."""

    __slots__ = ("bytes", "count", "origin", "sample")

    def __init__(self, origin: Origin) -> None:
        self.origin = origin
        self.count = self.bytes = 0
        self.sample: HeapObject | None = None  # the first of those


class HeapObject:
    """The heap sets the slots. A subclass gives `size`, `group` and `refs`, the objects that this one refers to."""

    __slots__ = ("address", "age", "mark", "space")
    address: int  # from the bottom of its space, or of G1's heap
    age: int
    mark: object  # the token of the last marking that reached it
    space: int

    group: Group
    refs: Any
    size: int
    count = 1  # more in a crowd, which stands for many small objects that live and die together
    allocations = 1  # that a real JVM makes for it
    holds_references = True
    is_reference = False


class Reference(HeapObject):
    """`strength` is soft, weak, final or phantom. `timestamp` is the soft reference clock at its last use."""

    __slots__ = ("referent", "strength", "timestamp")
    referent: HeapObject | None
    strength: str
    timestamp: float
    is_reference = True


def children(parent: HeapObject) -> list[HeapObject]:
    refs = parent.refs
    return list(filter(None, refs)) if refs else []


def strongly_held(item: HeapObject) -> list[HeapObject]:
    """What it keeps alive in a collection that does not treat it as a Reference."""
    if isinstance(item, Reference) and item.referent:
        return [*children(item), item.referent]
    return children(item)


def by_group(items: Iterable[HeapObject]) -> dict[Group, list[int]]:
    """The count and the bytes of each origin."""
    sums: dict[Group, list[int]] = {}
    for item in items:
        if both := sums.get(item.group):
            both[0] += item.count
            both[1] += item.size
        else:
            sums[item.group] = [item.count, item.size]
    return sums


Contents = dict[tuple[Group, int], list[int]]  # (group, age) to [count, bytes]


class Space:
    """One range of addresses, filled from the bottom."""

    def __init__(self, index: int, address: int, capacity: int) -> None:
        self.index = index
        self.address = address
        self.capacity = capacity
        self.used = 0
        self.contents: Contents = {}

    @property
    def free(self) -> int:
        return self.capacity - self.used

    @property
    def region_count(self) -> int:
        return 0

    def allocate(self, size: int) -> int | None:
        address = self.used
        if address + size > self.capacity:
            return None
        self.used = address + size
        return address

    def add(self, group: Group, age: int, count: int, size: int) -> None:
        key = (group, age if self.index in SURVIVORS else 0)
        both = self.contents.setdefault(key, [0, 0])
        both[0] += count
        both[1] += size
        if both[0] <= 0:
            del self.contents[key]

    def ages(self) -> dict[int, int]:
        """The bytes of each age, the youngest first."""
        ages: dict[int, int] = {}
        for (_, age), (_, size) in self.contents.items():
            ages[age] = ages.get(age, 0) + size
        return dict(sorted(ages.items()))

    def clear(self) -> None:
        self.used = 0
        self.contents = {}


@dataclass(frozen=True)
class ObjectLayout:
    """Sizes on a 64-bit JVM. The defaults are those with compressed references."""

    header: int = 12
    array_header: int = 16
    reference: int = 4
    alignment: int = 8

    def instance_size(self, field_bytes: int) -> int:
        return align_up(self.header + field_bytes, self.alignment)

    def array_size(self, element_bytes: int, length: int) -> int:
        return align_up(self.array_header + element_bytes * length, self.alignment)
