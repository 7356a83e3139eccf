"""The figures of one run."""

from dataclasses import dataclass
from datetime import datetime

from gcwhy.analysis.columns import known, per_run
from gcwhy.analysis.cpu import gc_cpu
from gcwhy.analysis.durations import Durations, Pauses, Safepoints, durations, pause_figures, safepoint_figures
from gcwhy.analysis.episodes import Episode, episodes, working_throughput
from gcwhy.analysis.limits import heap_limit
from gcwhy.analysis.liveset import live_at_most, live_set
from gcwhy.analysis.sightings import sightings
from gcwhy.analysis.timeline import Window, mean_rate, throughput, worst_window
from gcwhy.model import Run, Setup


@dataclass(frozen=True)
class Summary:
    """Sizes are bytes, times seconds, shares 0 to 1 and rates bytes a second. What the log cannot tell is None."""

    files: tuple[str, ...]
    stream: str | None
    dialect: str
    jdk: int | None
    jdk_range: tuple[int | None, int | None]
    collector: str | None
    setup: Setup

    clock: str | None
    start_s: float | None
    end_s: float | None
    started_at: datetime | None
    ended_at: datetime | None
    duration_s: float | None
    """Without the log's gaps."""
    gaps: int

    throughput: float | None
    """The share of the time outside GC pauses."""
    working_throughput: float | None
    """The same without the idle episodes. None where there are none."""
    worst_window: Window | None
    episodes: tuple[Episode, ...]
    pauses: Pauses | None
    concurrent: Durations | None
    """Whole concurrent cycles."""
    gc_cpu_s: float | None
    """The CPU time of pauses, and an estimate of that of concurrent work."""
    stalls: Durations | None
    """Threads waiting for memory. Stalls of several threads overlap."""
    relocation_stalls: Durations | None
    safepoints: Safepoints | None

    allocated_bytes: int | None
    promoted_bytes: int | None
    allocation_rate: float | None
    promotion_rate: float | None
    live_bytes: int | None
    """None until the old generation has been collected."""
    live_range_bytes: tuple[int, int] | None
    live_peak_bytes: int | None
    live_at_most_bytes: int | None
    floors: int
    heap_peak_bytes: int | None
    heap_limit_bytes: int | None
    """-Xmx where the log states it, else the largest that the heap was."""
    metaspace_bytes: int | None

    lines: int
    unread_lines: int


def _stalls(run: Run, kind: str) -> Durations | None:
    """A collector that stalls logs it at any level, so no lines mean no stalls."""
    if not run.traits.stalls and not run.arrays.stalls.height:
        return None
    return durations(run.arrays.stalls.take(run.arrays.stalls.text("kind").among(kind)))


def _total(run: Run, column: str) -> int | None:
    sizes = known(run.arrays.heap[column])
    return int(sizes.sum()) if len(sizes) else None


@per_run
def summarize(run: Run) -> Summary:
    allocated = [size for size in (_total(run, "allocated_bytes"), run.tail_allocated_bytes) if size is not None]
    before, metaspace = known(run.arrays.heap["before_bytes"]), known(run.arrays.pauses["metaspace_after_bytes"])
    live, bound, cpu = live_set(run), live_at_most(run), gc_cpu(run)
    return Summary(
        files=run.files,
        stream=run.stream or None,
        dialect=run.dialect,
        jdk=run.jdk,
        jdk_range=run.jdk_range,
        collector=run.collector,
        setup=run.setup,
        clock=run.clock,
        start_s=run.start,
        end_s=run.end,
        started_at=None if run.start is None else run.wall_clock(run.start),
        ended_at=None if run.end is None else run.wall_clock(run.end),
        duration_s=run.duration_s,
        gaps=len(run.gaps),
        throughput=throughput(run),
        working_throughput=working_throughput(run),
        worst_window=worst_window(run),
        episodes=episodes(run),
        pauses=pause_figures(run),
        concurrent=durations(run.arrays.cycles) if run.arrays.cycles.height else None,
        gc_cpu_s=cpu.total_s if cpu else None,
        stalls=_stalls(run, "allocation"),
        relocation_stalls=_stalls(run, "relocation"),
        safepoints=safepoint_figures(run),
        allocated_bytes=sum(allocated) if allocated else None,
        promoted_bytes=_total(run, "promoted_bytes"),
        allocation_rate=mean_rate(run, "allocated_bytes"),
        promotion_rate=mean_rate(run, "promoted_bytes"),
        live_bytes=live.value if live else None,
        live_range_bytes=(live.low, live.high) if live else None,
        live_peak_bytes=live.peak if live else None,
        # A live set that varies was once lower than it usually is.
        live_at_most_bytes=max(bound, live.value) if bound and live else bound,
        floors=len(sightings(run)),
        heap_peak_bytes=int(before.max()) if len(before) else None,
        heap_limit_bytes=heap_limit(run),
        metaspace_bytes=int(metaspace[-1]) if len(metaspace) else None,
        lines=run.lines,
        unread_lines=len(run.unread),
    )
