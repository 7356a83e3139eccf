"""A pause's user, sys and real times show when the machine, not the heap, made it long."""

import numpy as np

from gcwhy.analysis.columns import Mask, Numbers, median
from gcwhy.findings import facts
from gcwhy.findings.case import Case, at_least
from gcwhy.findings.finding import Evidence, Finding
from gcwhy.messages import Message
from gcwhy.units import G


def _cpu(case: Case) -> Numbers | None:
    """None where the log has no CPU times, or the platform prints only zeros."""
    if not case.run.pauses["user_s"].sum():
        return None
    return case["user_s"] + case["sys_s"]


def _times(case: Case, pauses: Mask, by: Numbers) -> Evidence:
    row = case.worst(pauses, by)
    figures = {name: case.value(f"{name}_s", row) for name in ("user", "sys", "duration")}
    return case.at_pause(row, Message("findings_host.times", **figures))


def _in_kernel(case: Case) -> Mask:
    sys, duration = case["sys_s"], case["duration_s"]
    # Paging in from a slow disk is nearly all waiting, yet it still leaves far more sys time than throttling does.
    telling = (sys >= duration / 10) | (sys >= case.limits.paging_sys_s)
    return (sys > case["user_s"]) & telling & (duration >= case.limits.timed_pause_s) & (sys >= 0.1)


def swapping(case: Case) -> Finding | None:
    if _cpu(case) is None or not (pauses := _in_kernel(case)).any():
        return None
    severity = case.grade(pauses)
    if severity == "info" and pauses.sum() < 3:
        return None
    summary = Message("findings_host.kernel", count=int(pauses.sum()), cost=case.cost(pauses))
    evidence = [_times(case, pauses, case["duration_s"])]
    return case.report("swapping", severity, summary, evidence, facts.Swapping(), pauses=pauses)


def _too_slow(case: Case) -> Finding | None:
    """With no CPU times, a pause still gives the machine away if no collector could be that slow."""
    duration, limits = case["duration_s"], case.limits
    pauses = duration >= limits.critical_pause_s
    if (
        not pauses.any()
        or not (pauses := pauses & (duration >= limits.slowest_s_per_gb * case["heap_before_bytes"] / G)).any()
    ):
        return None
    row = case.worst(pauses)
    summary = Message(
        "findings_host.blocked.slow", longest=case.longest(pauses), used=case.value("heap_before_bytes", row)
    )
    evidence = [case.longest_pause(pauses)]
    return case.report("blocked-gc-threads", "critical", summary, evidence, facts.Blocked(), pauses=pauses)


def waiting(case: Case) -> Finding | None:
    """A GC thread is busy throughout a pause, so CPU time below the pause's length is time spent waiting."""
    if (cpu := _cpu(case)) is None:
        return _too_slow(case)
    limits, duration = case.limits, case["duration_s"]
    timed = ~np.isnan(cpu) & ~_in_kernel(case)
    used, paused = float(cpu[timed].sum()), case.cost(timed)
    lost = duration - cpu
    held = timed & (duration >= limits.timed_pause_s) & (cpu < limits.starved_cpu * duration)
    # Over many short pauses the 10 ms steps even out.
    throughout = (
        timed.sum() >= 10
        and used < limits.starved_cpu * paused
        and paused - used >= limits.timed_pause_s
        and case.exceeds(paused - used, limits.starved_share)
        and paused - used > 2 * float(lost[held].max(initial=0))
    )
    if throughout or (held.sum() >= 10 and case.exceeds(float(lost[held].sum()), limits.costly_share)):
        pauses = timed if throughout else held
        share = float(cpu[pauses].sum()) / case.cost(pauses)
        cost = float(lost[pauses].sum())
        summary = Message("findings_host.starved", share=share, lost=cost)
        starved = facts.Starved(share, median(case["workers"]) or case.run.setup.parallel_workers)
        severity, evidence = at_least(case.grade(held)), [_times(case, pauses, lost)]
        suspects = ("swapping",) if case.cost(_in_kernel(case)) >= cost else ()
        return case.report(
            "cpu-starvation", severity, summary, evidence, starved, pauses=pauses, cost_s=cost, suspects=suspects
        )

    held &= lost >= limits.long_pause_s / 2
    if not held.any():
        return None
    cost = float(lost[held].sum())
    summary = Message("findings_host.blocked", count=int(held.sum()), lost=cost)
    evidence = [_times(case, held, lost)]
    return case.report(
        "blocked-gc-threads",
        case.grade(held),
        summary,
        evidence,
        facts.Blocked(),
        pauses=held,
        cost_s=cost,
        suspects=("swapping",),
    )
