"""Links from findings and figures to the charts, and to the pauses that are worth a closer look."""

import numpy as np
import polars as pl

from gcwhy.analysis.columns import or_zero
from gcwhy.diagnosed import DiagnosedRun
from gcwhy.findings import Evidence, Finding, grouped
from gcwhy.render.html.report.axis import Positions
from gcwhy.render.html.report.pauses import row_of
from gcwhy.render.html.report.results import Link, LinkedFinding, Span

# The chart that shows a finding best. Any other finding goes to the pauses, and so does one whose chart is missing.
_CHARTS = {
    "heap": ("leak", "leak-undecided", "heap-too-small", "heap-resizing", "heap-oversized", "out-of-memory"),
    "generations": ("humongous-allocation",),
    "promotion": ("premature-promotion",),
    "paused": ("gc-overhead",),
    "cycles": ("futile-cycles", "incremental-cms"),
    "stalls": ("allocation-stall",),
    "phases": ("dominant-phase",),
    "cpu": ("cpu-starvation", "swapping", "blocked-gc-threads", "kernel-time", "single-threaded-gc"),
    "metaspace": ("metaspace",),
    "safepoints": ("slow-safepoint", "non-gc-safepoints"),
}
_NO_CHART = ("flags", "thin-log", "native-memory", "crash", "killed", "never-started")
_LONGEST = 5


class Links:
    """Pauses are referred to by their row in the run's table."""

    def __init__(self, run: DiagnosedRun, positions: Positions, most_pauses: int) -> None:
        self._run, self._positions = run, positions
        quoted = [evidence for finding in run.findings for evidence in finding.evidence]
        self._quoted = {(each.file, each.line): self._row_at(each) for each in quoted}
        self.notable_rows = self._notable_rows(most_pauses)

    def _row_at(self, evidence: Evidence) -> int | None:
        pauses, line = self._run.pauses, evidence.line
        if line is None:
            return None
        holds = (pauses["line"] <= line) & (pauses["end_line"] >= line) & (pauses["file"] == evidence.file)
        return int(holds.arg_true()[-1]) if holds.any() else None

    def _notable_rows(self, most: int) -> list[int]:
        """All, if they are few. Else the longest, those that findings quote, and the longest of each kind."""
        pauses, figures = self._run.pauses, self._run.summary.pauses
        if pauses.height <= most or not figures:
            return list(range(min(pauses.height, most)))
        seconds = or_zero(self._run.arrays.pauses["duration_s"])
        # The summary has each kind's longest duration, so only the few rows that hold one need grouping.
        peaks = pauses["duration_s"].is_in([group.max_s for group in figures.by_kind])
        candidates = np.flatnonzero((peaks | pauses["failure"].is_not_null()).to_numpy())
        table = pauses.select("kind", "failure", "duration_s")[candidates].with_columns(row=candidates)
        of_kinds = table.group_by("kind", "failure").agg(pl.col("row").get(pl.col("duration_s").arg_max()))["row"]

        def longest_first(rows: list[int]) -> list[int]:
            return sorted(rows, key=lambda row: (-seconds[row], row))

        # Of many pauses, the longest few are among the longest hundredth, which is quicker to sort.
        least = figures.p99_s if figures.p99_s and pauses.height > 100 * _LONGEST else 0
        long = np.flatnonzero(seconds >= least)
        longest = long[np.argsort(-seconds[long], kind="stable")[:_LONGEST]].tolist()
        quoted = [row for row in self._quoted.values() if row is not None]
        wanted = [longest[0], *quoted, *longest, *longest_first(of_kinds.drop_nulls().to_list())]
        return longest_first(list(dict.fromkeys(wanted))[:most])

    def _marks(self, evidence: Evidence) -> list[Span]:
        if self._positions.timed and evidence.start_s is not None:
            return [(evidence.start_s, evidence.end_s or evidence.start_s)]
        row = self._quoted[evidence.file, evidence.line]
        return [] if row is None else self._positions.span_of(row)

    @property
    def destinations(self) -> list[float]:
        """Where a click can lead."""
        marks = [mark for finding in self._run.findings for each in finding.evidence for mark in self._marks(each)]
        marks += [span for row in self.notable_rows for span in self._positions.span_of(row)]
        return sorted({start for start, _ in marks})

    def to_stretch(self, chart: str, start: float, end: float) -> Link:
        return Link(self._positions.focus(chart, [(start, end)]), None)

    def to_pause(self, number: int) -> Link:
        return Link(self._positions.focus("pauses", self._positions.span_of(row_of(self._run, number))), number)

    def _linked(self, finding: Finding, symptoms: list[Finding]) -> LinkedFinding:
        positions = self._positions
        chart = next((name for name, ids in _CHARTS.items() if finding.id in ids), "pauses")
        charted = finding.id not in _NO_CHART and positions.is_charted

        def link(evidence: Evidence) -> Link:
            row = self._quoted[evidence.file, evidence.line]
            pause = self._run.pauses["number"][row] if row is not None and row in self.notable_rows else None
            return Link(positions.focus(chart, self._marks(evidence)) if charted else None, pause)

        marks = [mark for evidence in finding.evidence for mark in self._marks(evidence)]
        if positions.timed and finding.start_s is not None:
            marks += filter(positions.is_narrow, [(finding.start_s, finding.end_s or finding.start_s)])
        return LinkedFinding(
            finding,
            positions.focus(chart, marks or [(positions.axis.start, positions.axis.end)]) if charted else None,
            tuple(map(link, finding.evidence)),
            tuple(self._linked(symptom, []) for symptom in symptoms),
        )

    def findings(self) -> tuple[LinkedFinding, ...]:
        return tuple(self._linked(root, symptoms) for root, symptoms in grouped(self._run.findings))
