"""The tables of concurrent cycles and their phases."""

import re
from dataclasses import replace
from typing import Any

import numpy as np
import polars as pl
from numpy.typing import NDArray

from gcwhy.model import Run, conform
from gcwhy.model.tables import nulls
from gcwhy.reading.assembly.clock import Clock
from gcwhy.reading.assembly.records import Indexes, Places, numbered, series
from gcwhy.reading.facts import PIECE_SHIFT, Columns, Facts, Table

# These are timed inside another phase that is timed too.
_INNER = {
    "g1": re.compile("Concurrent (Mark From Roots|Preclean)"),
    "zgc": re.compile("Concurrent (Mark (Follow|Root)|Classes|References|Remap Roots .|Remap Remembered|Relocate .)"),
}
_FIGURES = {"cycle_workers": "workers", "zgc_capacity": "capacity", "zgc_freed": "freed", "zgc_promoted": "promoted"}
"""Tables that give a cycle one figure each."""


def with_cycles(run: Run, facts: Facts, clock: Clock, places: Places) -> Run:
    phases, totals = facts["concurrent"], facts["cycle"]
    if not len(phases) and not len(totals):
        return run
    if inner := _INNER.get(run.collector or ""):
        phases = phases.take(~phases.test(lambda labels: inner.match(labels["name"])))
    openings = phases.at[phases.test(lambda labels: labels.get("opens") or labels["name"] == "Concurrent reset")]

    def key(table: Table) -> NDArray[np.int64]:
        if not run.format.gc_ids:
            return np.searchsorted(openings, table.at, "right")
        return np.asarray(np.nan_to_num(table["gc"], nan=-1), np.int64)

    def timed(table: Table, **more: Any) -> Columns:
        sizes = {name: table[name] for name in ("before", "after", "capacity")}
        return {"time": clock.begins(table), "end": clock.ends(table)} | sizes | more

    live = facts["zgc_live"]
    parts: list[tuple[Table, dict[str, Any]]] = [
        (phases, timed(phases, freed=phases["before"] - phases["after"])),
        (totals, timed(totals, duration=totals["duration"], finished=1)),
        (facts["cycle_start"], timed(facts["cycle_start"])),
        (facts["abort"], {"aborted": 1}),
        *((facts[table], {name: facts[table][name]}) for table, name in _FIGURES.items()),
        (live, {"live": _live(live, key(live))}),
    ]
    rows = _stacked([(table, key(table), figures) for table, figures in parts if len(table)])
    cycles = _merge(rows, clocked=clock.name is not None)
    if run.collector == "zgc":
        cycles = cycles.filter(pl.col("finished") | pl.col("aborted"))
    if len(facts["marked"]) and not run.setup.generational:
        cycles = _with_marked(cycles, facts["marked"])
    cycles = _with_causes(cycles, facts["trigger"])
    keys = cycles["key"].to_numpy()
    added = [
        *places.frame(cycles["at"].to_numpy()),
        pl.Series("number", np.arange(1, len(keys) + 1, dtype=np.int32)),
        pl.Series("end_line", _end_lines(cycles, places)),
    ]
    if run.format.gc_ids:
        added.append(cycles["key"].alias("gc_id"))
    return replace(
        run, cycles=conform("cycles", cycles.hstack(added)), concurrent_phases=_phases(phases, key(phases), keys, clock)
    )


def _phases(phases: Table, own_keys: Indexes, cycle_keys: Indexes, clock: Clock) -> pl.DataFrame:
    order = np.argsort(cycle_keys)
    row = np.append(order, -1)[np.searchsorted(cycle_keys, own_keys, sorter=order)]
    columns = {
        "cycle": numbered(np.where(np.append(cycle_keys, -2)[row] == own_keys, row, -1)),
        "time": series(clock.begins(phases)),
        "duration_s": series(phases["duration"].round(9)),
        "name": phases.label("name", pl.Categorical),
    }
    return conform("concurrent_phases", pl.DataFrame(columns))


