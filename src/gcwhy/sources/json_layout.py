"""Lays exported JSON out one record to a line, whether it came indented or as one long array."""

import polars as pl

from gcwhy.sources.wrappers import JSON_TEXT

_BETWEEN_RECORDS = r'(\}) ?, ?(\{ ?")|(\[|\], ?)(\["[0-9]{19}")|^\s*\[()(\{ ?")|(" ?: ?\[)(\{ ?")'
_MOST_OPEN_LINES = 1000


class JsonLayout:
    def __init__(self) -> None:
        self._open: pl.DataFrame | None = None
        """The lines of an indented record that the last chunk did not finish."""

    def arranged(self, rows: pl.DataFrame, *, last: bool) -> pl.DataFrame:
        """Takes and gives `line` and `text`."""
        if self._open is not None:
            rows, self._open = pl.concat([self._open, rows]), None
        fields = rows["text"].str.extract(f"^(\\s+)(?:{JSON_TEXT})").drop_nulls()
        if len(fields):
            rows = self._collapsed(rows, len(fields[0]), last)
        if rows["text"].str.contains(r'^\s*\[ ?\{ ?"|\} ?, ?\{ ?"|\[\["[0-9]{19}"|^\s+\{ ?"').any():
            text = pl.col("text")
            parted = text.str.replace_all(_BETWEEN_RECORDS, "${1}${3}${7}\n${2}${4}${6}${8}").str.strip_chars_start()
            is_json = text.str.contains(
                f'^\\s*[\\[{{][\\[{{ ]?".*(?:{JSON_TEXT}|"[0-9]{{19}}")|^\\s*\\[?\\{{ ?(?:{JSON_TEXT})'
            )
            rows = rows.with_columns(pl.when(is_json).then(parted).otherwise(text).str.split("\n").alias("text"))
            rows = rows.explode("text")
        return rows

    def _collapsed(self, rows: pl.DataFrame, indent: int, last: bool) -> pl.DataFrame:
        """A record's lines are indented as far as its text, or further. It takes the number of its text's line."""
        inside = pl.col("text").str.contains(f'^\\s{{{indent},}}["\\[\\]{{}}0-9]')
        rows = rows.with_columns(inside=inside, record=(~inside | ~inside.shift(fill_value=False)).cum_sum())
        unfinished = rows.filter("inside", record=rows["record"][-1])
        if not last and 0 < unfinished.height < _MOST_OPEN_LINES:
            self._open, rows = unfinished.select("line", "text"), rows[: -unfinished.height]
        has_text = pl.col("text").str.contains(f"^\\s+(?:{JSON_TEXT})")
        rows = rows.with_columns(has_text=has_text).with_columns(whole=pl.col("has_text").any().over("record"))
        records = (
            rows.filter("whole")
            .group_by("record")
            .agg(pl.col("line").filter("has_text").first(), pl.col("text").str.strip_chars().str.join(""))
            .select("line", text="{" + pl.col("text") + "}")
        )
        return pl.concat([rows.filter(~pl.col("whole")).select("line", "text"), records]).sort(
            "line", maintain_order=True
        )
