"""Literals, and the dispatch of every expression to the layer that compiles it."""

import re
import textwrap
from abc import abstractmethod
from dataclasses import replace

from tree_sitter import Node

from gcwhy.simulator.java.arithmetic import to_float, wrap
from gcwhy.simulator.java.compiler.emitter import Value
from gcwhy.simulator.java.compiler.operators import Operators
from gcwhy.simulator.java.source import part, parts, text_of
from gcwhy.simulator.java.text import code_units
from gcwhy.simulator.java.types import BOOLEAN, CHAR, DOUBLE, FLOAT, INT, LONG, NULL, Type

_BY_METHOD = (
    *("binary_expression", "unary_expression", "ternary_expression", "assignment_expression", "update_expression"),
    *("instanceof_expression", "method_invocation", "object_creation_expression", "array_creation_expression"),
    *("array_initializer", "lambda_expression", "switch_expression"),
)
_BASES = {"decimal": 10, "hex": 16, "octal": 8, "binary": 2}
_ESCAPE = re.compile(r"\\(?:u+([0-9a-fA-F]{4})|([0-3][0-7]{0,2}|[4-7][0-7]?)|(.))", re.DOTALL)
_ESCAPED = {"n": "\n", "t": "\t", "r": "\r", "b": "\b", "f": "\f", "s": " ", "\n": ""}


class Expressions(Operators):
    @abstractmethod
    def switch_expression(self, node: Node, expected: Type | None) -> Value: ...

    def expression(self, node: Node, expected: Type | None = None) -> Value:
        self.node = node
        kind = "lambda_expression" if node.type == "method_reference" else node.type
        if kind in _BY_METHOD:
            value: Value = getattr(self, kind)(node, expected)
            return replace(value)
        if kind in ("identifier", "field_access", "array_access"):
            return replace(self.place(node).load())
        if kind == "parenthesized_expression":
            return self.expression(parts(node)[0], expected)
        if kind == "this":
            return self.instance_of(self.own_class())
        if kind == "cast_expression":
            type_ = self.resolve(part(node, "type"))
            return self.convert(self.expression(part(node, "value"), type_), type_, cast=True)
        if kind == "class_literal" and (type_ := self.resolve(parts(node)[0])).is_reference:
            mirror = self.machine.objects.mirror(self.machine.objects.class_of(type_))
            return Value(self.machine.constant(mirror), self.program.library_type("Class"), stable=True)
        try:
            return self._literal(node, text_of(node))
        except (ValueError, TypeError, OverflowError) as error:
            raise self.error("syntax", node, text=text_of(node)[:40]) from error

    def _literal(self, node: Node, text: str) -> Value:
        kind = node.type
        if kind == "null_literal":
            return Value("None", NULL, stable=True)
        if kind in ("true", "false"):
            return self.literal(kind == "true", BOOLEAN)
        if kind == "string_literal":
            if text.startswith('"""'):
                lines = textwrap.dedent(text[:-3].partition("\n")[2] + "|")[:-1].split("\n")
                text = '"' + "\n".join(line.rstrip() for line in lines) + '"'
            return self.literal(_unescape(text[1:-1]), self.program.library_type("String"))
        if kind == "character_literal":
            return self.literal(ord(_unescape(text[1:-1])), CHAR)
        digits = text.lower().replace("_", "")
        if kind.endswith("integer_literal"):
            type_, bits = (LONG, 64) if digits.endswith("l") else (INT, 32)
            base = 8 if re.match(r"0\d", digits) else _BASES[kind.split("_")[0]]
            number = int(digits.removesuffix("l"), base)
            if number > (2 ** (bits - 1) if base == 10 else 2**bits - 1):
                raise self.error("too_big", node, text=text[:40])
            return self.literal(wrap(number, bits), type_)
        if kind.endswith("floating_point_literal"):
            real = (float.fromhex if kind.startswith("hex") else float)(digits.rstrip("fd"))
            return self.literal(to_float(real), FLOAT) if digits.endswith("f") else self.literal(real, DOUBLE)
        raise self.klass.source.unsupported(node)


def _unescape(text: str) -> str:
    def character(match: re.Match[str]) -> str:
        return (
            _ESCAPED.get(match[3], match[3]) if match[3] else chr(int(match[1], 16) if match[1] else int(match[2], 8))
        )

    return _ESCAPE.sub(character, code_units(text))
