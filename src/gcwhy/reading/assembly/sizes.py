"""The size of every space around each pause: what the log prints, then what follows from that."""

from typing import Any

import numpy as np

from gcwhy.model import SPACES, Run
from gcwhy.reading.assembly.printouts import Printouts
from gcwhy.reading.assembly.records import Records
from gcwhy.reading.facts import Columns, Facts, Table
from gcwhy.units import K

_FIGURES = ("before", "after", "capacity_before", "capacity")
_UNKNOWN = np.float64("nan")


class Sizes(dict[str, Any]):
    """Columns by name, such as `old_after`. A column that no pause has is one NaN, which costs nothing."""

    def __missing__(self, name: str) -> Any:
        return _UNKNOWN

    def fill(self, name: str, values: Any) -> None:
        """Only where it is still unknown."""
        if np.ndim(values):
            self[name] = np.where(np.isnan(self[name]), values, self[name]) if name in self else values

    def override(self, name: str, rows: Any, values: Any) -> None:
        if np.ndim(values) and np.any(rows):
            self[name] = np.where(rows & ~np.isnan(values), values, self[name])


def pause_sizes(run: Run, facts: Facts, records: Records, printouts: Printouts) -> Columns:
    sizes = _printed(run, facts, records)
    pauses = records.pauses
    if run.collector == "serial" and run.dialect == "unified":
        _return_borrowed(sizes, pauses)
    _from_printouts(sizes, printouts, records)
    if run.traits.young_regions:
        _derive_g1(sizes, pauses)
    else:
        _derive_generations(sizes, records, legacy=run.dialect == "legacy")
    sizes.fill("freed", sizes["heap_before"] - sizes["heap_after"])
    return {f"{name}_bytes": values for name, values in sizes.items()}


def _printed(run: Run, facts: Facts, records: Records) -> Sizes:
    sizes = Sizes({f"heap_{name}": records.pauses[name] for name in _FIGURES if name in records.pauses})
    if "before" in records.pauses:
        sizes["grain"] = records.pauses.numbers("grain")
    for space in (*SPACES, "archive"):
        table = facts.pop(space, Table())
        owner = records.owner(table)
        # What is left of a record whose start is lost says nothing of the pause before it.
        owner[table.having("loose")] = -1
        if (still := table.having("still")).any():
            table.columns["before"] = np.where(still, table["after"], table["before"])
        unit = (run.setup.region_bytes or np.nan) if table.having("regions").any() else 1
        for name in [name for name in _FIGURES if name in table]:
            values = records.spread(owner, table.columns.pop(name), first="before" in name)
            values *= unit
            sizes.fill(f"{space}_{name}", values)
        if space == "heap" and len(table):
            sizes.fill("grain", records.spread(owner, table.numbers("grain")))
    for name in ("before", "after"):
        if f"archive_{name}" in sizes:
            sizes[f"old_{name}"] = sizes[f"old_{name}"] + np.nan_to_num(sizes.pop(f"archive_{name}"))
    return sizes


def _return_borrowed(sizes: Sizes, pauses: Table) -> None:
    """Where a full pause follows a young one at once, JDK 13 to 22 print one set of sizes across the two."""
    bare = pauses.having("kind", "young") & np.isnan(sizes["young_before"])
    borrower = np.append(False, bare[:-1]) & pauses.having("kind", "full") & ~(np.diff(pauses["gc"], prepend=0) > 1)
    if borrower.any():
        for name in [name for name in sizes if name.endswith("before") and not name.startswith("heap")]:
            sizes[name] = np.where(np.roll(borrower, -1), np.roll(sizes[name], -1), sizes[name])
            sizes[name][borrower] = np.nan


def _from_printouts(sizes: Sizes, printouts: Printouts, records: Records) -> None:
    for name, moment, owner, used, capacity in printouts.around_pauses():
        space = "survivor" if name == "from" else name
        if (owner >= 0).any():
            sizes.fill(f"{space}_{moment}", records.spread(owner, np.floor(used / K) * K))
            if space != "metaspace":
                sizes.fill(f"{space}_capacity" + "_before" * (moment == "before"), records.spread(owner, capacity))


def _derive_g1(sizes: Sizes, pauses: Table) -> None:
    for name in ("before", "after"):
        sizes.fill(f"young_{name}", sizes[f"eden_{name}"] + sizes[f"survivor_{name}"])
        sizes.fill(f"young_capacity{'_before' * (name == 'before')}", _g1_young_capacity(sizes, name))
        sizes.fill(f"old_{name}", np.maximum(sizes[f"heap_{name}"] - sizes[f"young_{name}"], 0))
    sizes.fill("old_capacity", np.maximum(sizes["heap_capacity"] - sizes["young_capacity"], 0))
    # Legacy sizes are rounded to four digits and hide humongous objects, so a young pause can seem to shrink old.
    grown = np.maximum(sizes["old_after"] - sizes["old_before"], 0)
    sizes.override("promoted", pauses.having("kind", "young"), grown)


def _g1_young_capacity(sizes: Sizes, moment: str) -> Any:
    return sizes["eden_capacity" + "_before" * (moment == "before")] + sizes[f"survivor_{moment}"]


def _derive_generations(sizes: Sizes, records: Records, *, legacy: bool) -> None:
    if legacy:
        # These print the young generation as it was midway, or the old one.
        midway = records.turned_full | records.pauses.having("kind", "remark")
        sizes.override("old_before", midway, sizes["heap_before"] - sizes["young_before"])
        sizes.override("young_after", records.turned_full, sizes["heap_after"] - sizes["old_after"])
    # The summary line is rounded to M, and its parts only to K. Before and after must be rounded alike.
    exact = not legacy and ~np.isnan(sum(sizes[f"{s}_{at}"] for s in ("young", "old") for at in ("before", "after")))
    sizes.override("grain", exact, sizes["young_after"] * 0 + K)
    for name in _FIGURES:
        heap, young, old = (f"{space}_{name}" for space in ("heap", "young", "old"))
        sizes.override(heap, exact, sizes[young] + sizes[old])
        sizes.fill(heap, sizes[young] + sizes[old])
        sizes.fill(old, np.maximum(sizes[heap] - sizes[young], 0))
        sizes.fill(young, np.maximum(sizes[heap] - sizes[old], 0))
    _derive_promotion(sizes, records)


def _derive_promotion(sizes: Sizes, records: Records) -> None:
    young = records.pauses.having("kind", "young") & ~records.turned_full
    # A young pause that succeeds empties eden.
    emptied = young & (sizes["young_after"] < sizes["young_before"]) & ~records.pauses.having("failure")
    if "eden_after" not in sizes:
        sizes.override("survivor_after", emptied, sizes["young_after"])
        sizes.override("eden_after", emptied, sizes["young_after"] * 0)
    promoted = sizes["young_before"] - sizes["young_after"] - (sizes["heap_before"] - sizes["heap_after"])
    collects = young | ((records.pauses.having("kind", "full", "remark") | records.turned_full) & (promoted > 0))
    sizes.override("promoted", collects, np.maximum(promoted, 0))
