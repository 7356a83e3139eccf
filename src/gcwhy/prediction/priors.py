"""Every figure that the model believes before it has seen a log. Each one's type says where it came from.

A doubt is a standard deviation of a logarithm: 0.7 means "within about a factor of two".
"""

from typing import Annotated, NamedTuple

from gcwhy.units import M

type Measured[T] = Annotated[T, "read off real JVMs' logs"]
type Fitted[T] = Annotated[T, "the value that best predicted reruns of benchmarks/apps and of test programs"]
type Judged[T] = Annotated[T, "a round figure from reasoning, which the reruns neither confirm nor refute"]

# Lifetimes

SURVIVAL_SLOPE: Fitted[float] = 0.35  # live bytes grow as this power of their age
YOUNG_SURVIVAL_SLOPE: Fitted[float] = 0.6  # added to it at ages below the logged eden
CRAMPED_SLOPE: Fitted[float] = 1.2  # added per log(live set / eden): such a live set proves that there are long lives
STEEPEST_SLOPE: Fitted[float] = 0.7
EDENS_COPIED: Fitted[float] = 3  # a collection copies the survivors of about this many edens
NEIGHBOUR_DOUBT: Fitted[float] = 1.3  # of a lifetime's weight, shared with similar lifetimes
OWN_DOUBT: Fitted[float] = 1.3  # of a lifetime's weight alone
STARTUP_DOUBT: Judged[float] = 2.0
STARTUP_SHARE: Fitted[float] = 0.2  # of what survives beyond the usual at first: expected to be start-up data
SIZE_NOISE: Measured[float] = 0.05  # between a logged size and a smooth curve
MARKED_NOISE: Measured[float] = 0.15  # of a live set that only a concurrent marking showed
INDEPENDENT_SIZES: Fitted[float] = 40  # errors repeat, so any number of collections counts as this many
PILING_UP: Fitted[float] = 0.75  # how far the harshest reading goes towards "no promoted object dies early"
COPY_PADDING: Measured[float] = 1.1  # copies take more room than their originals, for the unused ends of buffers


class Reading(NamedTuple):
    """One way to fill in what a log cannot show."""

    tilt: float  # added to the survival slope
    wait_error: float  # by what share a change in waiting for memory is understated
    lasting: float  # the share of long-lived data that is still live, of what came since old was last collected
    goal_share: float  # scales a tighter pause goal, since G1 also charges for dirty cards at prices that no log shows


LIKELIEST_LASTING: Fitted[float] = 0.4  # see `Reading.lasting`
KINDEST: Fitted[Reading] = Reading(tilt=-0.5, wait_error=-0.5, lasting=0.2, goal_share=1.2)
HARSHEST: Fitted[Reading] = Reading(tilt=0.5, wait_error=1.2, lasting=1, goal_share=0.37)

# The cost of a pause


class PauseCosts(NamedTuple):
    """Milliseconds, per MB but for the first and the last three."""

    fixed: float
    first_write: float  # a page fault
    eden: float
    old: float  # its card table is scanned
    cache_miss: float  # copied from outside the processor's cache. Serial does not prefetch.
    full_used: float  # in a full pause. Serial steps over each dead object.
    full_live: float  # a live byte in a full pause, counted in young copies
    copying: float  # with one thread, beside Serial's
    promoting: float  # likewise. CMS has to search its free lists.


PAUSE_COSTS: Measured[dict[str | None, PauseCosts]] = {
    "serial": PauseCosts(0.1, 0.6, 0.004, 0.002, 0.28, 0.1, 1.0, 1.0, 1.0),
    "parallel": PauseCosts(0.3, 0.6, 0.002, 0.001, 0.14, 0.03, 2.0, 1.03, 1.03),
    "cms": PauseCosts(0.3, 0.6, 0.002, 0.002, 0.14, 0.1, 1.2, 1.03, 1.6),
    "g1": PauseCosts(0.6, 0.5, 0.002, 0.001, 0.1, 0.01, 1.1, 0.97, 0.97),
}
USUAL_COPY_S: Measured[float] = 1.5e-3 / M  # one thread's time per byte, for a log that does not show what is copied
ROOT_COST: Fitted[float] = 0.5  # finding the roots, beside copying at 1
PROMOTION_COST: Fitted[float] = 0.8  # what promoting adds, likewise
CACHE_BYTES: Measured[float] = 18 * M  # the eden at which half of the copies wait for memory
COLDNESS: Measured[float] = 0.13  # the cost per byte grows as this power of eden
COST_DOUBT: Judged[float] = 0.7
PAUSE_NOISE: Measured[float] = 0.15
INDEPENDENT_PAUSES: Fitted[float] = 10
MOST_OVERHEAD: Judged[float] = 0.4  # of a pause: on a fast machine the guessed overheads must not explain all of it

# Threads: n of them are n to some power times as fast as one

