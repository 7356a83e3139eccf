"""What both log dialects share: the description of the heap with addresses, ages, metaspace and the counters."""

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import cached_property
from typing import NamedTuple

from gcwhy.hotspot import releases
from gcwhy.hotspot.collectors import CMS, PARALLEL, PARNEW, SERIAL, traits
from gcwhy.hotspot.policy.shared import gc_workers
from gcwhy.hotspot.sizing import align_up
from gcwhy.simulator.heap.records import Collection, HeapState, SpaceState, Tenuring
from gcwhy.simulator.result import Simulation
from gcwhy.units import K
from gcwhy.units import format_k as k


@dataclass(frozen=True)
class Metaspace:
    """Estimates in K, from the bytes in use."""

    used: int
    capacity: int
    committed: int
    reserved: int
    class_used: int
    class_committed: int

    @classmethod
    def of(cls, state: HeapState, jdk: int) -> Metaspace:
        used = state.metaspace // K
        if jdk in releases.ELASTIC_METASPACE:
            return cls(used, 0, align_up(used + 64, 64) + 128, 1_114_112, used // 32, 128)
        capacity = max(4486, used + used // 12)
        return cls(
            used,
            capacity,
            max(4864, align_up(capacity, 256)),
            1_056_768,
            used * 103 // 1000,
            max(512, align_up(used // 9, 128)),
        )


class Names(NamedTuple):
    """The generations in a pause's record, and in a dump of the heap."""

    young: str
    old: str
    young_dump: str
    old_dump: str


_NAMES = {
    SERIAL.name: Names("DefNew", "Tenured", "def new generation  ", "tenured generation  "),
    PARNEW.name: Names("ParNew", "Tenured", "par new generation  ", "tenured generation  "),
    CMS.name: Names("ParNew", "CMS", "par new generation  ", "concurrent mark-sweep generation"),
    PARALLEL.name: Names("PSYoungGen", "ParOldGen", "PSYoungGen     ", "ParOldGen      "),
}


class LogWriter:
    def __init__(self, simulation: Simulation) -> None:
        self.simulation, self.flags, self.jdk = simulation, simulation.jvm_flags, simulation.jdk
        self.traits = traits(simulation.collector)
        self.serial = self.traits.turns_full  # the layout of GenCollectedHeap, not that of ParallelScavengeHeap
        self.names = _NAMES.get(simulation.collector, _NAMES[SERIAL.name])
        self.workers = gc_workers(self.flags)
        self.count = 0  # the next GC id
        self.cycle_number = 0  # that of the concurrent cycle
        self.previous: Collection | None = None
        self._invocations = self._full = 0
        self._launch = datetime.now().astimezone()

    def resume(self, earlier: Sequence[Collection]) -> None:
        """As if these had been written."""
        for event in earlier:
            if event.kind in ("young", "mixed", "full"):
                self.count += 1
            if event.cycle in ("start", "undo"):
                self.cycle_number = self.count
                self.count += 1
        self.previous = earlier[-1] if earlier else None

    def date(self, uptime: float) -> datetime:
        return self._launch + timedelta(seconds=uptime)

    def invocations(self, pause: list[Collection]) -> tuple[str, str]:
        """For the dumps before and after a pause. Parallel counts a collection as it begins."""
        before = f"invocations={self._invocations} (full {self._full}):"
        # A full collection that follows a young one shares its number.
        if pause[0].nesting != "follows" and pause[0].kind != "remark":
            self._invocations += 1
        if pause[-1].kind == "full":
            self._full += 1
        after = f"invocations={self._invocations} (full {self._full}):"
        return after if self.traits.adapts_sizes else before, after

    def since_cycle_start(self, event: Collection) -> float:
        starts = self._cycle_starts
        return event.start_s - starts[max(bisect_left(starts, event.start_s) - 1, 0)]

    @cached_property
    def _cycle_starts(self) -> list[float]:
        return [event.start_s for event in self.simulation.events if event.cycle == "start"]

    def cpu(self, seconds: float) -> float:
        return seconds if self.traits.single_threaded else 1.6 * seconds

    def dump(self, state: HeapState) -> list[str]:
        if state.regional:
            return self._regional_dump(state, state.regional.region_bytes)
        sizes, eden, old = self.simulation.generations, state.eden, state.old
        young_bounds = _bounds(", ", eden.address, state.young_committed, sizes.young.maximum)
        old_bounds = _bounds(", ", old.address, old.capacity, sizes.old.maximum)
        names, space = (self.names.young_dump, self.names.old_dump), " the" if self.serial else "object"
        if self.serial and self.jdk in releases.TERSE_HEAP_DUMPS:
            names, space = (f"{self.names.young:10}", f"{self.names.old:10}"), "the "
        lines = [
            f" {names[0]} total {k(state.young_capacity)}, used {k(state.young_used)} {young_bounds}",
            *(f"  {each.name:4} space {self._space(each)}" for each in state.spaces[:3]),
            f" {names[1]} total {k(old.capacity)}, used {k(old.used)} {old_bounds}",
        ]
        return lines if self.traits.sweeps else [*lines, f"  {space} space {self._space(old)}"]

    def _regional_dump(self, state: HeapState, region: int) -> list[str]:
        most, total = self.simulation.generations.heap.maximum, k(state.capacity)
        if self.jdk in releases.TERSE_HEAP_DUMPS:
            total = f"reserved {k(most)}, committed {total}"
        # JDK 8 prints a middle address: one region on, and eight bytes for each region.
        middle = [] if self.jdk in releases.UNIFIED_LOGGING else [region + 8 * (state.capacity // region)]
        survivors = state.from_space.regions
        young = state.eden.regions + survivors
        bounds, young_k = _bounds(", ", state.eden.address, *middle, most), k(young * region)
        return [
            f" garbage-first heap   total {total}, used {k(state.used)} {bounds}",
            f"  region size {k(region)}, {young} young ({young_k}), {survivors} survivors ({k(survivors * region)})",
        ]

    def _space(self, space: SpaceState) -> str:
        percent = space.used * 100 // space.capacity
        if not self.serial:
            return f"{k(space.capacity)}, {percent}% used {_bounds(',', space.address, space.used, space.capacity)}"
        # Old also shows the next boundary of its block offset table.
        shown = space.name == "old" and self.jdk in releases.DUMPS_OFFSET_THRESHOLD
        threshold = [max(512, align_up(space.used, 512))] if shown else []
        bounds = _bounds(", ", space.address, space.used, *threshold, space.capacity)
        return f"{k(space.capacity)}, {percent:3}% used {bounds}"

    def metaspace_dump(self, state: HeapState) -> list[str]:
        m = Metaspace.of(state, self.jdk)
        capacity = class_capacity = ""
        if self.jdk not in releases.ELASTIC_METASPACE:
            capacity, class_capacity = f"capacity {m.capacity}K, ", f"capacity {m.class_committed - 126}K, "
        return [
            f" Metaspace       used {m.used}K, {capacity}committed {m.committed}K, reserved {m.reserved}K",
            f"  class space    used {m.class_used}K, {class_capacity}committed {m.class_committed}K, reserved 1048576K",
        ]


def age_table(tenuring: Tenuring) -> list[str]:
    lines, total = [], 0
    for age, size in tenuring.ages.items():
        total += size
        lines.append(f"- age {age:3}: {size:10} bytes, {total:10} total")
    return lines


def stamp(moment: datetime) -> str:
    return f"{moment:%Y-%m-%dT%H:%M:%S}.{moment.microsecond // 1000:03}{moment:%z}"


def _bounds(separator: str, bottom: int, *offsets: int) -> str:
    return f"[{separator.join(f'{bottom + offset:#018x}' for offset in (0, *offsets))})"
