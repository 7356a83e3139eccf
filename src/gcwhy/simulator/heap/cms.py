"""ParNew, with Serial Old or with CMS."""

from bisect import bisect_left, insort
from enum import Enum, auto

from gcwhy.hotspot.causes import SYSTEM_GC
from gcwhy.hotspot.flags import Flags
from gcwhy.hotspot.policy import cms as policy
from gcwhy.hotspot.policy.shared import Decision, gc_workers
from gcwhy.hotspot.sizing import Layout
from gcwhy.hotspot.startup import Startup
from gcwhy.messages import Message
from gcwhy.simulator.heap.base import Found
from gcwhy.simulator.heap.generations import Generations, fixed_spaces
from gcwhy.simulator.heap.narration import Mutator, OpenPause, sized
from gcwhy.simulator.heap.serial import SerialHeap
from gcwhy.simulator.heap.spaces import DIRTY, OLD, HeapObject, Space, by_group
from gcwhy.simulator.heap.tracing import ADDRESS, Marking, Moved, Scavenge
from gcwhy.units import K

_PLAB_TAILS = 20 * K  # what ParNew's threads typically leave unfilled in the survivor space
_WAKE_S, _PAUSE_S, _MARKING_S, _PER_OLD_BYTE_S = 0.0005, 0.001, 0.001, 0.3e-9
_THREAD_START_S = 0.2  # the background thread notices no collection before this
_MOST_IDLE_CYCLES = 3  # while the program sleeps, a real JVM would go on for as long as old stays full


class ParNewHeap(SerialHeap):
    pool_names = "Par Eden Space", "Par Survivor Space", "Tenured Gen"
    bean_names = "ParNew", "MarkSweepCompact"

    def _copy(self, pause: OpenPause) -> Scavenge:
        survivor = self.spaces.to_space
        scavenge = self._scavenge(pause, (lambda item: survivor.allocate(item.size), self._promote), depth_first=True)
        if survivor.used:
            survivor.allocate(min(_PLAB_TAILS, survivor.free))
        return scavenge


class FreeListSpace(Space):
    """Objects do not move, so free memory lies in holes, and above the last object."""

    def __init__(self, space: Space) -> None:
        super().__init__(space.index, space.address, space.capacity)
        self._holes: list[tuple[int, int]] = []  # size and address, the smallest first
        self._top = 0

    @property
    def largest_hole(self) -> int:
        return max(self._holes[-1][0] if self._holes else 0, self.capacity - self._top)

    def allocate(self, size: int) -> int | None:
        if (best := bisect_left(self._holes, (size, 0))) < len(self._holes):
            length, address = self._holes.pop(best)
            if length > size:
                insort(self._holes, (length - size, address + size))
        elif self._top + size <= self.capacity:
            address, self._top = self._top, self._top + size
        else:
            return None
        self.used += size
        return address

    def sweep(self, live: list[HeapObject]) -> None:
        self._holes, self._top, self.used = [], 0, 0
        for item in sorted(live, key=ADDRESS):
            if item.address > self._top:
                self._holes.append((item.address - self._top, self._top))
            self._top = item.address + item.size
            self.used += item.size
        self._holes.sort()

    def compacted(self) -> None:
        self._holes, self._top = [], self.used


class OldMarking(Marking):
    """It clears no reference to a young object."""

    def is_alive(self, item: HeapObject) -> bool:
        return item.space < OLD or super().is_alive(item)


class State(Enum):
    IDLE = auto()
    MARKING = auto()
    PRECLEANING = auto()


