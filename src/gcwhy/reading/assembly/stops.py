"""The tables of stops other than GC pauses: allocation stalls and safepoints."""

import re

import numpy as np

from gcwhy.model import Arrays, Texts
from gcwhy.model.arrays import Column
from gcwhy.reading.assembly.clock import Clock
from gcwhy.reading.assembly.records import Places, Records, announced
from gcwhy.reading.facts import Facts, Table

_ROUNDING_S = 0.00001
GC_OPERATIONS = (
    "^(G1|CMS_|CGC_|Shenandoah|[XZ](Mark|Relocate|Operation|Verify)|GenCollect|Serial(GC)?Collect|Parallel(GC|Collect))"
    "|CollectForMetadataAllocation"
)


def _timed(table: Table, clock: Clock, places: Places) -> dict[str, Column]:
    return places.columns(table.at) | {"time": clock.begins(table), "duration_s": table["duration"].round(9)}


def stalls(facts: Facts, clock: Clock, places: Places) -> Arrays:
    if not len(rows := facts["stall"]):
        return Arrays("stalls")
    kind = Texts(rows["fact"], [labels["kind"].lower() for labels in rows.labels])
    return Arrays("stalls", _timed(rows, clock, places) | {"kind": kind, "thread": rows.extract(r" Stall \((.*)\) \d")})


def safepoints(facts: Facts, records: Records, clock: Clock, places: Places) -> Arrays:
    if not len(rows := facts["safepoint"]):
        return Arrays("safepoints")
    operation = rows.label("operation")
    if len(entered := facts["operation"]):
        fresh, named = announced(entered, "operation", rows.at)
        operation = operation.replaced(fresh & ~operation.known(), named)
    ended = np.searchsorted(records.pauses.at, rows.at)
    holds_a_pause = np.diff(ended, prepend=0) > 0
    # Any operation may run a collection, as a class histogram does. With no name to go by, the order must tell.
    long_enough = rows["duration"] + _ROUNDING_S >= np.append(np.inf, records.pauses["duration"])[ended]
    gc = operation.test(re.compile(GC_OPERATIONS).search) | holds_a_pause & (long_enough | ~operation.known())
    own: dict[str, Column] = {"reach_s": rows["reach"].round(9), "operation": operation, "gc": gc}
    return Arrays("safepoints", _timed(rows, clock, places) | own)
