"""What a pause costs, fitted to the log's own pauses. Priors decide what the log cannot tell apart."""

from dataclasses import dataclass

import numpy as np

from gcwhy.analysis.columns import Numbers
from gcwhy.tuning.history import History
from gcwhy.tuning.regression import fit_positive
from gcwhy.units import M

Q = dict(
    fixed=0.3,
    promoted=0.5,
    touch=0.5,
    eden=0.008,
    old=0.002,
    root=0.5,
    sd=0.7,
    rows=20,
    fixsd=1.0,
    sl=1.0,
    su=0.22,
    pl=2.2,
    pu=0.08,
    gtouch=0.3,
    touchsd=0.5,
    cache=0.08,
    clip=2.0,
    gfixed=0.3,
    geden=0.003,
    noise=0.15,
    power=0.5,
)


class Pages:
    """A page costs a fault when it is first written, and it is the collector that first writes to-space and old."""

    def __init__(self, *, g1: bool, touched: bool) -> None:
        self._g1, self._touched = g1, touched
        self._old = self._young = self._from = self._to = 0.0

    def fresh(self, eden: float, survivor: float, old: float, capacity: float) -> float:
        """The bytes first written by a young collection that left these sizes."""
        if self._touched:
            return 0
        grown = max(old - self._old, 0)
        self._old += grown
        if self._g1:  # young regions are taken from one end of the heap and old ones from the other
            untouched = max(capacity - self._old + grown - max(self._young, eden), 0)
            more = max(eden + survivor - self._young, 0)
            self._young += more
            return min(grown + min(more, survivor), untouched)
        more = max(survivor - self._to, 0)
        self._from, self._to = self._to + more, self._from
        return grown + more


@dataclass(frozen=True)
class Costs:
    """Seconds, and seconds per byte."""

    fixed: float
    copied: float
    root: float
    promoted: float
    fresh: float
    eden: float
    old: float
    typical: float
    usual_eden: float
    full_live: float = 0
    full_used: float = 0

    def young(self, copied: float, promoted: float, fresh: float, eden: float, old: float) -> float:
        moving = self.copied * copied + self.promoted * promoted + self.root * (copied / self.typical) ** Q["power"]
        moving *= (eden / self.usual_eden) ** Q["cache"]
        return float(self.fixed + moving + self.fresh * fresh + self.eden * eden + self.old * old)

    @property
    def per_byte(self) -> float:
        return self.copied + self.promoted + self.root / self.typical

    def full(self, live: float, used: float) -> float:
        return self.fixed + self.full_live * live + self.full_used * used


def fit_costs(history: History, copied: Numbers, *, pretouched: bool) -> tuple[Costs, float]:
    """The costs, and what a mixed pause took beyond its young part. `copied` is for the sampled collections."""
    blocks, g1 = history.sample(), history.collector == "g1"
    rows = np.concatenate(blocks)
    eden, survivor, pause = history.eden[rows], np.nan_to_num(history.survivor[rows]), history.pause_s[rows]
    promoted, old = (copied - survivor).clip(0), history.old_before[rows]
    pages, fresh = Pages(g1=g1, touched=pretouched or not history.from_start), np.zeros(len(rows))
    for i in np.flatnonzero(~history.full[blocks[0]]):
        young = np.nan_to_num(history.survivor[i - 1]) if i else 0
        fresh[i] = pages.fresh(eden[i] + young, survivor[i], old[i] + promoted[i], history.capacity[i])

    plain = history.plain[rows]
    typical, usual = max(float(copied[plain].mean()), M / 16), float(pause[plain].mean())
    design = np.column_stack([np.ones(len(rows)), copied, (copied / typical) ** Q["power"], promoted, fresh, eden, old])
    design[:, 1:4] *= (eden[:, None] / eden[plain].mean()) ** Q["cache"] if Q["cache"] > 0 else 1
    ms, per_mb = 1e-3, 1e-3 / M
    others = np.array(
        [
            Q["gfixed" if g1 else "fixed"] * ms,
            0,
            0,
            0,
            Q["gtouch" if g1 else "touch"] * per_mb,
            Q["geden" if g1 else "eden"] * per_mb,
            Q["old"] * per_mb,
        ]
    )
    # On a faster machine than these guesses assume, they must not explain the whole pause.
    others *= min(1, 0.6 * usual / (design[plain].mean(axis=0) @ others))
    moving = np.array([0, 1 / typical, Q["root"], Q["promoted"] / typical, 0, 0, 0])
    means = design[plain].mean(axis=0)
    prior = others + moving * (usual - means @ others) / (means @ moving)
    covariance = np.diag(np.where(moving > 0, Q["sd"], Q["fixsd"]) ** 2) + np.outer(moving > 0, moving > 0)
    covariance[4, 4] = Q["touchsd"] ** 2
    weights = prior
    for _ in range(3):
        fitted = (design @ weights)[plain]
        error = (
            fitted * max(Q["noise"], float(np.std(pause[plain] / fitted))) * np.sqrt(max(1, plain.sum() / Q["rows"]))
        )
        # A stall says nothing of how the cost divides, but it does count in the total below.
        weights = fit_positive(
            design[plain] / error[:, None],
            np.minimum(pause[plain], Q["clip"] * fitted) / error,
            prior,
            covariance,
            weights,
        )
    weights *= pause[plain].sum() / (design @ weights)[plain].sum()
    mixed = history.mixed[rows] & ~history.failed[rows]
    beyond = float((pause - design @ weights)[mixed].mean()) if mixed.any() else np.nan

    young = Costs(*weights.tolist(), typical, float(eden[plain].mean()))
    full = history.full & ~np.isnan(history.heap_before + history.heap_after)
    live, used = (
        Q["sl" if history.collector == "serial" else "pl"] * young.per_byte,
        Q["su" if history.collector == "serial" else "pu"] * young.per_byte,
    )
    if full.any():
        guessed = (young.fixed + live * history.heap_after[full] + used * history.heap_before[full]).sum()
        live, used = (each * history.pause_s[full].sum() / guessed for each in (live, used))
    return Costs(*weights.tolist(), typical, float(eden[plain].mean()), live, used), beyond
