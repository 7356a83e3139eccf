"""The flags that a run had, and the flags that it would have."""

import numpy as np

from gcwhy.analysis.columns import known
from gcwhy.errors import UsageError
from gcwhy.hotspot.flags import COLLECTORS, Flags, Value
from gcwhy.hotspot.policy.g1 import region_size, young_bounds
from gcwhy.hotspot.sizing import HEAP_ALIGNMENT, align_up, heap_extent, layout
from gcwhy.messages import Message
from gcwhy.model import Run
from gcwhy.prediction.history import History
from gcwhy.prediction.results import Refusal

_HEAP = ("MinHeapSize", "InitialHeapSize", "MaxHeapSize")
_YOUNG = ("NewSize", "MaxNewSize", "NewRatio")
_SHARED = (*_HEAP, *_YOUNG, "SurvivorRatio", "MaxTenuringThreshold", "AlwaysPreTouch")
_FREE = ("TargetSurvivorRatio", "MinHeapFreeRatio", "MaxHeapFreeRatio")
MODELLED = {
    "serial": (*_SHARED, *_FREE),
    "parallel": (
        *_SHARED,
        *("UseAdaptiveSizePolicy", "InitialSurvivorRatio", "MinSurvivorRatio", "InitialTenuringThreshold"),
        "GCTimeRatio",
    ),
    "g1": (
        *(*_SHARED, *_FREE, "GCTimeRatio", "MaxGCPauseMillis", "InitiatingHeapOccupancyPercent", "G1UseAdaptiveIHOP"),
        *("G1NewSizePercent", "G1MaxNewSizePercent", "G1ReservePercent", "G1HeapWastePercent", "G1HeapRegionSize"),
        *("G1MixedGCCountTarget", "G1MixedGCLiveThresholdPercent", "G1OldCSetRegionThresholdPercent"),
    ),
}
_SHARES_OF_MEMORY = {
    "MaxHeapSize": ("MaxRAMPercentage", "MaxRAMFraction", "MaxRAM"),
    "InitialHeapSize": ("InitialRAMPercentage", "InitialRAMFraction"),
}
_SHARES = {share for shares in _SHARES_OF_MEMORY.values() for share in shares}
_IDLE = ("Print", "Unlock", "HeapDump", "UseGCLog", "GCLog", "NumberOfGCLog")  # these change no collection


def modelled(flags: Flags, collector: str | None) -> Flags:
    names = MODELLED.get(collector or "", ())
    return Flags({name: value for name, value in flags.values.items() if name in names})


def _near(one: float, other: float) -> bool:
    return abs(one - other) <= 0.03 * max(one, other)


def _in_bytes(flags: Flags, memory: int | None) -> Flags:
    """With shares of physical memory turned into sizes."""
    sizes: dict[str, Value] = {}
    for name, shares in _SHARES_OF_MEMORY.items():
        if name not in flags and any(share in flags for share in shares) and (memory or "MaxRAM" in flags):
            extent = heap_extent(flags, memory or 0)
            sizes[name] = extent.maximum if name == "MaxHeapSize" else extent.initial
    return flags.merged(Flags(sizes))


def stated_flags(run: Run, was: Flags, jdk: int, notes: list[Message]) -> Flags:
    """What the log states, over what the user does."""
    setup = run.setup
    sizes = zip(_HEAP, (setup.heap_min_bytes, setup.heap_initial_bytes, setup.heap_max_bytes), strict=True)
    logged = Flags.parse(flag for flag in setup.flags if flag.startswith(("-XX:", "-Xm")))
    logged = logged.merged(Flags({name: size for name, size in sizes if size}))
    for name, value in was.values.items():
        seen = logged.values.get(name, value)
        if seen != value and name != "MinHeapSize" and not (name in _HEAP and _near(float(seen), float(value))):
            notes.append(Message("whatif.log_wins", given=was.spell(name), logged=logged.spell(name)))
    if was.collector not in (None, run.collector):
        raise UsageError(Message("whatif.other_log", given=was.collector, logged=run.collector))
    return _in_bytes(was.merged(logged), setup.memory_bytes).under(jdk, run.collector)


def completed(flags: Flags, run: Run, history: History, notes: list[Message]) -> Flags:
    """The flags, with those added that the sizes in the log give away."""
    given = flags
    steps = (_heap, _g1_young) if history.collector.young_regions else (_heap, _young, _survivors)
    for step in steps:
        flags = flags.merged(Flags(step(flags, history, not run.setup.flags)))
    most = run.pauses["max_tenuring_threshold"].drop_nulls()
    if len(most) and most[0] != flags.number("MaxTenuringThreshold"):
        flags = flags.merged(Flags({"MaxTenuringThreshold": most[0]}))
    found = {name: value for name, value in flags.values.items() if given.values.get(name) != value}
    if found.keys() - {"MinHeapSize"}:
        notes.append(Message("whatif.inferred", flags=" ".join(Flags(found).spelled())))
    return flags


