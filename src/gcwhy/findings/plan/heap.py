"""Advice where the heap, or a generation of it, has the wrong size."""

from gcwhy.analysis.columns import median
from gcwhy.findings import facts
from gcwhy.findings.finding import Advice
from gcwhy.findings.plan import Cure
from gcwhy.findings.plan.classes import CLASS_LOADERS, more_metaspace
from gcwhy.findings.plan.host import allocate_less, fewer_threads, record
from gcwhy.findings.plan.jvm import YOUNG_GROWTH, Advices, Jvm, Room, size_flag
from gcwhy.findings.plan.pauses import use_g1
from gcwhy.hotspot import flag_families
from gcwhy.hotspot.flags import round_size
from gcwhy.messages import Message

_BEARABLE_SHARE = 0.025  # of the time, in young pauses
_DUMP_ON_ERROR = Advice(Message("advice.dump_on_error"), ("-XX:+HeapDumpOnOutOfMemoryError",))


def leak(jvm: Jvm, found: facts.Leak) -> Advices:
    yield record(jvm, Message("advice.leak.record"), "--leak")
    if found.loading:
        yield Room(old=True, cures=False)
    elif found.sure:
        yield Advice(Message("advice.leak.delays"))
    yield _DUMP_ON_ERROR


def undecided_leak(jvm: Jvm, found: facts.UndecidedLeak) -> Advices:
    yield Advice(Message("advice.leak.collect"), command="jcmd PID GC.run")


def crowded(jvm: Jvm, found: facts.CrowdedHeap) -> Advices:
    yield Room(old=True)
    yield Advice(Message("advice.keep_less"), command="jcmd PID GC.class_histogram")


def resizing(jvm: Jvm, found: facts.Resizing) -> Advices:
    yield Room(start=True)


def oversized(jvm: Jvm, found: facts.Oversized) -> Advices:
    size = max(5 * found.live, found.committed / 4)
    text = Message("advice.heap.smaller", saved=found.committed - round_size(size))
    yield Advice(text, (size_flag("-Xms", size), size_flag("-Xmx", size)), flag_families.YOUNG_SIZE)


def out_of_memory(jvm: Jvm, found: facts.OutOfMemory) -> Advices:
    match found.shortage:
        case "heap":
            # The log cannot show how much more the program wanted.
            yield from (Room(old=True, heap=2 * jvm.heap), _DUMP_ON_ERROR)
        case "classes":
            yield from (more_metaspace(jvm), CLASS_LOADERS)
        case "direct":
            yield Cure(Message("advice.oom.direct.explicit"), remove=("-XX:+DisableExplicitGC",))
            yield Advice(Message("advice.oom.direct"))
        case "threads":
            yield Advice(Message("advice.oom.threads"), command="jcmd PID Thread.print")
        case "array":
            yield Advice(Message("advice.oom.array"))
        case _:
            yield _DUMP_ON_ERROR


def full_collections(jvm: Jvm, found: facts.FullCollections) -> Advices:
    """A full collection takes as long as the live set is large; a larger heap only makes them rarer."""
    if found.often or not jvm.traits.routine_full:
        yield Room(old=True)
    if jvm.traits.routine_full and found.longest_s >= jvm.case.limits.long_pause_s:
        yield use_g1(jvm, Message("advice.full.long", live=jvm.live or None), cures=not found.often)


def early_promotion(jvm: Jvm, found: facts.EarlyPromotion) -> Advices:
    threshold = jvm.flags.number("MaxTenuringThreshold") if found.max_threshold is None else found.max_threshold
    # Few logs state the threshold, but most show what a young collection leaves in the survivor space.
    kept = median(jvm.case["young_after_bytes"][jvm.case.young])
    keeps_nothing = kept is not None and kept < found.young / 50
    if threshold <= 1 or jvm.flags.on("AlwaysTenure") or (keeps_nothing and not jvm.flags_known):
        yield Cure(Message("advice.young.ageing"), remove=flag_families.NO_AGEING)
    yield fewer_threads(jvm)
    yield Room(young=YOUNG_GROWTH)
    if keeps_nothing:
        yield Cure(Message("advice.young.survivors"), remove=flag_families.SURVIVOR_SIZES)


def overhead(jvm: Jvm, found: facts.Overhead) -> Advices:
    yield fewer_threads(jvm)
    yield Room(young=min(max(found.share / _BEARABLE_SHARE, YOUNG_GROWTH), 2 * YOUNG_GROWTH))
    yield allocate_less(jvm, jvm.summary.allocation_rate)
