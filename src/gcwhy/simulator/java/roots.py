"""The program as the heap sees it: its threads' frames, its roots, and their names."""

import sys
from collections.abc import Iterator
from traceback import walk_stack, walk_tb
from types import FrameType
from typing import Any

from gcwhy.messages import Message
from gcwhy.simulator.heap.spaces import HeapObject
from gcwhy.simulator.heap.tracing import ReferenceFates
from gcwhy.simulator.java.classes import Method
from gcwhy.simulator.java.compiler.context import Line
from gcwhy.simulator.java.threads import JavaThread
from gcwhy.simulator.java.values import Array, JavaObject
lazy from gcwhy.simulator.java.machine import Machine

_STEPS_PER_VISIT = 10  # what the collector's work on one object counts towards the step limit

Frame = tuple[FrameType, Method, Line]


class Roots:
    def __init__(self, machine: Machine) -> None:
        self._machine = machine
        self._frozen: list[tuple[Message, HeapObject]] | None = None

    def frames(self, error: BaseException | None = None, thread: JavaThread | None = None) -> Iterator[Frame]:
        """Innermost first, by default of the running thread. Those that an error has left come before the live ones."""
        left = list(walk_tb(error.__traceback__))[::-1] if error else []
        if thread and thread is not self._machine.threads.current:
            start = thread.frame
        else:
            start = left[-1][0].f_back if left else sys._getframe()
        for source in (left, walk_stack(start) if start else ()):
            for frame, number in source:
                if known := self._machine.linker.lines.get(frame.f_code):
                    yield frame, known[0], known[1][number - 1]

    def own_frames(self, error: BaseException | None = None) -> Iterator[Frame]:
        """Without the library's."""
        return (frame for frame in self.frames(error) if not frame[1].owner.is_library)

    def where(self, error: BaseException | None = None) -> tuple[str | None, int | None, str]:
        """File, line and thread."""
        thread = self._machine.threads.current.name
        for _, method, line in self.own_frames(error):
            return method.owner.source.name, line.java_line, thread
        return None, None, thread

    def seconds(self) -> float:
        return self._machine.budget.seconds()

    def roots(self) -> list[HeapObject]:
        if self._frozen is not None:
            return [item for _, item in self._frozen]
        machine = self._machine
        values: list[Any] = []
        for thread in machine.threads.alive:
            values += [thread.object, thread.in_flight, *thread.pins]
            for frame, _, line in self.frames(thread=thread):
                values += map(frame.f_locals.get, line.roots)
        # The collector does not look into an object that escape analysis keeps off the heap.
        for value in values:
            if machine.loops.is_eliminated(value):
                values += [child for child in value.refs or () if child and child not in values]
        machine.budget.overhead(_STEPS_PER_VISIT * len(values))
        values += [value for statics in machine.program.statics.values() for value in vars(statics).values()]
        return [*(value for value in values if isinstance(value, HeapObject)), *machine.references.roots()]

    def named_roots(self) -> list[tuple[Message, HeapObject]]:
        """Those that a reader knows best come first."""
        if self._frozen is not None:
            return self._frozen
        machine = self._machine
        own: list[tuple[Message, Any]] = []
        threads: list[tuple[Message, Any]] = []
        others: list[tuple[Message, Any]] = []
        for klass, statics in machine.program.statics.items():
            for field in klass.fields.values():
                if field.static and isinstance(value := getattr(statics, field.slot), HeapObject):
                    name = Message("java.root.static", name=f"{klass.name}.{field.name}")
                    (others if klass.is_library else own).append((name, value))
        for thread in machine.threads.alive:
            name = Message("java.root.thread", name=thread.name)
            threads += [(name, item) for item in (thread.object, thread.in_flight, *thread.pins)]
            for frame, method, line in self.frames(thread=thread):
                for variable, value in _variables(frame, method, line):
                    if variable and not method.owner.is_library:
                        own.append((Message("java.root.local", name=variable, method=frame_name(method)), value))
                    else:
                        others.append((Message("java.root.operand", method=frame_name(method)), value))
        name = Message("java.root.finalizer")
        others += [(name, item) for item in machine.references.roots()]
        return [(name, value) for name, value in (*own, *threads, *others) if isinstance(value, HeapObject)]

    def edge(self, parent: Any, child: HeapObject) -> str:
        """How the program would write the step from one object to the next."""
        if isinstance(parent, Array):
            return f"[{parent.refs.index(child)}]" if isinstance(parent.refs, list) and child in parent.refs else "[…]"
        fields = parent.klass.layout if isinstance(parent, JavaObject) else []
        name = next((field.name for field in fields if getattr(parent, field.slot) is child), "referent")
        return "." + name.removeprefix("val$")

    def collected(self, fates: ReferenceFates, objects: int) -> None:
        self._machine.budget.overhead(_STEPS_PER_VISIT * objects)
        self._machine.references.note(fates)
        self._machine.loops.disengage()

    def freeze(self) -> None:
        """Keeps the roots of this moment, as Python is about to unwind the frames that hold them."""
        self._frozen = self.named_roots()


def _variables(frame: FrameType, method: Method, line: Line) -> Iterator[tuple[str, Any]]:
    """To the reader, what a lambda has captured are variables of its own."""
    for local, variable in line.roots.items():
        value = frame.f_locals.get(local)
        if variable == "this" and method.owner.kind == "lambda":
            fields = method.owner.fields
            yield from ((name, getattr(value, fields[f"val${name}"].slot)) for name in method.owner.captured)
            variable = ""
        yield variable, value


def frame_name(method: Method) -> str:
    return "lambda" if method.owner.kind == "lambda" else method.name
