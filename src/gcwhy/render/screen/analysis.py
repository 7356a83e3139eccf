"""The screen of `analyze`: the verdict, then the figures. Of many runs it shows the worst, and lists the others."""

from collections.abc import Mapping

from rich.text import Text

from gcwhy.diagnosed import DiagnosedRun
from gcwhy.findings import SEVERITIES, can_be_judged, trouble
from gcwhy.messages import Message, say
from gcwhy.render.screen.chart import heap_chart
from gcwhy.render.screen.figures import coverage, heading, key_figures, pause_table, source_label
from gcwhy.render.screen.layout import Cell, columns, prose, show
from gcwhy.render.screen.marks import STYLES, figure
from gcwhy.render.screen.verdict import verdict_blocks
from gcwhy.render.terminal import console
from gcwhy.units import format_seconds, format_share

_MOST_RUNS = 6


def _run_row(number: int, run: DiagnosedRun, *, named: bool) -> list[Cell]:
    summary, alarms = run.summary, [finding for finding in run.findings if finding.severity != "info"]
    state: Cell = say("analyze.runs.healthy" if can_be_judged(run) else "analyze.runs.short")
    if alarms:
        state = str(alarms[0].title), STYLES[alarms[0].severity]
    began = f"{summary.started_at:%m-%d %H:%M}" if summary.started_at else ""
    return [
        str(number),
        (summary.stream or source_label(summary)) if named else began,
        figure(summary.duration_s, format_seconds),
        figure(summary.throughput, format_share),
        figure(summary.pauses and summary.pauses.max_s, format_seconds),
        state,
    ]


def _run_table(runs: Mapping[int, DiagnosedRun], ranked: list[int], width: int, *, everything: bool) -> list[Text]:
    named = len({(run.files, run.stream) for run in runs.values()}) > 1
    names = ("run", "source" if named else "start", "length", "throughput", "longest", "verdict")
    rows: list[list[Cell]] = [[(say(f"analyze.runs.{name}"), "dim") for name in names]]
    rows += [_run_row(number, runs[number], named=named) for number in ranked[: None if everything else _MOST_RUNS]]
    alarmed = sum(trouble(run)[0] < SEVERITIES.index("info") for run in runs.values())
    text = Message(
        "analyze.runs.note" if alarmed else "analyze.runs.calm", count=len(runs), alarmed=alarmed, shown=ranked[0]
    )
    # A pasted log has no clock, which would leave half of the columns empty.
    kept = [index for index in range(len(names)) if any(row[index] not in ("", "-") for row in rows[1:])]
    align = "".join("><>>><"[index] for index in kept)
    return prose(text, width) + columns([[row[index] for index in kept] for row in rows], align, width, elastic=1)


def show_analysis(runs: Mapping[int, DiagnosedRun], *, everything: bool = False) -> None:
    """`runs` are keyed by their number in the input."""
    width = console().width
    ranked = sorted(runs, key=lambda number: trouble(runs[number]))
    run = runs[ranked[0]]
    show(
        [
            *verdict_blocks(run, width, everything=everything),
            heading(run.summary, width) + key_figures(run.summary, width),
            pause_table(run.summary, width, everything=everything),
            heap_chart(run, width) + coverage(run, width),
            _run_table(runs, ranked, width, everything=everything) if ranked[1:] else [],
        ]
    )
