"""Which JVM wrote a run: its release, collector, flags and machine."""

import math
import re
from collections import Counter
from contextlib import suppress
from dataclasses import fields
from typing import Any
lazy from statistics import median

import numpy as np

from gcwhy.errors import UsageError
from gcwhy.hotspot import releases
from gcwhy.hotspot.collectors import traits
from gcwhy.hotspot.flags import Flags
from gcwhy.model import Run, Setup
from gcwhy.reading.assembly.records import Places
from gcwhy.reading.facts import Facts, Labels, Table
from gcwhy.reading.runs import Segment
from gcwhy.reading.runs.segment import known, marks
from gcwhy.reading.secrets import redact

_SETTING_FLAGS = {
    "heap_max_bytes": "MaxHeapSize",
    "heap_initial_bytes": "InitialHeapSize",
    "region_bytes": "G1HeapRegionSize",
    "parallel_workers": "ParallelGCThreads",
    "concurrent_workers": "ConcGCThreads",
}
_GENERATIONAL_SINCE = {"zgc": releases.ZGC_GENERATIONAL_BY_FLAG.first, "shenandoah": 24}


def identify(facts: Facts, places: Places, first: Segment) -> Run:
    labels = [each for table in facts.values() for each in table.present()]
    dialects = {each.get("dialect") for each in marks(facts).present()} & {"legacy", "unified"}
    dialect = "unified" if "unified" in (dialects or {each.get("dialect") for each in labels}) else "legacy"
    # A console with only an error may be of any release.
    untold = not any(each.get("dialect") for each in labels) and not facts.keys() & {"printout", "header"}
    if untold and not any(each.get("until") == releases.UNIFIED_LOGGING.first - 1 for each in labels):
        dialect = "unified"
    flags = _flags(facts)
    version = _version(facts)
    parsed = parsed_flags(flags)
    collector = _collector(facts, parsed)
    vm = next((each["vm"] for each in labels if each.get("vm")), "hotspot")
    oldest, newest = (
        _releases(version, None if untold else dialect, collector, labels) if vm == "hotspot" else (None, None)
    )
    pids = known(marks(facts).take(slice(1))["pid"])
    # A lone number among the decorators may be a thread's. Those of a header and a pause then differ.
    pid = int(pids[0]) if len(pids) and (first.process is not None or pids[0] in facts["header"]["pid"]) else None
    settings = _settings(facts, parsed) | _modes(collector, facts, parsed, labels)
    if traits(collector).young_regions and "region_bytes" not in settings and (region := _infer_region(facts)):
        settings["region_bytes"] = region
    if collector == "zgc" and "heap_max_bytes" not in settings and (limit := _infer_limit(facts["cycle"])):
        settings["heap_max_bytes"] = limit
    return Run(
        files=tuple(dict.fromkeys(places.files)),
        stream=first.piece.stream or _process_name(first.process, pid),
        dialect=dialect,
        jdk=oldest if oldest == newest else None,
        jdk_range=(oldest, newest),
        collector=collector,
        setup=Setup(vm, version, flags, pid, generational=_generational(collector, labels), **settings),
    )


def _process_name(process: float | None, pid: int | None) -> str:
    if process is None:
        return ""
    return f"JVM {-process:.0f}" if process < 0 else f"pid {pid}" if pid else ""


def _header_lines(facts: Facts, says: str) -> list[str]:
    header = facts["header"]
    rows = header.having("says", says)
    if says == "command" and len(facts["pause"]):
        # Later ones are the application's own output.
        rows &= header.at < facts["pause"].at[0]
    return [line for line in header.take(rows).text() if line]


def _flags(facts: Facts) -> tuple[str, ...]:
    lines = _header_lines(facts, "flags")[:1] or _header_lines(facts, "command")[-1:]
    return tuple(re.findall(r"""(?<![^\s"'])-(?:X|verbose)[^\s"']+""", redact(lines[0]))) if lines else ()


def parsed_flags(flags: tuple[str, ...]) -> Flags:
    """A pasted command line may hold flags that a JVM would refuse. They say nothing."""
    values: dict[str, Any] = {}
    for flag in flags:
        with suppress(UsageError):
            values |= Flags.parse([flag]).values
    return Flags(values)


def _version(facts: Facts) -> str | None:
    for line in _header_lines(facts, "version")[:1]:
        if found := re.search(r"Version: (\S+)", line) or re.search(r"\((1\.\d+\.\d[^)]*)\)", line):
            return found[1]
    return None


