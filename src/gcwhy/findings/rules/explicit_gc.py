"""Collections that the heap did not need: System.gc(), RMI's timer, and heap dumps."""

from typing import Literal

import numpy as np

from gcwhy.analysis.columns import Numbers, median
from gcwhy.analysis.timeline import HOUR_S
from gcwhy.findings import facts
from gcwhy.findings.case import ASKERS, Case, at_least, cite
from gcwhy.findings.finding import Finding
from gcwhy.hotspot.causes import Trigger
from gcwhy.messages import Message


def _period(times: Numbers, durations: Numbers) -> float | None:
    """The interval, where most calls keep to one. A timer may count from one's start or from its end."""
    for gaps in (np.diff(times), np.diff(times) - durations[:-1]):
        usual = median(gaps)
        if usual and usual > 0 and len(gaps) >= 2 and (abs(gaps - usual) <= 0.02 * usual).mean() >= 0.7:
            return usual
    return None


def _caller(case: Case, period: float | None) -> Literal["application", "rmi", "jcmd", "agent"]:
    def asked(trigger: Trigger) -> int:
        return int(case.triggered(trigger).sum()) + case.cycles(trigger).height

    if asked("jcmd") > max(asked("application"), asked("agent")):
        return "jcmd"
    if asked("agent") > asked("application"):
        return "agent"
    return "rmi" if period and abs(period - HOUR_S) < 0.02 * HOUR_S else "application"


def explicit_gc(case: Case) -> Finding | None:
    pauses, cycles = case.triggered(*ASKERS) | case.timed_full, case.cycles(*ASKERS)
    stops = pauses & case.full
    # Parallel runs a young pause before each full one; G1, told to be concurrent, runs only the young one.
    calls = stops if stops.any() else pauses
    times, durations = (case[name][calls] if calls.any() else cycles[name] for name in ("time", "duration_s"))
    if not (count := len(times)):
        return None
    if count < case.limits.explicit_calls:
        if case.longest(pauses) < case.limits.timed_pause_s:
            return None
        severity = case.grade_once(pauses)
    else:
        frequent = count >= 5 and (case.span_s is None or case.span_s / count < case.limits.frequent_s)
        severity = at_least(case.grade(pauses)) if frequent else case.grade(pauses)

    period = _period(times, durations)
    caller = _caller(case, period)
    key = "findings_setup.explicit.calls" if stops.any() else "findings_setup.explicit.cycles"
    who = Message(f"findings_setup.explicit.by_{'application' if caller == 'rmi' else caller}")
    summary = Message(key, who=who, count=count, cost=case.cost(calls))
    if period:
        key = "findings_setup.explicit.rmi" if caller == "rmi" else "findings_setup.explicit.scheduled"
        summary = Message(key, text=summary, period=period)
    evidence = case.longest_pause(calls) if calls.any() else cite(cycles, 0, Message("findings.first"))
    asked = facts.ExplicitCalls(caller, period, bool(stops.any()))
    return case.report("explicit-gc", severity, summary, [evidence], asked, pauses=pauses, times=times)


def heap_dump(case: Case) -> Finding | None:
    pauses = case.triggered("inspection")
    if not (stops := pauses & case.full).any():
        return None
    severity = case.grade(pauses) if stops.sum() >= case.limits.explicit_calls else case.grade_once(pauses)
    summary = Message("findings_setup.dump", count=int(stops.sum()), cost=case.cost(stops))
    return case.report("heap-dump", severity, summary, [case.longest_pause(pauses)], facts.HeapDumps(), pauses=pauses)
