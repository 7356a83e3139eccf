"""Fixed limits on a run's figures and findings."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from gcwhy.checking.results import Result, unanswerable
from gcwhy.diagnosed import DiagnosedRun
from gcwhy.findings import SEVERITIES, Severity, can_be_judged
from gcwhy.messages import Message


class _Stop(NamedTuple):
    seconds: float
    kind: str
    file: str | None = None
    line: int | None = None


def why_incomplete(run: DiagnosedRun) -> Message | None:
    """The pause that would have failed may be one that is missing."""
    return run.omissions[0].message if run.omissions else None


def _why_unknown(run: DiagnosedRun) -> Message:
    if run.format.counters_only:
        return Message("check.why.jstat")
    if not run.prints_pauses:
        return Message("check.why.no_pauses")
    if run.clock is None and run.arrays.pauses.height:
        return Message("check.why.no_clock")
    return why_incomplete(run) or Message("check.why.too_short")


def _figure(run: DiagnosedRun, name: str) -> float | None:
    summary = run.summary
    if name == "min_throughput":
        return summary.throughput
    if summary.pauses is None:
        return None
    if not summary.pauses.count:  # No pause only counts where the log would have shown one.
        return 0 if run.from_start or summary.throughput is not None else None
    return {"max_pause": summary.pauses.max_s, "p99": summary.pauses.p99_s, "max_full": summary.pauses.full_count}[name]


def _stops(run: DiagnosedRun) -> Iterator[_Stop]:
    """The longest of each way in which the application is held up."""
    tables = run.arrays
    for kind, table in {"pause": tables.pauses, "stall": tables.stalls, "safepoint": tables.safepoints}.items():
        if table.count("duration_s"):
            longest = table.row(int(np.nanargmax(table["duration_s"])))
            yield _Stop(longest["duration_s"], kind, longest["file"], longest["line"])


def held(number: int, run: DiagnosedRun, name: str, limit: float) -> Result:
    value = _figure(run, name)
    stop = _Stop(0, "pause")
    if name == "max_pause":
        # The safepoint around a pause is always a little longer, so a pause that fails is named first.
        stops = list(_stops(run))
        stop = next((each for each in stops if each.seconds > limit), max(stops, default=stop))
        value = stop.seconds if value is not None or stop.seconds > limit else None
    if value is None:
        return unanswerable(number, name, limit, None, _why_unknown(run))
    failed = value < limit if name == "min_throughput" else value > limit
    if not failed and (why := why_incomplete(run)):
        return unanswerable(number, name, limit, value, why)
    text = Message(f"check.longest.{stop.kind}" if name == "max_pause" else f"check.{name}", value=value, limit=limit)
    return Result(number, name, "failed" if failed else "passed", limit, value, text, stop.file, stop.line)


def findings_held(number: int, run: DiagnosedRun, severity: Severity) -> Result:
    found = tuple(
        finding for finding in run.findings if SEVERITIES.index(finding.severity) <= SEVERITIES.index(severity)
    )
    level = Message(f"findings.{severity}")
    if found:
        text = Message("check.found", count=len(found), level=level)
        return Result(number, "fail_on", "failed", severity, len(found), text, findings=found)
    why = Message("check.why.jstat") if run.format.counters_only else why_incomplete(run)
    if why or not (can_be_judged(run) or run.from_start):
        return unanswerable(number, "fail_on", severity, None, why or Message("check.why.too_short"))
    return Result(number, "fail_on", "passed", severity, 0, Message("check.none_found", level=level))
