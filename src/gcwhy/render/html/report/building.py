"""Puts a report together, within a budget that keeps its page small whatever the log's length."""

from collections.abc import Sequence
from dataclasses import replace

from gcwhy.analysis import floor_trend
from gcwhy.diagnosed import DiagnosedRun
from gcwhy.errors import LimitError, UsageError
from gcwhy.findings import can_be_judged, trouble, verdict, worst_severity
from gcwhy.messages import Message
from gcwhy.render.html.report.axis import Positions
from gcwhy.render.html.report.breakdowns import breakdowns
from gcwhy.render.html.report.charts import charts
from gcwhy.render.html.report.links import Links
from gcwhy.render.html.report.results import Chart, Report, RunReport
from gcwhy.render.html.report.series import raw_charts

MOST_RUNS = 500
_POINTS = 80_000
_FEWEST_POINTS = 1000
_NOTABLES = 60
_NOTABLES_PER_RUN = 12
_COMPARED = ("heap", "pauses", "stalls", "paused")


def _run_report(run: DiagnosedRun, points: int, notables: int) -> RunReport:
    positions, trend, parts = Positions(run), floor_trend(run), breakdowns(run)
    links = Links(run, positions, notables)
    raws = raw_charts(run, positions, trend, parts.phases, points)
    drawn = charts(raws, points, links.destinations, positions.axis.gaps)
    names = [chart.id for chart in drawn]
    return RunReport(
        summary=run.summary,
        verdict=verdict(run),
        severity=worst_severity(run.findings),
        healthy=can_be_judged(run) and all(finding.severity == "info" for finding in run.findings),
        findings=links.findings(names),
        trend=trend,
        axis=positions.axis,
        charts=drawn,
        notables=links.notables(names),
        breakdowns=parts,
    )


def report(runs: DiagnosedRun | Sequence[DiagnosedRun]) -> Report:
    """The report on these runs. Read a long log with `keep_text=True`, so that its pauses can be quoted."""
    runs = [runs] if isinstance(runs, DiagnosedRun) else runs
    if not runs:
        raise UsageError(Message("report.no_runs"))
    if len(runs) > MOST_RUNS:
        raise LimitError(Message("report.too_many_runs", count=len(runs), most=MOST_RUNS))
    sizes = [run.pauses.height + run.cycles.height + run.safepoints.height + run.heap.height + 1 for run in runs]
    notables = min(max(_NOTABLES // len(runs), 2), _NOTABLES_PER_RUN)
    reports = tuple(
        _run_report(run, max(_POINTS * size // sum(sizes), _FEWEST_POINTS), notables)
        for run, size in zip(runs, sizes, strict=True)
    )
    return Report(reports, worst=min(range(len(runs)), key=lambda index: trouble(runs[index])))


def _on_one_scale(one: Chart, other: Chart) -> list[Chart]:
    values = [y for chart in (one, other) for series in chart.series for y in series.y if y]
    return [replace(chart, log=one.log or other.log, extent=(min(values), max(values))) for chart in (one, other)]


def side_by_side(before: DiagnosedRun, after: DiagnosedRun) -> list[RunReport]:
    """Two runs with the main charts that both have, on the same scales."""
    sides = [_run_report(run, _POINTS // 2, 0) for run in (before, after)]
    old, new = ({chart.id: chart for chart in side.charts} for side in sides)
    pairs = [_on_one_scale(old[name], new[name]) for name in _COMPARED if name in old and name in new]
    return [replace(side, charts=tuple(pair[index] for pair in pairs)) for index, side in enumerate(sides)]
