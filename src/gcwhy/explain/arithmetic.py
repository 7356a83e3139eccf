"""A pause's figures, added up in the log's own units."""

from collections.abc import Iterator

import polars as pl

from gcwhy.explain.spaces import Split, capacities, young_split
from gcwhy.explain.story import Pause, Story, less
from gcwhy.explain.vocabulary import phase_meaning
from gcwhy.messages import Message
from gcwhy.units import K, M

_MARKS_ONLY = ("initial-mark", "cms-mark")
# CPU times are printed in steps of 10 ms.
LEAST_TIMED_S = 0.05


def arithmetic(story: Story, pause: Pause) -> Iterator[Message]:
    only_marks = pause.kind in _MARKS_ONLY or (story.traits.sweeps and pause.kind == "remark" and not pause.freed)
    if not only_marks:
        yield from _freed(pause)
    if story.traits.young_regions:
        yield from _regions(pause)
    elif pause.kind == "young" and not pause.failure:
        yield from _survivors(pause)
    elif pause.kind == "full":
        yield from _compacted(pause)
    if pause.kind == "full" and pause.heap.after is not None and (capacity := pause.heap.capacity):
        after = pause.heap.after
        yield Message("sums.left", after=pause.size(after), capacity=pause.size(capacity), share=after / capacity)
    yield from _resized(story, pause)
    yield from _times(story, pause)


def background(story: Story, pause: Pause) -> Iterator[Message]:
    if pause.kind not in ("young", "mixed", "full") or pause.heap.before is None:
        return
    yield Message("sums.used")
    if story.traits.fixed_generations and pause.grain == K:
        printed = pause.eden.capacity and pause.survivor.capacity
        split = Split(pause.eden.capacity or 0, pause.survivor.capacity or 0) if printed else young_split(story, pause)
        yield from capacities(story, pause.young.capacity, pause.old.capacity, split)
    if (region := story.run.setup.region_bytes) and pause.humongous.before is not None:
        yield Message("sums.region", region=pause.size(region))
    if pause.grain == M:
        yield Message("sums.rounded_to_m")
    may_have_generations = story.traits.fixed_generations or (story.run.collector is None and story.run.format.hotspot)
    if may_have_generations and pause.kind == "young" and pause.young.before is None:
        yield Message("sums.no_generations")


def _freed(pause: Pause) -> Iterator[Message]:
    if pause.freed is not None:
        before, after = pause.size(pause.heap.before), pause.size(pause.heap.after)
        key = "freed" if pause.freed >= 0 else "grew_copies" if pause.failure else "grew"
        yield Message(f"sums.{key}", before=before, after=after, change=pause.size(abs(pause.freed)))


def _survivors(pause: Pause) -> Iterator[Message]:
    size, left, kept = pause.size, less(pause.young.before, pause.young.after), pause.young.after
    if left is None or kept is None or pause.promoted is None or pause.freed is None or not (left or pause.promoted):
        return
    if pause.freed >= 0 and left - pause.freed == pause.promoted:
        yield Message(
            "sums.promoted",
            before=size(pause.young.before),
            after=size(kept),
            left=size(left),
            freed=size(pause.freed),
            promoted=size(pause.promoted),
        )
    elif pause.promoted:
        yield Message("sums.old_rose", before=size(pause.old.before), after=size(pause.old.after))
    total = size(kept + pause.promoted)
    yield Message("sums.survived", kept=size(kept), promoted=size(pause.promoted), total=total)


def _compacted(pause: Pause) -> Iterator[Message]:
    growth = less(pause.old.after, pause.old.before)
    if growth and growth > 0 and pause.young.before:
        before, after = pause.size(pause.old.before), pause.size(pause.old.after)
        yield Message("sums.old_grew", before=before, after=after, growth=pause.size(growth))


def _regions(pause: Pause) -> Iterator[Message]:
    size = pause.size
    if pause.kind == "young" and not pause.failure and pause.survivor.after is not None and pause.promoted is not None:
        yield Message(
            "sums.g1_young", before=size(pause.young.before), kept=size(pause.survivor.after), old=size(pause.promoted)
        )
    elif pause.kind == "mixed" and pause.old.before is not None and pause.old.after is not None:
        yield Message("sums.g1_mixed", before=size(pause.old.before), after=size(pause.old.after))
    if (freed := less(pause.humongous.before, pause.humongous.after)) and freed > 0:
        yield Message("sums.g1_humongous", freed=size(freed), after=size(pause.humongous.after))


def _resized(story: Story, pause: Pause) -> Iterator[Message]:
    """Parallel's total moves with its survivors at every pause, which is no resizing of the heap."""
    previous = story.previous(pause)
    whole = not story.traits.fixed_generations
    own, earlier = (pause.heap, previous and previous.heap) if whole else (pause.old, previous and previous.old)
    before = own.capacity_before or (
        earlier.capacity if earlier and previous and previous.grain == pause.grain else None
    )
    if before and own.capacity and abs(own.capacity - before) > max(pause.grain, 4 * K):
        space = Message(f"terms.space.{'heap' if whole else 'old'}")
        yield Message("sums.resized", space=space, before=pause.size(before), after=pause.size(own.capacity))


def _times(story: Story, pause: Pause) -> Iterator[Message]:
    parts = story.of_pause(story.run.phases, pause)
    if parts.height > 1 and pause.duration:
        for name, duration in parts.filter(pl.col("depth") == 0).top_k(1, by="duration_s")["name", "duration_s"].rows():
            if duration and 0.3 <= (share := duration / pause.duration) <= 1 and phase_meaning(name):
                yield Message("sums.longest_phase", name=name, duration=duration, share=share)
    user, system, real = (pause.row[name] for name in ("user_s", "sys_s", "real_s"))
    if real and real >= LEAST_TIMED_S and user is not None and system is not None:
        yield Message("sums.cpu", user=user, sys=system, real=real, cores=(user + system) / real)
