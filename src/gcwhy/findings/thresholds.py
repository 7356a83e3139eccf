"""Every line that a rule draws. Shares are 0 to 1."""

from typing import NamedTuple

from gcwhy.units import G, M


class Thresholds(NamedTuple):
    # How a set of pauses is graded: by the longest, by their share of the run, or of its worst minute.
    long_pause_s: float = 1
    critical_pause_s: float = 10
    costly_share: float = 0.01
    critical_share: float = 0.3
    costly_minute_share: float = 0.1
    critical_minute_share: float = 0.5
    fewest_collections: int = 5  # to call a log healthy

    leak_of_heap: float = 0.08  # the rise, of the heap's limit
    leak_of_heap_in_a_day: float = 0.03  # the same, where it lasts a day or more
    leak_of_live: float = 0.3  # the rise, of the live set that it began with
    loading_share: float = 0.4  # a program that keeps more of what it allocates is loading data
    loading_share_at_start: float = 0.1  # the same, in a JVM's first half minute
    unproven_rise: float = 0.25  # of the heap's limit

    crowded_old: float = 0.9  # live set, of an old generation of fixed size
    crowded_heap: float = 0.72  # live set, of the whole heap
    brimming_heap: float = 0.85  # the last floors, of the whole heap
    futile_freed: float = 0.05  # of the heap, by a full collection

    promoted_share: float = 0.08  # of what is allocated
    promotion_pause_share: float = 0.02
    humongous_pauses: int = 8
    humongous_share: float = 0.25  # of young pauses, or of the heap
    humongous_pause_share: float = 0.003
    late_cycle: float = 0.85  # of the old generation, when CMS starts marking
    busy_cycles: float = 0.5  # of the run, spent in concurrent cycles
    stall_share: float = 0.005
    long_stall_s: float = 0.1

    explicit_calls: int = 3
    frequent_s: float = 60  # between needless concurrent cycles
    metaspace_collections: int = 8  # a large application's start takes up to seven
    metaspace_rise_bytes: int = 32 * M
    gc_locker_share: float = 0.3  # of young pauses

    starved_cpu: float = 0.6  # CPU time, of a pause's length
    starved_share: float = 0.03  # of the run, spent waiting in pauses
    timed_pause_s: float = 0.2  # CPU times come in 10 ms steps, so only this long a pause is judged alone
    paging_sys_s: float = 0.5  # in one pause, where that exceeds its user time
    paging_cpu: float = 0.8  # CPU time, of a pause's length, below which its threads were waiting
    slowest_s_per_gb: float = 30  # one thread compacts a GB in a few seconds
    slow_safepoint_s: float = 0.5
    dominant_share: float = 0.4  # of the pauses in which the phase runs
    dominant_phase_s: float = 0.1

    missed_goal_share: float = 0.33  # of G1's young and mixed pauses
    pause_growth: float = 3  # the last young pauses, over the first
    grown_pause_s: float = 0.05
    overhead_share: float = 0.1
    resizes: int = 10
    oversized_to_live: float = 10
    oversized_bytes: int = 4 * G
    oversized_after_s: float = 6 * 3600
