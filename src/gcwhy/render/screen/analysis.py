"""The screen of `analyze`: the verdict, then the figures. Of many runs it shows the worst, and lists the others."""

from rich.text import Text

from gcwhy.analysis import Summary
from gcwhy.assessment import Analysis, Assessment
from gcwhy.messages import Message, say
from gcwhy.model import Run
from gcwhy.render.screen.chart import heap_chart
from gcwhy.render.screen.figures import coverage, episode_rows, heading, key_figures, pause_table, source_label
from gcwhy.render.screen.layout import Cell, columns, prose, show
from gcwhy.render.screen.marks import STYLES, figure
from gcwhy.render.screen.verdict import verdict_blocks
from gcwhy.render.terminal import console
from gcwhy.units import format_seconds, format_share
lazy from gcwhy.render.screen.recording import sections

_MOST_RUNS = 6


def _run_row(judged: Assessment, among: list[Summary], *, named: bool) -> list[Cell]:
    summary, alarms = judged.summary, judged.alarms
    state: Cell = say("analyze.runs.healthy" if judged.healthy else "analyze.runs.short")
    if alarms:
        state = str(alarms[0].title), STYLES[alarms[0].severity]
    began = f"{summary.started_at:%m-%d %H:%M}" if summary.started_at else ""
    return [
        str(judged.number),
        (summary.stream or source_label(summary, among)) if named else began,
        figure(summary.duration_s, format_seconds),
        figure(summary.throughput, format_share),
        figure(summary.pauses and summary.pauses.max_s, format_seconds),
        state,
    ]


def _run_table(ranked: list[Assessment], width: int, *, everything: bool) -> list[Text]:
    named = len({(each.run.files, each.run.stream) for each in ranked}) > 1
    names = ("run", "source" if named else "start", "length", "throughput", "longest", "verdict")
    rows: list[list[Cell]] = [[(say(f"analyze.runs.{name}"), "dim") for name in names]]
    shown = ranked[: None if everything else _MOST_RUNS]
    among = [each.summary for each in shown]
    rows += [_run_row(each, among, named=named) for each in shown]
    alarmed = sum(1 for each in ranked if each.alarms)
    text = Message(
        "analyze.runs.note" if alarmed else "analyze.runs.calm",
        count=len(ranked),
        alarmed=alarmed,
        shown=ranked[0].number,
    )
    # A pasted log has no clock, which would leave half of the columns empty.
    kept = [index for index in range(len(names)) if any(row[index] not in ("", "-") for row in rows[1:])]
    align = "".join("><>>><"[index] for index in kept)
    return prose(text, width) + columns([[row[index] for index in kept] for row in rows], align, width, elastic=1)


def _recorded(run: Run, width: int, *, everything: bool) -> list[list[Text]]:
    if not (run.recording or run.dumps):
        return []
    return sections(run, width, everything=everything)


def show_analysis(analysis: Analysis, *, everything: bool = False) -> None:
    width = console().width
    ranked = analysis.worst_first
    run = ranked[0].run
    episodes = episode_rows(run, everything=everything)
    show(
        [
            *verdict_blocks(ranked[0], width, everything=everything),
            *_recorded(run, width, everything=everything),
            heading(run.summary, width, among=[each.summary for each in ranked]) + key_figures(run, width),
            pause_table(run.summary, width, everything=everything),
            columns(episodes, "<>>>>>", width) if episodes else [],
            heap_chart(run, width) + prose(coverage(run), width, style="yellow" if run.omissions else "dim"),
            _run_table(ranked, width, everything=everything) if ranked[1:] else [],
        ]
    )
