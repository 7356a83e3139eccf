"""Three steps: the rules find troubles, the ranking orders them, and each gets its advice."""

import numpy as np

from gcwhy.analysis import summarize
from gcwhy.analysis.columns import per_run
from gcwhy.findings.case import Case
from gcwhy.findings.course import with_course
from gcwhy.findings.finding import SEVERITIES, Finding, worst_severity
from gcwhy.findings.plan import advise
from gcwhy.findings.ranking import ranked
from gcwhy.findings.rules import FALLBACKS, RULES
from gcwhy.findings.thresholds import Thresholds
from gcwhy.messages import Message
from gcwhy.model import Omission, Run
lazy from gcwhy.findings.sites import with_sites

_LONG_SILENCE_S = 600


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
        explained = case.none
        for finding in found:
            if finding.severity != "info" and finding.pauses is not None:
                explained = explained | finding.pauses
        found += [finding for rule in FALLBACKS if (finding := rule(case, explained))]
        if run.recording or run.dumps:
            found = with_sites(case, found)
        found = [with_course(case, finding) for finding in ranked(case, found)]
    return advise(case, found)


def verdict(run: Run) -> Message:
    """One line: the worst root cause, or that there is none."""
    if alarms := [finding for finding in diagnose(run) if finding.severity != "info"]:
        return Message("findings.verdict", title=alarms[0].title, summary=alarms[0].summary)
    if omission := _doubt(run):
        return Message("findings.incomplete", reason=omission.message)
    if share := _unexplained_share(run):
        return Message("findings.no_cause", share=share)
    if not can_be_judged(run):
        return Message("findings.too_little")
    summary = summarize(run)
    if summary.throughput is None or summary.pauses is None or summary.pauses.max_s is None:
        return Message("findings.healthy")
    if any(finding.id == "leak-undecided" for finding in diagnose(run)):
        return Message("findings.healthy_so_far", share=1 - summary.throughput)
    busy = 1 - summary.throughput >= Thresholds().overhead_share / 2
    key = "findings.healthy_busy" if busy else "findings.healthy_figures"
    return Message(key, share=1 - summary.throughput, longest=summary.pauses.max_s)


def can_be_judged(run: Run) -> bool:
    """The log is whole, and has enough collections or a long enough run without them, for silence to mean health."""
    if run.format.counters_only or _doubt(run) or _unexplained_share(run):
        return False
    enough = max(run.arrays.heap.height, run.arrays.pauses.height // 4) >= Thresholds().fewest_collections
    return enough or (run.duration_s or 0) >= _LONG_SILENCE_S


def _unexplained_share(run: Run) -> float | None:
    """The share of the time in pauses, where it is too large to call healthy and yet no rule raised an alarm."""
    throughput = summarize(run).throughput
    if throughput is None or 1 - throughput < Thresholds().overhead_share:
        return None
    return 1 - throughput if all(finding.severity == "info" for finding in diagnose(run)) else None


def _doubt(run: Run) -> Omission | None:
    """Something that may hide trouble. A log that is still being written often ends inside a short pause."""
    return next((each for each in run.omissions if each.kind != "unfinished" or each.pause_kind == "full"), None)


def trouble(run: Run) -> tuple[int, bool, float]:
    """A key that sorts the worst run first."""
    severity = SEVERITIES.index(worst_severity(diagnose(run)) or "info")
    pauses = summarize(run).pauses
    return severity, not can_be_judged(run), -(pauses.total_s if pauses else 0)
