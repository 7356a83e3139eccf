"""The flags that a run had: those that the log or the user states, and those that the log's sizes give away."""

import sys

import numpy as np

from gcwhy.analysis.columns import Numbers, known, median, numbers
from gcwhy.errors import UsageError
from gcwhy.findings.plan.known import known_flags, release_of
from gcwhy.hotspot.flags import Flags, Value
from gcwhy.hotspot.policy.g1 import region_size, young_bounds
from gcwhy.hotspot.sizing import HEAP_ALIGNMENT, Layout, align_up, heap_extent, layout
from gcwhy.messages import Message
from gcwhy.model import Run
from gcwhy.prediction import refusals
from gcwhy.prediction.history import History
from gcwhy.prediction.threads import collector_of
from gcwhy.units import G, M

COMPRESSED_LIMIT = 32 * G
HEAP = ("MinHeapSize", "InitialHeapSize", "MaxHeapSize")
YOUNG = ("NewSize", "MaxNewSize", "NewRatio")
SHARES_OF_MEMORY = {
    "MaxHeapSize": ("MaxRAMPercentage", "MaxRAMFraction", "MaxRAM"),
    "InitialHeapSize": ("InitialRAMPercentage", "InitialRAMFraction"),
}
_SHARED = (
    *(*HEAP, *YOUNG, "SurvivorRatio", "MaxTenuringThreshold"),
    *("AlwaysPreTouch", "DisableExplicitGC", "MetaspaceSize"),
)
_FREE = ("TargetSurvivorRatio", "MinHeapFreeRatio", "MaxHeapFreeRatio")
_THREADS = ("ParallelGCThreads", "ActiveProcessorCount")
_CONCURRENT = (*_THREADS, "ConcGCThreads", "ExplicitGCInvokesConcurrent")
MODELLED: dict[str | None, tuple[str, ...]] = {
    "serial": (*_SHARED, *_FREE),
    "parallel": (
        *(*_SHARED, *_THREADS, "GCTimeRatio"),
        *("UseAdaptiveSizePolicy", "InitialSurvivorRatio", "MinSurvivorRatio", "InitialTenuringThreshold"),
    ),
    "cms": (*_SHARED, *_FREE, *_CONCURRENT, "CMSInitiatingOccupancyFraction"),
    "g1": (
        *(*_SHARED, *_FREE, *_CONCURRENT, "GCTimeRatio", "MaxGCPauseMillis"),
        *("InitiatingHeapOccupancyPercent", "G1UseAdaptiveIHOP"),
        *("G1NewSizePercent", "G1MaxNewSizePercent", "G1ReservePercent", "G1HeapWastePercent", "G1HeapRegionSize"),
        *("G1MixedGCCountTarget", "G1MixedGCLiveThresholdPercent", "G1OldCSetRegionThresholdPercent"),
    ),
    "zgc": (*HEAP, "ConcGCThreads", "ActiveProcessorCount", "ZGenerational"),
}


def modelled(flags: Flags, collector: str | None) -> Flags:
    names = MODELLED.get(collector, ())
    return Flags({name: value for name, value in flags.values.items() if name in names})


def generations(flags: Flags) -> Layout:
    """CMS lays its generations out as Serial does."""
    return layout(flags, flags.jdk or 0, "parallel" if collector_of(flags).adapts_sizes else "serial")


def lists_all(run: Run) -> bool:
    """JDK 8's header has every flag that was set."""
    return bool(run.setup.flags) and run.format.print_flags


def _near(one: float, other: float) -> bool:
    return abs(one - other) <= 0.03 * max(one, other)


def stated_flags(run: Run, was: Flags, notes: list[Message]) -> Flags:
    """What the log states, over what the user does."""
    setup, jdk = run.setup, release_of(run)
    if was.collector not in (None, run.collector):
        raise UsageError(Message("whatif.other_log", given=was.collector, logged=run.collector))
    sizes = zip(HEAP, (setup.heap_min_bytes, setup.heap_initial_bytes, setup.heap_max_bytes), strict=True)
    logged = known_flags(run).merged(Flags({name: size for name, size in sizes if size}))
    for name, value in was.values.items():
        seen = logged.values.get(name, value)
        if seen != value and name != "MinHeapSize" and not (name in HEAP and _near(float(seen), float(value))):
            notes.append(Message("whatif.log_wins", given=was.spell(name), logged=logged.spell(name)))
    if run.jdk is None and not run.format.print_flags:
        notes.append(Message("whatif.assumed_jdk", jdk=jdk))
    return in_bytes(was.merged(logged), setup.memory_bytes).under(jdk, run.collector)


