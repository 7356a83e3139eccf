"""New arrays, with their lengths or their elements."""

from collections.abc import Sequence
from dataclasses import replace

from tree_sitter import Node

from gcwhy.simulator.java.classes import with_dimensions
from gcwhy.simulator.java.compiler.context import ALLOCATION_STEPS, MethodContext, Value
from gcwhy.simulator.java.compiler.conversions import convert, typed
from gcwhy.simulator.java.compiler.linking import site
from gcwhy.simulator.java.compiler.names import write_barrier
from gcwhy.simulator.java.source import part, parts, text_of
from gcwhy.simulator.java.types import INT, Type, array_of


def array_creation_expression(ctx: MethodContext, node: Node, _expected: Type | None) -> Value:
    dimensions = node.children_by_field_name("dimensions")
    sized = [parts(child)[-1] for child in dimensions if child.type == "dimensions_expr"]
    element = ctx.resolve(part(node, "type"))
    if not sized:
        return array_initializer(ctx, part(node, "value"), with_dimensions(element, node))
    type_ = array_of(element, len(sized) + sum(text_of(d).count("[") for d in dimensions if d.type == "dimensions"))
    with ctx.operands():
        lengths = [ctx.hold(typed(ctx, child, INT)) for child in sized]
    ctx.node = node
    return new_array(ctx, type_, [length.code for length in lengths])


def new_array(ctx: MethodContext, type_: Type, lengths: list[str]) -> Value:
    allocator = ctx.objects.nested_array_allocator(type_, len(lengths), site(ctx))
    return ctx.compute(f"{ctx.linker.constant(allocator)}({', '.join(lengths)})", type_, ALLOCATION_STEPS)


def array_initializer(ctx: MethodContext, node: Node, expected: Type | None) -> Value:
    if not expected or not expected.element:
        raise ctx.error("not_array", node, name=str(expected or "var"))
    return array_from(ctx, expected, parts(node))


def array_from(ctx: MethodContext, type_: Type, elements: Sequence[Value | Node]) -> Value:
    assert type_.element
    with ctx.operands():
        array = ctx.hold(new_array(ctx, type_, [str(len(elements))]))
        for index, element in enumerate(elements):
            value = (
                typed(ctx, element, type_.element)
                if isinstance(element, Node)
                else convert(ctx, replace(element), type_.element)
            )
            ctx.emit(f"{array.code}.cells[{index}] = {value.code}")
            write_barrier(ctx, array, value)
    return array
