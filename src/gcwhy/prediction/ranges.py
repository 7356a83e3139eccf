"""From replays to a prediction: the replay's own error is divided out, and each figure gets its range."""

from math import ceil, exp, floor, hypot, log, sqrt

from gcwhy.hotspot.flags import Flags
from gcwhy.hotspot.policy.g1 import region_size
from gcwhy.hotspot.sizing import heap_extent
from gcwhy.prediction import priors
from gcwhy.prediction.replay import Totals
from gcwhy.prediction.results import Estimate, Figures, Prediction, Risk
from gcwhy.prediction.workload import Workload

_FAR = 5  # an eden this many times the logged one depends on lifetimes that the log hardly shows


def around(values: list[float], spread: float) -> Estimate:
    """The first value, with a range that grows with `spread` and with how far the others lie from it."""
    value, least = values[0], max(values) / 50 or 1
    below, above = (hypot(spread, log((bound + least) / (value + least))) for bound in (min(values), max(values)))
    return Estimate(value, value * exp(-below), max(value * exp(above), *values))


def _whole(estimate: Estimate) -> Estimate:
    return Estimate(round(estimate.value), floor(estimate.low), ceil(estimate.high))


class Ranges:
    """`base` is the replay of the log's own flags, and `now` what the log shows."""

    def __init__(
        self, workload: Workload, base: Totals, now: Figures, duration_s: float | None, live: Estimate, peak: Estimate
    ) -> None:
        self._workload, self._base, self._now, self._live, self._peak = workload, base, now, live, peak
        self._history = history = workload.history
        self._running_s = (duration_s or 0) - (now.total_pause_s or 0)
        self._pause_error = base.total_s / (now.total_pause_s or 1)
        self.unseen = history.eden[history.evacuated].sum() < 0.2 * (history.end - history.start)
        """Most of the run went by without a young collection."""

    def total_pause_s(self, totals: Totals) -> float:
        return self._corrected(totals.total_s, self._pause_error, totals)

    def risk(self, totals: Totals) -> Risk:
        if totals.out_of_memory or self._peak.value > totals.room:
            return "likely" if self._workload.floors or self._peak.low > totals.room else "possible"
        return "possible" if self._peak.high > 0.9 * totals.room else "unlikely"

    def is_far(self, totals: Totals) -> bool:
        return self._base.young > _FAR * (totals.young + 1)

    def changes_humongous(self, flags: Flags) -> bool:
        """Whether other objects would be humongous. The log does not give their sizes."""
        history, heap = self._history, heap_extent(flags)
        many = history.collector.humongous and history.direct.sum() > 0.05 * history.eden.sum()
        return many and region_size(flags, heap.initial, heap.maximum, history.jdk) != history.region

    def prediction(self, flags: Flags, replays: list[Totals]) -> Prediction:
        """`replays` are under the likeliest reading of the log, the kindest and the harshest."""
        first, base, now = replays[0], self._base, self._now
        replays = [first, *(each for each in replays[1:] if not each.out_of_memory)]
        doubt = self._doubt(flags, first)
        timing = hypot(priors.RERUN_DOUBT, doubt)
        seconds = [self.total_pause_s(each) for each in replays]
        faults = self._workload.costs.page_faults(max(first.fresh - base.fresh, 0))
        paused = around([*seconds, seconds[0] + priors.PAGE_FAULT_EXCESS * faults], timing)
        typical = full = throughput = None
        if first.typical_s and base.typical_s and now.typical_pause_s:
            scale = now.typical_pause_s / base.typical_s
            typical = around([each.typical_s * scale for each in replays if each.typical_s], 1.3 * timing)
        if round(first.full):
            full = around([first.full_s / first.full], timing + (0 if now.full_pauses else priors.UNSEEN_FULL_DOUBT))
        if (running := self._running_s) > 0:
            throughput = Estimate(*(running / (running + each) for each in (paused.value, paused.high, paused.low)))
        # G1 logs no promotion for its mixed pauses, so neither side counts them.
        promoted = around([each.promoted - each.promoted_in_mixed for each in replays], 2 * hypot(0.12, doubt))
        return Prediction(
            heap_bytes=heap_extent(flags).maximum,
            young_pauses=self._young_pauses(flags, replays, doubt),
            full_pauses=self._full_pauses(replays, doubt),
            total_pause_s=paused,
            typical_pause_s=typical,
            full_pause_s=full,
            throughput=throughput,
            promoted_bytes=_whole(promoted),
            live_bytes=self._live,
            out_of_memory=self.risk(first),
        )

    def _distance(self, totals: Totals) -> float:
        """How unlike the logged ones these collections are, and so how much is extrapolated. 1 is e times as many."""
        base, slack = self._base, self._base.room / 4
        young, promoted = (totals.young + 1) / (base.young + 1), (totals.promoted + slack) / (base.promoted + slack)
        return abs(log(young)) + abs(log(promoted)) / 2

    def _corrected(self, value: float, error: float, totals: Totals) -> float:
        """The replay's error on the log's own flags is divided out near them. Further off, it predicts nothing."""
        return float(value / error ** exp(-2 * self._distance(totals)))

    def _doubt(self, flags: Flags, totals: Totals) -> float:
        """The half-width of a range, as a logarithm, leaving out the noise between two real runs."""
        return hypot(
            priors.DISTANCE_DOUBT * self._distance(totals),
            priors.FAR_DOUBT * max(log((self._base.young + 1) / (totals.young + 1) / _FAR), 0),
            priors.SAMPLE_DOUBT / sqrt(self._history.plain.sum()),
            log(self._pause_error),
            priors.SQUEEZE_DOUBT * self._squeeze(totals),
            priors.FAILURE_DOUBT if self._strained(totals) else 0,
            priors.HUMONGOUS_DOUBT if self.changes_humongous(flags) else 0,
            priors.UNSEEN_DOUBT if self.unseen else 0,
        )

    def _squeeze(self, totals: Totals) -> float:
        """How much more of G1's heap the live set takes. Eden is what is left, so an error in it grows with this."""
        if not self._history.collector.young_regions:
            return 0
        before, after = (max(1 - self._peak.value / each.room, 0.25) for each in (self._base, totals))
        return max(log(before / after), 0)

    def _strained(self, totals: Totals) -> bool:
        """Collections fail, and when they do is a race that real runs do not repeat either."""
        failures = totals.failed + (0 if self._history.collector.routine_full else totals.full)
        return failures > 0.02 * totals.young

    def _young_pauses(self, flags: Flags, replays: list[Totals], doubt: float) -> Estimate:
        error, first = (self._base.young + 1) / ((self._now.young_pauses or 0) + 1), replays[0]
        if self._history.collector.young_regions:
            spread = hypot(0.1, doubt / 2, log(error), priors.SQUEEZE_DOUBT * self._squeeze(first))
        elif self._history.collector.adapts_sizes and flags.on("UseAdaptiveSizePolicy"):
            spread = hypot(0.05, doubt / 3, log(error))
        else:  # eden is known, unless the heap grows or full collections replace young ones
            spread = 0.06 if first.full else 0.01
        return _whole(around([self._corrected(each.young, error, each) for each in replays], spread))

    def _full_pauses(self, replays: list[Totals], doubt: float) -> Estimate:
        first, fulls = replays[0], around([each.full for each in replays], hypot(0.1, doubt))
        one_more, low = first.promoted > 0.5 * (first.room - self._peak.value), fulls.low
        if not self._history.collector.routine_full:
            one_more = self._strained(first) or (one_more and self._peak.high > 0.5 * first.room)
            low = 0 if self._strained(first) else low
        return _whole(Estimate(fulls.value, low, max(fulls.high, fulls.value + 1) if one_more else fulls.high))
