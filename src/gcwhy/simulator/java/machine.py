"""Runs a program: compiles its methods, finds the roots in its frames, and stops it at the limits."""

import gc
import sys
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from traceback import walk_stack, walk_tb
from types import CodeType, FrameType
from typing import Any, TypeVar

from gcwhy.errors import GcwhyError
from gcwhy.hotspot.startup import FIRST_USE
from gcwhy.messages import Message
from gcwhy.simulator.heap.base import NOTABLE, Heap
from gcwhy.simulator.heap.journal import LimitReached
from gcwhy.simulator.heap.spaces import OLD, OUTSIDE, Group, HeapObject, ObjectLayout
from gcwhy.simulator.heap.startup import allocate_jvm_objects
from gcwhy.simulator.heap.tracing import Marking, ReferenceFates
from gcwhy.simulator.java import arithmetic
from gcwhy.simulator.java.classes import CONSTRUCTOR, Class, Field, Method
from gcwhy.simulator.java.compiler.context import Line, Value
from gcwhy.simulator.java.compiler.methods import compile_method, constant_of
from gcwhy.simulator.java.exceptions import CATCHABLE, Exceptions
from gcwhy.simulator.java.natives import Exit, Natives
from gcwhy.simulator.java.objects import Objects, is_instance
from gcwhy.simulator.java.program import Program
from gcwhy.simulator.java.references import References
from gcwhy.simulator.java.source import JavaError
from gcwhy.simulator.java.text import TEXT_OF

T = TypeVar("T")
MAX_STEPS = 500_000_000  # a step is about one simple statement; an allocation is 20
MAX_DEPTH = 12_000  # calls, about what a JVM's default stack holds
MAX_OBJECTS = 3_000_000  # alive at once
MAX_STRING = 200_000_000
_TANK = 2_000_000  # steps between two looks at the limits
_SECONDS_PER_STEP = 0.5e-9
_HEADROOM = 12_000  # Python frames for the compiler and the collector, however deep the program is


