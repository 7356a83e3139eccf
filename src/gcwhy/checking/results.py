"""What `check` returns."""

from dataclasses import dataclass
from typing import Literal

from gcwhy.findings import Finding
from gcwhy.messages import Message

Status = Literal["passed", "failed", "unanswerable"]


@dataclass(frozen=True)
class Result:
    """One limit, held to one run."""

    run: int
    """From 1."""
    id: str
    status: Status
    limit: float | str | None
    value: float | None
    text: Message
    file: str | None = None
    line: int | None = None
    findings: tuple[Finding, ...] = ()
    """Those that failed `fail_on`."""


@dataclass(frozen=True)
class Checked:
    status: Status
    """Failed if any limit is, else unanswerable if any is."""
    results: tuple[Result, ...]


def unanswerable(number: int, name: str, limit: float | str | None, value: float | None, why: Message) -> Result:
    text = Message("check.unanswerable", what=Message(f"check.what.{name}"), why=why)
    return Result(number, name, "unanswerable", limit, value, text)
