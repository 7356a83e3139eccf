"""What a name means: a local, a field of this or an enclosing object, a captured variable, or a class."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace

from tree_sitter import Node

from gcwhy.simulator.java.classes import Class, Field
from gcwhy.simulator.java.compiler.conversions import Conversions
from gcwhy.simulator.java.compiler.emitter import Local, Value
from gcwhy.simulator.java.source import brief, of_type, part, text_of
from gcwhy.simulator.java.types import INT, Type


@dataclass
class Place:
    """Something that can be read and assigned. Its `operands` must be held while the new value is computed."""

    type: Type
    load: Callable[[], Value]
    store: Callable[[Value], None] | None = None
    operands: tuple[Value, ...] = ()


class Names(Conversions):
    def enclosing(self) -> Iterator[tuple[Class, Callable[[], Value]]]:
        """This class and those around it, each with a way to get its instance."""
        klass: Class | None = self.klass
        while klass:
            yield klass, lambda klass=klass: self.instance_of(klass)  # type: ignore[misc]
            klass = klass.outer

    def instance_of(self, wanted: Class) -> Value:
        klass, code = self.klass, "v0"
        while not self.method.static and klass is not wanted and klass.inner and klass.outer:
            klass.uses_outer = True
            klass, code = klass.outer, f"{code}.refs[{klass.fields['this$0'].index}]"
        if self.method.static or klass is not wanted:
            raise self.error("no_instance", name=wanted.name)
        return Value(code, wanted.type, stable=code == "v0")

    def own_class(self) -> Class:
        """The class that `this` means. A lambda has none of its own."""
        return next(klass for klass, _ in self.enclosing() if klass.kind != "lambda")

    def local_place(self, local: Local) -> Place:
        return Place(
            local.type,
            lambda: local.constant or Value(f"v{local.slot}", local.type),
            lambda value: self.store(local, value),
        )

    def variable(self, name: str) -> Place | None:
        if name in self.locals:
            return self.local_place(self.locals[name])
        for klass, instance in self.enclosing():
            found = None if klass.kind == "lambda" else find_field(klass.type, name)
            if not found and name in klass.captured:
                found = klass.fields[f"val${name}"], klass.captured[name]
            if found:
                return self.field_place(*found, None if found[0].static else instance())
        for holder in self.statically_imported(name):
            if (found := find_field(holder, name)) and found[0].static:
                return self.field_place(*found, None)
        return None

    def statically_imported(self, name: str) -> list[Type]:
        imports = () if self.klass.is_library else self.program.static_imports
        return [
            t for holder, member in imports if member in (name, "*") and (t := self.program.named(holder, self.klass))
        ]

    def initialize(self, klass: Class) -> None:
        """A class runs its static initializers when it is first used."""
        if not klass.ready and klass not in self.klass.ancestors and any(k.initializer for k in klass.ancestors):
            name = self.machine.constant(klass)
            self.emit(f"{name}.ready or initialize({name})")

    def field_place(self, field: Field, type_: Type, receiver: Value | None) -> Place:
        if field.static:
            constant = self.machine.constant_field(field)
            if constant is None:
                self.initialize(field.owner)
            cell = f"{self.machine.constant(field.owner.statics)}[{field.index}]"
            return Place(type_, lambda: constant or Value(cell, type_), lambda v: self.emit(f"{cell} = {v.code}"))
        if receiver is None:
            raise self.error("no_instance", name=field.owner.name)
        holder = self.simple(receiver)

        def store(value: Value) -> None:
            self.emit(f"{holder.code}.refs[{field.index}] = {value.code}")
            self.write_barrier(holder, value)

        return Place(type_, lambda: Value(f"{holder.code}.refs[{field.index}]", type_), store, (holder,))

    def write_barrier(self, holder: Value, stored: Value) -> None:
        if stored.type.is_reference and stored.code != "None":
            self.emit(f"if {holder.code}.space == OLD: remember({holder.code})")

    def element_place(self, array: Value, index: Value) -> Place:
        """Both must be simple."""
        element = array.type.element
        if element is None:
            raise self.error("not_array", name=str(array.type))

        def cell() -> str:
            a, i = array.code, index.code
            return f"{a}.cells[{i} if 0 <= {i} < {a}.length else out_of_bounds({a}, {i})]"

        def store(value: Value) -> None:
            self.emit(f"{cell()} = {value.code}")
            self.write_barrier(array, value)

        return Place(element, lambda: Value(cell(), element), store, (array, index))

    def place(self, node: Node) -> Place:
        found = self.place_or_class(node)
        if isinstance(found, Type):
            raise self.error("unknown_name", node, name=brief(node))
        return found

    def value_or_class(self, node: Node) -> Value | Type:
        found = self.place_or_class(node)
        return found if isinstance(found, Type) else replace(found.load())

    def place_or_class(self, node: Node) -> Place | Type:
        if node.type == "identifier":
            name = text_of(node)
            if found := self.variable(name) or self.program.named(name, self.klass, self.types):
                return found
            raise self.error(
                "unknown_class" if name[0].isupper() and not name.isupper() else "unknown_name", node, name=name
            )
        if node.type == "field_access":
            return self._member(node)
        if node.type == "array_access":
            with self.operands():
                array = self.hold(self.simple(self.expression(part(node, "array"))))
                index = self.simple(self.typed(part(node, "index"), INT))
            return self.element_place(array, index)
        if node.type == "super":
            own = self.own_class()
            parent = own.ancestors[own.superclass or own]
            value = replace(self.instance_of(own), type=parent)
        else:
            value = self.expression(node)
        return Place(value.type, lambda: value)

    def _member(self, node: Node) -> Place | Type:
        name, text = text_of(part(node, "field")), text_of(node)
        first = text.split(".", 1)[0]
        is_package = first.isidentifier() and first.islower() and first not in ("this", "super")
        if is_package and not self._is_variable(first):
            if found := self.program.named(text, self.klass):
                return found
            if not any(word[:1].isupper() for word in text.split(".")[:-1]):
                raise self.error("unknown_class" if first == "java" else "unknown_name", node, name=brief(node))
        if of_type(node, "super") and part(node, "object").type != "super":
            raise self.klass.source.unsupported(node)
        holder = self.value_or_class(part(node, "object"))
        type_ = holder if isinstance(holder, Type) else holder.type
        if isinstance(holder, Value) and type_.element and name == "length":
            return Place(INT, lambda: Value(f"{holder.code}.length", INT))
        if isinstance(holder, Type) and holder.klass:
            if name == "this":
                outer = self.instance_of(holder.klass)
                return Place(outer.type, lambda: outer)
            if nested := holder.klass.inherited_class(name):
                return Type(name, nested)
        if field := find_field(type_, name):
            return self.field_place(*field, holder if isinstance(holder, Value) else None)
        raise self.error("unknown_field", node, name=name, holder=str(type_))

    def _is_variable(self, name: str) -> bool:
        holders = [*(klass.type for klass, _ in self.enclosing()), *self.statically_imported(name)]
        captured = any(name in klass.captured for klass, _ in self.enclosing())
        return name in self.locals or captured or any(find_field(holder, name) for holder in holders)


def find_field(holder: Type, name: str) -> tuple[Field, Type] | None:
    for ancestor in holder.supertypes():
        if ancestor.klass and (field := ancestor.klass.fields.get(name)):
            return field, field.type.substitute(ancestor.bindings)
    return None
