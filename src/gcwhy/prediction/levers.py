"""The changes of flags that are worth trying, for each collector."""

from collections.abc import Iterator
from typing import NamedTuple

from gcwhy.findings.plan import Plan
from gcwhy.hotspot.flags import Flags, Value
from gcwhy.hotspot.sizing import align_down, heap_extent
from gcwhy.prediction.settings import HEAP, YOUNG
from gcwhy.prediction.threads import collector_of
from gcwhy.units import M

Changes = dict[str, Value]
_YOUNG_SHARES = (0.125, 0.25, 0.34, 0.44, 0.5, 0.63, 0.75)
_G1_CAPS = (0.44, 0.34, 0.25, 0.125)
_G1_FLOOR, _G1_WIDEST = 0.6, 0.75
_ROOMY = 6  # times the live set: a G1 heap in which a larger young generation still leaves room to copy into


class Proposal(NamedTuple):
    """Changes to a run's flags."""

    changes: Changes
    remove: tuple[str, ...] = ()
    properties: tuple[str, ...] = ()
    """The -D options of a plan, which `Flags` does not hold."""

    @classmethod
    def of(cls, plan: Plan) -> Proposal:
        properties = tuple(flag for flag in plan.flags if flag.startswith("-D"))
        return cls(dict(Flags.parse(plan.flags).values), plan.remove, properties)

    def plus(self, changes: Changes) -> Proposal:
        return self._replace(changes=self.changes | changes)

    def line(self, current: Flags) -> tuple[str, ...]:
        """The flags that differ. The heap's sizes go together, as do the young generation's, so that they agree."""
        kept = current.without(self.remove).values
        differing = {name for name, value in self.changes.items() if kept.get(name) != value}
        for group in (set(HEAP), {"NewSize", "MaxNewSize"}):
            differing |= group if group & differing else set()
        changes = {name: value for name, value in self.changes.items() if name in differing}
        return (*Flags(changes).spelled(), *self.properties)


def typed(size: float) -> int:
    """Down to a size that people would type."""
    grain = max(2 * M, 1 << max(int(size).bit_length() - 4, 0))
    return max(align_down(size, grain), grain)


def young_of(heap: int, share: float) -> Changes:
    return dict.fromkeys(("NewSize", "MaxNewSize"), typed(heap * share))


def free_young(heap: int) -> Changes:
    """G1's own bounds, for where the current flags fix the young generation."""
    return {"NewSize": typed(heap * 0.05), "MaxNewSize": typed(heap * 0.6)}


def floored_young(heap: int) -> Changes:
    return {"NewSize": typed(heap * _G1_FLOOR), "MaxNewSize": typed(heap * _G1_WIDEST)}


def sized(current: Flags, heap: int) -> Changes:
    """A fixed young generation must still fit in a smaller heap."""
    changes: Changes = dict.fromkeys(HEAP, heap)
    young = max(current.number("NewSize"), current.number("MaxNewSize"))
    return changes | young_of(heap, 1 / 3) if heap < min(2 * young, heap_extent(current).maximum) else changes


def levers(flags: Flags, live: float, long_s: float) -> Iterator[list[Changes]]:
    """The values for each flag, the strongest flag and its mildest value first. `long_s` is today's longer pause."""
    collector, heap = collector_of(flags), heap_extent(flags).maximum
    adapts = collector.adapts_sizes and flags.on("UseAdaptiveSizePolicy")
    if collector.young_regions:
        yield from _g1_levers(flags, heap, live, long_s)
    else:
        yield [young_of(heap, share) for share in _YOUNG_SHARES]
        if collector.adapts_sizes and not adapts:
            yield [{"UseAdaptiveSizePolicy": True}]
        yield [{"SurvivorRatio": ratio} for ratio in (8, 4, 2)]
    if (most := Flags().under(flags.jdk, collector.name).number("MaxTenuringThreshold")) > flags.number(
        "MaxTenuringThreshold"
    ):
        yield [{"MaxTenuringThreshold": most}]
    elif collector.fixed_generations and not adapts:
        yield [{"MaxTenuringThreshold": 2}]


def _g1_levers(flags: Flags, heap: int, live: float, long_s: float) -> Iterator[list[Changes]]:
    least: Changes = {"NewSize": typed(heap * 0.05)} if "NewSize" in flags or "NewRatio" in flags else {}
    sizes = [free_young(heap)] if any(name in flags for name in YOUNG) else []
    sizes += [least | {"MaxNewSize": typed(heap * share)} for share in _G1_CAPS]
    if _ROOMY * live <= heap:
        sizes += [least | {"MaxNewSize": typed(heap * _G1_WIDEST)}, floored_young(heap)]
    yield sizes
    goals = {max(5, int(float(f"{1000 * long_s * share:.1g}"))) for share in (0.3, 0.5, 0.7)}
    goals.add(Flags().under(flags.jdk, collector_of(flags).name).number("MaxGCPauseMillis"))
    yield [{"MaxGCPauseMillis": goal} for goal in sorted(goals - {flags.number("MaxGCPauseMillis")}, reverse=True)]
    yield [{"InitiatingHeapOccupancyPercent": percent} for percent in (45, 30, 60)]
