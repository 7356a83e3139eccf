"""How long objects live, fitted to what each collection copied and to the live set.

The live bytes among the last x allocated are a positive mix of ramps min(x, T), one for each lifetime T, plus what
was built during start-up. Survivors, promotion, age tables and floors are all linear in that mix, once it is known
which share of each eden's objects is still in the young generation.
"""

from dataclasses import dataclass, replace
from math import inf, log, sqrt

import numpy as np
from numpy.typing import NDArray

from gcwhy.analysis.columns import Mask, Numbers, known, median
from gcwhy.hotspot.policy.shared import tenuring_threshold
from gcwhy.prediction import priors
from gcwhy.prediction.history import AGES, ENOUGH_SIGHTINGS, Floors, History
from gcwhy.prediction.regression import fit_positive

_STEP = 1.6  # between one lifetime and the next
_TROUGH = 1.5
_SEEN_EDENS = 4  # young collections show lifetimes of up to about this many edens
_SETTLING = 0.125  # of the run: data that lives longer than this is still piling up when the log ends


@dataclass(frozen=True, eq=False)
class Lifetimes:
    """Moments and ages are on the clock of bytes allocated."""

    knots: Numbers
    curve: Numbers
    startup_knots: Numbers
    startup: Numbers
    """Start-up data by its moment of birth, with one row for each rate in `decay`."""
    decay: Numbers
    moments: Numbers
    live_set: Numbers
    most_copied: float
    """By one logged collection, which may have come at a peak that no floor shows. Infinite without floors."""
    seen_clock: Numbers
    seen: Numbers
    fitted: Numbers
    """`seen` and `fitted` are running totals of the bytes that survived their first collection."""

    def among_last(self, now: float, ages: Numbers) -> Numbers:
        """The live bytes among the last so many allocated. `ages` ascend."""
        live: Numbers = np.interp(ages, self.knots, self.curve)
        if now - ages[-1] < self.startup_knots[-1] and len(self.decay):
            born = np.exp(-now * self.decay) @ self.startup
            live += np.interp(now, self.startup_knots, born) - np.interp(now - ages, self.startup_knots, born)
        return live

    def burst(self, begin: float, end: float) -> float:
        """How much more than the curve says survived of what was allocated in this stretch of the log."""
        span = (begin, end)
        seen, fitted = np.interp(span, self.seen_clock, self.seen), np.interp(span, self.seen_clock, self.fitted)
        return float((seen[1] - seen[0] + 1) / (fitted[1] - fitted[0] + 1))

    def live(self, now: float) -> float:
        return float(np.interp(now, self.moments, self.live_set))


def _ramps(first: Numbers, last: Numbers, ends: Numbers) -> Numbers:
    """How much each ramp rises between two points, where a ramp rises one for one up to its end."""
    low: Numbers = np.minimum(first, ends)
    high: Numbers = np.minimum(last, ends)
    return high - low


class _Basis:
    def __init__(self, history: History, eden: float) -> None:
        steps = int(np.log(history.end / (eden / 16)) / np.log(_STEP)) + 2
        self.lives = eden / 16 * _STEP ** np.arange(steps)
        self._too_long = self.lives > max(_SEEN_EDENS * eden, _SETTLING * history.end)
        first = min(max(history.eden[0], eden / 16), history.end / 4) if history.from_start else eden
        self.spans = first * 2.0 ** np.arange(8 if history.from_start else 1)
        self.spans = self.spans[self.spans <= max(history.end / 3, first)]
        # Where a program begins by building its data, nearly all survives until the heap holds that data.
        dying = history.plain & (history.survivor + history.promoted < 0.6 * history.eden)
        dying &= ~np.isnan(history.heap_after)
        if history.from_start and dying.argmax():
            self.spans = np.unique([*self.spans, max((history.heap_after - history.humongous)[dying.argmax()], first)])
        # What survived beyond the usual share in each span says how much start-up data to expect there.
        growth = np.nan_to_num(history.growth)
        usual = median((growth / history.eden.clip(1))[history.plain]) or 0
        extra = np.where(history.plain, growth - usual * history.eden, 0)
        built = np.interp(self.spans, np.append(0, history.clock), np.append(0, extra.cumsum()))
        self._built = np.diff(built, prepend=0).clip(0) if history.from_start else np.zeros(1)
        self.decay = np.array([0, 3, 12]) / history.end

    def born(self, now: Numbers, first: Numbers, last: Numbers) -> Numbers:
        """Each term's live bytes at `now` among those allocated between two moments."""
        now, first, last = now[..., None], first[..., None], last[..., None]
        steady, early = _ramps(now - last, now - first, self.lives), _ramps(first, last, self.spans)
        return np.concatenate([steady, *(early * np.exp(-now * rate) for rate in self.decay)], axis=-1)

    def long_lived(self, weights: Numbers, since: float, moments: Numbers) -> Numbers:
        """What the lifetimes that are too long for the log to show add to the live set."""
        grown = (np.minimum(moments[:, None], self.lives) - np.minimum(since, self.lives)).clip(0)
        added: Numbers = grown @ np.where(self._too_long, weights[: len(self.lives)], 0)
        return added

    def prior(self, eden: float, copied: float, slope: float) -> tuple[Numbers, Numbers]:
        """The live bytes grow as a power of age, give or take a lot."""
        age = self.lives / eden
        steeper: Numbers = np.where(age < 1, priors.YOUNG_SURVIVAL_SLOPE, 0)
        steady: Numbers = age ** (slope - 1 + steeper)
        steady *= copied / (steady @ np.minimum(self.lives, priors.EDENS_COPIED * eden))
        built: Numbers = 0.02 * copied + priors.STARTUP_SHARE * self._built
        rates: Numbers = built / self.spans
        early = np.tile(rates, len(self.decay))
        apart = np.log(age)[:, None] - np.log(age)
        covariance = np.eye(len(steady) + len(early)) * priors.STARTUP_DOUBT**2
        covariance[: len(age), : len(age)] = (
            1 + priors.NEIGHBOUR_DOUBT**2 * np.exp(-abs(apart) / 1.5) + priors.OWN_DOUBT**2 * np.eye(len(age))
        )
        return np.concatenate([steady, early]), covariance


