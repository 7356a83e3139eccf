"""One phase other than copying live objects takes much of the long pauses."""

import re

import numpy as np

from gcwhy.analysis.columns import Numbers
from gcwhy.findings import facts
from gcwhy.findings.case import Case
from gcwhy.findings.finding import Finding
from gcwhy.messages import Message
from gcwhy.model.arrays import Arrays

# Phase names are an open set, so a family is known by its words.
_FAMILIES = {
    "references": r"ref(erence)?[ -]proc|weak refs|^(soft|weak|final|phantom)reference|notify (soft|and keep|phantom)",
    "remembered": r"^(update|scan) rs|(merge|scan) heap roots",
    "roots": r"ext root scanning|code root",
    "unloading": r"unloading|scrub",
    "rescan": r"^rescan",
}
JUDGED_PHASES = "|".join(_FAMILIES.values())
"""No finding needs any other, and most lines of a G1 log are phases."""


def _time_in(case: Case, family: Arrays) -> Numbers:
    """Per pause. Phases of one family nest, so only its outermost count."""
    rows = (family["pause"] - case["number"][0]).astype(np.intp)
    outermost = np.full(case.tables.pauses.height, np.inf)
    np.minimum.at(outermost, rows, family["depth"])
    spent = np.bincount(rows, np.where(family["depth"] == outermost[rows], family["duration_s"], 0), len(outermost))
    return np.minimum(spent, case["duration_s"])


def time_by_family(case: Case) -> dict[str, Numbers]:
    """What each pause spent in each family of phases, where that is more than a trifle."""
    phases = case.tables.phases
    long = phases.take(phases["duration_s"] >= case.limits.dominant_phase_s / 10)
    if not long.height:
        return {}
    members = {family: long.text("name").test(re.compile(words, re.I).search) for family, words in _FAMILIES.items()}
    return {family: _time_in(case, long.take(rows)) for family, rows in members.items() if rows.any()}


def dominant_phase(case: Case) -> Finding | None:
    limits, duration = case.limits, case["duration_s"]
    if not case.summary.pauses or (case.summary.pauses.max_s or 0) < limits.dominant_phase_s:
        return None
    held_up = case.none if case.cpu is None else case.cpu < limits.starved_cpu * duration
    found = []
    for family, spent in time_by_family(case).items():
        # Rescanning is what a remark is for, so it only counts where it is long.
        least = limits.long_pause_s / 2 if family == "rescan" else limits.dominant_phase_s
        pauses = (spent >= least) & (spent >= limits.dominant_share * duration) & ~(case.full | case.failed | held_up)
        found.append((float(spent[pauses].sum()), family, pauses, spent))
    if not found:
        return None
    cost, family, pauses, spent = max(found, key=lambda item: item[0])
    severity = case.grade(pauses)
    if not cost or (severity == "info" and cost < 0.1 * case.summary.pauses.total_s):
        return None
    phase, row = Message(f"findings_collector.phase.{family}"), case.worst(pauses, spent)
    summary = Message("findings_collector.phase", phase=phase, share=cost / case.cost(pauses), count=int(pauses.sum()))
    text = Message("findings_collector.phase.worst", share=spent[row] / duration[row], longest=duration[row])
    evidence, suspects = [case.at_pause(row, text)], ("futile-cycles", "pause-growth")
    return case.report(
        "dominant-phase",
        severity,
        summary,
        evidence,
        facts.DominantPhase(family),
        pauses=pauses,
        cost_s=cost,
        suspects=suspects,
    )
