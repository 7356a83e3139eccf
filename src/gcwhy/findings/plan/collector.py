"""Advice on how a collector divides the heap and times its work."""

import math
from dataclasses import replace

from gcwhy.analysis import summarize
from gcwhy.analysis.limits import old_limit
from gcwhy.findings import facts
from gcwhy.findings.finding import Advice
from gcwhy.findings.plan.heap import Advices, larger_heap, size_flag, tune, use_g1
from gcwhy.hotspot import releases
from gcwhy.hotspot.flags import parse_size, round_size, spell_size
from gcwhy.messages import Message
from gcwhy.model import Run
from gcwhy.units import M

_FEWEST_REGIONS = 128  # with fewer, copying the objects does more harm than their being humongous
_BEARABLE_SHARE = 0.025  # of the time, in young pauses


def _sizes(run: Run) -> tuple[int, int]:
    """The heap's limit and the live set."""
    summary = summarize(run)
    return summary.heap_limit_bytes or 0, summary.live_peak_bytes or summary.live_at_most_bytes or 0


def _start_marking_at(run: Run, percent: int) -> tuple[str, ...]:
    flag = f"-XX:{run.traits.occupancy_flag}={percent}"
    return (flag, "-XX:+UseCMSInitiatingOccupancyOnly") if run.traits.sweeps else (flag,)


