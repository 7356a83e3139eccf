"""The Serial collector: DefNew and Tenured."""

from collections import Counter

from gcwhy.hotspot.flags import Flags
from gcwhy.hotspot.policy import decisions as policy
from gcwhy.hotspot.sizing import GRAIN, Layout, align_down, align_up, serial_spaces
from gcwhy.messages import Message
from gcwhy.simulator.heap.base import ALLOCATION_FAILURE, SYSTEM_GC, Heap, Mutator, Pause, sized
from gcwhy.simulator.heap.compaction import compact_serial
from gcwhy.simulator.heap.records import Tenuring
from gcwhy.simulator.heap.spaces import Space

Found = tuple[Space, int] | None


class SerialHeap(Heap):
    young_first = True

    def __init__(self, flags: Flags, layout: Layout, jdk: int, mutator: Mutator) -> None:
        super().__init__(flags, layout, jdk, mutator)
        free_ratios = flags.number("MinHeapFreeRatio", 40), flags.number("MaxHeapFreeRatio", 70)
        self._old_sizer = policy.SerialOldSizer(layout.old.initial, layout.old.maximum, *free_ratios)
        self._pretenure_threshold = flags.number("PretenureSizeThreshold")
        self._tight = False  # a full collection left eden occupied and, before JDK 23, promotion unsafe
        self._capacity_at_prologue = 0

    def _satisfy(self, size: int) -> Found:
        pretenured = self.decide(policy.is_pretenured(size, self._pretenure_threshold), told=True)
        if not pretenured:
            if found := self._in(self.eden, size):
                return found
            self._eden_is_short(size)
        if self._tight:
            self.because(Message("heap.tight"))
        if pretenured or self.decide(policy.exceeds_eden(size, self.eden.capacity), told=True) or self._tight:
            if found := self._attempt(size, pretenured):
                return found
            self.because(Message("heap.old_short", free=self.old.free))

        self._capacity_at_prologue = self.old.capacity
        if self.jdk >= 23:
            if pretenured or not self._is_young_safe() or self._young(size).outcome != "done":
                self._full(ALLOCATION_FAILURE)
        elif self._tight:
            self.because(Message("heap.tight_skips_young"))
            self._full(ALLOCATION_FAILURE)
        elif pretenured:
            self._full(ALLOCATION_FAILURE, nesting="alone" if self.jdk <= 8 else None)
        elif self._young(size).precedes_full:
            self._full(ALLOCATION_FAILURE, nesting="inside" if self.jdk <= 11 else "follows")
        if found := self._attempt(size, pretenured) or self._expand_for(size):
            return found

        self.because(Message("heap.last_resort", size=sized(size)))
        self._capacity_at_prologue = self.old.capacity
        self._full(ALLOCATION_FAILURE, last_resort=True)
        return self._attempt(size, pretenured) or (self._expand_for(size) if self.jdk >= 23 else None)

    def max_capacity(self) -> int:
        most = self.layout.young.maximum
        return self.layout.heap.maximum - serial_spaces(most, most, self.flags.number("SurvivorRatio", 8), self.jdk)[1]

    def _collect_explicitly(self) -> None:
        self._capacity_at_prologue = self.old.capacity
        self._full(SYSTEM_GC)

    def _attempt(self, size: int, pretenured: bool) -> Found:
        young = [] if pretenured else [self.eden, *[self.spaces.from_space] * (self._tight and self.jdk < 23)]
        return next(filter(None, (self._in(space, size) for space in (*young, self.old))), None)

    def _expand_for(self, size: int) -> Found:
        before = self.old.capacity
        if (address := self._allocate_in_old(size, policy.PAGE)) is None:
            return None
        self.because(Message("heap.old_expands", before=before, after=self.old.capacity))
        return self.old, address

    def _guarantee(self) -> policy.Decision[bool]:
        if self.spaces.to_space.used:
            return policy.Decision(False, Message("heap.to_space_occupied"))
        available = self.layout.old.maximum - self.old.used
        return policy.promotion_attempt_is_safe(self.promotion.padded, self.spaces.young_used, available)

    def _is_young_safe(self) -> bool:
        return self.decide(self._guarantee(), told=False)

    def _young(self, size: int) -> Pause:
        safe = self.decide(self._guarantee())
        pause = self._begin("young", ALLOCATION_FAILURE)
        if not safe:
            pause.outcome = "refused"
            pause.effects.append(Message("heap.refused"))
        else:
            allocators = self.spaces.to_space.allocate, lambda size: self._allocate_in_old(size, policy.PAGE)
            if self._scavenge(pause, allocators, depth_first=False).stuck:
                if self.jdk < 23:
                    self.spaces.swap_survivors()
            else:
                self._adjust_threshold(pause)
        done = pause.outcome == "done"
        self._tight = not done and self.jdk < 23
        if done or self.jdk < 23:
            self.promotion.sample(self.old.used - pause.before.old.used)
        pause.collected = self.spaces.state()
        growth = self.old.capacity - self._capacity_at_prologue
        full = policy.old_should_collect(size * (size > self.eden.free), self.old.free, growth)
        pause.precedes_full = full.value and self.jdk < 23
        if not pause.precedes_full:
            self._resize_young(pause)
        self._end(pause)
        if pause.precedes_full:
            self.because(full.reason)
        elif not done:
            self.because(Message("heap.after_failure"))
        return pause

    def _adjust_threshold(self, pause: Pause) -> None:
        ages: Counter[int] = Counter()
        for (_, age), (_, size) in self.spaces.from_space.contents.items():
            ages[age] += size
        capacity, ratio = self.spaces.to_space.capacity, self.flags.number("TargetSurvivorRatio", 50)
        if self.max_threshold <= 15:
            decision = policy.tenuring_threshold(ages, capacity, ratio, self.max_threshold)
            if decision.value != self.threshold:
                pause.effects.append(decision.reason)
            self.threshold = decision.value
        desired = policy.desired_survivor_size(capacity, ratio)
        pause.tenuring = Tenuring(desired, self.threshold, self.max_threshold, dict(sorted(ages.items())))

    def _full(self, cause: str, *, last_resort: bool = False, nesting: str | None = None) -> None:
        pause = self._begin("full", cause)
        pause.nesting = nesting
        ratio = self.flags.number("MarkSweepDeadRatio", 5)
        every = 1 if last_resort else self.flags.number("MarkSweepAlwaysCompactCount", 4)
        dead = policy.allowed_dead_space(self.old.capacity, self.full_count + 1, ratio, every)
        self._mark_compact(pause, lambda spaces, live: compact_serial(spaces, live, dead), clear_soft=last_resort)
        pause.collected = self.spaces.state()

        growth = self.old.capacity - self._capacity_at_prologue
        resized = self._old_sizer.compute_new_size(self.old.used, self.old.capacity, growth)
        if resized.value != self.old.capacity:
            self.old.capacity = resized.value
            pause.effects.append(resized.reason)
        self._resize_young(pause)
        if self.jdk >= 23:
            self.promotion.sample(max(0, self.old.used - pause.before.old.used))
        self._tight = self.eden.used > 0 and (self.jdk >= 23 or not self._guarantee())
        self._end(pause)

    def _resize_young(self, pause: Pause) -> None:
        spaces, young = self.spaces, self.layout.young
        if spaces.from_space.used or spaces.to_space.used:
            return
        decision = policy.serial_young_size(
            self.old.capacity, self.flags.number("NewRatio", 2), young.initial, young.maximum
        )
        size = decision.value
        if size == spaces.young_committed or (size < spaces.young_committed and self.eden.used):
            return
        eden, survivor = serial_spaces(size, young.maximum, self.flags.number("SurvivorRatio", 8), self.jdk)
        if eden < self.eden.used:
            eden = align_up(self.eden.used, GRAIN["serial"])
            survivor = align_down((size - eden) // 2, GRAIN["serial"])
            eden = size - 2 * survivor
        spaces.young_committed, self.eden.capacity = size, eden
        for index, space in enumerate((spaces.from_space, spaces.to_space)):
            space.address, space.capacity = self.eden.address + eden + index * survivor, survivor
        pause.effects.append(decision.reason)
