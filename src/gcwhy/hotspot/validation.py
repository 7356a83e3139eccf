"""Refuses the flags that a JVM of a given release refuses."""

from dataclasses import replace
from math import inf

from gcwhy.errors import UsageError
from gcwhy.hotspot import releases
from gcwhy.hotspot.flag_table import find_flag, flag_names
from gcwhy.hotspot.flags import Flags
from gcwhy.messages import Message

_TYPES = {"bool": (bool,), "int": (int,), "double": (int, float), "text": (int, float, str)}
_OPTIONS = (
    *("-Xlog", "-Xss", "-Xint", "-Xcomp", "-Xmixed", "-Xbatch", "-Xshare", "-Xverify", "-Xrs", "-Xnoclassgc"),
    *("-Xbootclasspath", "-Xdebug", "-Xrun", "-Xcheck", "-Xdiag", "-Xnoagent", "-XshowSettings", "-Xfuture"),
    *("-javaagent", "-agent", "-verbose", "-server", "-client", "-d64", "-noverify", "-showversion", "-splash"),
    *("-ea", "-da", "-esa", "-dsa", "-enable", "-disable", "-XstartOnFirstThread", "-Xdock", "--"),
)


def validated(flags: Flags, jdk: int) -> Flags:
    """The flags that take effect on this release, with its defaults. Raises UsageError if the JVM would not start."""
    lenient = flags.on("IgnoreUnrecognizedVMOptions")
    values = {}
    for name, value in flags.values.items():
        flag = find_flag(name)
        if flag is None or not (flag.exists(jdk) or name == "MinHeapSize"):  # -Xms sets that on every release
            if not lenient and not (flag and flag.ignored(jdk)):
                raise UsageError(_unrecognized(name, jdk))
            continue
        if type(value) not in _TYPES[flag.kind]:
            key = "flags.needs_sign" if flag.kind == "bool" else "flags.needs_number"
            raise UsageError(Message(key, flag=flags.spell(name), name=name))
        low, high = flag.limits(jdk)
        if not isinstance(value, str) and not low <= value <= high:
            key = "flags.at_least" if high == inf else "flags.out_of_range"
            raise UsageError(Message(key, flag=flags.spell(name), low=low, high=high))
        values[name] = value
    for option in flags.options:
        unified_on_8 = jdk not in releases.UNIFIED_LOGGING and option.split(":")[0] == "-Xlog"
        if unified_on_8 and not lenient:
            raise UsageError(Message("flags.no_xlog"))
        if not option.startswith(_OPTIONS) and not lenient:
            raise UsageError(Message("flags.unrecognized", name=option, jdk=jdk))
    checked = replace(flags, values=values, jdk=jdk)
    for lesser, greater in (
        ("MinHeapFreeRatio", "MaxHeapFreeRatio"),
        ("InitialTenuringThreshold", "MaxTenuringThreshold"),
    ):
        if lesser in checked and checked.number(lesser) > checked.number(greater):
            raise UsageError(Message("flags.exceeds", flag=checked.spell(lesser), other=greater))
    checked.collector  # noqa: B018  (refuses two collectors)
    return checked


def _unrecognized(name: str, jdk: int) -> Message:
    from difflib import get_close_matches

    if name.startswith(("Print", "UseGCLog", "GCLog", "NumberOfGCLog")) and name in flag_names(8):
        return Message("flags.use_xlog", name=name, jdk=jdk)
    if close := get_close_matches(name, flag_names(jdk), n=1, cutoff=0.85):
        return Message("flags.did_you_mean", name=name, jdk=jdk, close=close[0])
    return Message("flags.unrecognized", name=name, jdk=jdk)
