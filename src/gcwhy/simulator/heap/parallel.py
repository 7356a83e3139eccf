"""The Parallel collector: PSScavenge and PSParallelCompact. Its workers race; this is one typical outcome."""

from gcwhy.hotspot.flags import Flags
from gcwhy.hotspot.policy import decisions as policy
from gcwhy.hotspot.policy.adaptive import OVERHEAD_LIMIT_COUNT, AdaptiveSizePolicy, YoungSpaces
from gcwhy.hotspot.sizing import GRAIN, Layout, align_down, align_up, clamp, parallel_survivor_ratio
from gcwhy.messages import Message
from gcwhy.simulator.heap.base import ALLOCATION_FAILURE, ERGONOMICS, SYSTEM_GC, Heap, Mutator, Pause, sized
from gcwhy.simulator.heap.buffers import Plab
from gcwhy.simulator.heap.compaction import REGION, Live, compact_parallel, dense_prefix, full_regions, live_by_region
from gcwhy.simulator.heap.records import Tenuring
from gcwhy.simulator.heap.spaces import HeapObject, Space

Found = tuple[Space, int] | None
_GRAIN = GRAIN["parallel"]
_DEATH_MARCH = 64


class ParallelHeap(Heap):
    young_first = False

    def __init__(self, flags: Flags, layout: Layout, jdk: int, mutator: Mutator) -> None:
        super().__init__(flags, layout, jdk, mutator)
        self._adaptive = flags.on("UseAdaptiveSizePolicy", True)
        self._sizes = AdaptiveSizePolicy(
            layout.eden, layout.survivor, layout.old.initial, flags.number("GCTimeRatio", 99)
        )
        if self._adaptive and self.max_threshold <= 15:
            self.threshold = min(flags.number("InitialTenuringThreshold", 7), self.max_threshold)
        self._pretenured = policy.promotion_average()
        self._death_march = 0  # small objects put in old since a full collection failed to make room in eden
        self._last_maximum_compaction = 0
        self._last_end = {"young": 0.0, "full": 0.0}
        self._overhead_exceeded = False

    def _satisfy(self, size: int) -> Found:
        if found := self._in(self.eden, size):
            return found
        self._eden_is_short(size)
        small = self.decide(policy.should_alloc_in_eden(size, self.eden.capacity))
        self._death_march %= _DEATH_MARCH
        if not small or self._death_march:
            if small:
                self._death_march += 1
                self._reasons[-1] = Message("heap.death_march")
            if found := self._in_old(size):
                return found
            self.because(Message("heap.old_short", free=self.old.free))
        found = self._collect_for(size, small) or self._last_resort(size)
        if self._overhead_exceeded:
            self._overhead_exceeded = False
            raise self.out_of_memory("GC overhead limit exceeded", Message("heap.overhead_limit"))
        return found

    def _collect_for(self, size: int, small: bool) -> Found:
        if self.jdk >= 23:
            if not small or not self._young(ALLOCATION_FAILURE):
                self._full(ALLOCATION_FAILURE)
            return self._in(self.eden, size) or self._in_old(size)
        ran_full = not self._young(ALLOCATION_FAILURE) or self._wants_full_after()
        if ran_full:
            self._full(ERGONOMICS)
        elif size > self.eden.free:
            self.because(policy.old_should_collect(size, 0, 0).reason)
            self._young_then_full(ALLOCATION_FAILURE)
        found = self._in(self.eden, size)
        self._death_march = (
            0 if found else self._death_march or int(policy.should_alloc_in_eden(size, self.eden.capacity).value)
        )
        return found or self._in_old(size)

    def _last_resort(self, size: int) -> Found:
        self.because(Message("heap.last_resort", size=sized(size)))
        self._young_then_full(ALLOCATION_FAILURE, last_resort=True)
        return self._in(self.eden, size) or self._in_old(size)

    def max_capacity(self) -> int:
        survivor = (
            max(align_down(self._survivor_limit(), _GRAIN), _GRAIN) if self._adaptive else self.spaces.to_space.capacity
        )
        return max(self.layout.heap.maximum - survivor, self.spaces.state().capacity)

    def _survivor_limit(self) -> int:
        return self.layout.young.maximum // parallel_survivor_ratio(self.flags, "MinSurvivorRatio")

    def _collect_explicitly(self) -> None:
        self._young_then_full(SYSTEM_GC)

    def _roots(self) -> list[HeapObject]:
        """On JDK 17 and 21, the JVM's own objects usually win the race for the survivor space."""
        return [*self.jvm_roots * (17 <= self.jdk <= 21), *super()._roots()]

    def _in_old(self, size: int) -> Found:
        before = self.old.capacity
        if (address := self._allocate_in_old(size, _GRAIN)) is None:
            return None
        if self.old.capacity > before:
            self.because(Message("heap.old_expands", before=before, after=self.old.capacity))
        self._pretenured.sample(size // 8)  # JDK 8 counts words here, and adds them to bytes
        return self.old, address

    def _wants_full_after(self) -> bool:
        return policy.checks_after_scavenge(self.jdk) and self.decide(
            policy.should_full_gc(self.promotion.padded, self.old.free), told=True
        )

    def _young_then_full(self, cause: str, *, last_resort: bool = False) -> None:
        if self.jdk < 23 and self.flags.on("ScavengeBeforeFullGC", True) and self._may_scavenge():
            reasons = list(self._reasons)
            self.because(Message("heap.scavenge_first"))
            self._young(cause, checked=True)
            self._reasons = reasons
        self._full(cause, last_resort=last_resort)

    def _may_scavenge(self) -> policy.Decision[bool]:
        if self.spaces.to_space.used:
            return policy.Decision(False, Message("heap.to_space_occupied"))
        uncommitted = self.layout.old.maximum - self.old.capacity
        return policy.should_attempt_scavenge(
            self.promotion.padded, self.spaces.young_used, self.old.free, uncommitted, self.jdk
        )

    def _young(self, cause: str, *, checked: bool = False) -> bool:
        """False where it was skipped or promotion failed."""
        if not checked and not self.decide(self._may_scavenge(), told=False):
            return False
        pause = self._begin("young", cause)
        plab_size = 8 * self.flags.number("YoungPLABSize", 4096)
        survivor = Plab(self.spaces.to_space.allocate, plab_size)
        old = Plab(lambda size: self._allocate_in_old(size, _GRAIN), 8 * self.flags.number("OldPLABSize", 1024))
        if self.spaces.young_used and self.flags.number("ParallelGCThreads", 2) > 1:
            self.spaces.to_space.allocate(
                plab_size if self.jdk <= 8 else plab_size // 2
            )  # what a second worker leaves unused
        self._scavenge(pause, (survivor.allocate, old.allocate), depth_first=True)
        self._report_time(pause)
        if pause.outcome == "failed":
            self._end(pause)
            self.because(Message("heap.after_failure"))
            return False
        if not any(move.why == "copied" for move in pause.moves):
            self.spaces.from_space.clear()
        promoted = self.old.used - pause.before.old.used
        overflow = survivor.full
        self._sizes.update_averages(self.spaces.from_space.used, promoted, overflow=overflow)
        self.promotion.sample(promoted + (self._pretenured.padded if self.jdk <= 8 else 0))
        if self._adaptive:
            self._adapt_young(pause, overflow)
        after = policy.should_full_gc(self.promotion.padded, self.old.free)
        if policy.checks_after_scavenge(self.jdk) and not checked and not after and after.reason.arguments["estimate"]:
            pause.effects.append(after.reason)
        self._end(pause)
        return True

    def _full(self, cause: str, *, last_resort: bool = False) -> None:
        pause = self._begin("full", cause)
        clear_soft = last_resort or self._sizes.overhead_count == OVERHEAD_LIMIT_COUNT - 1
        maximum = clear_soft or (cause == SYSTEM_GC and self.flags.on("UseMaximumCompactionOnSystemGC", True))
        self._mark_compact(pause, lambda spaces, live: self._compact(spaces, live, maximum), clear_soft=clear_soft)
        self._report_time(pause)
        if self._adaptive and cause != SYSTEM_GC:
            self._adapt_both(pause)
        self._end(pause)

    def _compact(self, spaces: list[Space], live: Live, maximum: bool) -> int:
        regions = live_by_region(live[0], self.old.used)
        crowded = sum(item.size for items in live for item in items) > self.old.capacity
        due = self.full_count - self._last_maximum_compaction > 20 or (self.full_count == 3 and self.jdk < 23)
        if maximum or crowded or due:
            self._last_maximum_compaction = self.full_count
            prefix = REGION * full_regions(regions)
        else:
            prefix = dense_prefix(regions, self.old, self.flags.number("MarkSweepDeadRatio", 1), self.jdk)
        return compact_parallel(spaces, live, prefix)

    def _report_time(self, pause: Pause) -> None:
        if pause.cause != SYSTEM_GC:
            report = self._sizes.minor_collection_end if pause.kind == "young" else self._sizes.major_collection_end
            report(pause.duration_s, pause.start_s - self._last_end[pause.kind])
        self._last_end[pause.kind] = pause.start_s + pause.duration_s

    def _max_eden(self) -> int:
        return self.layout.young.maximum - self.spaces.from_space.capacity - self.spaces.to_space.capacity

    def _adapt_young(self, pause: Pause, overflow: bool) -> None:
        sizes, limit = self._sizes, self._survivor_limit()
        decision = sizes.compute_survivor_space_size_and_threshold(
            self.threshold, self.max_threshold, limit, overflow=overflow
        )
        if decision.value != self.threshold and self.max_threshold <= 15:
            self.threshold = decision.value
            pause.effects.append(decision.reason)
        pause.tenuring = Tenuring(sizes.survivor, self.threshold, self.max_threshold, {})
        if pause.cause != SYSTEM_GC:
            sizes.compute_eden_space_size(self.eden.capacity, self._max_eden())
            sizes.decay_supplemental_growth(full=False)
        self._resize_young(pause)

    def _adapt_both(self, pause: Pause) -> None:
        sizes, old, spaces = self._sizes, self.layout.old, self.spaces
        if not spaces.from_space.used and self.jdk > 8:
            spaces.swap_survivors()
        sizes.compute_eden_space_size(self.eden.capacity, self._max_eden(), self.eden.used)
        free = sizes.compute_old_gen_free_space(self.old.used, self.eden.capacity, old.maximum) + self.promotion.padded
        exceeded = sizes.check_gc_overhead_limit(self.eden.used, self._max_eden(), old.maximum)
        self._overhead_exceeded |= exceeded and self.flags.on("UseGCOverheadLimit", True)
        sizes.decay_supplemental_growth(full=True)
        before = self.old.capacity
        self.old.capacity = align_up(clamp(self.old.used + free, old.minimum, old.maximum), _GRAIN)
        if self.old.capacity != before:
            pause.effects.append(Message("heap.old_adapts", before=before, after=self.old.capacity))
        if self.jdk > 8:
            self._resize_young(pause)

    def _resize_young(self, pause: Pause) -> None:
        spaces, bottom = self.spaces, self.eden.address
        source, target = spaces.from_space, spaces.to_space
        if self.eden.used or target.used:
            return
        now = YoungSpaces(
            *(spaces.young_committed, self.eden.capacity),
            *(source.address - bottom, source.capacity, target.address - bottom, target.capacity),
        )
        new = now.resized(self._sizes.eden, self._sizes.survivor, source.used, self.layout.young)
        spaces.young_committed, self.eden.capacity = new.committed, new.eden
        source.capacity, target.address, target.capacity = new.from_size, bottom + new.to_start, new.to_size
        if (new.eden, new.to_size) != (now.eden, now.to_size):
            pause.effects.append(Message("heap.young_adapts", eden=new.eden, survivor=new.to_size))
