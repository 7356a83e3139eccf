"""One JVM, from its start or the start of its log to its exit or the end of its log."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta
from functools import partial
from typing import Any, NamedTuple, Self

import polars as pl

from gcwhy.hotspot.collectors import Collector, traits
from gcwhy.model.formats import FORMATS, Format
from gcwhy.model.tables import conform


class Place(NamedTuple):
    file: str
    line: int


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
    cpus: int | None = None
    memory_bytes: int | None = None
    parallel_workers: int | None = None
    concurrent_workers: int | None = None
    region_bytes: int | None = None
    heap_min_bytes: int | None = None
    heap_initial_bytes: int | None = None
    heap_max_bytes: int | None = None
    generational: bool | None = None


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
    epoch: datetime | None = None
    """The wall-clock time at `time` 0, in the log's own zone."""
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
    excerpt: Callable[[str, int, int], list[str]] = field(default=_no_text, repr=False)
    """`excerpt(file, first, last)` gives those lines with secrets redacted. A log over 1 MB needs `keep_text`."""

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

    def wall_clock(self, time: float) -> datetime | None:
        """Counted from the nearest stamped pause, since uptime and the wall clock drift apart."""
        if self.epoch is None:
            return None
        if self.pauses.height:
            row = min(self.pauses["time"].search_sorted(time), self.pauses.height - 1)
            near, stamp = self.pauses["time"][row], self.pauses["timestamp"].dt.epoch("ms")[row]
            if stamp is not None and near is not None:
                return self.epoch + timedelta(seconds=stamp / 1000 - self.epoch.timestamp() + time - near)
        return self.epoch + timedelta(seconds=time)

    def between(self, start: float | None, end: float | None) -> Self | None:
        """The part of the run in which events began between these times, or None if it has no such part."""
        if self.start is None or self.end is None:
            return None
        low, high = max(self.start, start or self.start), self.end if end is None else min(self.end, end)
        if low > high:
            return None
        inside = pl.col("time").is_between(low, high)
        pauses, cycles = self.pauses.filter(inside), self.cycles.filter(inside)
        # A pause that is counted is counted whole.
        high = max([high, *(pauses["time"] + pauses["duration_s"]).tail(1)])
        of_pause = pl.col("pause").is_in(pauses["number"].implode())
        to_the_end = high >= self.end
        heap = self.heap.filter(of_pause | (pl.col("pause").is_null() & inside))
        return replace(
            self,
            start=low,
            end=high,
            gaps=tuple(Gap(max(a, low), min(b, high)) for a, b in self.gaps if a < high and b > low),
            from_start=self.from_start and low == self.start,
            tail_allocated_bytes=self.tail_allocated_bytes if to_the_end else None,
            pauses=pauses,
            phases=self.phases.filter(of_pause),
            cycles=cycles,
            concurrent_phases=self.concurrent_phases.filter(inside),
            # The first row's allocation began before the window did.
            heap=heap
            if low == self.start
            else heap.with_columns(allocated_bytes=pl.when(pl.int_range(pl.len()) > 0).then("allocated_bytes")),
            stalls=self.stalls.filter(inside),
            safepoints=self.safepoints.filter(inside),
            samples=self.samples.filter(inside),
            ages=self.ages.filter(of_pause),
            printouts=self.printouts.filter(of_pause | (pl.col("pause").is_null() & to_the_end)),
            notices=self.notices.filter(pl.col("time").is_between(low, high)),
        )
