"""What both log dialects share: the description of the heap with addresses, ages, metaspace and the counters."""

from dataclasses import dataclass
from datetime import datetime, timedelta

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
        if jdk >= 16:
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


class Log:
    def __init__(self, simulation: Simulation) -> None:
        self.simulation, self.flags, self.jdk = simulation, simulation.jvm_flags, simulation.jdk
        self.serial = simulation.collector == "serial"
        self.names = ("DefNew", "Tenured") if self.serial else ("PSYoungGen", "ParOldGen")
        self.count = 0  # collections so far
        self._invocations = self._full = 0
        self._launch = datetime.now().astimezone()

    def date(self, uptime: float) -> datetime:
        return self._launch + timedelta(seconds=uptime)

    def invocations(self, pause: list[Collection]) -> tuple[str, str]:
        """For the dumps before and after a pause. Parallel counts a collection as it begins."""
        before = f"invocations={self._invocations} (full {self._full}):"
        # From JDK 12 on, Serial's full collection after a young one shares its number.
        follows = self.serial and 11 < self.jdk < 23 and pause[0].nesting == "follows"
        self._invocations += not follows
        self._full += pause[-1].kind == "full"
        after = f"invocations={self._invocations} (full {self._full}):"
        return before if self.serial else after, after

    def cpu(self, seconds: float) -> float:
        return seconds if self.serial else 1.6 * seconds

    def dump(self, state: HeapState) -> list[str]:
        sizes, eden, old = self.simulation.generations, state.eden, state.old
        young_bounds = _bounds(", ", eden.address, state.young_committed, sizes.young.maximum)
        old_bounds = _bounds(", ", old.address, old.capacity, sizes.old.maximum)
        if not self.serial:
            names = "PSYoungGen     ", "ParOldGen      "
        else:
            names = ("DefNew    ", "Tenured   ") if self.jdk >= 25 else ("def new generation  ", "tenured generation  ")
        return [
            f" {names[0]} total {k(state.young_capacity)}, used {k(state.young_used)} {young_bounds}",
            *(f"  {space.name:4} space {self._space(space)}" for space in state.spaces[:3]),
            f" {names[1]} total {k(old.capacity)}, used {k(old.used)} {old_bounds}",
            f"  {'object' if not self.serial else 'the ' if self.jdk >= 25 else ' the'} space {self._space(old)}",
        ]

    def _space(self, space: SpaceState) -> str:
        percent = space.used * 100 // space.capacity
        if not self.serial:
            return f"{k(space.capacity)}, {percent}% used {_bounds(',', space.address, space.used, space.capacity)}"
        # Old also shows the next boundary of its block offset table.
        threshold = [max(512, align_up(space.used, 512))] * (space.name == "old" and self.jdk < 23)
        bounds = _bounds(", ", space.address, space.used, *threshold, space.capacity)
        return f"{k(space.capacity)}, {percent:3}% used {bounds}"

    def metaspace_dump(self, state: HeapState) -> list[str]:
        m = Metaspace.of(state, self.jdk)
        capacity, class_capacity = (
            f"capacity {size}K, " * (self.jdk < 16) for size in (m.capacity, m.class_committed - 126)
        )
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
