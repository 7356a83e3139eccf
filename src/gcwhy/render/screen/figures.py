"""A run's figures. One that the log cannot give is left out."""

from pathlib import PurePath

from rich.cells import cell_len
from rich.text import Text

from gcwhy.analysis import Breakdown, Durations, Summary
from gcwhy.messages import Message, say
from gcwhy.model import Run
from gcwhy.render.labels import jvm_label, kind_label, moment_label
from gcwhy.render.screen.layout import Cell, columns, prose
from gcwhy.render.screen.marks import figure
from gcwhy.units import format_bytes, format_seconds, format_share

_MOST_GROUPS = 4


def source_label(summary: Summary) -> str:
    name = PurePath(summary.files[-1]).name if summary.files else ""
    name = say("analyze.files", name=name, more=len(summary.files) - 1) if summary.files[1:] else name
    return f"{name} ({summary.stream})" if summary.stream else name


def heading(summary: Summary, width: int, lead: str = "") -> list[Text]:
    parts = [source_label(summary), jvm_label(summary)]
    if summary.duration_s and summary.started_at and not lead:
        parts.append(say("analyze.since", duration=summary.duration_s, start=f"{summary.started_at:%Y-%m-%d %H:%M}"))
    elif summary.duration_s:
        parts.append(format_seconds(summary.duration_s))
    parts, style = list(filter(None, parts)), "" if lead else "bold"
    if cell_len(lead + " · ".join(parts)) <= width:
        return prose(" · ".join(parts), width, lead, style)
    return prose(parts[0], width, lead, style) + prose(" · ".join(parts[1:]), width, " " * cell_len(lead), style)


def _flow(rate: float | None, amount: int | None) -> tuple[str, str] | None:
    if amount is None:
        return None
    return (
        (format_bytes(amount), "") if rate is None else (f"{format_bytes(rate)}/s", say("analyze.in_all", size=amount))
    )


def key_figures(summary: Summary, width: int) -> list[Text]:
    rows: dict[str, tuple[str, str] | None] = {}
    if summary.throughput is not None:
        worst, detail = summary.worst_window, ""
        if worst:
            span, time = round(worst.end_s - worst.start_s), moment_label(summary, worst.start_s)
            detail = say("analyze.worst", span=span, share=worst.throughput, time=time)
        rows["throughput"] = format_share(summary.throughput), detail
    rows["allocation"] = _flow(summary.allocation_rate, summary.allocated_bytes)
    rows["promotion"] = _flow(summary.promotion_rate, summary.promoted_bytes)
    heap = say("analyze.of_heap", heap=summary.heap_limit_bytes) if summary.heap_limit_bytes else ""
    if summary.live_bytes is not None:
        rows["live"] = format_bytes(summary.live_bytes), heap
    elif summary.live_at_most_bytes is not None:
        rows["live"] = f"≤ {format_bytes(summary.live_at_most_bytes)}", heap
    table: list[list[Cell]] = [
        [say(f"analyze.{name}"), (row[0], "bold"), (row[1], "dim")] for name, row in rows.items() if row
    ]
    return columns(table, "<><", width, elastic=2) if table else []


def _row(name: str, figures: Durations, style: str = "") -> list[Cell]:
    times = (figure(value, format_seconds) for value in (figures.total_s, figures.p50_s, figures.p99_s, figures.max_s))
    return [(text, style) for text in (name, f"{figures.count:,}", *times)]


def _group_label(group: Breakdown) -> str:
    kind = kind_label(group.kind or "")
    return f"  {kind} ({group.cause})" if group.cause else f"  {kind}"


def pause_table(summary: Summary, width: int, *, everything: bool) -> list[Text]:
    rows, pauses = [], summary.pauses
    if pauses and pauses.count:
        rows.append(_row(say("analyze.pauses"), pauses, "bold"))
        groups = list(pauses.by_cause)
        # The longest pause and the full ones must not hide among the rest.
        notable = sorted(groups, key=lambda group: (group.max_s != pauses.max_s, group.kind != "full"))
        shown = groups if everything or len(groups) <= _MOST_GROUPS + 1 else [*notable[:2], *groups][: _MOST_GROUPS + 1]
        shown = [group for group in groups if group in shown]
        rows += [_row(_group_label(group), group) for group in shown]
        if rest := [group for group in groups if group not in shown]:
            count, total = sum(group.count for group in rest), sum(group.total_s for group in rest)
            longest = format_seconds(max(group.max_s or 0 for group in rest))
            rows.append([f"  {say('analyze.others')}", f"{count:,}", format_seconds(total), "", "", longest])
        if not groups and pauses.full_count is not None:
            rows.append([f"  {kind_label('full')}", f"{pauses.full_count:,}", "", "", "", ""])
    for name in ("stalls", "relocation_stalls", "safepoints", "concurrent"):
        if (figures := getattr(summary, name)) and figures.count and figures.total_s:
            rows.append(_row(say(f"analyze.{name}"), figures))
    if not rows:
        return prose(say("analyze.no_pauses"), width) if pauses else []
    head: list[Cell] = [
        (text, "dim") for text in ("", say("analyze.count"), say("analyze.total"), "p50", "p99", say("analyze.max"))
    ]
    widest = max(cell_len(row[0][0] if isinstance(row[0], tuple) else row[0]) for row in rows)
    return columns([head, *rows], "<>>>>>", width, gap=3 if widest < width - 52 else 2)


def coverage(run: Run, width: int) -> list[Text]:
    """How much of the log was understood."""
    if not run.unread:
        text = Message("analyze.understood", lines=run.lines)
    else:
        first = run.unread[0]
        text = Message(
            "analyze.unread", lines=run.lines, count=len(run.unread), place=f"{PurePath(first.file).name}:{first.line}"
        )
    if run.gaps:
        text = Message(
            "analyze.gaps", text=text, count=len(run.gaps), span=sum(gap.end - gap.start for gap in run.gaps)
        )
    return prose(text, width, style="yellow" if run.unread else "dim")
