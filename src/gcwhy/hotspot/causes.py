"""Why HotSpot starts a collection: the names in gcCause.cpp from JDK 6 to 25, Shenandoah's triggers,
and the few of OpenJ9 and GraalVM.
"""

from typing import Literal, NamedTuple

from gcwhy.messages import Message

Origin = Literal["allocation", "routine", "request", "metadata", "shortage"]
"""An object did not fit; the collector's own schedule; somebody asked; class or code space; memory ran out."""

Trigger = Literal["heap", "metaspace", "code-cache", "native", "idle", "application", "jcmd", "agent", "inspection"]
"""The memory that was short; or a timer; or who asked. An inspection is a heap dump or a class histogram."""

SYSTEM_GC, ALLOCATION_FAILURE, ERGONOMICS = "System.gc()", "Allocation Failure", "Ergonomics"
G1_EVACUATION, G1_HUMONGOUS = "G1 Evacuation Pause", "G1 Humongous Allocation"
G1_COMPACTION, G1_PREVENTIVE = "G1 Compaction Pause", "G1 Preventive Collection"
GC_LOCKER = "GCLocker Initiated GC"


class Cause(NamedTuple):
    key: str
    """Names its wording in `messages/*/causes.py`."""
    origin: Origin
    trigger: Trigger


def _causes(origin: Origin, trigger: Trigger = "heap", **spellings: str) -> dict[str, Cause]:
    return {name: Cause(key, origin, trigger) for key, names in spellings.items() for name in names.split("|")}


CAUSES = {
    **_causes(
        "allocation",
        allocation_failure=ALLOCATION_FAILURE,
        g1_evacuation=G1_EVACUATION,
        g1_humongous=G1_HUMONGOUS,
        g1_compaction=G1_COMPACTION,
        g1_preventive=G1_PREVENTIVE,
        gc_locker=GC_LOCKER,
        ergonomics=ERGONOMICS,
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
        warmup="Warmup",
        allocation_rate="Allocation Rate",
        proactive="Proactive",
        high_usage="High Usage",
        stopping="Stopping VM",
        context_stats="Update Allocation Context Stats",
        openj9_mark="Concurrent Mark",
        openj9_taxation="Allocation Taxation",
        unnamed="No GC|unknown GCCause",
    ),
    **_causes("routine", "idle", g1_periodic="G1 Periodic Collection", timer="Timer", openj9_idle="vm idle"),
    **_causes("request", "application", system_gc=f"{SYSTEM_GC}|System|java.lang.System.gc()|JavaLangSystemGC"),
    **_causes("request", "jcmd", diagnostic_command="Diagnostic Command"),
    **_causes(
        "request", "inspection", heap_inspection="Heap Inspection Initiated GC", heap_dump="Heap Dump Initiated GC"
    ),
    **_causes(
        "request",
        "agent",
        jvmti="JvmtiEnv ForceGarbageCollection",
        archive="Full GC for -Xshare:dump",
        allocation_profiler="Allocation Profiler",
        openj9_tool="rasdump|prepare for checkpoint",
        stress="FullGCAlot|ScavengeAlot",
        whitebox="WhiteBox Initiated Young GC|WhiteBox Initiated Concurrent Mark|WhiteBox Initiated Full GC"
        "|WhiteBox Initiated Run to Breakpoint",
    ),
    **_causes(
        "metadata", "metaspace", metadata_threshold="Metadata GC Threshold", permanent_full="Permanent Generation Full"
    ),
    **_causes("shortage", "metaspace", metadata_last="Metadata GC Clear Soft References|Last ditch collection"),
    **_causes("metadata", "code-cache", code_cache="CodeCache GC Threshold"),
    **_causes("shortage", "code-cache", code_cache_aggressive="CodeCache GC Aggressive"),
    **_causes("shortage", "native", openj9_native="native out of memory"),
    **_causes(
        "shortage",
        allocation_stall="Allocation Stall",
        evacuation_failure="Allocation Failure During Evacuation",
        humongous_failure="Humongous Allocation Failure",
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
        allocated="Allocated since last cycle",
        old_grown="Old has overgrown|Old has become fragmented|Old ",
        resume="Resume |GC start is already pending|Start next cycle",
        expedite="Expedite ",
    ),
    **_causes("routine", "idle", timer="Time since last GC"),
    **_causes("request", "application", system_gc="Explicit GC request"),
    **_causes("request", "agent", implicit="Implicit GC request|GC request"),
    **_causes("shortage", handle_failure="Handle Allocation Failure"),
}


def find_cause(name: str | None) -> Cause | None:
    if name is None or name in CAUSES:
        return CAUSES.get(name or "")
    return next((cause for start, cause in _TRIGGERS.items() if name.startswith(start)), None)


def spellings(*triggers: Trigger, origin: Origin | None = None) -> tuple[str, ...]:
    """The causes with any of these triggers, as logs spell them."""
    return tuple(name for name, cause in CAUSES.items() if cause.trigger in triggers and origin in (None, cause.origin))


def meaning(name: str | None) -> Message:
    """A cause that the log leaves out, or that is not known here, is said to be so."""
    if cause := find_cause(name):
        return Message(f"causes.{cause.key}")
    return Message("causes.unknown", name=name) if name else Message("causes.missing")
