"""Runs the rules, and puts each symptom under its root cause."""

from dataclasses import replace

import numpy as np

from gcwhy.analysis import summarize
from gcwhy.analysis.columns import per_run
from gcwhy.findings.case import Case
from gcwhy.findings.finding import SEVERITIES, Advice, Finding, worst_severity
from gcwhy.findings.rules import RULES
from gcwhy.findings.thresholds import Thresholds
from gcwhy.messages import Message
from gcwhy.model import Run

# These end the JVM sooner or later, so they lead whatever they have cost so far.
_FATAL = ("leak", "out-of-memory")
_EVERY_VM = ("-Xmx", "-Xms", "-Xmn")


def diagnose(run: Run, thresholds: Thresholds | None = None) -> list[Finding]:
    """Root causes, the worst first, each followed by its symptoms."""
    return _judge(run, thresholds) if thresholds else _usual_findings(run)


@per_run
def _usual_findings(run: Run) -> list[Finding]:
    return _judge(run, Thresholds())


def _judge(run: Run, thresholds: Thresholds) -> list[Finding]:
    case = Case(run, thresholds)
    # A capacity of 0 makes a share infinite, and rules drop that as they drop NaN.
    with np.errstate(divide="ignore", invalid="ignore"):
        found = [finding for rule in RULES if (finding := rule(case))]
    if run.setup.vm != "hotspot":
        found = [replace(finding, advice=tuple(filter(_suits_any_vm, finding.advice))) for finding in found]
    return _arranged(found)


def verdict(run: Run) -> Message:
    """One line: the worst root cause, or that there is none."""
    if alarms := [finding for finding in diagnose(run) if finding.severity != "info"]:
        return Message("findings.verdict", title=alarms[0].title, summary=alarms[0].summary)
    if not can_be_judged(run):
        return Message("findings.too_little")
    pauses, throughput = summarize(run).pauses, summarize(run).throughput
    if throughput is None or pauses is None or pauses.max_s is None:
        return Message("findings.healthy")
    return Message("findings.healthy_figures", share=1 - throughput, longest=pauses.max_s)


def can_be_judged(run: Run) -> bool:
    """There are enough collections, or there is a long enough run without them, for silence to mean health."""
    if run.dialect == "jstat":
        return False
    enough = max(run.heap.height, run.pauses.height // 4) >= Thresholds().fewest_collections
    return enough or (run.duration_s or 0) >= 600


def trouble(run: Run) -> tuple[int, bool, float]:
    """A key that sorts the worst run first."""
    severity = SEVERITIES.index(worst_severity(diagnose(run)) or "info")
    pauses = summarize(run).pauses
    return severity, not can_be_judged(run), -(pauses.total_s if pauses else 0)


def _suits_any_vm(advice: Advice) -> bool:
    return not advice.command and all(flag.startswith(_EVERY_VM) for flag in advice.flags + advice.remove)


def _overlap(one: Finding, other: Finding) -> bool:
    if one.start_s is None or one.end_s is None or other.start_s is None or other.end_s is None:
        return True
    slack = 0.1 * max(one.end_s - one.start_s, other.end_s - other.start_s) + 1
    return one.start_s <= other.end_s + slack and other.start_s <= one.end_s + slack


def _arranged(found: list[Finding]) -> list[Finding]:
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
