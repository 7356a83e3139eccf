"""Tells you why your JVM collects garbage as it does, and what to change."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from gcwhy.errors import GcwhyError, InputError, LimitError, UsageError
from gcwhy.messages import language

if TYPE_CHECKING:
    from gcwhy.explain import explain_pause, explain_runs
    from gcwhy.fleet import survey
    from gcwhy.model import Run
    from gcwhy.reading import read
    from gcwhy.render.tables import export
    from gcwhy.reporting import report
    from gcwhy.simulation import simulate
    from gcwhy.watch import Watch

# Loaded on first use, so that `--help` and `simulate` never import Polars.
_LAZY = {
    "Run": "model",
    "Watch": "watch",
    "explain_pause": "explain",
    "explain_runs": "explain",
    "export": "render.tables",
    "read": "reading",
    "report": "reporting",
    "simulate": "simulation",
    "survey": "fleet",
}

__all__ = [
    "GcwhyError",
    "InputError",
    "LimitError",
    "Run",
    "UsageError",
    "Watch",
    "explain_pause",
    "explain_runs",
    "export",
    "language",
    "read",
    "report",
    "simulate",
    "survey",
]


def __getattr__(name: str) -> Any:
    if name not in _LAZY:
        raise AttributeError(f"module 'gcwhy' has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_LAZY[name]}"), name)
