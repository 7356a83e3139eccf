"""All that the app works out anew for a stretch of a run."""

from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple

from gcwhy.analysis import floor_trend
from gcwhy.analysis.durations import pause_figures
from gcwhy.analysis.episodes import episodes
from gcwhy.diagnosed import DiagnosedRun
from gcwhy.render.html.report.building import stretch
from gcwhy.render.html.report.detail import Detail
from gcwhy.render.html.report.flame import flame
from gcwhy.render.html.report.results import Flame, Series, Stretch


class Zoom(NamedTuple):
    series: list[tuple[str, Series]]
    """Each with its chart's id."""
    stretch: Stretch | None = None
    """A run with no clock has no stretches, and gets only finer points."""
    flame: Flame | None = None


def zoom(run: DiagnosedRun, detail: Detail, start: float, end: float) -> Zoom:
    part = run.between(start, end)
    if part is None:
        return Zoom(detail.between(start, end, None))
    # NumPy lets go of the GIL, so a second thread can get ready what the summary and the rules will ask for later.
    with ThreadPoolExecutor(1) as beside:
        for ahead in (pause_figures, floor_trend):
            beside.submit(ahead, part)
        series = beside.submit(detail.between, start, end, part)
        episodes(part)
        judged = stretch(part)
        return Zoom(series.result(), judged, flame(part))
