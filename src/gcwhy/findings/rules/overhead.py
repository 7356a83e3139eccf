"""Pauses that no other rule explains, and that are long or add up."""

from gcwhy.analysis.columns import Mask, figure, median
from gcwhy.analysis.timeline import MINUTE_S
from gcwhy.findings import facts
from gcwhy.findings.case import Case, at_least
from gcwhy.findings.finding import Evidence, Finding
from gcwhy.findings.ranking import HOST
from gcwhy.messages import Message
from gcwhy.units import G

_FEWEST_PAUSES = 10
_FAILING = 0.02  # of young pauses


def long_pauses(case: Case, explained: Mask) -> Finding | None:
    long = case["duration_s"] >= case.limits.long_pause_s
    pauses = long & ~explained & ~case.full & ~case.requested
    if not pauses.any():
        return None
    row, count, among = case.worst(pauses), int(pauses.sum()), int(long.sum())
    key = "findings_collector.long" if count == among else "findings_collector.long.others"
    if among == 1:
        key = "findings_collector.long.one"
    summary = Message(key, count=count, all=among, least=case.limits.long_pause_s, longest=case.longest(pauses))
    threads = case["user_s"][row] / case["duration_s"][row]
    one_thread = threads < 1.3 and (case.run.setup.cpus or 2) > 1
    copied = case["young_after_bytes"][row] + case["promoted_bytes"][row]
    copies_little = case["duration_s"][row] > case.limits.slowest_s_per_gb * copied / G
    return case.report(
        "long-pauses",
        case.grade(pauses),
        summary,
        [case.longest_pause(pauses)],
        facts.LongPauses(case.tables.pauses.value("kind", row), bool(one_thread), bool(copies_little), figure(threads)),
        pauses=pauses,
        suspects=(*HOST, "leak", "heap-too-small", "premature-promotion", "futile-cycles"),
    )


def _costly_stretch(case: Case, pauses: Mask) -> tuple[Mask, float] | None:
    """Those of the pauses that lie in episodes of which they take much, and the length of these episodes."""
    episodes, whole = case.by_episode(pauses), case.share(case.cost(pauses)) or 0
    for least in (case.limits.overhead_share, case.limits.overhead_share / 2):
        if whole >= least and case.working_s:
            return pauses, case.working_s
        inside, seconds = case.none.copy(), 0.0
        for episode, rows, share in episodes:
            if share >= least:
                inside[rows] = pauses[rows]
                seconds += episode.end_s - episode.start_s
        if inside.sum() >= _FEWEST_PAUSES and seconds >= MINUTE_S:
            return inside, seconds
    return None


def gc_overhead(case: Case, explained: Mask) -> Finding | None:
    pauses = case.young & ~explained & ~case.requested & ~(case["duration_s"] >= case.limits.long_pause_s)
    if pauses.sum() < _FEWEST_PAUSES or not (stretch := _costly_stretch(case, pauses)):
        return None
    pauses, seconds = stretch
    if (cost := case.cost(pauses)) < case.limits.timed_pause_s:
        return None
    share, young = cost / seconds, case.young_size or 0
    key = "findings_collector.overhead" if seconds == case.span_s else "findings_collector.overhead.part"
    summary = Message(key, share=share, period=seconds / int(pauses.sum()), span=seconds)
    usual = median(case["duration_s"][pauses])
    # A rare failure does not make all the other pauses frequent.
    failures = ("evacuation-failure",) if case.failed.sum() >= _FAILING * case.young.sum() else ()
    return case.report(
        "gc-overhead",
        at_least(case.grade(pauses)) if share >= case.limits.overhead_share else "info",
        summary,
        [Evidence(Message("findings_collector.overhead.size", young=young, usual=usual)), case.longest_pause(pauses)],
        facts.Overhead(share, young),
        pauses=pauses,
        suspects=("leak", "heap-too-small", *failures, "humongous-allocation", "pause-goal"),
    )
