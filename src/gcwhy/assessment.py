"""The result of `analyze`, which feeds the terminal and the JSON alike."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from gcwhy.analysis import Summary
from gcwhy.diagnosed import DiagnosedRun
from gcwhy.errors import UsageError
from gcwhy.findings import Finding, can_be_judged, trouble, verdict
from gcwhy.findings.plan import Plan
from gcwhy.findings.plan.known import with_flags
from gcwhy.messages import Message
from gcwhy.options import size_given
lazy from gcwhy.analysis.histograms import ClassGrowth, growing_classes
lazy from gcwhy.analysis.native import NativeMemory, native_memory
lazy from gcwhy.analysis.sites import Site, allocation_sites
lazy from gcwhy.model.recording import Crash

# A dataclass evaluates its annotations, which would load these modules. An alias puts that off.
type _Sites = tuple[Site, ...]
type _Growth = tuple[ClassGrowth, ...]
type _NativeMemory = NativeMemory | None
type _Crash = Crash | None


@dataclass(frozen=True)
class Assessment:
    """One run, judged."""

    summary: Summary = field(metadata={"inline": True})
    verdict: Message
    findings: tuple[Finding, ...]
    """Root cause first."""
    plan: Plan | None
    """The one change of flags to make next. None where no flags would help."""
    allocation_sites: _Sites
    growing_classes: _Growth
    native_memory: _NativeMemory
    crash: _Crash
    """These four come from a recording, class histograms, native memory tracking and a crash file."""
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
    sites: tuple[Site, ...] = ()
    classes: tuple[ClassGrowth, ...] = ()
    memory = None
    if run.recording or run.dumps:  # A plain log is spared these imports.
        sites, classes, memory = allocation_sites(run), growing_classes(run), native_memory(run)
    crash = run.dumps.crash if run.dumps else None
    return Assessment(
        run.summary, verdict(run), tuple(run.findings), run.plan, sites, classes, memory, crash, number, run
    )


def analyze(
    runs: Sequence[DiagnosedRun], *, was: str = "", memory_limit: str | int | None = None, only: int | None = None
) -> Analysis:
    """Judges every run, or `only` the one of that number.

    `was` gives the JVM's flags and `memory_limit` its container's limit, for a log that does not show them.
    """
    if only is not None and not 1 <= only <= len(runs):
        raise UsageError(Message("analyze.no_such_run", number=only, count=len(runs)))
    runs = with_flags(runs, was) if was else runs
    if limit := size_given(memory_limit):
        runs = [replace(run, setup=replace(run.setup, memory_bytes=limit)) for run in runs]
    return Analysis(tuple(assess(run, number) for number, run in enumerate(runs, 1) if only in (None, number)))
