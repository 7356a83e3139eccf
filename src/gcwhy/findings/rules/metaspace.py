"""Class metadata, not the heap, sets off collections: at start-up, by churn, or by a class leak."""

import numpy as np
import polars as pl

from gcwhy.analysis.columns import Mask, known
from gcwhy.analysis.growth import Trend, metaspace_trend
from gcwhy.findings import facts
from gcwhy.findings.case import Case, at_least, cite
from gcwhy.findings.finding import Evidence, Finding
from gcwhy.findings.rules.leak import rate
from gcwhy.hotspot import releases
from gcwhy.messages import Message


def _class_leak(case: Case, collections: int) -> Trend | None:
    trend = metaspace_trend(case.run)
    if trend is None or trend.rise_bytes < case.limits.metaspace_rise_bytes:
        return None
    # An application loads classes for minutes after its start, so a short log needs a far steeper rise.
    if (trend.span_s or 0) >= 3600:
        return trend if trend.rise_bytes >= 0.3 * trend.start_bytes else None
    return trend if trend.rise_bytes >= 3 * trend.start_bytes and collections >= 3 else None


def _unnamed(case: Case) -> Mask:
    """CMS does not say why it starts a cycle. With the old generation nearly empty, it is for class metadata."""
    permanent = releases.PERMANENT_GENERATION.surely(case.run.jdk_range)
    if not case.run.traits.sweeps or not case.run.pauses.height or permanent or case.requested.any():
        return case.none
    room = np.fmax.reduce(case["old_capacity_bytes"], initial=0) or 0.75 * (case.summary.heap_limit_bytes or 0)
    used = np.fmin(case["old_before_bytes"], np.append(np.nan, case["heap_after_bytes"][:-1]))
    starts = case.having("kind", "initial-mark") & (used < room / 3)
    # Unless a timer starts them, or promotion is fast enough to.
    told = any(flag.startswith(("-XX:+CMSIncrementalMode", "-XX:CMSTriggerInterval")) for flag in case.run.setup.flags)
    return case.none if told or (case.summary.promoted_bytes or 0) > room / 2 else starts


def _goes_on(case: Case, pauses: Mask, count: int) -> bool:
    """Start-up takes a few such collections too, but they stop, and cost a long run next to nothing."""
    if count < 4 or not pauses[len(pauses) // 2 :].any():
        return False
    marking = case.having("kind", "remark", "cleanup")
    cycles = int(case.having("kind", "remark").sum())
    return case.exceeds(case.cost(pauses | marking if cycles < 2 * count else pauses), case.limits.costly_share)


def _drives_cycles(case: Case, cycles: pl.DataFrame) -> bool:
    """The same for ZGC and Shenandoah, whose cost is not in pauses."""
    every = case.run.cycles
    whole = int((~every["kind"].is_in(["minor", "young"])).sum()) if cycles.height >= 4 else 0
    frequent = case.span_s is None or case.span_s < case.limits.frequent_s * cycles.height / 10
    return bool(
        whole and frequent and cycles.height >= whole / 2 and cycles["number"][-1] > every["number"][every.height // 2]
    )


def metaspace(case: Case) -> Finding | None:
    unnamed = _unnamed(case)
    pauses = case.triggered("metaspace") | case.permanent_generation_full | unnamed
    cycles, last_resort = case.cycles("metaspace"), case.triggered("metaspace", origin="shortage")
    # One shortage may take a young pause and then a full one or two.
    follow_ups = ((pauses & ~case.full)[:-1] & (pauses & case.full)[1:]).sum() + last_resort.sum()
    count = max(int(pauses.sum() - follow_ups), cycles.height)
    trend = _class_leak(case, count)
    if not count and not trend and not last_resort.any():
        return None

    cost, severity = case.cost(pauses), case.grade(pauses)
    evidence: list[Evidence | None] = []
    if unnamed.any():
        evidence.append(
            case.at_pause(int(unnamed.argmax()), Message("findings_heap.meta.empty", count=int(unnamed.sum())))
        )
    elif pauses.any():
        evidence.append(case.longest_pause(pauses))
    elif cycles.height:
        evidence.append(cite(cycles, cycles.height - 1, Message("findings_heap.meta.cycle")))
    used = float(known(case["metaspace_before_bytes"]).max(initial=0)) or None
    if trend:
        summary = Message("findings_heap.meta.leak", first=trend.start_bytes, last=trend.end_bytes, rate=rate(trend))
        evidence.insert(0, case.at_heap(trend.last_row, Message("findings_heap.meta.last", size=trend.end_bytes)))
        severity, classes = (
            at_least(severity, "critical" if last_resort.any() else "warning"),
            facts.ClassMetadata("leak", used),
        )
    elif last_resort.any():
        summary = Message("findings_heap.meta.limit", count=int(last_resort.sum()))
        severity, classes = "critical", facts.ClassMetadata("limit", used)
    elif (
        count >= case.limits.metaspace_collections
        or _repeats(case, pauses)
        or _goes_on(case, pauses, count)
        or _drives_cycles(case, cycles)
    ):
        summary = Message("findings_heap.meta.churn", count=count)
        frequent = case.span_s is None or case.span_s / count < case.limits.frequent_s
        severity = at_least(severity) if frequent else severity
        classes = facts.ClassMetadata("churn", used)
    elif case.cost(pauses & case.full) >= case.limits.timed_pause_s:
        summary = Message("findings_heap.meta.startup", count=int((pauses & case.full).sum()), cost=cost)
        classes = facts.ClassMetadata("start-up", used)
        return case.report(
            "metaspace", case.grade_once(pauses), summary, evidence, classes, pauses=pauses, can_cause=False
        )
    else:
        return None
    return case.report("metaspace", severity, summary, evidence, classes, pauses=pauses, rows=cycles)


def _repeats(case: Case, pauses: Mask) -> bool:
    """At start-up each collection raises the threshold. Where they come at the same size, classes come and go."""
    sizes = known(case["metaspace_before_bytes"][pauses & (case.full | case.run.traits.young_regions)])
    return int((sizes[1:] < 1.1 * sizes[:-1]).sum()) >= 4
