"""The `heap` table: one series of the heap's size and of allocation, whichever collector ran."""

from dataclasses import replace

import numpy as np
import polars as pl

from gcwhy.model import Run, conform
from gcwhy.reading.assembly.clock import Clock
from gcwhy.reading.assembly.records import series
from gcwhy.reading.facts import Table

_CMS_MARKS = ["initial-mark", "remark", "cms-mark"]
_PRINTOUT_ROWS = 24
_SETTLED = 10  # pauses after the log's last marking by which its garbage has surely been collected


def with_heap(run: Run, samples: pl.DataFrame | None = None) -> Run:
    """`samples` stand in where the run has neither pauses nor cycles."""
    return finish_heap(run, points_of(run) if samples is None or run.pauses.height else samples)


def points_of(run: Run) -> pl.DataFrame:
    if run.traits.moves_concurrently:
        return _of_cycles(run)
    return _of_pauses(run) if run.pauses.height else conform("heap")


def finish_heap(run: Run, points: pl.DataFrame) -> Run:
    if not points.height:
        return replace(run, tail_allocated_bytes=_exit_used(run) if run.from_start and not run.cycles.height else None)
    allocated = points["allocated_bytes"].cast(pl.Int64)
    unknown = [points["time"].search_sorted(gap.end) for gap in run.gaps]
    if not run.from_start:
        unknown.append(0)
    allocated = allocated.scatter([row for row in unknown if row < points.height], None)
    used = _exit_used(run)
    last = points["after_bytes"][-1]
    tail = None if used is None or last is None else max(used - last, 0)
    return replace(run, heap=conform("heap", points.with_columns(allocated)), tail_allocated_bytes=tail)


def _exit_used(run: Run) -> int | None:
    rows = run.printouts.tail(_PRINTOUT_ROWS)
    spaces = zip(*(rows[name].to_list() for name in ("printout", "moment", "space", "used_bytes")), strict=True)
    last = rows["printout"].max()
    at_exit = [(space, used) for n, moment, space, used in spaces if (n, moment) == (last, "exit") and used is not None]
    whole = [used for space, used in at_exit if space in ("heap", "young", "old")]
    parts = whole or [used for space, used in at_exit if space == "object"]
    return sum(parts) if parts else None


def _grown(space: str) -> pl.Expr:
    return (pl.col(f"{space}_before_bytes") - pl.col(f"{space}_after_bytes").shift(fill_value=0)).clip(0)


def _of_pauses(run: Run) -> pl.DataFrame:
    kind = pl.col("kind")
    rows = run.pauses.lazy().with_columns(marking=kind.is_in(["remark", "cms-mark"]).cum_sum())
    if run.pauses["freed_bytes"].has_nulls():
        rows = rows.filter(pl.col("freed_bytes").is_not_null())
    allocated = _grown("heap")
    if run.traits.sweeps:
        # The sweep frees old objects between pauses, which would hide allocation.
        rows = rows.filter(~kind.is_in(_CMS_MARKS) | (pl.col("freed_bytes") > 0))
        allocated = pl.coalesce(_grown("young") + _grown("old"), allocated)
    points = rows.select(
        "kind",
        "marking",
        "promoted_bytes",
        time=pl.col("time") + pl.col("duration_s"),
        pause="number",
        before_bytes="heap_before_bytes",
        after_bytes="heap_after_bytes",
        capacity_bytes="heap_capacity_bytes",
        allocated_bytes=allocated,
    ).collect()
    return points.with_columns(floor=_floors(points, vague=(run.pauses["kind"] == "cms-mark").any()))


def _floors(points: pl.DataFrame, *, vague: bool) -> pl.Series:
    """Every full pause, and the emptiest heap that each marking led to."""
    full = (points["kind"] == "full").to_numpy()
    marking = points["marking"].to_numpy()
    floor = full.copy()
    if marking.any():
        after = np.where(points["kind"].is_in(["young", "mixed", "full"]), points["after_bytes"], np.inf)
        starts = np.flatnonzero(np.diff(marking, prepend=-1))
        lengths = np.diff(starts, append=len(after))
        lowest = np.minimum.reduceat(after, starts)
        counts = (marking[starts] > 0) & np.isfinite(lowest)
        counts[-1] &= lengths[-1] >= _SETTLED
        if vague:
            # Every other mark is an initial one, after which nothing has been swept.
            counts &= lowest < after[starts - 1]
        rows = np.flatnonzero((after == np.repeat(lowest, lengths)) & np.repeat(counts, lengths))
        floor[rows[np.diff(marking[rows], prepend=-1) > 0]] = True
    return pl.Series(floor)


def _of_cycles(run: Run) -> pl.DataFrame:
    """The application allocates during a cycle, so allocation is what was freed plus the heap's growth."""
    sizes = {
        "before_bytes": "heap_before_bytes",
        "after_bytes": "heap_after_bytes",
        "capacity_bytes": "heap_capacity_bytes",
    }
    end = pl.col("time") + pl.col("duration_s").fill_null(0)
    of_old = ~pl.col("kind").is_in(["minor", "young", "old"])
    cycles = run.cycles.select(
        "freed_bytes", "promoted_bytes", "end_line", **sizes, time=end, cycle="number", floor=of_old
    )
    whole = (pl.col("kind") == "full") | ~pl.col("qualifiers").str.contains("Young").fill_null(False)
    pauses = run.pauses.select("freed_bytes", "end_line", **sizes, time=end, pause="number", floor=whole)
    points = (
        pl.concat([cycles, pauses], how="diagonal")
        .drop_nulls("after_bytes")
        .sort("time", "end_line", maintain_order=True)
    )
    marking = pl.col("cycle").is_in(run.cycles.filter(kind="old")["number"].implode()).fill_null(False).cum_sum()
    stretches = points.select("after_bytes", marking=marking, kind=pl.lit("young"))
    points = points.with_columns(floor=pl.col("floor") | _floors(stretches, vague=False))
    total = pl.col("freed_bytes").fill_null(0).cum_sum() + pl.col("after_bytes")
    # A major collection reports what it freed only after the minor ones that ran meanwhile.
    allocated = total.cum_max().diff().fill_null(total)
    return points.with_columns(allocated_bytes=pl.when(pl.col("freed_bytes").is_not_null()).then(allocated))


def of_samples(samples: Table, clock: Clock) -> pl.DataFrame:
    """Epsilon never collects, and reports its heap as it fills."""
    used = series(samples["used"], pl.Int64)
    return pl.DataFrame({"time": series(clock.ends(samples)), "before_bytes": used, "after_bytes": used}).with_columns(
        capacity_bytes=series(samples["capacity"]), allocated_bytes=used.diff().fill_null(used).clip(0), floor=False
    )
