"""Literals, and the expressions that only name or wrap another."""

import re
import textwrap
from dataclasses import replace

from tree_sitter import Node

from gcwhy.simulator.java.arithmetic import to_float, wrap
from gcwhy.simulator.java.compiler.context import MethodContext, Value
from gcwhy.simulator.java.compiler.conversions import convert, literal
from gcwhy.simulator.java.compiler.names import place_of
from gcwhy.simulator.java.source import part, parts, text_of
from gcwhy.simulator.java.text import code_units
from gcwhy.simulator.java.types import BOOLEAN, CHAR, DOUBLE, FLOAT, INT, LONG, NULL, Type

LITERALS: tuple[str, ...] = (
    *("null_literal", "true", "false", "string_literal", "character_literal"),
    *(f"{base}_integer_literal" for base in ("decimal", "hex", "octal", "binary")),
    *("decimal_floating_point_literal", "hex_floating_point_literal"),
)
_BASES = {"decimal": 10, "hex": 16, "octal": 8, "binary": 2}
_ESCAPE = re.compile(r"\\(?:u+([0-9a-fA-F]{4})|([0-3][0-7]{0,2}|[4-7][0-7]?)|(.))", re.DOTALL)
_ESCAPED = {"n": "\n", "t": "\t", "r": "\r", "b": "\b", "f": "\f", "s": " ", "\n": ""}


def named_value(ctx: MethodContext, node: Node, _expected: Type | None) -> Value:
    return place_of(ctx, node).load()


def cast_expression(ctx: MethodContext, node: Node, _expected: Type | None) -> Value:
    type_ = ctx.resolve(part(node, "type"))
    return convert(ctx, ctx.expression(part(node, "value"), type_), type_, cast=True)


def class_literal(ctx: MethodContext, node: Node, _expected: Type | None) -> Value:
    type_ = ctx.resolve(parts(node)[0])
    if not type_.is_reference:
        raise ctx.klass.source.unsupported(node)
    mirror = ctx.objects.mirror(ctx.objects.class_of(type_))
    class_type = replace(ctx.program.library_type("Class"), arguments=(type_,))
    return Value(ctx.linker.constant(mirror), class_type, stable=True)


def literal_expression(ctx: MethodContext, node: Node, _expected: Type | None) -> Value:
    try:
        return _literal(ctx, node, text_of(node))
    except (ValueError, TypeError, OverflowError) as error:
        raise ctx.error("syntax", node, text=text_of(node)[:40]) from error


def _literal(ctx: MethodContext, node: Node, text: str) -> Value:
    kind = node.type
    if kind == "null_literal":
        return Value("None", NULL, stable=True)
    if kind in ("true", "false"):
        return literal(ctx, kind == "true", BOOLEAN)
    if kind == "string_literal":
        if text.startswith('"""'):
            lines = textwrap.dedent(text[:-3].partition("\n")[2] + "|")[:-1].split("\n")
            text = '"' + "\n".join(line.rstrip() for line in lines) + '"'
        return literal(ctx, _unescape(text[1:-1]), ctx.program.library_type("String"))
    if kind == "character_literal":
        return literal(ctx, ord(_unescape(text[1:-1])), CHAR)
    digits = text.lower().replace("_", "")
    if kind.endswith("integer_literal"):
        type_, bits = (LONG, 64) if digits.endswith("l") else (INT, 32)
        base = 8 if re.match(r"0\d", digits) else _BASES[kind.split("_")[0]]
        number = int(digits.removesuffix("l"), base)
        if number > (2 ** (bits - 1) if base == 10 else 2**bits - 1):
            raise ctx.error("too_big", node, text=text[:40])
        return literal(ctx, wrap(number, bits), type_)
    real = (float.fromhex if kind.startswith("hex") else float)(digits.rstrip("fd"))
    return literal(ctx, to_float(real), FLOAT) if digits.endswith("f") else literal(ctx, real, DOUBLE)


def _unescape(text: str) -> str:
    def character(match: re.Match[str]) -> str:
        return (
            _ESCAPED.get(match[3], match[3]) if match[3] else chr(int(match[1], 16) if match[1] else int(match[2], 8))
        )

    return _ESCAPE.sub(character, code_units(text))
