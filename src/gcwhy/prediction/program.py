"""What a program asks of its heap. It is learnt from one log, and holds for any collector and any flags."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from gcwhy.analysis.columns import Mask, Numbers
from gcwhy.hotspot.flags import Flags
from gcwhy.model import Run
from gcwhy.prediction.history import History
from gcwhy.prediction.threads import collector_of

_MOST_POINTS = 2000


class Requests(NamedTuple):
    """Collections that happen whatever the heap's size: when, and whether each is a full one."""

    at: Numbers
    full: Mask


@dataclass(frozen=True, eq=False)
class Program:
    """All but its objects' lifetimes, of which there are three readings. Moments are on the history's clock."""

    history: History
    moments: Numbers
    running_s: Numbers
    large: Numbers
    """Bytes in objects too large for the logged eden or region. Like `running_s`, a running total at `moments`."""
    humongous_held: float
    eager_share: float
    """The share of humongous bytes that are dead by the next young collection."""
    metaspace: int | None

    def spent(self, begin: float, end: float) -> tuple[float, float]:
        """The seconds that the program ran between two moments, and what it allocated in large objects."""
        running = np.interp((begin, end), self.moments, self.running_s)
        large = np.interp((begin, end), self.moments, self.large) if self.large[-1] else (0, 0)
        return max(float(running[1] - running[0]), 1e-6), float(large[1] - large[0])

    def requests(self, flags: Flags) -> Requests:
        """What System.gc(), a full metaspace and the like bring about under these flags."""
        history, collector = self.history, collector_of(flags)
        trigger, full, kept = history.trigger, history.full, history.forced
        explicit, classes = trigger == "application", np.isin(trigger, ("metaspace", "code-cache"))
        if flags.on("DisableExplicitGC"):
            kept = kept & ~explicit
        if self.metaspace and flags.number("MetaspaceSize") > self.metaspace:
            kept = kept & (trigger != "metaspace")
        if collector is not history.collector:
            # Parallel logs a young collection before each such full one.
            kept = kept & (trigger != "idle") & (full | ~np.append((full & history.forced)[1:], False))
            full = np.where(classes, collector.routine_full, True)
        if collector.concurrent_explicit and flags.on("ExplicitGCInvokesConcurrent"):
            full = full & ~explicit
        return Requests(history.clock[kept], full[kept])


def program_of(run: Run, history: History) -> Program:
    rows = np.linspace(0, len(history.clock) - 1, min(len(history.clock), _MOST_POINTS)).astype(int)
    span = float(history.clock[-1]) - history.start

    def extended(totals: Numbers) -> Numbers:
        """Past the last collection, things go on at their mean rate."""
        points: list[float] = [0, *totals[rows].tolist(), 3 * float(totals[-1])]
        return np.array(points)

    humongous = float(history.direct.sum()) if history.collector.humongous else 0
    kept = float(np.diff(history.humongous).clip(0).sum())
    moments: list[float] = [history.start, *history.clock[rows].tolist(), history.start + 3 * span]
    large: Numbers = history.direct.cumsum()
    held: Numbers = np.sort(history.humongous)
    return Program(
        history=history,
        moments=np.array(moments),
        running_s=extended(history.running_s),
        large=extended(large),
        humongous_held=float(held[len(held) // 3]),
        eager_share=max(0, 1 - kept / humongous) if humongous else 1,
        metaspace=metaspace_of(run),
    )


def metaspace_of(run: Run) -> int | None:
    """The most that class metadata took, in a pause's record or in the printout at exit."""
    printed = run.printouts.filter(run.printouts["space"] == "metaspace")["used_bytes"]
    sizes = np.concatenate(
        [column.drop_nulls().to_numpy() for column in (run.pauses["metaspace_after_bytes"], printed)]
    )
    return int(sizes.max()) if len(sizes) else None
