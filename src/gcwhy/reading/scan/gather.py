"""Converts the numbers that the grammar pointed at, a whole column at a time."""

from collections import defaultdict

import numpy as np
from numpy.typing import NDArray

from gcwhy.reading.facts import LINE_SHIFT, Columns, narrowed
from gcwhy.reading.grammar import TIMED
from gcwhy.reading.scan import digits
from gcwhy.reading.scan.dates import dates_above
from gcwhy.reading.scan.lexicon import Field, Layout, Lines
from gcwhy.reading.scan.shapes import Shaped

Indexes = NDArray[np.int64]
Values = NDArray[np.float64]
_NONE = -(1 << 40)  # clips to token 0, which has no digits
_EXACT = 2.0**53  # past this a float no longer holds an address exactly
_MANY_LINES = 2_000_000  # from here on, saving memory is worth its time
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
        spans = map(slice, (ends - counts)[steps].tolist(), ends[steps].tolist(), strict=True)
        rows = np.concatenate(list(map(by_step.__getitem__, spans)))
        rows.sort(kind="stable")
        most = int(layout.count[steps].max())
        rows, fact = _expand(layout, rows, lines.step[rows], most)
        present = _expand(layout, steps, steps, most)[1]
        at = (rows + first_index) << LINE_SHIFT | layout.ordinal[fact]
        columns: Columns = {"at": at, "fact": fact.astype(np.min_scalar_type(len(layout.ordinal)))}
        tokens = _Tokens(words, lines, shaped.starts[rows], lines.first_token[shaped.shape[rows]], fact)
        for name, values in tokens.columns(layout.fields, present).items():
            columns[name] = narrowed(values) if first_index > _MANY_LINES and name not in _FRACTIONS else values
        if clock is not None and table in TIMED:
            columns["shipped"] = clock[rows]
        if layout.raw[present].any():
            spans = map(slice, shaped.starts[rows].tolist(), shaped.ends[rows].tolist(), strict=True)
            columns["raw"] = np.array(list(map(shaped.data.__getitem__, spans)), object)
        if table == "notice" and "gc" not in columns:
            columns |= dates_above(shaped.data, shaped.ends[rows])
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
    """The runs of digits in one table's rows.

    Fields are converted together, as the rows of one matrix: threads that make many small calls queue for the GIL.
    """

    def __init__(self, words: NDArray[np.uint64], lines: Lines, starts: Indexes, first: Indexes, fact: Indexes) -> None:
        self.words, self.lines, self.starts, self.first, self.fact = words, lines, starts, first, fact

    def columns(self, fields: dict[str, Field], present: Indexes) -> Columns:
        groups: dict[str, dict[str, Field]] = defaultdict(dict)
        for name, field in fields.items():
            forms = set(field.form[present].tolist())
            # Integers among decimals are decimals with no fraction, and `timemillis` is a date in one integer.
            for form in forms - {"integer" if "decimal" in forms else "", ""}:
                groups[form][name] = field
        columns = self._numbers(groups["decimal"], groups["integer"])
        if addresses := groups["address"]:
            values = self._addresses([_token(field, "address") for field in addresses.values()])
            columns |= zip(addresses, values, strict=True)
        for form, convert in (("date", _Tokens._dates), ("host", _Tokens._hosts), ("extent", _Tokens._extents)):
            for name, field in groups[form].items():
                if (has := field.form == form)[present].all():
                    columns[name] = convert(self, field)
                else:
                    rows = np.flatnonzero(has.take(self.fact))
                    some = _Tokens(self.words, self.lines, self.starts[rows], self.first[rows], self.fact[rows])
                    columns.setdefault(name, np.full(len(self.fact), np.nan))[rows] = convert(some, field)
        return columns

    def _spans(self, tokens: list[Indexes]) -> tuple[Indexes, NDArray[np.int32]]:
        index = np.array(tokens).take(self.fact, axis=1)
        index += self.first
        start = self.starts + self.lines.token_start.take(index, mode="clip")
        return start, self.lines.token_width.take(index, mode="clip")

    def _numbers(self, decimals: dict[str, Field], integers: dict[str, Field]) -> Columns:
        if not (fields := decimals | integers):
            return {}
        wholes = [_token(field, "integer", "decimal") for field in fields.values()]
        start, width = self._spans(wholes + [_token(field, "decimal") + 1 for field in decimals.values()])
        values, fractions = np.split(digits.integers(self.words, start, width), [len(fields)])
        if decimals:
            _add_fractions(values[: len(decimals)], fractions, width[len(fields) :])
        scales = [
            np.where(token < 0, np.nan, field.scale) for token, field in zip(wholes, fields.values(), strict=True)
        ]
        values *= np.array(scales).take(self.fact, axis=1)
        return dict(zip(fields, values, strict=True))

    def _addresses(self, tokens: list[Indexes]) -> Values:
        start, width = self._spans(tokens)
        values = digits.integers(self.words, start + 2, np.maximum(width - 2, 0), base=16)
        values[(width == 0) | (values > _EXACT)] = np.nan
        return values

    def _extents(self, field: Field) -> Values:
        bottom, top = self._addresses([field.token, field.token + 1])
        return np.asarray(top - bottom)

    def _dates(self, field: Field) -> Values:
        start, width = self._spans([field.token + part for part in range(7)])
        year, month, day, hour, minute, second, fraction = digits.integers(self.words, start, width)
        _add_fractions(second, fraction, width[-1])
        months = ((year - 1970) * 12 + month - 1).clip(max=1e6).astype("datetime64[M]")
        days = months.astype("datetime64[D]").astype(np.float64) + day - 1
        return np.asarray(days * 86_400 + hour * 3600 + minute * 60 + second)

    def _hosts(self, field: Field) -> Values:
        (start,), (width,) = self._spans([np.where(field.token > 0, field.token - 1, _NONE)])
        return digits.fingerprints(self.words, start + width + field.offset[self.fact])


def _token(field: Field, *forms: str) -> Indexes:
    return np.where([form in forms for form in field.form.tolist()], field.token, _NONE)


def _add_fractions(wholes: Values, fractions: Values, width: NDArray[np.int32]) -> None:
    # One division gives the same float as parsing the text would.
    unit = digits.POWERS.take(width, mode="clip")
    wholes *= unit
    wholes += fractions
    wholes /= unit
