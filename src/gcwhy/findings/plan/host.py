"""Advice on what lies outside the collector: callers, the machine, doubtful flags and logging."""

import math

from gcwhy.analysis.limits import is_fully_grown
from gcwhy.findings import facts
from gcwhy.findings.finding import Advice
from gcwhy.findings.plan import Cure
from gcwhy.findings.plan.jvm import Advices, Jvm, Room
from gcwhy.hotspot import flag_families, releases
from gcwhy.hotspot.flags import spell_size
from gcwhy.messages import Message

_NEVER_MS = 2**63 - 2


def logging(jvm: Jvm, tags: str, *print_flags: str) -> tuple[str, ...]:
    """Logging flags in the run's own dialect."""
    return print_flags if jvm.run.format.print_flags else (f"-Xlog:{tags}:file=gc.log:time,uptime,level,tags",)


def record(jvm: Jvm, text: Message, *options: str) -> Advice | None:
    """A recording names the code. With one at hand, the finding does so itself."""
    command = " ".join(("gcwhy record PID --for 60s", *options, "-o recording"))
    return None if jvm.run.recording else Advice(text, command=command)


def allocate_less(jvm: Jvm, rate: float | None) -> Advice | None:
    return record(jvm, Message("advice.allocate_less", rate=rate)) if rate else None


def explicit_calls(jvm: Jvm, found: facts.ExplicitCalls) -> Advices:
    """DisableExplicitGC stops only System.gc(). ExplicitGCInvokesConcurrent also softens jcmd's, but no agent's."""
    if found.caller == "rmi":
        flags = tuple(f"-Dsun.rmi.dgc.{side}.gcInterval={_NEVER_MS}" for side in ("client", "server"))
        yield Cure(Message("advice.explicit.rmi"), flags)
        return
    if found.stops and jvm.traits.concurrent_explicit and found.caller != "agent":
        yield Cure(Message("advice.explicit.concurrent"), ("-XX:+ExplicitGCInvokesConcurrent",))
    elif found.caller == "application":
        softened = ("-XX:+ExplicitGCInvokesConcurrent",) if jvm.flags_known else ()
        yield Cure(Message("advice.explicit.disable"), ("-XX:+DisableExplicitGC",), softened)
    text = Message(f"advice.explicit.{found.caller}")
    yield record(jvm, text) if found.caller == "application" else Advice(text)


def heap_dumps(jvm: Jvm, found: facts.HeapDumps) -> Advices:
    yield Advice(Message("advice.dump"))


def swapping(jvm: Jvm, found: facts.Swapping) -> Advices:
    if 1.5 * jvm.live <= jvm.fitting_heap < jvm.heap:
        fits, memory = int(jvm.fitting_heap), jvm.setup.memory_bytes
        flags = (f"-Xms{spell_size(fits)}", f"-Xmx{spell_size(fits)}")
        remove = flag_families.YOUNG_SIZE if jvm.young > fits / 2 else ()
        yield Cure(Message("advice.kernel.fit", heap=jvm.heap, memory=memory), flags, remove)
    yield Advice(Message("advice.kernel.swap"), command="vmstat 1")


def kernel_time(jvm: Jvm, found: facts.KernelTime) -> Advices:
    """Touching the heap at the start takes all of it at once, so it must be known to fit."""
    fits = jvm.heap <= jvm.fitting_heap if jvm.setup.memory_bytes else is_fully_grown(jvm.run)
    if fits and not (jvm.setup.pre_touched or jvm.flags.on("AlwaysPreTouch")):
        yield Cure(Message("advice.kernel.touch"), ("-XX:+AlwaysPreTouch",))
        yield Room(start=True)
    yield Advice(Message("advice.kernel.huge_pages"), command="cat /sys/kernel/mm/transparent_hugepage/defrag")


def died(jvm: Jvm, found: facts.Died) -> Advices:
    if found.how == "killed":
        yield Advice(Message("advice.died.memory"), ("-XX:NativeMemoryTracking=summary",))
    else:
        yield Advice(Message("advice.died.start" if found.how == "never-started" else "advice.died.killed"))


def fewer_threads(jvm: Jvm, workers: float | None = None) -> Advice | None:
    """Where there are more GC threads than CPUs."""
    workers, cpus = workers or jvm.setup.parallel_workers or 0, jvm.setup.cpus
    if not cpus or workers <= cpus:
        return None
    text = Message("advice.starved.threads", workers=workers, cpus=cpus)
    return Cure(text, (f"-XX:ParallelGCThreads={cpus}",), ("-XX:ConcGCThreads",))


def starved(jvm: Jvm, found: facts.Starved) -> Advices:
    workers = found.workers or 0
    yield fewer_threads(jvm, workers)
    yield Advice(Message("advice.starved.cpu"))
    if not jvm.traits.single_threaded and workers > 2 * (threads := max(math.ceil(found.cores), 2)):
        text = Message("advice.starved.threads", workers=workers, cpus=threads)
        yield Advice(text, (f"-XX:ParallelGCThreads={threads}",), ("-XX:ConcGCThreads",))


def blocked(jvm: Jvm, found: facts.Blocked) -> Advices:
    yield Advice(Message("advice.blocked.host"))
    asynchronous = ("-Xlog:async",) if jvm.surely(releases.ASYNC_LOGGING) else ()
    yield Advice(Message("advice.blocked.disk"), ("-XX:+PerfDisableSharedMem", *asynchronous))


def doubtful_flags(jvm: Jvm, found: facts.DoubtfulFlags) -> Advices:
    for doubt in found.doubts:
        text = Message("advice.flags.set" if doubt.add else "advice.flags.remove")
        yield (Cure if doubt.fatal else Advice)(text, doubt.add, doubt.remove)


def thin_log(jvm: Jvm, found: facts.ThinLog) -> Advices:
    flags = logging(jvm, "gc*,safepoint", "-Xloggc:gc.log", "-XX:+PrintGCDetails", "-XX:+PrintGCDateStamps")
    if "dropped" in found.lacks:
        flags += ("-XX:AsyncLogBufferSize=20m",)
    yield Advice(Message("advice.thin.counters" if "counters" in found.lacks else "advice.thin"), flags)
