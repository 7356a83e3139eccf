"""Native methods for objects, arrays, references, mathematics and the heap."""

import math
import struct
from collections.abc import Callable, Sequence
from decimal import Decimal
from typing import Any

from gcwhy.hotspot import releases
from gcwhy.messages import Message
from gcwhy.simulator.java.arithmetic import wrap
from gcwhy.simulator.java.objects import is_instance
from gcwhy.simulator.java.threads import Exit
from gcwhy.simulator.java.types import BYTE
from gcwhy.simulator.java.values import Array, JavaObject, UntouchedArray, copy_sparse, is_sparse
lazy from gcwhy.simulator.java.machine import Machine

_JDK_PACKAGES = ("java.", "javax.", "jdk.", "sun.")


def _real(function: Callable[..., float]) -> Callable[..., float]:
    def total(*numbers: float) -> float:
        try:
            return float(function(*numbers))
        except OverflowError:
            return -math.inf if numbers[0] == -math.inf else math.inf
        except ValueError:
            return math.nan if numbers[0] else -math.inf if len(numbers) == 1 else math.inf

    return total


PURE: dict[str, Callable[..., Any]] = {
    **{
        f"Math_{name}": _real(getattr(math, name))
        for name in ("floor", "sqrt", "log", "log10", "exp", "sin", "cos", "tan", "atan", "pow")
    },
    "Character_isDigit": lambda code: chr(code).isdecimal(),
    "Character_isLetter": lambda code: chr(code).isalpha(),
    "Character_isWhitespace": lambda code: chr(code).isspace(),
    "Class_isInstance": lambda mirror, item: is_instance(item, mirror.payload),
    "Class_getName": lambda mirror: mirror.payload.binary_name,
    "Class_getSimpleName": lambda mirror: (
        str(mirror.payload.base) if mirror.payload.kind == "array" else mirror.payload.name
    ),
    "Vm_radix": lambda value, radix, bits: format(value % 2**bits, "x" if radix == 16 else "b"),
    "Vm_exactly": lambda value: str(Decimal(value)),
    "Vm_fixed": lambda value, places, grouped: format(value, f"{',' if grouped else ''}.{places}f"),
    "Vm_floatBits": lambda value: struct.unpack("i", struct.pack("f", value))[0],
    "Vm_doubleBits": lambda value: struct.unpack("q", struct.pack("d", value))[0],
}


