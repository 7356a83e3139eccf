"""The application also stops outside GC pauses: to reach a safepoint, and for other VM operations."""

import polars as pl

from gcwhy.findings import facts
from gcwhy.findings.case import Case, cite
from gcwhy.findings.finding import Finding, Severity
from gcwhy.findings.ranking import HOST
from gcwhy.messages import Message


def _grade(case: Case, stops: pl.Series) -> Severity | None:
    """As for pauses, one stop of a second or so is worth knowing, and no more."""
    limits, total, longest = case.limits, float(stops.sum()), stops[stops.arg_max() or 0]
    if longest >= limits.critical_pause_s:
        return "critical"
    long = longest >= 2 * limits.long_pause_s or (stops >= limits.long_pause_s).sum() >= 3
    if long or (total >= limits.long_pause_s and case.exceeds(total, 2 * limits.costly_share)):
        return "warning"
    return "info" if longest >= limits.slow_safepoint_s else None


def slow_safepoint(case: Case) -> Finding | None:
    figures, table = case.summary.safepoints, case.run.safepoints
    if figures is None or figures.reach_total_s is None or figures.reach_max_s is None:
        return None
    total, longest = figures.reach_total_s, figures.reach_max_s
    # Very many quick ones add up too, but then the number of safepoints is the trouble.
    if longest < case.limits.slow_safepoint_s / 10 or not (severity := _grade(case, table["reach_s"])):
        return None
    summary = Message("findings_host.reach", longest=longest, cost=total)
    evidence = [cite(table, table["reach_s"].arg_max() or 0, Message("findings.longest", longest=longest))]
    late = facts.SlowSafepoint(longest)
    slow = table.filter(table["reach_s"] >= longest / 10)
    return case.report(
        "slow-safepoint", severity, summary, evidence, late, times=slow["time"], cost_s=total, suspects=HOST
    )


def other_safepoints(case: Case) -> Finding | None:
    figures = case.summary.safepoints
    if figures is None or not figures.count or figures.total_s < case.limits.slow_safepoint_s:
        return None
    table = case.run.safepoints.filter(~case.run.safepoints["gc"])
    stopped = table["duration_s"] - table["reach_s"].fill_null(0)
    row = stopped.arg_max() or 0
    if not (severity := _grade(case, stopped)):
        return None
    operation = figures.by_operation[0].kind
    summary = Message("findings_host.stops", count=figures.count, cost=figures.total_s)
    named = table["operation"][row]
    text = Message(
        "findings_host.stops.named" if named else "findings.longest", longest=table["duration_s"][row], operation=named
    )
    evidence = [cite(table, row, text)]
    return case.report(
        "non-gc-safepoints",
        severity,
        summary,
        evidence,
        facts.OtherStops(operation),
        times=table["time"].filter(stopped >= stopped[row] / 10),
        cost_s=figures.total_s,
        suspects=HOST,
    )
