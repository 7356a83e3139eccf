"""Thins raw charts to fit a budget of points."""

from collections.abc import Iterable, Sequence

import numpy as np
import polars as pl

from gcwhy.messages import Message
from gcwhy.render.html.report.results import Chart, Series, Span, Unit
from gcwhy.render.html.report.series import Points, RawChart
from gcwhy.render.html.report.thinning import thin

_ORDER = (
    *("heap", "pauses", "generations", "stalls", "paused", "allocation", "promotion"),
    *("cycles", "phases", "cpu", "tenuring", "metaspace", "safepoints"),
)
_MOST_PER_SERIES = 6000
# A logarithmic scale takes over where the longest would flatten the typical.
_LOG_RATIO = 25
_NUDGE = 1e-6


def cleaned(raw: Points) -> Points:
    """Without unknown points, and in order."""
    if raw.shape == "steps":
        return raw
    known = ~np.isnan(raw.x + raw.y)
    x, y = (raw.x, raw.y) if known.all() else (raw.x[known], raw.y[known])
    if raw.shape == "line":
        # Rounded stamps can step back; a line must keep its order.
        x = np.maximum.accumulate(x)
    elif (x[1:] < x[:-1]).any():
        order = np.argsort(x, kind="stable")
        x, y = x[order], y[order]
    return raw._replace(x=x, y=y)


def thinned(raw: Points, most: int, near: Sequence[float] = ()) -> Points:
    if raw.shape == "steps" or len(raw.x) <= most:
        return raw
    rows = thin(raw.x, raw.y, most, near=near, scatter=raw.shape == "scatter")
    return raw._replace(x=raw.x[rows], y=raw.y[rows], thinned=True)


def finished(raw: Points, unit: Unit, gaps: Sequence[Span]) -> Series:
    """Rounded for the page, and broken where the log has a gap."""
    x, y = raw.x, raw.y
    if gaps and raw.shape == "line" and raw.role != "trend":
        middles = np.mean(gaps, axis=1)
        places = np.searchsorted(x, middles)
        x, y = np.insert(x, places, middles), np.insert(y, places, np.nan)
    # A collection's before and after can share a stamp, and a chart can hold only one point at each x.
    steps = np.arange(len(x)) * _NUDGE
    x = (np.maximum.accumulate(x.round(4) - steps) + steps).round(6)
    values = pl.Series(y, nan_to_null=True)
    values = values.round(7) if unit in ("seconds", "share") else values.round().cast(pl.Int64, strict=False)
    name = raw.name or Message(f"report.series.{raw.role}")
    return Series(raw.role, name, x.tolist(), values.to_list(), raw.thinned, steps=raw.shape == "steps")


def _wants_log(series: list[Points]) -> bool:
    values = np.sort(np.concatenate([raw.y[raw.y > 0] for raw in series]))
    return bool(values[-1] > _LOG_RATIO * values[len(values) // 2])


def _fair_share(sizes: list[int], points: int) -> int:
    """The most that a series may keep, when the short ones leave the rest of their share to the long ones."""
    for done, size in enumerate(sorted(sizes)):
        share = points // (len(sizes) - done)
        if size > share:
            return min(share, _MOST_PER_SERIES)
        points -= size
    return _MOST_PER_SERIES


def charts(raws: Iterable[RawChart], points: int, near: Sequence[float], gaps: Sequence[Span]) -> tuple[Chart, ...]:
    """With about `points` points in all, and full detail `near` those places. A chart of zeros is left out."""
    drawn = []
    for name, unit, series in raws:
        series[:] = [thinned(raw, _MOST_PER_SERIES, near) for raw in map(cleaned, series) if len(raw.x)]
        if any((raw.y > 0).any() for raw in series):
            drawn.append((name, unit, series))
    most = _fair_share([len(raw.x) for _, _, series in drawn for raw in series], points)
    return tuple(
        Chart(
            name,
            unit,
            tuple(finished(thinned(raw, most, near), unit, gaps) for raw in series),
            log=unit == "seconds" and _wants_log(series),
        )
        for name, unit, series in sorted(drawn, key=lambda chart: _ORDER.index(chart[0]))
    )
