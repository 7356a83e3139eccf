"""One JVM, from its start or the start of its log to its exit or the end of its log."""

from bisect import bisect_right
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from datetime import datetime
from functools import partial
from math import inf
from typing import TYPE_CHECKING, Any, NamedTuple, Self

import polars as pl

from gcwhy.hotspot.collectors import Collector, traits
from gcwhy.model.formats import FORMATS, Format
from gcwhy.model.omissions import Omission, Place
from gcwhy.model.tables import conform
from gcwhy.model.wall_clock import WallSpan

if TYPE_CHECKING:
    from gcwhy.model.recording import Dumps, Recording


class Gap(NamedTuple):
    """A stretch of the run that the log lacks. Rates leave it out."""

    start: float
    end: float


class CountedPauses(NamedTuple):
    """The pauses of a source that counts them and shows none singly."""

    count: int  # type: ignore[assignment]
    full_count: int | None
    total_s: float


@dataclass(frozen=True)
class Setup:
    """What the log says of the JVM and its machine."""

    vm: str = "hotspot"
    version: str | None = None
    flags: tuple[str, ...] = ()
    """With secrets redacted."""
    pid: int | None = None
    cpus: int | None = None
    memory_bytes: int | None = None
    """The container's limit where the log tells it, else the machine's memory."""
    parallel_workers: int | None = None
    concurrent_workers: int | None = None
    region_bytes: int | None = None
    heap_min_bytes: int | None = None
    heap_initial_bytes: int | None = None
    heap_max_bytes: int | None = None
    generational: bool | None = None
    serial_old: bool | None = None
    """Parallel compacts the old generation with one thread."""
    incremental: bool | None = None
    """CMS runs in its incremental mode."""


def _table(name: str) -> Any:
    return field(default_factory=partial(conform, name), repr=False)


def _no_text(file: str, first: int, last: int) -> list[str]:
    return []


