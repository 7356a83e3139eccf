"""Whole methods, constructors and initializers."""

from dataclasses import replace
from functools import partial

from tree_sitter import Node

from gcwhy.simulator.java.classes import CONSTRUCTOR, Field, Method
from gcwhy.simulator.java.compiler import arrays, calls, creation, expressions, operators
from gcwhy.simulator.java.compiler.context import ALLOCATION_STEPS, Line, MethodContext, Rule, Value
from gcwhy.simulator.java.compiler.conversions import typed
from gcwhy.simulator.java.compiler.creation import construct, enum_constant, referenced_call
from gcwhy.simulator.java.compiler.linking import site
from gcwhy.simulator.java.compiler.names import field_place, instance_of, local_place, own_class
from gcwhy.simulator.java.compiler.statements import (
    leave,
    meter,
    statement,
    statements,
    switch_expression,
    synchronized,
)
from gcwhy.simulator.java.source import part, parts, text_of
from gcwhy.simulator.java.types import VOID
lazy from gcwhy.simulator.java.machine import Machine

_EXPRESSIONS: dict[str, Rule] = {
    **dict.fromkeys(expressions.LITERALS, expressions.literal_expression),
    **dict.fromkeys(("identifier", "field_access", "array_access"), expressions.named_value),
    "parenthesized_expression": lambda ctx, node, expected: ctx.expression(parts(node)[0], expected),
    "this": lambda ctx, _node, _expected: instance_of(ctx, own_class(ctx)),
    "cast_expression": expressions.cast_expression,
    "class_literal": expressions.class_literal,
    "binary_expression": operators.binary_expression,
    "unary_expression": operators.unary_expression,
    "ternary_expression": operators.ternary_expression,
    "assignment_expression": operators.assignment_expression,
    "update_expression": operators.update_expression,
    "instanceof_expression": operators.instanceof_expression,
    "method_invocation": calls.method_invocation,
    "object_creation_expression": creation.object_creation_expression,
    "lambda_expression": creation.lambda_expression,
    "method_reference": creation.lambda_expression,
    "array_creation_expression": arrays.array_creation_expression,
    "array_initializer": arrays.array_initializer,
    "switch_expression": switch_expression,
}


def compile_method(machine: Machine, method: Method) -> list[Line]:
    """The lines of a Python function named `method`."""
    ctx = MethodContext(machine, method, _EXPRESSIONS)
    receiver = [] if method.static else [("this", ctx.klass.type)]
    parameters = [ctx.declare(name, type_) for name, type_ in [*receiver, *method.parameters]]
    for parameter in parameters:
        ctx.assigned(parameter)
    ctx.emit("")
    if "native" in method.modifiers:
        _native(ctx, [local_place(ctx, parameter).load() for parameter in parameters])
    elif method.name == CONSTRUCTOR:
        _constructor(ctx, parts(method.body))
    elif method.body is None:
        _initializers(ctx, static=True)
    elif "synchronized" in method.modifiers:
        mirror = Value(ctx.linker.constant(ctx.objects.mirror(ctx.klass)), ctx.program.library_type("Class"))
        synchronized(ctx, mirror if method.static else instance_of(ctx, ctx.klass), method.body)
    elif method.body.type == "block":
        statement(ctx, method.body)
    else:
        ctx.attempt(partial(_lambda_body, ctx, method.body))
    meter(ctx, 0, ": refuel()" if ctx.klass.is_library else ": safepoint()")
    header = f"def method({', '.join(f'v{parameter.slot}' for parameter in parameters)}):"
    prologue = ["global fuel", *(f"{flag} = False" for flag in ctx.flags)]
    first = replace(ctx.lines[0], steps=0)
    return [replace(first, depth=0, code=header), *(replace(first, code=code) for code in prologue), *ctx.lines]


def constant_of(machine: Machine, field: Field) -> Value | None:
    ctx = MethodContext(machine, Method("<clinit>", field.owner, field.owner.node, modifiers={"static"}), _EXPRESSIONS)
    value = typed(ctx, field.value, field.type) if field.value else None
    return value if value and value.constant is not None and not ctx.lines else None


def _lambda_body(ctx: MethodContext, body: Node) -> None:
    value = referenced_call(ctx, body) if body == ctx.method.node else ctx.expression(body, ctx.method.returns)
    leave(ctx, None if ctx.method.returns == VOID else value)


def _native(ctx: MethodContext, arguments: list[Value]) -> None:
    """Strings go in and come out as Python's own."""
    function = ctx.linker.constant(ctx.machine.natives.find(ctx.method))
    codes = [f"{value.code}.payload" if value.type.is_library("String") else value.code for value in arguments]
    code = f"{function}({', '.join(codes)})"
    ctx.emit(f"if watching: watch_native({ctx.linker.constant(ctx.method)}, {', '.join(v.code for v in arguments)})")
    if ctx.method.returns.is_library("String"):
        objects = ctx.objects
        maker = objects.outside_string if ctx.klass.name == "Vm" else objects.string_allocator(site(ctx))
        code = f"{ctx.linker.constant(maker)}({code})"
    ctx.emit(f"return {code}", ALLOCATION_STEPS if ctx.method.returns.is_reference else 5)


def _constructor(ctx: MethodContext, body: list[Node]) -> None:
    explicit = body.pop(0) if body and body[0].type == "explicit_constructor_invocation" else None
    delegates = explicit is not None and text_of(part(explicit, "constructor")) == "this"
    called = ctx.klass if delegates else ctx.klass.superclass
    # An anonymous class's creator has run the superclass's constructor.
    if called and ctx.klass.kind != "anonymous":
        ctx.node = explicit or ctx.node
        this = instance_of(ctx, ctx.klass)
        construct(ctx, this, ctx.klass.ancestors[called], explicit and part(explicit, "arguments"))
    if not delegates:
        parameters, ctx.locals = ctx.locals, type(ctx.locals)()
        _initializers(ctx, static=False)
        ctx.locals = parameters
    statements(ctx, body)


def _initializers(ctx: MethodContext, *, static: bool) -> None:
    """Field initializers and blocks, in the order written."""
    fields = iter(ctx.klass.fields.values())
    for member in ctx.klass.members:
        if member.type == ("static_initializer" if static else "block"):
            statement(ctx, parts(member)[0] if static else member)
        declarators = [member] if member.type == "enum_constant" else member.children_by_field_name("declarator")
        for _, field in zip(declarators, fields, strict=False):
            if field.value and field.static == static:
                _initialize_field(ctx, field, field.value)


def _initialize_field(ctx: MethodContext, field: Field, node: Node) -> None:
    ctx.node = node
    with ctx.labelled(field.name):
        value = enum_constant(ctx, node, field.index) if node.type == "enum_constant" else typed(ctx, node, field.type)
    place = field_place(ctx, field, field.type, None if field.static else instance_of(ctx, ctx.klass))
    assert place.store
    place.store(value)
