"""Joins the lines of a record that a post, a mail or a terminal has broken at its margin."""

import re

from gcwhy.reading.grammar import legacy
from gcwhy.reading.grammar.rule import CHANGE, compiled
from gcwhy.reading.grammar.titles import BRACKETS
from gcwhy.reading.scan.shapes import Shaped
from gcwhy.sources.chunk import TEAR

_MOST_LINES = 12
LONGEST = 1000
# Where the JVM itself ends a line inside a record, or where a break does no harm.
_FAIR_END = r"(?:[\]}]|\[(?:ParNew|DefNew|CMS|Tenured|GC|Full GC)|[a-z)]\)|--)\s*$"
_OWN_START = r"\s*(?:[\[{]|\d+[.,]\d+: |\d+-\d+-\d+T|- age|Desired|Heap |\w+::|.*GC\(\d)"
_REST = r"[A-Za-z\d\s\[\](),.:=>+#-]*"
_PAUSE = rf"GC\(\d+\) (?:[yYO]: )?Pause [A-Za-z ]+{BRACKETS}(?: +{CHANGE})? +[\d.,]+ms\s*$"


def dangles(line: str) -> bool:
    """Whether it ends where the JVM would not."""
    if line.endswith(TEAR) or len(line) > LONGEST:
        return False
    if "GC(" in line:
        return " Pause" in line and not line.rstrip().endswith("ms")
    return line.rstrip().endswith("[Full") or (
        any(key in line for key in legacy.KEYS) and not re.search(_FAIR_END, line)
    )


def continues(line: str) -> bool:
    """Whether it could be the rest of another line."""
    if not line.strip():
        return True  # Some editors make a paragraph of each line.
    telling = len(line) <= LONGEST and (line.rstrip().endswith("s") or "]" in line or ")" in line or "K" in line)
    return telling and not re.match(_OWN_START, line) and bool(re.fullmatch(_REST, line))


def mended(shaped: Shaped, rows: list[int]) -> bytes | None:
    """With each of these lines joined to those that continue it. Empty lines take their place, so numbers stay."""
    parts, done = [], 0
    # A terminal cuts at a column, and a post at a space, which it drops.
    widths = {len(shaped.line(row)) for row in rows}
    cut_at_column = len(rows) > 1 and len(widths) == 1
    for row in rows:
        if shaped.starts[row] < done:
            continue
        text, last = shaped.line(row).decode("latin-1"), row
        while last + 1 < min(len(shaped.starts), row + _MOST_LINES) and dangles(text):
            if not continues(more := shaped.line(last + 1).decode("latin-1")):
                break
            if more.strip():
                text = text + more if cut_at_column else _rejoined(text, more)
            last += 1
        grew = len(text) > shaped.ends[row] - shaped.starts[row]
        if grew and ("GC(" not in text or compiled(_PAUSE).search(text)):
            parts += [shaped.data[done : shaped.starts[row]], text.encode("latin-1") + b"\n" * (last - row)]
            done = shaped.ends[last]
    return b"".join([*parts, shaped.data[done:]]) if parts else None


def _rejoined(text: str, more: str) -> str:
    inside_a_word = re.fullmatch(r"[\d.][\d.,KMGB]|[-(\[=>].|.[-),:>=\]]|[KMGB]\(", text[-1] + more[0])
    return text + more if inside_a_word else f"{text.rstrip()} {more.lstrip()}"
