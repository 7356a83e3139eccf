"""What to do about each finding. An adviser takes the run and a finding's facts, and gives its advice, best first."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import Any

from gcwhy.findings import facts
from gcwhy.findings.finding import Advice, Finding
from gcwhy.findings.plan import collector, heap, host
from gcwhy.model import Run

_ADVISERS: dict[type, Callable[[Run, Any], Iterable[Advice | None]]] = {
    facts.Leak: heap.leak,
    facts.UndecidedLeak: heap.undecided_leak,
    facts.CrowdedHeap: heap.crowded,
    facts.Resizing: heap.resizing,
    facts.Oversized: heap.oversized,
    facts.OutOfMemory: heap.out_of_memory,
    facts.FullCollections: heap.full_collections,
    facts.ClassMetadata: heap.class_metadata,
    facts.Humongous: collector.humongous,
    facts.EvacuationFailure: collector.evacuation_failure,
    facts.ConcurrentModeFailure: collector.concurrent_mode_failure,
    facts.PromotionFailure: collector.promotion_failure,
    facts.EarlyPromotion: collector.early_promotion,
    facts.FutileCycles: collector.futile_cycles,
    facts.Stalls: collector.stalls,
    facts.GcLocker: collector.gc_locker,
    facts.DominantPhase: collector.dominant_phase,
    facts.LongPauses: collector.long_pauses,
    facts.Overhead: collector.overhead,
    facts.ExplicitCalls: host.explicit_calls,
    facts.HeapDumps: host.heap_dumps,
    facts.Swapping: host.swapping,
    facts.Starved: host.starved,
    facts.Blocked: host.blocked,
    facts.SlowSafepoint: host.slow_safepoint,
    facts.OtherStops: host.other_stops,
    facts.DoubtfulFlags: host.doubtful_flags,
    facts.ThinLog: host.thin_log,
}
_EVERY_VM = ("-Xmx", "-Xms", "-Xmn")


def advise(run: Run, findings: Iterable[Finding]) -> list[Finding]:
    """The same findings, with their advice."""
    return [replace(finding, advice=_advice(run, finding)) for finding in findings]


def _advice(run: Run, finding: Finding) -> tuple[Advice, ...]:
    adviser = _ADVISERS.get(type(finding.facts))
    advice = filter(None, adviser(run, finding.facts) if adviser else ())
    return tuple(advice if run.format.hotspot else filter(_suits_any_vm, advice))


def _suits_any_vm(advice: Advice) -> bool:
    return not advice.command and all(flag.startswith(_EVERY_VM) for flag in advice.flags + advice.remove)
