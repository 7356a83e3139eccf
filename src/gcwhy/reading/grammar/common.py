"""Messages that need no `GC(n)` and read alike in both dialects: ages, safepoints and stalls."""

import re
from collections.abc import Iterator

from gcwhy.hotspot.causes import SYSTEM_GC
from gcwhy.reading.grammar.rule import Fact, Rule, relabel

_OPERATION = r"\s*<uptime:decimal>: (?P<operation>[A-Za-z][\w ]*?) *"
_PARTS = r" +\d+ +\d+ +<reach:millis> +<cleanup:millis> +<duration:millis> *"


def _trigger(fact: Fact) -> Iterator[Fact]:
    # A label is shared by all lines of its shape, so it must lose its numbers.
    cause = re.sub(r" ?\([^()]*\d[^()]*\)| \d+ of \d+.*|[,:] .*\d.*| of \d+ .*", "", fact.labels["cause"][:200]).strip()
    yield relabel(fact, cause=SYSTEM_GC if f"({SYSTEM_GC})" in cause else cause)


RULES = (
    Rule(
        "tenuring",
        "Desired survivor size ",
        r"Desired survivor size <desired:size>, new threshold <threshold:count> \(max (?:threshold )?<most:count>\)",
        "Desired survivor size 524288 bytes, new threshold 1 (max 6)",
        anywhere=True,
    ),
    Rule("age", "- age ", r"\s*- age +<age:count>: +<bytes:size>,", "- age   1:    1041968 bytes,    1041968 total"),
    Rule(
        "safepoint",
        "threads were stopped: ",
        "Total time for which application threads were stopped: <duration:time>"
        "(?:, Stopping threads took: <reach:time>)?",
        "Total time for which application threads were stopped: 0.0078 seconds, Stopping threads took: 0.0001 seconds",
        anywhere=True,
    ),
    Rule(
        "safepoint",
        'Safepoint "',
        r'Safepoint "(?P<operation>[^"]+)",.* Reaching safepoint: <reach:time>,.* Total: <duration:time>',
        'Safepoint "G1PauseRemark", Time since last: 273914 ns, Reaching safepoint: 81666 ns, Total: 890475 ns',
        {"since": 13},
    ),
    # PrintSafepointStatistics, in whole milliseconds and stamped at the start.
    Rule(
        "vm_operation",
        "]      [ ",
        rf"{_OPERATION}\[[ \d]+\] +\[{_PARTS}\]",
        "0.084: ParallelGCSystemGC    [    7     0     0    ]      [     0     0     0     0     6    ]  0",
        {"until": 8},
    ),
    Rule(
        "vm_operation",
        " ][ ",
        rf"{_OPERATION}\[[ \d]+\]\[{_PARTS}\]",
        "   0.194: G1CollectFull    [     9     0     1 ][     0     0     0     0    45 ]     0",
        {"since": 9, "until": 12},
    ),
    Rule(
        "operation",
        "Entering safepoint region: ",
        r"Entering safepoint region: (?P<operation>\w+)",
        "Entering safepoint region: RevokeBias",
        {"until": 12},
    ),
    Rule(
        "stall",
        " Stall (",
        r"(?:[yYO]: )?(?P<kind>Allocation|Relocation) Stall \(.*\) <duration:time>",
        "Allocation Stall (pool-1-thread-3) 21.288ms",
        {"raw": True, "collector": "zgc"},
    ),
    Rule(
        "trigger",
        "Trigger",
        r"Trigger(?: \((?:Young|Old|Global|YOUNG|OLD|GLOBAL)\))?: (?P<cause>(?:Learning|Free|Average|Time since|Handle|"
        r"(?:Ex|Im)plicit|GC |Metadata|Allocat|Old|Expedite|Resume|Momentary|Start next).*)",
        "Trigger: Free (6491K) is below minimum threshold (6553K)",
        refine=_trigger,
    ),
    Rule(
        "marked",
        "Pacer for Mark",
        r"\s*Pacer for Mark\. Expected Live: <live:size>",
        "Pacer for Mark. Expected Live: 42927K, Free: 60416K, Non-Taxable: 6041K, Alloc Tax Rate: 0.9x",
    ),
    Rule(
        "sample",
        " reserved, ",
        r"Heap: <:size> reserved, <capacity:size> \(\S+\) committed, <used:size> \(\S+\) used",
        "Heap: 256M reserved, 32768K (12.50%) committed, 13234K (5.05%) used",
        {"collector": "epsilon"},
    ),
)
