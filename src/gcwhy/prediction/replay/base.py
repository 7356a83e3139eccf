"""What the collectors' replays share: the clock, the totals, and skipping ahead in a long run."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, field

import numpy as np

from gcwhy.hotspot.collectors import Collector
from gcwhy.hotspot.flags import Flags
from gcwhy.hotspot.sizing import heap_extent
from gcwhy.prediction.costs import TouchedPages
from gcwhy.prediction.replay.young import Young
from gcwhy.prediction.workload import Workload

_STEPS = 900  # collections that one replay works through; the rest are inferred from them
_SETTLED = 16  # collections after which the survivor spaces are in a steady state
_COUNTED = (
    "young",
    "mixed",
    "full",
    "forced_full",
    "failed",
    "markings",
    "young_s",
    "full_s",
    "other_s",
    "concurrent_s",
    "promoted",
    "promoted_in_mixed",
    "old_copied",
    "fresh",
    "spare",
)


@dataclass
class Totals:
    """`young` includes `mixed` and `failed`. `other_s` is the pauses of markings."""

    collector: Collector
    young: float = 0
    mixed: float = 0
    full: float = 0
    forced_full: float = 0
    failed: float = 0
    markings: float = 0
    young_s: float = 0
    full_s: float = 0
    other_s: float = 0
    concurrent_s: float = 0
    promoted: float = 0
    promoted_in_mixed: float = 0
    old_copied: float = 0
    fresh: float = 0
    """Bytes that the collector was the first to write."""
    spare: float = 0
    """G1's free space at each young collection, added up."""
    pauses: list[tuple[float, float]] = field(default_factory=list)
    """Young pauses: how long, and how many times."""
    room: float = 0
    """The most live data that the heap can hold."""
    touched: float = 0
    """How much of the heap is ever written to."""
    out_of_memory: bool = False

    @property
    def total_s(self) -> float:
        return self.young_s + self.full_s + self.other_s

    @property
    def typical_s(self) -> float | None:
        return self._percentile(0.5) if self.pauses else None

    @property
    def long_young_s(self) -> float:
        return self._percentile(0.9) if self.pauses else 0

    @property
    def strained(self) -> bool:
        """Collections fail, and when they do is a race that real runs do not repeat either."""
        unasked = 0 if self.collector.routine_full else self.full - self.forced_full
        return self.failed + unasked > 0.02 * self.young

    def _percentile(self, share: float) -> float:
        seconds, times = np.array(sorted(self.pauses)).T
        return float(seconds[times.cumsum().searchsorted(times.sum() * share)])

    def add(self, other: Totals, times: float) -> None:
        for name in _COUNTED:
            setattr(self, name, getattr(self, name) + times * getattr(other, name))
        self.pauses += [(seconds, count * times) for seconds, count in other.pauses]


