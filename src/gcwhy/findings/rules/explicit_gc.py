"""Collections that the heap did not need: System.gc(), RMI's timer, and heap dumps."""

import numpy as np

from gcwhy.analysis.columns import Numbers, median, numbers
from gcwhy.findings.case import EXPLICIT_CAUSES, INSPECTION_CAUSES, Case, at_least, cite
from gcwhy.findings.finding import Advice, Finding
from gcwhy.messages import Message

_RMI_PERIOD_S = 3600
_NEVER_MS = 2**63 - 2


def _period(times: Numbers) -> float | None:
    """The interval, where most calls keep to one."""
    gaps = np.diff(times)
    usual = median(gaps)
    return usual if usual and len(gaps) >= 2 and (abs(gaps - usual) <= 0.02 * usual).mean() >= 0.7 else None


def explicit_gc(case: Case) -> Finding | None:
    pauses, cycles = case.having("cause", *EXPLICIT_CAUSES) | case.hourly_full, case.cycles(*EXPLICIT_CAUSES)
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
    advice = []
    if rmi:
        flags = tuple(f"-Dsun.rmi.dgc.{side}.gcInterval={_NEVER_MS}" for side in ("client", "server"))
        advice.append(Advice(Message("findings_setup.explicit.rmi_fix"), flags))
    if stops.any() and case.run.collector in ("g1", "cms", "shenandoah"):
        advice.append(Advice(Message("findings_setup.explicit.concurrent"), ("-XX:+ExplicitGCInvokesConcurrent",)))
    elif case.having("cause", "System.gc()", "System").any() or not calls.any():
        advice.append(Advice(Message("findings_setup.explicit.disable"), ("-XX:+DisableExplicitGC",)))
    if not rmi:
        advice.append(Advice(Message("findings_setup.explicit.find")))
    return case.report("explicit-gc", severity, summary, evidence, advice, pauses=pauses, rows=cycles)


def heap_dump(case: Case) -> Finding | None:
    pauses = case.having("cause", *INSPECTION_CAUSES)
    if not (stops := pauses & case.full).any():
        return None
    severity = case.grade(pauses) if stops.sum() >= case.limits.explicit_calls else case.grade_once(pauses)
    summary = Message("findings_setup.dump", count=int(stops.sum()), cost=case.cost(pauses))
    advice = Advice(Message("findings_setup.dump.fix"))
    return case.report("heap-dump", severity, summary, [case.longest_pause(pauses)], [advice], pauses=pauses)
