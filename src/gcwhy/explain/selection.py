"""The few collections of a long log that are worth reading, and a count of the rest."""

from collections.abc import Iterator
from typing import NamedTuple

import polars as pl

from gcwhy.explain.events import cause_meaning
from gcwhy.explain.results import CauseCount
from gcwhy.explain.story import MARKING, Row
from gcwhy.explain.vocabulary import event_name
from gcwhy.messages import Message
from gcwhy.model import Run

_MOST_TALLIES = 12


class Pick(NamedTuple):
    rank: int
    """Lower matters more."""
    duration_s: float
    number: int
    is_cycle: bool
    why: Message


def counts_cycles(run: Run) -> bool:
    """Where a log prints no pauses, its collections are its cycles."""
    return not run.pauses.height


def collections_of(run: Run) -> pl.DataFrame:
    return run.cycles if counts_cycles(run) else run.pauses


def groups(run: Run) -> pl.DataFrame:
    """One row for each kind, cause and failure, with the number of its longest collection."""
    table = collections_of(run).lazy()
    if counts_cycles(run):
        table = table.with_columns(failure=pl.lit(None, pl.String))
    duration = pl.col("duration_s")
    return (
        table.group_by("kind", "cause", "failure")
        .agg(count=pl.len(), longest=duration.max(), number=pl.col("number").max_by(duration.fill_null(0)))
        .sort("count", "number", descending=[True, False])
        .collect()
    )


def tallies(run: Run, grouped: pl.DataFrame) -> tuple[CauseCount, ...]:
    cycle = counts_cycles(run)
    merged = grouped.group_by("kind", "cause", maintain_order=True).agg(pl.col("count").sum(), pl.col("longest").max())
    return tuple(
        CauseCount(event_name(kind, cause, cycle=cycle), count, longest, cause_meaning(kind, cause, cycle=cycle))
        for kind, cause, count, longest in merged.head(_MOST_TALLIES).rows()
    )


def picks(run: Run, grouped: pl.DataFrame) -> Iterator[Pick]:
    """A collection may come up more than once; its lowest rank counts."""
    cycle = counts_cycles(run)
    rows = grouped.with_columns(pl.col("longest").fill_null(0)).sort("longest", descending=True).to_dicts()
    yield from _before_the_error(run)
    for order, row in enumerate(rows):
        count = row["count"]
        if not order:
            yield Pick(1, row["longest"], row["number"], cycle, Message("explain.chosen.longest"))
        if row["failure"] or row["kind"] in ("full", "degenerated"):
            key = "only" if count == 1 else "failure" if row["failure"] else "kind"
            rank = 3 if row["kind"] == "full" and not row["failure"] else 2
            yield Pick(rank, row["longest"], row["number"], cycle, Message(f"explain.chosen.{key}", count=count))
    yield from _cycles(run)
    if rows and not run.traits.moves_concurrently:
        kind, cause = grouped["kind"][0], grouped["cause"][0]
        alike = collections_of(run).lazy().filter(pl.col("kind") == kind, pl.col("cause").eq_missing(cause))
        distance = (pl.col("duration_s") - pl.col("duration_s").median()).abs().fill_null(0)
        number = alike.select(pl.col("number").min_by(distance)).collect().item()
        yield Pick(2, 0, number, cycle, Message("explain.chosen.typical"))


def _precedes(row: Row) -> pl.Expr:
    if row["line"] is None:  # a recording has no lines
        return pl.col("time") <= pl.lit(row["time"], pl.Float64)
    return pl.col("file").eq(row["file"]) & (pl.col("line") <= pl.lit(row["line"]))


def _before_the_error(run: Run) -> Iterator[Pick]:
    for error in run.notices.filter(pl.col("kind") == "out-of-memory").head(1).to_dicts():
        table = collections_of(run).filter(~pl.col("kind").is_in(MARKING))
        for number in table.filter(_precedes(error))["number"].tail(1):
            yield Pick(0, 0, number, counts_cycles(run), Message("explain.chosen.error"))


def _cycles(run: Run) -> Iterator[Pick]:
    cycles = run.cycles
    if not cycles.height:
        return
    for stall in run.stalls.top_k(1, by="duration_s").to_dicts():
        for number in cycles.filter(_precedes(stall))["number"].tail(1):
            yield Pick(1, stall["duration_s"], number, True, Message("explain.chosen.stall"))
    whole = cycles.filter(~pl.col("aborted").fill_null(False), pl.col("kind") != "undo")
    whole = whole.drop_nulls("duration_s") if run.clock else whole
    for number in whole["number"].slice(whole.height // 2, 1):
        rank = 2 if run.traits.moves_concurrently else 4
        yield Pick(rank, 0, number, True, Message("explain.chosen.cycle"))
