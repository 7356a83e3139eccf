"""A fleet in the terminal."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from gcwhy.fleet import Cause, Fleet, Jvm
from gcwhy.messages import say
from gcwhy.render.screen.marks import STYLES, figure, mark
from gcwhy.render.wrapping import hanging
from gcwhy.units import format_bytes, format_seconds, format_share

_JVMS, _OUTLIERS, _NAMES = 20, 10, 3
_COLUMN_WIDTH = 11
_INDENT = "   "
# Heading, figure and its format. As many are shown as leave room for the names.
_COLUMNS: tuple[tuple[str, Callable[[Jvm], Any], Callable[[Any], str]], ...] = (
    ("throughput", lambda jvm: jvm.throughput, format_share),
    ("max_pause", lambda jvm: jvm.max_pause_s, format_seconds),
    ("full", lambda jvm: jvm.full_count, "{:,}".format),
    ("live", lambda jvm: jvm.live_bytes, format_bytes),
    ("duration", lambda jvm: jvm.duration_s, format_seconds),
)


def fleet_view(fleet: Fleet, width: int, *, everything: bool = False) -> RenderableType:
    def first[Item](items: Sequence[Item], count: int) -> Sequence[Item]:
        return items if everything else items[:count]

    def names(items: Sequence[str]) -> str:
        shown = first(items, _NAMES)
        return say("fleet.names" if len(shown) == len(items) else "fleet.some", names=shown, more=len(items) - _NAMES)

    def prose(text: object, style: str = "") -> Text:
        return Text("\n".join(hanging(str(text), width, _INDENT)), style)

    def section(title: str, *parts: RenderableType, left_out: int = 0) -> Iterator[RenderableType]:
        if parts:
            yield Text("\n" + say(f"fleet.title.{title}"), "bold")
            yield from parts
        if left_out > 0 and not everything:
            yield prose(say("fleet.more", count=left_out), "dim")

    def described(cause: Cause) -> RenderableType:
        title = say("fleet.cause", title=cause.example.title, count=len(cause.jvms))
        return Group(
            Text.assemble(mark(cause.severity), "  ", (title, "bold")),
            *([prose(names(cause.jvms), "dim")] if len(cause.jvms) > 1 else []),
            prose(say("fleet.of", name=cause.jvms[0], text=cause.example.summary)),
        )

    worst = fleet.jvms[0]
    sure = worst.judged and not fleet.failures
    outliers = [prose(say("fleet.of", name=each.jvm, text=each.text)) for each in first(fleet.outliers, _OUTLIERS)]
    return Group(
        Text(str(fleet.verdict), f"bold {STYLES[worst.severity]}" if worst.cause or sure else "bold"),
        *section("jvms", _table(first(fleet.jvms, _JVMS), width), left_out=len(fleet.jvms) - _JVMS),
        *section("causes", *map(described, fleet.causes)),
        *section("outliers", *outliers, left_out=len(fleet.outliers) - _OUTLIERS),
        *section("failures", *(prose(say("fleet.of", name=each.name, text=each.reason)) for each in fleet.failures)),
        *section("skipped", *([prose(names(fleet.skipped), "dim")] if fleet.skipped else [])),
    )


def _state(jvm: Jvm) -> str:
    if jvm.cause:
        return str(jvm.cause.title)
    return "" if jvm.judged else say("analyze.runs.short")


def _table(jvms: Sequence[Jvm], width: int) -> Table:
    names = [Text(jvm.name) for jvm in jvms]
    for name, jvm in zip(names, jvms, strict=True):
        name.append(" " + say("fleet.run", run=jvm.run, runs=jvm.runs) if jvm.runs > 1 else "", "dim")
    causes = [Text(_state(jvm)) for jvm in jvms]
    room = width - len(_INDENT) - sum(max(text.cell_len for text in column) for column in (names, causes))
    columns = _COLUMNS[: max(room // _COLUMN_WIDTH, 1)]
    table = Table(box=None, pad_edge=False, header_style="dim")
    table.add_column("")
    table.add_column(say("fleet.column.jvm"), overflow="fold")
    for heading, _, _ in columns:
        table.add_column(say(f"fleet.column.{heading}"), justify="right", no_wrap=True)
    table.add_column(say("fleet.column.cause") if any(causes) else "")
    for jvm, name, cause in zip(jvms, names, causes, strict=True):
        figures = (figure(of(jvm), written) for _, of, written in columns)
        table.add_row(mark(jvm.severity), name, *figures, cause)
    return table
