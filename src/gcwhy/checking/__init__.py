"""Holds runs to limits, for a CI job. A limit that a log cannot answer is never a pass."""

from collections.abc import Sequence

from gcwhy.checking.baseline import regressions
from gcwhy.checking.limits import findings_held, held
from gcwhy.checking.results import Checked, Result, Status
from gcwhy.diagnosed import DiagnosedRun
from gcwhy.errors import UsageError
from gcwhy.findings import Severity
from gcwhy.messages import Message

__all__ = ["Checked", "Result", "check"]


def check(
    runs: Sequence[DiagnosedRun],
    *,
    max_pause: float | None = None,
    p99: float | None = None,
    max_full: int | None = None,
    min_throughput: float | None = None,
    fail_on: Severity | None = None,
    baseline: DiagnosedRun | None = None,
) -> Checked:
    """Times are seconds and throughput is 0 to 1. Every run must keep every limit. With none, `fail_on` is warning."""
    given = {"max_pause": max_pause, "p99": p99, "max_full": max_full, "min_throughput": min_throughput}
    limits = {name: limit for name, limit in given.items() if limit is not None}
    for name, limit in limits.items():
        if not 0 <= limit <= (1 if name == "min_throughput" else float("inf")):
            raise UsageError(Message("check.bad_limit", name=name, limit=limit))
    fail_on = fail_on or (None if limits or baseline else "warning")
    results: list[Result] = []
    for number, run in enumerate(runs, 1):
        results += [held(number, run, name, limit) for name, limit in limits.items()]
        results += regressions(number, run, baseline) if baseline else ()
        results += [findings_held(number, run, fail_on)] if fail_on else []
    statuses = {result.status for result in results} or {"unanswerable"}
    order: tuple[Status, ...] = ("failed", "unanswerable", "passed")
    return Checked(next(status for status in order if status in statuses), tuple(results))
