"""The result of `analyze`, which feeds the terminal and the JSON alike."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from gcwhy.analysis import Summary
from gcwhy.diagnosed import DiagnosedRun
from gcwhy.errors import UsageError
from gcwhy.findings import Finding, can_be_judged, trouble, verdict
from gcwhy.messages import Message


@dataclass(frozen=True)
class Assessment:
    """One run, judged."""

    summary: Summary = field(metadata={"inline": True})
    verdict: Message
    findings: tuple[Finding, ...]
    """Root cause first."""
    number: int = field(repr=False)
    """Its place among the runs of the input, from 1."""
    run: DiagnosedRun = field(repr=False)

    @property
    def alarms(self) -> list[Finding]:
        return [finding for finding in self.findings if finding.severity != "info"]

    @property
    def healthy(self) -> bool:
        """Nothing is wrong, and the log holds enough to show it."""
        return not self.alarms and can_be_judged(self.run)


@dataclass(frozen=True)
class Analysis:
    runs: tuple[Assessment, ...]
    """In the order of the input."""

    @property
    def worst_first(self) -> list[Assessment]:
        return sorted(self.runs, key=lambda each: trouble(each.run))


def assess(run: DiagnosedRun, number: int = 1) -> Assessment:
    return Assessment(run.summary, verdict(run), tuple(run.findings), number, run)


def analyze(runs: Sequence[DiagnosedRun], *, only: int | None = None) -> Analysis:
    """Judges every run, or `only` the one of that number."""
    if only is not None and not 1 <= only <= len(runs):
        raise UsageError(Message("analyze.no_such_run", number=only, count=len(runs)))
    return Analysis(tuple(assess(run, number) for number, run in enumerate(runs, 1) if only in (None, number)))
