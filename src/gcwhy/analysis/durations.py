"""Counts and percentiles of pauses, stalls, safepoints and concurrent cycles."""

import math
from collections import defaultdict
from dataclasses import dataclass
from typing import Any

import numpy as np
import polars as pl

from gcwhy.analysis.columns import Numbers, known, numbers
from gcwhy.model import Run

_SLICE = 100_000
_PERCENTILES = {"p50_s": 0.5, "p90_s": 0.9, "p99_s": 0.99, "p999_s": 0.999, "max_s": 1.0}


@dataclass(frozen=True)
class Durations:
    """Percentiles are by nearest rank, so each is a duration that really occurred."""

    count: int
    total_s: float
    mean_s: float | None
    p50_s: float | None
    p90_s: float | None
    p99_s: float | None
    p999_s: float | None
    max_s: float | None


@dataclass(frozen=True)
class Breakdown(Durations):
    """The pauses of one kind, or of one kind and cause. For safepoints, `kind` is the VM operation."""

    kind: str | None
    cause: str | None


@dataclass(frozen=True)
class Longest:
    number: int
    time_s: float | None
    file: str
    line: int


@dataclass(frozen=True)
class Pauses(Durations):
    full_count: int | None
    young_count: int | None
    """Mixed pauses included."""
    longest: Longest | None
    by_kind: tuple[Breakdown, ...]
    by_cause: tuple[Breakdown, ...]
    """Both by total time, longest first."""


@dataclass(frozen=True)
class Safepoints(Durations):
    """The safepoints that hold no GC pause. The time to reach a safepoint is over all of them."""

    reach_total_s: float | None
    reach_max_s: float | None
    by_operation: tuple[Breakdown, ...]


def percentile(ordered: Numbers, share: float) -> float | None:
    return float(ordered[max(math.ceil(round(share * len(ordered), 9)), 1) - 1]) if len(ordered) else None


def _figures(values: Numbers) -> dict[str, Any]:
    ordered = np.sort(known(values))
    whole = round(float(ordered.sum()), 9)
    return {
        "count": len(values),
        "total_s": whole,
        "mean_s": whole / len(ordered) if len(ordered) else None,
    } | {name: percentile(ordered, share) for name, share in _PERCENTILES.items()}


def durations(table: pl.DataFrame) -> Durations:
    return Durations(**_figures(numbers(table["duration_s"])))


def _durations_by(table: pl.DataFrame, *keys: str) -> dict[tuple[Any, ...], Numbers]:
    parts = defaultdict(list)
    # A million rows at once would take twice the time, and 90 MB.
    for rows in table.iter_slices(_SLICE):
        lists = rows.group_by(keys).agg("duration_s")
        for key, part in zip(lists.select(keys).rows(), lists["duration_s"], strict=True):
            parts[key].append(numbers(part))
    return {key: np.concatenate(each) for key, each in parts.items()}


def _grouped(parts: dict[tuple[Any, ...], Numbers]) -> tuple[Breakdown, ...]:
    groups = (Breakdown(**_figures(values), kind=kind, cause=cause) for (kind, cause), values in parts.items())
    return tuple(sorted(groups, key=lambda group: (-group.total_s, group.kind or "", group.cause or "")))


def pause_figures(run: Run) -> Pauses | None:
    if tally := run.counted_pauses:
        figures: dict[str, Any] = _figures(np.empty(0)) | {"count": tally.count, "total_s": tally.total_s}
        figures["mean_s"] = tally.total_s / tally.count if tally.count else None
        return Pauses(**figures, full_count=tally.full_count, young_count=None, longest=None, by_kind=(), by_cause=())
    if not run.prints_pauses:
        return None
    table = run.pauses
    by_cause = _durations_by(table, "kind", "cause")
    by_kind = _grouped(
        {
            (kind, None): np.concatenate([values for (other, _), values in by_cause.items() if other == kind])
            for kind in {kind for kind, _ in by_cause}
        }
    )
    row = table["duration_s"].arg_max()
    return Pauses(
        **_figures(numbers(table["duration_s"])),
        full_count=sum(group.count for group in by_kind if group.kind == "full"),
        young_count=sum(group.count for group in by_kind if group.kind in ("young", "mixed")),
        longest=None if row is None else Longest(*(table[name][row] for name in ("number", "time", "file", "line"))),
        by_kind=by_kind,
        by_cause=_grouped(by_cause),
    )


def safepoint_figures(run: Run) -> Safepoints | None:
    if not run.safepoints.height:
        return None
    others = run.safepoints.select("operation", "duration_s").filter(~run.safepoints["gc"])
    reach = known(numbers(run.safepoints["reach_s"]))
    return Safepoints(
        **_figures(numbers(others["duration_s"])),
        reach_total_s=float(reach.sum()) if len(reach) else None,
        reach_max_s=float(reach.max()) if len(reach) else None,
        by_operation=_grouped({(name, None): part for (name,), part in _durations_by(others, "operation").items()}),
    )
