"""The young generation as cohorts: what was allocated in one eden ages together."""

from typing import NamedTuple

import numpy as np

from gcwhy.prediction import priors
from gcwhy.prediction.lifetimes import Lifetimes


class Evacuation(NamedTuple):
    copied: float
    promoted: float
    overflowed: bool
    burst: float


class Young:
    def __init__(self, lifetimes: Lifetimes, promotion_scale: float) -> None:
        self._lifetimes, self._promotion_scale = lifetimes, promotion_scale
        self.clear()

    def clear(self) -> None:
        # The youngest first: each cohort's eden, and what is still young of it, as a share of the curve's.
        self._edens: list[float] = []
        self._shares: list[float] = []
        self.ages: dict[int, float] = {}
        self.survivor = 0.0

    @property
    def span(self) -> float:
        """How far back the survivors reach, in bytes allocated."""
        return sum(eden * min(share, 1) for eden, share in zip(self._edens, self._shares, strict=True))

    def scavenge(self, now: float, eden: float, threshold: int, room: float, old: float) -> Evacuation:
        """What has reached the threshold is promoted, and so is an even share of the rest where `room` is short."""
        before = self.survivor
        burst = self._lifetimes.burst(now - eden, now)
        edens, shares = [eden, *self._edens], [burst, *self._shares]
        totals = self._lifetimes.among_last(now, np.array(edens).cumsum()).tolist()
        live = [
            min((total - younger) * share, priors.COPY_PADDING * most)
            for total, younger, share, most in zip(
                totals, [0, *totals], shares, [eden, *self.ages.values()], strict=False
            )
        ]
        # No more survives than is live, except what dead objects in old keep alive.
        most = max(self._lifetimes.live(now), old / 2, self._lifetimes.most_copied)
        if (total := sum(live)) > most:
            live = [size * most / total for size in live]
        copied, staying = sum(live), sum(live[:threshold])
        fits = min(1, room / staying) if staying else 1
        self._edens, self._shares = edens[:threshold], [share * fits for share in shares[:threshold]]
        self.ages = {age: size * fits for age, size in enumerate(live[:threshold], 1)}
        self.survivor = staying * fits
        promoted = copied - self.survivor
        # The log itself shows what survives of each eden, so only the older survivors need the correction.
        promoted += min(promoted, copied - live[0]) * (self._promotion_scale - 1)
        promoted = min(promoted, priors.COPY_PADDING * (eden + before) - self.survivor)
        return Evacuation(self.survivor + promoted, promoted, fits < 1, burst)
