"""The process outgrows its container, or the JVM crashed. Neither shows in a GC log."""

import re
from collections.abc import Iterator

from gcwhy.analysis import summarize
from gcwhy.analysis.native import Area, NativeMemory, native_memory
from gcwhy.findings.finding import Advice, Evidence, Finding, Severity
from gcwhy.findings.plan import Cure
from gcwhy.hotspot.flags import spell_size
from gcwhy.messages import Message
from gcwhy.model import Run
from gcwhy.model.recording import Crash
from gcwhy.units import M

_NEAR_LIMIT, _AT_LIMIT = 0.9, 0.97
_HEADROOM = 0.1  # of the limit, left free when the heap is sized to fit
_SMALLEST_HEAP = 32 * M
# The growth that counts. The code cache and the collector's tables have fixed limits, and warming up adds tens of
# megabytes to the other areas of any JVM.
_GROWTH = {"direct": 32 * M, "threads": 32 * M, "metaspace": 64 * M, "jvm": 64 * M, "untracked": 64 * M}
_GROWTH_SHARE = 0.1  # of all that is outside the heap
_REQUEST = re.compile(r"failed to \w+ (\d{1,18}) bytes")
_AMPLE = 512 * M  # free beyond the refused request, for memory not to be what ran out
_COMMANDS = {"threads": "jcmd PID Thread.print", "metaspace": "jcmd PID VM.classloader_stats"}


def crash(run: Run) -> Finding | None:
    """A crash for want of memory is reported as that."""
    crashed = run.dumps and run.dumps.crash
    if not crashed or crashed.out_of_native_memory or crashed.heap_error:
        return None
    if crashed.reason is None:
        return Finding("crash", "warning", Message("recording.crash.no_reason"))
    notes = [Message("recording.crash.frame", frame=crashed.frame)] if crashed.frame else []
    notes += [Message("recording.crash.thread", thread=crashed.thread)] if crashed.thread else []
    evidence = tuple(Evidence(note, crashed.time, crashed.time, crashed.file, crashed.line) for note in notes)
    in_library = (crashed.frame or "").startswith("C ")  # the file's letter for a frame of native code
    advice = Advice(Message("recording.crash.library" if in_library else "recording.crash.jvm"))
    summary = Message("recording.crash", reason=crashed.reason)
    return Finding("crash", "critical", summary, evidence, (advice,), start_s=crashed.time, end_s=crashed.time)


def native_memory_finding(run: Run) -> Finding | None:
    memory, crashed = native_memory(run), run.dumps and run.dumps.crash
    if crashed and crashed.out_of_native_memory:
        return _refused(run, crashed, memory)
    if memory is None:
        return None
    growing = fastest_growing(memory)
    if judged := _against_the_limit(run, memory, growing):
        severity, summary = judged
    elif growing:
        severity, summary = "warning", _growth(growing)
    elif memory.tracked and run.recording is None and not crashed:
        severity, summary = "info", Message("recording.native.calm", outside=memory.outside_heap_bytes)
    else:
        return None
    evidence = [_breakdown(memory), *([Evidence(_growth(growing))] if judged and growing else [])]
    advice = list(_advice(run, memory, growing)) if severity != "info" else []
    return Finding("native-memory", severity, summary, tuple(evidence), tuple(advice), can_cause=False)


def _refused(run: Run, crashed: Crash, memory: NativeMemory | None) -> Finding:
    """Most often it is not this JVM that used the machine's memory up."""
    sizes = {"heap_limit": run.setup.heap_max_bytes, "machine": run.setup.memory_bytes, "free": crashed.free_bytes}
    parts = [Message(f"recording.native.{name}", size=size) for name, size in sizes.items() if size is not None]
    evidence = [Evidence(Message("recording.native.sizes", parts=parts))] if parts else []
    evidence += [_breakdown(memory)] if memory else []
    wanted = int(found[1]) if (found := _REQUEST.search(crashed.reason or "")) else 0
    resident = memory and memory.resident_bytes
    if "thread" in (crashed.reason or "").lower() and not wanted:
        advice = [Advice(Message("recording.native.thread_limit"))]
    elif (crashed.free_bytes or 0) > 2 * wanted + _AMPLE:
        advice = [Advice(Message("recording.native.other_limit"))]
    elif resident and resident + wanted < (run.setup.memory_bytes or 0) / 2:
        advice = [Advice(Message("recording.native.neighbours", size=resident))]
    else:
        advice = [*(_advice(run, memory, None) if memory else ()), Advice(Message("recording.native.make_room"))]
    summary = Message("recording.native.refused", reason=crashed.reason)
    return Finding("native-memory", "critical", summary, tuple(evidence), tuple(advice))


