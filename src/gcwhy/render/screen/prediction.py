"""`whatif` and `tune` in the terminal."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from rich.cells import cell_len, set_cell_size
from rich.text import Text

from gcwhy.hotspot.collectors import traits
from gcwhy.messages import say
from gcwhy.render.screen.layout import Cell, columns, prose, show
from gcwhy.render.screen.verdict import advice_lines
from gcwhy.render.terminal import console
from gcwhy.units import format_bytes, format_seconds, format_share
lazy from gcwhy.prediction.results import Figures, Prediction, Tuning, WhatIf

_COUNT = "{:,.0f}".format
FORMATS: dict[str, Callable[[float], str]] = {
    "heap_bytes": format_bytes,
    "stall_free_heap_bytes": format_bytes,
    "young_pauses": _COUNT,
    "failed_pauses": _COUNT,
    "full_pauses": _COUNT,
    "total_pause_s": format_seconds,
    "typical_pause_s": format_seconds,
    "full_pause_s": format_seconds,
    "throughput": format_share,
    "gc_cpu_s": format_seconds,
    "promoted_bytes": format_bytes,
    "live_bytes": format_bytes,
    "footprint_bytes": format_bytes,
    "memory_limit_bytes": format_bytes,
}
_RISK_STYLES = {"unlikely": "", "possible": "yellow", "likely": "bold red"}
_COMPARED = ("heap_bytes", "total_pause_s", "typical_pause_s", "full_pauses", "gc_cpu_s")


def _table(rows: Sequence[Sequence[Cell]], width: int) -> list[Text]:
    return [Text("  ") + line for line in columns(rows, "<".ljust(len(rows[0]), ">"), width - 2)]


def _cell(figures: Figures | Prediction, name: str) -> str:
    figure = getattr(figures, name, None)
    return "-" if figure is None else FORMATS[name](getattr(figure, "value", figure))


def _risk(risk: str) -> Cell:
    return say(f"whatif.risk.{risk}"), _RISK_STYLES[risk]


def _advice(result: WhatIf | Tuning, width: int) -> list[Text]:
    """Flags that the line to paste holds are shown there, once."""
    pasted = set(getattr(result, "flags", ()))
    shown = [
        replace(each, flags=(), remove=()) if pasted and pasted >= set(each.flags) else each for each in result.advice
    ]
    return advice_lines(shown, None, width)


def _flags(flags: Sequence[str], remove: Sequence[str], width: int, lead: str = "  ", style: str = "") -> list[Text]:
    """The flags stay on one line, so that they can be copied."""
    lines = [Text(lead + " ".join(flags), style)] if flags else []
    if remove:
        lines += prose(say("plan.remove", flags=" ".join(remove)), width, " " * len(lead), "dim")
    return lines


def _footer(result: WhatIf | Tuning, width: int) -> list[Text]:
    lines = [line for note in result.notes for line in prose(note, width, "- ")]
    if (check := result.self_check) and not result.refused:
        lines += prose(
            say("whatif.checked", collections=check.collections, pause=check.total_pause), width, "- ", "dim"
        )
    return lines


def headline(now: Figures, predicted: Prediction) -> str:
    if need := predicted.stall_free_heap_bytes:
        sizes = {"need": need.value, "safe": need.high, "heap": predicted.heap_bytes}
        return say(f"whatif.headline.stalls.{predicted.stalls}", **sizes)
    paused, before = predicted.total_pause_s, now.total_pause_s or 0
    trend = "falls" if paused.high < before else "rises" if paused.low > before else "unclear"
    return say(f"whatif.headline.{trend}", before=before, after=paused.value)


def _comparison(result: WhatIf, predicted: Prediction) -> list[list[Cell]]:
    rows: list[list[Cell]] = [[("", ""), *((say(f"whatif.{name}"), "dim") for name in ("now", "predicted", "range"))]]
    if predicted.collector != result.collector:
        titles = (traits(name).title or "" for name in (result.collector, predicted.collector))
        rows.append([say("whatif.row.collector"), *titles, ""])
    for name, written in FORMATS.items():
        figure, seen = getattr(predicted, name), getattr(result.now, name, None)
        low, high = getattr(figure, "low", figure), getattr(figure, "high", figure)
        if seen or high or name == "full_pauses":
            span = say("whatif.span", low=written(low), high=written(high)) if low != high else ""
            rows.append([say(f"whatif.row.{name}"), _cell(result.now, name), _cell(predicted, name), (span, "dim")])
    if predicted.stalls:
        stalled = format_seconds(result.now.stall_s) if result.now.stall_s else "-"
        rows.append([say("whatif.row.stalls"), stalled, _risk(predicted.stalls), ""])
    return [*rows, [say("whatif.row.out_of_memory"), "", _risk(predicted.out_of_memory), ""]]


def _settings(result: WhatIf, width: int) -> list[Text]:
    named = {"was": result.was, "changes": result.changes, "remove": result.remove}
    rows = {say(f"whatif.{name}"): " ".join(flags) for name, flags in named.items() if flags}
    indent = max(map(cell_len, rows)) + 2
    return [line for label, flags in rows.items() for line in prose(flags, width, "  " + set_cell_size(label, indent))]


def print_whatif(result: WhatIf) -> None:
    width, predicted = console().width, result.predicted
    cause = prose(result.cause, width, style="bold") if result.cause else []
    if predicted is None:
        refusal = prose(say("whatif.refused", reason=result.refused), width)
        show([cause, refusal + _advice(result, width), _footer(result, width)])
        return
    lead = prose(headline(result.now, predicted), width, style="" if cause else "bold")
    table = _table(_comparison(result, predicted), width)
    show([cause + _advice(result, width), lead, _settings(result, width), table, _footer(result, width)])


def _choices(result: Tuning, width: int) -> list[list[Text]]:
    headings = [(say(f"tune.column.{name}"), "dim") for name in (*_COMPARED, "out_of_memory")]
    rows: list[list[Cell]] = [["", *headings]]
    rows.append(["   " + say("whatif.now"), *(_cell(result.now, name) for name in _COMPARED), ""])
    details: list[Text] = []
    for number, choice in enumerate(result.choices, 1):
        predicted = choice.predicted
        cells = (_cell(predicted, name) for name in _COMPARED)
        rows.append([f"{number}  {choice.label}", *cells, _risk(predicted.out_of_memory)])
        paused, memory = predicted.total_pause_s, predicted.footprint_bytes.value
        details += _flags(choice.flags, () if number == 1 and result.flags else choice.remove, width, f"  {number}  ")
        details += prose(say("tune.range", low=paused.low, high=paused.high, memory=memory), width, " " * 5, "dim")
    return [_table(rows, width), details] if result.choices else []


def print_tuning(result: Tuning) -> None:
    width = console().width
    blocks = [prose(result.cause, width, style="bold")] if result.cause and result.outcome != "cause" else []
    verdict = say("whatif.refused", reason=result.refused) if result.refused else result.verdict
    blocks.append(prose(verdict, width, style="" if result.refused else "bold") + _advice(result, width))
    if result.flags or result.remove:
        heading = prose(say("tune.paste"), width) if result.flags else []
        blocks.append(heading + _flags(result.flags, result.remove, width, style="bold cyan"))
    if result.resources:
        lines = [Text(f"  {line}", "cyan") for line in result.resources.splitlines()]
        blocks.append(prose(say("tune.resources"), width) + lines)
    show([*blocks, *_choices(result, width), _footer(result, width)])
