"""From flags to generation sizes, for Serial and Parallel.

young = eden + two survivors        heap = young + old
Each generation starts at its initial size and may move between its minimum and its maximum.
"""

from dataclasses import dataclass

from gcwhy.errors import UsageError
from gcwhy.hotspot import releases
from gcwhy.hotspot.flags import Flags
from gcwhy.hotspot.startup import STARTUP
from gcwhy.messages import Message
from gcwhy.units import G, K, M

GRAIN = {"serial": 64 * K, "parallel": 512 * K}
HEAP_ALIGNMENT = 2 * M
ASSUMED_MEMORY = 16 * G
_DEFAULT_NEW_SIZE = 1_363_144
_DEFAULT_OLD_SIZE = 5_452_592


def align_down(size: float, grain: int) -> int:
    return int(size) // grain * grain


def align_up(size: float, grain: int) -> int:
    return align_down(int(size) + grain - 1, grain)


def clamp(size: int, low: int, high: int) -> int:
    return max(min(size, high), low)


@dataclass(frozen=True)
class Extent:
    minimum: int
    initial: int
    maximum: int


@dataclass(frozen=True)
class Layout:
    """`eden`, `survivor` and `old_capacity` are the capacities when `main` starts."""

    heap: Extent
    young: Extent
    old: Extent
    eden: int
    survivor: int
    old_capacity: int


def heap_extent(flags: Flags, memory: int = ASSUMED_MEMORY) -> Extent:
    """-Xms and -Xmx, or the shares of physical memory that stand in for them, on any collector."""
    memory = flags.number("MaxRAM") or memory

    def share(name: str) -> int:
        if f"{name}RAMFraction" in flags and f"{name}RAMPercentage" not in flags:
            return memory // max(1, flags.number(f"{name}RAMFraction"))
        return int(memory * float(flags.value(f"{name}RAMPercentage")) / 100)

    minimum, initial, maximum = (flags.number(f"{name}HeapSize") for name in ("Min", "Initial", "Max"))
    if not maximum:
        small = 130_862_280  # HotSpot's default MaxHeapSize
        maximum = max(initial, share("Min") if share("Min") < small else max(share("Max"), small))
    if maximum < (M if flags.jdk and flags.jdk in releases.ONE_MEGABYTE_HEAP else 2 * M):
        raise UsageError(Message("flags.heap_too_small", size=maximum))
    if align_up(initial, HEAP_ALIGNMENT) > align_up(maximum, HEAP_ALIGNMENT):
        raise UsageError(Message("flags.initial_above_maximum", initial=initial, maximum=maximum))
    if 0 < initial < M:
        raise UsageError(Message("flags.heap_too_small", size=initial))
    reasonable = min(_old_size(flags) + _new_size(flags), maximum)
    initial = initial or min(max(share("Initial"), reasonable, minimum), maximum)
    minimum = min(minimum or reasonable, initial)
    return Extent(*(align_up(size, HEAP_ALIGNMENT) for size in (minimum, initial, maximum)))


def layout(flags: Flags, jdk: int, collector: str, memory: int = ASSUMED_MEMORY) -> Layout:
    """`collector` is "serial" or "parallel"; `memory` matters only without -Xms or -Xmx."""
    grain = GRAIN[collector]
    heap = heap_extent(flags, memory)
    as_on_8 = jdk in releases.JDK_8_GENERATION_SIZING
    if as_on_8 and "MaxHeapSize" not in flags:
        needed = align_up(flags.number("NewSize") + _DEFAULT_OLD_SIZE, HEAP_ALIGNMENT)
        heap = Extent(heap.minimum, heap.initial, max(heap.maximum, needed))
    young = _young_on_8(flags, heap, grain) if as_on_8 else _young(flags, heap, grain, jdk)
    most = max(heap.maximum - young.maximum, grain)
    initial = clamp(heap.initial - young.initial, grain, most)
    least = grain if jdk in releases.OLD_MINIMUM_IGNORES_XMS else heap.minimum - young.minimum
    old = Extent(clamp(least, grain, initial), initial, most)
    if not as_on_8:  # young takes what old cannot, so that the two add up to -Xms
        young = Extent(young.minimum, clamp(heap.initial - old.initial, young.minimum, young.maximum), young.maximum)

    capacity = old.initial
    if collector == "serial":
        eden, survivor = serial_spaces(young.initial, young.maximum, flags.number("SurvivorRatio"), jdk)
    else:
        survivor = _part(young.initial, parallel_survivor_ratio(flags, "InitialSurvivorRatio"), grain)
        eden = young.initial - 2 * survivor
        archived = STARTUP[releases.nearest_release(jdk)].archived
        if capacity < archived:
            capacity = min(capacity + align_up(archived, grain), old.maximum)
    return Layout(heap, young, old, eden, survivor, capacity)


