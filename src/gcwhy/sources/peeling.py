"""The general way to unwrap: takes wrappers off lines a layer at a time, and sorts the lines into streams.

Each line is judged on its own, so neither a title nor the size of a chunk changes the result.
"""

import re

import numpy as np
import polars as pl

from gcwhy.errors import LimitError
from gcwhy.messages import Message
from gcwhy.sources import limits
from gcwhy.sources.chunk import Chunk, is_newest_first
from gcwhy.sources.json_layout import JsonLayout
from gcwhy.sources.wrapped_columns import join_lines, peel, split_lines
from gcwhy.sources.wrappers import LAYERS, WRAPPERS, Wrapper

_PATTERNS = [re.sub(r"\(\?P<\w+>", "(?:", wrapper.pattern) for wrapper in WRAPPERS]

_JVM_OUTPUT = (
    r"(?-u:\bGC\b|\bS0C?\b)|\[gc[\] ,]|^\[[0-9][^\] ]*\][\[ ]|Using (?:G1|Serial|Parallel|Conc|The Z|Shen|Eps)|VM \("
    r"|CommandLine flags|<verbosegc|<(?:gc|exclusive)-"
)

_COLUMNS = ("row", "line", "text", "stream", "clock", "torn")


class Peeler:
    def __init__(self, name: str, saved_at: float, streams: set[str]) -> None:
        """It adds to `streams` those that it lets through."""
        self._name = name
        self._saved_at = saved_at
        self._layout = JsonLayout()
        self._rows = 0
        self._usual = [0] * LAYERS
        self._streams = streams
        self._unfinished: dict[tuple[int, Wrapper], pl.DataFrame] = {}

    @property
    def waits(self) -> bool:
        """For the rest of a long line."""
        return bool(self._unfinished)

    def feed(self, chunk: Chunk) -> list[Chunk]:
        torn = not chunk.data.endswith(b"\n")
        text = split_lines(chunk.data)
        rows = pl.DataFrame({"line": chunk.lines, "text": text if torn else text[:-1]})
        if b'"' in chunk.data:
            rows = self._layout.arranged(rows, last=torn)
        elif not (torn and self._unfinished) and not _any_wrapped(rows["text"]):
            return [chunk]
        rows = self._numbered(rows, torn=torn)
        if torn:  # Nothing follows, and the pieces that wait must come before a line with no end.
            return self.finish(rows)
        return self._chunks(self._peel(rows, last=False))

    def _numbered(self, rows: pl.DataFrame, *, torn: bool = False) -> pl.DataFrame:
        first, self._rows = self._rows, self._rows + rows.height
        rows = rows.with_columns(row=np.arange(first, self._rows), stream=pl.lit(""), clock=pl.lit(None, pl.Float64))
        return rows.with_columns(torn=(pl.col("row") == self._rows - 1) & torn).select(_COLUMNS)

    def finish(self, rows: pl.DataFrame | None = None) -> list[Chunk]:
        """Lets out the pieces whose last piece never came."""
        if rows is None:
            nothing = pl.DataFrame(schema={"line": pl.Int64, "text": pl.String})
            rows = self._numbered(self._layout.arranged(nothing, last=True))
            if not (self._unfinished or rows.height):
                return []
        return self._chunks(self._peel(rows, last=True))

    def _peel(self, rows: pl.DataFrame, *, last: bool) -> pl.DataFrame:
        bare = []
        for layer in range(LAYERS):
            peeled: list[pl.DataFrame] = []
            # One pass rules out all the wrappers that come before the one that the last chunk had.
            start = 0 if _any_wrapped(rows["text"], self._usual[layer]) else self._usual[layer]
            for index, wrapper in enumerate(WRAPPERS):
                key = layer, wrapper
                if index >= start and rows.height and (hits := rows["text"].str.contains(wrapper.pattern)).any():
                    taken, rows = (rows, rows.clear()) if hits.all() else (rows.filter(hits), rows.filter(~hits))
                    self._usual[layer] = self._usual[layer] if peeled else index
                    peeled.append(self._joined(self._inner(taken, wrapper), key, last))
                elif last and key in self._unfinished:
                    peeled.append(self._joined(self._unfinished.pop(key), key, last))
            bare.append(rows)
            rows = _in_order([rows.clear(), *peeled])
            if not (last and self._unfinished) and not _any_wrapped(rows["text"]):
                break
        return _in_order([*bare, rows])

    def _inner(self, rows: pl.DataFrame, wrapper: Wrapper) -> pl.DataFrame:
        inner = peel(wrapper, rows["text"], self._saved_at)
        if "clock" in inner.columns:  # The innermost clock is the nearest to the event.
            inner = inner.with_columns(pl.col("clock").fill_null(rows["clock"]))
        if "stream" in inner.columns and (rows["stream"] != "").any():
            inner = inner.with_columns((pl.lit(rows["stream"]) + " " + pl.col("stream")).str.strip_chars(" "))
        return rows.with_columns(inner)

    def _joined(self, rows: pl.DataFrame, key: tuple[int, Wrapper], last: bool) -> pl.DataFrame:
        """Joins the pieces of long lines. A line takes the number and time of its first piece."""
        if key in self._unfinished:
            rows = pl.concat([self._unfinished.pop(key), rows])
        if "partial" not in rows.columns or not rows["partial"].any():
            return rows.select(_COLUMNS)
        whole = ~pl.col("partial")
        rows = (
            rows.group_by("stream", "channel", ended=(whole.cum_sum() - whole).over("stream", "channel"))
            .agg(pl.col("text").str.join(), pl.first("line", "clock"), pl.last("row", "torn", "partial"))
            .select(rows.columns)
            .sort("row")
        )
        if last:
            return rows.with_columns(torn=pl.col("torn") | pl.col("partial")).select(_COLUMNS)
        if (waiting := rows.filter("partial")).height:
            if waiting["text"].str.len_bytes().sum() > limits.LINE_BYTES:
                raise LimitError(Message("sources.long_line", path=self._name, limit=limits.LINE_BYTES))
            if waiting.height > 2 * limits.STREAMS:
                raise LimitError(Message("sources.streams", path=self._name, limit=limits.STREAMS))
            self._unfinished[key] = waiting
        return rows.filter(whole).select(_COLUMNS)

    def _admitted(self, rows: pl.DataFrame) -> pl.DataFrame:
        new = rows["stream"].unique(maintain_order=True)
        new = new.filter(~new.is_in(list(self._streams)))
        room = max(limits.FREE_STREAMS - len(self._streams), 0)
        self._streams.update(new[:room])
        if len(new) <= room:
            return rows
        known = pl.col("stream").is_in(list(self._streams))
        starts = rows.filter(~known, pl.col("text").str.contains(_JVM_OUTPUT)).unique("stream", keep="first")
        if len(self._streams) + starts.height > limits.STREAMS + limits.FREE_STREAMS:
            raise LimitError(Message("sources.streams", path=self._name, limit=limits.STREAMS))
        self._streams.update(starts["stream"])
        start = pl.col("stream").replace_strict(starts["stream"], starts["row"], default=None, return_dtype=pl.Int64)
        return rows.filter(known | (pl.col("row") >= start))

    def _chunks(self, rows: pl.DataFrame) -> list[Chunk]:
        if not rows.height:
            return []
        if (rows["stream"] == rows["stream"][0]).all() and rows["stream"][0] in self._streams:
            parts = [rows]
        else:
            parts = self._admitted(rows).partition_by("stream")
        return [chunk for part in parts if (chunk := self._chunk(part)).data]

    def _chunk(self, rows: pl.DataFrame) -> Chunk:
        if rows["torn"][-1] and not rows["text"][-1]:
            rows = rows[:-1].with_columns(torn=False)
        if not rows.height:
            return Chunk(self._name, b"")
        if is_newest_first(rows["clock"].to_numpy()):
            rows = rows.reverse().with_columns(torn=False)
        text = rows["text"] if rows["torn"][-1] else rows["text"].extend_constant("", 1)
        clock = None if rows["clock"].null_count() == rows.height else rows["clock"].to_numpy()
        return Chunk(self._name, join_lines(text), rows["stream"][0], rows["line"].to_numpy(), clock)


def _any_wrapped(text: pl.Series, first: int = len(WRAPPERS)) -> bool:
    """Whether any line has one of the `first` wrappers."""
    pattern = "|".join(_PATTERNS[:first])
    return first > 0 and (text[:1].str.contains(pattern).any() or text.str.contains(pattern).any())


def _in_order(parts: list[pl.DataFrame]) -> pl.DataFrame:
    filled = [part for part in parts if part.height] or parts[:1]
    return filled[0] if len(filled) == 1 else pl.concat(filled).sort("row")
