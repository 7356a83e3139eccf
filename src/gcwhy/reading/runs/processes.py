"""Parts JVMs that wrote to one file at once."""

from math import inf, isnan

import numpy as np
from numpy.typing import NDArray

from gcwhy.reading.facts import Facts, Table, line_of
from gcwhy.reading.runs.segment import OPENING_KINDS, ROUNDING_S, marks, time_steps

Values = NDArray[np.float64]
_MOST_NAMED, _MOST_UNNAMED = 10_000, 8
_CLASHES_EACH = 3  # a restart gives one
_SAME_START_S = 0.1


def by_process(facts: Facts) -> dict[float | None, Facts]:
    rows = marks(facts)
    opening = rows.having("kind", *OPENING_KINDS, "mark-start", "minor", "cycle")
    if "pid" in rows or "host" in rows:
        return _by_name(facts, rows.take(opening) if opening.any() else rows)
    if "pause" in facts:
        # A concurrent collector may open several markings under one id, so only its times can tell.
        concurrent = rows.having("kind", "mark-start", "init-mark").any()
        rows = rows.take(
            opening, ("uptime", "wall", "duration") if concurrent else ("uptime", "wall", "duration", "gc")
        )
        if (tracks := _tracks(rows)) is not None:
            return _by_track(facts, rows, tracks)
    return {None: facts}


def _who(table: Table) -> Values:
    return np.asarray(np.nansum([table["pid"], table["host"]], axis=0))


def _by_name(facts: Facts, rows: Table) -> dict[float | None, Facts]:
    """A lone number may be a tid, so GC ids must show the mix."""
    who = _who(rows)
    # ZGC's two drivers may start in either order, one id apart.
    steps = np.diff(rows["gc"])[np.diff(who) != 0]
    if not ((steps == 0) | (steps < -1)).any() or len(np.unique(who)) > _MOST_NAMED:
        return {None: facts}
    return {each: facts.each(lambda table, each=each: _who(table) == each) for each in np.unique(who).tolist()}  # type: ignore[misc]


def _times(table: Table) -> Values:
    return table["uptime" if "uptime" in table else "wall"]


def _tracks(rows: Table) -> NDArray[np.int64] | None:
    """For each pause, which JVM's it is, if they show signs of several. Each JVM's ids and times only go on."""
    times, ids = _times(rows), rows["gc"]
    steps = np.diff(ids)
    clashes = np.flatnonzero((time_steps(rows) < -ROUNDING_S) | (steps == 0) | (steps < -1)) + 1
    if len(clashes) < 2 * _CLASHES_EACH:
        return None
    pauses = np.column_stack((times, ids, rows["wall"] - rows["uptime"]))
    if (forward := _follow(pauses.tolist(), [])) is None:
        return None
    # Until each JVM has shown itself, one's pause may pass for another's. Going back from the end puts that right.
    count = max(forward) + 1
    ends = [np.flatnonzero(np.equal(forward, track))[-1] for track in range(count)]
    backward = _follow((-pauses[::-1]).tolist(), (-pauses[ends] - (0, 1, 0)).tolist())
    tracks = np.array(backward[::-1] if backward and max(backward) < count else forward)
    # Lines that were delivered late make a track too, but one whose ids leap.
    whole = sum(len(own := ids[tracks == track]) > 2 and not np.median(np.diff(own)) > 2 for track in range(count))
    return tracks if whole > 1 and len(clashes) >= _CLASHES_EACH * count else None


def _follow(pauses: list[list[float]], latest: list[list[float]]) -> list[int] | None:
    """Gives each pause to the JVM whose latest it follows best, or to a new one. None if that takes too many."""
    tracks = []
    for pause in pauses:
        cost, track = min([(_cost(last, pause), track) for track, last in enumerate(latest)], default=((inf,), 0))
        if cost[0] == inf:
            if (track := len(latest)) == _MOST_UNNAMED:
                return None
            latest.append(pause)
        latest[track] = pause
        tracks.append(track)
    return tracks


def _cost(last: list[float], pause: list[float]) -> tuple[float, ...]:
    """Of taking the pause for the next of the same JVM. What the log lacks is NaN, which fails every comparison."""
    elapsed, ids, start = (now - before for now, before in zip(pause, last, strict=True))
    if elapsed < -ROUNDING_S or ids == 0 or ids < -1 or abs(start) > _SAME_START_S:
        return (inf,)
    return tuple(0 if isnan(each) else abs(each) for each in (round(start, 2), ids, elapsed))


def _by_track(facts: Facts, pauses: Table, tracks: NDArray[np.int64]) -> dict[float | None, Facts]:
    """Each fact goes with the pause whose id and time are nearest its own, or else with its record."""
    each_jvm = [pauses.take(tracks == track) for track in range(tracks.max() + 1)]

    def nearest(table: Table) -> NDArray[np.int64]:
        return np.asarray(np.argmin([_distances(table, own) for own in each_jvm], axis=0))

    heads = [facts[name] for name in ("start", "printout") if name in facts]
    head_at = np.concatenate([[0], *(table.at for table in heads)])
    head_track = np.concatenate([[0], *map(nearest, heads)])[np.argsort(head_at)]
    owners = {
        name: nearest(table)
        if table.columns.keys() & {"gc", "uptime", "wall"}
        else head_track[np.searchsorted(np.sort(head_at), table.at, "right") - 1]
        for name, table in facts.items()
    }
    owners["pause"][np.searchsorted(facts["pause"].at, pauses.at)] = tracks
    return {
        -1 - track: Facts(
            {name: part for name, table in facts.items() if len(part := table.take(owners[name] == track))}
        )
        for track in range(len(each_jvm))
    }


def _distances(table: Table, pauses: Table) -> Values:
    """To the nearer of the pauses before and after each row. Ids weigh most, and lines least."""
    following, found = np.searchsorted(pauses.at, table.at), []
    for rows in (np.maximum(following - 1, 0), np.minimum(following, len(pauses) - 1)):
        near = pauses.take(rows)
        seconds = np.minimum(abs(_times(table) - _times(near)), abs(_times(table) - _times(near) + near["duration"]))
        lines = abs(line_of(table.at) - line_of(near.at))
        found.append(np.nan_to_num(abs(table["gc"] - near["gc"])) * 1e3 + np.nan_to_num(seconds) + lines / 1e6)
    return np.asarray(np.minimum(*found))
