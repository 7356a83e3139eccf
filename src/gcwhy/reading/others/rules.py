"""The lines of OpenJ9, GraalVM native images and jstat."""

import re
from collections.abc import Iterator
from typing import Any

from gcwhy.reading.grammar.rule import CHANGE, Fact, Figure, Rule, relabel
from gcwhy.reading.grammar.titles import BRACKETS
from gcwhy.reading.grammar.unified import titled
from gcwhy.units import K

# OpenJ9 prints one XML element to a line, so a file that is unclosed or torn needs no special care.


def _element(name: str, attributes: str, sample: str, table: str = "openj9", **labels: Any) -> Rule:
    given = {"dialect": "openj9", "element": name, **labels}
    return Rule(table, f"<{name} ", f"<{name} {attributes}", f"<{name} {sample} />", given, anywhere=True)


def _attribute(name: str, value: str, sample: str, table: str = "setup", **labels: Any) -> Rule:
    pattern, given = f'<attribute name="{name}" value="{value}"', {"dialect": "openj9", **labels}
    line = f'<attribute name="{name}" value="{sample}" />'
    return Rule(table, "<attribute ", pattern, line, given, anywhere=True)


_ID, _WALL, _TYPE = 'id="<gc:count>"', 'timestamp="<wall:date>[^"]*"', 'type="(?P<type>[A-Za-z -]+)"'
_ROOM = 'free="<free:count>" total="<total:count>"'
_AT = 'timestamp="2026-03-04T05:06:07.089"'

OPENJ9 = (
    _element("mem", f'type="(?P<type>nursery|survivor|tenure|eden)" {_ROOM}', 'type="tenure" free="10" total="20"'),
    _element("mem-info", rf'id="\d+" {_ROOM}', 'id="6" free="10" total="20" percent="50"'),
    _element("exclusive-start", _ID, f'id="2" {_AT} intervalms="1.5"'),
    _element(
        "exclusive-end",
        f'{_ID} {_WALL} durationms="<duration:millis>"',
        f'id="13" {_AT} durationms="4.250"',
        "pause",
        vm="openj9",
    ),
    _element("exclusive-end", "", 'id="13" timestamp="2026-03', "unread"),
    _element("gc-start", rf'id="\d+" {_TYPE}', f'id="5" type="scavenge" contextid="4" {_AT}'),
    _element(
        "gc-end",
        rf'id="\d+" {_TYPE}(?:.* durationms="<real:millis>" usertimems="<user:millis>" systemtimems="<sys:millis>")?'
        '(?:.* activeThreads="<workers:count>")?',
        'id="8" type="scavenge" durationms="4.0" usertimems="7.0" systemtimems="0.5" activeThreads="2"',
    ),
    _element(
        "gc-op",
        rf'id="\d+" {_TYPE} timems="<duration:millis>" contextid="<gc:count>" {_WALL}',
        f'id="7" type="mark" timems="3.5" contextid="4" {_AT}',
    ),
    _element("cycle-start", rf'id="\d+" {_TYPE}', f'id="4" type="global" contextid="0" {_AT}'),
    _element("sys-start", '(?:.*reason="(?P<type>[A-Za-z ]+)")?', f'reason="explicit" id="3" {_AT}'),
    _element("percolate-collect", '.*reason="(?P<type>[A-Za-z ]+)"', 'id="9" to="global" reason="failed tenure"'),
    _element("copy-failed", 'type="tenure"', 'type="tenure" objects="12" bytes="4096"'),
    _element("concurrent-global-final", "", f'id="24" {_AT}'),
    _element("concurrent-collection-start", "", f'id="24" {_AT}'),
    _element("allocation-taxation", "", f'id="3" taxation-threshold="4096" {_AT}'),
    _element("scavenger-info", 'tenureage="<threshold:count>"', 'tenureage="2" tiltratio="50"'),
    _element(
        "allocation-unsatisfied",
        '.*bytesRequested="<value:count>"',
        'id="11" threadId="0000000000025A00" bytesRequested="24"',
        "notice",
        kind="out-of-memory",
        detail="Java heap space",
    ),
    _element(
        "warning",
        'details="excessive gc activity detected',
        'details="excessive gc activity detected, will fail on allocate"',
        "notice",
        kind="gc-time-limit",
    ),
    _element("initialized", f"{_ID} {_WALL}", f'id="1" {_AT}', "header", says="initialized", vm="openj9"),
    # Only what bears on the heap is kept: other arguments may hold secrets.
    _element("vmarg", 'name="-X(?:m|gc|soft|disableexplicitgc|X:)', 'name="-Xmx64m"', "openj9_flag", raw=True),
    _attribute("gcPolicy", "-Xgcpolicy:(?P<collector>[a-z]+)", "-Xgcpolicy:gencon"),
    _attribute("maxHeapSize", "<heap_max_bytes:address>", "0x4000000"),
    _attribute("initialHeapSize", "<heap_initial_bytes:address>", "0x800000"),
    _attribute("gcthreads", "<parallel_workers:count>", "4"),
    _attribute("gcthreads Concurrent Mark", "<concurrent_workers:count>", "1"),
    _attribute("physicalMemory", "<memory_bytes:count>", "8589934592"),
    _attribute("numCPUs active", "<cpus:count>", "4"),
    _attribute("regionSize", "<region_bytes:count>", "1048576"),
)


