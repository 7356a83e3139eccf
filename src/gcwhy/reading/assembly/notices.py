"""The table of notices: an OutOfMemoryError, a GCLocker retry and the like."""

import polars as pl

from gcwhy.model import conform
from gcwhy.reading.assembly.clock import Clock
from gcwhy.reading.assembly.records import Places, series
from gcwhy.reading.facts import Facts
from gcwhy.reading.secrets import redact


def notices(facts: Facts, clock: Clock, places: Places) -> pl.DataFrame:
    if not len(rows := facts["notice"]):
        return conform("notices")
    error = rows.text().str.extract(r'OutOfMemoryError: ([^"\\]{1,200})').str.strip_chars()
    kinds = error.drop_nulls().unique()
    error = error.replace(kinds, [redact(kind) for kind in kinds]) if len(kinds) else error
    frame = places.frame(rows.at).with_columns(
        rows.label("kind"),
        time=series(clock.ends(rows)),
        detail=error.fill_null(rows.label("detail")),
        value=series(rows["value"]),
    )
    # The log counts this request in words.
    words = pl.col("kind") == "gc-locker-retry"
    return conform("notices", frame.with_columns(value=pl.when(words).then(pl.col("value") * 8).otherwise("value")))
