"""From replays to a prediction: the replay's own errors are taken out, and each figure gets its range."""

from dataclasses import dataclass, replace
from math import ceil, exp, floor, hypot, log, sqrt
from typing import NamedTuple

from gcwhy.hotspot.flags import Flags
from gcwhy.hotspot.policy.g1 import region_size
from gcwhy.hotspot.sizing import heap_extent
from gcwhy.prediction import priors
from gcwhy.prediction.footprint import Overhead
from gcwhy.prediction.replay import Totals
from gcwhy.prediction.results import Estimate, Figures, Prediction, Risk
from gcwhy.prediction.threads import collector_of, concurrent_workers
from gcwhy.prediction.workload import Workload

_FAR = 5  # an eden this many times the logged one depends on lifetimes that the log hardly shows


def around(values: list[float], spread: float) -> Estimate:
    """The first value, with a range that grows with `spread` and with how far the others lie from it."""
    values = [float(each) for each in values]
    value, least = values[0], max(values) / 50 or 1
    below, above = (hypot(spread, log((bound + least) / (value + least))) for bound in (min(values), max(values)))
    return Estimate(value, value * exp(-below), max(value * exp(above), *values))


def whole(estimate: Estimate) -> Estimate:
    return Estimate(round(estimate.value), floor(estimate.low), ceil(estimate.high))


class Expected(NamedTuple):
    """A replay's figures, corrected by what the replay of the log's own flags got wrong."""

    young: float
    full: float
    failed: float
    total_s: float
    long_s: float


