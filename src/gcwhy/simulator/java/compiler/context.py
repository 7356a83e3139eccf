"""One method while it is compiled: its lines of Python, and for each the references that are roots there.

A Java local in slot 3 is the Python local `v3`; the operand stack is the temporaries `t1`, `t2` and so on. An
expression without effects stays Python text until it is used. Anything that may allocate gets a line of its own.
"""

from collections import ChainMap
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from typing import Any

from tree_sitter import Node

from gcwhy.simulator.java.classes import Method
from gcwhy.simulator.java.loops.forward import Loop
from gcwhy.simulator.java.source import JavaError, NotSimulated, line_of
from gcwhy.simulator.java.types import Type
lazy from gcwhy.simulator.java.machine import Machine

ALLOCATION_STEPS = 20
_LONGEST_EXPRESSION = 300  # Python refuses deep brackets


@dataclass(slots=True)
class Value:
    code: str
    type: Type
    stable: bool = False  # a temporary or a constant, which later lines cannot change
    constant: Any = None


@dataclass(frozen=True, slots=True)
class Line:
    depth: int
    code: str
    java_line: int
    roots: dict[str, str]  # Python locals, each with the name of its Java variable, if it has one
    label: str | None  # what the statement stores its result in
    steps: int


@dataclass(frozen=True, slots=True)
class Local:
    name: str
    slot: int
    type: Type
    constant: Value | None = None


# The slots that hold a reference on every path to here: HotSpot's rule for an interpreted frame. None if unreachable.
State = frozenset[int] | None


def merge(*states: State) -> State:
    reachable = [state for state in states if state is not None]
    return frozenset.intersection(*reachable) if reachable else None


@dataclass(eq=False)
class Target:
    """A Java statement that can be left by a jump. Each is one Python loop."""

    kind: str  # loop, switch, yield or label
    labels: tuple[str, ...]
    result: Value | None = None
    loop: Loop | None = None
    states: dict[str, list[State]] = field(default_factory=lambda: {"break": [], "continue": []})
    passing: dict[str, tuple[Target, str]] = field(default_factory=dict)  # jumps to outer targets, by their flag


Rule = Callable[["MethodContext", Node, Type | None], Value]


