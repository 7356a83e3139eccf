"""What `survey` returns. These hold no tables, so they are cheap to send between processes."""

from dataclasses import dataclass, field
from datetime import datetime

from gcwhy.messages import Message


@dataclass(frozen=True)
class Problem:
    """A finding, without its evidence."""

    id: str
    severity: str
    summary: Message
    advice: Message | None = None
    """The first thing to do."""

    @property
    def title(self) -> Message:
        return Message(f"findings.{self.id}")


@dataclass(frozen=True)
class Jvm:
    """One JVM. If it was restarted, the figures are those of its worst run."""

    name: str
    files: tuple[str, ...] = ()
    run: int = 1
    runs: int = 1
    began: datetime | None = None
    vm: str = "hotspot"
    jdk: int | None = None
    collector: str | None = None
    severity: str | None = None
    """That of its worst finding."""
    duration_s: float | None = None
    throughput: float | None = None
    pause_count: int | None = None
    full_count: int | None = None
    max_pause_s: float | None = None
    p99_pause_s: float | None = None
    allocation_bytes_per_s: float | None = None
    live_bytes: int | None = None
    heap_bytes: int | None = None
    unread_lines: int = 0
    judged: bool = True
    """False where the log is too short or too damaged for the lack of findings to mean health."""
    findings: tuple[Problem, ...] = ()
    """Root cause first."""
    flags: tuple[str, ...] = ()
    remove: tuple[str, ...] = ()
    """Its plan: the flags to add, and the beginnings of those to take away."""
    trend: tuple[int, ...] = field(default=(), repr=False)
    """The heap after collections, in order: the lowest of each of up to 40 stretches."""

    @property
    def healthy(self) -> bool:
        return self.judged and self.cause is None

    @property
    def cause(self) -> Problem | None:
        """The root cause, unless the JVM is healthy."""
        return next((each for each in self.findings if each.severity != "info"), None)


@dataclass(frozen=True)
class Cause:
    """The JVMs that share a root cause, worst first."""

    id: str
    severity: str
    jvms: tuple[str, ...]
    example: Problem
    """The first JVM's finding."""


@dataclass(frozen=True)
class Outlier:
    jvm: str
    figure: str
    value: float
    median: float
    peers: int
    text: Message


@dataclass(frozen=True)
class Failure:
    name: str
    reason: Message


@dataclass(frozen=True)
class Fleet:
    verdict: Message
    jvms: tuple[Jvm, ...]
    """Worst first."""
    causes: tuple[Cause, ...]
    outliers: tuple[Outlier, ...]
    failures: tuple[Failure, ...]
    """Logs that could not be read, or only in part."""
    skipped: tuple[str, ...]
    """Text files that hold no GC log."""


def alarm(severity: str | None) -> int:
    """Higher is worse. A finding that only informs leaves a JVM healthy."""
    return {"critical": 2, "warning": 1}.get(severity or "", 0)
