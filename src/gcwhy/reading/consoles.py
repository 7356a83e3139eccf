"""Gives what a console or an application's log says of a JVM to that JVM's run, and to no other.

Only there does the JVM print an OutOfMemoryError, a failure to start or PrintSafepointStatistics.
"""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from datetime import UTC, datetime, timedelta, timezone
from itertools import takewhile
from math import isnan
from typing import NamedTuple

import polars as pl

from gcwhy.messages import Message
from gcwhy.model import Arrays, Run
from gcwhy.model.frames import conform
from gcwhy.model.moments import times_of
from gcwhy.reading.assembly import assemble
from gcwhy.reading.assembly.omissions import of_notices
from gcwhy.reading.facts import line_of
from gcwhy.reading.runs import Segment
from gcwhy.sources import Warn

_WORTH_A_RUN = ["out-of-memory", "killed", "start-failure", "gc-locker-retry", "code-cache-full"]
_LATE_S = 300  # a heap dump may lie between the last collection and the error's report
_SAME_ENTRY_LINES = 2  # a logger prints the error under its own dated line
_LAST_PAUSES = 3


class _Date(NamedTuple):
    moment: datetime
    exact: bool
    """Otherwise the line came at some later time."""


def with_consoles(runs: list[Run], consoles: Iterable[Segment], warn: Warn) -> list[Run]:
    """With no GC log at all, each console that reports trouble is a run of its own."""
    joined, alone = list(runs), []
    for segment in consoles:
        dates = _dates(segment)
        console = assemble([segment])
        if not runs:
            if console.safepoints.height or console.notices["kind"].is_in(_WORTH_A_RUN).any():
                alone.append(console)
            continue
        near = _nearest(runs, console)
        if console.safepoints.height:
            if len(near) == 1:
                joined[near[0]] = _with_safepoints(joined[near[0]], console)
            else:
                alone.append(replace(console, omissions=()).with_tables(notices=Arrays("notices")))
        owners = [
            _owner(runs, near, row["kind"], dates.get(row["line"])) for row in console.notices.iter_rows(named=True)
        ]
        notices = console.notices.with_columns(
            owner=pl.Series([owner and owner[0] for owner in owners], dtype=pl.Int64),
            time=pl.Series([owner and owner[1] for owner in owners], dtype=pl.Float64),
        )
        for (index,), rows in notices.partition_by("owner", as_dict=True, include_key=False).items():
            if isinstance(index, int):
                joined[index] = _with_notices(joined[index], rows)
            elif (errors := rows.filter(kind="out-of-memory")).height:
                warn(Message("reading.error_of_no_run", file=errors["file"][0], line=errors["line"][0]))
    return joined + alone


def _dates(segment: Segment) -> dict[int, _Date]:
    """By line. A wrapper's stamp is the line's own."""
    rows, dates = segment.facts["notice"], {}
    lines = segment.piece.text.numbers(line_of(rows.at)).tolist()
    columns = (rows[name].tolist() for name in ("shipped", "app_date", "app_zone", "app_distance"))
    for line, shipped, date, zone, distance in zip(lines, *columns, strict=True):
        if not isnan(shipped):
            dates[line] = _Date(datetime.fromtimestamp(shipped, UTC), exact=True)
        elif not isnan(date):
            own_zone = None if isnan(zone) else timezone(timedelta(seconds=zone))
            dates[line] = _Date(
                datetime.fromtimestamp(date, UTC).replace(tzinfo=own_zone), distance <= _SAME_ENTRY_LINES
            )
        elif dates:
            dates[line] = dates[next(reversed(dates))]._replace(exact=False)
    return dates


def _nearest(runs: Sequence[Run], console: Run) -> list[int]:
    """The runs whose files lie nearest to the console's, unless they are of another pod or process."""
    (file,) = console.files

    def nearness(run: Run) -> int:
        if run.stream != console.stream and (file in run.files or (run.stream and console.stream)):
            return -1
        return max(_shared_steps(file, own) for own in run.files)

    scores = [nearness(run) for run in runs]
    return [index for index, score in enumerate(scores) if score == max(*scores, 0)]


def _shared_steps(file: str, other: str) -> int:
    return len(list(takewhile(lambda pair: pair[0] == pair[1], zip(_steps(file), _steps(other), strict=False))))


def _steps(file: str) -> list[str]:
    return file.replace("\\", "/").split("/")


def _owner(runs: Sequence[Run], near: list[int], kind: str, date: _Date | None) -> tuple[int, float | None] | None:
    """The run that a notice is of, and its time in that run."""
    if kind == "start-failure":
        # A console is appended to, so its failure to start may be an earlier attempt's.
        near = [index for index in near if not (runs[index].pauses.height or runs[index].cycles.height)]
    times = {index: runs[index].end for index in near}
    for index in near:
        run = runs[index]
        if date and run.wall_spans and run.start is not None and run.end is not None:
            inside = [time for time in times_of(run, date.moment) if run.start - 1 <= time <= run.end + _LATE_S]
            if not inside:
                del times[index]
            elif date.exact:
                times[index] = min(max(inside[0], run.start), run.end)
    if len(times) > 1 and len({tuple(_steps(runs[index].files[0])[:-1]) for index in times}) == 1:
        times = {index: time for index, time in times.items() if _ends_badly(runs[index])}
    return next(iter(times.items())) if len(times) == 1 else None


def _ends_badly(run: Run) -> bool:
    last = run.pauses.tail(_LAST_PAUSES)
    return bool(last["kind"].is_in(["full", "degenerated"]).any() or last["failure"].count())


def _with_notices(run: Run, rows: pl.DataFrame) -> Run:
    # The console and the application's log often hold the same error.
    rows = rows.join(run.notices, on=["kind", "detail"], how="anti", nulls_equal=True, maintain_order="left")
    notices = pl.concat([run.notices, conform("notices", rows)]).sort("time", maintain_order=True)
    files = tuple(dict.fromkeys([*run.files, *rows["file"]]))
    omissions = (*run.omissions, *of_notices(Arrays.of("notices", rows)))
    return replace(run, files=files, omissions=omissions).with_tables(notices=notices)


def _with_safepoints(run: Run, console: Run) -> Run:
    if run.safepoints.height:
        return run
    rows = console.safepoints
    if run.clock == "uptime":
        rows = rows.filter(pl.col("time") >= run.start)
    else:
        rows = rows.with_columns(time=pl.lit(None, pl.Float64))
    return replace(run, files=tuple(dict.fromkeys(run.files + console.files))).with_tables(safepoints=rows)
