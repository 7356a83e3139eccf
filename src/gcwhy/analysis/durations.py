"""Counts and percentiles of pauses, stalls, safepoints and concurrent cycles."""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np

from gcwhy.analysis.columns import Mask, Numbers, highest_row, known, per_run
from gcwhy.model import Run
from gcwhy.model.arrays import Arrays, Texts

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


def durations(table: Arrays) -> Durations:
    return Durations(**_figures(table["duration_s"]))


def _rows_by(texts: Texts) -> dict[str | None, Mask]:
    """The rows of each text that occurs."""
    rows: dict[str | None, Mask] = {name: texts.among(name) for name in texts.present()}
    if not (named := texts.known()).all():
        rows[None] = ~named
    return rows


def _grouped(parts: dict[tuple[Any, ...], Numbers]) -> tuple[Breakdown, ...]:
    groups = (Breakdown(**_figures(values), kind=kind, cause=cause) for (kind, cause), values in parts.items())
    return tuple(sorted(groups, key=lambda group: (-group.total_s, group.kind or "", group.cause or "")))


@per_run
def pause_figures(run: Run) -> Pauses | None:
    if tally := run.counted_pauses:
        figures: dict[str, Any] = _figures(np.empty(0)) | {"count": tally.count, "total_s": tally.total_s}
        figures["mean_s"] = tally.total_s / tally.count if tally.count else None
        return Pauses(**figures, full_count=tally.full_count, young_count=None, longest=None, by_kind=(), by_cause=())
    if not run.prints_pauses:
        return None
    table = run.arrays.pauses
    duration, kinds = table["duration_s"], _rows_by(table.text("kind"))
    by_kind = _grouped({(kind, None): duration[rows] for kind, rows in kinds.items()})
    causes = _rows_by(table.text("cause")).items()
    pairs = (((kind, cause), rows & others) for kind, rows in kinds.items() for cause, others in causes)
    by_cause = {key: duration[rows] for key, rows in pairs if rows.any()}
    longest = None
    if table.count("duration_s"):
        row = highest_row(duration)
        longest = Longest(*(table.value(name, row) for name in ("number", "time", "file", "line")))
    return Pauses(
        **_figures(duration),
        full_count=sum(group.count for group in by_kind if group.kind == "full"),
        young_count=sum(group.count for group in by_kind if group.kind in ("young", "mixed")),
        longest=longest,
        by_kind=by_kind,
        by_cause=_grouped(by_cause),
    )


def safepoint_figures(run: Run) -> Safepoints | None:
    if not run.arrays.safepoints.height:
        return None
    others = ~run.arrays.safepoints.flag("gc")
    duration = run.arrays.safepoints["duration_s"][others]
    operations = _rows_by(run.arrays.safepoints.text("operation").take(others))
    reach = known(run.arrays.safepoints["reach_s"])
    return Safepoints(
        **_figures(duration),
        reach_total_s=float(reach.sum()) if len(reach) else None,
        reach_max_s=float(reach.max()) if len(reach) else None,
        by_operation=_grouped({(name, None): duration[rows] for name, rows in operations.items()}),
    )
