"""Tells you why your JVM collects garbage as it does, and what to change."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from gcwhy.errors import GcwhyError, InputError, LimitError, UsageError
from gcwhy.messages import language

if TYPE_CHECKING:
    from gcwhy.analysis import Summary
    from gcwhy.assessment import analyze
    from gcwhy.checking import check
    from gcwhy.comparison import compare
    from gcwhy.diagnosed import DiagnosedRun as Run
    from gcwhy.diagnosed import read
    from gcwhy.explain import explain_pause, explain_runs
    from gcwhy.findings import Finding
    from gcwhy.flag_review import review_flags
    from gcwhy.fleet import survey
    from gcwhy.prediction import tune, whatif
    from gcwhy.render.html.report import report
    from gcwhy.render.tables import export
    from gcwhy.simulator import simulate
    from gcwhy.trials import trial
    from gcwhy.watch import Watch

# Loaded on first use, so that `--help` and `simulate` never import Polars.
_LAZY = {
    "Finding": "findings",
    "Run": "diagnosed",
    "Summary": "analysis",
    "Watch": "watch",
    "analyze": "assessment",
    "check": "checking",
    "compare": "comparison",
    "explain_pause": "explain",
    "explain_runs": "explain",
    "export": "render.tables",
    "read": "diagnosed",
    "report": "render.html.report",
    "review_flags": "flag_review",
    "simulate": "simulator",
    "survey": "fleet",
    "trial": "trials",
    "tune": "prediction",
    "whatif": "prediction",
}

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


def __getattr__(name: str) -> Any:
    if name not in _LAZY:
        raise AttributeError(f"module 'gcwhy' has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_LAZY[name]}"), "DiagnosedRun" if name == "Run" else name)
