"""What `whatif` and `tune` return."""

from dataclasses import dataclass
from typing import Literal

from gcwhy.messages import Message

GOALS = ("throughput", "pause", "memory")
Risk = Literal["unlikely", "possible", "likely"]
Outcome = Literal["change", "leave", "trial", "needs-memory", "refused"]


class Refusal(Exception):
    """No honest prediction can be made. It ends up in a result's `refused`."""

    def __init__(self, reason: Message) -> None:
        self.reason = reason


@dataclass(frozen=True)
class Estimate:
    """The range is meant to hold a real rerun at least four times in five."""

    value: float
    low: float
    high: float


@dataclass(frozen=True)
class Figures:
    """What the log shows. `typical_pause_s` is the median young pause."""

    heap_bytes: int | None
    young_pauses: int | None
    full_pauses: int | None
    total_pause_s: float | None
    typical_pause_s: float | None
    full_pause_s: float | None
    throughput: float | None
    promoted_bytes: int | None
    live_bytes: int | None


@dataclass(frozen=True)
class Prediction:
    """The same work under other flags. `full_pause_s` is the mean full pause, None where none is expected."""

    heap_bytes: int
    young_pauses: Estimate
    full_pauses: Estimate
    total_pause_s: Estimate
    typical_pause_s: Estimate | None
    full_pause_s: Estimate | None
    throughput: Estimate | None
    promoted_bytes: Estimate
    live_bytes: Estimate
    out_of_memory: Risk


@dataclass(frozen=True)
class SelfCheck:
    """The replay of the log's own flags, as a share of what the log shows: 1 is exact."""

    collections: float
    total_pause: float


@dataclass(frozen=True)
class WhatIf:
    """Exactly one of `predicted` and `refused` is None."""

    collector: str | None
    jdk: int | None
    was: tuple[str, ...]
    """The current flags that the model reads."""
    changes: tuple[str, ...]
    now: Figures
    predicted: Prediction | None
    refused: Message | None
    out_of_memory: Risk | None
    """As in `predicted`, and also where running out is the reason to refuse."""
    self_check: SelfCheck | None
    notes: tuple[Message, ...]


@dataclass(frozen=True)
class Choice:
    label: Message
    flags: tuple[str, ...]
    """To go after the current flags, so that they win."""
    predicted: Prediction


@dataclass(frozen=True)
class Attempt:
    """One set of flags that the search replayed."""

    flags: tuple[str, ...]
    heap_bytes: int
    total_pause_s: float
    typical_pause_s: float | None
    full_pauses: float


@dataclass(frozen=True)
class Tuning:
    """`flags` is the line to paste: the first choice's, or empty under `leave_it` or `refused`."""

    collector: str | None
    jdk: int | None
    goal: str
    max_heap_bytes: int | None
    was: tuple[str, ...]
    now: Figures
    verdict: Message
    outcome: Outcome = "leave"
    leave_it: bool = False
    flags: tuple[str, ...] = ()
    choices: tuple[Choice, ...] = ()
    """Best first. Under `leave_it` they are only a trial, and trade-offs for other goals or budgets."""
    trials: tuple[Attempt, ...] = ()
    refused: Message | None = None
    self_check: SelfCheck | None = None
    notes: tuple[Message, ...] = ()
