"""Native code in a JNI critical region holds collections off."""

from gcwhy.findings import remedies
from gcwhy.findings.case import Case, cite
from gcwhy.findings.finding import Advice, Finding
from gcwhy.messages import Message


def gc_locker(case: Case) -> Finding | None:
    retries, pauses = case.notices("gc-locker-retry"), case.having("cause", "GCLocker Initiated GC")
    advice = [
        Advice(
            Message("findings_collector.locker.g1" if case.run.collector == "g1" else "findings_collector.locker.code")
        )
    ]
    if retries.height:
        summary = Message("findings_collector.locker.retries", count=retries.height)
        evidence = cite(retries, 0, Message("findings_collector.locker.request", size=retries["value"][0]))
        if remedies.is_until(case, 21):
            flags = ("-XX:+UnlockDiagnosticVMOptions", "-XX:GCLockerRetryAllocationCount=32")
            advice.insert(0, Advice(Message("findings_collector.locker.retry_more"), flags))
        return case.report(
            "gc-locker", "warning", summary, [evidence], advice, rows=retries, suspects=("leak", "heap-too-small")
        )
    count, young = int(pauses.sum()), int(case.young.sum())
    if count < 20 or count < case.limits.gc_locker_share * young:
        return None
    summary = Message("findings_collector.locker", count=count, all=young)
    return case.report("gc-locker", "info", summary, [case.longest_pause(pauses)], advice, pauses=pauses)
