"""How the screens show a severity, and a figure that may be unknown."""

from collections.abc import Callable
from typing import Any

from rich.text import Text

STYLES = {"critical": "red", "warning": "yellow", "info": "green", None: "green"}
MARKS = {"critical": "✗", "warning": "!", "info": "·", None: "✓"}


def mark(severity: str | None) -> Text:
    """Of an alarm, legible without colour. Anything less is blank."""
    return Text(MARKS[severity] if severity in ("critical", "warning") else " ", f"bold {STYLES[severity]}")


def figure(value: Any, written: Callable[[Any], str]) -> str:
    return "-" if value is None else written(value)
