"""The JVM threw OutOfMemoryError. Its kind says which memory ran out."""

from gcwhy.analysis.names import shortage
from gcwhy.findings import facts
from gcwhy.findings.case import Case, cite
from gcwhy.findings.finding import Finding
from gcwhy.messages import Message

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
    detail = next(iter(errors["detail"].drop_nulls()), "")
    kind = shortage(detail)
    summary = Message(f"findings_heap.oom.{kind}")
    thrown = Message("findings_heap.oom.thrown", count=errors.height, error=f"OutOfMemoryError: {detail}".strip(": "))
    evidence, suspects = [cite(errors, 0, thrown)], _SUSPECTS.get(kind, ())
    return case.report(
        "out-of-memory", "critical", summary, evidence, facts.OutOfMemory(kind), rows=errors, suspects=suspects
    )
