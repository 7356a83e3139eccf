"""Figures over a run. For a time window, pass `run.between(start, end)`."""

from gcwhy.analysis.durations import Durations, Group, Pauses, Safepoints, percentile
from gcwhy.analysis.growth import Trend, floor_trend
from gcwhy.analysis.liveset import floor, heap_limit
from gcwhy.analysis.summary import Summary, summarize
from gcwhy.analysis.timeline import Window, rates, worst_window

__all__ = [
    "Durations",
    "Group",
    "Pauses",
    "Safepoints",
    "Summary",
    "Trend",
    "Window",
    "floor",
    "floor_trend",
    "heap_limit",
    "percentile",
    "rates",
    "summarize",
    "worst_window",
]
