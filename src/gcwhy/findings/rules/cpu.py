"""A pause's user, sys and real times show when the machine, not the heap, made it long.

busy threads      user is about the pause's length times their number
kernel time       as busy, but with sys in place of user
swapping          sys above user, and most of the time spent waiting
starved, blocked  little of either
"""

import numpy as np

from gcwhy.analysis.columns import Mask, Numbers, median
from gcwhy.findings import facts
from gcwhy.findings.case import Case, at_least
from gcwhy.findings.finding import Evidence, Finding
from gcwhy.messages import Message
from gcwhy.units import G

_TICK_S = 0.01  # CPU times come in steps of this
_BARELY_BUSY = 1.2  # CPUs
_MOSTLY_KERNEL = 2  # sys time, over user time
_MANY = 10


def _times(case: Case, pauses: Mask, by: Numbers) -> Evidence:
    row = case.worst(pauses, by)
    figures = {name: case.value(f"{name}_s", row) for name in ("user", "sys", "real")}
    return case.at_pause(row, Message("findings_host.times", **figures), "cpu")


def _mostly_sys(case: Case) -> Mask:
    sys, duration = case["sys_s"], case["duration_s"]
    # Paging in from a slow disk is nearly all waiting, yet it still leaves far more sys time than throttling does.
    telling = (sys >= duration / 10) | (sys >= case.limits.paging_sys_s)
    return (sys > case["user_s"]) & telling & (duration >= case.limits.timed_pause_s) & (sys >= 10 * _TICK_S)


def _usual_cpus(case: Case) -> float:
    """How many CPUs a young pause keeps busy."""
    return median((case["user_s"] / case["duration_s"])[case.young & (case["duration_s"] >= 2 * _TICK_S)]) or 0


def in_kernel(case: Case) -> Finding | None:
    """Swapping, if any such pauses mostly waited. Else work in the kernel."""
    if case.cpu is None or not (pauses := _mostly_sys(case)).any():
        return None
    limits, sys = case.limits, case["sys_s"]
    busy = min(max(_usual_cpus(case) / 3, limits.paging_cpu), _BARELY_BUSY)
    waited = pauses & (case.cpu < busy * case["duration_s"])
    found: facts.Facts
    name, key, found = "swapping", "findings_host.paging", facts.Swapping()
    if case.cost(waited) >= case.cost(pauses) / 4:
        pauses = waited
    elif (pauses & (sys >= _MOSTLY_KERNEL * case["user_s"])).any():
        name, key, found = "kernel-time", "findings_host.kernel", facts.KernelTime()
        pauses &= ~waited
    else:
        return None  # Busy threads spin and yield in the kernel too.
    severity = case.grade(pauses)
    if severity == "info" and pauses.sum() < 3:
        return None
    summary = Message(key, count=int(pauses.sum()), cost=case.cost(pauses))
    return case.report(name, severity, summary, [_times(case, pauses, case["duration_s"])], found, pauses=pauses)


def _impossibly_slow(case: Case) -> Mask:
    """With no CPU times, a pause still gives the machine away if no collector could be that slow."""
    duration, limits = case["duration_s"], case.limits
    if not (long := duration >= limits.critical_pause_s).any():
        return long
    # Where all full pauses are about as slow, the machine is merely an old one.
    slowness = duration / (limits.slowest_s_per_gb * case["heap_before_bytes"] / G)
    usual = median(slowness[case.full & ~(slowness >= 1)]) or 0
    return long & (slowness >= max(1, 3 * usual))


def _too_slow(case: Case) -> Finding | None:
    if not (pauses := _impossibly_slow(case)).any():
        return None
    used = case.value("heap_before_bytes", case.worst(pauses))
    summary = Message("findings_host.blocked.slow", longest=case.longest(pauses), used=used)
    evidence = [case.longest_pause(pauses)]
    return case.report("blocked-gc-threads", "critical", summary, evidence, facts.Blocked(), pauses=pauses)


