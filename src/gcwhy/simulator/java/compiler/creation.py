"""Everything that makes an instance: `new`, enum constants, local classes and lambdas."""

from dataclasses import replace

from tree_sitter import Node

from gcwhy.simulator.java.classes import CONSTRUCTOR, Class, Method
from gcwhy.simulator.java.compiler.arrays import new_array
from gcwhy.simulator.java.compiler.calls import (
    Argument,
    Candidate,
    call,
    find_methods,
    functional_method,
    held_arguments,
    lambda_parameters,
    prepare,
)
from gcwhy.simulator.java.compiler.context import ALLOCATION_STEPS, MethodContext, Value
from gcwhy.simulator.java.compiler.conversions import boxed_type, convert, literal
from gcwhy.simulator.java.compiler.linking import first_use, initialize, invoke, site
from gcwhy.simulator.java.compiler.names import (
    enclosing,
    local_place,
    own_class,
    value_or_class,
    variable,
    write_barrier,
)
from gcwhy.simulator.java.objects import initial_values
from gcwhy.simulator.java.source import identifiers, modifiers, of_type, part, parts, text_of
from gcwhy.simulator.java.types import INT, VOID, Type, is_subtype, unify


def object_creation_expression(ctx: MethodContext, node: Node, expected: Type | None) -> Value:
    type_node, body = part(node, "type"), of_type(node, "class_body")
    with ctx.operands():
        outer = None if node.children[0].type == "new" else ctx.hold(ctx.expression(node.children[0]))
        nested = outer and outer.type.klass and outer.type.klass.inherited_class(text_of(type_node))
        type_ = Type(nested.name, nested) if nested else ctx.resolve(type_node)
        klass = type_.klass
        abstract = klass and (klass.kind == "interface" or "abstract" in modifiers(klass.node))
        if not klass or type_.variable or klass.kind == "enum" or (abstract and not body):
            raise ctx.error("cannot_create", name=str(type_))
        diamond = type_node.type == "generic_type" and not type_.arguments
        if diamond and body and expected:
            type_ = replace(type_, arguments=expected.arguments)
        if klass.is_library and klass.name == "String":  # a string is made in one piece, by a factory
            return call(ctx, type_, None, "create", held_arguments(ctx, part(node, "arguments")))
        made = allocate(ctx, local_class(ctx, body, "anonymous", type_) if body else klass, outer)
        return construct(ctx, made, type_, part(node, "arguments"), expected if diamond else None, diamond)


def enum_constant(ctx: MethodContext, node: Node, ordinal: int) -> Value:
    body = node.child_by_field_name("body")
    with ctx.operands():
        made = allocate(ctx, local_class(ctx, body, "anonymous", ctx.klass.type) if body else ctx.klass)
        name = literal(ctx, text_of(part(node, "name")), ctx.program.library_type("String"))
        ctx.emit(f"{made.code}.f0 = {name.code}; {made.code}.f1 = {ordinal}")
        return construct(ctx, made, ctx.klass.type, node.child_by_field_name("arguments"))


def allocate(ctx: MethodContext, klass: Class, outer: Value | None = None) -> Value:
    """A held object with only its enclosing instance and captured variables set."""
    initialize(ctx, klass)
    new, shape = ctx.temporary(), ctx.linker.constant(ctx.objects.shape(klass, site(ctx)))
    fields = "".join(f"{new}.{slot} = {value}; " for slot, value in initial_values(klass).items())
    ctx.emit(f"{new} = {shape}(); {fields}{shape}.admit({new}) or place({new})", ALLOCATION_STEPS)
    made = ctx.hold(Value(new, klass.type, stable=True))
    if ctx.objects.is_finalizable(klass):
        ctx.emit(f"register_finalizer({new})", ALLOCATION_STEPS)
    for field in klass.layout:
        if field.name == "this$0" and (field.owner.kind != "lambda" or field.owner.uses_outer):
            value = outer or _outer_instance(ctx, field.type)
        elif field.name.startswith("val$") and (captured := variable(ctx, field.name[4:])):
            value = captured.load()
        else:
            continue
        ctx.emit(f"{made.code}.{field.slot} = {value.code}")
        write_barrier(ctx, made, value)
    return made


def _outer_instance(ctx: MethodContext, type_: Type) -> Value:
    for klass, instance in enclosing(ctx):
        if type_.klass in klass.ancestors:
            return instance()
    raise ctx.error("no_instance", name=str(type_))


def construct(
    ctx: MethodContext,
    made: Value,
    type_: Type,
    arguments: Node | None,
    expected: Type | None = None,
    diamond: bool = False,
) -> Value:
    """Runs a constructor of `type_` on the held object, then an anonymous subclass's initializers."""
    assert type_.klass and made.type.klass
    node, klass = ctx.node, type_.klass
    with ctx.operands():
        if klass.kind != "interface":
            given = held_arguments(ctx, arguments)
            ctx.node = node
            candidates = find_methods(type_, CONSTRUCTOR)
            if diamond:
                candidates = [Candidate(c.method, {}, {**klass.variables, **c.free}) for c in candidates]
            method, values, bindings = prepare(ctx, type_, CONSTRUCTOR, candidates, given, expected)
            if diamond and (expected or any(not bindings[name].is_library("Object") for name in klass.variables)):
                type_ = klass.type.substitute(bindings)
            if not is_trivial(method):
                invoke(ctx, method, [replace(made), *values], VOID)
    if made.type.klass.kind == "anonymous" and made.type.klass is not ctx.klass:
        invoke(ctx, made.type.klass.methods[CONSTRUCTOR][0], [replace(made)], VOID)
        return replace(made)
    return replace(made, type=type_)


