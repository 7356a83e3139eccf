"""Runs as the API hands them out: the tables of `model.Run`, with their summary and findings at hand."""

from collections.abc import Sequence
from dataclasses import fields

from gcwhy import reading
from gcwhy.analysis import Summary, summarize
from gcwhy.findings import Finding, diagnose
from gcwhy.findings.plan import Plan, plan_for
from gcwhy.model import Run
from gcwhy.reading import Path
from gcwhy.sources import Progress, Warn


class DiagnosedRun(Run):
    """Known to users as `gcwhy.Run`. Each property is worked out once, on first use."""

    @classmethod
    def of(cls, run: Run) -> DiagnosedRun:
        return run if isinstance(run, cls) else cls(**{field.name: getattr(run, field.name) for field in fields(run)})

    @property
    def summary(self) -> Summary:
        return summarize(self)

    @property
    def findings(self) -> list[Finding]:
        return diagnose(self)

    @property
    def plan(self) -> Plan | None:
        return plan_for(self.findings)


def read(
    *paths: Path | Sequence[Path],
    keep_text: bool = False,
    printouts: bool = True,
    phases: str | None = None,
    fragments: bool = False,
    progress: Progress | None = None,
    warn: Warn | None = None,
) -> list[DiagnosedRun]:
    """The JVM runs in files, folders or archives; `-` is standard input. There is always at least one.

    `keep_text` keeps a long log's lines, compressed, for `Run.excerpt`. Without `printouts`, that table has only the
    one at exit, which is quicker for PrintHeapAtGC. With `phases`, a regular expression, a large log's phases
    whose names do not match may be left out. With `fragments`, a few lines of a record make a run too.
    """
    runs = reading.read(
        *paths,
        keep_text=keep_text,
        printouts=printouts,
        phases=phases,
        fragments=fragments,
        progress=progress,
        warn=warn,
    )
    return [DiagnosedRun.of(run) for run in runs]
