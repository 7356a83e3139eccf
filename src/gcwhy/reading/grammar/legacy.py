"""The bracketed records of JDK 8 and earlier.

A record may span lines and hold other threads' output, so a line is read part by part, and what is still open
at its end is handed to the next line as a `Record`.
"""

import re
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from gcwhy.hotspot.releases import PERMANENT_GENERATION
from gcwhy.reading.grammar.concurrent import concurrent_phase
from gcwhy.reading.grammar.decorators import stamps
from gcwhy.reading.grammar.rule import CHANGE, Fact, Rule, compiled, figures, relabel
from gcwhy.reading.grammar.titles import BRACKETS, bracketed, pause_labels
from gcwhy.reading.grammar.unified import GENERATIONS, prefixed, titled


class Record(NamedTuple):
    """The pause whose outer bracket is open."""

    title: str
    """`GC`, `Full GC`, `GC pause`, `GC remark` or `GC cleanup`."""
    words: tuple[str, ...] = ()
    kind: str | None = None
    inner: tuple[str, ...] = ()
    """The brackets open inside it."""
    sized: bool = False
    spaces: tuple[str, ...] = ()
    """Parallel's generations, as far as it has printed them."""


class State(NamedTuple):
    record: Record | None = None
    awaits_times: bool = True
    """So at first too: a paste may begin with the end of a record."""


_SCAVENGE = "scavenge before remark"
_KINDS = {"Full GC": "full", "GC remark": "remark", "GC cleanup": "cleanup"}
_CMS_PAUSES = {"CMS Initial Mark": "initial-mark", "CMS Final Remark": "remark"}
_TIMES = r"\[Times: user=<user:decimal> sys=<sys:decimal>,? real=<real:decimal> secs\]"
_STAMP_OR_BRACKET = r"(?= ?(?:\d+[.,]\d+: |\d+-\d+-\d+T|#\d|\[|$))"
_PARALLEL_SPACES = {"GC": ("young",), "Full GC": ("young", "old")}
_BEFORE_DURATION = r"(?:[KMG]\)\]?|\((?:young|mixed|initial-mark|to-space \w+)\))$"
# Only what a cause can hold, since the application may write right after the title.
_WORDS = r"(?: ?\((?:[A-Za-z0-9 .:_-]|\(\))*\))*"
# Past these a record is garbage, and its states would never repeat.
_MOST_INNER, _MOST_WORDS = 4, 8


