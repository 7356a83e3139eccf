"""The one grammar. It runs once per shape of line, and says which number is which field."""

import re
from collections.abc import Iterable
from itertools import pairwise

from gcwhy.reading.grammar import (
    common,
    concurrent,
    graalvm,
    headers,
    jstat,
    legacy,
    lookalikes,
    notices,
    openj9,
    printouts,
    unified,
)
from gcwhy.reading.grammar.decorators import decorators, stamps
from gcwhy.reading.grammar.legacy import State
from gcwhy.reading.grammar.rule import Fact, Figure, Rule, compiled, moved
from gcwhy.sources.chunk import TEAR

__all__ = ["KEYS", "TIMED", "Fact", "Figure", "State", "read_line"]

_SHARED = (*printouts.OPENERS, *printouts.ROWS, *common.RULES, *notices.RULES)
_WITH_ID = (*concurrent.RULES, *_SHARED, *unified.RULES, *graalvm.WITH_ID)
_WITHOUT_ID = (*_SHARED, *headers.RULES, unified.HEADLESS)
_GC_ID = re.compile(r"\bGC\((\d+)\) ")

_KEYED = (*_WITHOUT_ID, *legacy.RULES, *openj9.RULES, *graalvm.RULES, *jstat.RULES, *lookalikes.RULES)
KEYS = sorted({"GC(", TEAR, *legacy.KEYS, *jstat.KEYS, *(rule.key for rule in _KEYED if rule.key)})
"""A line that holds none of these says nothing."""

TIMED = {"pause", "cycle", "cycle_start", "concurrent", "stall", "safepoint", "notice", "header", "printout", "sample"}
"""The tables whose rows take their line's time. Others take their pause's."""


def read_line(text: str, state: State) -> tuple[list[Fact], State | None]:
    """The line's facts, and the state after it. That is None if the line neither needs nor changes the state."""
    if text.endswith(TEAR):
        # Its last number may be cut short. No later line is part of its record, so it counts as the start of another.
        facts, _ = read_line(text.rstrip(f"{TEAR}0123456789"), state)
        return [*facts, Fact("start", {"tear": True}, {}, (len(text), len(text)))], State(awaits_times=False)
    if ids := list(_GC_ID.finditer(text)):
        # Unflushed output, or a paste, may join several messages on one line.
        cuts = [0, *(_decorated_from(text, *pair) for pair in pairwise(ids)), len(text)]
        return [moved(fact, start) for start, end in pairwise(cuts) for fact in _unified(text[start:end])], None
    if (foreign := _of_other_formats(text)) is not None:
        return foreign, None
    bracketed = any(key in text for key in legacy.KEYS)
    if not bracketed and (prefix := decorators(text, _message_start(text))):
        facts = _first(_WITHOUT_ID, text, prefix.end) or []
        return [_decorated(fact, prefix.clock, prefix.process, "unified") for fact in facts], None
    alone = _first(legacy.RULES, text, 0)
    facts = [_stamped(text, fact, "legacy") for fact in alone or []]
    # Some tools join the lines of a record, so that G1's sizes follow its head.
    if alone and alone[0].table == "eden" and " secs]" in text[: alone[0].span[0]]:
        alone = None
    facts += [_stamped(text, fact, None) for fact in _first(_WITHOUT_ID, text, 0) or []]
    if alone is not None or not bracketed:
        return facts, None
    pieces, after = legacy.read(text, state)
    facts += [_decorated(fact, {}, {}, "legacy") for fact in pieces]
    return sorted(facts, key=lambda fact: fact.span[0]), after


def _of_other_formats(text: str) -> list[Fact] | None:
    """None if the line is not OpenJ9's, GraalVM's, jstat's or a product's own report of pauses."""
    rules = (openj9.RULES if '="' in text else ()) + graalvm.RULES + lookalikes.RULES
    if jstat.ROW_END.search(text, 0, 400):
        rules += jstat.RULES
    # HotSpot's rules must not find their keys in a -D argument.
    return next((facts for rule in rules if (facts := rule.read(text, 0))), [] if "<vmarg " in text else None)


def _message_start(text: str) -> int:
    """Decorators end at the first bracket that a word follows; later brackets are the message's."""
    runs = [found.end() for found in re.finditer(r"\] (?!\[|\d+-)", text[:400])]
    return runs[-1] if runs else 0


def _first(rules: Iterable[Rule], text: str, start: int) -> list[Fact] | None:
    for rule in rules:
        if rule.key in text and (facts := rule.read(text, start)) is not None:
            # JDK 11 prints a printout's first row on its opening line.
            return facts + (_first(printouts.ROWS, text, start) or [] if rule.table == "printout" else [])
    return None


def _decorated_from(text: str, previous: re.Match[str], gc_id: re.Match[str]) -> int:
    found = compiled(r"(?:\[[^\[\] ]* *\])+ $").search(text, max(previous.end(), gc_id.start() - 400), gc_id.start())
    return (found or gc_id).start()


def _unified(text: str) -> list[Fact]:
    if not (gc_id := _GC_ID.search(text)):
        return []
    prefix = decorators(text, gc_id.start())
    if prefix and prefix.end != gc_id.start():
        prefix = None
    facts = _first(_WITH_ID, text, gc_id.end()) or []
    if prefix and prefix.level in ("debug", "trace"):
        # ZGC names its finer timers "Pause ..." and "Concurrent ..." too.
        facts = [fact for fact in facts if fact.table not in ("pause", "start", "unread", "concurrent")]
    process = {"gc": Figure(*gc_id.span(1), "integer")} | (prefix.process if prefix else {})
    return [_decorated(fact, prefix.clock if prefix else {}, process, "unified") for fact in facts]


def _stamped(text: str, fact: Fact, dialect: str | None) -> Fact:
    clock = stamps(text, fact.span[0]) if fact.table in TIMED or fact.table == "start" else {}
    fact = fact._replace(figures=fact.figures | clock)
    return _decorated(fact, {}, {}, "legacy" if clock else dialect)


def _decorated(fact: Fact, clock: dict[str, Figure], process: dict[str, Figure], dialect: str | None) -> Fact:
    labels: dict[str, object] = {"dialect": dialect}
    if fact.table in ("pause", "heap") and (size := fact.figures.get("before") or fact.figures.get("after")):
        labels["grain"] = size.scale / (10 if size.form == "decimal" else 1)
    return fact._replace(
        labels=fact.labels | labels,
        figures=fact.figures | process | (clock if fact.table in TIMED else {}),
    )
