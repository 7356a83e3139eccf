"""Where whole lines are lost, one pause's details may stand under no head, or under that of an earlier pause."""

import numpy as np
from numpy.typing import NDArray

from gcwhy.reading.facts import LINE_SHIFT, Facts, Table

_ROUNDING_S = 0.0002
_ENDS = slice(3), slice(-3, None)


def part_stray_details(facts: Facts) -> None:
    """They get a start of their own, which no pause ends, and so they count as unread."""
    sizes = facts["eden" if "eden" in facts else "young"]
    if "gc" not in sizes:
        _part_in_legacy_g1(facts)
    elif len(pauses := facts["pause"]):
        # Between the ends of a log, a gap in the ids shows what is lost.
        ends = sizes.take([0, -1])
        heads = np.concatenate(
            [table["gc"][rows] for table in (pauses, facts["start"], facts["unread"]) for rows in _ENDS]
        )
        lost = np.array([each not in heads for each in ends["gc"]]) & (
            (ends.at < pauses.at[0]) | (ends.at > pauses.at[-1])
        )
        if lost.any():
            facts["start"] = _with_rows(facts["start"], ends.at[lost])


def _part_in_legacy_g1(facts: Facts) -> None:
    """These details are stray if their record has them already, or if they outlast it."""
    starts, pauses, sizes, workers = facts["start"], facts["pause"], facts["eden"], facts["workers"]
    if not ("lasted" in workers or sizes.having("dialect", "legacy").any()):
        return
    # A record ends with its sizes, and its details begin with the workers' time.
    record, opened = np.searchsorted(starts.at, sizes.at), np.searchsorted(starts.at, workers.at)
    ended = np.append(0, sizes.at)[np.searchsorted(sizes.at, workers.at)]
    latest = np.searchsorted(pauses.at, workers.at) - 1
    too_long = workers["lasted"] > np.append(pauses["duration"], np.inf)[latest] + _ROUNDING_S
    not_young = np.append(~pauses.having("kind", "young", "mixed"), False)[latest]
    stray = (_repeats(opened) | (ended > np.append(0, starts.at)[opened]) | too_long | not_young) & (opened > 0)
    places = workers.at[stray]
    # Sizes that follow stray workers are theirs.
    second = _repeats(record + np.searchsorted(places, sizes.at) * len(starts.at))
    headless = (record == 0) & (np.searchsorted(places, sizes.at) == 0)
    markings = np.append(pauses.having("kind", "remark", "cleanup"), False)[np.searchsorted(pauses.at, sizes.at) - 1]
    if len(places := np.sort(np.append(places, sizes.at[second | markings | headless]))):
        facts["start"] = _with_rows(starts, places)


def _repeats(values: NDArray[np.int64]) -> NDArray[np.bool_]:
    return np.asarray(np.diff(values, prepend=-1) == 0)


def _with_rows(table: Table, at: NDArray[np.int64]) -> Table:
    rows = np.searchsorted(table.at, at)
    columns = {name: np.insert(table[name], rows, np.nan) for name in table.columns.keys() - {"at", "fact"}}
    columns["at"] = np.insert(table.at, rows, at >> LINE_SHIFT << LINE_SHIFT)
    columns["fact"] = np.insert(table["fact"].astype(np.int32), rows, len(table.labels))
    return Table(columns, [*table.labels, {}])
