"""The table of heap printouts."""

import numpy as np
import polars as pl

from gcwhy.model import conform
from gcwhy.reading.assembly.records import Places, Records, numbered, series
from gcwhy.reading.facts import Facts, Table, line_of

_MOST_LINES = 24  # a row further from its heading is being quoted


def printouts(facts: Facts, records: Records, places: Places) -> pl.DataFrame:
    headings, rows = facts["printout"], facts.pop("space", Table())
    if not len(rows) or (len(records) and not len(headings)):
        return conform("printouts")
    if not len(headings):
        headings = Table({"at": rows.at[:1] - 1, "fact": np.zeros(1, np.int32)}, [{}])
    heading = np.searchsorted(headings.at, rows.at) - 1
    near = (heading >= 0) & (line_of(rows.at) - line_of(headings.at)[heading] <= _MOST_LINES)
    if headings.having("moment", "exit").any():
        near &= ~_after_last_row(rows, heading)
    if not near.all():
        rows, heading = rows.take(near), heading[near]
    ids = records.ids(headings)
    if "gc" not in headings:
        ids = ids + headings.having("moment", "before")
    owner = np.where(headings.having("moment", "exit"), -1, records.owner(headings, ids=ids))
    used = np.where(rows.having("space", "eden", "from", "to", "object"), rows["top"] - rows["bottom"], rows["used"])
    frame = places.frame(rows.at).with_columns(
        printout=(heading + 1).astype(np.int32),
        moment=headings.label("moment", pl.Categorical).gather(heading),
        pause=numbered(owner).gather(heading),
        space=rows.label("space", pl.Categorical),
        name=rows.label("name", pl.Categorical),
        used_bytes=series(used),
        used_percent=series(rows["percent"]),
        **{f"{name}_bytes": series(rows[name]) for name in ("capacity", "committed", "reserved")},
        **{name: series(rows[name]) for name in ("bottom", "top", "end")},
    )
    return conform("printouts", frame)


def _after_last_row(rows: Table, heading: np.typing.NDArray[np.int64]) -> np.typing.NDArray[np.bool_]:
    """`class space` ends a printout."""
    closed = np.where(rows.having("space", "class"), heading, -1)
    return np.append(False, np.maximum.accumulate(closed)[:-1] == heading[1:])
