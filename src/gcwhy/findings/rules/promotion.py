"""Objects reach the old generation only to die there."""

from dataclasses import replace

import numpy as np

from gcwhy.analysis.columns import Mask, Numbers, median
from gcwhy.findings import remedies
from gcwhy.findings.case import Case, at_least
from gcwhy.findings.finding import Advice, Evidence, Finding
from gcwhy.hotspot.flags import parse_size
from gcwhy.messages import Message


def _ordinary(case: Case) -> Mask:
    """Young pauses that eden's filling set off, past the start-up, when everything is rightly promoted."""
    pauses = case.having("kind", "young") & ~case.failed & ~case.requested
    pauses &= ~case.having("cause", "G1 Humongous Allocation")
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


def _advice(case: Case, pauses: Mask, promoted: float) -> list[Advice | None]:
    heap, young = case.summary.heap_limit_bytes or 0, remedies.young_size(case) or 0
    advice: list[Advice | None] = []
    most = median(case["max_tenuring_threshold"][pauses])
    if most is not None and most <= 1:
        advice.append(Advice(Message("findings_collector.early.age"), ("-XX:MaxTenuringThreshold=6",)))
    survivors = promoted + (median(case["survivor_after_bytes"][pauses]) or 0)
    live = case.summary.live_bytes or 0
    wanted = min(max(4 * young, 16 * survivors, heap / 8), heap / 2, heap - 2 * live)
    if wanted < 1.5 * young:
        larger = remedies.larger_heap(case)
        if larger and case.run.collector != "g1" and larger.flags[-1].startswith("-Xmx"):
            # The old generation keeps its size, and the young one gets what is added.
            added = (parse_size(larger.flags[-1][4:]) or heap) - heap
            larger = replace(
                larger, flags=(*larger.flags, remedies.size_flag("-Xmn", min(young + added / 1.25, 4 * young)))
            )
        return [*advice, larger, remedies.tune(case, larger)]
    if case.run.collector == "g1":
        percent = min(max(5 * round(20 * wanted / heap), 10), 50)
        flags = ("-XX:+UnlockExperimentalVMOptions", f"-XX:G1NewSizePercent={percent}", "-XX:SurvivorRatio=4")
        text = Message("findings_collector.early.young", young=young, wanted=heap * percent / 100)
        advice.append(Advice(text, flags, ("-Xmn", "-XX:MaxNewSize")))
    else:
        # A survivor space should be half empty with all that survives in it.
        size = remedies.round_up(wanted / 1.25)
        ratio = int(min(max(size / max(4 * survivors, 1) - 2, 2), 8))
        sizes = (remedies.size_flag("-Xmn", size), f"-XX:SurvivorRatio={ratio}")
        advice.append(Advice(Message("findings_collector.early.young", young=young, wanted=size), sizes))
    return [*advice, remedies.tune(case)]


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
    advice = _advice(case, pauses, median(promoted) or 0)
    suspects = ("heap-too-small", "evacuation-failure", "concurrent-mode-failure", "metaspace")
    severity = at_least(case.grade(collecting))
    return case.report("premature-promotion", severity, summary, evidence, advice, pauses=collecting, suspects=suspects)
