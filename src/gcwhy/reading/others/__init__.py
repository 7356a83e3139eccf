"""OpenJ9, GraalVM native images and jstat.

`rules` adds their lines to the one grammar. The module named after a dialect then restates its facts in HotSpot's
terms for the common assembly (`translate`), and adds to the run what only that dialect has (`finish`).
"""

from importlib import import_module
from typing import TYPE_CHECKING, Protocol, cast

from gcwhy.model import Run
from gcwhy.reading.facts import Facts, Table

if TYPE_CHECKING:
    from gcwhy.reading.assembly.clock import Clock
    from gcwhy.reading.assembly.records import Places


class Dialect(Protocol):
    def translate(self, facts: Facts) -> None: ...

    def finish(self, run: Run, facts: Facts, clock: "Clock", places: "Places") -> Run: ...


def dialect_of(marks: Table) -> Dialect | None:
    """None for HotSpot's own logs."""
    names = {labels.get("vm") or labels.get("dialect") for labels in marks.present()}
    name = next((name for name in ("openj9", "graalvm", "jstat") if name in names), None)
    return cast(Dialect, import_module(f"{__name__}.{name}")) if name else None
