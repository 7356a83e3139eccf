"""The terms of the grammar: a rule matches a line and yields facts, which say where the numbers stand.

The grammar sees one example of each shape of line, so a rule must not depend on the value or width of a number.
"""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import cache
from typing import Any, NamedTuple

from gcwhy.units import G, K, M

_DECIMAL = r"\d+(?:[.,]\d+)?"
_FORMS = {
    "count": r"\d+",
    "decimal": _DECIMAL,
    "size": rf"{_DECIMAL} ?(?:[KMGT]B?|k|B|bytes)",
    "time": rf"{_DECIMAL} ?(?:ns|us|ms|seconds|secs|s)",
    "millis": _DECIMAL,
    "address": r"0x[0-9a-fA-F]+",
    "date": r"\d+-\d+-\d+T\d+:\d+:\d+[.,]\d+",
}
_UNITS = {"k": K, "K": K, "M": M, "G": G, "T": G * K, "ns": 1e-9, "us": 1e-6, "ms": 1e-3}
_FIELD = re.compile(r"<(\w*):(\w+)>")


class Figure(NamedTuple):
    """Where a number stands in the line. Its value is the digits times `scale`."""

    start: int
    end: int
    form: str
    """integer, decimal, address, date, host, or extent: the bytes from one address to the next."""
    scale: float = 1


class Fact(NamedTuple):
    """A row for one of the reader's tables. Labels are the same for all lines of a shape; figures vary."""

    table: str
    labels: dict[str, Any]
    figures: dict[str, Figure]
    span: tuple[int, int] = (0, 0)


@cache
def compiled(pattern: str) -> re.Pattern[str]:
    """`<name:form>` in a pattern is a figure, and `<:form>` one that is skipped."""

    def group(found: re.Match[str]) -> str:
        name, form = found.groups()
        return f"(?P<{name}__{form}>{_FORMS[form]})" if name else f"(?:{_FORMS[form]})"

    return re.compile(_FIELD.sub(group, pattern), re.ASCII)


def figures(match: re.Match[str]) -> dict[str, Figure]:
    found = {}
    for group, text in match.groupdict().items():
        name, _, form = group.partition("__")
        if form and text:
            unit = "ms" if form == "millis" else text.lstrip("0123456789., ").removesuffix("B")
            if form not in ("address", "date"):
                form = "decimal" if "." in text or "," in text else "integer"
            found[name] = Figure(*match.span(group), form, _UNITS.get(unit, 1))
    return found


def labels(match: re.Match[str]) -> dict[str, Any]:
    return {name: text for name, text in match.groupdict().items() if "__" not in name and text is not None}


@dataclass(frozen=True)
class Rule:
    table: str
    key: str
    """Text that every match holds. Lines with no rule's key are dropped unseen, and other rules are never compiled."""
    pattern: str
    sample: str
    given: dict[str, Any] = field(default_factory=dict)
    """Labels that the pattern itself implies. `since` and `until` are JDK releases; `raw` keeps the line's text."""
    refine: Callable[[Fact], Iterable[Fact]] | None = None
    anywhere: bool = False
    """It may follow other text on its line."""

    def read(self, text: str, start: int) -> list[Fact] | None:
        if self.key not in text:
            return None
        pattern = compiled(self.pattern)
        if not (match := pattern.search(text, start) if self.anywhere else pattern.match(text, start)):
            return None
        return self.facts(match)

    def facts(self, match: re.Match[str]) -> list[Fact]:
        if not self.table:
            return []
        fact = Fact(self.table, self.given | labels(match), figures(match), match.span())
        return list(self.refine(fact)) if self.refine else [fact]


def moved(fact: Fact, by: int) -> Fact:
    shifted = {name: each._replace(start=each.start + by, end=each.end + by) for name, each in fact.figures.items()}
    return fact._replace(figures=shifted, span=(fact.span[0] + by, fact.span[1] + by))


def relabel(fact: Fact, **changes: Any) -> Fact:
    return fact._replace(labels=fact.labels | changes)


CHANGE = r"<before:size>(?:\(<capacity_before:size>\))?-><after:size>(?:\(<capacity:size>\))?"
"""`8192K->1024K(9216K)`, with or without either capacity."""
