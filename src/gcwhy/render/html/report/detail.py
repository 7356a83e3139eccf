"""The points of a run's charts within any window, as the app asks for them at each zoom."""

from typing import NamedTuple

import numpy as np

from gcwhy.analysis import floor_trend
from gcwhy.diagnosed import DiagnosedRun
from gcwhy.render.html.report.axis import Positions
from gcwhy.render.html.report.breakdowns import pause_phases
from gcwhy.render.html.report.charts import cleaned, finished, thinned
from gcwhy.render.html.report.results import Series, Unit
from gcwhy.render.html.report.series import Points, rate_charts, raw_charts

_POINTS = 3000  # of a series: two or three to a pixel
_COARSE_POINTS = 100_000
_RATE_STEPS = 1000


class _Kept(NamedTuple):
    chart: str
    unit: Unit
    full: Points
    coarse: Points
    """Thinned once, so that a wide window need not go through every point."""


def _within(raw: Points, start: float, end: float) -> Points:
    """With a point more on each side, so that a line reaches the window's edges."""
    first, last = np.searchsorted(raw.x, [start, end])
    rows = slice(max(first - 1, 0), last + 1)
    return raw._replace(x=raw.x[rows], y=raw.y[rows])


class Detail:
    """Holds every point of the run, which takes about as much memory as its tables."""

    def __init__(self, run: DiagnosedRun) -> None:
        positions = Positions(run)
        self._gaps = positions.axis.gaps
        self._kept = [
            _Kept(chart, unit, raw, thinned(raw, _COARSE_POINTS))
            for chart, unit, series in raw_charts(run, positions, floor_trend(run), pause_phases(run))
            for raw in map(cleaned, series)
        ]

    def between(self, start: float, end: float, part: DiagnosedRun | None) -> list[tuple[str, Series]]:
        """Each series with its chart's id. Rates come from `part`, the run's part in the window, if it has a clock."""
        found = []
        for chart, unit, full, coarse in self._kept:
            raw = _within(coarse, start, end)
            if len(raw.x) < 2 * _POINTS:
                raw = _within(full, start, end)
            found.append((chart, finished(thinned(raw, _POINTS), unit, self._gaps)))
        for chart, unit, series in rate_charts(part, _RATE_STEPS) if part else ():
            found += [(chart, finished(raw, unit, ())) for raw in series]
        return found
