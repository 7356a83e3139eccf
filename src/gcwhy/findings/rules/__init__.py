"""One module per problem. A rule takes a `Case` and gives a finding or None. Their order does not matter.

To add one, write its module, list it here and in `ranking.py`, and give it a title in `messages/*/findings.py`, advice
in `plan/` and a section in `docs/findings.md`.
"""

from collections.abc import Callable

from gcwhy.analysis.columns import Mask
from gcwhy.findings.case import Case
from gcwhy.findings.finding import Finding
from gcwhy.findings.rules import (
    allocation_stall,
    concurrent_mode,
    cpu,
    deaths,
    evacuation,
    explicit_gc,
    flags,
    full_gc,
    futile_cycles,
    gc_locker,
    heap_size,
    humongous,
    leak,
    metaspace,
    overhead,
    phases,
    promotion,
    safepoints,
    samples,
    thin_log,
    young_pauses,
)

RULES: tuple[Callable[[Case], Finding | None], ...] = (
    leak.leak,
    leak.undecided_leak,
    heap_size.too_small,
    samples.crowded_samples,
    metaspace.metaspace,
    metaspace.code_cache,
    deaths.out_of_memory,
    deaths.killed,
    deaths.never_started,
    deaths.unfinished_pause,
    explicit_gc.explicit_gc,
    explicit_gc.heap_dump,
    humongous.humongous_allocation,
    evacuation.evacuation_failure,
    concurrent_mode.concurrent_mode_failure,
    concurrent_mode.promotion_failure,
    promotion.premature_promotion,
    allocation_stall.allocation_stall,
    allocation_stall.degenerated_gc,
    futile_cycles.futile_cycles,
    futile_cycles.incremental_cms,
    gc_locker.gc_locker,
    heap_size.resizing,
    cpu.in_kernel,
    cpu.waiting,
    cpu.single_threaded,
    young_pauses.pause_goal,
    young_pauses.pause_growth,
    young_pauses.preventive,
    safepoints.slow_safepoint,
    safepoints.other_safepoints,
    phases.dominant_phase,
    heap_size.oversized,
    flags.doubtful_flags,
    thin_log.thin_log,
)
FALLBACKS: tuple[Callable[[Case, Mask], Finding | None], ...] = (
    full_gc.full_gc,
    overhead.long_pauses,
    overhead.gc_overhead,
)
"""These name no cause, so they are also given the pauses that an alarm of the rules above explains."""
