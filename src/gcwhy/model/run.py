"""One JVM, from its start or the start of its log to its exit or the end of its log."""

from bisect import bisect_right
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from datetime import datetime
from math import inf
from typing import NamedTuple, Self

import numpy as np
lazy import polars as pl

from gcwhy.hotspot.collectors import Collector, traits
from gcwhy.model.arrays import Arrays, Mask
from gcwhy.model.formats import FORMATS, Format
from gcwhy.model.omissions import Omission, Place
from gcwhy.model.wall_clock import WallSpan
lazy from gcwhy.model.recording import Dumps, Recording

# A dataclass evaluates its annotations, which would load these modules. An alias puts that off.
type _Recording = Recording | None
type _Dumps = Dumps | None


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
    pre_touched: bool | None = None
    """The heap's pages are written to as soon as they are committed."""


class Tables(NamedTuple):
    """They are described in `gcwhy.model.tables`."""

    pauses: Arrays = Arrays("pauses")
    phases: Arrays = Arrays("phases")
    cycles: Arrays = Arrays("cycles")
    concurrent_phases: Arrays = Arrays("concurrent_phases")
    heap: Arrays = Arrays("heap")
    stalls: Arrays = Arrays("stalls")
    safepoints: Arrays = Arrays("safepoints")
    samples: Arrays = Arrays("samples")
    ages: Arrays = Arrays("ages")
    printouts: Arrays = Arrays("printouts")
    notices: Arrays = Arrays("notices")


class _Frame:
    """The table of this attribute's name, as a Polars frame."""

    def __set_name__(self, owner: type, name: str) -> None:
        self._name = name

    def __get__(self, run: Run, owner: type) -> pl.DataFrame:
        table: Arrays = getattr(run.arrays, self._name)
        return table.frame


def _no_text(file: str, first: int, last: int) -> list[str]:
    return []


@dataclass(frozen=True, eq=False)
class Run:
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

    arrays: Tables = field(default=Tables(), repr=False)
    """The tables in NumPy. Whatever `gcwhy LOG` runs reads these, so that it need not import Polars."""
    recording: _Recording = field(default=None, repr=False)
    dumps: _Dumps = field(default=None, repr=False)

    pauses = _Frame()
    phases = _Frame()
    cycles = _Frame()
    concurrent_phases = _Frame()
    heap = _Frame()
    stalls = _Frame()
    safepoints = _Frame()
    samples = _Frame()
    ages = _Frame()
    printouts = _Frame()
    notices = _Frame()

    def with_tables(self, **tables: Arrays | pl.DataFrame) -> Self:
        changed = {name: Arrays.of(name, table) for name, table in tables.items()}
        return replace(self, arrays=self.arrays._replace(**changed))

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
        if self.arrays.samples.height < (1 if self.from_start else 2):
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
        if (pauses := self.arrays.pauses).height:
            row = min(int(pauses["time"].searchsorted(time)), pauses.height - 1)
            near, stamp = pauses.value("time", row), pauses.value("timestamp", row)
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
        tables = self.arrays
        pauses = tables.pauses.take(_within(tables.pauses, "time", low, high))
        began_by = high
        first, last = 0, -1
        if pauses.height:
            first, last = pauses.value("number", 0), pauses.value("number", -1)
            # A pause that is counted is counted whole.
            high = max(high, float(pauses["time"][-1] + pauses["duration_s"][-1]))
        to_the_end = high >= self.end

        def inside(table: Arrays, end: float = began_by) -> Arrays:
            return table.take(_within(table, "time", low, end))

        def of_pauses(table: Arrays, of_none: Mask | bool) -> Arrays:
            return table.take(_within(table, "pause", first, last) | np.isnan(table["pause"]) & of_none)

        heap = of_pauses(tables.heap, _within(tables.heap, "time", low, began_by))
        if low > self.start and heap.height:  # The first row's allocation began before the window did.
            heap = heap.with_columns(allocated_bytes=np.append(np.nan, heap["allocated_bytes"][1:]))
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
            arrays=Tables(
                pauses=pauses,
                phases=_slice_of(tables.phases, first, last),
                cycles=inside(tables.cycles),
                concurrent_phases=inside(tables.concurrent_phases),
                heap=heap,
                stalls=inside(tables.stalls),
                safepoints=inside(tables.safepoints),
                samples=inside(tables.samples),
                ages=_slice_of(tables.ages, first, last),
                printouts=of_pauses(tables.printouts, to_the_end),
                notices=inside(tables.notices, high),
            ),
            recording=self.recording and self.recording.between(low, high),
            dumps=self.dumps and self.dumps.between(low, high),
        )


def _within(table: Arrays, column: str, low: float, high: float) -> Mask:
    values = table[column]
    return (values >= low) & (values <= high)


def _slice_of(table: Arrays, first: int, last: int) -> Arrays:
    """For the longest tables, which are in the order of their pauses."""

    def rows_up_to(pause: int) -> int:
        return bisect_right(range(table.height), pause, key=lambda row: table.value("pause", row))

    return table.take(slice(rows_up_to(first - 1), rows_up_to(last)))
