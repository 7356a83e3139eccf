"""The live set grows steadily."""

import numpy as np

from gcwhy.analysis.columns import Numbers, work_done
from gcwhy.analysis.growth import Trend, floor_trend, metaspace_trend, occupancy_trend
from gcwhy.analysis.limits import old_limit
from gcwhy.analysis.timeline import DAY_S, HOUR_S, MINUTE_S
from gcwhy.findings import facts
from gcwhy.findings.case import Case
from gcwhy.findings.finding import Evidence, Finding, Severity
from gcwhy.messages import Message

_STRAINING = 0.4  # of the old generation: a smaller leak does not yet explain other trouble
_NEAR_THE_TOP = 0.8
_LOADING_S = 600  # a job may take this long to load its data into a large heap
_WARM_UP_S, _BUILDING_S = 5, 30  # this soon after its start, every program is building its data, and many still are


def rate(trend: Trend) -> Message:
    """In the unit of time that the log can vouch for."""
    per_s, span = trend.bytes_per_s, trend.span_s
    if per_s is None or span is None:
        return Message("findings_heap.rate.none")
    units = (("day", DAY_S), ("hour", HOUR_S), ("minute", MINUTE_S), ("second", 1))
    name, seconds = next((unit for unit in units if span >= unit[1]), units[-1])
    return Message(f"findings_heap.rate.{name}", size=per_s * seconds)


def lasting(trend: Trend, until_s: float | None) -> Numbers | None:
    """A leak has no occurrences, so these times stand for all of its stretch."""
    return None if trend.start_s is None or until_s is None else np.linspace(trend.start_s, until_s, 100)


def _is_leak(case: Case, trend: Trend) -> bool:
    limits, heap = case.limits, case.summary.heap_limit_bytes or 0
    of_heap = limits.leak_of_heap_in_a_day if (trend.span_s or 0) >= DAY_S else limits.leak_of_heap
    if trend.rise_bytes < of_heap * heap:
        return False
    if case.only_starts and (trend.end_s or 0) <= (case.started_s or 0):
        return False
    young = case.started_s is not None and (trend.end_s or 0) < _BUILDING_S
    most_kept = limits.loading_share_at_start if young else limits.loading_share
    loading = trend.work_bytes is not None and trend.rise_bytes > most_kept * trend.work_bytes
    if trend.fills_heap:
        # A program that was loading data may work on in a full heap, which one that leaks as fast cannot.
        work = work_done(case.run)
        works_on = work[trend.last_row] < _NEAR_THE_TOP * work[-1]
        return not (loading or works_on) if young else not (loading and works_on)
    if case.started_s is not None and (case.run.end or 0) < _WARM_UP_S:
        return False
    if case.started_s is not None and (trend.span_s or 0) < HOUR_S and _is_warming_up(case, trend):
        return False
    # The floors of a marking hold some garbage, so a few of them prove little.
    measured = trend.floors >= (4 if case.run.traits.marks_concurrently else 2)
    grown = trend.rise_bytes >= min(limits.leak_of_live * trend.start_bytes, 2 * of_heap * heap)
    return measured and grown and not loading


def _is_warming_up(case: Case, trend: Trend) -> bool:
    """The JVM has done too little work for its caches and buffers to have filled, however long that took."""
    allocated = case.summary.allocated_bytes
    return allocated is not None and trend.end_bytes > case.limits.loading_share_at_start * allocated


def _may_be_loading(case: Case, trend: Trend) -> bool:
    early = case.started_s is not None and (trend.end_s or 0) < _LOADING_S
    return trend.fills_heap and early and _is_warming_up(case, trend)


def _outlook(case: Case, trend: Trend, room: int) -> tuple[Message, Severity]:
    figures = {"first": trend.start_bytes, "last": trend.end_bytes, "rate": rate(trend)}
    if trend.fills_heap:
        only_old = room < (case.summary.heap_limit_bytes or 0)
        summary = Message("findings_heap.leak.filled_old" if only_old else "findings_heap.leak.filled", **figures)
        if (live := case.summary.live_bytes) and live < trend.end_bytes / 2:
            summary = Message("findings_heap.leak.relieved", text=summary, live=live)
        elif _may_be_loading(case, trend):
            summary = Message("findings_heap.leak.loading", text=summary)
        return summary, "critical"
    # Only a long rise earns a countdown.
    if not trend.bytes_per_s or (trend.span_s or 0) < HOUR_S:
        return Message("findings_heap.leak.short", **figures), "warning"
    # It is counted from the log's end, which may be well after the last measurement.
    left = (room - trend.end_bytes) / trend.bytes_per_s - ((case.run.end or 0) - (trend.end_s or 0))
    left = max(left, MINUTE_S)
    if not case.run.setup.heap_max_bytes:
        return Message("findings_heap.leak.outgrows", **figures, left=left, room=room), "warning"
    summary = Message("findings_heap.leak.runs_out", **figures, left=left, room=room)
    return summary, "critical" if left < DAY_S else "warning"


def leak(case: Case) -> Finding | None:
    trend, room = floor_trend(case.run), old_limit(case.run)
    if trend is None or room is None or not _is_leak(case, trend):
        return None
    summary, severity = _outlook(case, trend, room)
    steady = Message("findings_heap.leak.steady", rise=trend.rise_bytes, floors=trend.floors)
    evidence = [Evidence(steady, trend.start_s, trend.end_s), case.at_heap(trend.last_row, "findings_heap.floor")]
    pauses, until_s = None, case.run.end
    if trend.fills_heap:
        # Once the heap is full, the leak is behind every full collection.
        pauses = case.forced_full & (case["heap_after_bytes"] >= _NEAR_THE_TOP * trend.end_bytes)
        if (case.summary.live_bytes or room) < trend.end_bytes / 2:
            until_s = float(np.fmax.reduce(case["time"][pauses], initial=trend.end_s or 0))
    # Classes and their loaders take some heap too.
    classes = metaspace_trend(case.run)
    of_classes = classes.rise_bytes >= trend.rise_bytes / 2 if classes else trend.end_bytes < room / 3
    sure = trend.fills_heap or (trend.span_s or 0) >= HOUR_S
    return case.report(
        "leak",
        severity,
        summary,
        evidence,
        facts.Leak(trend.fills_heap, sure, _may_be_loading(case, trend)),
        pauses=pauses,
        times=lasting(trend, until_s),
        suspects=("metaspace",) if of_classes else (),
        can_cause=trend.end_bytes >= _STRAINING * room,
    )


def undecided_leak(case: Case) -> Finding | None:
    """The old generation fills, and has not been collected often enough to show whether with garbage."""
    heap, proven = case.summary.heap_limit_bytes, floor_trend(case.run)
    if not heap or not case.run.traits.collects or case.run.format.counters_only or case.only_starts:
        return None
    trend = None if proven and _is_leak(case, proven) else occupancy_trend(case.run)
    if trend is None or trend.rise_bytes < case.limits.unproven_rise * heap:
        return None
    key = "findings_heap.undecided.once" if trend.floors else "findings_heap.undecided"
    summary = Message(key, first=trend.start_bytes, last=trend.end_bytes, rate=rate(trend), heap=heap)
    # The one floor, where there is one, follows the trend's last row.
    evidence = case.at_heap(trend.last_row + trend.floors, f"findings_heap.{'floor' if trend.floors else 'left'}")
    times = lasting(trend, case.run.end)
    return case.report("leak-undecided", "info", summary, [evidence], facts.UndecidedLeak(), times=times)