def _space(fact: Fact) -> Iterator[Fact]:
    yield fact._replace(table=fact.labels["name"].lower())


def _bracketed(fact: Fact) -> Iterator[Fact]:
    (fact,) = titled(fact)
    yield relabel(fact, dialect="graalvm", grain=K)


def _in_seconds(fact: Fact) -> Iterator[Fact]:
    for name in [name for name in fact.figures if name.endswith("_nanos")]:
        fact.figures[name.removesuffix("_nanos")] = fact.figures.pop(name)._replace(scale=1e-9)
    yield fact


_TITLE = rf"(?P<title>Incremental GC|Full GC)(?P<words>{BRACKETS})"

GRAAL_WITH_ID = (
    # GraalVM for JDK 21 lacks the word "Pause", which later releases have.
    Rule(
        "pause",
        " GC (",
        rf"{_TITLE} {CHANGE} <duration:time>",
        "Incremental GC (Collect on allocation) 20.00M->15.50M 0.896ms",
        refine=titled,
    ),
    Rule("unread", " GC (", rf"{_TITLE} \d", "Incremental GC (Collect on allocation) 20.00M->1"),
    Rule(
        "space", "M->", rf" *(?P<name>Eden|Survivor|Old): (?=\d+\.){CHANGE}\s*$", "  Eden: 4.50M->0.00M", refine=_space
    ),
    Rule("setup", "Maximum heap size: ", " *Maximum heap size: <heap_max_bytes:size>", "  Maximum heap size: 64M"),
    Rule("setup", "Memory: ", " *Memory: <memory_bytes:size>", "  Memory: 8192M"),
)

_GRAAL = {"dialect": "graalvm", "vm": "graalvm"}
GRAAL = (
    # HotSpot's `[Full GC (...)` differs in having a capacity.
    Rule(
        "pause",
        "K->",
        r"\[(?:<uptime:millis> msec: )?"
        r"(?P<title>Incremental GC|Full GC(?= \((?!System|Allocation|Ergonomics|Metadata)))"
        rf"(?P<words>{BRACKETS}) <before:size>-><after:size>, <duration:time>\]",
        "[Incremental GC (CollectOnAllocation) 286720K->24576K, 0.0008521 secs]",
        refine=_bracketed,
        anywhere=True,
    ),
    Rule("unread", "[Incremental GC", r"\[Incremental GC \(", "[Incremental GC (CollectOnAll", _GRAAL, anywhere=True),
    Rule(
        "graalvm",
        " GC: after ",
        r"\[(?:<uptime:millis> msec: |<uptime_nanos:count>) GC: after +epoch: <gc:count> +cause: (?P<cause>.{1,80}?)"
        " +policy: .{1,80} type: (?P<type>incremental|complete)",
        " [4720117004 GC: after   epoch: 7  cause: CollectOnAllocation  policy: adaptive  type: incremental",
        _GRAAL,
        _in_seconds,
        anywhere=True,
    ),
    Rule(
        "pause",
        " nanoSeconds",
        r"\s*collection time: <duration_nanos:count> nanoSeconds",
        "  collection time: 852161 nanoSeconds]]",
        _GRAAL | {"verbose": True, "kind": "young"},
        _in_seconds,
    ),
    Rule(
        "setup", "MaximumHeapSize: ", r"\s*MaximumHeapSize: <heap_max_bytes:count>", "   MaximumHeapSize: 4096", _GRAAL
    ),
)


# A jstat row is known by the number and form of its columns, so it needs no header.

