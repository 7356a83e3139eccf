"""What a pause costs, fitted to the log's own pauses. Priors decide what the log cannot tell apart."""

from dataclasses import dataclass, replace
from operator import mul

import numpy as np

from gcwhy.analysis.columns import Numbers
from gcwhy.hotspot import releases
from gcwhy.hotspot.collectors import Collector
from gcwhy.hotspot.flags import Flags
from gcwhy.prediction import priors
from gcwhy.prediction.history import History
from gcwhy.prediction.regression import fit_positive
from gcwhy.units import M

_MS_PER_MB = 1 / (1000 * M)
# A young pause is a weighted sum: the three terms of `_moving`, and then these.
_PROMOTION, _FIXED, _FIRST_WRITE, _EDEN, _OLD, _CACHE_MISS = range(2, 8)


class TouchedPages:
    """A page costs a fault when it is first written, and it is the collector that first writes to-space and old."""

    def __init__(self, collector: Collector, *, touched: bool) -> None:
        self._regions, self._touched = collector.young_regions, touched
        self._old = self._young = self._from = self._to = 0.0

    def fresh(self, eden: float, survivor: float, old: float, capacity: float) -> float:
        """The bytes first written by a young collection that left these sizes. `capacity` is G1's heap, else young."""
        if self._touched:
            return 0
        grown = max(old - self._old, 0)
        self._old += grown
        if self._regions:  # young regions are taken from one end of the heap and old ones from the other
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
    """For one collector, with threads that are `speedup` times as fast as one."""

    collector: Collector
    jdk: int
    speedup: float
    weights: tuple[float, ...]
    usual_copied: float
    usual_eden: float
    full_scale: float = 1
    """The logged full pauses, over what the young ones let one expect."""
    mixed_beyond_s: float | None = None
    """What a logged mixed pause took beyond its young part."""
    wait_error: float = 0

    def moved_to(self, collector: Collector, speedup: float) -> Costs:
        """With one thread, the collectors copy a program's objects at nearly the same speed."""
        old, new = (priors.PAUSE_COSTS[each.name] for each in (self.collector, collector))
        weights = np.array(self.weights) * (self.speedup / speedup)
        weights[[0, 1, _CACHE_MISS]] *= new.copying / old.copying
        weights[_PROMOTION] *= new.promoting / old.promoting
        weights[_FIXED] = self.weights[_FIXED]
        if collector is not self.collector:  # G1's bookkeeping is its own, and the others' fixed cost is their roots
            roots_s = 0 if self.collector.young_regions else max(self.weights[_FIXED] - old.fixed / 1000, 0)
            weights[_FIXED] = new.fixed / 1000 + roots_s
        return replace(self, collector=collector, speedup=speedup, weights=tuple(weights.tolist()))

    def young(self, copied: float, promoted: float, fresh: float, eden: float, old: float) -> float:
        terms = _moving(copied / self.usual_copied, promoted / self.usual_copied, eden, self.usual_eden)
        uncached = _uncached(eden) + self.wait_error * (_uncached(eden) - _uncached(self.usual_eden))
        return float(
            sum(map(mul, self.weights, (*terms, 1, fresh, eden, old, copied * max(uncached, 0)), strict=False))
        )

    def overhead(self, eden: float, old: float) -> float:
        """What a young pause costs before anything is copied."""
        return self.weights[_FIXED] + self.weights[_EDEN] * eden + self.weights[_OLD] * old

    def page_faults(self, fresh: float) -> float:
        return self.weights[_FIRST_WRITE] * fresh

    @property
    def per_byte(self) -> float:
        return sum(self.weights[:_FIXED]) / self.usual_copied + self.weights[_CACHE_MISS] * _uncached(self.usual_eden)

    @property
    def full_is_parallel(self) -> bool:
        """CMS's never was, and G1's was not at first."""
        return self.collector.routine_full or (self.collector.young_regions and self.jdk in releases.G1_PARALLEL_FULL)

    def full(self, live: float, used: float) -> float:
        known = priors.PAUSE_COSTS[self.collector.name]
        seconds = known.full_live * self.per_byte * live + known.full_used * _MS_PER_MB / self.speedup * used
        return self.weights[_FIXED] + self.full_scale * seconds * (1 if self.full_is_parallel else self.speedup)


def _uncached[Size: (float, Numbers)](eden: Size) -> Size:
    """The share of copies that wait for memory. That wait is per byte, so it counts most where objects are large."""
    return eden**2 / (eden**2 + priors.CACHE_BYTES**2)


