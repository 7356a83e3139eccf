"""The screen of `check`: a line per limit, then the outcome."""

from collections.abc import Sequence
from pathlib import PurePath

from rich.text import Text

from gcwhy.checking import Checked, Result
from gcwhy.diagnosed import DiagnosedRun
from gcwhy.messages import Message
from gcwhy.render.screen.figures import source_label
from gcwhy.render.screen.layout import prose, show
from gcwhy.render.screen.verdict import in_a_sentence
from gcwhy.render.terminal import console

LOOKS = {"passed": ("✓", "green"), "failed": ("✗", "red"), "unanswerable": ("?", "yellow")}


def described(result: Result, runs: Sequence[DiagnosedRun]) -> Message:
    text = result.text
    if result.status == "failed" and result.file and result.line:
        text = Message("analyze.cited", text=text, place=f"{PurePath(result.file).name}:{result.line}")
    if runs[1:]:
        text = Message("check.of_run", number=result.run, source=source_label(runs[result.run - 1].summary), text=text)
    return text


def outcome(checked: Checked) -> Message:
    count = sum(result.status == checked.status for result in checked.results)
    return Message(f"check.outcome.{checked.status}", count=count, all=len(checked.results))


def _lines(result: Result, runs: Sequence[DiagnosedRun], width: int) -> list[Text]:
    mark, style = LOOKS[result.status]
    lines = prose(described(result, runs), width, f"{mark} ", style)
    for finding in result.findings:
        lines += prose(in_a_sentence(finding), width, "    ↳ " if finding.caused_by else "  · ")
    return lines


def show_check(checked: Checked, runs: Sequence[DiagnosedRun]) -> None:
    width = console().width
    # Of many runs, only what did not pass is listed.
    results = [result for result in checked.results if result.status != "passed" or len(runs) == 1]
    lines = [line for result in results for line in _lines(result, runs, width)]
    show([lines, prose(outcome(checked), width, style=f"bold {LOOKS[checked.status][1]}")])
