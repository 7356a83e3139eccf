"""Was GC behind this timeout? A timeout is logged when the wait ends, so the answer lies in the time before it."""

import polars as pl

from gcwhy.explain.results import Answer, Verdict
from gcwhy.messages import Message
from gcwhy.model import Run
from gcwhy.model.moments import Moment

WITHIN_S = 10.0
# A delay below this is behind no ordinary timeout.
_FELT_S = 0.1


def slack(when: Moment) -> float:
    """How far past a moment to look: a time typed in whole seconds stands for all of that second."""
    return 0.01 if (when % 1 if isinstance(when, int | float) else when.microsecond) else 1.0


def covers(run: Run, time: float) -> bool:
    return run.start is not None and run.end is not None and run.start - 1 <= time <= run.end + WITHIN_S


def _during(table: pl.DataFrame, start: float, end: float) -> pl.DataFrame:
    """With `inside_s`, the part of each that falls between the two times."""
    began, ended = pl.col("time"), pl.col("time") + pl.col("duration_s")
    inside = ended.clip(upper_bound=end) - began.clip(lower_bound=start)
    return table.filter(began <= end, ended >= start).with_columns(inside_s=inside, ended=ended)


def answer(run: Run, time: float, within: float, after: float) -> tuple[Answer, int | None, int | None]:
    """The answer, and the numbers of the pause and the cycle that bear on it most."""
    start, end = time - within, time + after
    pauses, stalls, cycles = (_during(table, start, end) for table in (run.pauses, run.stalls, run.cycles))
    stopped = float(pauses["inside_s"].sum())
    stalled = max(stalls.group_by("thread").agg(pl.col("inside_s").sum())["inside_s"], default=0.0)
    pause, stall = (next(iter(table.top_k(1, by="duration_s").to_dicts()), None) for table in (pauses, stalls))
    felt = min(_FELT_S, within / 2)
    slow_to_stop, other_stops = _safepoints(run, start, end, felt)
    missing = any(each.touches(start, end) for each in run.omissions) or time > (run.end or 0) + after
    missing = missing or (not run.from_start and start < (run.start or 0))

    delays = pl.concat(table.select("duration_s", "ended") for table in (pauses, stalls))
    recent = delays.filter(pl.col("ended") >= time - after)["duration_s"]
    verdict: Verdict = "unknown" if missing or not run.prints_pauses else "no"
    if stopped + stalled >= within / 2 or (recent >= min(1, within / 2)).any():
        verdict = "yes"
    elif stopped + stalled >= within / 10 or (delays["duration_s"] >= felt).any() or slow_to_stop:
        verdict = "perhaps"

    text = []
    if pause:
        text.append(Message("explain.at.paused", within=within, slack=after, count=pauses.height, stopped=stopped))
        text.append(_when("longest", pause, time))
    elif run.prints_pauses:
        text.append(Message("explain.at.no_pause", within=within, slack=after))
    else:
        text.append(Message("reasons.pauses_unprinted"))
    if stall:
        text.append(_when("stall", stall, time, count=stalls.height, stalled=stalled))
    elif cycles.height:
        text.append(Message("explain.at.cycle"))
    text += slow_to_stop + other_stops
    if missing:
        text.append(Message("explain.at.missing"))
    if verdict == "no" and not run.safepoints.height:
        text.append(Message("explain.at.no_safepoints"))
    found = Answer(verdict, start, end, stopped if run.prints_pauses else None, stalled, tuple(text))
    cycle = cycles["number"][-1] if cycles.height and (stall or not pause) else None
    return found, pause["number"] if pause and not stall else None, cycle


def _when(what: str, row: dict[str, float], time: float, **arguments: float) -> Message:
    if row["time"] > time:
        when = Message("explain.at.after", gap=row["time"] - time)
    elif row["ended"] < time:
        when = Message("explain.at.before", gap=time - row["ended"])
    else:
        when = Message("explain.at.during")
    return Message(f"explain.at.{what}", duration=row["duration_s"], when=when, **arguments)


def _safepoints(run: Run, start: float, end: float, felt: float) -> tuple[list[Message], list[Message]]:
    """Stops that no GC pause accounts for: the longest wait for threads before one, and the longest not for GC."""
    safepoints = _during(run.safepoints, start, end)
    of_gc = pl.col("gc").fill_null(False)
    reaches = safepoints.filter(of_gc, pl.col("reach_s") >= felt)["reach_s"].top_k(1)
    others = safepoints.filter(~of_gc, pl.col("duration_s") >= felt).top_k(1, by="duration_s").to_dicts()
    return (
        [Message("explain.at.reach", duration=reach) for reach in reaches],
        [Message("explain.at.safepoint", duration=row["duration_s"], operation=row["operation"]) for row in others],
    )
