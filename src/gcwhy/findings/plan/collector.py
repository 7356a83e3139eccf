"""Advice where a concurrent collector fails, falls behind or works in vain."""

import math
from dataclasses import replace

from gcwhy.analysis.columns import median
from gcwhy.analysis.limits import old_limit
from gcwhy.findings import facts
from gcwhy.findings.finding import Advice
from gcwhy.findings.plan import Cure
from gcwhy.findings.plan.host import allocate_less, record
from gcwhy.findings.plan.jvm import Advices, Jvm, Room, size_flag
from gcwhy.findings.plan.pauses import use_g1
from gcwhy.hotspot import flag_families, releases
from gcwhy.hotspot.causes import G1_HUMONGOUS
from gcwhy.hotspot.flags import spell_size
from gcwhy.messages import Message
from gcwhy.units import M

_FEWEST_REGIONS = 128  # with fewer, copying the objects does more harm than their being humongous
_CROWDED = 0.4  # the live set's share of a G1 heap: marking starts at 45%, so from here on it hardly stops
_OCCUPANCY_FLAGS = ("-XX:InitiatingHeapOccupancyPercent", "-XX:-G1UseAdaptiveIHOP")


def _start_marking_at(jvm: Jvm, key: str, percent: int) -> Advice:
    flags = [f"-XX:{jvm.traits.occupancy_flag}={percent}"]
    if jvm.traits.sweeps:
        flags.append("-XX:+UseCMSInitiatingOccupancyOnly")
    return Cure(Message(key, share=percent / 100), tuple(flags))


