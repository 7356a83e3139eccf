"""The tables of what happens beside collections: stalls, safepoints and notices."""

import numpy as np
import polars as pl

from gcwhy.model import conform
from gcwhy.reading.assembly.clock import Clock
from gcwhy.reading.assembly.records import Places, Records, series
from gcwhy.reading.facts import Facts, Table
from gcwhy.reading.secrets import redact

_GC_OPERATIONS = (
    "^(G1|CMS_|CGC_|Shenandoah|[XZ](Mark|Relocate|Operation|Verify)|GenCollect|Serial(GC)?Collect|Parallel(GC|Collect))"
    "|CollectForMetadataAllocation"
)


def _timed(table: Table, clock: Clock, places: Places) -> pl.DataFrame:
    return places.frame(table.at).with_columns(
        time=series(clock.begins(table)), duration_s=series(table["duration"].round(9))
    )


def stalls(facts: Facts, clock: Clock, places: Places) -> pl.DataFrame:
    if not len(rows := facts["stall"]):
        return conform("stalls")
    kind, thread = rows.label("kind").str.to_lowercase(), rows.text().str.extract(r" Stall \((.*)\) \d")
    return conform("stalls", _timed(rows, clock, places).with_columns(kind=kind, thread=thread))


def safepoints(facts: Facts, records: Records, clock: Clock, places: Places) -> pl.DataFrame:
    if not len(rows := facts["safepoint"]):
        return conform("safepoints")
    operation, entered = rows.label("operation"), facts["operation"]
    if len(entered):
        latest = np.searchsorted(entered.at, rows.at) - 1
        named = pl.when(pl.Series(np.diff(latest, prepend=-1) > 0)).then(entered.label("operation").gather(latest))
        operation = pl.select(pl.coalesce(operation, named)).to_series()
    # With no name to go by, a safepoint is a GC's if a pause ended since the one before.
    holds_a_pause = np.diff(np.searchsorted(records.pauses.at, rows.at), prepend=0) > 0
    gc = operation.str.contains(_GC_OPERATIONS).fill_null(pl.Series(holds_a_pause))
    frame = _timed(rows, clock, places).with_columns(reach_s=series(rows["reach"].round(9)), operation=operation, gc=gc)
    return conform("safepoints", frame)


def notices(facts: Facts, clock: Clock, places: Places) -> pl.DataFrame:
    if not len(rows := facts["notice"]):
        return conform("notices")
    error = rows.text().str.extract(r'OutOfMemoryError: ([^"\\]{1,200})').str.strip_chars()
    kinds = error.drop_nulls().unique()
    error = error.replace(kinds, [redact(kind) for kind in kinds]) if len(kinds) else error
    frame = _timed(rows, clock, places).with_columns(
        rows.label("kind"), detail=error.fill_null(rows.label("detail")), value=series(rows["value"])
    )
    # The log counts this request in words.
    words = pl.col("kind") == "gc-locker-retry"
    return conform("notices", frame.with_columns(value=pl.when(words).then(pl.col("value") * 8).otherwise("value")))
