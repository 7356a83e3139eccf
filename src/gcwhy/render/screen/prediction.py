"""`whatif` and `tune` in the terminal."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from rich.console import Console
from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from gcwhy.messages import say
from gcwhy.render.terminal import console
from gcwhy.render.wrapping import hanging
from gcwhy.units import format_bytes, format_seconds, format_share

if TYPE_CHECKING:
    from gcwhy.prediction.results import Tuning, WhatIf

_FORMATS: dict[str, Callable[[float], str]] = {
    "young_pauses": "{:,.0f}".format,
    "full_pauses": "{:,.0f}".format,
    "total_pause_s": format_seconds,
    "typical_pause_s": format_seconds,
    "full_pause_s": format_seconds,
    "throughput": format_share,
    "promoted_bytes": format_bytes,
    "live_bytes": format_bytes,
}
_RISK_STYLES = {"unlikely": "", "possible": "yellow", "likely": "bold red"}
_COMPARED = ("total_pause_s", "typical_pause_s", "full_pauses")


def _prose(out: Console, text: object, lead: str = "", style: str = "") -> None:
    for paragraph in str(text).split("\n"):
        # An indented line is a command, and stays whole so that it can be copied.
        lines = [paragraph] if paragraph.startswith(" ") else hanging(paragraph, out.width, lead)
        out.print(Text("\n".join(lines), style), soft_wrap=True)


def _table(*headings: str) -> Table:
    table = Table(box=None, pad_edge=False, header_style="dim")
    for index, heading in enumerate(headings):
        table.add_column(heading, justify="right" if index else "left", overflow="fold")
    return table


def _indented(out: Console, table: Table) -> None:
    """Without the spaces that Rich pads each line with, and that would be copied."""
    for line in out.render_lines(Padding(table, (0, 0, 0, 2), expand=False), pad=False):
        text = Text.assemble(*((segment.text, segment.style or "") for segment in line))
        text.rstrip()
        out.print(text, soft_wrap=True)


def _cell(name: str, value: float | None) -> str:
    return "-" if value is None else _FORMATS[name](value)


def _risk(risk: str) -> Text:
    return Text(say(f"whatif.risk.{risk}"), _RISK_STYLES[risk])


def _footer(out: Console, result: "WhatIf | Tuning") -> None:
    if result.notes or not result.refused:
        out.print()
    for note in result.notes:
        _prose(out, note, "- ")
    if result.self_check and not result.refused:
        check = result.self_check
        _prose(out, say("whatif.checked", collections=check.collections, pause=check.total_pause), "- ", "dim")


def print_whatif(result: "WhatIf") -> None:
    out, now, predicted = console(), result.now, result.predicted
    if predicted is None:
        _prose(out, say("whatif.refused", reason=result.refused))
        _footer(out, result)
        return
    paused, before = predicted.total_pause_s, now.total_pause_s or 0
    trend = "falls" if paused.high < before else "rises" if paused.low > before else "unclear"
    _prose(out, say(f"whatif.headline.{trend}", before=before, after=paused.value), style="bold")
    out.print()
    flags = Table.grid(padding=(0, 2))
    flags.add_row(Text(say("whatif.was"), "dim"), " ".join(result.was))
    flags.add_row(Text(say("whatif.changes"), "dim"), " ".join(result.changes))
    table = _table("", say("whatif.now"), say("whatif.predicted"), say("whatif.range"))
    table.add_row(say("whatif.row.heap_bytes"), format_bytes(now.heap_bytes or 0), format_bytes(predicted.heap_bytes))
    for name in _FORMATS:
        seen, estimate = getattr(now, name, None), getattr(predicted, name)
        if estimate:
            span = say("whatif.span", low=_cell(name, estimate.low), high=_cell(name, estimate.high))
            cells = _cell(name, estimate.value), Text(span if estimate.low != estimate.high else "", "dim")
            table.add_row(say(f"whatif.row.{name}"), _cell(name, seen), *cells)
        elif seen is not None:
            table.add_row(say(f"whatif.row.{name}"), _cell(name, seen), "-")
    table.add_row(say("whatif.row.out_of_memory"), "", _risk(predicted.out_of_memory))
    _indented(out, flags)
    out.print()
    _indented(out, table)
    _footer(out, result)


def print_tuning(result: "Tuning") -> None:
    out = console()
    if result.refused:
        _prose(out, say("whatif.refused", reason=result.refused))
    else:
        _prose(out, result.verdict, style="bold")
    if result.flags:
        out.print()
        _prose(out, say("tune.paste"))
        _prose(out, "  " + " ".join(result.flags), style="bold cyan")
    if result.choices:
        table = _table("", *(say(f"tune.column.{name}") for name in ("heap_bytes", *_COMPARED, "out_of_memory")))
        now = (_cell(name, getattr(result.now, name)) for name in _COMPARED)
        table.add_row("   " + say("whatif.now"), format_bytes(result.now.heap_bytes or 0), *now)
        for number, choice in enumerate(result.choices, 1):
            predicted = choice.predicted
            cells = (_cell(name, getattr(getattr(predicted, name), "value", None)) for name in _COMPARED)
            heap = format_bytes(predicted.heap_bytes)
            table.add_row(f"{number}  {choice.label}", heap, *cells, _risk(predicted.out_of_memory))
        out.print()
        _indented(out, table)
        out.print()
        for number, choice in enumerate(result.choices, 1):
            paused = choice.predicted.total_pause_s
            _prose(out, f"  {number}  " + " ".join(choice.flags))
            _prose(out, "     " + say("tune.range", low=paused.low, high=paused.high), style="dim")
    _footer(out, result)
