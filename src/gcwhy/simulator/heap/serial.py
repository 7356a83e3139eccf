"""The Serial collector: DefNew and Tenured."""

from collections import Counter

from gcwhy.hotspot import releases
from gcwhy.hotspot.causes import ALLOCATION_FAILURE, SYSTEM_GC
from gcwhy.hotspot.flags import Flags
from gcwhy.hotspot.policy import serial as policy
from gcwhy.hotspot.policy.shared import PAGE, Decision, Step, desired_survivor_size, tenuring_threshold
from gcwhy.hotspot.sizing import GRAIN, Layout, align_down, align_up, serial_spaces
from gcwhy.messages import Message
from gcwhy.simulator.heap.base import Heap, Mutator, OpenPause, sized
from gcwhy.simulator.heap.compaction import compact_serial
from gcwhy.simulator.heap.records import Tenuring
from gcwhy.simulator.heap.spaces import Space

Found = tuple[Space, int] | None


class SerialHeap(Heap):
    young_first = True

    def __init__(self, flags: Flags, layout: Layout, jdk: int, mutator: Mutator) -> None:
        super().__init__(flags, layout, jdk, mutator)
        free_ratios = flags.number("MinHeapFreeRatio"), flags.number("MaxHeapFreeRatio")
        self._old_sizer = policy.OldSizer(layout.old.initial, layout.old.maximum, *free_ratios)
        self._pretenure_threshold = flags.number("PretenureSizeThreshold")
        self._tight = False  # a full collection left eden occupied, and promotion unsafe where that is asked
        self._refuses = jdk in releases.SERIAL_LOGS_REFUSED_YOUNG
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
        self._collect_for(size, pretenured)
        if found := self._attempt(size, pretenured) or self._expand_for(size):
            return found

        self.because(Message("heap.last_resort", size=sized(size)))
        self._capacity_at_prologue = self.old.capacity
        self._full(ALLOCATION_FAILURE, last_resort=True)
        return self._attempt(size, pretenured) or (None if self._refuses else self._expand_for(size))

    def _collect_for(self, size: int, pretenured: bool) -> None:
        safe = self._guarantee()
        step = policy.first_step(self.jdk, safe=safe.value, tight=self._tight, pretenured=pretenured)
        nesting = None
        if step is not Step.FULL:
            self.because(safe.reason)
            if not self._young(size, refused=step is Step.REFUSED_YOUNG):
                return
            if self._refuses:
                nesting = "inside" if self.jdk in releases.NESTED_FULL_PAUSE else "follows"
        elif self._tight and self._refuses:
            self.because(Message("heap.tight_skips_young"))
        elif not pretenured:
            self.because(safe.reason)
        elif self.jdk not in releases.UNIFIED_LOGGING:
            nesting = "alone"
        self._full(ALLOCATION_FAILURE, nesting=nesting)

    def max_capacity(self) -> int:
        most = self.layout.young.maximum
        return self.layout.heap.maximum - serial_spaces(most, most, self.flags.number("SurvivorRatio"), self.jdk)[1]

    def _collect_explicitly(self) -> None:
        self._capacity_at_prologue = self.old.capacity
        self._full(SYSTEM_GC)

    def _attempt(self, size: int, pretenured: bool) -> Found:
        young = (self.eden, self.spaces.from_space) if self._tight and self._refuses else (self.eden,)
        spaces = (self.old,) if pretenured else (*young, self.old)
        return next(filter(None, (self._in(space, size) for space in spaces)), None)

    def _expand_for(self, size: int) -> Found:
        before = self.old.capacity
        if (address := self._allocate_in_old(size, PAGE)) is None:
            return None
        self.because(Message("heap.old_expands", before=before, after=self.old.capacity))
        return self.old, address

    def _guarantee(self) -> Decision[bool]:
        if self.spaces.to_space.used:
            return Decision(False, Message("heap.to_space_occupied"))
        available = self.layout.old.maximum - self.old.used
        return policy.promotion_attempt_is_safe(self.promotion.padded, self.spaces.young_used, available)

    def _young(self, size: int, *, refused: bool) -> bool:
        """Gives whether a full collection must follow."""
        pause = self._begin("young", ALLOCATION_FAILURE)
        if refused:
            pause.outcome = "refused"
            pause.effects.append(Message("heap.refused"))
        else:
            allocators = self.spaces.to_space.allocate, lambda size: self._allocate_in_old(size, PAGE)
            if self._scavenge(pause, allocators, depth_first=False).stuck:
                if self._refuses:
                    self.spaces.swap_survivors()
            else:
                self._adjust_threshold(pause)
        done = pause.outcome == "done"
        self._tight = not done and self._refuses
        if done or self._refuses:
            self.promotion.sample(self.old.used - pause.before.old.used)
        pause.collected = self.spaces.state()
        growth = self.old.capacity - self._capacity_at_prologue
        unmet = size if size > self.eden.free else 0
        full = policy.full_after_young(
            self.jdk, failed=not done, old_free=self.old.free, old_growth=growth, unmet=unmet
        )
        pause.precedes_full = full.value and self._refuses
        if not pause.precedes_full:
            self._resize_young(pause)
        self._end(pause)
        return self.decide(full, told=True)

    def _adjust_threshold(self, pause: OpenPause) -> None:
        ages: Counter[int] = Counter()
        for (_, age), (_, size) in self.spaces.from_space.contents.items():
            ages[age] += size
        capacity, ratio = self.spaces.to_space.capacity, self.flags.number("TargetSurvivorRatio")
        if self.max_threshold <= 15:
            decision = tenuring_threshold(ages, capacity, ratio, self.max_threshold)
            if decision.value != self.threshold:
                pause.effects.append(decision.reason)
            self.threshold = decision.value
        desired = desired_survivor_size(capacity, ratio)
        pause.tenuring = Tenuring(desired, self.threshold, self.max_threshold, dict(sorted(ages.items())))

    def _full(self, cause: str, *, last_resort: bool = False, nesting: str | None = None) -> None:
        pause = self._begin("full", cause)
        pause.nesting = nesting
        ratio = self.flags.number("MarkSweepDeadRatio")
        every = 1 if last_resort else self.flags.number("MarkSweepAlwaysCompactCount")
        dead = policy.allowed_dead_space(self.old.capacity, self.full_count + 1, ratio, every)
        self._mark_compact(pause, lambda spaces, live: compact_serial(spaces, live, dead), clear_soft=last_resort)
        pause.collected = self.spaces.state()

        growth = self.old.capacity - self._capacity_at_prologue
        resized = self._old_sizer.compute_new_size(self.old.used, self.old.capacity, growth)
        if resized.value != self.old.capacity:
            self.old.capacity = resized.value
            pause.effects.append(resized.reason)
        self._resize_young(pause)
        if self.jdk in releases.SERIAL_SAMPLES_FULL_PROMOTION:
            self.promotion.sample(max(0, self.old.used - pause.before.old.used))
        self._tight = self.eden.used > 0 and not (self._refuses and self._guarantee())
        self._end(pause)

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