def _moving[Size: (float, Numbers)](
    copied: Size, promoted: Size, eden: Size, usual_eden: float
) -> tuple[Size, Size, Size]:
    """Copying, finding the roots (which grows more slowly) and promoting. A larger eden is colder in the caches."""
    cold = (eden / usual_eden) ** priors.COLDNESS
    return copied * cold, copied**0.5 * cold, promoted * cold


def _fresh(history: History, promoted: Numbers, *, pretouched: bool) -> Numbers:
    """For the sampled collections. Past the first stretch of a long log, all pages have been written."""
    pages = TouchedPages(history.collector, touched=pretouched or not history.from_start)
    fresh, survivors = np.zeros(len(promoted)), 0.0
    regions = history.collector.young_regions
    capacity = history.capacity if regions else history.young_capacity + history.survivor_capacity
    for row in history.sample()[0]:
        young, survivors = history.eden[row] + survivors, np.nan_to_num(history.survivor[row])
        if not history.full[row]:
            fresh[row] = pages.fresh(young, survivors, history.old_before[row] + promoted[row], capacity[row])
    return fresh


def _expected_weights(means: Numbers, usual_s: float, known: priors.PauseCosts) -> Numbers:
    """The overheads as they are known, and the rest of the usual pause shared out among the moving terms."""
    overheads = np.array([known.fixed * M, known.first_write, known.eden, known.old]) * _MS_PER_MB
    most = priors.MOST_OVERHEAD * usual_s
    overheads *= min(1, most / (means[_FIXED:_CACHE_MISS] @ overheads))
    others = np.append(overheads, min(known.cache_miss * _MS_PER_MB, most / max(means[_CACHE_MISS], 1)))
    moving = np.array([1, priors.ROOT_COST, priors.PROMOTION_COST])
    moving *= (usual_s - means[_FIXED:] @ others) / max(means[:_FIXED] @ moving, 1e-3)
    return np.concatenate([moving, others])


def _fit_young(design: Numbers, pause: Numbers, known: priors.PauseCosts) -> Numbers:
    weights = prior = _expected_weights(design.mean(axis=0), pause.mean(), known)
    # Page faults and cache misses depend less on the program than the other overheads do.
    doubts = priors.COST_DOUBT * np.array([1, 1, 1, 1.4, 0.5, 1.4, 1.4, 0.7])
    covariance = np.diag(np.square(doubts))
    covariance[:_FIXED, :_FIXED] += 1  # the three scale together with the size of objects and the number of threads
    for _ in range(3):
        fitted = design @ weights
        error = fitted * max(priors.PAUSE_NOISE, float(np.std(pause / fitted)))
        error *= np.sqrt(max(1, len(pause) / priors.INDEPENDENT_PAUSES))
        # A stall says nothing of how the cost divides, but it does count in the total.
        weights = fit_positive(
            design / error[:, None], np.minimum(pause, 2 * fitted) / error, prior, covariance, weights
        )
    scaled: Numbers = weights * pause.sum() / (design @ weights).sum()
    return scaled


def fit_costs(history: History, copied: Numbers, speedup: float, flags: Flags) -> Costs:
    """`copied` is for the sampled collections."""
    rows, known = np.concatenate(history.sample()), priors.PAUSE_COSTS[history.collector.name]
    eden, pause, plain = history.eden[rows], history.pause_s[rows], history.plain[rows]
    promoted = (copied - np.nan_to_num(history.survivor[rows])).clip(0)
    usual, usual_eden = max(float(copied[plain].mean()), M / 16), float(eden[plain].mean())
    terms = _moving(copied / usual, promoted / usual, eden, usual_eden)
    fresh = _fresh(history, promoted, pretouched=flags.on("AlwaysPreTouch"))
    design = np.column_stack(
        [*terms, np.ones(len(rows)), fresh, eden, history.old_before[rows], copied * _uncached(eden)]
    )
    if history.bookkeeping_s:
        known = known._replace(fixed=max(known.fixed, 1000 * history.bookkeeping_s))
    weights = _fit_young(design[plain], pause[plain], known)
    costs = Costs(history.collector, history.jdk, speedup, tuple(weights.tolist()), usual, usual_eden)
    if (full := history.full & ~np.isnan(history.heap_before + history.heap_after)).any():
        expected = full.sum() * costs.full(history.heap_after[full].mean(), history.heap_before[full].mean())
        costs = replace(costs, full_scale=float(history.pause_s[full].sum() / expected))
    if (mixed := history.mixed[rows] & ~history.failed[rows]).any():
        costs = replace(costs, mixed_beyond_s=float((pause - design @ weights)[mixed].mean()))
    return costs
