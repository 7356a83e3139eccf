"""Flags that do harm, undo each other, or no longer do anything."""

from gcwhy.errors import UsageError
from gcwhy.findings import facts
from gcwhy.findings.case import Case
from gcwhy.findings.finding import Evidence, Finding, Severity
from gcwhy.hotspot.flag_doubts import doubts
from gcwhy.hotspot.flags import Flags
from gcwhy.messages import Message


def doubtful_flags(case: Case) -> Finding | None:
    run, setup = case.run, case.run.setup
    if not run.format.hotspot:
        return None
    try:
        flags = Flags.parse(setup.flags).under(run.jdk, run.collector)
    except UsageError:
        # A torn header is no reason to withhold the other findings.
        flags = Flags()
    machine = setup.memory_bytes, setup.cpus, setup.parallel_workers
    if not (found := tuple(doubts(flags, run.traits, setup.heap_max_bytes or 0, *machine))):
        return None
    texts = [doubt.text for doubt in found]
    summary = Message("flag_doubts.several", first=texts[0], more=len(texts) - 1) if texts[1:] else texts[0]
    severity: Severity = "warning" if found[0].fatal else "info"
    return case.report(
        "flags", severity, summary, map(Evidence, texts) if texts[1:] else (), facts.DoubtfulFlags(found)
    )