THREAD_SCALING: Measured[float] = 0.55  # that power, where the log had one thread
USEFUL_CPU: Measured[float] = 0.85  # of the power that the logged CPU time shows: the rest is spinning and stealing
BEST_THREAD_SCALING: Judged[float] = 0.75

# G1, where the log shows no marking or no mixed pause

MARKING_COST: Measured[float] = 0.6  # each half of a cycle, per live byte, in young copies
MARKING_PAUSES: Measured[float] = 0.1  # remark and cleanup, in young pauses
CLASS_UNLOADING_S: Measured[float] = 0.002  # what a remark takes on top of that
OLD_COPY_COST: Measured[float] = 1.8  # a live byte in a mixed pause, in young copies
UNSEEN_HUMONGOUS: Fitted[float] = 1.1  # what such objects usually add to total pause, on a switch to G1
SCATTER: Fitted[float] = 1.0  # see `MarkingCosts.scatter`

# G1's own forecasts. Real samples scatter where fitted ones do not, and G1 pads its forecasts by the scatter.

COST_PADDING: Fitted[float] = 1.2
SURVIVAL_PADDING: Fitted[float] = 1.05
STUCK_BYTES: Fitted[float] = 2  # of regions, that stay for each live byte that found no room
AROUND_PAUSE_S: Measured[float] = 0.0005  # marking goes on while threads stop and restart

# Generational ZGC

ZGC_LIVE_ROOM: Measured[float] = 1.8  # times the live set, for half-empty pages and for old garbage between cycles
ZGC_PAGES: Fitted[float] = 32 * M  # pages that threads are filling, and those kept to move objects into
ZGC_CYCLES_HELD: Fitted[float] = 2.4  # the heap beyond that, in what one of back-to-back cycles collects
ZGC_HEAP_USED: Measured[float] = 0.35  # of the free heap: what is allocated from one cycle to the next
ZGC_CYCLE_COST: Fitted[float] = 4.0  # a minor cycle, in another collector's young pauses with one thread
ZGC_WITH_MAJOR: Measured[float] = 1.6  # all cycles' CPU time, over that of such minor ones
ZGC_PAUSES_S: Measured[float] = 50e-6  # a cycle's pauses together
UNCOMPRESSED: Measured[float] = 1.25  # objects grow by this without compressed references
ZGC_DOUBT: Fitted[float] = 0.3

# Memory outside the heap

BARE_JVM: Measured[float] = 55 * M  # the JVM's code, its compilers' work space, the class archive and a few threads
PER_METASPACE: Measured[float] = 1.8  # classes bring symbols and compiled code with them
UNSEEN_METASPACE: Judged[float] = 60 * M  # a web service's, where the log shows none
UNSEEN_NATIVE: Measured[float] = 112 * M  # a limit's margin for stacks, direct buffers and mapped files
UNSEEN_NATIVE_SHARE: Judged[float] = 0.6  # or this share of the estimate, if that is more
MEASURED_NATIVE_MARGIN: Judged[float] = 0.2  # the margin on a measurement, which may have missed the peak
# Card tables, mark bitmaps and remembered sets, per byte of heap
HEAP_TABLES: Measured[dict[str | None, float]] = {"serial": 0.01, "parallel": 0.04, "g1": 0.06}

# Ranges: half-widths, as logarithms

LEAN_TO_HARSH: Fitted[float] = 0.4  # how far the value moves to the harshest reading, per logarithm of eden's growth
RERUN_DOUBT: Fitted[float] = 0.26  # of total pause, however small the change
DISTANCE_DOUBT: Fitted[float] = 0.2  # per logarithm of the change in the number of collections
FAR_DOUBT: Fitted[float] = 0.7  # likewise, beyond an eden five times the logged one
BRIEF_DOUBT: Fitted[float] = 0.25  # per unit of distance, where the generations' sizes are guessed
COLLECTOR_DOUBT: Fitted[float] = 0.17  # of a change of collector
THREAD_DOUBT: Measured[float] = 0.3  # per logarithm of the change in the number of threads
SAMPLE_DOUBT: Judged[float] = 0.4  # with a single collection to learn from
SQUEEZE_DOUBT: Fitted[float] = 0.8  # per logarithm of the fall in G1's free space
FAILURE_DOUBT: Judged[float] = 0.3  # where collections fail, which is a race
HUMONGOUS_DOUBT: Judged[float] = 0.5  # where other objects become humongous
UNSEEN_DOUBT: Judged[float] = 1.0  # where most of the run had no young collection
UNSEEN_LIVE_DOUBT: Measured[float] = 0.25  # of the live set, where old was never collected
UNSEEN_FULL_DOUBT: Measured[float] = 0.4  # of a full pause, where the log has none
PAGE_FAULT_EXCESS: Measured[float] = 3  # a first write can cost this many times more in a virtual machine
