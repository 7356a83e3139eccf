"""Where a thread was when it called System.gc(), which no event says before JDK 17."""

from functools import partial

import polars as pl

from gcwhy.hotspot.causes import SYSTEM_GC
from gcwhy.reading.jfr.binary import Chunk

SLEEP = "ThreadSleep"
# A collection takes every thread's allocation buffer away, so the caller's very next allocation is recorded.
_WITH_STACKS = ("ObjectAllocationInNewTLAB", "ObjectAllocationOutsideTLAB", SLEEP)
_NEAR_S = 10


def system_gc_operations(tables: dict[str, pl.DataFrame]) -> pl.DataFrame:
    """The operation that makes each such collection names the thread that asked for it."""
    collections = tables["collections"].filter(cause=SYSTEM_GC).select("time").sort("time")
    return collections.join_asof(tables["operations"].select("time", "thread", "thread_id").sort("time"), on="time")


def around_system_gc(chunk: Chunk, tables: dict[str, pl.DataFrame]) -> pl.DataFrame | None:
    """Of each kind of event, the calling thread's last stack before each call and its first after it."""
    if not {"collections", "operations"} <= tables.keys() or SYSTEM_GC not in tables["collections"]["cause"]:
        return None
    calls = system_gc_operations(tables).drop_nulls("thread_id")
    parts = []
    for event in (f"jdk.{name}" for name in _WITH_STACKS):
        if (records := chunk.records(event)).size:
            found = chunk.events(event, records, time="startTime", thread_id="eventThread", stack="stackTrace")
            columns = {"time": chunk.seconds(found["time"]), "thread_id": found["thread_id"], "stack": found["stack"]}
            seen = pl.DataFrame(columns).filter(pl.col("thread_id").is_in(calls["thread_id"].implode())).sort("time")
            nearest = partial(calls.join_asof, seen, on="time", by="thread_id", check_sortedness=False)
            parts += [nearest(strategy="backward", tolerance=_NEAR_S), nearest(strategy="forward", tolerance=_NEAR_S)]
    return pl.concat(parts).select("time", "thread", "stack").drop_nulls("stack") if parts else None
