"""Why HotSpot starts a collection: the names in gcCause.cpp from JDK 6 to 25, Shenandoah's triggers,
and the few of OpenJ9 and GraalVM.
"""

from typing import Literal, NamedTuple

from gcwhy.messages import Message

Origin = Literal["allocation", "routine", "request", "metadata", "shortage"]
"""An object did not fit; the collector's own schedule; somebody asked; class or code space; memory ran out."""


class Cause(NamedTuple):
    key: str
    origin: Origin


def _causes(origin: Origin, **spellings: str) -> dict[str, Cause]:
    return {name: Cause(key, origin) for key, names in spellings.items() for name in names.split("|")}


CAUSES = {
    **_causes(
        "allocation",
        allocation_failure="Allocation Failure",
        g1_evacuation="G1 Evacuation Pause",
        g1_humongous="G1 Humongous Allocation",
        g1_compaction="G1 Compaction Pause",
        g1_preventive="G1 Preventive Collection",
        gc_locker="GCLocker Initiated GC",
        ergonomics="Ergonomics",
        old_full="Tenured Generation Full|CMS Generation Full",
        old_expanded="Old Generation Expanded On Last Scavenge",
        old_too_full="Old Generation Too Full To Scavenge",
        native_image="Collect on allocation|CollectOnAllocation",
    ),
    **_causes(
        "routine",
        cms_initial_mark="CMS Initial Mark",
        cms_final_remark="CMS Final Remark",
        concurrent="CMS Concurrent Mark|Concurrent GC|Traversal GC",
        g1_periodic="G1 Periodic Collection",
        timer="Timer",
        warmup="Warmup",
        allocation_rate="Allocation Rate",
        proactive="Proactive",
        high_usage="High Usage",
        stopping="Stopping VM",
        context_stats="Update Allocation Context Stats",
        openj9_mark="Concurrent Mark",
        openj9_taxation="Allocation Taxation",
        openj9_idle="vm idle",
        unnamed="No GC|unknown GCCause",
    ),
    **_causes(
        "request",
        system_gc="System.gc()|System|java.lang.System.gc()",
        diagnostic_command="Diagnostic Command",
        jvmti="JvmtiEnv ForceGarbageCollection",
        heap_inspection="Heap Inspection Initiated GC",
        heap_dump="Heap Dump Initiated GC",
        archive="Full GC for -Xshare:dump",
        allocation_profiler="Allocation Profiler",
        openj9_tool="rasdump|prepare for checkpoint",
        stress="FullGCAlot|ScavengeAlot",
        whitebox="WhiteBox Initiated Young GC|WhiteBox Initiated Concurrent Mark|WhiteBox Initiated Full GC"
        "|WhiteBox Initiated Run to Breakpoint",
    ),
    **_causes(
        "metadata",
        metadata_threshold="Metadata GC Threshold",
        permanent_full="Permanent Generation Full",
        code_cache="CodeCache GC Threshold",
    ),
    **_causes(
        "shortage",
        metadata_last="Metadata GC Clear Soft References|Last ditch collection",
        code_cache_aggressive="CodeCache GC Aggressive",
        allocation_stall="Allocation Stall",
        evacuation_failure="Allocation Failure During Evacuation",
        humongous_failure="Humongous Allocation Failure",
        openj9_native="native out of memory",
        upgrade="Upgrade To Full GC",
    ),
}

# Shenandoah words its triggers freely, so they are known by how they begin.
_TRIGGERS = {
    **_causes(
        "routine",
        learning="Learning",
        low_free="Free ",
        allocation_rate="Average GC time|Momentary spike",
        timer="Time since last GC",
        allocated="Allocated since last cycle",
        old_grown="Old has overgrown|Old has become fragmented|Old ",
        resume="Resume |GC start is already pending|Start next cycle",
        expedite="Expedite ",
    ),
    **_causes("request", system_gc="Explicit GC request", implicit="Implicit GC request|GC request"),
    **_causes("shortage", handle_failure="Handle Allocation Failure"),
}


def find_cause(name: str | None) -> Cause | None:
    if name is None or name in CAUSES:
        return CAUSES.get(name or "")
    return next((cause for start, cause in _TRIGGERS.items() if name.startswith(start)), None)


def meaning(name: str | None) -> Message:
    """A cause that the log leaves out, or that is not known here, is said to be so."""
    if cause := find_cause(name):
        return Message(f"causes.{cause.key}")
    return Message("causes.unknown", name=name) if name else Message("causes.missing")
