"""Declarations, branches, loops, switches and exceptions."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import partial

from tree_sitter import Node

from gcwhy.simulator.java.classes import DECLARATIONS, with_dimensions
from gcwhy.simulator.java.compiler.calls import call_library
from gcwhy.simulator.java.compiler.context import Line, Local, MethodContext, State, Target, Value, merge
from gcwhy.simulator.java.compiler.conversions import condition, convert, runtime_class, typed, unbox
from gcwhy.simulator.java.compiler.creation import local_class
from gcwhy.simulator.java.compiler.names import element_place, find_field, local_place
from gcwhy.simulator.java.compiler.operators import operate
from gcwhy.simulator.java.loops.forward import Loop
from gcwhy.simulator.java.source import modifiers, of_type, part, parts, text_of
from gcwhy.simulator.java.types import INT, NULL, VOID, Type, is_subtype

_LOOPS = ("for_statement", "enhanced_for_statement", "while_statement", "do_statement")


def statement(ctx: MethodContext, node: Node) -> None:
    statements(ctx, [node])


def statements(ctx: MethodContext, nodes: Sequence[Node]) -> None:
    for node in nodes:
        if ctx.klass.is_library:
            _statement(ctx, node)
        elif not ctx.attempt(partial(_statement, ctx, node)):
            break


def _statement(ctx: MethodContext, node: Node) -> None:
    ctx.node, kind, inner = node, node.type, parts(node)
    if kind in _STATEMENTS:
        _STATEMENTS[kind](ctx, node)
    elif kind == "block":
        with ctx.scope():
            statements(ctx, inner)
    elif kind == "switch_expression":
        _switch(ctx, node, "switch", None)
    elif kind == "expression_statement":
        ctx.expression(inner[0]) if inner[0].type != "switch_expression" else statement(ctx, inner[0])
    elif kind in ("break_statement", "continue_statement"):
        _jump_statement(ctx, kind.removesuffix("_statement"), text_of(inner[0]) if inner else None)
    elif kind == "yield_statement":
        _yield(ctx, inner[0])
    elif kind == "throw_statement":
        ctx.emit(f"raise thrown({typed(ctx, inner[0], ctx.program.library_type('Throwable')).code})")
        ctx.state = None
    elif kind == "synchronized_statement":
        synchronized(ctx, ctx.expression(inner[0]), part(node, "body"))
    elif kind in DECLARATIONS:
        klass = local_class(ctx, node)
        ctx.types[klass.name] = Type(klass.name, klass)
    elif kind == "assert_statement":
        _assert(ctx, inner)
    elif kind != ";":
        raise ctx.klass.source.unsupported(node)


def _assert(ctx: MethodContext, operands: list[Node]) -> None:
    if any(option.startswith(("-ea", "-enableassertions")) for option in ctx.machine.heap.flags.options):
        with ctx.block(f"if not {condition(ctx, operands[0]).code}:"):
            anything = ctx.program.library_type("Object")
            detail = [typed(ctx, node, anything) for node in operands[1:]]
            call_library(ctx, ctx.program.library_type("Assertion"), "fail", *detail)


def _hidden(ctx: MethodContext, value: Value) -> Local:
    """A slot that javac uses for itself."""
    local = ctx.declare("", value.type)
    ctx.store(local, value)
    return local


def synchronized(ctx: MethodContext, lock: Value, body: Node) -> None:
    with ctx.scope():
        slot = _hidden(ctx, lock).slot
        ctx.emit(f"enter_monitor(v{slot})", 5)
        _finally(ctx, lambda: statement(ctx, body), lambda: ctx.emit(f"exit_monitor(v{slot})", 5))


def local_variable_declaration(ctx: MethodContext, node: Node) -> None:
    for declarator in node.children_by_field_name("declarator"):
        _variable(ctx, node, declarator)


def _variable(ctx: MethodContext, declaration: Node, declarator: Node) -> Local:
    name, initial = text_of(part(declarator, "name")), declarator.child_by_field_name("value")
    type_node = part(declaration, "type")
    type_ = None if text_of(type_node) == "var" and initial else with_dimensions(ctx.resolve(type_node), declarator)
    with ctx.labelled(name):
        value = initial and (typed(ctx, initial, type_) if type_ else ctx.expression(initial))
    if value and value.type in (VOID, NULL):
        raise ctx.error("mismatch", source=value.type.name, target="var")
    constant = value if value and value.constant is not None and "final" in modifiers(declaration) else None
    local = ctx.declare(name, type_ or (value.type if value else VOID), constant)
    if value:
        ctx.store(local, value)
    return local


def if_statement(ctx: MethodContext, node: Node) -> None:
    ends: list[State] = []
    header = f"if {condition(ctx, part(node, 'condition')).code}:"
    while True:
        before, otherwise = ctx.state, node.child_by_field_name("alternative")
        with ctx.block(header), ctx.scope():
            statement(ctx, part(node, "consequence"))
        ends.append(ctx.state)
        ctx.state = before
        if otherwise is None:
            break
        # `elif` keeps a long chain flat, where the condition needs no lines of its own.
        lines: list[Line] = []
        if otherwise.type == "if_statement" and b"(" not in (part(otherwise, "condition").text or b"")[1:]:
            with ctx.aside(lines):
                header = f"elif {condition(ctx, part(otherwise, 'condition')).code}:"
            if not lines:
                node = otherwise
                continue
            ctx.state = before
        with ctx.block("else:"), ctx.scope():
            statement(ctx, otherwise)
        break
    ctx.state = merge(ctx.state, *ends)


def return_statement(ctx: MethodContext, node: Node) -> None:
    leave(ctx, ctx.expression(parts(node)[0], ctx.method.returns) if parts(node) else None)


def leave(ctx: MethodContext, value: Value | None) -> None:
    if ctx.klass.kind == "lambda" and ctx.method.returns.is_reference:
        # `submit(() -> work())` is taken for a Callable whether or not the work has a result.
        value = value if value and value.type != VOID else Value("None", NULL, stable=True)
        ctx.method.returned.append(value.type)
    if (value is None) != (ctx.method.returns == VOID):
        raise ctx.error("mismatch", source=str(value.type) if value else "void", target=str(ctx.method.returns))
    _left(ctx, _outermost_loop(ctx))
    # Named, so that a finally block keeps it alive.
    ctx.emit(f"return (result := {convert(ctx, value, ctx.method.returns).code})" if value else "return")
    ctx.state = None


@contextmanager
def _target(ctx: MethodContext, kind: str, result: Value | None = None) -> Iterator[Target]:
    target = Target(kind, ctx.labels, result)
    ctx.labels = ()
    ctx.targets.append(target)
    with ctx.block("while True:"):
        yield target
        if kind != "loop":
            _jump(ctx, target, "break")
    ctx.targets.pop()
    for flag, (outer, jump) in target.passing.items():
        with ctx.block(f"if {flag}:"):
            if outer is ctx.targets[-1]:
                ctx.emit(f"{flag} = False; {jump}")
            else:
                ctx.emit("break")
                ctx.targets[-1].passing[flag] = outer, jump
    ctx.state = merge(*target.states["break"])


def _jump(ctx: MethodContext, target: Target, jump: str) -> None:
    target.states[jump].append(ctx.state)
    if target is ctx.targets[-1]:
        ctx.emit(jump)
    else:
        ctx.flags.append(flag := ctx.temporary())
        ctx.targets[-1].passing[flag] = target, jump
        ctx.emit(f"{flag} = True; break")
    ctx.state = None


def _jump_statement(ctx: MethodContext, jump: str, label: str | None) -> None:
    kinds = ("loop",) if jump == "continue" else ("loop", "switch", "label") if label else ("loop", "switch")
    for target in reversed(ctx.targets):
        if target.kind in kinds and (label is None or label in target.labels):
            return _jump(ctx, target, jump)
    raise ctx.error("syntax", text=jump)


def labeled_statement(ctx: MethodContext, node: Node) -> None:
    label, body = text_of(node.children[0]), node.children[-1]
    ctx.labels = (*ctx.labels, label)
    if body.type in (*_LOOPS, "labeled_statement"):
        statement(ctx, body)
    else:
        with _target(ctx, "label"):
            statement(ctx, body)


def _loop(
    ctx: MethodContext,
    test: Callable[[], Value] | None,
    body: Callable[[], object],
    advance: Callable[[], object] | None = None,
) -> None:
    """`advance` runs before each round but the first, so that `continue` reaches it."""
    first = ctx.compute("True", VOID).code if advance else ""
    with _looping(ctx):
        entry = ctx.state
        if advance:
            ctx.emit(f"if {first}: {first} = False")
            with ctx.block("else:"):
                advance()
            ctx.state = merge(entry, ctx.state)
        if test:
            _leave_unless(ctx, test())
        with ctx.scope():
            body()


@contextmanager
def _looping(ctx: MethodContext) -> Iterator[Target]:
    """When fuel runs out at its head, a loop of the program lets `loops` see and set the variables that it changes."""
    assignments, loop = len(ctx.assignments), Loop(_outermost_loop(ctx))
    with _target(ctx, "loop") as target:
        ctx.emit("")
        head, target.loop = len(ctx.lines) - 1, loop
        yield target
        if ctx.klass.is_library:
            meter(ctx, head, ": refuel()")
        else:
            name = ctx.linker.constant(loop)
            loop.variables = [f"v{slot}" for slot in sorted(set(ctx.assignments[assignments:])) if slot < ctx.next_slot]
            meter(ctx, head, f" and at_loop_head({name}): [{', '.join(loop.variables)}] = {name}.values")
    _left(ctx, loop)


def _outermost_loop(ctx: MethodContext) -> Loop | None:
    return next((target.loop for target in ctx.targets if target.loop), None)


def _left(ctx: MethodContext, loop: Loop | None) -> None:
    if loop and not ctx.klass.is_library:
        ctx.emit(f"if {ctx.linker.constant(loop)}.engaged: leave_loop({ctx.linker.constant(loop)})", 0)


def meter(ctx: MethodContext, index: int, when_empty: str) -> None:
    """Makes a placeholder line charge for the lines after it, so that an endless program stops."""
    steps = sum(line.steps for line in ctx.lines[index:])
    ctx.lines[index] = replace(ctx.lines[index], code=f"if (fuel := fuel - {steps}) < 0{when_empty}")
    ctx.lines[index + 1 :] = [replace(line, steps=0) for line in ctx.lines[index + 1 :]]


def _leave_unless(ctx: MethodContext, test: Value) -> None:
    if test.constant is not True:
        ctx.targets[-1].states["break"].append(ctx.state)
        ctx.emit(f"if not {test.code}: break")


def while_statement(ctx: MethodContext, node: Node) -> None:
    _loop(ctx, lambda: condition(ctx, part(node, "condition")), lambda: statement(ctx, part(node, "body")))


def do_statement(ctx: MethodContext, node: Node) -> None:
    # The condition runs at the top but sees what the body assigned, so the body is compiled first.
    lines: list[Line] = []
    first = ctx.compute("True", VOID).code
    with _looping(ctx) as target:
        ctx.depth -= 1
        with ctx.aside(lines), ctx.scope():
            statement(ctx, part(node, "body"))
        ctx.depth += 1
        ctx.state = merge(ctx.state, *target.states["continue"])
        ctx.emit(f"if {first}: {first} = False")
        with ctx.block("else:"):
            _leave_unless(ctx, condition(ctx, part(node, "condition")))
        ctx.lines += lines


def for_statement(ctx: MethodContext, node: Node) -> None:
    test, updates = node.child_by_field_name("condition"), node.children_by_field_name("update")
    with ctx.scope():
        for init in node.children_by_field_name("init"):
            statement(ctx, init) if init.type == "local_variable_declaration" else ctx.expression(init)
        _loop(
            ctx,
            (lambda: condition(ctx, test)) if test else None,
            lambda: statement(ctx, part(node, "body")),
            (lambda: [ctx.expression(update) for update in updates]) if updates else None,
        )


def enhanced_for_statement(ctx: MethodContext, node: Node) -> None:
    def run(element: Value) -> None:
        declared = part(node, "type")
        type_ = element.type if text_of(declared) == "var" else with_dimensions(ctx.resolve(declared), node)
        value = convert(ctx, element, type_)
        ctx.store(ctx.declare(text_of(part(node, "name")), type_), value)
        statement(ctx, part(node, "body"))

    def load(local: Local) -> Value:
        return local_place(ctx, local).load()

    with ctx.scope():
        source = ctx.expression(part(node, "value"))
        if source.type.element:
            array = _hidden(ctx, source)
            length, index = _hidden(ctx, Value(f"{load(array).code}.length", INT)), _hidden(ctx, Value("0", INT))
            _loop(
                ctx,
                lambda: operate(ctx, load(index), "<", load(length)),
                lambda: run(element_place(ctx, load(array), load(index)).load()),
                lambda: ctx.store(index, Value(f"v{index.slot} + 1", INT)),
            )
        else:
            iterator = _hidden(ctx, call_library(ctx, source, "iterator"))
            _loop(
                ctx,
                lambda: call_library(ctx, load(iterator), "hasNext"),
                lambda: run(call_library(ctx, load(iterator), "next")),
            )


def switch_expression(ctx: MethodContext, node: Node, expected: Type | None) -> Value:
    result = Value(ctx.temporary(), expected or VOID, stable=True)
    _switch(ctx, node, "yield", result)
    return result


def _yield(ctx: MethodContext, node: Node) -> None:
    target = next((target for target in reversed(ctx.targets) if target.result), None)
    if not target or not target.result:
        raise ctx.error("syntax", text="yield")
    result = target.result
    value = ctx.expression(node, None if result.type == VOID else result.type)
    if result.type in (VOID, NULL):
        result.type = value.type
    ctx.emit(f"{result.code} = {convert(ctx, value, result.type).code}")
    _jump(ctx, target, "break")


def _switch(ctx: MethodContext, node: Node, kind: str, result: Value | None) -> None:
    subject = ctx.simple(unbox(ctx, ctx.expression(part(node, "condition"))))
    groups = parts(part(node, "body"))
    cases: dict[object, int] = {}
    default = len(groups)
    for index, group in enumerate(groups):
        for label in (child for child in parts(group) if child.type == "switch_label"):
            default = default if parts(label) else index
            cases |= {_case(ctx, constant, subject.type): index for constant in parts(label)}
    key = ".payload" if subject.type.is_library("String") else ".f1" if subject.type.is_reference else ""
    chosen = ctx.compute(f"{ctx.linker.constant(cases)}.get({subject.code}{key}, {default})", INT).code
    entry = ctx.state
    with _target(ctx, kind, result) as target, ctx.scope():
        ctx.state = None
        for index, group in enumerate(groups):
            ctx.state = merge(entry, ctx.state)
            with ctx.block(f"if {chosen} <= {index}:"):
                body = [child for child in parts(group) if child.type != "switch_label"]
                if result and group.type == "switch_rule" and body[0].type == "expression_statement":
                    _yield(ctx, parts(body[0])[0])
                else:
                    statements(ctx, body)
                if group.type == "switch_rule":
                    _jump(ctx, target, "break")
        if default == len(groups) and not result:
            ctx.state = merge(entry, ctx.state)


def _case(ctx: MethodContext, node: Node, subject: Type) -> object:
    if subject.klass and subject.klass.kind == "enum":
        if (found := find_field(subject, text_of(node).split(".")[-1])) and found[1] == subject.klass.type:
            return found[0].index
    elif (is_subtype(subject, INT) or subject.is_library("String")) and node.type != "pattern":
        constant = typed(ctx, node, subject).constant
        if constant is not None:
            return constant
    raise ctx.klass.source.unsupported(node)


def _try(ctx: MethodContext, node: Node) -> None:
    catches = [child for child in parts(node) if child.type == "catch_clause"]
    final = of_type(node, "finally_clause")

    def body(resources: list[Node]) -> None:
        if not resources:
            return statement(ctx, part(node, "body"))
        with ctx.scope():
            first = resources[0]
            local = (
                _variable(ctx, first, first)
                if first.child_by_field_name("type")
                else _hidden(ctx, ctx.expression(parts(first)[0]))
            )

            def close() -> None:
                with ctx.block(f"if v{local.slot} is not None:"):
                    call_library(ctx, local_place(ctx, local).load(), "close")

            return _finally(ctx, lambda: body(resources[1:]), close)

    def guarded() -> None:
        resources = parts(node.child_by_field_name("resources"))
        _catch(ctx, lambda: body(resources), catches) if catches else body(resources)

    _finally(ctx, guarded, lambda: statement(ctx, parts(final)[0])) if final else guarded()


def _catch(ctx: MethodContext, body: Callable[[], None], catches: list[Node]) -> None:
    entry, error = ctx.state, ctx.temporary()
    with ctx.block("try:"):
        body()
    ends = [ctx.state]
    ctx.state = entry
    with ctx.block(f"except CATCHABLE as {error}:"):
        caught = ctx.compute(f"caught({error})", ctx.program.library_type("Throwable"))
        for index, clause in enumerate(catches):
            parameter = parts(clause)[0]
            named = [ctx.program.declared_type(child, ctx.klass) for child in parts(of_type(parameter, "catch_type"))]
            types = [type_ for type_ in named if not type_.is_library("Object")]  # an unknown one is never thrown
            if odd := next((type_ for type_ in types if not is_subtype(type_, caught.type)), None):
                raise ctx.error("mismatch", parameter, source=str(odd), target="Throwable")
            test = " or ".join(f"is_instance({caught.code}, {runtime_class(ctx, type_)})" for type_ in types)
            with ctx.block(f"{'elif' if index else 'if'} {test or False}:"), ctx.scope():
                type_ = types[0] if len(types) == 1 else caught.type
                ctx.store(ctx.declare(text_of(part(parameter, "name")), type_), caught)
                statement(ctx, part(clause, "body"))
            ends.append(ctx.state)
            ctx.state = entry
        ctx.emit(f"else: raise thrown({caught.code})")
    ctx.state = merge(*ends)


def _finally(ctx: MethodContext, body: Callable[[], object], final: Callable[[], None]) -> None:
    """javac copies the block to each exit. So the body's variables are still roots in it, except after a throw."""
    entry = ctx.state
    with ctx.block("try:"):
        body()
    end, ctx.state = ctx.state, entry
    if end is not None and entry is not None and end - entry:
        with ctx.block("except CATCHABLE:"):
            ctx.emit("".join(f"v{slot} = " for slot in sorted(end - entry)) + "None")
            ctx.emit("raise")
        ctx.state = end
    with ctx.block("finally:"), ctx.block("if not halted:"), ctx.operands():
        ctx.hold(Value("result", NULL, stable=True))
        final()
    ctx.state = None if end is None or ctx.state is None else end | ctx.state


_STATEMENTS: dict[str, Callable[[MethodContext, Node], None]] = {
    "local_variable_declaration": local_variable_declaration,
    "if_statement": if_statement,
    "for_statement": for_statement,
    "enhanced_for_statement": enhanced_for_statement,
    "while_statement": while_statement,
    "do_statement": do_statement,
    "labeled_statement": labeled_statement,
    "return_statement": return_statement,
    "try_statement": _try,
    "try_with_resources_statement": _try,
}
