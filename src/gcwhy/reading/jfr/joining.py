"""Finds the GC log that a recording's JVM wrote, and makes one run of the two."""

from collections.abc import Sequence
from dataclasses import replace

import polars as pl

from gcwhy.model import Run, WallSpan
from gcwhy.reading.dumps.jvm import may_be_one_jvm, with_facts_of
from gcwhy.reading.jfr.extract import Extract
from gcwhy.reading.jfr.runs import SAME_START_S, runs_of

_NEAR_S = 0.1
# The log and the recording time a pause from slightly different points.
_SLACK_S, _SLACK = 0.001, 0.1
_MOSTLY = 0.8


def with_recordings(runs: list[Run], extracts: Sequence[Extract]) -> list[Run]:
    """A recording that belongs to none of the runs becomes one of its own."""
    runs, recorded = list(runs), runs_of(extracts)
    only_pair = len(runs) == len(recorded) == 1
    alone = []
    for own in recorded:
        for index, logged in enumerate(runs):
            if logged.recording is None and (offset := _offset(logged, own, only_pair=only_pair)) is not None:
                runs[index] = _joined(logged, own, offset)
                break
        else:
            alone.append(own)
    return runs + alone


def _offset(logged: Run, own: Run, *, only_pair: bool) -> float | None:
    """What to add to the recording's times to get the log's, or None if they are of different JVMs."""
    assert own.epoch
    if not may_be_one_jvm(logged, own):
        return None
    by_date = (own.epoch - logged.epoch).total_seconds() if logged.epoch else None
    by_uptime = 0.0 if logged.clock == own.clock == "uptime" else None
    guesses = [guess for guess in (by_uptime, by_date, _by_ids(logged, own)) if guess is not None]
    compared = False
    for guess in guesses:
        shared = _nearest_pauses(logged, own, guess)
        compared |= shared.height > 0
        alike = shared.filter(
            (pl.col("duration_s") - pl.col("logged_s")).abs() <= _SLACK_S + _SLACK * pl.col("duration_s")
        )
        if alike.height and alike.height >= _MOSTLY * shared.height:
            return guess + float(alike.select((pl.col("logged") - pl.col("time")).median()).item())
    if compared:
        return None
    if by_date is not None and by_uptime is not None:
        return by_uptime if abs(by_date) < SAME_START_S else None
    same_process = logged.setup.pid is not None and own.setup.pid is not None
    return next(iter(guesses), 0.0) if same_process or only_pair else None


def _by_ids(logged: Run, own: Run) -> float | None:
    firsts = [run.pauses.group_by("gc_id").agg(pl.min("time")) for run in (logged, own)]
    offset: float | None = (
        firsts[0].join(firsts[1], "gc_id").select((pl.col("time") - pl.col("time_right")).median()).item()
    )
    return offset


def _nearest_pauses(logged: Run, own: Run, offset: float) -> pl.DataFrame:
    """The recording's pauses that the log should have too, each with the log's nearest."""
    theirs = logged.pauses.select(logged="time", logged_s="duration_s").drop_nulls().sort("logged")
    ours = own.pauses.select(pl.col("time") + offset, "duration_s")
    if theirs.is_empty():
        return ours.clear().with_columns(logged=0.0, logged_s=0.0)
    ours = ours.filter(pl.col("time").is_between(theirs["logged"][0] - _NEAR_S, theirs["logged"][-1] + _NEAR_S))
    return ours.join_asof(theirs, left_on="time", right_on="logged", strategy="nearest", tolerance=_NEAR_S)


def _joined(logged: Run, own: Run, offset: float) -> Run:
    """The log's collections, which say more, with all else that the recording knows."""
    assert own.recording and own.epoch
    moved = pl.col("time") + offset
    recording = replace(
        own.recording,
        start=own.recording.start + offset,
        end=own.recording.end + offset,
        **{name: getattr(own.recording, name).with_columns(moved) for name in ("allocations", "old_objects", "calls")},
    )
    return replace(
        with_facts_of(logged, own),
        recording=recording,
        dumps=own.dumps and replace(own.dumps, memory=own.dumps.memory.with_columns(moved)),
        wall_spans=logged.wall_spans or ((WallSpan(0, own.epoch.timestamp() - offset, 0),) if logged.clock else ()),
    )
