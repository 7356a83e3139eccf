"""A run's columns as NumPy arrays, and results that are worked out once per run."""

from collections.abc import Callable
from functools import reduce, wraps
from typing import TypeVar
from weakref import WeakKeyDictionary

import numpy as np
import polars as pl
from numpy.typing import NDArray

from gcwhy.model import Run

Numbers = NDArray[np.float64]
Mask = NDArray[np.bool_]
Rows = NDArray[np.intp]
Result = TypeVar("Result")

_MOST_SAMPLED = 20_000


def numbers(column: pl.Series) -> Numbers:
    """Null is NaN."""
    if column.null_count() == len(column):
        return np.broadcast_to(np.nan, len(column))
    return np.asarray(column.to_numpy(), np.float64)


def known(values: Numbers) -> Numbers:
    return values[np.isfinite(values)]


def median(values: Numbers) -> float | None:
    # np.median imports numpy.ma, which takes longer than a small log's analysis.
    ordered = np.sort(known(values))
    return float(ordered[(len(ordered) - 1) // 2] + ordered[len(ordered) // 2]) / 2 if len(ordered) else None


def thinned(rows: Rows) -> Rows:
    """Evenly spaced ones, enough for a median or a share. All of them, unless the log is very long."""
    return rows[:: len(rows) // _MOST_SAMPLED + 1]


def total(column: pl.Series) -> int | None:
    return int(column.sum()) if column.count() else None


def of_pauses(run: Run, column: str, pauses: pl.Series) -> Numbers:
    """A column of `run.pauses` at these pause numbers, which may be null."""
    if not pauses.count():
        return numbers(pauses)
    return numbers(run.pauses[column].gather(pauses - run.pauses["number"][0]))


def figure(value: float) -> float | None:
    """NaN is None."""
    return float(value) if np.isfinite(value) else None


def per_run(compute: Callable[[Run], Result]) -> Callable[[Run], Result]:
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
    if run.heap["allocated_bytes"].count():
        return np.nan_to_num(numbers(run.heap["allocated_bytes"])).cumsum()
    freed = np.fmax(numbers(run.heap["before_bytes"]) - numbers(run.heap["after_bytes"]), 0)
    return freed.cumsum() if freed.any() else np.arange(run.heap.height, dtype=np.float64)


@per_run
def _kinds(run: Run) -> dict[str, Mask]:
    return {}


def of_kind(run: Run, *kinds: str) -> Mask:
    """For each pause, whether it is of one of these kinds."""
    masks = _kinds(run)
    for kind in set(kinds) - masks.keys():
        masks[kind] = run.pauses["kind"].eq_missing(kind).to_numpy()
    return reduce(np.logical_or, (masks[kind] for kind in kinds))


@per_run
def _pause_rows(run: Run) -> Rows:
    """For each row of `run.heap`, that of `run.pauses`, or -1 for a cycle."""
    first = run.pauses["number"][0] if run.pauses.height else 0
    return np.asarray((run.heap["pause"] - first).fill_null(-1).to_numpy(), np.intp)


def heap_of_kind(run: Run, *kinds: str) -> Mask:
    """For each row of `run.heap`, whether it is a pause of one of these kinds."""
    return np.asarray(np.append(of_kind(run, *kinds), False)[_pause_rows(run)])
