"""What a concurrent cycle of G1 or CMS costs and frees, from the log's own cycles or else from priors."""

from dataclasses import dataclass

import numpy as np

from gcwhy.analysis.columns import numbers
from gcwhy.hotspot import releases
from gcwhy.model import Run
from gcwhy.prediction import priors
from gcwhy.prediction.history import History
from gcwhy.prediction.lifetimes import Lifetimes


@dataclass(frozen=True)
class MarkingCosts:
    """The two halves of a cycle take seconds per live byte."""

    to_remark: float
    to_end: float
    pause_s: float
    """The cycle's own pauses together."""
    scatter: float
    """How widely live objects are spread over old regions. At 0, all garbage lies in wholly dead ones."""


def crowding(live: float, garbage: float) -> float:
    """Live bytes pin regions. Of old's garbage, exp(-scatter * crowding) lies in wholly dead ones."""
    return float(np.sqrt(min(live / max(garbage, 1), 10)))


def guessed_marking(byte_s: float, young_pause_s: float, jdk: int) -> MarkingCosts:
    """`byte_s` is what the concurrent threads would take to copy a byte."""
    half = priors.MARKING_COST * byte_s
    rebuilding = half if jdk in releases.G1_REBUILDS_REMEMBERED_SETS else 0
    return MarkingCosts(
        half, rebuilding, priors.MARKING_PAUSES * young_pause_s + priors.CLASS_UNLOADING_S, priors.SCATTER
    )


def logged_marking(run: Run, history: History, lifetimes: Lifetimes) -> MarkingCosts | None:
    """None without a completed marking."""
    pauses, kind = run.pauses, run.pauses["kind"]
    own_start = (kind == "initial-mark").to_numpy()  # G1 starts within a young pause
    begins = pauses["qualifiers"].str.contains("(?i)Concurrent Start|initial.mark").fill_null(False).to_numpy()
    starts, remarks = np.flatnonzero(begins | own_start), np.flatnonzero((kind == "remark").to_numpy())
    ends = remarks if history.collector.sweeps else np.flatnonzero((kind == "cleanup").to_numpy())
    remarks = remarks[(starts.searchsorted(remarks) > 0) & (ends.searchsorted(remarks) < len(ends))]
    if not len(remarks):
        return None
    starts, ends = starts[starts.searchsorted(remarks) - 1], ends[ends.searchsorted(remarks)]
    rows = history.number.searchsorted(numbers(pauses["number"])[starts]).clip(max=len(history.number) - 1)
    live = np.interp(history.clock[rows], lifetimes.moments, lifetimes.live_set).clip(1)
    duration = numbers(pauses["duration_s"])
    running = np.nan_to_num(numbers(pauses["time"]) - (duration.cumsum() - duration))
    garbage = np.nansum((history.heap_after[rows] - history.humongous[rows] - live).clip(0))
    freed = np.nan_to_num(numbers(pauses["freed_bytes"])).clip(0)[np.union1d(remarks, ends)].sum()
    return MarkingCosts(
        to_remark=float((running[remarks] - running[starts]).sum() / live.sum()),
        to_end=float((running[ends] - running[remarks]).sum() / live.sum()),
        pause_s=float(duration[kind.is_in(["initial-mark", "remark", "cleanup"]).to_numpy()].sum() / len(remarks)),
        scatter=float(-np.log(np.clip(freed / max(garbage, 1), 0.01, 0.97)) / crowding(live.sum(), garbage)),
    )
