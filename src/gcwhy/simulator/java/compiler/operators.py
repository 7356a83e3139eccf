"""Java's operators, with its overflow, division and order of evaluation."""

from dataclasses import replace

from tree_sitter import Node

from gcwhy.simulator.java.compiler.calls import call_library
from gcwhy.simulator.java.compiler.context import ALLOCATION_STEPS, Line, MethodContext, Value
from gcwhy.simulator.java.compiler.conversions import (
    TEXT,
    boxed_type,
    condition,
    convert,
    folded,
    literal,
    runtime_class,
    typed,
    unbox,
    wrapped,
)
from gcwhy.simulator.java.compiler.linking import first_use, site
from gcwhy.simulator.java.compiler.names import Place, place_of
from gcwhy.simulator.java.source import brief, part, parts, text_of
from gcwhy.simulator.java.types import BOOLEAN, INT, LONG, NULL, VOID, Type, common_supertype, is_subtype, promoted

_COMPARISONS = ("==", "!=", "<", ">", "<=", ">=")
_SHIFTS = ("<<", ">>", ">>>")


def binary_expression(ctx: MethodContext, node: Node, _expected: Type | None) -> Value:
    operator = part(node, "operator").type
    if operator in ("&&", "||"):
        return _short_circuit(ctx, node, operator)
    with ctx.operands():
        if operator == "+":
            return _total(ctx, _sum(ctx, node))
        return _apply(ctx, ctx.expression(part(node, "left")), operator, part(node, "right"))


def _apply(ctx: MethodContext, left: Value, operator: str, node: Node) -> Value:
    ctx.hold(left)
    if operator == "+":
        return _total(ctx, _plus(ctx, [left], node))
    right = ctx.expression(node)
    ctx.drop(left)
    return operate(ctx, left, operator, right)


def _sum(ctx: MethodContext, node: Node) -> list[Value]:
    """One held value, or the held pieces of a concatenation: javac joins nested ones in one go."""
    while node.type == "parenthesized_expression":
        node = parts(node)[0]
    if node.type == "binary_expression" and part(node, "operator").type == "+":
        return _plus(ctx, _sum(ctx, part(node, "left")), part(node, "right"))
    return [ctx.hold(ctx.expression(node))]


def _plus(ctx: MethodContext, left: list[Value], node: Node) -> list[Value]:
    right = _sum(ctx, node)
    if any(side[0].type == TEXT or side[0].type.is_library("String") for side in (left, right)):
        return [_piece(ctx, value) for value in (*left, *right)]
    ctx.drop(*left, *right)
    return [ctx.hold(operate(ctx, left[0], "+", right[0]))]


def _piece(ctx: MethodContext, value: Value) -> Value:
    if value.type == TEXT:
        return value
    if not value.type.is_reference and value.constant is None:
        first_use(ctx, "concatenation_forms")
    ctx.drop(value)
    return ctx.hold(_as_text(ctx, value))


def _total(ctx: MethodContext, pieces: list[Value]) -> Value:
    if pieces[0].type != TEXT:
        ctx.drop(*pieces)
        return pieces[0]
    string = ctx.program.library_type("String")
    constant = all(piece.constant is not None and len(piece.constant) < 65536 for piece in pieces)
    if not constant:
        first_use(ctx, "concatenation")
        if len(pieces) > 2:
            first_use(ctx, "concatenation_forms")
    ctx.drop(*pieces)
    if constant:
        return literal(ctx, "".join(piece.constant for piece in pieces), string)
    joiner = ctx.linker.constant(ctx.objects.concatenator(site(ctx)))
    return ctx.compute(f"{joiner}({', '.join(piece.code for piece in pieces)})", string, 2 * ALLOCATION_STEPS)


