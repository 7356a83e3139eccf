"""The old generation could not take what was promoted: CMS was too late, or no block was large enough."""

import numpy as np

from gcwhy.analysis.columns import Mask, median
from gcwhy.findings import remedies
from gcwhy.findings.case import Case, at_least
from gcwhy.findings.finding import Advice, Finding
from gcwhy.findings.rules.promotion import promoted_share
from gcwhy.messages import Message


def _overtaken(case: Case) -> Mask:
    """Only some logging levels name the failure. A full pause between a cycle's start and its remark is one too."""
    marks = case.having("kind", "initial-mark", "remark", "full")
    rows = np.flatnonzero(marks)
    marking = case.none.copy()
    marking[rows[1:]] = case.having("kind", "initial-mark")[rows[:-1]]
    named = case.having("failure", "concurrent-mode")
    if case.run.dialect == "legacy" and not np.isnan(case["young_before_bytes"]).all():
        return named & case.forced_full
    # With no failure named at all, any full pause for want of heap means that CMS did not keep up.
    return case.forced_full & (
        named | marking | (case["heap_before_bytes"] >= 0.6 * (case.summary.heap_limit_bytes or 0))
    )


def _earlier_cycles(case: Case, starts_at: float | None) -> Advice | None:
    room, live = median(case["old_capacity_bytes"]), case.summary.live_bytes
    # Below the live set, cycles would run without end.
    least = 1.2 * live / room if live and room else 0
    percent = 5 * round(20 * max(least, min(0.7, (starts_at or 1) - 0.15)))
    if not 30 <= percent <= 100 * (starts_at or 0.9) - 5:
        return None
    flags = (f"-XX:CMSInitiatingOccupancyFraction={percent}", "-XX:+UseCMSInitiatingOccupancyOnly")
    return Advice(Message("findings_collector.cms.earlier", share=percent / 100), flags)


def concurrent_mode_failure(case: Case) -> Finding | None:
    if case.run.collector != "cms" or not case.forced_full.any() or not (pauses := _overtaken(case)).any():
        return None
    count, starts = int(pauses.sum()), case.having("kind", "initial-mark")
    severity = at_least(case.grade(pauses)) if count >= 3 else case.grade(pauses)
    starts_at = median((case["old_before_bytes"] / case["old_capacity_bytes"])[starts])
    evidence = [case.longest_pause(pauses)]
    if starts_at:
        evidence.append(case.at_pause(int(starts.argmax()), Message("findings_collector.cms.starts", share=starts_at)))
    advice = [_earlier_cycles(case, starts_at), remedies.larger_heap(case), remedies.leave_cms(case)]
    # A cycle that starts late is overtaken by any promotion, unless promotion is a flood.
    late = (
        starts_at or median((case["heap_before_bytes"] / case["heap_capacity_bytes"])[starts]) or 1
    ) >= case.limits.late_cycle
    flood = (promoted_share(case) or 0) >= 0.3
    suspects = ("leak", "heap-too-small", *(("premature-promotion",) if flood or not late else ()))
    summary = Message("findings_collector.cms", count=count, cost=case.cost(pauses))
    return case.report("concurrent-mode-failure", severity, summary, evidence, advice, pauses=pauses, suspects=suspects)


def promotion_failure(case: Case) -> Finding | None:
    pauses = case.having("failure", "promotion")
    # For Serial it is only one of the ways in which an ordinary full collection begins.
    if not pauses.any() or case.run.collector == "serial":
        return None
    pauses = pauses | (case.forced_full & np.append(False, (pauses & ~case.full)[:-1]))
    count, row = int(case.having("failure", "promotion").sum()), case.worst(case.having("failure", "promotion"))
    free = (case["old_capacity_bytes"] - case["old_before_bytes"])[row]
    fragmented = case.run.collector == "cms" and free > case["young_before_bytes"][row]
    key = "findings_collector.promotion_failed.fragmented" if fragmented else "findings_collector.promotion_failed"
    summary = Message(key, count=count, cost=case.cost(pauses), free=None if np.isnan(free) else free)
    advice = [remedies.larger_heap(case), remedies.tune(case), remedies.leave_cms(case)]
    suspects = ("leak", "heap-too-small", "concurrent-mode-failure", "premature-promotion")
    evidence = [case.longest_pause(pauses)]
    return case.report(
        "promotion-failure",
        case.grade(pauses),
        summary,
        evidence,
        advice[:: -1 if fragmented else 1],
        pauses=pauses,
        suspects=suspects,
    )
