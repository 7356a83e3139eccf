"""CMS's decisions. An object that does not fit takes Serial's path, except as `full_after_young` says.

A background thread asks `should_start` after each collection, and every CMSWaitDuration. A cycle is an initial mark,
concurrent marking and precleaning, a remark once `remark_is_due`, and a concurrent sweep.
"""

from dataclasses import replace

from gcwhy.hotspot.flags import Flags
from gcwhy.hotspot.policy import serial
from gcwhy.hotspot.policy.shared import Decision
from gcwhy.hotspot.sizing import Layout, align_up, heap_extent, layout
from gcwhy.messages import Message
from gcwhy.units import K

_SAFETY = 0.9  # CMSIncrementalSafetyFactor


def generations(flags: Flags, jdk: int, memory: int, workers: int) -> Layout:
    """As Serial's, but unless the flags size young, it is held to about 83M for each collector thread."""
    if "MaxNewSize" not in flags and "NewRatio" not in flags:
        heap = heap_extent(flags, memory)
        per_worker = flags.number("CMSYoungGenPerWorker") * 13 // 10  # scaled for 64 bits
        preferred = align_up(min(heap.maximum // (flags.number("NewRatio") + 1), per_worker * workers), 4 * K)
        sizes = {"MaxNewSize": max(preferred, flags.number("NewSize"))}
        if "NewSize" not in flags and heap.minimum > preferred:
            sizes["NewSize"] = preferred
        flags = replace(flags, values={**flags.values, **sizes})
    return layout(flags, jdk, "serial", memory)


def initiating_occupancy(flags: Flags) -> float:
    """92% by default."""
    if (percent := flags.number("CMSInitiatingOccupancyFraction")) >= 0:
        return percent / 100
    free = flags.number("MinHeapFreeRatio") / 100
    return 1 - free + free * flags.number("CMSTriggerRatio") / 100


def should_start(
    flags: Flags, used: int, capacity: int, *, promotion_safe: bool, foreseen: bool | None
) -> Decision[bool]:
    """`foreseen` is `fills_too_soon`, or None before a first cycle has been timed."""
    share, threshold = used / capacity, initiating_occupancy(flags)
    if share > threshold:
        return Decision(True, Message("policy.cms.occupancy", share=share, threshold=threshold))
    if not flags.on("UseCMSInitiatingOccupancyOnly"):
        bootstrap = flags.number("CMSBootstrapOccupancy") / 100
        if foreseen is None and share >= bootstrap:
            return Decision(True, Message("policy.cms.bootstrap", share=share, threshold=bootstrap))
        if foreseen:
            return Decision(True, Message("policy.cms.foreseen", share=share))
    if not promotion_safe:
        return Decision(True, Message("policy.cms.unsafe"))
    return Decision(False, Message("policy.cms.waits", share=share, threshold=threshold))


def fills_too_soon(old_free: int, next_promotion: int, bytes_per_s: float, needed_s: float) -> bool:
    """Whether old would fill within `needed_s`: a cycle, and the time between two young collections."""
    return (old_free - next_promotion) * _SAFETY < needed_s * (bytes_per_s + 1)


def remark_is_due(flags: Flags, eden_used: int, eden_capacity: int, waited_s: float, *, after_young: bool) -> bool:
    """The remark scans all of young, so the abortable preclean waits until it falls midway between young pauses."""
    halfway = after_young and eden_used > eden_capacity * flags.number("CMSScheduleRemarkEdenPenetration") / 100
    return halfway or waited_s * 1000 >= flags.number("CMSMaxAbortablePrecleanTime")


def full_after_young(jdk: int, *, failed: bool, unmet: int) -> Decision[bool]:
    """An old generation that has grown, or is nearly full, is left to the next cycle."""
    return serial.full_after_young(jdk, failed=failed, old_free=serial.NEARLY_FULL, old_growth=0, unmet=unmet)
