"""Objects reach the old generation only to die there."""

import numpy as np

from gcwhy.analysis.columns import Mask, Numbers, median
from gcwhy.findings import facts
from gcwhy.findings.case import Case, at_least
from gcwhy.findings.finding import Evidence, Finding
from gcwhy.messages import Message

_TURNOVERS = 20


def _flows(case: Case, pauses: Mask) -> tuple[Numbers, Numbers]:
    """What each of these pauses promoted, and what had been allocated since the pause before."""
    rows = np.flatnonzero(pauses[1:]) + 1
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
    promoted, allocated = _flows(case, case.ordinary)
    usable = (allocated > 0) & ~np.isnan(promoted)
    if usable.sum() < 10:
        return None
    if np.isnan(case["promoted_bytes"]).all():
        return median(promoted[usable] / allocated[usable])
    # G1 counts whole regions, which can make it seem more than all.
    return min(float(promoted[usable].sum() / allocated[usable].sum()), 1)


def _overflows(case: Case) -> Mask:
    """The ordinary pauses whose survivors did not fit, so that the JVM lowered the age for promotion or ignored it."""
    lowered = case["tenuring_threshold"] <= np.fmax(case["max_tenuring_threshold"] / 5, 1)
    return case.ordinary & (lowered | (case["survivor_after_bytes"] >= 0.95 * case["survivor_capacity_bytes"]))


def _mechanism(case: Case, most: float | None, overflows: Mask) -> Evidence | None:
    """Why survivors leave early."""
    if most is not None and most <= 1:
        return Evidence(Message("findings_collector.early.threshold", most=int(most)))
    count, among = int(overflows.sum()), int(case.ordinary.sum())
    return (
        Evidence(Message("findings_collector.early.overflow", count=count, all=among)) if count >= among / 2 else None
    )


def premature_promotion(case: Case) -> Finding | None:
    limits, live = case.limits, case.summary.live_bytes
    collecting = ~case.requested & ~case.failed & (case.young | case.forced_full | case.having("kind", "remark"))
    if not live or not case.young.any() or not case.exceeds(case.cost(collecting), limits.promotion_pause_share):
        return None
    if (share := promoted_share(case)) is None or share < limits.promoted_share / 4:
        return None
    promoted, allocated = _flows(case, case.ordinary)
    total, most = share * float(np.nansum(allocated)), median(case["max_tenuring_threshold"][case.ordinary])
    mechanism = _mechanism(case, most, _overflows(case))
    # What stays is the live set, or a leak; only what the old generation gives back was promoted in vain.
    flood = share >= limits.promoted_share and total >= 2 * live
    # A smaller share tells too, where survivors are seen to overflow and old has been turned over many times.
    steady = mechanism and total >= _TURNOVERS * live and case.summary.floors >= _TURNOVERS
    if not flood and not steady:
        return None
    died = Message("findings_collector.early.died", total=case.summary.promoted_bytes or total, live=live)
    survivor = median(case["survivor_after_bytes"][case.ordinary])
    return case.report(
        "premature-promotion",
        at_least(case.grade(collecting)),
        Message("findings_collector.early", share=share),
        [mechanism, Evidence(died, case.run.start, case.run.end)],
        facts.EarlyPromotion(case.young_size or 0, survivor or 0, median(promoted) or 0, most),
        pauses=collecting,
        suspects=("heap-too-small", "evacuation-failure", "concurrent-mode-failure", "metaspace"),
    )
