"""The application allocates faster than ZGC or Shenandoah frees, so its threads wait."""

import numpy as np

from gcwhy.analysis.columns import Numbers, highest_row, known, median
from gcwhy.analysis.timeline import rate_between
from gcwhy.findings import facts
from gcwhy.findings.case import Case, at_least, cite
from gcwhy.findings.finding import Finding, Severity
from gcwhy.messages import Message

_SAMPLES = 50
_SUSPECTS = ("leak", "heap-too-small")


def _facts(case: Case, times: Numbers) -> facts.Stalls:
    """A burst is what causes stalls, so the rate is the one around them, not the run's mean."""
    cycle = (case.summary.concurrent.p90_s if case.summary.concurrent else None) or 0
    rate = case.summary.allocation_rate
    if len(times := known(times)) and rate:
        ends = times[:: len(times) // _SAMPLES + 1]
        edges = np.column_stack([ends - max(cycle, 1), ends]).ravel()
        rate = max(median(rate_between(case.run, "allocated_bytes", edges)[::2]) or 0, rate)
    return facts.Stalls((case.summary.live_peak_bytes or 0) + (rate or 0) * cycle, rate)


def allocation_stall(case: Case) -> Finding | None:
    if case.run.traits.paces:
        return _failed_allocations(case)
    stalls = case.tables.stalls
    if not stalls.height or not (stalls := stalls.take(stalls.text("kind").among("allocation"))).height:
        return None
    limits, row, cost = case.limits, highest_row(stalls["duration_s"]), float(np.nansum(stalls["duration_s"]))
    longest, times = stalls.value("duration_s", row), np.sort(stalls["time"])
    repeated = stalls.height >= 3 and (case.span_s is None or case.exceeds(cost, limits.stall_share))
    severity: Severity = "warning" if repeated or longest >= limits.long_stall_s else "info"
    if longest >= limits.critical_pause_s / 2:
        severity = "critical"
    summary = Message("findings_collector.stall", count=stalls.height, cost=cost)
    text = Message("findings_collector.stall.longest", longest=longest, thread=stalls.value("thread", row))
    evidence, stalled = [cite(stalls, row, text)], _facts(case, times)
    return case.report(
        "allocation-stall", severity, summary, evidence, stalled, times=times, cost_s=cost, suspects=_SUSPECTS
    )


def _failed_allocations(case: Case) -> Finding | None:
    """Shenandoah first slows the threads that allocate, then stops them all."""
    pauses, pacing = case.having("kind", "degenerated") | case.forced_full, case.notices("pacing")
    delays, times = pacing["value"], pacing["time"]
    # It also paces while it learns the allocation rate.
    paced, settled = float(np.nansum(delays)), float(np.nansum(delays[~(times < (case.started_s or 0))]))
    slowed = settled >= 1 and case.exceeds(settled, case.limits.overhead_share)
    if not (count := int(pauses.sum())) and not slowed:
        return None
    severity = case.grade(pauses)
    if slowed or case.longest(pauses) >= 2 * case.limits.long_stall_s:
        severity = at_least(severity)
    evidence = [case.longest_pause(pauses)] if count else []
    if paced:
        row = highest_row(delays)
        evidence.append(cite(pacing, row, Message("findings_collector.stall.pacing", longest=delays[row])))
    key = (
        "findings_collector.stall.paced" if slowed and paced > case.cost(pauses) else "findings_collector.stall.failed"
    )
    times = times if slowed else case["time"][pauses]
    return case.report(
        "allocation-stall",
        severity,
        Message(key, count=count, cost=paced),
        evidence,
        _facts(case, times),
        pauses=pauses,
        times=times,
        cost_s=case.cost(pauses) + paced,
        suspects=_SUSPECTS,
    )


def degenerated_gc(case: Case) -> Finding | None:
    pauses = case.having("kind", "degenerated")
    if not pauses.any() or (severity := case.grade(pauses)) == "info":
        return None
    summary = Message("findings_collector.degenerated", count=int(pauses.sum()), cost=case.cost(pauses))
    evidence, suspects = [case.longest_pause(pauses)], ("allocation-stall",)
    stalled = _facts(case, case["time"][pauses])
    return case.report("degenerated-gc", severity, summary, evidence, stalled, pauses=pauses, suspects=suspects)