def fastest_growing(memory: NativeMemory) -> Area | None:
    least = _GROWTH_SHARE * memory.outside_heap_bytes
    growing = [
        area
        for area in memory.areas
        if area.steady and area.name in _GROWTH and (area.growth_bytes or 0) >= max(_GROWTH[area.name], least)
    ]
    return max(growing, key=lambda area: area.growth_bytes or 0, default=None)


def _against_the_limit(run: Run, memory: NativeMemory, growing: Area | None) -> tuple[Severity, Message] | None:
    limit, heap, outside = memory.limit_bytes, run.setup.heap_max_bytes, memory.outside_heap_bytes
    if not limit:
        return None
    if (share := memory.used_bytes / limit) >= _NEAR_LIMIT:
        summary = Message("recording.native.full", used=memory.used_bytes, limit=limit, share=share, outside=outside)
        return "critical" if share >= _AT_LIMIT or growing else "warning", summary
    if heap and heap + outside > limit:
        return "warning", Message("recording.native.no_room", heap=heap, outside=outside, limit=limit)
    return None


def _name(area: Area) -> Message:
    return Message(f"recording.area.{area.name}")


def _growth(area: Area) -> Message:
    figures = {"area": _name(area), "growth": area.growth_bytes, "size": area.bytes}
    if area.bytes_per_s is None:
        return Message("recording.native.grew", **figures)
    return Message("recording.native.grows", rate=area.bytes_per_s * 60, **figures)


def _breakdown(memory: NativeMemory) -> Evidence:
    areas = sorted((area for area in memory.areas if area.bytes), key=lambda area: -area.bytes)
    parts = [Message("recording.native.part", area=_name(area), size=area.bytes) for area in areas]
    return Evidence(Message("recording.native.parts", parts=parts))


def _advice(run: Run, memory: NativeMemory, growing: Area | None) -> Iterator[Advice]:
    """A smaller heap cures only what has stopped growing."""
    outside = [area for area in memory.areas if area.name in _GROWTH]
    largest = max(outside, key=lambda area: area.bytes, default=None)
    limit, heap = memory.limit_bytes, run.setup.heap_max_bytes
    if limit and heap and not growing:
        fitting = int(limit * (1 - _HEADROOM) - memory.outside_heap_bytes) // M * M
        if max(_SMALLEST_HEAP, _least_heap(run)) <= fitting < heap:
            flags = [f"-Xmx{spell_size(fitting)}"]
            flags += [f"-Xms{spell_size(fitting)}"] if (run.setup.heap_initial_bytes or 0) > fitting else []
            yield Cure(Message("recording.native.fit_heap", size=fitting), tuple(flags))
        if (needed := (heap + memory.outside_heap_bytes) / (1 - _HEADROOM)) > limit:
            yield Advice(Message("recording.native.raise_limit", size=needed))
    if blamed := growing or (largest if largest and largest.bytes >= memory.used_bytes / 4 else None):
        if blamed.name == "untracked" and not memory.tracked:
            yield Advice(Message("recording.native.track"), ("-XX:NativeMemoryTracking=summary",))
        else:
            yield Advice(Message(f"recording.native.fix.{blamed.name}"), command=_COMMANDS.get(blamed.name))


def _least_heap(run: Run) -> float:
    """The live set, and half as much again to work in."""
    return 1.5 * (summarize(run).live_bytes or 0)
