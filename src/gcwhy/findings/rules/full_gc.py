"""Full collections that are long, frequent, or free nothing."""

import numpy as np

from gcwhy.analysis.columns import Mask, median
from gcwhy.findings import facts
from gcwhy.findings.case import Case
from gcwhy.findings.finding import Finding
from gcwhy.findings.ranking import HOST
from gcwhy.messages import Message

_FAILURES = ("evacuation-failure", "concurrent-mode-failure", "promotion-failure", "allocation-stall")
_DEEPER = ("leak", "heap-too-small", "humongous-allocation", "premature-promotion", "heap-resizing")


def full_gc(case: Case, explained_pauses: Mask) -> Finding | None:
    limits, pauses = case.limits, case.forced_full
    if not pauses.any():
        return None
    count, cost, severity = int(pauses.sum()), case.cost(pauses), case.grade(pauses)
    futile = pauses & (case["freed_bytes"] < limits.futile_freed * case["heap_capacity_bytes"])
    futile &= case["heap_after_bytes"] > case["heap_capacity_bytes"] / 2
    explained = case.cost(pauses & explained_pauses) >= cost / 2
    usual = case.run.traits.routine_full or case.run.collector is None
    key = "findings_heap.full" if count == case.full.sum() else "findings_heap.full.some"
    summary = Message(key, count=count, all=int(case.full.sum()), cost=cost)
    if futile.sum() >= 3:
        freed = max(median(case["freed_bytes"][futile]) or 0, 0)
        summary = Message("findings_heap.full.futile", text=summary, count=int(futile.sum()), freed=freed)
    elif explained and not usual:
        # The failure that led to them has been reported with their cost.
        return None
    # Serial and Parallel have no other way to collect the old generation, so short ones are routine.
    routine = case.longest(pauses) < limits.long_pause_s and not case.exceeds(cost, limits.overhead_share / 2)
    routine |= cost < limits.timed_pause_s  # a few pasted records may make up all of their own span
    if severity == "info" or (routine and futile.sum() < 3 and usual):
        return None
    row = case.worst(pauses)
    sizes = {name: case.value(f"heap_{name}_bytes", row) for name in ("before", "after")}
    evidence = [case.longest_pause(pauses), case.at_pause(row, Message("findings_heap.full.worst", **sizes), "sizes")]
    often = bool(np.sum(pauses) >= 3 and case.exceeds(cost, limits.costly_share))
    collections = facts.FullCollections(often, case.longest(pauses))
    # A failure or a hiccup of the machine does not explain the many full collections beside it.
    suspects = (*_DEEPER, *_FAILURES, *HOST, "single-threaded-gc") if explained else _DEEPER
    return case.report("full-gc", severity, summary, evidence, collections, pauses=pauses, suspects=suspects)
