"""One run for each JVM that the chunks came from."""

from collections.abc import Sequence
from dataclasses import fields
from itertools import pairwise
from typing import Any

import numpy as np
import polars as pl

from gcwhy.messages import Message
from gcwhy.model import Gap, Run, Setup, WallSpan
from gcwhy.model.formats import JFR
from gcwhy.model.omissions import Omission
from gcwhy.model.recording import shaped
from gcwhy.reading.assembly.heap import finish_heap, points_of
from gcwhy.reading.dumps.jvm import release_and_version, safe_flags
from gcwhy.reading.jfr.cycles import with_cycles, with_stops
from gcwhy.reading.jfr.events import EVENTS
from gcwhy.reading.jfr.extract import Extract, Tables, empty
from gcwhy.reading.jfr.pauses import with_pauses
from gcwhy.reading.jfr.samples import memory_of, recording_of
from gcwhy.reading.jfr.sizes import collection_sizes

_COLLECTORS = {
    **dict.fromkeys(("DefNew", "SerialOld"), "serial"),
    **dict.fromkeys(("ParallelScavenge", "ParallelOld"), "parallel"),
    **dict.fromkeys(("ParNew", "ConcurrentMarkSweep"), "cms"),
    **dict.fromkeys(("G1New", "G1Old", "G1Full"), "g1"),
    **dict.fromkeys(("Z", "ZGC Minor", "ZGC Major"), "zgc"),
    "Shenandoah": "shenandoah",
}
_PLACED = ("collections", "pauses", "stalls", "operations", "metaspace_errors", "dump_reasons", "tracked")
SAME_START_S = 5.0
"""The JVM notes its start a moment after its clock has begun to run, and the two clocks drift."""
_LEAST_GAP_S = 1.0


def runs_of(extracts: Sequence[Extract]) -> list[Run]:
    # Two dumps of one recording share chunks, and the later one may have more of the last.
    distinct = {(each.start, _identity(each)): each for each in sorted(extracts, key=lambda each: each.duration_s)}
    frames = [each.tables["frames"] for each in extracts if "frames" in each.tables]
    jvms: list[list[Extract]] = []
    for each in sorted(distinct.values(), key=lambda each: each.start):
        if same := next((chunks for chunks in reversed(jvms) if _same_jvm(chunks, each)), None):
            same.append(each)
        else:
            jvms.append([each])
    all_frames = pl.concat([shaped("frames"), *frames])
    if len({each.file for each in distinct.values()}) > 1 or len(distinct) < len(frames):
        all_frames = all_frames.unique(["stack", "depth"], maintain_order=True)
    return [_run(chunks, all_frames) for chunks in jvms]


def _identity(chunk: Extract) -> tuple[int | None, int | None] | None:
    jvm = chunk.tables.get("jvm")
    return (jvm["pid"][0], jvm["started_ms"][0]) if jvm is not None and jvm.height else None


def _same_jvm(chunks: list[Extract], other: Extract) -> bool:
    known = next(filter(None, map(_identity, chunks)), None)
    if known and (stated := _identity(other)):
        # async-profiler works the start out for itself.
        return known[0] == stated[0] and abs((known[1] or 0) - (stated[1] or 0)) < SAME_START_S * 1000
    return chunks[-1].file == other.file or abs(chunks[-1].clock_start - other.clock_start) < SAME_START_S


def _run(chunks: list[Extract], frames: pl.DataFrame) -> Run:
    epoch, is_uptime = _epoch(chunks)
    tables = _concatenated(chunks, epoch) | {"frames": frames}
    spans = [(each.start - epoch, each.start - epoch + each.duration_s) for each in chunks]
    start, end = spans[0][0], max(end for _, end in spans)
    from_start = is_uptime and bool(tables["collections"]["gc_id"].min() == 0)
    damaged = dict.fromkeys(each.file for each in chunks if each.damaged)
    jdk, version = release_and_version(_last(tables["jvm"]).get("version") or "")
    run = Run(
        files=tuple(dict.fromkeys(each.file for each in chunks)),
        dialect=JFR.name,
        jdk=jdk,
        jdk_range=(jdk, jdk),
        collector=_collector(tables),
        setup=_setup(tables, version),
        clock="uptime" if is_uptime else "wall",
        wall_spans=(WallSpan(0, epoch, 0),),
        start=0.0 if from_start else start,
        end=end,
        gaps=tuple(Gap(a, b) for (_, a), (b, _) in pairwise(spans) if b - a > _LEAST_GAP_S),
        from_start=from_start,
        omissions=tuple(Omission("damaged", Message("recording.incomplete", file=file)) for file in damaged),
        prints_pauses=any(tables[name].height for name in ("collectors", "collections", "pauses")),
        recording=recording_of(tables, start, end),
        dumps=memory_of(tables, epoch),
    )
    sizes = collection_sizes(tables, run.traits)
    run = with_stops(with_cycles(with_pauses(run, tables, sizes), tables, sizes), tables)
    return _with_heap(run) if run.pauses.height or run.cycles.height else run


