"""Fits the start-up figures to a real log of the same program."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

import polars as pl

from gcwhy.errors import InputError
from gcwhy.hotspot.flags import Flags
from gcwhy.hotspot.releases import nearest_release
from gcwhy.hotspot.sizing import clamp
from gcwhy.messages import Message
from gcwhy.model import Run
from gcwhy.reading import read
from gcwhy.simulator.result import Simulation
from gcwhy.simulator.run import Launch, run
from gcwhy.simulator.setup import HEAPS, configure
from gcwhy.units import K, M

_COMPARED = 4  # collections, from the first
_KINDS = ("young", "mixed", "full")  # where a concurrent cycle's pauses fall is a matter of timing
_TRIALS = 24  # evenly spread over eden, before the best is refined


@dataclass(frozen=True)
class _Pause:
    kind: str
    before: int
    after: int


def simulate_like(source: Launch, given: Flags, jdk: int | None, path: Path, max_steps: int) -> Simulation:
    log = read(path, fragments=True)[0]
    if log.collector not in (None, *HEAPS):
        raise InputError(Message("setup.like.collector", path=path, collector=log.collector))
    # The log's own logging flags would only turn the trace off.
    logged = Flags.parse([flag for flag in log.setup.flags if flag.startswith(("-XX", "-Xm")) and "Print" not in flag])
    chosen = Flags({log.traits.flag: True} if log.traits.flag and not logged.collector else {})
    flags = _sized_as(log).merged(logged).merged(chosen).merged(given)
    if jdk is None:
        jdk = 8 if log.format.print_flags else nearest_release(max(11, log.jdk or log.jdk_range[0] or 11))

    real = _logged(log)[:_COMPARED]
    at_exit = log.printouts.filter(pl.col("moment") == "exit", pl.col("space") == "eden")["used_bytes"].drop_nulls()
    if not real and at_exit.is_empty():
        raise InputError(Message("setup.like.no_sizes", path=path))

    @cache
    def trial(used: int, live: int) -> Simulation:
        return run(source, configure(flags, jdk, used, live), max_steps, 2 * _COMPARED)

    def gaps(used: int, live: int) -> tuple[int, int, int]:
        """The pauses of another kind, and by how much the log's first is larger before and after."""
        simulation = trial(used, min(used, live))
        pauses = _pauses(simulation)[:_COMPARED]
        wrong = abs(len(pauses) - len(real)) + sum(a.kind != b.kind for a, b in zip(pauses, real, strict=False))
        if not real:
            return wrong, at_exit[-1] - simulation.final.eden.used, 0
        first = pauses[0] if pauses else _Pause("", 0, 0)
        return wrong, real[0].before - first.before, real[0].after - first.after

    plain = run(source, configure(flags, jdk, None, None), max_steps)
    used, live = _fit(gaps, plain)
    fitted = run(source, configure(flags, jdk, used, live), max_steps)
    return replace(fitted, notes=(*fitted.notes, *_notes(path, log, fitted, plain)))


def _sized_as(log: Run) -> Flags:
    setup = log.setup
    sizes = {
        "MinHeapSize": setup.heap_min_bytes,
        "InitialHeapSize": setup.heap_initial_bytes,
        "MaxHeapSize": setup.heap_max_bytes,
    }
    return Flags({name: size for name, size in sizes.items() if size})


def _logged(log: Run) -> list[_Pause]:
    columns = log.pauses.select("kind", "heap_before_bytes", "heap_after_bytes").drop_nulls()
    return [_Pause(*row) for row in columns.rows() if row[0] in _KINDS]


def _pauses(simulation: Simulation) -> list[_Pause]:
    """As a log's reader counts them: a full collection inside a young pause makes that one full pause."""
    pauses: list[_Pause] = []
    for event in (event for event in simulation.events if event.kind in _KINDS):
        before = pauses.pop().before if event.nesting == "inside" else event.heap_before_bytes
        pauses.append(_Pause(event.kind, before, event.heap_after_bytes))
    return pauses


def _fit(gaps: Callable[[int, int], tuple[int, int, int]], plain: Simulation) -> tuple[int, int]:
    """More start-up use moves the first collection to an earlier allocation, so the error has many local minima."""
    eden, live = max(plain.layout.eden_bytes, min(4 * M, plain.final.capacity // 4)), plain.startup.live_bytes

    def error(pair: tuple[int, int]) -> float:
        wrong, before, after = gaps(*pair)
        return wrong * eden / 8 + abs(before) + abs(after) + pair[1] / 16

    def refined(used: int, live: int) -> tuple[int, int]:
        for _ in range(2):
            used = clamp(used + gaps(used, live)[1], K, eden) // K * K
            live = clamp(live + gaps(used, live)[2], 0, used) // K * K
        return used, live

    spread = [plain.startup.used_bytes, *(eden * step // _TRIALS // K * K for step in range(1, _TRIALS))]
    starts = sorted(spread, key=lambda used: abs(gaps(used, live)[1]))[:4]
    return min([(plain.startup.used_bytes, live), *(refined(used, live) for used in starts)], key=error)


def _misfit(log: Run, fitted: Simulation) -> Message | None:
    """The first way in which the simulation is not the log's run."""
    slack = 2 * M if log.format.rounds_heap else 512 * K

    def apart(real: int, simulated: int) -> bool:
        return abs(real - simulated) > max(slack, real // 5)

    capacity = log.pauses["heap_capacity_bytes"].drop_nulls().first()
    simulated = fitted.events[0].collected.capacity if fitted.events else fitted.final.capacity
    if isinstance(capacity, int) and abs(capacity - simulated) > max(M, capacity // 10):
        return Message("setup.like.capacity", real=capacity, simulated=simulated)
    real, pauses = _logged(log), _pauses(fitted)
    if [pause.kind for pause in real] != [pause.kind for pause in pauses]:
        return Message("setup.like.mismatch", real=len(real), count=len(pauses))
    for number, (logged, pause) in enumerate(zip(real, pauses, strict=True), 1):
        if apart(logged.after, pause.after):
            return Message("setup.like.sizes", number=number, real=logged.after, simulated=pause.after)
    at_exit = log.printouts.filter(pl.col("moment") == "exit", pl.col("space").is_in(["young", "old", "heap"]))
    if (used := int(at_exit["used_bytes"].sum())) and apart(used, fitted.final.used):
        return Message("setup.like.exit", real=used, simulated=fitted.final.used)
    return None


def _notes(path: Path, log: Run, fitted: Simulation, plain: Simulation) -> list[Message]:
    figures = {"path": path, "used": fitted.startup.used_bytes, "live": fitted.startup.live_bytes}
    if misfit := _misfit(log, fitted):
        return [Message("setup.like.no_fit", **figures), misfit]
    fit = Message(
        "setup.like.fitted", **figures, plain_used=plain.startup.used_bytes, plain_live=plain.startup.live_bytes
    )
    if [(event.kind, event.line) for event in plain.events] == [(event.kind, event.line) for event in fitted.events]:
        return [fit, Message("setup.like.same")]
    if not plain.events:
        return [fit, Message("setup.like.none")]
    counts = {kind: sum(event.kind == kind for event in plain.events) for kind in ("young", "full")}
    return [fit, Message("setup.like.differs", **counts, line=plain.events[0].line)]
