"""Tells you why your JVM collects garbage as it does, and what to change."""

from gcwhy.errors import GcwhyError, InputError, LimitError, UsageError
from gcwhy.messages import language
lazy from gcwhy.analysis import Summary
lazy from gcwhy.assessment import analyze
lazy from gcwhy.checking import check
lazy from gcwhy.comparison import compare
lazy from gcwhy.diagnosed import DiagnosedRun as Run
lazy from gcwhy.diagnosed import read
lazy from gcwhy.explain import explain_pause, explain_runs
lazy from gcwhy.findings import Finding
lazy from gcwhy.flag_review import review_flags
lazy from gcwhy.fleet import survey
lazy from gcwhy.prediction import tune, whatif
lazy from gcwhy.render.html.report import report
lazy from gcwhy.render.tables import export
lazy from gcwhy.simulator import simulate
lazy from gcwhy.trials import trial
lazy from gcwhy.watch import Watch

__all__ = [
    "Finding",
    "GcwhyError",
    "InputError",
    "LimitError",
    "Run",
    "Summary",
    "UsageError",
    "Watch",
    "analyze",
    "check",
    "compare",
    "explain_pause",
    "explain_runs",
    "export",
    "language",
    "read",
    "report",
    "review_flags",
    "simulate",
    "survey",
    "trial",
    "tune",
    "whatif",
]
