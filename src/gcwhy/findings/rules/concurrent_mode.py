"""The old generation could not take what was promoted: CMS was too late, or no block was large enough."""

import numpy as np

from gcwhy.analysis.columns import Mask, median
from gcwhy.findings import facts
from gcwhy.findings.case import Case, at_least
from gcwhy.findings.finding import Evidence, Finding
from gcwhy.findings.rules.promotion import promoted_share
from gcwhy.messages import Message


def _overtaken(case: Case) -> Mask:
    """Only some logging levels name the failure. A full pause between a cycle's start and its remark is one too."""
    marks = case.having("kind", "initial-mark", "remark", "full")
    rows = np.flatnonzero(marks)
    marking = case.none.copy()
    marking[rows[1:]] = case.having("kind", "initial-mark")[rows[:-1]]
    named = case.having("failure", "concurrent-mode")
    if case.run.format.names_failures and not np.isnan(case["young_before_bytes"]).all():
        return named & case.forced_full
    # With no failure named at all, any full pause for want of heap means that CMS did not keep up.
    return case.forced_full & (
        named | marking | (case["heap_before_bytes"] >= 0.6 * (case.summary.heap_limit_bytes or 0))
    )


def concurrent_mode_failure(case: Case) -> Finding | None:
    if not case.run.traits.sweeps or not case.forced_full.any() or not (pauses := _overtaken(case)).any():
        return None
    count, starts = int(pauses.sum()), case.having("kind", "initial-mark")
    severity = at_least(case.grade(pauses)) if count >= 3 else case.grade(pauses)
    starts_at = median((case["old_before_bytes"] / case["old_capacity_bytes"])[starts])
    evidence = [case.longest_pause(pauses)]
    if starts_at:
        evidence.append(Evidence(Message("findings_collector.cms.starts", share=starts_at)))
    late_cycles = facts.ConcurrentModeFailure(starts_at)
    # A cycle that starts late is overtaken by any promotion, unless promotion is a flood.
    late = (
        starts_at or median((case["heap_before_bytes"] / case["heap_capacity_bytes"])[starts]) or 1
    ) >= case.limits.late_cycle
    flood = (promoted_share(case) or 0) >= 0.3
    suspects = ("leak", "heap-too-small", *(("premature-promotion",) if flood or not late else ()))
    summary = Message("findings_collector.cms", count=count, cost=case.cost(pauses))
    return case.report(
        "concurrent-mode-failure", severity, summary, evidence, late_cycles, pauses=pauses, suspects=suspects
    )


def promotion_failure(case: Case) -> Finding | None:
    pauses = case.having("failure", "promotion")
    # For Serial it is only one of the ways in which an ordinary full collection begins.
    if not pauses.any() or (case.run.traits.turns_full and case.run.traits.routine_full):
        return None
    pauses = pauses | (case.forced_full & np.append(False, (pauses & ~case.full)[:-1]))
    count, row = int(case.having("failure", "promotion").sum()), case.worst(case.having("failure", "promotion"))
    free = (case["old_capacity_bytes"] - case["old_before_bytes"])[row]
    fragmented = case.run.traits.sweeps and bool(free > case["young_before_bytes"][row])
    key = "findings_collector.promotion_failed.fragmented" if fragmented else "findings_collector.promotion_failed"
    summary = Message(key, count=count, cost=case.cost(pauses), free=None if np.isnan(free) else free)
    suspects = ("leak", "heap-too-small", "concurrent-mode-failure", "premature-promotion", "heap-resizing")
    evidence = [case.longest_pause(pauses)]
    occupancy = median((case["old_before_bytes"] / case["old_capacity_bytes"])[case.having("failure", "promotion")])
    return case.report(
        "promotion-failure",
        case.grade(pauses),
        summary,
        evidence,
        facts.PromotionFailure(fragmented, occupancy),
        pauses=pauses,
        suspects=suspects,
    )
