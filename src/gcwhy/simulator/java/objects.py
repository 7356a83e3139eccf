"""Java's objects on the simulated heap: instances, arrays and strings."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property
from operator import attrgetter
from typing import Any

from gcwhy.hotspot import releases
from gcwhy.messages import Message
from gcwhy.simulator.heap.spaces import Group, ObjectLayout, Reference
from gcwhy.simulator.java.classes import Class, Method, default_value, field_bytes
from gcwhy.simulator.java.source import parts
from gcwhy.simulator.java.types import WIDTHS, Type, array_of, is_subtype
from gcwhy.simulator.java.values import Array, JavaObject, String, UntouchedArray, keep_off_heap
lazy from gcwhy.simulator.java.machine import Machine

_DESCRIPTORS = dict(zip(WIDTHS, "ZBSCIJFD", strict=True))
_MAX_LENGTH = 2**31 - 3
_EAGER_LENGTH = 256  # up to which an array of references gets its cells at once
_WITH_PAYLOAD = ("Throwable", "StringBuilder", "StringBuffer", "Class", "Field", "Thread")


@dataclass(frozen=True)
class Site:
    """Where the program allocates. Library code has no line."""

    name: str | Message | None
    line: int | None
    file: str | None = None


IN_LIBRARY = Site(None, None)


class VTable(dict[Method, Callable[..., Any]]):
    def __init__(self, machine: Machine, klass: Class) -> None:
        self.machine, self.klass = machine, klass

    def __missing__(self, declared: Method) -> Callable[..., Any]:
        function = self[declared] = self.machine.deep(lambda: self.machine.linker.dispatch(self.klass, declared))
        return function


class Objects:
    def __init__(self, machine: Machine, layout: ObjectLayout) -> None:
        self._machine, self._program, self.layout = machine, machine.program, layout
        self._heap = machine.heap
        self._arrays: dict[Type, Class] = {}
        self._interned: dict[str, JavaObject] = {}
        self._mirrors: dict[Class, JavaObject] = {}
        self._library_groups: dict[str, Group] = {}
        self._like: dict[Class, Callable[[int], Array]] = {}
        self._library_shapes: dict[Class, type[JavaObject]] = {}
        self._string_shell = layout.instance_size(12)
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
            return self._heap.group(site.name, type_name, site.line, file=site.file)
        if isinstance(site.name, Message):
            return self._heap.group(site.name, None, None, role="jvm")
        if type_name not in self._library_groups:
            self._library_groups[type_name] = self._heap.group(None, type_name, None)
        return self._library_groups[type_name]

    def shape(self, klass: Class, site: Site) -> type[JavaObject]:
        """The Python class of the instances from one site. Its `admit` gives one room in the TLAB, if there is any."""
        if site == IN_LIBRARY and klass in self._library_shapes:
            return self._library_shapes[klass]
        klass = self.class_of(klass.type)
        slots = ["identity", *(field.slot for field in klass.layout)]
        references = [field.slot for field in klass.layout if field.type.is_reference]
        name = klass.name if klass.name and not klass.is_library else klass.binary_name.split(".")[-1]
        name = "lambda" if klass.kind == "lambda" else name
        attributes = {
            "klass": klass,
            "size": self.layout.instance_size(sum(field_bytes(f.type, self.layout.reference) for f in klass.layout)),
            "group": self.group(name, site),
            # With "nothing", attrgetter gives a tuple for a single field too.
            "refs": property(attrgetter(*references, "nothing")) if references else None,
            "nothing": None,
            "admit": self._heap.bump,
        }
        if any(map(klass.extends, _WITH_PAYLOAD)):
            slots.append("payload")
        bases = (JavaObject, Reference) if klass.extends("Reference") else (JavaObject,)
        shape = type("Instance", bases, {**attributes, "__slots__": slots})
        if site == IN_LIBRARY:
            self._library_shapes[klass] = shape
        return shape

    def _blank(self, klass: Class) -> JavaObject:
        item = self._machine.deep(lambda: self.shape(klass, IN_LIBRARY))()
        for slot, value in initial_values(klass).items():
            setattr(item, slot, value)
        return item

    def new(self, klass: Class) -> JavaObject:
        """An instance on which no constructor has run. Compiled code does the same without a call."""
        item = self._blank(klass)
        if not self._heap.bump(item):
            self._machine.place(item)
        if self.is_finalizable(klass):
            self._machine.references.register_finalizer(item)
        return item

    def is_finalizable(self, klass: Class) -> bool:
        finalize = klass.implementation(self.library("Object").methods["finalize"][0])
        return bool(finalize and not finalize.owner.is_library and parts(finalize.body))

    def array_allocator(self, type_: Type, site: Site) -> Callable[[int], Array]:
        assert type_.element
        klass, group, machine = self.class_of(type_), self.group(str(type_.erased), site), self._machine
        width, mask = field_bytes(type_.element, self.layout.reference), self.layout.alignment - 1
        header = self.layout.array_header + mask
        bump, place, references = machine.heap.bump, machine.place, type_.element.is_reference

        def allocate(length: int) -> Array:
            if not 0 <= length <= _MAX_LENGTH:
                if length < 0:
                    detail = str(length) if machine.heap.jdk in releases.DETAILED_ARRAY_ERRORS else None
                    raise machine.exceptions.new("NegativeArraySizeException", detail)
                raise machine.deep(lambda: machine.heap.array_too_long(length))
            eager = references and length <= _EAGER_LENGTH
            item = Array() if eager else UntouchedArray()
            item.klass, item.size, item.group, item.length = klass, header + length * width & ~mask, group, length
            if eager:
                item.refs = item.cells = [None] * length
            else:
                item.refs = None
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
                    machine.budget.charge(25)
                    array.cells[index] = inner(*rest)
                    machine.heap.stored_into(array)
            return array

        return allocate

    def array_like(self, klass: Class, length: int) -> Array:
        if klass not in self._like:
            assert klass.base
            self._like[klass] = self.array_allocator(klass.base, IN_LIBRARY)
        return self._like[klass](length)

    def array(self, element: Type, length: int) -> Array:
        return self.array_like(self.class_of(array_of(element)), length)

    def char_bytes(self, text: str) -> int:
        return len(text) * (1 if self.compact_strings and (text.isascii() or max(text) <= "\xff") else 2)

    def string_size(self, text: str) -> int:
        """With its array."""
        mask = self.layout.alignment - 1
        return self._string_shell + (self.layout.array_header + self.char_bytes(text) + mask & ~mask)

    def string_allocator(self, site: Site) -> Callable[[str | None], JavaObject | None]:
        klass, group, machine = self.library("String"), self.group("String", site), self._machine
        size_of, bump = self.string_size, machine.heap.bump

        def allocate(text: str | None) -> JavaObject | None:
            if text is None:
                return None
            if len(text) > 256:
                machine.budget.charge_text(len(text))
            item = String()
            item.klass, item.group, item.payload = klass, group, text
            item.size = size_of(text)
            if not bump(item):
                machine.place(item)
            return item

        return allocate

    def concatenator(self, site: Site) -> Callable[..., JavaObject | None]:
        """JDK 8 joins through a StringBuilder, whose outgrown arrays are garbage; later ones size the result first."""
        string, machine = self.string_allocator(site), self._machine
        garbage = self.array_allocator(array_of(Type("char")), replace(site, name="StringBuilder"))

        def through_builder(*pieces: str) -> JavaObject | None:
            capacity, length = 16, 0
            machine.threads.current.pins.append(garbage(capacity + 12))  # with the builder itself
            try:
                for piece in pieces:
                    length += len(piece)
                    if length > capacity:
                        capacity = max(2 * capacity + 2, length)
                        machine.threads.current.pins[-1] = garbage(capacity)
                return directly(*pieces)
            finally:
                machine.threads.current.pins.pop()

        def directly(*pieces: str) -> JavaObject | None:
            if len(pieces) > 4:
                machine.budget.charge_text(sum(map(len, pieces)))
            return string("".join(pieces))

        return directly if machine.heap.jdk in releases.INDY_CONCATENATION else through_builder

    def outside(self, klass: Class, payload: Any = None) -> JavaObject:
        """An object that takes no room on the simulated heap, as it is part of the start-up figures."""
        item = self._blank(klass)
        keep_off_heap(item)
        if payload is not None:
            item.payload = payload
        return item

    @cached_property
    def _string_class(self) -> Class:
        return self.library("String")

    def outside_string(self, text: str | None) -> JavaObject | None:
        if text is None:
            return None
        item = String()
        item.klass, item.size, item.payload = self._string_class, 0, text
        keep_off_heap(item)
        return item

    def outside_array(self, element: Type, length: int) -> Array:
        array = UntouchedArray()
        array.klass, array.size, array.length, array.refs = self.class_of(array_of(element)), 0, length, None
        keep_off_heap(array)
        return array

    def intern(self, text: str) -> JavaObject:
        string = self._interned.get(text) or self.outside_string(text)
        assert string
        return self._interned.setdefault(text, string)

    def literal(self, text: str) -> JavaObject | None:
        return self._interned.get(text)

    def mirror(self, klass: Class) -> JavaObject:
        return self._mirrors.get(klass) or self._mirrors.setdefault(klass, self.outside(self.library("Class"), klass))


def initial_values(klass: Class) -> dict[str, Any]:
    values = {field.slot: default_value(field.type) for field in klass.layout}
    return values | {"referent": None} if klass.extends("Reference") else values


def is_instance(item: JavaObject | None, klass: Class) -> bool:
    if item is None:
        return False
    if klass.kind == "array" and item.klass.kind == "array" and klass.base:
        return is_subtype(item.klass.base, klass.base)
    return klass in item.klass.ancestors


def _descriptor(type_: Type) -> str:
    if type_.element:
        return "[" + _descriptor(type_.element)
    return f"L{type_.klass.binary_name};" if type_.klass else _DESCRIPTORS[type_.name]
