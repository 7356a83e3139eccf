"""Messages that follow `GC(n)` in a unified log, for the collectors that work in pauses."""

import re
from collections.abc import Iterator

from gcwhy.reading.grammar.rule import CHANGE, Fact, Rule, relabel
from gcwhy.reading.grammar.titles import BRACKETS, bracketed, pause_labels, slug

GENERATIONS = {
    "DefNew": ("young", "serial"),
    "Tenured": ("old", "serial"),
    "PSYoungGen": ("young", "parallel"),
    "ParOldGen": ("old", "parallel"),
    "PSOldGen": ("old", "parallel"),
    "ParNew": ("young", "cms"),
    "ASParNew": ("young", "cms"),
    "CMS": ("old", "cms"),
    "ASCMS": ("old", "cms"),
}
_TITLE = rf"(?:(?P<generation>[yYO]): )?Pause (?P<title>[A-Z][A-Za-z]*(?: [A-Za-z]+)*)(?P<words>{BRACKETS})"
_OUTERMOST = re.compile(
    r"Phase \d: (Mark live|Compute new|Prepare (for )?compaction|Adjust|Move|Compact heap|Reset Meta|Full GC).*"
    r"|Scavenge|(Marking|Summary|Compaction) Phase|Adjust (Roots|Pointers)|Forward|P(re|ost) Compact"
)
_REFERENCES = re.compile("Reconsider|Notify|Phase\\d|SoftWeak|KeepAlive|Phantom|Balance")
_GENERATIONS = {"y": "Young", "Y": "Young", "O": "Old"}


def titled(fact: Fact) -> Iterator[Fact]:
    words = bracketed(fact.labels["words"])
    if generation := fact.labels.get("generation"):
        words.append(_GENERATIONS[generation])
    title = slug(fact.labels["title"])
    if title == "initial-mark" and words:
        # CMS gives no cause here. This is what JDK 9 and 10 call G1's young pause that starts a marking.
        title, words = "young", [*words, "initial-mark"]
    graal = fact.labels["title"] in ("Incremental GC", "Full GC")
    yield relabel(fact, **pause_labels(title, words), vm="graalvm" if graal else None)


def _generation(fact: Fact) -> Iterator[Fact]:
    space, collector = GENERATIONS[fact.labels["name"]]
    parts: dict[str, Fact] = {}
    for name, figure in fact.figures.items():
        table, _, part = name.partition("_") if name.startswith(("eden", "survivor")) else (space, "", name)
        parts.setdefault(table, Fact(table, fact.labels | {"collector": collector}, {})).figures[part] = figure
    yield from parts.values()


def _regions(fact: Fact) -> Iterator[Fact]:
    yield fact._replace(table=fact.labels["name"].lower())


def _nested(fact: Fact) -> Iterator[Fact]:
    """G1's young pause indents its parts. Other timers stand flush left however they nest, so go by name."""
    name, indent = fact.labels["name"], len(fact.labels["indent"])
    outermost = _OUTERMOST.fullmatch(name) or (indent == 2 and not _REFERENCES.match(name))
    yield relabel(fact, depth=0 if outermost else max(indent // 2 - 1, 1))


def prefixed(space: str) -> str:
    """`CHANGE`, with the space's name before each figure's."""
    return (
        CHANGE.replace("<before", f"<{space}_before")
        .replace("<after", f"<{space}_after")
        .replace("<cap", f"<{space}_cap")
    )


RULES = (
    Rule(
        "pause",
        "Pause ",
        rf"{_TITLE}(?: +{CHANGE})? +<duration:time>",
        "Pause Young (Normal) (G1 Evacuation Pause) 7M->5M(32M) 5.907ms",
        refine=titled,
    ),
    Rule("start", "Pause ", rf"{_TITLE}\s*$", "Pause Young (Normal) (G1 Evacuation Pause)", refine=titled),
    Rule("unread", "Pause ", r"(?:[yYO]: )?Pause ", "Pause Young (Normal) (G1 Evacuation Pause) 7M->5"),
    Rule("cpu", "User=", "User=<user:time> Sys=<sys:time> Real=<real:time>", "User=0.01s Sys=0.00s Real=0.01s"),
    Rule(
        "regions",
        " regions: ",
        r"(?P<name>Eden|Survivor|Old|Archive|Humongous) regions: "
        r"<before:count>-><after:count>(?:\(<capacity:count>\))?",
        "Eden regions: 7->0(4)",
        {"collector": "g1", "regions": True},
        _regions,
    ),
    Rule(
        "metaspace",
        "Metaspace: ",
        f"Metaspace: {CHANGE}",
        "Metaspace: 918K(1216K)->918K(1216K) NonClass: 828K(960K)->828K(960K) Class: 89K(256K)->89K(256K)",
    ),
    Rule(
        "generation",
        "K->",
        rf"(?P<name>{'|'.join(GENERATIONS)}): {CHANGE}",
        "PSYoungGen: 8192K->994K(9216K)",
        {"until": 13},
        _generation,
    ),
    Rule(
        "generation",
        "K)->",
        rf"(?P<name>{'|'.join(GENERATIONS)}): {CHANGE}(?: Eden: {prefixed('eden')} From: {prefixed('survivor')})?",
        "DefNew: 8192K(9216K)->1024K(9216K) Eden: 8192K(8192K)->0K(8192K) From: 0K(1024K)->1024K(1024K)",
        {"since": 14},
        _generation,
    ),
    Rule(
        "workers",
        " workers of ",
        r"Using <workers:count> workers of \d+ for (?:evacuation|full compaction)",
        "Using 2 workers of 2 for evacuation",
    ),
    Rule("failure", "To-space exhausted", "To-space exhausted", "To-space exhausted", {"failure": "evacuation"}),
    Rule("failure", "Promotion failed", r"Promotion failed\s*$", "Promotion failed", {"failure": "promotion"}),
    Rule(
        "failure",
        "Concurrent mode failure",
        "Concurrent mode failure",
        "Concurrent mode failure",
        {"failure": "concurrent-mode"},
    ),
    Rule(
        "phase",
        "ms",
        r"(?P<indent> *+)(?!Preclean|.* task \()(?P<name>(?:Phase \d+: )?[A-Za-z][\w /()-]*?<part:count>?):? "
        r"<duration:time>\s*$",
        "  Evacuate Collection Set: 5.0ms",
        refine=_nested,
    ),
    Rule(
        "phase",
        "(ms):",
        r"(?P<indent> *+)(?!GC Worker)(?P<name>[A-Z][\w /-]*?) \(ms\): +Min: +<:decimal>, Avg: +<duration:millis>,",
        "    Object Copy (ms):              Min: 0.00, Avg: 1.71, Max: 3.41, Diff: 3.41, Sum: 3.41, Workers: 2",
        refine=_nested,
    ),
)

HEADLESS = Rule(
    "unread",
    "M->",
    r"(?!.*Concurrent).*\dM->\d+M\(\d+M\) [\d.,]+ms\s*$",
    "Evacuation Pause) 24M->3M(256M) 4.1ms",
)
"""The end of a pause's line, whose `GC(n)` is lost."""
