"""Class metadata, not the heap, sets off collections: at start-up, by churn, or by a class leak."""

from gcwhy.analysis.columns import Mask, known
from gcwhy.analysis.growth import Trend, metaspace_trend
from gcwhy.findings import remedies
from gcwhy.findings.case import METASPACE_CAUSES, Case, at_least, cite
from gcwhy.findings.finding import Advice, Evidence, Finding
from gcwhy.findings.rules.leak import rate
from gcwhy.messages import Message
from gcwhy.units import M

_LAST_RESORTS = ("Metadata GC Clear Soft References", "Last ditch collection")


def _class_leak(case: Case, collections: int) -> Trend | None:
    trend = metaspace_trend(case.run)
    if trend is None or trend.rise_bytes < case.limits.metaspace_rise_bytes:
        return None
    # An application loads classes for minutes after its start, so a short log needs a far steeper rise.
    if (trend.span_s or 0) >= 3600:
        return trend if trend.rise_bytes >= 0.3 * trend.start_bytes else None
    return trend if trend.rise_bytes >= 3 * trend.start_bytes and collections >= 3 else None


def _larger_metaspace(case: Case, factor: int) -> Advice:
    used = known(case["metaspace_before_bytes"])
    size = max(factor * float(used.max(initial=0)), 256 * M if factor > 2 else 128 * M)
    if remedies.is_until(case, 7):
        flags = (remedies.size_flag("-XX:PermSize=", size), remedies.size_flag("-XX:MaxPermSize=", size))
        return Advice(Message("findings_heap.meta.size"), flags)
    return Advice(Message("findings_heap.meta.size"), (remedies.size_flag("-XX:MetaspaceSize=", size),))


def metaspace(case: Case) -> Finding | None:
    pauses = case.having("cause", *METASPACE_CAUSES) | case.permanent_generation_full
    cycles, last_resort = case.cycles(*METASPACE_CAUSES), case.having("cause", *_LAST_RESORTS)
    # One shortage may take a young pause and then a full one or two.
    follow_ups = ((pauses & ~case.full)[:-1] & (pauses & case.full)[1:]).sum() + last_resort.sum()
    count = max(int(pauses.sum() - follow_ups), cycles.height)
    trend = _class_leak(case, count)
    if not count and not trend and not last_resort.any():
        return None

    cost, severity = case.cost(pauses), case.grade(pauses)
    evidence: list[Evidence | None] = []
    if pauses.any():
        evidence.append(case.longest_pause(pauses))
    elif cycles.height:
        evidence.append(cite(cycles, cycles.height - 1, Message("findings_heap.meta.cycle")))
    find_loaders = Advice(Message("findings_heap.meta.loaders"), command="jmap -clstats PID")
    advice: list[Advice | None]
    if trend:
        summary = Message("findings_heap.meta.leak", first=trend.start_bytes, last=trend.end_bytes, rate=rate(trend))
        evidence.insert(0, case.at_heap(trend.last_row, Message("findings_heap.meta.last", size=trend.end_bytes)))
        severity, advice = at_least(severity, "critical" if last_resort.any() else "warning"), [find_loaders]
    elif last_resort.any():
        summary = Message("findings_heap.meta.limit", count=int(last_resort.sum()))
        lift = Advice(
            Message("findings_heap.meta.lift"), remove=("-XX:MaxMetaspaceSize", "-XX:CompressedClassSpaceSize")
        )
        severity, advice = "critical", [lift, find_loaders]
    elif count >= case.limits.metaspace_collections or _repeats(case, pauses):
        summary = Message("findings_heap.meta.churn", count=count)
        frequent = case.span_s is None or case.span_s / count < case.limits.frequent_s
        severity = at_least(severity) if frequent else severity
        advice = [_larger_metaspace(case, 4), Advice(Message("findings_heap.meta.reuse"))]
    elif case.cost(pauses & case.full) >= case.limits.timed_pause_s:
        summary = Message("findings_heap.meta.startup", count=int((pauses & case.full).sum()), cost=cost)
        severity, advice = case.grade_once(pauses), [_larger_metaspace(case, 2)]
    else:
        return None
    return case.report("metaspace", severity, summary, evidence, advice, pauses=pauses, rows=cycles)


def _repeats(case: Case, pauses: Mask) -> bool:
    """At start-up each collection raises the threshold. Where they come at the same size, classes come and go."""
    sizes = known(case["metaspace_before_bytes"][pauses & (case.full if case.run.collector != "g1" else True)])
    return int((sizes[1:] < 1.1 * sizes[:-1]).sum()) >= 4
