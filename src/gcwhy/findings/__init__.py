"""Names what is wrong in a run, root cause first."""

from gcwhy.findings.diagnosis import diagnose, verdict
from gcwhy.findings.finding import SEVERITIES, Advice, Evidence, Finding, Severity, grouped, worst_severity

__all__ = [
    "SEVERITIES",
    "Advice",
    "Evidence",
    "Finding",
    "Severity",
    "diagnose",
    "grouped",
    "verdict",
    "worst_severity",
]
