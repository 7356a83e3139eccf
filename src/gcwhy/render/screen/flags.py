"""The screen of `flags`: what the JVM makes of them, each problem, and the line for another release."""

import shlex

from rich.text import Text

from gcwhy.flag_review.results import FlagReview, Outcome, Translation
from gcwhy.hotspot.collectors import traits
from gcwhy.messages import Message, say
from gcwhy.render.screen.layout import columns, prose, show
from gcwhy.render.terminal import console
from gcwhy.render.text import printable
from gcwhy.units import format_bytes

_LOOKS = {"refused": ("✗", "red"), "harmful": ("!", "yellow"), "conflicting": ("!", "yellow")}


def _figures(outcome: Outcome, width: int) -> list[Text]:
    key, style = ("starts", "bold") if outcome.starts else ("refuses", "bold red")
    title = traits(outcome.collector).title
    lines = prose(Message(f"flag_review.{key}", jdk=outcome.jdk, collector=title), width, style=style)
    if not (heap := outcome.heap):
        return lines
    figures = {
        "initial": format_bytes(heap.initial_bytes),
        "max": format_bytes(heap.max_bytes),
        "young": heap.young_max_bytes and format_bytes(heap.young_max_bytes),
        "region": heap.region_bytes and format_bytes(heap.region_bytes),
        "threads": outcome.gc_threads,
        "references": "4 B" if heap.compressed_oops else "8 B",
    }
    rows = [(say(f"flag_review.row.{name}"), str(figure)) for name, figure in figures.items() if figure]
    return lines + columns(rows, "<>", width) + prose(heap.reason, width, style="dim")


def _problems(outcome: Outcome, width: int) -> list[Text]:
    lines = []
    for problem in outcome.problems:
        mark, style = _LOOKS.get(problem.kind, ("·", ""))
        lines += prose(problem.text, width, f"{mark} ", style)
        if problem.flags:
            lines += prose(" ".join(problem.flags), width, "    ", "cyan")
        if problem.remove and problem.kind == "harmful":
            lines += prose(Message("plan.remove", flags=" ".join(problem.remove)), width, "    ", "cyan")
    return lines or prose(Message("flag_review.nothing_amiss"), width, "✓ ", "green")


def _translation(translation: Translation, width: int) -> list[list[Text]]:
    heading = prose(Message("flag_review.translation", jdk=translation.outcome.jdk), width, style="bold")
    changes = []
    for change in translation.changes:
        changes += prose(change.text, width, "· ")
        for sign, words, style in (("-", change.old, "red"), ("+", change.new, "green")):
            changes += prose(" ".join(words), width, f"    {sign} ", style) if words else []
    return [[*heading, Text(printable(" ".join(map(_quoted, translation.flags))), "cyan")], changes]


def _quoted(word: str) -> str:
    """For a shell. -Xlog's star alone needs no quotes, and they would break it inside JAVA_OPTS."""
    plain = word.replace("*", "")
    return word if shlex.quote(plain) == plain else shlex.quote(word)


def show_flags(review: FlagReview) -> None:
    width, outcome = console().width, review.outcome
    blocks = [_figures(outcome, width), _problems(outcome, width)]
    if translation := review.translation:
        after = translation.outcome
        blocks = [*_translation(translation, width), _figures(after, width), _problems(after, width)]
    show([*blocks, [line for text in review.assumptions for line in prose(text, width, style="dim")]])
