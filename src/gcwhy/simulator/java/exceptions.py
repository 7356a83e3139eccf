"""Java's exceptions. Python's own errors stand in for the implicit ones until a `catch` or the exit looks at them."""

from typing import TYPE_CHECKING

from gcwhy.hotspot import releases
from gcwhy.simulator.heap.base import OutOfMemory
from gcwhy.simulator.heap.spaces import HeapObject
from gcwhy.simulator.java.classes import Class
from gcwhy.simulator.java.objects import Array, is_instance

if TYPE_CHECKING:
    from gcwhy.simulator.java.machine import Machine

_MAX_TRACE = 1024


class Thrown(Exception):
    def __init__(self, throwable: HeapObject) -> None:
        self.throwable = throwable


CATCHABLE = (Thrown, OutOfMemory, AttributeError, ZeroDivisionError, RecursionError)


class Exceptions:
    """A throwable's `payload` is its stack trace, and its first field is its message."""

    def __init__(self, machine: "Machine") -> None:
        self._machine = machine
        self.in_flight: HeapObject | None = None

    def thrown(self, throwable: HeapObject | None) -> Thrown:
        self.in_flight = throwable
        return Thrown(throwable) if throwable else self.new("NullPointerException")

    def new(self, name: str, message: str | None = None) -> Thrown:
        return Thrown(self._machine.deep(lambda: self._make(name, message, None)))

    def caught(self, error: BaseException) -> HeapObject:
        self.in_flight = None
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
        else:
            raise error
        return self._machine.deep(lambda: self._make(name, message, error))

    def _make(self, name: str, message: str | None, error: BaseException | None) -> HeapObject:
        objects = self._machine.objects
        throwable = objects.outside(objects.library(name), self.stack_trace(error))
        throwable.refs[0] = objects.outside_string(message)
        return throwable

    def stack_trace(self, error: BaseException | None = None) -> list[str]:
        """The program's own frames, innermost first."""
        lines: list[str] = []
        for _, method, line in self._machine.frames(error):
            owner = method.owner
            throwable = method.name == "<init>" and self._machine.objects.library("Throwable") in owner.ancestors
            if not owner.is_library and not (throwable and not lines):
                lines.append(f"{owner.binary_name}.{method.name}({owner.source.name}:{line.java_line})")
                if len(lines) == _MAX_TRACE:
                    break
        self._machine.charge(10 * len(lines))
        return lines

    def out_of_bounds(self, array: Array, index: int) -> int:
        detailed = self._machine.heap.jdk in releases.DETAILED_ARRAY_ERRORS
        message = f"Index {index} out of bounds for length {array.length}" if detailed else str(index)
        raise self.new("ArrayIndexOutOfBoundsException", message)

    def cast(self, item: HeapObject | None, klass: Class) -> HeapObject | None:
        if item is None or is_instance(item, klass):
            return item
        raise self.new("ClassCastException", f"{item.klass.binary_name} cannot be cast to {klass.binary_name}")
