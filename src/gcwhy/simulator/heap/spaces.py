"""Objects, and the spaces that hold them."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from gcwhy.hotspot.sizing import align_up
from gcwhy.simulator.heap.records import Origin

# Values of HeapObject.space. A store into an OLD object makes it DIRTY, as a card table would.
EDEN, SURVIVOR_0, SURVIVOR_1, OLD, DIRTY, OUTSIDE = range(6)


class Group:
    """The objects of one origin. `count` and `bytes` are those placed in eden that no step has shown yet."""

    __slots__ = ("bytes", "count", "origin")

    def __init__(self, origin: Origin) -> None:
        self.origin = origin
        self.count = self.bytes = 0


class HeapObject:
    """Set up by whoever allocates it: a constructor would double the cost of an allocation.

    `refs` has the fields or elements, among which the collector follows the objects; `payload` is the program's own.
    """

    __slots__ = (
        "__weakref__",
        "address",
        "age",
        "group",
        "identity",
        "klass",
        "mark",
        "payload",
        "refs",
        "size",
        "space",
    )
    mark: int
    address: int  # from the bottom of its space
    age: int
    group: Group
    identity: int
    klass: Any
    payload: Any
    refs: Any
    size: int
    space: int


class Reference(HeapObject):
    """`strength` is soft, weak, final or phantom. `timestamp` is the soft reference clock at its last use."""

    __slots__ = ("referent", "strength", "timestamp")
    referent: HeapObject | None
    strength: str
    timestamp: float


def children(parent: HeapObject) -> Iterable[HeapObject]:
    return [child for child in parent.refs if isinstance(child, HeapObject)] if parent.refs else ()


Contents = dict[tuple[Group, int], list[int]]  # (group, age) to [count, bytes]


class Space:
    def __init__(self, index: int, address: int, capacity: int) -> None:
        self.index = index
        self.address = address
        self.capacity = capacity
        self.used = 0
        self.contents: Contents = {}

    @property
    def free(self) -> int:
        return self.capacity - self.used

    def allocate(self, size: int) -> int | None:
        address = self.used
        if address + size > self.capacity:
            return None
        self.used = address + size
        return address

    def add(self, group: Group, age: int, count: int, size: int) -> None:
        key = (group, age if self.index in (SURVIVOR_0, SURVIVOR_1) else 0)
        tally = self.contents.setdefault(key, [0, 0])
        tally[0] += count
        tally[1] += size
        if tally[0] <= 0:
            del self.contents[key]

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
