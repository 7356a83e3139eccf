"""G1 puts an object of half a region or more straight into old regions, and collects early to make room for it."""

import math

import numpy as np

from gcwhy.analysis.columns import known, median
from gcwhy.findings import facts
from gcwhy.findings.case import Case, at_least
from gcwhy.findings.finding import Evidence, Finding
from gcwhy.hotspot.causes import G1_HUMONGOUS
from gcwhy.messages import Message
from gcwhy.units import M


def _region(case: Case, heap: int) -> int:
    """As stated, or as G1 picks it: a power of two that gives about 2,048 regions."""
    return case.run.setup.region_bytes or int(min(max(2 ** math.floor(math.log2(max(heap / 2048, 1))), M), 32 * M))


def humongous_allocation(case: Case) -> Finding | None:
    limits, heap = case.limits, case.summary.heap_limit_bytes
    if not case.run.traits.humongous or not heap:
        return None
    pauses = case.having("cause", G1_HUMONGOUS)
    count, collections = int(pauses.sum()), int((case.young | case.full).sum())
    held = case["humongous_before_bytes"]
    crowds = (case.forced_full | case.failed) & (held >= limits.humongous_share * heap)
    drives = count >= limits.humongous_pauses and count >= limits.humongous_share * collections
    stops = (pauses & case.full) | crowds
    if not drives and not stops.any():
        return None
    pauses = pauses | crowds
    severity = case.grade(pauses)
    if stops.sum() >= 3 or (drives and case.exceeds(case.cost(pauses), limits.humongous_pause_share)):
        severity = at_least(severity)

    half = _region(case, heap) // 2
    if drives or not crowds.any():
        summary = Message("findings_collector.humongous.drives", count=count, all=collections, half=half)
    else:
        summary = Message("findings_collector.humongous.crowds", count=int(crowds.sum()), half=half)
    evidence = [case.longest_pause(pauses)]
    if len(known(held)):
        row = case.worst(~np.isnan(held), held)
        text = Message("findings_collector.humongous.held", size=held[row], share=held[row] / heap)
        evidence.insert(0, Evidence(text, case.value("time", row), case.value("time", row)))
    objects = facts.Humongous(2 * half, median(case.notices("humongous-request")["value"]))
    suspects = ("leak", "heap-too-small") if not drives or not crowds.any() else ("leak",)
    return case.report("humongous-allocation", severity, summary, evidence, objects, pauses=pauses, suspects=suspects)
