"""What one release makes of a command line: whether it starts, the heap that it gives, and what is amiss."""

from collections.abc import Iterator
from typing import NamedTuple, get_args

lazy import psutil

from gcwhy.errors import UsageError
from gcwhy.flag_review.results import Heap, Outcome, Problem
from gcwhy.flag_review.words import Line, Word
from gcwhy.hotspot import releases
from gcwhy.hotspot.collectors import PARALLEL, Collector, traits
from gcwhy.hotspot.flag_doubts import Kind, Setting, doubts
from gcwhy.hotspot.flag_ergonomics import chosen_collector, default_workers, has_compressed_oops, heap_limits
from gcwhy.hotspot.flag_table import find_flag, is_missing, log_tags
from gcwhy.hotspot.flags import Flags, parse_size
from gcwhy.hotspot.policy.g1 import region_size
from gcwhy.hotspot.sizing import GRAIN, Extent, align_up, layout
from gcwhy.hotspot.validation import Refusal, lacks_option, locked, refusals
from gcwhy.hotspot.xlog import Xlog
from gcwhy.messages import Message
from gcwhy.units import K

_LENIENT = "-XX:+IgnoreUnrecognizedVMOptions"


class Machine(NamedTuple):
    memory: int | None
    cpus: int | None


def collector_of(flags: Flags, jdk: int, machine: Machine) -> Collector:
    cpus = max(flags.number("ActiveProcessorCount"), 0) or machine.cpus
    memory = None if flags.on("AlwaysActAsServerClassMachine") else machine.memory
    if flags.on("AggressiveHeap") and not flags.collector:
        return PARALLEL
    return traits(flags.collector) if flags.collector else chosen_collector(jdk, memory, cpus)


def outcome_of(line: Line, jdk: int, machine: Machine) -> Outcome:
    problems = [*_word_problems(line, jdk)]
    flags = line.flags.under(jdk)
    lenient = flags.values.get(_LENIENT[5:]) is True
    for refusal in _refusals(flags.without([_LENIENT]), jdk, machine):
        word = flags.spell(refusal.flag) if refusal.flag in flags else refusal.flag
        if refusal.unknown and lenient:
            problems.append(Problem("ignored", Message("flag_review.hidden", flag=word, jdk=jdk), remove=(word,)))
        else:
            problems.append(Problem("refused", refusal.text))
        flags = flags.without([word])
    for name, lock in locked(flags, jdk):
        text = Message("flag_review.locked", flag=flags.spell(name), lock=f"-XX:+{lock}")
        problems.append(Problem("ignored" if lenient else "refused", text))

    flags = flags.well_typed()
    collector = collector_of(flags, jdk, machine)
    flags = flags.under(jdk, collector.name)
    cpus = max(flags.number("ActiveProcessorCount"), 0) or machine.cpus
    workers = _workers(flags, collector, cpus)
    memory = machine.memory or (None if "MaxHeapSize" in flags and "InitialHeapSize" in flags else _own_memory())
    heap = None
    try:
        if flags.on("AggressiveHeap"):
            problems.append(Problem("harmful", Message("flag_review.aggressive"), remove=("-XX:+AggressiveHeap",)))
        else:
            heap = _heap(flags, jdk, collector, memory or 0)
    except UsageError as error:
        problems.append(Problem("refused", error.message))
    setting = Setting(collector, heap.max_bytes if heap else 0, machine.memory, cpus, workers)
    problems += [Problem(each.kind, each.text, each.add, each.remove) for each in doubts(flags, setting)]
    problems.sort(key=lambda problem: get_args(Kind).index(problem.kind))
    starts = all(problem.kind != "refused" for problem in problems)
    return Outcome(jdk, starts, collector.name, heap, workers, memory, tuple(dict.fromkeys(problems)))


def _own_memory() -> int:
    return psutil.virtual_memory().total


def _refusals(flags: Flags, jdk: int, machine: Machine) -> Iterator[Refusal]:
    yield from (found := list(refusals(flags, jdk)))
    gone = {each.flag for each in found}
    flags = Flags({name: value for name, value in flags.values.items() if name not in gone}).well_typed()
    # Some clashes depend on what the JVM chooses itself.
    collector = collector_of(flags, jdk, machine)
    chosen = Flags({"ParallelGCThreads": default_workers(machine.cpus)} if machine.cpus else {})
    yield from refusals(chosen.merged(flags).under(jdk, collector.name), jdk)