def _collector(facts: Facts, flags: Flags) -> str | None:
    if named := [each["collector"] for each in facts["header"].present() if each.get("collector")]:
        return str(named[0])
    votes = Counter(each["collector"] for table in facts.values() for each in table.present() if each.get("collector"))
    if votes:
        if votes["cms"] and votes["serial"]:
            # ParNew can run over Serial's old generation, and DefNew over CMS. The old one names the collector.
            return "cms" if len(facts["concurrent"]) or facts["old"].having("collector", "cms").any() else "serial"
        return str(votes.most_common(1)[0][0])
    if facts["pause"].having("kind", "initial-mark").any():
        return "cms"
    with suppress(UsageError):
        return flags.collector
    return None


def release_of_version(version: str) -> int | None:
    found = re.match(r"(?:1\.)?(\d+)", version)
    return int(found[1]) if found else None


def _releases(
    version: str | None, dialect: str | None, collector: str | None, labels: list[Labels]
) -> tuple[int | None, int | None]:
    if jdk := release_of_version(version or ""):
        return jdk, jdk
    since = [each["since"] for each in labels if each.get("since")]
    until = [each["until"] for each in labels if each.get("until")]
    if dialect == "unified":
        since.append(releases.UNIFIED_LOGGING.first)
    elif dialect == "legacy":
        until.append(releases.UNIFIED_LOGGING.first - 1)
    if (last := traits(collector).releases.last) != releases.Releases().last:
        until.append(last)
    if collector in _GENERATIONAL_SINCE and _generational(collector, labels):
        since.append(_GENERATIONAL_SINCE[collector])
    oldest, newest = max(since, default=None), min(until, default=None)
    return (oldest, None) if oldest and newest and oldest > newest else (oldest, newest)


def _generational(collector: str | None, labels: list[Labels]) -> bool | None:
    if not traits(collector).moves_concurrently:
        return None if collector is None else traits(collector).collects
    kinds = {each.get("kind") for each in labels}
    marked = any(each.get("generation") or "(Young)" in each.get("words", "") for each in labels)
    return True if marked or kinds & {"major", "minor"} else False if kinds - {None} else None


def settings_from(flags: Flags) -> dict[str, Any]:
    """The fields of `Setup` that these flags set."""
    given = {name: flags.values.get(flag) for name, flag in _SETTING_FLAGS.items()}
    return {name: value for name, value in given.items() if type(value) is int and value}


def _modes(collector: str | None, facts: Facts, flags: Flags, labels: list[Labels]) -> dict[str, bool]:
    names = {each.get("name") for each in labels}
    if collector == "parallel" and names & {"PSOldGen", "ParOldGen"}:
        return {"serial_old": "PSOldGen" in names}
    if collector == "cms" and (flags.values or "incremental" in facts or "young" in facts):
        return {"incremental": "incremental" in facts or flags.values.get("CMSIncrementalMode") is True}
    return {}


def _settings(facts: Facts, flags: Flags) -> dict[str, Any]:
    settings = settings_from(flags)
    setup = facts["setup"]
    for name in {field.name for field in fields(Setup)} & setup.columns.keys() - {"pid"}:
        if len(values := known(setup[name])):
            settings[name] = int(values[0])
    said = {name: each[name] for each in setup.present() for name in each.keys() & {"pre_touched"}}
    return {name: value for name, value in settings.items() if value} | said


def _infer_limit(cycles: Table) -> int | None:
    """ZGC prints use as a rounded share of the maximum heap, and each such line narrows that down."""
    cycles = cycles.take(cycles["percent"] >= 1)
    low = max((cycles["before"] / (cycles["percent"] + 0.5) * 100).max(initial=0), cycles["before"].max(initial=0))
    high = (cycles["before"] / (cycles["percent"] - 0.5) * 100).min(initial=np.inf)
    if not low <= high < 1.1 * low:
        return None
    # People choose round sizes.
    return next((size for shift in range(40, 20, -1) if (size := int(high) >> shift << shift) >= low), None)


def _infer_region(facts: Facts) -> int | None:
    """The power of two that makes the regions in use before a pause add up to the heap in use."""
    pauses = facts["pause"].take(slice(2000))
    regions = np.zeros(len(pauses) + 1)
    for name in ("eden", "survivor", "old", "archive", "humongous"):
        rows = facts[name].take(slice(2000))
        rows = rows.take(rows.having("regions"))
        np.add.at(regions, np.searchsorted(pauses.at, rows.at), rows["before"])
    counted = (regions[:-1] > 0) & (pauses["before"] > 0)
    if not counted.any():
        return None
    # Regions are never more than full, so round up more readily than down.
    sizes = (pauses["before"][counted] / regions[:-1][counted]).tolist()
    return 1 << max(20, math.ceil(math.log2(median(sizes)) - 0.2))
