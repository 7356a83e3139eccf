"""A recording's pauses, named and counted as the GC log of the same JVM has them."""

from typing import Any

import polars as pl

from gcwhy.hotspot import releases
from gcwhy.hotspot.causes import ALLOCATION_FAILURE
from gcwhy.hotspot.collectors import Collector
from gcwhy.model import Run
from gcwhy.reading.grammar.titles import bracketed, pause_labels, slug
from gcwhy.reading.jfr.extract import Tables
from gcwhy.reading.jfr.sizes import with_promotion

_WHOLE_COLLECTION = "GC Pause"
_YOUNG_COLLECTORS = ("DefNew", "ParNew", "ParallelScavenge", "G1New")
_FULL_COLLECTORS = ("SerialOld", "ParallelOld", "G1Full")
_KINDS = {"Initial Mark": "initial-mark", "Final Mark": "remark", "GC remark": "remark", "GC cleanup": "cleanup"}
_G1_TYPES = {"Initial Mark": "Concurrent Start", "During Mark": "Normal"}
_FAILURES = {
    "evacuation": "Evacuation Failure",
    "promotion": "promotion failed",
    "concurrent-mode": "concurrent mode failure",
}
_SIZED_KINDS = ("young", "mixed", "full", "degenerated")
_BACK_TO_BACK_S = 0.005
_NANOSECONDS = 1e9


def with_pauses(run: Run, tables: Tables, sizes: pl.DataFrame) -> Run:
    pauses = _named(tables)
    if pauses.is_empty():
        return run
    # A marking pause has the id of its cycle, whose sizes are not the pause's.
    pauses = pauses.with_columns(sized=pl.when(pl.col("kind").is_in(_SIZED_KINDS)).then("gc_id"))
    pauses = pauses.join(sizes.rename({"gc_id": "sized"}), "sized", "left", maintain_order="left")
    pauses = _with_failures(pauses, tables, run.traits)
    if run.traits.turns_full and releases.NESTED_FULL_PAUSE.surely(run.jdk_range):
        pauses = _nest_full_pauses(pauses)
    elif run.traits.turns_full and releases.SERIAL_LOGS_REFUSED_YOUNG.surely(run.jdk_range):
        pauses = _with_refused_young(pauses)
    pauses = _with_cpu_times(with_promotion(pauses, tables, run.traits), tables["cpu_times"])
    pauses = pauses.join(tables["thresholds"].drop("time").unique("gc_id"), "gc_id", "left", maintain_order="left")
    pauses = pauses.with_row_index("number", 1).with_columns(
        pl.col("duration_s").round(9),
        pl.col("turned_full").fill_null(False)
        if "turned_full" in pauses.columns
        else pl.lit(False).alias("turned_full"),
        grain_bytes=1,
        timestamp=pl.lit(run.epoch) + pl.duration(microseconds=pl.col("time") * 1e6),
    )
    numbers = pauses.select("time", "gc_id", pause="number", end=pl.col("time") + pl.col("duration_s"))
    phases = tables["phases"].sort("time").join_asof(numbers, on="time").filter(pl.col("time") <= pl.col("end"))
    ages = tables["ages"].filter(pl.col("bytes") > 0).join(numbers.unique("gc_id"), "gc_id").sort("pause", "age")
    return run.with_tables(
        pauses=pauses,
        phases=phases.with_columns(depth=0),
        ages=ages,
    )


def _named(tables: Tables) -> pl.DataFrame:
    collections = tables["collections"].unique("gc_id")
    pauses = tables["pauses"]
    if pauses.is_empty():  # custom settings may leave the pauses out, and keep the collections
        stopping = collections.filter(pl.col("collector").is_in(_YOUNG_COLLECTORS + _FULL_COLLECTORS))
        pauses = stopping.select("time", "gc_id", "file", duration_s="paused_s", name=pl.lit(_WHOLE_COLLECTION))
    pauses = pauses.drop_nulls(["name", "duration_s"])
    pauses = pauses.join(collections.select("gc_id", "collector", "cause"), "gc_id", "left")
    pauses = pauses.join(tables["g1_types"].select("gc_id", "type").unique("gc_id"), "gc_id", "left")
    keys = ["name", "collector", "cause", "type"]
    titles = [{**row, **_labels(**row)} for row in pauses.select(keys).unique().to_dicts()]
    labels = pl.DataFrame(titles, dict.fromkeys([*keys, "kind", "stated_cause", "qualifiers"], pl.String))
    pauses = pauses.join(labels, keys, nulls_equal=True).with_columns(cause="stated_cause")
    # A collection that the recording's start or end cut in two has no name.
    return pauses.drop_nulls("kind").sort("time")


