"""The screen of `compare`: the outcome, then the two runs side by side."""

from gcwhy.comparison import Comparison, Measure
from gcwhy.messages import Message, say
from gcwhy.render.screen.figures import heading
from gcwhy.render.screen.layout import Cell, columns, prose, show
from gcwhy.render.terminal import console

LOOKS = {
    "better": ("✓", "green"),
    "worse": ("✗", "red"),
    "mixed": ("!", "yellow"),
    "noise": ("=", ""),
    "unknown": ("?", ""),
}


def _row(measure: Measure) -> list[Cell]:
    style = LOOKS[measure.outcome][1] if measure.outcome in ("better", "worse") else "dim"
    outcome = say(f"compare.{measure.outcome}") if measure.outcome else ""
    values = [measure.written(value) for value in (measure.before, measure.after)]
    return [str(measure.title), *values, (measure.written_change, style), (outcome, style)]


def rows(comparison: Comparison) -> list[list[Cell]]:
    head: list[Cell] = [(say(f"compare.{name}"), "dim") for name in ("before", "after", "change")]
    return [["", *head, ""], *map(_row, comparison.measures)]


def finding_changes(comparison: Comparison) -> list[Message]:
    groups = {"fixed": comparison.fixed, "new": comparison.new, "remaining": comparison.remaining}
    return [
        Message(f"compare.findings.{name}", names=[finding.title for finding in findings])
        for name, findings in groups.items()
        if findings
    ]


def show_comparison(comparison: Comparison) -> None:
    width = console().width
    mark, style = LOOKS[comparison.outcome]
    verdict = prose(comparison.summary, width, f"{mark} ", f"bold {style}")
    verdict += [line for change in finding_changes(comparison) for line in prose(change, width, "  ")]
    before, after = say("compare.before"), say("compare.after")
    size = max(len(before), len(after))
    sides = [
        line
        for name, summary in ((before, comparison.before), (after, comparison.after))
        for line in heading(summary, width, f"{name:<{size}}  ", (comparison.before, comparison.after))
    ]
    table = columns(rows(comparison), "<>>><", width, gap=3) if comparison.measures else []
    notes = [line for caveat in comparison.caveats for line in prose(caveat, width, "· ")]
    show([verdict, sides, table, notes])
