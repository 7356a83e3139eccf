"""Heap printouts: the one at exit, and those around a collection."""

from collections.abc import Iterator

import polars as pl

from gcwhy.explain.fields import annotate
from gcwhy.explain.generations import straight_to_old
from gcwhy.explain.records import read_lines
from gcwhy.explain.results import Explanation, Reason, proven
from gcwhy.explain.spaces import Split, capacities
from gcwhy.explain.story import Row, Story, less
from gcwhy.hotspot.startup import STARTUP
from gcwhy.messages import Message
from gcwhy.units import K


def explain_printouts(story: Story, which: pl.Expr) -> Iterator[Explanation]:
    for rows in story.run.printouts.filter(which).partition_by("printout")[-2:]:
        yield _explain(story, rows.to_dicts())


def _explain(story: Story, rows: list[Row]) -> Explanation:
    spaces: dict[str, Row] = {}
    for row in rows:  # before JDK 8 the permanent generation has an object space too
        spaces.setdefault(row["space"], row)
    first, moment = rows[0], rows[0]["moment"]
    record = read_lines(story.run.excerpt(first["file"], first["line"] - 1, rows[-1]["line"]))
    record[:] = [line for line in record if any(fact.table in ("printout", "space", "setup") for fact in line.facts)]
    return Explanation(
        Message(f"explain.printout.{moment or 'alone'}"),
        lines=annotate(record),
        arithmetic=tuple(_exact(spaces)),
        reasons=tuple(_at_exit(story, spaces)) if moment in ("exit", None) else (),
        background=tuple(_background(story, spaces)),
        where=(Message("explain.line", line=first["line"]),),
    )


def _figure(spaces: dict[str, Row], space: str, name: str = "used") -> int | None:
    size: int | None = spaces[space][f"{name}_bytes"] if space in spaces else None
    return size


def _exact(spaces: dict[str, Row]) -> Iterator[Message]:
    for space in ("eden", "from", "to", "object"):
        if (row := spaces.get(space)) and row["top"] is not None and row["used_bytes"] and row["capacity_bytes"]:
            yield Message(
                "sums.exact",
                space=Message(f"terms.space.{space}"),
                top=f"{row['top']:#x}",
                bottom=f"{row['bottom']:#x}",
                used=row["used_bytes"],
                share=f"{row['used_bytes'] * 1000 // row['capacity_bytes'] / 10}%",
                percent=row["used_percent"],
            )
    eden, survivor = _figure(spaces, "eden"), _figure(spaces, "from")
    if eden and survivor and "young" in spaces:
        yield Message("sums.young_used", young=eden + survivor, eden=eden, survivor=survivor)


def _background(story: Story, spaces: dict[str, Row]) -> Iterator[Message]:
    yield Message("sums.used")
    eden, survivor, young, old = (_figure(spaces, space, "capacity") for space in ("eden", "from", "young", "old"))
    yield from capacities(story, young, old, Split(eden, survivor) if eden and survivor else None)
    if (row := spaces.get("metaspace")) and row["reserved_bytes"]:
        yield Message("sums.metaspace", committed=row["committed_bytes"], reserved=row["reserved_bytes"])


def _at_exit(story: Story, spaces: dict[str, Row]) -> Iterator[Reason]:
    run = story.run
    eden, survivor, old = (_figure(spaces, space) for space in ("eden", "from", "old"))
    last = story.pause(run.pauses["number"][-1]) if run.pauses.height else None
    capacity = _figure(spaces, "eden", "capacity")
    if last:
        if last.kind == "young" and not last.failure and survivor and less(survivor // K * K, last.young.after) == 0:
            yield proven("exit_survivor", size=survivor)
        if eden and 0 in (last.eden.after, last.young.after):
            yield proven("exit_eden", size=eden)
        if last.grain == K and run.traits.fixed_generations:
            yield from straight_to_old(story, last, old, capacity)
    elif survivor:
        yield proven("exit_collected", size=survivor)
    elif not run.cycles.height and (used := eden or _figure(spaces, "heap")):
        yield proven("exit_no_collection" if eden else "exit_no_collection_heap", size=used)
        if run.jdk in STARTUP:
            yield proven("exit_startup", jdk=run.jdk, size=STARTUP[run.jdk].used)
        if run.traits.fixed_generations:
            yield from straight_to_old(story, None, old, capacity)