class LineReader:
    """Reads the parts of one line in order."""

    def __init__(self, text: str, state: State) -> None:
        self.text = text
        self.record, self.awaits_times = state
        self.facts: list[Fact] = []
        self.opened_at = -1

    def emit(self, table: str, match: re.Match[str], *, stamped: bool = False, **labels: object) -> None:
        clock = stamps(self.text, match.start()) if stamped else {}
        self.facts.append(Fact(table, labels, figures(match) | clock, match.span()))

    def open_pause(self, match: re.Match[str]) -> None:
        record = self.record
        follows_title = self.opened_at >= 0 and not self.text[self.opened_at : match.start()][:200].strip(
            "0123456789 .,:#T+-"
        )
        # Without causes, only its place tells the scavenge inside a remark from another JVM's record.
        in_remark = record and (record.kind == "remark" or (follows_title and not record.words))
        if record and in_remark and not record.sized and not record.inner:
            self.record = record._replace(kind="remark", inner=(_SCAVENGE,))
            return
        words = bracketed(match["words"])
        kind = _KINDS.get(match["title"]) or next((_CMS_PAUSES[w] for w in words if w in _CMS_PAUSES), None)
        self.record = Record(match["title"], tuple(words[:_MOST_WORDS]), kind)
        self.awaits_times, self.opened_at = False, match.end()
        self.emit("start", match, stamped=True, kind=kind)

    def qualify(self, match: re.Match[str]) -> None:
        # `--` marks a failure to copy, in Parallel and in G1 without details.
        word = match["word"] or (
            "to-space exhausted" if self.record and self.record.title == "GC pause" else "promotion failed"
        )
        if self.record and word not in self.record.words and len(self.record.words) < _MOST_WORDS:
            self.record = self.record._replace(words=(*self.record.words, word))

    def open_inner(self, match: re.Match[str]) -> None:
        if (record := self.record) and len(record.inner) < _MOST_INNER:
            name = match["name"].strip()
            is_old = GENERATIONS.get(name, ("",))[0] == "old"
            self.record = record._replace(inner=(*record.inner, name), kind="full" if is_old else record.kind)

    def space(self, match: re.Match[str]) -> None:
        name = match["name"].strip()
        table, collector = GENERATIONS.get(name, ("metaspace", None))
        releases: dict[str, Any] = {}
        if table == "metaspace":
            last = PERMANENT_GENERATION.last
            releases = {"since": last + 1} if name == "Metaspace" else {"until": last}
        self.emit(table, match, name=name, collector=collector, loose=not self.record, **releases)
        if collector and not self.record:
            self.emit("unread", match)
        elif collector and self.record and len(self.record.spaces) < _MOST_INNER:
            self.record = self.record._replace(spaces=(*self.record.spaces, table))

    def change(self, match: re.Match[str]) -> None:
        if not (record := self.record):
            for opened, (table, collector) in GENERATIONS.items():
                if match["colon"] and self.text.endswith(f"[{opened}", 0, match.start()):
                    self.emit(table, match, name=opened, collector=collector, loose=True)
                    self.emit("unread", match)
            return
        name = next((name for name in reversed(record.inner) if name in GENERATIONS), None)
        if name and match["colon"]:
            table, collector = GENERATIONS[name]
            self.emit(table, match, name=name, collector=collector)
            self.record = record._replace(inner=record.inner[: record.inner.index(name) + 1])
        elif not match["colon"]:
            self.emit("heap", match)
            nested = _SCAVENGE in record.inner
            self.record = record._replace(inner=(_SCAVENGE,) if nested else (), sized=not nested)

    def cms_old(self, match: re.Match[str]) -> None:
        if self.record:
            self.record = self.record._replace(kind=match["name"].removeprefix("CMS-"), inner=())
            self.emit("old", match, name=match["name"], collector="cms", still=True)

    def young_occupancy(self, match: re.Match[str]) -> None:
        if self.record:
            self.record = self.record._replace(kind="remark")
            self.emit("young", match, name="YG occupancy", collector="cms", still=True)

    def occupancy(self, match: re.Match[str]) -> None:
        if (record := self.record) and record.title == "GC":
            # Before JDK 7u40, -verbose:gc prints CMS's two pauses alike.
            self.record = record._replace(kind=record.kind or "cms-mark", inner=(), sized=True)
            self.emit("heap", match, collector="cms", still=True)

    def phase(self, match: re.Match[str]) -> None:
        if self.record:
            self.emit("phase", match, name=match["name"].strip(), depth=len(self.record.inner))

    def close(self, match: re.Match[str]) -> None:
        record = self.record
        if record and record.inner:
            self.record = record._replace(inner=record.inner[:-1])
            self.emit("phase", match, name=record.inner[-1], depth=len(record.inner) - 1)
        elif record and record.spaces not in ((), _PARALLEL_SPACES.get(record.title)):
            self.record = None  # Its halves are of two records.
        elif record and (record.sized or record.title in ("GC pause", "GC remark")):
            labels = pause_labels(record.kind or "young", list(record.words))
            if record.title not in ("GC", "Full GC"):
                labels["collector"] = "g1"
            self.emit("pause", match, **labels, turned_full=record.title == "GC" and record.kind == "full")
            self.record, self.awaits_times = None, True
        elif not record and compiled(_BEFORE_DURATION).search(self.text, max(match.start() - 40, 0), match.start()):
            self.emit("unread", match)

    def times(self, match: re.Match[str]) -> None:
        if self.awaits_times:
            self.emit("cpu", match)
        self.awaits_times = False

    def concurrent(self, match: re.Match[str]) -> None:
        name, cms = match["name"], match["name"].startswith(("CMS", "ASCMS"))
        if name.endswith("-abort"):
            self.emit("abort", match)
        elif match["duration__time"]:
            opens = name.endswith("concurrent-mark" if cms else "root-region-scan")
            self.emit("concurrent", match, stamped=True, name=name, opens=opens, collector="cms" if cms else "g1")
            self.awaits_times = self.awaits_times and not cms

    def duty_cycle(self, match: re.Match[str]) -> None:
        self.emit("incremental", match)

    def skip(self, match: re.Match[str]) -> None:
        pass