_SHARES = ("s0_share", "s1_share", "eden_share", "old_share", "metaspace_share", "class_share")
_SIZES = (
    *("s0_capacity", "s1_capacity", "s0", "s1"),
    *(name for space in ("eden", "old", "metaspace", "class") for name in (f"{space}_capacity", space)),
)
# By their number: -gcutil and -gc, on JDK 7 and on later releases.
_SPACES = {5: _SHARES[:5], 6: _SHARES, 10: _SIZES[:10], 12: _SIZES}
_DECIMAL, _COUNT = r"(?:\d+[.,]\d+|[-?])", r"(?:\d+|-)"
_CAUSE_WIDTH = 20


def _columns(fact: Fact) -> Iterator[Fact]:
    cells = list(re.finditer(r"\S+", fact.labels["cells"]))
    counters = ["young_count", "young_s", "full_count", "full_s"]
    counters += ["concurrent_count", "concurrent_s"] * ("concurrent" in fact.labels) + ["total_s"]
    spaces = len(cells) - len(counters)
    stamped = spaces not in _SPACES
    if spaces - stamped not in _SPACES:
        return
    start, figures = fact.span[0] + len(fact.labels.get("prefix", "")), {}
    for name, cell in zip(["uptime"] * stamped + [*_SPACES[spaces - stamped], *counters], cells, strict=True):
        if cell[0][0].isdigit():
            form = "integer" if cell[0].isdigit() else "decimal"
            figures[name] = Figure(start + cell.start(), start + cell.end(), form, K if name in _SIZES else 1)
    # The total never falls while one JVM runs, so it parts runs as a GC id would.
    figures["gc"] = figures["total_s"]._replace(scale=1000)
    yield Fact("sample", {"dialect": "jstat", "kind": "young", "cause": _last_cause(fact)}, figures, fact.span)


def _last_cause(fact: Fact) -> str | None:
    """-gccause adds the last cause and the current one. The first may overflow its column."""
    text = fact.labels.get("causes", "").strip()
    if not text.endswith("No GC"):
        text = text[:_CAUSE_WIDTH] + text[_CAUSE_WIDTH:].partition(" ")[0]
    return text.replace("No GC", "").partition("  ")[0].strip() or None


JSTAT = (
    Rule(
        "sample",
        "",
        # `ts` and the like put a time in front.
        rf"(?P<prefix>(?:.{{0,40}}:\d+:\d+\S*\s)?\s*)(?P<cells>(?:{_DECIMAL}\s+){{5,13}}?(?:{_COUNT}\s+{_DECIMAL}\s+){{2}}"
        rf"(?P<concurrent>{_COUNT}\s+{_DECIMAL}\s+)?\d+[.,]\d+)(?P<causes>\s+[A-Za-z_].*)?\s*$",
        "  0.00  90.59   4.55  47.18  25.21   2.59      6     0.052     1     0.016     0     0.000     0.067",
        refine=_columns,
    ),
    # JDK 7's -gcutil -t has as many columns as JDK 8's -gcutil.
    Rule(
        "jstat_shifted",
        "YGCT",
        r".*Timestamp +S\d +S\d +E +O +P +YGC",
        "Timestamp  S0  S1  E  O  P  YGC  YGCT  FGC  FGCT  GCT",
        {"dialect": "jstat"},
    ),
)
# A time in seconds and the start of the next column. Keys match any digits.
_JSTAT_KEYS = [
    f"{point}000{rest}"
    for point in ".,"
    for rest in (
        *(" " * spaces + "0" for spaces in range(2, 6)),
        *(f" {'0' * digits}{point}000" for digits in range(1, 6)),
        *(" - -", "   -", "     -", "\t0"),
    )
]

KEYS = sorted({*_JSTAT_KEYS, *(rule.key for rule in (*OPENJ9, *GRAAL, *JSTAT) if rule.key)})
_ROW_END = re.compile(r"[.,]\d+\s+[\d-].*[.,]\d+\s+[\d-]|YGCT")


def read(text: str) -> list[Fact] | None:
    """None if the line is not one of theirs. Lines with a `GC(n)` go through `GRAAL_WITH_ID` instead."""
    rules = (OPENJ9 if '="' in text else ()) + GRAAL + (JSTAT if _ROW_END.search(text, 0, 400) else ())
    # HotSpot's rules must not find their keys in a -D argument.
    return next((facts for rule in rules if (facts := rule.read(text, 0))), [] if "<vmarg " in text else None)