class _Cohorts:
    """The sampled collections, each with the edens that came before it."""

    def __init__(self, history: History, ages: Numbers, basis: _Basis, max_threshold: int, adapts: bool) -> None:
        self._history, self._max_threshold, self._adapts = history, max_threshold, adapts
        blocks = history.sample()
        self.rows = rows = np.concatenate(blocks)
        # A stretch that starts in mid-run begins with survivors of unknown ages.
        unknown = np.concatenate(
            [np.arange(len(b)) < (0 if b.start == 0 and history.from_start else 3) for b in blocks]
        )
        edges = np.concatenate([np.full(AGES, history.start), history.clock])[
            rows[:, None] + AGES - np.arange(AGES + 1)
        ]
        self.terms = basis.born(np.repeat(edges[:, :1], AGES, axis=1), edges[:, 1:], edges[:, :-1])
        self.ages = ages
        logged: Numbers = history.survivor[rows]
        self.survivor: Numbers = np.nan_to_num(logged)
        self.copied = self.survivor + history.promoted[rows]
        if history.collector.young_regions:  # it logs whole regions
            rounded = (self.survivor - history.region / 2).clip(0)
            untabled: Mask = np.isnan(ages[:, 0])
            tabled: Numbers = ages.sum(axis=1)
            self.survivor = np.where(untabled, rounded, tabled)
            full: Mask = logged >= history.survivor_capacity[rows]
            promoting: Mask = history.promoted[rows] != 0
            packed: Mask = self.survivor > 0.9 * logged
            self.overflowed: Mask = full & np.where(untabled, promoting, packed)
            brimming: Numbers = np.maximum(self.survivor, logged)
            self.survivor = np.where(self.overflowed, brimming, self.survivor)
            self.copied = self.survivor + history.promoted[rows]
        else:
            self.overflowed = self.survivor > 0.97 * history.survivor_capacity[rows]
        self.evacuated, self.plain = history.evacuated[rows] & ~unknown, history.plain[rows] & ~unknown
        self._emptied = history.full[rows] | np.isnan(history.survivor[rows])

    def shares(self, weights: Numbers) -> tuple[Numbers, Numbers]:
        """The share of each cohort that is in the young generation before each collection, and after it."""
        history, live = self._history, self.terms @ weights
        before, after = np.zeros((2, len(live), AGES))
        kept, threshold = np.zeros(AGES), self._max_threshold
        for i, row in enumerate(self.rows.tolist()):
            before[i, 0], before[i, 1:] = 1, kept[:-1]
            logged = history.threshold[row]
            if self._adapts:  # Parallel starts at 7 and, where young collections cost more than full ones, sinks
                threshold = min(self._max_threshold, max(1, min(7, 11 - row) if history.from_start else 1))
            kept = np.zeros(AGES) if self._emptied[i] else before[i].copy()
            kept[threshold if np.isnan(logged) else int(logged) :] = 0
            share = self.survivor[i] / max(kept @ live[i], 1)
            if not history.collector.adapts_sizes and np.isnan(logged) and not self._emptied[i]:
                # Scaling the table up to the logged survivors would make a threshold of 1 confirm itself for ever.
                table = dict(enumerate((kept * live[i] * min(share, 1)).tolist(), 1))
                room = int(np.nan_to_num(history.survivor_capacity[row]))
                threshold = tenuring_threshold(table, room, max_threshold=self._max_threshold).value
            after[i] = kept = kept * (min(share, 1) if self.overflowed[i] else 1)
        return before, after


