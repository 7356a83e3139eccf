"""Holds runs to limits, for a CI job. A limit that a log cannot answer is never a pass."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Literal

from gcwhy.diagnosed import DiagnosedRun
from gcwhy.errors import UsageError
from gcwhy.findings import SEVERITIES, Finding, Severity, can_be_judged
from gcwhy.messages import Message

Status = Literal["passed", "failed", "unanswerable"]


@dataclass(frozen=True)
class Result:
    """One limit, held to one run."""

    run: int
    """From 1."""
    id: str
    status: Status
    limit: float | str
    value: float | None
    text: Message
    file: str | None = None
    line: int | None = None
    findings: tuple[Finding, ...] = ()
    """Those that failed `fail_on`."""


@dataclass(frozen=True)
class Checked:
    status: Status
    """Unanswerable if any limit is, else failed if any is."""
    results: tuple[Result, ...]


def _why_unknown(run: DiagnosedRun) -> Message:
    if run.format.counters_only:
        return Message("check.why.jstat")
    if not run.prints_pauses:
        return Message("check.why.no_pauses")
    return Message("check.why.no_clock" if run.clock is None and run.pauses.height else "check.why.too_short")


def _why_incomplete(run: DiagnosedRun) -> Message | None:
    """The pause that would have failed may be one that is missing."""
    if run.unread:
        return Message("check.why.unread", file=run.unread[0].file, line=run.unread[0].line)
    if (run.notices["kind"] == "dropped-messages").any():
        return Message("check.why.dropped")
    return None


def _pause_figure(run: DiagnosedRun, name: str) -> float | None:
    pauses = run.summary.pauses
    if pauses is None:
        return None
    if pauses.count:
        figure: float | None = getattr(pauses, name)
        return figure
    # No pause only counts where the log would have shown one.
    return 0 if run.from_start or run.summary.throughput is not None else None


_FIGURES: dict[str, Callable[[DiagnosedRun], float | None]] = {
    "max_pause": lambda run: _pause_figure(run, "max_s"),
    "p99": lambda run: _pause_figure(run, "p99_s"),
    "max_full": lambda run: _pause_figure(run, "full_count"),
    "min_throughput": lambda run: run.summary.throughput,
}


def _held(number: int, run: DiagnosedRun, name: str, limit: float) -> Result:
    value = _FIGURES[name](run)
    failed = value is not None and (value < limit if name.startswith("min") else value > limit)
    why = _why_unknown(run) if value is None else None if failed else _why_incomplete(run)
    if why:
        text = Message("check.unanswerable", what=Message(f"check.what.{name}"), why=why)
        return Result(number, name, "unanswerable", limit, value, text)
    longest = run.summary.pauses.longest if name == "max_pause" and run.summary.pauses else None
    place = (longest.file, longest.line) if longest else (None, None)
    text = Message(f"check.{name}", value=value, limit=limit)
    return Result(number, name, "failed" if failed else "passed", limit, value, text, *place)


def _findings(number: int, run: DiagnosedRun, severity: Severity) -> Result:
    found = tuple(
        finding for finding in run.findings if SEVERITIES.index(finding.severity) <= SEVERITIES.index(severity)
    )
    level = Message(f"findings.{severity}")
    if found:
        text = Message("check.found", count=len(found), level=level)
        return Result(number, "fail_on", "failed", severity, len(found), text, findings=found)
    if can_be_judged(run) or (run.from_start and not run.format.counters_only):
        return Result(number, "fail_on", "passed", severity, 0, Message("check.none_found", level=level))
    why = Message("check.why.jstat" if run.format.counters_only else "check.why.too_short")
    text = Message("check.unanswerable", what=Message("check.what.fail_on"), why=why)
    return Result(number, "fail_on", "unanswerable", severity, None, text)


def check(
    runs: Sequence[DiagnosedRun],
    *,
    max_pause: float | None = None,
    p99: float | None = None,
    max_full: int | None = None,
    min_throughput: float | None = None,
    fail_on: Severity | None = None,
) -> Checked:
    """Times are seconds and throughput is 0 to 1. Every run must keep every limit. With none, `fail_on` is warning."""
    given = {"max_pause": max_pause, "p99": p99, "max_full": max_full, "min_throughput": min_throughput}
    limits = {name: limit for name, limit in given.items() if limit is not None}
    for name, limit in limits.items():
        if not 0 <= limit <= (1 if name == "min_throughput" else float("inf")):
            raise UsageError(Message("check.bad_limit", name=name, limit=limit))
    fail_on = fail_on or (None if limits else "warning")
    results = []
    for number, run in enumerate(runs, 1):
        results += [_held(number, run, name, limit) for name, limit in limits.items()]
        results += [_findings(number, run, fail_on)] if fail_on else []
    statuses = {result.status for result in results} or {"unanswerable"}
    order: tuple[Status, ...] = ("unanswerable", "failed", "passed")
    return Checked(next(status for status in order if status in statuses), tuple(results))
