"""The tables of concurrent cycles and their phases."""

import re
from typing import Any

import numpy as np
from numpy.typing import NDArray

from gcwhy.model import Arrays, Run, Texts
from gcwhy.model.arrays import Column, Numbers
from gcwhy.reading.assembly.clock import Clock
from gcwhy.reading.assembly.records import Indexes, Places, announced, numbered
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
    rows = _Rows([(table, key(table), figures) for table, figures in parts if len(table)])
    finished, aborted = rows.largest("finished") == 1, rows.largest("aborted") == 1
    kept = np.argsort(rows.first_at, kind="stable")
    if run.collector == "zgc":
        kept = kept[(finished | aborted)[kept]]
    keys, first, last = rows.keys[kept], rows.first_at[kept], rows.last_at[kept]
    columns: dict[str, Column] = {
        **{name: values[kept] for name, values in _figures(rows, clocked=clock.name is not None).items()},
        "number": np.arange(1, len(kept) + 1, dtype=np.int32),
        "kind": rows.label("kind", "cycle").take(kept),
        "cause": rows.label("cause").take(kept),
        "aborted": aborted[kept],
        **places.columns(first),
        # A cycle that goes on in the next file ends, in its own, where it began.
        "end_line": places.lines(np.where(first >> PIECE_SHIFT == last >> PIECE_SHIFT, last, first)),
    }
    if run.format.gc_ids:
        columns["gc_id"] = keys
    if len(facts["marked"]) and not run.setup.generational:
        columns["live_bytes"] = _marked(first, facts["marked"])
    if len(facts["trigger"]):  # Shenandoah gives a cycle's cause on the line before it.
        columns["cause"] = Texts.repeat(None, len(kept)).replaced(*announced(facts["trigger"], "cause", first))
    return run.with_tables(
        cycles=Arrays("cycles", columns), concurrent_phases=_phases(phases, key(phases), keys, clock)
    )


def _phases(phases: Table, own_keys: Indexes, cycle_keys: Indexes, clock: Clock) -> Arrays:
    order = np.argsort(cycle_keys)
    row = np.append(order, -1)[np.searchsorted(cycle_keys, own_keys, sorter=order)]
    columns: dict[str, Column] = {
        "cycle": numbered(np.where(np.append(cycle_keys, -2)[row] == own_keys, row, -1)),
        "time": clock.begins(phases),
        "duration_s": phases["duration"].round(9),
        "name": phases.label("name"),
    }
    return Arrays("concurrent_phases", columns)


class _Rows:
    """The rows of several tables, grouped by their cycle's key. Each method gives a value for each of `keys`."""

    def __init__(self, parts: list[tuple[Table, Indexes, Columns]]) -> None:
        """A table, the key of each of its rows, and the figures that they give."""
        self._parts = parts
        keys = np.concatenate([np.zeros(0, np.int64), *(keys for _, keys, _ in parts)])
        self._order = np.argsort(keys, kind="stable")
        self._starts = np.flatnonzero(np.diff(keys[self._order], prepend=-2))
        self.keys = keys[self._order][self._starts]
        at = self._grouped([table.at for table, _, _ in parts], np.int64)
        self.first_at, self.last_at = (each.reduceat(at, self._starts) for each in (np.minimum, np.maximum))

    def _grouped(self, columns: list[NDArray[Any]], dtype: type) -> NDArray[Any]:
        return np.asarray(np.concatenate([np.zeros(0, dtype), *columns])[self._order])

    def _figure(self, name: str) -> Numbers:
        columns = [np.broadcast_to(figures.get(name, np.nan), len(table)) for table, _, figures in self._parts]
        return self._grouped(columns, np.float64)

    def _one_of(self, values: Numbers, *, first: bool = False) -> Numbers:
        """The last that is known, or the first."""
        rows = np.where(np.isnan(values), np.nan, np.arange(len(values)))
        chosen = (np.fmin if first else np.fmax).reduceat(rows, self._starts)
        row = np.nan_to_num(chosen, nan=-1).astype(np.intp)
        return np.asarray(np.append(values, np.nan)[row])

    def smallest(self, name: str) -> Numbers:
        return np.fmin.reduceat(self._figure(name), self._starts)

    def largest(self, name: str) -> Numbers:
        return np.fmax.reduceat(self._figure(name), self._starts)

    def first(self, name: str) -> Numbers:
        return self._one_of(self._figure(name), first=True)

    def last(self, name: str) -> Numbers:
        return self._one_of(self._figure(name))

    def total(self, name: str) -> Numbers:
        values = self._figure(name)
        known = np.logical_or.reduceat(~np.isnan(values), self._starts)
        return np.where(known, np.add.reduceat(np.nan_to_num(values), self._starts), np.nan)

    def label(self, name: str, default: str | None = None) -> Texts:
        """The last that is known."""
        names, columns = [default], []
        for texts in (table.label(name) for table, _, _ in self._parts):
            columns.append(np.where(texts.known(), texts.codes + np.float64(len(names)), np.nan))
            names += texts.names
        return Texts(np.nan_to_num(self._one_of(self._grouped(columns, np.float64))).astype(np.int32), names)


def _figures(rows: _Rows, *, clocked: bool) -> Columns:
    time, duration = rows.smallest("time"), rows.last("duration")
    if clocked:
        spanned = np.isnan(duration) & (rows.last_at > rows.first_at)
        duration = np.where(spanned, rows.largest("end") - time, duration)
    return {
        "time": time,
        "duration_s": duration.round(9),
        "heap_before_bytes": rows.first("before"),
        "heap_after_bytes": rows.last("after"),
        "heap_capacity_bytes": rows.last("capacity"),
        "workers": rows.largest("workers"),
        **{f"{name}_bytes": rows.total(name) for name in ("live", "freed", "promoted")},
    }


def _live(table: Table, keys: Indexes) -> NDArray[np.float64]:
    """A major collection marks the young generation, perhaps twice, and the old. A minor one cannot know."""
    # What the young collection promoted is not marked again, so the first young figure is the one to add.
    counted = np.zeros(len(table), bool)
    if len(table):
        counted[np.unique(2 * keys + table.having("generation", "O"), return_index=True)[1]] = True
    return np.where(counted & ~table.having("generation", "y"), table["live"], np.nan)


def _marked(cycles_at: Indexes, marked: Table) -> Numbers:
    """As a cycle starts to mark, Shenandoah's pacer prints what the cycle before found live."""
    before = np.searchsorted(cycles_at, marked.at) - 2
    live = np.full(len(cycles_at), np.nan)
    live[before[before >= 0]] = marked["live"][before >= 0]
    return live
