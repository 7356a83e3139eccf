"""Objects reach the old generation only to die there."""

import numpy as np

from gcwhy.analysis.columns import Numbers, Rows, median, or_zero, thinned
from gcwhy.findings import facts
from gcwhy.findings.case import Case, at_least
from gcwhy.findings.finding import Evidence, Finding
from gcwhy.messages import Message

_FEWEST_PAUSES = 10
_TURNOVERS = 20


def _sample(case: Case) -> Rows:
    """Ordinary young pauses. Each has one before it."""
    return thinned(np.flatnonzero(case.ordinary[1:]) + 1)


def _flows(case: Case, rows: Rows) -> tuple[Numbers, Numbers]:
    """What each of these pauses promoted, and what had been allocated since the pause before."""
    if case.tables.pauses.count("promoted_bytes"):
        survivors = np.where(case.young[rows - 1], or_zero(case["young_after_bytes"][rows - 1]), 0)
        return case["promoted_bytes"][rows], case["young_before_bytes"][rows] - survivors
    # The survivor spaces hold about as much each time, so the heap grows by what is promoted.
    rows = rows[case.young[rows - 1]]
    left = case["heap_after_bytes"][rows - 1]
    return case["heap_after_bytes"][rows] - left, case["heap_before_bytes"][rows] - left


def promoted_share(case: Case) -> float | None:
    """Of what is allocated."""
    promoted, allocated = _flows(case, _sample(case))
    usable = (allocated > 0) & ~np.isnan(promoted)
    if usable.sum() < _FEWEST_PAUSES:
        return None
    if case.tables.pauses.count("promoted_bytes"):
        share = float(promoted[usable].sum() / allocated[usable].sum())
    else:
        share = median(promoted[usable] / allocated[usable]) or 0
    return min(share, 1)  # G1 counts whole regions, which can make it seem more than all.


def _mechanism(case: Case, rows: Rows, most: float | None) -> Evidence | None:
    """Why survivors leave early. Where they do not fit, the JVM lowers the age for promotion, or ignores it."""
    if most is not None and most <= 1:
        return Evidence(Message("findings_collector.early.threshold", most=int(most)))
    lowered = case["tenuring_threshold"][rows] <= max((most or 0) / 5, 1)
    crammed = case["survivor_after_bytes"][rows] >= 0.95 * case["survivor_capacity_bytes"][rows]
    share = float((lowered | crammed).mean())
    return Evidence(Message("findings_collector.early.overflow", share=share)) if share >= 0.5 else None


def premature_promotion(case: Case) -> Finding | None:
    limits, live = case.limits, case.summary.live_bytes
    if not live or (share := promoted_share(case)) is None or share < limits.promoted_share / 4:
        return None
    collecting = ~case.requested & ~case.failed & (case.young | case.forced_full | case.having("kind", "remark"))
    if not case.exceeds(case.cost(collecting), limits.promotion_pause_share):
        return None
    rows = _sample(case)
    promoted, allocated = _flows(case, rows)
    total = share * float(np.nansum(allocated)) * int(case.ordinary.sum()) / len(rows)
    survivor, most = (median(case[column][rows]) for column in ("survivor_after_bytes", "max_tenuring_threshold"))
    mechanism = _mechanism(case, rows, most)
    # What stays is the live set, or a leak; only what the old generation gives back was promoted in vain.
    flood = share >= limits.promoted_share and total >= 2 * live
    # A smaller share tells too, where survivors are seen to overflow and old has been turned over many times.
    steady = mechanism and total >= _TURNOVERS * live and case.summary.floors >= _TURNOVERS
    if not flood and not steady:
        return None
    died = Message("findings_collector.early.died", total=case.summary.promoted_bytes or total, live=live)
    return case.report(
        "premature-promotion",
        at_least(case.grade(collecting)),
        Message("findings_collector.early", share=share),
        [mechanism, Evidence(died, case.run.start, case.run.end)],
        facts.EarlyPromotion(case.young_size or 0, survivor or 0, median(promoted) or 0, most),
        pauses=collecting,
        suspects=("heap-too-small", "evacuation-failure", "concurrent-mode-failure", "metaspace"),
    )
