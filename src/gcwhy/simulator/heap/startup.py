"""The JVM's own objects: those from before `main`, those from a library's first use, and those at exit."""

from gcwhy.hotspot.policy.shared import PaddedAverage
from gcwhy.hotspot.sizing import align_up
from gcwhy.hotspot.startup import Startup
from gcwhy.messages import Message
from gcwhy.simulator.heap.base import Heap
from gcwhy.simulator.heap.buffers import Tlab
from gcwhy.simulator.heap.spaces import OLD, Group, HeapObject
from gcwhy.units import K

_PIECES = 200  # thousands of small objects are modelled by this many
_FAN_OUT = 4


def _piece(group: Group, size: int) -> HeapObject:
    piece = HeapObject()
    piece.group, piece.size, piece.age, piece.refs = group, size, 0, None
    return piece


def _sizes(total: int, piece: int) -> list[int]:
    total = align_up(total, 8)
    return [min(piece, total - start) for start in range(0, total, piece)]


def allocate_jvm_objects(heap: Heap, amounts: Startup, name: Message) -> None:
    """Live objects and garbage, mixed. The live ones form a tree, so that a collection meets them level by level."""
    group = heap.spaces.group(name, None, None, "jvm")
    heap.spaces.metaspace += amounts.metaspace
    piece = min(max(K, align_up(amounts.used // (4 * _PIECES), 8)), max(K, heap.eden.capacity // 64))
    soft = min(amounts.soft, amounts.live)
    kinds = {"live": amounts.live - soft, "soft": soft, "garbage": amounts.used - amounts.live}
    plan = sorted(
        ((index + 0.5) / len(sizes), kind, size)
        for kind, sizes in ((kind, _sizes(total, piece)) for kind, total in kinds.items())
        for index, size in enumerate(sizes)
    )
    tree: list[HeapObject] = []
    for _, kind, size in plan:
        heap.allocate(item := _piece(group, size))
        if kind == "soft":
            heap.jvm_soft_roots.append(item)
        elif kind == "live":
            if len(tree) < _FAN_OUT:
                heap.jvm_roots.append(item)
            else:
                parent = tree[len(tree) // _FAN_OUT - 1]
                parent.refs = [*(parent.refs or ()), item]
                if parent.space == OLD:
                    heap.remember(parent)
            tree.append(item)


def boot(heap: Heap, startup: Startup) -> None:
    if startup.archived:
        archive = _piece(heap.spaces.group(Message("heap.origin.archive"), None, None, "jvm"), startup.archived)
        archive.space, archive.address = OLD, 0
        heap.old.allocate(archive.size)
        heap.old.add(archive.group, 0, 1, archive.size)
        heap.jvm_roots.append(archive)
    allocate_jvm_objects(heap, startup, Message("heap.origin.startup"))
    for _ in range(startup.other_threads):
        Tlab(heap.flags, heap.eden).refill(0)


def shut_down(heap: Heap, startup: Startup) -> int:
    """The launcher attaches one more thread, which takes a TLAB. Gives the bytes that this adds to eden."""
    threads = PaddedAverage(35)
    for count in [1, 1 + startup.other_threads, *[1] * 8][: 1 + len(heap.journal.events)]:
        threads.sample(count)
    heap.tlab = Tlab(heap.flags, heap.eden, int(threads.average + 0.5))
    used, collections = heap.eden.used, len(heap.journal.events)
    heap.allocate(_piece(heap.spaces.group(Message("heap.origin.exit"), None, None, "jvm"), 512))
    return heap.eden.used - (0 if len(heap.journal.events) > collections else used)
