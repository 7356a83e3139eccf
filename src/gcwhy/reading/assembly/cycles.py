"""The tables of concurrent cycles and their phases."""

import re
from dataclasses import replace

import numpy as np
import polars as pl
from numpy.typing import NDArray

from gcwhy.model import Run, conform
from gcwhy.reading.assembly.clock import Clock
from gcwhy.reading.assembly.records import Places, series
from gcwhy.reading.facts import PIECE_SHIFT, Facts, Table

# These are timed inside another phase that is timed too.
_INNER = {
    "g1": re.compile("Concurrent (Mark From Roots|Preclean)"),
    "zgc": re.compile("Concurrent (Mark (Follow|Root)|Classes|References|Remap Roots .|Remap Remembered|Relocate .)"),
}


def with_cycles(run: Run, facts: Facts, clock: Clock, places: Places) -> Run:
    phases, totals = facts["concurrent"], facts["cycle"]
    if not len(phases) and not len(totals):
        return run
    if inner := _INNER.get(run.collector or ""):
        phases = phases.take(~phases.test(lambda labels: inner.match(labels["name"])))
    openings = phases.at[phases.test(lambda labels: labels.get("opens") or labels["name"] == "Concurrent reset")]

    def key(table: Table) -> NDArray[np.int64]:
        if run.dialect == "legacy":
            return np.searchsorted(openings, table.at, "right")
        return np.asarray(np.nan_to_num(table["gc"], nan=-1), np.int64)

    def frame(table: Table, *figures: str) -> pl.DataFrame:
        return pl.DataFrame({"key": key(table), "at": table.at} | {name: series(table[name]) for name in figures})

    def timed(table: Table) -> pl.DataFrame:
        return frame(table, "duration", "before", "after", "capacity").with_columns(
            table.label("kind"), table.label("cause"), time=series(clock.begins(table)), end=series(clock.ends(table))
        )

    phase_rows = timed(phases).with_columns(phases.label("name", pl.Categorical))
    parts = [
        phase_rows.drop("name").with_columns(
            duration=pl.lit(None, pl.Float64), freed=pl.col("before") - pl.col("after")
        ),
        timed(totals).with_columns(finished=True),
        timed(facts["cycle_start"]),
        frame(facts["abort"]).with_columns(aborted=True),
        frame(facts["cycle_workers"], "workers"),
        frame(facts["zgc_capacity"], "capacity"),
        frame(facts["zgc_freed"], "freed"),
        frame(facts["zgc_promoted"], "promoted"),
        _live(frame(facts["zgc_live"], "live"), facts["zgc_live"]),
    ]
    cycles = _merge(pl.concat(parts, how="diagonal"), clocked=clock.name is not None)
    if run.collector == "zgc":
        cycles = cycles.filter(pl.col("finished") | pl.col("aborted"))
    if len(facts["marked"]) and not run.setup.generational:
        cycles = _with_marked(cycles, facts["marked"])
    cycles = _with_causes(cycles, facts["trigger"]).with_columns(number=pl.int_range(1, pl.len() + 1, dtype=pl.Int32))
    cycles = cycles.with_columns(
        *places.frame(cycles["at"].to_numpy()),
        end_line=_end_lines(cycles, places),
        gc_id=pl.col("key") if run.dialect != "legacy" else None,
    )
    numbers = cycles.select("key", cycle="number")
    phase_rows = phase_rows.select("key", "time", "name", duration_s=pl.col("duration").round(9)).join(
        numbers, "key", "left", maintain_order="left"
    )
    return replace(run, cycles=conform("cycles", cycles), concurrent_phases=conform("concurrent_phases", phase_rows))


def _end_lines(cycles: pl.DataFrame, places: Places) -> NDArray[np.int64]:
    """A cycle that goes on in the next file ends, in its own, where it began."""
    first, last = cycles["at"].to_numpy(), cycles["last"].to_numpy()
    return places.lines(np.where(first >> PIECE_SHIFT == last >> PIECE_SHIFT, last, first))


def _live(rows: pl.DataFrame, table: Table) -> pl.DataFrame:
    """A major collection marks the young generation, perhaps twice, and the old. A minor one cannot know."""
    rows = rows.with_columns(table.label("generation")).filter(pl.col("generation").ne_missing("y"))
    # What the young collection promoted is not marked again, so the first young figure is the one to add.
    return rows.unique(["key", "generation"], keep="first").drop("generation")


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
