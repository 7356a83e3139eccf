"""G1 had no free region to copy survivors into."""

import numpy as np

from gcwhy.analysis.columns import median
from gcwhy.findings import facts
from gcwhy.findings.case import Case, at_least
from gcwhy.findings.finding import Finding
from gcwhy.messages import Message


def _marks_late(case: Case, heap: int) -> bool:
    """Garbage fills the heap, and no marking finishes before it is nearly full."""
    in_time = case.having("kind", "remark") & (case["heap_before_bytes"] < case.limits.late_cycle * heap)
    after_full = median(case["heap_after_bytes"][case.forced_full]) or heap
    return bool(after_full < heap / 2 and not (in_time & ~case.starting).any())


def evacuation_failure(case: Case) -> Finding | None:
    failed, heap = case.having("failure", "evacuation"), case.summary.heap_limit_bytes
    if not failed.any() or not heap:
        return None
    # From JDK 22, a region that native code has pinned is reported alike, and is no shortage.
    failed = failed & ~case.tables.pauses.text("qualifiers").test(lambda text: "Failure: Pinned" in text)
    if not (count := int(failed.sum())):
        return None
    after_failure = case.forced_full & np.append(False, failed[:-1])
    pauses = failed | after_failure
    habitual = after_failure.sum() >= 3 or count >= max(3, 0.05 * case.young.sum())
    severity = at_least(case.grade(pauses)) if habitual else case.grade(pauses)
    key = "findings_collector.evacuation.full" if after_failure.any() else "findings_collector.evacuation"
    summary = Message(key, count=count, full=int(after_failure.sum()))

    # After a full collection the young generation is at the size that flags or the pause goal give it.
    fresh = failed & ~np.append(False, failed[:-1])
    grown = case["heap_before_bytes"] - np.append(np.nan, case["heap_after_bytes"][:-1])
    young = median(case["young_before_bytes"][fresh]) or median(grown[fresh]) or 0
    large_young, row = young >= heap / 4, case.worst(failed)
    text = Message(
        "findings_collector.evacuation.worst",
        used=case.value("heap_before_bytes", row),
        heap=case.value("heap_capacity_bytes", row),
    )
    suspects = ("leak", "heap-too-small", "humongous-allocation", *(() if large_young else ("premature-promotion",)))
    evidence = [case.longest_pause(failed), case.at_pause(row, text, "sizes")]
    return case.report(
        "evacuation-failure",
        severity,
        summary,
        evidence,
        facts.EvacuationFailure(young, _marks_late(case, heap)),
        pauses=pauses,
        suspects=suspects,
    )
