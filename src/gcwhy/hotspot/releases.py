"""How HotSpot's behaviour differs by release. Code outside this package names a behaviour, never a number."""

from dataclasses import dataclass

RELEASES = (8, 11, 17, 21, 25)
"""Those that were measured on real JVMs."""

Span = tuple[int | None, int | None]
"""The oldest and newest release that can have written a log. None is an open end."""


@dataclass(frozen=True)
class Releases:
    """From `first` to `last`, both included. Ask `jdk in BEHAVIOUR`, or for a log `BEHAVIOUR.surely(run.jdk_range)`."""

    first: int = 0
    last: int = 999

    def __contains__(self, jdk: int) -> bool:
        return self.first <= jdk <= self.last

    def surely(self, span: Span) -> bool:
        return (span[0] or 0) in self and (span[1] or 999) in self

    def maybe(self, span: Span) -> bool:
        return (span[0] or 0) <= self.last and (span[1] or 999) >= self.first


def nearest_release(jdk: int) -> int:
    """The newest measured release that is not newer than `jdk`."""
    return max((release for release in RELEASES if release <= jdk), default=RELEASES[0])


# Logging
UNIFIED_LOGGING = Releases(9)
ASYNC_LOGGING = Releases(17)
VERSION_IN_LOG_HEADER = Releases(15)  # the gc,init lines
LOGS_CAPACITY_BEFORE = Releases(14)  # "DefNew: 5K(9K)->1K(9K) Eden: ...", not "DefNew: 5K->1K(9K)"
TERSE_HEAP_DUMPS = Releases(25)  # "DefNew" for "def new generation"; no metaspace; the tags gc,exit
DUMPS_OFFSET_THRESHOLD = Releases(last=22)  # a fourth address in the line for Serial's old space

# The runtime
PERMANENT_GENERATION = Releases(last=7)
ELASTIC_METASPACE = Releases(16)  # commits in small steps, and prints no "capacity"
COMPACT_STRINGS = Releases(9)
INDY_CONCATENATION = Releases(9)  # javac joins strings by invokedynamic, not through a StringBuilder
DETAILED_ARRAY_ERRORS = Releases(11)  # "Index 3 out of bounds for length 3"
DEQUE_GROWS_BY_HALF = Releases(9)  # ArrayDeque; it doubled before
LEAN_PRINTING = Releases(12)  # println allocates about 40 bytes a call, 80 before
CLASS_SPACE_WITHIN_METASPACE = Releases(8, 15)  # it is reserved as MaxMetaspaceSize less 8M
TLAB_PREFETCH_RESERVE = Releases(9)  # the last 576 bytes of a TLAB stay free for prefetching
ITERATIVE_ESCAPE_ANALYSIS = Releases(19)  # an object held only by one that does not escape is removed too
UNUSED_ALLOCATIONS_REMOVED = Releases(15)  # by C2, even without escape analysis
DETAILED_DIRECT_MEMORY_ERROR = Releases(13)
SHORT_THREAD_ERROR = Releases(11)  # "unable to create native thread"
COUNTED_LOOP_SAFEPOINTS = Releases(10)  # strip mining, on by default except with Serial, Parallel and CMS
CLASS_POINTERS_WITHOUT_OOPS = Releases(15)  # they stay compressed when references are not
TIGHT_ARRAY_HEADERS = Releases(23)  # elements follow the length without padding
HEAP_ENDS_AT_32G = Releases(9)  # before, the class space took the last gigabyte below it

# Serial and Parallel
JDK_8_GENERATION_SIZING = Releases(last=8)  # how -Xms, -Xmx and -Xmn combine was rewritten in 9
OLD_SIZE_FLAG = Releases(last=23)  # NewSize is scaled down to leave room for OldSize
ARCHIVED_HEAP_IN_OLD = Releases(18)  # the class data archive's objects are loaded straight into old
FULL_AFTER_UNMET_YOUNG = Releases(last=22)  # later, the last resort comes straight after such a young collection

# Serial, and CMS while it lasted
NESTED_FULL_PAUSE = Releases(last=12)  # a full collection after a young one shares its pause
SERIAL_LOGS_REFUSED_YOUNG = Releases(last=22)  # an unsafe young collection is begun and logged, and does nothing
SERIAL_FULL_WHEN_OLD_GROWS = Releases(last=22)
SERIAL_SAMPLES_FULL_PROMOTION = Releases(23)  # what a full collection moves to old enters the promotion estimate
SERIAL_ALIGNS_SURVIVORS = Releases(21)