class CmsHeap(ParNewHeap):
    pool_names = "Par Eden Space", "Par Survivor Space", "CMS Old Gen"
    bean_names = "ParNew", "ConcurrentMarkSweep"
    old: FreeListSpace

    def __init__(self, flags: Flags, layout: Layout, jdk: int, startup: Startup, mutator: Mutator) -> None:
        super().__init__(flags, layout, jdk, startup, mutator)
        self._state = State.IDLE
        self._wait_s = max(flags.number("CMSWaitDuration"), 1) / 1000
        self._due_s = _THREAD_START_S + self._wait_s  # when the background thread next acts
        self._started_s = self._precleaning_s = 0.0
        self._cycle_s: float | None = None
        self._young_count = 0
        self._after_young = self._guarantee_failed = False

    @classmethod
    def lay_out(cls, flags: Flags, jdk: int, memory: int) -> Layout:
        return policy.generations(flags, jdk, memory, gc_workers(flags))

    def _make_spaces(self) -> Generations:
        *young, old = fixed_spaces(self.layout, self.jdk, young_first=True)
        return Generations(young[0], young[1], young[2], FreeListSpace(old), self.layout.young.initial)

    def _satisfy(self, size: int) -> Found:
        if self._state is State.PRECLEANING and size > self.eden.free and not self._guarantee():
            self._remark()  # it stops waiting once a young collection would not be safe
        return super()._satisfy(size)

    def _full_after_young(self, *, failed: bool, unmet: int) -> Decision[bool]:
        self._guarantee_failed, self._after_young = failed, True
        self._young_count += 1
        return policy.full_after_young(self.jdk, failed=failed, unmet=unmet)

    def _copy(self, pause: OpenPause) -> Scavenge:
        scavenge = super()._copy(pause)
        if scavenge.stuck and self.old.free >= min(item.size for item in scavenge.stuck):
            pause.effects.append(Message("heap_cms.fragmented", free=self.old.free, hole=sized(self.old.largest_hole)))
        return scavenge

    def _compact(self, pause: OpenPause, *, last_resort: bool) -> None:
        if self._state is not State.IDLE:
            pause.cycle, self._state = "abort", State.IDLE
            pause.reasons.append(Message("heap_cms.interrupted" if pause.cause == SYSTEM_GC else "heap_cms.failure"))
            self.story.note(Message("heap_cms.note.timing"))
        else:
            pause.reasons.append(Message("heap_cms.compacts"))
        super()._compact(pause, last_resort=last_resort)
        self.old.compacted()

    def _dead_space(self, *, last_resort: bool) -> int:
        return 0

    def _resize_old(self, pause: OpenPause) -> None:
        if not (self._guarantee_failed or self._tight):
            super()._resize_old(pause)
        elif (most := self.layout.old.maximum) > self.old.capacity:
            pause.effects.append(Message("heap_cms.grows_to_maximum", before=self.old.capacity, after=most))
            self.old.capacity = most
        self._guarantee_failed = False

    def _end(self, pause: OpenPause) -> None:
        super()._end(pause)
        if self._state is State.IDLE and self.clock() > _THREAD_START_S:
            self._due_s = self.clock() + _WAKE_S

    # The background thread

    def _start_cycle(self, cause: str) -> bool:
        if cause == SYSTEM_GC:  # which collects young, and then waits for the cycle
            if self._guarantee():
                self._young(0, cause=cause)
            self.story.because(Message("heap_cms.explicit"))
        if self._state is State.IDLE:
            self._initial_mark()
        if cause == SYSTEM_GC:
            self._remark()
        return True

    def idle(self) -> None:
        cycles = 0
        while (now := self.clock()) >= self._due_s and cycles < _MOST_IDLE_CYCLES:
            at_s = self._due_s
            if self._state is State.IDLE:
                if not self.story.decide(self._should_start(), told=True):
                    self._due_s = now + self._wait_s - (now - at_s) % self._wait_s
                    return
                self._initial_mark(at_s)
            elif self._state is State.MARKING and self.eden.used > self.flags.number(
                "CMSScheduleRemarkEdenSizeThreshold"
            ):
                self._state, self._precleaning_s, self._after_young = State.PRECLEANING, at_s, False
            elif self._state is State.MARKING or self._remark_is_due(now):
                longest_s = self.flags.number("CMSMaxAbortablePrecleanTime") / 1000
                waited = self._state is State.PRECLEANING and bool(self._guarantee())
                self._remark(min(now, at_s + longest_s) if waited else at_s)
                cycles += 1
            else:
                return
        if cycles == _MOST_IDLE_CYCLES:
            self._due_s = max(self._due_s, now + self._wait_s)

    def _should_start(self) -> Decision[bool]:
        foreseen = None
        if self._cycle_s is not None and self._young_count:
            period_s = self.clock() / self._young_count
            promotion = min(self.promotion.padded, self.spaces.young_committed)
            rate = self.promotion.average / period_s
            foreseen = policy.fills_too_soon(self.old.free, promotion, rate, self._cycle_s + period_s)
        safe = not self._tight and bool(self._guarantee())
        return policy.should_start(self.flags, self.old.used, self.old.capacity, promotion_safe=safe, foreseen=foreseen)

    def _remark_is_due(self, now: float) -> bool:
        eden, waited_s = self.eden, now - self._precleaning_s
        due = policy.remark_is_due(self.flags, eden.used, eden.capacity, waited_s, after_young=self._after_young)
        return due or not self._guarantee()

    def _marking_pause(self, kind: str, cause: str, at_s: float | None, why: Message) -> OpenPause:
        """It may have fallen due while the program slept."""
        self.story.because(why)
        self.story.note(Message("heap_cms.note.timing"))
        pause = self._begin(kind, cause)
        last = self.journal.events[-1] if self.journal.events else None
        if at_s is not None:
            pause.start_s = max(at_s, last.start_s + last.estimated_duration_s if last else 0)
        pause.duration_s = _PAUSE_S
        return pause

    def _initial_mark(self, at_s: float | None = None) -> None:
        pause = self._marking_pause("initial-mark", "CMS Initial Mark", at_s, Message("heap_cms.initial_mark"))
        pause.cycle, self._state, self._started_s = "start", State.MARKING, pause.start_s
        self._due_s = pause.start_s + _PAUSE_S + _MARKING_S + self.old.used * _PER_OLD_BYTE_S
        self._end(pause)

    def _remark(self, at_s: float | None = None) -> None:
        pause = self._marking_pause("remark", "CMS Final Remark", at_s, Message("heap_cms.remark"))
        pause.phase = "precleaned" if self._state is State.PRECLEANING else None
        marking = OldMarking(self._is_idle)
        marking.trace(self._roots())
        marking.process_references()
        self._hand_over_references(pause.effects, marking)
        self._end(pause)
        self._sweep(marking)
        self._state, self._cycle_s = State.IDLE, pause.start_s - self._started_s
        self._due_s = pause.start_s + self._wait_s

    def _sweep(self, marking: Marking) -> None:
        old, before = self.old, self.old.used
        live = [item for item in marking.live if OLD <= item.space <= DIRTY]
        stayed: Moved = {(group, OLD, 0, OLD, "stayed"): both for group, both in by_group(live).items()}
        moves = self.spaces.apply(stayed, marking.fates, [old])
        self._dirty = [item for item in self._dirty if marking.is_alive(item)]
        self._unscanned = [list(filter(marking.is_alive, items)) for items in self._unscanned]
        old.sweep(live)
        reasons = [Message("heap_cms.sweep", free=sized(old.free), hole=sized(old.largest_hole))]
        if (grown := self._old_sizer.compute_new_size(old.used, old.capacity)).value > old.capacity:
            old.capacity = grown.value
            reasons.append(grown.reason)
        self.step("concurrent", Message("heap_cms.step.sweep", before=before, after=old.used), reasons, moves)
