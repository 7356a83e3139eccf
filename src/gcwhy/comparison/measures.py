"""The figures of two runs, each judged better, worse or within noise."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal, NamedTuple

import numpy as np

from gcwhy.analysis import Summary
from gcwhy.analysis.columns import Mask
from gcwhy.analysis.estimates import Estimate, pause_percentile, per_unit
from gcwhy.analysis.timeline import span
from gcwhy.messages import Message
from gcwhy.model import Run
from gcwhy.units import G, format_bytes, format_seconds, format_share

Outcome = Literal["better", "worse", "noise"]
Unit = Literal["seconds", "count", "bytes", "rate", "share"]
Basis = Literal["work", "time"]

# Two runs of one program differ by this much in ways that neither log shows.
_LEAST_CHANGE = {"seconds": 0.25, "count": 0.05, "bytes": 0.1}
_LEAST_BACKED_CHANGE = 0.1  # of pause time, where the number of pauses has clearly moved the same way
# A few events make a wide range, but a time that is this many times the other run's, and can be felt, is no chance.
_GLARING, _FELT_S = 4, 0.1
_LEAST_LIKELY = 0.05  # a count that is less likely than this, at the other run's rate, is no chance
_HOUR_S = 3600
_FORMATS: dict[Unit, Callable[[float], str]] = {
    "seconds": lambda seconds: format_seconds(seconds) if seconds else "0",
    "count": lambda count: f"{count:,.0f}" if count >= 100 else f"{count:.3g}",
    "bytes": format_bytes,
    "rate": lambda rate: f"{format_bytes(rate)}/s",
    "share": format_share,
}


@dataclass(frozen=True)
class Measure:
    id: str
    title: Message
    unit: Unit
    before: float | None
    after: float | None
    change: float | None
    """After over before, less one. None where before is 0 or either is unknown."""
    outcome: Outcome | None
    """None where a figure is unknown, or is only context, such as the heap's size."""

    @property
    def written_change(self) -> str:
        if self.change is None or self.unit == "share":
            return ""
        if self.change >= 1:
            return f"×{self.change + 1:,.0f}" if self.change >= 99 else f"×{self.change + 1:.1f}"
        return f"{self.change:+.0%}" if round(self.change, 2) else "0%"

    def written(self, value: float | None) -> str:
        return "-" if value is None else _FORMATS[self.unit](value)


class _Figure(NamedTuple):
    """Lower is better."""

    unit: Unit
    estimate: Estimate | None
    events: int | None = None
    """For something rare, how often it happened."""
    felt_s: float = 0
    """For a time, the seconds that the application really lost."""


def amount_of_work(run: Run, basis: Basis) -> float:
    if basis == "time":
        return (span(run) or 0) / _HOUR_S
    # The work after the last collection has not been paid for yet, and only some logs show it.
    return (float(np.nansum(run.arrays.heap["allocated_bytes"])) or run.tail_allocated_bytes or 0) / G


def _figures(run: Run, units: float) -> dict[str, _Figure]:
    pauses, stalls, heap = run.arrays.pauses, run.arrays.stalls, run.arrays.heap
    time, duration, kind = pauses["time"], pauses["duration_s"], pauses.text("kind")

    def of_pauses(amounts: np.typing.ArrayLike) -> Estimate | None:
        return per_unit(run, time, np.asarray(amounts, np.float64), units) if run.prints_pauses else None

    def rare(chosen: Mask) -> _Figure:
        return _Figure("count", of_pauses(chosen), int(chosen.sum()))

    stalled = per_unit(run, stalls["time"], stalls["duration_s"], units)
    promoted = per_unit(run, heap["time"], heap["promoted_bytes"], units) if heap.count("promoted_bytes") else None
    return {
        "pause_time": _Figure("seconds", of_pauses(duration), felt_s=float(np.nansum(duration))),
        "stall_time": _Figure("seconds", stalled, felt_s=stalled.value * units),
        "pauses": _Figure("count", of_pauses(np.ones_like(duration))),
        "full_pauses": rare(kind.among("full")),
        "failures": rare(pauses.text("failure").known() | kind.among("degenerated")),
        "promoted": _Figure("bytes", promoted),
        "p50": _Figure("seconds", pause_percentile(run, 0.5)),
        "p99": _Figure("seconds", pause_percentile(run, 0.99)),
        "max": _longest(pause_percentile(run, 1)),
        "max_stall": _longest(_longest_stall(run)),
    }


def _longest(estimate: Estimate | None) -> _Figure:
    return _Figure("seconds", estimate, felt_s=estimate.value if estimate else 0)


def _longest_stall(run: Run) -> Estimate:
    longest = float(np.fmax.reduce(run.arrays.stalls["duration_s"], initial=0))
    return Estimate(longest, 0, 2 * longest)


def _change(before: float | None, after: float | None) -> float | None:
    return after / before - 1 if before and after is not None else None


def _is_no_chance(more: int, fewer: int, share: float) -> bool:
    """Whether so many events are unlikely to fall into the run that did `share` of the two runs' work."""
    count = more + fewer
    if fewer == 0:  # as if the other run had only been lucky
        return math.exp(-more * (1 - share) / share) < _LEAST_LIKELY
    # A binomial count, by the normal approximation. Such events come in bursts, so the bar is three deviations.
    return more - 0.5 - count * share > 3 * math.sqrt(count * share * (1 - share))


def _outcome(before: _Figure, after: _Figure, share: float, backing: Outcome | None) -> Outcome | None:
    """`share` is the first run's part of the work of both. `backing` is how a related figure moved."""
    if before.estimate is None or after.estimate is None:
        return None
    moved: Outcome = "better" if after.estimate.value < before.estimate.value else "worse"
    high, low = (before.estimate, after.estimate) if moved == "better" else (after.estimate, before.estimate)
    if high.value <= low.value * (1 + (_LEAST_BACKED_CHANGE if backing == moved else _LEAST_CHANGE[before.unit])):
        return "noise"
    if high.low > low.high:
        return moved
    larger = before if moved == "better" else after
    if high.value >= _GLARING * low.value and larger.felt_s >= _FELT_S:
        return moved
    if before.events is not None and after.events is not None and high.value >= 2 * low.value:
        counts = (before.events, after.events, share) if moved == "better" else (after.events, before.events, 1 - share)
        return moved if _is_no_chance(*counts) else "noise"
    return "noise"


def judged(before: Run, after: Run, basis: Basis) -> list[Measure]:
    """Leaves out what neither run has."""
    work = amount_of_work(before, basis), amount_of_work(after, basis)
    old, new, share = _figures(before, work[0]), _figures(after, work[1]), work[0] / sum(work)
    counted = _outcome(old["pauses"], new["pauses"], share, None)
    measures = []
    for name, figure in old.items():
        values = [each.estimate.value if each.estimate else None for each in (figure, new[name])]
        if any(values):
            outcome = _outcome(figure, new[name], share, counted if name == "pause_time" else None)
            title = Message(f"compare.{name}", per=Message(f"compare.per.{basis}"))
            measures.append(Measure(name, title, figure.unit, values[0], values[1], _change(*values), outcome))
    return measures


def context(before: Summary, after: Summary) -> list[Measure]:
    figures: dict[str, Unit] = {
        "throughput": "share",
        "allocation_rate": "rate",
        "live_bytes": "bytes",
        "heap_limit_bytes": "bytes",
    }
    pairs = {name: (getattr(before, name), getattr(after, name)) for name in figures}
    return [
        Measure(name, Message(f"compare.{name}"), figures[name], *pair, _change(*pair), None)
        for name, pair in pairs.items()
        if pair != (None, None)
    ]
