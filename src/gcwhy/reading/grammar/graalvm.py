"""What a GraalVM native image prints under -XX:+PrintGC and -XX:+VerboseGC."""

from collections.abc import Iterator

from gcwhy.reading.grammar.rule import CHANGE, Fact, Rule, relabel
from gcwhy.reading.grammar.titles import BRACKETS
from gcwhy.reading.grammar.unified import titled
from gcwhy.units import K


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

WITH_ID = (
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
RULES = (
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