def _labels(name: str, collector: str | None, cause: str | None, type: str | None) -> dict[str, Any]:
    if name == _WHOLE_COLLECTION:
        kind = "young" if collector in _YOUNG_COLLECTORS else "full" if collector else None
        words = [_G1_TYPES.get(type, type)] if type and kind == "young" else []
    else:
        kind = _KINDS.get(name) or slug(name.split("(")[0].removeprefix("Pause "))
        words = bracketed(name)
        cause = cause if kind == "full" else None
    labels = pause_labels(kind, words) if kind else {"kind": None, "qualifiers": None}
    return {"kind": labels["kind"], "stated_cause": cause, "qualifiers": labels["qualifiers"]}


def _with_failures(pauses: pl.DataFrame, tables: Tables, collector: Collector) -> pl.DataFrame:
    """A concurrent mode failure has the id of the cycle that it ends, so it is placed by its time."""
    full = pauses.filter(kind="full").select("gc_id", time=pl.col("time") + pl.col("duration_s"))
    abandoned = (
        tables["concurrent-mode"]
        .select("time")
        .sort("time")
        .join_asof(full.sort("time"), on="time", strategy="forward")
    )
    failed = {"evacuation": tables["evacuation"], "promotion": tables["promotion"], "concurrent-mode": abandoned}
    if not collector.sweeps:  # G1 records one too when a full pause interrupts its marking, but logs none
        del failed["concurrent-mode"]
    failure = pl.coalesce(
        pl.when(pl.col("sized").is_in(rows["gc_id"].implode())).then(pl.lit(name)) for name, rows in failed.items()
    )
    words = pl.concat_str("qualifiers", failure.replace(_FAILURES), separator="; ", ignore_nulls=True)
    return pauses.with_columns(failure=failure, qualifiers=words.replace("", None))


def _nest_full_pauses(pauses: pl.DataFrame) -> pl.DataFrame:
    """A young collection and the full one that it led to are one pause, as these releases log them."""
    follows_young = (
        (pl.col("kind") == "full")
        & (pl.col("kind").shift() == "young")
        & (pl.col("heap_before_bytes") == pl.col("heap_after_bytes").shift())
        & (pl.col("time") - (pl.col("time") + pl.col("duration_s")).shift() < _BACK_TO_BACK_S)
    )
    pauses = pauses.with_columns(turned_full=follows_young.fill_null(False))

    def from_young(name: str, value: pl.Expr) -> pl.Expr:
        return pl.when("turned_full").then(value).otherwise(name).alias(name)

    starts = ["time", "gc_id", *(name for name in pauses.columns if name.endswith("before_bytes"))]
    both = pl.concat_str(pl.col("qualifiers").shift(), "qualifiers", separator="; ", ignore_nulls=True)
    return pauses.with_columns(
        *(from_young(name, pl.col(name).shift()) for name in starts),
        from_young("duration_s", pl.col("time").diff() + pl.col("duration_s")),
        from_young("freed_bytes", pl.col("freed_bytes").shift() + pl.col("freed_bytes")),
        from_young("failure", pl.coalesce("failure", pl.col("failure").shift())),
        from_young("qualifiers", both.replace("", None)),
    ).filter(~pl.col("turned_full").shift(-1, fill_value=False))


def _with_refused_young(pauses: pl.DataFrame) -> pl.DataFrame:
    """A young collection that is found unsafe does no work. The log has a pause for it, a recording only its id."""
    skipped_an_id = (pl.col("gc_id").diff() == 2) & (pl.col("kind") == "full") & (pl.col("cause") == ALLOCATION_FAILURE)
    refused = pauses.filter(skipped_an_id, pl.col("failure").is_null()).select(
        *("time", "cause", "file", "heap_before_bytes", "heap_capacity_bytes"),
        gc_id=pl.col("gc_id") - 1,
        kind=pl.lit("young"),
        duration_s=0.0,
        heap_after_bytes="heap_before_bytes",
        freed_bytes=0,
    )
    return pl.concat([refused, pauses], how="diagonal_relaxed").sort("time", maintain_order=True)


def _with_cpu_times(pauses: pl.DataFrame, cpu_times: pl.DataFrame) -> pl.DataFrame:
    """From JDK 20 on, they are recorded as each pause ends."""
    times = cpu_times.select(pl.col("user_s", "sys_s", "real_s") / _NANOSECONDS, end="time").sort("end")
    ends = pauses.with_columns(end=(pl.col("time") + pl.col("duration_s")).cum_max())
    return ends.join_asof(times, on="end", strategy="nearest", tolerance=_BACK_TO_BACK_S)
