"""`jstat -gc`, `-gcutil` and `-gccause`: running totals and sizes at intervals, and no single pauses."""

from dataclasses import replace

import numpy as np
import polars as pl

from gcwhy.model import Run, conform
from gcwhy.reading.assembly.clock import Clock
from gcwhy.reading.assembly.records import Places, series
from gcwhy.reading.facts import Facts, Table

_COUNTERS = ("young_count", "young_s", "full_count", "full_s", "concurrent_count", "concurrent_s", "total_s")
_SPACES = ("eden", "old", "metaspace")


def translate(facts: Facts) -> None:
    rows = facts["sample"]
    if "jstat_shifted" in facts and "class_share" in rows:
        names = ("uptime", "s0_share", "s1_share", "eden_share", "old_share", "metaspace_share", "class_share")
        rows.columns |= dict(zip(names, [rows[name] for name in names[1:]], strict=False))
    # A last line that was cut off in its total, or at an earlier column that then looks like one.
    parts = sum(np.nan_to_num(rows[name]) for name in ("young_s", "full_s", "concurrent_s"))
    whole = rows["total_s"] >= np.maximum(parts, np.append(0, rows["total_s"][:-1])) - 0.0025
    if len(rows) > 1 and not whole[-1]:
        facts["unread"] = Table({name: rows[name][-1:] for name in ("at", "fact")}, rows.labels)
        facts["sample"] = rows.take(slice(-1))


def finish(run: Run, facts: Facts, clock: Clock, places: Places) -> Run:
    rows = facts["sample"]
    columns = {name: rows[name] for name in _COUNTERS}
    with np.errstate(invalid="ignore", divide="ignore"):
        for space in _SPACES:
            used, capacity = rows[space], rows[f"{space}_capacity"]
            share = rows[f"{space}_share"] / 100 if f"{space}_share" in rows else used / capacity
            columns |= {f"{space}_bytes": used, f"{space}_capacity_bytes": capacity, f"{space}_share": share}
    columns["survivor_bytes"] = rows["s0"] + rows["s1"]
    samples = places.frame(rows.at).with_columns(
        rows.label("cause"),
        time=series(clock.ends(rows)),
        **{name: series(each, pl.Int64 if name.endswith("bytes") else pl.Float64) for name, each in columns.items()},
    )
    # One survivor space is always empty, and counts no more here than in a GC log.
    young_capacity = rows["eden_capacity"] + np.maximum(rows["s0_capacity"], rows["s1_capacity"])
    in_use = series(rows["old"] + np.nan_to_num(rows["eden"] + columns["survivor_bytes"]), pl.Int64)
    room = series(rows["old_capacity"] + np.nan_to_num(young_capacity), pl.Int64)
    heap = samples.select("time", before_bytes=in_use, after_bytes=in_use, capacity_bytes=room, floor=False)
    alone = len(rows) == 1
    return replace(
        run,
        dialect="jstat",
        jdk=None,
        jdk_range=(None, None),
        # A lone sample's totals are of the JVM's whole life.
        start=run.start if alone else samples["time"][0],
        from_start=alone,
        prints_pauses=False,
        samples=conform("samples", samples),
        heap=conform("heap", heap.drop_nulls("after_bytes")),
    )
