"""A run's pauses in a few thousand slices, which the offline page adds up for whatever stretch is in view."""

import numpy as np

from gcwhy.analysis.columns import numbers
from gcwhy.diagnosed import DiagnosedRun
from gcwhy.explain.vocabulary import event_name
from gcwhy.render.html.report.axis import Positions
from gcwhy.render.html.report.results import Slices
from gcwhy.render.html.report.thinning import extremes, thin


def slices(run: DiagnosedRun, positions: Positions, most: int, near: list[float]) -> Slices | None:
    """A slice is one pause, unless the run has more than `most`."""
    rows = np.flatnonzero(~np.isnan(positions.pauses))
    if not len(rows):
        return None
    x, seconds = np.maximum.accumulate(positions.pauses[rows]), np.nan_to_num(numbers(run.pauses["duration_s"]))[rows]
    starts = thin(x, seconds, most, near=near, scatter=True)
    longest = extremes(seconds, starts, np.maximum)
    full = run.pauses["kind"].eq_missing("full").to_numpy()[rows]
    shown = run.pauses.select("number", "kind", "cause")[rows[longest]]
    events = shown.select("kind", "cause").rows()
    names = {event: index for index, event in enumerate(dict.fromkeys(events))}
    return Slices(
        count=np.diff(starts, append=len(rows)).tolist(),
        full_count=np.add.reduceat(full, starts, dtype=np.int64).tolist(),
        total_s=np.add.reduceat(seconds, starts).round(6).tolist(),
        x=x[longest].round(4).tolist(),
        number=shown["number"].to_list(),
        max_s=seconds[longest].round(6).tolist(),
        name=[names[event] for event in events],
        names=[event_name(kind or "", cause) for kind, cause in names],
    )
