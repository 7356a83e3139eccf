"""Runs a program, and joins the parts that its compiled code calls."""

import gc
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from itertools import islice
from traceback import walk_stack
from typing import Any

from gcwhy.errors import GcwhyError
from gcwhy.hotspot.flags import Flags, parse_size
from gcwhy.hotspot.startup import FIRST_USE, Startup
from gcwhy.messages import Message
from gcwhy.simulator.heap.base import Heap
from gcwhy.simulator.heap.journal import LimitReached
from gcwhy.simulator.heap.narration import NOTABLE
from gcwhy.simulator.heap.spaces import OLD, Group, HeapObject
from gcwhy.simulator.heap.startup import allocate_jvm_objects
from gcwhy.simulator.java import arithmetic
from gcwhy.simulator.java.budget import Budget
from gcwhy.simulator.java.classes import CONSTRUCTOR, Class, Method
from gcwhy.simulator.java.entry import Entry, find_entry
from gcwhy.simulator.java.exceptions import CATCHABLE, Exceptions
from gcwhy.simulator.java.linker import Linker
from gcwhy.simulator.java.loops.forward import Loops
from gcwhy.simulator.java.natives import Natives
from gcwhy.simulator.java.objects import Objects, Site, is_instance
from gcwhy.simulator.java.program import Program
from gcwhy.simulator.java.references import References
from gcwhy.simulator.java.roots import Roots
from gcwhy.simulator.java.source import JavaError, NotSimulated
from gcwhy.simulator.java.text import TEXT_OF
from gcwhy.simulator.java.threads import Exit, Halted, Threads
from gcwhy.simulator.java.values import Array, JavaObject, String
from gcwhy.simulator.setup import Jvm
from gcwhy.units import K

_CALLS_PER_STACK_K = 12  # about what a JVM's stack holds
_MOST_CALLS = 200_000
_HEADROOM = 12_000  # Python frames for the compiler and the collector, however deep the program is
_PATIENCE = 30  # calls without fuel, in which to come to a loop of the program's own
_SLOW_ALLOCATION_STEPS = 60

# The recursion limit and the thresholds of Python's own collector belong to the process, so simulations take turns.
_TURN = threading.RLock()