def _weighed(design: Numbers, observed: Numbers, weights: Numbers, least: float, noise: float) -> Numbers:
    """Rows divided by their error, with `observed` as the last column. Errors repeat, so many rows count as few."""
    if not len(observed):
        return np.empty((0, len(weights) + 1))
    fitted = design @ weights
    scale = fitted + least
    error = scale * max(noise, float(np.sqrt(np.mean(((observed - fitted) / scale) ** 2))))
    error *= np.sqrt(max(1, len(observed) / priors.INDEPENDENT_SIZES))
    return np.column_stack([design / error[:, None], observed / error])


def fit_lifetimes(
    history: History, ages: Numbers, floors: Floors, max_threshold: int, *, adapts: bool
) -> tuple[list[Lifetimes], Numbers]:
    """The likeliest lifetimes, then the shortest and longest that also fit; and what each sampled pause copied.

    `adapts` says that Parallel moves its tenuring threshold.
    """
    eden = median(history.eden[history.plain]) or 1
    typical = max(median((history.survivor + history.promoted)[history.plain]) or 0, eden / 5000)
    basis = _Basis(history, eden)
    cohorts = _Cohorts(history, ages, basis, max_threshold, adapts)
    at, size, exact = floors
    # Few floors that are hardly more than one pause copies fell between bouts of work, and say nothing of lifetimes.
    telling = len(at) >= ENOUGH_SIGHTINGS or size.max(initial=0) > _TROUGH * typical
    rough, exact = ~exact & telling, exact & telling
    plain, whole = cohorts.plain, cohorts.evacuated & ~cohorts.overflowed
    grain = history.region / 2 if history.collector.young_regions else 0

    resident = median(size if len(size) else history.heap_after - history.humongous) or eden
    slope = min(priors.SURVIVAL_SLOPE + priors.CRAMPED_SLOPE * log(max(resident / eden, 1)), priors.STEEPEST_SLOPE)
    weights, covariance = basis.prior(eden, typical, slope)
    prior = weights
    for _ in range(5):
        before, after = cohorts.shares(weights)
        copied, staying = np.einsum("ia,iak->ik", before, cohorts.terms), after[..., None] * cohorts.terms
        tabled = whole[:, None] & ~np.isnan(ages) & (after > 0)
        held = basis.born(at, np.zeros(len(at)), at)
        rows = np.concatenate(
            [
                _weighed(copied[plain], cohorts.copied[plain], weights, typical / 3 + grain, priors.SIZE_NOISE),
                _weighed(
                    staying.sum(axis=1)[whole], cohorts.survivor[whole], weights, typical / 3 + grain, priors.SIZE_NOISE
                ),
                _weighed(staying[tabled], ages[tabled], weights, typical / 20, priors.SIZE_NOISE),
                _weighed(held[exact], size[exact], weights, typical / 3, priors.SIZE_NOISE),
                _weighed(held[rough], size[rough], weights, typical / 3, priors.MARKED_NOISE),
            ]
        )
        weights = fit_positive(rows[:, :-1], rows[:, -1], prior, covariance, weights)
    others = [
        fit_positive(rows[:, :-1], rows[:, -1], *basis.prior(eden, typical, slope + reading.tilt), weights)
        for reading in (priors.KINDEST, priors.HARSHEST)
    ]
    lasting = priors.LIKELIEST_LASTING, priors.KINDEST.lasting, priors.HARSHEST.lasting
    likeliest, shortest, longest = (
        _lifetimes(history, basis, cohorts, each, copied @ each, staying.sum(axis=1) @ each, (at, size), share)
        for each, share in zip([weights, *others], lasting, strict=True)
    )
    if not telling:
        likeliest, shortest, longest = (replace(each, most_copied=inf) for each in (likeliest, shortest, longest))
    ceiling = float(longest.curve[-1])
    # A program that works in bouts builds its data and drops it, and a few floors can miss every peak.
    if len(at) and (_TROUGH * size > size.max()).sum() < ENOUGH_SIGHTINGS:
        ceiling, longest = max(ceiling, float(np.nanmax(history.heap_after))), replace(longest, most_copied=inf)
    if len(later := np.flatnonzero(plain)[plain.sum() // 3 :]):
        rate = history.promoted[cohorts.rows[later]].sum() / history.eden[cohorts.rows[later]].sum()
        longest = _straightened(longest, eden * float((before[plain] > 0.05).sum(axis=1).mean()), rate, ceiling)
    return [likeliest, shortest, longest], np.where(history.plain[cohorts.rows], cohorts.copied, copied @ weights)


def _straightened(lifetimes: Lifetimes, seen: float, rate: float, ceiling: float) -> Lifetimes:
    """No log shows when promoted objects die. At worst, past the ages `seen`, they pile up at the promotion `rate`."""
    curve = lifetimes.curve
    steps = np.maximum(np.diff(curve), rate * np.diff(lifetimes.knots.clip(seen)))
    piled = np.append(0, steps.cumsum()).clip(0, ceiling)
    return replace(lifetimes, curve=curve + priors.PILING_UP * (piled - curve))


def _between_samples(history: History, rows: NDArray[np.int_]) -> Numbers:
    """From each sampled collection to the next: how much more of eden survived in those skipped than in the sample."""
    copied, eden = (np.where(history.plain, each, 0) for each in (history.survivor + history.promoted, history.eden))
    skipped_copied, skipped_eden = (each.cumsum()[rows[1:] - 1] - each.cumsum()[rows[:-1]] for each in (copied, eden))
    usual = max(copied[rows].sum(), 1) / max(eden[rows].sum(), 1)
    return np.where(skipped_eden > 1, skipped_copied / skipped_eden.clip(1) / usual, 1)


def _lifetimes(
    history: History,
    basis: _Basis,
    cohorts: _Cohorts,
    weights: Numbers,
    copied: Numbers,
    staying: Numbers,
    floors: tuple[Numbers, Numbers],
    resident: float,
) -> Lifetimes:
    """`resident` is the share of long-lived data that is taken to be live where no floor shows it."""
    at, size = floors
    if not len(at) and not history.from_start:  # old also holds the start-up data, so more of it is live
        at, size = history.clock[:1], known(history.heap_after - history.humongous)[:1] * sqrt(resident)
    moments = np.sort(np.concatenate([np.linspace(0, history.end, 64), basis.spans, at]))
    live = basis.born(moments, np.zeros(len(moments)), moments) @ weights
    # What was promoted since the last floor may have died unseen, and in a program that does not leak most of it has.
    live -= (1 - resident) * basis.long_lived(weights, at.max(initial=0), moments)
    missed = size - np.interp(at, moments, live)
    # Where more is copied than is live, dead objects in old keep the rest, and the curve is too high from the start.
    inflated = len(at) and (median(copied) or 0) > size.max()
    anchor = [0.0] if history.from_start and not inflated else missed[:1]
    live += np.interp(moments, [0, *at], [*anchor, *missed])
    # Nothing is live that the heap did not hold.
    sized = ~np.isnan(history.heap_after)
    live = np.minimum(live, np.interp(moments, history.clock[sized], history.heap_after[sized])).clip(0)

    knots, startup_knots = np.append(0, basis.lives), np.append(0, basis.spans)
    early = weights[len(basis.lives) :].reshape(len(basis.decay), -1)
    clock, plain = history.clock[cohorts.rows], cohorts.plain
    edges = np.column_stack([clock - history.eden[cohorts.rows], clock]).ravel()
    steps = np.zeros((2, len(edges)))
    # What came out of each eden is what was copied, less the survivors of earlier ones that should have lasted.
    fitted = cohorts.terms[:, 0] @ weights
    lasting = ((copied - fitted) / np.append(1, staying[:-1]).clip(1)).clip(0, 1)
    seen = (cohorts.copied - lasting * np.append(0, cohorts.survivor[:-1])).clip(0)
    steps[:, 1::2] = np.where(plain, seen, fitted), fitted
    steps[:, 2::2] = np.diff(edges)[1::2] * fitted.sum() / (clock - edges[::2]).sum()
    steps[0, 2::2] *= _between_samples(history, cohorts.rows)
    curve: Numbers = np.minimum(knots[:, None], basis.lives) @ weights[: len(basis.lives)]
    startup: Numbers = early @ np.minimum(basis.spans[:, None], startup_knots)
    decay: Numbers = basis.decay if history.from_start else np.empty(0)
    most_copied = float(np.nanmax(cohorts.copied[plain], initial=0))
    seen_clock: Numbers = np.maximum.accumulate(edges)
    seen, fitted = steps.cumsum(axis=1)
    return Lifetimes(knots, curve, startup_knots, startup, decay, moments, live, most_copied, seen_clock, seen, fitted)
