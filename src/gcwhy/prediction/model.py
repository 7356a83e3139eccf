"""A workload that has been checked against its own log, and predictions from it."""

from dataclasses import replace
from math import ceil, exp, floor, hypot, isnan, log, sqrt

import numpy as np

from gcwhy.analysis import heap_limit, percentile
from gcwhy.analysis.columns import known, numbers, total
from gcwhy.analysis.names import collector_name
from gcwhy.hotspot.flags import Flags
from gcwhy.hotspot.policy.g1 import region_size
from gcwhy.hotspot.sizing import heap_extent
from gcwhy.hotspot.validation import validated
from gcwhy.messages import Message
from gcwhy.model import Run
from gcwhy.prediction import settings
from gcwhy.prediction.history import YOUNG_KINDS, History, history_of
from gcwhy.prediction.replay import REPLAYS, Tally, replay
from gcwhy.prediction.results import Estimate, Figures, Prediction, Refusal, SelfCheck
from gcwhy.prediction.workload import Workload, learn

LEAST_YOUNG = 5
_COUNT_TOLERANCE, _PAUSE_TOLERANCE = 1.35, 1.6
_FAR = 5  # an eden this many times the logged one depends on lifetimes that the log hardly shows
_RERUN_NOISE, _PER_DISTANCE = 0.285, 0.12
# G1 also charges for dirty cards, at prices that no log shows. The other readings scale a tighter goal by these.
_GOAL_READINGS = (1.2, 0.37)
_FAULT_DOUBT = 3  # a first write to a page can cost this many times more than was fitted, in a virtual machine
_PER_SQUEEZE = 0.8


