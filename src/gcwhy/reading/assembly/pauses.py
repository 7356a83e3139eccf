"""The tables of pauses, their phases and their ages."""

from dataclasses import replace
from string import digits

import numpy as np
import polars as pl

from gcwhy.model import Run, conform
from gcwhy.reading.assembly.clock import Clock
from gcwhy.reading.assembly.printouts import Printouts
from gcwhy.reading.assembly.records import Places, Records, series
from gcwhy.reading.assembly.sizes import pause_sizes
from gcwhy.reading.facts import PIECE_SHIFT, Facts, Table

# Table: its figures, and their columns.
_FIGURES = {
    "cpu": {"user": "user_s", "sys": "sys_s", "real": "real_s"},
    "workers": {"workers": "workers"},
    "tenuring": {
        "threshold": "tenuring_threshold",
        "most": "max_tenuring_threshold",
        "desired": "desired_survivor_bytes",
    },
}
_OLDEST = 31  # more than an object header can count
_FAILURE_WORDS = {
    "evacuation": "To-space exhausted",
    "promotion": "Promotion failed",
    "concurrent-mode": "Concurrent mode failure",
}


def with_pauses(run: Run, facts: Facts, records: Records, printouts: Printouts, clock: Clock, places: Places) -> Run:
    """Takes the facts that it uses out of `facts`, so that a large log is not in memory twice."""
    if not len(records):
        return run
    rows = records.pauses
    phases, ages = _phases(facts.pop("phase", Table()), records), _ages(facts.pop("age", Table()), records)
    titles = _with_failures(rows, facts["failure"])
    columns = {name: titles.label(name) for name in ("kind", "cause", "qualifiers", "failure")}
    last = rows.at.copy()
    for name, figures in _FIGURES.items():
        table = facts.pop(name, Table())
        owner = records.owner(table, follows=name == "cpu")
        columns |= {to: series(records.spread(owner, table[of])) for of, to in figures.items() if of in table}
        _extend(last, owner, table)
    sized = rows.at.copy()
    if run.dialect == "legacy":
        owner = records.owner(facts["heap"])
        _extend(last, owner, facts["heap"])
        _extend(sized, owner, facts["heap"])
    first = np.where(records.first >> PIECE_SHIFT == rows.at >> PIECE_SHIFT, records.first, rows.at)
    columns |= {
        "number": pl.Series(np.arange(1, len(rows) + 1, dtype=np.int32)),
        "time": series(clock.begins(rows)),
        "timestamp": series(clock.timestamps(rows), pl.Int64),
        "duration_s": series(rows["duration"].round(9)),
        "gc_id": series(rows["gc"], pl.Int32),
        "turned_full": pl.Series(records.turned_full),
        "end_line": pl.Series(places.lines(last)),
        "sizes_line": pl.Series(places.lines(sized)),
    }
    frame = _beside(places.frame(first), columns)
    if records.turned_full.any():
        frame = frame.with_columns(kind=pl.when("turned_full").then(pl.lit("full")).otherwise("kind"))
    frame = _with_triggers(frame, facts["trigger"], rows)
    frame = _beside(frame, pause_sizes(run, facts, records, printouts))
    return replace(run, pauses=conform("pauses", frame), phases=phases, ages=ages)


def _beside(frame: pl.DataFrame, columns: dict[str, pl.Series]) -> pl.DataFrame:
    return frame.hstack([column.alias(name) for name, column in columns.items()])


def _extend(last: np.typing.NDArray[np.int64], owner: np.typing.NDArray[np.int64], table: Table) -> None:
    """Moves each record's end past the rows that it owns in its own file."""
    rows = (owner >= 0) & (table.at > last[owner]) & (table.at >> PIECE_SHIFT == last[owner] >> PIECE_SHIFT)
    last[owner[rows]] = table.at[rows]


def _with_failures(pauses: Table, failures: Table) -> Table:
    """Some releases report a failure on a line of its own. CMS gives that line its cycle's id."""
    if not len(failures):
        return pauses
    following = np.searchsorted(pauses.at, failures.at)
    owned = following < len(pauses)
    rows, fact, labels = following[owned], pauses["fact"].astype(np.uint32), list(pauses.labels)
    # Each label gets a twin for each kind of failure, since changing a column of text would copy it.
    kinds = np.array([list(_FAILURE_WORDS).index(each["failure"]) for each in failures.labels], np.uint32)
    fact[rows] += len(labels) * (kinds[failures["fact"][owned]] + 1)
    for failure, said in _FAILURE_WORDS.items():
        for each in pauses.labels:
            words = "; ".join(filter(None, (each.get("qualifiers"), said)))
            labels.append(each if each.get("failure") else each | {"failure": failure, "qualifiers": words})
    return Table({"at": pauses.at, "fact": fact}, labels)


def _with_triggers(frame: pl.DataFrame, triggers: Table, pauses: Table) -> pl.DataFrame:
    """Shenandoah gives the cause of a full or degenerated pause on the line before it."""
    if not len(triggers):
        return frame
    latest = np.searchsorted(triggers.at, pauses.at) - 1
    fresh = pl.Series(np.diff(latest, prepend=-1) > 0) & pl.col("kind").is_in(["full", "degenerated"])
    return frame.with_columns(cause=pl.coalesce("cause", pl.when(fresh).then(triggers.label("cause").gather(latest))))


def _phases(phases: Table, records: Records) -> pl.DataFrame:
    owner = records.owner(phases)
    if (owner < 0).any():
        phases, owner = phases.take(owner >= 0), owner[owner >= 0]
    columns = {
        "pause": owner + 1,
        "name": _phase_names(phases),
        "depth": phases.label("depth", pl.Int8),
        "duration_s": np.round(phases["duration"], 9, out=phases["duration"]),
    }
    return conform("phases", pl.DataFrame(columns))


def _phase_names(phases: Table) -> pl.Series:
    """`Post Evacuate Cleanup 1` and `2` have one shape, and so one label."""
    names = phases.label("name", pl.Categorical)
    if "part" not in phases:
        return names
    rows = np.flatnonzero(~np.isnan(phases["part"]))
    stems = names[rows].cast(pl.String).str.strip_chars_end(digits)
    return names.scatter(rows, stems + series(phases["part"][rows], pl.Int64).cast(pl.String))


def _ages(ages: Table, records: Records) -> pl.DataFrame:
    frame = pl.DataFrame({"pause": records.owner(ages) + 1, "age": ages["age"], "bytes": ages["bytes"]})
    return conform("ages", frame.filter(pl.col("pause") > 0, pl.col("age") <= _OLDEST))