def operate(ctx: MethodContext, left: Value, operator: str, right: Value) -> Value:
    references = left.type.is_reference and right.type.is_reference
    if references and operator in ("==", "!="):
        return ctx.pure(f"({left.code} {'is' if operator == '==' else 'is not'} {right.code})", BOOLEAN)
    a, b = _primitive(ctx, left, right), _primitive(ctx, right, left)
    if a.type == b.type == BOOLEAN and operator in ("==", "!=", "&", "|", "^"):
        return folded(ctx, f"({a.code} {operator} {b.code})", BOOLEAN, a, b)
    bitwise = operator in (*_SHIFTS, "&", "|", "^")
    if not all(value.type.is_integral if bitwise else value.type.is_numeric for value in (a, b)):
        raise ctx.error("bad_operands", operator=operator, types=[str(left.type), str(right.type)])
    if operator in _SHIFTS:
        type_ = promoted(a.type)
        bits = 64 if type_ == LONG else 32
        shifted = f"({a.code} & {(1 << bits) - 1}) >>" if operator == ">>>" else f"{a.code} {operator}"
        return folded(ctx, wrapped(f"{shifted} ({b.code} & {bits - 1})", type_), type_, a, b)
    type_ = promoted(a.type, b.type)
    a, b = convert(ctx, a, type_), convert(ctx, b, type_)
    code = f"{a.code} {operator} {b.code}"
    if operator in _COMPARISONS or bitwise:
        return folded(ctx, f"({code})", type_ if bitwise else BOOLEAN, a, b)
    if operator in "/%":
        function = "divide" if operator == "/" else "remainder"
        code = f"{'' if type_.is_integral else 'float_'}{function}({a.code}, {b.code})"
    return folded(ctx, code if operator == "%" else wrapped(code, type_), type_, a, b)


def _primitive(ctx: MethodContext, value: Value, other: Value) -> Value:
    if value.type.is_library("Object") and not other.type.unboxed.is_reference:
        return ctx.pure(f"{value.code}.f0", other.type.unboxed)
    return unbox(ctx, value)


def _short_circuit(ctx: MethodContext, node: Node, operator: str) -> Value:
    left = condition(ctx, part(node, "left"))
    lines: list[Line] = []
    with ctx.aside(lines):
        right = condition(ctx, part(node, "right"))
    if not lines:
        return folded(ctx, f"({left.code} {'and' if operator == '&&' else 'or'} {right.code})", BOOLEAN, left, right)
    result = ctx.compute(left.code, BOOLEAN)
    with ctx.block(f"if {'' if operator == '&&' else 'not '}{result.code}:"):
        ctx.lines += lines
        ctx.emit(f"{result.code} = {right.code}")
    return result


def ternary_expression(ctx: MethodContext, node: Node, expected: Type | None) -> Value:
    test = condition(ctx, part(node, "condition"))
    branches: tuple[list[Line], list[Line]] = [], []
    values = []
    for lines, name in zip(branches, ("consequence", "alternative"), strict=True):
        with ctx.aside(lines):
            values.append(ctx.expression(part(node, name), expected))
    type_ = _either(ctx, *values)
    for index, lines in enumerate(branches):
        with ctx.aside(lines):
            values[index] = convert(ctx, values[index], type_)
    if not any(branches):
        code = f"({values[0].code} if {test.code} else {values[1].code})"
        return ctx.pure(code, type_) if type_.is_reference else folded(ctx, code, type_, test, *values)
    result = ctx.temporary()
    for header, lines, value in zip((f"if {test.code}:", "else:"), branches, values, strict=True):
        with ctx.block(header):
            ctx.lines += lines
            ctx.emit(f"{result} = {value.code}")
    return Value(result, type_, stable=True)


def _either(ctx: MethodContext, first: Value, second: Value) -> Type:
    a, b = first.type.unboxed, second.type.unboxed
    if first.type == second.type or a == b:
        return first.type if first.type == second.type else a
    if a.is_numeric and b.is_numeric:
        for narrow, other in ((a, second), (b, first)):
            if other.type == INT and other.constant is not None and is_subtype(narrow, INT):
                return narrow
        return promoted(a, b)
    a, b = boxed_type(ctx, first.type), boxed_type(ctx, second.type)
    return a if b == NULL else common_supertype(a, b) or ctx.program.library_type("Object")


