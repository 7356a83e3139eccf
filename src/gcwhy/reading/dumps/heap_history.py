"""The last collections that a crash file lists, each as a printout of the heap before it and one after."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import pairwise
from typing import Any

import polars as pl

from gcwhy.model import Run
from gcwhy.reading.assembly.heap import with_heap
from gcwhy.reading.dumps.snapshots import DumpText
from gcwhy.reading.grammar import State, read_line
from gcwhy.units import K

_EVENT = re.compile(
    r"^ ?Event: (?P<time>\d{1,12}[.,]\d+) (?:GC heap \w+\n\{?Heap|\{heap) (?P<moment>[Bb]efore|[Aa]fter) GC"
    r" invocations=\d+ \(full (?P<full>\d{1,12})\):\n(?P<spaces>(?:(?! ?Event:)[ S].*\n){1,20})",
    re.MULTILINE,
)
_MOST_EVENTS = 1000


@dataclass
class Printout:
    used: dict[str, int] = field(default_factory=dict)
    capacity: dict[str, int] = field(default_factory=dict)
    """Committed, for metaspace."""
    collector: str | None = None


def read_printout(lines: str) -> Printout:
    found = Printout()
    for line in lines.splitlines():
        for fact in read_line(line[:500], State())[0]:
            if fact.table != "space":
                continue
            sizes = {
                name: int(float(line[figure.start : figure.end].rstrip("BKMG").replace(",", ".")) * figure.scale)
                for name, figure in fact.figures.items()
                if name in ("used", "capacity", "committed") and figure.form != "extent"
            }
            space, capacity = fact.labels["space"], sizes.get("committed", sizes.get("capacity", 0))
            percent = fact.figures.get("percent")
            found.used[space] = capacity * int(line[percent.start : percent.end]) // 100 if percent else sizes["used"]
            found.capacity[space] = capacity
            found.collector = fact.labels.get("collector") or found.collector
    for figures in (found.used, found.capacity):
        if "young" in figures and "old" in figures:
            figures["heap"] = figures["young"] + figures["old"]
    return found


def with_history(run: Run, source: DumpText) -> Run:
    """A crash file states no causes."""
    events = list(_EVENT.finditer(source.text))[-_MOST_EVENTS:]
    collector = run.collector or (read_printout(events[0]["spaces"]).collector if events else None)
    run = replace(run, collector=collector)
    rows = pl.DataFrame(list(_collections(run, source, events)), infer_schema_length=None)
    if rows.is_empty():
        return run
    rows = rows.with_row_index("number", 1)
    last_end = rows["time"][-1] + rows["duration_s"][-1]
    run = replace(run, clock="uptime", start=rows["time"][0], end=max(run.end or 0, last_end))
    if run.traits.moves_concurrently:
        cycles = rows.with_columns(kind=pl.lit("cycle"), freed_bytes=None)
        return with_heap(run.with_tables(cycles=cycles))
    return with_heap(replace(run, prints_pauses=True).with_tables(pauses=rows))


def _collections(run: Run, source: DumpText, events: list[re.Match[str]]) -> Iterator[dict[str, Any]]:
    earlier_count = None
    for first, second in pairwise(events):
        if (first["moment"].lower(), second["moment"].lower()) != ("before", "after"):
            earlier_count = int(first["full"])
            continue
        before, after = read_printout(first["spaces"]), read_printout(second["spaces"])
        if "heap" not in before.used or "heap" not in after.used:
            continue
        # Parallel counts a collection before it prints the first of the two.
        count_before = earlier_count if run.traits.scavenges_before_full else int(first["full"])
        full = _looks_full(before, after) if count_before is None else int(second["full"]) > count_before
        if run.traits.young_regions:  # G1 also counts a pause that starts marking, which leaves survivors
            full = full and " 0 survivors" in second["spaces"]
        start, end = (float(event["time"].replace(",", ".")) for event in (first, second))
        row: dict[str, Any] = {
            "time": start,
            "duration_s": round(max(end - start, 0), 3),
            "kind": "full" if full else "young",
            "turned_full": False,
            "grain_bytes": K,
            "freed_bytes": before.used["heap"] - after.used["heap"],
            "file": source.file,
            "line": source.line_at(first.start()),
            "end_line": source.line_at(second.end() - 1),
        }
        for space in {"heap", "young", "old", "metaspace"} & before.used.keys() & after.used.keys():
            row[f"{space}_before_bytes"], row[f"{space}_after_bytes"] = before.used[space], after.used[space]
            row[f"{space}_capacity_bytes"] = after.capacity[space]
        if not full and "old_before_bytes" in row:
            row["promoted_bytes"] = max(row["old_after_bytes"] - row["old_before_bytes"], 0)
        yield row


def _looks_full(before: Printout, after: Printout) -> bool:
    """A young collection empties eden, leaves survivors, and takes nothing from old."""
    shrank = after.used.get("old", 0) < before.used.get("old", 0)
    return shrank or after.used.get("eden", 0) > 0 or after.used.get("young") == 0
