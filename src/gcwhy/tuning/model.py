"""A workload that has been checked against its own log, and predictions from it."""

from dataclasses import replace
from math import ceil, exp, floor, hypot, isnan, log, sqrt

import numpy as np

from gcwhy.analysis import heap_limit, percentile
from gcwhy.analysis.columns import known, numbers, total
from gcwhy.heap.g1 import region_size
from gcwhy.jvm.flags import Flags
from gcwhy.jvm.sizing import heap_extent
from gcwhy.messages import Message
from gcwhy.model import Run
from gcwhy.tuning import settings
from gcwhy.tuning.history import YOUNG_KINDS, History, history_of
from gcwhy.tuning.replay import REPLAYS, Tally, replay
from gcwhy.tuning.results import Estimate, Figures, Prediction, Refusal, SelfCheck
from gcwhy.tuning.workload import Workload, learn

LEAST_YOUNG = 5
_COUNT_TOLERANCE, _PAUSE_TOLERANCE = 1.35, 1.6
R = dict(noise=0.2, far=0.15, t=1.0, y=1.0, prom=1.0)


def release_of(run: Run) -> int:
    """Where the log does not name its JDK, the newest long-term release that could have written it."""
    oldest, newest = run.jdk_range
    fitting = [jdk for jdk in (8, 11, 17, 21) if (oldest or 0) <= jdk <= (newest or jdk)]
    return run.jdk or (8 if run.dialect == "legacy" else max(fitting, default=oldest or 21))


def figures_of(run: Run) -> Figures:
    kind, duration = run.pauses["kind"], run.pauses["duration_s"]
    young, full = (numbers(duration.filter(test)) for test in (kind.is_in(YOUNG_KINDS), kind == "full"))
    paused = float(duration.sum())
    return Figures(
        heap_bytes=heap_limit(run),
        young_pauses=len(young) if run.prints_pauses else None,
        full_pauses=len(full) if run.prints_pauses else None,
        total_pause_s=paused if run.prints_pauses else None,
        typical_pause_s=percentile(np.sort(known(young)), 0.5) if len(young) else None,
        full_pause_s=float(full.mean()) if len(full) else None,
        throughput=max(0, 1 - paused / run.duration_s) if run.duration_s and run.prints_pauses else None,
        promoted_bytes=total(run.pauses["promoted_bytes"]),
    )


def _usable_history(run: Run) -> History:
    if run.setup.vm != "hotspot" or run.collector not in (*REPLAYS, None):
        raise Refusal(Message("whatif.collector", collector=run.collector or run.setup.vm))
    kind = run.pauses["kind"]
    young, full = int(kind.is_in(YOUNG_KINDS).sum()), int((kind == "full").sum())
    if run.prints_pauses and young < LEAST_YOUNG and not (young and full >= 2 * LEAST_YOUNG):
        raise Refusal(Message("whatif.thin", count=young, least=LEAST_YOUNG))
    if run.collector is None or not run.pauses["young_after_bytes"].count():
        raise Refusal(Message("whatif.no_sizes"))
    history = history_of(run, release_of(run))
    plain = int(history.plain[np.concatenate(history.sample())].sum())
    if plain < (1 if full >= 2 * LEAST_YOUNG else LEAST_YOUNG):
        raise Refusal(Message("whatif.thin", count=plain, least=LEAST_YOUNG))
    return history


def _around(values: list[float], spread: float) -> Estimate:
    """The first value, with a range that grows with `spread` and with how far the others lie from it."""
    value, least = values[0], max(values) / 50 or 1
    below, above = (hypot(spread, log((bound + least) / (value + least))) for bound in (min(values), max(values)))
    return Estimate(value, value * exp(-below), max(value * exp(above), *values))


def _whole(estimate: Estimate) -> Estimate:
    return Estimate(round(estimate.value), floor(estimate.low), ceil(estimate.high))


