"""What a log shows, in the terms that a prediction uses."""

import numpy as np

from gcwhy.analysis import heap_limit, live_set, percentile
from gcwhy.analysis.columns import known, median, numbers, total
from gcwhy.analysis.cpu import gc_cpu
from gcwhy.model import Run
from gcwhy.prediction.history import YOUNG_KINDS
from gcwhy.prediction.results import Figures


def figures_of(run: Run) -> Figures:
    kind, duration = run.pauses["kind"], run.pauses["duration_s"]
    is_young, printed = kind.is_in(YOUNG_KINDS), run.prints_pauses
    young, full = numbers(duration.filter(is_young)), numbers(duration.filter(kind == "full"))
    paused, cpu, live = float(duration.sum()), gc_cpu(run), live_set(run)
    young_bytes = median(numbers(run.pauses["young_capacity_bytes"].filter(is_young)))
    return Figures(
        heap_bytes=heap_limit(run),
        young_bytes=int(young_bytes) if young_bytes else None,
        young_pauses=len(young) if printed else None,
        full_pauses=len(full) if printed else None,
        failed_pauses=run.pauses["failure"].filter(is_young).count() if printed else None,
        total_pause_s=paused if printed else None,
        typical_pause_s=percentile(np.sort(known(young)), 0.5) if len(young) else None,
        full_pause_s=float(full.mean()) if len(full) else None,
        throughput=max(0, 1 - paused / run.duration_s) if run.duration_s and printed else None,
        stall_s=float(run.stalls["duration_s"].sum()) if run.traits.stalls else None,
        gc_cpu_s=cpu.total_s if cpu else None,
        promoted_bytes=total(run.pauses["promoted_bytes"]),
        live_bytes=live.value if live else None,
    )
