"""Advice where single pauses, or other stops of the application, are too long."""

from gcwhy.findings import facts
from gcwhy.findings.finding import Advice
from gcwhy.findings.plan import Cure
from gcwhy.findings.plan.host import logging
from gcwhy.findings.plan.jvm import Advices, Jvm, size_flag
from gcwhy.findings.plan.sizing import looser_goal
from gcwhy.hotspot import flag_families, releases
from gcwhy.hotspot.collectors import G1, PARALLEL
from gcwhy.messages import Message

_REACHABLE_GOAL_S = 0.05  # below this, a pause's fixed costs leave little time to copy
_MANY_THREADS = 8  # beyond this, HotSpot itself stops giving each CPU a GC thread


def use_g1(jvm: Jvm, reason: Message, *, cures: bool) -> Advice:
    remove = flag_families.left_behind(jvm.flags if jvm.flags_known else None, jvm.run.collector, G1.name)
    # Before JDK 8, G1 was too young to rely on.
    cures = cures and not jvm.surely(releases.PERMANENT_GENERATION)
    return (Cure if cures else Advice)(reason, (f"-XX:+{G1.flag}",), remove)


def dominant_phase(jvm: Jvm, found: facts.DominantPhase) -> Advices:
    if found.family == "references" and not jvm.traits.single_threaded and not jvm.flags.on("ParallelRefProcEnabled"):
        yield Cure(Message("advice.phase.references.flag"), ("-XX:+ParallelRefProcEnabled",))
    elif found.family == "rescan":
        yield Cure(Message("advice.phase.rescan.flag"), ("-XX:+CMSScavengeBeforeRemark",))
    yield Advice(Message(f"advice.phase.{found.family}"))


def long_pauses(jvm: Jvm, found: facts.LongPauses) -> Advices:
    if jvm.traits.sweeps and found.pause_kind == "initial-mark":
        yield from _shorter_initial_mark(jvm)
    elif jvm.traits.sweeps and found.pause_kind == "remark":
        yield Cure(Message("advice.phase.rescan.flag"), ("-XX:+CMSScavengeBeforeRemark",))
    elif found.pause_kind not in ("young", "mixed"):
        yield _log_phases(jvm)
    elif found.one_thread and not jvm.traits.single_threaded:
        yield Advice(Message("advice.long.one_thread"))
    elif found.copies_little:
        if (threads := round(found.threads or 0)) > _MANY_THREADS:
            yield Advice(Message("advice.long.spinning", threads=threads), (f"-XX:ParallelGCThreads={_MANY_THREADS}",))
        yield _log_phases(jvm)
    elif jvm.traits.young_regions:
        yield from _shorter_young_pauses(jvm)
    elif jvm.traits.fixed_generations:
        yield use_g1(jvm, Message("advice.long.young"), cures=jvm.young_pause_s >= jvm.case.limits.long_pause_s)
        yield Advice(Message("advice.long.survivors"))


def _shorter_initial_mark(jvm: Jvm) -> Advices:
    """It scans the whole young generation."""
    yield Cure(Message("advice.long.initial_mark"), ("-XX:CMSWaitDuration=10000",))
    parallel = ("-XX:+CMSParallelInitialMarkEnabled",)
    # An older JVM would not start with the flag, and its log seldom names the update.
    if releases.PERMANENT_GENERATION.maybe(jvm.run.jdk_range):
        yield Advice(Message("advice.long.initial_mark.newer"), parallel)
    else:
        yield Cure(Message("advice.threads.all"), parallel)


def _shorter_young_pauses(jvm: Jvm) -> Advices:
    """G1 sizes eden by how much survived before, so a burst of survivors catches it with a large one."""
    if jvm.flags_known and jvm.may_have(*flag_families.YOUNG_FLOOR):
        yield Cure(Message("advice.goal.free"), remove=flag_families.YOUNG_LIMITS)
    elif jvm.young > jvm.heap / 10:
        cap = size_flag("-XX:MaxNewSize=", jvm.young / 3)
        yield Cure(Message("advice.goal.cap", young=jvm.young), (cap,), flag_families.YOUNG_FLOOR)
    else:
        yield _log_phases(jvm)