def in_bytes(flags: Flags, memory: int | None) -> Flags:
    """With shares of physical memory turned into sizes, where no size overrides them."""
    sizes: dict[str, Value] = {}
    for name, shares in SHARES_OF_MEMORY.items():
        if name not in flags and any(share in flags for share in shares) and (memory or "MaxRAM" in flags):
            unbounded = Flags({key: value for key, value in flags.values.items() if key not in HEAP[:2]})
            extent = heap_extent(unbounded, memory or 0)
            sizes[name] = extent.maximum if name == "MaxHeapSize" else extent.initial
    return flags.merged(Flags(sizes))


def completed(flags: Flags, run: Run, history: History) -> Flags:
    """The flags, with those added that the sizes in the log give away."""
    steps = (_heap, _g1_young) if history.collector.young_regions else (_heap, _young, _survivors, _occupancy)
    for step in (*steps, _threshold):
        flags = flags.merged(Flags(step(flags, run, history)))
    refusals.check_policy(flags, history)
    return flags


def inferences(stated: Flags, flags: Flags, history: History) -> list[Message]:
    found = {name: value for name, value in flags.values.items() if stated.values.get(name) != value}
    notes = []
    if "MaxHeapSize" in found and _changed_size(history):
        notes.append(Message("whatif.assumed_maximum", size=found.pop("MaxHeapSize")))
    if "MaxGCPauseMillis" in found:
        notes.append(Message("whatif.assumed_goal", goal=found.pop("MaxGCPauseMillis")))
    if found.get("MinHeapSize") != found.get("InitialHeapSize"):
        found.pop("MinHeapSize", None)
    if found:
        notes.append(Message("whatif.inferred", flags=" ".join(Flags(found).spelled())))
    return notes


def _changed_size(history: History) -> bool:
    capacity = known(history.capacity[history.evacuated])
    if history.collector.young_regions:
        return not _near(capacity.min(), capacity.max())
    old = known((history.capacity - history.young_capacity)[history.evacuated])
    return not _near(old.min(), old.max()) or bool(capacity.max() > 1.05 * sum(history.first_generations()))


def _young_sizes(history: History) -> Numbers:
    """With both survivor spaces, of which a logged capacity has one. They differ in size while Parallel adapts."""
    return np.sort(known((history.young_capacity + history.survivor_capacity)[history.evacuated]))


