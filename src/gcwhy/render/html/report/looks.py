"""The linked charts of a run, as the page's script needs them. Within a chart, no two series differ by colour alone."""

from dataclasses import asdict
from typing import Any, NamedTuple

from gcwhy.render.html.report.results import Chart, RunReport, Series

STYLES = ("vendor/uplot/uPlot.min.css", "static/report.css")
_UPLOT = ("vendor/uplot/LICENSE", "vendor/uplot/uPlot.iife.min.js")
SCRIPTS = (*_UPLOT, "static/axes.js", "static/series.js", "static/paint.js", "static/chart.js", "static/report.js")

# Outlines in a box of -1 to 1, for the legend and the canvas alike.
MARKERS = {
    "circle": "M-1 0A1 1 0 0 1 1 0A1 1 0 0 1-1 0Z",
    "diamond": "M0-1.4L1.4 0 0 1.4-1.4 0Z",
    "up": "M0-1.4L1.3 1H-1.3Z",
    "square": "M-.9-.9H.9V.9H-.9Z",
    "down": "M0 1.4L-1.3-1H1.3Z",
    "plus": "M-.4-1.3H.4V-.4H1.3V.4H.4V1.3H-.4V.4H-1.3V-.4H-.4Z",
    "dash": "M-1.4-.5H1.4V.5H-1.4Z",
    "bar": "M-.5-1.4H.5V1.4H-.5Z",
}


class Look(NamedTuple):
    colour: str
    style: str
    """A marker's name, or line, area, dashed or dotted."""


_SCATTER = tuple(map(Look, ("blue", "red", "orange", "green", "purple", "teal", "grey", "sky"), MARKERS, strict=False))
_BY_ROLE = {
    "used": Look("sky", "area"),
    "after": Look("blue", "line"),
    "capacity": Look("grey", "dotted"),
    "floor": Look("orange", "diamond"),
    "trend": Look("red", "dashed"),
    "young_used": Look("sky", "area"),
    "old_used": Look("orange", "line"),
    "old_capacity": Look("grey", "dotted"),
    "humongous_used": Look("purple", "dashed"),
    "metaspace": Look("purple", "area"),
    "paused": Look("red", "area"),
    "allocation": Look("blue", "area"),
    "promotion": Look("orange", "area"),
    "tenuring_threshold": Look("green", "circle"),
    "max_tenuring_threshold": Look("grey", "dotted"),
    "stall allocation": _SCATTER[1],
}
# Each collector's kinds of pause keep their looks from one run to the next.
for _kinds in (
    ("young", "full", "mixed", "remark", "cleanup", "initial-mark"),
    ("mark-start", "full", "mark-end", "relocate-start"),
    ("init-mark", "full", "final-mark", "init-update-refs", "final-update-refs", "degenerated"),
):
    _BY_ROLE.update(zip(_kinds, _SCATTER, strict=False))


def of_series(chart: Chart) -> list[Look]:
    """Red is kept for what hurts, so any other series takes it last."""
    taken = {_BY_ROLE.get(series.role) for series in chart.series}
    spare = (look for look in (_SCATTER[0], *_SCATTER[2:], _SCATTER[1]) if look not in taken)
    return [_BY_ROLE.get(series.role) or next(spare) for series in chart.series]


def series_data(series: Series) -> dict[str, Any]:
    return {"role": series.role, "x": series.x, "y": series.y, "steps": series.steps}


def _chart_data(chart: Chart) -> dict[str, Any]:
    series = [
        series_data(each) | look._asdict() | {"name": str(each.name), "marker": MARKERS.get(look.style)}
        for each, look in zip(chart.series, of_series(chart), strict=True)
    ]
    return {"id": chart.id, "unit": chart.unit, "log": chart.log, "extent": chart.extent, "series": series}


def data(run: RunReport) -> dict[str, Any]:
    axis = asdict(run.axis) | {"timed": run.axis.counts == "time"}
    slices = run.slices and vars(run.slices) | {"names": list(map(str, run.slices.names))}
    return {"axis": axis, "charts": list(map(_chart_data, run.charts)), "slices": slices, "flame": run.flame}
