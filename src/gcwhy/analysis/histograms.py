"""The classes that grow from one class histogram to the next."""

from dataclasses import dataclass

import polars as pl

from gcwhy.analysis.columns import per_run
from gcwhy.model import Run

MOST_CLASSES = 10
_LEAST_SHARE = 0.01
# The application's own classes are often small, and stand out only by their number.
_GROWTHS = ("growth", "growth_instances")


@dataclass(frozen=True)
class ClassGrowth:
    class_: str
    instances: int
    bytes: int
    """Both as of the last histogram."""
    growth_instances: int | None = None
    growth_bytes: int | None = None
    """Both since the first histogram. None where there is only one."""
    bytes_per_s: float | None = None
    steady: bool = False
    """It rose from each histogram to the next."""


@dataclass(frozen=True)
class Histograms:
    count: int
    span_s: float | None
    first_bytes: int
    last_bytes: int
    classes: tuple[ClassGrowth, ...]
    """Those that grew most, or of a single histogram the largest."""


def seconds_spanned(snapshots: pl.DataFrame) -> float | None:
    """From the first row to the last, by whichever clock both have."""
    for clock in (snapshots["time"], snapshots["stamp"]):
        if clock[0] is not None and clock[-1] is not None and clock[-1] > clock[0]:
            return float(clock[-1] - clock[0])
    return None


@per_run
def compare_histograms(run: Run) -> Histograms | None:
    if run.dumps is None or (rows := run.dumps.histograms).is_empty():
        return None
    totals = rows.group_by("snapshot").agg(pl.col("time", "stamp").first(), pl.sum("bytes")).sort("snapshot")
    span = seconds_spanned(totals)
    if totals.height == 1:
        largest = _by_class(rows).sort("bytes", "class", descending=[True, False]).head(MOST_CLASSES)
        classes = [ClassGrowth(name, count, size) for name, _, count, size in largest.rows()]
    else:
        classes = _growing(rows, totals["snapshot"], span)
    return Histograms(totals.height, span, totals["bytes"][0], totals["bytes"][-1], tuple(classes))


def growing_classes(run: Run) -> tuple[ClassGrowth, ...]:
    found = compare_histograms(run)
    return found.classes if found and found.count > 1 else ()


def _by_class(rows: pl.DataFrame) -> pl.DataFrame:
    """Several class loaders may each have a class of one name."""
    return rows.group_by("class", "snapshot").agg(pl.sum("instances", "bytes"))


def _growing(rows: pl.DataFrame, snapshots: pl.Series, span: float | None) -> list[ClassGrowth]:
    # A histogram that was cut off with `head` says only that a missing class is smaller than its last row.
    cut = rows.group_by("snapshot").agg(unlisted=pl.when(pl.min("instances") > 1).then(pl.min("bytes")).otherwise(0))
    grid = rows.select("class").unique().join(cut, how="cross").join(_by_class(rows), ["class", "snapshot"], "left")
    last = pl.col("snapshot") == snapshots[-1]
    grid = grid.with_columns(
        pl.col("bytes").fill_null(pl.when(last).then(0).otherwise("unlisted")),
        pl.col("instances").fill_null(pl.when(pl.col("unlisted") == 0).then(0)),
    )
    size, instances = pl.col("bytes"), pl.col("instances")
    changes = (
        grid.sort("snapshot")
        .group_by("class")
        .agg(
            instances.last(),
            size.last(),
            growth_instances=instances.last() - instances.first(),
            growth=size.last() - size.first(),
            steady=(size.diff() > 0).all(),
        )
        .filter(pl.col("growth") > 0)
    )
    notable = changes.filter(
        pl.any_horizontal(pl.col(name) >= _LEAST_SHARE * pl.col(name).clip(1).sum() for name in _GROWTHS)
    )
    return [
        ClassGrowth(name, count, size, more, growth, growth / span if span else None, steady)
        for name, count, size, more, growth, steady in notable.sort(-pl.col("growth"), "class").rows()[:MOST_CLASSES]
    ]
