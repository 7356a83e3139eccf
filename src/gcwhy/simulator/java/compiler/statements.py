"""Declarations, branches, loops, switches and exceptions."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING

from tree_sitter import Node

from gcwhy.simulator.java.classes import DECLARATIONS, Method, with_dimensions
from gcwhy.simulator.java.compiler.emitter import Line, Local, State, Value, merge
from gcwhy.simulator.java.compiler.expressions import Expressions
from gcwhy.simulator.java.compiler.names import find_field
from gcwhy.simulator.java.source import modifiers, of_type, part, parts, text_of
from gcwhy.simulator.java.types import INT, NULL, VOID, Type, is_subtype

if TYPE_CHECKING:
    from gcwhy.simulator.java.machine import Machine

_LOOPS = ("for_statement", "enhanced_for_statement", "while_statement", "do_statement")
_BY_METHOD = (*_LOOPS, "if_statement", "local_variable_declaration", "labeled_statement", "return_statement")


@dataclass(eq=False)
class Target:
    """A Java statement that can be left by a jump. Each is one Python loop."""

    kind: str  # loop, switch, yield or label
    labels: tuple[str, ...]
    result: Value | None = None
    states: dict[str, list[State]] = field(default_factory=lambda: {"break": [], "continue": []})
    passing: dict[str, tuple["Target", str]] = field(default_factory=dict)  # jumps to outer targets, by their flag


class Statements(Expressions):
    def __init__(self, machine: "Machine", method: Method) -> None:
        super().__init__(machine, method)
        self.flags: list[str] = []
        self._targets: list[Target] = []
        self._labels: tuple[str, ...] = ()

    def statement(self, node: Node) -> None:
        self.node, kind, inner = node, node.type, parts(node)
        if kind in _BY_METHOD:
            getattr(self, kind)(node)
        elif kind == "block":
            with self.scope():
                for child in inner:
                    self.statement(child)
        elif kind == "switch_expression":
            self._switch(node, "switch", None)
        elif kind == "expression_statement":
            self.expression(inner[0]) if inner[0].type != "switch_expression" else self.statement(inner[0])
        elif kind in ("break_statement", "continue_statement"):
            self._jump_statement(kind.removesuffix("_statement"), text_of(inner[0]) if inner else None)
        elif kind == "yield_statement":
            self._yield(inner[0])
        elif kind == "throw_statement":
            self.emit(f"raise thrown({self.typed(inner[0], self.program.library_type('Throwable')).code})")
            self.state = None
        elif kind in ("try_statement", "try_with_resources_statement"):
            self._try(node)
        elif kind == "synchronized_statement":
            with self.scope():
                self._hidden(self.expression(inner[0]))
                self.statement(part(node, "body"))
        elif kind in DECLARATIONS:
            klass = self.local_class(node)
            self.types[klass.name] = Type(klass.name, klass)
        elif kind not in (";", "assert_statement"):  # assertions are off by default
            raise self.klass.source.unsupported(node)

    def _hidden(self, value: Value) -> Local:
        """A slot that javac uses for itself."""
        local = self.declare("", value.type)
        self.store(local, value)
        return local

    def local_variable_declaration(self, node: Node) -> None:
        for declarator in node.children_by_field_name("declarator"):
            self._variable(node, declarator)

    def _variable(self, declaration: Node, declarator: Node) -> Local:
        name, initial = text_of(part(declarator, "name")), declarator.child_by_field_name("value")
        type_node = part(declaration, "type")
        type_ = (
            None if text_of(type_node) == "var" and initial else with_dimensions(self.resolve(type_node), declarator)
        )
        with self.labelled(name):
            value = initial and (self.typed(initial, type_) if type_ else self.expression(initial))
        if value and value.type in (VOID, NULL):
            raise self.error("mismatch", source=value.type.name, target="var")
        constant = value if value and value.constant is not None and "final" in modifiers(declaration) else None
        local = self.declare(name, type_ or (value.type if value else VOID), constant)
        if value:
            self.store(local, value)
        return local

    def if_statement(self, node: Node) -> None:
        ends: list[State] = []
        header = f"if {self.condition(part(node, 'condition')).code}:"
        while True:
            before, otherwise = self.state, node.child_by_field_name("alternative")
            with self.block(header), self.scope():
                self.statement(part(node, "consequence"))
            ends.append(self.state)
            self.state = before
            if otherwise is None:
                break
            # `elif` keeps a long chain flat, where the condition needs no lines of its own.
            lines: list[Line] = []
            if otherwise.type == "if_statement" and b"(" not in (part(otherwise, "condition").text or b"")[1:]:
                with self.aside(lines):
                    header = f"elif {self.condition(part(otherwise, 'condition')).code}:"
                if not lines:
                    node = otherwise
                    continue
                self.state = before
            with self.block("else:"), self.scope():
                self.statement(otherwise)
            break
        self.state = merge(self.state, *ends)

    def return_statement(self, node: Node) -> None:
        self.leave(self.expression(parts(node)[0], self.method.returns) if parts(node) else None)

    def leave(self, value: Value | None) -> None:
        if (value is None) != (self.method.returns == VOID):
            raise self.error("mismatch", source=str(value.type) if value else "void", target=str(self.method.returns))
        # Named, so that a finally block keeps it alive.
        self.emit(f"return (result := {self.convert(value, self.method.returns).code})" if value else "return")
        self.state = None

    @contextmanager
    def _target(self, kind: str, result: Value | None = None) -> Iterator[Target]:
        target = Target(kind, self._labels, result)
        self._labels = ()
        self._targets.append(target)
        with self.block("while True:"):
            yield target
            if kind != "loop":
                self._jump(target, "break")
        self._targets.pop()
        for flag, (outer, jump) in target.passing.items():
            with self.block(f"if {flag}:"):
                if outer is self._targets[-1]:
                    self.emit(f"{flag} = False; {jump}")
                else:
                    self.emit("break")
                    self._targets[-1].passing[flag] = outer, jump
        self.state = merge(*target.states["break"])

    def _jump(self, target: Target, jump: str) -> None:
        target.states[jump].append(self.state)
        if target is self._targets[-1]:
            self.emit(jump)
        else:
            self.flags.append(flag := self.temporary())
            self._targets[-1].passing[flag] = target, jump
            self.emit(f"{flag} = True; break")
        self.state = None

    def _jump_statement(self, jump: str, label: str | None) -> None:
        kinds = ("loop",) if jump == "continue" else ("loop", "switch", "label") if label else ("loop", "switch")
        for target in reversed(self._targets):
            if target.kind in kinds and (label is None or label in target.labels):
                return self._jump(target, jump)
        raise self.error("syntax", text=jump)

    def labeled_statement(self, node: Node) -> None:
        label, body = text_of(node.children[0]), node.children[-1]
        self._labels = (*self._labels, label)
        if body.type in (*_LOOPS, "labeled_statement"):
            self.statement(body)
        else:
            with self._target("label"):
                self.statement(body)

    def _loop(
        self, test: Callable[[], Value] | None, body: Callable[[], object], advance: Callable[[], object] | None = None
    ) -> None:
        """`advance` runs before each round but the first, so that `continue` reaches it."""
        first = self.compute("True", VOID).code if advance else ""
        with self._target("loop"):
            self.emit("")
            meter, entry = len(self.lines) - 1, self.state
            if advance:
                self.emit(f"if {first}: {first} = False")
                with self.block("else:"):
                    advance()
                self.state = merge(entry, self.state)
            if test:
                self._leave_unless(test())
            with self.scope():
                body()
            self.meter(meter)

    def meter(self, index: int) -> None:
        """Makes a placeholder line charge for the lines after it, so that an endless program stops."""
        steps = sum(line.steps for line in self.lines[index:])
        self.lines[index] = replace(self.lines[index], code=f"if (fuel := fuel - {steps}) < 0: refuel()")
        self.lines[index + 1 :] = [replace(line, steps=0) for line in self.lines[index + 1 :]]

    def _leave_unless(self, test: Value) -> None:
        if test.constant is not True:
            self._targets[-1].states["break"].append(self.state)
            self.emit(f"if not {test.code}: break")

    def while_statement(self, node: Node) -> None:
        self._loop(lambda: self.condition(part(node, "condition")), lambda: self.statement(part(node, "body")))

    def do_statement(self, node: Node) -> None:
        # The condition runs at the top but sees what the body assigned, so the body is compiled first.
        lines: list[Line] = []
        first = self.compute("True", VOID).code
        with self._target("loop") as target:
            self.emit("")
            meter = len(self.lines) - 1
            self.depth -= 1
            with self.aside(lines), self.scope():
                self.statement(part(node, "body"))
            self.depth += 1
            self.state = merge(self.state, *target.states["continue"])
            self.emit(f"if {first}: {first} = False")
            with self.block("else:"):
                self._leave_unless(self.condition(part(node, "condition")))
            self.lines += lines
            self.meter(meter)

    def for_statement(self, node: Node) -> None:
        condition, updates = node.child_by_field_name("condition"), node.children_by_field_name("update")
        with self.scope():
            for init in node.children_by_field_name("init"):
                self.statement(init) if init.type == "local_variable_declaration" else self.expression(init)
            self._loop(
                (lambda: self.condition(condition)) if condition else None,
                lambda: self.statement(part(node, "body")),
                (lambda: [self.expression(update) for update in updates]) if updates else None,
            )

    def enhanced_for_statement(self, node: Node) -> None:
        def run(element: Value) -> None:
            declared = part(node, "type")
            type_ = element.type if text_of(declared) == "var" else with_dimensions(self.resolve(declared), node)
            value = self.convert(element, type_)
            self.store(self.declare(text_of(part(node, "name")), type_), value)
            self.statement(part(node, "body"))

        def load(local: Local) -> Value:
            return self.local_place(local).load()

        with self.scope():
            source = self.expression(part(node, "value"))
            if source.type.element:
                array = self._hidden(source)
                length, index = self._hidden(Value(f"{load(array).code}.length", INT)), self._hidden(Value("0", INT))
                self._loop(
                    lambda: self.operate(load(index), "<", load(length)),
                    lambda: run(self.element_place(load(array), load(index)).load()),
                    lambda: self.emit(f"v{index.slot} += 1"),
                )
            else:
                iterator = self._hidden(self.call_library(source, "iterator"))
                self._loop(
                    lambda: self.call_library(load(iterator), "hasNext"),
                    lambda: run(self.call_library(load(iterator), "next")),
                )

    def switch_expression(self, node: Node, expected: Type | None) -> Value:
        result = Value(self.temporary(), expected or VOID, stable=True)
        self._switch(node, "yield", result)
        return result

    def _yield(self, node: Node) -> None:
        target = next((target for target in reversed(self._targets) if target.result), None)
        if not target or not target.result:
            raise self.error("syntax", text="yield")
        result = target.result
        value = self.expression(node, None if result.type == VOID else result.type)
        if result.type in (VOID, NULL):
            result.type = value.type
        self.emit(f"{result.code} = {self.convert(value, result.type).code}")
        self._jump(target, "break")

    def _switch(self, node: Node, kind: str, result: Value | None) -> None:
        subject = self.simple(self.unbox(self.expression(part(node, "condition"))))
        groups = parts(part(node, "body"))
        cases: dict[object, int] = {}
        default = len(groups)
        for index, group in enumerate(groups):
            for label in (child for child in parts(group) if child.type == "switch_label"):
                default = default if parts(label) else index
                cases |= {self._case(constant, subject.type): index for constant in parts(label)}
        key = ".payload" if subject.type.is_library("String") else ".refs[1]" if subject.type.is_reference else ""
        chosen = self.compute(f"{self.machine.constant(cases)}.get({subject.code}{key}, {default})", INT).code
        entry = self.state
        with self._target(kind, result) as target, self.scope():
            self.state = None
            for index, group in enumerate(groups):
                self.state = merge(entry, self.state)
                with self.block(f"if {chosen} <= {index}:"):
                    for child in (child for child in parts(group) if child.type != "switch_label"):
                        yields = result and group.type == "switch_rule" and child.type == "expression_statement"
                        self._yield(parts(child)[0]) if yields else self.statement(child)
                    if group.type == "switch_rule":
                        self._jump(target, "break")
            if default == len(groups) and not result:
                self.state = merge(entry, self.state)

    def _case(self, node: Node, subject: Type) -> object:
        if subject.klass and subject.klass.kind == "enum":
            if (found := find_field(subject, text_of(node).split(".")[-1])) and found[1] == subject.klass.type:
                return found[0].index
        elif (is_subtype(subject, INT) or subject.is_library("String")) and node.type != "pattern":
            constant = self.typed(node, subject).constant
            if constant is not None:
                return constant
        raise self.klass.source.unsupported(node)

    def _try(self, node: Node) -> None:
        catches = [child for child in parts(node) if child.type == "catch_clause"]
        final = of_type(node, "finally_clause")

        def body(resources: list[Node]) -> None:
            if not resources:
                return self.statement(part(node, "body"))
            with self.scope():
                first = resources[0]
                local = (
                    self._variable(first, first)
                    if first.child_by_field_name("type")
                    else self._hidden(self.expression(parts(first)[0]))
                )

                def close() -> None:
                    with self.block(f"if v{local.slot} is not None:"):
                        self.call_library(self.local_place(local).load(), "close")

                return self._finally(lambda: body(resources[1:]), close)

        def guarded() -> None:
            resources = parts(node.child_by_field_name("resources"))
            self._catch(lambda: body(resources), catches) if catches else body(resources)

        self._finally(guarded, lambda: self.statement(parts(final)[0])) if final else guarded()

    def _catch(self, body: Callable[[], None], catches: list[Node]) -> None:
        entry, error = self.state, self.temporary()
        with self.block("try:"):
            body()
        ends = [self.state]
        self.state = entry
        with self.block(f"except CATCHABLE as {error}:"):
            caught = self.compute(f"caught({error})", self.program.library_type("Throwable"))
            for index, clause in enumerate(catches):
                parameter = parts(clause)[0]
                types = [self.resolve(child) for child in parts(of_type(parameter, "catch_type"))]
                if odd := next((type_ for type_ in types if not is_subtype(type_, caught.type)), None):
                    raise self.error("mismatch", parameter, source=str(odd), target="Throwable")
                test = " or ".join(f"is_instance({caught.code}, {self.runtime_class(type_)})" for type_ in types)
                with self.block(f"{'elif' if index else 'if'} {test}:"), self.scope():
                    type_ = types[0] if len(types) == 1 else caught.type
                    self.store(self.declare(text_of(part(parameter, "name")), type_), caught)
                    self.statement(part(clause, "body"))
                ends.append(self.state)
                self.state = entry
            self.emit(f"else: raise thrown({caught.code})")
        self.state = merge(*ends)

    def _finally(self, body: Callable[[], object], final: Callable[[], None]) -> None:
        entry = self.state
        with self.block("try:"):
            body()
        end, self.state = self.state, entry
        with self.block("finally:"), self.block("if not halted:"), self.operands():
            self.hold(Value("result", NULL, stable=True))
            final()
        self.state = None if end is None or self.state is None else end | self.state
