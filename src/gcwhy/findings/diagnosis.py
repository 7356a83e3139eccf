"""Runs the rules, and puts each symptom under its root cause."""

from gcwhy.findings.finding import Advice, Evidence, Finding
from gcwhy.messages import Message
from gcwhy.model import Run


def diagnose(run: Run) -> list[Finding]:
    """Root causes, the worst first, each followed by its symptoms."""
    errors = run.notices.filter(run.notices["kind"] == "out-of-memory")
    if not errors.height:
        return []
    time, summary = errors["time"][0], Message("findings.oom.thrown", count=errors.height)
    evidence = Evidence(summary, time, time, errors["file"][0], errors["line"][0])
    advice = Advice(Message("findings.oom.dump"), ("-XX:+HeapDumpOnOutOfMemoryError",))
    return [Finding("out-of-memory", "critical", summary, (evidence,), (advice,), None, time, time)]


def verdict(run: Run) -> Message:
    """One line: the worst root cause, or that there is none."""
    alarms = [finding for finding in run.findings if finding.severity != "info"]
    return alarms[0].summary if alarms else Message("findings.healthy")
