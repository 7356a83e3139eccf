"""Which flags are ahead, and whether they beat the start by more than chance."""

from collections.abc import Callable, Sequence
from statistics import median
from typing import NamedTuple

from gcwhy.trials.results import Measured
from gcwhy.units import M

Setting = tuple[str, ...]
START: Setting = ()

LEAST_GAIN = 0.1
"""Two or three runs can agree closely by luck, so a smaller gain is never believed."""


class Goal(NamedTuple):
    figure: Callable[[Measured], float]
    """Lower is better."""
    trifle: float
    """A gain below this is not worth a change of flags."""
    slowdown: float
    """The share by which wall time may rise, or by its own noise if that is more."""


GOALS = {
    "throughput": Goal(lambda run: (run.total_pause_s or 0) + (run.stall_s or 0), 0.005, 0.05),
    "pause": Goal(lambda run: run.p99_pause_s or 0, 0.001, 0.1),
    "memory": Goal(lambda run: run.peak_rss_bytes or float("inf"), 4 * M, 0.1),
}


def _wall(run: Measured) -> float:
    return run.wall_s


class Standings:
    def __init__(self, goal: str, runs: Sequence[Measured]) -> None:
        self.goal = GOALS[goal]
        self.runs: dict[Setting, list[Measured]] = {}
        for run in runs:
            # The start has run before, so a crash now is chance, and must not make any other flags look like a cure.
            if run.flags != START or run.failure != "crashed":
                self.runs.setdefault(run.flags, []).append(run)

    def works(self, setting: Setting) -> bool:
        return not any(run.failure for run in self.runs[setting])

    def typical(self, setting: Setting, figure: Callable[[Measured], float] | None = None) -> float:
        """The median over its runs, of the goal's figure by default."""
        return median(map(figure or self.goal.figure, self.runs[setting]))

    def noise(self, setting: Setting, figure: Callable[[Measured], float] | None = None) -> float | None:
        """The most by which repeats of the start, or of this setting, differed, as a share of the start's figure."""
        figure = figure or self.goal.figure
        if not self.works(START) or not self.runs[START][1:] or not (start := self.typical(START, figure)):
            return None
        samples = [list(map(figure, self.runs[each])) for each in (START, setting)]
        return max(max(values) - min(values) for values in samples) / start

    def gain(self, setting: Setting) -> float | None:
        start = self.typical(START)
        return 1 - self.typical(setting) / start if start and self.works(START) else None

    def contenders(self) -> list[Setting]:
        """Those that look better than the start so far, best first."""
        working = sorted((each for each in self.runs if each != START and self.works(each)), key=self.typical)
        if not self.works(START):
            return working
        # One run's wall time is too noisy to drop a contender for a small slowdown.
        return [each for each in working if self._gains(each) and not self._slows(each, 3 * self.goal.slowdown)]

    def winner(self) -> Setting | None:
        repeated = [each for each in self.contenders() if self.runs[each][1:]]
        if not self.works(START):
            return next(iter(repeated), None)
        return next(filter(self._is_proven, repeated), None) if self.runs[START][1:] else None

    def _gains(self, setting: Setting) -> bool:
        enough = self.typical(START) - self.typical(setting) >= self.goal.trifle
        return enough and (self.gain(setting) or 0) >= LEAST_GAIN

    def _slows(self, setting: Setting, share: float) -> bool:
        return self.typical(setting, _wall) > self.typical(START, _wall) * (1 + share)

    def _is_proven(self, setting: Setting) -> bool:
        """Its worst run beats the start's best, by a gain above the noise of the two, and it is no slower."""
        apart = max(map(self.goal.figure, self.runs[setting])) < min(map(self.goal.figure, self.runs[START]))
        slower = self._slows(setting, max(self.goal.slowdown, self.noise(setting, _wall) or 0))
        return apart and not slower and (self.gain(setting) or 0) > (self.noise(setting) or 0)
