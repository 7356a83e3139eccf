"""G1's order of work: where an object goes, which pause runs when it does not fit, and the round of marking."""

from math import ceil

from gcwhy.hotspot import releases
from gcwhy.hotspot.causes import G1_EVACUATION, G1_HUMONGOUS, G1_PREVENTIVE, SYSTEM_GC
from gcwhy.hotspot.flags import Flags
from gcwhy.hotspot.policy import g1
from gcwhy.hotspot.policy.g1 import Phase
from gcwhy.hotspot.sizing import Layout
from gcwhy.hotspot.startup import Startup
from gcwhy.messages import Message
from gcwhy.simulator.heap.base import Found, Heap, Pool
from gcwhy.simulator.heap.g1.compaction import compact, slide_humongous
from gcwhy.simulator.heap.g1.evacuation import Evacuation, free_humongous, place_humongous
from gcwhy.simulator.heap.g1.marking import MarkingCycle
from gcwhy.simulator.heap.g1.regions import Region, RegionalSpaces, Regions, RegionSpace
from gcwhy.simulator.heap.g1.round import Round
from gcwhy.simulator.heap.g1.sizing import Sizer
from gcwhy.simulator.heap.generations import heap_base
from gcwhy.simulator.heap.narration import Mutator, OpenPause, sized
from gcwhy.simulator.heap.reachability import label
from gcwhy.simulator.heap.records import Tenuring
from gcwhy.simulator.heap.spaces import DIRTY, HUMONGOUS, OLD, HeapObject, Space, strongly_held
from gcwhy.simulator.heap.tracing import remembered
from gcwhy.units import K

_PAGE_FAULTS_PER_BYTE_S = 0.3e-9  # for a region's first use, which decides how far a marking gets meanwhile
_WARM_UP_OBJECTS, _WARM_UP_OBJECT_S = 1_000_000, 20e-9  # before the JIT has compiled the loop that makes them
_REMARK_S, _CLEANUP_S = 0.0004, 0.00005
_LEAST_BUFFER = 2 * K
_PHASE_NAMES = {Phase.START_MARKING: "concurrent-start", Phase.PREPARE_MIXED: "prepare-mixed", Phase.MIXED: "mixed"}


