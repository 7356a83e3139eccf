"""What each collector can do. Code outside this package asks for a trait, never for a collector's name."""

from typing import NamedTuple

from gcwhy.hotspot.releases import Releases


class Collector(NamedTuple):
    name: str | None
    """As in `Run.collector`."""
    title: str | None
    flag: str | None = None
    """The -XX flag that selects it."""
    releases: Releases = Releases()

    collects: bool = True
    fixed_generations: bool = False
    """Eden, two survivors and an old generation, each one range of addresses with a limit of its own."""
    young_regions: bool = False
    """The young generation is a number of regions, chosen anew after each pause. Old may take all the rest."""
    humongous: bool = False
    """An object of half a region or more goes straight to old regions, and may start a collection."""

    routine_full: bool = False
    """A full pause is its only way to collect the old generation, so one is no sign of trouble."""
    marks_concurrently: bool = False
    """It finds what is live while the application runs, so what dies meanwhile floats to the next cycle."""
    moves_concurrently: bool = False
    """It also moves objects while the application runs. Its pauses are short, and its cycles do the freeing."""
    sweeps: bool = False
    """It frees old objects in place, so the old generation fragments."""
    dead_space: bool = False
    """A compaction leaves some garbage in place, up to MarkSweepDeadRatio of old, to move less."""
    scavenges_before_full: bool = False
    """It may run a young collection again, as the first step of a full one."""
    turns_full: bool = False
    """A young pause that cannot promote becomes a full one."""
    occupancy_flag: str | None = None
    """The flag for how full the old generation is when marking starts."""

    single_threaded: bool = False
    promotion_buffers: bool = False
    """Workers copy into private buffers, whose unfilled tails count as used."""
    adapts_sizes: bool = False
    """UseAdaptiveSizePolicy resizes the spaces, and sets the tenuring threshold, from measured times."""
    pause_goal: bool = False
    """It sizes each collection to meet MaxGCPauseMillis, which has a default."""

    stalls: bool = False
    """A thread that finds no free memory waits for the cycle, outside any pause."""
    paces: bool = False
    """It slows allocating threads down, and ends a cycle in a degenerated pause if that is not enough."""
    concurrent_explicit: bool = False
    """ExplicitGCInvokesConcurrent turns System.gc() into a concurrent cycle."""
    compressed_oops: bool = True
    """References take 4 bytes in a heap under 32 GB."""

    @property
    def marks_old_concurrently(self) -> bool:
        """Young pauses do the copying, and concurrent cycles look after the old generation."""
        return self.marks_concurrently and not self.moves_concurrently


SERIAL = Collector(
    "serial",
    "Serial",
    "UseSerialGC",
    fixed_generations=True,
    routine_full=True,
    dead_space=True,
    turns_full=True,
    single_threaded=True,
)
PARALLEL = Collector(
    "parallel",
    "Parallel",
    "UseParallelGC",
    fixed_generations=True,
    routine_full=True,
    scavenges_before_full=True,
    promotion_buffers=True,
    adapts_sizes=True,
)
PARNEW = Collector(
    "parnew",
    "ParNew",
    "UseParNewGC",
    Releases(last=8),
    fixed_generations=True,
    routine_full=True,
    dead_space=True,
    turns_full=True,
    promotion_buffers=True,
)
"""With Serial Old. A log of it reads as Serial's."""
CMS = Collector(
    "cms",
    "CMS",
    "UseConcMarkSweepGC",
    Releases(last=13),
    fixed_generations=True,
    marks_concurrently=True,
    sweeps=True,
    turns_full=True,
    occupancy_flag="CMSInitiatingOccupancyFraction",
    concurrent_explicit=True,
)
G1 = Collector(
    "g1",
    "G1",
    "UseG1GC",
    young_regions=True,
    humongous=True,
    marks_concurrently=True,
    occupancy_flag="InitiatingHeapOccupancyPercent",
    pause_goal=True,
    concurrent_explicit=True,
)
ZGC = Collector(
    "zgc",
    "ZGC",
    "UseZGC",
    Releases(11),
    marks_concurrently=True,
    moves_concurrently=True,
    stalls=True,
    compressed_oops=False,
)
SHENANDOAH = Collector(
    "shenandoah",
    "Shenandoah",
    "UseShenandoahGC",
    Releases(8),  # in 12 upstream, and backported to 8 and 11
    marks_concurrently=True,
    moves_concurrently=True,
    paces=True,
    concurrent_explicit=True,
)
EPSILON = Collector("epsilon", "Epsilon", "UseEpsilonGC", Releases(11), collects=False)

COLLECTORS = {each.name: each for each in (SERIAL, PARALLEL, CMS, G1, ZGC, SHENANDOAH, EPSILON)}
_OTHERS = {each.name: each for each in (PARNEW, Collector("native-serial", "GraalVM Serial"))}


def traits(name: str | None) -> Collector:
    """An unknown collector, or another VM's, is credited with nothing. OpenJ9's policies keep their spelling."""
    return COLLECTORS.get(name) or _OTHERS.get(name) or Collector(name, name)
