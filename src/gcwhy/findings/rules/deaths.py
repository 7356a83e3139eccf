"""The JVM threw OutOfMemoryError, was killed, never started, or stopped in the middle of a full collection."""

from gcwhy.analysis.names import shortage
from gcwhy.findings import facts
from gcwhy.findings.case import Case, cite
from gcwhy.findings.finding import Evidence, Finding
from gcwhy.messages import Message
from gcwhy.model import Omission

_SUSPECTS = {
    "heap": ("leak", "heap-too-small", "gc-locker", "humongous-allocation"),
    "classes": ("metaspace",),
    "other": ("leak", "heap-too-small"),
}


def out_of_memory(case: Case) -> Finding | None:
    errors = case.notices("out-of-memory")
    if not errors.height:
        return None
    # The first error is the one that matters; later ones follow from it.
    detail = next(iter(filter(None, errors.text("detail").to_list())), "")
    kind = shortage(detail)
    summary = Message(f"findings_heap.oom.{kind}")
    thrown = Message("findings_heap.oom.thrown", count=errors.height, error=f"OutOfMemoryError: {detail}".strip(": "))
    evidence, suspects = [cite(errors, 0, thrown)], _SUSPECTS.get(kind, ())
    return case.report(
        "out-of-memory", "critical", summary, evidence, facts.OutOfMemory(kind), times=errors["time"], suspects=suspects
    )


def killed(case: Case) -> Finding | None:
    kills = case.notices("killed")
    if not kills.height:
        return None
    summary, evidence = Message("findings_setup.killed"), cite(kills, 0, Message("findings_setup.killed.line"))
    suspects = ("native-memory", "leak", "metaspace")
    return case.report("killed", "critical", summary, [evidence], facts.Died("killed"), suspects=suspects)


def _at(omission: Omission, text: Message) -> Evidence:
    return Evidence(text, omission.start, omission.start, *(omission.place or ()))


def never_started(case: Case) -> Finding | None:
    for omission in case.run.omissions:
        if omission.kind == "never-started":
            evidence = [_at(omission, Message("findings_setup.never_started.line"))]
            return case.report("never-started", "critical", omission.message, evidence, facts.Died("never-started"))
    return None


def unfinished_pause(case: Case) -> Finding | None:
    """A log that is still being written often ends inside a young pause, but hardly inside a rare full one."""
    for omission in case.run.omissions:
        if omission.kind == "unfinished" and omission.pause_kind == "full":
            summary, evidence = (
                Message("findings_setup.unfinished"),
                _at(omission, Message("findings_setup.unfinished.line")),
            )
            suspects = ("leak", "heap-too-small", "swapping", "explicit-gc", "out-of-memory")
            return case.report(
                "unfinished-pause", "warning", summary, [evidence], facts.Died("in-pause"), suspects=suspects
            )
    return None
