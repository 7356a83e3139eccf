"""Pauses that no other rule explains, and that are long or add up."""

from gcwhy.analysis.columns import Mask, median
from gcwhy.findings import facts
from gcwhy.findings.case import Case, at_least
from gcwhy.findings.finding import Evidence, Finding
from gcwhy.messages import Message

_SUSPECTS = ("leak", "heap-too-small", "evacuation-failure", "humongous-allocation", "metaspace")


def long_pauses(case: Case, explained: Mask) -> Finding | None:
    pauses = (case["duration_s"] >= case.limits.long_pause_s) & ~explained & ~case.full & ~case.requested
    if not pauses.any():
        return None
    row, count = case.worst(pauses), int(pauses.sum())
    summary = Message(
        "findings_collector.long", count=count, least=case.limits.long_pause_s, longest=case.longest(pauses)
    )
    severity = case.grade(pauses)
    one_thread = case["user_s"][row] < 1.3 * case["duration_s"][row] and (case.run.setup.cpus or 2) > 1
    suspects = ("swapping", "cpu-starvation", "heap-too-small", "premature-promotion", "futile-cycles")
    return case.report(
        "long-pauses",
        severity,
        summary,
        [case.longest_pause(pauses)],
        facts.LongPauses(case.run.pauses["kind"][row], bool(one_thread)),
        pauses=pauses,
        suspects=suspects,
    )


def gc_overhead(case: Case, explained: Mask) -> Finding | None:
    limits = case.limits
    pauses = case.young & ~explained & ~case.requested & ~(case["duration_s"] >= limits.long_pause_s)
    cost = case.cost(pauses)
    share = case.share(cost)
    if share is None or share < limits.overhead_share / 2 or pauses.sum() < 20 or cost < limits.timed_pause_s:
        return None
    count, young = int(pauses.sum()), case.young_size or 0
    summary = Message("findings_collector.overhead", share=share, period=(case.span_s or 0) / count)
    text = Message(
        "findings_collector.overhead.rate",
        rate=case.summary.allocation_rate,
        young=young,
        usual=median(case["duration_s"][pauses]),
    )
    overhead = facts.Overhead(share, young)
    severity = at_least(case.grade(pauses)) if share >= limits.overhead_share else "info"
    evidence = [Evidence(text, case.run.start, case.run.end)]
    return case.report("gc-overhead", severity, summary, evidence, overhead, pauses=pauses, suspects=_SUSPECTS)
