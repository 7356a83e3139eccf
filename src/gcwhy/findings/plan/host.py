"""Advice on what lies outside the collector: the machine, callers, other stops, flags and logging."""

from gcwhy.findings import facts
from gcwhy.findings.finding import Advice
from gcwhy.findings.plan.heap import Advices
from gcwhy.hotspot import releases
from gcwhy.messages import Message
from gcwhy.model import Run

_NEVER_MS = 2**63 - 2


def _logging(run: Run, *print_flags: str) -> tuple[str, ...]:
    return print_flags if run.format.print_flags else ("-Xlog:gc*,safepoint:file=gc.log:time,uptime,level,tags",)


def explicit_calls(run: Run, found: facts.ExplicitCalls) -> Advices:
    if found.caller == "rmi":
        flags = tuple(f"-Dsun.rmi.dgc.{side}.gcInterval={_NEVER_MS}" for side in ("client", "server"))
        yield Advice(Message("advice.explicit.rmi_fix"), flags)
    if found.stops and run.traits.concurrent_explicit:
        yield Advice(Message("advice.explicit.concurrent"), ("-XX:+ExplicitGCInvokesConcurrent",))
    elif found.caller in ("application", "rmi"):
        yield Advice(Message("advice.explicit.disable"), ("-XX:+DisableExplicitGC",))
    if found.caller != "rmi":
        yield Advice(Message("advice.explicit.find"))


def heap_dumps(run: Run, found: facts.HeapDumps) -> Advices:
    yield Advice(Message("advice.dump.fix"))


def swapping(run: Run, found: facts.Swapping) -> Advices:
    yield Advice(Message("advice.kernel.swap"))
    yield Advice(Message("advice.kernel.touch"), ("-XX:+AlwaysPreTouch",))


def starved(run: Run, found: facts.Starved) -> Advices:
    yield Advice(Message("advice.starved.cpu"))
    threads = max(round(found.cores), 1)
    if not run.traits.single_threaded and found.workers and found.workers > threads:
        text = Message("advice.starved.threads", workers=int(found.workers), cores=found.cores)
        yield Advice(text, (f"-XX:ParallelGCThreads={threads}",), ("-XX:ConcGCThreads",))


def blocked(run: Run, found: facts.Blocked) -> Advices:
    yield Advice(Message("advice.blocked.host"))
    asynchronous = ("-Xlog:async",) if releases.ASYNC_LOGGING.surely(run.jdk_range) else ()
    yield Advice(Message("advice.blocked.disk"), ("-XX:+PerfDisableSharedMem", *asynchronous))


def slow_safepoint(run: Run, found: facts.SlowSafepoint) -> Advices:
    timeout = ("-XX:+SafepointTimeout", f"-XX:SafepointTimeoutDelay={max(int(found.longest_s * 500), 10)}")
    yield Advice(Message("advice.reach.name"), timeout)
    if run.traits.fixed_generations and releases.COUNTED_LOOP_SAFEPOINTS.surely(run.jdk_range):
        yield Advice(Message("advice.reach.loops"), ("-XX:+UseCountedLoopSafepoints", "-XX:LoopStripMiningIter=1000"))
    elif run.jdk and run.jdk not in releases.COUNTED_LOOP_SAFEPOINTS and run.jdk not in releases.PERMANENT_GENERATION:
        yield Advice(Message("advice.reach.loops"), ("-XX:+UseCountedLoopSafepoints",))


def other_stops(run: Run, found: facts.OtherStops) -> Advices:
    if found.operation is None:
        flags = _logging(run, "-XX:+PrintSafepointStatistics", "-XX:PrintSafepointStatisticsCount=1")
        yield Advice(Message("advice.stops.log"), flags)
    elif "RevokeBias" in found.operation:
        yield Advice(Message("advice.stops.bias"), ("-XX:-UseBiasedLocking",))
    else:
        tool = any(word in found.operation for word in ("Dump", "Threads", "Deadlock", "StackTrace", "Inspection"))
        yield Advice(Message("advice.stops.tool" if tool else "advice.stops.other", operation=found.operation))


def doubtful_flags(run: Run, found: facts.DoubtfulFlags) -> Advices:
    for doubt in found.doubts:
        yield Advice(Message("advice.flags.set" if doubt.add else "advice.flags.remove"), doubt.add, doubt.remove)


def thin_log(run: Run, found: facts.ThinLog) -> Advices:
    flags = _logging(run, "-Xloggc:gc.log", "-XX:+PrintGCDetails", "-XX:+PrintGCDateStamps")
    if "dropped" in found.lacks:
        flags += ("-XX:AsyncLogBufferSize=20m",)
    yield Advice(Message("advice.thin.jstat_fix" if "counters" in found.lacks else "advice.thin.fix"), flags)
