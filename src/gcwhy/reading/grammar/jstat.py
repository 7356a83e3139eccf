"""jstat's rows. One is known by the number and form of its columns, so it needs no header."""

import re
from collections.abc import Iterator

from gcwhy.reading.grammar.rule import Fact, Figure, Rule
from gcwhy.units import K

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


RULES = (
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
KEYS = [
    f"{point}000{rest}"
    for point in ".,"
    for rest in (
        *(" " * spaces + "0" for spaces in range(2, 6)),
        *(f" {'0' * digits}{point}000" for digits in range(1, 6)),
        *(" - -", "   -", "     -", "\t0"),
    )
]
ROW_END = re.compile(r"[.,]\d+\s+[\d-].*[.,]\d+\s+[\d-]|YGCT")
"""A quick test that rules out most lines."""
