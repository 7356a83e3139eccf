"""A command line for another release: the same heap, collector and logging, in flags that it accepts."""

from collections.abc import Iterator

from gcwhy.errors import UsageError
from gcwhy.flag_review import log_flags
from gcwhy.flag_review.outcome import Machine, collector_of
from gcwhy.flag_review.results import Change
from gcwhy.flag_review.words import Line, Word
from gcwhy.hotspot import flag_families, releases
from gcwhy.hotspot.collectors import G1, PARALLEL, Collector
from gcwhy.hotspot.flag_doubts import is_obsolete_option
from gcwhy.hotspot.flag_table import find_flag
from gcwhy.hotspot.validation import WHOLE_NUMBERS_FOR_DOUBLES, lacks, lacks_option, locked, refuses_value
from gcwhy.messages import Message

_RENAMED = {
    "UseParallelOldGC": "UseParallelGC",
    "ExplicitGCInvokesConcurrentAndUnloadsClasses": "ExplicitGCInvokesConcurrent",
    "ParallelCMSThreads": "ConcGCThreads",
    "ParallelMarkingThreads": "ConcGCThreads",
    "CreateMinidumpOnCrash": "CreateCoredumpOnCrash",
}
_TRACES = {"TraceClassLoading": "-Xlog:class+load", "TraceClassUnloading": "-Xlog:class+unload"}


def translated(line: Line, jdk: int, to: int, machine: Machine) -> tuple[list[str], list[Change]]:
    """The new words, and each change. A word that no release takes stays, for the review of the new line to name."""
    words = [word.text for word in line.words]
    changes: dict[Message, Change] = {}
    for step in (_logging, _collector, _each_flag, _unlocks):
        now = Line.of(line.command._replace(options=words))
        for change in list(step(now, jdk, to, machine)):
            # An Unlock flag must come first; anything else takes the place of what it replaces.
            at = min((words.index(word) for word in change.old if word in words), default=0)
            new = [word for word in change.new if word not in words or word in change.old]
            rest = [word for word in words[at:] if word not in change.old]
            words = [*words[:at], *new, *rest]
            alike = changes.get(change.text, Change((), (), change.text))
            changes[change.text] = Change(alike.old + change.old, alike.new + change.new, change.text)
    return [word for word in words if not word.startswith("-D")], list(changes.values())


def _texts(words: list[Word]) -> tuple[str, ...]:
    return tuple(word.text for word in words)


def _logging(line: Line, jdk: int, to: int, machine: Machine) -> Iterator[Change]:
    if to in releases.UNIFIED_LOGGING:
        old = [word for word in line.words if log_flags.is_print_flag(word)]
        if any(word.text != "-verbose:gc" for word in old):
            yield Change(_texts(old), tuple(log_flags.as_xlog(old)), Message("flag_review.to.xlog"))
        if to not in releases.ASYNC_LOGGING and "-Xlog:async" in line.flags.options:
            yield Change(("-Xlog:async",), (), Message("flag_review.to.gone", jdk=to))
    elif old := [word for word in line.words if log_flags.is_xlog(word)]:
        try:
            yield Change(_texts(old), tuple(log_flags.as_print_flags(old)), Message("flag_review.to.print"))
        except UsageError:
            return


def _collector(line: Line, jdk: int, to: int, machine: Machine) -> Iterator[Change]:
    flags = line.flags.well_typed()
    try:
        before, after = (collector_of(flags, release, machine) for release in (jdk, to))
    except UsageError:
        return
    if before != after:
        text = Message("flag_review.to.default", jdk=to, new=after.title, old=before.title, flag=f"-XX:+{before.flag}")
        yield Change((), (), text)
    elif before.flag and lacks(min(to, releases.RELEASES[-1]), before.flag):
        yield _other_collector(line, before, PARALLEL if before.routine_full else G1, to)
    elif before.stalls and to in releases.ZGC_GENERATIONAL_BY_FLAG and jdk > releases.ZGC_GENERATIONAL_BY_FLAG.last:
        selector = f"-XX:+{before.flag}"
        yield Change((selector,), (selector, "-XX:+ZGenerational"), Message("flag_review.to.generational"))


def _other_collector(line: Line, old: Collector, new: Collector, to: int) -> Change:
    remove = flag_families.left_behind(line.flags, old.name, new.name)
    gone = [word for word in line.words if word.text.startswith(remove) and word.name not in _RENAMED]
    text = Message("flag_review.to.collector", jdk=min(to, releases.RELEASES[-1]), old=old.title, new=new.title)
    return Change(_texts(gone), (f"-XX:+{new.flag}",), text)


def _each_flag(line: Line, jdk: int, to: int, machine: Machine) -> Iterator[Change]:
    # What the newest known release has dropped does not come back.
    known = min(to, releases.RELEASES[-1])
    for word in line.words:
        flag = find_flag(word.name) if word.name else None
        if flag is None:
            removed = (
                not word.name and not word.error and lacks_option(known, word.text) and not lacks_option(jdk, word.text)
            )
            if is_obsolete_option(word.text, known):
                yield Change((word.text,), (), Message("flag_review.to.opens", jdk=known))
            elif removed:
                yield Change((word.text,), (), Message("flag_review.to.gone", jdk=known))
            continue
        value = word.flags.values[flag.name]
        missing = lacks(known, flag.name) or flag.ignored(known)
        if (missing or flag.deprecated(known)) and (successor := _successor(word, flag.name, jdk)):
            yield Change((word.text,), (successor,), Message("flag_review.to.renamed"))
        elif missing:
            yield Change((word.text,), (), _why_gone(flag.name, known))
        elif flag.kind == "double" and isinstance(value, int) and to not in WHOLE_NUMBERS_FOR_DOUBLES:
            yield Change((word.text,), (f"{word.text}.0",), Message("flag_review.to.point", jdk=to))
        elif refuses_value(word.flags, flag.name, known) and not refuses_value(word.flags, flag.name, jdk):
            yield Change((word.text,), (), Message("flag_review.to.value", jdk=known))


def _successor(word: Word, name: str, jdk: int) -> str | None:
    value = word.flags.values[name]
    if name.endswith("RAMFraction") and type(value) is int and value > 0:
        return f"-XX:{name.removeprefix('Default').replace('Fraction', 'Percentage')}={round(100 / value, 2)}"
    if name == "PermSize" and jdk in releases.PERMANENT_GENERATION:
        return word.text.replace(name, "MetaspaceSize")
    if name in _RENAMED and value is not False:
        return word.text.replace(name, _RENAMED[name])
    return _TRACES.get(name) if value is True else None


def _why_gone(name: str, jdk: int) -> Message:
    if name.endswith("PermSize"):
        return Message("flag_review.to.permanent")
    if name == "UseCGroupMemoryLimitForHeap":
        return Message("flag_review.to.container")
    return Message("flag_review.to.gone", jdk=jdk)


def _unlocks(line: Line, jdk: int, to: int, machine: Machine) -> Iterator[Change]:
    needs = {lock: name for name, lock in locked(line.flags, to)}
    for lock, name in needs.items():
        if lock not in line.flags:
            yield Change((), (f"-XX:+{lock}",), Message("flag_review.to.unlock", jdk=to, name=name))
