"""What a program asks of its heap, learnt from one log and independent of the flags."""

from dataclasses import dataclass, replace

import numpy as np

from gcwhy.analysis.columns import Mask, Numbers, median
from gcwhy.hotspot import releases
from gcwhy.hotspot.flags import Flags
from gcwhy.model import Run
from gcwhy.prediction import priors
from gcwhy.prediction.costs import Costs, fit_costs
from gcwhy.prediction.history import History, Markings, ages_of, floors_of, markings_of
from gcwhy.prediction.lifetimes import Lifetimes, fit_lifetimes

_MOST_POINTS = 2000


@dataclass(frozen=True)
class MarkingCosts:
    """G1's concurrent cycle. Its two halves take seconds per live byte."""

    to_remark: float
    to_cleanup: float
    pause_s: float
    scatter: float
    """How widely live objects are spread over old regions. At 0, all garbage lies in wholly dead ones."""


@dataclass(frozen=True, eq=False)
class Workload:
    history: History
    lifetimes: Lifetimes
    costs: Costs
    marking: MarkingCosts
    old_copy_cost: float
    """Seconds per live byte that a mixed collection moves out of old regions."""
    mixed_beyond_s: float
    floors: int
    moments: Numbers
    running_s: Numbers
    direct: Numbers
    """Like `running_s`, a running total at each of `moments`."""
    humongous_held: float
    eager_share: float
    """The share of humongous bytes that the next young collection frees."""
    forced: Numbers
    forced_full: Mask
    promotion_scale: float = 1
    caution: float = 1
    """How much more survival G1 expects than the lifetimes alone would have it expect."""

    def spent(self, begin: float, end: float) -> tuple[float, float]:
        """The seconds that the program ran between two moments, and what it allocated outside eden."""
        running = np.interp((begin, end), self.moments, self.running_s)
        direct = np.interp((begin, end), self.moments, self.direct) if self.direct[-1] else (0, 0)
        return max(float(running[1] - running[0]), 1e-6), float(direct[1] - direct[0])


def learn(run: Run, history: History, flags: Flags) -> list[Workload]:
    """The likeliest workload, then two that fit the log as well: shorter lives and faster memory, and the reverse."""
    markings = markings_of(run, history)
    floors = floors_of(run, history)
    fits, copied = fit_lifetimes(
        history,
        ages_of(run, history),
        floors,
        flags.number("MaxTenuringThreshold"),
        adapts=history.collector.adapts_sizes and flags.on("UseAdaptiveSizePolicy"),
    )
    costs, beyond = fit_costs(history, copied, pretouched=flags.on("AlwaysPreTouch"))
    rows = np.linspace(0, len(history.clock) - 1, min(len(history.clock), _MOST_POINTS)).astype(int)
    span = history.clock[-1] - history.start

    def totals(values: Numbers) -> Numbers:
        """Past the last collection, things go on at their mean rate."""
        return np.array([0, *values[rows], values[-1] * 3])

    # A log without a clock serves only the policies that read none.
    running = history.running_s if not np.isnan(history.running_s).any() else history.clock * 1e-9
    humongous = history.direct.sum() if history.collector.humongous else 0
    kept = np.diff(history.humongous, prepend=history.humongous[0]).clip(0).sum()
    likeliest = Workload(
        history=history,
        lifetimes=fits[0],
        costs=costs,
        marking=_marking(history, markings, fits[0], costs),
        old_copy_cost=priors.OLD_COPY_COST * costs.per_byte,
        mixed_beyond_s=beyond,
        floors=len(floors.at),
        moments=np.array([history.start, *history.clock[rows], history.start + 3 * span]),
        running_s=totals(running),
        direct=totals(history.direct.cumsum()),
        humongous_held=float(np.sort(history.humongous)[len(history.humongous) // 3]),
        eager_share=float(max(0, 1 - kept / humongous)) if humongous else 1,
        forced=history.clock[history.forced],
        forced_full=history.full[history.forced],
    )
    others = zip(fits[1:], (priors.KINDEST.wait_error, priors.HARSHEST.wait_error), strict=True)
    return [likeliest, *(replace(likeliest, lifetimes=fit, costs=replace(costs, wait_error=by)) for fit, by in others)]


def crowding(live: float, garbage: float) -> float:
    """Live bytes pin regions. Of old's garbage, exp(-scatter * crowding) lies in wholly dead ones."""
    return float(np.sqrt(min(live / max(garbage, 1), 10)))


def _marking(history: History, markings: Markings, lifetimes: Lifetimes, costs: Costs) -> MarkingCosts:
    rows = markings.row.astype(int)
    if not len(rows):
        pause, half = median(history.pause_s[history.plain]) or 0, priors.MARKING_COST * costs.per_byte
        rebuilding = half if history.jdk in releases.G1_REBUILDS_REMEMBERED_SETS else 0
        return MarkingCosts(half, rebuilding, priors.MARKING_PAUSES * pause, priors.SCATTER)
    live = np.interp(history.clock[rows], lifetimes.moments, lifetimes.live_set).clip(1)
    garbage = np.nansum((history.heap_after[rows] - history.humongous[rows] - live).clip(0))
    freed = np.clip(markings.freed.sum() / max(garbage, 1), 0.01, 0.97)
    return MarkingCosts(
        to_remark=float(markings.to_remark_s.sum() / live.sum()),
        to_cleanup=float(markings.to_cleanup_s.sum() / live.sum()),
        pause_s=float(markings.pause_s.mean()),
        scatter=float(-np.log(freed) / crowding(live.sum(), garbage)),
    )
