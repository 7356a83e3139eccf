"""Widening, narrowing, boxing and casts."""

import math
from typing import Any

from tree_sitter import Node

from gcwhy.simulator.java.compiler.context import MethodContext, Value
from gcwhy.simulator.java.compiler.linking import initialize, invoke
from gcwhy.simulator.java.types import (
    BOOLEAN,
    BOXES,
    CHAR,
    DOUBLE,
    FLOAT,
    INT,
    LONG,
    NULL,
    VOID,
    WIDTHS,
    Type,
    is_subtype,
)

TEXT = Type("text")  # a Python string on its way into a concatenation


def wrapped(code: str, type_: Type) -> str:
    """Java's overflow."""
    if type_ in (FLOAT, DOUBLE):
        return f"to_float({code})" if type_ == FLOAT else f"({code})"
    bits = 8 * WIDTHS[type_.name]
    half, mask = 1 << bits - 1, (1 << bits) - 1
    return f"(({code}) & {mask})" if type_ == CHAR else f"((({code}) + {half} & {mask}) - {half})"


def literal(ctx: MethodContext, constant: Any, type_: Type) -> Value:
    if isinstance(constant, str):
        code = ctx.linker.constant(constant if type_ == TEXT else ctx.objects.intern(constant))
    else:
        code = f"({constant!r})" if math.isfinite(constant) else ctx.linker.constant(constant)
    return Value(code, type_, stable=True, constant=constant)


def folded(ctx: MethodContext, code: str, type_: Type, *operands: Value) -> Value:
    """Computed now if the operands are constants."""
    if all(operand.constant is not None for operand in operands):
        try:
            return literal(ctx, ctx.linker.evaluate(code), type_)
        except ZeroDivisionError:
            pass
    return ctx.pure(code, type_)


def boxed_type(ctx: MethodContext, type_: Type) -> Type:
    return ctx.program.library_type(BOXES[type_.name]) if type_.name in BOXES and not type_.klass else type_


def unbox(ctx: MethodContext, value: Value) -> Value:
    primitive = value.type.unboxed
    return value if primitive is value.type else ctx.pure(f"{value.code}.f0", primitive)


def typed(ctx: MethodContext, node: Node, target: Type) -> Value:
    return convert(ctx, ctx.expression(node, target), target)


def condition(ctx: MethodContext, node: Node) -> Value:
    return typed(ctx, node, BOOLEAN)


def convert(ctx: MethodContext, value: Value, target: Type, *, cast: bool = False) -> Value:
    """As in an assignment, or a cast. Object passes for anything, since generic inference here is partial."""
    source = value.type
    if source == target and source != VOID:
        return value
    if source.is_reference and target.is_reference:
        if is_subtype(source, target) or (source.is_library("Object") and not cast):
            return Value(value.code, target, value.stable, value.constant if target.is_library("String") else None)
        if cast:
            return ctx.compute(f"cast({value.code}, {runtime_class(ctx, target)})", target)
    elif source.is_reference and source != NULL and target.name in WIDTHS:
        if source.unboxed is source and (cast or source.is_library("Object")):
            value = convert(ctx, value, boxed_type(ctx, target), cast=True)
        if value.type.unboxed is not value.type:
            return convert(ctx, unbox(ctx, value), target, cast=cast)
    elif target.is_reference and source.name in WIDTHS:
        if target.unboxed is not target:
            value = convert(ctx, value, target.unboxed)
        return convert(ctx, _box(ctx, value), target)
    elif source.is_numeric and target.is_numeric:
        constant_int = value.constant is not None and is_subtype(source, INT)
        if cast or constant_int or is_subtype(source, target):
            return folded(ctx, _numeric_conversion(value.code, source, target), target, value)
    raise ctx.error("mismatch", source=str(source), target=str(target))


def runtime_class(ctx: MethodContext, type_: Type) -> str:
    return ctx.linker.constant(ctx.objects.class_of(type_))


def _numeric_conversion(code: str, source: Type, target: Type) -> str:
    if not target.is_integral:
        return f"{'to_float' if target == FLOAT else 'float'}({code})"
    if not source.is_integral:
        code = f"truncate({code}, {64 if target == LONG else 32})"
    return code if is_subtype(source, target) else wrapped(code, target)


def _box(ctx: MethodContext, value: Value) -> Value:
    box = boxed_type(ctx, value.type)
    assert box.klass
    initialize(ctx, box.klass)
    return invoke(ctx, box.klass.methods["valueOf"][0], [value], box)
