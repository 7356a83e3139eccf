"""Refuses the flags that a JVM of a given release refuses."""

from collections.abc import Iterator
from dataclasses import replace
from math import inf
from typing import NamedTuple
lazy from difflib import get_close_matches

from gcwhy.errors import UsageError
from gcwhy.hotspot import releases
from gcwhy.hotspot.collectors import Collector, traits
from gcwhy.hotspot.flag_table import Flag, find_flag, flag_names, is_missing
from gcwhy.hotspot.flags import COLLECTORS, Flags
from gcwhy.messages import Message

_OPTIONS = (
    *("-Xlog", "-Xss", "-Xint", "-Xcomp", "-Xmixed", "-Xbatch", "-Xshare", "-Xverify", "-Xrs", "-Xnoclassgc"),
    *("-Xbootclasspath", "-Xdebug", "-Xrun", "-Xcheck", "-Xdiag", "-Xnoagent", "-XshowSettings", "-Xfuture"),
    *("-javaagent", "-agent", "-verbose", "-server", "-client", "-d64", "-noverify", "-showversion", "-splash"),
    *("-ea", "-da", "-esa", "-dsa", "-enable", "-disable", "-XstartOnFirstThread", "-Xdock", "--"),
    *("-XX:", "-Xmaxf", "-Xminf", "-Xincgc", "-version"),
)
_UP_TO_8 = ("-d64", "-Xincgc", "-Xbootclasspath/p", "-Xbootclasspath:", "-Djava.ext.dirs", "-Djava.endorsed.dirs")
_G1_COUNTS_THREADS = releases.Releases(last=17)
_SOME_BUILDS = {"UseShenandoahGC": releases.Releases(8, 11), "UnlockCommercialFeatures": releases.Releases(last=11)}
_ALWAYS = releases.Releases()
# The values that a flag takes, each with the releases that have it.
_CHOICES = {
    "NativeMemoryTracking": dict.fromkeys(("off", "summary", "detail"), _ALWAYS),
    "ShenandoahGCMode": {
        "satb": _ALWAYS,
        "passive": _ALWAYS,
        "iu": releases.Releases(last=23),
        "generational": releases.Releases(24),
    },
    "ShenandoahGCHeuristics": dict.fromkeys(("adaptive", "static", "compact", "aggressive"), _ALWAYS),
}
_SECURITY_MANAGER = releases.Releases(last=23)
_MODULES = releases.Releases(9)
WHOLE_NUMBERS_FOR_DOUBLES = releases.Releases(9)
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
    return replace(flags, values={name: value for name, value in flags.values.items() if not lacks(jdk, name)})


def refusals(flags: Flags, jdk: int) -> Iterator[Refusal]:
    flags = flags.under(jdk)
    if not flags.on("IgnoreUnrecognizedVMOptions"):
        yield from _unknown(flags, jdk)
    for name in flags.values:
        if text := refuses_value(flags, name, jdk):
            yield Refusal(text, name)
    yield from _clashes(flags.well_typed(), jdk)


def locked(flags: Flags, jdk: int) -> Iterator[tuple[str, str]]:
    """Each experimental or diagnostic flag that does not follow the flag which unlocks it, with that flag."""
    seen = set()
    for name, value in flags.values.items():
        if (flag := find_flag(name)) and flag.exists(jdk) and (lock := flag.lock(jdk)) and lock not in seen:
            yield name, lock
        if value is True:
            seen.add(name)


def lacks(jdk: int, name: str) -> bool:
    """Whether the release surely has no such -XX flag."""
    if name in COLLECTORS and jdk not in traits(COLLECTORS[name]).releases and jdk <= releases.RELEASES[-1]:
        return True
    return name != "MinHeapSize" and is_missing(name, jdk)  # -Xms sets that on every release


def lacks_option(jdk: int, option: str) -> bool:
    if option.partition("=")[0] == "-Djava.security.manager":
        return jdk not in _SECURITY_MANAGER and not option.endswith("=disallow")
    if jdk > releases.RELEASES[-1] or (option.startswith("-D") and not option.startswith(_UP_TO_8)):
        return False
    if option.split(":")[0] == "-Xlog":
        return jdk not in releases.UNIFIED_LOGGING
    if option.startswith(_UP_TO_8):
        return jdk in _MODULES
    return not option.startswith(_OPTIONS) or (option.startswith("--") and jdk not in _MODULES)


