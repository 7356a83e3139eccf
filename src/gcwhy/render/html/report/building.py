"""Puts a report together, within a budget that keeps its page small whatever the log's length."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import chain

from gcwhy.analysis import floor_trend
from gcwhy.diagnosed import DiagnosedRun
from gcwhy.errors import LimitError, UsageError
from gcwhy.findings import can_be_judged, trouble, verdict, worst_severity
from gcwhy.messages import Message
from gcwhy.render.html.report.axis import Positions
from gcwhy.render.html.report.breakdowns import breakdowns
from gcwhy.render.html.report.charts import charts
from gcwhy.render.html.report.flame import flame
from gcwhy.render.html.report.links import Links
from gcwhy.render.html.report.pauses import explained, notable
from gcwhy.render.html.report.results import Chart, Report, RunReport, Stretch
from gcwhy.render.html.report.series import rate_charts, raw_charts
from gcwhy.render.html.report.slices import slices
from gcwhy.render.html.report.tiles import tiles

MOST_RUNS = 500
_POINTS = 80_000
_FEWEST_POINTS = 1000
# Of a run's points, one in this many goes to each rate's steps, and to the slices.
_POINTS_PER_STEP, _POINTS_PER_SLICE = 25, 8
_NOTABLES = 60
_NOTABLES_PER_RUN = 12
_COMPARED = ("heap", "pauses", "stalls", "paused")


def tone_of(run: DiagnosedRun) -> str:
    """critical, warning, healthy, or info where the log holds too little to say."""
    severity = worst_severity(run.findings)
    if severity in ("critical", "warning"):
        return severity
    return "healthy" if can_be_judged(run) else "info"


def _omissions(run: DiagnosedRun) -> tuple[Message, ...]:
    """A page shows only the first few, and a hundred gaps must not hide that the log is cut off."""
    firsts = {each.kind: each for each in reversed(run.omissions)}
    return tuple(each.message for each in sorted(run.omissions, key=lambda each: each is not firsts[each.kind]))


def _stretch(run: DiagnosedRun, positions: Positions, links: Links) -> Stretch:
    return Stretch(
        summary=run.summary,
        verdict=verdict(run),
        tone=tone_of(run),
        plan=run.plan,
        omissions=_omissions(run),
        crash=run.dumps.crash.reason if run.dumps and run.dumps.crash else None,
        findings=links.findings(),
        tiles=tiles(run.summary, links),
        notables=tuple(notable(run, positions, row) for row in links.notable_rows),
        breakdowns=breakdowns(run),
    )


def stretch(part: DiagnosedRun) -> Stretch:
    """All that follows the zoom in the app, for a part of a run."""
    positions = Positions(part)
    return _stretch(part, positions, Links(part, positions, _NOTABLES_PER_RUN))


def _run_report(run: DiagnosedRun, points: int, notables: int) -> RunReport:
    positions, trend = Positions(run), floor_trend(run)
    links = Links(run, positions, notables)
    whole, near = _stretch(run, positions, links), links.destinations
    raws = chain(
        raw_charts(run, positions, trend, whole.breakdowns.phases), rate_charts(run, points // _POINTS_PER_STEP, near)
    )
    return RunReport(
        whole=whole,
        trend=trend,
        axis=positions.axis,
        charts=charts(raws, points, near, positions.axis.gaps),
        slices=slices(run, positions, points // _POINTS_PER_SLICE, near) if notables else None,
        flame=flame(run) if notables else None,
        explained=tuple(explained(run, positions, pause.number) for pause in whole.notables),
    )


def worst_run(runs: Sequence[DiagnosedRun]) -> int:
    return min(range(len(runs)), key=lambda index: trouble(runs[index]))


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
    return Report(reports, worst=worst_run(runs))


def _on_one_scale(one: Chart, other: Chart) -> list[Chart]:
    values = [y for chart in (one, other) for series in chart.series for y in series.y if y]
    return [replace(chart, log=one.log or other.log, extent=(min(values), max(values))) for chart in (one, other)]


def side_by_side(before: DiagnosedRun, after: DiagnosedRun) -> list[RunReport]:
    """Two runs with the main charts that both have, on the same scales."""
    sides = [_run_report(run, _POINTS // 2, 0) for run in (before, after)]
    old, new = ({chart.id: chart for chart in side.charts} for side in sides)
    pairs = [_on_one_scale(old[name], new[name]) for name in _COMPARED if name in old and name in new]
    return [replace(side, charts=tuple(pair[index] for pair in pairs)) for index, side in enumerate(sides)]
