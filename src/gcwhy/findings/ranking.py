"""Puts each symptom under its root cause, and first the root cause that an expert would name first."""

import math
from collections.abc import Iterable
from dataclasses import replace

import numpy as np

from gcwhy.analysis.columns import or_zero
from gcwhy.findings import facts
from gcwhy.findings.case import Case
from gcwhy.findings.finding import SEVERITIES, Finding, worst_severity

# Where two findings suspect each other, the one that stands earlier here is the symptom. It also settles ties.
PRECEDENCE = """
    leak leak-undecided heap-too-small metaspace code-cache native-memory out-of-memory crash killed never-started
    unfinished-pause explicit-gc heap-dump humongous-allocation evacuation-failure concurrent-mode-failure
    promotion-failure premature-promotion preventive-gc allocation-stall degenerated-gc futile-cycles gc-locker
    heap-resizing swapping kernel-time cpu-starvation blocked-gc-threads slow-safepoint non-gc-safepoints
    dominant-phase pause-growth single-threaded-gc pause-goal full-gc long-pauses gc-overhead incremental-cms
    heap-oversized flags thin-log
""".split()  # noqa: SIM905
HOST = ("swapping", "cpu-starvation", "blocked-gc-threads", "kernel-time")
"""The machine held the JVM up."""
# These explain only their own pauses: one hiccup of the machine does not explain a day of long pauses around it.
_LOCAL = (*HOST, "promotion-failure", "dominant-phase", "futile-cycles", "heap-resizing")
# These do not say why the pauses happen, so a finding that does is more use.
_NO_CAUSE = ("single-threaded-gc", "full-gc", "long-pauses", "gc-overhead")
_DEATHS = ("out-of-memory", "native-memory", "crash", "killed", "never-started")
_FEW_DUMPS = 10
_FELT_PAUSE_S = 0.5  # a pause of this length counts double


def ranked(case: Case, findings: Iterable[Finding]) -> list[Finding]:
    """Root causes, the worst first, each followed by its symptoms."""
    found = sorted(findings, key=lambda finding: PRECEDENCE.index(finding.id))
    roots = _roots(found)
    families = [
        _family(case, head, [other for other in found if other is not head and roots[other.id] == head.id])
        for head in found
        if roots[head.id] == head.id
    ]
    families.sort(key=lambda family: (SEVERITIES.index(family[0].severity), _urgency(family), -_harm(case, family)))
    return [finding for family in families for finding in family]


def _roots(found: list[Finding]) -> dict[str, str]:
    """For each id, that of its root cause, which may be its own."""
    alarms = {finding.id: finding for finding in found if finding.severity != "info" and finding.can_cause}
    causes: dict[str, str] = {}

    def root(name: str) -> str:
        return root(causes[name]) if name in causes else name

    for finding in found:
        suspects = (name for name in finding.suspects if name in alarms and _explains(alarms[name], finding))
        if cause := next((name for name in suspects if root(name) != finding.id), None):
            causes[finding.id] = cause
    return {finding.id: root(finding.id) for finding in found}


def _explains(cause: Finding, symptom: Finding) -> bool:
    if cause.id in _LOCAL and (cause.cost_s or 0) < (symptom.cost_s or 0) / 2:
        return False
    if cause.id == "dominant-phase" and cause.pauses is not None and symptom.pauses is not None:
        return bool((cause.pauses & symptom.pauses).any())  # a slow remark does not explain a slow initial mark
    if cause.start_s is None or cause.end_s is None or symptom.start_s is None or symptom.end_s is None:
        return True
    slack = 0.1 * max(cause.end_s - cause.start_s, symptom.end_s - symptom.start_s) + 1
    return cause.start_s <= symptom.end_s + slack and symptom.start_s <= cause.end_s + slack


def _family(case: Case, head: Finding, symptoms: list[Finding]) -> list[Finding]:
    if not symptoms:
        return [head]
    symptoms.sort(key=lambda symptom: SEVERITIES.index(symptom.severity))
    root = replace(
        head,
        severity=worst_severity([head, *symptoms]) or head.severity,
        cost_s=_joint_cost(case, [head, *symptoms]),
        symptoms=tuple(symptom.id for symptom in symptoms),
    )
    return [root, *(replace(symptom, caused_by=head.id) for symptom in symptoms)]


def _joint_cost(case: Case, family: list[Finding]) -> float | None:
    """Each pause counts once, however many findings account for it."""
    costs = [finding.cost_s for finding in family if finding.cost_s is not None]
    total, counted = 0.0, case.none
    for finding in family:
        pauses = case.none if finding.pauses is None else finding.pauses
        total += max((finding.cost_s or 0) - case.cost(pauses & counted), 0)
        counted = counted | pauses
    return round(max(total, *costs), 9) if costs else None


def _urgency(family: list[Finding]) -> int:
    """Within a severity: what has ended the JVM or surely will, then a host on which no tuning helps, then the rest.

    A few heap dumps come last: somebody was looking into another trouble.
    """
    head = family[0]
    if any(finding.id in _DEATHS for finding in family) or (isinstance(head.facts, facts.Leak) and head.facts.sure):
        return 0
    if head.id == "heap-dump" and head.times is not None and len(head.times) <= _FEW_DUMPS:
        return 3
    return 1 if head.id == "swapping" else 2


def _harm(case: Case, family: list[Finding]) -> float:
    """The cost, weighed by the length of its pauses. Users feel one long stop more than many short ones."""
    cost = family[0].cost_s or 0
    if family[0].id in _NO_CAUSE:
        cost /= 2
    masks = [finding.pauses for finding in family if finding.pauses is not None]
    durations = or_zero(case["duration_s"][np.logical_or.reduce(masks)]) if masks else np.empty(0)
    if durations.sum():
        usual = float((durations**2).sum() / durations.sum())
    else:
        usual = cost / max(0 if family[0].times is None else len(family[0].times), 1)
    return cost * (1 + math.sqrt(usual / _FELT_PAUSE_S))