def refuses_value(flags: Flags, name: str, jdk: int) -> Message | None:
    """Why this release, which has the flag, refuses its value."""
    flag = find_flag(name)
    return _bad_value(flags, flag, jdk) if flag and not lacks(jdk, name) else None


def _unknown(flags: Flags, jdk: int) -> Iterator[Refusal]:
    for name in flags.values:
        if lacks(jdk, name) and not ((flag := find_flag(name)) and flag.ignored(jdk)):
            yield Refusal(_unrecognized(name, jdk), name, unknown=True)
    for option in flags.options:
        if lacks_option(jdk, option):
            text = (
                Message("flags.no_xlog")
                if option.startswith("-Xlog")
                else Message("flags.unrecognized", name=option, jdk=jdk)
            )
            yield Refusal(text, option, unknown=True)


def _unrecognized(name: str, jdk: int) -> Message:
    if name in _SOME_BUILDS and jdk in _SOME_BUILDS[name]:
        return Message("flags.some_builds", name=name, jdk=jdk)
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
    if flag.kind == "double" and isinstance(value, int) and jdk not in WHOLE_NUMBERS_FOR_DOUBLES:
        return Message("flags.needs_point", flag=spelled, jdk=jdk)
    choices = [choice for choice, having in _CHOICES.get(flag.name, {}).items() if jdk in having]
    if choices and value not in choices:
        return Message("flags.one_of", flag=spelled, values=choices)
    if flag.name == "ObjectAlignmentInBytes" and int(value).bit_count() != 1:
        return Message("flags.one_of", flag=spelled, values=[8, 16, 32, 64, 128, 256])
    low, high = flag.limits(jdk)
    if isinstance(value, str) or low <= value <= high:
        return None
    return Message("flags.at_least" if high == inf else "flags.out_of_range", flag=spelled, low=low, high=high)


def _clashes(flags: Flags, jdk: int) -> Iterator[Refusal]:
    try:
        collector = traits(flags.collector or flags.unnamed_collector)
    except UsageError as error:
        yield Refusal(error.message, [name for name in flags.values if name in COLLECTORS and flags.on(name)][-1])
        return
    pairs = list(_NOT_ABOVE)
    if collector.young_regions:
        pairs.append(("G1NewSizePercent", "G1MaxNewSizePercent"))
    counts_threads = collector.paces or (collector.young_regions and jdk in _G1_COUNTS_THREADS)
    if counts_threads and "ParallelGCThreads" in flags:
        pairs.append(("ConcGCThreads", "ParallelGCThreads"))
    if "MaxHeapSize" in flags:
        pairs.append(("SoftMaxHeapSize", "MaxHeapSize"))
        initial, maximum = flags.number("InitialHeapSize"), flags.number("MaxHeapSize")
        if initial > maximum:
            yield Refusal(Message("flags.initial_above_maximum", initial=initial, maximum=maximum), "InitialHeapSize")
    yield from _against_defaults(flags, collector)
    for lesser, greater in pairs:
        if lesser in flags and flags.number(lesser) > flags.number(greater):
            yield Refusal(Message("flags.exceeds", flag=flags.spell(lesser), other=greater), lesser)


def _against_defaults(flags: Flags, collector: Collector) -> Iterator[Refusal]:
    """Flags that clash with what the collector sets for itself."""

    def at_least(name: str, low: int) -> Iterator[Refusal]:
        if name in flags and flags.number(name) < low:
            yield Refusal(Message("flags.at_least", flag=flags.spell(name), low=low), name)

    if collector.flag is None:
        return
    if flags.values.get(collector.flag) is False:
        yield Refusal(Message("flags.no_collector", flag=flags.spell(collector.flag)), collector.flag)
    if collector.adapts_sizes or collector.marks_concurrently:
        yield from at_least("ParallelGCThreads", 0 if collector.sweeps else 1)
    if "MinHeapFreeRatio" not in flags:
        # JDK 8 compares the two before Parallel has lowered the default.
        defaults = Flags(jdk=flags.jdk) if flags.jdk == releases.RELEASES[0] else flags
        yield from at_least("MaxHeapFreeRatio", defaults.number("MinHeapFreeRatio"))
    if flags.on("TieredCompilation") and flags.number("TieredStopAtLevel") == 4:  # one for each of the two compilers
        yield from at_least("CICompilerCount", 2)