def _epoch(chunks: list[Extract]) -> tuple[float, bool]:
    """The moment from which times count, and whether that is the JVM's start."""
    first = chunks[0]
    started = next((identity[1] / 1000 for each in chunks if (identity := _identity(each)) and identity[1]), None)
    if started is None or not 0 < started <= first.start + SAME_START_S:
        return first.start, False
    return (first.clock_start if abs(first.clock_start - started) < SAME_START_S else min(started, first.start)), True


def _concatenated(chunks: list[Extract], epoch: float) -> Tables:
    tables = {name: empty(name) for name in EVENTS}
    tables |= {"allocations": shaped("allocations"), "old_objects": shaped("old_objects")}
    tables |= dict.fromkeys(("large", "around"), shaped("calls"))
    for name in tables:
        having = [each for each in chunks if name in each.tables]
        # Each dump reports all the old objects anew.
        parts = [_placed(each, name, epoch) for each in (having[-1:] if name == "old_objects" else having)]
        if parts:
            tables[name] = pl.concat(parts)
        elif name in _PLACED:
            tables[name] = tables[name].with_columns(file=pl.lit(None, pl.String))
    tables["allocations"] = shaped("allocations", tables["allocations"])
    return tables


def _placed(chunk: Extract, name: str, epoch: float) -> pl.DataFrame:
    table = chunk.tables[name].with_columns(pl.col("time") + (chunk.start - epoch))
    return table.with_columns(file=pl.lit(chunk.file)) if name in _PLACED else table


def _last(table: pl.DataFrame) -> dict[str, Any]:
    return table.row(-1, named=True) if table.height else {}


def _collector(tables: Tables) -> str | None:
    """Serial's old collector also serves as the others' last resort, so any other name counts for more."""
    names = {*tables["collectors"]["old"], *tables["collections"]["collector"].unique()}
    found = sorted({_COLLECTORS[name] for name in names if name in _COLLECTORS})
    return next((name for name in found if name != "serial"), found[0]) if found else None


def _setup(tables: Tables, version: str | None) -> Setup:
    jvm, names = _last(tables["jvm"]), {field.name for field in fields(Setup)}
    figures: dict[str, Any] = {"pid": jvm.get("pid")}
    for table in ("collectors", "heap_limits", "cpu", "machine", "container"):
        figures |= {name: value for name, value in _last(tables[table]).items() if name in names and (value or 0) > 0}
    if machine := _last(tables["machine"]).get("memory_bytes"):
        figures["memory_bytes"] = min(machine, figures.get("memory_bytes", machine))  # no limit reads as a huge one
    regions = tables["g1_heap"].join(tables["heap"], ["gc_id", "when"]).filter(pl.col("regions") > 0)
    if regions.height:
        figures["region_bytes"] = regions["heap_capacity"][0] // regions["regions"][0] or None
    kinds = {*tables["collectors"]["old"], *tables["collections"]["collector"].unique()}
    generational = None if "Shenandoah" in kinds or not kinds & _COLLECTORS.keys() else "Z" not in kinds
    return Setup(version=version, flags=safe_flags(jvm.get("arguments") or ""), generational=generational, **figures)


def _with_heap(run: Run) -> Run:
    points = points_of(run)
    if run.traits.young_regions and points.height:
        # A remark's sizes are not recorded, and what it frees would hide allocation.
        eden = run.arrays.pauses["eden_before_bytes"][points["pause"].astype(int) - 1]
        points = points.with_columns(allocated_bytes=np.fmax(points["allocated_bytes"], eden))
    return finish_heap(run, points)
