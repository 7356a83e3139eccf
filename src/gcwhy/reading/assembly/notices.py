"""The table of notices: an OutOfMemoryError, a GCLocker retry and the like."""

import polars as pl

from gcwhy.model import conform
from gcwhy.reading.assembly.clock import Clock
from gcwhy.reading.assembly.records import Places, series
from gcwhy.reading.facts import Facts
from gcwhy.reading.grammar.notices import JVM_ERRORS

_WORD_BYTES = 8


def notices(facts: Facts, clock: Clock, places: Places) -> pl.DataFrame:
    if not len(rows := facts["notice"]):
        return conform("notices")
    signs = rows.having("sign")
    if (rows.having("kind", "out-of-memory") & ~signs).any():
        rows = rows.take(~signs)
    error = rows.text().str.extract(f"OutOfMemory.*?({JVM_ERRORS})")
    value = rows["value"]
    value[rows.having("kind", "gc-locker-retry")] *= _WORD_BYTES
    frame = places.frame(rows.at).with_columns(
        rows.label("kind"),
        time=series(clock.ends(rows)),
        detail=error.fill_null(rows.label("detail")),
        value=series(value),
    )
    return conform("notices", frame)
