"""The CPU time that collecting took. Throughput counts only pauses, and so hides a concurrent collector's cost."""

import re
from dataclasses import dataclass

import numpy as np

from gcwhy.analysis.columns import at_numbers, per_run
from gcwhy.model import Run

_WAITING = "(?i)preclean|Mark From Roots"  # a phase that mostly sleeps, and one that is logged inside another


@dataclass(frozen=True)
class GcCpu:
    """CPU seconds. Barriers in the application's code and G1's refinement threads are in no log, and come on top."""

    pauses_s: float
    concurrent_s: float
    """An estimate: each concurrent phase's duration times its threads."""

    @property
    def total_s(self) -> float:
        return self.pauses_s + self.concurrent_s


@per_run
def gc_cpu(run: Run) -> GcCpu | None:
    """None where the log shows neither the pauses' CPU time nor, for a concurrent collector, its phases."""
    duration = run.arrays.pauses["duration_s"]
    logged = run.arrays.pauses["user_s"] + run.arrays.pauses["sys_s"]
    timed = ~np.isnan(logged)
    if run.traits.moves_concurrently and not run.arrays.concurrent_phases.height:
        return None
    if timed.any() and duration[timed].sum() > 0:
        pauses_s = duration.sum() * logged[timed].sum() / duration[timed].sum()
    elif run.traits.moves_concurrently or (run.traits.single_threaded and len(duration)):
        pauses_s = duration.sum()
    else:
        return None
    return GcCpu(float(pauses_s), _concurrent_s(run))


def _concurrent_s(run: Run) -> float:
    phases = run.arrays.concurrent_phases
    if not phases.height:
        return 0
    phases = phases.take(~phases.text("name").test(lambda name: re.search(_WAITING, name)))
    threads = np.full(phases.height, float(run.setup.concurrent_workers or 1))
    if run.arrays.cycles.count("workers"):  # the JVM may use fewer than it has
        used = at_numbers(run.arrays.cycles, "workers", phases["cycle"])
        threads = np.where(np.isnan(used), threads, used)
    return float(np.nansum(phases["duration_s"] * threads))
