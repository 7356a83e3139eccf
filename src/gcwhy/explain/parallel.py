"""Which step of Parallel's slow path a pause was."""

from collections.abc import Iterator

from gcwhy.explain import generations
from gcwhy.explain.exhaustion import is_last_resort
from gcwhy.explain.results import Reason, inferred, proven, proven_if
from gcwhy.explain.spaces import old_free_before, old_maximum, young_split
from gcwhy.explain.story import Pause, Story, less
from gcwhy.hotspot.causes import ALLOCATION_FAILURE, ERGONOMICS
from gcwhy.hotspot.policy import parallel as policy
from gcwhy.hotspot.policy.shared import Decision
from gcwhy.hotspot.releases import FULL_AFTER_SCAVENGE, SCAVENGE_BEFORE_FULL
from gcwhy.units import K


def reasons(story: Story, pause: Pause) -> Iterator[Reason]:
    if pause.kind == "young":
        yield from _young(story, pause)
    elif pause.kind == "full" and pause.origin in ("allocation", None) and not is_last_resort(story, pause):
        yield from _full(story, pause)
    yield from generations.old_before_pause(story, pause)


def _young(story: Story, pause: Pause) -> Iterator[Reason]:
    after = story.following(pause)
    then = after if story.at_once(pause, after) else None
    again = story.at_once(story.previous(pause), pause)
    if pause.failure:
        yield generations.promotion_failed(story, pause)
        return
    leads = then and then.kind == "full" and pause.cause in (then.cause, None) and story.may_be(SCAVENGE_BEFORE_FULL)
    if then and leads and (again or then.origin in ("request", "metadata")):
        yield proven_if(pause.grain <= K or not pause.for_allocation, "scavenge_first")
    elif pause.for_allocation and not again:
        yield from generations.did_not_fit(story, pause)
        yield from _not_in_old(story, pause, then)
    yield from generations.survivors(story, pause)
    if pause.promoted and pause.for_allocation and not then and not (after and after.cause == ERGONOMICS):
        yield from _no_full_after(story, pause)


def _not_in_old(story: Story, pause: Pause, then: Pause | None) -> Iterator[Reason]:
    """A large request is offered to old first, so why was there a collection? `then` ran right after it."""
    split, free = young_split(story, pause), generations.least_request(story, pause)
    if split is None or free is None:
        return
    smallest = policy.should_alloc_in_eden(free + 1, split.eden)
    half, old_free = smallest.reason.arguments["half"], old_free_before(story, pause)
    if not smallest:
        yield proven_if(free <= generations.PLAUSIBLE_OBJECT, "too_big_for_old", half=half, free=old_free)
    elif not then and (old_free or 0) >= max(split.eden, pause.young.capacity or 0):
        yield proven_if(story.following(pause), "under_half", half=half)
    elif not then or then.cause == ERGONOMICS:
        yield proven("under_half_or_old_full", half=half, free=old_free)


def _no_full_after(story: Story, pause: Pause) -> Iterator[Reason]:
    """Worth saying only where it was a near thing."""
    free = less(pause.old.capacity, pause.old.after)
    if free is not None and story.run.jdk and story.jdk in FULL_AFTER_SCAVENGE:
        estimate = generations.promotion_estimate(story, pause)
        if estimate and free < 4 * estimate and not (decision := policy.should_full_gc(estimate, free)):
            yield from generations.replayed(decision)


def _full(story: Story, pause: Pause) -> Iterator[Reason]:
    before = story.previous(pause)
    at_once = story.at_once(before, pause)
    after_young = before is not None and before.kind == "young" and bool(at_once)
    if before and before.kind == "young" and before.failure:
        yield proven("after_promotion_failure")
        return
    if before and after_young and pause.cause == ALLOCATION_FAILURE:
        # The object was last tried before this pause's own young collection, which may have grown eden.
        yield generations.bigger_than_eden(story, before if story.at_once(story.previous(before), before) else pause)
        return
    estimate, free = generations.promotion_estimate(story, before), old_free_before(story, pause)
    if after_young and (pause.grain == K or story.jdk in FULL_AFTER_SCAVENGE):
        if estimate is not None and free is not None and (decision := policy.should_full_gc(estimate, free)):
            yield from generations.replayed(decision)
        elif pause.cause:
            yield proven("precaution")
    elif at_once is False:
        if (skipped := _skipped(story, pause, estimate, free)) is not None:
            yield from generations.replayed(skipped)
        elif pause.cause == ERGONOMICS:
            yield proven("young_skipped")
        elif pause.cause:
            yield inferred("no_young_first")


def _skipped(story: Story, pause: Pause, estimate: int | None, free: int | None) -> Decision[bool] | None:
    if estimate is None or free is None or pause.young.before is None or pause.old.before is None:
        return None
    growth = max((old_maximum(story) or 0) - free - pause.old.before, 0)
    decision = policy.should_attempt_scavenge(estimate, pause.young.before, free, growth, story.jdk)
    return None if decision else decision
