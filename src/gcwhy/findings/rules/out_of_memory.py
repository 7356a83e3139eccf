"""The JVM threw OutOfMemoryError. Its kind says which memory ran out."""

from gcwhy.analysis.names import shortage
from gcwhy.findings import remedies
from gcwhy.findings.case import Case, cite
from gcwhy.findings.finding import Advice, Finding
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
    if kind in ("heap", "other"):
        advice = [remedies.dump_on_error(), remedies.larger_heap(case) if kind == "heap" else None]
    else:
        command = {"threads": "jcmd PID Thread.print", "classes": "jmap -clstats PID"}.get(kind)
        advice = [Advice(Message(f"findings_heap.oom.{kind}.fix"), command=command)]
    evidence, suspects = [cite(errors, 0, thrown)], _SUSPECTS.get(kind, ())
    return case.report("out-of-memory", "critical", summary, evidence, advice, rows=errors, suspects=suspects)
