"""The table of notices: an OutOfMemoryError, a GCLocker retry and the like."""

from gcwhy.model import Arrays
from gcwhy.model.arrays import Column
from gcwhy.reading.assembly.clock import Clock
from gcwhy.reading.assembly.records import Places
from gcwhy.reading.facts import Facts
from gcwhy.reading.grammar.notices import JVM_ERRORS

_WORD_BYTES = 8


def notices(facts: Facts, clock: Clock, places: Places) -> Arrays:
    if not len(rows := facts["notice"]):
        return Arrays("notices")
    signs = rows.having("sign")
    if (rows.having("kind", "out-of-memory") & ~signs).any():
        rows = rows.take(~signs)
    error = rows.extract(f"OutOfMemory.*?({JVM_ERRORS})")
    value = rows["value"]
    value[rows.having("kind", "gc-locker-retry")] *= _WORD_BYTES
    columns: dict[str, Column] = {
        "time": clock.ends(rows),
        "kind": rows.label("kind"),
        "detail": rows.label("detail").replaced(error.known(), error),
        "value": value,
    }
    return Arrays("notices", columns | places.columns(rows.at))
