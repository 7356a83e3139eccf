"""What a recording says of the application's code, and of memory outside the heap."""

import polars as pl

from gcwhy.model.recording import Dumps, Recording, shaped
from gcwhy.reading.dumps.tracking import area_of
from gcwhy.reading.jfr.callers import system_gc_operations
from gcwhy.reading.jfr.extract import Tables


def recording_of(tables: Tables, start: float, end: float) -> Recording:
    allocations = [tables["allocations"], shaped("allocations", _without_backlog(tables["samples"]))]
    calls = {
        "system-gc": tables["system_gc"] if tables["system_gc"].height else system_gc_operations(tables),
        "around-system-gc": tables["around"],
        "large": tables["large"],
        "stall": tables["stalls"],
    }
    return Recording(
        start,
        end,
        allocations=pl.concat(allocations).sort("time"),
        old_objects=shaped("old_objects", tables["old_objects"]).sort("time"),
        calls=pl.concat(shaped("calls", rows.with_columns(kind=pl.lit(kind))) for kind, rows in calls.items()).sort(
            "time"
        ),
        frames=tables["frames"],
        throttled=tables["samples"].height > 0,
    )


def _without_backlog(samples: pl.DataFrame) -> pl.DataFrame:
    """A thread's first sample weighs all that the thread allocated before the recording began."""
    weight = pl.col("weight_bytes")
    capped = pl.min_horizontal(weight, weight.median().cast(pl.Int64))
    first = pl.col("thread_id").is_first_distinct()
    return samples.sort("time").with_columns(weight_bytes=pl.when(first).then(capped).otherwise(weight).clip(0))


def memory_of(tables: Tables, epoch: float) -> Dumps | None:
    """One snapshot for each second in which anything was measured."""
    tracked = tables["tracked"].group_by("time", "file", area=area_of(pl.col("category"))).agg(pl.sum("bytes"))
    sizes = {
        "heap": tables["heap"].rename({"heap_capacity": "bytes"}),
        "metaspace": tables["metaspace"].rename({"metaspace_capacity": "bytes"}),
        "direct": tables["direct"],
        "resident": tables["resident"],
    }
    parts = [rows.with_columns(area=pl.lit(area), tracked=False) for area, rows in sizes.items()]
    rows = pl.concat(shaped("memory", part) for part in (tracked.with_columns(tracked=True), *parts))
    if rows.is_empty():
        return None
    second = pl.col("time").floor()
    rows = rows.sort("time").filter(pl.struct(second, "area", "tracked").is_last_distinct()).drop_nulls("bytes")
    return Dumps(memory=shaped("memory", rows.with_columns(snapshot=second.rle_id(), stamp=pl.col("time") + epoch)))
