"""Pauses that no other rule explains, and that are long or add up."""

from gcwhy.analysis.columns import median
from gcwhy.findings import remedies
from gcwhy.findings.case import Case, at_least
from gcwhy.findings.finding import Advice, Evidence, Finding
from gcwhy.findings.rules.full_gc import concurrent_collector
from gcwhy.messages import Message

_SUSPECTS = ("leak", "heap-too-small", "evacuation-failure", "humongous-allocation", "metaspace")


def _shorter(case: Case, row: int) -> list[Advice | None]:
    collector, kind = case.run.collector, case.run.pauses["kind"][row]
    user, duration, cpus = case["user_s"][row], case["duration_s"][row], case.run.setup.cpus
    if kind == "initial-mark" and collector == "cms":
        flags = ("-XX:+CMSParallelInitialMarkEnabled", "-XX:CMSWaitDuration=10000")
        return [Advice(Message("findings_collector.long.initial_mark"), flags), remedies.leave_cms(case)]
    if collector == "g1":
        return [Advice(Message("findings_collector.long.g1")), remedies.tune(case)]
    one_thread = kind == "young" and collector != "serial" and user < 1.3 * duration and (cpus or 2) > 1
    return [
        Advice(Message("findings_collector.long.one_thread")) if one_thread else None,
        concurrent_collector(case) or remedies.leave_cms(case),
        remedies.tune(case),
    ]


def long_pauses(case: Case) -> Finding | None:
    pauses = (case["duration_s"] >= case.limits.long_pause_s) & ~case.explained & ~case.full & ~case.requested
    if not pauses.any():
        return None
    row, count = case.worst(pauses), int(pauses.sum())
    summary = Message(
        "findings_collector.long", count=count, least=case.limits.long_pause_s, longest=case.longest(pauses)
    )
    severity = case.grade(pauses)
    suspects = ("swapping", "cpu-starvation", "heap-too-small", "premature-promotion", "futile-cycles")
    return case.report(
        "long-pauses",
        severity,
        summary,
        [case.longest_pause(pauses)],
        _shorter(case, row),
        pauses=pauses,
        suspects=suspects,
    )


def gc_overhead(case: Case) -> Finding | None:
    limits, pauses = case.limits, case.young & ~case.explained & ~case.requested
    cost = case.cost(pauses)
    share = case.share(cost)
    if share is None or share < limits.overhead_share / 2 or pauses.sum() < 20 or cost < limits.timed_pause_s:
        return None
    count, heap, young = int(pauses.sum()), case.summary.heap_limit_bytes or 0, remedies.young_size(case) or 0
    summary = Message("findings_collector.overhead", share=share, period=(case.span_s or 0) / count)
    text = Message(
        "findings_collector.overhead.rate",
        rate=case.summary.allocation_rate,
        young=young,
        usual=median(case["duration_s"][pauses]),
    )
    # A young pause costs what survives it, so half as many cost about half as much.
    live = case.summary.live_bytes or case.summary.live_at_most_bytes or 0
    wanted = min(max(young * share / (limits.overhead_share / 4), heap / 8), heap / 2, heap - 2 * live)
    size: Advice | None
    if case.run.collector == "g1" and young < min(heap / 4, (heap - live) / 3):
        size = Advice(
            Message("findings_collector.overhead.g1"), remove=("-Xmn", "-XX:MaxNewSize", "-XX:MaxGCPauseMillis")
        )
    elif wanted < 1.5 * young or not young or case.run.collector == "g1":
        size = remedies.larger_heap(case)
    else:
        size = Advice(
            Message("findings_collector.overhead.young", young=young), (remedies.size_flag("-Xmn", wanted / 1.25),)
        )
    advice = [size, remedies.tune(case), Advice(Message("findings_collector.overhead.profile"))]
    severity = at_least(case.grade(pauses)) if share >= limits.overhead_share else "info"
    evidence = [Evidence(text, case.run.start, case.run.end)]
    return case.report("gc-overhead", severity, summary, evidence, advice, pauses=pauses, suspects=_SUSPECTS)
