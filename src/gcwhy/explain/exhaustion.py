"""The end of every slow path: a second full collection that clears soft references, then OutOfMemoryError."""

from collections.abc import Iterator

from gcwhy.explain.generations import bigger_than_eden
from gcwhy.explain.results import Reason, inferred, proven, proven_if
from gcwhy.explain.spaces import young_split
from gcwhy.explain.story import Pause, Story, less
from gcwhy.explain.vocabulary import kind_name
from gcwhy.hotspot.causes import ERGONOMICS
from gcwhy.hotspot.policy.shared import Step, slow_path
from gcwhy.units import K

# The JDK's own caches hold about this much softly, at most.
_LITTLE = 64 * K


def _attempts(story: Story, pause: Pause) -> list[Pause]:
    """The pauses that one request has caused, up to this one. It is given up after its second full one."""
    attempts: list[Pause] = []
    for each in story.chain(pause):
        begins = each.turned_full or (each.kind != "full" and not story.traits.scavenges_before_full)
        if not each.for_allocation or begins or _fulls(attempts) >= (1 if each.cause == ERGONOMICS else 2):
            attempts = []
        if each.for_allocation:
            attempts.append(each)
    return attempts


def is_last_resort(story: Story, pause: Pause) -> bool:
    if pause.kind != "full" or story.traits.moves_concurrently or not story.run.format.hotspot:
        return False
    attempts = _attempts(story, pause)
    if _fulls(attempts) == 2:
        return True
    after_young = [each.kind for each in attempts] == ["young", "full"] and not attempts[0].failure
    return after_young and story.traits.routine_full and Step.FULL not in slow_path(story.jdk)


def _fulls(pauses: list[Pause]) -> int:
    return sum(pause.kind == "full" for pause in pauses)


def what_remains(used: int | None, capacity: int | None) -> Iterator[Reason]:
    """Whether a collection that ran out of room had garbage or live data to blame."""
    if used is not None and capacity and not 0.6 < used / capacity < 0.8:
        yield inferred("mostly_live" if used / capacity >= 0.8 else "mostly_garbage")


def reasons(story: Story, pause: Pause) -> Iterator[Reason]:
    error = story.notice_after("out-of-memory", pause)
    if last_resort := is_last_resort(story, pause):
        yield from _last_resort(story, pause, confirmed=error is not None)
    elif pause.kind == "full" and pause.young.after and story.traits.routine_full:
        yield proven("stays_in_young", left=pause.young.after)
    if error and last_resort and error["detail"] == "Java heap space":
        yield _too_big(story, pause)
    elif error:
        yield proven("error_follows", detail=error["detail"] or "")
    elif last_resort:
        yield proven("outcome_unseen")


def _last_resort(story: Story, pause: Pause, *, confirmed: bool) -> Iterator[Reason]:
    attempts = _attempts(story, pause)
    room = less(pause.heap.capacity, pause.heap.before) or 0
    # In a brimming heap a tiny request may have been served between two pauses without showing.
    sure = confirmed or (pause.grain == K and (pause.young.before == 0 or attempts[-2].cause == ERGONOMICS) and room)
    if _fulls(attempts) == 1:
        yield bigger_than_eden(story, pause)
        yield proven_if(sure or pause.grain <= K, "last_resort_single")
        return
    yield proven_if(sure, "last_resort")
    if len(attempts) > 2 and story.traits.routine_full:
        yield proven_if(sure, "attempts", kinds=[kind_name(each.kind) for each in attempts])
    if pause.freed is not None and pause.freed >= max(_LITTLE, 2 * pause.grain):
        yield inferred("soft_freed", freed=pause.size(pause.freed))
    elif pause.freed is not None and pause.grain == K:
        yield proven("soft_little", freed=pause.size(max(pause.freed, 0)))


def _too_big(story: Story, pause: Pause) -> Reason:
    split, free = young_split(story, pause), less(pause.old.capacity, pause.old.after)
    if split and free is not None and pause.young.after is not None and story.traits.routine_full:
        eden = max(split.eden - pause.young.after, 0)
        return proven("out_of_memory_sizes", eden=eden, free=free, capacity=pause.old.capacity, live=pause.old.after)
    return proven("out_of_memory", live=pause.size(pause.heap.after), capacity=pause.size(pause.heap.capacity))
