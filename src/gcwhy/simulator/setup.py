"""From the user's flags to a JVM to simulate, with a note for each assumption and each flag that is not modelled."""

import re
from dataclasses import dataclass, replace

lazy import psutil

from gcwhy.errors import UsageError
from gcwhy.hotspot import releases
from gcwhy.hotspot.collectors import CMS, G1, PARALLEL, PARNEW, SERIAL, traits
from gcwhy.hotspot.flag_ergonomics import chosen_collector, has_compressed_oops, heap_limits
from gcwhy.hotspot.flags import COLLECTORS, Flags
from gcwhy.hotspot.policy.g1 import region_size
from gcwhy.hotspot.releases import RELEASES
from gcwhy.hotspot.sizing import Layout, heap_extent
from gcwhy.hotspot.startup import G1_STARTUP, STARTUP, Startup
from gcwhy.hotspot.validation import validated
from gcwhy.hotspot.xlog import Xlog
from gcwhy.messages import Message
from gcwhy.simulator.heap.base import Heap
from gcwhy.simulator.heap.cms import CmsHeap, ParNewHeap
from gcwhy.simulator.heap.g1.heap import G1Heap
from gcwhy.simulator.heap.narration import Mutator
from gcwhy.simulator.heap.parallel import ParallelHeap
from gcwhy.simulator.heap.serial import SerialHeap
from gcwhy.simulator.heap.spaces import ObjectLayout
from gcwhy.units import G, M

MAX_HEAP = 1024 * G
MAX_REGIONS = 32_768
HEAPS: dict[str | None, type[Heap]] = {
    SERIAL.name: SerialHeap,
    PARALLEL.name: ParallelHeap,
    PARNEW.name: ParNewHeap,
    CMS.name: CmsHeap,
    G1.name: G1Heap,
}
_MODELLED = {
    *COLLECTORS,
    *("MinHeapSize", "InitialHeapSize", "MaxHeapSize", "NewSize", "MaxNewSize", "NewRatio", "MaxRAM"),
    *(f"{which}RAM{unit}" for which in ("Min", "Initial", "Max") for unit in ("Percentage", "Fraction")),
    *("SurvivorRatio", "InitialSurvivorRatio", "MinSurvivorRatio", "TargetSurvivorRatio", "PretenureSizeThreshold"),
    *("MaxTenuringThreshold", "InitialTenuringThreshold", "AlwaysTenure", "NeverTenure", "SoftRefLRUPolicyMSPerMB"),
    *("UseTLAB", "TLABSize", "MinTLABSize", "ResizeTLAB", "TLABWasteTargetPercent", "TLABRefillWasteFraction"),
    *("UseAdaptiveSizePolicy", "GCTimeRatio", "UseGCOverheadLimit", "ScavengeBeforeFullGC", "DisableExplicitGC"),
    *("MarkSweepDeadRatio", "MarkSweepAlwaysCompactCount", "UseMaximumCompactionOnSystemGC", "ParallelGCThreads"),
    *("YoungPLABSize", "OldPLABSize", "UseCompressedOops", "UseCompressedClassPointers", "ObjectAlignmentInBytes"),
    *("UseCompactObjectHeaders", "CompactStrings"),
    *("ActiveProcessorCount", "InitiatingHeapOccupancyPercent", "G1UseAdaptiveIHOP", "G1HeapRegionSize"),
    *("G1NewSizePercent", "G1MaxNewSizePercent", "G1ReservePercent", "G1HeapWastePercent", "G1MixedGCCountTarget"),
    *("G1MixedGCLiveThresholdPercent", "G1OldCSetRegionThresholdPercent", "G1UsePreventiveGC"),
    *("CMSInitiatingOccupancyFraction", "UseCMSInitiatingOccupancyOnly", "CMSBootstrapOccupancy", "CMSTriggerRatio"),
    *("CMSWaitDuration", "CMSMaxAbortablePrecleanTime", "CMSYoungGenPerWorker", "CMSParallelRemarkEnabled"),
    *("CMSScheduleRemarkEdenSizeThreshold", "CMSScheduleRemarkEdenPenetration", "CMSClassUnloadingEnabled"),
    *("PrintGC", "PrintGCDetails", "PrintGCTimeStamps", "PrintGCDateStamps", "PrintHeapAtGC", "PrintGCCause"),
    *("PrintTenuringDistribution", "DoEscapeAnalysis", "EliminateAllocations", "ThreadStackSize"),
}
# These change nothing on a simulated heap, or in its log.
_HARMLESS = re.compile(
    r"Unlock|IgnoreUnrecognized|HeapDump|ErrorFile|Shenandoah|Z[A-Z]|ConcGC|Tiered|CICompiler|ReservedCodeCache"
    r"|AlwaysPreTouch|UseLargePages|UseBiasedLocking|MaxDirectMemory|ExplicitGCInvokes|UseContainer|ShowCodeDetails"
)
_LOGGED_TAGS = {
    "gc",
    "start",
    "heap",
    "age",
    "phases",
    "promotion",
    "metaspace",
    "cpu",
    "init",
    "exit",
    "marking",
    "task",
}
_UNMODELLED_OPTIONS = ("-Xshare", "-verbose:class")


@dataclass(frozen=True)
class Jvm:
    jdk: int
    collector: str
    flags: Flags
    layout: Layout
    objects: ObjectLayout
    startup: Startup
    notes: tuple[Message, ...]

    def create_heap(self, mutator: Mutator) -> Heap:
        return HEAPS[self.collector](self.flags, self.layout, self.jdk, self.startup, mutator)


