"""The lines of one record, with what the reader's grammar found in each."""

from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

from gcwhy.model import Run
from gcwhy.reading.grammar import KEYS, Fact, Figure, State, read_line

# A class histogram or other threads' output can stretch a record without end.
_MOST_LINES = 2000
_MOST_CHARACTERS = 2000


class ReadLine(NamedTuple):
    text: str
    facts: list[Fact]

    def value(self, figure: Figure) -> float:
        return float(self.text[figure.start : figure.end].rstrip(" BKMGTkbytesmnuco").replace(",", ".")) * figure.scale

    @property
    def gc_id(self) -> int | None:
        return next((int(self.value(fact.figures["gc"])) for fact in self.facts if "gc" in fact.figures), None)


class RecordLines(list[ReadLine]):
    def size(self, table: str, name: str) -> int | None:
        """A figure as it is printed. The tables give a pause's ends, not what a record shows midway."""
        found = ((line, fact) for line in self for fact in line.facts if fact.table == table and name in fact.figures)
        return next((int(line.value(fact.figures[name])) for line, fact in found), None)


def read_lines(lines: Iterable[str]) -> RecordLines:
    """Lines that say nothing about GC, such as the application's own, are left out."""
    record, state = RecordLines(), State()
    for line in lines:
        text = line[:_MOST_CHARACTERS].expandtabs(1).rstrip()
        if any(key in text for key in KEYS):
            facts, after = read_line(text, state)
            facts = [fact for fact in facts if "tear" not in fact.labels]
            if facts or (after is not None and after != state):
                record.append(ReadLine(text, facts))
            state = after or state
    return record


def read_record(run: Run, row: Mapping[str, Any], *, nested: bool = False) -> RecordLines:
    """The lines of a pause or a cycle. `nested` keeps those of another GC id too."""
    if row["line"] is None:
        return RecordLines()
    first, last = row["line"], max(row["line"], row["end_line"] or 0)
    by_id = row["gc_id"] is not None and run.format.gc_ids and not nested
    if by_id:  # Without start lines, `To-space exhausted` stands before the record's only line.
        first = max(first - 2, 1)
    lines = run.excerpt(row["file"], first, min(last, first + _MOST_LINES))
    if last > first + _MOST_LINES:
        lines += run.excerpt(row["file"], max(first + _MOST_LINES + 1, last - _MOST_LINES), last)
    if by_id:
        lines = [line for line in lines if f"GC({row['gc_id']})" in line]
    return read_lines(lines)
