"""Says of each root cause when it began, what changed then, and whether it goes on."""

from dataclasses import replace

import numpy as np

from gcwhy.analysis.columns import Numbers, known, median
from gcwhy.analysis.timeline import rate_between
from gcwhy.findings import facts
from gcwhy.findings.case import Case
from gcwhy.findings.finding import Finding
from gcwhy.messages import Message

_MARGIN = 0.05  # of the run: this near its start or end is as good as there
_STRAYS = 0.05  # of a trouble's occurrences may come well before it sets in
_WINDOW = 0.1  # of the run, at most: what is compared on either side of the beginning
_RISE = 1.5
_LEAST_PROMOTION, _LEAST_OCCUPANCY = 0.02, 0.1  # of the heap
_AT_ONCE_S = 10


def with_course(case: Case, finding: Finding) -> Finding:
    times, start, end = finding.times, case.run.start, case.run.end
    if times is None or not len(times) or start is None or end is None or not case.span_s:
        return finding
    margin = _MARGIN * (end - start)
    times = times[_onset(times, margin) :]
    if len(times) == 2 and times[1] - times[0] < min(_AT_ONCE_S, margin):
        times = times[:1]  # such as a failure and the full collection after it
    # A trouble that recurs is not over until it has stayed away for longer than it used to.
    rest = min(float(np.diff(times).max(initial=0)), (end - start) / 3)
    last = max(float(times[-1]), finding.end_s or 0)
    ongoing = end - last <= (max(_RISE * rest, margin) if len(times) > 2 else margin / 5)
    if finding.severity == "info" or finding.caused_by:
        return replace(finding, ongoing=ongoing)

    early = times[0] <= start + max(margin, rest if len(times) > 2 else 0)
    starting = case.started_s is not None and times[0] <= case.started_s
    # The load has no bearing on a collection that somebody asked for.
    asked = isinstance(finding.facts, facts.ExplicitCalls | facts.HeapDumps)
    change = None if asked or starting or (early and len(times) > 1) else _change(case, float(times[0]), start, end)
    if len(times) == 1:
        parts = [Message("episodes.once", at=_at(case, times[0])), change]
    elif early and ongoing:
        parts = [Message("episodes.throughout")]
    else:
        began = Message("episodes.began.start-up") if starting else Message("episodes.began", at=_at(case, times[0]))
        parts = [began, change, Message("episodes.goes_on") if ongoing else _ending(case, last, margin)]
    course, *others = filter(None, parts)
    for part in others:
        course = Message("episodes.joined", first=course, second=part)
    return replace(finding, ongoing=ongoing, course=course)


def _onset(times: Numbers, margin: float) -> int:
    """The first occurrence after the last long rest that follows only a few strays."""
    rests = np.diff(times[: int(_STRAYS * len(times)) + 1])
    return int(np.flatnonzero(rests > margin).max(initial=-1)) + 1


def _at(case: Case, time: float) -> Message:
    clock, after = case.run.wall_clock(float(time)), max(float(time) - (case.run.start or 0), 0)
    return Message("episodes.at.clock", clock=clock, after=after) if clock else Message("episodes.at", after=after)


def _ending(case: Case, last: float, margin: float) -> Message:
    working = [episode for episode in case.summary.episodes if episode.kind != "idle" and episode.end_s > last + margin]
    idle = any(episode.kind == "idle" and episode.end_s > last for episode in case.summary.episodes)
    return Message("episodes.ended.idle" if idle and not working else "episodes.ended", at=_at(case, last))


def _change(case: Case, onset: float, start: float, end: float) -> Message | None:
    """What was clearly higher around the beginning than before it. None where too little lies before."""
    width = min(_WINDOW * (end - start), (onset - max(case.started_s or start, start)) / 1.25)
    edges = np.array([onset - 1.25 * width, onset - width / 4, min(onset + width / 4, end)])
    first, middle, last = case.tables.heap["time"].searchsorted(edges)
    if width <= 0 or middle - first < 3 or last - middle < 2:
        return None
    allocation, promotion = (rate_between(case.run, name, edges) for name in ("allocated_bytes", "promoted_bytes"))
    heap = case.summary.heap_limit_bytes or 0
    if allocation[1] >= _RISE * allocation[0]:
        return Message("episodes.changed.allocation", before=allocation[0], after=allocation[1])
    if promotion[1] >= max(_RISE * promotion[0], _LEAST_PROMOTION * heap / (edges[2] - edges[1])):
        return Message("episodes.changed.promotion", before=promotion[0], after=promotion[1])
    left = case.tables.heap["after_bytes"]
    before, after = median(left[first:middle]), median(left[middle:last])
    # The top of a sawtooth that the heap has been through before is no change.
    unseen = after and after > known(left[:middle]).max(initial=0)
    if before and after and unseen and after - before >= _LEAST_OCCUPANCY * heap:
        return Message("episodes.changed.occupancy", before=before, after=after)
    if np.isnan(allocation).any():
        return None
    return Message("episodes.changed.load_level" if np.isnan(promotion).any() else "episodes.changed.nothing")