@dataclass(frozen=True, eq=False)
class Run:
    """The tables are described in `gcwhy.model.tables`."""

    files: tuple[str, ...] = ()
    stream: str = ""
    """The pod, container or process, where one file holds several JVMs."""
    dialect: str = "unified"
    """`unified` (JDK 9 on), `legacy` (to JDK 8), or the name of another format. Code asks `format`."""
    jdk: int | None = None
    """The feature release, where the log proves it."""
    jdk_range: tuple[int | None, int | None] = (None, None)
    """The oldest and newest release that print what this log holds."""
    collector: str | None = None
    """serial, parallel, cms, g1, zgc, shenandoah or epsilon."""
    setup: Setup = field(default_factory=Setup)

    clock: str | None = None
    """What `time` counts: `uptime`, `wall` (the log's dates), `wrapper` (a container's or syslog's), or None."""
    wall_spans: tuple[WallSpan, ...] = field(default=(), repr=False)
    """In order. Empty where the log has no dates."""
    start: float | None = None
    end: float | None = None
    gaps: tuple[Gap, ...] = ()
    from_start: bool = False
    """The log begins with the JVM's start."""
    prints_pauses: bool = True
    """False where the log's level prints no pauses, so that an empty table does not mean that there were none."""
    tail_allocated_bytes: int | None = None
    """What was allocated after the last collection, where the exit printout shows it."""

    lines: int = 0
    unread: tuple[Place, ...] = field(default=(), repr=False)
    """Lines that look like a pause and were not understood."""
    omissions: tuple[Omission, ...] = field(default=(), repr=False)
    """Everything that makes the log incomplete."""
    excerpt: Callable[[str, int, int], list[str]] = field(default=_no_text, repr=False)
    """`excerpt(file, first, last)` gives the JVM's own text in those lines. A log over 1 MB needs `keep_text`."""

    pauses: pl.DataFrame = _table("pauses")  # noqa: RUF009
    phases: pl.DataFrame = _table("phases")  # noqa: RUF009
    cycles: pl.DataFrame = _table("cycles")  # noqa: RUF009
    concurrent_phases: pl.DataFrame = _table("concurrent_phases")  # noqa: RUF009
    heap: pl.DataFrame = _table("heap")  # noqa: RUF009
    stalls: pl.DataFrame = _table("stalls")  # noqa: RUF009
    safepoints: pl.DataFrame = _table("safepoints")  # noqa: RUF009
    samples: pl.DataFrame = _table("samples")  # noqa: RUF009
    ages: pl.DataFrame = _table("ages")  # noqa: RUF009
    printouts: pl.DataFrame = _table("printouts")  # noqa: RUF009
    notices: pl.DataFrame = _table("notices")  # noqa: RUF009
    recording: "Recording | None" = field(default=None, repr=False)
    dumps: "Dumps | None" = field(default=None, repr=False)

    @property
    def traits(self) -> Collector:
        """What the run's collector can do."""
        return traits(self.collector)

    @property
    def format(self) -> Format:
        """What the run's log can tell."""
        return FORMATS[self.dialect]

    @property
    def duration_s(self) -> float | None:
        """The time that the log covers, gaps left out."""
        if self.start is None or self.end is None:
            return None
        return self.end - self.start - sum(gap.end - gap.start for gap in self.gaps)

    @property
    def counted_pauses(self) -> CountedPauses | None:
        """What jstat counted between the first sample and the last, or up to a lone one."""
        if self.samples.height < 2 - self.from_start:
            return None
        counters = self.samples.select("young_count", "full_count", "concurrent_count", "total_s")
        first = (0, 0, 0, 0) if self.from_start else counters.row(0)
        young, full, concurrent, total = ((b or 0) - (a or 0) for a, b in zip(first, counters.row(-1), strict=True))
        if counters["full_count"].count() and not self.samples["eden_share"].count():
            return None  # Shenandoah adds its concurrent work to these counters.
        # With no concurrent counter, JDK 8 files CMS's two short pauses under full.
        vague = not counters["concurrent_count"].count() and self.samples["cause"].str.starts_with("CMS").any()
        return CountedPauses(young + full + concurrent, None if vague else full, round(total, 3))

    @property
    def epoch(self) -> datetime | None:
        """The wall-clock time at `time` 0, as the log's first stamps have it."""
        return self.wall_spans[0].at(0) if self.wall_spans else None

    def wall_clock(self, time: float) -> datetime | None:
        """In the zone that the log had then. A pause's start gives that pause's own stamp."""
        if not self.wall_spans:
            return None
        index = max(bisect_right(self.wall_spans, time, key=lambda span: span.start) - 1, 0)
        span = self.wall_spans[index]
        if self.pauses.height:
            row = min(self.pauses["time"].search_sorted(time), self.pauses.height - 1)
            near, stamp = self.pauses["time"][row], self.pauses["timestamp"].to_physical()[row]
            if stamp is not None and near is not None and abs(stamp / 1000 - near - span.offset_s) < 1:
                span = span._replace(offset_s=stamp / 1000 - near)
        return span.at(time)

    def between(self, start: float | None, end: float | None) -> Self | None:
        """The part of the run in which events began between these times, or None if it has no such part."""
        if self.start is None or self.end is None:
            return None
        low, high = max(self.start, start or self.start), self.end if end is None else min(self.end, end)
        if low > high:
            return None
        inside = pl.col("time").is_between(low, high)
        pauses = self.pauses.filter(inside)
        # A pause that is counted is counted whole.
        high = max([high, *(pauses["time"].tail(1) + pauses["duration_s"].tail(1))])
        first, last = (pauses["number"][0], pauses["number"][-1]) if pauses.height else (0, -1)
        of_pause = pl.col("pause").is_between(first, last)
        to_the_end = high >= self.end
        heap = self.heap.filter(of_pause | (pl.col("pause").is_null() & inside))
        if low > self.start:  # The first row's allocation began before the window did.
            heap = heap.with_columns(allocated_bytes=pl.when(pl.int_range(pl.len()) > 0).then("allocated_bytes"))
        # An omission at either end of the run lies just outside it.
        reach = low if low > self.start else -inf, inf if to_the_end else high
        return replace(
            self,
            start=low,
            end=high,
            gaps=tuple(Gap(max(a, low), min(b, high)) for a, b in self.gaps if a < high and b > low),
            omissions=tuple(each for each in self.omissions if each.touches(*reach)),
            from_start=self.from_start and low == self.start,
            tail_allocated_bytes=self.tail_allocated_bytes if to_the_end else None,
            pauses=pauses,
            phases=_of_pauses(self.phases, first, last),
            cycles=self.cycles.filter(inside),
            concurrent_phases=self.concurrent_phases.filter(inside),
            heap=heap,
            stalls=self.stalls.filter(inside),
            safepoints=self.safepoints.filter(inside),
            samples=self.samples.filter(inside),
            ages=_of_pauses(self.ages, first, last),
            printouts=self.printouts.filter(of_pause | (pl.col("pause").is_null() & to_the_end)),
            notices=self.notices.filter(pl.col("time").is_between(low, high)),
            recording=self.recording and self.recording.between(low, high),
            dumps=self.dumps and self.dumps.between(low, high),
        )


def _of_pauses(table: pl.DataFrame, first: int, last: int) -> pl.DataFrame:
    """A slice, since these tables are the longest and are in the order of their pauses."""
    numbers = table["pause"]
    return table[numbers.search_sorted(first, "left") : numbers.search_sorted(last, "right")]