class Replay(ABC):
    eden: float
    """What may be allocated before the next collection."""
    room: float

    def __init__(self, workload: Workload, flags: Flags) -> None:
        self.history = history = workload.program.history
        self.workload, self.flags, self.jdk = workload, flags, history.jdk
        self.program, self.lifetimes, self.costs = workload.program, workload.lifetimes, workload.costs
        self._requests = self.program.requests(flags)
        # Without regions, what was humongous is allocated in eden, and what lasts of it is ordinary live data.
        self._unhumongous = history.collector.humongous and not self.costs.collector.humongous
        self._most_young = self._most_old = 0.0
        self.heap = heap_extent(flags)
        self.max_threshold = self.threshold = min(flags.number("MaxTenuringThreshold"), 15)
        self.pages = TouchedPages(self.costs.collector, touched=flags.on("AlwaysPreTouch") or not history.from_start)
        self.young, self.totals = Young(self.lifetimes, workload.habits.promotion), Totals(self.costs.collector)
        self.clock, self.old, self._fresh = history.start, 0.0, 0.0
        self.calm = 0
        """Plain young collections in a row."""
        self.out_of_memory = False

    @abstractmethod
    def collect(self, allocated: float, running_s: float, large: float) -> None:
        """Eden holds `allocated`, the program has run for `running_s`, and has put `large` outside eden."""

    @abstractmethod
    def full(self, allocated: float, *, forced: bool = False) -> None: ...

    @abstractmethod
    def headroom(self) -> float:
        """How far old can grow before the policy does anything new."""

    def live(self) -> float:
        return self.lifetimes.live(self.clock) + (self.program.humongous_held if self._unhumongous else 0)

    def request_marking(self) -> None:  # noqa: B027
        """The next young collection is one that was asked for, to start a concurrent cycle."""

    def touch(self, young: float, old: float) -> None:
        self._most_young, self._most_old = max(self._most_young, young), max(self._most_old, old)

    def count_marking(self, live: float) -> float:
        """Gives how long the cycle runs."""
        marking = self.workload.marking
        seconds = live * (marking.to_remark + marking.to_end)
        self.totals.markings += 1
        self.totals.other_s += marking.pause_s
        self.totals.concurrent_s += seconds
        return seconds

    def grow_old(self, size: float) -> None:
        self.old += size

    def jump(self, distance: float) -> None:
        self.clock += distance
        self.grow_old(max(self.live() - self.young.survivor - self.old, 0))

    def count_young(self, seconds: float, promoted: float, fresh: float) -> None:
        self.totals.young += 1
        self.totals.fresh += fresh
        self._fresh = fresh
        self.totals.young_s += seconds
        self.totals.promoted += promoted
        self.totals.pauses.append((seconds, 1))
        self.calm += 1

    def count_full(self, live: float, used: float) -> float:
        seconds = self.costs.full(live, used)
        self.totals.full += 1
        self.totals.full_s += seconds
        self.young.clear()
        self.calm = 0
        return seconds

    def run(self) -> Totals:
        history, total = self.history, Totals(self.costs.collector, room=self.room)
        if not history.from_start:
            self._warm_up()
        ends = [history.end]
        if len(blocks := history.sample()) > 1:  # start-up stands for nothing but itself
            ends = np.linspace(history.clock[blocks[0].stop], history.end, 4).tolist()
        steps = _STEPS
        for done, end in enumerate(ends):
            self.totals, began = Totals(self.costs.collector), self.clock
            used, finished = self._run_until(end, steps // (len(ends) - done))
            total.add(self.totals, 1 if finished else (end - began) / max(self.clock - began, 1))
            steps -= used
            if not finished:
                self.jump(end - self.clock)
        total.out_of_memory = self.out_of_memory
        at_start = self.heap.initial if self.flags.on("AlwaysPreTouch") or not history.from_start else 0
        total.touched = min(max(self._most_young + self._most_old, at_start), self.heap.maximum)
        return total

    def _warm_up(self) -> None:
        """A log that starts in mid-run finds the policy trained, and old as full of garbage as it then was."""
        history = self.history
        self.jump(0)
        for _ in range(2 * _SETTLED):
            self._step(self._stride())
            self.jump(history.start - self.clock)
        self.grow_old(min(history.old_before[0] - history.humongous[0] - self.old, 0.9 * self.headroom()))

    def _step(self, allocated: float) -> None:
        self.clock += allocated
        running_s, large = self.program.spent(self.clock - allocated, self.clock)
        self.collect(allocated, running_s, large * (1 - self.program.eager_share) if self._unhumongous else large)

    def _stride(self) -> float:
        """How far the clock goes on until the next collection. It does not count large objects."""
        if not self._unhumongous:
            return self.eden
        return self.eden**2 / (self.eden + self.program.spent(self.clock, self.clock + self.eden)[1])

    def _run_until(self, end: float, steps: int) -> tuple[int, bool]:
        """Gives the steps taken, and whether they were enough."""
        forced, growth = self._requests.at, 0.0
        index = int(forced.searchsorted(self.clock, "right"))
        for step in range(steps):
            if self.out_of_memory:
                return step, True
            stop = min(forced[index], end) if index < len(forced) else end
            if self.clock + (stride := self._stride()) <= stop:
                old, promoted = self.old, self.totals.promoted
                self._step(stride)
                growth += (max(self.old - old, 0) - growth) / min(max(self.calm, 1), 8)
                skip = 2 * (end - self.clock) / stride / (steps - step)
                if self.calm >= _SETTLED and skip > 2.5:
                    times = min(skip, self.headroom() / max(2 * growth, 1), (stop - self.clock) / stride)
                    self._repeat(int(max(times, 0)), growth, self.totals.promoted - promoted)
            elif stop == end:
                return step, True
            else:
                allocated = max(stop - self.clock, 1)
                if self._requests.full[index]:
                    self.clock += allocated
                    self.totals.forced_full += 1
                    self.full(allocated, forced=True)
                else:
                    self.request_marking()
                    self._step(allocated)
                index += 1
        return steps, False

    def _repeat(self, times: int, growth: float, promoted: float) -> None:
        """The last young collection, so many times more."""
        seconds = self.totals.pauses[-1][0] - self.costs.page_faults(self._fresh)  # the next one pays for all new pages
        last = Totals(self.costs.collector, young=1, young_s=seconds, promoted=promoted, pauses=[(seconds, 1)])
        last.spare = self.totals.spare / self.totals.young
        self.totals.add(last, times)
        self.grow_old(times * growth)
        self.jump(times * self._stride())
