"""Class histograms, from `jcmd GC.class_histogram`, `jmap -histo` or a GC log."""

import re
from collections.abc import Iterator

import polars as pl

from gcwhy.reading.dumps.java_names import class_names
from gcwhy.reading.dumps.snapshots import DumpText, Snapshot

_HEADER = re.compile(r"#instances[ \t]+#bytes")
_END = re.compile(r"Total[ \t]+\d+[ \t]+\d+|#instances")
_ROW = r"(?:^|\s)\d+:\s+(?<instances>\d{1,18})\s+(?<bytes>\d{1,18})\s+(?<class>\S+)"
_BEFORE_COLLECTING = "(before full gc)"


def read_histograms(source: DumpText) -> Iterator[Snapshot]:
    text = source.text
    for header in _HEADER.finditer(text):
        # Such a histogram counts garbage too, and one of the live objects follows it.
        if _BEFORE_COLLECTING in text[max(header.start() - 200, 0) : header.start()] and "(after full gc)" in text:
            continue
        end = _END.search(text, header.end())
        lines = pl.Series(text[header.end() : end.start() if end else None].splitlines(), dtype=pl.String)
        rows = lines.str.extract_groups(_ROW).struct.unnest().drop_nulls()
        if rows.height:
            rows = rows.with_columns(pl.col("instances", "bytes").cast(pl.Int64), class_names(rows["class"]))
            yield source.snapshot("histograms", rows, header.start())
