"""Figures over a run. For a time window, pass `run.between(start, end)`."""

from gcwhy.analysis.durations import Durations, Group, Pauses, Safepoints, percentile
from gcwhy.analysis.liveset import floor, floor_trend, heap_limit
from gcwhy.analysis.summary import Summary, summarize
from gcwhy.analysis.timeline import Window, rates, worst_window
from gcwhy.analysis.trend import Trend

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
