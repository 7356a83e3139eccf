"""What Serial, Parallel and CMS have in common: eden, two survivors, and an old generation behind them."""

import sys
from collections.abc import Iterator

from gcwhy.explain.results import Reason, general, inferred, proven, proven_if
from gcwhy.explain.spaces import survivor_before, young_split
from gcwhy.explain.story import Pause, Story, less
from gcwhy.hotspot.causes import ALLOCATION_FAILURE
from gcwhy.hotspot.policy import parallel, serial, shared
from gcwhy.hotspot.releases import ARCHIVED_HEAP_IN_OLD, RELEASES, nearest_release
from gcwhy.hotspot.startup import STARTUP
from gcwhy.units import K, M

# The average forgets a tenth at each sample, so this many decide it.
_REMEMBERED = 60
# What Parallel's threads waste in their promotion buffers.
_BUFFER_SLACK = 64 * K
# Where eden had more than this left, something other than one huge object may have caused the pause.
PLAUSIBLE_OBJECT = 64 * M
# Each collector's rule for placing an object in old, and its wording. CMS has Serial's.
_BYPASSING_EDEN = {
    "serial": (serial.goes_straight_to_old, "old_rule"),
    "parallel": (parallel.goes_straight_to_old, "old_rule_parallel"),
}


def eden_free(story: Story, pause: Pause) -> int | None:
    split = young_split(story, pause)
    used = pause.eden.before
    used = less(pause.young.before, survivor_before(story, pause)) if used is None else used
    free = less(split and split.eden, used)
    return free if free is None or free >= 0 else None


