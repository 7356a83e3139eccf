"""Takes out the stretches that one file holds twice, after a shipper's retry or `cat` of overlapping pieces."""

import numpy as np
from numpy.typing import NDArray

from gcwhy.reading.facts import Facts, Table, rows_before
from gcwhy.reading.runs.segment import marks, time_steps

Rows = NDArray[np.int64]
Values = NDArray[np.float64]
_STAMP_S = 0.001


def without_overlaps(facts: Facts) -> Facts:
    rows = marks(facts)
    if "duration" not in rows or (twins := _twins(rows, facts)) is None:
        return facts
    again = twins < np.arange(len(rows))
    edges = np.flatnonzero(np.diff(again, prepend=False, append=False))
    firsts, lasts = edges[::2], edges[1::2] - 1
    # Where the copy reaches the last event before it, the one text goes on in the other, even inside a record.
    whole = twins[lasts] >= np.maximum.accumulate(np.where(again, 0, twins))[firsts]
    starts = np.append(facts["start"].at, np.iinfo(np.int64).max)
    following = starts.take(starts.searchsorted(rows.at))
    next_row = np.append(rows.at[1:], starts[-1])
    next_start = np.minimum(following, next_row)
    lows = np.where(whole, rows.at[firsts - 1] + 1, next_start[firsts - 1])
    highs = np.where(whole, rows.at[lasts] + 1, next_start[lasts])
    cuts = np.column_stack((lows, highs)).ravel()
    return facts.each(lambda table: np.searchsorted(cuts, table.at, "right") % 2 == 0)


def heap_size(pauses: Table, facts: Facts, moment: str) -> Values:
    """A legacy record prints it before its duration."""
    if "heap" not in facts:
        return pauses[moment]
    last_size = np.append(facts["heap"][moment], np.nan)[rows_before(facts["heap"].at, pauses.at) - 1]
    return np.where(pauses.having("dialect", "legacy"), last_size, pauses[moment])


def _twins(rows: Table, facts: Facts) -> Rows | None:
    """For each row, the first that tells of the same event. None if no two do."""
    times, durations = rows["uptime" if "uptime" in rows else "wall"], rows["duration"]
    timed = bool({"uptime", "wall"} & rows.columns.keys())
    if not timed and "gc" not in rows:
        return None
    order, steps = (times, time_steps(rows)) if timed else (rows["gc"], np.diff(rows["gc"]))
    # G1's details print the sizes after the duration.
    late = rows.having("collector", "g1")
    before, after = (np.where(late, rows[moment], heap_size(rows, facts, moment)) for moment in ("before", "after"))
    same_size = ~(abs(np.diff(before)) > 0) & ~(abs(np.diff(rows["gc"])) > 0)
    same_end = (np.diff(order) == 0) & (np.diff(durations) == 0) & ~(abs(np.diff(after)) > 0)
    same_begin = (np.diff(times - durations) < _STAMP_S / 2) & (durations[:-1] > _STAMP_S)
    unsized = late & np.isnan(before) & rows.having("kind", "young", "mixed") & (durations < _STAMP_S)
    told_apart = _told_apart_later(rows, facts["heap"], np.flatnonzero(same_end & unsized[1:]))
    same_end[told_apart] = False
    if (steps >= -_STAMP_S).all() and not (same_size & (same_end | same_begin)).any():
        return None
    titles = [(labels.get("kind"), labels.get("qualifiers")) for labels in rows.labels]
    # Another start of the same program may well repeat its figures.
    headers = facts["header"]
    starts = np.searchsorted(headers.at[headers.having("says", "collector")], rows.at)
    title = np.array([titles.index(each) for each in titles])[rows["fact"]]
    title[told_apart + 1] += len(titles)
    columns = [np.nan_to_num(column) for column in (title, starts, before, after, rows["gc"], durations, order)]
    by_event = np.lexsort(columns)
    new = np.any([np.diff(column[by_event], prepend=-1) != 0 for column in columns], axis=0) | np.isnan(order[by_event])
    twins = np.empty(len(rows), np.int64)
    twins[by_event] = by_event[new][np.cumsum(new) - 1]
    if timed:
        _add_spliced(twins, rows, times - durations, before)
    return twins if (twins < np.arange(len(rows))).any() else None


def _told_apart_later(events: Table, sizes: Table, rows: Rows) -> Rows:
    """Of these rows, those whose next has another size. Two quick G1 pauses can be alike up to the line that has it."""
    if not len(rows):
        return rows
    before = np.append(sizes["before"], np.nan)
    own, following = before[sizes.at.searchsorted(events.at[rows])], before[sizes.at.searchsorted(events.at[rows + 1])]
    return np.asarray(rows[abs(own - following) > 0])


def _add_spliced(twins: Rows, events: Table, begins: Values, before: Values) -> None:
    """Where a copy begins inside a record, that record's end stands under a torn head, or under a later record's."""
    rows, durations, ids = np.arange(len(twins)), events["duration"], events["gc"]
    copy_follows = np.append(twins[1:] < rows[1:], False)
    source = np.where(copy_follows, np.roll(twins, -1) - 1, rows - 1)
    same_end = (durations == durations[source]) & ~(abs(ids - ids[source]) > 0)
    # A head is known by its stamp and its first size. A later record has it again, and is no copy of this one.
    heads = begins.round(3) + before * 1e3
    last_with_head = rows[-1] - np.unique(heads[::-1], return_index=True)[1]
    same_head = ~np.isin(rows, last_with_head) & ~np.isnan(heads) & (np.bincount(twins, minlength=len(twins)) == 1)
    torn = (before == before[source]) & ~(begins >= begins[source] - _STAMP_S)
    # Two pauses cannot begin in one millisecond, if the first lasts longer.
    overrun = np.append(np.diff(heads) == 0, False) & (durations > _STAMP_S)
    spliced = np.where(copy_follows, same_end | same_head, (same_end & torn) | (same_head & overrun))
    spliced &= (source >= 0) & (source < rows) & (twins == rows)
    twins[spliced] = twins[source[spliced]]
