"""Two runs side by side, per work done, with what got better, what got worse and what is only noise."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal

from gcwhy.analysis import Summary
from gcwhy.analysis.limits import is_fully_grown
from gcwhy.comparison.measures import Basis, Measure, Outcome, amount_of_work, context, judged
from gcwhy.diagnosed import DiagnosedRun
from gcwhy.errors import InputError
from gcwhy.findings import Finding, can_be_judged
from gcwhy.messages import Message

__all__ = ["Comparison", "Measure", "compare", "death"]

Verdict = Literal["better", "worse", "mixed", "noise", "unknown"]
_DECISIVE = ("pause_time", "stall_time", "full_pauses", "failures", "p99", "max", "max_stall")
_NO_ROOM = 0.95
_FATAL = ("out-of-memory", "crash", "killed")


@dataclass(frozen=True)
class Comparison:
    outcome: Verdict
    """`unknown` where one log lacks what would decide it."""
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


def compare(before: DiagnosedRun, after: DiagnosedRun) -> Comparison:
    """Raises InputError where the logs show neither work nor time, or a JVM never started."""
    runs = before, after
    basis = _basis(runs)
    measures = judged(before, after, basis) if basis else []
    was, now = ({finding.id: finding for finding in run.findings if finding.severity != "info"} for run in runs)
    fixed = tuple(finding for name, finding in was.items() if name not in now)
    new = tuple(finding for name, finding in now.items() if name not in was)
    # A slow problem such as a leak needs time to show, so a much shorter run cannot prove that it is gone.
    brief = not basis or amount_of_work(after, basis) < amount_of_work(before, basis) / 2 or not can_be_judged(after)
    outcome, summary = _by_survival(runs) or _by_lack(runs) or _by_moves(runs, measures, () if brief else fixed, new)
    caveats = _caveats(runs, basis)
    if fixed and brief:
        caveats.append(Message("compare.brief"))
    return Comparison(
        outcome=outcome,
        summary=summary,
        basis=basis or "time",
        measures=(*measures, *context(before.summary, after.summary)),
        fixed=fixed,
        new=new,
        remaining=tuple(finding for name, finding in now.items() if name in was),
        caveats=tuple(caveats),
        before=before.summary,
        after=after.summary,
        runs=runs,
    )


def death(run: DiagnosedRun) -> Finding | None:
    """What ended the JVM, or the work that it was doing."""
    return next((finding for finding in run.findings if finding.id in _FATAL), None)


def _basis(runs: Sequence[DiagnosedRun]) -> Basis | None:
    """None where the logs have nothing to divide by, but a death settles the matter."""
    for run in runs:
        if run.format.counters_only:
            raise InputError(Message("compare.jstat"))
        if unstarted := next((each for each in run.omissions if each.kind == "never-started"), None):
            raise InputError(Message("compare.never_started", why=unstarted.message))
    bases: tuple[Basis, ...] = ("work", "time")
    basis = next((basis for basis in bases if all(amount_of_work(run, basis) for run in runs)), None)
    if basis is None and not any(map(death, runs)):
        raise InputError(Message("compare.no_basis"))
    return basis


def _by_survival(runs: Sequence[DiagnosedRun]) -> tuple[Verdict, Message] | None:
    """No figure makes up for a JVM that died."""
    first, second = map(death, runs)
    if first and second:
        return "unknown", Message("compare.outcome.unknown", why=Message("compare.both_died", title=second.title))
    if second:
        return "worse", Message("compare.outcome.worse", first=Message("compare.died", title=second.title))
    if _fills_heap(runs[1]) and not _fills_heap(runs[0]) and not first:
        return "worse", Message("compare.outcome.worse", first=Message("compare.filled"))
    return None


def _fills_heap(run: DiagnosedRun) -> bool:
    """The error goes to the console, so a GC log shows only a full collection that left no room."""
    full = run.arrays.pauses.take(run.arrays.pauses.text("kind").among("full"))
    return is_fully_grown(run) and bool((full["heap_after_bytes"] >= _NO_ROOM * full["heap_capacity_bytes"]).any())


def _by_lack(runs: Sequence[DiagnosedRun]) -> tuple[Verdict, Message] | None:
    for side, run in zip(("before", "after"), runs, strict=True):
        if not run.prints_pauses:
            why = Message("compare.no_pauses", side=Message(f"compare.side.{side}"))
            return "unknown", Message("compare.outcome.unknown", why=why)
    return None


def _by_moves(
    runs: Sequence[DiagnosedRun], measures: Sequence[Measure], fixed: Sequence[Finding], new: Sequence[Finding]
) -> tuple[Verdict, Message]:
    """The first thing that got better, and the first that got worse."""
    moves: dict[Outcome | None, Message] = {}
    for measure in measures:
        if measure.id in _DECISIVE and measure.outcome in ("better", "worse"):
            figures = {"before": measure.written(measure.before), "after": measure.written(measure.after)}
            moves.setdefault(
                measure.outcome, Message(f"compare.moved.{measure.outcome}", title=measure.title, **figures)
            )
    # A finding that the other run has as a mere note has only crossed a threshold.
    noted_before, noted_after = ({finding.id for finding in run.findings} for run in runs)
    for finding in fixed:
        if finding.severity == "critical" or finding.id not in noted_after:
            moves.setdefault("better", Message("compare.moved.gone", title=finding.title))
    for finding in new:
        if finding.severity == "critical" or finding.id not in noted_before:
            moves.setdefault("worse", Message("compare.moved.new", title=finding.title))

    if "worse" not in moves and (why := _why_unconfirmed(runs[1], measures)):
        return "unknown", Message("compare.outcome.unknown", why=why)
    grave = [each for each in new if each.severity == "critical"]
    if grave and "better" in moves and not any(each.severity == "critical" for each in fixed):
        return "worse", Message("compare.outcome.worse", first=Message("compare.moved.new", title=grave[0].title))
    if len(moves) > 1:
        return "mixed", Message("compare.outcome.mixed", first=moves["better"], second=moves["worse"])
    for outcome, move in moves.items():
        return outcome or "noise", Message(f"compare.outcome.{outcome}", first=move)
    return "noise", Message("compare.outcome.noise")


def _why_unconfirmed(after: DiagnosedRun, measures: Sequence[Measure]) -> Message | None:
    """Why the lack of anything worse proves nothing."""
    for omission in after.omissions:
        if omission.pause_kind == "full" or omission.kind in ("exited-at-once", "mixed"):
            return omission.message
    if not (after.arrays.pauses.height or after.arrays.cycles.height or after.from_start):
        return Message("compare.no_collections")
    return None if any(measure.outcome for measure in measures) else Message("compare.nothing_in_common")


def _caveats(runs: Sequence[DiagnosedRun], basis: Basis | None) -> list[Message]:
    before, after = (run.summary for run in runs)
    caveats = [Message("compare.by_time")] if basis == "time" else []
    if not all(map(can_be_judged, runs)):
        caveats.append(Message("compare.few"))
    if before.live_bytes and after.live_bytes and not 0.5 < after.live_bytes / before.live_bytes < 2:
        caveats.append(Message("compare.other_load"))
    if runs[0].traits.marks_concurrently != runs[1].traits.marks_concurrently:
        caveats.append(Message("compare.concurrent"))
    return caveats + [run.omissions[0].message for run in runs if run.omissions]
