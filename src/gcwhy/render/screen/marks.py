"""How the rows of `fleet` and `watch` show a severity, and a figure that may be unknown."""

from collections.abc import Callable
from typing import Any

from rich.text import Text

STYLES = {"critical": "red", "warning": "yellow", "info": "green", None: "green"}
_MARKS = {"critical": "!!", "warning": "!"}


def mark(severity: str | None) -> Text:
    """Legible without colour."""
    return Text(_MARKS.get(severity or "", "").ljust(2), f"bold {STYLES[severity]}")


def figure(value: Any, written: Callable[[Any], str]) -> str:
    return "-" if value is None else written(value)
