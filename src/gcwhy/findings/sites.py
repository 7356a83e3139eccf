"""Puts names to the findings: the code from a recording, and the classes from histograms."""

from collections.abc import Callable
from dataclasses import replace

import polars as pl

from gcwhy.analysis import sites, survivors
from gcwhy.analysis.histograms import ClassGrowth, compare_histograms
from gcwhy.analysis.native import native_memory
from gcwhy.analysis.sites import Site
from gcwhy.findings.case import Case
from gcwhy.findings.finding import Advice, Evidence, Finding
from gcwhy.findings.rules.native import crash, fastest_growing, native_memory_finding
from gcwhy.hotspot.causes import G1_HUMONGOUS
from gcwhy.messages import Message
from gcwhy.model import Run
from gcwhy.model.recording import JDK_PACKAGES, PRIMITIVES
from gcwhy.units import M

_Named = tuple[tuple[Site, ...], list[Message]]
"""The sites, and what must be said of them."""

_MOST_SITES, _CLASSES_NAMED = 5, 3
_FEW_SAMPLES = 30  # of allocation, below which the order of the sites is mostly chance
_SUGGESTIVE_SAMPLES = 8  # of one site's survivors, to mention it where the heap's figures show no leak
_FEWEST_COLLECTIONS = 8  # with fewer, and none of the old generation, even short-lived objects are still there
_HUMONGOUS_SHARE = 0.1  # of all allocation, to mention it where it has cost no pause yet
_MAKERS = {
    "direct": "java.nio.ByteBuffer.allocateDirect",
    "threads": "java.lang.Thread.<init>",
    "metaspace": "java.lang.ClassLoader.defineClass",
}
_SEARCH_FOR_PATHS = "JFROldObject"
_LEAK_GROWTH, _LEAK_OF_HEAP, _LEAK_BYTES = 0.1, 0.02, M
_MOSTLY_KEPT = 0.5
_NOTABLE_GROWTH = 0.02


def with_sites(case: Case, found: list[Finding]) -> list[Finding]:
    """Also adds the findings that only a recording or a dump can show."""
    run = case.run
    found = [*found, *filter(None, (native_memory_finding(run), crash(run)))]
    found = [finding for finding in found if not _is_side_effect(run, finding)]
    if run.recording and not run.prints_pauses and run.cycles.is_empty():
        found.append(Finding("thin-log", "info", Message("recording.no_collections"), can_cause=False))
    ids = {finding.id for finding in found}
    growth = _leak_by_histograms(run)
    if "leak" not in ids and growth and growth.id == "leak":
        found = [*(finding for finding in found if finding.id != "leak-undecided"), growth]
    elif not ids & {"leak", "leak-undecided"} and (hint := growth or _leak_by_samples(run)):
        found.append(hint)
    if "humongous-allocation" not in ids and (humongous := _humongous_by_samples(run)):
        found.append(humongous)
    return [_named(run, finding) for finding in found]


def _is_side_effect(run: Run, finding: Finding) -> bool:
    """Of taking the very dumps that were given, or of a crash that has its own finding."""
    match finding.id:
        case "heap-dump":
            histograms = compare_histograms(run)
            taken = histograms.count if histograms and not _in_the_log(run) else 0
            return (
                finding.pauses is not None and int((run.pauses["kind"].filter(finding.pauses) == "full").sum()) <= taken
            )
        case "non-gc-safepoints":
            stops = run.safepoints.filter(~pl.col("gc"))
            longest = stops.filter(operation=_SEARCH_FOR_PATHS)["duration_s"].top_k(1)
            return float(longest.sum()) > float(stops["duration_s"].sum()) / 2
        case "out-of-memory":
            # Native code that is refused memory throws one with no message, which the crash file lists.
            crashed, errors = run.dumps and run.dumps.crash, run.notices.filter(kind="out-of-memory")
            return bool(crashed and crashed.out_of_native_memory and not errors["detail"].count())
    return False


def _named(run: Run, finding: Finding) -> Finding:
    if not (namer := _NAMERS.get(finding.id)):
        return finding
    found, notes = namer(run, finding)
    return replace(finding, sites=found[:_MOST_SITES], evidence=(*finding.evidence, *map(Evidence, notes)))


def _leak(run: Run, finding: Finding) -> _Named:
    histograms = compare_histograms(run)
    growing = [each for each in histograms.classes if each.steady] if histograms else []
    own = next((each for each in growing if _is_own(each.class_)), None)
    named = [each for index, each in enumerate(growing) if index < _CLASSES_NAMED or each is own]
    classes = [
        Message("recording.class_grew", name=each.class_, size=each.growth_bytes, count=each.growth_instances)
        for each in named
    ]
    notes = [Message("recording.classes_grew", classes=classes)] if classes else []
    if run.recording is None:
        return (), notes
    if (array := survivors.growing_array(run)) and array[0].method:
        return array, [*notes, Message("recording.one_array")]
    found = survivors.leak_sites(run, finding.start_s)
    if found and found[0].method:
        doubt = Message("recording.no_paths" if survivors.alive_at(run) else "recording.unproven")
        return found, notes if found[0].held_by else [*notes, doubt]
    suspects = [name for site in found if (name := site.class_) and _is_own(name)] + _telling_classes(run, growing)
    if makers := sites.sites_of_classes(run, suspects):
        return makers, [*notes, Message("recording.by_class")]
    if found:
        return found, [*notes, Message("recording.no_stacks")]
    if (leads := survivors.leak_suspects(run)) and leads[0].method:
        return leads, [*notes, Message("recording.weak_survivors")]
    count = run.recording.old_objects.height
    return (), [*notes, Message("recording.few_survivors" if count else "recording.no_survivors", count=count)]


