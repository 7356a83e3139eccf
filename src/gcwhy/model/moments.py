"""Times as users type them: an uptime (`90`, `90s`, `1h30m`) or a wall-clock time (`14:03:07`, `2027-01-02 14:03`)."""

import re
from collections.abc import Sequence
from datetime import datetime, time, timedelta
from typing import TypeVar

from gcwhy.errors import InputError, UsageError
from gcwhy.messages import Message
from gcwhy.model.run import Run
from gcwhy.units import parse_seconds

AnyRun = TypeVar("AnyRun", bound=Run)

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
    first, last = run.wall_clock(run.start), run.wall_clock(run.end)
    if first is None or last is None:
        raise InputError(Message("reading.no_dates"))
    if isinstance(moment, time):
        moment = _on_its_day(moment, first, last)
    moment = moment if moment.tzinfo else moment.replace(tzinfo=first.tzinfo)
    guess = run.start + (moment - first).total_seconds()
    return guess + (moment - (run.wall_clock(guess) or moment)).total_seconds()


def _on_its_day(moment: time, first: datetime, last: datetime) -> datetime:
    days = (first.date() + timedelta(days) for days in range(-1, (last - first).days + 3))
    choices = [datetime.combine(day, moment, moment.tzinfo or first.tzinfo) for day in days]
    inside = [choice for choice in choices if first <= choice <= last]
    if len(inside) > 1:
        raise UsageError(Message("reading.which_day", time=moment, example=f"{inside[0]:%Y-%m-%dT%H:%M:%S}"))
    return min(inside or choices, key=lambda choice: min(abs(choice - first), abs(choice - last)))


def window(runs: Sequence[AnyRun], start: Moment | str | None, end: Moment | str | None) -> list[AnyRun]:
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
