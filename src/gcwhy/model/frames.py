"""A run's tables as Polars frames."""

from collections.abc import Mapping
from functools import cache

import numpy as np
import polars as pl

from gcwhy.model.arrays import Column, Texts
from gcwhy.model.tables import SCHEMAS

Schema = dict[str, pl.DataType]
_STAMP = pl.Datetime("ms", "UTC")


@cache
def schema_of(table: str) -> Schema:
    return {name: _STAMP if kind == "Datetime" else getattr(pl, kind)() for name, kind in SCHEMAS[table].items()}


@cache
def _empty(table: str) -> pl.DataFrame:
    return pl.DataFrame(schema=schema_of(table))


@cache
def _null(dtype: pl.DataType) -> pl.Series:
    return pl.Series([None], dtype=dtype)


def _nulls(dtype: pl.DataType, count: int) -> pl.Series:
    """`Series.clear` does the same through the query engine, which takes a hundred times as long."""
    return _null(dtype).new_from_index(0, count)


def _typed(column: pl.Series, dtype: pl.DataType) -> pl.Series:
    return column if column.dtype == dtype else column.cast(dtype, strict=False)


def _conformed(table: str, present: Mapping[str, pl.Series], height: int) -> pl.DataFrame:
    if not height:
        return _empty(table).clone()
    return pl.DataFrame(
        [
            (_typed(present[name], dtype) if name in present else _nulls(dtype, height)).alias(name)
            for name, dtype in schema_of(table).items()
        ]
    )


def conform(table: str, frame: pl.DataFrame) -> pl.DataFrame:
    """The frame with exactly the table's columns and types. Missing columns are null."""
    return _conformed(table, {column.name: column for column in frame}, frame.height)


def frame_of(table: str, columns: Mapping[str, Column], height: int) -> pl.DataFrame:
    schema = schema_of(table)
    return _conformed(table, {name: _series(each, schema[name]) for name, each in columns.items() if height}, height)


def _series(column: Column, dtype: pl.DataType) -> pl.Series:
    if isinstance(column, Texts):
        # Polars would copy signed indexes, to see whether any is negative.
        return pl.Series(column.names, dtype=dtype)[pl.Series(column.codes.astype(np.uint32, copy=False))]
    if column.dtype.kind != "f":
        return pl.Series(column)
    known = ~np.isnan(column)
    with np.errstate(invalid="ignore"):
        series = pl.Series(column.astype(np.float64 if dtype == pl.Float64 else np.int64, copy=False))
    return series if known.all() else series.zip_with(pl.Series(known), _null(series.dtype))


def column_of(series: pl.Series) -> Column | None:
    """None if every row is null."""
    if series.null_count() == len(series):
        return None
    if series.dtype in (pl.String, pl.Categorical):
        names = series.drop_nulls().unique(maintain_order=True).cast(pl.String)
        codes = series.cast(pl.Enum(names)).to_physical().cast(pl.UInt32).fill_null(len(names))
        return Texts(codes.to_numpy(), [*names, None])
    return (series.fill_null(False) if series.dtype == pl.Boolean else series.to_physical()).to_numpy()