# Parallel
SCAVENGE_BEFORE_FULL = Releases(last=22)
FULL_AFTER_SCAVENGE = Releases(last=16)  # `should_full_gc`; early updates of 17 still asked it
PARALLEL_ERGONOMICS_CAUSE = Releases(last=22)
PARALLEL_COUNTS_PRETENURED = Releases(last=8)  # objects placed straight in old enter the promotion estimate
PARALLEL_COUNTS_UNCOMMITTED_OLD = Releases(21)  # room for old to grow makes a young collection safe
OLD_MINIMUM_IGNORES_XMS = Releases(9, 16)  # so Parallel shrinks old below it (JDK-8329223)
ONE_MEGABYTE_HEAP = Releases(last=8)  # which is rounded up; later releases refuse less than two
PARALLEL_GROWS_OLD_IN_FULL = Releases(23)
PARALLEL_FORWARDING_FULL = Releases(23)  # the rewritten full collection: other phases, and a simpler dense prefix
PARALLEL_RESIZES_YOUNG_AFTER_FULL = Releases(9)
PARALLEL_CLASSIC_SIZING = Releases(last=25)  # the adaptive size policy is rewritten in 26
PARALLEL_JVM_ROOTS_FIRST = Releases(17, 21)  # the JVM's own objects usually win the race for the survivor space
PARALLEL_IDLE_WORKER_FILLS_PLAB = Releases(last=8)  # a second worker leaves a whole buffer unused; later, about half

# G1
G1_IS_DEFAULT = Releases(9)
G1_ADAPTIVE_IHOP = Releases(9)
G1_KEEPS_COPY_MARGIN = Releases(9)  # eden leaves room for twice what should survive
G1_SCALED_EXPANSION = Releases(9)  # the heap grows after four costly pauses, by how costly they were
G1_FILLS_HUMONGOUS_TAIL = Releases(9)  # so all of its regions count as used
G1_FULL_FOR_BUFFER = Releases(10)  # a TLAB that finds no room leads on to full collections, as an object does
G1_FULL_KEEPS_CAUSE = Releases(10, 16)  # that of the young pause before it
G1_PARALLEL_FULL = Releases(10)
G1_REBUILDS_REMEMBERED_SETS = Releases(11)  # between the remark and cleanup pauses
PARALLEL_REFERENCES_BY_DEFAULT = Releases(11)  # G1's ParallelRefProcEnabled
G1_RETAINS_EDEN_REGION = Releases(11)  # small requests go back to one that a large object left unfilled
G1_ARCHIVE_REGIONS = Releases(12, 20)  # pinned; later, archived objects lie in plain old regions
G1_RESIZES_AT_REMARK = Releases(12)
G1_MERGES_HEAP_ROOTS = Releases(14)  # a phase of the young pause
G1_PREDICTS_ONE_REGION_MORE = Releases(14)  # than eden has, when it sums up what should survive
G1_UPGRADES_CONCURRENT_START = Releases(14, 24)  # to a full collection, if it left no region free
G1_REGIONS_FROM_MAXIMUM = Releases(15)  # the region size follows -Xmx alone, and is rounded up
G1_UNDOES_MARKING = Releases(16)  # where the pause that began it freed enough humongous objects
G1_PRUNES_CANDIDATES = Releases(16)  # G1HeapWastePercent trims them beforehand, and leaves one mixed collection
G1_PREVENTIVE_COLLECTIONS = Releases(17, 19)  # eden ends once what should survive would just fit in the free regions
G1_COMPACTION_CAUSE = Releases(17)
G1_FULL_SKIPS_DENSE_REGIONS = Releases(17)
G1_SLOW_EVACUATION_FAILURE = Releases(last=17)
G1_LARGE_REGIONS = Releases(18)  # up to 512 MB; 32 MB before
G1_FAILURE_IN_TITLE = Releases(18)  # "(Evacuation Failure)" for the line "To-space exhausted"
G1_SCRUBS_REGIONS = Releases(20)  # with one mark bitmap, and renamed phases
G1_SIZES_EDEN_BEFORE_MIXED = Releases(20)  # before, a mixed pause had the smallest eden, and the reserve stayed whole
G1_MOVES_HUMONGOUS = Releases(21)  # in the last-resort full collection
G1_PINS_REGIONS = Releases(22)  # so JNI critical sections no longer hold collections off
G1_CHARGES_ARCHIVE_CARDS = Releases(20)  # dirtied at start-up, they shrink the first edens; seen on 21, not on 17
G1_COST_GUESSES_FADE = Releases(last=23)  # later, the first measured pause replaces them

# ZGC
ZGC_GENERATIONAL_BY_FLAG = Releases(21, 23)
