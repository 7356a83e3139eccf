"""Tells you why your JVM collects garbage as it does, and what to change."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from gcwhy.errors import GcwhyError, InputError, LimitError, UsageError

if TYPE_CHECKING:
    from gcwhy.model import Run
    from gcwhy.reading import read
    from gcwhy.render.tables import export

# Loaded on first use, so that `--help` and `simulate` never import Polars.
_LAZY = {"Run": "gcwhy.model", "read": "gcwhy.reading", "export": "gcwhy.render.tables"}

__all__ = ["GcwhyError", "InputError", "LimitError", "Run", "UsageError", "export", "read"]


def __getattr__(name: str) -> Any:
    if name not in _LAZY:
        raise AttributeError(f"module 'gcwhy' has no attribute {name!r}")
    return getattr(import_module(_LAZY[name]), name)
