"""What `whatif` and `tune` return."""

from dataclasses import dataclass
from typing import Literal

from gcwhy.findings import Advice
from gcwhy.messages import Message

GOALS = ("throughput", "pause", "memory")
Risk = Literal["unlikely", "possible", "likely"]
RISKS: tuple[Risk, ...] = ("unlikely", "possible", "likely")
Outcome = Literal["change", "leave", "trial", "needs-memory", "cause", "plan", "refused"]
"""`cause`: the trouble is not one that sizes cure. `plan`: no model fits, and the flags are those of `analyze`."""


class Refusal(Exception):
    """No honest prediction can be made. It ends up in a result's `refused` and `advice`."""

    def __init__(self, reason: Message, *advice: Advice) -> None:
        self.reason, self.advice = reason, advice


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
    young_bytes: int | None
    young_pauses: int | None
    full_pauses: int | None
    failed_pauses: int | None
    """Young pauses that found no room to copy into."""
    total_pause_s: float | None
    typical_pause_s: float | None
    full_pause_s: float | None
    throughput: float | None
    stall_s: float | None
    gc_cpu_s: float | None
    promoted_bytes: int | None
    live_bytes: int | None


@dataclass(frozen=True)
class Prediction:
    """The same work under other flags. `full_pause_s` is the mean full pause, None where none is expected."""

    collector: str | None
    gc_threads: int
    heap_bytes: int
    young_pauses: Estimate
    full_pauses: Estimate
    failed_pauses: Estimate
    total_pause_s: Estimate
    typical_pause_s: Estimate | None
    full_pause_s: Estimate | None
    throughput: Estimate | None
    gc_cpu_s: Estimate
    promoted_bytes: Estimate | None
    live_bytes: Estimate
    footprint_bytes: Estimate
    """The process's peak resident size."""
    memory_limit_bytes: int
    """A container limit that holds the process even with its whole heap in use."""
    out_of_memory: Risk
    stalls: Risk | None = None
    stall_free_heap_bytes: Estimate | None = None
    """These two are for ZGC."""


@dataclass(frozen=True)
class SelfCheck:
    """The replay of the log's own flags. The first two are shares of what the log shows, so 1 is exact."""

    collections: float
    total_pause: float
    full_pauses: int
    failed_pauses: int
    failures_reproduced: bool
    """Whether those two counts are near the log's. If not, the missing ones are carried into each prediction."""


@dataclass(frozen=True)
class WhatIf:
    """Exactly one of `predicted` and `refused` is None."""

    collector: str | None
    jdk: int | None
    now: Figures
    changes: tuple[str, ...]
    remove: tuple[str, ...] = ()
    """The beginnings of the flags that have to go, such as the former collector's."""
    was: tuple[str, ...] = ()
    """The current flags that the model reads."""
    cause: Message | None = None
    """A leak, the host or System.gc(), where that is the run's real trouble."""
    predicted: Prediction | None = None
    refused: Message | None = None
    advice: tuple[Advice, ...] = ()
    """What to do about `cause` or `refused`."""
    out_of_memory: Risk | None = None
    """As in `predicted`, and also where running out is the reason to refuse."""
    window: tuple[float, float] | None = None
    """Where the figures are for a steady stretch of the run: its start and end."""
    collectors: tuple[str, ...] = ()
    """Those that can be predicted from this log."""
    self_check: SelfCheck | None = None
    notes: tuple[Message, ...] = ()


@dataclass(frozen=True)
class Choice:
    label: Message
    flags: tuple[str, ...]
    """To go after the current flags, so that they win."""
    remove: tuple[str, ...]
    """The beginnings of current flags to drop."""
    predicted: Prediction


@dataclass(frozen=True)
class Candidate:
    """Flags for a real run to judge, as in `Choice`. `predicted` is None where no model fits the log."""

    flags: tuple[str, ...]
    remove: tuple[str, ...]
    predicted: Prediction | None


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
    now: Figures
    verdict: Message
    outcome: Outcome = "leave"
    leave_it: bool = False
    max_heap_bytes: int | None = None
    memory_limit_bytes: int | None = None
    was: tuple[str, ...] = ()
    cause: Message | None = None
    flags: tuple[str, ...] = ()
    remove: tuple[str, ...] = ()
    resources: str | None = None
    """For a Kubernetes container that runs with `flags`, as YAML."""
    choices: tuple[Choice, ...] = ()
    """Best first. Under `leave_it` they are only a trial, and trade-offs for other goals or budgets."""
    trials: tuple[Attempt, ...] = ()
    refused: Message | None = None
    advice: tuple[Advice, ...] = ()
    window: tuple[float, float] | None = None
    self_check: SelfCheck | None = None
    notes: tuple[Message, ...] = ()
