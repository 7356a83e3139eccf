"""Flags that do harm, undo each other, or do nothing. The `flags` finding and `gcwhy flags` both report these."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from gcwhy.hotspot import flag_families
from gcwhy.hotspot.collectors import G1, Collector
from gcwhy.hotspot.flag_table import find_flag
from gcwhy.hotspot.flags import COLLECTORS, Flags, spell_size
from gcwhy.hotspot.releases import Releases
from gcwhy.messages import Message
from gcwhy.units import G, M

WIDE_REFERENCES = (31 * G, 48 * G)
"""From 32 GB on, references take 8 bytes, so a heap between these sizes holds about as much as the lower."""

_SMALL_HEAP = 125 * M  # where MinRAMPercentage gives less than this, it decides

# Launcher options that still start a JVM, with a warning.
_OBSOLETE_OPTIONS = {"--illegal-access": Releases(17)}
_DEPRECATED_OPTIONS = {"-noverify": Releases(13), "-Xverify:none": Releases(13)}

Kind = Literal["refused", "harmful", "conflicting", "ignored", "deprecated"]


class Doubt(NamedTuple):
    """`add` and `remove` mend it."""

    kind: Kind
    text: Message
    add: tuple[str, ...] = ()
    remove: tuple[str, ...] = ()
    fatal: bool = False
    """The JVM will swap or be killed."""


class Setting(NamedTuple):
    """Where the flags apply. `heap` is the limit that they gave."""

    collector: Collector
    heap: int
    memory: int | None
    cpus: int | None
    workers: int | None


def largest_heap_in(memory: int, outside: float = 0) -> int:
    """Classes, code, threads and the collector's tables take a quarter of a small machine, and less of a large one.

    `outside` is what they were measured to take.
    """
    size = memory - max(min(memory // 4, 2 * G + memory // 10), 32 * M, int(1.1 * outside))
    step = 1 << max(size.bit_length() - 5, 21)
    return max(size // step * step, step)


def doubts(flags: Flags, setting: Setting) -> list[Doubt]:
    """The worst first. The flags are ones that the JVM accepts; without their `jdk`, none is called obsolete."""
    return [*_too_large(flags, setting), *_harmful(flags, setting), *_conflicts(flags, setting), *_idle(flags, setting)]


def _heap_of(size: int, flags: Flags) -> tuple[str, ...]:
    start = (f"-Xms{spell_size(size)}",) if flags.number("InitialHeapSize") > size or not flags.values else ()
    return (*start, f"-Xmx{spell_size(size)}")


def _too_large(flags: Flags, setting: Setting) -> Iterator[Doubt]:
    heap, memory = setting.heap, setting.memory
    if memory and heap > 0.9 * memory and memory - heap < 2 * G:
        key = "flag_doubts.over_memory" if heap >= memory else "flag_doubts.near_memory"
        text, fits = Message(key, heap=heap, memory=memory), largest_heap_in(memory)
        remove = flag_families.YOUNG_SIZE if flags.number("MaxNewSize") > fits / 2 else ()
        yield Doubt("harmful", text, _heap_of(fits, flags), remove, fatal=heap >= memory)
    elif setting.collector.compressed_oops and 32 * G <= heap < 44 * G and "ObjectAlignmentInBytes" not in flags:
        yield Doubt("harmful", Message("flag_doubts.wide_references", heap=heap), _heap_of(WIDE_REFERENCES[0], flags))


def _harmful(flags: Flags, setting: Setting) -> Iterator[Doubt]:
    collector, heap, _, cpus, workers = setting

    def without(key: str, *remove: str, **figures: object) -> Doubt:
        return Doubt("harmful", Message(f"flag_doubts.{key}", **figures), remove=remove)

    if flags.values.get("MaxTenuringThreshold") == 0 or flags.on("AlwaysTenure"):
        yield without("always_tenure", *flag_families.NO_AGEING)
    for name in ("UseTLAB", "ClassUnloading", "UseContainerSupport", "UseParallelOldGC"):
        if flags.values.get(name) is False and flag_families.is_read_by(name, collector.name):
            yield without(f"no_{name}", f"-XX:-{name}")
    for option in {"-Xint", "-Xnoclassgc"}.intersection(flags.options):
        yield without("interpreted" if option == "-Xint" else "no_ClassUnloading", option)
    if flags.values.get("SoftRefLRUPolicyMSPerMB") == 0:
        yield without("soft_references", "-XX:SoftRefLRUPolicyMSPerMB")
    if collector.single_threaded and heap >= 4 * G and (cpus or 0) >= 2:
        leaving = flag_families.left_behind(flags if flags.values else None, collector.name, G1.name)
        yield Doubt("harmful", Message("flag_doubts.serial", heap=heap, cpus=cpus), (f"-XX:+{G1.flag}",), leaving)
    if cpus and (workers or 0) > 2 * cpus:
        yield without("threads", "-XX:ParallelGCThreads", "-XX:ConcGCThreads", workers=workers, cpus=cpus)
    young = flags.number("MaxNewSize")
    if collector.young_regions and ("NewRatio" in flags or 0 < young == flags.number("NewSize")):
        yield without("g1_young", *flag_families.YOUNG_SIZE, "-XX:NewRatio")
    if collector.fixed_generations and heap and young > 0.85 * heap:
        yield without("no_old", *flag_families.YOUNG_SIZE, young=young, heap=heap)
    if collector.pause_goal and (goal := flags.number("MaxGCPauseMillis")) < 10:
        yield without("tight_goal", "-XX:MaxGCPauseMillis", goal=goal / 1000)
    if collector.sweeps and flags.on("CMSIncrementalMode"):
        yield without("incremental", *flag_families.INCREMENTAL_CMS)
    if collector.sweeps and flags.number("CMSInitiatingOccupancyFraction") > 92:  # the default
        yield Doubt("harmful", Message("flag_doubts.late_cycles"), ("-XX:CMSInitiatingOccupancyFraction=75",))


def _conflicts(flags: Flags, setting: Setting) -> Iterator[Doubt]:
    collector, memory = setting.collector, flags.number("MaxRAM") or setting.memory

    def beaten(loser: str, winner: str) -> Doubt:
        spelled = flags.spell(loser)
        return Doubt("conflicting", Message("flag_doubts.beaten", flag=spelled, by=winner), remove=(spelled,))

    for size, short in (("Max", "-Xmx"), ("Initial", "-Xms")):
        for name in (f"{size}RAMPercentage", f"{size}RAMFraction"):
            stated = flags.number(f"{size}HeapSize") if name in flags else 0
            # JDK 8 logs the size that it worked out as if it had been given.
            if stated and (not memory or abs(flags.share(name) * memory - stated) > 0.05 * stated):
                yield beaten(name, short + spell_size(stated))
    if "MaxRAMPercentage" in flags and "MaxHeapSize" not in flags and memory:
        share = float(flags.value("MaxRAMPercentage"))
        if memory * float(flags.value("MinRAMPercentage")) / 100 < _SMALL_HEAP and share != flags.value(
            "MinRAMPercentage"
        ):
            text = Message("flag_doubts.small_memory", flag=flags.spell("MaxRAMPercentage"), memory=memory)
            yield Doubt("ignored", text, (f"-XX:MinRAMPercentage={share}",))
    if "NewRatio" in flags and "MaxNewSize" in flags and "NewSize" in flags:
        yield beaten("NewRatio", flags.spell("MaxNewSize"))
    if flags.on("DisableExplicitGC") and flags.values.get("ExplicitGCInvokesConcurrent"):
        yield beaten("ExplicitGCInvokesConcurrent", "-XX:+DisableExplicitGC")._replace(
            remove=("-XX:+DisableExplicitGC",)
        )
    if "MetaspaceSize" in flags and flags.number("MetaspaceSize") > flags.number("MaxMetaspaceSize"):
        yield beaten("MetaspaceSize", flags.spell("MaxMetaspaceSize"))
    if collector.sweeps and "CMSInitiatingOccupancyFraction" in flags and not flags.on("UseCMSInitiatingOccupancyOnly"):
        yield Doubt("conflicting", Message("flag_doubts.occupancy"), ("-XX:+UseCMSInitiatingOccupancyOnly",))


def is_obsolete_option(option: str, jdk: int) -> bool:
    return jdk in _OBSOLETE_OPTIONS.get(option.partition("=")[0], ())


def _idle(flags: Flags, setting: Setting) -> Iterator[Doubt]:
    jdk, collector = flags.jdk, setting.collector
    for option in flags.options:
        if jdk and is_obsolete_option(option, jdk):
            yield Doubt("ignored", Message("flag_doubts.obsolete", flag=option, jdk=jdk), remove=(option,))
        elif jdk and jdk in _DEPRECATED_OPTIONS.get(option, ()):
            yield Doubt("deprecated", Message("flag_doubts.deprecated", flag=option, jdk=jdk), remove=(option,))
    for name, value in flags.values.items():
        flag, spelled = find_flag(name), flags.spell(name)
        if name == "InitialTenuringThreshold" and value == flags.values.get("MaxTenuringThreshold"):
            continue  # JDK 8 lowers it along with the maximum, and logs it as if it had been given.
        if jdk and flag and flag.ignored(jdk):
            yield Doubt("ignored", Message("flag_doubts.obsolete", flag=spelled, jdk=jdk), remove=(spelled,))
        elif collector.flag and value is not False and not flag_families.is_read_by(name, collector.name):
            text = Message("flag_doubts.other_collector", flag=spelled, collector=collector.title)
            yield Doubt("ignored", text, remove=(spelled,))
        elif jdk and flag and flag.deprecated(jdk):
            remove = () if name in COLLECTORS else (spelled,)
            yield Doubt("deprecated", Message("flag_doubts.deprecated", flag=spelled, jdk=jdk), remove=remove)