def humongous(jvm: Jvm, found: facts.Humongous) -> Advices:
    """Regions of over twice the objects' size. Few logs state that size; then eight times the present is a fair try."""
    case = jvm.case
    # Such an object starts a collection only once the heap is 45% full, unless a flag says otherwise.
    used = median((case["heap_after_bytes"] / case["heap_capacity_bytes"])[case.having("cause", G1_HUMONGOUS)])
    told_to = jvm.flags.number("InitiatingHeapOccupancyPercent") < 30
    if told_to or (used and used < 0.3 and not jvm.flags_known):
        yield Cure(Message("advice.cycles.default"), remove=_OCCUPANCY_FLAGS)
    region, size = found.region, found.object_size
    wanted = 2 ** math.ceil(math.log2(2 * size + 1)) if size else 8 * region
    allowed = 512 * M if jvm.surely(releases.G1_LARGE_REGIONS) else 32 * M
    largest = min(allowed, 2 ** math.floor(math.log2(max(jvm.heap / _FEWEST_REGIONS, 1))))
    chosen = int(min(wanted, largest))
    if (size and wanted > largest) or chosen < (2 if size else 4) * region:
        yield Room(heap=max(2 * jvm.heap, 4 * jvm.live), cures=not told_to)
    else:
        text = Message("advice.humongous.regions", region=region, half=chosen // 2)
        yield Cure(text, (f"-XX:G1HeapRegionSize={spell_size(chosen)}",))
        yield Room(old=True) if jvm.live > _CROWDED * jvm.heap else None
    yield record(jvm, Message("advice.humongous.code"))


def evacuation_failure(jvm: Jvm, found: facts.EvacuationFailure) -> Advices:
    """Either eden has taken the regions that its survivors need, or the old generation has."""
    large_young, crowded = found.young >= jvm.heap / 4, jvm.live > _CROWDED * jvm.heap
    if crowded or not large_young:
        yield Room(old=True)
    if large_young and crowded:
        yield Cure(Message("advice.evacuation.free", young=found.young), remove=flag_families.YOUNG_LIMITS)
    elif large_young:
        # A smaller eden means more pauses, which only pays where the failures end in full collections.
        grows = not jvm.case.forced_full.any() and jvm.fitting_heap >= 1.5 * jvm.heap
        cap = size_flag("-XX:MaxNewSize=", found.young if grows else min(jvm.heap / 4, 0.6 * found.young))
        yield Cure(Message("advice.evacuation.cap", young=found.young), (cap,), flag_families.YOUNG_FLOOR)
        yield Room(old=True, cures=grows)
    if jvm.flags.number("InitiatingHeapOccupancyPercent") > 60 or (found.marks_late and not jvm.flags_known):
        yield Cure(Message("advice.evacuation.earlier"), remove=_OCCUPANCY_FLAGS)
    if jvm.flags.number("G1ReservePercent") < 10:
        yield Cure(Message("advice.evacuation.reserve"), remove=("-XX:G1ReservePercent",))


def _live_share_of_old(jvm: Jvm) -> float:
    return jvm.live / (old_limit(jvm.run) or math.inf)


def concurrent_mode_failure(jvm: Jvm, found: facts.ConcurrentModeFailure) -> Advices:
    occupancy = _live_share_of_old(jvm)
    # Below the live set, cycles would run without end.
    percent = 5 * round(20 * max(1.2 * occupancy, min(0.7, (found.starts_at or 1) - 0.15)))
    earlier = 30 <= percent <= 100 * (found.starts_at or 0.9) - 5
    if earlier:
        yield _start_marking_at(jvm, "advice.cycles.earlier", percent)
    yield Room(old=True, cures=not earlier or occupancy > _CROWDED or (found.starts_at or 1) < 0.8)


def promotion_failure(jvm: Jvm, found: facts.PromotionFailure) -> Advices:
    # Where most of the old generation is garbage that nothing has swept, more of it would not help.
    percent = 5 * math.floor(20 * ((found.occupancy or 0) - 0.15))
    trigger = jvm.flags.number("CMSInitiatingOccupancyFraction")
    if found.fragmented and percent >= max(150 * _live_share_of_old(jvm), 30) and not 0 <= trigger <= percent:
        yield _start_marking_at(jvm, "advice.fragmented.earlier", percent)
    else:
        yield Room(old=True)
    if found.fragmented:
        yield use_g1(jvm, Message("advice.fragmented"), cures=False)


def futile_cycles(jvm: Jvm, found: facts.FutileCycles) -> Advices:
    least, most = (70, 85) if jvm.traits.sweeps else (45, 70)
    percent = max(5 * math.ceil(20 * found.occupancy) + 15, least)
    if found.above_trigger:
        yield _start_marking_at(jvm, "advice.cycles.later", min(percent, most))
        yield Room(old=True) if percent > most else None
        return
    # Then a flag starts them, or CMS's own estimates do, or class metadata that it does not unload.
    if jvm.traits.sweeps:
        cure = _start_marking_at(jvm, "advice.cycles.only", min(percent, most))
        yield replace(cure, remove=("-XX:CMSTriggerInterval", *flag_families.INCREMENTAL_CMS))
        yield Advice(Message("advice.cycles.classes"), command="jstat -gc PID")
    else:
        yield Cure(Message("advice.cycles.default"), remove=(*_OCCUPANCY_FLAGS, "-XX:G1PeriodicGCInterval"))


def incremental_cms(jvm: Jvm, found: facts.IncrementalCms) -> Advices:
    yield Cure(Message("advice.incremental"), remove=flag_families.INCREMENTAL_CMS)


def preventive(jvm: Jvm, found: facts.Preventive) -> Advices:
    yield Cure(Message("advice.preventive"), ("-XX:-G1UsePreventiveGC",))


def stalls(jvm: Jvm, found: facts.Stalls) -> Advices:
    setup = jvm.setup
    yield Room(heap=max(3 * jvm.live, 2 * jvm.heap, min(2 * found.needed, 2.5 * jvm.heap)))
    if jvm.traits.stalls and not setup.generational and jvm.surely(releases.ZGC_GENERATIONAL_BY_FLAG):
        yield Cure(Message("advice.stall.generational"), ("-XX:+ZGenerational",))
    if setup.cpus and (now := setup.concurrent_workers):
        # Shenandoah refuses more concurrent threads than parallel ones.
        threads = min(2 * now, setup.cpus // 2, setup.parallel_workers or setup.cpus)
        if threads > now:
            text = Message("advice.stall.threads", now=now, cpus=setup.cpus)
            yield Cure(text, (f"-XX:ConcGCThreads={threads}",))
    yield allocate_less(jvm, found.rate or jvm.summary.allocation_rate)


def gc_locker(jvm: Jvm, found: facts.GcLocker) -> Advices:
    # Only releases that have the flag print the warning.
    if found.gave_up:
        yield Cure(Message("advice.locker.retry"), ("-XX:GCLockerRetryAllocationCount=100",))
    yield Advice(Message("advice.locker.g1" if jvm.traits.young_regions else "advice.locker.code"))
