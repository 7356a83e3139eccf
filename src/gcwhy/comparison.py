"""Two runs side by side, per work done, with what got better, what got worse and what is only noise."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Literal

import numpy as np

from gcwhy.analysis import Summary
from gcwhy.analysis.columns import numbers
from gcwhy.analysis.estimates import Estimate, pause_percentile, per_unit
from gcwhy.analysis.timeline import span
from gcwhy.diagnosed import DiagnosedRun
from gcwhy.errors import InputError
from gcwhy.findings import Finding, can_be_judged
from gcwhy.messages import Message
from gcwhy.units import G, format_bytes, format_seconds, format_share

Outcome = Literal["better", "worse", "noise"]
Unit = Literal["seconds", "count", "bytes", "rate", "share"]
Basis = Literal["work", "time"]

# Two runs of one program differ by this much in ways that neither log shows.
_LEAST_CHANGE = {"seconds": 0.25, "count": 0.05, "bytes": 0.1}
_LEAST_BACKED_CHANGE = 0.1  # of pause time, where the number of pauses has clearly moved the same way
_HOUR_S = 3600
_DECISIVE = ("pause_time", "stall_time", "full_pauses", "p99", "max")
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
        return (
            f"×{self.change + 1:,.{int(self.change < 99)}f}"
            if self.change >= 1
            else f"{self.change:+.0%}"
            if round(self.change, 2)
            else "0%"
        )

    def written(self, value: float | None) -> str:
        return "-" if value is None else _FORMATS[self.unit](value)


@dataclass(frozen=True)
class Comparison:
    outcome: Literal["better", "worse", "mixed", "noise"]
    summary: Message
    basis: Basis
    """Amounts are per GB allocated, or per hour where a log does not show allocation."""
    measures: tuple[Measure, ...]
    fixed: tuple[Finding, ...]
    new: tuple[Finding, ...]
    remaining: tuple[Finding, ...]
    """Critical findings and warnings: only before, only after, and in both (as they are after)."""
    caveats: tuple[Message, ...]
    before: Summary
    after: Summary
    runs: tuple[DiagnosedRun, DiagnosedRun] = field(repr=False)


def _units(run: DiagnosedRun, basis: Basis) -> float:
    if basis == "time":
        return (span(run) or 0) / _HOUR_S
    # The work after the last collection has not been paid for yet, and only some logs show it.
    return (float(run.heap["allocated_bytes"].sum()) or run.tail_allocated_bytes or 0) / G


def _estimates(run: DiagnosedRun, units: float) -> dict[str, tuple[Unit, Estimate | None]]:
    """Lower is better in all of them."""
    time, duration = numbers(run.pauses["time"]), numbers(run.pauses["duration_s"])

    def of_pauses(amounts: np.typing.ArrayLike) -> Estimate | None:
        return per_unit(run, time, np.asarray(amounts, np.float64), units) if run.prints_pauses else None

    promoted = run.heap["promoted_bytes"]
    return {
        "pause_time": ("seconds", of_pauses(duration)),
        "stall_time": ("seconds", per_unit(run, numbers(run.stalls["time"]), numbers(run.stalls["duration_s"]), units)),
        "pauses": ("count", of_pauses(np.ones_like(duration))),
        "full_pauses": ("count", of_pauses(run.pauses["kind"].eq_missing("full").to_numpy())),
        "promoted": (
            "bytes",
            per_unit(run, numbers(run.heap["time"]), numbers(promoted), units) if promoted.count() else None,
        ),
        "p50": ("seconds", pause_percentile(run, 0.5)),
        "p99": ("seconds", pause_percentile(run, 0.99)),
        "max": ("seconds", pause_percentile(run, 1)),
    }


def _change(before: float | None, after: float | None) -> float | None:
    return after / before - 1 if before and after is not None else None


def _judged(
    name: str, unit: Unit, before: Estimate | None, after: Estimate | None, basis: Basis, backing: Outcome | None = None
) -> Measure:
    outcome: Outcome | None = None
    if before and after:
        backed = backing == ("better" if after.value < before.value else "worse")
        least = 1 + (_LEAST_BACKED_CHANGE if backed else _LEAST_CHANGE[unit])
        outcome = "noise"
        if after.high < before.low and after.value * least < before.value:
            outcome = "better"
        elif after.low > before.high and after.value > before.value * least:
            outcome = "worse"
    values = (before.value if before else None, after.value if after else None)
    title = Message(f"compare.{name}", per=Message(f"compare.per.{basis}"))
    return Measure(name, title, unit, *values, _change(*values), outcome)


def _context(before: Summary, after: Summary) -> list[Measure]:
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


def _caveats(runs: tuple[DiagnosedRun, DiagnosedRun], basis: Basis) -> list[Message]:
    before, after = (run.summary for run in runs)
    caveats = [Message("compare.by_time")] if basis == "time" else []
    if not all(map(can_be_judged, runs)):
        caveats.append(Message("compare.few"))
    if before.live_bytes and after.live_bytes and not 0.5 < after.live_bytes / before.live_bytes < 2:
        caveats.append(Message("compare.other_load"))
    if (before.concurrent is None) != (after.concurrent is None) and before.collector != after.collector:
        caveats.append(Message("compare.concurrent"))
    if before.unread_lines or after.unread_lines:
        caveats.append(Message("compare.unread", count=before.unread_lines + after.unread_lines))
    return caveats


def _moved(measure: Measure) -> Message:
    before, after = measure.written(measure.before), measure.written(measure.after)
    return Message(f"compare.moved.{measure.outcome}", title=measure.title, before=before, after=after)


def compare(before: DiagnosedRun, after: DiagnosedRun) -> Comparison:
    """Raises InputError where the logs show neither work nor time, or nothing that both measure."""
    runs = before, after
    if any(run.format.counters_only for run in runs):
        raise InputError(Message("compare.jstat"))
    bases: tuple[Basis, ...] = ("work", "time")
    if not (basis := next((basis for basis in bases if all(_units(run, basis) for run in runs)), None)):
        raise InputError(Message("compare.no_basis"))
    old, new = (_estimates(run, _units(run, basis)) for run in runs)
    counted = _judged("pauses", *old["pauses"], new["pauses"][1], basis).outcome
    judged = [
        _judged(name, unit, estimate, new[name][1], basis, counted if name == "pause_time" else None)
        for name, (unit, estimate) in old.items()
    ]
    judged = [measure for measure in judged if measure.before or measure.after]
    if not any(measure.outcome for measure in judged):
        raise InputError(Message("compare.nothing_in_common"))

    moved = [measure for measure in judged if measure.id in _DECISIVE and measure.outcome in ("better", "worse")]
    firsts = list({measure.outcome: measure for measure in reversed(moved)}.values())
    outcome: Outcome | Literal["mixed"] = "mixed" if firsts[1:] else (firsts[0].outcome if firsts else None) or "noise"
    changes = [_moved(measure) for measure in sorted(firsts, key=moved.index)]
    was, now = ({finding.id: finding for finding in run.findings if finding.severity != "info"} for run in runs)
    return Comparison(
        outcome=outcome,
        summary=Message(f"compare.outcome.{outcome}", **dict(zip(("first", "second"), changes, strict=False))),
        basis=basis,
        measures=(*judged, *_context(before.summary, after.summary)),
        fixed=tuple(finding for name, finding in was.items() if name not in now),
        new=tuple(finding for name, finding in now.items() if name not in was),
        remaining=tuple(finding for name, finding in now.items() if name in was),
        caveats=tuple(_caveats(runs, basis)),
        before=before.summary,
        after=after.summary,
        runs=runs,
    )
