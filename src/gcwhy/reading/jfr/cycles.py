"""A recording's concurrent cycles, and the stops other than GC pauses."""

import numpy as np
import polars as pl

from gcwhy.model import Run
from gcwhy.reading.assembly.stops import GC_OPERATIONS
from gcwhy.reading.jfr.extract import Tables

_KINDS = {
    "G1Old": "cycle",
    "ConcurrentMarkSweep": "cycle",
    "Z": "cycle",
    "Shenandoah": "cycle",
    "ZGC Minor": "minor",
    "ZGC Major": "major",
}
_END = pl.col("time") + pl.col("duration_s")


def with_cycles(run: Run, tables: Tables, sizes: pl.DataFrame) -> Run:
    """`run` has its pauses and its recording."""
    cycles = tables["collections"].filter(pl.col("collector").is_in(list(_KINDS))).unique("gc_id")
    stopped = run.pauses.filter(pl.col("kind").is_in(["full", "degenerated"]))
    cycles = cycles.join(stopped.select(pl.col("gc_id").cast(pl.Int64)), "gc_id", "anti").sort("time")
    if cycles.is_empty():
        return run
    cycles = cycles.with_row_index("number", 1).with_columns(kind=pl.col("collector").replace(_KINDS))
    if run.traits.moves_concurrently:
        cycles = cycles.join(sizes, "gc_id", "left", maintain_order="left")
        cycles = cycles.with_columns(freed_bytes=_freed(run, cycles))
    else:
        # These cycles state the cause of the pause that began them, or none. One with no remark was called off.
        remarked = pl.col("gc_id").is_in(run.pauses.filter(kind="remark")["gc_id"].cast(pl.Int64).implode())
        cycles = cycles.with_columns(cause=None, aborted=~remarked)
    # Shenandoah also records the parts of its phases.
    phases = (
        tables["concurrent"].sort("time").filter(pl.col("time") >= _END.cum_max().shift().fill_null(0).over("gc_id"))
    )
    phases = phases.join(cycles.select("gc_id", cycle="number"), "gc_id", maintain_order="left")
    return run.with_tables(cycles=cycles, concurrent_phases=phases)


def _freed(run: Run, cycles: pl.DataFrame) -> pl.Series:
    """No event says what a cycle freed, but the samples' weights add up to all that was allocated meanwhile."""
    if run.recording is None or run.recording.allocations.is_empty():
        return pl.Series(dtype=pl.Int64).clear(cycles.height)
    starts, ends = (column.to_numpy() for column in cycles.select("time", end=_END))
    allocated = run.recording.allocated_by(ends) - run.recording.allocated_by(starts)
    freed = (cycles["freed_bytes"].cast(pl.Float64).to_numpy() + allocated).clip(0)
    # Minor cycles run during a major one, and what they free is theirs.
    minor = (cycles["kind"] == "minor").to_numpy()
    by_minors = np.append(0, np.nan_to_num(freed[minor]).cumsum())
    meanwhile = by_minors[ends[minor].searchsorted(ends)] - by_minors[ends[minor].searchsorted(starts)]
    return pl.Series(np.where(minor, freed, freed - meanwhile).clip(0)).cast(pl.Int64, strict=False)


def with_stops(run: Run, tables: Tables) -> Run:
    by_safepoint = tables["operations"].filter(stops=1).sort("time").group_by("safepoint", maintain_order=True)
    operations = by_safepoint.agg(pl.col("operation", "file").first(), end=_END.max())
    safepoints = tables["safepoints"].select("time", "safepoint", reach_s="duration_s").join(operations, "safepoint")
    # A histogram or a heap dump collects first, and that pause must not count twice.
    pauses = run.pauses.select(paused="time").drop_nulls().sort("paused")
    safepoints = safepoints.sort("time").join_asof(pauses, left_on="time", right_on="paused", strategy="forward")
    safepoints = safepoints.with_columns(
        duration_s=(pl.col("end") - pl.col("time")).clip(0),
        gc=pl.col("operation").str.contains(GC_OPERATIONS) | (pl.col("paused") < pl.col("end")).fill_null(False),
    )
    stalls = tables["stalls"].with_columns(kind=pl.lit("allocation"))
    errors = pl.concat(
        [
            tables["metaspace_errors"].head(1).with_columns(detail=pl.lit("Metaspace")),
            tables["dump_reasons"].filter(pl.col("reason").str.contains("Out of Memory")).head(1),
        ],
        how="diagonal",
    )
    return run.with_tables(
        safepoints=safepoints.sort("time"),
        stalls=stalls.sort("time"),
        notices=errors.head(1).with_columns(kind=pl.lit("out-of-memory")),
    )
