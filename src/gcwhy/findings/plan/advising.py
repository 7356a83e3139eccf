"""Gives each finding its advice, so that all of it fits this JVM and none of it disagrees."""

import os
import shlex
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any
lazy from subprocess import list2cmdline

from gcwhy.findings import facts
from gcwhy.findings.case import Case
from gcwhy.findings.finding import Advice, Finding
from gcwhy.findings.plan import Cure, classes, collector, heap, host, pauses, plan_for
from gcwhy.findings.plan.jvm import Advices, Jvm, Room
from gcwhy.findings.plan.known import possible_releases, release_of
from gcwhy.findings.plan.sizing import resized
from gcwhy.hotspot.flag_families import is_read_by
from gcwhy.hotspot.flag_table import find_flag
from gcwhy.hotspot.flags import Flags
from gcwhy.hotspot.validation import refusals
from gcwhy.messages import Message

_ADVISERS: dict[type, Callable[[Jvm, Any], Advices]] = {
    facts.Leak: heap.leak,
    facts.UndecidedLeak: heap.undecided_leak,
    facts.CrowdedHeap: heap.crowded,
    facts.Resizing: heap.resizing,
    facts.Oversized: heap.oversized,
    facts.OutOfMemory: heap.out_of_memory,
    facts.FullCollections: heap.full_collections,
    facts.EarlyPromotion: heap.early_promotion,
    facts.Overhead: heap.overhead,
    facts.ClassMetadata: classes.class_metadata,
    facts.CodeCache: classes.code_cache,
    facts.Preventive: collector.preventive,
    facts.IncrementalCms: collector.incremental_cms,
    facts.Humongous: collector.humongous,
    facts.EvacuationFailure: collector.evacuation_failure,
    facts.ConcurrentModeFailure: collector.concurrent_mode_failure,
    facts.PromotionFailure: collector.promotion_failure,
    facts.FutileCycles: collector.futile_cycles,
    facts.Stalls: collector.stalls,
    facts.GcLocker: collector.gc_locker,
    facts.DominantPhase: pauses.dominant_phase,
    facts.PauseGoal: pauses.missed_goal,
    facts.PauseGrowth: pauses.growth,
    facts.SingleThreaded: pauses.single_threaded,
    facts.LongPauses: pauses.long_pauses,
    facts.SlowSafepoint: pauses.slow_safepoint,
    facts.OtherStops: pauses.other_stops,
    facts.ExplicitCalls: host.explicit_calls,
    facts.HeapDumps: host.heap_dumps,
    facts.Swapping: host.swapping,
    facts.KernelTime: host.kernel_time,
    facts.Died: host.died,
    facts.Starved: host.starved,
    facts.Blocked: host.blocked,
    facts.DoubtfulFlags: host.doubtful_flags,
    facts.ThinLog: host.thin_log,
}
# No flag cures what these cause, however it shows.
_BEYOND_FLAGS = (facts.Leak, facts.Swapping, facts.Starved, facts.Blocked, facts.HeapDumps, facts.ExplicitCalls)
_SHORT_OF_HEAP = (facts.CrowdedHeap, facts.OutOfMemory)
_EVERY_VM = ("-Xmx", "-Xms", "-Xmn")
_SHRINKS_YOUNG = ("-XX:MaxNewSize", "-XX:G1NewSizePercent")
_MOST_FILES = 3


