"""A run as a sequence of episodes, so that each can be judged for what it is.

    | start-up | steady ........ | load-step | incident | steady ... | idle ...... |

Each kind is found on its own. Where two overlap, the one that comes first in `KINDS` wins.
"""

from dataclasses import dataclass, field
from typing import Literal

import numpy as np

from gcwhy.analysis.columns import Mask, Numbers, figure, known, median, or_zero, per_run, thinned
from gcwhy.analysis.start_up import start_up_end
from gcwhy.analysis.timeline import (
    MINUTE_S,
    lost_within,
    rate_between,
    span,
    throughput,
    throughput_between,
    worst_window,
)
from gcwhy.messages import Message
from gcwhy.model import Run
from gcwhy.units import M

Kind = Literal["incident", "start-up", "idle", "load-step", "steady"]
KINDS: tuple[Kind, ...] = ("incident", "start-up", "idle", "load-step", "steady")
Stretches = tuple[Numbers, Numbers]
"""Starts and ends, in order."""

_SLICES, _GROUP = 400, 8
_SHORTEST_S, _SHORTEST_SHARE = 60, 0.03  # of an idle stretch or a load step; the share is of the run
_NEAR = 0.01  # of the run: stretches of a kind that lie closer than this are one

_IDLE_SHARE = 0.05  # of the allocation rate at which most of the work was done
_IDLE_MOST = 5 * M  # a second
_STEP = 2  # times the allocation rate of the run's quiet quarter

_INCIDENT_LEAST, _INCIDENT_ALWAYS = 0.1, 0.5  # of a minute, spent stopped
_INCIDENT_OVER_USUAL = 4
_ROUTINE, _ALIKE = 6, 2  # so many stops, none of them this many times the usual one


@dataclass(frozen=True)
class Episode:
    kind: Kind
    start_s: float
    end_s: float
    throughput: float | None
    max_pause_s: float | None
    allocation_rate: float | None
    title: Message = field(init=False, compare=False)

    def __post_init__(self) -> None:
        object.__setattr__(self, "title", Message(f"episodes.{self.kind}"))


@per_run
def episodes(run: Run) -> tuple[Episode, ...]:
    """They cover the run from its start to its end. There are none without a clock."""
    if span(run) is None or run.start is None or run.end is None:
        return ()
    edges = np.linspace(run.start, run.end, _SLICES + 1)
    load, stopped = _load(run, edges), or_zero(1 - throughput_between(run, edges))
    idle = _is_idle(load, stopped)
    found: dict[Kind, Stretches] = {
        "incident": _incidents(run, median(_averaged(np.where(idle, np.nan, stopped))) or 0, run.start, run.end),
        "start-up": (edges[:1], np.array([start_up_end(run) or run.start])),
        "idle": _lasting(edges, idle),
        "load-step": _lasting(edges, _is_raised(np.where(idle, np.nan, load))),
        "steady": (edges[:1], edges[-1:]),
    }
    return _described(run, *_overlaid(found, run.start, run.end))


def working_time(run: Run) -> float | None:
    """The time that the log covers, less its idle stretches, unless those hold most of its pause time."""
    if (duration := span(run)) is None:
        return None
    idle = [(each.end_s - each.start_s, each.throughput or 1) for each in episodes(run) if each.kind == "idle"]
    paused = sum(length * (1 - share) for length, share in idle)
    if paused > (1 - (throughput(run) or 0)) * duration / 2:
        return duration
    return max(duration - sum(length for length, _ in idle), duration / _SLICES)


def working_throughput(run: Run) -> float | None:
    """Idle hours flatter a run's throughput, so this leaves them out. None where the run was never idle."""
    working = [each for each in episodes(run) if each.kind != "idle" and each.throughput is not None]
    if not working or all(each.kind != "idle" for each in episodes(run)):
        return None
    lengths = [each.end_s - each.start_s for each in working]
    return float(np.average([each.throughput or 0 for each in working], weights=lengths))


def _load(run: Run, edges: Numbers) -> Numbers:
    """The allocation rate in each slice."""
    load = rate_between(run, "allocated_bytes", edges)
    if run.arrays.heap.height and (last := run.arrays.heap["time"][-1]) < edges[-1]:
        # Since the last collection, too little was allocated to set off another.
        tail = run.tail_allocated_bytes or median(run.arrays.heap["allocated_bytes"][-10:])
        load[edges[:-1] >= last] = tail / (edges[-1] - last) if tail else np.nan
    return load


def _is_idle(load: Numbers, stopped: Numbers) -> Mask:
    ordered = np.sort(known(load))
    if not len(ordered):
        return np.zeros(len(load), np.bool_)
    working = ordered[np.searchsorted(ordered.cumsum(), ordered.sum() / 2)]
    # A JVM that does nothing but collect allocates little too.
    return np.asarray((load < min(_IDLE_SHARE * working, _IDLE_MOST)) & (stopped < _INCIDENT_LEAST))


def _averaged(slices: Numbers) -> Numbers:
    """A slice may hold one collection or none, so levels are taken over several."""
    groups = slices.reshape(-1, _GROUP)
    counts = np.isfinite(groups).sum(axis=1)
    sums, enough = np.nansum(groups, axis=1), np.where(counts > _GROUP / 2, counts, np.nan)
    return np.asarray(sums / enough)


