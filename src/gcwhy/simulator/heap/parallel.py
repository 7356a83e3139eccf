"""The Parallel collector: PSScavenge and PSParallelCompact. Its workers race; this is one typical outcome."""

from gcwhy.hotspot import releases
from gcwhy.hotspot.causes import ALLOCATION_FAILURE, SYSTEM_GC
from gcwhy.hotspot.flags import Flags
from gcwhy.hotspot.policy import parallel as policy
from gcwhy.hotspot.policy.adaptive import OVERHEAD_LIMIT_COUNT, AdaptiveSizePolicy, YoungSpaces
from gcwhy.hotspot.policy.shared import Decision, Step, promotion_average, slow_path
from gcwhy.hotspot.sizing import GRAIN, Layout, align_down, align_up, clamp, layout, parallel_survivor_ratio
from gcwhy.hotspot.startup import Startup
from gcwhy.messages import Message
from gcwhy.simulator.heap.base import Found
from gcwhy.simulator.heap.buffers import Plab
from gcwhy.simulator.heap.compaction import REGION, Live, compact_parallel, dense_prefix, full_regions, live_by_region
from gcwhy.simulator.heap.generational import GenerationalHeap
from gcwhy.simulator.heap.narration import Mutator, OpenPause, sized
from gcwhy.simulator.heap.records import Tenuring
from gcwhy.simulator.heap.spaces import HeapObject, Space
from gcwhy.simulator.heap.tracing import SIZE

_GRAIN = GRAIN["parallel"]
_DEATH_MARCH = 64


