"""Was GC behind this timeout? A timeout is logged when the wait ends, so the answer lies in the time before it."""

from collections.abc import Iterator

import polars as pl

from gcwhy.explain.results import Answer
from gcwhy.messages import Message
from gcwhy.model import Run

WITHIN_S = 10.0
# Typed times are whole seconds, and clocks differ a little.
_SLACK_S = 1.0
# A delay below this is behind no ordinary timeout.
_FELT_S = 0.1


def covers(run: Run, time: float) -> bool:
    return run.start is not None and run.end is not None and run.start - _SLACK_S <= time <= run.end + WITHIN_S


def _during(table: pl.DataFrame, start: float, end: float) -> pl.DataFrame:
    """With `inside_s`, the part of each that falls between the two times."""
    began, ended = pl.col("time"), pl.col("time") + pl.col("duration_s")
    inside = ended.clip(upper_bound=end) - began.clip(lower_bound=start)
    return table.filter(began <= end, ended >= start).with_columns(inside_s=inside, ended=ended)


def answer(run: Run, time: float, within: float = WITHIN_S) -> tuple[Answer, int | None, int | None]:
    """The answer, and the numbers of the pause and the cycle that bear on it most."""
    start, end = time - within, time + _SLACK_S
    pauses, stalls, cycles = (_during(table, start, end) for table in (run.pauses, run.stalls, run.cycles))
    stopped = float(pauses["inside_s"].sum())
    pause = next(iter(pauses.top_k(1, by="duration_s").to_dicts()), None)
    stall = next(iter(stalls.top_k(1, by="duration_s").to_dicts()), None)
    felt = min(_FELT_S, within / 2)
    long = [each for table in (pauses, stalls) for each in table.filter(pl.col("duration_s") >= felt)["ended"].tail(1)]
    missing = any(gap.start < end and gap.end > start for gap in run.gaps) or time > (run.end or 0) + _SLACK_S

    text = []
    if pause:
        text.append(Message("explain.at.paused", within=within, count=pauses.height, stopped=stopped))
        text.append(_when("longest", pause, time))
    elif run.prints_pauses:
        text.append(Message("explain.at.no_pause", within=within))
    if stall:
        text.append(_when("stall", stall, time, count=stalls.height))
    others = list(_safepoints(run, start, end, felt))
    text += others
    if cycles.height and not stall:
        text.append(Message("explain.at.cycle"))
    if not run.prints_pauses:
        text.append(Message("reasons.pauses_unprinted"))
    if missing:
        text.append(Message("explain.at.missing"))
    if not run.safepoints.height and not long:
        text.append(Message("explain.at.no_safepoints"))

    worst = max((each["duration_s"] for each in (pause, stall) if each), default=0)
    at_the_moment = any(ended >= time - _SLACK_S for ended in long)
    result = Answer(
        "yes"
        if stopped >= within / 2 or (at_the_moment and worst >= min(1, within / 2))
        else "perhaps"
        if long or stopped >= within / 10 or any(message.key.endswith("reach") for message in others)
        else "unknown"
        if missing or not run.prints_pauses
        else "no",
        start,
        end,
        stopped if run.prints_pauses else None,
        stall["duration_s"] if stall else 0.0,
        tuple(text),
    )
    cycle = cycles["number"][-1] if cycles.height and (stall or not pause) else None
    return result, pause["number"] if pause else None, cycle


def _when(what: str, row: dict[str, float], time: float, **arguments: int) -> Message:
    if row["time"] > time:
        when = Message("explain.at.after", gap=row["time"] - time)
    elif row["ended"] < time:
        when = Message("explain.at.before", gap=time - row["ended"])
    else:
        when = Message("explain.at.during")
    return Message(f"explain.at.{what}", duration=row["duration_s"], when=when, **arguments)


def _safepoints(run: Run, start: float, end: float, felt: float) -> Iterator[Message]:
    """Stops that no GC pause accounts for."""
    safepoints = _during(run.safepoints, start, end)
    of_gc = pl.col("gc").fill_null(False)
    for reach in safepoints.filter(of_gc, pl.col("reach_s") >= felt)["reach_s"].top_k(1):
        yield Message("explain.at.reach", duration=reach)
    for other in safepoints.filter(~of_gc, pl.col("duration_s") >= felt).top_k(1, by="duration_s").to_dicts():
        yield Message("explain.at.safepoint", duration=other["duration_s"], operation=other["operation"])
