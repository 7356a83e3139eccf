"""Generational ZGC. Its pauses hardly vary, so the questions are whether threads stall and what the cycles cost.

A cycle takes about the square root of what it has to collect. In the smallest heap that keeps up, cycles run back to
back, and the heap holds the live set, what one cycle is collecting and what arrives meanwhile.
"""

from dataclasses import dataclass
from math import sqrt

import numpy as np

from gcwhy.analysis import live_set, percentile
from gcwhy.analysis.columns import Numbers, known, numbers
from gcwhy.analysis.liveset import live_at_most
from gcwhy.hotspot.collectors import ZGC
from gcwhy.hotspot.flags import Flags
from gcwhy.hotspot.sizing import heap_extent
from gcwhy.messages import Message
from gcwhy.model import Run
from gcwhy.prediction import priors
from gcwhy.prediction.footprint import Overhead
from gcwhy.prediction.ranges import around, whole
from gcwhy.prediction.results import Estimate, Figures, Prediction, Refusal, Risk
from gcwhy.prediction.threads import Threads, concurrent_workers
from gcwhy.prediction.workload import Workload

LEAST_CYCLES = 5
_BUSY = 0.9  # the percentile of cycles that the heap is sized for
_NONE = Estimate(0, 0, 0)


@dataclass(frozen=True)
class CycleLoad:
    """A program's demands on ZGC, with `workers` concurrent threads."""

    live: Estimate
    peak: float
    allocated: float
    back_to_back: float
    """What each cycle would collect in the busy part of the run, if each began as the last ended."""
    between: float
    cpu_s: float
    pause_s: float
    """These two are a cycle's, where `between` bytes are allocated from one to the next."""
    workers: int
    threads: Threads
    doubt: float
    logged_heap: int | None = None
    stalled: bool = False

    def stall_free_heap(self, flags: Flags) -> Estimate:
        faster = self.threads.speedup(self._workers(flags), flags) / self.threads.speedup(self.workers, flags)
        size = (
            priors.ZGC_PAGES + priors.ZGC_LIVE_ROOM * self.peak + priors.ZGC_CYCLES_HELD * self.back_to_back / faster**2
        )
        need = around([size], self.doubt)
        if self.logged_heap is None or self._workers(flags) != self.workers:
            return whole(need)
        if self.stalled:  # the log itself shows on which side of its own heap the answer lies
            scale = max(1, 1.1 * self.logged_heap / need.value)
            return whole(Estimate(need.value * scale, max(need.low, self.logged_heap), need.high * scale))
        return whole(Estimate(*(min(each, self.logged_heap) for each in (need.value, need.low, need.high))))

    def predict(self, flags: Flags, overhead: Overhead) -> Prediction:
        heap, need = heap_extent(flags).maximum, self.stall_free_heap(flags)
        if heap < self.peak:
            raise Refusal(Message("whatif.too_small.likely", live=self.peak, room=heap))
        between = self._between(heap)
        if self.logged_heap:
            between *= self.between / self._between(self.logged_heap)
        cycles = self.allocated / between
        paused = around([cycles * self.pause_s], self.doubt)
        stalls: Risk = "unlikely" if heap >= need.high else "possible" if heap >= need.value else "likely"
        return Prediction(
            collector=ZGC.name,
            gc_threads=self._workers(flags),
            heap_bytes=heap,
            young_pauses=_NONE,
            full_pauses=_NONE,
            failed_pauses=_NONE,
            total_pause_s=paused,
            typical_pause_s=None,
            full_pause_s=None,
            throughput=None,
            gc_cpu_s=around([cycles * self.cpu_s * sqrt(between / self.between)], self.doubt),
            promoted_bytes=None,
            live_bytes=self.live,
            footprint_bytes=overhead.footprint(ZGC, Estimate(0.85 * heap, 0.6 * heap, heap), heap),
            memory_limit_bytes=overhead.limit_for(ZGC, heap),
            out_of_memory="possible" if heap < priors.ZGC_LIVE_ROOM * self.peak else "unlikely",
            stalls=stalls,
            stall_free_heap_bytes=need,
        )

    def _workers(self, flags: Flags) -> int:
        if self.logged_heap and not {"ConcGCThreads", "ActiveProcessorCount"} & flags.values.keys():
            return self.workers
        return concurrent_workers(flags, self.threads.under(flags))

    def _between(self, heap: int) -> float:
        """ZGC starts a cycle early enough for a spike of allocation."""
        return priors.ZGC_HEAP_USED * max(heap - priors.ZGC_LIVE_ROOM * self.peak, heap / 4)


def _back_to_back(allocated: Numbers, interval_s: Numbers, cycle_s: Numbers) -> float:
    """Cycles that ran for a share d of the time would collect d squared times as much if they never stopped."""
    sizes = known(allocated * (cycle_s / interval_s.clip(1e-3)) ** 2)
    return percentile(np.sort(sizes), _BUSY) or 0 if len(sizes) else 0


def logged_load(run: Run, now: Figures, threads: Threads) -> CycleLoad:
    """From a log of ZGC itself."""
    ends, minor = numbers(run.heap["time"]), run.cycles.filter(run.cycles["kind"] == "minor")
    if run.heap.height < LEAST_CYCLES or np.isnan(ends).any():
        raise Refusal(Message("whatif.thin", count=run.heap.height, least=LEAST_CYCLES))
    totals = np.nan_to_num(numbers(run.heap["allocated_bytes"])).cumsum()
    cycles = minor if minor.height >= LEAST_CYCLES else run.cycles
    finished = np.sort(numbers(cycles["time"] + cycles["duration_s"]))
    allocated = np.diff(np.interp(finished, np.maximum.accumulate(ends), totals))
    seen, most = live_set(run), live_at_most(run) or 0
    count, workers = run.heap.height, run.setup.concurrent_workers or 1
    return CycleLoad(
        live=Estimate(seen.value, seen.low, seen.high) if seen else Estimate(most, most / 3, most),
        peak=seen.peak if seen else most,
        allocated=float(totals[-1]),
        back_to_back=_back_to_back(allocated, np.diff(finished), numbers(cycles["duration_s"])[1:]),
        between=max(float(totals[-1]), 1) / count,
        cpu_s=(now.gc_cpu_s or float(run.cycles["duration_s"].sum()) * workers) / count,
        pause_s=(now.total_pause_s or 0) / count or priors.ZGC_PAUSES_S,
        workers=workers,
        threads=threads,
        doubt=priors.ZGC_DOUBT,
        logged_heap=now.heap_bytes,
        stalled=run.stalls.height > 0,
    )


def foreseen_load(workload: Workload, live: Estimate, peak: float) -> CycleLoad:
    """From another collector's young pauses. ZGC has no compressed references, and works beside the application."""
    history = workload.program.history
    plain, larger = history.plain, priors.UNCOMPRESSED
    cycle_s = priors.ZGC_CYCLE_COST * workload.speedup * history.pause_s[plain]
    return CycleLoad(
        live=whole(Estimate(live.value * larger, live.low, live.high * larger**2)),
        peak=peak * larger,
        allocated=(history.end - history.start) * larger,
        back_to_back=_back_to_back(history.eden[plain], np.diff(history.running_s, prepend=0)[plain], cycle_s),
        between=float(history.eden[plain].mean()),
        cpu_s=priors.ZGC_WITH_MAJOR * float(cycle_s.mean()),
        pause_s=priors.ZGC_PAUSES_S,
        workers=1,
        threads=workload.threads,
        doubt=2 * priors.ZGC_DOUBT,
    )