class ParallelHeap(GenerationalHeap):
    young_first, old_first, move_span = False, True, REGION
    pool_names = "PS Eden Space", "PS Survivor Space", "PS Old Gen"
    bean_names = "PS Scavenge", "PS MarkSweep"

    def __init__(self, flags: Flags, layout: Layout, jdk: int, startup: Startup, mutator: Mutator) -> None:
        super().__init__(flags, layout, jdk, startup, mutator)
        self._adaptive = flags.on("UseAdaptiveSizePolicy")
        self._sizes = AdaptiveSizePolicy(layout.eden, layout.survivor, layout.old.initial, flags.number("GCTimeRatio"))
        if self._adaptive and self.max_threshold <= 15:
            self.threshold = min(flags.number("InitialTenuringThreshold"), self.max_threshold)
        self._pretenured = promotion_average()
        self._death_march = 0  # small objects put in old since a full collection failed to make room in eden
        self._last_maximum_compaction = 0
        self._last_end = {"young": 0.0, "full": 0.0}
        self._overhead_exceeded = False

    @classmethod
    def lay_out(cls, flags: Flags, jdk: int, memory: int) -> Layout:
        return layout(flags, jdk, "parallel", memory)

    def _satisfy(self, size: int) -> Found:
        if found := self._in_eden(size):
            return found
        in_eden = policy.should_alloc_in_eden(size, self.eden.capacity)
        small = in_eden.value
        if not small:
            self.story.because(in_eden.reason)
            if self.flags.collector is None:
                self.story.note(Message("heap.note.books_use_serial"))
        if self._death_march >= _DEATH_MARCH:
            self._death_march = 0
        if not small or self._death_march:
            if small:
                self._death_march += self._wanted.allocations
                self.story.because(Message("heap.death_march"))
            if found := self._in_old(size):
                return found
            self.story.because(Message("heap.old_short", free=sized(self.old.free)))
        elif size > self.eden.capacity // 8:
            self.story.because(in_eden.reason)
        found = self._collect_for(size, small) or self._last_resort(size)
        if self._overhead_exceeded:
            self._overhead_exceeded = False
            raise self.out_of_memory("GC overhead limit exceeded", Message("heap.overhead_limit"))
        return found

    def _collect_for(self, size: int, small: bool) -> Found:
        safe = self._may_scavenge()
        if policy.first_step(self.jdk, safe=safe.value, large=not small) is Step.FULL:
            self.story.decide(safe, told=False)
            self._full(policy.policy_cause(self.jdk))
        elif self.story.decide(self._young(ALLOCATION_FAILURE), told=True):
            self._full(policy.policy_cause(self.jdk))
        elif size > self.eden.free and Step.FULL in slow_path(self.jdk):
            self.story.because(Message("policy.old_collects.unmet", size=size))
            self._young_then_full(ALLOCATION_FAILURE)
        if found := self._in(self.eden, size):
            self._death_march = 0
            return found
        if Step.FULL in slow_path(self.jdk) and policy.should_alloc_in_eden(size, self.eden.capacity):
            self._death_march = self._death_march or 1
        return self._in_old(size)

    def _last_resort(self, size: int) -> Found:
        self.story.because(Message("heap.last_resort", size=sized(size)))
        self._young_then_full(ALLOCATION_FAILURE, last_resort=True)
        return self._in(self.eden, size) or self._in_old(size)

    def max_capacity(self) -> int:
        survivor = (
            max(align_down(self._survivor_limit(), _GRAIN), _GRAIN) if self._adaptive else self.spaces.to_space.capacity
        )
        return max(self.layout.heap.maximum - survivor, self.spaces.state().capacity)

    def _survivor_limit(self) -> int:
        return self.layout.young.maximum // parallel_survivor_ratio(self.flags, "MinSurvivorRatio")

    def _collect(self, cause: str, *, last_resort: bool = False) -> None:
        self._young_then_full(cause, last_resort=last_resort)

    def _roots(self) -> list[HeapObject]:
        first = self.jvm_roots if self.jdk in releases.PARALLEL_JVM_ROOTS_FIRST else []
        return first + super()._roots()

    def _in_old(self, size: int) -> Found:
        before = self.old.capacity
        if (address := self._allocate_in_old(size, _GRAIN)) is None:
            return None
        if self.old.capacity > before:
            self.story.because(Message("heap.old_expands", before=before, after=self.old.capacity))
        self._pretenured.sample(size // 8)  # JDK 8 counts words here, and adds them to bytes
        return self.old, address

    def _young_then_full(self, cause: str, *, last_resort: bool = False) -> None:
        if self.flags.on("ScavengeBeforeFullGC") and self._may_scavenge():
            reasons = list(self.story.reasons)
            self.story.because(Message("heap.scavenge_first"))
            self._young(cause, before_full=True)
            self.story.reasons = reasons
        self._full(cause, last_resort=last_resort)

    def _may_scavenge(self) -> Decision[bool]:
        if self.spaces.to_space.used:
            return Decision(False, Message("heap.to_space_occupied"))
        uncommitted = self.layout.old.maximum - self.old.capacity
        return policy.should_attempt_scavenge(
            self.promotion.padded, self.spaces.young_used, self.old.free, uncommitted, self.jdk
        )

    def _young(self, cause: str, *, before_full: bool = False) -> Decision[bool]:
        """Gives whether a full collection must follow."""
        pause = self._begin("young", cause)
        plab_size = 8 * self.flags.number("YoungPLABSize")
        survivor = Plab(self.spaces.to_space.allocate, plab_size)
        old = Plab(lambda size: self._allocate_in_old(size, _GRAIN), 8 * self.flags.number("OldPLABSize"))
        if self.spaces.young_used and self.workers > 1:
            whole = self.jdk in releases.PARALLEL_IDLE_WORKER_FILLS_PLAB
            self.spaces.to_space.allocate(plab_size if whole else plab_size // 2)  # what a second worker leaves unused
        self._scavenge(pause, (survivor.allocate, old.allocate), depth_first=True)
        self._report_time(pause)
        failed = pause.outcome == "failed"
        if not failed:
            self._learn(pause, overflow=survivor.full)
        estimate = self.promotion.padded
        full = policy.full_after_young(self.jdk, failed=failed, estimate=estimate, old_free=self.old.free)
        if self.jdk in releases.FULL_AFTER_SCAVENGE and estimate and not (full or before_full):
            pause.effects.append(full.reason)
        self._end(pause)
        return full

    def _learn(self, pause: OpenPause, *, overflow: bool) -> None:
        if not any(move.why == "copied" for move in pause.moves):
            self.spaces.from_space.clear()
        promoted = self.old.used - pause.before.old.used
        self._sizes.update_averages(self.spaces.from_space.used, promoted, overflow=overflow)
        if self.jdk in releases.PARALLEL_COUNTS_PRETENURED:
            promoted += self._pretenured.padded
        self.promotion.sample(promoted)
        if self._adaptive:
            self._adapt_young(pause, overflow)

    def _full(self, cause: str, *, last_resort: bool = False) -> None:
        pause = self._begin("full", cause)
        pause.phase = "last-resort" if last_resort else None
        clear_soft = last_resort or self._sizes.overhead_count == OVERHEAD_LIMIT_COUNT - 1
        maximum = clear_soft or (cause == SYSTEM_GC and self.flags.on("UseMaximumCompactionOnSystemGC"))
        self._mark_compact(pause, lambda spaces, live: self._compact(spaces, live, maximum), clear_soft=clear_soft)
        self._report_time(pause)
        if self._adaptive and cause != SYSTEM_GC:
            self._adapt_both(pause)
        self._end(pause)

    def _compact(self, spaces: list[Space], live: Live, maximum: bool) -> int:
        regions = live_by_region(live[0], self.old.used)
        crowded = sum(sum(map(SIZE, items)) for items in live) > self.old.capacity
        third = self.full_count == 3 and self.jdk not in releases.PARALLEL_FORWARDING_FULL
        due = third or self.full_count - self._last_maximum_compaction > 20
        if maximum or crowded or due:
            self._last_maximum_compaction = self.full_count
            prefix = REGION * full_regions(regions)
        else:
            prefix = dense_prefix(regions, self.old, self.flags.number("MarkSweepDeadRatio"), self.jdk)
        return compact_parallel(spaces, live, prefix)

    def _report_time(self, pause: OpenPause) -> None:
        if pause.cause != SYSTEM_GC:
            report = self._sizes.minor_collection_end if pause.kind == "young" else self._sizes.major_collection_end
            report(pause.duration_s, pause.start_s - self._last_end[pause.kind])
        self._last_end[pause.kind] = pause.start_s + pause.duration_s

    def _max_eden(self) -> int:
        return self.layout.young.maximum - self.spaces.from_space.capacity - self.spaces.to_space.capacity

    def _adapt_young(self, pause: OpenPause, overflow: bool) -> None:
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

    def _adapt_both(self, pause: OpenPause) -> None:
        sizes, old, spaces = self._sizes, self.layout.old, self.spaces
        resizes_young = self.jdk in releases.PARALLEL_RESIZES_YOUNG_AFTER_FULL
        if resizes_young and not spaces.from_space.used:
            spaces.swap_survivors()
        sizes.compute_eden_space_size(self.eden.capacity, self._max_eden(), self.eden.used)
        free = sizes.compute_old_gen_free_space(self.old.used, self.eden.capacity, old.maximum) + self.promotion.padded
        exceeded = sizes.check_gc_overhead_limit(self.eden.used, self._max_eden(), old.maximum)
        self._overhead_exceeded |= exceeded and self.flags.on("UseGCOverheadLimit")
        sizes.decay_supplemental_growth(full=True)
        before = self.old.capacity
        self.old.capacity = align_up(clamp(self.old.used + free, old.minimum, old.maximum), _GRAIN)
        if self.old.capacity != before:
            pause.effects.append(Message("heap.old_adapts", before=before, after=self.old.capacity))
            self.story.note(Message("heap.note.adaptive"))
        if resizes_young:
            self._resize_young(pause)

    def _resize_young(self, pause: OpenPause) -> None:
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
            self.story.note(Message("heap.note.adaptive"))
