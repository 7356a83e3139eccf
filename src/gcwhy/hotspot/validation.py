"""Refuses the flags that a JVM of a given release refuses."""

from collections.abc import Iterator
from dataclasses import replace
from math import inf
from typing import NamedTuple

from gcwhy.errors import UsageError
from gcwhy.hotspot import releases
from gcwhy.hotspot.collectors import traits
from gcwhy.hotspot.flag_table import Flag, find_flag, flag_names, is_missing
from gcwhy.hotspot.flags import COLLECTORS, Flags
from gcwhy.messages import Message

_OPTIONS = (
    *("-Xlog", "-Xss", "-Xint", "-Xcomp", "-Xmixed", "-Xbatch", "-Xshare", "-Xverify", "-Xrs", "-Xnoclassgc"),
    *("-Xbootclasspath", "-Xdebug", "-Xrun", "-Xcheck", "-Xdiag", "-Xnoagent", "-XshowSettings", "-Xfuture"),
    *("-javaagent", "-agent", "-verbose", "-server", "-client", "-d64", "-noverify", "-showversion", "-splash"),
    *("-ea", "-da", "-esa", "-dsa", "-enable", "-disable", "-XstartOnFirstThread", "-Xdock", "--"),
)

_WHOLE_NUMBERS_FOR_DOUBLES = releases.Releases(9)
_NOT_ABOVE = (
    ("MinHeapFreeRatio", "MaxHeapFreeRatio"),
    ("MinMetaspaceFreeRatio", "MaxMetaspaceFreeRatio"),
    ("InitialTenuringThreshold", "MaxTenuringThreshold"),
)


class Refusal(NamedTuple):
    """One reason for which the JVM would not start."""

    text: Message
    flag: str
    """The -XX flag's name, or the option."""
    unknown: bool = False
    """The release has no such flag."""


def validated(flags: Flags, jdk: int) -> Flags:
    """The flags that take effect on this release, with its defaults. Raises UsageError if the JVM would not start.

    A flag need not be unlocked here, as these flags start no real JVM.
    """
    flags = flags.under(jdk)
    for refusal in refusals(flags, jdk):
        raise UsageError(refusal.text)
    return replace(flags, values={name: value for name, value in flags.values.items() if not _lacks(jdk, name)})


def refusals(flags: Flags, jdk: int) -> Iterator[Refusal]:
    flags, malformed = flags.under(jdk), False
    if not flags.on("IgnoreUnrecognizedVMOptions"):
        yield from _unknown(flags, jdk)
    for name in flags.values:
        if (flag := find_flag(name)) and not _lacks(jdk, name) and (text := _bad_value(flags, flag, jdk)):
            malformed = True
            yield Refusal(text, name)
    if not malformed:
        yield from _clashes(flags)


def locked(flags: Flags, jdk: int) -> Iterator[tuple[str, str]]:
    """Each experimental or diagnostic flag that does not follow the flag which unlocks it, with that flag."""
    seen = set()
    for name, value in flags.values.items():
        if (flag := find_flag(name)) and flag.exists(jdk) and (lock := flag.lock(jdk)) and lock not in seen:
            yield name, lock
        if value is True:
            seen.add(name)


def _lacks(jdk: int, name: str) -> bool:
    if name in COLLECTORS and jdk not in traits(COLLECTORS[name]).releases and jdk <= releases.RELEASES[-1]:
        return True
    return name != "MinHeapSize" and is_missing(name, jdk)  # -Xms sets that on every release


def _unknown(flags: Flags, jdk: int) -> Iterator[Refusal]:
    for name in flags.values:
        if _lacks(jdk, name) and not ((flag := find_flag(name)) and flag.ignored(jdk)):
            yield Refusal(_unrecognized(name, jdk), name, unknown=True)
    for option in flags.options:
        if option.split(":")[0] == "-Xlog" and jdk not in releases.UNIFIED_LOGGING:
            yield Refusal(Message("flags.no_xlog"), option, unknown=True)
        elif not option.startswith(_OPTIONS) and jdk <= releases.RELEASES[-1]:
            yield Refusal(Message("flags.unrecognized", name=option, jdk=jdk), option, unknown=True)


def _unrecognized(name: str, jdk: int) -> Message:
    from difflib import get_close_matches

    if flag := find_flag(name):
        logs = name.startswith(("Print", "UseGCLog", "GCLog", "NumberOfGCLog")) and flag.exists(releases.RELEASES[0])
        return Message("flags.use_xlog" if logs else "flags.unrecognized", name=name, jdk=jdk)
    if close := get_close_matches(name, flag_names(jdk), n=1, cutoff=0.85):
        return Message("flags.did_you_mean", name=name, jdk=jdk, close=close[0])
    return Message("flags.unrecognized", name=name, jdk=jdk)


def _bad_value(flags: Flags, flag: Flag, jdk: int) -> Message | None:
    value, spelled = flags.values[flag.name], flags.spell(flag.name)
    if not flag.takes(value):
        key = {"bool": "flags.needs_sign", "text": "flags.needs_value"}.get(flag.kind, "flags.needs_number")
        return Message(key, flag=spelled, name=flag.name)
    if flag.kind == "double" and isinstance(value, int) and jdk not in _WHOLE_NUMBERS_FOR_DOUBLES:
        return Message("flags.needs_point", flag=spelled, jdk=jdk)
    low, high = flag.limits(jdk)
    if isinstance(value, str) or low <= value <= high:
        return None
    return Message("flags.at_least" if high == inf else "flags.out_of_range", flag=spelled, low=low, high=high)


def _clashes(flags: Flags) -> Iterator[Refusal]:
    try:
        collector = traits(flags.collector or flags.unnamed_collector)
    except UsageError as error:
        yield Refusal(error.message, [name for name in flags.values if name in COLLECTORS and flags.on(name)][-1])
        return
    pairs = list(_NOT_ABOVE)
    if collector.young_regions:
        pairs.append(("G1NewSizePercent", "G1MaxNewSizePercent"))
    if (collector.young_regions or collector.paces) and "ParallelGCThreads" in flags:
        pairs.append(("ConcGCThreads", "ParallelGCThreads"))
    if "MaxHeapSize" in flags:
        pairs.append(("SoftMaxHeapSize", "MaxHeapSize"))
        initial, maximum = flags.number("InitialHeapSize"), flags.number("MaxHeapSize")
        if initial > maximum:
            yield Refusal(Message("flags.initial_above_maximum", initial=initial, maximum=maximum), "InitialHeapSize")
    for lesser, greater in pairs:
        if lesser in flags and flags.number(lesser) > flags.number(greater):
            yield Refusal(Message("flags.exceeds", flag=flags.spell(lesser), other=greater), lesser)
