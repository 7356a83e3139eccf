"""Young pauses that miss G1's goal, grow for no visible reason, or come before eden is full."""

import numpy as np

from gcwhy.analysis.columns import Numbers, Rows, median, thinned
from gcwhy.findings import facts
from gcwhy.findings.case import Case, at_least
from gcwhy.findings.finding import Evidence, Finding
from gcwhy.findings.plan.known import known_flags
from gcwhy.findings.ranking import HOST
from gcwhy.findings.rules.phases import time_by_family
from gcwhy.hotspot.causes import G1_PREVENTIVE
from gcwhy.messages import Message

_FEWEST = 10
_TOLERANCE = 1.1  # G1 aims at its goal, so it often passes it by a little
_BLOCKS = 12
_LEVEL = 1.5


def pause_goal(case: Case) -> Finding | None:
    if not case.run.traits.pause_goal or case.summary.pauses is None or case.young.sum() < _FEWEST:
        return None
    # A log that states no flags is held against the default.
    flags = known_flags(case.run)
    goal = flags.number("MaxGCPauseMillis") / 1000
    judged = case.young & ~case.requested
    missed = judged & (case["duration_s"] > _TOLERANCE * goal)
    if (missed & ~case.failed).sum() < max(_FEWEST, case.limits.missed_goal_share * judged.sum()):
        return None
    missed = judged & (case["duration_s"] > goal)
    usual = median(case["duration_s"][missed]) or goal
    key = "findings_collector.goal" if case.run.setup.flags else "findings_collector.goal.default"
    summary = Message(key, count=int(missed.sum()), all=int(judged.sum()), goal=goal, usual=usual)
    return case.report(
        "pause-goal",
        at_least(case.grade(missed)),
        summary,
        [case.longest_pause(missed)],
        facts.PauseGoal(goal, usual, case.young_size),
        pauses=missed,
        suspects=(*HOST, "leak", "heap-too-small", "dominant-phase", "pause-growth", "single-threaded-gc"),
    )


def _medians(values: Numbers, blocks: Rows) -> Numbers:
    return np.sort(values[blocks], axis=1)[:, blocks.shape[1] // 2]


def _climbing_blocks(case: Case, rows: Rows) -> Rows | None:
    """The pauses in blocks of rising length: in the log's order, or by how long ago old was last collected."""
    marks = np.append(0, np.flatnonzero(case.full | case.having("kind", "remark")))
    age = rows - marks[marks.searchsorted(rows, side="right") - 1]
    for order in (rows, rows[np.argsort(age, kind="stable")]):
        blocks = order[: len(order) // _BLOCKS * _BLOCKS].reshape(_BLOCKS, -1)
        lengths = _medians(case["duration_s"], blocks)
        steady = (np.diff(lengths) > 0).sum() >= _BLOCKS - 2 and lengths[-4] >= _LEVEL * lengths[0]
        if steady and lengths[-1] >= max(case.limits.pause_growth * lengths[0], case.limits.grown_pause_s):
            return blocks
    return None


def pause_growth(case: Case) -> Finding | None:
    """A young pause costs what survives it. One that grows while its survivors do not is paying for roots."""
    if case.summary.pauses is None or (case.summary.pauses.max_s or 0) < case.limits.grown_pause_s:
        return None
    rows = thinned(np.flatnonzero(case.ordinary))
    if len(rows) < 3 * _BLOCKS or (blocks := _climbing_blocks(case, rows)) is None:
        return None
    copied = _medians(case["young_after_bytes"] + case["promoted_bytes"], blocks)
    if np.isnan(copied).any():
        # With no sizes of the generations, what was in eden must do.
        copied = _medians(case["freed_bytes"], blocks)
    if not copied[-1] <= _LEVEL * copied[0]:
        return None
    first, *_, last = _medians(case["duration_s"], blocks).tolist()
    pauses = case.ordinary & (case["duration_s"] >= 2 * first)
    grown = (name for name, spent in time_by_family(case).items() if _medians(spent, blocks)[-1] >= (last - first) / 2)
    family = next(grown, None)
    phase = family and Message("findings_collector.growth.phase", phase=Message(f"findings_collector.phase.{family}"))
    return case.report(
        "pause-growth",
        at_least(case.grade(pauses)) if last >= case.limits.timed_pause_s else "info",
        Message("findings_collector.growth", first=first, last=last),
        [case.longest_pause(pauses), Evidence(phase) if phase else None],
        facts.PauseGrowth(family),
        pauses=pauses,
        cost_s=case.cost(pauses) - first * int(pauses.sum()),
        suspects=(*HOST, "leak", "metaspace"),
    )


def preventive(case: Case) -> Finding | None:
    pauses, young = case.having("cause", G1_PREVENTIVE), int(case.young.sum())
    if (count := int(pauses.sum())) < max(_FEWEST, young / 4):
        return None
    left = median(case["heap_after_bytes"][pauses] / case["heap_capacity_bytes"][pauses])
    summary = Message("findings_collector.preventive", count=count, all=young, share=left)
    return case.report(
        "preventive-gc",
        case.grade(pauses),
        summary,
        [case.longest_pause(pauses)],
        facts.Preventive(),
        pauses=pauses,
        suspects=("leak", "heap-too-small", "humongous-allocation", "evacuation-failure", "premature-promotion"),
    )
