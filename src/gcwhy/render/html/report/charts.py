"""Turns sketches into charts that fit a budget of points."""

from collections.abc import Iterable, Sequence

import numpy as np
import polars as pl

from gcwhy.messages import Message
from gcwhy.render.html.report.results import Chart, Series, Span, Unit
from gcwhy.render.html.report.sketches import Draft, Sketch
from gcwhy.render.html.report.thinning import thin

_ORDER = (
    *("heap", "pauses", "generations", "stalls", "paused", "allocation", "promotion"),
    *("cycles", "phases", "cpu", "tenuring", "metaspace", "safepoints"),
)
_MOST_PER_SERIES = 6000
# A logarithmic scale takes over where the longest would flatten the typical.
_LOG_RATIO = 25
_NUDGE = 1e-6


def _cleaned(draft: Draft) -> Draft:
    """Without unknown points, and in order."""
    known = ~np.isnan(draft.x + draft.y)
    x, y = (draft.x, draft.y) if known.all() or (draft.broken and known.any()) else (draft.x[known], draft.y[known])
    if not draft.scatter:
        # Rounded stamps can step back; a line must keep its order.
        x = np.maximum.accumulate(x)
    elif (x[1:] < x[:-1]).any():
        order = np.argsort(x, kind="stable")
        x, y = x[order], y[order]
    return draft._replace(x=x, y=y)


def _thinned(draft: Draft, most: int, near: Sequence[float]) -> Draft:
    if draft.broken or len(draft.x) <= most:
        return draft
    rows = thin(draft.x, draft.y, most, near=near, scatter=draft.scatter)
    return draft._replace(x=draft.x[rows], y=draft.y[rows], thinned=True)


def _series(draft: Draft, unit: Unit, gaps: Sequence[Span]) -> Series:
    x, y = draft.x, draft.y
    if gaps and not (draft.scatter or draft.broken or draft.role == "trend"):
        middles = np.mean(gaps, axis=1)
        places = np.searchsorted(x, middles)
        x, y = np.insert(x, places, middles), np.insert(y, places, np.nan)
    # A collection's before and after can share a stamp, and a chart can hold only one point at each x.
    steps = np.arange(len(x)) * _NUDGE
    x = (np.maximum.accumulate(x.round(4) - steps) + steps).round(6)
    values = pl.Series(y, nan_to_null=True)
    values = values.round(7) if unit in ("seconds", "share") else values.round().cast(pl.Int64, strict=False)
    name = draft.name or Message(f"report.series.{draft.role}")
    return Series(draft.role, name, x.tolist(), values.to_list(), draft.thinned)


def _wants_log(drafts: list[Draft]) -> bool:
    values = np.sort(np.concatenate([draft.y[draft.y > 0] for draft in drafts]))
    return bool(values[-1] > _LOG_RATIO * values[len(values) // 2])


def _fair_share(sizes: list[int], points: int) -> int:
    """The most that a series may keep, when the short ones leave the rest of their share to the long ones."""
    for done, size in enumerate(sorted(sizes)):
        share = points // (len(sizes) - done)
        if size > share:
            return min(share, _MOST_PER_SERIES)
        points -= size
    return _MOST_PER_SERIES


def charts(sketches: Iterable[Sketch], points: int, near: Sequence[float], gaps: Sequence[Span]) -> tuple[Chart, ...]:
    """With about `points` points in all, and full detail `near` those places. A chart of zeros is left out."""
    drawn = []
    for name, unit, drafts in sketches:
        drafts[:] = [_thinned(draft, _MOST_PER_SERIES, near) for draft in map(_cleaned, drafts) if len(draft.x)]
        if any((draft.y > 0).any() for draft in drafts):
            drawn.append((name, unit, drafts))
    most = _fair_share([len(draft.x) for _, _, drafts in drawn for draft in drafts], points)
    return tuple(
        Chart(
            name,
            unit,
            tuple(_series(_thinned(draft, most, near), unit, gaps) for draft in drafts),
            log=unit == "seconds" and _wants_log(drafts),
            stretch_s=float(drafts[0].x[1] - drafts[0].x[0]) if drafts[0].broken else None,
        )
        for name, unit, drafts in sorted(drawn, key=lambda sketch: _ORDER.index(sketch[0]))
    )
