"""The result of a simulation."""

from dataclasses import dataclass, field

from gcwhy.hotspot.flags import Flags
from gcwhy.hotspot.sizing import Layout
from gcwhy.messages import Message
from gcwhy.simulator.heap.records import Collection, HeapState, Output, Step


@dataclass(frozen=True)
class Sizes:
    """When `main` starts."""

    eden_bytes: int
    survivor_bytes: int
    old_bytes: int


@dataclass(frozen=True)
class StartupUse:
    used_bytes: int
    live_bytes: int


@dataclass(frozen=True)
class Simulation:
    file_name: str
    jdk: int
    collector: str
    flags: tuple[str, ...]
    layout: Sizes
    startup: StartupUse
    notes: tuple[Message, ...]  # what was assumed, and what is not modelled
    events: tuple[Collection, ...]
    out_of_memory: bool  # an OutOfMemoryError ended one of its threads
    uncaught: str | None  # the class of the exception that ended it
    stopped: Message | None  # the limit that ended it
    never_ends: bool  # it stopped because it would only wait or spin from there on
    output: str
    source: str = field(repr=False)  # of the file in which it starts
    sources: dict[str, str] = field(repr=False)  # of every file that it uses, by name
    steps: tuple[Step, ...] = field(repr=False)
    transcript: tuple[Collection | Output, ...] = field(repr=False)
    final: HeapState = field(repr=False)
    estimated_duration_s: float = field(repr=False)
    jvm_flags: Flags = field(repr=False)
    generations: Layout = field(repr=False)
