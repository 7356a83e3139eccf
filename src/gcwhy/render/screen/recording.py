"""On the screen: the code behind a finding, who allocates, growing classes, and memory outside the heap."""

from collections.abc import Sequence

from rich.text import Text

from gcwhy.analysis.histograms import compare_histograms
from gcwhy.analysis.native import native_memory
from gcwhy.analysis.sites import Site, allocation_sites
from gcwhy.findings.rules.native import native_memory_finding
from gcwhy.messages import Message, say
from gcwhy.model import Run
from gcwhy.render.screen.layout import Cell, columns, prose
from gcwhy.render.screen.marks import figure
from gcwhy.render.text import printable
from gcwhy.units import format_bytes, format_share

_MOST_ROWS, _MOST_SITES = 5, 3


def _place(site: Site) -> str:
    if site.method is None:
        return say("recording.unknown_method")
    return f"{site.method}:{site.line}" if site.line else site.method


def site_lines(sites: Sequence[Site], width: int) -> list[Text]:
    """To go under a finding: its first site in full, and a line for each of the next."""
    lines = []
    for index, site in enumerate(sites[:_MOST_SITES]):
        key = "recording.site_of_class" if site.class_ else "recording.site"
        text = say(key, place=_place(site), name=site.class_, share=site.share, count=site.samples)
        lines += prose(printable(text), width, "  ▸ ", "" if index else "bold")
        if index == 0 and (callers := site.stack[1:]):
            lines += prose(printable(say("recording.called_by", callers=" ← ".join(callers))), width, "    ")
        if index == 0 and site.held_by:
            lines += prose(printable(say("recording.held_by", path=" → ".join(site.held_by))), width, "    ")
    return lines


def sections(run: Run, width: int, *, everything: bool = False) -> list[list[Text]]:
    """Blocks to go after the findings. Those with nothing to show are empty."""
    most = None if everything else _MOST_ROWS
    return [_crash(run, width), _allocation(run, width, most), _classes(run, width, most), _native(run, width)]


def _table(heading: Message, names: Sequence[str], rows: list[list[str]], align: str, width: int) -> list[Text]:
    """The last column is the one that gives way. Columns with nothing in them are left out."""
    kept = [index for index in range(len(names)) if any(row[index] not in ("", "-") for row in rows)]
    cells: list[list[Cell]] = [[(say(f"recording.column.{names[index]}"), "dim") for index in kept]]
    cells += [[printable(row[index]) for index in kept] for row in rows]
    sides = "".join(align[index] for index in kept)
    return prose(heading, width, style="bold") + columns(cells, sides, width, elastic=len(kept) - 1)


def _signed(size: float) -> str:
    return f"{'-' if size < 0 else '+'}{format_bytes(abs(size))}"


def _per_minute(bytes_per_s: float) -> str:
    return _signed(bytes_per_s * 60)


def _crash(run: Run, width: int) -> list[Text]:
    crash = run.dumps and run.dumps.crash
    if not crash or not crash.reason:
        return []
    lines = prose(Message("recording.heading.crash"), width, style="bold") + prose(printable(crash.reason), width)
    return lines + (prose(" ".join(run.setup.flags), width, style="cyan") if run.setup.flags else [])


def _allocation(run: Run, width: int, most: int | None) -> list[Text]:
    rows = [
        [format_share(site.share), figure(site.bytes, format_bytes), _place(site), site.class_ or "-"]
        for site in allocation_sites(run)[:most]
    ]
    heading = Message("recording.heading.allocation")
    return _table(heading, ("share", "size", "method", "class"), rows, ">><<", width) if rows else []


def _classes(run: Run, width: int, most: int | None) -> list[Text]:
    if (found := compare_histograms(run)) is None:
        return []
    if not found.classes:
        return prose(Message("recording.no_class_grew", count=found.count), width)
    rows = [
        [
            format_bytes(each.bytes),
            figure(each.growth_bytes, _signed),
            figure(each.bytes_per_s, _per_minute),
            figure(each.growth_instances, "{:+,}".format),
            each.class_,
        ]
        for each in found.classes[:most]
    ]
    heading = Message("recording.heading.classes" if found.count > 1 else "recording.heading.largest")
    return _table(heading, ("size", "growth", "rate", "instances", "class"), rows, ">>>><", width)


def _native(run: Run, width: int) -> list[Text]:
    memory = native_memory(run)
    # Direct buffers alone are too small a part of the picture, unless they are the trouble.
    if memory is None or not (memory.tracked or memory.resident_bytes or native_memory_finding(run)):
        return []
    rows = [
        [
            format_bytes(area.bytes),
            figure(area.growth_bytes, _signed),
            figure(area.bytes_per_s if area.steady else None, _per_minute),
            say(f"recording.area.{area.name}"),
        ]
        for area in memory.areas
    ]
    totals = {"resident": memory.resident_bytes, "limit": memory.limit_bytes}
    rows += [[format_bytes(size), "", "", say(f"recording.area.{name}")] for name, size in totals.items() if size]
    return _table(Message("recording.heading.native"), ("size", "growth", "rate", "area"), rows, ">>><", width)
