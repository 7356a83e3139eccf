"""What a pause costs, fitted to the log's own pauses. Priors decide what the log cannot tell apart."""

from dataclasses import dataclass, replace
from operator import mul
from typing import TypeVar

import numpy as np

from gcwhy.analysis.columns import Numbers
from gcwhy.prediction.history import History
from gcwhy.prediction.regression import fit_positive
from gcwhy.units import M

Size = TypeVar("Size", float, Numbers)

# The priors, measured on the development workloads.
_MOVING = np.array([1, 0.5, 0.8])  # the three terms of `_terms`, relative to each other
# Fixed, then per MB: first written, in eden, in old, and copied from outside the cache. Serial does not prefetch.
_OVERHEADS_MS = {
    "serial": (0.1, 0.6, 0.004, 0.002, 0.28),
    "parallel": (0.3, 0.6, 0.002, 0.001, 0.14),
    "g1": (0.3, 0.5, 0.002, 0.001, 0.1),
}
_DOUBT = (0.7, 0.7, 0.7, 1, 0.35, 1, 1, 0.5)  # of each weight's logarithm
# A live byte, in young copies, and milliseconds per MB used. Serial steps over each dead object.
_FULL = {"serial": (1.0, 0.1), "parallel": (2.0, 0.03), "g1": (1.1, 0.01)}
_COLD, _CACHE = 0.06, 18 * M
_INDEPENDENT_ROWS = 10
_MOST_SHARE = 0.4  # of a pause: what the overheads may take, and what waiting for memory may


class Pages:
    """A page costs a fault when it is first written, and it is the collector that first writes to-space and old."""

    def __init__(self, *, g1: bool, touched: bool) -> None:
        self._g1, self._touched = g1, touched
        self._old = self._young = self._from = self._to = 0.0

    def fresh(self, eden: float, survivor: float, old: float, capacity: float) -> float:
        """The bytes first written by a young collection that left these sizes. `capacity` is G1's heap, else young."""
        if self._touched:
            return 0
        grown = max(old - self._old, 0)
        self._old += grown
        if self._g1:  # young regions are taken from one end of the heap and old ones from the other
            untouched = max(capacity - self._old + grown - max(self._young, eden), 0)
            more = max(eden + survivor - self._young, 0)
            self._young += more
            return min(grown + min(more, survivor), untouched)
        if capacity > self._young:  # the survivor spaces lie at the far end, and move with it
            self._from, self._to = (max(each - (capacity - self._young), 0) for each in (self._from, self._to))
            self._young = capacity
        more = max(survivor - self._to, 0)
        self._from, self._to = self._to + more, self._from
        return grown + more


@dataclass(frozen=True)
class Costs:
    """A young pause is `weights` times `_terms`. The full pause's costs are seconds per byte."""

    weights: tuple[float, ...]
    usual_copied: float
    usual_eden: float
    full_live: float = 0
    full_used: float = 0
    wait_error: float = 0
    """By what share a change in waiting for memory is understated. That depends on the processor and its other work."""

    def young(self, copied: float, promoted: float, fresh: float, eden: float, old: float) -> float:
        terms = _terms(copied / self.usual_copied, promoted / self.usual_copied, eden, self.usual_eden)
        uncached = _uncached(eden) + self.wait_error * (_uncached(eden) - _uncached(self.usual_eden))
        return float(sum(map(mul, self.weights, (*terms, 1, fresh, eden, old, copied * max(uncached, 0)))))

    def overhead(self, eden: float, old: float) -> float:
        """What a young pause costs before anything is copied."""
        return self.young(0, 0, 0, eden, old)

    def page_faults(self, fresh: float) -> float:
        return self.weights[4] * fresh

    @property
    def per_byte(self) -> float:
        return sum(self.weights[:3]) / self.usual_copied + self.weights[7] * _uncached(self.usual_eden)

    def full(self, live: float, used: float) -> float:
        return self.overhead(0, 0) + self.full_live * live + self.full_used * used


def _uncached(eden: Size) -> Size:
    """The share of copies that wait for memory. That wait is per byte, so it counts most where objects are large."""
    return eden**2 / (eden**2 + _CACHE**2)


