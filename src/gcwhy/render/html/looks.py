"""How each series is drawn. Within a chart, no two differ by colour alone."""

from typing import NamedTuple

from gcwhy.reporting.results import Chart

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


_SCATTER = tuple(map(Look, ("blue", "red", "orange", "green", "purple", "teal", "grey", "sky"), MARKERS))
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
    "tenuring_threshold": Look("green", "line"),
    "max_tenuring_threshold": Look("grey", "dotted"),
    "young": _SCATTER[0],
    "full": _SCATTER[1],
    "mixed": _SCATTER[2],
    "stall allocation": _SCATTER[1],
}


def looks(chart: Chart) -> list[Look]:
    """Red is kept for what hurts, so any other series takes it last."""
    taken = {_BY_ROLE.get(series.role) for series in chart.series}
    spare = (look for look in (_SCATTER[0], *_SCATTER[2:], _SCATTER[1]) if look not in taken)
    return [_BY_ROLE.get(series.role) or next(spare) for series in chart.series]