class Machine:
    def __init__(self, program: Program, jvm: Jvm, max_steps: int, *, crowds: bool = True) -> None:
        self.program = program
        # All that compiled code can reach.
        self.namespace: dict[str, Any] = {"__builtins__": {}, "halted": False, "watching": False, "used": set()}
        self.budget = Budget(self, max_steps)
        self.linker = Linker(self)
        self.roots = Roots(self)
        self.heap: Heap = jvm.create_heap(self.roots)
        self.threads = Threads(self)
        self.objects = Objects(self, jvm.objects)
        self.exceptions = Exceptions(self)
        self.references = References(self)
        self.natives = Natives(self)
        self.loops = Loops(self, crowds=crowds)
        self.depth_limit = 0
        self._calls_without_fuel = 0
        self._resolved: set[str] = set()
        self._callers: dict[tuple[Group, str | None, int], Group] = {}
        exported = {
            arithmetic: "divide remainder float_divide float_remainder to_float truncate",
            self: "refuel safepoint initialize first_use place refuse",
            self.exceptions: "thrown caught cast out_of_bounds",
            self.threads: "enter_monitor exit_monitor",
            self.references: "register_finalizer",
            self.loops: "at_loop_head leave_loop watch_native",
            self.heap: "remember",
        }
        self.namespace |= {name: getattr(owner, name) for owner, names in exported.items() for name in names.split()}
        self.namespace |= {f"{name}_text": function for name, function in TEXT_OF.items()}
        self.namespace |= {"OLD": OLD, "CATCHABLE": CATCHABLE, "float": float, "is_instance": is_instance}

    @contextmanager
    def running(self) -> Iterator[None]:
        """Around everything that compiles, runs or collects."""
        with _TURN:
            limit, thresholds = sys.getrecursionlimit(), gc.get_threshold()
            calls = min(_CALLS_PER_STACK_K * stack_bytes(self.heap.flags) // K, _MOST_CALLS)
            self.depth_limit = max(limit, sum(1 for _ in walk_stack(sys._getframe())) + calls)
            sys.setrecursionlimit(self.depth_limit)
            gc.set_threshold(500_000, 20, 5)  # or it would walk the simulated heap over and over
            try:
                yield
            finally:
                sys.setrecursionlimit(limit)
                gc.set_threshold(*thresholds)

    def prepare(self, entry: str | None) -> Entry:
        try:
            with self.headroom():
                found = find_entry(self.program, entry)
                self.linker.check_program()
                return found
        except RecursionError:
            raise JavaError(next(iter(self.program.files)).name, 1, Message("java.too_deep")) from None

    def run(self, entry: Entry) -> bool:
        """False if the program called System.exit(). Raises LimitReached."""
        try:
            self.run_thread(lambda: self._call_entry(entry))
            self.references.enqueue_pending()
            self.threads.outlive_others()
            if (hooks := self.program.library_class("Shutdown")) in self.program.statics and hooks:
                self.run_thread(self.linker.ready(hooks.methods["runHooks"][0]))
        except Exit:
            return False
        finally:
            self.halt()
            self.threads.unwind()
        return True

    def _call_entry(self, entry: Entry) -> None:
        klass = entry.method.owner
        self.initialize(klass)
        receiver = None
        for method in entry.calls:
            arguments = (
                [self.objects.outside_array(self.program.library_type("String"), 0)] if method.parameters else []
            )
            if not method.static:
                receiver = receiver or self._receiver(entry.method)
                arguments.insert(0, receiver)
            self.linker.ready(method)(*arguments)

    def _receiver(self, method: Method) -> Any:
        """A test, or an instance main method as from JDK 25 on, is called on a new object."""
        klass = method.owner
        if not (instance := self.instantiate(klass)):
            raise klass.source.error(method.node, "no_instance", name=klass.name)
        self.threads.current.pins.append(instance)
        return instance

    def instantiate(self, klass: Class) -> JavaObject | None:
        """None if the class has no constructor without parameters."""
        constructor = next((each for each in klass.methods.get(CONSTRUCTOR, ()) if not each.parameters), None)
        if not constructor or klass.kind != "class":
            return None
        self.initialize(klass)
        instance = self.objects.new(klass)
        with self.pinned(instance):
            self.linker.ready(constructor)(instance)
        return instance

    def run_thread(self, work: Callable[[], object]) -> None:
        """A thread from its first line to its last."""
        thread = self.threads.current
        try:
            try:
                work()
            except CATCHABLE as error:
                if self.halted:  # the stack overflowed as a limit was being reported
                    self.budget.check()
                self.loops.disengage()
                thread.pins.clear()
                self.exceptions.report_uncaught(error)
        except (TypeError, NameError, AttributeError, IndexError, ValueError) as error:
            # Code that javac would refuse gets this far, because the checks here are fewer.
            if not any(self.roots.frames(error)):
                raise
            raise self.fault(Message("java.invalid"), error) from error
        thread.pins.clear()
        if thread.object:
            self.call(thread.object, "Thread", "ended")

    def call(self, receiver: JavaObject, holder: str, name: str, *arguments: Any) -> Any:
        """The first method of that name in a library class, as the receiver overrides it."""
        return receiver.klass.vtable[self.objects.library(holder).methods[name][0]](receiver, *arguments)

    # What compiled code calls

    def refuel(self) -> bool:
        """Only after a while, as the fuel is better filled at the head of a loop, which may be fast-forwarded."""
        self._calls_without_fuel += 1
        if self._calls_without_fuel < _PATIENCE or self.loops.is_probing():
            return False
        self.fill_tank()
        return True

    def fill_tank(self) -> None:
        if self.halted:
            raise Halted
        self.budget.refill()
        self._calls_without_fuel = 0

    def keep_tank_empty(self) -> None:
        self._calls_without_fuel = 0

    def safepoint(self) -> None:
        """In the program's own code, where another thread may take over."""
        if self.refuel():
            self.threads.give_way()

    def refuse(self, error: NotSimulated) -> None:
        self.halt()
        raise error

    def initialize(self, klass: Class) -> None:
        for ancestor in reversed(klass.ancestors):
            if not ancestor.ready:
                ancestor.ready = True
                if ancestor.initializer and ancestor.is_library:
                    self.deep(partial(self._initialize_library, ancestor.initializer))
                elif ancestor.initializer:
                    self.linker.ready(ancestor.initializer)()

    def _initialize_library(self, initializer: Method) -> None:
        """The JDK's static objects are part of the start-up figures, so they are made outside the heap."""
        self.loops.disengage()
        with self.heap.suspended():
            self.linker.function(initializer)()

    def first_use(self, feature: str) -> None:
        if feature not in self.namespace["used"]:
            self.namespace["used"].add(feature)
            if amounts := FIRST_USE[feature].get(self.heap.jdk):
                self.loops.disengage()
                origin = Message(f"heap.origin.{feature.removesuffix('_forms')}")
                self.deep(lambda: allocate_jvm_objects(self.heap, amounts, origin))

    def resolve_literal(self, text: str) -> None:
        """A literal becomes an object at its first use, and stays alive. So G1 needs a survivor region for it."""
        if text not in self._resolved and self.objects.literal(text):
            self._resolved.add(text)
            size = self.objects.string_size(text)
            self.deep(lambda: allocate_jvm_objects(self.heap, Startup(size, size), Message("heap.origin.literals")))

    def place(self, item: JavaObject) -> None:
        """Allocation beyond the fast path."""
        self.budget.charge(_SLOW_ALLOCATION_STEPS + item.size // 256)
        with self.headroom():
            if isinstance(item, Array | String) and item.size >= NOTABLE and not item.group.origin.name:
                item.group = self._named_after_caller(item.group)
            self.loops.allocate(item)

    def _named_after_caller(self, group: Group) -> Group:
        own = list(islice(self.roots.own_frames(), 10))
        if not own:
            return group
        _, method, line = next((frame for frame in own if frame[2].label), own[0])
        key = (group, line.label, line.java_line)
        if key not in self._callers:
            site = Site(line.label, line.java_line, method.owner.source.name)
            self._callers[key] = self.objects.group(group.origin.type or "", site)
        return self._callers[key]

    # For the parts that are written in Python

    @contextmanager
    def pinned(self, item: HeapObject) -> Iterator[None]:
        pins = self.threads.current.pins
        pins.append(item)
        try:
            yield
        finally:
            pins.pop()

    @contextmanager
    def headroom(self) -> Iterator[None]:
        """Around work that a stack overflow must not interrupt."""
        limit = sys.getrecursionlimit()
        sys.setrecursionlimit(limit + _HEADROOM)
        try:
            yield
        except GcwhyError:
            self.halt()
            raise
        finally:
            sys.setrecursionlimit(limit)

    def deep[T](self, work: Callable[[], T]) -> T:
        with self.headroom():
            return work()

    def fault(self, problem: Message, error: BaseException | None = None) -> JavaError:
        file, line, _ = self.roots.where(error)
        self.halt()
        return JavaError(file or next(iter(self.program.files)).name, line, problem)

    def stop(self, reason: Message) -> LimitReached:
        self.halt()
        return LimitReached(reason)

    def halt(self) -> None:
        """No more of the program runs, not even its finally blocks."""
        if not self.halted:
            self.namespace["halted"] = True
            self.loops.disengage()
            self.deep(self.roots.freeze)

    @property
    def halted(self) -> bool:
        return bool(self.namespace["halted"])


def stack_bytes(flags: Flags) -> int:
    sizes = [parse_size(option[4:]) for option in flags.options if option.startswith("-Xss")]
    return (sizes[-1] if sizes else None) or flags.number("ThreadStackSize") * K or 1024 * K
