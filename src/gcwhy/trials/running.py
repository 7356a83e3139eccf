"""One run of the user's command under added flags."""

import mmap
import os
import re
import time
from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import IO

import polars as pl

from gcwhy.analysis import percentile
from gcwhy.diagnosed import DiagnosedRun, read
from gcwhy.errors import InputError, UsageError
from gcwhy.messages import Message
from gcwhy.trials.processes import Family
from gcwhy.trials.results import Failure, Measured

# HotSpot reads this variable after the command line, so its flags win, whichever script or build tool starts the JVM.
_LAST_WORD = "_JAVA_OPTIONS"
_BEFORE_COMMAND_LINE = ("JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS")
_OUTPUT = "output.txt"
_TAIL_BYTES = 1500


@dataclass(frozen=True)
class Job:
    command: tuple[str, ...]
    load: str | None = None
    """A shell command that does the fixed work against `command`, which is then a service."""
    ready: str | None = None
    """A shell command that succeeds once the service can take the load. Without it, an open port is the sign."""


@dataclass(frozen=True)
class Attempt:
    measured: Measured
    run: DiagnosedRun | None
    """The log of the JVM that allocated most: the application's, not a build tool's."""
    jvm_flags: tuple[str, ...]
    """That JVM's own flags, without those added."""
    status: int | None
    elapsed_s: float
    """With the time that a service took to start."""
    last_output: str


@dataclass(frozen=True)
class _Work:
    """The stretch that counts: the whole command, or the time under load."""

    status: int | None
    wall_s: float
    cpu_s: float
    pauses_before: dict[int, int]
    """For each JVM, how many pauses its log held when the stretch began."""


def attempt(job: Job, flags: tuple[str, ...], folder: Path, timeout_s: float) -> Attempt:
    """`folder` is empty, and receives the logs and the output."""
    # The one spelling that every release from 8 to 25 accepts: the release is not known before the first run.
    log = f"-Xloggc:{folder / 'gc-%p.log'}"
    options = [os.environ.get(_LAST_WORD, ""), *flags, f'"{log}"' if " " in log else log, "-XX:+PrintGCDetails"]
    began = time.monotonic()
    deadline = began + timeout_s
    with (folder / _OUTPUT).open("ab") as output:
        try:
            family = Family(job.command, {_LAST_WORD: " ".join(options).strip()}, output)
        except OSError as error:
            raise UsageError(Message("trial.cannot_start", name=job.command[0], reason=error.strerror)) from error
        with family:
            work = _under_load(job, family, folder, output, deadline) if job.load else _whole(family, deadline)
            logs = _logs(folder)  # before a service is stopped, which may collect again
    main = max(logs, key=lambda pid: logs[pid].summary.allocated_bytes or 0, default=0)
    member = family.members.get(main)
    return Attempt(
        _measured(flags, work, logs, _failure(work, folder), member.peak_rss_bytes if member else None),
        logs.get(main),
        _jvm_flags(member.command if member else job.command),
        work.status,
        time.monotonic() - began,
        _last_output(folder),
    )


def _whole(family: Family, deadline: float) -> _Work:
    began = time.monotonic()
    family.wait_for(lambda: family.status is not None, deadline)
    return _Work(family.status, time.monotonic() - began, family.cpu_s, {})


def _under_load(job: Job, service: Family, folder: Path, output: IO[bytes], deadline: float) -> _Work:
    def has_died() -> bool:
        # A start script may exit with 0 and leave the JVM in the background.
        return bool(service.status) or service.has_ended()

    def is_ready() -> bool:
        if job.ready is None:
            return service.listens()
        with Family(job.ready, {}, output) as probe:
            probe.wait_for(lambda: probe.status is not None, deadline)
            return probe.status == 0

    began = time.monotonic()
    if not service.wait_for(lambda: has_died() or is_ready(), deadline) or has_died():
        return _Work((service.status or 1) if has_died() else None, time.monotonic() - began, service.cpu_s, {})
    before = {pid: run.pauses.height for pid, run in _logs(folder).items()}
    service.sample()
    began, cpu = time.monotonic(), service.cpu_s
    with Family(job.load or "", {}, output) as load:
        service.wait_for(lambda: load.status is not None or has_died(), deadline)
        status = (service.status or 1) if has_died() else load.status
        return _Work(status, time.monotonic() - began, service.cpu_s - cpu, before)


def _logs(folder: Path) -> dict[int, DiagnosedRun]:
    """By process id. JDK 8 writes `pid123` for %p, and later releases `123`."""
    files: defaultdict[int, list[Path]] = defaultdict(list)
    for path in folder.iterdir():
        if match := re.match(r"gc-(?:pid)?(\d+)\.log", path.name):
            files[int(match[1])].append(path)
    logs = {}
    for pid, paths in files.items():
        with suppress(InputError):  # a JVM that refused its flags leaves an empty file
            logs[pid] = read(paths, warn=lambda _: None)[-1]
    return logs


def _failure(work: _Work, folder: Path) -> Failure | None:
    """An OutOfMemoryError in one thread often leaves the exit status at 0, and the work undone."""
    with (folder / _OUTPUT).open("rb") as file, suppress(ValueError):  # an empty file cannot be mapped
        if mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ).find(b"java.lang.OutOfMemoryError") >= 0:
            return "out-of-memory"
    if work.status is None:
        return "hung"
    return "crashed" if work.status else None


def _measured(
    flags: tuple[str, ...], work: _Work, logs: dict[int, DiagnosedRun], failure: Failure | None, rss: int | None
) -> Measured:
    wall, cpu = round(work.wall_s, 3), round(work.cpu_s, 3)
    if not logs:
        return Measured(flags, failure, wall, cpu)
    pauses = pl.concat(
        run.pauses.select("kind", "duration_s").slice(work.pauses_before.get(pid, 0)) for pid, run in logs.items()
    )
    durations = pauses["duration_s"].sort().to_numpy()
    return Measured(
        flags,
        failure,
        wall,
        cpu,
        peak_rss_bytes=rss or None,
        total_pause_s=round(float(durations.sum()), 6),
        stall_s=round(sum(float(run.stalls["duration_s"].sum()) for run in logs.values()), 6),
        p99_pause_s=percentile(durations, 0.99),
        max_pause_s=percentile(durations, 1),
        pauses=pauses.height,
        full_pauses=int((pauses["kind"] == "full").sum()),
    )


def _jvm_flags(command: Sequence[str]) -> tuple[str, ...]:
    """Those that size the heap or steer the collector, in the order in which the JVM reads them."""
    words = [word for name in _BEFORE_COMMAND_LINE for word in os.environ.get(name, "").split()]
    words += command[: command.index("-jar")] if "-jar" in command else command
    words += os.environ.get(_LAST_WORD, "").split()
    return tuple(word for word in words if re.fullmatch(r"-Xm[sxn]\w+|-XX:[+-]\w+|-XX:\w+=[\d.]+[a-zA-Z]?", word))


def _last_output(folder: Path) -> str:
    with (folder / _OUTPUT).open("rb") as file:
        file.seek(max(file.seek(0, os.SEEK_END) - _TAIL_BYTES, 0))
        lines = file.read().decode(errors="replace").splitlines()
    return "\n".join(line for line in lines[-8:] if "-Xloggc" not in line)