class Part(NamedTuple):
    key: str
    pattern: str
    action: Callable[[LineReader, re.Match[str]], None]


# Where several start at one place, the first wins.
PARTS = (
    Part(
        "concurrent-",
        r"\[(?:GC )?(?P<name>(?:(?:AS)?CMS-)?concurrent-[a-z-]+?)(?:-end)?"
        r"(?:[:,] (?:<:decimal>/)?<duration:time>)?\](?: \[Times: [^\]]*\])?",
        LineReader.concurrent,
    ),
    Part("[G1Ergonomics", r"\[G1Ergonomics[^\]]*\]?", LineReader.skip),
    Part("[Eden: ", r"\[Eden: [^\]]*\](?:, \[(?:Metaspace|Perm ?): [^\]]*\])?", LineReader.skip),
    Part(
        "GC",
        # A paste often loses its first bracket. After one space, `Full` may be lost too.
        r"(?:\[|^(?! GC)\s*(?=(?:Full )?GC \(.*secs\]))(?P<title>Full GC|GC(?: pause| remark| cleanup)?)"
        rf"(?! concurrent| ref-proc| Worker| locker|[\w -]*\])(?P<words>{_WORDS})",
        LineReader.open_pause,
    ),
    Part("--", r"(?:(?<=GC)|(?<=\))|(?<=\) )|^)--(?= ?[\[\d]| +\d|$)(?P<word>)", LineReader.qualify),
    Part("icms_dc=", r"icms_dc=\d+ ?", LineReader.duty_cycle),
    Part("[Times: ", _TIMES, LineReader.times),
    Part(
        "K->",
        rf"\[(?P<name>PSYoungGen|ParOldGen|PSOldGen|Metaspace|PSPermGen|(?:AS)?CMS Perm |Perm ): {CHANGE}\]",
        LineReader.space,
    ),
    Part(
        "[1 ",
        r"\[1 (?:AS)?(?P<name>CMS-initial-mark|CMS-remark): <after:size>\(<capacity:size>\)\]",
        LineReader.cms_old,
    ),
    Part("[YG occupancy", r"\[YG occupancy: <after:size> \(<capacity:size>\)\]", LineReader.young_occupancy),
    *(
        Part(f"[{name}", rf"\[(?P<name>{name})(?![- ](?:concurrent|Perm))", LineReader.open_inner)
        for name in ("ParNew", "DefNew", "ASParNew", "CMS", "ASCMS", "Tenured")
    ),
    Part(" secs]", r"\[(?P<name>[A-Za-z][A-Za-z &()-]*):?(?: ?, \d+ refs)* ?, <duration:time>\]", LineReader.phase),
    Part("[", rf"\[(?P<name>[A-Za-z][A-Za-z &()-]*):?{_STAMP_OR_BRACKET}", LineReader.open_inner),
    Part(
        "(",
        r"\((?P<word>promotion failed|concurrent mode \w+|to-space \w+|initial-mark|young|mixed)\)",
        LineReader.qualify,
    ),
    Part("->", rf"(?P<colon>: )?(?<![\d.,]){CHANGE}(?<=\))", LineReader.change),
    Part(" secs]", r"(?<![^ \])])<after:size>\(<capacity:size>\)(?=, )", LineReader.occupancy),
    Part(" secs]", r", (?=\d+[.,])<duration:time>\]", LineReader.close),
)
KEYS = (
    *("[GC", "[Full GC", " secs]", "concurrent-", "K->", "M->", "G->", "[YG occ", "[Class Hist", "[Heap Dump"),
    *("[ParNew", "[DefNew", "[CMS", "[Tenured", "(promotion failed", "(concurrent mode", "(to-space", "(initial-mark"),
)
"""A line with none of these holds no part of a record."""


def parts(text: str) -> Iterator[tuple[Part, re.Match[str]]]:
    """In order, and never overlapping."""
    found = [
        (match.start(), order, match)
        for order, part in enumerate(PARTS)
        if part.key in text
        for match in compiled(part.pattern).finditer(text)
    ]
    done = 0
    for start, order, match in sorted(found, key=lambda item: item[:2]):
        if start >= done:
            yield PARTS[order], match
            done = match.end()


