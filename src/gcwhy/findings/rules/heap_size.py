"""The heap is too small for the live set, far too large for it, or keeps changing size."""

import numpy as np

from gcwhy.analysis import floor
from gcwhy.analysis.columns import Mask, known, median, numbers, of_pauses
from gcwhy.analysis.limits import is_fully_grown, old_limit
from gcwhy.analysis.liveset import holds_allocation
from gcwhy.findings import facts
from gcwhy.findings.case import Case, at_least
from gcwhy.findings.finding import Finding, Severity
from gcwhy.messages import Message


def _crowded_floors(case: Case, heap: int, room: int) -> Mask:
    sizes = numbers(floor(case.run)["bytes"])
    crowded = sizes >= case.limits.crowded_heap * heap
    if room < heap:
        crowded |= of_pauses(case.run, "old_after_bytes", floor(case.run)["pause"]) >= case.limits.crowded_old * room
    if holds_allocation(case.run):
        # Only a long row of high floors counts.
        width = min(10, len(sizes))
        if not (np.convolve(crowded, np.ones(width), "valid") >= width).any():
            return np.zeros_like(crowded)
    return crowded


def too_small(case: Case) -> Finding | None:
    run, floors = case.run, floor(case.run)
    heap, room = case.summary.heap_limit_bytes, old_limit(run)
    if not heap or not room or floors.height < 2 or not is_fully_grown(run):
        return None
    crowded = _crowded_floors(case, heap, room)
    if crowded.sum() < 2:
        return None
    rows = floors.filter(crowded)
    sizes = numbers(rows["bytes"])
    # Where the heap is still this crowded at the end, the figure is the one that the summary gives.
    usual = case.summary.live_bytes or 0
    lives = numbers(rows["live_bytes"])
    live = usual if lives.min() <= usual <= lives.max() else median(lives) or 0
    # What crowding costs: the full collections and failures that found the heap this full.
    pauses = (case.forced_full | case.failed | case.having("kind", "degenerated")) & (
        case["heap_after_bytes"] >= sizes.min()
    )
    throughout = crowded.sum() >= max(3, floors.height / 2)
    if throughout and case.exceeds(case.cost(~case.requested), case.limits.overhead_share):
        pauses = pauses | (~case.requested & (case["heap_after_bytes"] >= sizes.min()))
    severity = case.grade(pauses)
    stalled = case.summary.stalls is not None and case.exceeds(case.summary.stalls.total_s, case.limits.stall_share)
    if (throughout and stalled) or (crowded.sum() >= 3 and pauses.sum() >= 3):
        severity = at_least(severity)
    if severity == "info" and not throughout:
        return None

    old_only = room < heap and live < case.limits.crowded_heap * heap
    key = "findings_heap.small.old" if old_only else "findings_heap.small.heap"
    limit = room if old_only else heap
    held = median(of_pauses(run, "old_after_bytes", rows["pause"])) if old_only else None
    summary = Message(key, live=held or live, limit=limit, share=min((held or live) / limit, 1))
    if live > 1.3 * usual > 0:
        summary = Message("findings_heap.small.peaks", text=summary, usual=usual)
    fullest = Message("findings_heap.small.floors", count=rows.height, least=sizes.min(), most=sizes.max())
    evidence = [case.at_heap(rows["row"][int(sizes.argmax())], fullest)]
    crowding = facts.CrowdedHeap(live, room, old_only)
    return case.report(
        "heap-too-small", severity, summary, evidence, crowding, pauses=pauses, rows=rows, suspects=("leak",)
    )


def resizing(case: Case) -> Finding | None:
    capacity = numbers(case.run.heap["capacity_bytes"])
    capacity = capacity[capacity > 0]
    if (
        len(capacity) < 2
        or capacity.max() < 1.5 * capacity.min()
        or not (case.run.traits.fixed_generations or case.run.traits.young_regions)
    ):
        return None
    steps = np.diff(capacity) / capacity[:-1]
    shrinks = int((steps < -0.15).sum())
    # Serial and Parallel only enlarge the old generation in a full collection.
    old = case["old_capacity_bytes"]
    growing = case.none.copy()
    growing[1:] = case.forced_full[1:] & (old[1:] > 1.1 * old[:-1])
    if shrinks < case.limits.resizes and growing.sum() < 3:
        return None
    low, high = float(capacity.min()), float(capacity.max())
    if shrinks >= case.limits.resizes:
        summary = Message("findings_heap.resizing.churn", low=low, high=high, count=shrinks)
    else:
        summary = Message("findings_heap.resizing.growth", low=low, high=high, count=int(growing.sum()))
    sizes = facts.Resizing(low, high, through_full=shrinks < case.limits.resizes)
    evidence = case.longest_pause(growing) if growing.any() else None
    severity: Severity = "warning" if case.longest(growing) >= case.limits.long_pause_s else "info"
    suspects = ("leak", "explicit-gc")
    return case.report("heap-resizing", severity, summary, [evidence], sizes, pauses=growing, suspects=suspects)


def oversized(case: Case) -> Finding | None:
    summary, limits = case.summary, case.limits
    if (case.span_s or 0) < limits.oversized_after_s or (summary.throughput or 0) < 0.995 or not case.run.heap.height:
        return None
    committed = median(numbers(case.run.heap["capacity_bytes"])) or 0
    # Without floors, all that a collection leaves may be live.
    sizes = known(numbers(floor(case.run)["live_bytes"] if summary.floors >= 3 else case.run.heap["after_bytes"]))
    if committed < limits.oversized_bytes or not len(sizes) or sizes.max() * limits.oversized_to_live > committed:
        return None
    live = float(sizes.max())
    text = Message("findings_heap.oversized", live=live, heap=committed, span=case.span_s)
    return case.report("heap-oversized", "info", text, facts=facts.Oversized(live, committed))