class Model:
    """Raises Refusal where the log cannot carry a prediction. Caveats are appended to `notes`."""

    def __init__(self, run: Run, was: Flags, notes: list[Message]) -> None:
        self.run, self.now = run, figures_of(run)
        self.history = history = _usable_history(run)
        self.flags = settings.completed(settings.stated_flags(run, was, notes), run, history, notes)
        timed = history.collector == "g1" or (
            history.collector == "parallel" and self.flags.on("UseAdaptiveSizePolicy", True)
        )
        if timed and np.isnan(history.running_s).any():
            raise Refusal(Message("whatif.no_clock"))
        if history.collector == "parallel" and (
            timed and history.jdk > 25 or "MaxGCPauseMillis" in self.flags and timed
        ):
            raise Refusal(Message("whatif.parallel_policy"))
        if run.jdk is None and run.dialect != "legacy":
            notes.append(Message("whatif.assumed_jdk", jdk=history.jdk))
        self._workloads, self.base = self._calibrated(learn(run, history, self.flags))
        self._young = self.now.young_pauses or 0
        self._paused = self.now.total_pause_s or 0
        collections = self._young + (self.now.full_pauses or 0)
        self.self_check = SelfCheck((self.base.young + self.base.full) / collections, self.base.total_s / self._paused)
        self._unseen = history.eden[history.evacuated].sum() < 0.2 * (history.end - history.start)
        self.live = self._live_set()
        self._notes = notes

    def check(self) -> None:
        counted, timed = self.self_check.collections, self.self_check.total_pause
        miscounted = abs(log(max(counted, 1e-9))) > log(_COUNT_TOLERANCE) and abs(self.base.young - self._young) > 3
        if miscounted or abs(log(max(timed, 1e-9))) > log(_PAUSE_TOLERANCE):
            raise Refusal(
                Message(
                    "whatif.self_check_failed",
                    replayed=self.base.young + self.base.full,
                    logged=len(self.history.clock),
                    replayed_s=self.base.total_s,
                    logged_s=self._paused,
                )
            )
        if not self._workloads[0].floors:
            self._notes.append(Message("whatif.no_floor", most=self.live.high))
        if self._unseen:
            self._notes.append(Message("whatif.mostly_full"))
        if forced := int(self.history.forced.sum()):
            self._notes.append(Message("whatif.forced", count=forced))

    def _calibrated(self, workloads: list[Workload]) -> tuple[list[Workload], Tally]:
        """Two figures can only be fitted by replaying: what mixed collections copy, and how much is promoted."""
        history, first = self.history, workloads[0]
        base = replay(first, self.flags)
        cost, scale = first.old_copy_cost, 1.0
        if base.old_copied and not isnan(first.mixed_beyond_s):
            cost = min(max(first.mixed_beyond_s * base.mixed / base.old_copied, cost / 4), 3 * cost)
        if history.collector != "g1" and R["prom"]:
            slack = first.costs.typical
            scale = min(max((np.nansum(history.promoted[~history.full]) + slack) / (base.promoted + slack), 0.7), 1.4)
        workloads = [replace(each, old_copy_cost=cost, promotion_scale=float(scale)) for each in workloads]
        return workloads, replay(workloads[0], self.flags)

    def _live_set(self) -> Estimate:
        history, first = self.history, self._workloads[0]
        peaks = [float(each.lifetimes.live_set.max()) + first.humongous_held for each in self._workloads]
        estimate = _around(peaks, 0.12 if history.full.any() else 0.25)
        held = float(np.nanmax(history.heap_after))
        high = min(estimate.high, held) if first.floors else held
        return Estimate(*map(round, (min(estimate.value, high), min(estimate.low, high), high)))

    def replay(self, flags: Flags) -> Tally:
        return replay(self._workloads[0], flags)

    def other_replays(self, flags: Flags) -> list[Tally]:
        """With the shorter and the longer lifetimes that fit the log as well."""
        return [replay(each, flags) for each in self._workloads[1:]]

    def total_pause_s(self, tally: Tally) -> float:
        """With the error that the replay makes on the log's own flags divided out."""
        return float(tally.total_s / self.self_check.total_pause ** R["t"])

    def risk(self, tally: Tally) -> str:
        if tally.out_of_memory or self.live.value > tally.room:
            return "likely" if self._workloads[0].floors or self.live.low > tally.room else "possible"
        return "possible" if self.live.high > 0.9 * tally.room else "unlikely"

    def changes_humongous(self, flags: Flags) -> bool:
        """Whether other objects would be humongous. The log does not give their sizes."""
        history, heap = self.history, heap_extent(flags)
        many = history.collector == "g1" and history.direct.sum() > 0.05 * history.eden.sum()
        return many and region_size(flags, heap.initial, heap.maximum, history.jdk) != history.region

    def prediction(self, flags: Flags, tallies: list[Tally]) -> Prediction:
        base, now, first, history = self.base, self.now, tallies[0], self.history
        tallies = [first, *(tally for tally in tallies[1:] if not tally.out_of_memory)]
        # The further the collections are from the logged ones, the more is extrapolated.
        distance = (
            abs(log((first.young + 1) / (base.young + 1)))
            + abs(log((first.promoted + first.room / 4) / (base.promoted + base.room / 4))) / 2
        )
        doubt = hypot(R["far"] * distance, 0.4 / sqrt(history.plain.sum()), log(self.self_check.total_pause))
        strained = (first.failed + first.full * (history.collector == "g1")) / max(first.young, 1) > 0.02
        doubt = hypot(doubt, 0.3 * strained, 0.5 * self.changes_humongous(flags), 1.0 * self._unseen)
        timing = hypot(R["noise"], doubt)
        adaptive = history.collector == "g1" or flags.on("UseAdaptiveSizePolicy", history.collector == "parallel")
        counting = (
            hypot(0.08, doubt / 3, log(self.self_check.collections)) if adaptive else 0.01 + 0.05 * bool(first.full)
        )
        count_scale = ((self._young + 1) / (base.young + 1)) ** R["y"] if history.collector == "g1" else 1

        paused = _around([self.total_pause_s(tally) for tally in tallies], timing)
        fulls = _around([tally.full for tally in tallies], hypot(0.1, doubt))
        close = (
            strained
            or first.promoted > 0.6 * (first.room - self.live.value)
            and (history.collector != "g1" or self.live.high > 0.6 * first.room)
        )
        typical = [tally.typical_s for tally in tallies if tally.typical_s]
        typical_scale = (now.typical_pause_s or 0) / base.typical_s if base.typical_s else 1
        # G1 logs no promotion for its mixed pauses, so neither side counts them.
        promoted = [tally.promoted - tally.promoted_in_mixed for tally in tallies]
        running = self.run.duration_s and self.run.duration_s - self._paused
        return Prediction(
            heap_bytes=heap_extent(flags).maximum,
            young_pauses=_whole(_around([tally.young * count_scale for tally in tallies], counting)),
            full_pauses=_whole(replace(fulls, high=max(fulls.high, fulls.value + close))),
            total_pause_s=paused,
            typical_pause_s=_around([each * typical_scale for each in typical], timing) if first.typical_s else None,
            full_pause_s=_around([first.full_s / first.full], timing + 0.4 * (not now.full_pauses))
            if round(first.full)
            else None,
            throughput=Estimate(*(running / (running + each) for each in (paused.value, paused.high, paused.low)))
            if running and running > 0
            else None,
            promoted_bytes=_whole(_around(promoted, 2 * hypot(0.05, doubt))),
            live_bytes=self.live,
            out_of_memory=self.risk(first),
        )
