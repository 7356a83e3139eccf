"""Finds the logs, and reduces one log to its JVMs. `examine` is all that a worker runs."""

import os
import posixpath
from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from os import PathLike
from pathlib import Path
from typing import NamedTuple

from gcwhy.errors import GcwhyError, UsageError
from gcwhy.fleet.results import Failure, Jvm, Problem, alarm
from gcwhy.messages import Message
lazy from gcwhy.analysis.outline import heap_outline
lazy from gcwhy.diagnosed import DiagnosedRun
lazy from gcwhy.findings import JUDGED_PHASES, can_be_judged, worst_severity
lazy from gcwhy.reading import runs_in
lazy from gcwhy.sources import group_logs, read_chunks
lazy from gcwhy.sources.folders import log_names, shown, unreadable

_TREND_POINTS = 40


class Log(NamedTuple):
    name: str
    paths: tuple[str, ...]
    """Absolute, since a cluster's workers have other working folders."""


class Outcome(NamedTuple):
    jvms: tuple[Jvm, ...] = ()
    failures: tuple[Failure, ...] = ()
    skipped: tuple[str, ...] = ()


def find_logs(paths: Sequence[str | PathLike[str]]) -> tuple[list[Log], list[Failure]]:
    """The largest first, so that no worker is left with it at the end."""
    found: dict[str, list[Path]] = {}
    failures: list[Failure] = []
    files: list[Path] = []

    def warn(reason: Message) -> None:
        failures.append(Failure(str(reason.arguments.get("path", "")), reason))

    for given in dict.fromkeys(os.fspath(path) for path in paths):
        if given == "-":
            raise UsageError(Message("fleet.no_stdin"))
        try:
            os.stat(given)  # noqa: PTH116 (Path("") would be the current folder)
        except OSError as error:
            raise unreadable(given, error) from error
        if (path := Path(given)).is_dir():
            prefix = shown(path.as_posix()) if len(paths) > 1 else ""
            found |= {posixpath.join(prefix, name): each for name, each in group_logs(path, warn=warn).items()}
        else:
            files.append(path)
    for path, name in zip(files, _log_names([shown(path.as_posix()) for path in files]), strict=True):
        found.setdefault(name, []).append(path)
    logs = [Log(name, tuple(str(path.absolute()) for path in each)) for name, each in found.items()]
    return sorted(logs, key=_size, reverse=True), failures


def _size(log: Log) -> int:
    with suppress(OSError):
        return sum(Path(path).stat().st_size for path in log.paths)
    return 0


def _log_names(files: Sequence[str]) -> list[str]:
    folders: defaultdict[str, list[str]] = defaultdict(list)
    for folder, name in map(posixpath.split, files):
        folders[folder].append(name)
    logs = {folder: dict(zip(names, log_names(names), strict=True)) for folder, names in folders.items()}
    return [posixpath.join(folder, logs[folder][name]) for folder, name in map(posixpath.split, files)]


def examine(log: Log) -> Outcome:
    reasons: list[Message] = []
    try:
        found = runs_in(
            read_chunks(log.paths, warn=reasons.append), printouts=False, phases=JUDGED_PHASES, warn=reasons.append
        )
        runs = [DiagnosedRun.of(run) for run in found]
    except GcwhyError as error:
        runs, reasons = [], [error.message]
    restarts: defaultdict[str, list[DiagnosedRun]] = defaultdict(list)
    for run, name in zip(runs, _names(log, runs), strict=True):
        restarts[f"{name} [{run.stream}]" if run.stream else name].append(run)
    return Outcome(
        jvms=tuple(_worst(name, own) for name, own in restarts.items()),
        failures=tuple(Failure(log.name, _as_named(reason, log)) for reason in reasons),
        skipped=() if runs or reasons else (log.name,),
    )


def _as_named(reason: Message, log: Log) -> Message:
    """Workers read by absolute paths, which a report that is passed on should not hold."""
    folder = str(Path(log.paths[0]).parent) + os.sep
    shortened = {name: value.removeprefix(folder) for name, value in reason.arguments.items() if isinstance(value, str)}
    return reason.replace(**shortened)


def _names(log: Log, runs: list[DiagnosedRun]) -> list[str]:
    """One archive may hold many logs."""
    members = _log_names([run.files[-1].removeprefix(log.paths[0]) for run in runs])
    several = len(log.paths) == 1 and len(set(members)) > 1
    return [log.name + member if several else log.name for member in members]


def _worst(name: str, runs: list[DiagnosedRun]) -> Jvm:
    """A crash must not hide behind the healthy restart after it. Of runs that are alike, the longest tells most."""
    severities = [worst_severity(run.findings) for run in runs]
    index = max(
        range(len(runs)),
        key=lambda each: (alarm(severities[each]), can_be_judged(runs[each]), runs[each].duration_s or 0, each),
    )
    run, summary = runs[index], runs[index].summary
    pauses, plan = summary.pauses, run.plan
    return Jvm(
        name=name,
        files=run.files,
        run=index + 1,
        runs=len(runs),
        began=summary.started_at,
        vm=run.setup.vm,
        jdk=run.jdk,
        collector=run.collector,
        severity=severities[index],
        duration_s=summary.duration_s,
        throughput=summary.throughput,
        pause_count=pauses.count if pauses else None,
        full_count=pauses.full_count if pauses else None,
        max_pause_s=pauses.max_s if pauses else None,
        p99_pause_s=pauses.p99_s if pauses else None,
        allocation_bytes_per_s=summary.allocation_rate,
        live_bytes=summary.live_bytes,
        heap_bytes=summary.heap_limit_bytes,
        unread_lines=summary.unread_lines,
        judged=can_be_judged(run),
        flags=plan.flags if plan else (),
        remove=plan.remove if plan else (),
        findings=tuple(
            Problem(each.id, each.severity, each.summary, each.advice[0].text if each.advice else None)
            for each in run.findings
        ),
        trend=heap_outline(run, _TREND_POINTS),
    )
