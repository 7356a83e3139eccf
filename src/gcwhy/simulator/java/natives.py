"""The library's `native` methods. `String.length` is `String_length` here or in `_PURE`."""

import math
import struct
from collections.abc import Callable
from functools import cached_property
from typing import TYPE_CHECKING, Any

from gcwhy.hotspot import releases
from gcwhy.messages import Message
from gcwhy.simulator.heap.records import Output
from gcwhy.simulator.heap.spaces import OUTSIDE, HeapObject, Reference
from gcwhy.simulator.java.arithmetic import wrap
from gcwhy.simulator.java.classes import Method
from gcwhy.simulator.java.exceptions import CATCHABLE
from gcwhy.simulator.java.objects import Array, Site
from gcwhy.simulator.java.strings import StringNatives
from gcwhy.simulator.java.text import TEXT_OF, characters
from gcwhy.simulator.java.types import Type

if TYPE_CHECKING:
    from gcwhy.simulator.java.machine import Machine

_SLEEP_STEPS = 20_000  # so that a program that only sleeps ends soon


class Exit(Exception):
    """System.exit()."""


def _real(function: Callable[..., float]) -> Callable[..., float]:
    def total(*numbers: float) -> float:
        try:
            return float(function(*numbers))
        except OverflowError:
            return -math.inf if numbers[0] == -math.inf else math.inf
        except ValueError:
            return math.nan if numbers[0] else -math.inf if len(numbers) == 1 else math.inf

    return total


_PURE: dict[str, Callable[..., Any]] = {
    **{
        f"Math_{name}": _real(getattr(math, name))
        for name in ("floor", "sqrt", "log", "log10", "exp", "sin", "cos", "pow")
    },
    "Character_isDigit": lambda code: chr(code).isdecimal(),
    "Character_isLetter": lambda code: chr(code).isalpha(),
    "Class_getName": lambda mirror: mirror.payload.binary_name,
    "Class_getSimpleName": lambda mirror: (
        str(mirror.payload.base) if mirror.payload.kind == "array" else mirror.payload.name
    ),
    "Vm_radix": lambda value, radix, bits: format(value % 2**bits, "x" if radix == 16 else "b"),
    "Vm_floatBits": lambda value: struct.unpack("i", struct.pack("f", value))[0],
    "Vm_doubleBits": lambda value: struct.unpack("q", struct.pack("d", value))[0],
}


