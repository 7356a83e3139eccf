"""Java's arithmetic, where it differs from Python's."""

import ctypes
import math


def wrap(number: int, bits: int = 32) -> int:
    half = 1 << bits - 1
    return (number + half) % (2 * half) - half


def divide(a: int, b: int) -> int:
    return a // b if (a < 0) == (b < 0) else -(-a // b)


def remainder(a: int, b: int) -> int:
    return a % abs(b) if a >= 0 else -(-a % abs(b))


def float_divide(a: float, b: float) -> float:
    return a / b if b else math.copysign(math.inf, b) * a


def float_remainder(a: float, b: float) -> float:
    return math.fmod(a, b) if b and math.isfinite(a) else math.nan


def to_float(number: float) -> float:
    return ctypes.c_float(number).value


def truncate(number: float, bits: int) -> int:
    half = 1 << bits - 1
    return 0 if math.isnan(number) else int(max(-half, min(half - 1, number)))
