"""A JSON document with a list of events that may be a million long, written without Python per event."""

import json
from collections.abc import Iterable, Mapping
from typing import Any, BinaryIO

import polars as pl

from gcwhy.render.document import dumps

_ROWS_AT_ONCE = 20_000


def write_events(out: BinaryIO, tables: Iterable[pl.DataFrame], rest: Mapping[str, Any]) -> None:
    """`rest` comes first, then `"events"`, one to a line. Text columns must be enums."""
    out.write(dumps(rest).removesuffix("\n}").encode() + b',\n  "events": [')
    first = True
    for table in tables:
        cells = [part for name, dtype in table.schema.items() for part in (pl.lit(f', "{name}": '), _cell(name, dtype))]
        for part in table.iter_slices(_ROWS_AT_ONCE):
            opening = pl.when(first & (pl.int_range(pl.len()) == 0)).then(pl.lit("")).otherwise(pl.lit(","))
            rows = pl.concat_str(opening, pl.lit(f'\n    {{"{table.columns[0]}": '), *cells[1:], pl.lit("}"))
            out.write(part.select(rows.str.join("").cast(pl.Binary)).item())
            first = False
    out.write(b"\n  ]\n}\n")
    out.flush()


def _cell(name: str, dtype: pl.DataType) -> pl.Expr:
    column = pl.col(name)
    if isinstance(dtype, pl.Enum):
        spelled = pl.Series([json.dumps(text) for text in dtype.categories], dtype=pl.String)
        return pl.lit(spelled).gather(column.to_physical()).fill_null("null")
    if dtype.is_float():
        column = pl.when(column.is_finite()).then(column.round(9))
    return column.cast(pl.String).fill_null("null")
