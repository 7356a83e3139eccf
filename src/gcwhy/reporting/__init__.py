"""Works out everything that the HTML report shows."""

from gcwhy.reporting.building import report, side_by_side
from gcwhy.reporting.results import Report

__all__ = ["Report", "report", "side_by_side"]
