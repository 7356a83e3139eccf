"""Joins segments into runs by their content. File names only settle what the content leaves open."""

import math
from collections.abc import Iterable
from dataclasses import replace

import numpy as np

from gcwhy.reading.runs.segment import ROUNDING_S, Segment, known

_END = np.iinfo(np.int64).max
_CLOCKS = ("uptime", "wall", "shipped")
_DRIFT_S = 60  # between uptime and the wall clock, from one piece to the next
_DRIFT = 1e-4
_SAME_START_S = 0.1
_ID_SLACK = 3

Chain = list[Segment]


def stitch(segments: Iterable[Segment], *, fragments: bool = False) -> list[Chain]:
    """Each run's segments in order, with overlaps cut out."""
    given = [segment for segment in segments if segment.facts]
    places = {segment.origin: place for place, segment in enumerate(given)}
    families: dict[str, list[Chain]] = {}
    for segment in given:
        families.setdefault(segment.family, []).append([segment])
    chains = [chain for family in families.values() for chain in family]
    if len(families) > 1:
        # Replicas run alike, so the pieces of one log find each other before any other's may come between.
        chains = [chain for family in families.values() for chain in _joined(family, across_gaps=False)]
    chains = _joined(chains, across_gaps=True)
    runs = [chain for chain in chains if any(segment.has_events for segment in chain)]
    if fragments and not runs:
        return [chain for chain in chains if chain[0].facts.keys() - {"header", "setup", "printout"}][:1]
    # A header with nothing under it is worth a run only as the newest: a JVM that has not collected yet.
    newest = max((places[chain[0].origin] for chain in runs), default=0)
    runs = [
        c for c in runs if places[c[0].origin] == newest or any(each.facts.keys() - {"header", "setup"} for each in c)
    ]
    dated = all(chain[0].span("wall") for chain in runs)
    return sorted(runs, key=lambda chain: (chain[0].span("wall") if dated else (), places[chain[0].origin]))


def _joined(parts: list[Chain], *, across_gaps: bool) -> list[Chain]:
    chains: list[Chain] = []
    starts: dict[tuple[object, ...], Chain] = {}
    for first, *rest in sorted(parts, key=lambda part: _order(part[0])):
        # A JVM's start can only repeat another start, which spares a search through many short runs.
        key = (first.piece.stream, *(first.span(name) and first.marks[name][0] for name in ("duration", "uptime")))
        others = [starts[key]] if key in starts else [] if first.from_start else chains
        others = [chain for chain in others if _alike(chain[-1], first)]
        if repeated := next((chain for chain in others if _absorb(chain, first)), None):
            repeated += [segment for segment in rest if not _absorb(repeated, segment)]
            continue
        fits = [
            ((chain[-1].family != first.family, round(_mismatch(chain[-1], first), 1), abs(distance)), chain)
            for chain in reversed(others)
            if (distance := _distance(chain[-1], first)) is not None and (across_gaps or _touch(chain[-1], first))
        ]
        if fits:
            min(fits, key=lambda fit: fit[0])[1].extend([first, *rest])
        else:
            chains.append([first, *rest])
            if first.from_start:
                starts[key] = chains[-1]
    return chains


def _touch(a: Segment, b: Segment) -> bool:
    """Whether nothing seems to be missing between the two."""
    if (ids := _step(a, b, "gc")) is not None:
        return abs(ids) <= a.ids_per_pause + _ID_SLACK
    return not is_gap(a, b, "uptime" if a.span("uptime") else "wall")


def _mismatch(a: Segment, b: Segment) -> float:
    """How far apart the two would put the JVM's start, where they have both clocks."""
    uptime, wall = _step(a, b, "uptime"), _step(a, b, "wall")
    return 0 if uptime is None or wall is None else abs(uptime - wall)


def _order(segment: Segment) -> tuple[bool, float, str]:
    span = next(filter(None, map(segment.span, ("uptime", "wall", "gc", "shipped"))), None)
    return not segment.from_start, span[0] if span else math.inf, segment.created


