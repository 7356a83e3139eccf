"""What an adviser knows of the JVM that it advises."""

import math
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

import numpy as np

from gcwhy.analysis.columns import known, median
from gcwhy.findings.case import Case
from gcwhy.findings.finding import Advice
from gcwhy.findings.plan.known import known_flags
from gcwhy.hotspot.flag_doubts import largest_heap_in
from gcwhy.hotspot.flags import round_size, spell_size
from gcwhy.hotspot.releases import Releases
lazy from gcwhy.analysis.native import native_memory

YOUNG_GROWTH = 4  # a young pause costs what survives it, and that grows too: four times the space halves the cost


class Room(NamedTuple):
    """A request for space, which stands where the advice on the heap's sizes belongs."""

    old: bool = False
    """Long-lived data needs more room."""
    young: float = 0
    """The young generation should be this many times as large."""
    heap: float = 0
    """The heap should be at least this large."""
    start: bool = False
    """The heap should start at the size that it needs."""
    cures: bool = True
    """False where this is only an alternative."""


Advices = Iterator[Advice | Room | None]


class Jvm:
    def __init__(self, case: Case) -> None:
        self.case, self.run, self.summary = case, case.run, case.summary
        self.traits, self.setup = case.run.traits, case.run.setup
        self.flags = known_flags(case.run)
        self.flags_known = bool(self.flags.values)
        self.heap = case.summary.heap_limit_bytes or 0
        self.live = case.summary.live_peak_bytes or case.summary.live_at_most_bytes or 0
        """At its peak; or a bound, where the old generation has not been collected."""

    def surely(self, behaviour: Releases) -> bool:
        return behaviour.surely(self.run.jdk_range)

    def may_have(self, *beginnings: str) -> bool:
        return not self.flags_known or self.flags.has_any(beginnings)

    @cached_property
    def fitting_heap(self) -> float:
        """The largest that the machine or container holds, beside the rest of the process."""
        if self.run.dumps and (measured := native_memory(self.run)) and measured.limit_bytes:
            return largest_heap_in(measured.limit_bytes, measured.outside_heap_bytes)
        return largest_heap_in(self.setup.memory_bytes) if self.setup.memory_bytes else math.inf

    @cached_property
    def largest_heap(self) -> float:
        """What the heap grew to."""
        return float(known(self.case.tables.heap["capacity_bytes"]).max(initial=0)) or self.heap

    @cached_property
    def young(self) -> float:
        """Its usual size, with both survivor spaces where it has a range of its own."""
        if not self.traits.fixed_generations:
            return self.case.young_size or 0
        # A logged capacity leaves out one survivor space, a tenth by default.
        return (median(self.case["young_capacity_bytes"]) or self.case.young_size or 0) / 0.9

    @cached_property
    def young_pause_s(self) -> float:
        """Nine in ten are shorter."""
        ordered = np.sort(known(self.case["duration_s"][self.case.young]))
        return float(ordered[math.floor(0.9 * (len(ordered) - 1))]) if len(ordered) else 0


def size_flag(name: str, size: float) -> str:
    """`name` is such as `-Xmx` or `-XX:MetaspaceSize=`."""
    return name + spell_size(round_size(size))
