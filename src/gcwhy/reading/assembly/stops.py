"""The tables of stops other than GC pauses: allocation stalls and safepoints."""

import numpy as np
import polars as pl

from gcwhy.model import conform
from gcwhy.reading.assembly.clock import Clock
from gcwhy.reading.assembly.records import Places, Records, series
from gcwhy.reading.facts import Facts, Table

_ROUNDING_S = 0.00001
GC_OPERATIONS = (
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
    ended = np.searchsorted(records.pauses.at, rows.at)
    holds_a_pause = np.diff(ended, prepend=0) > 0
    # Any operation may run a collection, as a class histogram does. With no name to go by, the order must tell.
    long_enough = rows["duration"] + _ROUNDING_S >= np.append(np.inf, records.pauses["duration"])[ended]
    gc = operation.str.contains(GC_OPERATIONS).fill_null(pl.Series(holds_a_pause)) | pl.Series(
        holds_a_pause & long_enough
    )
    frame = _timed(rows, clock, places).with_columns(reach_s=series(rows["reach"].round(9)), operation=operation, gc=gc)
    return conform("safepoints", frame)