def release_of(run: Run) -> int:
    """Where the log does not name its JDK, the newest long-term release that could have written it."""
    oldest, newest = run.jdk_range
    if run.from_start and run.setup.heap_max_bytes and not run.setup.version:  # the header names it from JDK 15 on
        newest = min(newest or 14, 14)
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
        raise Refusal(Message("whatif.collector", collector=collector_name(run.collector or run.setup.vm)))
    kind = run.pauses["kind"]
    young, full = int(kind.is_in(YOUNG_KINDS).sum()), int((kind == "full").sum())
    if run.prints_pauses and young < LEAST_YOUNG and not (young and full >= 2 * LEAST_YOUNG):
        raise Refusal(Message("whatif.thin", count=young, least=LEAST_YOUNG))
    if run.collector is None or not all(run.pauses[f"{part}_after_bytes"].count() for part in ("young", "heap")):
        raise Refusal(Message("whatif.no_sizes"))
    history = history_of(run, release_of(run))
    plain = int(history.plain[np.concatenate(history.sample())].sum())
    if plain < LEAST_YOUNG and history.failed.sum() > young / 2 and not (plain and full >= 2 * LEAST_YOUNG):
        raise Refusal(Message("whatif.all_failed", failed=int(history.failed.sum()), count=young))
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
        validated(settings.modelled(was, history.collector), history.jdk)
        self.flags = settings.completed(settings.stated_flags(run, was, notes), run, history, notes)
        timed = history.collector == "g1" or (
            history.collector == "parallel" and self.flags.on("UseAdaptiveSizePolicy", True)
        )
        if timed and np.isnan(history.running_s).any():
            raise Refusal(Message("whatif.no_clock"))
        if history.collector == "parallel" and timed and (history.jdk > 25 or "MaxGCPauseMillis" in self.flags):
            raise Refusal(Message("whatif.parallel_policy"))
        if run.jdk is None and run.dialect != "legacy":
            notes.append(Message("whatif.assumed_jdk", jdk=history.jdk))
        self._workloads, self.base = self._calibrated(learn(run, history, self.flags))
        self._young = self.now.young_pauses or 0
        self._paused = self.now.total_pause_s or 0
        collections = self._young + (self.now.full_pauses or 0)
        self.self_check = SelfCheck(
            (self.base.young + self.base.full) / collections, float(self.base.total_s / self._paused)
        )
        self._unseen = history.eden[history.evacuated].sum() < 0.2 * (history.end - history.start)
        self.live, self.live_plausibly = self._live_set()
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
        """Three figures can only be fitted by replaying. Each has bounds, so that the self-check can still fail."""
        history, first = self.history, workloads[0]
        base = replay(first, self.flags)
        if history.collector != "g1":
            slack = first.costs.usual_copied
            scale = float(np.nansum(history.promoted[~history.full]) + slack) / (base.promoted + slack)
            first = replace(first, promotion_scale=min(max(scale, 0.7), 1.4))
        elif base.old_copied and not isnan(first.mixed_beyond_s):
            cost, guessed = first.mixed_beyond_s * base.mixed / base.old_copied, first.old_copy_cost
            first = replace(first, old_copy_cost=min(max(cost, guessed / 4), 3 * guessed))
        base = base if first is workloads[0] else replay(first, self.flags)
        if history.collector == "g1":
            first, base = self._with_caution(first, base)
        return [replace(first, lifetimes=each.lifetimes, costs=each.costs) for each in workloads], base

    def _with_caution(self, workload: Workload, base: Tally) -> tuple[Workload, Tally]:
        """Kept only where it brings the number of young collections clearly nearer to the log's."""
        logged = int((~self.history.full).sum())

        def tried(caution: float) -> tuple[Workload, Tally, float]:
            tally = replay(other := replace(workload, caution=caution), self.flags)
            return other, tally, log((tally.young + 1) / (logged + 1))

        error = log((base.young + 1) / (logged + 1))
        if abs(base.young - logged) <= max(2, 0.06 * logged):
            return workload, base
        other, tally, left = tried(min(max(exp(-error), 0.7), 1.3))
        if left * error < 0 and abs(left) > 0.06:  # too far
            other, tally, left = tried(other.caution ** (error / (error - left)))
        return (other, tally) if abs(left) < 0.7 * abs(error) else (workload, base)

    def _live_set(self) -> tuple[Estimate, float]:
        """Also the most that is plausible, which is less than the most that is possible where the log has no floor."""
        history, first = self.history, self._workloads[0]
        peaks = [float(each.lifetimes.live_set.max()) + first.humongous_held for each in self._workloads]
        estimate = _around(peaks, 0.12 if history.full.any() else 0.25)
        held = float(np.nanmax(history.heap_after))
        high = min(estimate.high, held) if first.floors else held
        live = Estimate(*map(round, (min(estimate.value, high), min(estimate.low, high), high)))
        return live, min(high, max(estimate.high, high / 2))

    def replay(self, flags: Flags) -> Tally:
        return replay(self._workloads[0], flags)

    def other_replays(self, flags: Flags) -> list[Tally]:
        """With the shorter and the longer lifetimes that fit the log as well."""
        readings = [flags, flags]
        if self._tightens_goal(flags):
            goal = flags.number("MaxGCPauseMillis", 200)
            readings = [flags.merged(Flags({"MaxGCPauseMillis": ceil(goal * share)})) for share in _GOAL_READINGS]
        return [replay(*each) for each in zip(self._workloads[1:], readings, strict=True)]

    def _tightens_goal(self, flags: Flags) -> bool:
        new, old = (each.number("MaxGCPauseMillis", 200) for each in (flags, self.flags))
        return self.history.collector == "g1" and new < old

    def goal_is_doubtful(self, flags: Flags, tallies: list[Tally]) -> bool:
        return self._tightens_goal(flags) and tallies[-1].young > 1.5 * tallies[0].young

    def _distance(self, tally: Tally) -> float:
        """How unlike the logged ones these collections are, and so how much is extrapolated. 1 is e times as many."""
        base, slack = self.base, self.base.room / 4
        young, promoted = (tally.young + 1) / (base.young + 1), (tally.promoted + slack) / (base.promoted + slack)
        return abs(log(young)) + abs(log(promoted)) / 2

    def _corrected(self, value: float, error: float, tally: Tally) -> float:
        """The replay's error on the log's own flags is divided out near them. Further off, it predicts nothing."""
        return float(value / error ** exp(-2 * self._distance(tally)))

    def total_pause_s(self, tally: Tally) -> float:
        return self._corrected(tally.total_s, self.self_check.total_pause, tally)

    def risk(self, tally: Tally) -> str:
        if tally.out_of_memory or self.live.value > tally.room:
            return "likely" if self._workloads[0].floors or self.live.low > tally.room else "possible"
        return "possible" if self.live.high > 0.9 * tally.room else "unlikely"

    def is_far(self, tally: Tally) -> bool:
        return self.base.young > _FAR * (tally.young + 1)

    def changes_humongous(self, flags: Flags) -> bool:
        """Whether other objects would be humongous. The log does not give their sizes."""
        history, heap = self.history, heap_extent(flags)
        many = history.collector == "g1" and history.direct.sum() > 0.05 * history.eden.sum()
        return many and region_size(flags, heap.initial, heap.maximum, history.jdk) != history.region

    def _doubt(self, flags: Flags, tally: Tally) -> float:
        """The half-width of a range, as a logarithm, leaving out the noise between two real runs."""
        return hypot(
            _PER_DISTANCE * self._distance(tally),
            0.7 * max(log((self.base.young + 1) / (tally.young + 1) / _FAR), 0),
            0.4 / sqrt(self.history.plain.sum()),
            log(self.self_check.total_pause),
            0.3 * self._strained(tally),
            _PER_SQUEEZE * self._squeeze(tally),
            0.5 * self.changes_humongous(flags),
            1.0 * self._unseen,
        )

    def _squeeze(self, tally: Tally) -> float:
        """How much more of G1's heap the live set takes. Eden is what is left, so an error in it grows with this."""
        before, after = (max(1 - self.live.value / each.room, 0.25) for each in (self.base, tally))
        return max(log(before / after), 0) * (self.history.collector == "g1")

    def _strained(self, tally: Tally) -> bool:
        """Collections fail, and when they do is a race that real runs do not repeat either."""
        return tally.failed + tally.full * (self.history.collector == "g1") > 0.02 * tally.young

    def _young_pauses(self, flags: Flags, tallies: list[Tally], doubt: float) -> Estimate:
        error, first = (self.base.young + 1) / (self._young + 1), tallies[0]
        if self.history.collector == "g1":
            spread = hypot(0.1, doubt / 2, log(error), _PER_SQUEEZE * self._squeeze(first))
        elif self.history.collector == "parallel" and flags.on("UseAdaptiveSizePolicy", True):
            spread = hypot(0.05, doubt / 3, log(error))
        else:  # eden is known, unless the heap grows or full collections replace young ones
            spread = 0.01 + 0.05 * bool(first.full)
        return _whole(_around([self._corrected(tally.young, error, tally) for tally in tallies], spread))

    def _full_pauses(self, tallies: list[Tally], doubt: float) -> Estimate:
        first, fulls = tallies[0], _around([tally.full for tally in tallies], hypot(0.1, doubt))
        near = first.promoted > 0.5 * (first.room - self.live.value)
        if self.history.collector == "g1":
            near = self._strained(first) or (near and self.live.high > 0.5 * first.room)
        low = 0 if self._strained(first) and self.history.collector == "g1" else fulls.low
        return _whole(Estimate(fulls.value, low, max(fulls.high, fulls.value + near)))

    def prediction(self, flags: Flags, tallies: list[Tally]) -> Prediction:
        """`tallies` are `replay` and then `other_replays`."""
        first = tallies[0]
        tallies = [first, *(tally for tally in tallies[1:] if not tally.out_of_memory)]
        doubt = self._doubt(flags, first)
        timing = hypot(_RERUN_NOISE, doubt)
        totals = [self.total_pause_s(tally) for tally in tallies]
        faults = self._workloads[0].costs.page_faults(max(first.fresh - self.base.fresh, 0))
        paused = _around([*totals, totals[0] + _FAULT_DOUBT * faults], timing)
        typical = full = throughput = None
        if first.typical_s and self.base.typical_s and self.now.typical_pause_s:
            scale = self.now.typical_pause_s / self.base.typical_s
            typical = _around([tally.typical_s * scale for tally in tallies if tally.typical_s], 1.3 * timing)
        if round(first.full):
            full = _around([first.full_s / first.full], timing + 0.4 * (not self.now.full_pauses))
        if (running := (self.run.duration_s or 0) - self._paused) > 0:
            throughput = Estimate(*(running / (running + each) for each in (paused.value, paused.high, paused.low)))
        # G1 logs no promotion for its mixed pauses, so neither side counts them.
        promoted = _around([tally.promoted - tally.promoted_in_mixed for tally in tallies], 2 * hypot(0.12, doubt))
        return Prediction(
            heap_bytes=heap_extent(flags).maximum,
            young_pauses=self._young_pauses(flags, tallies, doubt),
            full_pauses=self._full_pauses(tallies, doubt),
            total_pause_s=paused,
            typical_pause_s=typical,
            full_pause_s=full,
            throughput=throughput,
            promoted_bytes=_whole(promoted),
            live_bytes=self.live,
            out_of_memory=self.risk(first),
        )
