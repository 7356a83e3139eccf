"""Refuses the flags that a JVM of a given release refuses."""

import re
from functools import cache
from pathlib import Path

from gcwhy.errors import UsageError
from gcwhy.hotspot.flags import Flags
from gcwhy.hotspot.releases import nearest_release
from gcwhy.messages import Message

_ANY = 2**63
_RANGES = {
    "NewRatio": (1, _ANY),
    "SurvivorRatio": (1, _ANY),
    "TargetSurvivorRatio": (0, 100),
    "MaxTenuringThreshold": (0, 16),
    "InitialTenuringThreshold": (0, 16),
    "MinHeapFreeRatio": (0, 99),
    "MaxHeapFreeRatio": (0, 100),
    "MarkSweepDeadRatio": (0, 100),
    "MarkSweepAlwaysCompactCount": (1, _ANY),
    "TLABWasteTargetPercent": (1, 100),
    "TLABRefillWasteFraction": (1, _ANY),
    "ObjectAlignmentInBytes": (8, 256),
    "MaxGCPauseMillis": (1, _ANY),
    "GCTimeRatio": (0, _ANY),
    "G1ReservePercent": (0, 50),
    "G1MixedGCCountTarget": (0, _ANY),
}
_PERCENT = re.compile(r"\w+RAMPercentage|G1\w+Percent|InitiatingHeapOccupancyPercent")
_RANGES_ON_8 = _RANGES | {"MaxTenuringThreshold": (0, 15), "InitialTenuringThreshold": (0, 15)}
# Accepted with a warning, and so missing from the JVM's own table: the releases that do so.
_OBSOLETE = {"PermSize": (8, 11), "MaxPermSize": (8, 11), "UseSharedSpaces": (21, 25), "ZGenerational": (25,)}
_TYPES = {"bool": (bool,), "int": (int,), "double": (int, float), "text": (int, float, str)}
_OPTIONS = (
    *("-Xlog", "-Xss", "-Xint", "-Xcomp", "-Xmixed", "-Xbatch", "-Xshare", "-Xverify", "-Xrs", "-Xnoclassgc"),
    *("-Xbootclasspath", "-Xdebug", "-Xrun", "-Xcheck", "-Xdiag", "-Xnoagent", "-XshowSettings", "-Xfuture"),
    *("-javaagent", "-agent", "-verbose", "-server", "-client", "-d64", "-noverify", "-showversion", "-splash"),
    *("-ea", "-da", "-esa", "-dsa", "-enable", "-disable", "-XstartOnFirstThread", "-Xdock", "--"),
)


@cache
def known_flags(jdk: int) -> dict[str, str]:
    """Each flag of the release, with its kind: bool, int, double or text."""
    release = str(nearest_release(jdk))
    rows = map(str.split, Path(__file__).with_name("flag_names.txt").read_text().splitlines())
    return {name: kind for name, kind, *releases in rows if release in releases}


def validated(flags: Flags, jdk: int) -> Flags:
    """The flags that take effect on this release. Raises UsageError where the JVM would not start."""
    known = known_flags(jdk)
    lenient = flags.on("IgnoreUnrecognizedVMOptions")
    values = {}
    for name, value in flags.values.items():
        kind = "int" if name == "MinHeapSize" else known.get(name)  # -Xms sets it on every release
        if kind is None:
            if not lenient and nearest_release(jdk) not in _OBSOLETE.get(name, ()):
                raise UsageError(_unrecognized(name, jdk))
            continue
        if type(value) not in _TYPES[kind]:
            key = "flags.needs_sign" if kind == "bool" else "flags.needs_number"
            raise UsageError(Message(key, flag=flags.spell(name), name=name))
        usual = (0, 100) if _PERCENT.fullmatch(name) else (0 if "Size" in name else -_ANY, _ANY)
        low, high = (_RANGES_ON_8 if jdk <= 8 else _RANGES).get(name, usual)
        if not isinstance(value, str) and not low <= value <= high:
            key = "flags.at_least" if high == _ANY and value < low else "flags.out_of_range"
            raise UsageError(Message(key, flag=flags.spell(name), low=low, high=high))
        values[name] = value
    for option in flags.options:
        unified_on_8 = jdk <= 8 and option.split(":")[0] == "-Xlog"
        if unified_on_8 and not lenient:
            raise UsageError(Message("flags.no_xlog"))
        if not option.startswith(_OPTIONS) and not lenient:
            raise UsageError(Message("flags.unrecognized", name=option, jdk=jdk))
    checked = Flags(values, flags.options)
    for lesser, greater, default in (
        ("MinHeapFreeRatio", "MaxHeapFreeRatio", 100 if checked.collector == "parallel" else 70),
        ("InitialTenuringThreshold", "MaxTenuringThreshold", 15),
    ):
        if checked.number(lesser) > checked.number(greater, default):
            raise UsageError(Message("flags.exceeds", flag=checked.spell(lesser), other=greater))
    return checked


def _unrecognized(name: str, jdk: int) -> Message:
    from difflib import get_close_matches

    if name.startswith(("Print", "UseGCLog", "GCLog", "NumberOfGCLog")) and name in known_flags(8):
        return Message("flags.use_xlog", name=name, jdk=jdk)
    if close := get_close_matches(name, known_flags(jdk), n=1, cutoff=0.85):
        return Message("flags.did_you_mean", name=name, jdk=jdk, close=close[0])
    return Message("flags.unrecognized", name=name, jdk=jdk)