def _alike(a: Segment, b: Segment) -> bool:
    traits = ((a.traits[name], b.traits[name]) for name in ("dialect", "format", "collector"))
    same_process = None in (a.process, b.process) or a.process == b.process
    return a.piece.stream == b.piece.stream and same_process and all(x & y or not (x and y) for x, y in traits)


def _find(segment: Segment, other: Segment, row: int) -> int | None:
    """The segment's own row for the other's mark."""
    stamps = [name for name in ("uptime", "wall", "gc") if segment.span(name) and other.span(name)]
    if not stamps or "duration" not in segment.marks or not -len(other.marks) <= row < len(other.marks):
        return None
    mark = other.marks.take([row])
    rows = np.flatnonzero(segment.marks["duration"] == mark["duration"])
    alike = segment.marks.take(rows)
    same = np.all([alike[name] == mark[name] for name in stamps], axis=0)
    if not same.any() and row == -1:
        # A file that begins inside a line has lost its first stamp.
        same = (rows == 0) & np.isnan(np.stack([alike[name] for name in stamps])).any(axis=0)
    return int(rows[same.argmax()]) if same.any() else None


def _absorb(chain: Chain, segment: Segment) -> bool:
    """If the segment repeats part of the chain, adds only what is new."""
    last = chain[-1]
    seam = _find(segment, last, -1)
    if seam is None:
        return any(_find(each, segment, -1) is not None for each in reversed(chain))
    if seam < len(segment.marks) - 1 or (segment.exited and not last.exited):
        rest = replace(segment, facts=segment.facts.between(segment.marks.at[seam] + 1, _END))
        chain[-1:] = replace(last, facts=last.facts.between(0, last.marks.at[-1] + 1)), rest
    return True


def _distance(a: Segment, b: Segment) -> float | None:
    """How far the second segment lies after the first, or None if it does not carry on the same run."""
    if b.from_start:
        return None
    ids = _step(a, b, "gc")
    if ids is not None and known(b.marks["gc"]).max() < known(a.marks["gc"]).max():
        return None
    adjacent = ids is not None and abs(ids) <= _ID_SLACK
    steps = {name: step for name in _CLOCKS if (step := _step(a, b, name)) is not None}
    if not steps.keys() - {"shipped"}:
        if a.exited or a.family != b.family or (ids is None and a.piece is b.piece):
            return 0 if adjacent and not a.exited else None
        return abs(ids or 0) if ids is not None or "version" not in b.traits["says"] or b.created else None
    clock, step = next(iter(steps.items()))
    if clock == "wall" and step < -ROUNDING_S:
        # The clock was set back, if the one follows the other in the file and their ids go on.
        follows = a.piece is b.piece and a.marks.at[-1] < b.marks.at[0]
        return step if follows and (step > -_DRIFT_S or 0 < (ids or 0) <= a.ids_per_pause + _ID_SLACK) else None
    if step < -ROUNDING_S:
        return None
    if {"uptime", "wall"} <= steps.keys():
        if a.family != b.family:
            return step if _mismatch(a, b) < _SAME_START_S + _DRIFT * step else None
        clock_was_set = ids == 1 and not is_gap(a, b, "uptime")
        return step if _mismatch(a, b) < _DRIFT_S + _DRIFT * step or clock_was_set else None
    restarted = "version" in b.traits["says"] and not b.created
    return step if not restarted and (adjacent or a.family == b.family or not is_gap(a, b, clock)) else None


def _step(a: Segment, b: Segment, column: str) -> float | None:
    before, after = a.span(column), b.span(column)
    return after[0] - before[1] if before and after else None


def is_gap(a: Segment, b: Segment, clock: str) -> bool:
    """Whether the silence between two segments is far longer than any inside them."""
    usual = max(np.diff(known(each.marks[clock])).max(initial=0) for each in (a, b))
    return bool((_step(a, b, clock) or 0) > 3 * usual > 0)
