"""What to do about the findings: advice for each, and one plan for the run.

An adviser (heap.py, classes.py, collector.py, pauses.py, host.py) turns a finding's facts into advice. None of them
sizes the heap. They ask for `Room`, and sizing.py answers all of a run's requests at once. advising.py then drops what
this JVM would refuse, or what contradicts earlier advice. The advice that is still a `Cure` makes up the plan.
"""

from collections.abc import Iterable
from dataclasses import dataclass

from gcwhy.findings.case import Case
from gcwhy.findings.finding import Advice, Finding
from gcwhy.hotspot.flags import Flags
lazy from gcwhy.findings.plan.advising import advised


class Cure(Advice):
    """Flags that act on the cause. Other advice is an alternative, a way to learn more, or a change to the program."""


@dataclass(frozen=True)
class Plan:
    """The one change of flags to make next. `remove` holds flags' beginnings; `flags` go after those that remain."""

    flags: tuple[str, ...]
    remove: tuple[str, ...]
    steps: tuple[Advice, ...]
    """Its parts, each with its reason."""

    def applied(self, flags: Flags) -> Flags:
        return flags.without(self.remove).merged(Flags.parse(self.flags))


def advise(case: Case, findings: list[Finding]) -> list[Finding]:
    """The same ranked findings, with their advice."""
    if not findings:
        return findings
    return advised(case, findings)


def plan_for(findings: Iterable[Finding]) -> Plan | None:
    """None where no flags would help."""
    steps = tuple(dict.fromkeys(advice for each in findings for advice in each.advice if isinstance(advice, Cure)))
    if not steps:
        return None
    flags = dict.fromkeys(flag for step in steps for flag in step.flags)
    return Plan(tuple(flags), tuple(dict.fromkeys(start for step in steps for start in step.remove)), steps)
