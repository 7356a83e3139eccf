"""The heap against time, in block characters."""

from itertools import groupby

import numpy as np
from rich.cells import cell_len
from rich.text import Text

from gcwhy.analysis.columns import Numbers
from gcwhy.analysis.timeline import covered_between
from gcwhy.diagnosed import DiagnosedRun
from gcwhy.messages import say
from gcwhy.render.labels import moment_label
from gcwhy.units import format_bytes

_ROWS = 5
_EIGHTHS = " ▁▂▃▄▅▆▇█"
_GARBAGE = "░"


def _per_column(place: Numbers, sizes: Numbers, edges: Numbers, extreme: np.ufunc) -> Numbers:
    """The extreme of each column; between collections, the line from one to the next."""
    heights = np.interp((edges[:-1] + edges[1:]) / 2, place, sizes, left=np.nan)
    starts = np.searchsorted(place, edges[:-1])
    filled = np.diff(starts, append=len(place)) > 0
    heights[filled] = extreme.reduceat(sizes, starts[filled])
    return np.nan_to_num(heights)


def _cell(kept: float, peak: float) -> str:
    """Both are in rows above this cell's bottom."""
    if peak >= 1 and kept < 0.5:
        return _GARBAGE
    return _EIGHTHS[min(round(8 * kept), 8)] if kept >= 1 / 16 else _GARBAGE if peak >= 0.5 else " "


def heap_chart(run: DiagnosedRun, width: int) -> list[Text]:
    """Solid is what collections left, and shaded what they found. With no clock, collections are evenly spaced."""
    heap, summary = run.arrays.heap, run.summary
    before, after, place = heap["before_bytes"], heap["after_bytes"], heap["time"]
    clocked = run.start is not None and run.end is not None and run.end > run.start and not np.isnan(place).any()
    if heap.height < 5 or not np.fmax.reduce(after) > 0:
        return []
    place = np.maximum.accumulate(place) if clocked else np.arange(heap.height, dtype=np.float64)
    start, end = (run.start or 0, run.end or 0) if clocked else (0, heap.height - 1)
    peak, limit = float(np.fmax.reduce(np.fmax(before, after))), summary.heap_limit_bytes or 0
    top = limit if peak <= limit <= 2 * peak else peak
    margin = max(len(format_bytes(top)), 6)
    edges = np.linspace(start, end, max(width - margin - 2, 10) + 1)
    seen = covered_between(run, edges[:-1], edges[1:]) > 1e-9 if clocked else True
    kept = np.where(seen, _per_column(place, after, edges, np.fmin) * _ROWS / top, 0)
    found = np.where(seen, _per_column(place, before, edges, np.fmax) * _ROWS / top, 0)

    lines = []
    for row in reversed(range(_ROWS)):
        axis = f"{format_bytes(top):>{margin}} ┤" if row == _ROWS - 1 else f"{'':>{margin}} │"
        line = Text.assemble((axis, "dim"))
        # The bottom row always shows what is kept, however little.
        least = np.where(kept > 0, np.maximum(kept, 1 / 8), 0) if row == 0 else kept
        cells = [_cell(low - row, high - row if row or not low else 0) for low, high in zip(least, found, strict=True)]
        for shaded, group in groupby("".join(cells).rstrip(), _GARBAGE.__eq__):
            line.append("".join(group), "dim" if shaded else "blue")
        lines.append(line)
    left, right = (moment_label(run, time) for time in (start, end)) if clocked else ("1", str(heap.height))
    legend = say("analyze.chart.samples" if run.format.counters_only else "analyze.chart.legend")
    spare = len(edges) - 1 - cell_len(left + legend + right)
    if spare < 4:
        legend, spare = "", spare + cell_len(legend)
    footer = f"{'':>{margin}}  {left}{' ' * (spare // 2)}{legend}{' ' * (spare - spare // 2)}{right}"
    return [*lines, Text(footer, "dim")]
