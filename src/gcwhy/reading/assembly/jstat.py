"""`jstat -gc`, `-gcutil` and `-gccause`: running totals and sizes at intervals, and no single pauses."""

from dataclasses import replace

import numpy as np

from gcwhy.model import Arrays, Run
from gcwhy.reading.assembly.clock import Clock
from gcwhy.reading.assembly.records import Places
from gcwhy.reading.facts import Columns, Facts, Table

_COUNTERS = ("young_count", "young_s", "full_count", "full_s", "concurrent_count", "concurrent_s", "total_s")
_SPACES = ("eden", "old", "metaspace")


def translate(facts: Facts) -> None:
    rows = facts["sample"]
    if "jstat_shifted" in facts and "class_share" in rows:
        names = ("uptime", "s0_share", "s1_share", "eden_share", "old_share", "metaspace_share", "class_share")
        rows.columns |= dict(zip(names, [rows[name] for name in names[1:]], strict=False))
    # A last line that was cut off in its total, or at an earlier column that then looks like one.
    parts = sum(np.nan_to_num(rows[name]) for name in ("young_s", "full_s", "concurrent_s"))
    earlier = np.append(0, rows["total_s"][:-1])
    least = np.maximum(parts, earlier)
    whole = rows["total_s"] >= least - 0.0025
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
    columns["time"] = clock.ends(rows)
    samples = Arrays("samples", {**columns, "cause": rows.label("cause"), **places.columns(rows.at)})
    # One survivor space is always empty, and counts no more here than in a GC log.
    survivor_capacity = np.maximum(rows["s0_capacity"], rows["s1_capacity"])
    young_capacity = rows["eden_capacity"] + survivor_capacity
    in_use = rows["old"] + np.nan_to_num(rows["eden"] + columns["survivor_bytes"])
    heap: Columns = {
        "time": columns["time"],
        "before_bytes": in_use,
        "after_bytes": in_use,
        "capacity_bytes": rows["old_capacity"] + np.nan_to_num(young_capacity),
        "floor": np.zeros(len(rows), bool),
    }
    alone = len(rows) == 1
    return replace(
        run,
        dialect="jstat",
        jdk=None,
        jdk_range=(None, None),
        # A lone sample's totals are of the JVM's whole life.
        start=run.start if alone else samples.value("time", 0),
        from_start=alone,
        prints_pauses=False,
    ).with_tables(samples=samples, heap=Arrays("heap", heap).take(~np.isnan(in_use)))
