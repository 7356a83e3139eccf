"""Classes or compiled code, not the heap, set off collections."""

import numpy as np

from gcwhy.analysis.columns import Mask, known
from gcwhy.analysis.growth import Trend, metaspace_trend
from gcwhy.analysis.timeline import HOUR_S
from gcwhy.findings import facts
from gcwhy.findings.case import Case, at_least, cite
from gcwhy.findings.finding import Evidence, Finding
from gcwhy.findings.rules.leak import lasting, rate
from gcwhy.messages import Message
from gcwhy.model.arrays import Arrays
from gcwhy.units import M

_FEWEST_REPEATS = 4
_FASTEST_LOADING = 10 * M  # a second: servers load a few MB, and only generated classes come faster


def _class_trend(case: Case) -> Trend | None:
    if np.fmax.reduce(case["metaspace_after_bytes"], initial=0) < case.limits.metaspace_rise_bytes:
        return None
    trend = metaspace_trend(case.run)
    if trend is None or trend.rise_bytes < case.limits.metaspace_rise_bytes:
        return None
    # An application goes on loading classes as its features are first used, so a short rise must be far steeper.
    least = case.limits.leak_of_live if (trend.span_s or 0) >= HOUR_S else 3
    return trend if trend.rise_bytes >= least * trend.start_bytes else None


def _unnamed(case: Case) -> Mask:
    """CMS does not say why it starts a cycle. Where old is nearly empty and metaspace in flux, it is for classes."""
    if not case.run.traits.sweeps:
        return case.none
    used = known(case["metaspace_after_bytes"])
    if len(used) < 2 or used.max() < 1.1 * used.min() or case.requested.any():
        return case.none
    room = np.fmax.reduce(case["old_capacity_bytes"], initial=0)
    starts = case.having("kind", "initial-mark") & (case["old_before_bytes"] < room / 3)
    # Unless a timer starts them, or promotion is fast enough to.
    return case.none if case.run.setup.incremental or (case.summary.promoted_bytes or 0) > room / 2 else starts


def _shortages(case: Case, pauses: Mask) -> int:
    """One shortage may take a young pause and then a full one or two."""
    follow_ups = (pauses & ~case.full)[:-1] & (pauses & case.full)[1:]
    return int(pauses.sum() - follow_ups.sum() - (pauses & case.triggered("metaspace", origin="shortage")).sum())


def _churns(case: Case, pauses: Mask, cycles: Arrays) -> bool:
    """At start-up each collection raises the threshold, so there are few. Churn repeats them, or goes on later."""
    sizes = known(case["metaspace_before_bytes"][pauses & (case.full | case.run.traits.young_regions)])
    if case.permanent_generation_full.any() and sizes[-1] >= 2 * sizes[0]:
        return False  # The permanent generation grows in many small steps, each of which takes a full collection.
    if max(_shortages(case, pauses), cycles.height) >= case.limits.metaspace_collections:
        return True
    if (sizes[1:] < 1.1 * sizes[:-1]).sum() >= _FEWEST_REPEATS:
        return True
    later = pauses & ~case.starting
    return _shortages(case, later) >= _FEWEST_REPEATS and case.exceeds(case.cost(later), case.limits.costly_share)


def _sample(case: Case, pauses: Mask, cycles: Arrays) -> Evidence | None:
    if pauses.any():
        return case.longest_pause(pauses)
    return cite(cycles, cycles.height - 1, Message("findings.last")) if cycles.height else None


def metaspace(case: Case) -> Finding | None:
    pauses = case.triggered("metaspace") | case.permanent_generation_full | _unnamed(case)
    cycles, last_resort = case.cycles("metaspace"), case.triggered("metaspace", origin="shortage")
    count, trend = max(_shortages(case, pauses), cycles.height), _class_trend(case)
    if not count and not trend and not last_resort.any():
        return None
    used = float(known(case["metaspace_before_bytes"]).max(initial=0)) or None
    severity, evidence = case.grade(pauses), [_sample(case, pauses, cycles)]
    times = None if pauses.any() else cycles["time"]
    if trend and (trend.start_s or 0) >= 0.9 * (case.started_s or 0):
        summary = Message("findings_heap.meta.leak", first=trend.start_bytes, last=trend.end_bytes, rate=rate(trend))
        severity = "critical" if last_resort.any() else at_least(severity)
        leak, during = facts.ClassMetadata("leak", used), lasting(trend, case.run.end)
        return case.report("metaspace", severity, summary, evidence, leak, pauses=pauses, times=during)
    if last_resort.any():
        summary = Message("findings_heap.meta.limit", count=int(last_resort.sum()))
        limit = facts.ClassMetadata("limit", used)
        return case.report("metaspace", "critical", summary, evidence, limit, pauses=pauses, times=times)
    if _churns(case, pauses, cycles):
        frequent = case.working_s is None or case.working_s / count < case.limits.frequent_s
        severity, churn = at_least(severity) if frequent else severity, facts.ClassMetadata("churn", used)
        summary = Message("findings_heap.meta.churn", count=count)
        return case.report("metaspace", severity, summary, evidence, churn, pauses=pauses, times=times)
    return _start_up(
        case, pauses, trend if count >= 3 and case.only_starts else None, facts.ClassMetadata("start-up", used)
    )


def _start_up(case: Case, pauses: Mask, unfinished: Trend | None, loading: facts.ClassMetadata) -> Finding | None:
    stops, severity = pauses & case.full, case.grade_once(pauses)
    if unfinished:
        summary = Message("findings_heap.meta.loading", first=unfinished.start_bytes, last=unfinished.end_bytes)
        if (unfinished.bytes_per_s or 0) >= _FASTEST_LOADING:
            severity = at_least(severity)
    elif case.cost(stops) >= case.limits.timed_pause_s:
        summary = Message("findings_heap.meta.startup", count=int(stops.sum()), cost=case.cost(stops))
        pauses = stops
    else:
        return None
    evidence = [case.longest_pause(pauses)] if pauses.any() else []
    return case.report("metaspace", severity, summary, evidence, loading, pauses=pauses, can_cause=False)


def code_cache(case: Case) -> Finding | None:
    """From JDK 20 the collector unloads compiled code, so a code cache that fills asks for collections."""
    pauses, cycles = case.triggered("code-cache"), case.cycles("code-cache")
    if (full := case.notices("code-cache-full")).height:
        summary, evidence = Message("findings_heap.code.exhausted"), cite(full, 0, Message("findings.first"))
        return case.report("code-cache", "warning", summary, [evidence], facts.CodeCache(True), pauses=pauses)
    stops, aggressive = pauses & case.full, case.triggered("code-cache", origin="shortage").any()
    count = int(stops.sum()) or max(int(pauses.sum()), cycles.height)
    # A few concurrent cycles are part of every large application's warm-up.
    if not stops.any() and not aggressive and count < 2 * case.limits.metaspace_collections:
        return None
    if count < 3 and not aggressive and case.longest(pauses) < case.limits.timed_pause_s:
        return None
    severity = case.grade(pauses) if stops.any() else "info"
    key = "findings_heap.code.full" if stops.any() else "findings_heap.code.cycles"
    return case.report(
        "code-cache",
        at_least(severity) if aggressive and count >= 3 else severity,
        Message(key, count=count, cost=case.cost(stops)),
        [_sample(case, pauses, cycles)],
        facts.CodeCache(bool(aggressive)),
        pauses=pauses,
        times=None if pauses.any() else cycles["time"],
    )
