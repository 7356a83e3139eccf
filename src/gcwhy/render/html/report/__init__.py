"""The HTML report: everything that it shows, and its page."""

from gcwhy.render.html.report.building import report, side_by_side
from gcwhy.render.html.report.page import report_page
from gcwhy.render.html.report.results import Report

__all__ = ["Report", "report", "report_page", "side_by_side"]
