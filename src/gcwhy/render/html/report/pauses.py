"""Single pauses: as rows of a table, and explained beside their lines of the log."""

import math

import numpy as np

from gcwhy.analysis.columns import numbers
from gcwhy.diagnosed import DiagnosedRun
from gcwhy.explain import LogLine, explain_pause
from gcwhy.render.html.report.axis import Positions
from gcwhy.render.html.report.results import ExplainedPause, Notable

_MOST_LINES = 80
_SIZES = [f"{space}_{moment}_bytes" for space in ("heap", "old") for moment in ("before", "after")]


def row_of(run: DiagnosedRun, number: int) -> int:
    return number - int(run.pauses["number"][0])


def notable(run: DiagnosedRun, positions: Positions, row: int) -> Notable:
    x = float(positions.pauses[row])
    figures = {name: run.pauses[name][row] for name in ("number", "kind", "cause", "duration_s", *_SIZES)}
    return Notable(**figures, x=None if math.isnan(x) else x)


def explained(run: DiagnosedRun, positions: Positions, number: int) -> ExplainedPause:
    """Raises UsageError if the run has no such pause."""
    explanation = explain_pause(run, number)
    row = row_of(run, number)
    file, first, last = (run.pauses[name][row] for name in ("file", "line", "end_line"))
    annotated = {line.text: line for line in explanation.lines}
    texts = run.excerpt(file, first, last) if run.format.has_lines and last - first < _MOST_LINES else []
    return ExplainedPause(
        pause=notable(run, positions, row),
        file=file,
        line=first,
        record=tuple(annotated.get(text, LogLine(text)) for text in texts) or explanation.lines,
        explanation=explanation,
        focus=positions.focus("pauses", positions.span_of(row)),
    )


def pause_at(run: DiagnosedRun, positions: Positions, x: float) -> int:
    """The number of the pause that is under way at `x`, or else nearest to it."""
    began = positions.pauses
    ended = began + np.nan_to_num(numbers(run.pauses["duration_s"])) if positions.timed else began
    early, late = began - x, x - ended
    distance = np.maximum(early, late).clip(0)
    distance[np.isnan(distance)] = np.inf
    # Of two that touch, a point of the chart stands for the one that begins there.
    return int(run.pauses["number"][int((distance + np.nan_to_num(abs(began - x)) / 1000).argmin())])
