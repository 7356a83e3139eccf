"""Joins segments into runs by their content. File names only settle what the content leaves open."""

import math
from collections.abc import Iterable
from dataclasses import replace

import numpy as np

from gcwhy.reading.runs.segment import ROUNDING_S, Segment, known

_END = np.iinfo(np.int64).max
_CLOCKS = ("uptime", "wall", "shipped")
_DRIFT_S = 60  # between uptime and the wall clock, from one piece to the next
_ID_SLACK = 3


def stitch(segments: Iterable[Segment], *, fragments: bool = False) -> list[list[Segment]]:
    """Each run's segments in order, with overlaps cut out."""
    given = [segment for segment in segments if segment.facts]
    chains: list[list[Segment]] = []
    places: dict[int, int] = {}
    starts: dict[tuple[object, ...], list[Segment]] = {}
    for place, segment in sorted(enumerate(given), key=lambda item: _order(item[1])):
        # A JVM's start can only repeat another start, which spares a search through many short runs.
        key = (
            segment.piece.stream,
            *(segment.span(name) and segment.marks[name][0] for name in ("duration", "uptime")),
        )
        others = [starts[key]] if key in starts else [] if segment.from_start else chains
        others = [chain for chain in others if _alike(chain[-1], segment)]
        if not any(_absorb(chain, segment) for chain in others):
            fits = [(gap, chain) for chain in reversed(others) if (gap := _distance(chain[-1], segment)) is not None]
            if fits:
                min(fits, key=lambda fit: abs(fit[0]))[1].append(segment)
            else:
                chains.append([segment])
                places[id(chains[-1])] = place
                if segment.from_start:
                    starts[key] = chains[-1]
    runs = [chain for chain in chains if any(segment.has_events for segment in chain)]
    if fragments and not runs:
        return [chain for chain in chains if chain[0].facts.keys() - {"header", "setup", "printout"}][:1]
    # A header with nothing under it is worth a run only as the newest: a JVM that has not collected yet.
    newest = max((places[id(chain)] for chain in runs), default=0)
    runs = [c for c in runs if places[id(c)] == newest or any(each.facts.keys() - {"header", "setup"} for each in c)]
    dated = all(chain[0].span("wall") for chain in runs)
    return sorted(runs, key=lambda chain: (chain[0].span("wall") if dated else (), places[id(chain)]))


def _order(segment: Segment) -> tuple[bool, float, str]:
    span = next(filter(None, map(segment.span, ("uptime", "wall", "gc", "shipped"))), None)
    return not segment.from_start, span[0] if span else math.inf, segment.created


def _alike(a: Segment, b: Segment) -> bool:
    traits = ((a.traits[name], b.traits[name]) for name in ("dialect", "format", "collector"))
    same_process = None in (a.process, b.process) or a.process == b.process
    return a.piece.stream == b.piece.stream and same_process and all(x & y or not (x and y) for x, y in traits)


def _find(segment: Segment, other: Segment, row: int) -> int | None:
    """Where the segment holds the other's mark."""
    stamps = [name for name in ("uptime", "wall", "gc") if segment.span(name) and other.span(name)]
    if not stamps or "duration" not in segment.marks:
        return None
    same = np.all([segment.marks[name] == other.marks[name][row] for name in (*stamps, "duration")], axis=0)
    return int(segment.marks.at[same.argmax()]) if same.any() else None


def _absorb(chain: list[Segment], segment: Segment) -> bool:
    """If the segment repeats part of the chain, adds only what is new."""
    last = chain[-1]
    if not len(segment.marks) or all(_find(each, segment, 0) is None for each in reversed(chain)):
        return False
    if len(last.marks) and (seam := _find(segment, last, -1)) is not None:
        rest = replace(segment, facts=segment.facts.between(seam + 1, _END))
        if seam < segment.marks.at[-1] or (segment.exited and not last.exited):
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
        return step if abs(steps["uptime"] - steps["wall"]) < _DRIFT_S else None
    restarted = "version" in b.traits["says"] and not b.created
    return step if not restarted and (adjacent or a.family == b.family or not is_gap(a, b, clock)) else None


def _step(a: Segment, b: Segment, column: str) -> float | None:
    before, after = a.span(column), b.span(column)
    return after[0] - before[1] if before and after else None


def is_gap(a: Segment, b: Segment, clock: str) -> bool:
    """Whether the silence between two segments is far longer than any inside them."""
    usual = max(np.diff(known(each.marks[clock])).max(initial=0) for each in (a, b))
    return bool((_step(a, b, clock) or 0) > 3 * usual > 0)
