"""A workload that has been checked against its own log, and predictions from it."""

from dataclasses import replace
from math import ceil, exp, inf, isnan, log

import numpy as np

from gcwhy.analysis import heap_limit, live_set, percentile
from gcwhy.analysis.columns import known, numbers, total
from gcwhy.analysis.liveset import live_at_most
from gcwhy.hotspot import releases
from gcwhy.hotspot.flags import Flags
from gcwhy.hotspot.validation import validated
from gcwhy.messages import Message
from gcwhy.model import Run
from gcwhy.prediction import priors, settings
from gcwhy.prediction.history import YOUNG_KINDS, History, history_of
from gcwhy.prediction.ranges import Ranges, around
from gcwhy.prediction.replay import REPLAYS, Totals, replay
from gcwhy.prediction.results import Estimate, Figures, Refusal, SelfCheck
from gcwhy.prediction.workload import Workload, learn

LEAST_YOUNG = 5
_COUNT_TOLERANCE, _PAUSE_TOLERANCE = 1.35, 1.6


def release_of(run: Run) -> int:
    """Where the log does not name its JDK, the newest long-term release that could have written it."""
    if run.jdk or run.format.print_flags:
        return run.jdk or releases.RELEASES[0]
    fitting = [jdk for jdk in releases.RELEASES[:-1] if releases.Releases(jdk, jdk).maybe(run.jdk_range)]
    if run.from_start and run.setup.heap_max_bytes and not run.setup.version:
        fitting = [jdk for jdk in fitting if jdk not in releases.VERSION_IN_LOG_HEADER]
    return max(fitting, default=run.jdk_range[0] or releases.RELEASES[-1])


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
        live_bytes=live.value if (live := live_set(run)) else None,
    )


def _usable_history(run: Run) -> History:
    if not run.format.hotspot or run.collector not in (*REPLAYS, None):
        raise Refusal(Message("whatif.collector", collector=run.traits.title or run.format.title))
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


class Model:
    """Raises Refusal where the log cannot carry a prediction. Caveats are appended to `notes`."""

    def __init__(self, run: Run, was: Flags, notes: list[Message]) -> None:
        self.run, self.now = run, figures_of(run)
        self.history = history = _usable_history(run)
        validated(settings.modelled(was, run.collector), history.jdk)
        self.flags = settings.completed(settings.stated_flags(run, was, history.jdk, notes), run, history, notes)
        adapts = run.traits.adapts_sizes and self.flags.on("UseAdaptiveSizePolicy")
        if (adapts or run.traits.pause_goal) and np.isnan(history.running_s).any():
            raise Refusal(Message("whatif.no_clock"))
        if adapts and (history.jdk not in releases.PARALLEL_CLASSIC_SIZING or "MaxGCPauseMillis" in self.flags):
            raise Refusal(Message("whatif.parallel_policy"))
        if run.jdk is None and not run.format.print_flags:
            notes.append(Message("whatif.assumed_jdk", jdk=history.jdk))
        self._workloads, self.base = self._calibrated(learn(run, history, self.flags))
        self._young = self.now.young_pauses or 0
        self._paused = self.now.total_pause_s or 0
        collections = self._young + (self.now.full_pauses or 0)
        self.self_check = SelfCheck(
            (self.base.young + self.base.full) / collections, float(self.base.total_s / self._paused)
        )
        self._plausible = inf
        self.live, self.peak = self._live_set()
        self.ranges = Ranges(self._workloads[0], self.base, self.now, run.duration_s, self.live, self.peak)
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
        if self.ranges.unseen:
            self._notes.append(Message("whatif.mostly_full"))
        if forced := int(self.history.forced.sum()):
            self._notes.append(Message("whatif.forced", count=forced))

    def _calibrated(self, workloads: list[Workload]) -> tuple[list[Workload], Totals]:
        """Three figures can only be fitted by replaying. Each has bounds, so that the self-check can still fail."""
        history, first = self.history, workloads[0]
        base = replay(first, self.flags)
        if history.collector.fixed_generations:
            slack = first.costs.usual_copied
            scale = float(np.nansum(history.promoted[~history.full]) + slack) / (base.promoted + slack)
            first = replace(first, promotion_scale=min(max(scale, 0.7), 1.4))
        elif base.old_copied and not isnan(first.mixed_beyond_s):
            cost, guessed = first.mixed_beyond_s * base.mixed / base.old_copied, first.old_copy_cost
            first = replace(first, old_copy_cost=min(max(cost, guessed / 4), 3 * guessed))
        base = base if first is workloads[0] else replay(first, self.flags)
        if history.collector.young_regions:
            first, base = self._with_caution(first, base)
        return [replace(first, lifetimes=each.lifetimes, costs=each.costs) for each in workloads], base

    def _with_caution(self, workload: Workload, base: Totals) -> tuple[Workload, Totals]:
        """Kept only where it brings the number of young collections clearly nearer to the log's."""
        logged = int((~self.history.full).sum())

        def tried(caution: float) -> tuple[Workload, Totals, float]:
            totals = replay(other := replace(workload, caution=caution), self.flags)
            return other, totals, log((totals.young + 1) / (logged + 1))

        error = log((base.young + 1) / (logged + 1))
        if abs(base.young - logged) <= max(2, 0.06 * logged):
            return workload, base
        other, totals, left = tried(min(max(exp(-error), 0.7), 1.3))
        if left * error < 0 and abs(left) > 0.06:  # too far
            other, totals, left = tried(other.caution ** (error / (error - left)))
        return (other, totals) if abs(left) < 0.7 * abs(error) else (workload, base)

    def _live_set(self) -> tuple[Estimate, Estimate]:
        """Late in the run, and at its peak. Until old has been collected, the lifetimes say where below its bound."""
        if seen := live_set(self.run):
            rise = seen.peak - seen.value
            return Estimate(seen.value, seen.low, seen.high), Estimate(seen.peak, seen.low + rise, seen.high + rise)
        peaks = [float(each.lifetimes.live_set.max()) + each.humongous_held for each in self._workloads]
        guess, most = around(peaks, priors.UNSEEN_LIVE_DOUBT), live_at_most(self.run) or 0
        self._plausible = max(guess.high, most / 2)
        live = Estimate(round(min(guess.value, most)), round(min(guess.low, most)), most)
        return live, live

    @property
    def peak_plausibly(self) -> float:
        """Less than the most that is possible, where the log has no floor."""
        return min(self.peak.high, self._plausible)

    def replay(self, flags: Flags) -> Totals:
        return replay(self._workloads[0], flags)

    def other_replays(self, flags: Flags) -> list[Totals]:
        """With the shorter and the longer lifetimes that fit the log as well."""
        readings = [flags, flags]
        if self._tightens_goal(flags):
            goal = flags.number("MaxGCPauseMillis")
            shares = priors.KINDEST.goal_share, priors.HARSHEST.goal_share
            readings = [flags.merged(Flags({"MaxGCPauseMillis": ceil(goal * share)})) for share in shares]
        return [replay(*each) for each in zip(self._workloads[1:], readings, strict=True)]

    def _tightens_goal(self, flags: Flags) -> bool:
        new, old = (each.number("MaxGCPauseMillis") for each in (flags, self.flags))
        return self.history.collector.pause_goal and new < old

    def goal_is_doubtful(self, flags: Flags, replays: list[Totals]) -> bool:
        return self._tightens_goal(flags) and replays[-1].young > 1.5 * replays[0].young
