"""Messages that follow `GC(n)` in a unified log, for concurrent cycles and their phases."""

from collections.abc import Iterator

from gcwhy.reading.grammar.rule import CHANGE, Fact, Rule, relabel
from gcwhy.reading.grammar.titles import BRACKETS, bracketed

_ZGC = {"collector": "zgc"}
_COLLECTION = r"(?P<kind>Garbage|Major|Minor) Collection \((?P<cause>(?:[^()]|\(\))*)\)"
_GENERATION = r"(?:(?P<generation>[yYO]): )? *+"
_CELL = r" +(?:<:size> \(\d+%\)|-)"


def _cell(name: str) -> str:
    return rf" +<{name}:size> \(\d+%\)"


def _cycle(fact: Fact) -> Iterator[Fact]:
    kind = fact.labels.get("kind", "").strip().lower()
    yield relabel(fact, kind=kind if kind in ("major", "minor", "undo") else "cycle")


def concurrent_phase(fact: Fact) -> Iterator[Fact]:
    generation = next((word for word in bracketed(fact.labels["words"]) if word in ("Young", "Old", "Global")), None)
    yield relabel(fact, kind=generation and generation.lower())


RULES = (
    # ZGC's finer timers are named like pauses and phases, and end in their thread's name.
    Rule(
        "",
        " (",
        rf"{_GENERATION}(?:Pause|Concurrent) [\w -]+ \((?:VM Thread|[XZ](?:Driver|Worker)[\w#]*|RuntimeWorker#\d+)\)",
        "Pause Roots Setup (VM Thread) 0.006ms",
    ),
    Rule(
        "cycle",
        " Collection (",
        rf"{_COLLECTION} <before:size>\(<percent:count>%\)-><after:size>\(\d+%\)(?: <duration:time>)?",
        "Major Collection (Warmup) 12M(12%)->68M(71%) 0.352s",
        _ZGC,
        _cycle,
    ),
    Rule("cycle_start", " Collection (", rf"{_COLLECTION}\s*$", "Garbage Collection (Warmup)", _ZGC, _cycle),
    Rule("abort", ") Aborted", f"{_COLLECTION} Aborted", "Minor Collection (Allocation Rate) Aborted", _ZGC),
    Rule("abort", "Concurrent Mark Abort", "Concurrent Mark Abort", "Concurrent Mark Abort"),
    Rule(
        "cycle",
        " Cycle ",
        "Concurrent (?P<kind>Mark |Undo )?Cycle <duration:time>",
        "Concurrent Mark Cycle 33.880ms",
        {"collector": "g1"},
        _cycle,
    ),
    Rule(
        "concurrent",
        "Concurrent ",
        rf"{_GENERATION}(?P<name>Concurrent [A-Za-z][A-Za-z -]*?)(?P<words>{BRACKETS})(?: {CHANGE})? <duration:time>",
        "Concurrent cleanup (Young) 20M->20M(64M) 0.003ms",
        refine=concurrent_phase,
    ),
    Rule(
        "concurrent",
        "Coalescing",
        rf"(?P<name>Coalescing and filling)(?P<words>{BRACKETS}) <duration:time>",
        "Coalescing and filling (Old) 0.048ms",
        refine=concurrent_phase,
    ),
    Rule(
        "cycle_workers",
        "orkers",
        rf"{_GENERATION}Using <workers:count> "
        r"(?:[Ww]orkers(?: of \d+ for marking| for \w+ Generation|\s*$)|of \d+ workers for concurrent marking)",
        "Using 1 workers of 1 for marking",
    ),
    # ZGC's table has a column per moment of the cycle: mark start, mark end, relocate start, relocate end.
    Rule(
        "zgc_capacity",
        " Capacity: ",
        f"{_GENERATION}Capacity:{_CELL * 3}{_cell('capacity')}",
        " Capacity:      192M (100%)        192M (100%)        192M (100%)        192M (100%)",
    ),
    Rule(
        "zgc_live",
        " Live: ",
        f"{_GENERATION}Live:{_CELL}{_cell('live')}",
        "     Live:         -                13M (7%)           13M (7%)           13M (7%)",
    ),
    Rule(
        "zgc_freed",
        "Reclaimed: ",
        f"{_GENERATION}Reclaimed:{_CELL * 3}{_cell('freed')}",
        "Reclaimed:         -                  -                 0M (0%)           46M (24%)",
    ),
    Rule(
        "zgc_promoted",
        " Promoted: ",
        f"{_GENERATION}Promoted:{_CELL * 3}{_cell('promoted')}",
        "y:  Promoted:         -                  -                 0M (0%)            2M (2%)",
    ),
    Rule(
        "metaspace",
        "M used, ",
        rf"{_GENERATION}Metaspace: <after:size> used, (?:<:size> capacity, )?<capacity:size> committed",
        "Y: Metaspace: 0M used, 1M committed, 1088M reserved",
    ),
    Rule(
        "setup",
        "Max Capacity: ",
        rf"{_GENERATION}Max Capacity: <heap_max_bytes:size>\(",
        "Max Capacity: 96M(100%)",
        {"repeats": True},
    ),
    Rule("", "Generation", f"{_GENERATION}(?:Young|Old) Generation", "Y: Young Generation 12M(12%)->40M(42%) 0.032s"),
)
