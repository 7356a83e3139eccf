"""Collections that the heap did not need: System.gc(), RMI's timer, and heap dumps."""

import numpy as np

from gcwhy.analysis.columns import Numbers, median, numbers
from gcwhy.findings import facts
from gcwhy.findings.case import ASKERS, Case, at_least, cite
from gcwhy.findings.finding import Finding
from gcwhy.messages import Message

_RMI_PERIOD_S = 3600


def _period(times: Numbers) -> float | None:
    """The interval, where most calls keep to one."""
    gaps = np.diff(times)
    usual = median(gaps)
    return usual if usual and len(gaps) >= 2 and (abs(gaps - usual) <= 0.02 * usual).mean() >= 0.7 else None


def explicit_gc(case: Case) -> Finding | None:
    pauses, cycles = case.triggered(*ASKERS) | case.hourly_full, case.cycles(*ASKERS)
    stops = pauses & case.full
    # Parallel runs a young pause before each full one; G1, told to be concurrent, runs only the young one.
    calls = stops if stops.any() else pauses
    times = case["time"][calls] if calls.any() else numbers(cycles["time"])
    if not (count := len(times)):
        return None
    if count < case.limits.explicit_calls:
        if case.longest(pauses) < case.limits.timed_pause_s:
            return None
        severity = case.grade_once(pauses)
    else:
        frequent = count >= 5 and (case.span_s is None or case.span_s / count < case.limits.frequent_s)
        severity = at_least(case.grade(pauses)) if frequent else case.grade(pauses)

    period = _period(times)
    rmi = period is not None and abs(period - _RMI_PERIOD_S) < 0.02 * _RMI_PERIOD_S
    key = "rmi" if rmi else "calls" if stops.any() else "cycles"
    summary = Message(f"findings_setup.explicit.{key}", count=count, cost=case.cost(pauses))
    first = Message("findings_setup.explicit.period", period=period) if period else Message("findings.first")
    evidence = [
        case.at_pause(int(calls.argmax()), first) if calls.any() else cite(cycles, 0, first),
        case.longest_pause(pauses) if stops.sum() > 1 else None,
    ]
    by_tool = calls.any() and not case.triggered("application").any()
    asked = facts.ExplicitCalls("rmi" if rmi else "jcmd" if by_tool else "application", period, bool(stops.any()))
    return case.report("explicit-gc", severity, summary, evidence, asked, pauses=pauses, rows=cycles)


def heap_dump(case: Case) -> Finding | None:
    pauses = case.triggered("inspection")
    if not (stops := pauses & case.full).any():
        return None
    severity = case.grade(pauses) if stops.sum() >= case.limits.explicit_calls else case.grade_once(pauses)
    summary = Message("findings_setup.dump", count=int(stops.sum()), cost=case.cost(pauses))
    return case.report("heap-dump", severity, summary, [case.longest_pause(pauses)], facts.HeapDumps(), pauses=pauses)
