"""Native code in a JNI critical region holds collections off."""

from gcwhy.findings import facts
from gcwhy.findings.case import Case, cite
from gcwhy.findings.finding import Finding
from gcwhy.hotspot.causes import GC_LOCKER
from gcwhy.messages import Message


def gc_locker(case: Case) -> Finding | None:
    retries, pauses = case.notices("gc-locker-retry"), case.having("cause", GC_LOCKER)
    locker = facts.GcLocker(gave_up=retries.height > 0)
    if retries.height:
        summary = Message("findings_collector.locker.retries", count=retries.height)
        evidence = cite(retries, 0, Message("findings_collector.locker.request", size=retries.value("value", 0)))
        return case.report(
            "gc-locker",
            "warning",
            summary,
            [evidence],
            locker,
            times=retries["time"],
            suspects=("leak", "heap-too-small"),
        )
    count, young = int(pauses.sum()), int(case.young.sum())
    if count < 20 or count < case.limits.gc_locker_share * young:
        return None
    summary = Message("findings_collector.locker", count=count, all=young)
    return case.report("gc-locker", "info", summary, [case.longest_pause(pauses)], locker, pauses=pauses)
