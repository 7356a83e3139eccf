"""What every heap does alike: allocation through TLABs, the clock, and the beginning and end of a pause."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple

from gcwhy.hotspot import releases
from gcwhy.hotspot.causes import SYSTEM_GC
from gcwhy.hotspot.flags import Flags
from gcwhy.hotspot.policy import shared as policy
from gcwhy.hotspot.policy.shared import gc_workers
from gcwhy.hotspot.sizing import Layout
from gcwhy.hotspot.startup import Startup
from gcwhy.messages import Message
from gcwhy.simulator.heap.buffers import Tlab, Tlabs
from gcwhy.simulator.heap.generations import Generations
from gcwhy.simulator.heap.narration import NOTABLE, Mutator, Narrator, OpenPause, largest_first
from gcwhy.simulator.heap.spaces import DIRTY, EDEN, OLD, OUTSIDE, Group, HeapObject, Reference, Space
from gcwhy.simulator.heap.tracing import Marking, Moved, Tracer
from gcwhy.units import K, M

Found = tuple[Space, int] | None
# Rough costs in seconds, from small heaps on one machine.
_BOOT, _BETWEEN_PAUSES = 0.035, 0.0002
_PER_COPIED_OBJECT = 15e-9
_FULL_PAUSE, _PER_LIVE_BYTE, _PER_LIVE_OBJECT = 0.002, 0.1e-9, 60e-9
_METADATA = "Metadata GC Threshold"
_FIRST_METASPACE_CHUNKS = 8 * M  # twice InitialBootClassLoaderMetaspaceSize
_KLASS = 528  # what a small class takes of the compressed class space


class OutOfMemory(Exception):
    def __init__(self, detail: str) -> None:
        self.detail = detail


class Pool(NamedTuple):
    """As a MemoryPoolMXBean has it."""

    name: str
    used: int
    committed: int
    maximum: int


class Heap(ABC):
    pool_names: tuple[str, str, str]  # eden, survivor, old
    bean_names: tuple[str, str]  # young, full
    allocation_byte_s, young_pause_s, copy_byte_s = 0.15e-9, 0.0004, 0.45e-9

    def __init__(self, flags: Flags, layout: Layout, jdk: int, startup: Startup, mutator: Mutator) -> None:
        self.flags, self.layout, self.jdk, self.startup, self.mutator = flags, layout, jdk, startup, mutator
        self.workers = gc_workers(flags)
        self.spaces = self._make_spaces()
        self.eden, self.old, self.group = self.spaces.eden, self.spaces.old, self.spaces.group
        self.story = story = Narrator(self.spaces, mutator)
        self.journal, self.notes, self.print, self.step = story.journal, story.notes, story.print, story.step
        self.catch_up = story.catch_up
        self._tlabs = Tlabs(flags, jdk, self.eden, self._largest_buffer())
        self.tlab = self._tlabs.attach()
        self.largest_crowd = min(max(layout.heap.maximum // 2000, K), self._largest_buffer() // 8)
        self.jvm_roots: list[HeapObject] = []
        self.jvm_soft_roots: list[HeapObject] = []
        self.max_threshold = 0 if flags.on("AlwaysTenure") else flags.number("MaxTenuringThreshold")
        self.max_threshold = self.threshold = 16 if flags.on("NeverTenure") else self.max_threshold
        self.full_count = 0
        self.soft_clock = self._elapsed_s = _BOOT
        self._soft_ms_per_mb = flags.number("SoftRefLRUPolicyMSPerMB")
        self._free_at_last_gc = layout.heap.maximum
        self._metadata_limit = flags.number("MetaspaceSize")
        self._class_space_used = startup.metaspace // 8  # about the share that the JDK's own classes have there
        self._dirty: list[HeapObject] = []
        self._suspended = False
        self._wanted: HeapObject

    # What each collector does in its own way

    @classmethod
    @abstractmethod
    def lay_out(cls, flags: Flags, jdk: int, memory: int) -> Layout: ...

    @abstractmethod
    def _make_spaces(self) -> Generations: ...

    @abstractmethod
    def describe_layout(self) -> Message: ...

    @abstractmethod
    def load_archive(self, pieces: list[HeapObject]) -> None: ...

    @abstractmethod
    def max_capacity(self) -> int:
        """Runtime.maxMemory()."""

    @abstractmethod
    def _largest_buffer(self) -> int: ...

    @abstractmethod
    def _buffer_room(self) -> int:
        """The largest TLAB to ask for now."""

    @abstractmethod
    def _new_buffer(self, size: int) -> int | None: ...

    @abstractmethod
    def _eden_room(self, size: int) -> int:
        """The bytes of such objects that eden surely takes without a collection."""

    @abstractmethod
    def _satisfy(self, size: int) -> Found:
        """Finds room outside a TLAB, collecting if it must."""

    @abstractmethod
    def _why_hopeless(self, size: int) -> Message: ...

    @abstractmethod
    def _collect(self, cause: str, *, last_resort: bool = False) -> None:
        """A full collection that no allocation asked for."""

    def _start_cycle(self, cause: str) -> bool:
        """Starts a concurrent cycle, if the collector has such a thing."""
        return False

    def idle(self) -> None:  # noqa: B027
        """Does the concurrent work that is due."""

    # Allocating

    def bump(self, item: HeapObject) -> bool:
        """The fast path: places a small object in the TLAB, if it fits."""
        tlab, size = self.tlab, item.size
        if tlab.top + size > tlab.end or size >= NOTABLE:
            return False
        item.address = tlab.top
        item.space = item.age = item.mark = 0  # in EDEN
        tlab.top += size
        group = item.group
        if not group.count:
            self.spaces.unsettled.append(group)
            group.sample = item
        group.count += 1
        group.bytes += size
        return True

    def allocate(self, item: HeapObject) -> None:
        """Places an object whose size and group are set. Raises OutOfMemory."""
        item.age = item.mark = 0
        if self._suspended:
            item.space = OUTSIDE
            return
        size, collections = item.size, len(self.journal.events)
        self._wanted = item
        found = self._find_room(size)
        if found is None:
            raise self.out_of_memory("Java heap space", self._why_hopeless(size))
        space, item.address = found
        item.space = space.index
        if space is self.eden:
            self._count(item.group, item.count, size, item)
        else:
            space.add(item.group, 0, item.count, size)
            self._placed_outside_eden(item, space)
        self.story.placed(item, space, after_collection=len(self.journal.events) > collections)

    def _placed_outside_eden(self, item: HeapObject, space: Space) -> None:  # noqa: B027
        """For a collector that keeps lists of its old objects."""

    def _count(self, group: Group, count: int, size: int, sample: HeapObject | None = None) -> None:
        if not group.count:
            self.spaces.unsettled.append(group)
            group.sample = sample
        group.count += count
        group.bytes += size

    def _find_room(self, size: int) -> Found:
        tlab = self.tlab
        if tlab.top + size > tlab.end:
            self.journal.check_limit()
            self.idle()
            if not self._refill(tlab, size):
                found = self._satisfy(size)
                if found:
                    tlab.taken += size
                    self._elapsed_s += size * self.allocation_byte_s
                return found
        tlab.top += size
        return self.eden, tlab.top - size

    def _refill(self, tlab: Tlab, size: int) -> bool:
        wanted = self._tlabs.next_size(tlab, size, self._buffer_room())
        if not wanted or (address := self._new_buffer(wanted)) is None:
            return False
        self._tlabs.fill(tlab, address, wanted)
        self._elapsed_s += wanted * self.allocation_byte_s
        return True

    def skip(self, parts: Sequence[tuple[Group, int, int]], most: int, crowds: Sequence[HeapObject] = ()) -> int:
        """Uses up eden for at most `most` rounds of a loop, without making objects and without collecting.

        `parts` are one round's origins, each with its count and bytes. `crowds` are placed where the rounds began.
        """
        self.idle()
        tlab, total = self.tlab, sum(size for _, _, size in parts)
        largest = max((size // count for _, count, size in parts if count), default=0)
        address, done = None, 0 if total else most
        while done < most:
            if rounds := min((tlab.end - tlab.top) // total, most - done):
                start = tlab.top
                tlab.top += rounds * total
            elif self._eden_room(largest) < total + total // 32 + (tlab.desired if len(parts) > 1 else 0):
                break
            elif not self._tlabs.enabled and (rounds := min(self._buffer_room() // total, most - done)):
                start = self._in_eden_directly(rounds * total)
            else:
                start, rounds = self._use_up(parts), 1
            address = start if address is None else address
            done += rounds
        for group, count, size in parts if done else ():
            self._count(group, done * count, done * size)
        for crowd in crowds:
            crowd.address, crowd.space, crowd.age, crowd.mark = address or 0, EDEN, 0, 0
        return done

    def _use_up(self, parts: Sequence[tuple[Group, int, int]]) -> int:
        """One round that does not fit in the TLAB, for which eden has room. Gives an address within it."""
        tlab, address = self.tlab, 0
        for _, count, total in parts:
            size = total // max(count, 1)
            while count:
                if fitting := min(count, (tlab.end - tlab.top) // size):
                    address = tlab.top
                    tlab.top += fitting * size
                    count -= fitting
                elif not self._refill(tlab, size):
                    address = self._in_eden_directly(size)
                    count -= 1
        return address

    def _in_eden_directly(self, size: int) -> int:
        self.tlab.taken += size
        self._elapsed_s += size * self.allocation_byte_s
        return self.eden.allocate(size) or 0

    @contextmanager
    def suspended(self) -> Iterator[None]:
        """Objects made meanwhile take no room, as they are part of the start-up figures."""
        before = self._suspended, self.tlab
        self._suspended, self.tlab = True, Tlab()
        try:
            yield
        finally:
            self._suspended, self.tlab = before

    def attach_thread(self) -> Tlab:
        return self._tlabs.attach()

    def switch_to(self, tlab: Tlab) -> None:
        self.tlab = tlab

    def detach_thread(self, tlab: Tlab) -> None:
        self._tlabs.detach(tlab)

    def start_jvm_thread(self) -> None:
        """One of the JVM's own, which takes a whole TLAB for a few bytes."""
        tlab = self._tlabs.attach()
        if self._eden_room(0):
            self._refill(tlab, 0)
        self._tlabs.detach(tlab)

    def remember(self, item: HeapObject) -> None:
        """The write barrier, for an object whose space is OLD."""
        item.space = DIRTY
        self._dirty.append(item)

    def stored_into(self, item: HeapObject) -> None:
        if item.space == OLD:
            self.remember(item)

    # What a program can ask for

    def system_gc(self) -> None:
        if self.flags.on("DisableExplicitGC"):
            self.step("allocate", Message("heap.step.explicit_disabled"))
            return
        self.journal.check_limit()
        self.idle()
        self.story.because(Message("heap.explicit"))
        if not (self.flags.on("ExplicitGCInvokesConcurrent") and self._start_cycle(SYSTEM_GC)):
            self._collect(SYSTEM_GC)
        self.story.reasons.clear()

    def add_metadata(self, size: int) -> None:
        """For a class that is loaded, and never unloaded. Raises OutOfMemory."""
        self.idle()
        used, limit = self.spaces.metaspace + size, self.flags.number("MaxMetaspaceSize")
        class_space = self.flags.number("CompressedClassSpaceSize")
        if self.jdk in releases.CLASS_SPACE_WITHIN_METASPACE and limit > _FIRST_METASPACE_CHUNKS:
            class_space = min(class_space, limit - _FIRST_METASPACE_CHUNKS)
        if used > limit:
            raise self._out_of_metadata("Metaspace", Message("heap.metaspace_full", limit=limit))
        self._class_space_used += _KLASS
        if self._class_space_used > class_space and self.flags.on("UseCompressedClassPointers"):
            raise self._out_of_metadata("Compressed class space", Message("heap.class_space_full", limit=class_space))
        if used > self._metadata_limit:
            self.story.because(Message("heap.metaspace_grew", used=used, limit=self._metadata_limit))
            if not self._start_cycle(_METADATA):
                self._collect(_METADATA)
            self._metadata_limit = used * 100 // (100 - self.flags.number("MinMetaspaceFreeRatio"))
        self.story.reasons.clear()
        self.spaces.metaspace = used

    def _out_of_metadata(self, detail: str, reason: Message) -> OutOfMemory:
        self.story.because(reason)
        self._collect(_METADATA)
        self.story.because(Message("heap.metaspace_last"))
        unified = self.jdk in releases.UNIFIED_LOGGING
        self._collect("Metadata GC Clear Soft References" if unified else "Last ditch collection", last_resort=True)
        return self.out_of_memory(detail, reason)

    def used(self) -> int:
        return self.spaces.state().used

    def capacity(self) -> int:
        return self.spaces.state().capacity

    @abstractmethod
    def pools(self) -> list[Pool]: ...

    def collector_beans(self) -> list[tuple[str, int, float]]:
        """Each GarbageCollectorMXBean's name, count and seconds."""
        beans = []
        for name, kinds in zip(self.bean_names, (("young", "mixed"), ("full",)), strict=True):
            seconds = [event.estimated_duration_s for event in self.journal.events if event.kind in kinds]
            beans.append((name, len(seconds), sum(seconds)))
        return beans

    def clock(self) -> float:
        return self._elapsed_s + self.mutator.seconds()

    def out_of_memory(self, detail: str, reason: Message) -> OutOfMemory:
        reasons = [*self.story.take_reasons(), reason, *self.story.what_fills_the_heap()]
        self.step("error", Message("heap.step.out_of_memory", detail=detail), reasons)
        return OutOfMemory(detail)

    def array_too_long(self, length: int) -> OutOfMemory:
        return self.out_of_memory("Requested array size exceeds VM limit", Message("heap.too_long", length=length))

    # Collecting

    def _begin(self, kind: str, cause: str | None) -> OpenPause:
        self.story.catch_up()
        if kind in ("young", "mixed", "full"):
            self._tlabs.retire()
        return OpenPause(kind, cause, self.clock(), self.spaces.state(), self.story.take_reasons())

    def _roots(self) -> list[HeapObject]:
        return [*self.mutator.roots(), *self.jvm_roots, *self.jvm_soft_roots]

    def _is_idle(self, reference: Reference) -> bool:
        return self._is_idle_since(reference.timestamp)

    def _is_idle_since(self, used_s: float) -> bool:
        return policy.should_clear_soft_reference(self.soft_clock - used_s, self._free_at_last_gc, self._soft_ms_per_mb)

    def _marking(self, *, clear_soft: bool = False) -> Marking:
        if clear_soft or self._is_idle_since(_BOOT):
            self.jvm_soft_roots.clear()
        return Marking(lambda reference: clear_soft or self._is_idle(reference))

    def _mark(self, *, clear_soft: bool = False) -> Marking:
        """Marks what is strongly reachable. The caller decides what becomes of the references."""
        marking = self._marking(clear_soft=clear_soft)
        marking.trace(self._roots())
        return marking

    def _account(self, pause: OpenPause, tracer: Tracer, moved: Moved) -> None:
        """The pause's duration, and why its objects live or die."""
        sizes: dict[Group, int] = {}
        for (group, *_), (_, size) in moved.items():
            sizes[group] = sizes.get(group, 0) + size
        objects, size = sum(count for count, _ in moved.values()), sum(sizes.values())
        if pause.kind == "full":
            pause.duration_s = _FULL_PAUSE + size * _PER_LIVE_BYTE + objects * _PER_LIVE_OBJECT
            pause.effects.append(Message("heap.full_work" if self.full_count == 1 else "heap.full_live", live=size))
        else:
            pause.duration_s = self.young_pause_s + size * self.copy_byte_s + objects * _PER_COPIED_OBJECT
        self.story.explain_lives(pause, tracer, largest_first(sizes))
        self._hand_over_references(pause.effects, tracer)

    def _hand_over_references(self, effects: list[Message], tracer: Tracer) -> None:
        fates = tracer.fates
        if fates.kept_soft:
            effects.append(Message("heap.kept_soft", count=fates.kept_soft))
        if fates.finalizable:
            effects.append(Message("heap.finalizable", count=len(fates.finalizable)))
        self.mutator.collected(fates, tracer.work)

    def _age_limit(self, pause: OpenPause, ages: dict[int, int], capacity: int) -> int:
        """Sets the tenuring threshold by the dynamic age rule, and gives the desired survivor size."""
        ratio = self.flags.number("TargetSurvivorRatio")
        desired = policy.desired_survivor_size(capacity, ratio)
        if self.max_threshold > 15:
            return desired
        decision = policy.tenuring_threshold(ages, capacity, ratio, self.max_threshold)
        if decision.value != self.threshold:
            pause.effects.append(decision.reason)
        self.threshold = decision.value
        total = sum(size for age, size in ages.items() if age <= min(self.threshold, self.max_threshold - 1))
        # The JVM's own objects are among the first survivors, and their size varies by a few percent.
        if abs(total - desired) < self.startup.live // 16 and len(self.journal.events) < self.max_threshold:
            pause.effects.append(Message("heap.close_threshold", total=total, desired=desired))
            pause.effects.append(self.story.close_call(total - desired))
        return desired

    def _end(self, pause: OpenPause) -> None:
        after = self.spaces.state()
        self._tlabs.rescale()
        self._elapsed_s += pause.duration_s + _BETWEEN_PAUSES
        self.soft_clock = self.clock()
        self._free_at_last_gc = self.layout.heap.maximum - after.used
        self.story.collection(pause, after)