def _brim(eden: int) -> int:
    return max(eden // 100, 2 * K)


def least_request(story: Story, pause: Pause) -> int | None:
    """What the object was larger than, where eden had a good deal left when it did not fit."""
    split, free = young_split(story, pause), eden_free(story, pause)
    # With UseNUMA a thread can run out of its own node's part of eden.
    if split is None or free is None or pause.cause != ALLOCATION_FAILURE or story.flags.on("UseNUMA"):
        return None
    return free if free >= _brim(split.eden) else None


def did_not_fit(story: Story, pause: Pause) -> Iterator[Reason]:
    split, free = young_split(story, pause), eden_free(story, pause)
    if split is None or free is None:
        return
    sizes = {"eden": split.eden, "used": split.eden - free, "free": free}
    if (least := least_request(story, pause)) is not None:
        yield proven_if(least <= PLAUSIBLE_OBJECT, "eden_short", **sizes)
    elif free < _brim(split.eden):
        yield proven("eden_full", **sizes)
    if story.is_first(pause) and split.eden <= 64 * M:
        yield general("startup_share")


def survivors(story: Story, pause: Pause) -> Iterator[Reason]:
    """Why a young pause promoted what it did."""
    kept, promoted = pause.young.after, pause.promoted
    if kept is None or promoted is None or pause.failure or pause.kind != "young":
        return
    split, aged = young_split(story, pause), survivor_before(story, pause)
    # Parallel's survivors may differ in size, and the one that was filled is the from-space afterwards.
    room = pause.survivor.capacity or (split.survivor if split else None)
    slack = _BUFFER_SLACK if story.traits.promotion_buffers else K
    before = story.previous(pause)
    threshold = before.row["tenuring_threshold"] if before else None
    if promoted and (story.flag("MaxTenuringThreshold") == 0 or pause.row["max_tenuring_threshold"] == 0):
        yield proven("tenure_at_once")
    elif room and promoted > slack and kept + promoted > room:
        yield proven("overflow", survived=kept + promoted, survivor=room, excess=kept + promoted - room)
        if kept < room * 0.9 and aged is not None and promoted > aged + slack:
            yield inferred("overflow_whole", kept=kept)
    elif aged is not None and promoted > aged + slack:
        yield proven("promoted_from_eden" if aged else "promoted_all_new", least=promoted - aged, aged=aged)
    elif promoted > slack and room and aged:
        yield inferred("aged_out", threshold=threshold) if threshold else inferred("aged_out_unknown")
    yield from _threshold(story, pause)


def _threshold(story: Story, pause: Pause) -> Iterator[Reason]:
    threshold, most, desired = (
        pause.row[name] for name in ("tenuring_threshold", "max_tenuring_threshold", "desired_survivor_bytes")
    )
    if not story.traits.adapts_sizes and threshold is not None and desired and threshold < (most or 0):
        ages = dict(story.of_pause(story.run.ages, pause)["age", "bytes"].rows())
        decision = shared.tenuring_threshold(ages, desired, 100, most)
        if decision.value == threshold:
            yield Reason(decision.reason)


def young_part(story: Story, pause: Pause) -> tuple[int | None, int | None]:
    """What the young collection in a pause took out of young, and what it promoted, before any full one began."""
    if not pause.turned_full:
        return less(pause.young.before, pause.young.after), pause.promoted
    if not story.run.format.inner_sizes:
        return None, None
    record = story.record(pause)
    promoted = less(record.size("old", "before"), pause.old.before)
    return less(record.size("young", "before"), record.size("young", "after")), promoted and max(promoted, 0)


def promotion_estimate(story: Story, last: Pause | None) -> int | None:
    """HotSpot's estimate after the pause `last`, replayed from the promotions that the log shows."""
    samples: list[int] = []
    pause, complete = last, False
    for _ in range(10 * _REMEMBERED):
        if pause is None or len(samples) == _REMEMBERED:
            break
        if pause.turned_full or (pause.kind == "young" and (story.traits.turns_full or not pause.failure)):
            if (promoted := young_part(story, pause)[1]) is None:
                return None
            samples.append(promoted)
        complete, pause = story.is_first(pause), story.previous(pause)
    if not complete and len(samples) < _REMEMBERED:
        return None
    average = shared.promotion_average()
    for promoted in reversed(samples):
        average.sample(promoted)
    return average.padded


def replayed(decision: shared.Decision[bool]) -> Iterator[Reason]:
    """A decision that rests on the promotion estimate, which no ordinary log prints."""
    yield Reason(decision.reason, inferred=True)
    yield general("estimate")


def straight_to_old(story: Story, before: Pause | None, old_now: int | None, eden: int | None) -> Iterator[Reason]:
    """Old's growth since a pause, or since the JVM's start, while no collection ran."""
    growth = less(old_now, before.old.after if before else 0)
    if not before and growth and story.may_be(ARCHIVED_HEAP_IN_OLD):
        archived = STARTUP[nearest_release(story.run.jdk or RELEASES[-1])].archived or STARTUP[RELEASES[-1]].archived
        if archived * 0.7 < growth < archived * 1.3:
            yield inferred("archived", size=growth)
            return
        if growth > archived:
            yield proven("old_at_start", size=growth)
            return
    if not growth or growth <= 4 * K:
        return
    if not before and (not story.run.from_start or story.run.omissions):  # a pasted printout may lack its pauses
        yield proven("exit_old_unseen", size=old_now)
    else:
        # Without GC ids, a few pasted lines need not be neighbours.
        whole = not before or story.run.from_start or before.row["gc_id"] is not None
        key = "straight_to_old" if whole else "straight_to_old_if_whole"
        yield proven(key, growth=growth, before=(old_now or 0) - growth, after=old_now)
    if before and before.kind == "full" and before.young.after:
        yield inferred("old_as_overflow")
        return
    goes_straight_to_old, rule = _BYPASSING_EDEN.get(story.run.collector or "", _BYPASSING_EDEN["serial"])
    decision = goes_straight_to_old(growth, eden or sys.maxsize, story.flag("PretenureSizeThreshold") or 0)
    if decision:
        yield inferred("as_one_object", rule=decision.reason)
    yield general(rule) if decision else proven(rule)


def old_before_pause(story: Story, pause: Pause) -> Iterator[Reason]:
    before = story.previous(pause)
    if pause.grain == K and (story.is_first(pause) or (before and before.grain == K)):
        split = young_split(story, pause)
        yield from straight_to_old(story, before, pause.old.before, split.eden if split else None)


def promotion_failed(story: Story, pause: Pause) -> Reason:
    if pause.young.before is None or pause.old.before is None or not pause.old.capacity:
        return proven("promotion_failed")
    return proven("promotion_failed_sizes", young=pause.young.before, old=pause.old.before, capacity=pause.old.capacity)


def bigger_than_eden(story: Story, pause: Pause) -> Reason:
    """For a full pause that follows a young one which emptied eden."""
    if split := young_split(story, pause):
        return proven("bigger_than_eden", eden=split.eden)
    return proven_if(pause.grain <= K, "bigger_than_eden_unsized")
