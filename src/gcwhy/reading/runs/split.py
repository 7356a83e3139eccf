"""Cuts one file's facts at every sign of another JVM. `stitch` undoes the cuts that prove needless."""

from collections.abc import Iterator
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from gcwhy.errors import LimitError
from gcwhy.messages import Message
from gcwhy.reading.facts import LINE_SHIFT, Facts, Table, line_of
from gcwhy.reading.runs.overlaps import without_overlaps
from gcwhy.reading.runs.processes import by_process
from gcwhy.reading.runs.quotes import without_quotes
from gcwhy.reading.runs.segment import OPENING_KINDS, ROUNDING_S, Segment, format_of, known, marks, time_steps
from gcwhy.reading.runs.stamps import settle_stamps
from gcwhy.reading.scan import Piece

MAX_SEGMENTS = 10_000
_END = np.iinfo(np.int64).max
_FEW_RESTARTS = 200


def split(piece: Piece, facts: Facts) -> Iterator[Segment]:
    if facts["start"].having("tear").all():
        facts.pop("start", None)  # A torn line alone is no sign of a GC log.
    facts.pop("dump", None)
    facts.pop("lookalike", None)
    settle_stamps(facts)
    if piece.text.is_short:
        facts = without_quotes(facts, piece.text)
    processes = by_process(without_overlaps(facts))
    for process, own in processes.items():
        cuts = _cuts(own)
        if len(cuts) > MAX_SEGMENTS:
            raise LimitError(Message("reading.too_many_runs", file=piece.file, limit=MAX_SEGMENTS))
        for low, high in pairwise([0, *cuts, _END]):
            lines = min(line_of(high), piece.text.count + 1) - max(line_of(low), 1)
            yield Segment(piece, own.between(low, high) if cuts else own, lines // len(processes), process)


def _cuts(facts: Facts) -> list[int]:
    cuts = sorted({*_at_headers(facts), *_after_exits(facts)})
    rows = marks(facts)
    back = np.flatnonzero(_steps_back(rows))[: MAX_SEGMENTS + 1].tolist()
    for row in [*back, *_holes(rows, back)]:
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
    topics = [headers.labels[fact]["says"] for fact in headers["fact"].tolist()]
    for at, says, count in zip(headers.at.tolist(), topics, seen_events.tolist(), strict=True):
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
    yield from set(nearest.tolist()) - {_END, *facts["header"].at.tolist()}


def _steps_back(rows: Table) -> NDArray[np.bool_]:
    """For each row but the last, whether the next cannot follow it in one run."""
    ids = rows["gc"]
    back = np.zeros(max(len(rows) - 1, 0), bool)
    stamped = np.flatnonzero(~np.isnan(_times(rows)))
    timed = rows if len(stamped) == len(rows) else rows.take(stamped)
    back[stamped[1:] - 1] = time_steps(timed) < -ROUNDING_S
    if "gc" in rows:
        opening = rows.having("kind", *OPENING_KINDS, "cycle") & ~rows.having("words", " (Old)")
        # A full collection inside a young one is printed first, with the later id.
        back |= _back(np.where(opening, ids, np.nan), 2)
        back |= (ids[1:] == 0) & (ids[:-1] > 0) & rows.test(_opens_a_run)[1:]
    if len({format_of(labels) for labels in rows.present()} - {None}) > 1:
        formats = np.array([format_of(labels) or "" for labels in rows.labels])[rows["fact"]]
        back |= formats[1:] != formats[:-1]
    return back


def _opens_a_run(labels: dict[str, object]) -> bool:
    return labels.get("kind") == "mark-start"


def _back(values: NDArray[np.float64], slack: float) -> NDArray[np.bool_]:
    back = np.zeros(len(values), bool)
    back[np.flatnonzero(~np.isnan(values))[1:]] = np.diff(known(values)) < -slack
    return back[1:]


def _times(rows: Table) -> NDArray[np.float64]:
    return rows["uptime" if "uptime" in rows else "wall"]


def _holes(rows: Table, back: list[int]) -> Iterator[int]:
    """`cat gc.log*` leaves pieces out of order. These are the marks after which another stretch of the file fits."""
    if 0 < len(back) <= _FEW_RESTARTS:
        times = _times(rows)
        for before, last in pairwise([-1, *back, len(rows) - 1]):
            if last > before + 1:
                yield from np.flatnonzero((times[:-1] < times[before + 1]) & (times[last] < times[1:])).tolist()


def _restart(facts: Facts, pair: Table) -> int:
    """Where, between two marks, the second one's stretch begins."""
    between = facts.between(pair.at[0] + 1, pair.at[1] + 1)
    places = [between["printout"].at[between["printout"].having("moment", "before")], pair.at[1:]]
    for name, table in between.items():
        # A legacy record shows only by its opening bracket whose it is.
        places += [table.at[table.having("dialect", "legacy")]] if name == "start" else []
        for column in table.columns.keys() & {"uptime", "wall", "gc"}:
            first, second = pair[column]
            places.append(table.at[abs(table[column] - second) < abs(table[column] - first)])
    return int(min(at[0] for at in places if len(at)))
