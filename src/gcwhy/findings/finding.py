"""What a rule reports."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal

from gcwhy.analysis.columns import Mask, Numbers
from gcwhy.findings.facts import Facts
from gcwhy.messages import Message
lazy from gcwhy.analysis.sites import Site

# A dataclass evaluates its annotations, which would load that module. An alias puts that off.
type Sites = tuple[Site, ...]

Severity = Literal["critical", "warning", "info"]
SEVERITIES: tuple[Severity, ...] = ("critical", "warning", "info")
"""Worst first."""


@dataclass(frozen=True)
class Evidence:
    """One observation. Times are on the run's axis; `file` and `line` lead to a record that shows it."""

    text: Message
    start_s: float | None = None
    end_s: float | None = None
    file: str | None = None
    line: int | None = None
    numbers: Mapping[str, float] = field(init=False, compare=False)
    """The figures in `text`."""

    def __post_init__(self) -> None:
        figures = {name: value for name, value in self.text.arguments.items() if isinstance(value, int | float)}
        object.__setattr__(self, "numbers", figures)


@dataclass(frozen=True)
class Advice:
    """One thing to do: JVM `flags` to add, flags to `remove`, or a `command` to run."""

    text: Message
    flags: tuple[str, ...] = ()
    remove: tuple[str, ...] = ()
    command: str | None = None


@dataclass(frozen=True)
class Finding:
    id: str
    severity: Severity
    summary: Message
    """One or two sentences with the main figures."""
    evidence: tuple[Evidence, ...] = ()
    advice: tuple[Advice, ...] = ()
    """The best first."""
    cost_s: float | None = None
    """The pause time that it accounts for; for stalls and safepoints, their time. A root cause's includes its
    symptoms'."""
    start_s: float | None = None
    end_s: float | None = None
    """The stretch of the run that shows it."""
    ongoing: bool | None = None
    """Whether it lasts until the log ends. None where the log has no clock, or the finding no time."""
    course: Message | None = None
    """For a root cause that is a warning or worse: when it began, what changed then, and whether it goes on."""
    sites: Sites = ()
    """The code that is most to blame, first. Only a recording shows it."""
    caused_by: str | None = None
    """The id of the root cause, if this is a symptom."""
    symptoms: tuple[str, ...] = ()
    """The ids of the findings that this one causes. They follow it in the list."""
    suspects: tuple[str, ...] = field(default=(), repr=False)
    """The ids of the findings that would explain this one, the likeliest first."""
    can_cause: bool = field(default=True, repr=False)
    """False where it has not yet put the collector under strain, and so explains nothing else."""
    facts: Facts | None = field(default=None, repr=False, compare=False)
    """What its advice rests on."""
    pauses: Mask | None = field(default=None, repr=False, compare=False)
    """The rows of `run.pauses` that it accounts for."""
    times: Numbers | None = field(default=None, repr=False, compare=False)
    """When it showed, in order."""
    title: Message = field(init=False, compare=False)
    """A few words that name the problem."""

    def __post_init__(self) -> None:
        object.__setattr__(self, "title", Message(f"findings.{self.id}"))


def grouped(findings: Sequence[Finding]) -> list[tuple[Finding, list[Finding]]]:
    """Each root cause with its symptoms."""
    roots = [finding for finding in findings if finding.caused_by is None]
    return [(root, [finding for finding in findings if finding.caused_by == root.id]) for root in roots]


def worst_severity(findings: Sequence[Finding]) -> Severity | None:
    return min((finding.severity for finding in findings), key=SEVERITIES.index, default=None)
