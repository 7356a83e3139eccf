"""Works out everything that the HTML report shows."""

from gcwhy.reporting.building import report
from gcwhy.reporting.results import Report

__all__ = ["Report", "report"]