def waiting(case: Case) -> Finding | None:
    """A GC thread is busy throughout a pause, so CPU time below the pause's length is time spent waiting."""
    if (cpu := case.cpu) is None:
        return _too_slow(case)
    # OpenJ9 times only the collection itself, which may be a small part of the pause.
    limits, duration = case.limits, np.fmin(case["duration_s"], case["real_s"] + _TICK_S)
    timed, lost = ~np.isnan(cpu) & ~_mostly_sys(case), duration - cpu
    # Each of the two CPU times may have been rounded down by up to a step.
    held = timed & (duration >= 5 * _TICK_S) & (cpu + _TICK_S < limits.starved_cpu * duration)
    long = held & (duration >= limits.timed_pause_s)
    used, paused = float(cpu[timed].sum()), float(duration[timed].sum())
    # Over many short pauses the steps even out.
    throughout = (
        timed.sum() >= _MANY
        and used < limits.starved_cpu * paused
        and paused - used >= max(limits.timed_pause_s, 2 * float(lost[long].max(initial=0)))
        and case.exceeds(paused - used, limits.starved_share)
    )
    if throughout or (long.sum() >= _MANY and case.exceeds(float(lost[long].sum()), limits.costly_share)):
        return _starved(case, timed if throughout else long, long, lost)
    # A few stalls count where they are long, and short ones where there are many.
    if held.sum() < _MANY:
        held &= lost >= limits.long_pause_s / 2
    if not held.any():
        return None
    cost = float(lost[held].sum())
    summary = Message("findings_host.blocked", count=int(held.sum()), lost=cost)
    return case.report(
        "blocked-gc-threads",
        case.grade(held),
        summary,
        [_times(case, held, lost)],
        facts.Blocked(),
        pauses=held,
        cost_s=cost,
        suspects=("swapping",),
    )


def _starved(case: Case, pauses: Mask, long: Mask, lost: Numbers) -> Finding:
    cost = float(lost[pauses].sum())
    share = 1 - cost / case.cost(pauses)
    return case.report(
        "cpu-starvation",
        at_least(case.grade(long)),
        Message("findings_host.starved", share=share, lost=cost),
        [_times(case, pauses, lost)],
        facts.Starved(share, median(case["workers"]) or case.run.setup.parallel_workers),
        pauses=pauses,
        cost_s=cost,
        suspects=("swapping",),
    )


def _on_one_thread(case: Case, cpus: float) -> Mask:
    run, duration = case.run, case["duration_s"]
    if case.cpu is None:
        alone = case.full & bool(run.setup.serial_old) | (run.traits.single_threaded and cpus > 1)
        return alone & ~_impossibly_slow(case)
    busy = (case["user_s"] >= case.limits.paging_cpu * duration) & (case.cpu < _BARELY_BUSY * duration)
    return busy & (cpus > 1 or bool(run.setup.serial_old))


def single_threaded(case: Case) -> Finding | None:
    """Long pauses ran on one thread, on a machine that has more."""
    traits, limits, duration = case.run.traits, case.limits, case["duration_s"]
    if case.summary.pauses is None or (case.summary.pauses.max_s or 0) < limits.long_pause_s:
        return None
    cpus = max(case.run.setup.cpus or 0, round(_usual_cpus(case)))
    alone, long = _on_one_thread(case, cpus), duration >= limits.long_pause_s / 2
    # Where a full pause is a failure, it is to be prevented and not sped up.
    kinds = [
        *(["young"] if _usual_cpus(case) < 2 * _BARELY_BUSY else []),
        *(["full"] if traits.routine_full else []),
        *(["initial-mark", "remark"] if traits.sweeps else []),
    ]
    found = {kind: long & case.having("kind", kind) for kind in kinds}
    # Where others of its kind use many threads, a lone pause had some serial phase.
    found = {kind: mask & alone for kind, mask in found.items() if case.cost(mask & alone) > case.cost(mask) / 2}
    kind = max(found, key=lambda kind: case.cost(found[kind]), default=None)
    if kind is None or case.longest(pauses := found[kind]) < limits.long_pause_s:
        return None
    key = "findings_host.alone.cpus" if cpus > 1 else "findings_host.alone"
    name = Message(f"findings_host.alone.{kind}")
    return case.report(
        "single-threaded-gc",
        # How often they come is some other finding's matter.
        "info" if case.grade(pauses) == "info" else at_least(case.grade_once(pauses)),
        Message(key, kind=name, count=int(pauses.sum()), cost=case.cost(pauses), cpus=cpus),
        [case.longest_pause(pauses) if case.cpu is None else _times(case, pauses, duration)],
        facts.SingleThreaded(kind, cpus or None),
        pauses=pauses,
        suspects=("dominant-phase", "futile-cycles"),
    )
