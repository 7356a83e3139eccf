"""Points at each field of a record. The reader's grammar says where the fields are; this says what they mean."""

from collections.abc import Iterator, Sequence

from gcwhy.explain.records import ReadLine, RecordLines
from gcwhy.explain.results import LogField, LogLine
from gcwhy.explain.vocabulary import kind_meaning, phase_meaning, qualifier_key, qualifier_meaning
from gcwhy.hotspot.collectors import traits
from gcwhy.messages import Message, catalogue
from gcwhy.model.formats import FORMATS, Format
from gcwhy.reading.grammar import Fact
from gcwhy.reading.grammar.titles import bracketed

_SIZED = {"pause": "heap", "concurrent": "heap", "cycle": "heap"} | {
    name: name for name in ("heap", "young", "old", "eden", "survivor", "humongous", "archive", "metaspace")
}
_OPENJ9 = {name: f"cpu.{name}" for name in ("user", "sys")} | {
    "free": "openj9.free",
    "total": "space.capacity",
    "duration": "phase.duration",
    "real": "phase.duration",
    "workers": "workers.workers",
    "threshold": "tenuring.threshold",
}
_GENERATION_PHASES = ("defnew", "parnew", "tenured", "cms")
_MAIN = ("cycle", "pause")
_MOST_LINES = 60


