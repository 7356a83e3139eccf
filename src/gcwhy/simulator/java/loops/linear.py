"""Integers that grow by the same stride in each round of a loop."""

import math
import operator
from collections.abc import Callable
from typing import Any, Self


class Horizon:
    """For how many more rounds the program will decide as it does in this one."""

    def __init__(self) -> None:
        self.rounds = math.inf
        self.text_varies = False  # a linear value was written into a string
        self.open = True  # afterwards its values act as plain integers

    def limit(self, rounds: float) -> None:
        self.rounds = min(self.rounds, rounds)


class Linear(int):
    """Its value is this round's. What would not keep it linear is allowed, but leaves no round to skip."""

    stride: int
    horizon: Horizon

    def __new__(cls, value: int, stride: int, horizon: Horizon) -> Self:
        self = super().__new__(cls, value)
        self.stride, self.horizon = stride, horizon
        return self

    def __neg__(self) -> int:
        return self * -1

    def __abs__(self) -> int:
        return -self if self < 0 else self

    def __str__(self) -> str:
        text = str(int(self))
        if stride := stride_of(self):
            self.horizon.text_varies = True
            self.horizon.limit(_rounds_within(int(self), stride, 10 ** (len(text) - 1), 10 ** len(text) - 1))
        return text


def stride_of(value: object) -> int:
    return value.stride if type(value) is Linear and value.horizon.open else 0


def _rounds_within(value: int, stride: int, low: int, high: int) -> int:
    if not low <= value <= high:
        return 0
    return (high - value) // stride if stride > 0 else (value - low) // -stride


def _stride_after(name: str, a: int, b: int, strides: tuple[int, int], horizon: Horizon) -> int:
    """The stride of `a name b`. Limits the horizon to the rounds in which that holds."""
    of_a, of_b = strides
    if name in ("add", "sub"):
        return of_a + of_b if name == "add" else of_a - of_b
    if name == "mul" and not (of_a and of_b):
        return of_a * b + of_b * a
    if name in _COMPARISONS:
        gap, closing = a - b, of_b - of_a
        if closing and gap * closing >= 0:
            horizon.limit(max(0, abs(gap) - 1) // abs(closing))
        return 0
    if name == "and" and not of_b and b > 0 and (b + 1).bit_count() == 1:  # as when a sum wraps around
        name, b = "mod", b + 1
    if name in ("mod", "floordiv") and not of_b and b > 0:
        horizon.limit(_rounds_within(a % b, of_a, 0, b - 1))
        return of_a if name == "mod" else 0
    horizon.limit(0)
    return 0


def _binary(name: str) -> Callable[[Any, Any], Any]:
    plain = getattr(operator, f"__{name}__")

    def apply(a: Any, b: Any) -> Any:
        if not (isinstance(a, int) and isinstance(b, int)):
            return NotImplemented
        result, strides = plain(int(a), int(b)), (stride_of(a), stride_of(b))
        if not any(strides):
            return result
        horizon = a.horizon if strides[0] else b.horizon  # type: ignore[attr-defined]
        stride = _stride_after(name, int(a), int(b), strides, horizon)
        return Linear(result, stride, horizon) if stride else result

    return apply


def _reflected(apply: Callable[[Any, Any], Any]) -> Callable[[Any, Any], Any]:
    return lambda a, b: apply(b, a)


def _not_linear(name: str) -> Callable[[Linear], Any]:
    def apply(value: Linear) -> Any:
        value.horizon.limit(0)
        return getattr(int, name)(value)

    return apply


_COMPARISONS = ("lt", "le", "eq", "ne", "ge", "gt")
for _name in _COMPARISONS:
    setattr(Linear, f"__{_name}__", _binary(_name))
for _name in ("add", "sub", "mul", "mod", "floordiv", "and", "or", "xor", "lshift", "rshift"):
    setattr(Linear, f"__{_name}__", _binary(_name))
    setattr(Linear, f"__r{_name}__", _reflected(_binary(_name)))
for _name in ("__float__", "__hash__", "__invert__", "__bool__"):
    setattr(Linear, _name, _not_linear(_name))
