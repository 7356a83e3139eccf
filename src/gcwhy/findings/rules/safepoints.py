"""The application also stops outside GC pauses: to reach a safepoint, and for other VM operations."""

import numpy as np

from gcwhy.analysis.columns import Numbers, highest_row, or_zero
from gcwhy.findings import facts
from gcwhy.findings.case import Case, cite
from gcwhy.findings.finding import Finding, Severity
from gcwhy.findings.ranking import HOST
from gcwhy.messages import Message


def _grade(case: Case, stops: Numbers) -> Severity | None:
    """As for pauses, one stop of a second or so is worth knowing, and no more."""
    limits, total, longest = case.limits, float(np.nansum(stops)), stops[highest_row(stops)]
    if longest >= limits.critical_pause_s:
        return "critical"
    long = longest >= 2 * limits.long_pause_s or (stops >= limits.long_pause_s).sum() >= 3
    if long or (total >= limits.long_pause_s and case.exceeds(total, 2 * limits.costly_share)):
        return "warning"
    return "info" if longest >= limits.slow_safepoint_s else None


def slow_safepoint(case: Case) -> Finding | None:
    figures, table = case.summary.safepoints, case.tables.safepoints
    if figures is None or figures.reach_total_s is None or figures.reach_max_s is None:
        return None
    total, longest = figures.reach_total_s, figures.reach_max_s
    # Very many quick ones add up too, but then the number of safepoints is the trouble.
    if longest < case.limits.slow_safepoint_s / 10 or not (severity := _grade(case, table["reach_s"])):
        return None
    summary = Message("findings_host.reach", longest=longest, cost=total)
    evidence = [cite(table, highest_row(table["reach_s"]), Message("findings.longest", longest=longest))]
    late = facts.SlowSafepoint(longest)
    slow = table["time"][table["reach_s"] >= longest / 10]
    return case.report("slow-safepoint", severity, summary, evidence, late, times=slow, cost_s=total, suspects=HOST)


def other_safepoints(case: Case) -> Finding | None:
    figures = case.summary.safepoints
    if figures is None or not figures.count or figures.total_s < case.limits.slow_safepoint_s:
        return None
    table = case.tables.safepoints.take(~case.tables.safepoints.flag("gc"))
    stopped = table["duration_s"] - or_zero(table["reach_s"])
    row = highest_row(stopped)
    if not (severity := _grade(case, stopped)):
        return None
    operation = figures.by_operation[0].kind
    summary = Message("findings_host.stops", count=figures.count, cost=figures.total_s)
    if figures.count > 1 and stopped[row] > figures.total_s / 2:
        summary = Message("findings_host.stops.one", text=summary)
    named = table.value("operation", row)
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
        times=table["time"][stopped >= stopped[row] / 10],
        cost_s=figures.total_s,
        suspects=HOST,
    )
