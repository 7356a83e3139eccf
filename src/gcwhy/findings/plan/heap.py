"""Advice on the size of the heap and of class metadata."""

from collections.abc import Iterator

from gcwhy.analysis import summarize
from gcwhy.analysis.limits import is_fully_grown
from gcwhy.findings import facts
from gcwhy.findings.finding import Advice
from gcwhy.hotspot import releases
from gcwhy.hotspot.flags import round_size, spell_size
from gcwhy.messages import Message
from gcwhy.model import Run
from gcwhy.units import G, M

Advices = Iterator[Advice | None]

_COMPRESSED_OOPS_LIMIT = 31 * G
_HISTOGRAM, _LOADERS = "jcmd PID GC.class_histogram", "jmap -clstats PID"


def size_flag(name: str, size: float) -> str:
    """`name` is such as `-Xmx` or `-XX:MetaspaceSize=`."""
    return name + spell_size(round_size(size))


def larger_heap(run: Run, live: float | None = None) -> Advice | None:
    """Three times the live set (twice a large one), and at least half as much again as now."""
    if not (limit := summarize(run).heap_limit_bytes):
        return None
    if not is_fully_grown(run):
        return Advice(Message("advice.whole_heap", now=limit), (f"-Xms{spell_size(limit)}",))
    live = live or summarize(run).live_peak_bytes or 0
    size = round_size(max(live * (2 if live >= 8 * G else 3), 1.5 * limit))
    if 1.25 * limit <= _COMPRESSED_OOPS_LIMIT < size < 1.5 * _COMPRESSED_OOPS_LIMIT and run.traits.compressed_oops:
        # Past this, references double in size and eat what was gained.
        size = _COMPRESSED_OOPS_LIMIT
    memory = run.setup.memory_bytes
    key = "advice.larger_machine" if memory and size > 0.8 * memory else "advice.larger_heap"
    flags = (f"-Xms{spell_size(size)}", f"-Xmx{spell_size(size)}")
    return Advice(Message(key, size=size, now=limit, memory=memory), flags)


def tune(run: Run, larger: Advice | None = None) -> Advice | None:
    """`larger` is the advised heap, which the search may then use."""
    if not (run.traits.routine_full or run.traits.young_regions):
        return None
    sizes = [f"--max-heap {flag[4:]}" for flag in (larger.flags if larger else ()) if flag.startswith("-Xmx")]
    return Advice(Message("advice.tune"), command=" ".join(("gcwhy tune LOG", *sizes)))


def use_g1(run: Run) -> Advice | None:
    if run.traits.sweeps:
        remove = ("-XX:+UseConcMarkSweepGC", "-XX:+UseParNewGC", "-Xmn")
        return Advice(Message("advice.leave_cms"), ("-XX:+UseG1GC",), remove)
    if run.traits.routine_full:
        return Advice(Message("advice.full.g1"), ("-XX:+UseG1GC",), (f"-XX:+{run.traits.flag}", "-Xmn"))
    return None


def leak(run: Run, found: facts.Leak) -> Advices:
    yield Advice(Message("advice.leak.histogram"), command=_HISTOGRAM)
    yield Advice(Message("advice.dump_on_error"), ("-XX:+HeapDumpOnOutOfMemoryError",))


def undecided_leak(run: Run, found: facts.UndecidedLeak) -> Advices:
    yield Advice(Message("advice.unproven.collect"), command="jcmd PID GC.run")


def crowded(run: Run, found: facts.CrowdedHeap) -> Advices:
    heap, live = summarize(run).heap_limit_bytes or 0, found.live or 0
    if found.old_only and found.room and live < heap / 2:
        young = max(heap - 2 * live, heap / 8) / 1.25
        yield Advice(Message("advice.small.young", young=heap - found.room), (size_flag("-Xmn", young),))
    yield (larger := larger_heap(run, live))
    if found.live:
        yield tune(run, larger)
        yield Advice(Message("advice.small.trim"), command=_HISTOGRAM)


def resizing(run: Run, found: facts.Resizing) -> Advices:
    most = run.setup.heap_max_bytes
    size = spell_size(min(round_size(found.high), most or round_size(found.high)))
    yield Advice(Message("advice.resizing.fix"), (f"-Xms{size}",) if most else (f"-Xms{size}", f"-Xmx{size}"))


def oversized(run: Run, found: facts.Oversized) -> Advices:
    size = max(5 * found.live, found.committed / 4)
    text = Message("advice.oversized.fix", saved=found.committed - round_size(size))
    yield Advice(text, (size_flag("-Xms", size), size_flag("-Xmx", size)), ("-Xmn",))
    yield tune(run)


def out_of_memory(run: Run, found: facts.OutOfMemory) -> Advices:
    if found.shortage in ("heap", "other"):
        yield Advice(Message("advice.dump_on_error"), ("-XX:+HeapDumpOnOutOfMemoryError",))
        yield larger_heap(run) if found.shortage == "heap" else None
    else:
        command = {"threads": "jcmd PID Thread.print", "classes": _LOADERS}.get(found.shortage)
        yield Advice(Message(f"advice.oom.{found.shortage}.fix"), command=command)


def full_collections(run: Run, found: facts.FullCollections) -> Advices:
    """A full collection takes as long as the live set is large; a larger heap only makes them rarer."""
    if found.often:
        yield from (larger_heap(run), tune(run))
    if found.longest_s >= 1:
        yield use_g1(run) if run.traits.routine_full else None if found.often else larger_heap(run)


def class_metadata(run: Run, found: facts.ClassMetadata) -> Advices:
    if found.kind == "limit":
        yield Advice(Message("advice.meta.lift"), remove=("-XX:MaxMetaspaceSize", "-XX:CompressedClassSpaceSize"))
    if found.kind in ("leak", "limit"):
        yield Advice(Message("advice.meta.loaders"), command=_LOADERS)
        return
    size = max(2 * (found.used or 0), 128 * M) * (2 if found.kind == "churn" else 1)
    permanent = releases.PERMANENT_GENERATION.surely(run.jdk_range)
    names = ("-XX:PermSize=", "-XX:MaxPermSize=") if permanent else ("-XX:MetaspaceSize=",)
    yield Advice(Message("advice.meta.size"), tuple(size_flag(name, size) for name in names))
    if found.kind == "churn":
        yield Advice(Message("advice.meta.reuse"))
