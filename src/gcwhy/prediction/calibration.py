"""The few figures that can only be fitted by replaying the log's own flags.

Each pass has bounds, and is kept only where it clearly helps, so that the self-check can still fail.
"""

from collections.abc import Callable, Iterable
from dataclasses import replace
from math import exp, log
from typing import NamedTuple

import numpy as np

from gcwhy.hotspot.flags import Flags
from gcwhy.prediction.replay import Totals, replay
from gcwhy.prediction.workload import Workload

COUNT_TOLERANCE = 1.35
_SURGES = (1.5, 2.2, 3.3, 5.0, 8.0)
_USUAL_GOALS_MS = (5, 8, 10, 15, 20, 25, 30, 40, 50, 75, 100, 150)
_CLEARLY = 0.7  # of an error: what may be left of it


class Fit(NamedTuple):
    workload: Workload
    base: Totals

    @classmethod
    def of(cls, workload: Workload) -> Fit:
        return cls(workload, replay(workload, workload.flags))

    def with_habits(self, **habits: float) -> Fit:
        return Fit.of(replace(self.workload, habits=replace(self.workload.habits, **habits)))

    @property
    def miscount(self) -> float:
        """The logarithm of replayed over logged young collections."""
        return log((self.base.young + 1) / ((~self.workload.program.history.full).sum() + 1))


def calibrated(workload: Workload, *, goal_known: bool) -> Fit:
    collector, fit = workload.costs.collector, Fit.of(workload)
    if collector.young_regions:
        fit = _g1_caution(_surge(_old_copy(fit)))
        return fit if goal_known else _hidden_goal(fit)
    fit = _promotion(fit)
    return _parallel_caution(fit) if collector.adapts_sizes and workload.flags.on("UseAdaptiveSizePolicy") else fit


def _best(fit: Fit, others: Iterable[Fit], error: Callable[[Fit], float]) -> Fit:
    """`others` go ever further in one direction, so the first to overshoot is the last worth replaying."""
    best = fit
    for other in others:
        best = min(best, other, key=lambda each: abs(error(each)))
        if error(other) * error(fit) <= 0:
            break
    return best if abs(error(best)) < _CLEARLY * abs(error(fit)) else fit


def _promotion(fit: Fit) -> Fit:
    """More promotion can also tip the replay into a chain of full collections that the log does not have."""
    history, slack = fit.workload.program.history, fit.workload.costs.usual_copied
    scale = float(np.nansum(history.promoted[~history.full]) + slack) / (fit.base.promoted + slack)
    other = fit.with_habits(promotion=min(max(scale, 0.7), 1.4))
    before, after = (abs(each.base.full - history.full.sum()) for each in (fit, other))
    return other if after <= before + 1 else fit


def _old_copy(fit: Fit) -> Fit:
    beyond_s = fit.workload.costs.mixed_beyond_s
    if beyond_s is None or not fit.base.old_copied:
        return fit
    scale = beyond_s * fit.base.mixed / fit.base.old_copied / fit.workload.old_copy_cost
    return fit.with_habits(old_copy=min(max(scale, 0.25), 3))


def _surge(fit: Fit) -> Fit:
    """Evacuation fails in bursts, which the fitted lifetimes smooth over."""
    history = fit.workload.program.history
    logged = (history.failed & ~history.full).sum()
    if fit.base.failed >= _CLEARLY * logged:
        return fit
    surges = (fit.with_habits(surge=surge) for surge in _SURGES)
    return _best(fit, surges, lambda each: log((each.base.failed + 1) / (logged + 1)))


def _g1_caution(fit: Fit) -> Fit:
    error = fit.miscount
    if abs(error) <= max(2 / (fit.base.young + 1), 0.06):
        return fit
    other = fit.with_habits(caution=min(max(exp(-error), 0.7), 1.3))
    if other.miscount * error < 0 and abs(other.miscount) > 0.06:  # too far
        other = fit.with_habits(caution=other.workload.habits.caution ** (error / (error - other.miscount)))
    return other if abs(other.miscount) < _CLEARLY * abs(error) else fit


def _parallel_caution(fit: Fit) -> Fit:
    """Eden grows or shrinks by whether pauses take over 1% of the time, and near that a small error tips it."""
    if abs(fit.miscount) < 0.15:
        return fit
    scales = (0.85, 0.7, 0.5, 0.3) if fit.miscount < 0 else (1.2, 1.5, 2.0, 3.0)
    return _best(fit, (fit.with_habits(caution=scale) for scale in scales), lambda each: each.miscount)


def _hidden_goal(fit: Fit) -> Fit:
    """No unified log shows MaxGCPauseMillis. Many more collections than the heap calls for give a tight one away."""
    if fit.miscount > -log(COUNT_TOLERANCE):
        return fit
    history, workload = fit.workload.program.history, fit.workload
    usual_ms = 1000 * history.pause_s[history.evacuated].mean()
    goals = [goal for goal in reversed(_USUAL_GOALS_MS) if usual_ms < goal < 8 * usual_ms]
    flags = (workload.flags.merged(Flags({"MaxGCPauseMillis": goal})) for goal in goals)
    return _best(fit, (Fit.of(replace(workload, flags=each)) for each in flags), lambda each: each.miscount)
