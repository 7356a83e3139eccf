"""What a rule has established, for the advice to act on: one class for each trouble that has a cure of its own.

Sizes are bytes, times seconds and shares 0 to 1. None is unknown.
"""

from typing import Literal, NamedTuple

from gcwhy.hotspot.flag_doubts import Doubt

Facts = tuple[object, ...]
"""An instance of any class here."""


class Leak(NamedTuple):
    filled: bool
    sure: bool = True
    """False where the log is too short to tell it from a cache that is still filling."""
    loading: bool = False
    """It filled the heap so early that the program may simply need more."""


class UndecidedLeak(NamedTuple):
    """Too few collections of the old generation to tell."""


class CrowdedHeap(NamedTuple):
    live: float | None
    room: int | None
    """The most that long-lived data can take."""
    old_only: bool = False


class Resizing(NamedTuple):
    low: float
    high: float
    through_full: bool


class Oversized(NamedTuple):
    live: float
    committed: float


class OutOfMemory(NamedTuple):
    shortage: str
    """heap, classes, direct, threads, array or other."""


class FullCollections(NamedTuple):
    often: bool
    longest_s: float


class ClassMetadata(NamedTuple):
    kind: Literal["start-up", "churn", "leak", "limit"]
    used: float | None
    """At most."""


class CodeCache(NamedTuple):
    aggressive: bool
    """The code cache was nearly full, and not only past its threshold."""


class ExplicitCalls(NamedTuple):
    caller: Literal["application", "rmi", "jcmd", "agent"]
    period_s: float | None
    stops: bool
    """They are full collections, not concurrent cycles."""


class HeapDumps(NamedTuple):
    """Or class histograms."""


class Humongous(NamedTuple):
    region: int
    object_size: float | None


class EvacuationFailure(NamedTuple):
    young: float
    """The young generation's usual size when it failed."""
    marks_late: bool


class Preventive(NamedTuple):
    """JDK 17 to 20's G1 collects early, for fear of an evacuation failure."""


class PauseGoal(NamedTuple):
    goal_s: float
    usual_s: float
    young: float | None


class PauseGrowth(NamedTuple):
    phase: str | None
    """The family of phases that grew, as in `DominantPhase`, where the log shows one."""


class SingleThreaded(NamedTuple):
    pause_kind: str
    """young, full, initial-mark or remark."""
    cpus: float | None
    """As the log states, or as many as its other pauses kept busy."""


class IncrementalCms(NamedTuple):
    """CMSIncrementalMode."""


class ConcurrentModeFailure(NamedTuple):
    starts_at: float | None
    """How full the old generation usually is when a cycle starts."""


class PromotionFailure(NamedTuple):
    fragmented: bool
    occupancy: float | None
    """How full the old generation usually was."""


class EarlyPromotion(NamedTuple):
    """The sizes are those of a usual young pause."""

    young: float
    survivor: float
    promoted: float
    max_threshold: float | None


class FutileCycles(NamedTuple):
    occupancy: float
    """How full the old generation is when they start."""
    above_trigger: bool = True
    """False where it is too empty for its occupancy to be what starts them."""


class Stalls(NamedTuple):
    needed: float
    """The live set, and all that is allocated while a cycle runs."""
    rate: float | None = None
    """Bytes allocated a second, around the stalls."""


class GcLocker(NamedTuple):
    gave_up: bool


class Swapping(NamedTuple):
    """The GC threads waited for pages."""


class KernelTime(NamedTuple):
    """The GC threads were busy, but in the kernel: page faults, or compaction for transparent huge pages."""


class Starved(NamedTuple):
    cores: float
    """What the GC threads had between them."""
    workers: float | None


class Blocked(NamedTuple):
    """The GC threads sat idle."""


class SlowSafepoint(NamedTuple):
    longest_s: float


class OtherStops(NamedTuple):
    operation: str | None


class DominantPhase(NamedTuple):
    family: str
    """references, remembered, roots, unloading or rescan."""


class LongPauses(NamedTuple):
    pause_kind: str
    one_thread: bool
    copies_little: bool
    """The longest took far more time than its survivors account for."""
    threads: float | None
    """How many it kept busy."""


class Overhead(NamedTuple):
    share: float
    young: float


class Died(NamedTuple):
    how: Literal["never-started", "in-pause", "killed"]


class DoubtfulFlags(NamedTuple):
    doubts: tuple[Doubt, ...]


class ThinLog(NamedTuple):
    lacks: tuple[str, ...]
    """Of clock, pauses, generations, cpu, dropped and counters."""
