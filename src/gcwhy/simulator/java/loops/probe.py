"""Watches one round of a loop: what it allocates, what it changes, and whether it does anything else."""

import sys
from collections.abc import Iterable, Sequence
from typing import Any

from gcwhy.simulator.heap.spaces import HeapObject
from gcwhy.simulator.java.classes import Method
from gcwhy.simulator.java.loops.linear import Horizon, stride_of
from gcwhy.simulator.java.values import Array, JavaObject, String, Watchable

# Native methods by what they do. Any other one, such as printing or sleeping, ends the probe.
_SIZE_ONLY = {"create", "concat", "length", "getBytes", "text", "splice", "isWide", "toString", "compactStrings"}
_READING = {"getClass", "arrayLike", "releaseHas", "radix", "floatBits", "doubleBits", "parseInteger", "parseReal"}
_READING_CLASSES = {"Math", "Character", "Class", "String"}
_WRITING = {"arraycopy", "fill", "copy", "hashCode", "identityHashCode", "intern"}
_BUILDERS = {"StringBuilder", "StringBuffer"}

_read, _write = object.__getattribute__, object.__setattr__
Place = tuple[Any, str]  # an object, or a class's statics, and a field's slot


class Probe:
    def __init__(self, namespace: dict[str, Any], earlier: Probe | None) -> None:
        self._namespace = namespace
        self._earlier = earlier.new if earlier else {}
        self.horizon = Horizon()
        self.new: dict[Any, None] = {}
        self.used: set[Any] = set()  # those of which a field was read, or an element read or assigned
        self.before: dict[Place, Any] = {}  # what each assigned field of an older object held at first
        self.appended: list[tuple[Array, int, Any]] = []  # new objects stored in an older array, at a linear index
        self.links: list[
            tuple[Any, str, Any]
        ] = []  # holder, slot and held, between this round's objects and the last's
        self.published: list[Any] = []  # stored in an older object, or handed to the JVM

    def hook(self) -> None:
        def assign(item: Any, name: str, value: Any) -> None:
            if name == "age":  # the heap has given it room
                self.new[item] = None
            elif _is_field(name) and sys._getframe(1).f_globals is self._namespace:
                self._assigned(item, name, value)
            _write(item, name, value)

        def read(item: Any, name: str) -> Any:
            if sys._getframe(1).f_globals is not self._namespace:
                return _read(item, name)
            if item in self._earlier and name != "space":  # it may carry a changing value from round to round
                self.spoil()
            if name == "cells" or _is_field(name):
                self.used.add(item)
            return _WatchedCells(self, item) if name == "cells" else _read(item, name)

        Watchable.__setattr__, Watchable.__getattribute__ = assign, read  # type: ignore[method-assign]
        self._namespace["watching"] = True

    def unhook(self) -> None:
        if self._namespace["watching"]:
            del Watchable.__setattr__, Watchable.__getattribute__
            self._namespace["watching"] = False

    def spoil(self) -> None:
        self.horizon.limit(0)

    def _assigned(self, item: Any, slot: str, value: Any) -> None:
        is_object = isinstance(value, HeapObject)
        if is_object and item in self.new and value in self._earlier:
            self.links.append((item, slot, value))
            self.published.append(item)
        elif is_object and item in self._earlier and value in self.new and getattr(item, slot) is None:
            self.links.append((item, slot, value))
            self.published.append(value)
            return
        elif item in self._earlier or (is_object and value in self._earlier):
            self.spoil()
        if any(holder is item and linked == slot and held is not value for holder, linked, held in self.links):
            self.spoil()
        if item not in self.new and hasattr(item, slot):  # or else it is being set up
            self.before.setdefault((item, slot), getattr(item, slot))
            self.published.append(value)

    def stored(self, array: Array, index: int, value: Any) -> None:
        """Into an array."""
        is_object = isinstance(value, HeapObject)
        if array in self.new:
            if stride_of(index) or stride_of(value) or (is_object and value in self._earlier):
                self.spoil()
            return
        self.published.append(value)
        if stride_of(index) == 1 and is_object and value in self.new:
            self.appended.append((array, int(index), value))
        else:
            self.spoil()

    def native(self, method: Method, arguments: Sequence[Any]) -> bool:
        """False if the probe cannot go on."""
        name, owner = method.name, method.owner.name
        objects = [item for item in arguments if isinstance(item, JavaObject)]
        self.used.update(objects)
        if name != "text" and any(map(stride_of, arguments)):
            self.spoil()
        if any(item in self._earlier for item in objects) or (self.horizon.text_varies and name not in _SIZE_ONLY):
            self.spoil()
        if owner in _BUILDERS or (name in _WRITING and (owner != "String" or name == "intern")):
            if name == "intern" or any(item not in self.new and not isinstance(item, String) for item in objects):
                self.spoil()
            if owner not in _BUILDERS:
                self.published += objects
            return True
        return name in _SIZE_ONLY or name in _READING or (owner in _READING_CLASSES and name != "format")

    def reachable(self, starts: Iterable[Any]) -> dict[Any, None]:
        """The new objects among these, and those that they lead to."""
        found: dict[Any, None] = {}
        stack = list(starts)
        while stack:
            item = stack.pop()
            if isinstance(item, HeapObject) and item in self.new and item not in found:
                found[item] = None
                stack += item.refs or ()
        return found


def _is_field(name: str) -> bool:
    return name[0] == "f"


class _WatchedCells:
    def __init__(self, probe: Probe, array: Array) -> None:
        self._probe, self._array = probe, array

    def __getitem__(self, index: int) -> Any:
        if stride_of(index) or any(array is self._array for array, _, _ in self._probe.appended):
            self._probe.spoil()
        return self._array.cells[int(index)]

    def __setitem__(self, index: int, value: Any) -> None:
        self._probe.stored(self._array, index, value)
        self._array.cells[int(index)] = value
