"""Results as self-contained pages, worded in the current language. Each page's module is loaded on first use."""

lazy from gcwhy.render.html.comparison import comparison_page
lazy from gcwhy.render.html.fleet import fleet_page
lazy from gcwhy.render.html.report import report_page
lazy from gcwhy.render.html.simulation import simulation_page
lazy from gcwhy.render.html.tuning import tuning_page

__all__ = ["comparison_page", "fleet_page", "report_page", "simulation_page", "tuning_page"]
