"""G1 puts an object of half a region or more straight into old regions, and collects early to make room for it."""

import math

import numpy as np

from gcwhy.analysis.columns import known, median, numbers
from gcwhy.findings import remedies
from gcwhy.findings.case import Case, at_least
from gcwhy.findings.finding import Advice, Finding
from gcwhy.hotspot.flags import spell_size
from gcwhy.messages import Message
from gcwhy.units import M

_FEWEST_REGIONS = 128  # with fewer, copying the objects does more harm than their being humongous


def _region(case: Case, heap: int) -> int:
    """As stated, or as G1 picks it: a power of two that gives about 2,048 regions."""
    return case.run.setup.region_bytes or int(min(max(2 ** math.floor(math.log2(max(heap / 2048, 1))), M), 32 * M))


def _larger_regions(case: Case, heap: int) -> Advice | None:
    """Regions of over twice the objects' size. Few logs state that size; then eight times the present is a fair try."""
    region, size = _region(case, heap), median(numbers(case.notices("humongous-request")["value"]))
    wanted = 2 ** math.ceil(math.log2(2 * size + 1)) if size else 8 * region
    largest = min(
        512 * M if remedies.is_since(case, 18) else 32 * M, 2 ** math.floor(math.log2(max(heap / _FEWEST_REGIONS, 1)))
    )
    if (size and wanted > largest) or (chosen := int(min(wanted, largest))) < (2 if size else 4) * region:
        return None
    text = Message("findings_collector.humongous.regions", region=region, half=chosen // 2)
    return Advice(text, (f"-XX:G1HeapRegionSize={spell_size(chosen)}",))


def humongous_allocation(case: Case) -> Finding | None:
    limits, heap = case.limits, case.summary.heap_limit_bytes
    if case.run.collector != "g1" or not heap:
        return None
    pauses = case.having("cause", "G1 Humongous Allocation")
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
        evidence.insert(0, case.at_pause(row, text))
    resize = _larger_regions(case, heap) or remedies.larger_heap(case, case.summary.heap_peak_bytes)
    advice = [resize, Advice(Message("findings_collector.humongous.code"))]
    suspects = ("leak", "heap-too-small") if not drives or not crowds.any() else ("leak",)
    return case.report("humongous-allocation", severity, summary, evidence, advice, pauses=pauses, suspects=suspects)
