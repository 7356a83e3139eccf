"""Links from findings to the charts, and to the pauses that are worth a closer look."""

import math
from collections.abc import Collection

import numpy as np
import polars as pl

from gcwhy.analysis.columns import numbers
from gcwhy.diagnosed import DiagnosedRun
from gcwhy.explain import LogLine, explain_pause
from gcwhy.findings import Evidence, Finding, grouped
from gcwhy.render.html.report.axis import Positions
from gcwhy.render.html.report.results import Link, LinkedFinding, Notable, Span

# The chart that shows a finding best. Any other finding goes to the pauses.
_CHARTS = {
    "heap": ("leak", "leak-undecided", "heap-too-small", "heap-resizing", "heap-oversized", "out-of-memory"),
    "generations": ("humongous-allocation",),
    "promotion": ("premature-promotion",),
    "paused": ("gc-overhead",),
    "cycles": ("futile-cycles",),
    "stalls": ("allocation-stall",),
    "phases": ("dominant-phase",),
    "cpu": ("cpu-starvation", "swapping", "blocked-gc-threads"),
    "metaspace": ("metaspace",),
    "safepoints": ("slow-safepoint", "non-gc-safepoints"),
}
_NO_CHART = ("flags", "thin-log")
_LONGEST = 5
_MOST_LINES = 80


class Links:
    """Pauses are referred to by their row in the run's table."""

    def __init__(self, run: DiagnosedRun, positions: Positions, most_pauses: int) -> None:
        self._run, self._positions = run, positions
        self._durations = np.nan_to_num(numbers(run.pauses["duration_s"]))
        quoted = [evidence for finding in run.findings for evidence in finding.evidence]
        self._quoted = {(each.file, each.line): self._row_at(each) for each in quoted}
        self._rows = self._notable_rows(most_pauses)

    def _row_at(self, evidence: Evidence) -> int | None:
        pauses, line = self._run.pauses, evidence.line
        if line is None:
            return None
        holds = (pauses["line"] <= line) & (pauses["end_line"] >= line) & (pauses["file"] == evidence.file)
        return int(holds.arg_true()[-1]) if holds.any() else None

    def _notable_rows(self, most: int) -> list[int]:
        """All, if they are few. Else the longest, those that findings quote, and the longest of each kind."""
        count = len(self._durations)
        if count <= most:
            return list(range(count))
        longest = np.argpartition(-self._durations, most)[:most].tolist()
        longest.sort(key=lambda row: -self._durations[row])
        table = self._run.pauses.select("kind", "failure", "duration_s").with_row_index()
        by_kind = table.group_by("kind", "failure").agg(pl.col("index").get(pl.col("duration_s").arg_max()))["index"]
        kinds = sorted(by_kind.drop_nulls(), key=lambda row: (-self._durations[row], row))
        quoted = [row for row in self._quoted.values() if row is not None]
        rows = list(dict.fromkeys([*longest[:1], *quoted, *longest[:_LONGEST], *kinds]))[:most]
        return sorted(rows, key=lambda row: -self._durations[row])

    def _span(self, row: int) -> list[Span]:
        x = float(self._positions.pauses[row])
        return [] if math.isnan(x) else [(x, x + float(self._durations[row]) * self._positions.timed)]

    def _marks(self, evidence: Evidence) -> list[Span]:
        if self._positions.timed and evidence.start_s is not None:
            return [(evidence.start_s, evidence.end_s or evidence.start_s)]
        row = self._quoted[evidence.file, evidence.line]
        return [] if row is None else self._span(row)

    @property
    def destinations(self) -> list[float]:
        """Where a click can link."""
        marks = [mark for finding in self._run.findings for each in finding.evidence for mark in self._marks(each)]
        return sorted({mark[0] for mark in marks + [span for row in self._rows for span in self._span(row)]})

    def _linked(self, finding: Finding, charts: Collection[str], symptoms: list[Finding]) -> LinkedFinding:
        best = [name for name, ids in _CHARTS.items() if finding.id in ids]
        choices = () if finding.id in _NO_CHART else (*best, "pauses", *charts)
        chart = next((name for name in choices if name in charts), None)

        def link(evidence: Evidence) -> Link:
            row = self._quoted[evidence.file, evidence.line]
            pause = self._run.pauses["number"][row] if row is not None and row in self._rows else None
            return Link(self._positions.focus(chart, self._marks(evidence)) if chart else None, pause)

        marks = [mark for evidence in finding.evidence for mark in self._marks(evidence)]
        if self._positions.timed and finding.start_s is not None:
            marks += filter(self._positions.is_narrow, [(finding.start_s, finding.end_s or finding.start_s)])
        whole = [(self._positions.axis.start, self._positions.axis.end)]
        return LinkedFinding(
            finding,
            self._positions.focus(chart, marks or whole) if chart else None,
            tuple(map(link, finding.evidence)),
            tuple(self._linked(symptom, charts, []) for symptom in symptoms),
        )

    def findings(self, charts: Collection[str]) -> tuple[LinkedFinding, ...]:
        return tuple(self._linked(root, charts, symptoms) for root, symptoms in grouped(self._run.findings))

    def notables(self, charts: Collection[str]) -> tuple[Notable, ...]:
        run = self._run
        sizes = (f"{space}_{moment}_bytes" for space in ("heap", "old") for moment in ("before", "after"))
        columns = ("number", "kind", "cause", "duration_s", "file", "line", *sizes)

        def notable(row: int) -> Notable:
            pause, span = {name: run.pauses[name][row] for name in columns}, self._span(row)
            explanation = explain_pause(run, pause["number"])
            annotated = {line.text: line for line in explanation.lines}
            length = run.pauses["end_line"][row] - pause["line"]
            texts = run.excerpt(pause["file"], pause["line"], pause["line"] + length) if length < _MOST_LINES else []
            return Notable(
                **pause,
                x=span[0][0] if span else None,
                at=run.wall_clock(span[0][0]) if span and self._positions.timed else None,
                record=tuple(annotated.get(text, LogLine(text)) for text in texts) or explanation.lines,
                explanation=explanation,
                focus=self._positions.focus("pauses", span) if "pauses" in charts else None,
            )

        return tuple(map(notable, self._rows))
