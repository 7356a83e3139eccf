"""A workload that has been checked against its own log, and predictions from it."""

from dataclasses import replace
from functools import cached_property, lru_cache
from math import ceil, inf, log
from typing import Any

import numpy as np

from gcwhy.analysis import live_set
from gcwhy.analysis.liveset import live_at_most
from gcwhy.analysis.sightings import sightings
from gcwhy.findings.plan.known import known_flags
from gcwhy.hotspot import releases
from gcwhy.hotspot.collectors import COLLECTORS, ZGC
from gcwhy.hotspot.flags import Flags, Value
from gcwhy.hotspot.policy.shared import gc_workers
from gcwhy.hotspot.sizing import heap_extent
from gcwhy.messages import Message
from gcwhy.model import Run
from gcwhy.prediction import brief, priors, refusals, settings, zgc
from gcwhy.prediction.calibration import COUNT_TOLERANCE, calibrated
from gcwhy.prediction.figures import figures_of
from gcwhy.prediction.footprint import overhead_of
from gcwhy.prediction.history import ENOUGH_SIGHTINGS
from gcwhy.prediction.ranges import Ranges, around
from gcwhy.prediction.replay import REPLAYS, Totals, replay
from gcwhy.prediction.results import Estimate, Prediction, Refusal, SelfCheck
from gcwhy.prediction.threads import collector_of, threads_of
from gcwhy.prediction.workload import learn

_PAUSE_TOLERANCE = 1.6
_LOOSEST = 2.2  # times the tolerances' logarithms: beyond that the model does not describe the run at all
_KEPT_REPLAYS = 512


class Fitted:
    """What is known of a run, whatever its collector. It keeps no reference to the run, since it is cached by it."""

    self_check: SelfCheck | None = None
    collectors: tuple[str, ...]
    """Those that it can predict."""
    misfit = 0.0
    """How far the replay of the log's own flags is from the log. Up to 1 is good."""

    def __init__(self, run: Run, was: Flags) -> None:
        self.notes: list[Message] = []
        self.setup, self.now, self.overhead = run.setup, figures_of(run), overhead_of(run)
        self.given = was if run.format.print_flags else known_flags(run).merged(was)
        """What the user surely set. JDK 8's header also lists the sizes that the JVM chose."""
        self.stated = self.flags = settings.stated_flags(run, was, self.notes)
        """`flags` adds what the log's sizes give away to those that the log or the user states."""
        self.window: tuple[float, float] | None = None

    @property
    def description(self) -> dict[str, Any]:
        """The fields that `WhatIf` and `Tuning` share."""
        return {
            "was": tuple(settings.modelled(self.flags, collector_of(self.flags).name).spelled()),
            "now": replace(self.now, heap_bytes=heap_extent(self.flags).maximum),
            "window": self.window,
            "self_check": self.self_check,
        }

    def predict(self, flags: Flags) -> Prediction:
        """Raises Refusal where the program would not fit."""
        raise NotImplementedError

    def caveats(self, flags: Flags) -> list[Message]:
        return []


class ZgcModel(Fitted):
    def __init__(self, run: Run, was: Flags) -> None:
        super().__init__(run, was)
        stated = self.stated
        if not self.now.heap_bytes:
            raise refusals.no_sizes(run)
        self.flags = Flags({"MaxHeapSize": self.now.heap_bytes}).merged(stated).under(stated.jdk, run.collector)
        self.collectors = (run.collector or "",)
        self.load = zgc.logged_load(run, self.now, threads_of(run, stated))

    def predict(self, flags: Flags) -> Prediction:
        return self.load.predict(flags, self.overhead)


