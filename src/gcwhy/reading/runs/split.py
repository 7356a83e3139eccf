"""Cuts one file's facts at every sign of another JVM. `stitch` undoes the cuts that prove needless."""

from collections.abc import Iterator
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from gcwhy.errors import LimitError
from gcwhy.messages import Message
from gcwhy.reading.facts import LINE_SHIFT, Facts, Table, line_of
from gcwhy.reading.runs.quotes import without_quotes
from gcwhy.reading.runs.segment import Segment, known, marks
from gcwhy.reading.runs.stamps import settle_stamps
from gcwhy.reading.scan import Piece

MAX_SEGMENTS = 10_000
_END = np.iinfo(np.int64).max
# Stamps are rounded, and a wall clock may be set back.
_SLACK = {"uptime": 0.02, "wall": 60.0}
_OPENING_KINDS = ("young", "mixed", "full", "init-mark")


def split(piece: Piece, facts: Facts) -> Iterator[Segment]:
    settle_stamps(facts)
    if piece.text.is_short:
        facts = without_quotes(facts, piece.text)
    processes = _by_process(facts)
    for process, own in processes.items():
        cuts = _cuts(own)
        if len(cuts) > MAX_SEGMENTS:
            raise LimitError(Message("reading.too_many_runs", file=piece.file, limit=MAX_SEGMENTS))
        for low, high in pairwise([0, *cuts, _END]):
            lines = min(line_of(high), piece.text.count + 1) - max(line_of(low), 1)
            yield Segment(piece, own.between(low, high) if cuts else own, lines // len(processes), process)


def _who(table: Table) -> NDArray[np.float64]:
    return np.nan_to_num(table["pid"]) + np.nan_to_num(table["host"])


def _by_process(facts: Facts) -> dict[float | None, Facts]:
    """Parts JVMs that wrote to one file at once. A lone number may be a tid, so GC ids must show the mix."""
    rows = marks(facts)
    if "pid" not in rows and "host" not in rows:
        return {None: facts}
    opening = rows.test(lambda labels: labels.get("kind") in _OPENING_KINDS or labels.get("kind") == "mark-start")
    rows = rows.take(opening) if opening.any() else rows
    who = _who(rows)
    if not ((np.diff(who) != 0) & (np.diff(rows["gc"]) <= 0)).any() or len(np.unique(who)) > MAX_SEGMENTS:
        return {None: facts}
    return {each: facts.each(lambda table, each=each: _who(table) == each) for each in np.unique(who).tolist()}  # type: ignore[misc]


def _cuts(facts: Facts) -> list[int]:
    cuts = sorted({*_at_headers(facts), *_after_exits(facts)})
    rows = marks(facts)
    for row in np.flatnonzero(_steps_back(rows))[: MAX_SEGMENTS + 1].tolist():
        before, after = rows.at[row : row + 2]
        if np.searchsorted(cuts, before, "right") == np.searchsorted(cuts, after, "right"):
            cuts.insert(int(np.searchsorted(cuts, after)), _restart(facts, rows.take(slice(row, row + 2))))
    return [cut >> LINE_SHIFT << LINE_SHIFT for cut in cuts]


def _at_headers(facts: Facts) -> Iterator[int]:
    """The first line of each header but one that opens the file."""
    headers, setup = facts["header"], facts["setup"]
    setup_at = setup.at[~setup.having("repeats")]
    events = [facts[name].at for name in ("pause", "cycle", "safepoint", "printout")]
    seen_events = sum(np.searchsorted(at, headers.at) for at in events) + np.zeros(len(headers), int)
    said: set[str] = set()
    seen = 0
    for at, says, count in zip(headers.at.tolist(), headers.label("says"), seen_events.tolist(), strict=True):
        if count > seen:
            # Some releases print a setting or two before they name the collector.
            last_event = max(int(each[np.searchsorted(each, at) - 1]) for each in events if len(each) and each[0] < at)
            yield min([at, *setup_at[np.searchsorted(setup_at, last_event) :][:1].tolist()])
        elif says in said:
            yield at
        said = {says} if count > seen or says in said else said | {says}
        seen = count


def _after_exits(facts: Facts) -> Iterator[int]:
    printouts = facts["printout"]
    exits = printouts.at[printouts.having("moment", "exit")]
    following = [facts[name].at for name in ("start", "pause", "cycle_start", "cycle", "printout", "header")]
    nearest = np.min([np.append(at, _END)[np.searchsorted(at, exits, "right")] for at in following], axis=0)
    headed = facts["header"].at
    yield from nearest[(nearest < _END) & ~np.isin(nearest, headed)].tolist()


def _steps_back(rows: Table) -> NDArray[np.bool_]:
    """For each row but the last, whether the next cannot follow it in one run."""
    ids = rows["gc"]
    if "uptime" in rows:
        back = _back(rows["uptime"], _SLACK["uptime"])
    else:
        back = _back(rows["wall"], _SLACK["wall"])
    if "gc" in rows:
        opening = rows.having("kind", *_OPENING_KINDS, "cycle") & ~rows.having("words", " (Old)")
        # A full collection inside a young one is printed first, with the later id.
        back |= _back(np.where(opening, ids, np.nan), 2)
        back |= (ids[1:] == 0) & (ids[:-1] > 0) & rows.test(_opens_a_run)[1:]
        # One line twice over is an overlap. Without an id it may be two pauses that were alike.
        back |= np.all([np.diff(rows[name]) == 0 for name in ("gc", "duration", "before")], axis=0)
    back |= np.diff(rows.having("dialect", "legacy"))
    return back


def _opens_a_run(labels: dict[str, object]) -> bool:
    return labels.get("kind") == "mark-start"


def _back(values: NDArray[np.float64], slack: float) -> NDArray[np.bool_]:
    back = np.zeros(len(values), bool)
    back[np.flatnonzero(~np.isnan(values))[1:]] = np.diff(known(values)) < -slack
    return back[1:]


def _restart(facts: Facts, pair: Table) -> int:
    """Where, between two marks, the second one's JVM begins."""
    between = facts.between(pair.at[0] + 1, pair.at[1] + 1)
    earlier = pair["uptime"][0] - _SLACK["uptime"]
    places = [table.at[table["uptime"] < earlier] for table in between.values()]
    places += [between[name].at[:1] for name in ("start", "cycle_start")]
    places.append(between["printout"].at[between["printout"].having("moment", "before")])
    return int(min(pair.at[1], *(at[0] for at in places if len(at)), _END))
