"""A run's columns as NumPy arrays, and results that are worked out once per run."""

from collections.abc import Callable
from functools import wraps
from weakref import WeakKeyDictionary

import numpy as np
from numpy.typing import NDArray
lazy import polars as pl

from gcwhy.model import Run
from gcwhy.model.arrays import Arrays

Numbers = NDArray[np.float64]
Mask = NDArray[np.bool_]
Rows = NDArray[np.intp]

_MOST_SAMPLED = 20_000


def numbers(column: pl.Series) -> Numbers:
    """Null is NaN."""
    if column.null_count() == len(column):
        return np.broadcast_to(np.nan, len(column))
    return np.asarray(column.to_numpy(), np.float64)


def known(values: Numbers) -> Numbers:
    return values[np.isfinite(values)]


def or_zero(values: Numbers) -> Numbers:
    """NaN is 0. `np.nan_to_num` takes several times as long."""
    return np.where(np.isnan(values), 0, values)


def median(values: Numbers) -> float | None:
    # np.median imports numpy.ma, which takes longer than a small log's analysis.
    ordered = np.sort(known(values))
    return float(ordered[(len(ordered) - 1) // 2] + ordered[len(ordered) // 2]) / 2 if len(ordered) else None


def thinned(rows: Rows) -> Rows:
    """Evenly spaced ones, enough for a median or a share. All of them, unless the log is very long."""
    return rows[:: len(rows) // _MOST_SAMPLED + 1]


def total(column: pl.Series) -> int | None:
    return int(column.sum()) if column.count() else None


def at_numbers(table: Arrays, column: str, wanted: Numbers) -> Numbers:
    """A column of the pauses or the cycles, in the rows with these numbers. NaN where there is no such row."""
    if not table.height:
        return np.full(len(wanted), np.nan)
    rows = table["number"].searchsorted(wanted).clip(max=table.height - 1)
    return np.where(table["number"][rows] == wanted, table[column][rows], np.nan)


def highest_row(values: Numbers) -> int:
    return int(np.where(np.isnan(values), -np.inf, values).argmax())


def figure(value: float) -> float | None:
    """NaN is None."""
    return float(value) if np.isfinite(value) else None


def per_run[Result](compute: Callable[[Run], Result]) -> Callable[[Run], Result]:
    results: WeakKeyDictionary[Run, Result] = WeakKeyDictionary()

    @wraps(compute)
    def cached(run: Run) -> Result:
        if run not in results:
            results[run] = compute(run)
        return results[run]

    return cached


@per_run
def work_done(run: Run) -> Numbers:
    """At each row of `run.heap`: the bytes allocated so far, or else those seen to be freed, or the collections."""
    heap = run.arrays.heap
    if heap.count("allocated_bytes"):
        return or_zero(heap["allocated_bytes"]).cumsum()
    freed = np.fmax(heap["before_bytes"] - heap["after_bytes"], 0)
    return freed.cumsum() if freed.any() else np.arange(heap.height, dtype=np.float64)


def of_kind(run: Run, *kinds: str) -> Mask:
    """For each pause, whether it is of one of these kinds."""
    return run.arrays.pauses.text("kind").among(*kinds)


@per_run
def _pause_rows(run: Run) -> Rows:
    """For each row of `run.heap`, that of `run.pauses`, or -1 for a cycle."""
    first = run.arrays.pauses["number"][0] if run.arrays.pauses.height else 0
    return np.fmax(run.arrays.heap["pause"] - first, -1).astype(np.intp)


def of_heap_pauses(run: Run, column: str) -> Numbers:
    """A column of `run.pauses`, at each row of `run.heap`. NaN for a cycle."""
    return np.asarray(np.append(run.arrays.pauses[column], np.nan)[_pause_rows(run)])


def heap_of_kind(run: Run, *kinds: str) -> Mask:
    """For each row of `run.heap`, whether it is a pause of one of these kinds."""
    return np.asarray(np.append(of_kind(run, *kinds), False)[_pause_rows(run)])
