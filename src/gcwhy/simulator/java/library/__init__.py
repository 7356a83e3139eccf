"""The part of the JDK that programs may use, with the real classes' fields and growth policies.

Each class starts in column 0 and is parsed when first named. A line with `$p` stands for one line per primitive
type, and a line with `$n` for one each for int, long, float and double. A class or a line with `$P` or `$B` stands for
one each for int, long and double: `$t` is that type, `$P` its name with a capital, and `$B` its box.

A thread never loses its turn inside the library, except where it waits, so none of these classes needs a lock.
"""

import re
from functools import cache
from pathlib import Path
from string import Template

from tree_sitter import Node

from gcwhy.simulator.java.source import Source, parse, parts
from gcwhy.simulator.java.types import BOXES, WIDTHS

HIDDEN = "Vm"  # the library's own way to the machine
_EXPANSIONS = {"$p": tuple(BOXES), "$n": ("int", "long", "float", "double")}
_STREAM_TYPES = ("int", "long", "double")
_EXCEPTIONS = {
    "Throwable": "Exception Error",
    "Exception": "RuntimeException InterruptedException CloneNotSupportedException java.io.IOException "
    "ReflectiveOperationException java.util.concurrent.ExecutionException java.util.concurrent.TimeoutException "
    "java.util.concurrent.BrokenBarrierException",
    "ReflectiveOperationException": "IllegalAccessException NoSuchFieldException NoSuchMethodException "
    "ClassNotFoundException InstantiationException",
    "Error": "VirtualMachineError AssertionError",
    "VirtualMachineError": "OutOfMemoryError StackOverflowError InternalError",
    "IllegalArgumentException": "NumberFormatException IllegalThreadStateException java.util.IllegalFormatException",
    "IndexOutOfBoundsException": "ArrayIndexOutOfBoundsException StringIndexOutOfBoundsException",
    "RuntimeException": "ArithmeticException ClassCastException IllegalArgumentException IllegalStateException "
    "IndexOutOfBoundsException NegativeArraySizeException NullPointerException UnsupportedOperationException "
    "SecurityException ArrayStoreException java.util.NoSuchElementException java.util.ConcurrentModificationException "
    "IllegalMonitorStateException java.nio.BufferOverflowException java.nio.BufferUnderflowException "
    "java.util.EmptyStackException java.util.concurrent.RejectedExecutionException "
    "java.util.concurrent.CancellationException java.util.concurrent.CompletionException",
}
_NUMBERS = {  # minimum, maximum, the number of cached boxes, hash code
    "byte": ("-128", "127", 256, "value"),
    "short": ("-32768", "32767", 256, "value"),
    "int": ("0x80000000", "0x7fffffff", 256, "value"),
    "long": ("0x8000000000000000L", "0x7fffffffffffffffL", 256, "(int) (value ^ value >>> 32)"),
    "float": ("1.4e-45f", "3.4028235e38f", 0, "Vm.floatBits(value)"),
    "double": ("4.9e-324", "1.7976931348623157e308", 0, "Long.hashCode(Vm.doubleBits(value))"),
}


def _for_type(text: str, primitive: str) -> str:
    return text.replace("$t", primitive).replace("$P", primitive.title()).replace("$B", BOXES[primitive])


@cache
def _texts() -> dict[str, tuple[str, str]]:
    """Each class's package and text."""
    texts = {}
    for path in Path(__file__).parent.glob("*.java"):
        package = ""
        for piece in re.split(r"\n(?=[a-z])", "\n" + path.read_text("utf-8"))[1:]:
            if piece.startswith("package"):
                package = piece.split(";")[0].split()[1]
            elif match := re.search(r"(?:class|interface|enum) ([\w$]+)", piece):
                for primitive in _STREAM_TYPES if "$" in match[1] else ():
                    texts[_for_type(match[1], primitive)] = package, _for_type(piece, primitive)
                if "$" not in match[1]:
                    texts[match[1]] = package, piece
    number, exception = (Template(texts.pop(name)[1]) for name in ("NUMBER", "EXCEPTION"))
    for primitive, (low, high, cached, code) in _NUMBERS.items():
        text = number.substitute(
            t=primitive, T=primitive.title(), low=low, high=high, cached=cached, hash=code, width=WIDTHS[primitive]
        )
        texts[BOXES[primitive]] = "java.lang", text.replace("NUMBER", BOXES[primitive])
    texts["StringBuffer"] = "java.lang", texts["StringBuilder"][1].replace("StringBuilder", "StringBuffer")
    for parent, names in _EXCEPTIONS.items():
        for package, _, name in (name.rpartition(".") for name in names.split()):
            texts[name] = package or "java.lang", exception.substitute(parent=parent).replace("EXCEPTION", name)
    return texts


def names() -> list[str]:
    return sorted(_texts().keys() - {HIDDEN})


@cache
def find(name: str) -> tuple[str, Source, Node] | None:
    if name not in _texts():
        return None
    package, text = _texts()[name]
    lines = []
    for line in text.splitlines():
        marker = next((marker for marker in _EXPANSIONS if marker in line), None)
        if marker:
            lines += [line.replace(marker, primitive) for primitive in _EXPANSIONS[marker]]
        else:
            lines += [_for_type(line, primitive) for primitive in _STREAM_TYPES] if "$P" in line else [line]
    source = Source(f"{name}.java", "\n".join(lines))
    return package, source, parts(parse(source.text))[0]
