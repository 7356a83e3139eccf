"""Lines that report trouble: every way in which a JVM runs out of memory or fails to start, and the warnings before."""

from collections.abc import Iterator
from typing import Any

from gcwhy.reading.grammar.rule import Fact, Rule, relabel

HEAP, OVERHEAD = "Java heap space", "GC overhead limit exceeded"
JVM_ERRORS = (
    f"{HEAP}(?:: failed reallocation of scalar replaced objects)?|{OVERHEAD}|Metaspace|Compressed class space"
    r"|PermGen space|Direct buffer memory|Cannot reserve \d+ bytes of direct buffer memory|Map failed|C heap space"
    r"|[Uu]nable to create (?:new )?native thread|Requested array size exceeds VM limit|Unable to allocate \d+ bytes"
    r"|Required array (?:size|length)[\d +]*(?:is )?too large|Garbage-collected heap size exceeded"
)
"""The JDK's own messages for an OutOfMemoryError. Any other is the application's text, and is never shown."""

_ERROR = r"java\.lang\.OutOfMemoryError"
_START_FAILURES = (
    "Error occurred during initialization of VM",
    "Error occurred during initialization of boot layer",
    "Could not create the Java Virtual Machine",
    "Could not find or load main class",
    "Unable to initialize main class",
    "LinkageError occurred while loading main class",
    "Main method not found in class",
    "A JNI error has occurred",
    "Unable to access jarfile",
    "Invalid or corrupt jarfile",
    "no main manifest attribute",
)


def _notice(kind: str, key: str, pattern: str, sample: str, **labels: Any) -> Rule:
    return Rule("notice", key, pattern, sample, {"kind": kind, **labels}, anywhere=True)


def _sign_of_error(key: str, pattern: str, sample: str, **labels: Any) -> Rule:
    """The JVM says this as it throws the error, so it counts only where the error itself is not in the log."""
    return _notice("out-of-memory", key, pattern, sample, sign=True, **labels)


def _overhead(fact: Fact) -> Iterator[Fact]:
    yield fact
    yield relabel(fact, kind="out-of-memory", detail=OVERHEAD, sign=True)


RULES = (
    _sign_of_error(
        "OutOfMemory encountered: ",
        f"OutOfMemory encountered: (?:{JVM_ERRORS})?",
        "#  fatal error: OutOfMemory encountered: Java heap space",
        raw=True,
    ),
    _notice(
        "out-of-memory",
        "java.lang.OutOfMemoryError",
        # Not a stack frame, a `catch` clause, a class's name in a trace or a sentence about the error.
        rf"""(?:^\s*|Caused by: |thread "[^"]*" ){_ERROR}\s*$"""
        rf"""|(?:^\s*|(?<=["':\]#-] )|(?<=:")|(?:Terminating|Aborting) due to ){_ERROR}"""
        rf"""(?:: (?:{JVM_ERRORS})?| thrown from)"""
        rf"""|(?<= ){_ERROR}: (?:{JVM_ERRORS})(?=\s*$|[\]"\\])""",
        'Exception in thread "main" java.lang.OutOfMemoryError: Java heap space',
        raw=True,
    ),
    _sign_of_error(
        "java/lang/OutOfMemoryError",
        r"""(?:Exception <a '|"systhrow", detail ")java/lang/OutOfMemoryError['"]""",
        "Exception <a 'java/lang/OutOfMemoryError'{0x00000000ffbf5228}> (0x00000000ffbf5228)",
        raw=True,
    ),
    _notice(
        "out-of-memory",
        "OutOfDirectMemoryError: ",
        r"OutOfDirectMemoryError: failed to allocate",
        "io.netty.util.internal.OutOfDirectMemoryError: failed to allocate 16777216 byte(s) of direct memory",
        detail="Direct buffer memory",
    ),
    Rule(
        "notice",
        "Out Of Memory (",
        r"Out Of Memory \(",
        "Out Of Memory (main)",
        {"kind": "out-of-memory", "detail": HEAP},
    ),
    _sign_of_error(
        ") allocation failed for size",
        r"Metaspace \((?:data|class)\) allocation failed for size \d+",
        "Metaspace (data) allocation failed for size 11",
        detail="Metaspace",
    ),
    *(
        Rule("notice", key, pattern, sample, {"kind": "gc-time-limit"}, _overhead, anywhere=True)
        for key, pattern, sample in (
            (
                " is exceeding ",
                r"GC (?:time )?is exceeding (?:GCTimeLimit|overhead limit) of \d+%",
                "GC is exceeding overhead limit of 98%",
            ),
            ("Limit exceeded too", "GC Overhead Limit exceeded too often", "GC Overhead Limit exceeded too often (5)."),
        )
    ),
    _notice(
        "killed",
        "Killed process ",
        r"[Oo]ut of memory: Killed process <value:count> \(java\)",
        "Memory cgroup out of memory: Killed process 812 (java) total-vm:4718592kB, anon-rss:1048576kB",
    ),
    *(
        Rule("notice", text, f"(?:Error: )?(?P<detail>{text})", text, {"kind": "start-failure"})
        for text in _START_FAILURES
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
        "would exceed ",
        "GC (?:time )?would exceed (?:GCTimeLimit|overhead limit)",
        "      GC time would exceed GCTimeLimit of 98%",
    ),
    _notice(
        "code-cache-full",
        "Compiler has been disabled",
        r"(?:CodeCache|CodeHeap '[a-z -]+') is full\. Compiler has been disabled\.",
        "OpenJDK 64-Bit Server VM warning: CodeCache is full. Compiler has been disabled.",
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