@dataclass(frozen=True)
class Ranges:
    """`base` is the replay of the log's own flags, and `now` what the log shows."""

    workload: Workload
    base: Totals
    now: Figures
    running_s: float
    live: Estimate
    peak: Estimate
    overhead: Overhead
    guessed: bool
    """The log does not show the generations' sizes."""

    @property
    def unseen(self) -> bool:
        """Most of the run went by without a young collection."""
        history = self.workload.program.history
        return bool(history.eden[history.evacuated].sum() < 0.2 * (history.end - history.start))

    def expected(self, totals: Totals) -> Expected:
        """The replay's error in time is divided out. Its error in count belongs to the logged policy and regime."""
        base, now = self.base, self.now
        unasked = totals.full - totals.forced_full, base.full - base.forced_full
        full = totals.forced_full + self._carried(totals, *unasked, max((now.full_pauses or 0) - base.forced_full, 0))
        miscount = (base.young + 1) / ((now.young_pauses or 0) + 1)
        same = totals.collector is base.collector and (totals.strained or not base.strained)
        # Half as many collections take about 0.7 of the time.
        seconds = self._with_fulls(totals, full) / self._pause_error * (1 if same else sqrt(miscount))
        if self.misses_humongous(totals):
            seconds *= priors.UNSEEN_HUMONGOUS
        return Expected(
            young=totals.young / miscount if same else totals.young,
            full=full,
            failed=self._carried(totals, totals.failed, base.failed, now.failed_pauses or 0),
            total_s=seconds,
            long_s=max(totals.long_young_s, self._full_pause_s(totals) if round(full) else 0),
        )

    def risk(self, totals: Totals) -> Risk:
        if totals.out_of_memory or self.peak.value > totals.room:
            return "likely" if self.now.live_bytes or self.peak.low > totals.room else "possible"
        return "possible" if self.peak.high > 0.9 * totals.room else "unlikely"

    def is_far(self, totals: Totals) -> bool:
        return self.base.young > _FAR * (totals.young + 1)

    def misses_humongous(self, totals: Totals) -> bool:
        """No other collector's log shows the objects that would set off G1's markings and failures."""
        return totals.collector.humongous and not self.base.collector.humongous

    def changes_humongous(self, flags: Flags) -> bool:
        """Whether other objects would be humongous. The log does not give their sizes."""
        history, heap = self.workload.program.history, heap_extent(flags)
        many = history.collector.humongous and history.direct.sum() > 0.05 * history.eden.sum()
        same = region_size(flags, heap.initial, heap.maximum, history.jdk) == history.region
        return bool(many) and collector_of(flags).humongous and not same

    def prediction(self, flags: Flags, replays: list[Totals]) -> Prediction:
        """`replays` are under the likeliest reading of the log, the kindest and the harshest."""
        first, base, now, heap = replays[0], self.base, self.now, heap_extent(flags).maximum
        replays = [first, *(each for each in replays[1:] if not each.out_of_memory)]
        expected, doubt = [self.expected(each) for each in replays], self._doubt(flags, first)
        timing = hypot(priors.RERUN_DOUBT, doubt)
        fulls, seconds = self._full_pauses(first, expected, doubt), [each.total_s for each in expected]
        paused = self._total_pause(first, seconds, max(fulls.high - expected[0].full, 0), timing)
        typical = full = throughput = None
        if first.typical_s and base.typical_s and now.typical_pause_s:
            scale = now.typical_pause_s / base.typical_s
            typical = around([each.typical_s * scale for each in replays if each.typical_s], 1.3 * timing)
        if round(expected[0].full):
            full = around([self._full_pause_s(first)], timing + (0 if now.full_pauses else priors.UNSEEN_FULL_DOUBT))
        if (running := self.running_s) > 0:
            throughput = Estimate(*(running / (running + each) for each in (paused.value, paused.high, paused.low)))
        # G1 logs no promotion for its mixed pauses, so neither side counts them.
        promoted = around([each.promoted - each.promoted_in_mixed for each in replays], 2 * hypot(0.12, doubt))
        touched = around([each.touched for each in replays], 0 if flags.on("AlwaysPreTouch") else 0.1)
        return Prediction(
            collector=first.collector.name,
            gc_threads=self.workload.threads.under(flags),
            heap_bytes=heap,
            young_pauses=whole(around([each.young for each in expected], self._young_doubt(flags, first, doubt))),
            full_pauses=fulls,
            failed_pauses=self._failed_pauses(first, expected, doubt),
            total_pause_s=paused,
            typical_pause_s=typical,
            full_pause_s=full,
            throughput=throughput,
            gc_cpu_s=self._cpu_s(flags, first, paused),
            promoted_bytes=whole(promoted),
            live_bytes=self.live,
            footprint_bytes=self.overhead.footprint(first.collector, touched, heap),
            memory_limit_bytes=self.overhead.limit_for(first.collector, heap),
            out_of_memory=self.risk(first),
        )

    def _total_pause(self, first: Totals, seconds: list[float], more_fulls: float, spread: float) -> Estimate:
        """`seconds` are for each reading. Errors are lopsided: what the log hides more often costs than saves."""
        value = seconds[0]
        if first.collector is self.base.collector:  # in a larger eden, objects prove to live longer than expected
            growth = max(log((self.base.young + 1) / (first.young + 1)), 0)
            value *= (max(seconds) / max(value, 1e-9)) ** min(priors.LEAN_TO_HARSH * growth, 0.5)
        faults = self.workload.costs.page_faults(max(first.fresh - self.base.fresh, 0))
        # Whether the last eden fills before the end matters where there are only a few.
        worse = [value + priors.PAGE_FAULT_EXCESS * faults, value * (1 + 1 / max(first.young, 1))]
        worse.append(value + more_fulls * self._full_pause_s(first))
        if self.misses_humongous(first):
            worse.append(value * exp(priors.HUMONGOUS_DOUBT))
        return around([value, *seconds, *worse], spread)

    def _carried(self, totals: Totals, count: float, replayed: float, logged: float) -> float:
        """Failures that the replay misses stay in a prediction, until there is clearly more room than in the log."""
        if totals.collector is not self.base.collector:
            return count
        if replayed > logged:  # and those that it invents are taken out, as far as they still come
            return count - (replayed - logged) * min(count / replayed, 1)
        share = min((self._spare(self.base) / self._spare(totals)) ** 2, 2)
        if self.base.strained and self.base.failed and totals.room >= self.base.room:
            share = min(share, totals.failed / self.base.failed)  # they follow from the failures that it does find
        return count + (logged - replayed) * share

    def _spare(self, totals: Totals) -> float:
        """The room that stands between a collection and failure. G1 has what eden leaves."""
        free = totals.spare / max(totals.young, 1) if totals.collector.young_regions else totals.room - self.peak.value
        return max(free, totals.room / 20)

    def _full_pause_s(self, totals: Totals) -> float:
        return totals.full_s / totals.full if totals.full else self.now.full_pause_s or 0

    def _with_fulls(self, totals: Totals, full: float) -> float:
        return totals.total_s + (full - totals.full) * self._full_pause_s(totals)

    @property
    def _pause_error(self) -> float:
        return self._with_fulls(self.base, self.now.full_pauses or 0) / (self.now.total_pause_s or 1)

    def _cpu_s(self, flags: Flags, totals: Totals, paused: Estimate) -> Estimate:
        """Pauses times the threads that are busy in them, and the markings. It is scaled to the log's figure."""

        def modelled(workload: Workload, replayed: Totals, paused_s: float) -> float:
            marking = replayed.concurrent_s * concurrent_workers(workload.flags, workload.workers)
            return float(paused_s * workload.speedup ** (1 / priors.USEFUL_CPU) + marking)

        other, scale = self.workload.under(flags), 1.0
        if self.now.gc_cpu_s and other.workers == self.workload.workers:
            scale = self.now.gc_cpu_s / modelled(self.workload, self.base, self.now.total_pause_s or 0)
        return Estimate(*(scale * modelled(other, totals, each) for each in (paused.value, paused.low, paused.high)))

    def _distance(self, totals: Totals) -> float:
        """How unlike the logged ones these collections are, and so how much is extrapolated. 1 is e times as many."""
        base, slack = self.base, self.base.room / 4
        young, promoted = (totals.young + 1) / (base.young + 1), (totals.promoted + slack) / (base.promoted + slack)
        return abs(log(young)) + abs(log(promoted)) / 2

    def _doubt(self, flags: Flags, totals: Totals) -> float:
        """The half-width of a range, as a logarithm, leaving out the noise between two real runs."""
        return hypot(
            priors.DISTANCE_DOUBT * self._distance(totals),
            priors.BRIEF_DOUBT * self._distance(totals) if self.guessed else 0,
            priors.FAR_DOUBT * max(log((self.base.young + 1) / (totals.young + 1) / _FAR), 0),
            priors.SAMPLE_DOUBT / sqrt(self.workload.program.history.plain.sum()),
            log(self._pause_error),
            priors.SQUEEZE_DOUBT * self._squeeze(totals),
            priors.THREAD_DOUBT * log(self.workload.threads.under(flags) / self.workload.workers),
            priors.COLLECTOR_DOUBT if totals.collector is not self.base.collector else 0,
            priors.FAILURE_DOUBT if totals.strained or self.base.strained else 0,
            priors.HUMONGOUS_DOUBT if self.changes_humongous(flags) else 0,
            priors.UNSEEN_DOUBT if self.unseen else 0,
        )

    def _squeeze(self, totals: Totals) -> float:
        """How much more of G1's heap the live set takes. Eden is what is left, so an error in it grows with this."""
        if not totals.collector.young_regions:
            return 0
        before, after = (max(1 - self.peak.value / each.room, 0.25) for each in (self.base, totals))
        return max(log(before / after), 0)

    def _young_doubt(self, flags: Flags, totals: Totals, doubt: float) -> float:
        error = log((self.base.young + 1) / ((self.now.young_pauses or 0) + 1))
        if totals.collector.young_regions:
            return hypot(0.1, doubt / 2, error, priors.SQUEEZE_DOUBT * self._squeeze(totals))
        if totals.collector.adapts_sizes and flags.on("UseAdaptiveSizePolicy"):
            return hypot(0.05, doubt / 3, error)
        # Eden is known, unless the heap grows or full collections replace young ones.
        return 0.06 if totals.full or totals.collector is not self.base.collector else 0.01

    def _is_tight(self, totals: Totals) -> bool:
        return self.peak.high > 0.5 * totals.room

    def _failed_pauses(self, first: Totals, expected: list[Expected], doubt: float) -> Estimate:
        """In a tight heap no sizes are sure to end the failures."""
        failed = around([each.failed for each in expected], hypot(2 * priors.FAILURE_DOUBT, doubt))
        may_stay = first.collector is self.base.collector and self._is_tight(first)
        return whole(replace(failed, high=max(failed.high, self.now.failed_pauses or 0)) if may_stay else failed)

    def _full_pauses(self, first: Totals, expected: list[Expected], doubt: float) -> Estimate:
        fulls = around([each.full for each in expected], hypot(0.1, doubt))
        one_more, low = first.promoted > 0.5 * (first.room - self.peak.value), fulls.low
        if not first.collector.routine_full:
            one_more = first.strained or (one_more and self._is_tight(first))
            low = min(first.forced_full, low) if first.strained else low
        return whole(Estimate(fulls.value, low, max(fulls.high, fulls.value + 1) if one_more else fulls.high))