def _heap(flags: Flags, history: History, _unlisted: bool) -> dict[str, Value]:
    g1, evacuated = history.collector.young_regions, history.evacuated
    committed = known((history.capacity if g1 else history.capacity - history.young_capacity)[evacuated])
    if not len(committed) or (not g1 and np.isnan(history.first_generations()).any()):
        raise Refusal(Message("whatif.no_sizes"))
    first = align_up(0.995 * (committed[0] if g1 else sum(history.first_generations())), HEAP_ALIGNMENT)
    largest = known(history.capacity[evacuated]).max()
    still = _near(committed.min(), committed.max()) and largest <= 1.05 * first
    if "MaxHeapSize" not in flags and not still:
        raise Refusal(Message("whatif.no_maximum"))
    most = flags.number("MaxHeapSize") if "MaxHeapSize" in flags else first
    if largest > 1.05 * align_up(most, HEAP_ALIGNMENT):
        raise UsageError(Message("whatif.above_maximum", given=most, logged=largest))
    initial = flags.number("InitialHeapSize") or (most if _near(first, most) else min(first, most))
    return {"MaxHeapSize": most, "InitialHeapSize": initial, "MinHeapSize": flags.number("MinHeapSize") or initial}


def _young(flags: Flags, history: History, unlisted: bool) -> dict[str, Value]:
    sizes = layout(flags, history.jdk, history.collector.name or "")
    fixed, young = sizes.heap.minimum == sizes.heap.maximum, int(sizes.heap.initial - history.first_generations()[1])
    if not unlisted or not (fixed or history.from_start) or young <= 0 or _near(sizes.young.initial, young):
        return {}
    grew = not fixed and np.nanmax(history.young_capacity) > young
    return {"NewSize": young} if grew else {"NewSize": young, "MaxNewSize": young}


def _survivors(flags: Flags, history: History, unlisted: bool) -> dict[str, Value]:
    found: dict[str, Value] = {}
    if not unlisted:
        return found
    capacities = known(history.young_capacity[history.evacuated])
    if history.collector.adapts_sizes:
        if "UseAdaptiveSizePolicy" not in flags and len(capacities) >= 12 and capacities.min() == capacities.max():
            found["UseAdaptiveSizePolicy"] = False
        if not history.from_start and flags.merged(Flags(found)).on("UseAdaptiveSizePolicy"):
            return found
    rows = np.flatnonzero(history.plain & ~history.forced & ~np.isnan(history.young_capacity))[:3]
    survivor = np.nanmin(history.survivor_capacity[rows], initial=np.inf)
    if np.nanmax(history.capacity) / 1000 < survivor < np.inf:
        ratio, sizes = (
            np.nanmax(history.young_capacity[rows]) / survivor - 1,
            layout(flags, history.jdk, history.collector.name or ""),
        )
        if abs(ratio / (sizes.eden / sizes.survivor) - 1) > 0.1:
            found["SurvivorRatio"] = max(1, round(float(ratio) - 0.2))
    return found


def _g1_young(flags: Flags, history: History, unlisted: bool) -> dict[str, Value]:
    found: dict[str, Value] = {}
    heap, region = heap_extent(flags), history.region
    if not unlisted:
        return found
    if history.region_known and region_size(flags, heap.initial, heap.maximum, history.jdk) != region:
        found["G1HeapRegionSize"] = region
    sizes = known(history.young_capacity[history.evacuated])
    if any(name in flags for name in _YOUNG) or not len(sizes):
        return found
    usual = float(np.sort(sizes)[len(sizes) * 3 // 4])
    bounds = young_bounds(flags, int(np.nanmax(history.capacity)) // region, region)
    unmoved = (abs(sizes - usual) <= region).mean() > 0.6 and sizes.max() <= usual + region
    began_so = not history.from_start or abs(sizes[0] - usual) <= region
    if unmoved and began_so and all(abs(usual / region - bound) > 0.5 + bound / 50 for bound in bounds):
        found |= {"NewSize": int(usual), "MaxNewSize": int(usual)}
    return found


def changed(current: Flags, new: Flags, run: Run, notes: list[Message]) -> Flags:
    """The current flags with the new ones over them."""
    if new.collector not in (None, run.collector):
        raise Refusal(Message("whatif.other_collector"))
    differing = Flags({name: value for name, value in new.values.items() if current.values.get(name) != value})
    sized = _in_bytes(new, run.setup.memory_bytes) if differing.values.keys() & _SHARES else new
    if differing.values.keys() & _SHARES and not sized.values.keys() & _SHARES_OF_MEMORY.keys():
        raise UsageError(Message("whatif.no_memory"))
    flags, read = current.merged(sized), (*MODELLED[run.collector or ""], *_SHARES, *COLLECTORS)
    if ignored := [new.spell(name) for name in differing.values if name not in read and not name.startswith(_IDLE)]:
        if modelled(flags, run.collector) == modelled(current, run.collector):
            raise Refusal(Message("whatif.only_unmodelled", flags=ignored))
        notes.append(Message("whatif.unmodelled", flags=ignored))
    initial, most = flags.number("InitialHeapSize"), flags.number("MaxHeapSize")
    if initial > most and "InitialHeapSize" not in sized:
        notes.append(Message("whatif.lower_initial", initial=initial, maximum=most))
        flags = flags.merged(Flags({"InitialHeapSize": most, "MinHeapSize": most}))
    if "NewRatio" in differing and "NewSize" in flags:
        notes.append(Message("whatif.size_beats_ratio"))
    elif "MaxHeapSize" in differing and "MaxNewSize" in flags and "MaxNewSize" not in new:
        notes.append(Message("whatif.young_stays", young=flags.number("MaxNewSize")))
    return flags
