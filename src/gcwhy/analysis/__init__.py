"""Figures over a run. For a time window, pass `run.between(start, end)`."""

from gcwhy.analysis.durations import Breakdown, Durations, Pauses, Safepoints, percentile
from gcwhy.analysis.episodes import Episode
from gcwhy.analysis.growth import Trend, floor_trend
from gcwhy.analysis.limits import heap_limit
from gcwhy.analysis.liveset import LiveSet, floor, live_set
from gcwhy.analysis.summary import Summary, summarize
from gcwhy.analysis.timeline import Window, rates, worst_window

__all__ = [
    "Breakdown",
    "Durations",
    "Episode",
    "LiveSet",
    "Pauses",
    "Safepoints",
    "Summary",
    "Trend",
    "Window",
    "floor",
    "floor_trend",
    "heap_limit",
    "live_set",
    "percentile",
    "rates",
    "summarize",
    "worst_window",
]