def missed_goal(jvm: Jvm, found: facts.PauseGoal) -> Advices:
    young = found.young or jvm.young
    # G1 goes below G1NewSizePercent for no goal.
    smallest = jvm.heap * jvm.flags.number("G1NewSizePercent") / 100
    if jvm.flags_known and jvm.may_have(*flag_families.YOUNG_FLOOR):
        yield Cure(Message("advice.goal.free"), remove=flag_families.YOUNG_LIMITS)
    elif found.goal_s < _REACHABLE_GOAL_S:
        yield from looser_goal(jvm)
    elif young > 1.5 * smallest:
        cap = size_flag("-XX:MaxNewSize=", max(0.7 * young * found.goal_s / found.usual_s, smallest))
        yield Cure(Message("advice.goal.cap", young=young), (cap,), flag_families.YOUNG_FLOOR)
    else:
        yield Cure(Message("advice.goal.floor", young=young), ("-XX:G1NewSizePercent=1",))


def growth(jvm: Jvm, found: facts.PauseGrowth) -> Advices:
    if found.phase and found.phase != "roots":
        yield from dominant_phase(jvm, facts.DominantPhase(found.phase))
        return
    if jvm.run.format.print_flags:
        yield Advice(Message("advice.growth.strings"), ("-XX:+PrintStringTableStatistics",))
    else:
        yield Advice(Message("advice.growth.strings"), command="jcmd PID VM.stringtable")
    yield Advice(Message("advice.phase.roots")) if found.phase else _log_phases(jvm)


def single_threaded(jvm: Jvm, found: facts.SingleThreaded) -> Advices:
    if jvm.traits.single_threaded and (found.cpus or 2) < 2:
        yield Advice(Message("advice.threads.one_cpu"))
    elif jvm.traits.single_threaded:
        remove = flag_families.left_behind(jvm.flags if jvm.flags_known else None, jvm.run.collector, PARALLEL.name)
        yield Cure(Message("advice.threads.parallel"), (f"-XX:+{PARALLEL.flag}",), (*remove, "-XX:ParallelGCThreads"))
    elif found.pause_kind == "initial-mark":
        yield from _shorter_initial_mark(jvm)
    elif found.pause_kind == "remark":
        yield Cure(Message("advice.threads.all"), ("-XX:+CMSParallelRemarkEnabled",))
    elif found.pause_kind != "full" or jvm.setup.parallel_workers == 1 or jvm.flags.number("ParallelGCThreads") == 1:
        yield Cure(Message("advice.threads.all"), remove=("-XX:ParallelGCThreads", "-XX:ActiveProcessorCount"))
        yield Advice(Message("advice.long.one_thread"))
    elif jvm.traits.adapts_sizes:
        yield Cure(Message("advice.threads.all"), ("-XX:+UseParallelOldGC",))
    else:
        yield Advice(Message("advice.threads.full"))


def _log_phases(jvm: Jvm) -> Advice:
    return Advice(Message("advice.long.phases"), logging(jvm, "gc*,gc+phases=debug", "-XX:+PrintReferenceGC"))


def slow_safepoint(jvm: Jvm, found: facts.SlowSafepoint) -> Advices:
    timeout = ("-XX:+SafepointTimeout", f"-XX:SafepointTimeoutDelay={max(int(found.longest_s * 500), 10)}")
    yield Advice(Message("advice.reach.name"), timeout)
    if not jvm.flags.on("UseCountedLoopSafepoints") and not jvm.surely(releases.PERMANENT_GENERATION):
        strips = ("-XX:LoopStripMiningIter=1000",) if jvm.surely(releases.COUNTED_LOOP_SAFEPOINTS) else ()
        yield Cure(Message("advice.reach.loops"), ("-XX:+UseCountedLoopSafepoints", *strips))


def other_stops(jvm: Jvm, found: facts.OtherStops) -> Advices:
    if found.operation is None:
        flags = logging(jvm, "gc*,safepoint", "-XX:+PrintSafepointStatistics", "-XX:PrintSafepointStatisticsCount=1")
        yield Advice(Message("advice.stops.log"), flags)
    elif "RevokeBias" in found.operation:
        yield Cure(Message("advice.stops.bias"), ("-XX:-UseBiasedLocking",))
    else:
        tool = any(word in found.operation for word in ("Dump", "Threads", "Deadlock", "StackTrace", "Inspection"))
        yield Advice(Message("advice.stops.tool" if tool else "advice.stops.other", operation=found.operation))