def serial_spaces(young: int, max_young: int, survivor_ratio: int, jdk: int) -> tuple[int, int]:
    """Eden and one survivor of a young generation of this size."""
    grain = GRAIN["serial"]
    survivor = _part(young, survivor_ratio + 2, grain)
    max_eden = max_young - 2 * _part(max_young, survivor_ratio + 2, grain)
    if jdk not in releases.JDK_8_GENERATION_SIZING and young - 2 * survivor > max_eden:
        survivor = align_up((young - max_eden) // 2, grain if jdk in releases.SERIAL_ALIGNS_SURVIVORS else 8)
    return young - 2 * survivor, survivor


def parallel_survivor_ratio(flags: Flags, name: str) -> int:
    """InitialSurvivorRatio or MinSurvivorRatio: young / survivor. An explicit SurvivorRatio sets both."""
    follows = "SurvivorRatio" in flags and name not in flags
    return max(3, flags.number("SurvivorRatio") + 2 if follows else flags.number(name))


def _new_size(flags: Flags) -> int:
    return flags.number("NewSize") or _DEFAULT_NEW_SIZE


def _old_size(flags: Flags) -> int:
    return flags.number("OldSize") or _DEFAULT_OLD_SIZE


def _part(size: int, parts: int, grain: int) -> int:
    return max(align_down(size // parts, grain), grain)


def _new_sizes(flags: Flags, new: int, heap: Extent, grain: int) -> tuple[int, int | None]:
    """NewSize and MaxNewSize, aligned and made to agree."""
    new = max(3 * grain, align_down(new, grain))
    if "MaxNewSize" not in flags:
        return new, None
    if flags.number("MaxNewSize") >= heap.maximum:
        return min(new, heap.maximum - grain), heap.maximum - grain
    return new, max(new, align_down(flags.number("MaxNewSize"), grain))


def _beside_old_size(flags: Flags, new: int, heap: Extent, grain: int) -> int:
    """NewSize, scaled down where it and OldSize exceed the heap."""
    wanted = new + align_down(_old_size(flags), grain)
    return new if wanted <= heap.maximum else max(3 * grain, align_down(new * (heap.maximum / wanted), grain))


def _young_on_8(flags: Flags, heap: Extent, grain: int) -> Extent:
    parts = flags.number("NewRatio") + 1
    asked, max_new = _new_sizes(flags, _new_size(flags), heap, grain)
    new = _beside_old_size(flags, asked, heap, grain)
    maximum = max_new or max(_part(heap.maximum, parts, grain), new)
    if heap.minimum == heap.maximum:
        return Extent(maximum, maximum, maximum)
    scaled = new != asked or flags.number("NewSize") >= heap.maximum
    minimum = new if "NewSize" in flags or scaled else max(_part(heap.minimum, parts, grain), new)
    initial = new if "NewSize" in flags and not scaled else max(_part(heap.initial, parts, grain), new)
    maximum = min(maximum, heap.maximum - grain)
    minimum = min(minimum, heap.minimum - grain, maximum)
    return Extent(minimum, clamp(min(initial, heap.initial - grain), minimum, maximum), maximum)


def _young(flags: Flags, heap: Extent, grain: int, jdk: int) -> Extent:
    parts = flags.number("NewRatio") + 1
    asked = min(_new_size(flags), heap.initial - grain)
    new, max_new = _new_sizes(flags, asked, heap, grain)
    if jdk in releases.OLD_SIZE_FLAG:
        new = _beside_old_size(flags, new, heap, grain)
    maximum = max_new or max(_part(heap.maximum, parts, grain), new)
    if heap.initial == heap.maximum:
        size = new if "NewSize" in flags else maximum
        return Extent(size if heap.minimum == heap.maximum else 3 * grain, size, size)
    if "NewSize" in flags:
        initial = min(maximum, new)
        return Extent(min(initial, heap.minimum - grain), initial, maximum)
    return Extent(3 * grain, clamp(_part(heap.initial, parts, grain), new, maximum), maximum)
