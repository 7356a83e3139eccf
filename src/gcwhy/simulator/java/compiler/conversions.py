"""Widening, narrowing, boxing, casts, and conversion to text."""

import math
from abc import abstractmethod
from typing import Any

from tree_sitter import Node

from gcwhy.simulator.java.classes import Method
from gcwhy.simulator.java.compiler.emitter import Emitter, Value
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


class Conversions(Emitter):
    @abstractmethod
    def call_library(self, receiver: Value | Type, name: str, *arguments: Value) -> Value: ...

    @abstractmethod
    def invoke(self, method: Method, arguments: list[Value], returns: Type, *, virtual: bool = False) -> Value: ...

    def literal(self, constant: Any, type_: Type) -> Value:
        if isinstance(constant, str):
            code = self.machine.constant(constant if type_ == TEXT else self.machine.objects.intern(constant))
        else:
            code = f"({constant!r})" if math.isfinite(constant) else self.machine.constant(constant)
        return Value(code, type_, stable=True, constant=constant)

    def folded(self, code: str, type_: Type, *operands: Value) -> Value:
        """Computed now if the operands are constants."""
        if all(operand.constant is not None for operand in operands):
            try:
                return self.literal(self.machine.evaluate(code), type_)
            except ZeroDivisionError:
                pass
        return self.pure(code, type_)

    def boxed_type(self, type_: Type) -> Type:
        return self.program.library_type(BOXES[type_.name]) if type_.name in BOXES and not type_.klass else type_

    def unbox(self, value: Value) -> Value:
        primitive = value.type.unboxed
        return value if primitive is value.type else self.pure(f"{value.code}.refs[0]", primitive)

    def typed(self, node: Node, target: Type) -> Value:
        return self.convert(self.expression(node, target), target)

    def condition(self, node: Node) -> Value:
        return self.typed(node, BOOLEAN)

    def convert(self, value: Value, target: Type, *, cast: bool = False) -> Value:
        """As in an assignment, or a cast. Object passes for anything, since generic inference here is partial."""
        source = value.type
        if source == target and source != VOID:
            return value
        if source.is_reference and target.is_reference:
            if is_subtype(source, target) or (source.is_library("Object") and not cast):
                return Value(value.code, target, value.stable, value.constant if target.is_library("String") else None)
            if cast:
                return self.compute(f"cast({value.code}, {self.runtime_class(target)})", target)
        elif source.is_reference and source != NULL and target.name in WIDTHS:
            if source.unboxed is source and (cast or source.is_library("Object")):
                value = self.convert(value, self.boxed_type(target), cast=True)
            if value.type.unboxed is not value.type:
                return self.convert(self.unbox(value), target, cast=cast)
        elif target.is_reference and source.name in WIDTHS:
            if target.unboxed is not target:
                value = self.convert(value, target.unboxed)
            return self.convert(self.call_library(self.boxed_type(value.type), "valueOf", value), target)
        elif source.is_numeric and target.is_numeric:
            constant_int = value.constant is not None and is_subtype(source, INT)
            if cast or constant_int or is_subtype(source, target):
                return self.folded(_numeric_conversion(value.code, source, target), target, value)
        raise self.error("mismatch", source=str(source), target=str(target))

    def runtime_class(self, type_: Type) -> str:
        return self.machine.constant(self.machine.objects.class_of(type_))

    def text(self, value: Value) -> Value:
        """As a concatenation shows it."""
        type_ = value.type
        if type_ == VOID:
            raise self.error("mismatch", source="void", target="String")
        if not type_.is_reference:
            return self.folded(f"{type_.name}_text({value.code})", TEXT, value)
        if value.constant is not None:
            return self.literal(value.constant, TEXT)
        if not type_.is_library("String") and type_ != NULL:
            value = self.call_library(
                self.program.library_type("String"), "valueOf", self.convert(value, self.program.library_type("Object"))
            )
        return self.pure(f"string_text({value.code})", TEXT)


def _numeric_conversion(code: str, source: Type, target: Type) -> str:
    if not target.is_integral:
        return f"{'to_float' if target == FLOAT else 'float'}({code})"
    if not source.is_integral:
        code = f"truncate({code}, {64 if target == LONG else 32})"
    return code if is_subtype(source, target) else wrapped(code, target)
