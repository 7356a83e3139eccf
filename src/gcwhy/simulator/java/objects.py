"""Java's objects on the simulated heap: instances, arrays and strings."""

import mmap
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any

from gcwhy.hotspot import releases
from gcwhy.hotspot.sizing import align_up
from gcwhy.messages import Message
from gcwhy.simulator.heap.spaces import OUTSIDE, Group, HeapObject, ObjectLayout, Reference
from gcwhy.simulator.java.classes import Class, Method, default_value, field_bytes
from gcwhy.simulator.java.types import Type, array_of, is_subtype
from gcwhy.units import K

if TYPE_CHECKING:
    from gcwhy.simulator.java.machine import Machine

_FORMATS: dict[str, Any] = dict(
    zip(("boolean", "byte", "short", "char", "int", "long", "float", "double"), "?bhHiqfd", strict=True)
)
_DESCRIPTORS = dict(zip(_FORMATS, "ZBSCIJFD", strict=True))
_MAX_LENGTH = 2**31 - 3


@dataclass(frozen=True)
class Site:
    """Where the program allocates. Library code has no line."""

    name: str | Message | None
    line: int | None


class Array(HeapObject):
    """Its `cells` take real memory only once the program touches them; until then `payload` is None."""

    __slots__ = ("cells", "length")
    cells: Any
    length: int

    def __getattr__(self, name: str) -> Any:
        if name != "cells":
            raise AttributeError(name)
        element = self.klass.base.element
        if element.is_reference:
            self.klass.vtable.machine.charge(2 * self.length)
            self.refs = self.cells = [None] * self.length
        else:
            self.klass.vtable.machine.charge(self.size // 256)
            size = max(8, align_up(self.length * field_bytes(element, 0), 8))
            # The system backs an anonymous mapping only where it is written.
            memory = bytearray(size) if size < 64 * K else mmap.mmap(-1, size, access=mmap.ACCESS_COPY)
            self.cells = memoryview(memory).cast(_FORMATS[element.name])
        self.payload = self.cells
        return self.cells


class VTable(dict[Method, Callable[..., Any]]):
    def __init__(self, machine: "Machine", klass: Class) -> None:
        self.machine, self.klass = machine, klass

    def __missing__(self, declared: Method) -> Callable[..., Any]:
        function = self[declared] = self.machine.deep(lambda: self.machine.dispatch(self.klass, declared))
        return function


class Objects:
    def __init__(self, machine: "Machine", layout: ObjectLayout) -> None:
        self._machine, self._program, self.layout = machine, machine.program, layout
        self._spaces = machine.heap.spaces
        self._arrays: dict[Type, Class] = {}
        self._interned: dict[str, HeapObject] = {}
        self._mirrors: dict[Class, HeapObject] = {}
        self._library_groups: dict[str, Group] = {}
        self._like: dict[Class, Callable[[int], Array]] = {}
        self._cloners: dict[Class, Callable[[], HeapObject]] = {}
        self.compact_strings = machine.heap.flags.on("CompactStrings")

    def class_of(self, type_: Type) -> Class:
        """Ready for instances."""
        if type_.element and (type_ := type_.erased) not in self._arrays:
            root = self.library("Object")
            made = self._arrays[type_] = Class(self._program, root.source, root.node, None, "array")
            made.base, made.binary_name = type_, _descriptor(type_)
        klass = type_.klass or self._arrays[type_]
        if klass.vtable is None:
            klass.vtable = VTable(self._machine, klass)
        return klass

    def library(self, name: str) -> Class:
        return self.class_of(self._program.library_type(name))

    def group(self, type_name: str, site: Site) -> Group:
        if site.line is not None:
            return self._spaces.group(site.name, type_name, site.line)
        if isinstance(site.name, Message):
            return self._spaces.group(site.name, None, None, "jvm")
        if type_name not in self._library_groups:
            self._library_groups[type_name] = self._spaces.group(None, type_name, None)
        return self._library_groups[type_name]

    def instance_allocator(self, klass: Class, site: Site) -> Callable[[], HeapObject]:
        klass = self.class_of(klass.type)
        size = self.layout.instance_size(sum(field_bytes(field.type, self.layout.reference) for field in klass.layout))
        defaults = [default_value(field.type) for field in klass.layout]
        kind = Reference if self.library("Reference") in klass.ancestors else HeapObject
        group = self.group(
            klass.name if klass.name and not klass.is_library else klass.binary_name.split(".")[-1], site
        )
        bump, place = self._machine.heap.bump, self._machine.place

        def allocate() -> HeapObject:
            item = kind()
            item.klass, item.size, item.group, item.refs = klass, size, group, defaults[:] if defaults else None
            if not bump(item):
                place(item)
            return item

        def allocate_reference() -> HeapObject:
            item = allocate()
            assert isinstance(item, Reference)
            item.referent = None
            return item

        finalize = klass.implementation(self.library("Object").methods["finalize"][0])
        if finalize and not finalize.owner.is_library and finalize.body and finalize.body.named_children:
            return lambda: self._machine.references.register_finalizer(
                (allocate_reference if kind is Reference else allocate)()
            )
        return allocate_reference if kind is Reference else allocate

    def array_allocator(self, type_: Type, site: Site) -> Callable[[int], Array]:
        assert type_.element
        klass, group, machine = self.class_of(type_), self.group(str(type_.erased), site), self._machine
        width, mask = field_bytes(type_.element, self.layout.reference), self.layout.alignment - 1
        header = self.layout.array_header + mask
        bump, place = machine.heap.bump, machine.place

        def allocate(length: int) -> Array:
            if not 0 <= length <= _MAX_LENGTH:
                if length < 0:
                    detail = str(length) if machine.heap.jdk in releases.DETAILED_ARRAY_ERRORS else None
                    raise machine.exceptions.new("NegativeArraySizeException", detail)
                raise machine.deep(lambda: machine.heap.array_too_long(length))
            item = Array()
            item.klass, item.size, item.group, item.length = klass, header + length * width & ~mask, group, length
            item.refs = item.payload = None
            if not bump(item):
                place(item)
            return item

        return allocate

    def nested_array_allocator(self, type_: Type, rank: int, site: Site) -> Callable[..., Array]:
        """Takes one length per dimension. Each row is an object of its own."""
        outer = self.array_allocator(type_, site)
        if rank == 1 or not type_.element:
            return outer
        inner, machine = self.nested_array_allocator(type_.element, rank - 1, site), self._machine

        def allocate(length: int, *rest: int) -> Array:
            array = outer(length)
            with machine.pinned(array):
                for index in range(length):
                    machine.charge(25)
                    array.cells[index] = inner(*rest)
                    machine.heap.stored_into(array)
            return array

        return allocate

    def array_like(self, klass: Class, length: int) -> Array:
        if klass not in self._like:
            assert klass.base
            self._like[klass] = self.array_allocator(klass.base, Site(None, None))
        return self._like[klass](length)

    def cloner(self, klass: Class) -> Callable[[], HeapObject]:
        if klass not in self._cloners:
            self._cloners[klass] = self.instance_allocator(klass, Site(None, None))
        return self._cloners[klass]

    def array(self, element: Type, length: int) -> Array:
        return self.array_like(self.class_of(array_of(element)), length)

    def char_bytes(self, text: str) -> int:
        return len(text) * (1 if self.compact_strings and (text.isascii() or max(text) <= "\xff") else 2)

    def string_allocator(self, site: Site) -> Callable[[str | None], HeapObject | None]:
        """A string and its array of characters are modelled as one object."""
        klass, group, machine = self.library("String"), self.group("String", site), self._machine
        shell = self.layout.instance_size(12)

        def allocate(text: str | None) -> HeapObject | None:
            if text is None:
                return None
            if len(text) > 256:
                machine.charge_text(len(text))
            item = HeapObject()
            item.klass, item.group, item.refs, item.payload = klass, group, None, text
            item.size = shell + self.layout.array_size(1, self.char_bytes(text))
            if not machine.heap.bump(item):
                machine.place(item)
            return item

        return allocate

    def concatenator(self, site: Site) -> Callable[..., HeapObject | None]:
        """JDK 8 joins through a StringBuilder, whose outgrown arrays are garbage; later ones size the result first."""
        string, machine = self.string_allocator(site), self._machine
        garbage = self.array_allocator(array_of(Type("char")), Site("StringBuilder", site.line))

        def through_builder(*pieces: str) -> HeapObject | None:
            capacity, length = 16, 0
            machine.pins.append(garbage(capacity + 12))  # with the builder itself
            try:
                for piece in pieces:
                    length += len(piece)
                    if length > capacity:
                        capacity = max(2 * capacity + 2, length)
                        machine.pins[-1] = garbage(capacity)
                return directly(*pieces)
            finally:
                machine.pins.pop()

        def directly(*pieces: str) -> HeapObject | None:
            if len(pieces) > 4:
                machine.charge_text(sum(map(len, pieces)))
            return string("".join(pieces))

        return directly if machine.heap.jdk in releases.INDY_CONCATENATION else through_builder

    def outside(self, klass: Class, payload: Any = None) -> HeapObject:
        """An object that takes no room on the simulated heap, as it is part of the start-up figures."""
        item = HeapObject()
        item.klass, item.space, item.size, item.payload = self.class_of(klass.type), OUTSIDE, 0, payload
        item.mark, item.refs = 0, [default_value(field.type) for field in klass.layout]
        return item

    @cached_property
    def _string_class(self) -> Class:
        return self.library("String")

    def outside_string(self, text: str | None) -> HeapObject | None:
        if text is None:
            return None
        item = HeapObject()
        item.klass, item.space, item.size, item.refs, item.payload = self._string_class, OUTSIDE, 0, None, text
        item.mark = 0
        return item

    def intern(self, text: str) -> HeapObject:
        return self._interned.get(text) or self._interned.setdefault(text, self.outside(self._string_class, text))

    def literal(self, text: str) -> HeapObject | None:
        return self._interned.get(text)

    def mirror(self, klass: Class) -> HeapObject:
        return self._mirrors.get(klass) or self._mirrors.setdefault(klass, self.outside(self.library("Class"), klass))


def is_instance(item: HeapObject | None, klass: Class) -> bool:
    if item is None:
        return False
    if klass.kind == "array" and item.klass.kind == "array" and klass.base:
        return is_subtype(item.klass.base, klass.base)
    return klass in item.klass.ancestors


def _descriptor(type_: Type) -> str:
    if type_.element:
        return "[" + _descriptor(type_.element)
    return f"L{type_.klass.binary_name};" if type_.klass else _DESCRIPTORS[type_.name]
