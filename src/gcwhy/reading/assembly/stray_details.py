"""Where whole lines of a legacy G1 log are lost, one pause's details may stand under the head of an earlier one."""

import numpy as np
from numpy.typing import NDArray

from gcwhy.reading.facts import LINE_SHIFT, Facts, Table

_ROUNDING_S = 0.0002


def part_stray_details(facts: Facts) -> None:
    """Details that a record already has, or that outlast it, get a start of their own, and so count as unread."""
    starts, pauses, sizes, workers = facts["start"], facts["pause"], facts["eden"], facts["workers"]
    if not len(starts) or not ("lasted" in workers or sizes.having("dialect", "legacy").any()):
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
    second = _repeats(record + np.searchsorted(places, sizes.at) * len(starts.at)) & (record > 0)
    markings = np.append(pauses.having("kind", "remark", "cleanup"), False)[np.searchsorted(pauses.at, sizes.at) - 1]
    if len(places := np.union1d(places, sizes.at[second | markings])):
        facts["start"] = _with_rows(starts, places)


def _repeats(values: NDArray[np.int64]) -> NDArray[np.bool_]:
    return np.asarray(np.diff(values, prepend=-1) == 0)


def _with_rows(table: Table, at: NDArray[np.int64]) -> Table:
    rows = np.searchsorted(table.at, at)
    columns = {name: np.insert(table[name], rows, np.nan) for name in table.columns.keys() - {"at", "fact"}}
    columns["at"] = np.insert(table.at, rows, at >> LINE_SHIFT << LINE_SHIFT)
    columns["fact"] = np.insert(table["fact"].astype(np.int32), rows, len(table.labels))
    return Table(columns, [*table.labels, {}])