def humongous(run: Run, found: facts.Humongous) -> Advices:
    """Regions of over twice the objects' size. Few logs state that size; then eight times the present is a fair try."""
    region, size = found.region, found.object_size
    wanted = 2 ** math.ceil(math.log2(2 * size + 1)) if size else 8 * region
    allowed = 512 * M if releases.G1_LARGE_REGIONS.surely(run.jdk_range) else 32 * M
    largest = min(allowed, 2 ** math.floor(math.log2(max(_sizes(run)[0] / _FEWEST_REGIONS, 1))))
    if (size and wanted > largest) or (chosen := int(min(wanted, largest))) < (2 if size else 4) * region:
        yield larger_heap(run, summarize(run).heap_peak_bytes)
    else:
        text = Message("advice.humongous.regions", region=region, half=chosen // 2)
        yield Advice(text, (f"-XX:G1HeapRegionSize={spell_size(chosen)}",))
    yield Advice(Message("advice.humongous.code"))


def evacuation_failure(run: Run, found: facts.EvacuationFailure) -> Advices:
    if found.young >= _sizes(run)[0] / 4:
        text = Message("advice.evacuation.young", young=found.young)
        yield Advice(text, remove=("-Xmn", "-XX:NewSize", "-XX:NewRatio"))
    yield (larger := larger_heap(run))
    yield Advice(Message("advice.evacuation.reserve"), ("-XX:G1ReservePercent=20",))
    yield tune(run, larger)


def concurrent_mode_failure(run: Run, found: facts.ConcurrentModeFailure) -> Advices:
    room = old_limit(run)
    # Below the live set, cycles would run without end.
    least = 1.2 * (summarize(run).live_bytes or 0) / room if room else 0
    percent = 5 * round(20 * max(least, min(0.7, (found.starts_at or 1) - 0.15)))
    if 30 <= percent <= 100 * (found.starts_at or 0.9) - 5:
        yield Advice(Message("advice.cms.earlier", share=percent / 100), _start_marking_at(run, percent))
    yield from (larger_heap(run), use_g1(run))


def promotion_failure(run: Run, found: facts.PromotionFailure) -> Advices:
    advice = [larger_heap(run), tune(run), use_g1(run) if run.traits.sweeps else None]
    yield from reversed(advice) if found.fragmented else advice


def early_promotion(run: Run, found: facts.EarlyPromotion) -> Advices:
    if found.max_threshold is not None and found.max_threshold <= 1:
        yield Advice(Message("advice.early.age"), ("-XX:MaxTenuringThreshold=6",))
    (heap, live), young, survivors = _sizes(run), found.young, found.promoted + found.survivor
    wanted = min(max(4 * young, 16 * survivors, heap / 8), heap / 2, heap - 2 * live)
    larger = None
    if wanted < 1.5 * young:
        larger = larger_heap(run)
        if larger and not run.traits.young_regions and larger.flags[-1].startswith("-Xmx"):
            # The old generation keeps its size, and the young one gets what is added.
            added = (parse_size(larger.flags[-1][4:]) or heap) - heap
            larger = replace(larger, flags=(*larger.flags, size_flag("-Xmn", min(young + added / 1.25, 4 * young))))
        yield larger
    elif run.traits.young_regions:
        percent = min(max(5 * round(20 * wanted / heap), 10), 50)
        flags = ("-XX:+UnlockExperimentalVMOptions", f"-XX:G1NewSizePercent={percent}", "-XX:SurvivorRatio=4")
        text = Message("advice.early.young", young=young, wanted=heap * percent / 100)
        yield Advice(text, flags, ("-Xmn", "-XX:MaxNewSize"))
    else:
        # A survivor space should be half empty with all that survives in it.
        size = round_size(wanted / 1.25)
        ratio = int(min(max(size / max(4 * survivors, 1) - 2, 2), 8))
        sizes = (size_flag("-Xmn", size), f"-XX:SurvivorRatio={ratio}")
        yield Advice(Message("advice.early.young", young=young, wanted=size), sizes)
    yield tune(run, larger)


def futile_cycles(run: Run, found: facts.FutileCycles) -> Advices:
    if (percent := 5 * math.ceil(20 * found.occupancy) + 10) <= (85 if run.traits.sweeps else 70):
        yield Advice(Message("advice.cycles.later", share=percent / 100), _start_marking_at(run, percent))
    yield larger_heap(run)


def stalls(run: Run, found: facts.Stalls) -> Advices:
    setup = run.setup
    if run.traits.stalls and not setup.generational and releases.ZGC_GENERATIONAL_BY_FLAG.surely(run.jdk_range):
        yield Advice(Message("advice.stall.generational"), ("-XX:+ZGenerational",))
    yield larger_heap(run, found.needed)
    if setup.cpus and (now := setup.concurrent_workers):
        # G1 and Shenandoah refuse more concurrent threads than parallel ones.
        threads = min(2 * now, setup.cpus // 2, setup.parallel_workers or setup.cpus)
        if threads > now:
            text = Message("advice.concurrent_threads", now=now, cpus=setup.cpus)
            yield Advice(text, (f"-XX:ConcGCThreads={threads}",))
    if rate := summarize(run).allocation_rate:
        yield Advice(Message("advice.stall.allocate_less", rate=rate))


def gc_locker(run: Run, found: facts.GcLocker) -> Advices:
    if found.gave_up and not releases.G1_PINS_REGIONS.maybe(run.jdk_range):
        flags = ("-XX:+UnlockDiagnosticVMOptions", "-XX:GCLockerRetryAllocationCount=32")
        yield Advice(Message("advice.locker.retry_more"), flags)
    yield Advice(Message("advice.locker.g1" if run.traits.young_regions else "advice.locker.code"))


def dominant_phase(run: Run, found: facts.DominantPhase) -> Advices:
    flag = None
    one_thread = run.traits.sweeps or not releases.PARALLEL_REFERENCES_BY_DEFAULT.maybe(run.jdk_range)
    if found.family == "references" and one_thread and not run.traits.single_threaded:
        flag = "-XX:+ParallelRefProcEnabled"
    elif found.family == "rescan":
        flag = "-XX:+CMSScavengeBeforeRemark"
    if flag and flag not in run.setup.flags:
        yield Advice(Message(f"advice.phase.{found.family}.flag"), (flag,))
    yield Advice(Message(f"advice.phase.{found.family}.fix"))


def long_pauses(run: Run, found: facts.LongPauses) -> Advices:
    if found.pause_kind == "initial-mark" and run.traits.sweeps:
        flags = ("-XX:+CMSParallelInitialMarkEnabled", "-XX:CMSWaitDuration=10000")
        yield Advice(Message("advice.long.initial_mark"), flags)
    elif run.traits.pause_goal:
        yield Advice(Message("advice.long.g1"))
    elif found.one_thread and found.pause_kind == "young" and not run.traits.single_threaded:
        yield Advice(Message("advice.long.one_thread"))
    yield from (use_g1(run), tune(run))


def overhead(run: Run, found: facts.Overhead) -> Advices:
    """A young pause costs what survives it, so half as many cost about half as much."""
    (heap, live), young = _sizes(run), found.young
    wanted = min(max(young * found.share / _BEARABLE_SHARE, heap / 8), heap / 2, heap - 2 * live)
    if run.traits.young_regions and young < min(heap / 4, (heap - live) / 3):
        yield Advice(Message("advice.overhead.g1"), remove=("-Xmn", "-XX:MaxNewSize", "-XX:MaxGCPauseMillis"))
    elif wanted < 1.5 * young or not young or run.traits.young_regions:
        yield larger_heap(run)
    else:
        yield Advice(Message("advice.overhead.young", young=young), (size_flag("-Xmn", wanted / 1.25),))
    yield from (tune(run), Advice(Message("advice.overhead.profile")))
