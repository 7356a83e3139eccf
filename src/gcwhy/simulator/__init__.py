"""Runs a small Java program on a simulated HotSpot heap."""

from collections.abc import Iterable, Sequence
from os import PathLike
from pathlib import Path

from gcwhy.errors import UsageError
from gcwhy.hotspot.flags import Flags
from gcwhy.messages import Message
from gcwhy.simulator.java.budget import MAX_STEPS
from gcwhy.simulator.java.source import JavaError, Source
from gcwhy.simulator.result import Simulation
from gcwhy.simulator.run import Launch, run
from gcwhy.simulator.setup import configure
lazy from gcwhy.simulator.fitting import simulate_like

__all__ = ["MAX_STEPS", "JavaError", "Simulation", "Source", "simulate"]

Given = str | PathLike[str] | Source


def simulate(
    program: Given | Sequence[Given],
    flags: str | Iterable[str] = (),
    *,
    jdk: int | None = None,
    entry: str | None = None,
    startup_used: int | None = None,
    startup_live: int | None = None,
    like: str | PathLike[str] | None = None,
    max_steps: int = MAX_STEPS,
) -> Simulation:
    """Simulates `program`, the path of a Java file or a `Source(name, text)`, or a list of these, under the JVM flags.

    Classes that a file on disk names are looked for from the root of its package. The program starts at the first main
    method, or else the first JUnit test, unless `entry` names a class, a method or `Class.method`.

    `startup_used` is what the JVM allocates in eden before `main`, in bytes, and `startup_live` the part that stays
    alive. `like` names a real log of the same program to fit both from; it also gives the release, the collector and
    the flags, where it shows them. The default is JDK 8.
    """
    given = [program] if isinstance(program, str | PathLike | Source) else program
    sources = [each if isinstance(each, Source) else Source.read(Path(each)) for each in given]
    if not sources:
        raise UsageError(Message("simulate.no_program"))
    launch = Launch(sources, entry)
    if like is None:
        return run(launch, configure(Flags.parse(flags), jdk, startup_used, startup_live), max_steps)
    if startup_used is not None or startup_live is not None:
        raise UsageError(Message("simulate.like_or_startup"))
    return simulate_like(launch, Flags.parse(flags), jdk, Path(like), max_steps)
