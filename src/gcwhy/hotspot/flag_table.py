"""HotSpot's -XX flags: the type, default, range and releases of each.

flag_table.txt has a row for each flag, which scripts/record_flags.py records from real JVMs. Where a cell depends on
the JVM, it holds the usual value and then the exceptions, of which the last that applies counts. So GCTimeRatio's
default is `99 8/g1=9 11,17,21,25/g1=12`. Only the rows that are asked for are parsed.
"""

from functools import cache
from math import inf
from pathlib import Path
from typing import NamedTuple

from gcwhy.hotspot.releases import RELEASES, nearest_release

Value = bool | int | float | str
TABLE = Path(__file__).with_name("flag_table.txt")
LOG_TAGS = TABLE.with_name("flag_log_tags.txt")
_TYPES = {"bool": (bool,), "int": (int,), "double": (int, float), "text": (int, float, str)}
# The recorded JDKs are OpenJDK on Linux x86-64. AArch64 adds these.
_OTHER_BUILDS = ("UseLSE", "UseSVE", "UseSIMD", "UseNeon")
_READ_EARLY = ("Flags", "VMOptionsFile", "PrintVMOptions")  # before the JVM has a table


class Flag(NamedTuple):
    """A row of the table. Every `jdk` stands for the nearest release that was recorded."""

    name: str
    kind: str
    """bool, int, double or text."""
    releases: str = ""
    defaults: str = ""
    ranges: str = ""
    locks: str = ""
    deprecated_in: str = ""
    ignored_by: str = ""

    def takes(self, value: Value) -> bool:
        return type(value) in _TYPES[self.kind]

    def exists(self, jdk: int) -> bool:
        return _among(jdk, self.releases)

    def deprecated(self, jdk: int) -> bool:
        """It works, with a warning."""
        return _among(jdk, self.deprecated_in)

    def ignored(self, jdk: int) -> bool:
        """It is gone, and the JVM starts all the same, with a warning."""
        return jdk >= RELEASES[0] and _among(jdk, self.ignored_by)

    def lock(self, jdk: int) -> str | None:
        """The flag that must come before it: UnlockExperimentalVMOptions or UnlockDiagnosticVMOptions."""
        lock = _pick(self.locks, jdk)
        return f"Unlock{lock.title()}VMOptions" if lock and not self.name.startswith("Unlock") else None

    def limits(self, jdk: int) -> tuple[float, float]:
        low, _, high = _pick(self.ranges, jdk).partition("..")
        unsigned = "Size" in self.name
        return _number(low) if low else 0 if unsigned else -inf, _number(high) if high else inf

    def default(self, jdk: int | None, collector: str | None) -> Value:
        """Without a release, that of the newest which has the flag."""
        if jdk is None:
            jdk = max(filter(self.exists, RELEASES), default=RELEASES[-1])
        text = _pick(self.defaults, jdk, collector)
        if self.kind == "bool":
            return text == "true" and self.exists(jdk)
        return text if self.kind == "text" else _number(text or "0")


@cache
def _text() -> str:
    return TABLE.read_text(encoding="ascii")


@cache
def find_flag(name: str) -> Flag | None:
    _, found, rest = _text().partition(f"\n{name}\t")
    return Flag(name, *rest[: rest.index("\n")].split("\t")) if found else None


@cache
def default_of(name: str, jdk: int | None, collector: str | None) -> Value:
    """Raises KeyError for a name that no release has, which is a slip in the caller."""
    if flag := find_flag(name):
        return flag.default(jdk, collector)
    raise KeyError(name)


def is_missing(name: str, jdk: int) -> bool:
    """Whether the release surely lacks the flag. Never, for one older or newer than all that were recorded."""
    if not RELEASES[0] <= jdk <= RELEASES[-1] or name.startswith(_OTHER_BUILDS) or name in _READ_EARLY:
        return False
    flag, following = find_flag(name), min(release for release in RELEASES if release >= jdk)
    return flag is None or not (flag.exists(jdk) or flag.exists(following))


@cache
def flag_names(jdk: int) -> tuple[str, ...]:
    flags = (Flag(*row.split("\t")) for row in _text().splitlines()[1:])
    return tuple(flag.name for flag in flags if flag.exists(jdk))


def log_tags(jdk: int) -> set[str]:
    """Those that -Xlog may take. A release in between may have those of both neighbours."""
    near = {nearest_release(jdk), min((release for release in RELEASES if release >= jdk), default=0)}
    rows = map(str.split, LOG_TAGS.read_text(encoding="ascii").splitlines())
    return {tag for release, *tags in rows if int(release) in near for tag in tags}


def _among(jdk: int, releases: str) -> bool:
    return str(nearest_release(jdk)) in releases.split(",")


def _pick(cell: str, jdk: int, collector: str | None = None) -> str:
    value, *exceptions = cell.split(" ")
    for exception in exceptions:
        scope, _, special = exception.partition("=")
        releases, _, only = scope.partition("/")
        if _among(jdk, releases) and only in ("", collector):
            value = special
    return value


def _number(text: str) -> int | float:
    return int(text) if text.lstrip("-").isdigit() else float(text)
