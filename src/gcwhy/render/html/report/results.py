"""What a report holds. `x` is a time on the run's axis or, where the log has no clock, a collection's number."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from gcwhy.analysis import Durations, Summary, Trend
from gcwhy.analysis.episodes import Episode
from gcwhy.analysis.histograms import Histograms
from gcwhy.analysis.native import NativeMemory
from gcwhy.analysis.sites import Site
from gcwhy.explain.results import Explanation, LogLine
from gcwhy.findings import Finding
from gcwhy.findings.plan import Plan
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
    steps: bool = False
    """Each `y` is a rate that holds until the next `x`."""


@dataclass(frozen=True)
class Chart:
    id: str
    unit: Unit
    series: tuple[Series, ...]
    log: bool = False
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
    symptoms: tuple[LinkedFinding, ...] = ()


class Tile(NamedTuple):
    name: str
    figure: str
    note: Message | None = None
    link: Link | None = None


@dataclass(frozen=True)
class Notable:
    number: int
    x: float | None
    kind: str
    cause: str | None
    duration_s: float | None
    heap_before_bytes: int | None
    heap_after_bytes: int | None
    old_before_bytes: int | None
    old_after_bytes: int | None


@dataclass(frozen=True)
class ExplainedPause:
    pause: Notable
    file: str
    line: int | None
    record: tuple[LogLine, ...]
    """Its lines in the log. The explanation holds only the essential ones."""
    explanation: Explanation
    focus: Focus | None


@dataclass(frozen=True)
class Slices:
    """Columns with a row for each slice of consecutive pauses. `x`, `number` and `name` are its longest pause's."""

    count: list[int]
    full_count: list[int]
    total_s: list[float]
    max_s: list[float]
    x: list[float]
    number: list[int]
    name: list[int]
    """An index into `names`."""
    names: list[Message]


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
    parts: tuple[Part, ...] = ()


@dataclass(frozen=True)
class SpaceAtExit:
    name: str
    used_bytes: int
    capacity_bytes: int


@dataclass(frozen=True)
class Breakdowns:
    """What the tables under the charts show."""

    episodes: tuple[Episode, ...]
    """Of many, the incidents first, and those in which the application stood still longest."""
    other_durations: Mapping[str, Durations]
    """Stalls, safepoints and concurrent cycles, by their names in the summary."""
    histogram: tuple[Bin, ...]
    phases: tuple[Part, ...]
    concurrent_phases: tuple[Part, ...]
    cycle_causes: tuple[Part, ...]
    stalled_threads: tuple[Part, ...]
    ages: Mapping[int, float]
    """The mean bytes of each age after a young collection."""
    exit_spaces: tuple[SpaceAtExit, ...]
    sites: tuple[Site, ...]
    histograms: Histograms | None
    native: NativeMemory | None


@dataclass(frozen=True)
class Flame:
    """`x`, `path` and `bytes` are columns, in order of time."""

    frames: list[tuple[str, str]]
    """A name, and `app`, `jdk` or `class`."""
    paths: list[list[int]]
    """Indexes into `frames`: the outermost caller first, and last the class that was allocated."""
    x: list[float]
    path: list[int]
    bytes: list[int]


@dataclass(frozen=True)
class Stretch:
    """What is said of a whole run, or of the part that is in view."""

    summary: Summary
    verdict: Message
    tone: str
    plan: Plan | None
    omissions: tuple[Message, ...]
    """What the log lacks. The first of each kind come first."""
    crash: str | None
    """The reason that a crash file gives."""
    findings: tuple[LinkedFinding, ...]
    tiles: tuple[Tile, ...]
    notables: tuple[Notable, ...]
    breakdowns: Breakdowns


@dataclass(frozen=True)
class RunReport:
    whole: Stretch
    trend: Trend | None
    axis: Axis
    charts: tuple[Chart, ...]
    slices: Slices | None = field(repr=False)
    flame: Flame | None = field(repr=False)
    explained: tuple[ExplainedPause, ...]


@dataclass(frozen=True)
class Report:
    runs: tuple[RunReport, ...]
    worst: int
    """The index of the run to show first."""