class MethodContext:
    def __init__(self, machine: Machine, method: Method, rules: Mapping[str, Rule]) -> None:
        self._rules = rules
        self.machine, self.method, self.klass = machine, method, method.owner
        self.program, self.objects, self.linker = machine.program, machine.objects, machine.linker
        self.lines: list[Line] = []
        self.depth = 1
        self.node = method.node
        self.label: str | None = None
        self.state: State = frozenset()
        self.locals: ChainMap[str, Local] = ChainMap()
        self.types: ChainMap[str, Type] = ChainMap(dict(method.variables))
        self.next_slot = 0
        self.targets: list[Target] = []
        self.labels: tuple[str, ...] = ()  # of the statement that comes next
        self.flags: list[str] = []  # the temporaries that carry a jump out of several loops
        self.assignments: list[int] = []  # the slot of each store so far
        self._names: dict[int, str] = {}  # by slot: the variable that was stored there last
        self._held: list[Value] = []
        self._temporaries = 0

    def expression(self, node: Node, expected: Type | None = None) -> Value:
        """`expected` only guides lambdas, array initializers and generic calls; it converts nothing."""
        self.node = node
        if node.type not in self._rules:
            raise self.klass.source.unsupported(node)
        return replace(self._rules[node.type](self, node, expected))

    def error(self, key: str, node: Node | None = None, **arguments: Any) -> JavaError:
        return self.klass.source.error(node or self.node, key, **arguments)

    def lacking(self, key: str, node: Node | None = None, **arguments: Any) -> JavaError:
        return self.klass.source.lacking(node or self.node, key, **arguments)

    def attempt(self, compile_it: Callable[[], None]) -> bool:
        """What the simulator lacks becomes a line that says so, which is an error only if it runs."""
        before = vars(self) | {"targets": list(self.targets), "_held": list(self._held)}
        count = len(self.lines)
        try:
            compile_it()
        except NotSimulated as error:
            vars(self).update(before)
            del self.lines[count:]
            self.emit(f"refuse({self.linker.constant(error)})")
            self.state = None
            return False
        return True

    def resolve(self, node: Node) -> Type:
        return self.program.value_type(node, self.klass, self.types)

    def emit(self, code: str, steps: int = 1) -> None:
        self.flush()
        self._append(code, steps)

    def _append(self, code: str, steps: int) -> None:
        held = [value.code for value in self._held if value.stable and value.type.is_reference]
        roots = {f"v{slot}": self._names[slot] for slot in sorted(self.state or ())} | dict.fromkeys(held, "")
        self.lines.append(Line(self.depth, code, line_of(self.node), roots, self.label, steps))

    def flush(self) -> None:
        """Evaluates the waiting operands, in order, before a line that could change or collect them."""
        for value in self._held:
            if not value.stable:
                name = self.temporary()
                self._append(f"{name} = {value.code}", 1)
                value.code, value.stable = name, True

    def temporary(self) -> str:
        self._temporaries += 1
        return f"t{self._temporaries}"

    def compute(self, code: str, type_: Type, steps: int = 1) -> Value:
        name = self.temporary()
        self.emit(f"{name} = {code}", steps)
        return Value(name, type_, stable=True)

    def pure(self, code: str, type_: Type) -> Value:
        return Value(code, type_) if len(code) < _LONGEST_EXPRESSION else self.compute(code, type_)

    def simple(self, value: Value) -> Value:
        """The value in a form that is cheap to write twice."""
        return value if value.stable or value.code.isidentifier() else self.compute(value.code, value.type)

    def hold(self, value: Value) -> Value:
        """Puts a value on the operand stack until the enclosing `operands()` ends. Read its code only after that."""
        self._held.append(value)
        return value

    def drop(self, *values: Value) -> None:
        """Takes values off the stack early, to be replaced by what they convert to."""
        self._held = [held for held in self._held if all(held is not value for value in values)]

    @contextmanager
    def operands(self) -> Iterator[None]:
        before = list(self._held)
        yield
        self._held = [value for value in self._held if any(value is earlier for earlier in before)]

    @contextmanager
    def block(self, header: str) -> Iterator[None]:
        self.emit(header)
        count = len(self.lines)
        self.depth += 1
        yield
        if len(self.lines) == count:
            self.emit("pass")
        self.depth -= 1

    @contextmanager
    def aside(self, lines: list[Line]) -> Iterator[None]:
        """Collects lines one level deeper, to be placed under a header later."""
        self.flush()
        outer, self.lines = self.lines, lines
        self.depth += 1
        yield
        self.depth -= 1
        self.lines = outer

    @contextmanager
    def scope(self) -> Iterator[None]:
        """Slots are free again afterwards, and keep what they held."""
        before = self.locals, self.types, self.next_slot
        self.locals, self.types = self.locals.new_child(), self.types.new_child()
        yield
        self.locals, self.types, self.next_slot = before

    @contextmanager
    def labelled(self, label: str | None) -> Iterator[None]:
        before, self.label = self.label, label
        yield
        self.label = before

    def declare(self, name: str, type_: Type, constant: Value | None = None) -> Local:
        local = self.locals[name] = Local(name, self.next_slot, type_, constant)
        self.next_slot += type_.slots
        return local

    def store(self, local: Local, value: Value) -> None:
        self.emit(f"v{local.slot} = {value.code}")
        self.assigned(local)

    def assigned(self, local: Local) -> None:
        self.assignments.append(local.slot)
        self._names[local.slot] = local.name
        if self.state is not None:
            covered = set(range(local.slot, local.slot + local.type.slots))
            self.state = self.state | covered if local.type.is_reference else self.state - covered
