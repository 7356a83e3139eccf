"""The heap is too small for the live set, far too large for it, or keeps changing size."""

import numpy as np

from gcwhy.analysis.columns import Mask, figure, known, median, of_heap_pauses
from gcwhy.analysis.limits import is_fully_grown, old_limit
from gcwhy.analysis.sightings import sightings
from gcwhy.findings import facts
from gcwhy.findings.case import Case, at_least
from gcwhy.findings.finding import Evidence, Finding, Severity
from gcwhy.messages import Message

_LONG_ROW = 10  # floors
_SHARP_SHRINK = 0.15


def _crowded_floors(case: Case, heap: int, room: int) -> Mask:
    floors = sightings(case.run)
    crowded = floors.floor >= case.limits.crowded_heap * heap
    if room < heap:
        # Less suffices where what is left of old is seen to fill again at once.
        thrashes = case.exceeds(case.cost(case.forced_full), 2 * case.limits.overhead_share)
        least = case.limits.crowded_heap if thrashes else case.limits.crowded_old
        crowded |= of_heap_pauses(case.run, "old_after_bytes")[floors.floor_row] >= least * room
    if case.run.traits.moves_concurrently and not case.tables.cycles.count("live_bytes"):
        # These floors hold all that was allocated during their cycle, so only a long row of high ones counts.
        width = min(_LONG_ROW, len(crowded))
        if not (np.convolve(crowded, np.ones(width), "valid") >= width).any():
            return np.zeros_like(crowded)
    elif case.run.traits.marks_concurrently:
        # A floor that is high with garbage shows a late cycle, not a large live set.
        crowded &= floors.size >= case.limits.crowded_heap * room
    return crowded


def _crowding(case: Case, live: float, heap: int, room: int, old: float | None) -> Message:
    """`old` is given where it is only the old generation that is full."""
    key, size, limit = ("old", old, room) if old else ("heap", live, heap)
    summary = Message(f"findings_heap.small.{key}", live=size, limit=limit, share=min(size / limit, 1))
    if old and room < heap / 2:
        summary = Message("findings_heap.small.young", text=summary, young=heap - room)
    usual = case.summary.live_bytes or live
    return Message("findings_heap.small.peaks", text=summary, usual=usual) if live > 1.3 * usual else summary


def _ends_full(case: Case, room: int) -> bool:
    """One crowded floor is proof enough where it is the last, a compaction's, and in a heap that cannot grow."""
    run, floors = case.run, sightings(case.run)
    if not run.setup.heap_max_bytes or not floors.exact[-1]:
        return False
    failed = not run.traits.routine_full and case.forced_full.any()
    return bool(
        failed or of_heap_pauses(run, "old_after_bytes")[floors.floor_row[-1]] >= case.limits.crowded_old * room
    )


def too_small(case: Case) -> Finding | None:
    run, limits, floors = case.run, case.limits, sightings(case.run)
    heap, room = case.summary.heap_limit_bytes, old_limit(run)
    if not heap or not room or not len(floors) or not is_fully_grown(run):
        return None
    crowded = _crowded_floors(case, heap, room)
    ends_full = bool(crowded[-1]) and _ends_full(case, room)
    if crowded.sum() < (1 if ends_full else 2):
        return None
    rows = floors[crowded]
    sizes, lives = rows.floor, rows.size
    # What crowding costs: the full collections and failures that found the heap this full.
    this_full = case["heap_after_bytes"] >= sizes.min()
    pauses = (case.forced_full | case.failed | case.having("kind", "degenerated")) & this_full
    throughout = crowded.sum() >= max(3, len(floors) / 2)
    if throughout and case.exceeds(case.cost(~case.requested), limits.overhead_share):
        pauses = pauses | (~case.requested & this_full)
    severity = case.grade(pauses)
    stalled = case.summary.stalls is not None and case.exceeds(case.summary.stalls.total_s, limits.stall_share)
    # A heap that ends with no room to spare is one burst away from failing, whatever it has cost so far.
    brimming = (floors.floor[-3:] >= limits.brimming_heap * heap).sum() == 3
    # Where a full collection is a failure, one shows that the room is gone.
    strained = crowded.sum() >= 3 and pauses.sum() >= (3 if run.traits.routine_full else 1)
    if brimming or ends_full or (throughout and stalled) or strained:
        severity = at_least(severity)
    if severity == "info":
        return None

    # Where the heap is still this crowded at the end, the figure is the one that the summary gives.
    usual = case.summary.live_bytes or 0
    live = usual if lives.min() <= usual <= lives.max() else median(lives) or 0
    old = None
    if room < heap and live < limits.crowded_heap * heap:
        old = min(median(of_heap_pauses(run, "old_after_bytes")[rows.floor_row]) or live, live)
    times = run.arrays.heap["time"][rows.floor_row]
    fullest = Message("findings_heap.small.floors", count=len(rows), least=sizes.min(), most=sizes.max())
    evidence = [
        Evidence(fullest, figure(times[0]), figure(times[-1])) if len(rows) > 1 else None,
        case.at_heap(int(rows.floor_row[sizes.argmax()]), "findings_heap.floor"),
    ]
    summary, crowding = _crowding(case, live, heap, room, old), facts.CrowdedHeap(live, room, old is not None)
    return case.report(
        "heap-too-small", severity, summary, evidence, crowding, pauses=pauses, times=times, suspects=("leak",)
    )


