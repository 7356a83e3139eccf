"""Concurrent cycles, and the pauses of the collectors that do nearly all their work in them."""

from collections.abc import Iterator

import polars as pl

from gcwhy.explain.exhaustion import what_remains
from gcwhy.explain.results import Reason, general, inferred, proven
from gcwhy.explain.story import Pause, Row, Story, in_unit
from gcwhy.explain.vocabulary import event_name
from gcwhy.hotspot.causes import meaning
from gcwhy.messages import Message
from gcwhy.units import M


def pause_reasons(story: Story, pause: Pause) -> Iterator[Reason]:
    """For ZGC and Shenandoah."""
    if pause.kind not in ("degenerated", "full"):
        yield general("brief_pause")
        if cycle := story.cycle(pause):
            yield proven("part_of_cycle", cycle=event_name(cycle["kind"], cycle["cause"], cycle=True))
            if cycle["cause"]:
                yield Reason(meaning(cycle["cause"]), scope="cause")
        return
    before = story.previous(pause)
    request = story.notice("allocation-request", before, pause)
    if request and request["value"]:
        yield proven("failed_request", size=request["value"])
    if pause.kind == "degenerated":
        yield proven("degenerated_outside" if pause.says("outside of cycle") else "degenerated")
    elif before and before.kind == "degenerated" and pause.origin in ("shortage", None):
        yield inferred("full_after_degenerated")
    if pause.origin == "shortage" or pause.kind == "degenerated":
        yield from what_remains(pause.heap.after, pause.heap.capacity)


def stalls_during(story: Story, cycle: Row) -> pl.DataFrame:
    stalls = story.run.stalls
    if not stalls.height:
        return stalls
    if cycle["time"] is None or cycle["duration_s"] is None:
        if cycle["line"] is None:
            return stalls.clear()
        return stalls.filter(
            pl.col("file") == cycle["file"], pl.col("line").is_between(cycle["line"], cycle["end_line"])
        )
    ended = pl.col("time") + pl.col("duration_s")
    return stalls.filter(ended > cycle["time"], pl.col("time") < cycle["time"] + cycle["duration_s"])


def reasons(story: Story, cycle: Row) -> Iterator[Reason]:
    if cycle["cause"]:
        yield Reason(meaning(cycle["cause"]), scope="cause")
    if story.traits.marks_old_concurrently and cycle["kind"] != "undo":
        yield proven("cycle_cms" if story.traits.sweeps else "cycle_g1")
    else:
        yield proven("cycle")
    if cycle["aborted"]:
        yield proven("cycle_aborted")
    if (stalls := stalls_during(story, cycle)).height:
        yield proven("stalls", count=stalls.height, longest=stalls["duration_s"].max())
    if not story.run.prints_pauses:
        yield proven("pauses_unprinted")


def arithmetic(story: Story, cycle: Row) -> Iterator[Message]:
    sizes = {name: cycle[f"{name}_bytes"] for name in ("heap_before", "heap_after", "freed", "live")}
    before, after, freed, live = (None if size is None else in_unit(size, M) for size in sizes.values())
    if before and after and story.traits.stalls:
        if freed and (allocated := sizes["heap_after"] - sizes["heap_before"] + sizes["freed"]) >= 0:
            yield Message("sums.cycle_freed", before=before, after=after, freed=freed, allocated=in_unit(allocated, M))
        else:
            yield Message("sums.cycle_change", before=before, after=after)
    elif freed and sizes["freed"] > 0:
        yield Message("sums.cycle_released", freed=freed)
    if live:
        yield Message("sums.cycle_live", live=live)
    if cycle["gc_id"] is not None and cycle["duration_s"]:
        own = story.run.pauses["duration_s"].filter(story.run.pauses["gc_id"] == cycle["gc_id"])
        if len(own):
            yield Message("sums.cycle_paused", duration=cycle["duration_s"], count=len(own), paused=own.sum())
