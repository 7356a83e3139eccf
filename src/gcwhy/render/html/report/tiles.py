"""The main figures of a run, or of a stretch of it."""

from collections.abc import Iterator

from gcwhy.analysis import Summary
from gcwhy.explain.vocabulary import event_name
from gcwhy.messages import Message
from gcwhy.render.html.report.links import Links
from gcwhy.render.html.report.results import Tile
from gcwhy.units import format_bytes, format_seconds, format_share

_FEWEST_FOR_P99 = 10


def _note(name: str, **figures: object) -> Message:
    return Message(f"report.tile.{name}", **figures)


def _pause_tiles(summary: Summary, links: Links) -> Iterator[Tile]:
    if summary.throughput is not None:
        tile = Tile("throughput", format_share(summary.throughput))
        if window := summary.worst_window:
            note = _note("worst", share=window.throughput, width=window.end_s - window.start_s)
            tile = tile._replace(note=note, link=links.to_stretch("paused", window.start_s, window.end_s))
        yield tile
    if summary.working_throughput is not None:
        yield Tile("working", format_share(summary.working_throughput), _note("not_idle"))
    if pauses := summary.pauses:
        total = _note("full" if pauses.full_count else "in_all", full=pauses.full_count, total=pauses.total_s)
        yield Tile("pauses", f"{pauses.count:,}", total if pauses.count else None)
        if pauses.max_s is not None and pauses.longest:
            worst = max(pauses.by_cause, key=lambda group: group.max_s or 0)
            name = event_name(worst.kind or "", worst.cause)
            yield Tile("longest", format_seconds(pauses.max_s), name, links.to_pause(pauses.longest.number))
        if pauses.p99_s is not None and pauses.count >= _FEWEST_FOR_P99:
            yield Tile("p99", format_seconds(pauses.p99_s), _note("median", median=pauses.p50_s))
    if summary.stalls and summary.stalls.count:
        yield Tile("stalls", f"{summary.stalls.count:,}", _note("in_all", total=summary.stalls.total_s))
    elif summary.concurrent and not summary.pauses:
        yield Tile("cycles", f"{summary.concurrent.count:,}")


def _memory_tiles(summary: Summary) -> Iterator[Tile]:
    limit = summary.heap_limit_bytes
    if summary.live_bytes is not None:
        note = _note("of_heap", share=summary.live_bytes / limit) if limit else None
        yield Tile("live", format_bytes(summary.live_bytes), note)
    elif summary.live_at_most_bytes is not None:
        yield Tile("live", f"≤ {format_bytes(summary.live_at_most_bytes)}", _note("no_floor"))
    if summary.heap_peak_bytes is not None:
        yield Tile("peak", format_bytes(summary.heap_peak_bytes), _note("of", size=limit) if limit else None)
    for name, size, rate in (
        ("allocated", summary.allocated_bytes, summary.allocation_rate),
        ("promoted", summary.promoted_bytes, summary.promotion_rate),
    ):
        if rate is not None:
            yield Tile(f"{name}_rate", f"{format_bytes(rate)}/s", _note("size_in_all", size=size))
        elif size is not None:
            yield Tile(name, format_bytes(size))


def _cpu_tiles(summary: Summary) -> Iterator[Tile]:
    if summary.gc_cpu_s:
        note = _note("of_core", share=summary.gc_cpu_s / summary.duration_s) if summary.duration_s else None
        yield Tile("cpu", format_seconds(summary.gc_cpu_s), note)


def tiles(summary: Summary, links: Links) -> tuple[Tile, ...]:
    return *_pause_tiles(summary, links), *_cpu_tiles(summary), *_memory_tiles(summary)
