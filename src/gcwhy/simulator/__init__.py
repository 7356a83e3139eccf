"""Runs a small Java program on a simulated Serial or Parallel heap."""

from collections.abc import Iterable
from os import PathLike
from pathlib import Path

from gcwhy.errors import UsageError
from gcwhy.hotspot.flags import Flags
from gcwhy.messages import Message
from gcwhy.simulator.java.machine import MAX_STEPS
from gcwhy.simulator.java.source import Source
from gcwhy.simulator.result import Simulation
from gcwhy.simulator.run import run
from gcwhy.simulator.setup import configure

__all__ = ["MAX_STEPS", "Simulation", "Source", "simulate"]


def simulate(
    program: str | PathLike[str] | Source,
    flags: str | Iterable[str] = (),
    *,
    jdk: int | None = None,
    startup_used: int | None = None,
    startup_live: int | None = None,
    like: str | PathLike[str] | None = None,
    max_steps: int = MAX_STEPS,
) -> Simulation:
    """Simulates `program`, the path of a Java file or a `Source(name, text)`, under these JVM flags.

    `startup_used` is what the JVM allocates in eden before `main`, in bytes, and `startup_live` the part that stays
    alive. `like` names a real log of the same program to fit both from; it also gives the release, the collector and
    the flags, where it shows them. The default is JDK 8 with Parallel.
    """
    source = program if isinstance(program, Source) else Source.read(Path(program))
    if like is None:
        return run(source, configure(Flags.parse(flags), jdk, startup_used, startup_live), max_steps)
    if startup_used is not None or startup_live is not None:
        raise UsageError(Message("simulate.like_or_startup"))
    from gcwhy.simulator.fitting import simulate_like

    return simulate_like(source, Flags.parse(flags), jdk, Path(like), max_steps)