def _terms(copied: Size, promoted: Size, eden: Size, usual_eden: float) -> tuple[Size, Size, Size]:
    """Copying, finding the roots (which grows more slowly) and promoting. A larger eden is colder in the caches."""
    cold = (eden / usual_eden) ** _COLD
    return copied * cold, copied**0.5 * cold, promoted * cold


def _fresh(history: History, promoted: Numbers, *, pretouched: bool) -> Numbers:
    """For the sampled collections. Past the first stretch of a long log, all pages have been written."""
    pages = Pages(g1=history.collector == "g1", touched=pretouched or not history.from_start)
    fresh, survivors = np.zeros(len(promoted)), 0.0
    capacity = history.capacity if history.collector == "g1" else history.young_capacity + history.survivor_capacity
    for row in history.sample()[0]:
        young, survivors = history.eden[row] + survivors, np.nan_to_num(history.survivor[row])
        if not history.full[row]:
            fresh[row] = pages.fresh(young, survivors, history.old_before[row] + promoted[row], capacity[row])
    return fresh


def _fit_young(design: Numbers, pause: Numbers, collector: str) -> Numbers:
    means, usual = design.mean(axis=0), pause.mean()
    others = np.array(_OVERHEADS_MS[collector]) / (1000 * np.array([1, M, M, M, M]))
    # On a faster machine than these guesses assume, they must not explain the whole pause.
    others[:-1] *= min(1, _MOST_SHARE * usual / (means[3:-1] @ others[:-1]))
    others[-1] *= min(1, _MOST_SHARE * usual / max(means[-1] * others[-1], 1e-12))
    moving = _MOVING * (usual - means[3:] @ others) / max(means[:3] @ _MOVING, 1e-3)
    weights = prior = np.concatenate([moving, others])
    covariance = np.diag(np.square(_DOUBT))
    covariance[:3, :3] += 1  # the three scale together with the size of objects and the number of threads
    for _ in range(3):
        fitted = design @ weights
        error = fitted * max(0.15, float(np.std(pause / fitted))) * np.sqrt(max(1, len(pause) / _INDEPENDENT_ROWS))
        # A stall says nothing of how the cost divides, but it does count in the total.
        weights = fit_positive(
            design / error[:, None], np.minimum(pause, 2 * fitted) / error, prior, covariance, weights
        )
    scaled: Numbers = weights * pause.sum() / (design @ weights).sum()
    return scaled


def fit_costs(history: History, copied: Numbers, *, pretouched: bool) -> tuple[Costs, float]:
    """The costs, and what a mixed pause took beyond its young part. `copied` is for the sampled collections."""
    rows = np.concatenate(history.sample())
    eden, pause, plain = history.eden[rows], history.pause_s[rows], history.plain[rows]
    promoted = (copied - np.nan_to_num(history.survivor[rows])).clip(0)
    usual, usual_eden = max(float(copied[plain].mean()), M / 16), float(eden[plain].mean())
    terms = _terms(copied / usual, promoted / usual, eden, usual_eden)
    fresh = _fresh(history, promoted, pretouched=pretouched)
    design = np.column_stack(
        [*terms, np.ones(len(rows)), fresh, eden, history.old_before[rows], copied * _uncached(eden)]
    )
    weights = _fit_young(design[plain], pause[plain], history.collector)
    costs = Costs(tuple(weights.tolist()), usual, usual_eden)

    copies, used_ms = _FULL[history.collector]
    live, used = copies * costs.per_byte, used_ms / (1000 * M)
    if (full := history.full & ~np.isnan(history.heap_before + history.heap_after)).any():
        guessed = costs.overhead(0, 0) + live * history.heap_after[full] + used * history.heap_before[full]
        live, used = (float(each * history.pause_s[full].sum() / guessed.sum()) for each in (live, used))
    mixed = history.mixed[rows] & ~history.failed[rows]
    beyond = float((pause - design @ weights)[mixed].mean()) if mixed.any() else np.nan
    return replace(costs, full_live=live, full_used=used), beyond
