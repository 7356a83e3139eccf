"""Java's strings: UTF-16 code units, the printing of numbers, and `String.format`."""

import math
import re
from collections.abc import Callable
from decimal import ROUND_HALF_UP, Context, Decimal
from typing import Any

from gcwhy.simulator.java.arithmetic import to_float

_ASTRAL = re.compile("[\U00010000-\U0010ffff]")
_SPECIFIER = re.compile(r"%(?:(\d{1,4})\$)?([-#+ 0,]*)(\d{1,4})?(?:\.(\d{1,3}))?(.?)", re.DOTALL)


def code_units(text: str) -> str:
    """One Python character per Java `char`."""
    return _ASTRAL.sub(lambda m: chr(0xD7C0 + (ord(m[0]) >> 10)) + chr(0xDC00 + (ord(m[0]) & 0x3FF)), text)


def characters(units: str) -> str:
    return units if units.isascii() else units.encode("utf-16-le", "surrogatepass").decode("utf-16-le", "replace")


def double_text(number: float, digits: str | None = None) -> str:
    if not math.isfinite(number):
        return "NaN" if math.isnan(number) else "Infinity" if number > 0 else "-Infinity"
    exact = Decimal(digits or repr(number)).normalize()
    mantissa, _, exponent = (f"{exact:f}" if number == 0 or 1e-3 <= abs(number) < 1e7 else f"{exact:E}").partition("E")
    return mantissa + ("" if "." in mantissa else ".0") + (f"E{int(exponent)}" if exponent else "")


def float_text(number: float) -> str:
    shortest = (text for count in range(1, 10) if to_float(float(text := f"{number:.{count}g}")) == number)
    return double_text(number, next(shortest, None))


TEXT_OF: dict[str, Callable[[Any], str]] = {
    **dict.fromkeys(("byte", "short", "int", "long"), str),
    "boolean": lambda truth: "true" if truth else "false",
    "char": chr,
    "float": float_text,
    "double": double_text,
    "string": lambda string: "null" if string is None else string.payload,
}


def java_format(template: str, argument: Callable[[int, bool], Any]) -> str:
    """`argument(index, as_text)` gives a number or text. Raises ValueError, with the specifier, where Java throws."""
    following = -1

    def convert(match: re.Match[str]) -> str:
        nonlocal following
        position, flags, width, precision, letter = match.groups()
        if letter in ("n", "%"):
            return "\n" if letter == "n" else "%"
        if position is None:
            following += 1
        kind = letter.lower()
        try:
            value = argument(int(position) - 1 if position else following, kind in "sb")
            text = _converted(value, kind, flags, int(precision) if precision else None, int(width or 0))
        except (ValueError, IndexError, TypeError, OverflowError) as error:
            raise ValueError(match[0]) from error
        text = text.upper() if letter.isupper() else text
        return text.ljust(int(width or 0)) if "-" in flags else text.rjust(int(width or 0))

    return _SPECIFIER.sub(convert, template)


def _converted(value: Any, kind: str, flags: str, precision: int | None, width: int) -> str:
    if kind == "b":
        return "false" if value in ("null", "false") else "true"
    if kind == "s" or value is None:
        return str("null" if value is None else value)[:precision]
    if kind == "c":
        return chr(value)
    style = "".join(f"0{width}" if flag == "0" else flag for flag in "+#0," if flag in flags)
    if kind in ("d", "x", "o"):
        unsigned = value if kind == "d" or value >= 0 else value % 2 ** (32 if value >= -(2**31) else 64)
        return format(unsigned, style + kind)
    if kind not in ("f", "e") or not isinstance(value, float):
        raise ValueError(kind)
    places = 6 if precision is None else precision
    if not math.isfinite(value):
        return double_text(value)
    if kind == "e":
        return format(value, f"{style}.{places}e")
    return format(Decimal(repr(value)).quantize(Decimal(10) ** -places, ROUND_HALF_UP, Context(1400)), style + "f")
