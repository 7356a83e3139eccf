"""What the JVM chooses for its machine where no flag says otherwise."""

from gcwhy.hotspot import releases
from gcwhy.hotspot.collectors import G1, PARALLEL, SERIAL, Collector, traits
from gcwhy.hotspot.flags import Flags
from gcwhy.units import G, M
lazy from gcwhy.hotspot.sizing import Extent, heap_extent

_SERVER_MEMORY = 1792 * M
_G1_EVERYWHERE = releases.Releases(27)
_MEMORY_COUNTED = 128 * G  # MaxRAM's default
_LARGEST_DEFAULT_HEAP = 32_178_700_288  # what fits below 32 GB of addresses, from the 2 GB at which a heap starts
_LARGEST_NARROW_HEAP = 32 * G - 32 * M
# From 13, a share of memory that a flag asks for is given in full, even at the cost of compressed references.
_SHARES_BEAT_LIMITS = releases.Releases(13)
_SHARES = ("MaxRAM", *(f"{size}RAM{unit}" for size in ("Max", "Min", "Initial") for unit in ("Percentage", "Fraction")))


def chosen_collector(jdk: int, memory: int | None, cpus: int | None) -> Collector:
    """What is not known of the machine is taken to be ample."""
    is_server = (cpus or 2) >= 2 and (memory or _SERVER_MEMORY) >= _SERVER_MEMORY
    if not is_server and jdk not in _G1_EVERYWHERE:
        return SERIAL
    return G1 if jdk in releases.G1_IS_DEFAULT else PARALLEL


def default_workers(cpus: int) -> int:
    """ParallelGCThreads: one for each of the first eight CPUs, and five for every eight after those."""
    return min(cpus, 8) + max(cpus - 8, 0) * 5 // 8


def heap_limits(flags: Flags, memory: int) -> Extent:
    """`flags` are bound to a release and a collector."""
    in_full = (flags.jdk or releases.RELEASES[-1]) in _SHARES_BEAT_LIMITS and any(name in flags for name in _SHARES)
    heap = heap_extent(flags, memory if in_full else min(memory, _MEMORY_COUNTED))
    narrow = has_compressed_oops(flags, 0) and (not in_full or "UseCompressedOops" in flags)
    if "MaxHeapSize" in flags or not narrow:
        return heap
    most = max(_LARGEST_DEFAULT_HEAP * flags.number("ObjectAlignmentInBytes") // 8, flags.number("InitialHeapSize"))
    return Extent(*(min(size, most) for size in (heap.minimum, heap.initial, heap.maximum)))


def has_compressed_oops(flags: Flags, heap: int) -> bool:
    able = traits(flags.collector or flags.unnamed_collector).compressed_oops and flags.on("UseCompressedOops")
    return able and heap <= _LARGEST_NARROW_HEAP * flags.number("ObjectAlignmentInBytes") // 8
