"""An hs_err file: why the JVM died, its flags, its memory and its last collections.

The file also lists the environment and the whole command line. Only the lines named here are read.
"""

import re
from contextlib import suppress
from dataclasses import dataclass

import polars as pl

from gcwhy.errors import UsageError
from gcwhy.model import Run, Setup
from gcwhy.model.formats import DUMP
from gcwhy.model.recording import Crash
from gcwhy.reading.assembly.identity import parsed_flags, settings_from
from gcwhy.reading.dumps.heap_history import Printout, read_printout, with_history
from gcwhy.reading.dumps.jvm import release_and_version, safe_flags
from gcwhy.reading.dumps.snapshots import DumpText, Snapshot
from gcwhy.reading.dumps.tracking import UNITS, read_summaries, resident_row
from gcwhy.reading.secrets import redact

_HEAD = re.compile(r"^# ?(?:A fatal error has been detected|(?P<native>There is insufficient memory)) ", re.MULTILINE)
_CODE_IN_USE = re.compile(r"^Code(?:Heap|Cache)\b.{0,60}? used=(\d{1,12})Kb", re.MULTILINE)
_CODE_HEAPS = 3  # newer releases print their total after them
_HEAD_LENGTH = 4000
_SIZE = r"(\d{1,15}) ?([kKMG]?)"
_COLLECTOR_WORDS = {"g1": "g1", "z": "zgc", "concurrent mark sweep": "cms"} | {
    name: name for name in ("serial", "parallel", "shenandoah", "epsilon")
}


@dataclass(frozen=True)
class CrashFile:
    crash: Crash
    run: Run
    """The JVM as this file alone shows it."""
    memory: list[Snapshot]


def _first(pattern: str, text: str) -> str | None:
    found = re.search(pattern, text, re.MULTILINE)
    return found[1].strip() if found else None


def _size(pattern: str, text: str) -> int | None:
    found = re.search(pattern.replace("SIZE", _SIZE), text, re.MULTILINE)
    return min(int(found[1]) * UNITS[found[2].upper()], 2**56) if found else None


def read_crash(source: DumpText) -> CrashFile | None:
    """The JVM prints the same head on its console, so little more than that may be there."""
    if not (start := _HEAD.search(source.text)):
        return None
    text = source.text[start.start() :]
    head = text[:_HEAD_LENGTH].split("\n---")[0]
    uptime = _first(r"elapsed time: (\d{1,12}(?:\.\d+)?) seconds", text)
    reasons = (
        r"^# +(Native memory allocation .*|Cannot create .*|fatal error: .*|(?:guarantee|assert)\(.*|Error: .*)",
        r"^# +((?:SIG[A-Z]+|EXCEPTION_\w+|Internal Error|Out of Memory Error) \([^)\n]*\))",
    )
    reason = next(filter(None, (_first(pattern, head) for pattern in reasons)), None)
    crash = Crash(
        reason=reason and redact(reason[:300]).rstrip("."),
        out_of_native_memory=bool(start["native"]),
        heap_error=_first(r"OutOfMemory encountered: (.{1,100})", head),
        frame=_first(r"^# Problematic frame:\n# (.{1,300})", head),
        thread=_first(r'^Current thread \(.{1,30}\): +\w+ "(.{1,200}?)"', text),
        free_bytes=_free(text),
        time=float(uptime) if uptime else None,
        file=source.file,
        line=source.line_at(start.start()),
    )
    run = with_history(_identified(source.file, head, text, crash.time), source)
    if crash.heap_error:
        error = {"time": run.end, "kind": "out-of-memory", "detail": crash.heap_error}
        run = run.with_tables(notices=pl.DataFrame([{**error, "file": crash.file, "line": crash.line}]))
    return CrashFile(crash, run, _memory(source, text, start.start()))


def _free(text: str) -> int | None:
    """Windows gives out no more than it can commit, which older releases print as its swap."""
    swap = _size(r"^Memory: .{0,80} swap \d+k\(SIZE free", text)
    if (uncommitted := _size(r"\(AvailPageFile size SIZE", text)) is not None:
        return uncommitted
    if re.search(r"^OS:\s*Windows", text, re.MULTILINE):
        return swap
    physical = _size(r"^Memory: .{0,30}physical \d+[kM] ?\(SIZE free", text)
    return None if physical is None else physical + (swap or 0)


def _heap_at_the_end(text: str) -> Printout:
    return read_printout(_first(r"^Heap:?\n((?:.+\n){1,20})", text) or "")


def _identified(file: str, head: str, text: str, uptime: float | None) -> Run:
    jdk, version = release_and_version(
        _first(r"^vm_info: (.{1,300})", text) or _first(r"^# JRE version: (.*)", head) or ""
    )
    flags = safe_flags(_first(r"^jvm_args: (.*)", text) or "")
    collector = _COLLECTOR_WORDS.get(_first(r"^# Java VM: .*, ([a-z1 ]+) gc,", head) or "")
    with suppress(UsageError):
        collector = collector or parsed_flags(flags).collector
    limits = (_size(r"^Memory: .{0,30}physical SIZE", text), _size(r"^memory_limit(?:_in_bytes)?: SIZE", text))
    stated = {
        "pid": _size(r"\bpid=SIZE", head),
        "cpus": _size(r"^CPU: ?total \d+ \(initial active SIZE", text),
        "memory_bytes": min(filter(None, limits), default=None),
        "heap_max_bytes": _size(r"^ +\w+ MaxHeapSize += SIZE", text),
        "region_bytes": _size(r"^ +region size SIZE", text),
    }
    figures = settings_from(parsed_flags(flags))
    figures.update((name, value) for name, value in stated.items() if value)
    return Run(
        files=(file,),
        dialect=DUMP.name,
        jdk=jdk,
        jdk_range=(jdk, jdk),
        collector=collector or _heap_at_the_end(text).collector,
        setup=Setup(version=version, flags=flags, **figures),
        clock=None if uptime is None else "uptime",
        start=uptime,
        end=uptime,
        prints_pauses=False,
    )


def _memory(source: DumpText, text: str, position: int) -> list[Snapshot]:
    """All as of the crash."""
    committed = _heap_at_the_end(text).capacity
    sizes = {
        "heap": committed.get("heap"),
        "metaspace": committed.get("metaspace"),
        "code": sum(int(used) * UNITS["K"] for used in _CODE_IN_USE.findall(text)[:_CODE_HEAPS]),
    }
    parts = [pl.DataFrame({"area": area, "bytes": size, "tracked": False}) for area, size in sizes.items() if size]
    if resident := _size(r"^(?:Resident Set Size|current process WorkingSet \([^)\n]*\)): SIZE", text):
        parts.append(resident_row(resident))
    parts += [summary.rows for summary in read_summaries(source)][-1:]
    return [source.snapshot("memory", pl.concat(parts, how="vertical_relaxed"), position)] if parts else []
