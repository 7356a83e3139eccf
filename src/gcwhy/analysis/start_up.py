"""When a JVM's start-up ends. Until then it loads classes and fills caches, which looks like a leak and is none."""

import numpy as np

from gcwhy.analysis.columns import per_run, work_done
from gcwhy.hotspot import causes
from gcwhy.model import Run
from gcwhy.model.arrays import Arrays
from gcwhy.units import M

_NEAR_START_S = 60  # a log with no header that begins at this uptime still shows the start
_LONGEST_LOADING_S = 600
_PLAIN_S, _PLAIN_SHARE = 60, 0.1  # a start that shows no class loading: a minute, or a tenth of a short run
_FEWEST_CLASS_BYTES = 16 * M  # the JDK's own classes and a small program's take less
_LOADED = 0.9  # of the class metadata in use after the longest loading
_PAST_THRESHOLD = 1.5  # loading goes on for a while after the last collection that it set off


@per_run
def start_up_end(run: Run) -> float | None:
    """None where the log does not show the JVM's start, or has no clock."""
    if run.start is None or run.end is None:
        return None
    if not run.from_start and not (run.clock == "uptime" and run.start <= _NEAR_START_S):
        return None
    ends = [min(_PLAIN_S, run.start + _PLAIN_SHARE * (run.end - run.start))]
    if run.arrays.heap.height:
        work = work_done(run)
        ends[0] = np.fmin(ends[0], run.arrays.heap["time"][np.searchsorted(work, _PLAIN_SHARE * work[-1])])
    if (loaded := _classes_loaded(run)) is not None:
        ends.append(loaded)
    return float(min(max(*ends, run.start), run.end))


def is_early(run: Run, time: float) -> bool:
    """In the start-up, or in the first minutes of a far longer run: a server builds its data as requests arrive."""
    started = start_up_end(run)
    return started is not None and time < max(started, min(_LONGEST_LOADING_S, _PLAIN_SHARE * (run.end or 0)))


def _classes_loaded(run: Run) -> float | None:
    pauses, cycles = _early(run.arrays.pauses), _early(run.arrays.cycles)
    used = pauses["metaspace_after_bytes"]
    most = float(np.fmax.reduce(used, initial=0))
    if 0 < most < _FEWEST_CLASS_BYTES:
        return None
    times = pauses["time"][used < _LOADED * most][-1:].tolist()
    for table in (pauses, cycles):
        asked = table["time"][table.text("cause").among(*causes.spellings("metaspace"))]
        if len(asked):
            times.append(_PAST_THRESHOLD * asked[-1])
    return float(max(times)) if times else None


def _early(table: Arrays) -> Arrays:
    time = table["time"]
    return table.take(slice(0 if np.isnan(time).any() else int(np.searchsorted(time, _LONGEST_LOADING_S))))
