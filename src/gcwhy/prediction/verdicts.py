"""`tune`'s answer in one sentence. It promises a gain only where the whole range is one."""

from dataclasses import replace

from gcwhy.messages import Message
from gcwhy.prediction.levers import Proposal
from gcwhy.prediction.results import Choice, Tuning
from gcwhy.prediction.search import NOISE, Search, total_cost

_STARVED = 0.95  # a throughput below which "leave it" would be poor advice


def gain_of(search: Search, proposal: Proposal, goal: str) -> str | None:
    """What can be claimed for a change, as the end of a message's key."""
    now, predicted = search.now, search.model.predict(search.flags(proposal))
    paused = predicted.total_pause_s
    if predicted.heap_bytes < search.heap:
        return "memory"
    if goal == "pause" and search.expected(proposal).long_s < NOISE * now.long_s:
        return "pause"
    if paused.value < NOISE * now.total_s:
        if paused.high < now.total_s:
            return "throughput"
        if search.worthwhile(proposal, total_cost):
            return "probably"
    return "failures" if predicted.failed_pauses.high < now.failed else None


def of_change(search: Search, first: Proposal, result: Tuning) -> Message:
    now, then, predicted = search.now, search.expected(first), result.choices[0].predicted
    paused = predicted.total_pause_s
    return Message(
        f"tune.change.{gain_of(search, first, result.goal) or 'plan'}",
        heap_before=search.heap,
        heap=predicted.heap_bytes,
        long_before=now.long_s,
        long=then.long_s,
        before=result.now.total_pause_s,
        after=paused.value,
        low=paused.low,
        high=paused.high,
        failed_before=now.failed,
        failed=then.failed,
    )


def without_change(result: Tuning, choices: dict[str, Choice], *, short: bool) -> Tuning:
    before = result.now.total_pause_s
    if (trial := choices.get("trial")) and "plan" not in choices:
        verdict = Message(
            "tune.trial", heap=result.max_heap_bytes, before=before, after=trial.predicted.total_pause_s.value
        )
        return replace(result, outcome="trial", verdict=verdict)
    larger = choices.get("plan") or choices.get("double")
    pauses_much = "plan" in choices or (result.now.throughput or 1) <= _STARVED
    if larger and (short or (pauses_much and result.goal == "throughput")):
        sizes = {"heap_before": result.now.heap_bytes, "heap": larger.predicted.heap_bytes}
        paused = larger.predicted.total_pause_s
        key = "needs_memory" if paused.value < NOISE * (before or 0) else "needs_room"
        verdict = Message(f"tune.{key}", **sizes, before=before, after=paused.value, low=paused.low, high=paused.high)
        others = (each for each in result.choices if each is not larger)
        return replace(result, outcome="needs-memory", verdict=verdict, choices=(larger, *others))
    return replace(result, verdict=Message(f"tune.leave.{result.goal}", heap=result.max_heap_bytes))
