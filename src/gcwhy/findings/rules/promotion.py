"""Objects reach the old generation only to die there."""

import numpy as np

from gcwhy.analysis.columns import Mask, Numbers, median
from gcwhy.findings import facts
from gcwhy.findings.case import Case, at_least
from gcwhy.findings.finding import Evidence, Finding
from gcwhy.hotspot.causes import G1_HUMONGOUS
from gcwhy.messages import Message


def _ordinary(case: Case) -> Mask:
    """Young pauses that eden's filling set off, past the start-up, when everything is rightly promoted."""
    pauses = case.having("kind", "young") & ~case.failed & ~case.requested
    pauses &= ~case.having("cause", G1_HUMONGOUS)
    pauses[: max(len(pauses) // 10, 1)] = False
    return pauses


def _flows(case: Case, pauses: Mask) -> tuple[Numbers, Numbers]:
    """What each of these pauses promoted, and what had been allocated since the pause before."""
    rows = np.flatnonzero(pauses)
    before, after = case["heap_before_bytes"], case["heap_after_bytes"]
    promoted = case["promoted_bytes"][rows]
    if np.isnan(promoted).all():
        # The survivor spaces hold about as much each time, so the heap grows by what is promoted.
        rows = rows[case.young[rows - 1]]
        return after[rows] - after[rows - 1], before[rows] - after[rows - 1]
    eden = case["young_before_bytes"][rows] - np.nan_to_num(case["young_after_bytes"][rows - 1]) * case.young[rows - 1]
    return promoted, eden


def promoted_share(case: Case) -> float | None:
    """Of what is allocated."""
    promoted, allocated = _flows(case, _ordinary(case))
    usable = (allocated > 0) & ~np.isnan(promoted)
    if usable.sum() < 10:
        return None
    if np.isnan(case["promoted_bytes"]).all():
        return median(promoted[usable] / allocated[usable])
    # G1 counts whole regions, which can make it seem more than all.
    return min(float(promoted[usable].sum() / allocated[usable].sum()), 1)


def _mechanism(case: Case, pauses: Mask) -> Evidence | None:
    """Why survivors leave early."""
    most = median(case["max_tenuring_threshold"][pauses])
    if most is not None and most <= 1:
        return case.at_pause(int(pauses.argmax()), Message("findings_collector.early.threshold", most=int(most)))
    survived = case["survivor_after_bytes"]
    overflows = pauses & ((case["tenuring_threshold"] <= 1) | (survived >= 0.95 * case["survivor_capacity_bytes"]))
    if overflows.sum() < pauses.sum() / 2:
        return None
    text = Message(
        "findings_collector.early.overflow",
        count=int(overflows.sum()),
        all=int(pauses.sum()),
        size=median(survived[overflows]),
    )
    return case.at_pause(case.worst(overflows, case["promoted_bytes"]), text)


def premature_promotion(case: Case) -> Finding | None:
    limits, run = case.limits, case.run
    collecting = ~case.requested & ~case.failed & (case.young | case.forced_full | case.having("kind", "remark"))
    if not case.young.any() or not case.exceeds(case.cost(collecting), limits.promotion_pause_share):
        return None
    share, pauses = promoted_share(case), _ordinary(case)
    if share is None or share < limits.promoted_share or not case.summary.floors:
        return None
    promoted, allocated = _flows(case, pauses)
    total = share * float(np.nansum(allocated))
    # What stays is the live set, or a leak; only what the old generation gives back was promoted in vain.
    live = case.summary.live_bytes or 0
    if total < 2 * live:
        return None
    collections = Message("findings_collector.early.died", total=total, live=live, count=case.summary.floors)
    evidence = [_mechanism(case, pauses), Evidence(collections, run.start, run.end)]
    summary = Message("findings_collector.early", share=share)
    survivor, most = (median(case[column][pauses]) for column in ("survivor_after_bytes", "max_tenuring_threshold"))
    early = facts.EarlyPromotion(case.young_size or 0, survivor or 0, median(promoted) or 0, most)
    suspects = ("heap-too-small", "evacuation-failure", "concurrent-mode-failure", "metaspace")
    severity = at_least(case.grade(collecting))
    return case.report("premature-promotion", severity, summary, evidence, early, pauses=collecting, suspects=suspects)