class SystemNatives:
    def __init__(self, machine: Machine) -> None:
        self.machine, self.objects, self.throw = machine, machine.objects, machine.exceptions.new
        self._heap = machine.heap
        self._hashes = 0x15DB9742
        self._blocks: dict[int, int] = {}

    def Object_hashCode(self, item: Any) -> int:
        """An identity hash: arbitrary, but the same in every run."""
        if item is None:
            return 0
        if not hasattr(item, "identity"):
            item.identity = self._hashes = (self._hashes * 1103515245 + 12345) % 2**31
        return int(item.identity)

    System_identityHashCode = Object_hashCode

    def Object_getClass(self, item: JavaObject) -> JavaObject:
        return self.objects.mirror(item.klass)

    def Class_forName(self, name: str) -> JavaObject:
        _, caller, _ = next(iter(self.machine.roots.own_frames()))
        klass = self.machine.deep(lambda: self.machine.program.qualified(name.replace("$", "."), caller.owner))
        if not klass and name.startswith(_JDK_PACKAGES):
            self.Vm_lacking(name)
        if not klass:
            raise self.throw("ClassNotFoundException", name)
        self.machine.initialize(self.objects.class_of(klass.type))
        return self.objects.mirror(klass)

    def Class_newInstance(self, mirror: JavaObject) -> JavaObject:
        if not (instance := self.machine.instantiate(mirror.payload)):
            raise self.throw("InstantiationException", mirror.payload.binary_name)
        return instance

    def Vm_copy(self, original: Any) -> JavaObject:
        if isinstance(original, Array):
            copy = self.objects.array_like(original.klass, original.length)
            self.System_arraycopy(original, 0, copy, 0, original.length)
            return copy
        clone = self.objects.new(original.klass)
        for field in original.klass.layout:
            setattr(clone, field.slot, getattr(original, field.slot))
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
        if type(source) is type(target) is UntouchedArray:
            return
        if source.holds_references and (is_sparse(source) or is_sparse(target)):
            copy_sparse(source, start, target, to, length)
            self.machine.budget.charge(len(target.refs))
        else:
            self.machine.budget.charge(length // 8)
            target.cells[to : to + length] = source.cells[start : start + length]
        if target.refs:
            self._heap.stored_into(target)

    def Vm_clear(self, array: Array) -> None:
        """Sets an array of references to nulls."""
        if type(array) is Array:
            array.refs = None
            del array.cells
            array.__class__ = UntouchedArray

    def Vm_fill(self, array: Array, start: int, end: int, value: float) -> None:
        if not 0 <= start <= end <= array.length:
            raise self.throw("ArrayIndexOutOfBoundsException")
        if value or type(array) is Array:
            cells = array.cells
            self.machine.budget.charge((end - start) * cells.itemsize // 4)
            cells[start:end] = memoryview(struct.pack(cells.format, value) * (end - start)).cast(cells.format)

    def Vm_sort(self, array: Array) -> None:
        self.machine.budget.charge(20 * array.length)
        for index, value in enumerate(sorted(array.cells[: array.length])):
            array.cells[index] = value

    def Vm_refer(self, reference: Any, referent: JavaObject | None, strength: str) -> None:
        reference.referent, reference.strength, reference.timestamp = referent, strength, self._heap.soft_clock
        self._heap.stored_into(reference)

    def Vm_referent(self, reference: Any) -> Any:
        reference.timestamp = self._heap.soft_clock
        return reference.referent

    def Vm_runPending(self) -> None:
        self.machine.references.enqueue_pending()

    def Vm_releaseHas(self, behaviour: str) -> bool:
        return self._heap.jdk in getattr(releases, behaviour)

    def System_gc(self) -> None:
        self.Vm_runPending()
        self.machine.threads.give_way()
        self.machine.budget.charge(2000)
        self.machine.deep(self._heap.system_gc)

    def System_runFinalization(self) -> None:
        self.machine.references.await_finalizers()

    def Vm_exit(self) -> None:
        self.machine.halt()
        raise Exit

    def System_nanoTime(self) -> int:
        return wrap(int(self._heap.clock() * 1e9), 64)

    def Vm_heapFigure(self, which: int) -> int:
        heap = self._heap
        return (heap.used(), heap.capacity(), heap.max_capacity(), heap.spaces.metaspace)[which]

    def Vm_beanName(self, pool: bool, index: int) -> str | None:
        beans = self._heap.pools() if pool else self._heap.collector_beans()
        return beans[index][0] if index < len(beans) else None

    def Vm_beanFigure(self, pool: bool, index: int, which: int) -> float:
        beans: Sequence[Any] = self._heap.pools() if pool else self._heap.collector_beans()
        figure = beans[index][1 + which]
        return -1.0 if figure is None else float(figure)

    def Vm_flag(self, name: str) -> int:
        return self._heap.flags.number(name)

    def Vm_option(self, index: int) -> str | None:
        return next(iter(self._heap.flags.spelled()[index:]), None)

    def Vm_property(self, name: str) -> str | None:
        version = str(self._heap.jdk) if self._heap.jdk in releases.UNIFIED_LOGGING else f"1.{self._heap.jdk}.0"
        return {"java.version": version, "line.separator": "\n", "os.name": "Linux"}.get(name)

    def Vm_seconds(self) -> float:
        return self._heap.clock()

    def Vm_offHeapBytes(self, length: int) -> Array:
        return self.objects.outside_array(BYTE, length)

    def Vm_noteBlock(self, address: int, size: int) -> int:
        """Notes the size of a block of native memory, and gives the one that it had."""
        before = self._blocks.pop(address, 0)
        if size:
            self._blocks[address] = size
        return before

    def Vm_field(self, mirror: JavaObject, index: int) -> str | None:
        return next(iter(list(mirror.payload.fields)[index:]), None)

    def Vm_getField(self, mirror: JavaObject, name: str, item: Any) -> Any:
        field = mirror.payload.fields[name]
        if not field.type.is_reference:
            raise self.machine.fault(Message("java.library_method", name=f"Field.get ({field.type} {name})"))
        if field.static:
            self.machine.initialize(field.owner)
        if field.owner.is_library and name == "referent":
            return item.referent
        return getattr(field.owner.statics if field.static else item, field.slot)

    def Vm_lacking(self, name: str) -> None:
        raise self.machine.fault(Message("java.library_method", name=name))

    def Vm_print(self, text: str, newline: bool, error: bool) -> None:
        self.machine.resolve_literal(text)
        self.machine.natives.print_buffer(40 if self._heap.jdk in releases.LEAN_PRINTING else 80)
        self.machine.natives.write(text + "\n" if newline else text, error=error)

    def Vm_addMetadata(self, size: int) -> None:
        self.machine.budget.overhead(size)
        self.machine.deep(lambda: self._heap.add_metadata(size))

    def Vm_frame(self, throwable: JavaObject, index: int) -> str | None:
        return next(iter(throwable.payload[index : index + 1]), None)

    def Vm_stackTrace(self, throwable: JavaObject) -> str:
        return self.machine.exceptions.printed(throwable)

    def Vm_fillInStackTrace(self, throwable: JavaObject) -> None:
        throwable.payload = self.machine.deep(self.machine.exceptions.stack_trace)
