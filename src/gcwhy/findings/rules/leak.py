"""The live set grows steadily."""

from gcwhy.analysis.columns import work_done
from gcwhy.analysis.growth import Trend, floor_trend, metaspace_trend, occupancy_trend
from gcwhy.analysis.limits import old_limit
from gcwhy.findings import facts
from gcwhy.findings.case import Case
from gcwhy.findings.finding import Evidence, Finding, Severity
from gcwhy.messages import Message

_HOUR_S, _DAY_S = 3600, 86_400


def rate(trend: Trend) -> Message:
    """In the unit of time that the log can vouch for."""
    per_s, span = trend.bytes_per_s, trend.span_s
    if per_s is None or span is None:
        return Message("findings_heap.rate.none")
    units = (("day", _DAY_S), ("hour", _HOUR_S), ("minute", 60), ("second", 1))
    name, seconds = next((unit for unit in units if span >= unit[1]), units[-1])
    return Message(f"findings_heap.rate.{name}", size=per_s * seconds)


def _is_leak(case: Case, trend: Trend) -> bool:
    limits, heap = case.limits, case.summary.heap_limit_bytes or 0
    of_heap = limits.leak_of_heap_in_a_day if (trend.span_s or 0) >= _DAY_S else limits.leak_of_heap
    if trend.rise_bytes < of_heap * heap:
        return False
    loading = trend.work_bytes is not None and trend.rise_bytes > limits.loading_share * trend.work_bytes
    if trend.fills_heap:
        # A program that kept most of what it allocated could not have worked on in a full heap, had it gone on so.
        work = work_done(case.run)
        return not loading or work[trend.last_row] >= 0.8 * work[-1]
    # G1's floors hold some garbage, so two of them prove little.
    measured = trend.floors >= (3 if case.run.traits.young_regions else 2)
    grown = trend.rise_bytes >= min(limits.leak_of_live * trend.start_bytes, 2 * of_heap * heap)
    return measured and grown and not loading


def leak(case: Case) -> Finding | None:
    trend, room = floor_trend(case.run), old_limit(case.run)
    if trend is None or room is None or not _is_leak(case, trend):
        return None
    figures = {"first": trend.start_bytes, "last": trend.end_bytes, "rate": rate(trend)}
    left = max(room - trend.end_bytes, 0) / trend.bytes_per_s if trend.bytes_per_s else None
    if trend.fills_heap:
        summary = Message("findings_heap.leak.filled", **figures)
        if (live := case.summary.live_bytes) and live < trend.end_bytes / 2:
            summary = Message("findings_heap.leak.relieved", text=summary, live=live)
    elif left is None:
        summary = Message("findings_heap.leak.grows", **figures)
    else:
        key = "leak.runs_out" if case.run.setup.heap_max_bytes else "leak.outgrows"
        summary = Message(f"findings_heap.{key}", **figures, left=left, room=room)
    long_enough = (trend.span_s or 0) >= _HOUR_S
    soon = long_enough and left is not None and left < _DAY_S and bool(case.run.setup.heap_max_bytes)
    steady = Message("findings_heap.leak.steady", rise=trend.rise_bytes, floors=trend.floors)
    evidence = [
        Evidence(steady, trend.start_s, trend.end_s),
        case.at_heap(trend.last_row, Message("findings_heap.leak.last", size=trend.end_bytes, room=room)),
        None
        if long_enough or trend.fills_heap or case.span_s is None
        else Evidence(Message("findings_heap.leak.short", span=case.span_s)),
    ]
    leaking = facts.Leak(trend.fills_heap)
    # Once the heap is full, the leak is behind every full collection.
    pauses = case.forced_full & (case["heap_after_bytes"] >= 0.8 * trend.end_bytes) if trend.fills_heap else None
    severity: Severity = "critical" if trend.fills_heap or soon else "warning"
    # Classes and their loaders take some heap too.
    classes = metaspace_trend(case.run)
    of_classes = classes.rise_bytes >= trend.rise_bytes / 2 if classes else trend.end_bytes < room / 3
    suspects, strains = ("metaspace",) if of_classes else (), trend.end_bytes >= 0.4 * room
    return case.report(
        "leak", severity, summary, evidence, leaking, pauses=pauses, suspects=suspects, can_cause=strains
    )


def unproven(case: Case) -> Finding | None:
    """The old generation fills, and has not been collected often enough to show whether with garbage."""
    heap = case.summary.heap_limit_bytes
    if case.summary.floors > 2 or not heap or not case.run.traits.collects or case.run.format.counters_only:
        return None
    trend = occupancy_trend(case.run)
    if trend is None or trend.rise_bytes < case.limits.unproven_rise * heap:
        return None
    summary = Message("findings_heap.unproven", first=trend.start_bytes, last=trend.end_bytes)
    evidence = case.at_heap(trend.last_row, Message("findings_heap.unproven.last", size=trend.end_bytes, heap=heap))
    return case.report("leak-undecided", "info", summary, [evidence], facts.UndecidedLeak(), suspects=("leak",))
