"""The size of each space around each collection, in the columns of `Run.pauses`."""

import polars as pl

from gcwhy.hotspot.collectors import Collector
from gcwhy.reading.jfr.extract import Tables

_MOMENTS = {"Before GC": "before", "After GC": "after"}


def _column(name: str, moment: str) -> str:
    """`heap_before_bytes`, `heap_after_bytes`, `heap_capacity_before_bytes` and `heap_capacity_bytes`."""
    return f"{name}_bytes" if name.endswith("capacity") and moment == "after" else f"{name}_{moment}_bytes"


def collection_sizes(tables: Tables, collector: Collector) -> pl.DataFrame:
    """One row for each `gc_id`."""
    spaces = tables["heap"].drop("time").unique(["gc_id", "when"], keep="last")
    details = tables["g1_heap"] if collector.young_regions else tables["parallel_heap"]
    for table in (details, tables["metaspace"]):
        spaces = spaces.join(table.drop("time").unique(["gc_id", "when"], keep="last"), ["gc_id", "when"], "left")
    young = pl.col("eden") + pl.col("survivor")
    spaces = spaces.with_columns(young=young, old=(pl.col("heap") - young).clip(0))
    if collector.young_regions:
        room = pl.col("eden_capacity") + pl.col("survivor")
        spaces = spaces.with_columns(young_capacity=room, old_capacity=(pl.col("heap_capacity") - room).clip(0))
    else:
        # As in a GC log, the empty survivor space is no part of the capacity.
        room = pl.col("eden_capacity") + pl.col("survivor_capacity")
        whole = pl.coalesce(room + pl.col("old_capacity"), "heap_capacity")
        spaces = spaces.with_columns(young_capacity=room, heap_capacity=whole)
    names = [name for name in spaces.columns if name not in ("gc_id", "when", "regions")]
    before, after = (
        spaces.filter(when=when).select("gc_id", *(pl.col(name).alias(_column(name, moment)) for name in names))
        for when, moment in _MOMENTS.items()
    )
    return before.join(after, "gc_id").with_columns(
        freed_bytes=pl.col("heap_before_bytes") - pl.col("heap_after_bytes")
    )


def with_promotion(pauses: pl.DataFrame, tables: Tables, collector: Collector) -> pl.DataFrame:
    """`pauses` has the sizes already."""
    young = pl.col("kind") == "young"
    if collector.young_regions:
        copied = tables["copied"].drop("time").unique("gc_id")
        pauses = pauses.join(copied, "gc_id", "left", maintain_order="left")
        # Survivor regions count whole in JDK 8 and 11, so the old generation's growth may say more.
        promoted = pl.max_horizontal(pl.col("copied") - pl.col("survivor_after_bytes"), _old_growth())
    else:
        if tables["parallel_heap"].is_empty() and collector.fixed_generations:
            pauses = _with_generations(pauses, tables, collector)
        promoted = _old_growth()
    return pauses.with_columns(promoted_bytes=pl.when(young).then(promoted.clip(0)))


def _old_growth() -> pl.Expr:
    return pl.col("old_after_bytes") - pl.col("old_before_bytes")


def _with_generations(pauses: pl.DataFrame, tables: Tables, collector: Collector) -> pl.DataFrame:
    """Serial and CMS record only the whole heap. But what a young pause leaves in young is in its table of ages."""
    survivors = tables["ages"].group_by("gc_id").agg(survivors=pl.sum("bytes"))
    pauses = pauses.join(survivors, "gc_id", "left", maintain_order="left")
    old_max = None
    if tables["heap_limits"].height and tables["young_limits"].height:
        old_max = tables["heap_limits"]["heap_max_bytes"][-1] - tables["young_limits"]["young_max"][-1]
    heap_before, heap_after = pl.col("heap_before_bytes"), pl.col("heap_after_bytes")
    old_after = (
        pl.when(pl.col("kind") == "full")
        .then(heap_after.clip(upper_bound=old_max))
        .when(pl.col("failure").is_null())
        .then(heap_after - pl.col("survivors"))
    )
    # Between neighbouring pauses old changes only by objects that bypass eden, which then count as promoted.
    # A concurrent sweep takes a GC id of its own, and may still be running some pauses later.
    old_before = pl.when((pl.col("gc_id").diff() == 1) & pl.lit(not collector.sweeps)).then(old_after.shift())
    fixed = tables["heap_limits"].select(pl.col("heap_initial_bytes") == pl.col("heap_max_bytes")).to_series().all()
    old_capacity = pl.when(heap_after.is_not_null()).then(pl.lit(old_max if fixed else None, pl.Int64))
    return pauses.with_columns(
        old_after_bytes=old_after,
        young_after_bytes=heap_after - old_after,
        survivor_after_bytes=pl.when(pl.col("kind") == "young").then(heap_after - old_after),
        old_before_bytes=old_before,
        young_before_bytes=heap_before - old_before,
        old_capacity_bytes=old_capacity,
        young_capacity_bytes=pl.col("heap_capacity_bytes") - old_capacity,
    )
