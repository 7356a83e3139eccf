"""The sizes of eden, the survivors and old where a record leaves them out, and how the capacities add up."""

from collections.abc import Iterator
from typing import NamedTuple

import polars as pl

from gcwhy.errors import UsageError
from gcwhy.explain.story import Pause, Story, less
from gcwhy.hotspot import sizing
from gcwhy.messages import Message
from gcwhy.units import K, format_k


class Split(NamedTuple):
    eden: int
    survivor: int


def flagged_layout(story: Story) -> sizing.Layout | None:
    """What the flags in the log give, where they fix the heap's size."""
    collector = story.run.collector
    if not collector or not story.traits.routine_full or "MaxHeapSize" not in story.flags:
        return None
    try:
        return sizing.layout(story.flags, story.jdk, collector)
    except UsageError:
        return None


def young_split(story: Story, pause: Pause) -> Split | None:
    """Eden's and a survivor's capacity as the pause began."""
    if pause.eden.capacity_before and pause.survivor.capacity_before:
        return Split(pause.eden.capacity_before, pause.survivor.capacity_before)
    before = story.previous(pause)
    capacity = pause.young.capacity
    # Parallel can move the boundary while the sum stays put, but not before its fifth collection.
    settled = not story.traits.adapts_sizes or story.run.pauses.height < 5 or _never_resized(story)
    if not capacity or not settled or (before and before.young.capacity not in (capacity, None)):
        return None
    last = story.run.printouts.tail(10)
    printed = dict(zip(last["space"], last["capacity_bytes"], strict=True))
    layout = flagged_layout(story)
    splits = [Split(printed.get("eden") or 0, printed.get("from") or 0)]
    splits += [Split(layout.eden, layout.survivor)] if layout else []
    return next((split for split in splits if sum(split) == capacity and all(split)), None)


def _never_resized(story: Story) -> bool:
    capacities = story.run.pauses["young_capacity_bytes"]
    return bool(capacities.min() == capacities.max())


def survivor_before(story: Story, pause: Pause) -> int | None:
    if pause.survivor.before is not None:
        return pause.survivor.before
    if story.is_first(pause):
        return 0
    before = story.previous(pause)
    if before and before.kind == "full":
        return 0 if before.young.after == 0 else None
    held = before.survivor.after if before else None
    return held if (less(pause.young.before, held) or 0) >= 0 else None


def old_free_before(story: Story, pause: Pause) -> int | None:
    """Within old's capacity as the pause began. JDK 8 prints a capacity only as it was afterwards."""
    before = story.previous(pause)
    capacity = pause.old.capacity_before or (before and before.old.capacity) or pause.old.capacity
    return less(capacity, pause.old.before)


def old_maximum(story: Story) -> int | None:
    rows = story.run.printouts.tail(10).filter(pl.col("space") == "old")
    if rows.height and (reserved := less(rows["end"][-1], rows["bottom"][-1])):
        return reserved
    layout = flagged_layout(story)
    return layout.old.maximum if layout else None


def capacities(story: Story, young: int | None, old: int | None, split: Split | None) -> Iterator[Message]:
    """Why the printed capacity is less than -Xmx."""
    if not young or not old:
        return
    if split is None or abs(sum(split) - young) > K:
        yield Message("sums.one_survivor")
        return
    heap, whole = young + old, young + old + split.survivor
    yield Message("sums.young_capacity", young=young, eden=split.eden, survivor=split.survivor, whole=whole - old)
    yield Message("sums.heap_capacity", heap=heap, young=young, old=old, survivor=split.survivor, whole=whole)
    asked = story.flag("MaxHeapSize") or story.run.setup.heap_max_bytes
    if not asked:
        return
    maximum = sizing.align_up(asked, sizing.HEAP_ALIGNMENT)
    flag = next((flag for flag in reversed(story.run.setup.flags) if flag.startswith("-Xmx")), f"-Xmx{format_k(asked)}")
    if whole == maximum != asked:
        yield Message("sums.rounded", flag=flag, whole=whole, survivor=split.survivor, heap=heap)
    elif whole < maximum and story.flag("InitialHeapSize") != asked:
        yield Message("sums.may_grow", maximum=maximum)
