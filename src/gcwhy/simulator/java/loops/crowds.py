"""Skips rounds that keep their objects, in an array or in a chain. Crowds stand for those objects.

If the program later wants one of them, `CrowdTouched` has it run again without crowds. So no result rests on a guess.
"""

from collections.abc import Iterable
from itertools import pairwise
from typing import Any

from gcwhy.simulator.heap.base import Heap
from gcwhy.simulator.heap.spaces import Group
from gcwhy.simulator.java.loops.linear import Linear
from gcwhy.simulator.java.loops.probe import Probe
from gcwhy.simulator.java.values import Array, Crowd, SparseCells, sparse_cells

Part = tuple[Group, int, int]  # an origin, with its count and bytes in one round


def parts_of(items: Iterable[Any]) -> list[Part]:
    sizes: dict[Group, list[int]] = {}
    for item in items:
        if item.size:
            sizes.setdefault(item.group, []).append(item.size)
    return [(group, len(each), sum(each)) for group, each in sizes.items()]


def skip_keeping(heap: Heap, probe: Probe, parts: list[Part], most: int) -> int:
    """Gives how many rounds were skipped."""
    if probe.links:
        return 0 if probe.appended else _lengthen_chain(heap, probe, parts, most)
    if not all(_is_empty(array, index + 1, most) for array, index, _ in probe.appended):
        return 0
    claimed: set[Any] = set()
    kept = []
    for _, _, item in probe.appended:
        own = [each for each in probe.reachable([item]) if each not in claimed]
        claimed.update(own)
        kept.append(parts_of(own))
    skipped, crowds = _allocate(heap, parts, kept, most)
    if skipped:
        for (array, index, _), own_crowds in zip(probe.appended, crowds, strict=True):
            sparse_cells(array).crowd(range(index + 1, index + 1 + skipped), own_crowds)
            heap.stored_into(array)
    return skipped


def _lengthen_chain(heap: Heap, probe: Probe, parts: list[Part], most: int) -> int:
    """The crowds go between the two watched rounds' nodes, and the newer node becomes the last skipped round's."""
    ends = {(holder, held) if held in probe.new else (held, holder) for holder, _, held in probe.links}
    (older, newer), *others = ends
    if others or older.group is not newer.group or probe.horizon.text_varies:
        return 0
    kept = probe.reachable([newer])
    skipped, (crowds,) = _allocate(heap, parts, [parts_of(kept)], most)
    if not skipped:
        return 0
    for holder, slot, _ in probe.links:
        line = [*crowds, newer] if holder is older else [*reversed(crowds), older]
        setattr(holder, slot, line[0])
        for crowd, following in pairwise(line):
            crowd.refs = (*crowd.refs, following)
    for item in kept:
        for field in item.klass.layout:
            value = getattr(item, field.slot, None)
            if type(value) is Linear and value.horizon is probe.horizon:
                setattr(item, field.slot, int(value) + skipped * value.stride)
    return skipped


def _allocate(heap: Heap, parts: list[Part], kept: list[list[Part]], most: int) -> tuple[int, list[list[Any]]]:
    """The rounds skipped, and for each list of kept parts its crowds."""
    chunk = max(1, heap.largest_crowd // sum(size for _, _, size in parts))
    made: list[list[Any]] = [[] for _ in kept]
    skipped = 0
    while skipped < most:
        fresh: list[Any] = [(Crowd(), part, own) for each, own in zip(kept, made, strict=True) for part in each]
        rounds = heap.skip(parts, min(chunk, most - skipped), [crowd for crowd, _, _ in fresh])
        if not rounds:
            break
        for crowd, (group, count, size), own in fresh:
            crowd.group, crowd.count, crowd.size, crowd.refs = group, rounds * count, rounds * size, ()
            own.append(crowd)
        skipped += rounds
    return skipped, made


def _is_empty(array: Array, start: int, length: int) -> bool:
    if isinstance(array.refs, SparseCells):
        return array.refs.end <= start
    return not any(array.refs[start : start + length])
