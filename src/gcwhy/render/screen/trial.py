"""The screen of `trial`: the outcome and the flags, then every setting that was run."""

from collections.abc import Callable, Sequence
from statistics import median
from string import ascii_uppercase

from gcwhy.messages import Message, say
from gcwhy.render.screen.layout import Cell, columns, prose, show
from gcwhy.render.screen.marks import figure
from gcwhy.render.terminal import console
from gcwhy.trials import Measured, Trial
from gcwhy.units import format_bytes, format_seconds

_FIGURES: dict[str, Callable[[float], str]] = {
    "total_pause_s": format_seconds,
    "p99_pause_s": format_seconds,
    "full_pauses": "{:,.0f}".format,
    "wall_s": format_seconds,
    "cpu_s": format_seconds,
    "peak_rss_bytes": format_bytes,
}


def run_line(number: int, most: int, run: Measured) -> Message:
    outcome = Message("trial.took", wall=run.wall_s, paused=run.total_pause_s)
    if run.failure:
        outcome = Message(f"trial.failure.{run.failure}")
    flags = " ".join(run.flags) or Message("trial.the_start")
    return Message("trial.ran", number=number, most=most, outcome=outcome, flags=flags)


def _row(name: str, runs: Sequence[Measured], style: str) -> list[Cell]:
    known = ([value for run in runs if (value := getattr(run, field)) is not None] for field in _FIGURES)
    medians = (median(values) if values else None for values in known)
    cells = (figure(value, written) for value, written in zip(medians, _FIGURES.values(), strict=True))
    failure = next((say(f"trial.failure.{run.failure}") for run in runs if run.failure), "")
    return [*((text, style) for text in (name, str(len(runs)), *cells)), (failure, "red")]


def show_trial(result: Trial) -> None:
    width = console().width
    verdict = prose(result.verdict, width, *(("✓ ", "bold green") if result.flags else ("= ", "bold")))
    if result.flags:
        verdict += prose(Message("trial.add"), width, "  → ") + prose(" ".join(result.flags), width, "      ", "cyan")
    start, *others = dict.fromkeys(run.flags for run in result.runs)
    letters = ascii_uppercase if len(others) <= len(ascii_uppercase) else map(str, range(1, len(others) + 1))
    names = {start: say("trial.the_start"), **dict(zip(others, letters, strict=False))}
    rows: list[list[Cell]] = [["", *((say(f"trial.column.{name}"), "dim") for name in ("runs", *_FIGURES)), ""]]
    for flags, name in names.items():
        style = "bold" if flags == result.flags else ""
        rows.append(_row(name, [run for run in result.runs if run.flags == flags], style))
    key = [line for flags in others for line in prose(" ".join(flags), width, f"{names[flags]}  ", "dim")]
    show([verdict, columns(rows, "<>>>>>>><", width), key])
