"""What `gcwhy flags` reports. Sizes are bytes, and None is unknown."""

from dataclasses import dataclass, field

from gcwhy.hotspot.flag_doubts import Kind
from gcwhy.messages import Message


@dataclass(frozen=True)
class Heap:
    initial_bytes: int
    max_bytes: int
    reason: Message
    """What decides `max_bytes`."""
    young_max_bytes: int | None
    """Where the young generation has a limit that the flags settle."""
    region_bytes: int | None
    compressed_oops: bool


@dataclass(frozen=True)
class Problem:
    """Adding `flags`, and dropping those that begin as in `remove`, mends it."""

    kind: Kind
    text: Message
    flags: tuple[str, ...] = ()
    remove: tuple[str, ...] = ()


@dataclass(frozen=True)
class Outcome:
    """What one release makes of the flags. Where it would not start, the figures are for the flags that it accepts."""

    jdk: int
    starts: bool
    collector: str | None
    heap: Heap | None
    gc_threads: int | None
    memory_bytes: int | None
    """The memory that was given, or that the heap's size had to be worked out from."""
    problems: tuple[Problem, ...]


@dataclass(frozen=True)
class Change:
    old: tuple[str, ...]
    new: tuple[str, ...]
    text: Message


@dataclass(frozen=True)
class Translation:
    flags: tuple[str, ...]
    """The JVM's own options. Properties, agents and class paths are left out, as they may hold secrets."""
    changes: tuple[Change, ...]
    outcome: Outcome = field(metadata={"inline": True})


@dataclass(frozen=True)
class FlagReview:
    outcome: Outcome = field(metadata={"inline": True})
    assumptions: tuple[Message, ...]
    translation: Translation | None = None
