"""Messages that need no `GC(n)` and read alike in both dialects: ages, safepoints, stalls and notices."""

import re
from collections.abc import Iterator

from gcwhy.hotspot.causes import SYSTEM_GC
from gcwhy.reading.grammar.rule import Fact, Rule, relabel


def _trigger(fact: Fact) -> Iterator[Fact]:
    # A label is shared by all lines of its shape, so it must lose its numbers.
    cause = re.sub(r" ?\([^()]*\d[^()]*\)| \d+ of \d+.*|[,:] .*\d.*| of \d+ .*", "", fact.labels["cause"][:200]).strip()
    yield relabel(fact, cause=SYSTEM_GC if f"({SYSTEM_GC})" in cause else cause)


def _notice(kind: str, key: str, pattern: str, sample: str) -> Rule:
    return Rule("notice", key, pattern, sample, {"kind": kind}, anywhere=True)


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
    Rule(
        "notice",
        "java.lang.OutOfMemoryError",
        # Not a stack frame, a `catch` clause or a sentence about the error.
        r"(?:^\s*|[\"':\]-] )java\.lang\.OutOfMemoryError(?::| thrown from|\s*$)",
        'Exception in thread "main" java.lang.OutOfMemoryError: Java heap space',
        {"kind": "out-of-memory", "raw": True},
        anywhere=True,
    ),
    Rule(
        "notice",
        "Out Of Memory (",
        r"Out Of Memory \(",
        "Out Of Memory (main)",
        {"kind": "out-of-memory", "detail": "Java heap space"},
    ),
    _notice("heap-dump", "Dumping heap to ", "Dumping heap to ", "Dumping heap to java_pid7.hprof ..."),
    _notice(
        "gc-locker-retry",
        "for GCLocker too often",
        "Retried waiting for GCLocker too often allocating <value:count> words",
        "main: Retried waiting for GCLocker too often allocating 256 words",
    ),
    _notice(
        "gc-time-limit",
        "GCTimeLimit",
        "GC (?:time )?(?:would exceed|is exceeding) GCTimeLimit",
        "      GC time would exceed GCTimeLimit of 98%",
    ),
    _notice(
        "soft-references-cleared",
        "Clearing All Soft",
        "Clearing All Soft ?References",
        "Clearing All SoftReferences",
    ),
    _notice(
        "allocation-request",
        "Failed to allocate ",
        r"Failed to allocate (?P<detail>TLAB|Shared|Shared GC|GCLAB|PLAB), <value:size>",
        "Failed to allocate TLAB, 228K",
    ),
    _notice(
        "humongous-request",
        "concurrent humongous allocation",
        r"allocation request: <value:size>.* source: concurrent humongous allocation",
        "allocation request: 1536016B threshold: 15099494B (45.00) source: concurrent humongous allocation",
    ),
    _notice(
        "pacing",
        "<total>",
        r"(?<!\d)<value:millis> of +\d+ ms \( *\S+%\): <total>",
        "     80 of   431 ms ( 18.5%): <total>",
    ),
    _notice(
        "dropped-messages",
        "dropped due to async",
        r"(?<!\d)<value:count> messages dropped due to async logging",
        "    12 messages dropped due to async logging",
    ),
)