def advised(case: Case, findings: list[Finding]) -> list[Finding]:
    jvm = Jvm(case)
    offers = {each.id: _offers(jvm, each) for each in findings}
    deciding = _deciding(jvm, findings, offers)
    requests = {name: [item for item in items if isinstance(item, Room)] for name, items in offers.items()}
    curing = [room for name in deciding for room in requests[name] if room.cures]
    short_of_memory = any(map(_lacks_memory, findings))
    sizes = resized(jvm, curing or next(filter(None, requests.values()), []), may_grow=not short_of_memory)

    given = _Given(jvm)
    advice: dict[str, list[Advice]] = {each.id: [] for each in findings}
    beyond_flags = {each.id for each in findings if isinstance(each.facts, _BEYOND_FLAGS)}
    # The plan has first call on each flag.
    for finding in sorted(findings, key=lambda each: each.id not in deciding):
        for offer in offers[finding.id]:
            cures = finding.id in deciding and (offer.cures if isinstance(offer, Room) else True)
            # A flag that aggravates a symptom can go along with the cause, at no cost.
            cures |= finding.caused_by in deciding and isinstance(offer, Cure) and not offer.flags
            for item in sizes if isinstance(offer, Room) else [offer]:
                if (item.flags or item.remove) and finding.caused_by in beyond_flags:
                    continue
                if fitted := given.fitted(item if cures else _optional(item)):
                    advice[finding.id].append(fitted)
    findings = [replace(each, advice=tuple(dict.fromkeys(advice[each.id]))) for each in findings]
    return _with_tune(jvm, findings) if curing else findings


def _is_worth_curing(jvm: Jvm, finding: Finding) -> bool:
    """A note joins the plan if it is a good part of all pause time, and its cure costs next to nothing."""
    if not jvm.summary.pauses or (finding.cost_s or 0) < jvm.summary.pauses.total_s / 4:
        return False
    if isinstance(finding.facts, facts.Resizing):
        return finding.facts.through_full
    return isinstance(finding.facts, facts.ClassMetadata | facts.CodeCache | facts.Preventive)


def _lacks_memory(finding: Finding) -> bool:
    killed = isinstance(finding.facts, facts.Died) and finding.facts.how == "killed"
    return finding.severity != "info" and (
        killed or finding.id == "native-memory" or isinstance(finding.facts, facts.Swapping)
    )


def _offers(jvm: Jvm, finding: Finding) -> list[Advice | Room]:
    """A rule may also bring advice of its own."""
    adviser = _ADVISERS.get(type(finding.facts))
    offers = adviser(jvm, finding.facts) if adviser else ()
    given = [*finding.advice, *(offer for offer in offers if offer is not None)]
    # A few pasted records show a failure, but not whether more memory would cure it.
    if jvm.run.arrays.heap.height < jvm.case.limits.fewest_collections and not isinstance(
        finding.facts, _SHORT_OF_HEAP
    ):
        return [offer._replace(cures=False) if isinstance(offer, Room) else offer for offer in given]
    return given


def _deciding(jvm: Jvm, findings: list[Finding], offers: dict[str, list[Advice | Room]]) -> list[str]:
    """The findings whose cures make the plan: root causes, and their symptoms where they have no cure themselves."""

    def has_cure(finding: Finding) -> bool:
        return any(isinstance(item, Cure) or (isinstance(item, Room) and item.cures) for item in offers[finding.id])

    deciding: list[str] = []
    most = findings[0].cost_s or 0
    for root in findings:
        if root.caused_by or (root.severity == "info" and not _is_worth_curing(jvm, root)):
            continue
        # A trouble that is small beside the first can wait, and may go with it. Memory is dearer than other cures.
        takes_memory = any(isinstance(item, Room) for item in offers[root.id])
        if (root.cost_s or most) < most / (4 if takes_memory else 10):
            continue
        # One plan cannot both enlarge the young generation and shrink it. The worse trouble decides.
        if any(_young_change(offers[name]) * _young_change(offers[root.id]) < 0 for name in deciding):
            continue
        if has_cure(root):
            deciding.append(root.id)
        elif not isinstance(root.facts, _BEYOND_FLAGS):
            deciding += [each.id for each in findings if each.caused_by == root.id and each.severity != "info"]
    return deciding


def _young_change(offers: list[Advice | Room]) -> int:
    """1 if these cures enlarge the young generation, -1 if they shrink it, and else 0."""
    if any(isinstance(item, Room) and item.cures and item.young for item in offers):
        return 1
    flags = (flag for item in offers if isinstance(item, Cure) for flag in item.flags)
    return -1 if any(flag.startswith(_SHRINKS_YOUNG) for flag in flags) else 0


def _optional(advice: Advice) -> Advice:
    return Advice(advice.text, advice.flags, advice.remove, advice.command)


