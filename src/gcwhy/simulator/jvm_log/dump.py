"""What both log dialects share: the description of the heap with addresses, ages, metaspace and the counters."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from gcwhy.hotspot import releases
from gcwhy.hotspot.collectors import traits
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
    def of(cls, state: HeapState, jdk: int) -> "Metaspace":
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


class LogWriter:
    def __init__(self, simulation: Simulation) -> None:
        self.simulation, self.flags, self.jdk = simulation, simulation.jvm_flags, simulation.jdk
        self.traits = traits(simulation.collector)
        self.serial = self.traits.turns_full  # the layout of GenCollectedHeap, not that of ParallelScavengeHeap
        self.names = ("DefNew", "Tenured") if self.serial else ("PSYoungGen", "ParOldGen")
        self.count = 0  # collections so far
        self._invocations = self._full = 0
        self._launch = datetime.now().astimezone()

    def date(self, uptime: float) -> datetime:
        return self._launch + timedelta(seconds=uptime)

    def invocations(self, pause: list[Collection]) -> tuple[str, str]:
        """For the dumps before and after a pause. Parallel counts a collection as it begins."""
        before = f"invocations={self._invocations} (full {self._full}):"
        if pause[0].nesting != "follows":  # such a full collection shares the young one's number
            self._invocations += 1
        if pause[-1].kind == "full":
            self._full += 1
        after = f"invocations={self._invocations} (full {self._full}):"
        return before if self.serial else after, after

    def cpu(self, seconds: float) -> float:
        return seconds if self.traits.single_threaded else 1.6 * seconds

    def dump(self, state: HeapState) -> list[str]:
        sizes, eden, old = self.simulation.generations, state.eden, state.old
        young_bounds = _bounds(", ", eden.address, state.young_committed, sizes.young.maximum)
        old_bounds = _bounds(", ", old.address, old.capacity, sizes.old.maximum)
        if not self.serial:
            names = "PSYoungGen     ", "ParOldGen      ", "object"
        elif self.jdk in releases.TERSE_HEAP_DUMPS:
            names = "DefNew    ", "Tenured   ", "the "
        else:
            names = "def new generation  ", "tenured generation  ", " the"
        return [
            f" {names[0]} total {k(state.young_capacity)}, used {k(state.young_used)} {young_bounds}",
            *(f"  {space.name:4} space {self._space(space)}" for space in state.spaces[:3]),
            f" {names[1]} total {k(old.capacity)}, used {k(old.used)} {old_bounds}",
            f"  {names[2]} space {self._space(old)}",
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
