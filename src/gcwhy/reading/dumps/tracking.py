"""Summaries of native memory tracking, from `jcmd VM.native_memory` or the JVM's exit, and the process's size."""

import re
from collections.abc import Iterator
from dataclasses import replace

import polars as pl

from gcwhy.reading.dumps.snapshots import DumpText, Snapshot
from gcwhy.units import G, K, M

_AREAS = {
    "Java Heap": "heap",
    **dict.fromkeys(("Class", "Metaspace", "Shared class space", "Symbol", "Module"), "metaspace"),
    "Code": "code",
    **dict.fromkeys(("Thread", "Thread Stack"), "threads"),
    **dict.fromkeys(("GC", "GCCardSet"), "gc"),
    "Other": "direct",
}
_HEADER = re.compile("Native Memory Tracking:|Total: reserved=")  # a pasted summary often lacks its title
_CATEGORY = re.compile(
    r"-[ \t]{1,40}(?P<name>[A-Z][\w ]{1,40}?) ?\(reserved=[^,\n]{1,50}, committed=(?P<size>\d{1,18})(?P<unit>[KMG]?)B?"
    r"(?: (?P<change>[+-]\d{1,18}))?"
)
_RESIDENT = re.compile(r"^VmRSS:\s+(\d{1,15}) kB", re.MULTILINE)
UNITS = {"": 1, "K": K, "M": M, "G": G}
_LONGEST_SUMMARY = 50_000  # characters; the call sites of `detail` come after it
# Releases that file direct buffers under Other have one of these. JDK 8 files them under Internal.
_SINCE_OTHER = {"Other", "Module", "Arguments", "Logging", "Metaspace", "Synchronizer", "Synchronization"}


def area_of(category: pl.Expr) -> pl.Expr:
    return category.replace_strict(_AREAS, default="jvm", return_dtype=pl.String)


def read_summaries(source: DumpText) -> Iterator[Snapshot]:
    """`summary.diff` gives two: its baseline, and the present."""
    starts = [header.start() for header in _HEADER.finditer(source.text)]
    for start, end in zip(starts, [*starts[1:], len(source.text)], strict=False):
        found = list(_CATEGORY.finditer(source.text, start, min(end, start + _LONGEST_SUMMARY)))
        if not found:
            continue
        sizes = {each["name"]: float(each["size"]) * UNITS[each["unit"]] for each in found}
        present = source.snapshot("memory", _by_area(sizes), start)
        if changes := {each["name"]: float(each["change"]) * UNITS[each["unit"]] for each in found if each["change"]}:
            baseline = _by_area({name: size - changes.get(name, 0) for name, size in sizes.items()})
            yield replace(present, rows=baseline, taken=None, modified=None, is_baseline=True)
        yield present


def _by_area(sizes: dict[str, float]) -> pl.DataFrame:
    names = pl.col("name") if sizes.keys() & _SINCE_OTHER else pl.col("name").replace("Internal", "Other")
    rows = pl.DataFrame({"name": list(sizes), "bytes": list(sizes.values())})
    areas = rows.group_by(area=area_of(names)).agg(pl.sum("bytes").clip(0, 2**56))
    # A summary leaves out what is empty.
    unlisted = pl.DataFrame({"area": ["direct"], "bytes": [0.0]})
    return pl.concat([areas, unlisted]).unique("area", keep="first").with_columns(tracked=True)


def resident_row(size: int) -> pl.DataFrame:
    return pl.DataFrame({"area": "resident", "bytes": size, "tracked": False})


def read_memory(source: DumpText) -> list[Snapshot]:
    """The summaries, each with the `VmRSS` line of /proc/PID/status if the text has as many of those."""
    summaries = list(read_summaries(source))
    sizes = [
        source.snapshot("memory", resident_row(int(found[1]) * K), found.start())
        for found in _RESIDENT.finditer(source.text)
    ]
    if len(sizes) != len(summaries) or any(summary.is_baseline for summary in summaries):
        return sorted(summaries + sizes, key=lambda snapshot: snapshot.line)
    return [
        replace(summary, rows=pl.concat([summary.rows, size.rows], how="vertical_relaxed"))
        for summary, size in zip(summaries, sizes, strict=True)
    ]
