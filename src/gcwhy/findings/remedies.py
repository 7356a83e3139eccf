"""Advice that several rules give, with its sizes worked out from the log."""

import math

from gcwhy.analysis.columns import median
from gcwhy.analysis.liveset import is_fully_grown
from gcwhy.findings.case import Case
from gcwhy.findings.finding import Advice
from gcwhy.hotspot.flags import spell_size
from gcwhy.messages import Message
from gcwhy.units import G, M

_COMPRESSED_OOPS_LIMIT = 31 * G


def round_up(size: float) -> int:
    """To a size that people write: 96m, 320m, 1536m, 6g."""
    step = max(2 ** (math.floor(math.log2(max(size, M))) - 2), M)
    return int(math.ceil(max(size, M) / step) * step)


def size_flag(name: str, size: float) -> str:
    """`name` is such as `-Xmx` or `-XX:MetaspaceSize=`."""
    return name + spell_size(round_up(size))


def is_since(case: Case, release: int) -> bool:
    """The JDK is surely this release or a later one."""
    return (case.run.jdk_range[0] or 0) >= release


def is_until(case: Case, release: int) -> bool:
    return (case.run.jdk_range[1] or math.inf) <= release


def logging(case: Case, unified: str, *legacy: str) -> tuple[str, ...]:
    """Logging flags in the run's own dialect."""
    return legacy if case.run.dialect == "legacy" else (f"-Xlog:{unified}:file=gc.log:time,uptime,level,tags",)


def heap_for(case: Case, live: float) -> int:
    limits = case.limits
    factor = limits.large_heap_to_live if live >= limits.large_live_bytes else limits.heap_to_live
    return round_up(live * factor)


def larger_heap(case: Case, live: float | None = None) -> Advice | None:
    """Room for the live set, and at least half as much again as now."""
    if not (limit := case.summary.heap_limit_bytes):
        return None
    if not is_fully_grown(case.run):
        return Advice(Message("findings.whole_heap", now=limit), (f"-Xms{spell_size(limit)}",))
    live = live or case.summary.live_bytes
    size = max(heap_for(case, live or 0), round_up(1.5 * limit))
    if 1.25 * limit <= _COMPRESSED_OOPS_LIMIT < size < 1.5 * _COMPRESSED_OOPS_LIMIT and case.run.collector != "zgc":
        # Past this, references double in size and eat what was gained.
        size = _COMPRESSED_OOPS_LIMIT
    memory = case.run.setup.memory_bytes
    key = "findings.larger_machine" if memory and size > 0.8 * memory else "findings.larger_heap"
    return Advice(
        Message(key, size=size, now=limit, memory=memory), (f"-Xms{spell_size(size)}", f"-Xmx{spell_size(size)}")
    )


def young_size(case: Case) -> float | None:
    """The usual size of the young generation; in a thin log, what is allocated between young pauses."""
    if (printed := median(case["young_capacity_bytes"][case.young])) and case.run.collector != "g1":
        return printed
    return median(case["young_before_bytes"][case.young]) or median(
        (case["heap_before_bytes"][1:] - case["heap_after_bytes"][:-1])[case.young[1:]]
    )


def tune(case: Case, larger: Advice | None = None) -> Advice | None:
    """`larger` is the advised heap, which the search may then use."""
    if case.run.collector not in ("serial", "parallel", "g1"):
        return None
    sizes = [f"--max-heap {flag[4:]}" for flag in (larger.flags if larger else ()) if flag.startswith("-Xmx")]
    return Advice(Message("findings.tune"), command=" ".join(("gcwhy tune LOG", *sizes)))


def leave_cms(case: Case) -> Advice | None:
    if case.run.collector != "cms":
        return None
    remove = ("-XX:+UseConcMarkSweepGC", "-XX:+UseParNewGC", "-Xmn")
    return Advice(Message("findings.leave_cms"), ("-XX:+UseG1GC",), remove)


def more_concurrent_threads(case: Case) -> Advice | None:
    setup = case.run.setup
    if not setup.cpus or not setup.concurrent_workers:
        return None
    # G1 and Shenandoah refuse more concurrent threads than parallel ones.
    threads = min(2 * setup.concurrent_workers, setup.cpus // 2, setup.parallel_workers or setup.cpus)
    if threads <= setup.concurrent_workers:
        return None
    text = Message("findings.concurrent_threads", now=setup.concurrent_workers, cpus=setup.cpus)
    return Advice(text, (f"-XX:ConcGCThreads={threads}",))


def dump_on_error() -> Advice:
    return Advice(Message("findings.dump_on_error"), ("-XX:+HeapDumpOnOutOfMemoryError",))