def _largest_heap(history: History) -> float:
    """The least -Xmx that allows the sizes in the log."""
    if history.collector.young_regions:
        return float(np.nanmax(history.capacity))
    sizes, old = _young_sizes(history), float(np.nanmax(history.capacity - history.young_capacity))
    young = max(sizes[len(sizes) * 9 // 10], np.nanmax(history.young_capacity))
    if young <= 1.05 * history.first_generations()[0]:  # it never grew, so a flag of its own holds it
        return float(young + old)
    parts = Flags().number("NewRatio") + 1
    return float(max(parts * young, old * parts / (parts - 1)))


def _smallest_heap(history: History) -> int:
    """Only without -Xms does a heap shrink below its first size. This is the least that it shows to be allowed."""
    if history.collector.young_regions:
        return int(np.nanmin(history.capacity))
    sizes = _young_sizes(history)
    smallest, shrank = sizes[len(sizes) // 50], sizes[len(sizes) // 50] < 0.8 * history.first_generations()[0]
    return align_up(smallest * (Flags().number("NewRatio") + 1), HEAP_ALIGNMENT) if shrank else sys.maxsize


def _heap(flags: Flags, run: Run, history: History) -> dict[str, Value]:
    regions, capacity = history.collector.young_regions, known(history.capacity[history.evacuated])
    if not len(capacity) or (not regions and np.isnan(history.first_generations()).any()):
        raise refusals.no_sizes(run)
    first = align_up((capacity[0] if regions else sum(history.first_generations())) - M, HEAP_ALIGNMENT)
    largest = max(align_up(_largest_heap(history) - M, HEAP_ALIGNMENT), first)
    most = flags.number("MaxHeapSize") or (largest if _changed_size(history) else first)
    if capacity.max() > 1.05 * align_up(most, HEAP_ALIGNMENT):
        raise UsageError(Message("whatif.above_maximum", given=most, logged=capacity.max()))
    initial = flags.number("InitialHeapSize") or (most if _near(first, most) else min(first, most))
    least = flags.number("MinHeapSize") or min(_smallest_heap(history), initial)
    least = initial if _near(least, initial) else least
    return {"MaxHeapSize": most, "InitialHeapSize": initial, "MinHeapSize": least}


def _young(flags: Flags, run: Run, history: History) -> dict[str, Value]:
    sizes = generations(flags)
    young, old = history.first_generations()
    fixed = sizes.heap.minimum == sizes.heap.maximum
    grew = not fixed and np.nanmax(history.young_capacity) > young
    if fixed or history.from_start:
        young = sizes.heap.initial - old
    if young <= 0 or "NewSize" in flags or (grew and not history.from_start) or _near(sizes.young.initial, young):
        return {}
    return {"NewSize": int(young)} if grew else {"NewSize": int(young), "MaxNewSize": int(young)}


def _survivors(flags: Flags, run: Run, history: History) -> dict[str, Value]:
    found: dict[str, Value] = {}
    if lists_all(run):
        return found
    capacities = known(history.young_capacity[history.evacuated])
    if history.collector.adapts_sizes:
        unmoved = len(capacities) >= 12 and capacities.min() == capacities.max()
        if unmoved and "UseAdaptiveSizePolicy" not in flags:
            found["UseAdaptiveSizePolicy"] = False
        if not history.from_start and flags.merged(Flags(found)).on("UseAdaptiveSizePolicy"):
            return found
    rows = np.flatnonzero(history.plain & ~history.forced & ~np.isnan(history.young_capacity))[:3]
    survivor = np.nanmin(history.survivor_capacity[rows], initial=np.inf)
    if 0 < survivor < np.inf and "SurvivorRatio" not in flags:
        if history.collector.adapts_sizes:  # the spaces keep their first sizes only for the first collection
            rows, survivor = rows[:1], history.survivor_capacity[rows[0]]
        ratio, sizes = np.nanmax(history.young_capacity[rows]) / survivor - 1, generations(flags)
        if abs(ratio / (sizes.eden / sizes.survivor) - 1) > 0.1:
            found["SurvivorRatio"] = max(1, round(float(ratio) - 0.2))
    return found


def _occupancy(flags: Flags, run: Run, history: History) -> dict[str, Value]:
    """How full old was when CMS began its cycles, which it may also do by its own statistics."""
    name = history.collector.occupancy_flag
    marks = run.pauses["number"].filter(run.pauses["kind"] == "initial-mark")
    if name is None or name in flags or len(marks) < 3:
        return {}
    rows = (history.number.searchsorted(numbers(marks)) - 1).clip(0)
    share = median(((history.heap_after - history.survivor) / (history.capacity - history.young_capacity))[rows])
    return {name: int(100 * share)} if share else {}


def _threshold(flags: Flags, run: Run, history: History) -> dict[str, Value]:
    most = run.pauses["max_tenuring_threshold"].drop_nulls()
    return {"MaxTenuringThreshold": most[0]} if len(most) and most[0] != flags.number("MaxTenuringThreshold") else {}


def _g1_young(flags: Flags, run: Run, history: History) -> dict[str, Value]:
    found: dict[str, Value] = {}
    heap, region = heap_extent(flags), history.region
    if lists_all(run):
        return found
    if history.region_known and region_size(flags, heap.initial, heap.maximum, history.jdk) != region:
        found["G1HeapRegionSize"] = region
    sizes = known(history.young_capacity[history.evacuated])
    if any(name in flags for name in YOUNG) or not len(sizes):
        return found
    usual = float(np.sort(sizes)[len(sizes) * 3 // 4])
    bounds = young_bounds(flags, int(np.nanmax(history.capacity)) // region, region)
    unmoved = (abs(sizes - usual) <= region).mean() > 0.6 and sizes.max() <= usual + region
    if unmoved and all(abs(usual / region - bound) > 0.5 + bound / 50 for bound in bounds):
        began_so = not history.from_start or abs(sizes[0] - usual) <= region
        found |= {"NewSize": int(usual), "MaxNewSize": int(usual)} if began_so else {"MaxNewSize": int(usual)}
    return found