def _growing_full(case: Case) -> Mask:
    """The full pauses that a heap started at its later size would not have needed."""
    growing, rows = case.none.copy(), np.flatnonzero(case.forced_full)
    capacity = case["old_capacity_bytes" if case.tables.pauses.count("old_capacity_bytes") else "heap_capacity_bytes"]
    most = np.fmax.accumulate(capacity)
    # Some releases print the new size only with the next pause.
    growing[rows] = most[np.minimum(rows + 1, len(most) - 1)] > 1.1 * most[np.maximum(rows - 1, 0)]
    return growing & ~case.failed if case.run.traits.marks_concurrently else growing


def resizing(case: Case) -> Finding | None:
    limits, capacity = case.limits, case.tables.heap["capacity_bytes"]
    capacity = capacity[capacity > 0]
    if len(capacity) < 2 or capacity.max() < 1.5 * capacity.min() or case.run.traits.moves_concurrently:
        return None
    low, high, growing = float(capacity.min()), float(capacity.max()), _growing_full(case)
    count, cost = int(growing.sum()), case.cost(growing)
    if count >= 3 or (count == 2 and cost >= limits.long_pause_s):
        summary = Message("findings_heap.resizing.growth", low=low, high=high, count=count, cost=cost)
        felt = case.exceeds(cost, limits.costly_share)
        severity: Severity = "warning" if felt or case.longest(growing) >= limits.long_pause_s else "info"
        evidence, sizes = [case.longest_pause(growing)], facts.Resizing(low, high, through_full=True)
        return case.report("heap-resizing", severity, summary, evidence, sizes, pauses=growing, suspects=("leak",))
    shrinks = int((capacity[1:] < (1 - _SHARP_SHRINK) * capacity[:-1]).sum())
    if shrinks < limits.resizes:
        return None
    summary = Message("findings_heap.resizing.churn", low=low, high=high, count=shrinks)
    sizes = facts.Resizing(low, high, through_full=False)
    return case.report("heap-resizing", "info", summary, facts=sizes, suspects=("explicit-gc",))


def oversized(case: Case) -> Finding | None:
    summary, limits = case.summary, case.limits
    if (
        (case.span_s or 0) < limits.oversized_after_s
        or (summary.throughput or 0) < 0.995
        or not case.tables.heap.height
    ):
        return None
    committed = median(case.tables.heap["capacity_bytes"]) or 0
    # Without floors, all that a collection leaves may be live.
    sizes = known(sightings(case.run).size if summary.floors >= 3 else case.tables.heap["after_bytes"])
    if committed < limits.oversized_bytes or not len(sizes) or sizes.max() * limits.oversized_to_live > committed:
        return None
    live = float(sizes.max())
    text = Message("findings_heap.oversized", live=live, heap=committed, span=case.span_s)
    return case.report("heap-oversized", "info", text, facts=facts.Oversized(live, committed))