class Natives(StringNatives):
    def __init__(self, machine: "Machine") -> None:
        super().__init__(machine)
        self._heap = machine.heap
        self._hashes = 0x15DB9742

    def find(self, method: Method) -> Callable[..., Any]:
        name = f"{method.owner.name}_{method.name}".replace("StringBuffer", "StringBuilder")
        if name == "Vm_text":
            return TEXT_OF[method.parameters[0][1].name]
        function: Callable[..., Any] = _PURE.get(name) or getattr(self, name)
        return function

    def no_arguments(self) -> Array:
        array = Array()
        array.klass = self.objects.class_of(Type("[]", element=self.objects.library("String").type))
        array.space, array.size, array.length, array.refs, array.payload = OUTSIDE, 0, 0, None, None
        array.mark = 0
        return array

    def Object_hashCode(self, item: HeapObject | None) -> int:
        """An identity hash: arbitrary, but the same in every run."""
        if item is None:
            return 0
        if not hasattr(item, "identity"):
            item.identity = self._hashes = (self._hashes * 1103515245 + 12345) % 2**31
        return item.identity

    System_identityHashCode = Object_hashCode

    def Object_getClass(self, item: HeapObject) -> HeapObject:
        return self.objects.mirror(item.klass)

    def Vm_copy(self, original: Any) -> HeapObject:
        if isinstance(original, Array):
            copy = self.objects.array_like(original.klass, original.length)
            self.System_arraycopy(original, 0, copy, 0, original.length)
            return copy
        clone = self.machine.deep(lambda: self.objects.cloner(original.klass))()
        clone.refs = original.refs and original.refs[:]
        self._heap.stored_into(clone)
        return clone

    def Vm_arrayLike(self, array: Array, length: int) -> Array:
        return self.objects.array_like(array.klass, length)

    def System_arraycopy(self, source: Any, start: int, target: Any, to: int, length: int) -> None:
        elements = [item.klass.base.element if item.klass.kind == "array" else None for item in (source, target)]
        if None in elements or (elements[0] != elements[1] and not all(e.is_reference for e in elements if e)):
            raise self.throw("ArrayStoreException")
        if min(start, to, length) < 0 or start + length > source.length or to + length > target.length:
            raise self.throw("ArrayIndexOutOfBoundsException")
        if source.payload is not None or target.payload is not None:
            self.machine.charge(length // 8)
            target.cells[to : to + length] = source.cells[start : start + length]
            if target.refs:
                self._heap.stored_into(target)

    def Vm_fill(self, array: Array, start: int, end: int, value: float) -> None:
        if not 0 <= start <= end <= array.length:
            raise self.throw("ArrayIndexOutOfBoundsException")
        if value or array.payload is not None:
            cells = array.cells
            self.machine.charge((end - start) * cells.itemsize // 4)
            cells[start:end] = memoryview(struct.pack(cells.format, value) * (end - start)).cast(cells.format)

    def Vm_sort(self, array: Array) -> None:
        self.machine.charge(20 * array.length)
        for index, value in enumerate(sorted(array.cells[: array.length])):
            array.cells[index] = value

    def Vm_refer(self, reference: Reference, referent: HeapObject | None, strength: str) -> None:
        reference.referent, reference.strength, reference.timestamp = referent, strength, self._heap.soft_clock
        self._heap.stored_into(reference)

    def Vm_referent(self, reference: Reference) -> HeapObject | None:
        reference.timestamp = self._heap.soft_clock
        return reference.referent

    def Vm_runPending(self) -> None:
        self.machine.references.run_pending()

    def Vm_sleep(self, seconds: float) -> None:
        self.machine.charge(_SLEEP_STEPS if seconds >= 0.5 else _SLEEP_STEPS // 20)
        self.machine.slept_s += max(0, seconds)
        self.Vm_runPending()

    def Vm_releaseHas(self, behaviour: str) -> bool:
        return self._heap.jdk in getattr(releases, behaviour)

    def System_gc(self) -> None:
        self.Vm_runPending()
        self.machine.charge(2000)
        self.machine.deep(self._heap.system_gc)

    def System_exit(self, _status: int) -> None:
        self.machine.halt()
        raise Exit

    def System_nanoTime(self) -> int:
        return wrap(int(self._heap.clock() * 1e9), 64)

    def Runtime_totalMemory(self, _runtime: HeapObject) -> int:
        return self._heap.spaces.state().capacity

    def Runtime_freeMemory(self, runtime: HeapObject) -> int:
        return self.Runtime_totalMemory(runtime) - self._heap.spaces.young_used - self._heap.old.used

    def Runtime_maxMemory(self, _runtime: HeapObject) -> int:
        return self._heap.max_capacity()

    @cached_property
    def _print_buffer(self) -> Callable[[int], Array]:
        return self.objects.array_allocator(
            Type("[]", element=Type("byte")), Site(Message("heap.origin.printing"), None)
        )

    def Vm_print(self, text: str, newline: bool, error: bool) -> None:
        self._print_buffer(40 if self._heap.jdk in releases.LEAN_PRINTING else 80)
        self._write(text + "\n" if newline else text, error)

    def _write(self, text: str, error: bool) -> None:
        self.machine.charge(100)
        self.machine.deep(lambda: self._heap.print(Output(characters(text), "err" if error else "out")))

    def Vm_fillInStackTrace(self, throwable: HeapObject) -> None:
        throwable.payload = self.machine.deep(self.machine.exceptions.stack_trace)

    def Vm_stackTrace(self, throwable: HeapObject) -> str:
        lines: list[str] = []
        seen: list[HeapObject] = []
        enclosing: list[str] = []
        while throwable and throwable not in seen and len(seen) < 100:
            own = list(throwable.payload)
            while (
                own
                and len(throwable.payload) - len(own) < len(enclosing)
                and own[-1] == enclosing[len(own) - len(throwable.payload) - 1]
            ):
                own.pop()
            lines.append(("Caused by: " if seen else "") + self._heading(throwable))
            lines += [f"\tat {frame}" for frame in own]
            if shared := len(throwable.payload) - len(own):
                lines.append(f"\t... {shared} more")
            seen.append(throwable)
            enclosing, throwable = throwable.payload, throwable.refs[1]
        return "".join(f"{line}\n" for line in lines)

    def _heading(self, throwable: HeapObject) -> str:
        if throwable.klass.is_library:  # without allocating, as the heap may be full
            message = throwable.refs[0]
            return str(throwable.klass.binary_name + (f": {message.payload}" if message else ""))
        return self.text_of(throwable)

    def report_uncaught(self, throwable: HeapObject) -> None:
        with self.machine.pinned(throwable):
            try:
                trace = self.Vm_stackTrace(throwable)
            except CATCHABLE:
                trace = f"{throwable.klass.binary_name}\n"
        self._write(f'Exception in thread "main" {trace}', error=True)
