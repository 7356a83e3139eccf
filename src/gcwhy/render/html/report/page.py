"""The report on one or more runs."""

from collections.abc import Iterator
from typing import NamedTuple

from gcwhy.analysis import Summary
from gcwhy.explain.results import LogLine
from gcwhy.explain.vocabulary import event_name, kind_name
from gcwhy.messages import Message, say
from gcwhy.render.html.page import files_label, render
from gcwhy.render.html.report import looks
from gcwhy.render.html.report.results import Report
from gcwhy.render.labels import jvm_label
from gcwhy.units import format_bytes, format_seconds, format_share


class Tile(NamedTuple):
    name: str
    figure: str
    note: str = ""


def _pause_tiles(summary: Summary) -> Iterator[Tile]:
    if summary.throughput is not None:
        window = summary.worst_window
        width = window and window.end_s - window.start_s
        note = say("report.tile.worst", share=window.throughput, width=width) if window else ""
        yield Tile("throughput", format_share(summary.throughput), note)
    if pauses := summary.pauses:
        note = say("report.tile.in_all", total=pauses.total_s)
        full = say("report.tile.full", full=pauses.full_count, total=pauses.total_s) if pauses.full_count else note
        yield Tile("pauses", f"{pauses.count:,}", full if pauses.count else "")
        if pauses.max_s is not None:
            worst = max(pauses.by_cause, key=lambda group: group.max_s or 0)
            yield Tile("longest", format_seconds(pauses.max_s), str(event_name(worst.kind or "", worst.cause)))
        if pauses.p99_s is not None and pauses.count >= 10:
            yield Tile("p99", format_seconds(pauses.p99_s), say("report.tile.median", median=pauses.p50_s))
    if summary.stalls and summary.stalls.count:
        yield Tile("stalls", f"{summary.stalls.count:,}", say("report.tile.in_all", total=summary.stalls.total_s))
    elif summary.concurrent and not summary.pauses:
        yield Tile("cycles", f"{summary.concurrent.count:,}")


def _memory_tiles(summary: Summary) -> Iterator[Tile]:
    limit = summary.heap_limit_bytes
    if summary.live_bytes is not None:
        note = say("report.tile.of_heap", share=summary.live_bytes / limit) if limit else ""
        yield Tile("live", format_bytes(summary.live_bytes), note)
    elif summary.live_at_most_bytes is not None:
        yield Tile("live", f"≤ {format_bytes(summary.live_at_most_bytes)}", say("report.tile.no_floor"))
    if summary.heap_peak_bytes is not None:
        yield Tile("peak", format_bytes(summary.heap_peak_bytes), say("report.tile.of", size=limit) if limit else "")
    for name, size, rate in (
        ("allocated", summary.allocated_bytes, summary.allocation_rate),
        ("promoted", summary.promoted_bytes, summary.promotion_rate),
    ):
        if rate is not None:
            yield Tile(f"{name}_rate", f"{format_bytes(rate)}/s", say("report.tile.size_in_all", size=size))
        elif size is not None:
            yield Tile(name, format_bytes(size))


def _tiles(summary: Summary) -> list[Tile]:
    return [*_pause_tiles(summary), *_memory_tiles(summary)]


def _pieces(line: LogLine) -> Iterator[tuple[str, Message | None]]:
    """A line's text in order, each field with its meaning."""
    done = 0
    for field in line.fields:
        yield line.text[done : field.start], None
        yield line.text[field.start : field.end], field.meaning
        done = field.end
    yield line.text[done:], None


def report_page(report: Report) -> str:
    return render(
        "report.html",
        styles=looks.STYLES,
        scripts=looks.SCRIPTS,
        report=report,
        subject=files_label([file for run in report.runs for file in run.summary.files]),
        jvm_label=jvm_label,
        kind_name=kind_name,
        tiles=_tiles,
        pieces=_pieces,
        looks=looks,
    )