def local_class(ctx: MethodContext, node: Node, kind: str = "", base: Type | None = None) -> Class:
    """It captures each local that its text names, and what the local classes that it names capture."""
    klass = Class(ctx.program, ctx.klass.source, node, ctx.klass, kind)
    klass.inner = not ctx.method.static and klass.kind not in ("enum", "record", "interface")
    klass.base, klass.visible = base, dict(ctx.types)
    klass.binary_name = ctx.linker.local_name(own_class(ctx), klass)
    named = identifiers(node)
    named |= {x for name in named if name in ctx.types and (k := ctx.types[name].klass) for x in k.captured}
    if node.type == "lambda_expression":
        named -= set(lambda_parameters(node))
    usable = {
        name: local for name, local in ctx.locals.items() if name in named and _is_set(ctx, local.slot, local.type)
    }
    klass.captured = {name: usable[name].type for name in sorted(usable)}
    if kind != "lambda":
        ctx.linker.check_later(klass)
    return klass


def _is_set(ctx: MethodContext, slot: int, type_: Type) -> bool:
    return not type_.is_reference or ctx.state is None or slot in ctx.state


def lambda_expression(ctx: MethodContext, node: Node, expected: Type | None) -> Value:
    """A class with one method, whose body is the lambda's or the call that a method reference stands for."""
    target = expected and functional_method(expected)
    if not expected or not target:
        raise ctx.error("needs_interface")
    types = target.types(len(target.method.parameters))
    names = lambda_parameters(node) if node.type == "lambda_expression" else [f"${i}" for i in range(len(types))]
    if len(names) != len(types):
        raise ctx.error("needs_interface")
    for index, parameter in enumerate(parts(of_type(node, "formal_parameters"))):
        if text_of(parameter).split()[0] != "var":
            types[index] = ctx.program.parameter(parameter, ctx.klass, ctx.types)[1]
    klass = local_class(ctx, node, "lambda", expected)
    returns = target.method.returns.substitute(target.bindings)
    body = node.child_by_field_name("body") or node
    method = Method(target.method.name, klass, node, list(zip(names, types, strict=True)), returns, body)
    klass.methods[method.name] = [method]
    ctx.linker.function(method)
    first_use(ctx, "lambda")
    expected = _with_result(ctx, expected, target, method)
    if not klass.captured and not klass.uses_outer:
        return Value(ctx.linker.constant(ctx.objects.outside(klass)), expected, stable=True)
    with ctx.operands():
        return replace(allocate(ctx, klass), type=expected)


def _with_result(ctx: MethodContext, interface: Type, target: Candidate, method: Method) -> Type:
    """`Function<T, R>` with the `R` that the lambda's body returns, where nothing narrower was asked for."""
    assert interface.klass
    variables = interface.klass.variables
    declared = target.method.returns.substitute(interface.klass.ancestors[target.method.owner].bindings)
    if not declared.variable or declared.name not in variables or not method.returned:
        return interface
    found: dict[str, Type] = {}
    for type_ in method.returned:
        if is_subtype(boxed_type(ctx, type_), method.returns):
            unify(declared, boxed_type(ctx, type_), variables, found)
    return interface.klass.type.substitute(interface.bindings | found)


def referenced_call(ctx: MethodContext, node: Node) -> Value:
    """The body of a method reference's lambda."""
    qualifier, member = node.children[0], node.children[-1]
    is_type = qualifier.type.endswith(("_type", "type_identifier"))
    found = ctx.resolve(qualifier) if is_type else value_or_class(ctx, qualifier)
    with ctx.operands():
        arguments: list[Argument] = [
            ctx.hold(local_place(ctx, ctx.locals[name]).load()) for name, _ in ctx.method.parameters
        ]
        name = text_of(member)
        if isinstance(found, Value):
            return call(ctx, found.type, ctx.hold(found), name, arguments, virtual=qualifier.type != "super")
        if member.type == "new":
            if found.element and isinstance(arguments[0], Value):
                return new_array(ctx, found, [convert(ctx, arguments[0], INT).code])
            if found.is_library("String"):
                return call(ctx, found, None, "create", arguments)
            if not found.klass or found.klass.kind != "class":
                raise ctx.klass.source.unsupported(node)
            made = allocate(ctx, found.klass)
            method, values, _ = prepare(ctx, found, CONSTRUCTOR, find_methods(found, CONSTRUCTOR), arguments, None)
            invoke(ctx, method, [replace(made), *values], VOID)
            return replace(made, type=found)
        static = any(c.method.static and len(c.method.parameters) == len(arguments) for c in find_methods(found, name))
        if static or not arguments or not isinstance(first := arguments[0], Value):
            return call(ctx, found, None, name, arguments)
        return call(ctx, found if first.type.is_library("Object") else first.type, first, name, arguments[1:])


def is_trivial(constructor: Method) -> bool:
    """Whether calling it would do nothing."""
    klass = constructor.owner
    if constructor.body or any(f.value and not f.static for f in klass.fields.values()):
        return False
    inherited = klass.superclass.methods[CONSTRUCTOR] if klass.superclass else []
    return all(map(is_trivial, inherited)) and not any(member.type == "block" for member in klass.members)
