"""Where a G1 pause stands in the round of young pauses, marking and mixed pauses, and what went wrong if not."""

from collections.abc import Iterator

from gcwhy.explain.exhaustion import is_last_resort, what_remains
from gcwhy.explain.results import Reason, inferred, proven
from gcwhy.explain.story import Pause, Story, less
from gcwhy.hotspot.causes import G1_EVACUATION, G1_HUMONGOUS, GC_LOCKER

_LOOK_BACK = 5


def reasons(story: Story, pause: Pause) -> Iterator[Reason]:
    if pause.kind == "full":
        if pause.for_allocation and not is_last_resort(story, pause):
            yield from _full(story, pause)
        return
    if pause.cause == G1_HUMONGOUS and (region := story.run.setup.region_bytes):
        yield proven("g1_humongous", half=region // 2, region=region)
    elif pause.cause == G1_EVACUATION and pause.eden.before:
        yield from _eden(story, pause)
    if pause.says("concurrent start", "initial-mark") or pause.kind == "initial-mark":
        yield from _starts_marking(story, pause)
    if pause.says("prepare mixed"):
        yield proven("g1_prepare_mixed")
    if pause.kind == "mixed":
        yield proven("g1_mixed")
    if pause.failure:
        yield from _failure(pause)


def _eden(story: Story, pause: Pause) -> Iterator[Reason]:
    before = story.previous(pause)
    while before and before.kind in ("remark", "cleanup"):
        before = story.previous(before)
    target = pause.eden.capacity_before or (before.eden.capacity if before else None)
    if target and target == pause.eden.before:
        yield proven("g1_eden", eden=pause.size(target))


def _starts_marking(story: Story, pause: Pause) -> Iterator[Reason]:
    yield proven("g1_starts_marking")
    if pause.cause in (G1_EVACUATION, G1_HUMONGOUS, GC_LOCKER):
        capacity = pause.heap.capacity_before or pause.heap.capacity
        if pause.old.before is not None and capacity:
            old = pause.old.before + (pause.humongous.before or 0)
            yield proven("g1_occupancy", old=pause.size(old), share=old / capacity)
        percent = story.flag(story.traits.occupancy_flag)
        fixed = not story.flags.on("G1UseAdaptiveIHOP")
        if percent is not None:
            yield proven("g1_threshold_set" if fixed else "g1_threshold_initial", percent=percent)
        else:
            yield proven("g1_threshold" if fixed else "g1_threshold_adaptive")


def _failure(pause: Pause) -> Iterator[Reason]:
    if pause.says("evacuation failure: pinned"):
        yield proven("g1_pinned")
        return
    yield proven("g1_evacuation_failed")
    if pause.heap.before is not None and (capacity := pause.heap.capacity):
        used = pause.heap.before
        yield proven("heap_was", used=pause.size(used), capacity=pause.size(capacity), share=used / capacity)


def _full(story: Story, pause: Pause) -> Iterator[Reason]:
    yield proven("g1_full")
    recent: list[Pause] = []
    each = story.previous(pause)
    while each and each.kind != "full" and len(recent) < _LOOK_BACK:
        recent.append(each)
        each = story.previous(each)
    if failures := sum(each.failure is not None for each in recent):
        yield proven("g1_full_after_failures", failures=failures, pauses=len(recent))
    if story.cycle_during(pause):
        yield proven("g1_full_during_marking")
    free, capacity = less(pause.heap.capacity, pause.heap.before), pause.heap.capacity
    humongous = G1_HUMONGOUS in (pause.cause, recent[0].cause if recent else None)
    if humongous and free and capacity and free > capacity / 10:
        yield inferred("g1_no_run_of_regions", free=pause.size(free))
    else:
        yield from what_remains(pause.heap.after, capacity)
