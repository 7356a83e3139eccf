"""What a name means: a local, a field of this or an enclosing object, a captured variable, or a class."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace

from tree_sitter import Node

from gcwhy.simulator.java.classes import Class, Field
from gcwhy.simulator.java.compiler.context import Local, MethodContext, Value
from gcwhy.simulator.java.compiler.conversions import typed
from gcwhy.simulator.java.compiler.linking import initialize
from gcwhy.simulator.java.source import brief, of_type, part, text_of
from gcwhy.simulator.java.types import INT, Type


@dataclass
class Place:
    """Something that can be read and assigned. Its `operands` must be held while the new value is computed."""

    type: Type
    load: Callable[[], Value]
    store: Callable[[Value], None] | None = None
    operands: tuple[Value, ...] = ()


def enclosing(ctx: MethodContext) -> Iterator[tuple[Class, Callable[[], Value]]]:
    """This class and those around it, each with a way to get its instance."""
    klass: Class | None = ctx.klass
    while klass:
        yield klass, lambda klass=klass: instance_of(ctx, klass)  # type: ignore[misc]
        klass = klass.outer


def instance_of(ctx: MethodContext, wanted: Class) -> Value:
    klass, code = ctx.klass, "v0"
    while not ctx.method.static and klass is not wanted and klass.inner and klass.outer:
        klass.uses_outer = True
        klass, code = klass.outer, f"{code}.{klass.fields['this$0'].slot}"
    if ctx.method.static or klass is not wanted:
        raise ctx.error("no_instance", name=wanted.name)
    return Value(code, wanted.type, stable=code == "v0")


def own_class(ctx: MethodContext) -> Class:
    """The class that `this` means. A lambda has none of its own."""
    return next(klass for klass, _ in enclosing(ctx) if klass.kind != "lambda")


def local_place(ctx: MethodContext, local: Local) -> Place:
    return Place(
        local.type,
        lambda: local.constant or Value(f"v{local.slot}", local.type),
        lambda value: ctx.store(local, value),
    )


def variable(ctx: MethodContext, name: str) -> Place | None:
    if name in ctx.locals:
        return local_place(ctx, ctx.locals[name])
    for klass, instance in enclosing(ctx):
        found = None if klass.kind == "lambda" else find_field(klass.type, name)
        if not found and name in klass.captured:
            found = klass.fields[f"val${name}"], klass.captured[name]
        if found:
            return field_place(ctx, *found, None if found[0].static else instance())
    for holder in statically_imported(ctx, name):
        if (found := find_field(holder, name)) and found[0].static:
            return field_place(ctx, *found, None)
    return None


def is_imported(ctx: MethodContext, name: str) -> bool:
    """Whether a name that cannot be found may come from a library, and so is no mistake."""
    if ctx.klass.is_library:
        return False
    file = ctx.program.files[ctx.klass.source]
    return name in file.imports or any(member == "*" for _, member in file.static_imports)


def statically_imported(ctx: MethodContext, name: str) -> list[Type]:
    imports = () if ctx.klass.is_library else ctx.program.files[ctx.klass.source].static_imports
    holders = (ctx.program.qualified(holder, ctx.klass) for holder, member in imports if member in (name, "*"))
    return [Type(klass.name, klass) for klass in holders if klass]


def field_place(ctx: MethodContext, field: Field, type_: Type, receiver: Value | None) -> Place:
    if field.static:
        constant = ctx.linker.constant_field(field)
        if constant is None:
            initialize(ctx, field.owner)
        cell = f"{ctx.linker.constant(field.owner.statics)}.{field.slot}"
        return Place(type_, lambda: constant or Value(cell, type_), lambda v: ctx.emit(f"{cell} = {v.code}"))
    if receiver is None:
        raise ctx.error("no_instance", name=field.owner.name)
    holder = ctx.simple(receiver)

    def store(value: Value) -> None:
        ctx.emit(f"{holder.code}.{field.slot} = {value.code}")
        write_barrier(ctx, holder, value)

    return Place(type_, lambda: Value(f"{holder.code}.{field.slot}", type_), store, (holder,))


def write_barrier(ctx: MethodContext, holder: Value, stored: Value) -> None:
    if stored.type.is_reference and stored.code != "None":
        ctx.emit(f"if {holder.code}.space == OLD: remember({holder.code})")


def element_place(ctx: MethodContext, array: Value, index: Value) -> Place:
    """Both must be simple."""
    element = array.type.element
    if element is None:
        raise ctx.error("not_array", name=str(array.type))

    def cell() -> str:
        a, i = array.code, index.code
        return f"{a}.cells[{i} if 0 <= {i} < {a}.length else out_of_bounds({a}, {i})]"

    def store(value: Value) -> None:
        ctx.emit(f"{cell()} = {value.code}")
        write_barrier(ctx, array, value)

    return Place(element, lambda: Value(cell(), element), store, (array, index))


def place_of(ctx: MethodContext, node: Node) -> Place:
    found = place_or_class(ctx, node)
    if isinstance(found, Type):
        raise ctx.error("unknown_name", node, name=brief(node))
    return found


def value_or_class(ctx: MethodContext, node: Node) -> Value | Type:
    found = place_or_class(ctx, node)
    return found if isinstance(found, Type) else replace(found.load())


def place_or_class(ctx: MethodContext, node: Node) -> Place | Type:
    if node.type == "identifier":
        name = text_of(node)
        if found := variable(ctx, name) or ctx.program.named(name, ctx.klass, ctx.types):
            return found
        if (name[0].isupper() and not name.isupper()) or is_imported(ctx, name):
            raise ctx.lacking("unknown_class", node, name=name)
        raise ctx.error("unknown_name", node, name=name)
    if node.type == "field_access":
        return _member(ctx, node)
    if node.type == "array_access":
        with ctx.operands():
            array = ctx.hold(ctx.simple(ctx.expression(part(node, "array"))))
            index = ctx.simple(typed(ctx, part(node, "index"), INT))
        return element_place(ctx, array, index)
    if node.type == "super":
        own = own_class(ctx)
        parent = own.ancestors[own.superclass or own]
        value = replace(instance_of(ctx, own), type=parent)
    else:
        value = ctx.expression(node)
    return Place(value.type, lambda: value)


def _member(ctx: MethodContext, node: Node) -> Place | Type:
    name, text = text_of(part(node, "field")), text_of(node)
    first = text.split(".", 1)[0]
    is_package = first.isidentifier() and first.islower() and first not in ("this", "super")
    if is_package and not _is_variable(ctx, first):
        if found := ctx.program.named(text, ctx.klass):
            return found
        if not any(word[:1].isupper() for word in text.split(".")[:-1]):
            if text.split(".")[-1][:1].isupper():
                raise ctx.lacking("unknown_class", node, name=brief(node))
            raise ctx.error("unknown_name", node, name=brief(node))
    if of_type(node, "super") and part(node, "object").type != "super":
        raise ctx.klass.source.unsupported(node)
    holder = value_or_class(ctx, part(node, "object"))
    type_ = holder if isinstance(holder, Type) else holder.type
    if isinstance(holder, Value) and type_.element and name == "length":
        return Place(INT, lambda: Value(f"{holder.code}.length", INT))
    if isinstance(holder, Type) and holder.klass:
        if name == "this":
            outer = instance_of(ctx, holder.klass)
            return Place(outer.type, lambda: outer)
        if nested := holder.klass.inherited_class(name):
            return Type(name, nested)
    if field := find_field(type_, name):
        return field_place(ctx, *field, holder if isinstance(holder, Value) else None)
    fault = ctx.lacking if type_.klass and type_.klass.is_library else ctx.error
    raise fault("unknown_field", node, name=name, holder=str(type_))


def _is_variable(ctx: MethodContext, name: str) -> bool:
    holders = [*(klass.type for klass, _ in enclosing(ctx)), *statically_imported(ctx, name)]
    captured = any(name in klass.captured for klass, _ in enclosing(ctx))
    return name in ctx.locals or captured or any(find_field(holder, name) for holder in holders)


def find_field(holder: Type, name: str) -> tuple[Field, Type] | None:
    for ancestor in holder.supertypes():
        if ancestor.klass and (field := ancestor.klass.fields.get(name)):
            return field, field.type.substitute(ancestor.bindings)
    return None
