"""Times as users type them: an uptime (`90`, `90s`, `1h30m`) or a wall-clock time (`14:03:07`, `2027-01-02 14:03`)."""

import re
from collections.abc import Iterator, Sequence
from datetime import datetime, time, timedelta
from itertools import pairwise
from math import inf
from typing import NamedTuple

from gcwhy.errors import InputError, UsageError
from gcwhy.messages import Message
from gcwhy.model.run import Run
from gcwhy.units import parse_seconds

_SAME_MOMENT_S = 5
_TICK_S = 0.001

Moment = float | datetime | time
"""An uptime, a date and time, or a time of day. Without a zone, the log's own is meant."""


def parse_moment(text: str) -> Moment:
    if (seconds := parse_seconds(text)) is not None:
        return seconds
    try:
        if re.match(r"\s*\d\d?:", text):
            return time.fromisoformat(re.sub(r"^(\d):", r"0\1:", text.strip()))
        return datetime.fromisoformat(text.strip())
    except ValueError:
        raise UsageError(Message("reading.bad_time", text=text)) from None


def on_axis(run: Run, moment: Moment | str) -> float:
    """The moment as a `time` of this run."""
    moment = parse_moment(moment) if isinstance(moment, str) else moment
    if run.start is None or run.end is None:
        raise InputError(Message("reading.no_clock"))
    if isinstance(moment, int | float):
        return moment
    if not run.wall_spans:
        raise InputError(Message("reading.no_dates"))
    readings = sorted(_readings(run, moment, run.start, run.end))
    inside = [reading for reading in readings if reading.distance == 0]
    if inside and inside[-1].time - inside[0].time > _SAME_MOMENT_S:
        first, last = inside[0], inside[-1]
        if first.moment != last.moment:
            raise UsageError(Message("reading.which_day", time=moment, example=f"{first.moment:%Y-%m-%dT%H:%M:%S}"))
        raise UsageError(Message("reading.passes_twice", time=moment, first=first.time, last=last.time))
    _, guess, moment = readings[0]
    # The nearest pause's own stamp is more exact than the span.
    stamped = run.wall_clock(guess) or moment
    error = (moment.replace(tzinfo=moment.tzinfo or stamped.tzinfo) - stamped).total_seconds()
    return round(guess + error if abs(error) < 1 else guess, 6)


def times_of(run: Run, moment: datetime) -> list[float]:
    """Each `time` at which the run's clock showed this, in the run or outside it."""
    edges = pairwise([-inf, *(span.start for span in run.wall_spans[1:]), inf])
    found = ((span.time_of(moment), low, high) for span, (low, high) in zip(run.wall_spans, edges, strict=True))
    return [time for time, low, high in found if low - 1 <= time <= high + 1]


class _Reading(NamedTuple):
    distance: float
    """From the part of the run in which the clock can be read so."""
    time: float
    moment: datetime


def _readings(run: Run, moment: datetime | time, start: float, end: float) -> Iterator[_Reading]:
    """The moment by each setting of the clock and, for a time of day, on each day."""
    edges = [-inf, *(span.start for span in run.wall_spans[1:]), inf]
    for span, (low, high) in zip(run.wall_spans, pairwise(edges), strict=True):
        first, last = max(low, start), min(high, end)
        if first > last:
            continue
        if isinstance(moment, time):
            days = range(-1, int(last - first) // 86_400 + 3)
            choices = [datetime.combine(span.at(first).date() + timedelta(day), moment) for day in days]
        else:
            choices = [moment]
        for choice in choices:
            found = span.time_of(choice)
            distance = max(first - found, found - min(end, high - _TICK_S), 0)
            # A time that the clock skipped is the moment of the jump.
            yield _Reading(distance, min(max(found, low), high), choice)


def window[AnyRun: Run](runs: Sequence[AnyRun], start: Moment | str | None, end: Moment | str | None) -> list[AnyRun]:
    """The parts of the runs between two moments."""
    if start is None and end is None:
        return list(runs)
    parts = (
        run.between(None if start is None else on_axis(run, start), None if end is None else on_axis(run, end))
        for run in [run for run in runs if run.clock] or runs
    )
    if found := [part for part in parts if part is not None]:
        return found
    raise InputError(Message("reading.empty_window", start=runs[0].start, end=runs[-1].end))
