"""OpenJ9's and IBM Java 7+'s `-verbose:gc`. A pause is one `<exclusive-start>` to `<exclusive-end>`."""

import html
from dataclasses import replace
from typing import Any

import numpy as np
import polars as pl
from numpy.typing import NDArray

from gcwhy.hotspot.causes import ALLOCATION_FAILURE, SYSTEM_GC
from gcwhy.model import Arrays, Run
from gcwhy.reading.assembly.clock import Clock
from gcwhy.reading.assembly.records import Places
from gcwhy.reading.facts import Facts, Labels, Table
from gcwhy.reading.secrets import redact

_POLICIES = {"scavenge": "gencon", "partial gc": "balanced", "global mark phase": "balanced"}
_KINDS = {"scavenge": "young", "partial gc": "young", "global mark phase": "global-mark"}
_FULL = ("global", "global garbage collect")
# Every element takes the next id, and only a few concurrent ones stand between two pauses.
_LOST_IDS = 20


class _Elements:
    """The elements, each with the pause that it stands in."""

    def __init__(self, rows: Table, pauses: Table) -> None:
        self.rows, self.pauses = rows, pauses
        self.following = np.searchsorted(pauses.at, rows.at)
        opens = self.named("exclusive-start")
        began = np.zeros(len(pauses) + 1, np.int64)
        began[self.following[opens]] = rows.at[opens]
        self.began = began[:-1]
        """0 where the log lacks a pause's start."""
        self.inside = (self.following < len(pauses)) & (rows.at >= began[self.following])

    def named(self, element: str, *types: str) -> NDArray[np.bool_]:
        return self.rows.test(lambda each: each["element"] == element and (not types or each.get("type") in types))

    def one(self, chosen: NDArray[np.bool_], *, first: bool = False) -> NDArray[np.int64]:
        """For each pause, the last chosen row in it or the first, or -1."""
        rows = np.flatnonzero(chosen & self.inside)[:: -1 if first else 1]
        found = np.full(len(self.pauses), -1)
        found[self.following[rows]] = rows
        return found

    def values(self, name: str, rows: NDArray[np.int64]) -> NDArray[np.float64]:
        return np.asarray(np.append(self.rows[name], np.nan)[rows])

    def total(self, name: str, chosen: NDArray[np.bool_]) -> NDArray[np.float64]:
        rows = chosen & self.inside
        sums = np.bincount(self.following[rows], self.rows[name][rows], len(self.pauses))
        return np.where(self.one(chosen) >= 0, sums, np.nan)


def translate(facts: Facts) -> None:
    pauses = facts["pause"]
    if not len(pauses):
        return
    elements = _Elements(facts.pop("openj9", Table()), pauses)
    rows, opens = elements.rows, elements.named("exclusive-start")
    # Pauses get GC ids as HotSpot's have: one apart, unless some are lost.
    first_id = elements.values("gc", elements.one(opens))
    lost = np.append(False, first_id[1:] - pauses["gc"][:-1] > _LOST_IDS)
    ids = np.cumsum(np.where(lost, _LOST_IDS, 1.0))

    def of_pauses(**columns: NDArray[Any]) -> Table:
        return Table({"at": pauses.at, "fact": np.zeros(len(pauses), np.int32), "gc": ids, **columns}, [{}])

    def of_rows(chosen: NDArray[np.bool_], *names: str, **labels: Any) -> Table:
        columns = {name: rows[name][chosen] for name in ("at", "fact", *names)}
        columns["gc"] = np.where(elements.inside, np.append(ids, np.nan)[elements.following], np.nan)[chosen]
        return Table(columns, [labels | {"name": each.get("type", "")} for each in rows.labels])

    sizes = _sizes(elements)
    ended, operations = elements.named("gc-end"), elements.named("gc-op")
    facts["pause"] = _titled(elements, pauses.columns | {"gc": ids} | sizes.pop("heap"))
    facts.update({space: of_pauses(**columns) for space, columns in sizes.items()})
    facts["start"] = of_rows(opens)
    facts["phase"] = of_rows(operations & elements.inside, "duration", depth=0)
    facts["cpu"] = of_pauses(
        at=pauses.at + 1, **{name: elements.total(name, ended) for name in ("user", "sys", "real")}
    )
    facts["workers"] = of_rows(ended & elements.inside, "workers")
    facts["tenuring"] = of_rows(elements.named("scavenger-info") & elements.inside, "threshold")
    if (between := operations & ~elements.inside).any():
        concurrent = facts["concurrent"] = of_rows(between, "duration", "wall")
        _, first, cycle = np.unique(rows["gc"][between], return_index=True, return_inverse=True)
        concurrent.columns["gc"] = ids.take(elements.following[between], mode="clip")[first][cycle]


