"""G1's survival rates for whole edens at once, which a replay of many collections needs."""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from gcwhy.hotspot.policy.g1 import INITIAL_SURVIVAL, NEW_WEIGHT, SIGMA


class SurvRateGroup:
    """A `Predictor` of survival for each eden region, the newest first."""

    def __init__(self, regions: int) -> None:
        self._average, self._variance, self._count = np.zeros((3, regions))
        self._average[0], self._count[0], self._known = INITIAL_SURVIVAL, 1, 1

    def record(self, rates: NDArray[np.float64]) -> None:
        """Regions older than this eden's oldest are given its rate."""
        self._known = known = max(self._known, len(rates))
        average, variance, count = self._average[:known], self._variance[:known], self._count[:known]
        step = np.full(known, rates[-1])
        step[: len(rates)] = rates
        step -= average
        variance[:] = np.where(count > 0, (1 - NEW_WEIGHT) * (variance + NEW_WEIGHT * step * step), 0)
        average += step * np.where(count > 0, NEW_WEIGHT, 1)
        count += 1

    def accumulated(self) -> Callable[[int], float]:
        """Gives the regions' worth of live data that is predicted in an eden of some length."""
        known = self._known
        average = self._average[:known]
        doubt = np.maximum(np.sqrt(self._variance[:known]), average * (5 - self._count[:known]) / 2)
        rates = np.minimum(average + SIGMA * doubt, 1)
        totals, last = rates.cumsum(), float(rates[-1])
        return lambda length: float(totals[min(length, known) - 1]) + last * max(0, length - known)
