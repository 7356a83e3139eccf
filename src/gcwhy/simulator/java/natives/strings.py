"""The `native` methods of String and StringBuilder. A builder's `payload` is its text in pieces."""

import re
import time
import warnings
from collections.abc import Callable
from decimal import Context, Decimal, DecimalException
from typing import Any
from weakref import WeakValueDictionary

from gcwhy.messages import Message
from gcwhy.simulator.java.arithmetic import wrap
from gcwhy.simulator.java.exceptions import Thrown
from gcwhy.simulator.java.objects import Objects
from gcwhy.simulator.java.text import characters, code_units, java_format
from gcwhy.simulator.java.types import BYTE, CHAR
from gcwhy.simulator.java.values import Array, JavaObject
lazy from gcwhy.simulator.java.machine import Machine

_DATE_FIELDS = {"yyyy": "%Y", "MMM": "%b", "MM": "%m", "dd": "%d", "EEE": "%a"}
_DATE_FIELDS |= {"HH": "%H", "hh": "%I", "mm": "%M", "ss": "%S"}
_DECIMALS = Context(prec=10_000)
_BLANKS = "".join(map(chr, range(33)))


def _scanning(function: Callable[..., Any]) -> Callable[..., Any]:
    """A method whose time grows with the string, and so counts towards the step limit."""

    def method(natives: StringNatives, text: str, *arguments: Any) -> Any:
        natives.machine.budget.charge(len(text) // 16)
        return function(text, *arguments)

    return method


class StringNatives:
    String_length = staticmethod(len)
    String_indexOf = _scanning(lambda text, part, start=0: text.find(part, max(start, 0)))
    String_lastIndexOf = _scanning(str.rfind)
    String_startsWith = _scanning(str.startswith)
    String_endsWith = _scanning(str.endswith)
    String_trim = _scanning(lambda text: text.strip(_BLANKS))
    String_concat = staticmethod(str.__add__)
    String_toUpperCase = staticmethod(str.upper)
    String_toLowerCase = staticmethod(str.lower)

    def __init__(self, machine: Machine) -> None:
        self.machine = machine
        self.objects: Objects = machine.objects
        self.throw = machine.exceptions.new
        self._table: WeakValueDictionary[str, JavaObject] = WeakValueDictionary()

    def text_of(self, item: JavaObject | None) -> str:
        string = item and self.machine.call(item, "Object", "toString")
        return str(string.payload) if string else "null"

    def _out_of_range(self, index: int) -> Thrown:
        return self.throw("StringIndexOutOfBoundsException", f"String index out of range: {index}")

    def String_create(self, source: Any) -> str:
        if isinstance(source, str):
            return source
        self.machine.budget.charge_text(source.length)
        data = source.cells[: source.length].tobytes()
        return code_units(
            data.decode("utf-16-le", "surrogatepass") if source.cells.format == "H" else data.decode(errors="replace")
        )

    def String_charAt(self, text: str, index: int) -> int:
        if not 0 <= index < len(text):
            raise self._out_of_range(index)
        return ord(text[index])

    def String_substring(self, text: str, start: int, end: int) -> str:
        if not 0 <= start <= end <= len(text):
            raise self._out_of_range(start if start < 0 else end if end > len(text) else end - start)
        return text[start:end]

    def String_hashCode(self, text: str) -> int:
        self.machine.budget.charge(2 * len(text))
        code = 0
        for character in text:
            code = (31 * code + ord(character)) & 0xFFFFFFFF
        return wrap(code)

    def String_compareTo(self, a: str, b: str) -> int:
        self.machine.budget.charge(min(len(a), len(b)) // (64 if a == b else 1))
        if a == b:
            return 0
        return next((ord(x) - ord(y) for x, y in zip(a, b, strict=False) if x != y), len(a) - len(b))

    def String_repeat(self, text: str, count: int) -> str:
        if count < 0:
            raise self.throw("IllegalArgumentException", f"count is negative: {count}")
        self.machine.budget.charge_text(len(text) * count)
        return text * count

    def String_replace(self, text: str, target: str, replacement: str) -> str:
        self.machine.budget.charge_text(len(text) + text.count(target) * len(replacement))
        return text.replace(target, replacement)

    def String_toCharArray(self, text: str) -> Array:
        return self._filled(self.objects.array(CHAR, len(text)), text.encode("utf-16-le", "surrogatepass"))

    def String_getBytes(self, text: str) -> Array:
        data = characters(text).encode()
        return self._filled(self.objects.array(BYTE, len(data)), data)

    def _filled(self, array: Array, data: bytes) -> Array:
        self.machine.budget.charge_text(len(data))
        array.cells.cast("B")[: len(data)] = data
        return array

    def String_intern(self, string: JavaObject) -> JavaObject:
        return self.objects.literal(string.payload) or self._table.setdefault(string.payload, string)

    def String_format(self, template: str, arguments: Array) -> str:
        def argument(index: int, as_text: bool) -> Any:
            item = arguments.cells[index]
            boxed = item and item.klass.type.unboxed.klass is None
            return self.text_of(item) if as_text else item.f0 if boxed else item and item.klass.name

        self.machine.first_use("format")
        self.machine.budget.charge(300 + 10 * len(template))
        self.objects.array(BYTE, 700)  # the formatter and its parse of the template
        try:
            return java_format(template, argument)
        except ValueError as error:
            raise self.throw("IllegalFormatException", str(error)) from None

    def _pattern(self, regex: str, text: str) -> re.Pattern[str]:
        self.machine.budget.charge(100 + len(text))
        try:
            with warnings.catch_warnings(action="ignore"):
                return re.compile(regex)
        except re.error:
            raise self.machine.fault(Message("java.library_method", name=f'Pattern.compile("{regex}")')) from None

    def String_matches(self, text: str, regex: str) -> bool:
        return self._pattern(regex, text).fullmatch(text) is not None

    def String_replaceMatches(self, text: str, regex: str, replacement: str, count: int) -> str:
        def expand(match: re.Match[str]) -> str:
            return re.sub(r"\\(.)|\$(\d)", lambda part: part[1] or match[int(part[2])] or "", replacement)

        return self._pattern(regex, text).sub(expand, text, count)

    def String_find(self, text: str, regex: str, start: int) -> int:
        """The next match's start in the high half and its end in the low half, or -1."""
        match = self._pattern(regex, "").search(text, start)
        return match.start() << 32 | match.end() if match else -1

    def Vm_date(self, pattern: str, millis: int) -> str:
        moment = time.gmtime(millis // 1000 % 2**33)

        def field(letters: re.Match[str]) -> str:
            if letters[0] in _DATE_FIELDS:
                return time.strftime(_DATE_FIELDS[letters[0]], moment)
            return f"{millis % 1000:03}" if letters[0] == "SSS" else letters[0].strip("'")

        return re.sub(r"'[^']*'|([A-Za-z])\1*", field, pattern)

    def Vm_parseInteger(self, text: str, low: int, high: int) -> int:
        if re.fullmatch(r"[+-]?\d{1,40}", text) and low <= int(text) <= high:
            return int(text)
        raise self.throw("NumberFormatException", f'For input string: "{text}"')

    def Vm_parseReal(self, text: str) -> float:
        try:
            return float(text)
        except ValueError:
            raise self.throw("NumberFormatException", f'For input string: "{text}"') from None

    def Vm_decimal(self, a: str, operator: str, b: str) -> str:
        self.machine.budget.charge(100 + len(a) + len(b))
        operations = {"+": _DECIMALS.add, "-": _DECIMALS.subtract, "*": _DECIMALS.multiply}
        try:
            return str(operations[operator](Decimal(a), Decimal(b)))
        except DecimalException:
            raise self.throw("NumberFormatException") from None

    def Vm_compactStrings(self) -> bool:
        return self.objects.compact_strings

    def StringBuilder_isWide(self, text: str) -> bool:
        self.machine.budget.charge(len(text) // 16)
        return self.objects.char_bytes(text) > len(text)

    def StringBuilder_splice(self, builder: JavaObject, start: int, end: int, string: JavaObject | None) -> None:
        if string is None:
            builder.payload = []
        elif start == builder.f1:
            builder.payload.append(string.payload)
        else:
            text = self.StringBuilder_toString(builder)
            builder.payload = [text[:start], string.payload, text[end:]]

    def StringBuilder_toString(self, builder: JavaObject) -> str:
        if len(builder.payload) != 1:
            self.machine.budget.charge_text(builder.f1)
            builder.payload = ["".join(builder.payload)]
        return str(builder.payload[0])

    def StringBuilder_charAt(self, builder: JavaObject, index: int) -> int:
        return self.String_charAt(self.StringBuilder_toString(builder), index)

    def StringBuilder_reverse(self, builder: JavaObject) -> JavaObject:
        self.machine.budget.charge_text(builder.f1)
        builder.payload = [self.StringBuilder_toString(builder)[::-1]]
        return builder
