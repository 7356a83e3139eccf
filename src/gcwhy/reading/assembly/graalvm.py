"""Native images with the serial collector: `-XX:+PrintGC` and `-XX:+VerboseGC`."""

from dataclasses import replace

import numpy as np

from gcwhy.hotspot.causes import SYSTEM_GC, spellings
from gcwhy.model import Run
from gcwhy.reading.assembly.clock import Clock
from gcwhy.reading.assembly.records import Places
from gcwhy.reading.facts import Facts, Labels, Table


def translate(facts: Facts) -> None:
    pauses = facts["pause"]
    if pauses.having("verbose").any():
        pauses = _joined(pauses, facts.pop("graalvm", Table()))
    facts["pause"] = Table(pauses.columns, [_labels(each) for each in pauses.labels])


def _labels(labels: Labels) -> Labels:
    cause = SYSTEM_GC if labels.get("cause") in spellings("application") else labels.get("cause")
    kind = "full" if labels.get("type") == "complete" else labels.get("kind", "young")
    return labels | {"dialect": "unified", "kind": kind, "cause": cause}


def _joined(rows: Table, afters: Table) -> Table:
    """Before JDK 21, VerboseGC prints an `after` line and then the time taken. PrintGC's line comes just before."""
    verbose = rows.having("verbose")
    columns = {name: rows[name].copy() for name in (*rows.columns, "uptime", "gc")}
    latest = np.searchsorted(afters.at, rows.at) - 1
    told = verbose & (np.diff(latest, prepend=-1) > 0)
    columns["fact"] = columns["fact"].astype(np.int32)
    columns["fact"][told] = afters["fact"][latest[told]].astype(np.int32) + len(rows.labels)
    # The stamps are the machine's, not the program's. Where the epochs show a restart, they span the time it was down.
    for name in ("uptime", "gc") if (np.diff(afters["gc"]) > 0).all() else ():
        columns[name][told] = afters[name].take(latest[told])
    twice = np.flatnonzero(verbose[1:] & ~verbose[:-1])
    for name in ("uptime", "gc", "duration"):
        later = columns[name][twice + 1]
        known = ~np.isnan(later)
        columns[name][twice[known]] = later[known]
    return Table(columns, [*rows.labels, *afters.labels]).take(np.delete(np.arange(len(rows)), twice + 1))


def finish(run: Run, facts: Facts, clock: Clock, places: Places) -> Run:
    return replace(run, dialect="graalvm", collector="native-serial", setup=replace(run.setup, generational=True))
