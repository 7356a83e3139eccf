"""Puts each symptom under its root cause, and the worst root cause first."""

from collections.abc import Iterable
from dataclasses import replace

from gcwhy.findings.finding import SEVERITIES, Finding, worst_severity

# Where two findings suspect each other, the one that stands earlier here is the symptom. It also settles ties.
_PRECEDENCE = """
    leak leak-undecided heap-too-small metaspace out-of-memory explicit-gc heap-dump humongous-allocation
    evacuation-failure concurrent-mode-failure promotion-failure premature-promotion allocation-stall degenerated-gc
    futile-cycles gc-locker heap-resizing swapping cpu-starvation blocked-gc-threads slow-safepoint non-gc-safepoints
    dominant-phase full-gc long-pauses gc-overhead heap-oversized flags thin-log
""".split()  # noqa: SIM905
# These end the JVM sooner or later, so they lead whatever they have cost so far.
_FATAL = ("leak", "out-of-memory")


def ranked(findings: Iterable[Finding]) -> list[Finding]:
    """Root causes, the worst first, each followed by its symptoms."""
    found = sorted(findings, key=lambda finding: _PRECEDENCE.index(finding.id))
    alarms = {finding.id: finding for finding in found if finding.severity != "info" and finding.can_cause}
    causes: dict[str, str] = {}

    def root(name: str) -> str:
        return root(causes[name]) if name in causes else name

    for finding in found:
        suspects = (name for name in finding.suspects if name in alarms and _overlap(finding, alarms[name]))
        if cause := next((name for name in suspects if root(name) != finding.id), None):
            causes[finding.id] = cause

    families = []
    for head in (finding for finding in found if finding.id not in causes):
        symptoms = [
            replace(other, caused_by=head.id) for other in found if other is not head and root(other.id) == head.id
        ]
        symptoms.sort(key=lambda symptom: SEVERITIES.index(symptom.severity))
        severity = worst_severity([head, *symptoms]) or head.severity
        families.append([replace(head, severity=severity, symptoms=tuple(other.id for other in symptoms)), *symptoms])

    def rank(family: list[Finding]) -> tuple[int, bool, float]:
        cost = max(finding.cost_s or 0 for finding in family)
        return SEVERITIES.index(family[0].severity), family[0].id not in _FATAL, -cost

    return [finding for family in sorted(families, key=rank) for finding in family]


def _overlap(one: Finding, other: Finding) -> bool:
    if one.start_s is None or one.end_s is None or other.start_s is None or other.end_s is None:
        return True
    slack = 0.1 * max(one.end_s - one.start_s, other.end_s - other.start_s) + 1
    return one.start_s <= other.end_s + slack and other.start_s <= one.end_s + slack
