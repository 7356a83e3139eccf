"""Flags that do harm, undo each other, or no longer do anything."""

from collections.abc import Iterator
from typing import NamedTuple

from gcwhy.hotspot.collectors import Collector
from gcwhy.hotspot.flag_table import find_flag
from gcwhy.hotspot.flags import Flags, round_size, spell_size
from gcwhy.messages import Message
from gcwhy.units import G


class Doubt(NamedTuple):
    """`add` and `remove` mend it."""

    text: Message
    add: tuple[str, ...] = ()
    remove: tuple[str, ...] = ()
    fatal: bool = False


def doubts(
    flags: Flags, collector: Collector, heap: int, memory: int | None, cpus: int | None, workers: int | None
) -> Iterator[Doubt]:
    """The most harmful first."""
    if memory and heap > memory:
        fits = spell_size(round_size(memory * 0.6))
        text = Message("flag_doubts.over_memory", heap=heap, memory=memory)
        yield Doubt(text, (f"-Xms{fits}", f"-Xmx{fits}"), fatal=True)
    if flags.values.get("MaxTenuringThreshold") == 0 or flags.on("AlwaysTenure"):
        yield Doubt(Message("flag_doubts.always_tenure"), remove=("-XX:MaxTenuringThreshold", "-XX:+AlwaysTenure"))
    if not flags.on("UseTLAB"):
        yield Doubt(Message("flag_doubts.no_tlab"), remove=("-XX:-UseTLAB",))
    if 32 * G <= heap < 44 * G and collector.compressed_oops and "ObjectAlignmentInBytes" not in flags:
        yield Doubt(Message("flag_doubts.wide_references", heap=heap), ("-Xms31g", "-Xmx31g"))
    if collector.single_threaded and heap >= 4 * G and (cpus or 0) >= 2:
        yield Doubt(Message("flag_doubts.serial", heap=heap, cpus=cpus), ("-XX:+UseG1GC",), ("-XX:+UseSerialGC",))
    if cpus and (workers or 0) > 2 * cpus:
        yield Doubt(Message("flag_doubts.threads", workers=workers, cpus=cpus), remove=("-XX:ParallelGCThreads",))
    fixed_young = "NewRatio" in flags or ("NewSize" in flags and flags.value("MaxNewSize") == flags.value("NewSize"))
    if collector.young_regions and fixed_young:
        yield Doubt(Message("flag_doubts.g1_young"), remove=("-Xmn", "-XX:NewSize", "-XX:MaxNewSize", "-XX:NewRatio"))
    if collector.sweeps and "CMSInitiatingOccupancyFraction" in flags and not flags.on("UseCMSInitiatingOccupancyOnly"):
        yield Doubt(Message("flag_doubts.occupancy"), ("-XX:+UseCMSInitiatingOccupancyOnly",))
    if flags.on("DisableExplicitGC") and flags.on("ExplicitGCInvokesConcurrent"):
        yield Doubt(Message("flag_doubts.explicit"), remove=("-XX:+DisableExplicitGC",))
    for name in flags.values:
        if flags.jdk and (flag := find_flag(name)) and flag.ignored(flags.jdk):
            text = Message("flag_doubts.obsolete", flag=flags.spell(name), jdk=flags.jdk)
            yield Doubt(text, remove=(flags.spell(name),))
