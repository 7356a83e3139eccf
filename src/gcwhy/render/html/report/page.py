"""The report on one or more runs."""

from collections.abc import Iterator, Sequence
from typing import Any

from gcwhy.analysis import Summary
from gcwhy.explain.results import LogLine
from gcwhy.explain.vocabulary import kind_name
from gcwhy.findings import Finding
from gcwhy.messages import Message
from gcwhy.render.html.names import FileNames
from gcwhy.render.html.page import Frame, render
from gcwhy.render.html.report import looks
from gcwhy.render.html.report.results import Report
from gcwhy.render.labels import jvm_label
from gcwhy.units import format_seconds


def _pieces(line: LogLine) -> Iterator[tuple[str, Message | None]]:
    """A line's text in order, each field with its meaning."""
    done = 0
    for field in line.fields:
        yield line.text[done : field.start], None
        yield line.text[field.start : field.end], field.meaning
        done = field.end
    yield line.text[done:], None


def run_labels(runs: Sequence[tuple[Summary, Sequence[Finding]]]) -> list[str]:
    """What tells runs apart in a menu."""
    names = FileNames(file for summary, _ in runs for file in summary.files)
    several = len({(summary.files, summary.stream) for summary, _ in runs}) > 1
    labels = []
    for number, (summary, findings) in enumerate(runs, 1):
        parts = (
            several and (summary.stream or names.label(summary.files)),
            jvm_label(summary),
            summary.started_at and f"{summary.started_at:%Y-%m-%d %H:%M}",
            summary.duration_s and format_seconds(summary.duration_s),
            findings and str(findings[0].title),
        )
        label = " · ".join(part for part in parts if isinstance(part, str))
        labels.append(f"{number}. {label}" if runs[1:] else label)
    return labels


HELPERS: dict[str, Any] = {"jvm_label": jvm_label, "kind_name": kind_name, "looks": looks, "pieces": _pieces}
"""What the report's templates call."""


def report_page(report: Report, frame: Frame | None = None) -> str:
    files = [file for run in report.runs for file in run.whole.summary.files]
    names = FileNames(files)
    return render(
        "report.html",
        frame,
        styles=looks.STYLES,
        scripts=[*looks.SCRIPTS, "static/stretch.js", "static/flame.js", *(["static/app/report.js"] if frame else [])],
        report=report,
        names=names,
        labels=run_labels([(run.whole.summary, [each.finding for each in run.whole.findings]) for run in report.runs]),
        subject=names.label(files),
        **HELPERS,
    )