def configure(given: Flags, jdk: int | None, startup_used: int | None, startup_live: int | None) -> Jvm:
    notes = []
    if jdk is not None and jdk not in RELEASES:
        raise UsageError(Message("setup.unknown_jdk", jdk=jdk, known=RELEASES))
    if jdk is None:
        jdk = 17 if any(option.split(":")[0] == "-Xlog" for option in given.options) else 8
        notes.append(Message("setup.note.jdk", jdk=jdk))
    if given.collector not in (None, *HEAPS):
        named = [given.spell(name) for name in COLLECTORS if given.on(name)]
        raise UsageError(Message("setup.other_collector", flags=named))
    flags = validated(given, jdk)
    collector = flags.collector or str(chosen_collector(jdk, None, None).name)
    if not flags.collector:
        notes.append(Message("setup.note.collector", collector=traits(collector).title, jdk=jdk))
    flags = flags.under(jdk, collector)
    sizes, memory = _sizes(flags, jdk, collector)
    if memory:
        notes.append(Message("setup.note.memory", memory=memory))
    if not traits(collector).turns_full and flags.number("PretenureSizeThreshold"):
        notes.append(Message("setup.note.pretenure", collector=traits(collector).title))
    if ignored := _unmodelled(flags, collector):
        notes.append(Message("setup.note.unmodelled", flags=ignored))
    if startup_used is None and any(option.startswith(("-javaagent", "-agent")) for option in flags.options):
        notes.append(Message("setup.note.agent"))
    startup = _startup(jdk, collector, sizes, startup_used, startup_live)
    return Jvm(jdk, collector, flags, sizes, _object_layout(flags, jdk, sizes), startup, tuple(notes))


def _sizes(flags: Flags, jdk: int, collector: str) -> tuple[Layout, int | None]:
    """With this machine's memory, where that played a part."""
    lay_out, memory = HEAPS[collector].lay_out, None
    sizes = lay_out(flags, jdk, G)
    if sizes != lay_out(flags, jdk, MAX_HEAP):
        memory = psutil.virtual_memory().total
        sizes = lay_out(flags, jdk, memory)
        if (most := heap_limits(flags, memory).maximum) < heap_extent(flags, memory).maximum:
            sizes = lay_out(flags.merged(Flags({"MaxHeapSize": most})), jdk, memory)
    heap = sizes.heap
    if heap.maximum > MAX_HEAP:
        raise UsageError(Message("setup.heap_too_large", limit=MAX_HEAP))
    if traits(collector).young_regions and heap.maximum > MAX_REGIONS * region_size(
        flags, heap.initial, heap.maximum, jdk
    ):
        raise UsageError(Message("setup.too_many_regions", limit=MAX_REGIONS))
    return sizes, memory


def _unmodelled(flags: Flags, collector: str) -> list[str]:
    can = traits(collector)

    def matters(name: str) -> bool:
        if name.endswith("MetaspaceSize"):  # the JVM's own classes would then start collections
            return flags.number(name) < 12 * M
        if name in ("UseParallelOldGC", "UseParNewGC"):
            return not flags.on(name)
        if name.endswith(("HeapFreeRatio", "MaxGCPauseMillis")):
            return can.adapts_sizes
        if name.startswith("G1") or "CMS" in name:
            return name not in _MODELLED and (can.young_regions if name.startswith("G1") else can.sweeps)
        return name not in _MODELLED and not _HARMLESS.match(name)

    options = [option for option in flags.options if option.startswith(_UNMODELLED_OPTIONS)]
    selections = (selection for selection in Xlog.of(flags).selections if selection.level != "off")
    options += [
        f"-Xlog:{'+'.join(sorted(s.tags)) or 'all'}" for s in selections if not {"gc"} <= s.tags <= _LOGGED_TAGS
    ]
    return [*(flags.spell(name) for name in flags.values if matters(name)), *options]


def _startup(jdk: int, collector: str, sizes: Layout, used: int | None, live: int | None) -> Startup:
    regional = traits(collector).young_regions
    plain = G1_STARTUP[jdk] if regional else STARTUP[jdk]
    # In a tiny heap the archive is not loaded, and its objects are made in eden.
    if plain.archived and (sizes.heap.maximum < 4 * M if regional else plain.archived > sizes.old_capacity):
        plain = replace(plain, used=STARTUP[17].used, live=STARTUP[17].live, archived=0)
    if used is None and live is None:
        return plain
    if used is None:
        used = max(plain.used, live or 0)
    if live is None:  # launches from an IDE keep about a quarter of what they add
        live = min(used, plain.live + max(0, used - plain.used) // 4)
    if not 0 <= live <= used:
        raise UsageError(Message("setup.live_above_used", live=live, used=used))
    if used > sizes.heap.maximum:
        raise UsageError(Message("setup.startup_too_large", heap=sizes.heap.maximum))
    return replace(plain, used=used, live=live, other_threads=0)


def _object_layout(flags: Flags, jdk: int, sizes: Layout) -> ObjectLayout:
    alignment = flags.number("ObjectAlignmentInBytes")
    if alignment.bit_count() != 1:
        raise UsageError(Message("setup.alignment"))
    narrow = has_compressed_oops(flags, sizes.heap.maximum)
    if flags.on("UseCompactObjectHeaders"):
        header, array_header = 8, 12
    elif flags.on("UseCompressedClassPointers") and (narrow or jdk in releases.CLASS_POINTERS_WITHOUT_OOPS):
        header, array_header = 12, 16
    else:
        header, array_header = 16, 20 if jdk in releases.TIGHT_ARRAY_HEADERS else 24
    return ObjectLayout(header, array_header, 4 if narrow else 8, alignment)