def _sizes(elements: _Elements) -> dict[str, dict[str, NDArray[np.float64]]]:
    """OpenJ9 counts the empty half of the nursery as in use. That is left out here, as it is from HotSpot's sizes."""
    rows, snapshots = elements.rows, np.flatnonzero(elements.named("mem-info"))
    sizes: dict[str, dict[str, NDArray[np.float64]]] = {space: {} for space in ("heap", "young", "old", "eden")}
    for moment, element in (("before", "gc-start"), ("after", "gc-end")):
        opener = elements.one(elements.named(element), first=moment == "before")
        snapshot = np.where((opener >= 0) & np.isin(opener + 1, snapshots), opener + 1, -1)
        # Row -1 is the place of what no snapshot owns.
        owner = np.append(snapshots, -1)[np.searchsorted(snapshots, np.arange(len(rows))) - 1]
        parts = {"heap": snapshot}
        for name in ("nursery", "survivor", "tenure", "eden"):
            part, found = np.flatnonzero(elements.named("mem", name) & (owner >= 0)), np.full(len(rows) + 1, -1)
            found[owner[part]] = part
            parts[name] = found[snapshot]
        total = {name: elements.values("total", part) for name, part in parts.items()}
        used = {name: total[name] - elements.values("free", part) for name, part in parts.items()}
        for figure, values in ((moment, used), ("capacity" + "_before" * (moment == "before"), total)):
            reserve = np.nan_to_num(values["survivor"])
            sizes["heap"][figure], sizes["young"][figure] = values["heap"] - reserve, values["nursery"] - reserve
            sizes["old"][figure], sizes["eden"][figure] = values["tenure"], values["eden"]
    return {space: each for space, each in sizes.items() if space == "heap" or not np.isnan(each["before"]).all()}


def _titled(elements: _Elements, columns: dict[str, NDArray[Any]]) -> Table:
    """The pauses with their kinds and causes, worked out once for each combination of the elements that tell them."""
    named = elements.named
    signs = {
        "first": elements.one(named("gc-start") | named("gc-end"), first=True),
        "last": elements.one(named("gc-start") | named("gc-end")),
        "cycle": elements.one(named("cycle-start")),
        "request": elements.one(named("sys-start")),
        "percolated": elements.one(named("percolate-collect")),
        "failed": elements.one(named("copy-failed")),
        "taxed": elements.one(named("allocation-taxation")),
        "due": elements.one(named("concurrent-global-final") | named("concurrent-collection-start")),
        "marked": elements.one(named("gc-op", "card-cleaning")),
    }
    known = sorted({each.get("type", "") for each in elements.rows.labels})
    code = np.array([known.index(each.get("type", "")) for each in elements.rows.labels], int)
    codes = np.append(code[elements.rows["fact"]], -1)[np.stack(list(signs.values()), axis=1)]
    combinations, fact = np.unique(codes, axis=0, return_inverse=True)
    labels = [
        _labels({sign: known[each] for sign, each in zip(signs, combination, strict=True) if each >= 0})
        for combination in combinations.tolist()
    ]
    return Table(columns | {"fact": fact.ravel().astype(np.int32)}, labels)


def _labels(signs: dict[str, str]) -> Labels:
    last = signs.get("last")
    if last in _FULL:
        # One that only finishes a concurrent mark is the policy working as meant.
        kind = "global" if "marked" in signs or "due" in signs else "full"
    else:
        kind = _KINDS.get(last, "-".join(last.split())) if last else "kickoff" if "cycle" in signs else "exclusive"
    # Whatever has none of these causes follows an `<af-start>`, whose thread ids would make too many shapes.
    cause = "Allocation Taxation" if "taxed" in signs else ALLOCATION_FAILURE if last else None
    if "request" in signs:
        cause = SYSTEM_GC if signs["request"] in ("explicit", "") else signs["request"]
    elif "due" in signs:
        cause = "Concurrent Mark"
    return {
        "dialect": "unified",
        "vm": "openj9",
        "collector": _POLICIES.get(signs.get("first", "")),
        "grain": 1,
        "kind": kind,
        "cause": cause,
        "qualifiers": signs.get("percolated"),
        "failure": "promotion" if "failed" in signs else None,
        "turned_full": kind == "full" and signs["first"] not in _FULL,
    }


def finish(run: Run, facts: Facts, clock: Clock, places: Places) -> Run:
    # Redacted as whole lines, where the quotes show how far a value goes.
    lines = filter(None, dict.fromkeys(facts["openj9_flag"].text()))
    flags = (html.unescape(redact(line).partition('name="')[2].partition('"')[0]) for line in lines)
    # A cycle of one phase lasts as long as that does.
    phases = run.concurrent_phases.unique("cycle", keep="first")
    only_phase = pl.col("number").replace_strict(phases["cycle"], phases["duration_s"], default=None)
    run = replace(
        run,
        dialect="openj9",
        setup=replace(
            run.setup,
            flags=tuple(flags),
            generational=None if run.collector is None else run.collector in _POLICIES.values(),
        ),
        # Metronome sums up its many short pauses, so the few that it prints whole would mislead.
        prints_pauses=run.collector != "metronome",
    ).with_tables(
        pauses=Arrays("pauses") if run.collector == "metronome" else run.pauses.with_columns(_no_id()),
        cycles=run.cycles.with_columns(_no_id(), pl.col("duration_s").fill_null(only_phase)),
    )
    if not (run.heap.height and run.pauses.height):
        return run.with_tables(heap=Arrays("heap"))
    floor = pl.col("floor") | (run.pauses["kind"].gather(run.heap["pause"] - 1) == "global")
    return run.with_tables(heap=run.heap.with_columns(floor=floor))


def _no_id() -> pl.Expr:
    return pl.lit(None, pl.Int32).alias("gc_id")
