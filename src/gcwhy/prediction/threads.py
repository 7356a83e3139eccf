"""How many threads a collector has on the log's machine, and how much faster they are than one."""

from dataclasses import dataclass
from math import ceil, log

import numpy as np

from gcwhy.analysis.columns import numbers
from gcwhy.hotspot.collectors import Collector, traits
from gcwhy.hotspot.flag_ergonomics import default_workers
from gcwhy.hotspot.flags import Flags
from gcwhy.hotspot.policy.shared import gc_workers
from gcwhy.model import Run
from gcwhy.prediction import priors

_LEAST_TIMED_S = 0.3  # CPU times are logged in steps of 10 ms


def collector_of(flags: Flags) -> Collector:
    return traits(flags.collector or flags.unnamed_collector)


def concurrent_workers(flags: Flags, workers: int) -> int:
    return flags.number("ConcGCThreads") or max(1, (workers + 2) // 4)


@dataclass(frozen=True)
class Threads:
    logged: int
    cpus: int | None
    scaling: float
    """n threads are n ** scaling times as fast as one."""
    usual: int | None
    """What a parallel collector gets if no flag says. None where the log does not tell."""

    def under(self, flags: Flags) -> int:
        if collector_of(flags).single_threaded:
            return 1
        unset = "ParallelGCThreads" not in flags and "ActiveProcessorCount" not in flags
        return self.usual if unset and self.usual else gc_workers(flags)

    def speedup(self, threads: int, flags: Flags) -> float:
        """Threads beyond the processors only take turns."""
        cpus = flags.number("ActiveProcessorCount")
        return float(min(threads, cpus if cpus > 0 else self.cpus or threads) ** self.scaling)


def threads_of(run: Run, flags: Flags) -> Threads:
    cpus = run.setup.cpus
    if run.traits.single_threaded:
        return Threads(1, cpus, priors.THREAD_SCALING, default_workers(cpus) if cpus else None)
    young = run.pauses.filter(run.pauses["kind"] != "full")
    cpu_s, real_s = np.nansum(numbers(young["user_s"]) + numbers(young["sys_s"])), float(young["duration_s"].sum())
    busy = float(cpu_s) / real_s if cpu_s and real_s > _LEAST_TIMED_S else None
    stated = flags.number("ParallelGCThreads") or run.setup.parallel_workers
    # Without a header, the CPU time of the pauses shows how many threads shared them.
    logged = stated or int(np.nan_to_num(numbers(young["workers"])).max(initial=0)) or ceil((busy or 2) - 0.15) or 1
    scaling = priors.THREAD_SCALING
    if busy and (working := min(logged, cpus or logged)) > 1:
        scaling = min(priors.USEFUL_CPU * log(max(busy, 1)) / log(working), priors.BEST_THREAD_SCALING)
    usual = default_workers(cpus) if cpus and "ParallelGCThreads" in flags else logged
    return Threads(logged, cpus, scaling, usual)
