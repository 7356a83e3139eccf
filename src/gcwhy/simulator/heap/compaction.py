"""Where a full collection slides the live objects. `live` has those of old, eden, from and to, in address order."""

import math
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from itertools import accumulate, groupby, pairwise

from gcwhy.hotspot import releases
from gcwhy.simulator.heap.spaces import HeapObject, Space
from gcwhy.simulator.heap.tracing import ADDRESS, SIZE
from gcwhy.units import K

REGION = 512 * K
Live = Sequence[list[HeapObject]]


def _slide(items: list[HeapObject], target: Space) -> None:
    top, index = target.used, target.index
    for item in items:
        item.space, item.address = index, top
        top += item.size
    target.used = top


def compact_serial(spaces: Sequence[Space], live: Live, dead_allowed: int) -> int:
    """Fills old, then eden, then the survivors. Gives the dead space that it left at the bottom of old."""
    old = spaces[0]
    staying, end, dead = 0, 0, 0
    for item in live[0]:
        if dead + item.address - end > dead_allowed:
            break
        dead += item.address - end
        staying, end = staying + 1, item.address + item.size
    else:
        if dead + old.used - end <= dead_allowed:
            dead, end = dead + old.used - end, old.used
    for space in spaces:
        space.used = 0
    old.used = end
    targets = iter(spaces)
    target = next(targets)
    for items in (live[0][staying:], *live[1:]):
        for item in items:
            while target.used + item.size > target.capacity:
                target = next(targets)
            item.space, item.address = target.index, target.used
            target.used += item.size
    return dead


def compact_parallel(spaces: Sequence[Space], live: Live, dense_prefix: int) -> int:
    """Objects that start in one region move together; what does not fit stays in its space. Gives the dead space."""
    target = spaces[0]
    staying = live[0][: bisect_left(live[0], dense_prefix, key=ADDRESS)]
    for space in spaces:
        space.used = 0
    target.used = max(dense_prefix, staying[-1].address + staying[-1].size if staying else 0)
    dead = target.used - sum(map(SIZE, staying))
    _slide(live[0][len(staying) :], target)
    for space, items in zip(spaces[1:], live[1:], strict=True):
        for region in [list(members) for _, members in groupby(items, lambda item: item.address // REGION)]:
            if sum(map(SIZE, region)) > target.free:
                target = space
            _slide(region, target)
    return dead


def live_by_region(items: list[HeapObject], used: int) -> list[int]:
    """The live bytes in each whole region of old."""
    addresses, totals = list(map(ADDRESS, items)), [0, *accumulate(map(SIZE, items))]

    def below(address: int) -> int:
        count = bisect_left(addresses, address)
        overhang = addresses[count - 1] + items[count - 1].size - address if count else 0
        return totals[count] - max(overhang, 0)

    return [high - low for low, high in pairwise(map(below, range(0, used + REGION + 1, REGION)))]


def dense_prefix(regions: list[int], old: Space, dead_ratio: int, jdk: int) -> int:
    """The bottom part of old that Parallel does not compact, as too little of it is garbage to pay for the moving."""
    dead_before = [0, *accumulate(REGION - live for live in regions[:-1])]
    if jdk in releases.PARALLEL_FORWARDING_FULL:
        return REGION * max(i for i, dead in enumerate(dead_before) if dead <= old.capacity * dead_ratio / 100)
    total = sum(regions)

    def bell(density: float) -> float:
        return math.exp(-0.5 * ((density - 0.5) / 0.8) ** 2) / (math.sqrt(2 * math.pi) * 0.8)

    limit = min(old.capacity * (bell(total / old.capacity) - bell(1) + dead_ratio / 100), old.used - total)

    def candidates() -> Iterator[tuple[float, int]]:
        for index in range(full_regions(regions), len(regions) - 1):
            if dead_before[index + 1] > limit and index > full_regions(regions):
                return
            moved = total - (index * REGION - dead_before[index])
            yield (old.used - index * REGION - moved) / max(moved, 1), -index

    return REGION * -max(candidates(), default=(0, -full_regions(regions)))[1]


def full_regions(regions: list[int]) -> int:
    """How many regions at the bottom of old hold no garbage."""
    return next(index for index, live in enumerate(regions) if live < REGION)