class Machine:
    def __init__(
        self, program: Program, make_heap: Callable[["Machine"], Heap], layout: ObjectLayout, max_steps: int
    ) -> None:
        self.program = program
        self.heap = make_heap(self)
        self.objects = Objects(self, layout)
        self.exceptions = Exceptions(self)
        self.references = References(self)
        self.natives = Natives(self)
        self.slept_s = 0.0
        self._max_steps = max_steps
        self._collector_steps = 0
        self._outside = False
        self._granted = min(_TANK, max_steps)
        self._count_objects_at = MAX_OBJECTS
        self.pins: list[HeapObject] = []  # roots that only Python code holds
        self._lines: dict[CodeType, tuple[Method, list[Line]]] = {}
        self._functions: dict[Method, Callable[..., Any]] = {}
        self._names: dict[int, str] = {}
        self._constants: dict[Field, Value | None] = {}
        self._unchecked: list[Class] = []
        self._local_classes: Counter[str] = Counter()
        self._callers: dict[tuple[Group, str | None, int], Group] = {}
        # All that compiled code can reach.
        self._globals: dict[str, Any] = {
            "__builtins__": {},
            "fuel": self._granted,
            "halted": False,
            "used": set(),
            "OLD": OLD,
            "CATCHABLE": CATCHABLE,
            **{
                name: getattr(arithmetic, name)
                for name in ("divide", "remainder", "float_divide", "float_remainder", "to_float", "truncate")
            },
            **{name: getattr(self.exceptions, name) for name in ("thrown", "caught", "cast", "out_of_bounds")},
            **{name: getattr(self, name) for name in ("refuel", "initialize", "first_use")},
            **{f"{name}_text": function for name, function in TEXT_OF.items()},
            "float": float,
            "is_instance": is_instance,
            "remember": self.heap.remember,
        }

    # Compiling

    def constant(self, value: object) -> str:
        name = self._names.setdefault(id(value), f"k{len(self._names)}")
        self._globals[name] = value
        return name

    def evaluate(self, code: str) -> Any:
        return eval(code, self._globals)

    def symbol(self, method: Method) -> str:
        """The name of the method's function, which is compiled when it is first called."""
        name = "m" + self.constant(method)
        self._globals.setdefault(name, lambda *arguments: self.deep(lambda: self.function(method))(*arguments))
        return name

    def function(self, method: Method) -> Callable[..., Any]:
        if method not in self._functions:
            lines = compile_method(self, method)
            try:
                code = compile(
                    "\n".join(" " * line.depth + line.code for line in lines), f"<java {id(method)}>", "exec"
                )
            except (SyntaxError, MemoryError, RecursionError) as error:  # Python allows 20 nested loops and tries
                raise method.owner.source.error(method.node, "too_deep") from error
            exec(code, self._globals)
            function = self._functions[method] = self._globals[self.symbol(method)] = self._globals.pop("method")
            # Equal code objects compare equal, so each gets a name of its own.
            function.__code__ = function.__code__.replace(co_name=self.symbol(method))
            self._lines[function.__code__] = method, lines
        return self._functions[method]

    def dispatch(self, klass: Class, declared: Method) -> Callable[..., Any]:
        if method := klass.implementation(declared):
            return self.function(method)
        raise self.fault(Message("java.not_implemented", name=declared.name, holder=klass.binary_name))

    def native(self, method: Method) -> Callable[..., Any]:
        return self.natives.find(method)

    def constant_field(self, field: Field) -> Value | None:
        if field not in self._constants:
            self._constants[field] = None
            if field.final and (not field.type.is_reference or field.type.is_library("String")):
                self._constants[field] = constant_of(self, field)
        return self._constants[field]

    def local_name(self, outer: Class, klass: Class) -> str:
        """As javac numbers them: Main$1, Main$1Local."""
        pattern = outer.binary_name + ("$$Lambda${}" if klass.kind == "lambda" else "${}" + klass.name)
        self._local_classes[pattern] += 1
        return pattern.format(self._local_classes[pattern])

    def check_later(self, klass: Class) -> None:
        if not klass.is_library:
            self._unchecked += klass.all_classes()

    def compile_program(self) -> None:
        """All of it, so that an unsupported construct is reported before anything runs."""
        try:
            self.deep(self._compile_classes)
        except RecursionError:
            raise JavaError(self.program.source.name, 1, Message("java.too_deep")) from None

    def _compile_classes(self) -> None:
        self.program.main()
        for top in self.program.classes.values():
            self.check_later(top)
        while self._unchecked:
            klass = self._unchecked.pop(0)
            for method in filter(None, (klass.initializer, *(m for same in klass.methods.values() for m in same))):
                if not method.abstract:
                    self.function(method)

    # Running

    def run(self) -> HeapObject | None:
        """Gives the exception that ended the program, if any. Raises LimitReached."""
        main = self.program.main()
        limit, thresholds = sys.getrecursionlimit(), gc.get_threshold()
        sys.setrecursionlimit(sum(1 for _ in walk_stack(sys._getframe())) + MAX_DEPTH)
        gc.set_threshold(500_000, 20, 5)  # Python's own collector would walk the simulated heap over and over
        try:
            return self._run(main)
        except Exit:
            return None
        except GcwhyError:
            raise
        except (TypeError, NameError, AttributeError, IndexError, ValueError) as error:
            # Code that javac would refuse gets this far, because the checks here are fewer.
            if not any(self.frames(error)):
                raise
            raise self.fault(Message("java.invalid"), error) from error
        finally:
            sys.setrecursionlimit(limit)
            gc.set_threshold(*thresholds)

    def _run(self, main: Method) -> HeapObject | None:
        try:
            self.initialize(main.owner)
            arguments = [self.natives.no_arguments()] if main.parameters else []
            self.function(main)(*self._receiver(main), *arguments)
        except CATCHABLE as error:
            throwable = self.exceptions.caught(error)
        else:
            self.references.run_pending()
            return None
        self.natives.report_uncaught(throwable)
        return throwable

    def _receiver(self, main: Method) -> list[HeapObject]:
        """An instance main method, as from JDK 25 on, is called on a new object."""
        if main.static:
            return []
        constructor = next((each for each in main.owner.methods.get(CONSTRUCTOR, ()) if not each.parameters), None)
        if not constructor:
            raise main.owner.source.error(main.node, "no_instance", name=main.owner.name)
        instance = self.objects.cloner(main.owner)()
        self.function(constructor)(instance)
        return [instance]

    def call(self, receiver: HeapObject, holder: str, name: str) -> Any:
        """A library class's method without parameters, as the receiver overrides it."""
        return receiver.klass.vtable[self.objects.library(holder).methods[name][0]](receiver)

    def initialize(self, klass: Class) -> None:
        for ancestor in reversed(klass.ancestors):
            if not ancestor.ready:
                ancestor.ready = True
                if ancestor.initializer and ancestor.is_library:
                    self.deep(partial(self._initialize_library, ancestor.initializer))
                elif ancestor.initializer:
                    self.function(ancestor.initializer)()

    def _initialize_library(self, initializer: Method) -> None:
        """The JDK's static objects are part of the start-up figures, so they are made outside the heap."""
        before = self._outside, self.heap.tlab.end
        self._outside, self.heap.tlab.end = True, 0
        self.function(initializer)()
        self._outside, self.heap.tlab.end = before

    def first_use(self, feature: str) -> None:
        if feature not in self._globals["used"]:
            self._globals["used"].add(feature)
            if amounts := FIRST_USE[feature].get(self.heap.jdk):
                self.deep(lambda: allocate_jvm_objects(self.heap, amounts, Message(f"heap.origin.{feature}")))

    def place(self, item: HeapObject) -> None:
        """Allocation beyond the fast path."""
        if self._outside:
            item.space, item.mark = OUTSIDE, 0
            return
        self.charge(60)
        self.references.run_pending()
        if item.size >= NOTABLE and not item.group.origin.name:
            item.group = self._named_after_caller(item.group)
        self.deep(lambda: self.heap.allocate(item))

    def _named_after_caller(self, group: Group) -> Group:
        own = [
            line for (_, method, line), _ in zip(self.frames(), range(20), strict=False) if not method.owner.is_library
        ]
        if not own:
            return group
        line = next((line for line in own if line.label), own[0])
        key = (group, line.label, line.java_line)
        if key not in self._callers:
            self._callers[key] = self.heap.spaces.group(line.label, group.origin.type, line.java_line)
        return self._callers[key]

    @contextmanager
    def pinned(self, item: HeapObject) -> Iterator[None]:
        self.pins.append(item)
        try:
            yield
        finally:
            self.pins.pop()

    def deep(self, work: Callable[[], T]) -> T:
        """Runs work that a stack overflow must not interrupt."""
        limit = sys.getrecursionlimit()
        sys.setrecursionlimit(limit + _HEADROOM)
        try:
            return work()
        except GcwhyError:
            self.halt()
            raise
        finally:
            sys.setrecursionlimit(limit)

    def fault(self, problem: Message, error: BaseException | None = None) -> JavaError:
        self.halt()
        return JavaError(self.program.source.name, self.line(error), problem)

    # Limits

    def halt(self) -> None:
        """No more of the program runs, not even its finally blocks."""
        self._globals["halted"] = True

    @property
    def halted(self) -> bool:
        return bool(self._globals["halted"])

    @property
    def is_hot(self) -> bool:
        """Whether a real JVM would have compiled the program's loops, and perhaps removed allocations."""
        return self.heap.spaces.objects_allocated > 100_000 and "-Xint" not in self.heap.flags.options

    def _stop(self, key: str, limit: int) -> LimitReached:
        self.halt()
        return LimitReached(Message(f"java.limit.{key}", limit=limit))

    def charge(self, steps: int) -> None:
        self._globals["fuel"] -= steps
        if self._globals["fuel"] < 0:
            self.refuel()

    def charge_text(self, length: int) -> None:
        if length > MAX_STRING:
            raise self._stop("string", MAX_STRING)
        self.charge(length // 8)

    @property
    def steps(self) -> int:
        return int(self._granted - self._globals["fuel"])

    def refuel(self) -> None:
        spent = self.steps
        if spent > self._max_steps:
            raise self._stop("steps", self._max_steps)
        self._granted = min(spent + _TANK, self._max_steps)
        self._globals["fuel"] = self._granted - spent
        if (allocated := self.heap.spaces.objects_allocated) > self._count_objects_at:
            marking = Marking(lambda _: False)
            self.deep(lambda: marking.trace(self.roots()))
            if len(marking.live) > MAX_OBJECTS:
                raise self._stop("objects", MAX_OBJECTS)
            self._count_objects_at = allocated + max(MAX_OBJECTS - len(marking.live), MAX_OBJECTS // 4)

    # What the heap asks

    def frames(self, error: BaseException | None = None) -> Iterator[tuple[FrameType, Method, Line]]:
        """Innermost first. Those that an error has already left come before the live ones."""
        left = list(walk_tb(error.__traceback__))[::-1] if error else []
        start = left[-1][0].f_back if left else sys._getframe()
        for source in (left, walk_stack(start) if start else ()):
            for frame, number in source:
                if known := self._lines.get(frame.f_code):
                    yield frame, known[0], known[1][number - 1]

    def roots(self) -> list[HeapObject]:
        values: list[Any] = [self.exceptions.in_flight, *self.pins]
        for frame, _, line in self.frames():
            values += map(frame.f_locals.get, line.roots)
        self._globals["fuel"] -= 10 * len(values)
        values += [value for statics in self.program.statics for value in statics]
        return [*(value for value in values if isinstance(value, HeapObject)), *self.references.roots()]

    def line(self, error: BaseException | None = None) -> int | None:
        return next((line.java_line for _, method, line in self.frames(error) if not method.owner.is_library), None)

    def seconds(self) -> float:
        return self.slept_s + (self.steps - self._collector_steps) * _SECONDS_PER_STEP

    def collected(self, fates: ReferenceFates, objects: int) -> None:
        self._collector_steps += 20 * objects
        self._globals["fuel"] -= 20 * objects
        self.references.note(fates)
