"""Runs' tables as Parquet, CSV or JSON Lines."""

from collections.abc import Sequence
from os import PathLike
from pathlib import Path

import polars as pl

from gcwhy.errors import UsageError
from gcwhy.messages import Message
from gcwhy.model import SCHEMAS, Run
from gcwhy.render.files import refuse_input, whole_file

FORMATS = (".parquet", ".csv", ".jsonl")


def check_format(path: Path) -> None:
    if path.suffix.lower() not in FORMATS:
        raise UsageError(Message("export.format", path=path, formats=FORMATS))


def export(runs: Sequence[Run], path: str | PathLike[str], *, table: str = "pauses", force: bool = False) -> int:
    """Writes one table of all the runs, with a `run` column that counts from 1. Gives the number of rows."""
    path = Path(path)
    check_format(path)
    if table not in SCHEMAS:
        raise UsageError(Message("export.table", table=table, tables=list(SCHEMAS)))
    refuse_input(path, (file for run in runs for file in run.files))
    frame: pl.DataFrame = pl.concat(
        getattr(run, table).select(pl.repeat(number, pl.len(), dtype=pl.Int32).alias("run"), pl.all())
        for number, run in enumerate(runs, 1)
    )
    with whole_file(path, force=force) as scratch:
        match path.suffix.lower():
            case ".parquet":
                try:
                    frame.write_parquet(scratch, compression="snappy")
                except pl.exceptions.ComputeError as error:  # how this writer reports a full disk
                    raise OSError(str(error)) from error
            case ".jsonl":
                frame.write_ndjson(scratch)
            case _:
                _inert(frame).write_csv(scratch, datetime_format="%Y-%m-%dT%H:%M:%S%.3fZ")
    return frame.height


def _inert(frame: pl.DataFrame) -> pl.DataFrame:
    """A spreadsheet would run a cell that starts like a formula; an apostrophe keeps it text."""
    formula = r"^(\s*[=+\-@]|[\t\r])"
    texts = (column for column in frame if column.dtype in (pl.String, pl.Categorical))
    risky = [column.name for column in texts if column.unique().cast(pl.String).str.contains(formula).any()]
    return frame.with_columns(pl.col(risky).cast(pl.String).str.replace(formula, "'$1"))