class Model(Fitted):
    """For the collectors that are replayed. Raises Refusal where the log cannot carry a prediction."""

    def __init__(self, run: Run, was: Flags, *, whole: Run) -> None:
        """`run` may be a stretch of the `whole`, whose live set and memory outside the heap still count."""
        super().__init__(run, was)
        self.now, self.overhead = replace(self.now, live_bytes=figures_of(whole).live_bytes), overhead_of(whole)
        stated = self.stated
        if guessed := brief.is_brief(run):
            threads = threads_of(run, stated)
            run = brief.with_guessed_generations(run, stated, threads.speedup(threads.logged, stated))
            self.notes.append(Message("whatif.brief"))
        self.history = history = refusals.usable_history(run, stated)
        first, *others = learn(run, history, settings.completed(stated, run, history))
        fit = calibrated(first, goal_known=settings.lists_all(run) or "MaxGCPauseMillis" in stated)
        self.flags, self.base = fit.workload.flags, fit.base
        self.workloads = [
            replace(fit.workload, lifetimes=each.lifetimes, costs=each.costs) for each in (first, *others)
        ]
        self.duration_s, self._plausible = run.duration_s or 0, inf
        live, self.peak = self._live_set(whole)
        running_s = self.duration_s - (self.now.total_pause_s or 0)
        self.ranges = Ranges(fit.workload, fit.base, self.now, running_s, live, self.peak, self.overhead, guessed)
        self._check()
        self.collectors = tuple(
            each.name
            for each in COLLECTORS.values()
            if each.name and history.jdk in each.releases and self._can_predict(each.name)
        )
        self._replayed = lru_cache(_KEPT_REPLAYS)(self._replay)

    @property
    def peak_plausibly(self) -> float:
        """Less than the most that is possible, where the log has no floor."""
        return min(self.peak.high, self._plausible)

    def replay(self, flags: Flags, reading: int = 0) -> Totals:
        """Under the likeliest reading of the log (0), the kindest (1) or the harshest (2)."""
        if reading and self._tightens_goal(flags):
            share = (priors.KINDEST, priors.HARSHEST)[reading - 1].goal_share
            flags = flags.merged(Flags({"MaxGCPauseMillis": ceil(flags.number("MaxGCPauseMillis") * share)}))
        return self._replayed(frozenset(flags.values.items()), reading)

    def replays(self, flags: Flags) -> list[Totals]:
        return [self.replay(flags, reading) for reading in range(len(self.workloads))]

    def fits(self, flags: Flags) -> bool:
        refusals.check_policy(flags, self.history)
        totals = self.replay(flags)
        return not totals.out_of_memory and self.ranges.risk(totals) != "likely"

    def predict(self, flags: Flags) -> Prediction:
        if collector_of(flags).moves_concurrently:
            return self._cycle_load.predict(flags, self.overhead)
        if not self.fits(flags):
            raise refusals.TooSmall(self.ranges.risk(self.replay(flags)), self.peak.value, self.replay(flags).room)
        return self.ranges.prediction(flags, self.replays(flags))

    def caveats(self, flags: Flags) -> list[Message]:
        collector, threads = collector_of(flags), self.workloads[0].threads
        if collector.moves_concurrently:
            return [Message("whatif.zgc_foreseen")]
        first, *_, harshest = self.replays(flags)
        sizes = heap_extent(flags).maximum, heap_extent(self.flags).maximum
        assumed = not (threads.usual or collector.single_threaded or "ParallelGCThreads" in flags)
        applies = {
            "far": self.ranges.is_far(first),
            "tight_goal": self._tightens_goal(flags) and harshest.young > 1.5 * first.young,
            "humongous": self.ranges.changes_humongous(flags),
            "unseen_humongous": self.ranges.misses_humongous(first),
            "compressed": min(sizes) < settings.COMPRESSED_LIMIT <= max(sizes),
            "assumed_cpus": assumed and "ActiveProcessorCount" not in flags,
        }
        return [Message(f"whatif.{name}", cpus=gc_workers(Flags())) for name, holds in applies.items() if holds]

    def _can_predict(self, name: str) -> bool:
        if name == ZGC.name:
            return self.history.timed and self.history.jdk >= releases.ZGC_GENERATIONAL_BY_FLAG.first
        return name in REPLAYS and (name == self.history.collector.name or not COLLECTORS[name].sweeps)

    @cached_property
    def _cycle_load(self) -> zgc.CycleLoad:
        return zgc.foreseen_load(self.workloads[0], self.ranges.live, self.peak.value)

    def _replay(self, values: frozenset[tuple[str, Value]], reading: int) -> Totals:
        return replay(self.workloads[reading], replace(self.flags, values=dict(values)))

    def _tightens_goal(self, flags: Flags) -> bool:
        goal = flags.number("MaxGCPauseMillis")
        return (
            collector_of(flags).pause_goal
            and "MaxGCPauseMillis" in flags
            and goal < self.flags.number("MaxGCPauseMillis")
        )

    def _live_set(self, run: Run) -> tuple[Estimate, Estimate]:
        """Late in the run, and at its peak. Until old has been collected, the lifetimes say where below its bound."""
        if seen := live_set(run):
            rise, most = seen.peak - seen.value, seen.high + seen.peak - seen.value
            if len(sightings(run)) < ENOUGH_SIGHTINGS:
                most = max(most, self._unseen_peak(seen.peak))
            return Estimate(seen.value, seen.low, seen.high), Estimate(seen.peak, seen.low + rise, most)
        peaks = [float(each.lifetimes.live_set.max()) + each.program.humongous_held for each in self.workloads]
        guess, most = around(peaks, priors.UNSEEN_LIVE_DOUBT), live_at_most(run) or 0
        self._plausible = max(guess.high, most / 2)
        self.notes.append(Message("whatif.no_floor", most=most))
        live = Estimate(round(min(guess.value, most)), round(min(guess.low, most)), most)
        # After mixed collections the bound is a trough, and says nothing of the peaks before it.
        return live, replace(live, high=max(most, self._unseen_peak(live.value))) if self.history.mixed.any() else live

    def _unseen_peak(self, seen: float) -> int:
        """What was seen, with all long-lived data on top, as far as the heap ever held that much."""
        return round(min(seen + self.workloads[0].lifetimes.curve[-1], np.nanmax(self.history.heap_after)))

    def _check(self) -> None:
        base, now, history = self.base, self.now, self.history
        counted, timed = (base.young + base.full) / len(history.clock), float(base.total_s / (now.total_pause_s or 1))
        pairs = (base.full, now.full_pauses or 0), (base.failed, now.failed_pauses or 0)
        # Whether a last routine full collection comes, or a lone failed one, is a matter of timing.
        slacks = 2 if history.collector.routine_full else 0, 1
        reproduced = all(
            abs(replayed - logged) <= max(slack, 0.5 * max(logged, replayed))
            for (replayed, logged), slack in zip(pairs, slacks, strict=True)
        )
        self.self_check = SelfCheck(counted, timed, round(base.full), round(base.failed), reproduced)
        miscount = abs(log(max(counted, 1e-9))) if abs(base.young - (now.young_pauses or 0)) > 3 else 0
        self.misfit = max(miscount / log(COUNT_TOLERANCE), abs(log(max(timed, 1e-9))) / log(_PAUSE_TOLERANCE))
        figures = {"replayed": base.young + base.full, "logged": len(history.clock), "replayed_s": base.total_s}
        if self.misfit > _LOOSEST:
            reason = Message("whatif.self_check_failed", **figures, logged_s=now.total_pause_s)
            raise Refusal(reason, *refusals.BETTER_INPUT)
        self.notes += settings.inferences(self.stated, self.flags, history)
        if self.misfit > 1:
            self.notes.append(Message("whatif.loose_fit"))
        if not reproduced:
            replayed, logged = (sum(side) for side in zip(*pairs, strict=True))
            self.notes.append(Message("whatif.failures_missed", replayed=replayed, logged=logged))
        if self.ranges.unseen:
            self.notes.append(Message("whatif.mostly_full"))
        if forced := int((history.forced & history.full).sum()):
            self.notes.append(Message("whatif.forced", count=forced))
