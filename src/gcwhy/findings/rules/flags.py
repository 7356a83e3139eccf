"""Flags that do harm, undo each other, or no longer do anything."""

from gcwhy.findings import facts
from gcwhy.findings.case import Case
from gcwhy.findings.finding import Evidence, Finding, Severity
from gcwhy.findings.plan.known import known_flags
from gcwhy.hotspot.flag_doubts import Setting, doubts
from gcwhy.messages import Message


def doubtful_flags(case: Case) -> Finding | None:
    run, setup = case.run, case.run.setup
    if not run.format.hotspot:
        return None
    setting = Setting(run.traits, setup.heap_max_bytes or 0, setup.memory_bytes, setup.cpus, setup.parallel_workers)
    # A guess at the release is no ground for calling a flag obsolete.
    if not (found := tuple(doubts(known_flags(run).under(run.jdk), setting))):
        return None
    texts = [doubt.text for doubt in found]
    summary = Message("flag_doubts.several", first=texts[0], more=len(texts) - 1) if texts[1:] else texts[0]
    severity: Severity = "warning" if found[0].fatal else "info"
    return case.report(
        "flags", severity, summary, map(Evidence, texts) if texts[1:] else (), facts.DoubtfulFlags(found)
    )