class G1Heap(Heap):
    pool_names = "G1 Eden Space", "G1 Survivor Space", "G1 Old Gen"
    bean_names = "G1 Young Generation", "G1 Old Generation"
    allocation_byte_s, young_pause_s, copy_byte_s = 0.06e-9, 0.00055, 0.33e-9
    spaces: RegionalSpaces
    eden: RegionSpace
    old: RegionSpace

    def __init__(self, flags: Flags, layout: Layout, jdk: int, startup: Startup, mutator: Mutator) -> None:
        super().__init__(flags, layout, jdk, startup, mutator)
        self._round = Round(flags, jdk, self.spaces, self._sizer)
        self._max_survivors = 0
        self._preventive = flags.on("G1UsePreventiveGC")
        self.eden.more, self.eden.retains = self._more_eden, jdk in releases.G1_RETAINS_EDEN_REGION
        self.spaces.from_space.more = self.spaces.to_space.more = self._more_survivor
        self.old.more = lambda: self._for_copies("old")

    @classmethod
    def lay_out(cls, flags: Flags, jdk: int, memory: int) -> Layout:
        return g1.layout(flags, jdk, memory)

    def _make_spaces(self) -> RegionalSpaces:
        heap = self.layout.heap
        self._region = g1.region_size(self.flags, heap.initial, heap.maximum, self.jdk)
        self._pool = Regions(self._region, heap.maximum // self._region)
        self._pool.resize(heap.initial // self._region)
        spaces = RegionalSpaces(self._pool, heap_base(heap.maximum, self.jdk))
        self._sizer = Sizer(self.flags, self.jdk, heap, spaces, self.startup)
        return spaces

    def describe_layout(self) -> Message:
        key = "heap_g1.layout" if self._sizer.adaptive else "heap_g1.layout_fixed"
        eden = self.eden.capacity // self._region
        return Message(key, count=self._pool.committed, region=self._region, eden=eden, half=self._region // 2)

    def load_archive(self, pieces: list[HeapObject]) -> None:
        """It is mapped at the end of the heap."""
        pinned = self.jdk in releases.G1_ARCHIVE_REGIONS
        count = 2 if pinned else ceil(self.startup.archived / self._region)
        regions = [self._pool.claim(region, "archive" if pinned else "old") for region in self._pool.all[-count:]]
        for index, piece in enumerate(pieces):
            region = regions[index % 2] if pinned else next(r for r in regions if r.used + piece.size <= self._region)
            piece.address = region.bottom + region.used
            region.used += piece.size
            region.objects.append(piece)
        self.old.adopt(regions)
        self.spaces.archive_regions = count if pinned else 0

    def clock(self) -> float:
        return super().clock() + min(self.spaces.objects_allocated, _WARM_UP_OBJECTS) * _WARM_UP_OBJECT_S

    def max_capacity(self) -> int:
        return self.layout.heap.maximum

    def pools(self) -> list[Pool]:
        state, (eden, survivor, old) = self.spaces.state(), self.pool_names
        return [
            Pool(eden, state.eden.used, state.eden.capacity, -1),
            Pool(survivor, state.from_space.used, state.from_space.regions * self._region, -1),
            Pool(old, state.used - state.young_used, state.old.capacity, self.layout.heap.maximum),
        ]

    # Allocating

    def _touched(self, region: Region | None) -> Region | None:
        if region and region.index in self._pool.untouched:
            self._pool.untouched.remove(region.index)
            self._elapsed_s += self._region * _PAGE_FAULTS_PER_BYTE_S
        return region

    def _for_copies(self, kind: str) -> Region | None:
        """Its page faults are part of the pause's cost per byte, and take none of the program's time."""
        if region := self._pool.take(kind, expand=True):
            self._pool.untouched.discard(region.index)
        return region

    def _more_eden(self) -> Region | None:
        if self.spaces.young_length >= self._sizer.target or self._prevents(1):
            return None
        return self._touched(self._pool.take("eden", expand=False))

    def _more_survivor(self) -> Region | None:
        if self.spaces.to_space.region_count >= self._max_survivors:
            return None
        return self._for_copies("survivor")

    def _prevents(self, regions: int) -> bool:
        return self._preventive and self._sizer.needs_preventive_collection(regions)

    def _largest_buffer(self) -> int:
        return self._region // 2

    def _buffer_room(self) -> int:
        return min(max(self.eden.room, _LEAST_BUFFER), self._region // 2) if self.eden.current else self._region // 2

    def _eden_room(self, size: int) -> int:
        if size > self._region // 2:
            return 0
        regions = min(self._sizer.target - self.spaces.young_length, len(self._pool.free))
        if self._preventive:
            regions = 0 if self._prevents(1) else min(regions, 1)
        return max(self.eden.room - size, 0) + max(regions, 0) * (self._region - size)

    def _new_buffer(self, size: int) -> int | None:
        """Unlike the other collectors, G1 collects for a TLAB, and again for the object if that was in vain."""
        found = self._in(size) or self._collect_for(size, buffer=True)
        return found[1] if found else None

    def _satisfy(self, size: int) -> Found:
        if size <= self._region // 2:
            return self._in(size) or self._collect_for(size)
        regions = ceil(size / self._region)
        humongous = Message("heap_g1.humongous", name=label(self._wanted.group.origin), size=size, count=regions)
        self.story.because(humongous)
        if self._round.over_threshold(size):
            if self._round.is_marking(self.clock()):
                self.story.because(Message("heap_g1.already_marking"))
                self.story.note(Message("heap_g1.note.timing"))
            elif self._round.may_start:
                self.story.because(self._round.occupancy("heap_g1.humongous_crosses", size))
                self._start_cycle(G1_HUMONGOUS)
        return (not self._prevents(regions) and self._in(size)) or self._collect_for(size)

    def _in(self, size: int) -> Found:
        if size <= self._region // 2:
            address = self.eden.allocate(size)
            return None if address is None else (self.eden, address)
        if not (run := self._pool.take_run(ceil(size / self._region))):
            return None
        for region in run:
            self._touched(region)
        place_humongous(self.spaces, self._wanted, run, fills_tail=self.jdk in releases.G1_FILLS_HUMONGOUS_TAIL)
        return self.spaces.humongous, run[0].bottom

    def _placed_outside_eden(self, item: HeapObject, space: Space) -> None:
        item.space = OLD if item.holds_references else HUMONGOUS

    def _collect_for(self, size: int, *, buffer: bool = False) -> Found:
        regions, cause = ceil(size / self._region), G1_EVACUATION if size <= self._region // 2 else G1_HUMONGOUS
        if self._prevents(regions):
            cause = G1_PREVENTIVE
        self.story.because(self._why_short(cause, regions))
        self._young(cause)
        preventive, self._preventive = self._preventive, False  # not twice for one request
        try:
            found = self._in(size)
            if not found and not (buffer and self.jdk not in releases.G1_FULL_FOR_BUFFER):
                found = self._escalate(size, g1.full_cause(self.jdk, cause))
        finally:
            self._preventive = preventive
        if found and found[0] is not self.eden and self._round.may_start and self._round.over_threshold():
            self._round.phase = Phase.START_MARKING
        return found

    def _escalate(self, size: int, cause: str) -> Found:
        if found := self._expand_for(size):
            return found
        self.story.because(Message("heap_g1.young_in_vain", size=sized(self._wanted.size)))
        self._full(cause)
        if found := self._in(size) or self._expand_for(size):
            return found
        self.story.because(Message("heap.last_resort", size=sized(self._wanted.size)))
        self._full(cause, "last-resort")
        return self._in(size) or self._expand_for(size)

    def _expand_for(self, size: int) -> Found:
        self._pool.resize(min(self._pool.committed + ceil(size / self._region), len(self._pool.all)))
        return self._in(size)

    def _why_short(self, cause: str, regions: int) -> Message:
        if cause == G1_PREVENTIVE:
            return Message("heap_g1.preventive", free=self._pool.available)
        if cause == G1_HUMONGOUS:
            return Message("heap_g1.no_run", count=regions, free=self._pool.available, run=self._pool.longest_run())
        if self.spaces.young_length < self._sizer.target:
            return Message("heap_g1.no_free_region")
        return Message("heap_g1.eden_full", count=self.eden.region_count)

    def _why_hopeless(self, size: int) -> Message:
        if size > self.layout.heap.maximum:
            return Message("heap_g1.never_fits", size=size, heap=self.layout.heap.maximum)
        if size > self._region // 2:
            return self._why_short(G1_HUMONGOUS, ceil(size / self._region))
        return Message("heap_g1.no_room", count=self._pool.committed, size=sized(size))

    # Young and mixed pauses

    def _young(self, cause: str) -> None:
        phase, spaces = self._round.phase, self.spaces
        pause = self._begin("mixed" if phase is Phase.MIXED else "young", cause)
        pause.phase = _PHASE_NAMES.get(phase, "normal")
        survivors = g1.max_survivor_regions(self._sizer.target, self.flags.number("SurvivorRatio"))
        ages = spaces.from_space.ages()
        desired = self._age_limit(pause, ages, survivors * self._region)
        self._max_survivors = survivors
        spaces.from_space.capacity = spaces.to_space.capacity = survivors * self._region

        evacuation = Evacuation(spaces, self.threshold, self._is_idle)
        self._dirty = evacuation.young(self._roots(), self._dirty)
        self._account(pause, evacuation.scavenge, evacuation.scavenge.moved)
        if phase is Phase.MIXED:
            self._evacuate_old(pause, evacuation)
        if count := evacuation.reclaim_humongous():
            pause.effects.append(Message("heap_g1.eager_reclaim", count=count))
        self._sizer.learn_survival(evacuation)
        evacuation.finish()
        pause.moves = evacuation.moves
        if self.jdk in releases.UNIFIED_LOGGING:  # JDK 8 prints the table that it decided by
            ages = spaces.from_space.ages()
        pause.tenuring = Tenuring(desired, self.threshold, self.max_threshold, ages)
        if evacuation.stuck:
            pause.outcome = "failed"
            pause.effects.append(Message("heap_g1.evacuation_failed", size=sized(evacuation.stuck)))
        self._round.after_young(pause, lambda start_s: MarkingCycle(spaces, self._mark(), start_s, self.startup))
        self._sizer.after_young(pause, evacuation, mixed_next=self._round.phase is Phase.MIXED)
        if self._sizer.rests_on_times:
            self.story.note(Message("heap_g1.note.sizing"))
        self._end(pause)

    def _evacuate_old(self, pause: OpenPause, evacuation: Evacuation) -> None:
        marking, copied = self._mark(), evacuation.copied
        marking.keep_referents()
        evacuation.old(self._round.take_candidates(pause), marking)
        pause.duration_s += (evacuation.copied - copied) * self.copy_byte_s
        self._dirty = [item for item in self._dirty if item.space == DIRTY]

    # Marking

    def _start_cycle(self, cause: str) -> bool:
        if cause == SYSTEM_GC:  # which waits for a whole cycle of its own
            reasons = self.story.take_reasons()
            self._finish_cycle()
            self._round.restart(Phase.YOUNG_ONLY)
            self.story.reasons = reasons
        if self._round.may_start:
            self._round.phase = Phase.START_MARKING
            self._young(cause)
        if cause == SYSTEM_GC:
            self._finish_cycle()
        elif not self._pool.available and self.jdk in releases.G1_UPGRADES_CONCURRENT_START:
            self.story.because(Message("heap_g1.upgraded"))
            self._full(g1.full_cause(self.jdk, cause), "upgraded")
        return True

    def _finish_cycle(self) -> None:
        while cycle := self._round.cycle:
            self._elapsed_s += max(cycle.due_s - self.clock(), 0)
            self._marking_pause(cycle)

    def idle(self) -> None:
        while (cycle := self._round.cycle) and self.clock() >= cycle.due_s:
            self._marking_pause(cycle)

    def _marking_pause(self, cycle: MarkingCycle) -> None:
        kind = "remark" if self._round.phase is Phase.MARKING else "cleanup"
        self.story.because(Message(f"heap_g1.{kind}"))
        self.story.note(Message("heap_g1.note.timing"))
        pause = self._begin(kind, None)
        if kind == "cleanup":
            pause.duration_s = _CLEANUP_S
            self._round.cleanup(pause, cycle)
        else:
            pause.duration_s = _REMARK_S
            if marking := self._mark() if cycle.has_references else None:
                marking.process_references()
                self._hand_over_references(pause.effects, marking)
            self._round.remark(pause, cycle, marking)
            self._dirty = [item for item in self._dirty if item.space == DIRTY]
        self._end(pause)

    # Full collections

    def _collect(self, cause: str, *, last_resort: bool = False) -> None:
        self._full(cause, "last-resort" if last_resort else None)

    def _full(self, cause: str, phase: str | None = None) -> None:
        spaces, last_resort = self.spaces, phase == "last-resort"
        pause = self._begin("full", cause)
        pause.phase = phase
        self.full_count += 1
        marking = self._mark(clear_soft=phase is not None)
        marking.process_references()
        dead = [item for item in spaces.humongous_objects() if item.space > DIRTY or not marking.is_alive(item)]
        freed = free_humongous(spaces, dead, marking.fates)
        skips = self.jdk in releases.G1_FULL_SKIPS_DENSE_REGIONS and not last_resort
        dense = 1 - self.flags.number("MarkSweepDeadRatio") / 100 if skips else 1
        workers = (
            1 if last_resort else g1.full_collection_workers(self.flags, self.jdk, self.workers, self._pool.committed)
        )
        moved = compact(spaces, marking.live, workers, dense)
        if last_resort and self.jdk in releases.G1_MOVES_HUMONGOUS:
            slide_humongous(spaces)
        if self.jdk in releases.G1_REBUILDS_REMEMBERED_SETS:  # without theirs, only a marking can free them
            for item in spaces.humongous_objects():
                item.space = OLD
            self._dirty = []
        else:
            self._dirty = remembered((item, strongly_held(item)) for item in marking.parents if item.space <= DIRTY)
        pause.moves = spaces.apply(moved, marking.fates, (spaces.eden, spaces.from_space, spaces.old)) + freed
        for (group, _), both in spaces.humongous.contents.items():
            moved[group, HUMONGOUS, 0, HUMONGOUS, "stayed"] = both
        self._account(pause, marking, moved)
        self._sizer.fit_live_data(pause)
        self._round.after_full(pause)
        self._sizer.next_eden(pause)
        self._end(pause)
