"""Heap printouts: PrintHeapAtGC, `gc+heap=debug`, and the one at exit. Both dialects print them alike."""

from collections.abc import Iterator

from gcwhy.hotspot.releases import PERMANENT_GENERATION
from gcwhy.reading.grammar.rule import Fact, Figure, Rule, relabel

_GENERATIONS = {
    "def new generation": ("young", "serial"),
    "DefNew": ("young", "serial"),
    "par new generation": ("young", "cms"),
    "PSYoungGen": ("young", "parallel"),
    "tenured generation": ("old", "serial"),
    "Tenured": ("old", "serial"),
    "concurrent mark-sweep generation": ("old", "cms"),
    "ParOldGen": ("old", "parallel"),
    "PSOldGen": ("old", "parallel"),
    "garbage-first heap": ("heap", "g1"),
    "concurrent-mark-sweep perm gen": ("metaspace", "cms"),
    "compacting perm gen": ("metaspace", None),
    "PSPermGen": ("metaspace", "parallel"),
}
_ADDRESSES = r"(?: \[<bottom:address>, ?(?:<top:address>, ?(?:<:address>, ?)?)?<end:address>\))?"


def _generation(fact: Fact) -> Iterator[Fact]:
    space, collector = _GENERATIONS[fact.labels["name"]]
    yield relabel(
        fact, space=space, collector=collector, until=PERMANENT_GENERATION.last if space == "metaspace" else None
    )


def _space(fact: Fact) -> Iterator[Fact]:
    name = fact.labels.get("name", "")
    if top := fact.figures.get("top"):
        fact.figures["used"] = Figure(fact.figures["bottom"].start, top.end, "extent")
    yield relabel(fact, space=name if name in ("eden", "from", "to") else "object", name=f"{name} space".lstrip())


def _metaspace(fact: Fact) -> Iterator[Fact]:
    yield relabel(
        fact, space="metaspace" if fact.labels["name"] == "Metaspace" else "class", since=PERMANENT_GENERATION.last + 1
    )


def _moment(fact: Fact) -> Iterator[Fact]:
    yield relabel(fact, moment=fact.labels["moment"].lower())


OPENERS = (
    Rule(
        "printout",
        " invocations=",
        r"Heap (?P<moment>[Bb]efore|[Aa]fter) (?:GC|gc) invocations=<invocations:count>",
        "{Heap before GC invocations=1 (full 0):",
        refine=_moment,
        anywhere=True,
    ),
    Rule("printout", "Heap", r"\s*Heap\s*$", "Heap", {"moment": "exit"}),
)
ROWS = (
    Rule(
        "space",
        " total ",
        rf"(?P<name>{'|'.join(_GENERATIONS)}) +total (?:reserved <reserved:size>, committed )?<capacity:size>,"
        rf" used <used:size>{_ADDRESSES}",
        " PSYoungGen      total 9216K, used 7242K [0x00000000ff600000, 0x0000000100000000, 0x0000000100000000)",
        refine=_generation,
        anywhere=True,
    ),
    Rule(
        "space",
        "% used",
        rf"\s*(?P<name>eden|from|to|the|object) +space <capacity:size>, +<percent:count>% used{_ADDRESSES}",
        "  eden space 8192K,  95% used [0x00000000fd000000, 0x00000000fd7a97e8, 0x00000000fd800000)",
        refine=_space,
    ),
    Rule(
        "space",
        "% used",
        rf"\s*space <capacity:size>, +<percent:count>% used{_ADDRESSES}",
        " space 262144K,  67% used [0x00000000f0000000, 0x00000000faced3e0, 0x0000000100000000)",
        refine=_space,
    ),
    Rule(
        "space",
        ", committed ",
        r"\s*(?P<name>Metaspace|class space) +used <used:size>, (?:capacity <capacity:size>, )?"
        r"committed <committed:size>, reserved <reserved:size>",
        " Metaspace       used 7003K, capacity 7720K, committed 7936K, reserved 1056768K",
        refine=_metaspace,
    ),
    Rule(
        "space",
        "ZHeap ",
        r"\s*(?P<name>ZHeap) +used <used:size>, capacity <capacity:size>, max capacity <reserved:size>",
        " ZHeap           used 4M, capacity 192M, max capacity 192M",
        {"space": "heap", "collector": "zgc"},
    ),
    Rule(
        "space",
        " committed, ",
        r"\s*<reserved:size> (?:max|total), (?:<:size> soft max, )?<capacity:size> committed, <used:size> used",
        " 65536K max, 65536K soft max, 65536K committed, 1054K used",
        {"space": "heap", "name": "Shenandoah Heap", "collector": "shenandoah"},
    ),
    Rule(
        "setup",
        " region size ",
        r"\s*region size <region_bytes:size>, \d+ (?:young|eden)",
        "  region size 1024K, 6 young (6144K), 1 survivors (1024K)",
        {"repeats": True},
    ),
)

FOR_PAUSES = dict.fromkeys(("heap", "young", "old", "eden", "from"), ("used", "capacity")) | {"metaspace": ("used",)}
"""By space, the figures that go into the table of pauses. They are a quarter of a printout's digits."""
