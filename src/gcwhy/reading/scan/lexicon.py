"""Remembers what each shape of line says.

Shapes that differ only in the width of their numbers share a *form*, and the grammar runs once per form. A *step*
is a form read in one state of a multi-line record: the facts that such a line yields.
"""

import operator
import re
from array import array
from bisect import bisect_left
from functools import lru_cache
from itertools import accumulate
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from gcwhy.errors import LimitError
from gcwhy.messages import Message
from gcwhy.reading.grammar import Fact, State, read_line
from gcwhy.reading.grammar.printouts import FOR_PAUSES
from gcwhy.reading.scan import breaks
from gcwhy.reading.scan.shapes import Shaped

MAX_STEPS = 100_000
MAX_LINE_BYTES = 1 << 20
_MOST_SHAPES = 500_000  # past this the caches start afresh, so that application output cannot fill memory
_SILENT, _STATEFUL = 0, -1
_STAMPED, _DANGLES, _CONTINUES = 1, 2, 4
# With one of these, a JVM never prints a line twice. Only safepoints come so thick and so alike.
_STAMP = re.compile(rb"GC\(\d|\d[.,]\d+: |\d:\d\d[.,]\d|\[[\d.,]+[mn]?s *\]")

_READ: dict[tuple[bytes, State], tuple[list[Fact], State | None]] = {}
_MOST_REMEMBERED, _LONGEST_REMEMBERED = 5000, 500
_ZEROS = bytes.maketrans(b"123456789", b"0" * 9)
_ADDRESS = re.compile(rb"0x[0-9a-fA-F]+")
_DIGITS = re.compile(rb"[0-9]+")
_PADDED_NUMBER = re.compile(rb"(?<! ) +(?= [0(-])")


class Field(NamedTuple):
    """Where one column's number is for each fact of a table: the ordinal of its run of digits, or -1."""

    token: NDArray[np.int64]
    form: NDArray[np.str_]
    scale: NDArray[np.float64]
    offset: NDArray[np.int64]


class Layout(NamedTuple):
    """One table's facts, in arrays."""

    count: NDArray[np.int64]  # type: ignore[assignment]
    """By step."""
    first: NDArray[np.int64]
    ordinal: NDArray[np.int64]
    """By fact: its place in its line."""
    raw: NDArray[np.bool_]
    fields: dict[str, Field]


class Lines(NamedTuple):
    """A chunk's lines as steps, with all that is needed to gather their numbers on another thread."""

    step: NDArray[np.int64]
    """By line."""
    first_token: NDArray[np.int64]
    """By shape, an index into the next two, which have every run of digits of every known shape."""
    token_start: NDArray[np.int32]
    token_width: NDArray[np.int32]
    layouts: dict[str, Layout]


class Known(NamedTuple):
    """What is known of a chunk's shapes, by shape."""

    form: NDArray[np.int64]
    signs: NDArray[np.int64]
    first_token: NDArray[np.int64]

    @property
    def stamped(self) -> NDArray[np.bool_]:
        return self.signs & _STAMPED > 0

    def broken(self, shaped: Shaped) -> list[int]:
        """The lines that may have been broken from the next."""
        if not ((self.signs & _CONTINUES).any() and (self.signs & _DANGLES).any()):
            return []
        signs = self.signs[shaped.shape]
        rows: list[int] = np.flatnonzero((signs[:-1] & _DANGLES > 0) & (signs[1:] & _CONTINUES > 0)).tolist()
        return rows


class Position(dict[int, "Position"]):
    """A state and the step that led to it. Indexing it by a form gives the next, so a chunk is walked in C."""

    __slots__ = ("lexicon", "state", "step")

    def __init__(self, lexicon: Lexicon, state: State, step: int) -> None:
        self.lexicon, self.state, self.step = lexicon, state, step

    def __missing__(self, form: int) -> Position:
        self[form] = self.lexicon.advance(self.state, form)
        return self[form]


class _Placed(NamedTuple):
    step: int
    ordinal: int
    fact: Fact
    tokens: dict[str, tuple[int, int]]


def _zeroed(text: bytes) -> bytes:
    """An address as one run of digits of the same width."""
    return _ADDRESS.sub(lambda address: b"0" * len(address[0]), text)


