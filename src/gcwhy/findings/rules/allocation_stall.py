"""The application allocates faster than ZGC or Shenandoah frees, so its threads wait."""

from gcwhy.findings import facts
from gcwhy.findings.case import Case, at_least, cite
from gcwhy.findings.finding import Finding, Severity
from gcwhy.messages import Message

_SUSPECTS = ("leak", "heap-too-small")


def _facts(case: Case) -> facts.Stalls:
    summary = case.summary
    cycle = summary.concurrent.p90_s if summary.concurrent else None
    return facts.Stalls((summary.live_peak_bytes or 0) + (summary.allocation_rate or 0) * (cycle or 0))


def allocation_stall(case: Case) -> Finding | None:
    if case.run.traits.paces:
        return _failed_allocations(case)
    if (
        not case.run.stalls.height
        or not (stalls := case.run.stalls.filter(case.run.stalls["kind"] == "allocation")).height
    ):
        return None
    limits, row, cost = case.limits, stalls["duration_s"].arg_max() or 0, float(stalls["duration_s"].sum())
    longest = stalls["duration_s"][row]
    repeated = stalls.height >= 3 and (case.span_s is None or case.exceeds(cost, limits.stall_share))
    severity: Severity = "warning" if repeated or longest >= limits.long_stall_s else "info"
    if longest >= limits.critical_pause_s / 2:
        severity = "critical"
    summary = Message("findings_collector.stall", count=stalls.height, cost=cost)
    text = Message("findings_collector.stall.longest", longest=longest, thread=stalls["thread"][row])
    evidence = [cite(stalls, row, text)]
    return case.report(
        "allocation-stall", severity, summary, evidence, _facts(case), rows=stalls, cost_s=cost, suspects=_SUSPECTS
    )


def _failed_allocations(case: Case) -> Finding | None:
    """Shenandoah first slows the threads that allocate, then stops them all."""
    pauses = case.having("kind", "degenerated") | case.forced_full
    pacing = case.notices("pacing")
    paced = float(pacing["value"].sum())
    slowed = paced >= 1 and case.exceeds(paced, case.limits.overhead_share)
    if not pauses.any() and not slowed:
        return None
    severity = (
        at_least(case.grade(pauses))
        if slowed or case.longest(pauses) >= 2 * case.limits.long_stall_s
        else case.grade(pauses)
    )
    count = int(pauses.sum())
    if not count and (case.span_s or 0) < 60:
        # Shenandoah paces while it learns the allocation rate.
        severity = "info"
    summary = Message("findings_collector.stall.failed" if count else "findings_collector.stall.paced", count=count)
    evidence = [
        case.longest_pause(pauses) if count else None,
        cite(pacing, pacing["value"].arg_max() or 0, Message("findings_collector.stall.pacing", cost=paced))
        if paced
        else None,
    ]
    cost = case.cost(pauses) + paced
    return case.report(
        "allocation-stall", severity, summary, evidence, _facts(case), pauses=pauses, cost_s=cost, suspects=_SUSPECTS
    )


def degenerated_gc(case: Case) -> Finding | None:
    pauses = case.having("kind", "degenerated")
    if not pauses.any() or (severity := case.grade(pauses)) == "info":
        return None
    summary = Message("findings_collector.degenerated", count=int(pauses.sum()), cost=case.cost(pauses))
    evidence, suspects = [case.longest_pause(pauses)], ("allocation-stall",)
    return case.report("degenerated-gc", severity, summary, evidence, _facts(case), pauses=pauses, suspects=suspects)
