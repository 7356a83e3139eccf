"""The JVM's own objects: those from before `main`, those from a library's first use, and those at exit."""

from collections.abc import Sequence

from gcwhy.errors import UsageError
from gcwhy.hotspot.sizing import align_up
from gcwhy.hotspot.startup import Startup
from gcwhy.messages import Message
from gcwhy.simulator.heap.base import Heap, OutOfMemory
from gcwhy.simulator.heap.spaces import OLD, Group, HeapObject
from gcwhy.units import K

_PIECES = 200  # thousands of small objects are modelled by this many
_ARCHIVE_PIECE = 64 * K
_FAN_OUT = 4
_EXIT_THREAD = 512


class Piece(HeapObject):
    """Stands for some of the JVM's objects."""

    __slots__ = ("group", "refs", "size")

    def __init__(self, group: Group, size: int) -> None:
        self.group, self.size, self.refs = group, size, None


def _sizes(total: int, piece: int) -> list[int]:
    total = align_up(total, 8)
    return [min(piece, total - start) for start in range(0, total, piece)]


def _jvm_group(heap: Heap, name: Message) -> Group:
    return heap.group(name, None, None, "jvm")


def allocate_jvm_objects(heap: Heap, amounts: Startup, name: Message) -> None:
    """Live objects and garbage, mixed. The live ones form a tree, so that a collection meets them level by level."""
    group = _jvm_group(heap, name)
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
        if not heap.bump(item := Piece(group, size)):
            heap.allocate(item)
        if kind == "soft":
            heap.jvm_soft_roots.append(item)
        elif kind == "live":
            if len(tree) < _FAN_OUT:
                heap.jvm_roots.append(item)
            else:
                parent = tree[len(tree) // _FAN_OUT - 1]
                parent.refs = [*(parent.refs or ()), item]
                heap.stored_into(parent)
            tree.append(item)


def start(heap: Heap) -> None:
    """Everything before `main`, and the step that shows it."""
    startup, most = heap.startup, heap.layout.heap.maximum
    try:
        _boot(heap, startup)
    except OutOfMemory:
        raise UsageError(Message("setup.startup_too_large", heap=most)) from None
    reasons = [heap.describe_layout()]
    if (asked := heap.flags.number("MaxHeapSize") or most) != most:
        reasons.insert(0, Message("heap.start.rounded", asked=asked, heap=most))
    if not heap.journal.events:
        numbers = {"used": heap.eden.used, "objects": startup.used, "live": startup.live}
        reasons.append(Message("heap.start.used", **numbers, tails=max(0, heap.eden.used - startup.used)))
    if startup.archived:
        reasons.append(Message("heap.start.archived", size=startup.archived))
    heap.step("start", Message("heap.step.start"), reasons)


def _boot(heap: Heap, startup: Startup) -> None:
    if startup.archived:
        group = _jvm_group(heap, Message("heap.origin.archive"))
        pieces: list[HeapObject] = [Piece(group, size) for size in _sizes(startup.archived, _ARCHIVE_PIECE)]
        for piece in pieces:
            piece.space, piece.age, piece.mark = OLD, 0, 0
        heap.load_archive(pieces)
        heap.old.add(group, 0, len(pieces), startup.archived)
        heap.jvm_roots += pieces
    allocate_jvm_objects(heap, startup, Message("heap.origin.startup"))
    for _ in range(startup.other_threads):
        heap.start_jvm_thread()


def finish(heap: Heap, *, exit_thread: bool, reasons_first: Sequence[Message] = ()) -> None:
    """Everything after `main`, and the last step. Where `reasons_first` say why the program died, they stand alone."""
    heap.story.catch_up()
    heap.idle()
    reasons = []
    if exit_thread:
        try:
            reasons.append(Message("heap.exit.thread", size=_shut_down(heap)))
        except OutOfMemory:
            reasons.append(Message("heap.exit.full"))
    reasons.append(Message("heap.exit.metaspace", used=heap.spaces.metaspace))
    heap.step("exit", Message("heap.step.exit", count=len(heap.journal.events)), reasons_first or reasons)


def _shut_down(heap: Heap) -> int:
    """The launcher attaches one more thread, which takes a TLAB. Gives the bytes that this adds to eden."""
    heap.switch_to(heap.attach_thread())
    used, collections = heap.eden.used, len(heap.journal.events)
    heap.allocate(Piece(_jvm_group(heap, Message("heap.origin.exit")), _EXIT_THREAD))
    return heap.eden.used - (0 if len(heap.journal.events) > collections else used)