def _read(example: bytes, state: State) -> tuple[list[Fact], State | None]:
    """The logs of a fleet have much the same shapes, so what the grammar said is kept from one read to the next."""
    key = _zeroed(example).translate(_ZEROS), state
    if (found := _READ.get(key)) is None:
        if len(_READ) >= _MOST_REMEMBERED:
            _READ.clear()
        found = read_line(example.decode("latin-1"), state)
        if len(example) < _LONGEST_REMEMBERED:
            _READ[key] = found
    return found


@lru_cache(_MOST_REMEMBERED)
def _signs(example: bytes) -> int:
    text, signs = example.decode("latin-1"), 0
    for sign, found in (
        (_STAMPED, _STAMP.search(example) and b"threads were stopped" not in example),
        (_DANGLES, breaks.dangles(text)),
        (_CONTINUES, breaks.continues(text)),
    ):
        if found:
            signs |= sign
    return signs


class Lexicon:
    def __init__(self) -> None:
        self.start = Position(self, State(), _SILENT)
        self._placed: dict[str, list[_Placed]] = {}
        self._steps = self._laid_out = 1
        self._layouts: dict[str, Layout] = {}
        self._examples: list[bytes] = [b""]
        self._form_step = array("q", [_SILENT])
        self._positions: dict[tuple[State, int], Position] = {}
        self._forget_shapes()

    def _forget_shapes(self) -> None:
        self._forms: dict[bytes, tuple[int, int]] = {}
        self._shapes: dict[int, tuple[int, int, int]] = {}
        self._token_start = np.zeros(1, np.int32)
        self._token_width = np.zeros(1, np.int32)

    def labels(self) -> dict[str, list[dict[str, Any]]]:
        """By table, the labels of each of its facts."""
        labels = {table: [each.fact.labels for each in placed] for table, placed in self._placed.items()}
        return labels | {"brief_space": labels.get("space", [])}

    def learn(self, shaped: Shaped, file: str) -> Known:
        if len(self._shapes) > _MOST_SHAPES:
            self._forget_shapes()
        self._file = file
        if new := [index for index, key in enumerate(shaped.hashes) if key not in self._shapes]:
            self._learn_shapes(shaped, new)
        return Known(*np.array([*map(self._shapes.__getitem__, shaped.hashes), (_SILENT, 0, 0)], np.int64).T)

    def read(
        self, shaped: Shaped, known: Known, position: Position, skipped: NDArray[np.int64]
    ) -> tuple[Lines, Position]:
        forms = known.form
        step = np.array(self._form_step)[forms][shaped.shape]
        step[skipped] = _SILENT
        if len(stateful := np.flatnonzero(step == _STATEFUL)):
            walk = list(accumulate(forms[shaped.shape[stateful]].tolist(), operator.getitem, initial=position))
            step[stateful] = np.fromiter(map(operator.attrgetter("step"), walk), np.int64, len(walk))[1:]
            position = walk[-1]
        if self._steps != self._laid_out:
            self._laid_out = self._steps
            self._layouts = {table: self._layout(table) for table in self._placed}
        return Lines(step, known.first_token, self._token_start, self._token_width, self._layouts), position

    def finds(self, lines: Lines, table: str, **labels: str) -> bool:
        """Whether any of the lines has such a fact."""
        placed = self._placed.get(table, ())
        return any(each.step in lines.step for each in placed if labels.items() <= each.fact.labels.items())

    def abridged(self, lines: Lines, *, keep: bool) -> Lines:
        """Reads only what pauses need of printouts, into `brief_space`. With `keep`, `space` gets them whole too."""
        if not (layout := lines.layouts.get("space")):
            return lines
        placed = self._placed["space"]
        wanted = [FOR_PAUSES.get(each.fact.labels["space"], ()) for each in placed]
        count = layout.count.copy()
        count[[each.step for each, names in zip(placed, wanted, strict=True) if not names]] = 0
        fields = {
            name: field._replace(form=np.where([name in names for names in wanted], field.form, ""))
            for name, field in layout.fields.items()
        }
        layouts = {table: each for table, each in lines.layouts.items() if keep or table != "space"}
        return lines._replace(layouts=layouts | {"brief_space": layout._replace(count=count, fields=fields)})

    def with_phases(self, lines: Lines, pattern: str) -> Lines:
        """Passes over the lines that have no phase whose name matches."""
        if not (layout := lines.layouts.get("phase")):
            return lines
        names = re.compile(pattern, re.IGNORECASE)
        wanted = [each.step for each in self._placed["phase"] if names.search(each.fact.labels["name"])]
        count = np.zeros_like(layout.count)
        count[wanted] = layout.count[wanted]
        return lines._replace(layouts=lines.layouts | {"phase": layout._replace(count=count)})

    def _learn_shapes(self, shaped: Shaped, new: list[int]) -> None:
        rows = shaped.examples[new]
        examples = list(
            map(
                shaped.data.__getitem__,
                map(slice, shaped.starts[rows].tolist(), shaped.ends[rows].tolist(), strict=True),
            )
        )
        examples = [self._bounded(example) for example in examples]
        joined = _zeroed(b"\n".join([b"", *examples, b""]))
        text = np.frombuffer(joined, np.uint8)
        edges = np.flatnonzero(np.diff(text - ord("0") < 10)) + 1
        starts, line_starts = edges[::2], np.flatnonzero(text == ord("\n")) + 1
        firsts = np.searchsorted(starts, line_starts)
        offsets = starts - np.repeat(line_starts[:-1], np.diff(firsts))
        keys = _PADDED_NUMBER.sub(b"", _DIGITS.sub(b"0", joined)).split(b"\n")[1:-1]
        for index, key, example, first in zip(new, keys, examples, firsts.tolist(), strict=False):
            if key not in self._forms:
                self._forms[key] = self._learn_form(example), _signs(example.translate(_ZEROS)[: breaks.LONGEST + 1])
            self._shapes[shaped.hashes[index]] = *self._forms[key], len(self._token_start) + first
        self._token_start = np.concatenate((self._token_start, offsets), dtype=np.int32)
        self._token_width = np.concatenate((self._token_width, edges[1::2] - starts), dtype=np.int32)

    def _bounded(self, example: bytes) -> bytes:
        """A very long line is the application's. Finding its numbers would take forty times its size."""
        if len(example) <= MAX_LINE_BYTES:
            return example
        if b" secs]" in example or b") Pause " in example:
            raise LimitError(Message("reading.long_record", file=self._file, limit=MAX_LINE_BYTES))
        return b""

    def _learn_form(self, example: bytes) -> int:
        facts, state = _read(example, State())
        if state is None and not facts:
            return _SILENT
        self._count(len(self._examples))
        self._examples.append(example)
        self._form_step.append(self._add_step(example, facts) if state is None else _STATEFUL)
        form = len(self._examples) - 1
        if state is not None:
            self._positions[State(), form] = Position(self, state, self._add_step(example, facts))
        return form

    def advance(self, state: State, form: int) -> Position:
        if (state, form) not in self._positions:
            self._count(len(self._positions))
            facts, after = _read(self._examples[form], state)
            self._positions[state, form] = Position(self, after or state, self._add_step(self._examples[form], facts))
        return self._positions[state, form]

    def _count(self, known: int) -> None:
        if known >= MAX_STEPS:
            raise LimitError(Message("reading.too_many_shapes", file=self._file, limit=MAX_STEPS))

    def _add_step(self, example: bytes, facts: list[Fact]) -> int:
        if not facts:
            return _SILENT
        runs = [(0, 0), *(run.span() for run in _DIGITS.finditer(_zeroed(example)))]
        starts = [start for start, _ in runs[1:]]
        for ordinal, fact in enumerate(facts):
            tokens = {}
            for name, figure in fact.figures.items():
                token = bisect_left(starts, figure.start)
                # A host name is no number, so it is found by its distance from the number before it.
                tokens[name] = token, figure.start - runs[token][1]
            self._placed.setdefault(fact.table, []).append(_Placed(self._steps, ordinal, fact, tokens))
        self._steps += 1
        return self._steps - 1

    def _layout(self, table: str) -> Layout:
        placed = self._placed[table]
        count = np.bincount([each.step for each in placed], minlength=self._steps)
        first = np.cumsum(count) - count
        if (old := self._layouts.get(table)) and len(old.ordinal) == len(placed):
            return old._replace(count=count, first=first)
        fields = {}
        for name in {name for each in placed for name in each.tokens}:
            figures = [each.fact.figures.get(name) for each in placed]
            token, offset = np.array([each.tokens.get(name, (-1, 0)) for each in placed]).T
            form = np.array([figure.form if figure else "" for figure in figures])
            fields[name] = Field(token, form, np.array([f.scale if f else np.nan for f in figures], float), offset)
        raw = np.array([bool(each.fact.labels.get("raw")) for each in placed])
        return Layout(count, first, np.array([each.ordinal for each in placed]), raw, fields)