def _stacked(parts: list[tuple[Table, Indexes, Columns]]) -> pl.DataFrame:
    """The rows of all these tables, each with its cycle's key and the figures that it gives."""
    columns = {
        "key": pl.Series(np.concatenate([keys for _, keys, _ in parts] or [np.zeros(0, np.int64)])),
        "at": pl.Series(np.concatenate([table.at for table, _, _ in parts] or [np.zeros(0, np.int64)])),
    }
    for name in ("kind", "cause"):
        columns[name] = pl.concat([table.label(name) for table, _, _ in parts] or [nulls(pl.String(), 0)])
    ends = np.cumsum([0, *(len(table) for table, _, _ in parts)])
    for name in ("time", "end", "duration", "before", "after", "finished", "aborted", "live", *_FIGURES.values()):
        values = np.full(ends[-1], np.nan)
        for (_, _, figures), rows in zip(parts, map(slice, ends, ends[1:]), strict=True):
            if name in figures:
                values[rows] = figures[name]
        columns[name] = pl.Series(values == 1) if name in ("finished", "aborted") else series(values)
    return pl.DataFrame(columns)


def _end_lines(cycles: pl.DataFrame, places: Places) -> NDArray[np.int64]:
    """A cycle that goes on in the next file ends, in its own, where it began."""
    first, last = cycles["at"].to_numpy(), cycles["last"].to_numpy()
    return places.lines(np.where(first >> PIECE_SHIFT == last >> PIECE_SHIFT, last, first))


def _live(table: Table, keys: Indexes) -> NDArray[np.float64]:
    """A major collection marks the young generation, perhaps twice, and the old. A minor one cannot know."""
    # What the young collection promoted is not marked again, so the first young figure is the one to add.
    counted = np.zeros(len(table), bool)
    if len(table):
        counted[np.unique(2 * keys + table.having("generation", "O"), return_index=True)[1]] = True
    return np.where(counted & ~table.having("generation", "y"), table["live"], np.nan)


def _with_marked(cycles: pl.DataFrame, marked: Table) -> pl.DataFrame:
    """As a cycle starts to mark, Shenandoah's pacer prints what the cycle before found live."""
    before = np.searchsorted(cycles["at"].to_numpy(), marked.at) - 2
    live = np.full(cycles.height, np.nan)
    live[before[before >= 0]] = marked["live"][before >= 0]
    return cycles.with_columns(live_bytes=series(live))


def _merge(rows: pl.DataFrame, *, clocked: bool) -> pl.DataFrame:
    def total(name: str) -> pl.Expr:
        return pl.when(pl.col(name).count() > 0).then(pl.col(name).sum())

    def last(name: str) -> pl.Expr:
        return pl.col(name).last(ignore_nulls=True)

    return (
        rows.group_by("key")
        .agg(
            at=pl.col("at").min(),
            last=pl.col("at").max(),
            time=pl.col("time").min(),
            end=pl.col("end").max(),
            duration=last("duration"),
            kind=last("kind"),
            cause=last("cause"),
            aborted=pl.col("aborted").any(),
            finished=pl.col("finished").any(),
            heap_before_bytes=pl.col("before").first(ignore_nulls=True),
            heap_after_bytes=last("after"),
            heap_capacity_bytes=last("capacity"),
            workers=pl.col("workers").max(),
            live_bytes=total("live"),
            freed_bytes=total("freed"),
            promoted_bytes=total("promoted"),
        )
        .with_columns(
            pl.col("kind").fill_null("cycle"),
            duration_s=pl.coalesce(
                "duration", pl.when(pl.col("last") > pl.col("at")).then(pl.col("end") - pl.col("time"))
            )
            if clocked
            else "duration",
        )
        .with_columns(pl.col("duration_s").round(9))
        .sort("at")
    )


def _with_causes(cycles: pl.DataFrame, triggers: Table) -> pl.DataFrame:
    """Shenandoah gives a cycle's cause on the line before it."""
    if not len(triggers):
        return cycles
    latest = np.searchsorted(triggers.at, cycles["at"].to_numpy()) - 1
    fresh = pl.Series(np.diff(latest, prepend=-1) > 0)
    return cycles.with_columns(cause=pl.when(fresh).then(triggers.label("cause").gather(latest)))
