"""A run's figures. One that the log cannot give is left out."""

from collections.abc import Sequence

from rich.cells import cell_len
from rich.text import Text

from gcwhy.analysis import Breakdown, Durations, Summary, summarize
from gcwhy.messages import Message, say
from gcwhy.model import Run
from gcwhy.model.file_names import short_names
from gcwhy.render.labels import jvm_label, kind_label, moment_label, worst_episodes
from gcwhy.render.screen.layout import Cell, columns, prose
from gcwhy.render.screen.marks import figure
from gcwhy.units import format_bytes, format_seconds, format_share

_MOST_GROUPS, _MOST_EPISODES = 4, 5


def source_label(summary: Summary, among: Sequence[Summary] = ()) -> str:
    """With as many folders as tell it from the others: `a/gc.log` beside `b/gc.log`."""
    last_files = {each.files[-1] for each in (summary, *among) if each.files}
    name = short_names(last_files)[summary.files[-1]] if summary.files else ""
    name = say("analyze.files", name=name, more=len(summary.files) - 1) if summary.files[1:] else name
    return f"{name} ({summary.stream})" if summary.stream else name


def identity(summary: Summary, among: Sequence[Summary] = (), *, dated: bool = True) -> list[str]:
    """Which log, which JVM, and how long."""
    parts = [source_label(summary, among), jvm_label(summary)]
    if summary.duration_s and summary.started_at and dated:
        parts.append(say("analyze.since", duration=summary.duration_s, start=f"{summary.started_at:%Y-%m-%d %H:%M}"))
    elif summary.duration_s:
        parts.append(format_seconds(summary.duration_s))
    return list(filter(None, parts))


def heading(summary: Summary, width: int, lead: str = "", among: Sequence[Summary] = ()) -> list[Text]:
    parts, style = identity(summary, among, dated=not lead), "" if lead else "bold"
    if cell_len(lead + " · ".join(parts)) <= width:
        return prose(" · ".join(parts), width, lead, style)
    return prose(parts[0], width, lead, style) + prose(" · ".join(parts[1:]), width, " " * cell_len(lead), style)


def _flow(rate: float | None, amount: int | None) -> tuple[str, str] | None:
    if amount is None:
        return None
    return (
        (format_bytes(amount), "") if rate is None else (f"{format_bytes(rate)}/s", say("analyze.in_all", size=amount))
    )


def _throughput_detail(run: Run) -> str:
    summary = summarize(run)
    if summary.working_throughput is not None and summary.working_throughput < (summary.throughput or 0) - 0.01:
        return say("analyze.working", share=summary.working_throughput)
    if worst := summary.worst_window:
        span, time = round(worst.end_s - worst.start_s), moment_label(run, worst.start_s)
        return say("analyze.worst", span=span, share=worst.throughput, time=time)
    return ""


def key_rows(run: Run) -> list[list[Cell]]:
    summary = summarize(run)
    rows: dict[str, tuple[str, str] | None] = {}
    if summary.throughput is not None:
        rows["throughput"] = format_share(summary.throughput), _throughput_detail(run)
    if summary.gc_cpu_s and summary.duration_s:
        rows["cpu"] = (
            format_seconds(summary.gc_cpu_s),
            say("analyze.cores", cores=summary.gc_cpu_s / summary.duration_s),
        )
    rows["allocation"] = _flow(summary.allocation_rate, summary.allocated_bytes)
    rows["promotion"] = _flow(summary.promotion_rate, summary.promoted_bytes)
    heap = say("analyze.of_heap", heap=summary.heap_limit_bytes) if summary.heap_limit_bytes else ""
    if summary.live_bytes is not None:
        rows["live"] = format_bytes(summary.live_bytes), heap
    elif summary.live_at_most_bytes is not None:
        rows["live"] = f"≤ {format_bytes(summary.live_at_most_bytes)}", heap
    return [[say(f"analyze.{name}"), (row[0], "bold"), (row[1], "dim")] for name, row in rows.items() if row]


def key_figures(run: Run, width: int) -> list[Text]:
    return columns(rows, "<><", width, elastic=2) if (rows := key_rows(run)) else []


def episode_rows(run: Run, *, everything: bool) -> list[list[Cell]]:
    """Empty for a run that only starts up and then goes on evenly. Of many, the most stopped are shown."""
    episodes = summarize(run).episodes
    kinds = [each.kind for each in episodes if each.kind != "start-up"]
    if not everything and (len(kinds) < 2 or set(kinds) == {"steady"}):
        return []
    shown = episodes if everything else worst_episodes(episodes, _MOST_EPISODES)
    names = ("runs.start", "runs.length", "runs.throughput", "runs.longest", "episodes.allocation")
    title = say("analyze.episodes" if len(shown) == len(episodes) else "analyze.episodes.worst", count=len(episodes))
    rows: list[list[Cell]] = [[(text, "dim") for text in (title, *(say(f"analyze.{name}") for name in names))]]
    for each in shown:
        figures = (
            moment_label(run, each.start_s),
            format_seconds(each.end_s - each.start_s),
            figure(each.throughput, format_share),
            figure(each.max_pause_s, format_seconds),
            figure(each.allocation_rate, lambda rate: f"{format_bytes(rate)}/s"),
        )
        rows.append([(text, "yellow" if each.kind == "incident" else "") for text in (f"  {each.title}", *figures)])
    return rows if episodes else []


def _row(name: str, figures: Durations, style: str = "") -> list[Cell]:
    times = (figure(value, format_seconds) for value in (figures.total_s, figures.p50_s, figures.p99_s, figures.max_s))
    return [(text, style) for text in (name, f"{figures.count:,}", *times)]


def _group_label(group: Breakdown) -> str:
    kind = kind_label(group.kind or "")
    return f"  {kind} ({group.cause})" if group.cause else f"  {kind}"


def pause_rows(summary: Summary, *, everything: bool) -> list[list[Cell]]:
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
    head: list[Cell] = [
        (text, "dim") for text in ("", say("analyze.count"), say("analyze.total"), "p50", "p99", say("analyze.max"))
    ]
    return [head, *rows] if rows else []


def pause_table(summary: Summary, width: int, *, everything: bool) -> list[Text]:
    if not (rows := pause_rows(summary, everything=everything)):
        return prose(say("analyze.no_pauses"), width) if summary.pauses else []
    widest = max(cell_len(row[0][0] if isinstance(row[0], tuple) else row[0]) for row in rows)
    return columns(rows, "<>>>>>", width, gap=3 if widest < width - 52 else 2)


def coverage(run: Run) -> Message:
    """How much of the log was understood, and the first omission of each kind."""
    kinds = {each.kind: each.message for each in reversed(run.omissions) if each.kind != "gap"}
    if not run.lines:
        text = Message("analyze.read_files", count=len(run.files))
    else:
        text = Message("analyze.read" if kinds else "analyze.understood", lines=run.lines)
    for message in reversed(kinds.values()):
        text = Message("analyze.and_then", first=text, second=message)
    if run.gaps:
        span = sum(gap.end - gap.start for gap in run.gaps)
        text = Message("analyze.gaps", text=text, count=len(run.gaps), span=span)
    return text
