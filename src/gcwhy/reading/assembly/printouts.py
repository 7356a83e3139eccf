"""Heap printouts: which pause each belongs to, and their table."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from gcwhy.model import Arrays
from gcwhy.model.arrays import Column
from gcwhy.reading.assembly.records import Indexes, Places, Records, numbered
from gcwhy.reading.facts import LINE_SHIFT, Facts, Table, rows_before
from gcwhy.reading.grammar.printouts import FOR_PAUSES

_MOST_LINES = 24  # a row further from its heading is being quoted
_COLUMNS = {
    **{name: f"{name}_bytes" for name in ("used", "capacity", "committed", "reserved")},
    **{name: name for name in ("bottom", "top", "end")},
    "percent": "used_percent",
}
Values = NDArray[np.float64]


def _headed(rows: Table, headings: Table, last: str, tears: Indexes) -> tuple[Table, NDArray[np.int32]]:
    """The rows that are part of a printout, and the heading of each. A printout ends with its `last` space."""
    heading = rows_before(headings.at, rows.at) - 1
    ends = headings.at + (_MOST_LINES << LINE_SHIFT)
    if len(tears):
        ends = np.minimum(ends, np.append(tears, ends[-1:])[np.searchsorted(tears, headings.at)])
    near = rows.at < np.append(ends, 0)[heading]
    closed = np.maximum.accumulate(np.where(rows.having("space", last), heading, -1))
    near[1:] &= closed[:-1] != heading[1:]
    return (rows, heading) if near.all() else (rows.take(near), heading[near])


class Printouts:
    def __init__(self, facts: Facts, records: Records) -> None:
        headings, whole, brief = facts["printout"], facts.pop("space", Table()), facts.pop("brief_space", None)
        if len(whole) and not len(headings) and not len(records):
            headings = Table({"at": whole.at[:1] - 1, "fact": np.zeros(1, np.uint8)}, [{}])
        self._headings = headings
        tears = facts["start"].at[facts["start"].having("tear")]
        self._whole = _headed(whole, headings, "class", tears)
        self._rows, self._heading = _headed(brief, headings, "metaspace", tears) if brief else self._whole
        ids = records.ids(headings)
        if "gc" not in headings:
            ids = ids + headings.having("moment", "before")
        self._owner = np.where(headings.having("moment", "exit"), -1, records.owner(headings, ids=ids))

    def around_pauses(self) -> Iterator[tuple[str, str, Indexes, Values, Values]]:
        """A space and a moment, then each such row's pause, use and capacity."""
        after = self._headings.having("moment", "after")
        for space in sorted({labels["space"] for labels in self._rows.present()} & FOR_PAUSES.keys()):
            own = np.flatnonzero(self._rows.having("space", space))
            heading = self._heading.take(own)
            rows = self._rows.take(own, FOR_PAUSES[space])
            owner, is_after = self._owner.take(heading), after.take(heading)
            yield space, "before", np.where(is_after, -1, owner), rows["used"], rows["capacity"]
            yield space, "after", np.where(is_after, owner, -1), rows["used"], rows["capacity"]

    def table(self, places: Places, *, only_exit: bool) -> Arrays:
        rows, heading = self._whole
        if only_exit:
            chosen = np.flatnonzero(self._headings.having("moment", "exit").take(heading))
            rows, heading = rows.take(chosen), heading[chosen]
        if not len(rows):
            return Arrays("printouts")
        columns: dict[str, Column] = {
            "printout": heading + 1,
            "moment": self._headings.label("moment").take(heading),
            "pause": numbered(self._owner)[heading],
            "space": rows.label("space"),
            "name": rows.label("name"),
            **{column: rows.columns[figure] for figure, column in _COLUMNS.items() if figure in rows},
        }
        return Arrays("printouts", columns | places.columns(rows.at))
