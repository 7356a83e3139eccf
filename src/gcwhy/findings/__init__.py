"""Names what is wrong in a run, root cause first."""

from gcwhy.findings.diagnosis import can_be_judged, diagnose, trouble, verdict
from gcwhy.findings.finding import SEVERITIES, Advice, Evidence, Finding, Severity, grouped, worst_severity
from gcwhy.findings.rules.phases import JUDGED_PHASES
from gcwhy.findings.thresholds import Thresholds

__all__ = [
    "JUDGED_PHASES",
    "SEVERITIES",
    "Advice",
    "Evidence",
    "Finding",
    "Severity",
    "Thresholds",
    "can_be_judged",
    "diagnose",
    "grouped",
    "trouble",
    "verdict",
    "worst_severity",
]