def read(text: str, state: State) -> tuple[list[Fact], State]:
    line = LineReader(text, state)
    for part, match in parts(text):
        part.action(line, match)
    return line.facts, State(line.record, line.awaits_times)


def _g1_sizes(fact: Fact) -> Iterator[Fact]:
    for table in ("eden", "survivor", "heap", "metaspace"):
        own = {name.removeprefix(f"{table}_"): f for name, f in fact.figures.items() if name.startswith(table)}
        if own:
            yield Fact(table, {"collector": "g1"}, own, fact.span)


# By name, since pasting loses the indentation.
_G1_PARTS = (
    *("Parallel Time", "Code Root Fixup", "Code Root Purge", "Code Root Migration", "Clear CT", "Other"),
    *("Root Region Scan Waiting", "String Dedup Fixup", "Expand Heap"),
)


def _g1_phase(fact: Fact) -> Iterator[Fact]:
    workers = {"workers": fact.figures.pop("workers")} if "workers" in fact.figures else None
    yield relabel(fact, depth=int(fact.labels["name"] not in _G1_PARTS))
    if workers and fact.labels["name"] == "Parallel Time":
        yield Fact("workers", {}, workers | {"lasted": fact.figures["duration"]})


def _shenandoah_pause(fact: Fact) -> Iterator[Fact]:
    yield fact._replace(table="start", figures={})
    yield from titled(fact)


RULES = (
    Rule(
        "heap",
        "[Eden: ",
        rf"\[Eden: {prefixed('eden')} Survivors: {prefixed('survivor')} Heap: {prefixed('heap')}\]"
        rf"(?:, \[(?:Metaspace|Perm ?): {prefixed('metaspace')}\])?",
        "   [Eden: 7168.0K(7168.0K)->0.0B(4096.0K) Survivors: 0.0B->1024.0K Heap: 7168.0K(32.0M)->6740.0K(32.0M)]",
        refine=_g1_sizes,
        anywhere=True,
    ),
    Rule("heap", "M->", rf"\s*\[ +{CHANGE}\]", "   [ 35M->12M(64M)]", {"collector": "g1", "until": 7}),
    Rule(
        "phase",
        " ms",
        r"\s*\[(?P<name>[A-Z][A-Za-z -]*): +<duration:time>(?:, GC Workers: <workers:count>)?\]",
        "   [Parallel Time: 12.6 ms, GC Workers: 2]",
        refine=_g1_phase,
    ),
    Rule(
        "phase",
        " (ms): ",
        r"\s*\[(?!GC Worker)(?P<name>[A-Z][A-Za-z -]*) \(ms\): +(?:Min: +<:decimal>, Avg: +)?<duration:millis>[,\]]",
        "      [Object Copy (ms): Min: 2.5, Avg: 7.2, Max: 11.9, Diff: 9.4, Sum: 14.5]",
        refine=_g1_phase,
    ),
    Rule("", "[GC Worker ", r"\s*\[GC Worker ", "      [GC Worker End (ms): Min: 130.9, Avg: 130.9, Max: 131.0]"),
    Rule(
        "pause",
        "[Pause ",
        rf"\[Pause (?P<title>[A-Z][A-Za-z]*(?: [A-Za-z]+)*)(?P<words>{BRACKETS})(?: {CHANGE})?, <duration:time>\]",
        "0.512: [Pause Degenerated GC (Mark) 60M->38M(64M), 17.008 ms]",
        {"collector": "shenandoah"},
        _shenandoah_pause,
        anywhere=True,
    ),
    Rule(
        "concurrent",
        "[Concurrent ",
        rf"\[(?P<name>Concurrent [a-z][a-z ]*?)(?P<words>{BRACKETS})(?: {CHANGE})?, <duration:time>\]",
        "0.498: [Concurrent cleanup 25M->21M(64M), 0.011 ms]",
        {"collector": "shenandoah", "stamped_at_start": True},
        concurrent_phase,
        anywhere=True,
    ),
)
"""Lines that stand alone: G1's details, and Shenandoah's backport."""
