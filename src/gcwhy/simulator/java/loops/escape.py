"""Escape analysis: the objects that the JIT compiler C2 replaces by their fields, so that they take no room."""

from collections.abc import Sequence
from typing import Any

from gcwhy.hotspot import releases
from gcwhy.hotspot.flags import Flags
from gcwhy.simulator.heap.spaces import Group
from gcwhy.simulator.java.loops.probe import Probe
from gcwhy.simulator.java.values import Array, JavaObject, String

# Before this many rounds, the interpreter and C1 run the loop and allocate as written. On a real JVM it is from about
# 100,000 to 300,000, by how soon C2 is done.
COMPILED_AFTER = 120_000
_LONGEST_ARRAY = 64  # EliminateAllocationArraySizeLimit
_C2 = 4  # its tier


class EscapeAnalysis:
    def __init__(self, flags: Flags, jdk: int) -> None:
        c1_only = flags.on("TieredCompilation") and flags.number("TieredStopAtLevel") < _C2
        compiles = "-Xint" not in flags.options and not c1_only
        self._replaces_scalars = flags.on("DoEscapeAnalysis") and flags.on("EliminateAllocations")
        self._drops_unused = jdk in releases.UNUSED_ALLOCATIONS_REMOVED
        self._iterative = self._replaces_scalars and jdk in releases.ITERATIVE_ESCAPE_ANALYSIS
        self.enabled = compiles and (self._replaces_scalars or self._drops_unused)

    def escaping(self, probe: Probe, variables: Sequence[Any]) -> set[Group]:
        """The origins of the round's objects that must be on the heap. `variables` are those that outlive the round."""
        starts = [*probe.published, *variables]
        for item in probe.new:
            if not self._is_removable(item, used=item in probe.used):
                starts.append(item)
            elif not self._iterative:
                starts += item.refs or ()
        return {item.group for item in probe.reachable(starts) if item.size}

    def _is_removable(self, item: JavaObject, *, used: bool) -> bool:
        if isinstance(item, String):  # its characters are copied by the JVM's own code
            return False
        if self._drops_unused and not used:
            return True
        return self._replaces_scalars and not (isinstance(item, Array) and item.length > _LONGEST_ARRAY)
