"""CMS: young pauses as Serial's, two marking pauses in each cycle, and the two ways in which it falls back."""

from collections.abc import Iterator

from gcwhy.explain import generations
from gcwhy.explain.exhaustion import is_last_resort, what_remains
from gcwhy.explain.results import Reason, inferred, proven
from gcwhy.explain.spaces import old_free_before
from gcwhy.explain.story import Pause, Story


def reasons(story: Story, pause: Pause) -> Iterator[Reason]:
    if pause.kind == "young":
        if pause.for_allocation:
            yield from generations.did_not_fit(story, pause)
        yield from generations.survivors(story, pause)
        yield from generations.old_before_pause(story, pause)
    elif pause.kind == "initial-mark":
        yield from _initial_mark(story, pause)
    elif pause.kind == "remark" and pause.young.before:
        yield proven("cms_remark", young=pause.young.before)
    if pause.says("promotion failed"):
        yield from _promotion_failed(story, pause)
    if pause.kind == "full" and not is_last_resort(story, pause):
        yield from _full(pause)


def _initial_mark(story: Story, pause: Pause) -> Iterator[Reason]:
    if pause.old.before is None or not pause.old.capacity:
        return
    share = pause.old.before / pause.old.capacity
    yield proven("cms_occupancy", old=pause.old.before, capacity=pause.old.capacity, share=share)
    percent = story.flag(story.traits.occupancy_flag)
    if percent is not None and 0 <= percent <= share * 100:
        yield proven("cms_threshold", percent=percent)
    else:
        yield proven("cms_triggers")


def _promotion_failed(story: Story, pause: Pause) -> Iterator[Reason]:
    yield generations.promotion_failed(story, pause)
    free = old_free_before(story, pause)
    if free is not None and pause.young.before and free > pause.young.before:
        yield inferred("cms_fragmented", free=free)


def _full(pause: Pause) -> Iterator[Reason]:
    if pause.failure == "concurrent-mode":
        yield proven("cms_mode_failure")
    elif pause.says("concurrent mode interrupted"):
        yield proven("cms_interrupted")
    elif pause.turned_full and not pause.failure:
        yield proven("cms_turned_full")
    if pause.failure or pause.turned_full:
        yield from what_remains(pause.old.after, pause.old.capacity)
