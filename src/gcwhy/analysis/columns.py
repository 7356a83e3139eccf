"""A run's columns as NumPy arrays, and results that are worked out once per run."""

from collections.abc import Callable
from functools import wraps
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


def total(column: pl.Series) -> int | None:
    return int(column.sum()) if column.count() else None


def of_pauses(run: Run, column: str, pauses: pl.Series) -> Numbers:
    """A column of `run.pauses` at these pause numbers, which may be null."""
    if not pauses.count():
        return numbers(pauses)
    return numbers(run.pauses[column].gather(pauses - run.pauses["number"][0]))


def at_heap(run: Run, test: pl.Series) -> Mask:
    """A test of each pause, at the rows of `run.heap`. It is false at the rows of cycles."""
    if not test.any():
        return np.zeros(run.heap.height, np.bool_)
    return np.asarray(test.gather(run.heap["pause"] - run.pauses["number"][0]).fill_null(False).to_numpy())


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
