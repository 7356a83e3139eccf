"""The JVM's own text in a line. The application writes to the same console, even inside a record, and its text may
hold secrets in any form, so whatever is not known to be the JVM's is withheld.
"""

import re

from gcwhy.reading.grammar import Fact, State, legacy, read_line
from gcwhy.reading.grammar.decorators import STAMPS
from gcwhy.reading.grammar.rule import compiled
from gcwhy.reading.secrets import redact

WITHHELD = "…"
_LONGEST = 20_000  # a command line

_DECORATORS = r"(?:\[[\w.,:+-]* *\])"
_UNIFIED = rf"(?:{_DECORATORS}+ )?GC\(\d+\) |{_DECORATORS}*\[(?:gc|safepoint)(?:,\w+)* *\] "
# Whole lines that the JVM prints among records, and in which the grammar needs nothing.
_UNREAD_DETAIL = (
    rf"\s*+{STAMPS}(?:\[?(?:GC Worker \w+ \(ms\)|Processed Buffers|Termination Attempts|Application time): "
    r"(?:Min|Avg|Max|Diff|Sum|seconds|[\d\s.,:\]])+"
    r"|(?:PS)?AdaptiveSize\w+(?:::\w+)?:[\w\s.,:()-]*"
    r"|</?(?:gc|mem|af-|cycle|exclusive|response|alloc|sys-|scav|final|ownable|refer|concurrent|remember|trace|heap"
    r"""|pending|percolate|copy|largest|card|compact|classunload)[\w-]*(?: [\w-]+="[^"]*")* ?/?>)\s*"""
)
_PUNCTUATION = r"(?:[\s\[\]{},:]|\(full \d+\)|CMS: abort preclean due to time| of \d+%)*+"
_KNOWN_NAMES = (
    "(?i)ref|rescan|scrub|unload|mark|histogram|dump|clean|purge|concurrent-|new|gen|cms|tenured|perm|metaspace"
)
# The grammar reads the start of these, and the JVM prints them whole.
_TO_THE_END = {"header", "setup", "space", "age", "stall", "operation", "vm_operation", "sample", "trigger", "marked"}
_ENDS_WITH_MATCH = ("pause", "start", "unread")


def jvm_text(line: str) -> str:
    text = line[:_LONGEST]
    facts = read_line(text, State())[0]
    if unified := re.search(_UNIFIED, text):
        ends = [fact.span[1] for fact in facts if fact.table in _ENDS_WITH_MATCH]
        return _only(text, [(unified.start(), max(ends, default=len(text)))])
    if compiled(_UNREAD_DETAIL).fullmatch(text):
        return redact(text)
    spans = [_span(fact, text) for fact in facts if fact.table not in ("lookalike", "dump")]
    if spans and (decorators := re.match(f"{_DECORATORS}+ ", text)):
        spans.append(decorators.span())
    if any(key in text for key in legacy.KEYS):
        found = (match for _, match in legacy.parts(text))
        spans += [match.span() for match in found if _is_jvm_part(match)]
    return _only(text, spans)


def _is_jvm_part(match: re.Match[str]) -> bool:
    """The grammar takes any bracketed words inside a record for a phase."""
    name = match.groupdict().get("name")
    return not name or bool(re.search(_KNOWN_NAMES, name))


def _span(fact: Fact, text: str) -> tuple[int, int]:
    whole = fact.table in _TO_THE_END or "Reaching safepoint" in text or "(ms)" in text[slice(*fact.span)]
    if fact.table == "header":
        return 0, len(text)
    if fact.table == "phase" and fact.labels["dialect"] == "legacy" and " secs]" in text:
        return 0, 0  # one of the record's parts
    return fact.span[0], len(text) if whole else fact.span[1]


def _only(text: str, spans: list[tuple[int, int]]) -> str:
    """These spans, with the stamps and punctuation between them."""
    kept, done = [], 0
    for start, end in [*sorted(span for span in spans if span[1] > span[0]), (len(text), len(text))]:
        between = text[done:start]
        if not compiled(f"{_PUNCTUATION}{STAMPS}{_PUNCTUATION}").fullmatch(between):
            stamps = compiled(f"{STAMPS}$").search(between, max(len(between) - 150, 0)) if start < len(text) else None
            between = (" " if done else "") + WITHHELD + (f" {stamps[0]}" if stamps else "")
        kept += [between, text[max(start, done) : end]]
        done = max(done, end)
    return redact("".join(kept))
