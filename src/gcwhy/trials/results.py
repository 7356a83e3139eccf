"""What `trial` returns."""

from dataclasses import dataclass
from typing import Literal

from gcwhy.messages import Message

Failure = Literal["crashed", "out-of-memory", "hung", "over-limit"]


@dataclass(frozen=True)
class Measured:
    """One run of the command. A figure is None where the run did not get far enough to show it."""

    flags: tuple[str, ...]
    """Added after the command's own. Empty for the start."""
    failure: Failure | None
    wall_s: float
    cpu_s: float
    peak_rss_bytes: int | None = None
    total_pause_s: float | None = None
    stall_s: float | None = None
    p99_pause_s: float | None = None
    max_pause_s: float | None = None
    pauses: int | None = None
    full_pauses: int | None = None


@dataclass(frozen=True)
class Trial:
    verdict: Message
    flags: tuple[str, ...]
    """The line to paste after the command's own JVM flags. Empty where nothing beat the start."""
    goal: str
    max_heap_bytes: int | None
    memory_limit_bytes: int | None
    gain: float | None
    """The share by which `flags` cut the goal's figure. None where there are none, or the start did not finish."""
    noise: float | None
    """The most by which runs with the same flags differed in that figure, as a share of the start's."""
    runs: tuple[Measured, ...]
    """In the order in which they ran."""
