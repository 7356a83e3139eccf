"""What a rule has established, for the advice to act on: one class for each trouble that has a cure of its own.

Sizes are bytes, times seconds and shares 0 to 1. None is unknown.
"""

from typing import Literal, NamedTuple

from gcwhy.hotspot.flag_doubts import Doubt

Facts = tuple[object, ...]
"""An instance of any class here."""


class Leak(NamedTuple):
    filled: bool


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


class ConcurrentModeFailure(NamedTuple):
    starts_at: float | None
    """How full the old generation usually is when a cycle starts."""


class PromotionFailure(NamedTuple):
    fragmented: bool


class EarlyPromotion(NamedTuple):
    """The sizes are those of a usual young pause."""

    young: float
    survivor: float
    promoted: float
    max_threshold: float | None


class FutileCycles(NamedTuple):
    occupancy: float
    """The live set's share of the old generation."""


class Stalls(NamedTuple):
    needed: float
    """The live set, and all that is allocated while a cycle runs."""


class GcLocker(NamedTuple):
    gave_up: bool


class Swapping(NamedTuple):
    """Or other work in the kernel."""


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


class Overhead(NamedTuple):
    share: float
    young: float


class DoubtfulFlags(NamedTuple):
    doubts: tuple[Doubt, ...]


class ThinLog(NamedTuple):
    lacks: tuple[str, ...]
    """Of clock, pauses, generations, cpu, dropped and counters."""
