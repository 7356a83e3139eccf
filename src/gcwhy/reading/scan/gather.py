"""Converts the numbers that the grammar pointed at, a whole column at a time."""

import numpy as np
from numpy.typing import NDArray

from gcwhy.reading.facts import LINE_SHIFT, Columns, narrowed
from gcwhy.reading.grammar import TIMED
from gcwhy.reading.scan import digits
from gcwhy.reading.scan.lexicon import Field, Layout, Lines
from gcwhy.reading.scan.shapes import Shaped

Indexes = NDArray[np.int64]
Values = NDArray[np.float64]
_FRACTIONS = {"uptime", "wall", "duration", "reach", "user", "sys", "real"}


def gather(shaped: Shaped, lines: Lines, first_index: int, clock: Values | None) -> dict[str, Columns]:
    words = digits.words(shaped.data)
    # Sorted by step, each table's lines are a few slices, not a search through all lines.
    counts = np.bincount(lines.step)
    by_step = np.argsort(lines.step.astype(np.min_scalar_type(len(counts))), kind="stable")
    seen, ends = np.flatnonzero(counts), np.cumsum(counts)
    tables = {}
    for table, layout in lines.layouts.items():
        if not len(steps := seen[layout.count[seen] > 0]):
            continue
        spans = map(slice, (ends - counts)[steps].tolist(), ends[steps].tolist())
        rows = np.concatenate(list(map(by_step.__getitem__, spans)))
        rows.sort(kind="stable")
        rows, fact = _expand(layout, rows, lines.step[rows], layout.count[steps].max())
        present = _expand(layout, steps, steps, layout.count[steps].max())[1]
        at = (rows + first_index) << LINE_SHIFT | layout.ordinal[fact]
        columns: Columns = {"at": at, "fact": fact.astype(np.min_scalar_type(len(layout.ordinal)))}
        tokens = _Tokens(words, lines, shaped.starts[rows], lines.first_token[shaped.shape[rows]])
        for name, field in layout.fields.items():
            if forms := set(field.form[present].tolist()) - {""}:
                values = _column(tokens, field, fact, present, forms)
                columns[name] = values if name in _FRACTIONS else narrowed(values)
        if clock is not None and table in TIMED:
            columns["shipped"] = clock[rows]
        if layout.raw[present].any():
            spans = map(slice, shaped.starts[rows].tolist(), shaped.ends[rows].tolist())
            columns["raw"] = np.array(list(map(shaped.data.__getitem__, spans)), object)
        tables[table] = columns
    return tables


def _expand(layout: Layout, rows: Indexes, steps: Indexes, most: int) -> tuple[Indexes, Indexes]:
    """A row for each of the table's facts in these lines: its line, and which fact it is."""
    if most == 1:
        return rows, layout.first[steps]
    count = layout.count[steps]
    ends = np.cumsum(count)
    return np.repeat(rows, count), np.repeat(layout.first[steps] - ends + count, count) + np.arange(ends[-1])


class _Tokens:
    """The runs of digits in some lines."""

    def __init__(self, words: NDArray[np.uint64], lines: Lines, starts: Indexes, first: Indexes) -> None:
        self.words, self.lines, self.starts, self.first = words, lines, starts, first

    def only(self, rows: Indexes) -> "_Tokens":
        return _Tokens(self.words, self.lines, self.starts[rows], self.first[rows])

    def span(self, token: Indexes) -> tuple[Indexes, NDArray[np.int32]]:
        index = self.first + token
        return self.starts + self.lines.token_start.take(index), self.lines.token_width.take(index)

    def integer(self, token: Indexes) -> Values:
        return digits.integers(self.words, *self.span(token))

    def decimal(self, token: Indexes) -> Values:
        start, width = self.span(token + 1)
        unit = digits.POWERS.take(width, mode="clip")
        # One division gives the same float as parsing the text would.
        return (self.integer(token) * unit + digits.integers(self.words, start, width)) / unit

    def address(self, token: Indexes) -> Values:
        start, width = self.span(token)
        return digits.integers(self.words, start + 2, width - 2, base=16)

    def date(self, token: Indexes) -> Values:
        year, month, day, hour, minute = (self.integer(token + part) for part in range(5))
        months = ((year - 1970) * 12 + month - 1).clip(max=1e6).astype("datetime64[M]")
        days = months.astype("datetime64[D]").astype(np.float64) + day - 1
        return days * 86_400 + hour * 3600 + minute * 60 + self.decimal(token + 5)

    def host(self, token: Indexes, offset: Indexes) -> Values:
        start, width = self.span(token - 1)
        return digits.fingerprints(self.words, np.where(token > 0, start + width, self.starts) + offset)


def _column(tokens: _Tokens, field: Field, fact: Indexes, present: Indexes, forms: set[str]) -> Values:
    def convert(form: str, tokens: _Tokens, fact: Indexes) -> Values:
        if form == "host":
            return tokens.host(field.token[fact], field.offset[fact])
        values: Values = getattr(tokens, form)(field.token[fact])
        if (field.scale[present] != 1).any():
            values *= field.scale[fact]
        return values

    if len(forms) == 1 and (field.token[present] >= 0).all():
        return convert(forms.pop(), tokens, fact)
    values = np.full(len(fact), np.nan)
    for form in forms:
        rows = np.flatnonzero((field.form == form)[fact])
        values[rows] = convert(form, tokens.only(rows), fact[rows])
    return values
