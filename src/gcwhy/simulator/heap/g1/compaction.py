"""G1's full collection. Each worker slides the live objects of its regions into the lowest of them."""

from collections.abc import Iterable

from gcwhy.simulator.heap.g1.evacuation import place_humongous
from gcwhy.simulator.heap.g1.regions import Region, RegionalSpaces
from gcwhy.simulator.heap.spaces import OLD, OUTSIDE, SURVIVORS, HeapObject, by_group
from gcwhy.simulator.heap.tracing import ADDRESS, SIZE, Moved

_COMPACTED = ("free", "eden", "survivor", "old")


def compact(spaces: RegionalSpaces, marked: Iterable[HeapObject], workers: int, dense: float) -> Moved:
    """A region with more than the share `dense` alive stays as it is. All that is left afterwards is old."""
    pool = spaces.pool
    by_space: list[list[HeapObject]] = [[] for _ in range(OUTSIDE + 1)]
    for item in marked:
        if item.size <= pool.size // 2:
            by_space[item.space].append(item)
    moved: Moved = {}
    live: dict[int, list[HeapObject]] = {}
    for space, items in enumerate(by_space[:OUTSIDE]):
        ages = sorted({item.age for item in items}) if space in SURVIVORS else [0]
        for age in ages:
            alike = [item for item in items if item.age == age] if space in SURVIVORS else items
            for group, both in by_group(alike).items():
                moved[group, space, age, OLD, "stayed" if space >= OLD else "compacted"] = both
        for item in items:
            item.space = OLD
            live.setdefault(item.address // pool.size, []).append(item)

    for owner in (spaces.eden, spaces.from_space, spaces.old):
        owner.give_up(owner.regions)
    queued = []
    for region in pool.all:
        region.objects = (
            sorted(live.get(region.index, ()), key=ADDRESS) if region.kind != "humongous" else region.objects
        )
        if region.kind in _COMPACTED and sum(map(SIZE, region.objects)) <= dense * pool.size:
            queued.append(region)
    for worker in range(workers):
        _slide(queued[worker::workers], pool.size)
    if workers > 1 and all(region.objects for region in queued):  # to free one region, if the tails add up to it
        _slide(queued, pool.size)

    for region in pool.all:
        if region.kind in _COMPACTED:
            region.kind = "old" if region.objects else "free"
    pool.free = [region.index for region in pool.all if region.kind == "free"]
    spaces.old.adopt(region for region in pool.all if region.kind in ("old", "archive"))
    return moved


def _slide(queue: list[Region], size: int) -> None:
    items = [item for region in queue for item in region.objects]
    for region in queue:
        region.objects, region.used = [], 0
    targets = iter(queue)
    target = next(targets, None)
    for item in items:
        assert target
        if target.used + item.size > size:
            target = next(targets)
        item.address = target.bottom + target.used
        target.used += item.size
        target.objects.append(item)


def slide_humongous(spaces: RegionalSpaces) -> None:
    """Moves each humongous object to the lowest run of free regions, so that the free ones join up."""
    pool = spaces.pool
    for item in sorted(spaces.humongous_objects(), key=ADDRESS):
        run = spaces.run_of(pool.of(item))
        spaces.humongous.release(run)
        lower = pool.take_run(len(run))
        assert lower
        place_humongous(spaces, item, lower, fills_tail=True)
