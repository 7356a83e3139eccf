"""The Serial collector: DefNew and Tenured."""

from gcwhy.hotspot import releases
from gcwhy.hotspot.causes import ALLOCATION_FAILURE
from gcwhy.hotspot.flags import Flags
from gcwhy.hotspot.policy import serial as policy
from gcwhy.hotspot.policy.shared import PAGE, Decision, Step
from gcwhy.hotspot.sizing import GRAIN, Layout, align_down, align_up, layout, serial_spaces
from gcwhy.hotspot.startup import Startup
from gcwhy.messages import Message
from gcwhy.simulator.heap.base import Found
from gcwhy.simulator.heap.compaction import compact_serial
from gcwhy.simulator.heap.generational import GenerationalHeap
from gcwhy.simulator.heap.narration import Mutator, OpenPause, sized
from gcwhy.simulator.heap.records import Tenuring
from gcwhy.simulator.heap.spaces import HeapObject
from gcwhy.simulator.heap.tracing import Scavenge


class SerialHeap(GenerationalHeap):
    young_first = True
    pool_names = "Eden Space", "Survivor Space", "Tenured Gen"
    bean_names = "Copy", "MarkSweepCompact"

    def __init__(self, flags: Flags, layout: Layout, jdk: int, startup: Startup, mutator: Mutator) -> None:
        super().__init__(flags, layout, jdk, startup, mutator)
        free_ratios = flags.number("MinHeapFreeRatio"), flags.number("MaxHeapFreeRatio")
        self._old_sizer = policy.OldSizer(layout.old.initial, layout.old.maximum, *free_ratios)
        self._pretenure_threshold = flags.number("PretenureSizeThreshold")
        self._tight = False  # a full collection left eden occupied, and promotion unsafe where that is asked
        self._refuses = jdk in releases.SERIAL_LOGS_REFUSED_YOUNG
        self._capacity_at_prologue = 0

    @classmethod
    def lay_out(cls, flags: Flags, jdk: int, memory: int) -> Layout:
        return layout(flags, jdk, "serial", memory)

    def _satisfy(self, size: int) -> Found:
        pretenured = self.story.decide(policy.is_pretenured(size, self._pretenure_threshold), told=True)
        if not pretenured and (found := self._in_eden(size)):
            return found
        if self._tight:
            self.story.because(Message("heap.tight"))
        if pretenured or self.story.decide(policy.exceeds_eden(size, self.eden.capacity), told=True) or self._tight:
            if found := self._attempt(size, pretenured):
                return found
            self.story.because(Message("heap.old_short", free=sized(self.old.free)))

        self._capacity_at_prologue = self.old.capacity
        self._collect_for(size, pretenured)
        if found := self._attempt(size, pretenured) or self._expand_for(size):
            return found

        self.story.because(Message("heap.last_resort", size=sized(size)))
        self._capacity_at_prologue = self.old.capacity
        self._full(ALLOCATION_FAILURE, last_resort=True)
        return self._attempt(size, pretenured) or (None if self._refuses else self._expand_for(size))

    def _collect_for(self, size: int, pretenured: bool) -> None:
        safe = self._guarantee()
        step = policy.first_step(self.jdk, safe=safe.value, tight=self._tight, pretenured=pretenured)
        nesting = None
        if step is not Step.FULL:
            self.story.because(safe.reason)
            if not self._young(size, refused=step is Step.REFUSED_YOUNG):
                return
            if self._refuses:
                nesting = "inside" if self.jdk in releases.NESTED_FULL_PAUSE else "follows"
        elif self._tight and self._refuses:
            self.story.because(Message("heap.tight_skips_young"))
        elif not pretenured:
            self.story.because(safe.reason)
        elif self.jdk not in releases.UNIFIED_LOGGING:
            nesting = "alone"
        self._full(ALLOCATION_FAILURE, nesting=nesting)

    def _eden_room(self, size: int) -> int:
        return 0 if policy.is_pretenured(size, self._pretenure_threshold) else self.eden.free

    def max_capacity(self) -> int:
        most = self.layout.young.maximum
        return self.layout.heap.maximum - serial_spaces(most, most, self.flags.number("SurvivorRatio"), self.jdk)[1]

    def _collect(self, cause: str, *, last_resort: bool = False) -> None:
        self._capacity_at_prologue = self.old.capacity
        self._full(cause, last_resort=last_resort)

    def _attempt(self, size: int, pretenured: bool) -> Found:
        young = (self.eden, self.spaces.from_space) if self._tight and self._refuses else (self.eden,)
        spaces = (self.old,) if pretenured else (*young, self.old)
        return next(filter(None, (self._in(space, size) for space in spaces)), None)

    def _expand_for(self, size: int) -> Found:
        before = self.old.capacity
        if (address := self._allocate_in_old(size, PAGE)) is None:
            return None
        self.story.because(Message("heap.old_expands", before=before, after=self.old.capacity))
        return self.old, address

    def _guarantee(self) -> Decision[bool]:
        if self.spaces.to_space.used:
            return Decision(False, Message("heap.to_space_occupied"))
        available = self.layout.old.maximum - self.old.used
        return policy.promotion_attempt_is_safe(self.promotion.padded, self.spaces.young_used, available)

    def _young(self, size: int, *, refused: bool = False, cause: str = ALLOCATION_FAILURE) -> bool:
        """Gives whether a full collection must follow."""
        pause = self._begin("young", cause)
        if refused:
            pause.outcome = "refused"
            pause.effects.append(Message("heap.refused"))
        else:
            if self._copy(pause).stuck:
                if self._refuses:
                    self.spaces.swap_survivors()
            else:
                ages = self.spaces.from_space.ages()
                desired = self._age_limit(pause, ages, self.spaces.to_space.capacity)
                pause.tenuring = Tenuring(desired, self.threshold, self.max_threshold, ages)
        done = pause.outcome == "done"
        self._tight = not done and self._refuses
        if done or self._refuses:
            self.promotion.sample(self.old.used - pause.before.old.used)
        pause.collected = self.spaces.state()
        full = self._full_after_young(failed=not done, unmet=size if size > self.eden.free else 0)
        pause.precedes_full = full.value and self._refuses
        if not pause.precedes_full:
            self._resize_young(pause)
        self._end(pause)
        return self.story.decide(full, told=True)

    def _full_after_young(self, *, failed: bool, unmet: int) -> Decision[bool]:
        growth = self.old.capacity - self._capacity_at_prologue
        return policy.full_after_young(self.jdk, failed=failed, old_free=self.old.free, old_growth=growth, unmet=unmet)

    def _copy(self, pause: OpenPause) -> Scavenge:
        in_survivor = self.spaces.to_space.allocate
        return self._scavenge(pause, (lambda item: in_survivor(item.size), self._promote), depth_first=False)

    def _promote(self, item: HeapObject) -> int | None:
        return self._allocate_in_old(item.size, PAGE)

    def _full(self, cause: str, *, last_resort: bool = False, nesting: str | None = None) -> None:
        pause = self._begin("full", cause)
        pause.phase = "last-resort" if last_resort else None
        pause.nesting = nesting
        self._compact(pause, last_resort=last_resort)
        pause.collected = self.spaces.state()
        self._resize_old(pause)
        self._resize_young(pause)
        if self.jdk in releases.SERIAL_SAMPLES_FULL_PROMOTION:
            self.promotion.sample(max(0, self.old.used - pause.before.old.used))
        self._tight = self.eden.used > 0 and not (self._refuses and self._guarantee())
        self._end(pause)

    def _compact(self, pause: OpenPause, *, last_resort: bool) -> None:
        dead = self._dead_space(last_resort=last_resort)
        self._mark_compact(pause, lambda spaces, live: compact_serial(spaces, live, dead), clear_soft=last_resort)

    def _dead_space(self, *, last_resort: bool) -> int:
        ratio = self.flags.number("MarkSweepDeadRatio")
        every = 1 if last_resort else self.flags.number("MarkSweepAlwaysCompactCount")
        return policy.allowed_dead_space(self.old.capacity, self.full_count + 1, ratio, every)

    def _resize_old(self, pause: OpenPause) -> None:
        growth = self.old.capacity - self._capacity_at_prologue
        resized = self._old_sizer.compute_new_size(self.old.used, self.old.capacity, growth)
        if resized.value != self.old.capacity:
            self.old.capacity = resized.value
            pause.effects.append(resized.reason)

    def _resize_young(self, pause: OpenPause) -> None:
        spaces, young = self.spaces, self.layout.young
        if spaces.from_space.used or spaces.to_space.used:
            return
        decision = policy.young_size(self.old.capacity, self.flags.number("NewRatio"), young.initial, young.maximum)
        size = decision.value
        if size == spaces.young_committed or (size < spaces.young_committed and self.eden.used):
            return
        eden, survivor = serial_spaces(size, young.maximum, self.flags.number("SurvivorRatio"), self.jdk)
        if eden < self.eden.used:
            eden = align_up(self.eden.used, GRAIN["serial"])
            survivor = align_down((size - eden) // 2, GRAIN["serial"])
            eden = size - 2 * survivor
        spaces.young_committed, self.eden.capacity = size, eden
        for index, space in enumerate((spaces.from_space, spaces.to_space)):
            space.address, space.capacity = self.eden.address + eden + index * survivor, survivor
        pause.effects.append(decision.reason)
