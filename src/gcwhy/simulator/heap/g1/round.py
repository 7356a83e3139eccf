"""G1's round: young pauses until old passes a threshold, then a marking, then mixed pauses."""

from collections.abc import Callable

from gcwhy.hotspot import releases
from gcwhy.hotspot.causes import G1_HUMONGOUS
from gcwhy.hotspot.flags import Flags
from gcwhy.hotspot.policy import g1
from gcwhy.hotspot.policy.g1 import Phase
from gcwhy.messages import Message
from gcwhy.simulator.heap.g1.marking import MarkingCycle
from gcwhy.simulator.heap.g1.regions import Region, RegionalSpaces
from gcwhy.simulator.heap.g1.sizing import Sizer
from gcwhy.simulator.heap.narration import OpenPause
from gcwhy.simulator.heap.tracing import Marking

_CLEARING_S = 0.002  # for the second mark bitmap, during which no marking can start


class Round:
    def __init__(self, flags: Flags, jdk: int, spaces: RegionalSpaces, sizer: Sizer) -> None:
        self._flags, self._jdk, self._spaces, self._pool, self._sizer = flags, jdk, spaces, spaces.pool, sizer
        self._ihop = g1.IHOPControl(flags, jdk)
        self.phase = Phase.YOUNG_ONLY
        self.cycle: MarkingCycle | None = None
        self._candidates: list[Region] = []
        self._old_cset = 0, 0  # the least and most old regions in a mixed pause
        self._marking_start_s = self._busy_until_s = 0.0
        self._last_non_young = 0

    @property
    def may_start(self) -> bool:
        return self.phase in (Phase.YOUNG_ONLY, Phase.START_MARKING)

    def is_marking(self, now_s: float) -> bool:
        return self.cycle is not None or now_s < self._busy_until_s

    def _threshold(self) -> float:
        pool = self._pool
        return self._ihop.threshold(pool.sized * pool.size, len(pool.all) * pool.size, self._sizer.desired * pool.size)

    def over_threshold(self, more: int = 0) -> bool:
        return self._spaces.non_young_bytes + more > self._threshold()

    def occupancy(self, key: str, more: int = 0) -> Message:
        threshold = self._threshold()
        share = threshold / (self._pool.sized * self._pool.size)
        return Message(key, old=self._spaces.non_young_bytes + more, threshold=threshold, share=share)

    def take_candidates(self, pause: OpenPause) -> list[Region]:
        """For a mixed pause. A fixed young generation takes only the least number."""
        count = self._old_cset[1] if self._sizer.adaptive else self._old_cset[0]
        regions, self._candidates = self._candidates[:count], self._candidates[count:]
        pause.reasons.append(Message("heap_g1.mixed", count=len(regions), left=len(self._candidates)))
        return regions

    def after_young(self, pause: OpenPause, start_cycle: Callable[[float], MarkingCycle]) -> None:
        before, end_s = self.phase, pause.start_s + pause.duration_s
        self.phase = g1.phase_after_young(
            before,
            self._jdk,
            over_threshold=self.over_threshold(),
            candidates=bool(self._candidates),
            humongous=before is Phase.START_MARKING and pause.cause == G1_HUMONGOUS,
        )
        if self.cycle:
            self.cycle.due_s += pause.duration_s
        elif self.phase is Phase.MARKING:
            pause.cycle, self.cycle, self._marking_start_s = "start", start_cycle(end_s), end_s
            pause.effects.append(Message("heap_g1.marking_starts"))
        elif before is Phase.START_MARKING:
            pause.cycle = "undo"
            pause.effects.append(self.occupancy("heap_g1.undone"))
        elif self.phase is Phase.START_MARKING:
            pause.effects.append(self.occupancy("heap_g1.over_threshold"))
        elif before is Phase.PREPARE_MIXED:
            self._ihop.marking_s.add(pause.start_s - self._marking_start_s)
            pause.effects.append(Message("heap_g1.prepare_mixed"))
        if pause.kind == "young":
            grown = max(self._spaces.non_young_bytes - self._last_non_young, 0)
            self._ihop.old_bytes_per_s.add(grown / self._sizer.running_s(pause))
        self._last_non_young = self._spaces.non_young_bytes

    def remark(self, pause: OpenPause, cycle: MarkingCycle, references: Marking | None) -> None:
        cycle.remark(references)
        cycle.due_s += pause.duration_s
        self.phase = Phase.REBUILDING
        if self._jdk in releases.G1_REBUILDS_REMEMBERED_SETS:
            pause.moves = cycle.free_dead_regions()
        if self._jdk in releases.G1_RESIZES_AT_REMARK:
            self._sizer.fit_live_data(pause)

    def cleanup(self, pause: OpenPause, cycle: MarkingCycle) -> None:
        if self._jdk not in releases.G1_REBUILDS_REMEMBERED_SETS:
            pause.moves = cycle.free_dead_regions()
        if self._jdk not in releases.G1_SCRUBS_REGIONS:
            self._busy_until_s = pause.start_s + _CLEARING_S
        self.cycle, self._candidates = None, cycle.candidates(self._flags, self._jdk)
        self._old_cset = g1.old_cset_bounds(self._flags, len(self._candidates), self._pool.committed)
        self.phase = Phase.PREPARE_MIXED if self._candidates else Phase.YOUNG_ONLY
        key = "heap_g1.candidates" if self._candidates else "heap_g1.no_candidates"
        pause.effects.append(Message(key, count=len(self._candidates)))

    def after_full(self, pause: OpenPause) -> None:
        marks_next = self.over_threshold() and not self.cycle
        if self.cycle:
            pause.cycle = "abort"
            pause.effects.append(Message("heap_g1.aborted"))
        self.restart(Phase.START_MARKING if marks_next else Phase.YOUNG_ONLY)

    def restart(self, phase: Phase) -> None:
        self.phase, self.cycle, self._candidates = phase, None, []
        self._last_non_young = self._spaces.non_young_bytes
