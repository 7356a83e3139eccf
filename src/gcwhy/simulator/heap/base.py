"""What Serial and Parallel share: allocation through a TLAB, copying, marking, and the record of each pause."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from math import inf
from typing import Protocol

from gcwhy.hotspot.flags import Flags
from gcwhy.hotspot.policy import shared as policy
from gcwhy.hotspot.sizing import Layout
from gcwhy.messages import Message
from gcwhy.simulator.heap.buffers import Tlab
from gcwhy.simulator.heap.compaction import Live
from gcwhy.simulator.heap.generations import Generations
from gcwhy.simulator.heap.journal import Journal
from gcwhy.simulator.heap.records import Collection, HeapState, Move, Output, Step, Tenuring
from gcwhy.simulator.heap.spaces import DIRTY, EDEN, OLD, Group, HeapObject, Reference, Space
from gcwhy.simulator.heap.tracing import Allocator, Marking, Moved, ReferenceFates, Scavenge, remembered
from gcwhy.units import K, format_bytes, format_k

NOTABLE = 4 * K  # from this size an object is named after its caller and may get a step of its own
_PRINTS_SHOWN, _ALLOCATIONS_SHOWN, _REACHABILITY_SHOWN = 100, 300, 5000
# Rough costs in seconds, from small heaps on one machine. Only Parallel's resizing and soft references read the clock.
_BOOT, _BETWEEN_PAUSES, _PER_ALLOCATED_BYTE = 0.035, 0.0002, 0.15e-9
_YOUNG_PAUSE, _PER_COPIED_BYTE, _PER_COPIED_OBJECT = 0.0004, 0.45e-9, 15e-9
_FULL_PAUSE, _PER_LIVE_BYTE, _PER_LIVE_OBJECT = 0.002, 0.1e-9, 60e-9


class Mutator(Protocol):
    """The program, as the heap sees it."""

    def roots(self) -> Iterable[HeapObject]: ...

    def line(self) -> int | None: ...

    def seconds(self) -> float:
        """Time spent so far, besides allocating."""

    def collected(self, fates: ReferenceFates, objects: int) -> None:
        """Told of each collection and of how many objects it visited."""


class OutOfMemory(Exception):
    def __init__(self, detail: str) -> None:
        self.detail = detail


@dataclass
class OpenPause:
    """A collection under way."""

    kind: str
    cause: str
    start_s: float
    before: HeapState
    reasons: list[Message]
    duration_s: float = 0.00001
    outcome: str = "done"
    nesting: str | None = None
    precedes_full: bool = False
    moves: list[Move] = field(default_factory=list)
    effects: list[Message] = field(default_factory=list)
    tenuring: Tenuring | None = None
    collected: HeapState | None = None


class Heap(ABC):
    young_first: bool  # whether young lies below old

    def __init__(self, flags: Flags, layout: Layout, jdk: int, mutator: Mutator) -> None:
        self.flags, self.layout, self.jdk, self.mutator = flags, layout, jdk, mutator
        self.spaces = Generations(layout, jdk, young_first=self.young_first)
        self.eden, self.old = self.spaces.eden, self.spaces.old
        self.tlab = Tlab(flags, self.eden)
        self.journal = Journal()
        self.notes: list[Message] = []  # what the reader should know of this run as a whole
        self.jvm_roots: list[HeapObject] = []
        self.jvm_soft_roots: list[HeapObject] = []
        self.promotion = policy.promotion_average()
        self.max_threshold = 0 if flags.on("AlwaysTenure") else flags.number("MaxTenuringThreshold")
        self.max_threshold = self.threshold = 16 if flags.on("NeverTenure") else self.max_threshold
        self.full_count = 0
        self.soft_clock = _BOOT
        self._free_at_last_gc = layout.heap.maximum
        self._dirty: list[HeapObject] = []
        self._reasons: list[Message] = []  # for the next step
        self._unshown: dict[tuple[Group, str], list[int]] = {}
        self._shown: set[tuple[Group, int, bool]] = set()
        self._allocated = self._allocated_at_last_gc = self._scanned = 0
        self._paused_s = 0.0
        self._wanted: Group
        self._placed: HeapObject | None = None

    @abstractmethod
    def _satisfy(self, size: int) -> tuple[Space, int] | None:
        """Finds room outside a TLAB, collecting if it must."""

    @abstractmethod
    def _collect_explicitly(self) -> None: ...

    @abstractmethod
    def max_capacity(self) -> int:
        """Runtime.maxMemory(): the heap less a survivor."""

    def bump(self, item: HeapObject) -> bool:
        """The fast path: places a small object in the TLAB, if it fits."""
        tlab, size = self.tlab, item.size
        if tlab.top + size > tlab.end or size >= NOTABLE:
            return False
        item.address, item.space, item.age = tlab.top, EDEN, 0
        tlab.top += size
        group = item.group
        if not group.count:
            self.spaces.unsettled.append(group)
        group.count += 1
        group.bytes += size
        return True

    def allocate(self, item: HeapObject) -> None:
        """Places an object whose size and group are set. Raises OutOfMemory."""
        size, group = item.size, item.group
        item.age = 0
        space, address = self.eden, self.tlab.top
        collections = len(self.journal.events)
        if address + size <= self.tlab.end:
            self.tlab.top += size
        elif (refilled := self.tlab.refill(size)) is not None:
            address = refilled
        else:
            self.journal.check_limit()
            self._wanted = group
            found = self._satisfy(size)
            if found is None:
                raise self.out_of_memory("Java heap space", self._why_hopeless(size))
            space, address = found
        item.space, item.address = space.index, address
        if space is self.eden:
            if not group.count:
                self.spaces.unsettled.append(group)
            group.count += 1
            group.bytes += size
        else:
            space.add(group, 0, 1, size)
            tally = self._unshown.setdefault((group, self.spaces.name(space.index)), [0, 0])
            tally[0] += 1
            tally[1] += size
        # A loop's later objects are shown together, before the next collection.
        occasion = (group, space.index, len(self.journal.events) > collections)
        notable = size >= NOTABLE and group.origin.role == "program" and len(self._shown) < _ALLOCATIONS_SHOWN
        if notable and occasion not in self._shown:
            self._shown.add(occasion)
            self._placed = item
            self.show_allocations()
            self._placed = None
        self._reasons.clear()

    def system_gc(self) -> None:
        if self.flags.on("DisableExplicitGC"):
            self.step("allocate", Message("heap.step.explicit_disabled"))
        else:
            self.journal.check_limit()
            self.because(Message("heap.explicit"))
            self._collect_explicitly()
            self._reasons.clear()

    def remember(self, item: HeapObject) -> None:
        """The write barrier, for an object whose space is OLD."""
        item.space = DIRTY
        self._dirty.append(item)

    def stored_into(self, item: HeapObject) -> None:
        if item.space == OLD:
            self.remember(item)

    def print(self, output: Output) -> None:
        """Each of the first lines is a step; later ones are shown together, before the next step."""
        self.journal.add_output(output)
        if len(self.journal.transcript) < _PRINTS_SHOWN and output.text.endswith("\n"):
            self.catch_up()

    def catch_up(self) -> None:
        self.show_allocations(reasons=False)
        if text := self.journal.unshown_output():
            self.journal.add_step(
                Step("output", self.mutator.line(), Message("heap.step.output"), self._view(), output=text)
            )

    def _view(self) -> HeapState:
        """With the objects by origin, and while that is cheap, with how many of them the program can still reach."""
        if self.spaces.objects_allocated + self._scanned // 10 > _REACHABILITY_SHOWN:
            return self.spaces.state(blocks=True)
        marking = Marking(lambda _: False)
        marking.trace([*self.mutator.roots(), *filter(None, [self._placed])])
        marking.process_soft_references()
        self._scanned = marking.scanned
        return self.spaces.state(blocks=True, reachable=marking.live)

    def clock(self) -> float:
        return _BOOT + self.mutator.seconds() + self._allocated * _PER_ALLOCATED_BYTE + self._paused_s

    def show_allocations(self, reasons: bool = True) -> None:
        moves = self.spaces.settle()
        for (group, name), (count, size) in self._unshown.items():
            moves.append(Move(group.origin, count, size, None, name, "allocated"))
        self._unshown.clear()
        self._allocated += sum(move.bytes for move in moves)
        if own := sorted((move for move in moves if move.origin.role == "program"), key=lambda m: m.origin.line or inf):
            title = Message(
                "heap.step.allocate", count=sum(m.count for m in own), size=sized(sum(m.bytes for m in own))
            )
            line = max(own, key=lambda move: move.bytes).origin.line or self.mutator.line()
            why = tuple(self._reasons) if reasons else ()
            self.journal.add_step(Step("allocate", line, title, self._view(), why, tuple(own)))

    def step(self, kind: str, title: Message, reasons: Sequence[Message] = ()) -> None:
        self.catch_up()
        self.journal.add_step(Step(kind, self.mutator.line(), title, self._view(), tuple(reasons)))

    def because(self, reason: Message) -> None:
        self._reasons.append(reason)

    def note(self, note: Message) -> None:
        if note not in self.notes:
            self.notes.append(note)

    def decide(self, decision: policy.Decision[bool], *, told: bool | None = None) -> bool:
        """The decision's outcome. Its reason is kept, or with `told` only where the outcome equals that."""
        if told is None or told == decision.value:
            self.because(decision.reason)
        return decision.value

    def out_of_memory(self, detail: str, reason: Message) -> OutOfMemory:
        reasons, self._reasons = [*self._reasons, reason], []
        self.step("error", Message("heap.step.out_of_memory", detail=detail), reasons)
        return OutOfMemory(detail)

    def array_too_long(self, length: int) -> OutOfMemory:
        return self.out_of_memory("Requested array size exceeds VM limit", Message("heap.too_long", length=length))

    def _in(self, space: Space, size: int) -> tuple[Space, int] | None:
        address = space.allocate(size)
        return None if address is None else (space, address)

    def _eden_is_short(self, size: int) -> None:
        origin = self._wanted.origin
        self.because(Message("heap.eden_short", free=self.eden.free, name=origin.name or origin.type, size=sized(size)))

    def _why_hopeless(self, size: int) -> Message:
        eden, old = self.eden.capacity, self.layout.old.maximum
        if size > max(eden, old):
            return Message("heap.never_fits", size=size, eden=eden, old=old)
        in_old = {"live": self.old.used, "old": self.old.capacity, "free": self.old.free}
        return Message("heap.no_room", size=sized(size), eden_free=self.eden.free, **in_old)

    def _allocate_in_old(self, size: int, grain: int) -> int | None:
        """Grows old if it must and can."""
        if size > self.old.free:
            self.old.capacity = policy.expanded(self.old.capacity, size, self.layout.old.maximum, grain)
        return self.old.allocate(size)

    def _begin(self, kind: str, cause: str) -> OpenPause:
        self.catch_up()
        self.tlab.retire(self._allocated - self._allocated_at_last_gc)
        self._allocated_at_last_gc = self._allocated
        pause = OpenPause(kind, cause, self.clock(), self.spaces.state(), self._reasons)
        self._reasons = []
        return pause

    def _roots(self) -> list[HeapObject]:
        return [*self.mutator.roots(), *self.jvm_roots, *self.jvm_soft_roots]

    def _is_idle(self, reference: Reference) -> bool:
        ms_per_mb = self.flags.number("SoftRefLRUPolicyMSPerMB")
        return policy.should_clear_soft_reference(
            self.soft_clock - reference.timestamp, self._free_at_last_gc, ms_per_mb
        )

    def _scavenge(self, pause: OpenPause, allocators: tuple[Allocator, Allocator], *, depth_first: bool) -> Scavenge:
        """Copies the live objects. On success eden is emptied and the survivors swap."""
        spaces = self.spaces
        scavenge = Scavenge(self._is_idle, spaces.to_space, allocators, self.threshold, depth_first=depth_first)
        self._dirty = scavenge.run(self._roots(), self._dirty)
        emptied = () if scavenge.stuck else (self.eden, spaces.from_space)
        pause.moves = spaces.apply(scavenge.moved, scavenge.fates, emptied)
        for space in emptied:
            space.clear()
        if scavenge.stuck:
            pause.outcome = "failed"
            pause.effects.append(Message("heap.promotion_failed", size=sum(item.size for item in scavenge.stuck)))
        else:
            spaces.swap_survivors()
        objects, size = (sum(counts[i] for counts in scavenge.moved.values()) for i in (0, 1))
        pause.duration_s = _YOUNG_PAUSE + size * _PER_COPIED_BYTE + objects * _PER_COPIED_OBJECT
        self._tell(pause, scavenge.fates, objects + scavenge.scanned // 10)
        return scavenge

    def _mark_compact(self, pause: OpenPause, compact: Callable[[list[Space], Live], int], *, clear_soft: bool) -> None:
        self.full_count += 1
        if clear_soft:
            self.jvm_soft_roots.clear()
        marking = Marking(lambda reference: clear_soft or self._is_idle(reference))
        marking.trace(self._roots())
        marking.process_references()
        for item in self._dirty:
            item.space = OLD
        spaces, live = self.spaces.live_by_space(marking.live)
        dead = compact(spaces, live)
        moved: Moved = {}
        for space, items in zip(spaces, live, strict=True):
            source, aging = space.index, EDEN < space.index < OLD
            for item in items:
                key = (item.group, source, item.age if aging or EDEN < item.space < OLD else 0, item.space)
                counts = moved.setdefault((*key, "stayed" if item.space == source else "compacted"), [0, 0])
                counts[0] += 1
                counts[1] += item.size
        pause.moves = self.spaces.apply(moved, marking.fates, spaces)
        left_young = sum(space.used for space in spaces[1:])
        parents = (item for item in marking.live if item.space == OLD and (item.refs or type(item) is Reference))
        self._dirty = remembered(parents) if left_young else []

        size = sum(counts[1] for counts in moved.values())
        pause.duration_s = _FULL_PAUSE + size * _PER_LIVE_BYTE + len(marking.live) * _PER_LIVE_OBJECT
        pause.effects.append(Message("heap.full_work" if self.full_count == 1 else "heap.full_live", live=size))
        if left_young:
            pause.effects.append(Message("heap.left_in_young", size=left_young))
        if dead >= K:
            pause.effects.append(Message("heap.dead_space", size=dead))
        self._tell(pause, marking.fates, len(marking.live) + marking.scanned // 10)

    def _tell(self, pause: OpenPause, fates: ReferenceFates, objects: int) -> None:
        if fates.kept_soft:
            pause.effects.append(Message("heap.kept_soft", count=fates.kept_soft))
        if fates.finalizable:
            pause.effects.append(Message("heap.finalizable", count=len(fates.finalizable)))
        self.mutator.collected(fates, objects)

    def _end(self, pause: OpenPause) -> None:
        before, after = pause.before, self.spaces.state()
        self.tlab.rescale()
        self._paused_s += pause.duration_s + _BETWEEN_PAUSES
        self.soft_clock = self.clock()
        self._free_at_last_gc = self.layout.heap.maximum - after.used
        freed, promoted = before.used - after.used, after.old.used - before.old.used
        effects = pause.effects
        if pause.kind == "young" and pause.outcome == "done":
            numbers = {"young": before.young_used, "survived": after.young_used, "promoted": promoted, "freed": freed}
            effects = [Message("heap.young_sum" if freed >= 0 else "heap.young_grew", **numbers, more=-freed), *effects]
        event = Collection(
            *(pause.kind, pause.cause, self.mutator.line(), before.used, after.used, after.young_used, after.old.used),
            promoted_bytes=promoted,
            freed_bytes=freed,
            text=paragraph([*pause.reasons, *effects]),
            outcome=pause.outcome,
            start_s=pause.start_s,
            estimated_duration_s=pause.duration_s,
            tenuring=pause.tenuring,
            moves=tuple(pause.moves),
            reasons=tuple(pause.reasons),
            effects=tuple(effects),
            before=before,
            collected=pause.collected or after,
            after=after,
            nesting=pause.nesting,
            precedes_full=pause.precedes_full,
        )
        title = Message(f"heap.step.{pause.kind}", cause=pause.cause, before=before.used, after=after.used)
        state, index = self._view(), len(self.journal.events)
        self.journal.add_collection(event)
        self.journal.add_step(
            Step("collect", event.line, title, state, event.reasons, event.moves, event.effects, index)
        )


def sized(size: int) -> str:
    """In K, as a log has it, unless that would be 0K."""
    return format_k(size) if size >= K else format_bytes(size)


def paragraph(sentences: Sequence[Message]) -> Message:
    text = sentences[0]
    for sentence in sentences[1:]:
        text = Message("heap.then", first=text, second=sentence)
    return text