class _Given:
    """The advice so far, against which each further piece is checked."""

    def __init__(self, jvm: Jvm) -> None:
        self.jvm = jvm
        self.added = Flags()
        self.removed: list[str] = []
        self.planned = jvm.flags

    def fitted(self, advice: Advice) -> Advice | None:
        """None where it would change nothing, contradict earlier advice, or keep the JVM from starting."""
        jvm = self.jvm
        if not jvm.run.format.hotspot:
            remove = tuple(start for start in advice.remove if start in _EVERY_VM)
            suits = not advice.command and all(flag.startswith(_EVERY_VM) for flag in advice.flags)
            return replace(advice, remove=remove) if suits and (advice.flags or not advice.remove) else None
        if not advice.flags and not advice.remove:
            return advice
        flags = Flags.parse(advice.flags)
        remove = _present(jvm, advice.remove)
        is_set = flags.values and not flags.options and flags.values.items() <= jvm.flags.values.items()
        if (not advice.flags or is_set) and not remove:
            return None
        if self._contradicts(flags, remove) or (unlocks := _unlocks(jvm, flags)) is None:
            return None
        advice = replace(advice, flags=(*unlocks, *advice.flags), remove=remove)
        after = self.planned.without(remove).merged(Flags.parse(advice.flags))
        if (refused := _refused(jvm, after)) and refused - _refused(jvm, self.planned):
            return None
        self.added = self.added.merged(flags)
        self.removed += remove
        if isinstance(advice, Cure):
            self.planned = after
        return advice

    def _contradicts(self, flags: Flags, remove: Sequence[str]) -> bool:
        differs = any(self.added.values.get(name, value) != value for name, value in flags.values.items())
        return differs or self.added.has_any(remove) or flags.has_any(self.removed)


def _present(jvm: Jvm, beginnings: Iterable[str]) -> tuple[str, ...]:
    """Those that the JVM was given or, where that is not known, that would matter to it."""
    if jvm.flags_known:
        return tuple(filter(jvm.may_have, beginnings))
    return tuple(
        start for start in beginnings if is_read_by(start.removeprefix("-XX:").lstrip("+-"), jvm.run.collector)
    )


def _unlocks(jvm: Jvm, flags: Flags) -> list[str] | None:
    """The flags that must come first. None where the JVM cannot have one of these flags."""
    unlocks = []
    for flag in filter(None, map(find_flag, flags.values)):
        having = [jdk for jdk in possible_releases(jvm.run) if flag.exists(jdk)]
        if not having and flag.name not in ("MinHeapSize", "PermSize", "MaxPermSize"):
            return None
        unlocks += [f"-XX:+{lock}" for jdk in having if (lock := flag.lock(jdk))]
    return list(dict.fromkeys(unlocks))


def _refused(jvm: Jvm, flags: Flags) -> set[Message]:
    """The release may be a guess, so what it lacks is not held against the flags."""
    return {each.text for each in refusals(flags, release_of(jvm.run)) if not each.unknown}


def _with_tune(jvm: Jvm, findings: list[Finding]) -> list[Finding]:
    """Points to `tune` from the first finding whose cure it can predict."""
    plan, files = plan_for(findings), jvm.run.files
    predictable = jvm.run.format.hotspot and (jvm.traits.routine_full or jvm.traits.young_regions)
    if not plan or not predictable or not 0 < len(files) <= _MOST_FILES or not all(map(os.path.isfile, files)):
        return findings
    words = ["gcwhy", "tune", *(str(Path(file).absolute()) if file.startswith("-") else file for file in files)]
    if jvm.flags_known and not jvm.run.format.print_flags:
        words += ["--was", " ".join(jvm.flags.spelled())]
    words += [word for flag in plan.flags if flag.startswith("-Xmx") for word in ("--max-heap", flag[4:])]
    tune = Advice(Message("advice.tune"), command=_command_line(words))
    first = next(each for each in findings if plan.steps[0] in each.advice)
    return [replace(each, advice=(*each.advice, tune)) if each is first else each for each in findings]


def _command_line(words: list[str]) -> str:
    if os.name == "nt":
        return list2cmdline(words)
    return shlex.join(words)