def _is_raised(load: Numbers) -> Mask:
    levels = _averaged(load)
    ordered = np.sort(known(levels))
    quiet = ordered[len(ordered) // 4] if len(ordered) else np.inf
    # The slices themselves show where in its first and last group a step lies.
    return np.asarray(np.repeat(levels > _STEP * quiet, _GROUP) & (load > (1 + _STEP) / 2 * quiet))


def _lasting(edges: Numbers, inside: Mask) -> Stretches:
    length = edges[-1] - edges[0]
    starts, ends = _joined(edges[:-1][inside], edges[1:][inside], _NEAR * length)
    kept = ends - starts >= max(_SHORTEST_S, _SHORTEST_SHARE * length)
    return starts[kept], ends[kept]


def _joined(starts: Numbers, ends: Numbers, near: float) -> Stretches:
    if not len(starts):
        return starts, ends
    order = np.argsort(starts, kind="stable")
    starts, ends = starts[order], np.maximum.accumulate(ends[order])
    apart = starts[1:] - ends[:-1] > near
    return starts[np.append(True, apart)], ends[np.append(apart, True)]


def _incidents(run: Run, usual: float, start: float, end: float) -> Stretches:
    """Pauses, or threads waiting for memory, that take far more of a minute than is usual in this run."""
    worst = worst_window(run)
    width = worst.end_s - worst.start_s if worst else MINUTE_S
    # A short run is judged by seconds, of which pauses often take a tenth.
    least = _INCIDENT_LEAST if width > MINUTE_S / 2 else _INCIDENT_ALWAYS
    share = min(max(_INCIDENT_OVER_USUAL * usual, least), _INCIDENT_ALWAYS)
    parts = [(np.empty(0), np.empty(0))]
    if worst and 1 - worst.throughput >= share:
        stops = _dense(run.arrays.pauses["time"], run.arrays.pauses["duration_s"], width, share)
        parts.append(_without_routine(stops, width))
    if run.arrays.stalls.height:
        # Threads stall together, and that time is lost once.
        time = run.arrays.stalls["time"]
        starts, ends = _joined(time, time + run.arrays.stalls["duration_s"], 0)
        parts.append(_dense(starts, ends - starts, width, share))
    starts, ends = map(np.concatenate, zip(*parts, strict=True))
    starts, ends = _joined(starts, ends, max(width, _NEAR * (end - start)))
    # The last pauses of a log have too little ahead of them to be counted in.
    return starts, np.where(end - ends < width / 2, end, ends)


def _dense(time: Numbers, duration: Numbers, width: float, share: float) -> Stretches:
    timed = np.isfinite(time + duration)
    time, duration = np.maximum.accumulate(time[timed]), duration[timed]
    judged = duration >= share * width / 10
    judged[thinned(np.arange(len(time)))] = True
    rows = np.flatnonzero(judged)
    ahead = lost_within(time, duration, width, rows)
    behind = lost_within(-time[::-1], duration[::-1], width, len(time) - 1 - rows)
    # An ordinary pause just before the trouble has much of it ahead, and none behind.
    rows = rows[(np.maximum(ahead, behind) >= share * width) & (np.minimum(ahead, behind) >= share * width / 3)]
    return time[rows], time[rows] + duration[rows]


def _without_routine(stops: Stretches, width: float) -> Stretches:
    """A lone long pause is an incident. Many alike are how this JVM runs, as with Parallel's full collections."""
    starts, ends = _joined(*stops, width)
    lengths = ends - starts
    brief = lengths < width / 2
    routine = brief & (lengths < _ALIKE * (median(lengths[brief]) or 0))
    return (starts[~routine], ends[~routine]) if routine.sum() >= _ROUTINE else (starts, ends)


def _overlaid(found: dict[Kind, Stretches], start: float, end: float) -> tuple[Numbers, list[Kind]]:
    """The edges of the episodes, and the kind of each."""
    times = np.concatenate([times for stretches in found.values() for times in stretches]).clip(start, end)
    edges = np.array(sorted(set(times.tolist())))
    middles = (edges[:-1] + edges[1:]) / 2
    covered = [np.searchsorted(found[kind][0], middles) > np.searchsorted(found[kind][1], middles) for kind in KINDS]
    winners = np.argmax(covered, axis=0)
    # What is found by slices may stick out past an incident by part of one.
    slivers = np.flatnonzero((np.diff(edges)[:-1] < (end - start) / _SLICES) & (winners[:-1] >= KINDS.index("idle")))
    winners[slivers] = np.where(winners[slivers + 1] > 0, winners[slivers + 1], winners[slivers])
    changes = np.flatnonzero(np.diff(winners, prepend=-1))
    return np.append(edges[changes], end), [KINDS[winner] for winner in winners[changes]]


def _described(run: Run, edges: Numbers, kinds: list[Kind]) -> tuple[Episode, ...]:
    throughputs, loads = throughput_between(run, edges), rate_between(run, "allocated_bytes", edges)
    firsts = np.searchsorted(run.arrays.pauses["time"], edges)
    durations = np.split(run.arrays.pauses["duration_s"], firsts[1:-1])
    return tuple(
        Episode(
            kind,
            float(edges[index]),
            float(edges[index + 1]),
            figure(throughputs[index]),
            figure(float(np.fmax.reduce(durations[index], initial=-np.inf))),
            figure(loads[index]),
        )
        for index, kind in enumerate(kinds)
    )
