"""Escape analysis: the objects that the JIT compiler C2 replaces by their fields, so that they take no room."""

from collections.abc import Sequence
from typing import Any

from gcwhy.hotspot import releases
from gcwhy.hotspot.flags import Flags
from gcwhy.simulator.heap.spaces import Group
from gcwhy.simulator.java.loops.probe import Probe
from gcwhy.simulator.java.values import Array, String

# Before this many rounds, the interpreter and C1 run the loop and allocate as written. On a real JVM it is from about
# 100,000 to 300,000, by how soon C2 is done.
COMPILED_AFTER = 150_000
_LONGEST_ARRAY = 64  # EliminateAllocationArraySizeLimit
_C2 = 4  # its tier


def is_enabled(flags: Flags) -> bool:
    c1_only = flags.on("TieredCompilation") and flags.number("TieredStopAtLevel") < _C2
    compiles = "-Xint" not in flags.options and not c1_only
    return compiles and flags.on("DoEscapeAnalysis") and flags.on("EliminateAllocations")


def escaping(probe: Probe, variables: Sequence[Any], jdk: int) -> set[Group]:
    """The origins of the round's objects that must be on the heap. `variables` are those that outlive the round."""
    starts = [*probe.published, *variables]
    for item in probe.new:
        if isinstance(item, String) or (isinstance(item, Array) and item.length > _LONGEST_ARRAY):
            starts.append(item)
        elif jdk not in releases.ITERATIVE_ESCAPE_ANALYSIS:
            starts += item.refs or ()
    return {item.group for item in probe.reachable(starts) if item.size}
