"""The table of heap printouts."""

import numpy as np
import polars as pl

from gcwhy.model import conform
from gcwhy.reading.assembly.records import Places, Records, numbered
from gcwhy.reading.facts import LINE_SHIFT, Facts, Table, gathered, rows_before

_MOST_LINES = 24  # a row further from its heading is being quoted


def printouts(facts: Facts, records: Records, places: Places) -> pl.DataFrame:
    headings, rows = facts["printout"], facts.pop("space", Table())
    if not len(rows) or (len(records) and not len(headings)):
        return conform("printouts")
    if not len(headings):
        headings = Table({"at": rows.at[:1] - 1, "fact": np.zeros(1, np.int32)}, [{}])
    heading = rows_before(headings.at, rows.at) - 1
    near = (heading >= 0) & ~_after_last_row(rows, heading)
    near &= rows.at < (headings.at + (_MOST_LINES << LINE_SHIFT)).take(heading)
    if not near.all():
        rows, heading = rows.take(near), heading[near]
    ids = records.ids(headings)
    if "gc" not in headings:
        ids = ids + headings.having("moment", "before")
    owner = np.where(headings.having("moment", "exit"), -1, records.owner(headings, ids=ids))
    used = np.where(rows.having("space", "eden", "from", "to", "object"), rows["top"] - rows["bottom"], rows["used"])
    frame = places.frame(rows.at).with_columns(
        printout=heading + 1,
        moment=gathered(headings.label("moment", pl.Categorical), heading),
        pause=gathered(numbered(owner), heading),
        space=rows.label("space", pl.Categorical),
        name=rows.label("name", pl.Categorical),
        used_bytes=pl.Series(used),
        used_percent=_stored(rows, "percent"),
        **{f"{name}_bytes": _stored(rows, name) for name in ("capacity", "committed", "reserved")},
        **{name: _stored(rows, name) for name in ("bottom", "top", "end")},
    )
    return conform("printouts", frame)


def _stored(rows: Table, name: str) -> pl.Series | None:
    """With no copy. `conform` turns its NaN into null."""
    return pl.Series(rows.columns[name]) if name in rows else None


def _after_last_row(rows: Table, heading: np.typing.NDArray[np.int32]) -> np.typing.NDArray[np.bool_]:
    """`class space` ends a printout."""
    closed = np.where(rows.having("space", "class"), heading, -1)
    return np.append(False, np.maximum.accumulate(closed)[:-1] == heading[1:])
