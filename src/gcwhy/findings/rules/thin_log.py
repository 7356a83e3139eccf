"""The log lacks what some rules need, so their silence proves nothing."""

from gcwhy.findings import facts
from gcwhy.findings.case import Case
from gcwhy.findings.finding import Finding
from gcwhy.messages import Message


def thin_log(case: Case) -> Finding | None:
    run, pauses = case.run, case.tables.pauses
    if run.format.counters_only:
        return case.report("thin-log", "info", Message("findings_setup.thin.jstat"), facts=facts.ThinLog(("counters",)))
    # Only a log that flags switch on can be made fuller by them.
    if not (run.format.gc_ids or run.format.print_flags):
        return None
    generational = bool(case.young.any())
    lacks = {
        "clock": run.clock is None and bool(pauses.height or run.arrays.cycles.height),
        "pauses": not run.prints_pauses and run.arrays.cycles.height > 0,
        "generations": generational and not pauses.count("young_before_bytes"),
        "cpu": generational and not pauses.count("user_s"),
        "dropped": case.notices("dropped-messages").height > 0,
    }
    if not (missing := tuple(name for name, lacking in lacks.items() if lacking)):
        return None
    *others, last = (Message(f"findings_setup.thin.{name}") for name in missing)
    listed = Message("findings_setup.thin.several", others=others, last=last) if others else last
    return case.report("thin-log", "info", Message("findings_setup.thin", missing=listed), facts=facts.ThinLog(missing))
