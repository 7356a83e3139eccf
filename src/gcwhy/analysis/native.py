"""Where a JVM's process keeps its memory, inside the heap and outside it, and which parts grow."""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np
import polars as pl

from gcwhy.analysis.columns import per_run
from gcwhy.analysis.histograms import seconds_spanned
from gcwhy.model import Run
from gcwhy.model.recording import JVM_AREAS

_STRETCHES = 3
_LEAST_STEP = 0.15  # of the whole growth, for growth to count as steady


@dataclass(frozen=True)
class Area:
    name: str
    """One of `JVM_AREAS`, or `untracked`: resident memory that none of those accounts for."""
    bytes: int
    """Committed, at the last snapshot."""
    growth_bytes: int | None
    """None where there is one snapshot. Of many, it compares the lowest early one with the lowest late one."""
    bytes_per_s: float | None
    steady: bool
    """It was still growing at the end."""


@dataclass(frozen=True)
class NativeMemory:
    areas: tuple[Area, ...]
    resident_bytes: int | None
    limit_bytes: int | None
    """The container's, or else the machine's memory."""
    outside_heap_bytes: int
    tracked: bool
    """Native memory tracking was on. Without it, threads and the collector's own memory count as untracked."""

    @property
    def used_bytes(self) -> int:
        """Committed memory that was never touched is not resident, so the sum is only the second best."""
        return self.resident_bytes or sum(area.bytes for area in self.areas)


@per_run
def native_memory(run: Run) -> NativeMemory | None:
    """None unless native memory was tracked or the process's size is known."""
    if run.dumps is None:
        return None
    rows = run.dumps.memory
    tracked = bool(rows["tracked"].any())
    if tracked:
        rows = rows.filter(pl.col("tracked") | (pl.col("area") == "resident"))
    elif not rows["area"].is_in(["resident", "direct"]).any():
        return None
    table = _side_by_side(rows)
    areas = tuple(_area(name, table) for name in (*JVM_AREAS, "untracked") if name in table.columns)
    if not areas:
        return None
    return NativeMemory(
        areas=areas,
        resident_bytes=table["resident"][-1] if "resident" in table.columns else None,
        limit_bytes=run.setup.memory_bytes,
        outside_heap_bytes=sum(area.bytes for area in areas if area.name != "heap"),
        tracked=tracked,
    )


def _side_by_side(rows: pl.DataFrame) -> pl.DataFrame:
    """A row for each snapshot and a column for each area. An area keeps its size until it is measured again."""
    names = rows["area"].unique().to_list()
    sizes = {name: pl.col("bytes").filter(pl.col("area") == name).last() for name in names}
    table = rows.group_by("snapshot").agg(pl.col("time", "stamp").first(), **sizes).sort("snapshot")
    table = table.with_columns(pl.col(names).forward_fill())
    if "resident" not in names or "heap" not in names:
        return table
    accounted = sum(pl.col(name) for name in names if name != "resident")
    untracked = table.select(untracked=(pl.col("resident") - accounted).clip(0)).to_series()
    # Where more is committed than resident, some was never touched, and the rest cannot be told.
    return table.with_columns(untracked) if untracked[-1] else table


def _area(name: str, table: pl.DataFrame) -> Area:
    """Direct buffers come and go with the collections, so growth is that of the lowest points."""
    known = table.drop_nulls(name)
    sizes = known[name].to_numpy()
    if len(sizes) < 2:
        return Area(name, int(sizes[-1]), None, None, False)
    stretches = np.array_split(np.arange(len(sizes)), min(_STRETCHES, len(sizes)))
    lowest = [int(rows[sizes[rows].argmin()]) for rows in stretches]
    rise = sizes[lowest[-1]] - sizes[lowest[0]]
    steady = bool(rise > 0) and all(later - earlier >= _LEAST_STEP * rise for earlier, later in pairwise(sizes[lowest]))
    if steady and (np.diff(sizes[stretches[len(stretches) // 2][0] :]) >= 0).all():
        lowest[-1] = len(sizes) - 1  # it has stopped coming and going, so its last size counts
    growth, span = int(sizes[lowest[-1]] - sizes[lowest[0]]), seconds_spanned(known[lowest])
    return Area(name, int(sizes[-1]), growth, growth / span if span else None, steady)
