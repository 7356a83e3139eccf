"""Java's exceptions. Python's own errors stand in for the implicit ones until a `catch` or the exit looks at them."""

from dataclasses import dataclass

from gcwhy.hotspot import releases
from gcwhy.simulator.heap.base import OutOfMemory
from gcwhy.simulator.java.classes import CONSTRUCTOR, Class
from gcwhy.simulator.java.objects import is_instance
from gcwhy.simulator.java.roots import frame_name
from gcwhy.simulator.java.values import Array, CrowdTouched, JavaObject
lazy from gcwhy.simulator.java.machine import Machine

_MAX_TRACE = 1024
_REPORT_BYTES = 2000  # allocated to print an uncaught exception


class Thrown(Exception):
    def __init__(self, throwable: JavaObject) -> None:
        self.throwable = throwable


@dataclass(frozen=True)
class Uncaught:
    """The exception that ended a thread."""

    name: str
    heading: str  # with its message
    thread: str
    file: str | None
    line: int | None


CATCHABLE = (Thrown, OutOfMemory, AttributeError, ZeroDivisionError, RecursionError)


class Exceptions:
    """A throwable's `payload` is its stack trace, and its first field is its message."""

    def __init__(self, machine: Machine) -> None:
        self._machine = machine
        self.uncaught: list[Uncaught] = []

    def thrown(self, throwable: JavaObject | None) -> Thrown:
        self._machine.threads.current.in_flight = throwable
        return Thrown(throwable) if throwable else self.new("NullPointerException")

    def new(self, name: str, message: str | None = None) -> Thrown:
        return Thrown(self._machine.deep(lambda: self._make(name, message, None)))

    def caught(self, error: BaseException) -> JavaObject:
        self._machine.threads.current.in_flight = None
        if isinstance(error, Thrown):
            return error.throwable
        if isinstance(error, OutOfMemory):
            name, message = "OutOfMemoryError", error.detail
        elif isinstance(error, ZeroDivisionError):
            name, message = "ArithmeticException", "/ by zero"
        elif isinstance(error, RecursionError):
            name, message = "StackOverflowError", None
        elif str(error).startswith("'NoneType'"):
            name, message = "NullPointerException", None
        elif "'Crowd'" in str(error):  # a field of one was assigned
            raise CrowdTouched
        else:
            raise error
        return self._machine.deep(lambda: self._make(name, message, error))

    def _make(self, name: str, message: str | None, error: BaseException | None) -> JavaObject:
        objects = self._machine.objects
        throwable = objects.outside(objects.library(name), self.stack_trace(error))
        throwable.f0 = objects.outside_string(message)
        return throwable

    def stack_trace(self, error: BaseException | None = None) -> list[str]:
        """The program's own frames, innermost first."""
        lines: list[str] = []
        for _, method, line in self._machine.roots.own_frames(error):
            owner = method.owner
            if lines or method.name != CONSTRUCTOR or not owner.extends("Throwable"):
                holder = owner.binary_name.partition("$$Lambda")[0]
                lines.append(f"{holder}.{frame_name(method)}({owner.source.name}:{line.java_line})")
                if len(lines) == _MAX_TRACE:
                    break
        self._machine.budget.charge(10 * len(lines))
        return lines

    def printed(self, throwable: JavaObject) -> str:
        """As by printStackTrace: with its causes, each without the frames that it shares with the one before."""
        lines: list[str] = []
        seen: list[JavaObject] = []
        enclosing: list[str] = []
        while throwable and throwable not in seen and len(seen) < 100:
            own = list(throwable.payload)
            while own and enclosing and own[-1] == enclosing.pop():
                own.pop()
            lines.append(("Caused by: " if seen else "") + self._heading(throwable))
            lines += [f"\tat {frame}" for frame in own]
            if shared := len(throwable.payload) - len(own):
                lines.append(f"\t... {shared} more")
            seen.append(throwable)
            enclosing, throwable = list(throwable.payload), throwable.f1
        return "".join(f"{line}\n" for line in lines)

    def _heading(self, throwable: JavaObject) -> str:
        if throwable.klass.is_library:  # without allocating, as the heap may be full
            return str(throwable.klass.binary_name + (f": {throwable.f0.payload}" if throwable.f0 else ""))
        return self._machine.natives.strings.text_of(throwable)

    def report_uncaught(self, error: BaseException) -> None:
        machine, thread = self._machine, self._machine.threads.current
        file, line, _ = machine.roots.where(error)
        throwable = self.caught(error)
        heading = name = throwable.klass.binary_name
        with machine.pinned(throwable):
            try:
                if thread.object and machine.call(thread.object, "Thread", "handled", throwable):
                    text = ""
                else:
                    machine.natives.print_buffer(_REPORT_BYTES)
                    trace = self.printed(throwable)
                    heading, text = trace.partition("\n")[0], f'Exception in thread "{thread.name}" {trace}'
            except CATCHABLE as second:
                failed = self.caught(second).klass.binary_name
                text = f'\nException: {failed} thrown from the UncaughtExceptionHandler in thread "{thread.name}"\n'
        self.uncaught.append(Uncaught(name, heading, thread.name, file, line))
        if text:
            machine.natives.write(text, error=True)

    def out_of_bounds(self, array: Array, index: int) -> int:
        detailed = self._machine.heap.jdk in releases.DETAILED_ARRAY_ERRORS
        message = f"Index {index} out of bounds for length {array.length}" if detailed else str(index)
        raise self.new("ArrayIndexOutOfBoundsException", message)

    def cast(self, item: JavaObject | None, klass: Class) -> JavaObject | None:
        if item is None or is_instance(item, klass):
            return item
        raise self.new("ClassCastException", f"{item.klass.binary_name} cannot be cast to {klass.binary_name}")