def annotate(record: RecordLines, kind: str | None = None, qualifiers: Sequence[str] = ()) -> tuple[LogLine, ...]:
    """`kind` and `qualifiers` are the pause's: a JDK 8 record reveals them only when it closes."""
    lines = []
    # A record's totals come at its end.
    shown = record if len(record) <= _MOST_LINES else record[: _MOST_LINES // 2] + record[-_MOST_LINES // 2 :]
    main = next((line for table in _MAIN for line in reversed(shown) if _has(line, table)), None)
    for line in shown:
        prefix = 0 if line is (main or shown[0]) else _message_start(line)
        found = [field for fact in line.facts for field in _fields(line, fact, kind) if field.start >= prefix]
        for word in qualifiers:
            found += _at(line, f"({word})", qualifier_meaning(word, kind))
        if "promotion failed" in qualifiers:
            found += _at(line, "--", qualifier_meaning("promotion failed", kind))
        fields: list[LogField] = []
        for field in sorted(found, key=lambda field: field.start):
            if not fields or field.start >= fields[-1].end:
                fields.append(field)
        lines.append(LogLine(line.text, tuple(fields), prefix))
    return tuple(lines)


def _format(fact: Fact) -> Format:
    name = fact.labels.get("dialect", "")
    return FORMATS.get(name) or Format(name)


def _has(line: ReadLine, table: str) -> bool:
    return any(fact.table == table for fact in line.facts)


def _message_start(line: ReadLine) -> int:
    fact = line.facts[0] if line.facts else None
    if fact is None or not _format(fact).gc_ids:
        return 0
    if "gc" in fact.figures:
        return fact.figures["gc"].end + 2
    return end + 2 if (end := line.text.rfind("] ", 0, fact.span[0] + 1)) >= 0 else 0


def essential(record: RecordLines) -> RecordLines:
    """Without heap printouts, the finer phases, and lines that only announce what a later one reports."""

    def matters(fact: Fact) -> bool:
        if fact.table == "phase":
            return not fact.labels.get("depth") and phase_meaning(fact.labels["name"]) is not None
        announces = fact.table in ("start", "cycle_start") and _format(fact).gc_ids
        return not announces and fact.table not in ("printout", "space", "setup")

    return RecordLines(line for line in record if not line.facts or any(map(matters, line.facts)))


def _at(line: ReadLine, text: str, meaning: Message, span: tuple[int, int] | None = None) -> Iterator[LogField]:
    start = line.text.find(text, *(span or ()))
    if text and start >= 0:
        yield LogField(start, start + len(text), meaning)


def _fields(line: ReadLine, fact: Fact, kind: str | None) -> Iterator[LogField]:
    yield from _words(line, fact, kind)
    for name, figure in fact.figures.items():
        if name == "gc" and line.text.endswith("GC(", 0, figure.start):
            yield LogField(figure.start - 3, figure.end + 1, Message("fields.gc"))
            yield from _tags(line, figure.start)
        elif figure.form != "extent" and (meaning := _figure_meaning(fact, name)):
            yield LogField(figure.start, figure.end + line.text.startswith("%", figure.end), meaning)


def _tags(line: ReadLine, end: int) -> Iterator[LogField]:
    start = max(line.text.rfind(f"[{level}", 0, end) for level in ("info", "debug", "trace"))
    start = start if start >= 0 else line.text.rfind("[gc", 0, end)
    if start >= 0:
        yield LogField(start, line.text.rfind("]", 0, end) + 1, Message("fields.tags"))


def _words(line: ReadLine, fact: Fact, kind: str | None) -> Iterator[LogField]:
    labels, name = fact.labels, fact.labels.get("name", "")
    collector = traits(labels.get("collector"))
    if "element" in labels:
        if f"openj9.{labels['element']}" in catalogue("fields"):
            yield from _at(line, labels["element"], Message(f"fields.openj9.{labels['element']}"), fact.span)
    elif fact.table in ("start", "pause", "cycle", "cycle_start"):
        yield from _title(line, fact, kind)
    elif fact.table == "concurrent" or (fact.table == "phase" and fact.span[0] <= line.text.find(name)):
        meaning = phase_meaning(name) or Message("terms.phase.unknown")
        yield from _at(line, name, meaning, fact.span)
    elif fact.table == "space":
        term = name if name == "the space" else name.removesuffix(" space")
        yield from _at(line, term, _space_meaning(labels["space"], name), fact.span)
    elif fact.table == "printout":
        yield from _at(line, "Heap", Message(f"fields.printout.{labels['moment']}"), fact.span)
    elif fact.table == "failure":
        word = {"evacuation": "to-space", "promotion": "promotion failed"}.get(labels["failure"])
        yield LogField(*fact.span, qualifier_meaning(word or "concurrent mode failure", kind))
    elif fact.table in ("young", "old") and collector.name and not collector.young_regions:
        meaning = Message(f"fields.generation.{fact.table}", collector=collector.title)
        if name.endswith("ParNew"):
            meaning = Message("fields.generation.parnew")
        start = line.text.rfind(name, 0, fact.span[1])
        if start >= 0 and not labels.get("still"):
            yield LogField(start, start + len(name), meaning)
    elif fact.table == "metaspace":
        yield from _at(line, name or "Metaspace", _space_meaning("metaspace", name), fact.span)
        yield from _at(line, "NonClass", Message("fields.name.non_class"))
        yield from _at(line, "Class", Message("fields.name.class"), (line.text.rfind(" Class: "), len(line.text)))
    elif fact.table == "stall":
        yield from _at(line, f"{labels['kind']} Stall", Message("fields.stall"), fact.span)


def _space_meaning(space: str, name: str) -> Message:
    return Message(f"fields.name.{'permanent' if 'perm' in name.lower() else space}")


def _title(line: ReadLine, fact: Fact, kind: str | None) -> Iterator[LogField]:
    """The kind, then the brackets after it."""
    if fact.table == "pause" and "title" not in fact.labels:
        return
    text, cycle = line.text[slice(*fact.span)], fact.table.startswith("cycle")
    kind = fact.labels.get("kind") or kind
    figures = [figure.start - fact.span[0] for figure in fact.figures.values() if figure.start > fact.span[0]]
    text = text[: min(figures, default=len(text))]
    title = text.split("(")[0].strip("[ ,")
    if title == "GC" and kind in ("full", "remark", "initial-mark", "cms-mark"):
        yield from _at(line, title, Message("fields.not_only_young"), fact.span)
    elif kind:
        yield from _at(line, title, kind_meaning(kind, cycle=cycle), fact.span)
    for word in bracketed(text):
        is_cause = not qualifier_key(word, kind) and fact.labels.get("cause", word) == word
        meaning = Message("fields.cause") if is_cause else qualifier_meaning(word, kind)
        yield from _at(line, f"({word})", meaning, fact.span)


def _figure_meaning(fact: Fact, name: str) -> Message | None:
    table, labels = fact.table, fact.labels
    if name in ("wall", "uptime", "pid", "host"):
        begins = _format(fact).print_flags and name in ("wall", "uptime")
        return Message(f"fields.{name}_start" if begins else f"fields.{name}")
    if table in _SIZED and name != "duration":
        return _size_meaning(fact, name) if name.startswith(("before", "after", "capacity")) else None
    if table == "space":
        return _printout_meaning(fact, name)
    if table in ("phase", "concurrent") and labels.get("name", "").lower() not in _GENERATION_PHASES:
        return None
    key = _OPENJ9.get(name, "") if table == "openj9" else f"{table}.{name}"
    return Message(f"fields.{key}") if key in catalogue("fields") else None


def _size_meaning(fact: Fact, name: str) -> Message:
    space, labels = _SIZED[fact.table], fact.labels
    permanent = "perm" in labels.get("name", "").lower()
    if space == "metaspace" and name == "capacity" and not permanent:
        committed = "capacity_before" in fact.figures or "before" not in fact.figures
        return Message(f"fields.metaspace.{'committed' if committed else 'reserved'}")
    if space == "metaspace" and name == "capacity_before" and not permanent:
        return Message("fields.metaspace.committed_before")
    if space in ("eden", "survivor") and name == "capacity" and traits(labels.get("collector")).young_regions:
        return Message(f"fields.g1.{space}")
    if space == "young" and name == "capacity":
        return Message("fields.young_capacity")
    if labels.get("still") and name == "after":
        name = "used"
    unit = "regions" if labels.get("regions") else "size"
    return Message(f"fields.{unit}.{name}", space=Message(f"terms.space.{'permanent' if permanent else space}"))


def _printout_meaning(fact: Fact, name: str) -> Message | None:
    space = fact.labels["space"]
    if name in ("bottom", "top", "end"):
        if space == "heap" and name == "top":  # JDK 8's G1 prints an address that bounds nothing
            return None
        return Message(f"fields.{'space' if 'percent' in fact.figures else 'range'}.{name}")
    if space in ("metaspace", "class") and "committed" in fact.figures:
        return Message(f"fields.metaspace.{name}")
    if space == "young" and name == "capacity":
        return Message("fields.young_capacity")
    return Message(f"fields.space.{name}") if f"space.{name}" in catalogue("fields") else None
