"""A concurrent marking. It finds what was dead when it began; whatever dies meanwhile floats to the next one."""

from gcwhy.hotspot import releases
from gcwhy.hotspot.flags import Flags
from gcwhy.hotspot.policy import g1
from gcwhy.hotspot.startup import Startup
from gcwhy.simulator.heap.g1.evacuation import free_humongous
from gcwhy.simulator.heap.g1.regions import Region, RegionalSpaces
from gcwhy.simulator.heap.records import Move
from gcwhy.simulator.heap.spaces import OUTSIDE
from gcwhy.simulator.heap.tracing import Marking, ReferenceFates

# Seconds from the start to the remark pause, and the share of that which passes again before the cleanup pause.
_MARKING_S, _PER_JVM_BYTE_S, _PER_OBJECT_S, _REBUILDING = 0.0004, 1e-9, 12e-9, 0.4


class MarkingCycle:
    def __init__(self, spaces: RegionalSpaces, snapshot: Marking, start_s: float, startup: Startup) -> None:
        self._spaces = spaces
        snapshot.process_soft_references()
        regions = (*spaces.old.regions, *spaces.humongous.regions)
        self._dead = [item for region in regions for item in region.objects if not snapshot.is_alive(item)]
        self.has_references = bool(snapshot.unreachable("soft", "weak", "final", "phantom"))
        objects = sum(item.count for item in snapshot.live)
        self._duration_s = (
            _MARKING_S + (startup.archived + 3 * startup.live) * _PER_JVM_BYTE_S + objects * _PER_OBJECT_S
        )
        self.due_s = start_s + self._duration_s  # of its next pause
        self.fates = ReferenceFates()
        self._marked: list[Region] = []

    def remark(self, references: Marking | None) -> None:
        """`references` is a new marking that has processed them: the program may have taken a referent meanwhile."""
        if references:
            self._dead = [item for item in self._dead if not references.is_alive(item)]
            self.fates = references.fates
        self._dead = [item for item in self._dead if item.space != OUTSIDE]
        for item in self._dead:
            item.space = OUTSIDE
        self.due_s += self._duration_s * _REBUILDING

    def free_dead_regions(self) -> list[Move]:
        spaces = self._spaces
        items = spaces.humongous_objects()
        moves = free_humongous(spaces, (item for item in items if item.space == OUTSIDE), self.fates)
        for region in spaces.old.regions:
            region.live = sum(item.size for item in region.objects if item.space != OUTSIDE)
        empty = [region for region in spaces.old.regions if not region.live]
        moves += spaces.free(spaces.old, (item for region in empty for item in region.objects), self.fates)
        spaces.old.release(empty)
        self._marked = [region for region in spaces.old.regions if region.kind == "old"]
        return moves

    def candidates(self, flags: Flags, jdk: int) -> list[Region]:
        """The old regions that are worth evacuating, the emptiest first."""
        pool = self._spaces.pool
        threshold = pool.size * flags.number("G1MixedGCLiveThresholdPercent") / 100
        found = [
            region for region in self._marked if region.live < threshold and region is not self._spaces.old.current
        ]
        found.sort(key=lambda region: region.live)
        kept = g1.old_cset_bounds(flags, len(found), pool.committed)[0] if jdk in releases.G1_PRUNES_CANDIDATES else 0
        waste = pool.committed * pool.size * flags.number("G1HeapWastePercent") / 100
        while len(found) > kept and (waste := waste - (pool.size - found[-1].live)) >= 0:
            found.pop()
        return found
