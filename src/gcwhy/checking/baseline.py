"""Regressions against an earlier log of the same work."""

from collections.abc import Iterator

from gcwhy.checking.limits import why_incomplete
from gcwhy.checking.results import Result, unanswerable
from gcwhy.comparison import compare, death
from gcwhy.diagnosed import DiagnosedRun
from gcwhy.errors import InputError
from gcwhy.messages import Message
from gcwhy.units import M

_PAUSE_MEASURES = ("pause_time", "stall_time", "max", "max_stall")
# Reruns of fixed work agree on what they allocate far better than on how fast they do it.
_ALLOWED_AMOUNT, _ALLOWED_RATE, _ALLOWED_LIVE, _ALLOWED_LEFT = 1.1, 1.25, 1.15, 1.25
_TRIFLE = 2 * M


def regressions(number: int, run: DiagnosedRun, baseline: DiagnosedRun) -> Iterator[Result]:
    why = why_incomplete(run) or why_incomplete(baseline)
    for result in (_pauses(number, run, baseline), _allocation(number, run, baseline), _live(number, run, baseline)):
        if result.status == "passed" and why:
            yield unanswerable(number, result.id, result.limit, result.value, why)
        else:
            yield result


def _pauses(number: int, run: DiagnosedRun, baseline: DiagnosedRun) -> Result:
    name = "baseline_pauses"
    try:
        comparison = compare(baseline, run)
    except InputError as error:
        return unanswerable(number, name, None, None, error.message)
    if fatal := death(run):
        return Result(number, name, "failed", None, None, Message("check.died", title=fatal.title), findings=(fatal,))
    measures = [each for each in comparison.measures if each.id in _PAUSE_MEASURES and each.outcome]
    worse = [each for each in measures if each.outcome == "worse"]
    paused = run.arrays.pauses.height or baseline.arrays.pauses.height
    if not worse and not paused and run.prints_pauses and run.from_start:
        return Result(number, name, "passed", 0, 0, Message("check.no_pauses"))
    if not worse and comparison.outcome == "unknown":
        return unanswerable(number, name, None, None, comparison.summary)
    if not measures:
        return unanswerable(number, name, None, None, Message("check.why.too_short"))
    measure = (worse or measures)[0]
    text = Message(
        "check.against", title=measure.title, value=measure.written(measure.after), was=measure.written(measure.before)
    )
    return Result(number, name, "failed" if worse else "passed", measure.before, measure.after, text)


def _allocation(number: int, run: DiagnosedRun, baseline: DiagnosedRun) -> Result:
    """Two whole runs did the same work, so their totals compare. Of stretches of a longer run, only rates do."""
    name, now, was = "baseline_allocation", run.summary, baseline.summary
    if run.from_start and baseline.from_start and now.allocated_bytes and was.allocated_bytes:
        unseen = 0.0
        if baseline.tail_allocated_bytes is None:  # up to one more eden, after its last collection
            unseen = max(baseline.heap["allocated_bytes"].drop_nulls().tail(3), default=0)
        limit = (was.allocated_bytes + unseen) * _ALLOWED_AMOUNT + _TRIFLE
        return _at_most(number, name, "allocated", now.allocated_bytes, was.allocated_bytes, limit)
    if now.allocation_rate and was.allocation_rate:
        limit = was.allocation_rate * _ALLOWED_RATE
        return _at_most(number, name, "allocation_rate", now.allocation_rate, was.allocation_rate, limit)
    return unanswerable(number, name, None, None, Message("check.why.no_allocation"))


def _live(number: int, run: DiagnosedRun, baseline: DiagnosedRun) -> Result:
    name, now, was = "baseline_live", run.summary, baseline.summary
    if now.live_bytes and was.live_bytes and now.live_range_bytes and was.live_range_bytes:
        # It must also stand clear of what the two estimates leave open.
        doubt = max(was.live_range_bytes[1] - was.live_bytes, now.live_bytes - now.live_range_bytes[0], _TRIFLE)
        limit = max(was.live_bytes * _ALLOWED_LIVE, was.live_bytes + doubt)
        return _at_most(number, name, "live", now.live_bytes, was.live_bytes, limit)
    # Short tests seldom collect the old generation. What collections leave is then the nearest thing to a live set.
    value, before = now.live_bytes or now.live_at_most_bytes, was.live_bytes or was.live_at_most_bytes
    if value is None or before is None:
        return unanswerable(number, name, None, value, Message("check.why.no_live_set"))
    result = _at_most(number, name, "left", value, before, before * _ALLOWED_LEFT + _TRIFLE)
    if result.status == "failed" and was.live_bytes:  # a bound above a true figure may be all garbage
        return unanswerable(number, name, result.limit, value, Message("check.why.no_live_set"))
    return result


def _at_most(number: int, name: str, wording: str, value: float, was: float, limit: float) -> Result:
    text = Message(f"check.baseline.{wording}", value=value, was=was, limit=limit)
    return Result(number, name, "failed" if value > limit else "passed", round(limit), value, text)