def _telling_classes(run: Run, growing: list[ClassGrowth]) -> list[str]:
    """Who allocates byte[] or String says nothing, unless much of what was allocated is still there."""
    assert run.recording
    allocated = dict(run.recording.allocations.group_by("class").agg(pl.sum("weight_bytes")).rows())
    return [
        each.class_
        for each in growing
        if _is_own(each.class_) or (each.growth_bytes or 0) >= _MOSTLY_KEPT * allocated.get(each.class_, 0)
    ]


def _is_own(class_name: str) -> bool:
    return not class_name.startswith(JDK_PACKAGES) and class_name.rstrip("[]") not in PRIMITIVES.values()


def _holders(run: Run, _: Finding) -> _Named:
    return survivors.holding_sites(run), []


def _allocators(run: Run, _: Finding) -> _Named:
    if run.recording is None:
        return (), []
    samples = int(run.recording.allocations["samples"].sum())
    if samples < _FEW_SAMPLES:
        return (), [Message("recording.few_allocations", count=samples)]
    return sites.allocation_sites(run), []


def _humongous(run: Run, _: Finding) -> _Named:
    found = sites.humongous_sites(run)
    return found, [Message("recording.no_humongous")] if run.recording and not found else []


def _system_gc(run: Run, _: Finding) -> _Named:
    found = sites.callers(run, "system-gc")
    if found or run.recording is None:
        return found, []
    threads = run.recording.calls.filter(pl.col("kind") == "system-gc")["thread"].drop_nulls()
    if threads.is_empty():
        return (), [Message("recording.no_system_gc")]
    thread = str(threads.mode().min())
    notes = [Message("recording.system_gc_thread", thread=thread)]
    found = sites.around_system_gc(run, thread)
    return found, [*notes, Message("recording.system_gc_around")] if found else notes


def _outside_the_heap(run: Run, _: Finding) -> _Named:
    """Each direct buffer, thread and class has a small object in the heap, which the samples may have caught."""
    growing = (memory := native_memory(run)) and fastest_growing(memory)
    return sites.sites_that_call(run, _MAKERS[growing.name]) if growing and growing.name in _MAKERS else (), []


_NAMERS: dict[str, Callable[[Run, Finding], _Named]] = {
    **dict.fromkeys(("leak", "leak-undecided"), _leak),
    **dict.fromkeys(("heap-too-small", "out-of-memory"), _holders),
    **dict.fromkeys(("gc-overhead", "premature-promotion", "allocation-stall", "degenerated-gc"), _allocators),
    "humongous-allocation": _humongous,
    "explicit-gc": _system_gc,
    "native-memory": _outside_the_heap,
}


def _leak_by_histograms(run: Run) -> Finding | None:
    histograms = compare_histograms(run)
    # A GC log prints histograms at its full collections, which the rule for leaks has judged already.
    if histograms is None or _in_the_log(run):
        return None
    first, last = histograms.first_bytes, histograms.last_bytes
    growth = min(last - first, sum(each.growth_bytes or 0 for each in histograms.classes if each.steady))
    if growth < max(_NOTABLE_GROWTH * first, _LEAK_BYTES):
        return None
    figures = {"count": histograms.count, "first": first, "last": last}
    command = "gcwhy record PID --for 5m --leak -o recording"
    advice = () if run.recording else (Advice(Message("recording.find_holder"), command=command),)
    if growth < max(_LEAK_GROWTH * first, _LEAK_OF_HEAP * (run.setup.heap_max_bytes or 0)):
        summary = Message("recording.histograms_grew_a_little", **figures)
        return Finding("leak-undecided", "info", summary, advice=advice, can_cause=False)
    return Finding("leak", "warning", Message("recording.histograms_grew", **figures), advice=advice, can_cause=False)


def _in_the_log(run: Run) -> bool:
    return run.dumps is not None and run.dumps.histograms["file"][0] in run.pauses["file"]


def _leak_by_samples(run: Run) -> Finding | None:
    """No proof: the application may be loading data, or the survivors may be garbage that awaits a collection."""
    if run.recording is None:
        return None
    collections = run.heap["time"].is_between(run.recording.start, run.recording.end).sum()
    if collections < _FEWEST_COLLECTIONS and survivors.alive_at(run) is None:
        return None
    found = survivors.leak_sites(run)
    if not found or found[0].samples < _SUGGESTIVE_SAMPLES or not found[0].method:
        return None
    return Finding("leak-undecided", "info", Message("recording.survivors", method=found[0].method), can_cause=False)


def _humongous_by_samples(run: Run) -> Finding | None:
    found = sites.humongous_sites(run)
    total = run.recording.allocations["weight_bytes"].sum() if run.recording else 0
    share = sum(site.bytes or 0 for site in found) / float(total) if total else 0
    # Samples that have no size give only a lower bound, so a collection that such objects set off counts too.
    notable = share >= _HUMONGOUS_SHARE or (share > 0 and G1_HUMONGOUS in run.pauses["cause"])
    if not notable or found[0].samples < _SUGGESTIVE_SAMPLES:
        return None
    summary = Message("recording.humongous_share", share=share, half=(run.setup.region_bytes or 0) // 2)
    return Finding("humongous-allocation", "info", summary, can_cause=False)