def unary_expression(ctx: MethodContext, node: Node, _expected: Type | None) -> Value:
    operator = part(node, "operator").type
    if operator == "!":
        value = condition(ctx, part(node, "operand"))
        return folded(ctx, f"(not {value.code})", BOOLEAN, value)
    value = unbox(ctx, ctx.expression(part(node, "operand")))
    if not (value.type.is_integral if operator == "~" else value.type.is_numeric):
        raise ctx.error("bad_operands", operator=operator, types=[str(value.type)])
    return folded(ctx, wrapped(operator + value.code, promoted(value.type)), promoted(value.type), value)


def _destination(ctx: MethodContext, node: Node) -> Place:
    while node.type == "parenthesized_expression":
        node = parts(node)[0]
    place = place_of(ctx, node)
    for operand in place.operands:
        ctx.hold(operand)
    return place


def _assign(ctx: MethodContext, place: Place, value: Value) -> Value:
    if place.store is None:
        raise ctx.error("not_variable")
    ctx.drop(*place.operands)
    value = ctx.simple(value)
    place.store(value)
    return replace(value, constant=None)


def assignment_expression(ctx: MethodContext, node: Node, _expected: Type | None) -> Value:
    operator, right = part(node, "operator").type[:-1], part(node, "right")
    with ctx.operands(), ctx.labelled(brief(part(node, "left"), 28).removeprefix("this.")):
        place = _destination(ctx, part(node, "left"))
        if not operator:
            return _assign(ctx, place, typed(ctx, right, place.type))
        return _assign(ctx, place, _narrowed(ctx, _apply(ctx, replace(place.load()), operator, right), place.type))


def update_expression(ctx: MethodContext, node: Node, _expected: Type | None) -> Value:
    prefix = node.children[0].type in ("++", "--")
    operator = text_of(node.children[0 if prefix else -1])[0]
    with ctx.operands():
        place = _destination(ctx, parts(node)[0])
        before = ctx.compute(place.load().code, place.type)
        if place.type.is_reference:
            ctx.hold(before)
        after = _assign(ctx, place, _narrowed(ctx, operate(ctx, before, operator, literal(ctx, 1, INT)), place.type))
    return after if prefix else before


def _narrowed(ctx: MethodContext, value: Value, type_: Type) -> Value:
    return convert(ctx, convert(ctx, value, type_.unboxed, cast=True), type_)


def instanceof_expression(ctx: MethodContext, node: Node, _expected: Type | None) -> Value:
    if pattern := node.child_by_field_name("pattern"):
        raise ctx.klass.source.unsupported(pattern)
    value, type_ = ctx.expression(part(node, "left")), ctx.resolve(part(node, "right"))
    if not (value.type.is_reference and type_.is_reference):
        raise ctx.error("bad_operands", operator="instanceof", types=[str(value.type), str(type_)])
    value = ctx.simple(value)
    test = ctx.pure(f"is_instance({value.code}, {runtime_class(ctx, type_)})", BOOLEAN)
    if name := node.child_by_field_name("name"):
        test = ctx.simple(test)
        ctx.store(ctx.declare(text_of(name), type_), Value(f"{value.code} if {test.code} else None", type_))
    return test


def _as_text(ctx: MethodContext, value: Value) -> Value:
    """As a concatenation shows it."""
    type_ = value.type
    if type_ == VOID:
        raise ctx.error("mismatch", source="void", target="String")
    if not type_.is_reference:
        return folded(ctx, f"{type_.name}_text({value.code})", TEXT, value)
    if value.constant is not None:
        return literal(ctx, value.constant, TEXT)
    if not type_.is_library("String") and type_ != NULL:
        value = call_library(
            ctx, ctx.program.library_type("String"), "valueOf", convert(ctx, value, ctx.program.library_type("Object"))
        )
    return ctx.pure(f"string_text({value.code})", TEXT)
