"""What a report holds. `x` is a time on the run's axis or, where the log has no clock, a collection's number."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import datetime
from typing import Literal

from gcwhy.analysis import Summary, Trend
from gcwhy.explain.results import Explanation, LogLine
from gcwhy.findings import Finding, Severity
from gcwhy.messages import Message

Span = tuple[float, float]
Unit = Literal["bytes", "rate", "seconds", "share", "count"]


@dataclass(frozen=True)
class Series:
    """`x` rises strictly, and a `y` of None breaks a line. `role` says what is measured, so that a renderer can
    give it the same look in every chart."""

    role: str
    name: Message | str
    x: list[float] = field(repr=False)
    y: list[float | None] = field(repr=False)
    thinned: bool = False


@dataclass(frozen=True)
class Chart:
    id: str
    unit: Unit
    series: tuple[Series, ...]
    log: bool = False
    stretch_s: float | None = None
    """What each point averages over, in a chart of rates."""
    extent: Span | None = None
    """The least value above zero and the greatest, where the scale must match another chart's."""

    @property
    def thinned(self) -> bool:
        return any(series.thinned for series in self.series)


@dataclass(frozen=True)
class Axis:
    counts: Literal["time", "number", "gc_id"]
    start: float
    end: float
    gaps: tuple[Span, ...] = ()
    wall_offsets: tuple[Span, ...] = ()
    """From each `x` on, the seconds that turn it into a Unix time in the log's own zone."""


@dataclass(frozen=True)
class Focus:
    """Where to look: a chart, a window, and the stretches to mark in it."""

    chart: str
    start: float
    end: float
    marks: tuple[Span, ...]


@dataclass(frozen=True)
class Link:
    """Where a piece of evidence leads: into the charts, to a notable pause, or both."""

    focus: Focus | None
    pause: int | None


@dataclass(frozen=True)
class LinkedFinding:
    """A finding, with a link for each piece of its evidence."""

    finding: Finding
    focus: Focus | None
    links: tuple[Link, ...]
    symptoms: tuple["LinkedFinding", ...] = ()


@dataclass(frozen=True)
class Notable:
    number: int
    x: float | None
    at: datetime | None
    kind: str
    cause: str | None
    duration_s: float | None
    heap_before_bytes: int | None
    heap_after_bytes: int | None
    old_before_bytes: int | None
    old_after_bytes: int | None
    file: str
    line: int
    record: tuple[LogLine, ...]
    """Its lines in the log. The explanation holds only the essential ones."""
    explanation: Explanation
    focus: Focus | None


@dataclass(frozen=True)
class Bin:
    """The pauses from `low_s` up to `high_s`."""

    low_s: float
    high_s: float
    count: int
    total_s: float


@dataclass(frozen=True)
class Part:
    """A phase, the cycles of one cause, or a thread's stalls."""

    name: str | None
    count: int
    total_s: float
    max_s: float
    parts: tuple["Part", ...] = ()


@dataclass(frozen=True)
class SpaceAtExit:
    name: str
    used_bytes: int
    capacity_bytes: int


@dataclass(frozen=True)
class Breakdowns:
    """Figures over the whole run that its summary does not hold."""

    histogram: tuple[Bin, ...]
    phases: tuple[Part, ...]
    concurrent_phases: tuple[Part, ...]
    cycle_causes: tuple[Part, ...]
    stalled_threads: tuple[Part, ...]
    ages: Mapping[int, float]
    """The mean bytes of each age after a young collection."""
    exit_spaces: tuple[SpaceAtExit, ...]


@dataclass(frozen=True)
class RunReport:
    summary: Summary
    verdict: Message
    severity: Severity | None
    healthy: bool
    """Nothing is wrong, and the log holds enough to say so."""
    findings: tuple[LinkedFinding, ...]
    trend: Trend | None
    axis: Axis
    charts: tuple[Chart, ...]
    notables: tuple[Notable, ...]
    breakdowns: Breakdowns


@dataclass(frozen=True)
class Report:
    runs: tuple[RunReport, ...]
    worst: int
    """The index of the run to show first."""
