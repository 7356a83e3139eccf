"""The screen of `compare`: the outcome, then the two runs side by side."""

from gcwhy.comparison import Comparison, Measure
from gcwhy.messages import Message, say
from gcwhy.render.screen.figures import heading
from gcwhy.render.screen.layout import Cell, columns, prose, show
from gcwhy.render.terminal import console

_LOOKS = {"better": ("✓", "green"), "worse": ("✗", "red"), "mixed": ("!", "yellow"), "noise": ("=", "")}


def _row(measure: Measure) -> list[Cell]:
    style = _LOOKS[measure.outcome][1] if measure.outcome in ("better", "worse") else "dim"
    outcome = say(f"compare.{measure.outcome}") if measure.outcome else ""
    values = [measure.written(value) for value in (measure.before, measure.after)]
    return [str(measure.title), *values, (measure.written_change, style), (outcome, style)]


def show_comparison(comparison: Comparison) -> None:
    width = console().width
    mark, style = _LOOKS[comparison.outcome]
    verdict = prose(comparison.summary, width, f"{mark} ", f"bold {style}")
    for name in ("fixed", "new", "remaining"):
        if titles := [finding.title for finding in getattr(comparison, name)]:
            verdict += prose(Message(f"compare.findings.{name}", names=titles), width, "  ")
    before, after = say("compare.before"), say("compare.after")
    size = max(len(before), len(after))
    sides = [
        line
        for name, summary in ((before, comparison.before), (after, comparison.after))
        for line in heading(summary, width, f"{name:<{size}}  ")
    ]
    head: list[Cell] = [(text, "dim") for text in ("", before, after, say("compare.change"), "")]
    table = columns([head, *map(_row, comparison.measures)], "<>>><", width, gap=3)
    notes = [line for caveat in comparison.caveats for line in prose(caveat, width, "· ")]
    show([verdict, sides, table, notes])
