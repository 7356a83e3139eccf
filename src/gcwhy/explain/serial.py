"""Which step of Serial's slow path a pause was."""

from collections.abc import Iterator

from gcwhy.explain import generations
from gcwhy.explain.exhaustion import is_last_resort
from gcwhy.explain.results import Reason, inferred, proven, proven_if
from gcwhy.explain.spaces import old_maximum
from gcwhy.explain.story import Pause, Story, less
from gcwhy.hotspot.policy import serial as policy
from gcwhy.units import K

# A young collection that is refused takes no time to speak of.
_NO_WORK_S = 0.00009
# Two sizes that are rounded to K can hide this much more.
_NEARLY_FULL = policy.NEARLY_FULL + 2 * K


def reasons(story: Story, pause: Pause) -> Iterator[Reason]:
    if pause.for_allocation and not is_last_resort(story, pause):
        if pause.kind == "young" or _began_young(story, pause):
            yield from _young(story, pause)
        if pause.kind == "full":
            yield from _full(story, pause)
    yield from generations.old_before_pause(story, pause)


def _began_young(story: Story, pause: Pause) -> bool:
    """JDK 8 heads a record `GC` even where a pretenured object led straight to old's collection."""
    record = story.record(pause) if pause.turned_full and story.run.format.inner_sizes else None
    return pause.turned_full and not (record and record.size("young", "before") is None)


def _was_refused(story: Story, pause: Pause) -> bool | None:
    if pause.failure:
        return False
    left, promoted = generations.young_part(story, pause)
    if left is None:
        room = less(less(pause.old.capacity_before, pause.old.before), pause.young.before)
        after = story.following(pause)
        if (room is not None and room >= 0) or not (pause.turned_full or (after and after.kind == "full")):
            return False
        idle = pause.duration < _NO_WORK_S or any(_unsafe(story, pause))
        return (not pause.turned_full and idle and story.at_once(pause, after)) or None
    return left == 0 and not promoted and bool(pause.young.before) and pause.eden.before != 0


def _young(story: Story, pause: Pause) -> Iterator[Reason]:
    yield from generations.did_not_fit(story, pause)
    if pause.failure:
        yield generations.promotion_failed(story, pause)
    elif _was_refused(story, pause):
        yield proven_if(pause.grain <= K, "young_refused")
        yield from _unsafe(story, pause)
    else:
        yield from generations.survivors(story, pause)


def _unsafe(story: Story, pause: Pause) -> Iterator[Reason]:
    estimate = generations.promotion_estimate(story, story.previous(pause))
    available = less(old_maximum(story), pause.old.before)
    if estimate is not None and available is not None and pause.young.before is not None:
        decision = policy.promotion_attempt_is_safe(estimate, pause.young.before, available)
        if not decision:
            yield from generations.replayed(decision)


def _full(story: Story, pause: Pause) -> Iterator[Reason]:
    before = story.previous(pause)
    at_once = story.at_once(before, pause)
    young = pause if _began_young(story, pause) else before if before and before.kind == "young" and at_once else None
    if young is pause:
        yield proven("turned_full")
    if before and before.kind == "young" and before.failure:
        yield proven("after_promotion_failure")
    elif young is None:
        if at_once is False or pause.turned_full or story.is_first(pause):
            yield from _alone(story, pause, before)
    elif (refused := _was_refused(story, young)) and young is not pause:
        yield proven_if(young.grain <= K, "after_refusal")
    elif refused is None:
        yield proven("unmet_or_grown")
    elif not refused and not young.failure:
        yield from _after_young(story, pause, young)


def _alone(story: Story, pause: Pause, before: Pause | None) -> Iterator[Reason]:
    if unsafe := list(_unsafe(story, pause)):
        yield proven("young_left_out")
        yield from unsafe
    elif before and before.kind == "full" and before.young.after:
        yield inferred("tight", left=before.young.after)
    elif threshold := story.flag("PretenureSizeThreshold"):
        yield inferred("pretenured", threshold=threshold)
    else:
        yield inferred("no_young_first_serial")


def _after_young(story: Story, pause: Pause, young: Pause) -> Iterator[Reason]:
    """The young collection emptied eden, and a full one ran all the same."""
    earlier = story.previous(young)
    started_with = young.old.capacity_before or (earlier.old.capacity if earlier else None)
    if young.old.after is None or (young is pause and not story.run.format.inner_sizes):
        # JDK 11 to 22 do not print old between the two, but it cannot have taken more than all of young.
        room = less(less(started_with, young.old.before), young.young.before)
        spare = room is not None and room > _NEARLY_FULL
        yield generations.bigger_than_eden(story, young) if spare else proven("unmet_or_grown")
        return
    if young is pause:
        record = story.record(pause)
        used, capacity = record.size("old", "before"), record.size("old", "capacity")
    else:
        used, capacity = young.old.after, young.old.capacity
    growth, free = less(capacity, started_with), less(capacity, used)
    if growth is not None and free is not None and (decision := policy.old_should_collect(0, free, growth)):
        yield Reason(decision.reason)
    elif free is not None and free < _NEARLY_FULL:
        yield proven("unmet_or_grown")
    elif (growth == 0 or (capacity and capacity == old_maximum(story) and not earlier)) and young.grain == K:
        yield generations.bigger_than_eden(story, young)
    else:
        yield proven("unmet_or_grown")
