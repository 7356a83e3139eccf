"""How Java's objects are held in Python.

An instance's fields are the slots `f0`, `f1` and so on. What all the objects of one allocation site share (class, size,
group) is in a Python class made for that site, so that a small object takes about 100 bytes.
"""

import mmap
from collections.abc import Iterator
from operator import itemgetter
from typing import Any

from gcwhy.hotspot.sizing import align_up
from gcwhy.simulator.heap.spaces import OUTSIDE, HeapObject
from gcwhy.simulator.java.types import WIDTHS
from gcwhy.units import K

FORMATS: dict[str, Any] = dict(zip(WIDTHS, "?bhHiqfd", strict=True))
LONGEST_LIST = 50_000_000  # elements; a longer array of references is kept sparse


class Watchable:
    """What the program can read or assign. `loops.probe` watches an iteration by giving this class two hooks."""

    __slots__ = ()


class Statics(Watchable):
    """A class's static fields."""


class JavaObject(Watchable, HeapObject):
    __slots__ = ()
    identity: int  # the identity hash, once asked for
    klass: Any
    payload: Any  # of a class whose state the simulator keeps in Python
    f0: Any
    f1: Any


class String(JavaObject):
    """A string and its array of characters are modelled as one object. The `payload` is its text."""

    __slots__ = ("__weakref__", "group", "identity", "klass", "payload", "size")
    refs = None
    allocations = 2
    holds_references = False


class Array(JavaObject):
    __slots__ = ("cells", "group", "identity", "klass", "length", "refs", "size")
    cells: Any  # a list or SparseCells of references, which are its `refs` too, or a memoryview of primitives
    length: int

    @property
    def holds_references(self) -> bool:  # type: ignore[override]
        return bool(self.klass.base.element.is_reference)


class UntouchedArray(Array):
    """It takes real memory only once the program looks at its `cells`, and then becomes an Array."""

    __slots__ = ()

    def __getattr__(self, name: str) -> Any:
        if name != "cells":
            raise AttributeError(name)
        element = self.klass.base.element
        self.klass.vtable.machine.budget.charge(self.size // 256)
        if element.is_reference:
            self.refs = self.cells = [None] * self.length if self.length <= LONGEST_LIST else SparseCells()
        else:
            size = max(8, align_up(self.length * WIDTHS[element.name], 8))
            # The system backs an anonymous mapping only where it is written.
            memory = bytearray(size) if size < 64 * K else mmap.mmap(-1, size, access=mmap.ACCESS_COPY)
            self.cells = memoryview(memory).cast(FORMATS[element.name])
        self.__class__ = Array  # type: ignore[assignment]
        return self.cells


class Crowd(HeapObject):
    """Stands for `count` small objects that a fast-forwarded loop put in an array or a chain."""

    __slots__ = ("count", "group", "refs", "size")

    def __getattr__(self, name: str) -> Any:
        raise CrowdTouched


class CrowdTouched(Exception):
    """The program wants one object out of a crowd, so it must run again with every object made."""


class SparseCells:
    """The elements of an array that is mostly empty, or mostly filled with crowds."""

    def __init__(self) -> None:
        self.elements: dict[int, Any] = {}
        self.crowds: list[Crowd] = []
        self.crowded = range(0)  # from the first crowd's first element to the last one's last
        self.end = 0  # no element from here on has been assigned

    def __getitem__(self, index: int) -> Any:
        if self.crowded.start <= index < self.crowded.stop:
            raise CrowdTouched
        return self.elements.get(index)

    def __setitem__(self, index: int, item: Any) -> None:
        if self.crowded.start <= index < self.crowded.stop:
            raise CrowdTouched
        self.elements[index] = item
        self.end = max(self.end, int(index) + 1)

    def __iter__(self) -> Iterator[Any]:
        """What the collector follows."""
        return iter([*self.elements.values(), *self.crowds])

    def __len__(self) -> int:
        return len(self.elements) + len(self.crowds)

    def crowd(self, indexes: range, crowds: list[Crowd]) -> None:
        self.crowds += crowds
        self.crowded = range(self.crowded.start if self.crowded else indexes.start, indexes.stop)
        self.end = max(self.end, indexes.stop)


def is_sparse(array: Array) -> bool:
    return isinstance(array.refs, SparseCells) or array.length > LONGEST_LIST


def sparse_cells(array: Array) -> SparseCells:
    """Turns the array's elements into the sparse form."""
    if not isinstance(array.refs, SparseCells):
        cells = SparseCells()
        cells.elements = dict(filter(itemgetter(1), enumerate(array.refs or ())))
        cells.end = max(cells.elements, default=-1) + 1
        array.__class__ = Array
        array.refs = array.cells = cells
    return array.refs


def copy_sparse(source: Array, start: int, target: Array, to: int, length: int) -> None:
    """System.arraycopy. Crowds move only as a whole and to the same indexes, as when a list grows."""
    old, new = sparse_cells(source), sparse_cells(target)
    if old.crowds or new.crowds:
        if new.crowds or start or to or length < old.crowded.stop:
            raise CrowdTouched
        new.crowd(old.crowded, old.crowds)
    copied = {index - start + to: item for index, item in old.elements.items() if start <= index < start + length}
    new.elements = {index: item for index, item in new.elements.items() if not to <= index < to + length} | copied
    new.end = max(new.end, max(copied, default=-1) + 1)


def keep_off_heap(item: HeapObject) -> bool:
    """In place of `Heap.bump`, for an object that takes no room on the simulated heap."""
    item.space, item.age, item.mark = OUTSIDE, 0, 0
    return True
