"""The tables of pauses, their phases and their ages."""

from string import digits

import numpy as np

from gcwhy.model import Arrays, Run, Texts
from gcwhy.model.arrays import Column
from gcwhy.reading.assembly.clock import Clock
from gcwhy.reading.assembly.printouts import Printouts
from gcwhy.reading.assembly.records import Places, Records, announced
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
    kind = titles.label("kind")
    if records.turned_full.any():
        kind = kind.replaced(records.turned_full, Texts.repeat("full", len(rows)))
    columns: dict[str, Column] = {
        "kind": kind,
        "cause": _causes(titles, kind, facts["trigger"]),
        "qualifiers": titles.label("qualifiers"),
        "failure": titles.label("failure"),
    }
    last = rows.at.copy()
    for name, figures in _FIGURES.items():
        table = facts.pop(name, Table())
        owner = records.owner(table, follows=name == "cpu")
        columns |= {to: records.spread(owner, table[of]) for of, to in figures.items() if of in table}
        _extend(last, owner, table)
    sized = rows.at.copy()
    if run.dialect == "legacy":
        owner = records.owner(facts["heap"])
        _extend(last, owner, facts["heap"])
        _extend(sized, owner, facts["heap"])
    first = np.where(records.first >> PIECE_SHIFT == rows.at >> PIECE_SHIFT, records.first, rows.at)
    columns |= {
        "number": np.arange(1, len(rows) + 1, dtype=np.int32),
        "time": clock.begins(rows),
        "timestamp": clock.timestamps(rows),
        "duration_s": rows["duration"].round(9),
        "gc_id": rows["gc"],
        "turned_full": records.turned_full,
        **places.columns(first),
        "end_line": places.lines(last),
        "duration_line": places.lines(rows.at),
        "sizes_line": places.lines(sized),
        **pause_sizes(run, facts, records, printouts),
    }
    return run.with_tables(pauses=Arrays("pauses", columns), phases=phases, ages=ages)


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


def _causes(pauses: Table, kind: Texts, triggers: Table) -> Texts:
    """Shenandoah gives the cause of a full or degenerated pause on the line before it."""
    causes = pauses.label("cause")
    if not len(triggers):
        return causes
    fresh, said = announced(triggers, "cause", pauses.at)
    return causes.replaced(fresh & kind.among("full", "degenerated") & ~causes.known(), said)


def _phases(phases: Table, records: Records) -> Arrays:
    owner = records.owner(phases)
    if (owner < 0).any():
        phases, owner = phases.take(owner >= 0), owner[owner >= 0]
    columns: dict[str, Column] = {
        "pause": owner + 1,
        "name": _phase_names(phases),
        "depth": np.array([labels["depth"] for labels in phases.labels], np.int8).take(phases["fact"]),
        "duration_s": np.round(phases["duration"], 9, out=phases["duration"]),
    }
    return Arrays("phases", columns)


def _phase_names(phases: Table) -> Texts:
    """`Post Evacuate Cleanup 1` and `2` have one shape, and so one label."""
    names = phases.label("name")
    if "part" not in phases:
        return names
    rows, count = np.flatnonzero(~np.isnan(phases["part"])), len(names.names)
    pairs, pair = np.unique(phases["part"][rows] * count + names.codes[rows], return_inverse=True)
    added = [f"{phases.labels[int(each % count)]['name'].rstrip(digits)}{each // count:.0f}" for each in pairs]
    codes = names.codes.astype(np.min_scalar_type(count + len(added)))
    codes[rows] = count + pair
    return Texts(codes, [*names.names, *added])


def _ages(ages: Table, records: Records) -> Arrays:
    table = Arrays("ages", {"pause": records.owner(ages) + 1, "age": ages["age"], "bytes": ages["bytes"]})
    return table.take((table["pause"] > 0) & (table["age"] <= _OLDEST))