def _word_problems(line: Line, jdk: int) -> Iterator[Problem]:
    last = {word.name: word for word in line.words}
    for word in line.words:
        if word.error:
            yield Problem("refused", word.error)
        elif word.text.startswith("-Xss") and 0 < (parse_size(word.text[4:]) or 0) < _least_stack(jdk):
            yield Problem("refused", Message("flag_review.stack", flag=word.text, least=_least_stack(jdk)))
        elif _is_unknown(word, jdk):
            yield Problem("refused", Message("flags.unrecognized", name=word.text, jdk=jdk))
        elif word.name and (winner := last[word.name]).flags.values[word.name] != word.flags.values[word.name]:
            flag = find_flag(word.name)
            if not (flag and flag.kind == "text"):  # some of these add up, as CompileCommand does
                text = Message("flag_review.repeated", flag=word.text, by=winner.text)
                yield Problem("conflicting", text, remove=(word.text,))
    for flag_text in line.command.late:
        yield Problem("ignored", Message("flags.after_main", flag=flag_text, main=line.command.main))
    yield from _logging_problems(line.flags.well_typed(), jdk)


def _least_stack(jdk: int) -> int:
    """On x86-64. Other processors need more."""
    return 232 * K if jdk <= releases.RELEASES[0] else 136 * K


def _is_unknown(word: Word, jdk: int) -> bool:
    """For what `Flags` cannot show: properties, and a MinHeapSize that does not come from -Xms."""
    if word.text.startswith("-XX:MinHeapSize"):
        return is_missing("MinHeapSize", jdk)
    return word.text.startswith("-D") and lacks_option(jdk, word.text)


def _logging_problems(flags: Flags, jdk: int) -> Iterator[Problem]:
    to_file = any(option.startswith("-Xloggc") for option in flags.options)
    if jdk not in releases.UNIFIED_LOGGING:
        if flags.on("UseGCLogFileRotation") and not (to_file and flags.number("NumberOfGCLogFiles")):
            yield Problem("ignored", Message("flag_review.rotation"))
        return
    if to_file or flags.on("PrintGCDetails"):
        yield Problem("deprecated", Message("flag_review.old_logging", jdk=jdk))
    if "-Xlog:async" in flags.options and jdk not in releases.ASYNC_LOGGING:
        yield Problem("refused", Message("flags.unrecognized", name="-Xlog:async", jdk=jdk))
    try:
        tags = {tag for selection in Xlog.of(flags).selections for tag in selection.tags}
    except UsageError as error:
        yield Problem("refused", error.message)
        return
    if tags and jdk <= releases.RELEASES[-1] and (unknown := sorted(tags - log_tags(jdk))):
        yield Problem("refused", Message("flag_review.log_tags", tags=unknown, jdk=jdk))


def _workers(flags: Flags, collector: Collector, cpus: int | None) -> int | None:
    if collector.single_threaded:
        return 1
    # ZGC and Shenandoah have formulas of their own.
    by_default = default_workers(cpus) if cpus and not collector.moves_concurrently else None
    return flags.number("ParallelGCThreads") or by_default


def _heap(flags: Flags, jdk: int, collector: Collector, memory: int) -> Heap:
    heap, young, region = heap_limits(flags, memory), flags.number("MaxNewSize") or None, None
    if collector.young_regions:
        region = region_size(flags, heap.initial, heap.maximum, jdk)
        heap = Extent(*(align_up(size, region) for size in (heap.minimum, heap.initial, heap.maximum)))
    elif collector.name in GRAIN:
        sized = flags.merged(Flags({"MaxHeapSize": heap.maximum}))
        young = layout(sized, jdk, collector.name, memory).young.maximum
    elif collector.moves_concurrently:
        young = None
    reason = _reason(flags, heap.maximum, flags.number("MaxRAM") or memory)
    return Heap(heap.initial, heap.maximum, reason, young, region, has_compressed_oops(flags, heap.maximum))


def _reason(flags: Flags, maximum: int, memory: int) -> Message:
    if "MaxHeapSize" in flags:
        return Message("flag_review.by.xmx")
    share = maximum / memory
    for size in ("Max", "Min"):
        name = next((name for name in (f"{size}RAMPercentage", f"{size}RAMFraction") if name in flags), None)
        if abs(share - flags.share(name or f"{size}RAMPercentage")) < 0.02:
            source = flags.spell(name) if name else Message("flag_review.by.default", name=f"{size}RAMPercentage")
            return Message("flag_review.by.share", share=round(share, 2), memory=memory, source=source)
    if flags.number("InitialHeapSize") >= 0.99 * maximum:
        return Message("flag_review.by.xms")
    return Message("flag_review.by.bound", memory=memory)
