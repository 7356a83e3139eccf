"""Every collection as a row of a table. Only those that were explained have a text of their own."""

from collections.abc import Iterator, Sequence

import polars as pl

from gcwhy.explain.events import cause_meaning
from gcwhy.explain.results import Explained
from gcwhy.explain.selection import collections_of, counts_cycles
from gcwhy.model import Run

_FIGURES = ("heap_before_bytes", "heap_after_bytes", "promoted_bytes", "freed_bytes")


def event_tables(runs: Sequence[Run], explained: Explained, *, only_explained: bool = False) -> Iterator[pl.DataFrame]:
    """One table for each run. Text columns are enums, so that a million rows share their few sentences."""
    texts = {each.event: each.text for run in explained.runs for each in run.explanations if each.event}
    offset = 0
    for number, run in enumerate(runs, 1):
        table = collections_of(run).select("kind", "cause", "line", "time", "duration_s", *_FIGURES)
        table = table.with_row_index("event", offset + 1)
        offset += table.height
        if only_explained:
            table = table.filter(pl.col("event").is_in(list(texts)))
        if table.height:
            yield _with_texts(table, texts, cycle=counts_cycles(run)).insert_column(1, pl.lit(number).alias("run"))


def _with_texts(table: pl.DataFrame, texts: dict[int, str], *, cycle: bool) -> pl.DataFrame:
    pairs = table.select("kind", "cause").unique().rows()
    general = [str(cause_meaning(kind, cause, cycle=cycle)) for kind, cause in pairs]
    own = {event: text for event, text in texts.items() if table["event"][0] <= event <= table["event"][-1]}
    sentences = pl.Enum(list(dict.fromkeys([*general, *own.values()])))
    table = table.with_columns(
        pl.col(name).cast(pl.Enum(sorted({pair[index] for pair in pairs} - {None})))
        for index, name in enumerate(("kind", "cause"))
    )
    meanings = pl.DataFrame(
        [(*pair, text) for pair, text in zip(pairs, general, strict=True)],
        {"kind": table["kind"].dtype, "cause": table["cause"].dtype, "text": sentences},
        orient="row",
    )
    table = table.join(meanings, ["kind", "cause"], "left", nulls_equal=True, maintain_order="left")
    if not own:
        return table
    explained = pl.col("event").replace_strict(own, default=None, return_dtype=sentences)
    return table.with_columns(text=pl.coalesce(explained, "text"))
