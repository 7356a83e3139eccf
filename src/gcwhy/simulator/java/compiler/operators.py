"""Java's operators, with its overflow, division and order of evaluation."""

from dataclasses import replace

from tree_sitter import Node

from gcwhy.simulator.java.compiler.conversions import TEXT, wrapped
from gcwhy.simulator.java.compiler.creation import Creation
from gcwhy.simulator.java.compiler.emitter import ALLOCATION_STEPS, Line, Value
from gcwhy.simulator.java.compiler.names import Place
from gcwhy.simulator.java.source import brief, part, parts, text_of
from gcwhy.simulator.java.types import BOOLEAN, INT, LONG, NULL, Type, common_supertype, is_subtype, promoted

_COMPARISONS = ("==", "!=", "<", ">", "<=", ">=")
_SHIFTS = ("<<", ">>", ">>>")


class Operators(Creation):
    def binary_expression(self, node: Node, _expected: Type | None) -> Value:
        operator = part(node, "operator").type
        if operator in ("&&", "||"):
            return self._short_circuit(node, operator)
        with self.operands():
            if operator == "+":
                return self._total(self._sum(node))
            return self._apply(self.expression(part(node, "left")), operator, part(node, "right"))

    def _apply(self, left: Value, operator: str, node: Node) -> Value:
        self.hold(left)
        if operator == "+":
            return self._total(self._plus([left], node))
        right = self.expression(node)
        self.drop(left)
        return self.operate(left, operator, right)

    def _sum(self, node: Node) -> list[Value]:
        """One held value, or the held pieces of a concatenation: javac joins nested ones in one go."""
        while node.type == "parenthesized_expression":
            node = parts(node)[0]
        if node.type == "binary_expression" and part(node, "operator").type == "+":
            return self._plus(self._sum(part(node, "left")), part(node, "right"))
        return [self.hold(self.expression(node))]

    def _plus(self, left: list[Value], node: Node) -> list[Value]:
        right = self._sum(node)
        if any(side[0].type == TEXT or side[0].type.is_library("String") for side in (left, right)):
            return [self._piece(value) for value in (*left, *right)]
        self.drop(*left, *right)
        return [self.hold(self.operate(left[0], "+", right[0]))]

    def _piece(self, value: Value) -> Value:
        if value.type == TEXT:
            return value
        self.drop(value)
        return self.hold(self.text(value))

    def _total(self, pieces: list[Value]) -> Value:
        if pieces[0].type != TEXT:
            self.drop(*pieces)
            return pieces[0]
        string = self.program.library_type("String")
        constant = all(piece.constant is not None and len(piece.constant) < 65536 for piece in pieces)
        if not constant:
            self.first_use("concatenation")
        self.drop(*pieces)
        if constant:
            return self.literal("".join(piece.constant for piece in pieces), string)
        joiner = self.machine.constant(self.machine.objects.concatenator(self.site()))
        return self.compute(f"{joiner}({', '.join(piece.code for piece in pieces)})", string, 2 * ALLOCATION_STEPS)

    def operate(self, left: Value, operator: str, right: Value) -> Value:
        references = left.type.is_reference and right.type.is_reference
        if references and operator in ("==", "!="):
            return self.pure(f"({left.code} {'is' if operator == '==' else 'is not'} {right.code})", BOOLEAN)
        a, b = self._primitive(left, right), self._primitive(right, left)
        if a.type == b.type == BOOLEAN and operator in ("==", "!=", "&", "|", "^"):
            return self.folded(f"({a.code} {operator} {b.code})", BOOLEAN, a, b)
        bitwise = operator in (*_SHIFTS, "&", "|", "^")
        if not all(value.type.is_integral if bitwise else value.type.is_numeric for value in (a, b)):
            raise self.error("bad_operands", operator=operator, types=[str(left.type), str(right.type)])
        if operator in _SHIFTS:
            type_ = promoted(a.type)
            bits = 64 if type_ == LONG else 32
            shifted = f"({a.code} & {(1 << bits) - 1}) >>" if operator == ">>>" else f"{a.code} {operator}"
            return self.folded(wrapped(f"{shifted} ({b.code} & {bits - 1})", type_), type_, a, b)
        type_ = promoted(a.type, b.type)
        a, b = self.convert(a, type_), self.convert(b, type_)
        code = f"{a.code} {operator} {b.code}"
        if operator in _COMPARISONS or bitwise:
            return self.folded(f"({code})", type_ if bitwise else BOOLEAN, a, b)
        if operator in "/%":
            function = "divide" if operator == "/" else "remainder"
            code = f"{'' if type_.is_integral else 'float_'}{function}({a.code}, {b.code})"
        return self.folded(code if operator == "%" else wrapped(code, type_), type_, a, b)

    def _primitive(self, value: Value, other: Value) -> Value:
        if value.type.is_library("Object") and not other.type.unboxed.is_reference:
            return self.pure(f"{value.code}.refs[0]", other.type.unboxed)
        return self.unbox(value)

    def _short_circuit(self, node: Node, operator: str) -> Value:
        left = self.condition(part(node, "left"))
        lines: list[Line] = []
        with self.aside(lines):
            right = self.condition(part(node, "right"))
        if not lines:
            return self.folded(
                f"({left.code} {'and' if operator == '&&' else 'or'} {right.code})", BOOLEAN, left, right
            )
        result = self.compute(left.code, BOOLEAN)
        with self.block(f"if {'' if operator == '&&' else 'not '}{result.code}:"):
            self.lines += lines
            self.emit(f"{result.code} = {right.code}")
        return result

    def ternary_expression(self, node: Node, expected: Type | None) -> Value:
        test = self.condition(part(node, "condition"))
        branches: tuple[list[Line], list[Line]] = [], []
        values = []
        for lines, name in zip(branches, ("consequence", "alternative"), strict=True):
            with self.aside(lines):
                values.append(self.expression(part(node, name), expected))
        type_ = self._either(*values)
        for index, lines in enumerate(branches):
            with self.aside(lines):
                values[index] = self.convert(values[index], type_)
        if not any(branches):
            code = f"({values[0].code} if {test.code} else {values[1].code})"
            return self.pure(code, type_) if type_.is_reference else self.folded(code, type_, test, *values)
        result = self.temporary()
        for header, lines, value in zip((f"if {test.code}:", "else:"), branches, values, strict=True):
            with self.block(header):
                self.lines += lines
                self.emit(f"{result} = {value.code}")
        return Value(result, type_, stable=True)

    def _either(self, first: Value, second: Value) -> Type:
        a, b = first.type.unboxed, second.type.unboxed
        if first.type == second.type or a == b:
            return first.type if first.type == second.type else a
        if a.is_numeric and b.is_numeric:
            for narrow, other in ((a, second), (b, first)):
                if other.type == INT and other.constant is not None and is_subtype(narrow, INT):
                    return narrow
            return promoted(a, b)
        a, b = self.boxed_type(first.type), self.boxed_type(second.type)
        return a if b == NULL else common_supertype(a, b) or self.program.library_type("Object")

    def unary_expression(self, node: Node, _expected: Type | None) -> Value:
        operator = part(node, "operator").type
        if operator == "!":
            value = self.condition(part(node, "operand"))
            return self.folded(f"(not {value.code})", BOOLEAN, value)
        value = self.unbox(self.expression(part(node, "operand")))
        if not (value.type.is_integral if operator == "~" else value.type.is_numeric):
            raise self.error("bad_operands", operator=operator, types=[str(value.type)])
        return self.folded(wrapped(operator + value.code, promoted(value.type)), promoted(value.type), value)

    def _destination(self, node: Node) -> Place:
        while node.type == "parenthesized_expression":
            node = parts(node)[0]
        place = self.place(node)
        for operand in place.operands:
            self.hold(operand)
        return place

    def _assign(self, place: Place, value: Value) -> Value:
        if place.store is None:
            raise self.error("not_variable")
        self.drop(*place.operands)
        value = self.simple(value)
        place.store(value)
        return replace(value, constant=None)

    def assignment_expression(self, node: Node, _expected: Type | None) -> Value:
        operator, right = part(node, "operator").type[:-1], part(node, "right")
        with self.operands(), self.labelled(brief(part(node, "left"), 28).removeprefix("this.")):
            place = self._destination(part(node, "left"))
            if not operator:
                return self._assign(place, self.typed(right, place.type))
            return self._assign(place, self._narrowed(self._apply(replace(place.load()), operator, right), place.type))

    def update_expression(self, node: Node, _expected: Type | None) -> Value:
        prefix = node.children[0].type in ("++", "--")
        operator = text_of(node.children[0 if prefix else -1])[0]
        with self.operands():
            place = self._destination(parts(node)[0])
            before = self.compute(place.load().code, place.type)
            if place.type.is_reference:
                self.hold(before)
            after = self._assign(
                place, self._narrowed(self.operate(before, operator, self.literal(1, INT)), place.type)
            )
        return after if prefix else before

    def _narrowed(self, value: Value, type_: Type) -> Value:
        return self.convert(self.convert(value, type_.unboxed, cast=True), type_)

    def instanceof_expression(self, node: Node, _expected: Type | None) -> Value:
        if pattern := node.child_by_field_name("pattern"):
            raise self.klass.source.unsupported(pattern)
        value, type_ = self.expression(part(node, "left")), self.resolve(part(node, "right"))
        if not (value.type.is_reference and type_.is_reference):
            raise self.error("bad_operands", operator="instanceof", types=[str(value.type), str(type_)])
        value = self.simple(value)
        test = self.pure(f"is_instance({value.code}, {self.runtime_class(type_)})", BOOLEAN)
        if name := node.child_by_field_name("name"):
            test = self.simple(test)
            self.store(self.declare(text_of(name), type_), Value(f"{value.code} if {test.code} else None", type_))
        return test
