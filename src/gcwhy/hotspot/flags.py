"""JVM flags, read as the `java` launcher reads them."""

import math
import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple

from gcwhy.errors import UsageError
from gcwhy.hotspot import collectors
from gcwhy.hotspot.flag_table import Value, default_of, find_flag
from gcwhy.messages import Message
from gcwhy.units import G, K, M

__all__ = ["COLLECTORS", "Flags", "Value", "parse_size", "round_size", "spell_size", "split_command"]

COLLECTORS = {each.flag: each.name for each in collectors.COLLECTORS.values() if each.flag and each.name} | {
    "UseParNewGC": "parnew",
    "UseParallelOldGC": "parallel",
}
_SHORTHANDS = {
    "-Xms": ("InitialHeapSize", "MinHeapSize"),
    "-Xmx": ("MaxHeapSize",),
    "-Xmn": ("NewSize", "MaxNewSize"),
}
_UNITS = {"": 1, "k": K, "m": M, "g": G, "t": G * K}
_SIZE = re.compile(r"(0x[0-9a-f]{1,16}|[0-9]{1,20})([kmgt]?)", re.IGNORECASE)
_XX = re.compile(r"-XX:(?:([+-])(\w+)|(\w+)=(.*))", re.DOTALL | re.ASCII)
# Backslashes stay, as in a Windows path; quotes only group.
_WORD = re.compile(r"""(?:"[^"]*"|'[^']*'|\S)+""")
_CONTINUATIONS = {"\\", "^", "`"}
_TAKES_A_PATH = {"-cp", "-classpath", "--class-path", "-p", "--module-path", "--upgrade-module-path", "--patch-module"}
_TAKES_A_VALUE = {"--source", "--limit-modules", "--enable-native-access"} | {
    f"--add-{what}" for what in ("modules", "opens", "exports", "reads")
}
_WITH_SETTINGS = ("-javaagent", "-agentlib", "-agentpath", "-XX:StartFlightRecording", "-XX:FlightRecorderOptions")
_ASSIGNMENT = re.compile(r"""^\s*(?:export\s+|set\s+)?\w*(?:OPTS|OPTIONS|ARGS)=(["']?)(.*)\1\s*$""", re.DOTALL)
_FLAG_LIKE = re.compile(r"[\u2010-\u2015\u2212\uff0d](X|verbose)|XX:|Xm[sxn]\d")


def parse_size(text: str) -> int | None:
    """Bytes from `512`, `64k` or `2G`; None where the JVM would refuse the spelling."""
    if match := _SIZE.fullmatch(text):
        return int(match[1], 16 if match[1][:2].lower() == "0x" else 10) * _UNITS[match[2].lower()]
    return None


def spell_size(size: int) -> str:
    """The shortest exact spelling: `4g`, `1536m`."""
    return next(f"{size // unit}{name}" for name, unit in reversed(_UNITS.items()) if size % unit == 0) if size else "0"


def round_size(size: float) -> int:
    """Up to a size that people write: 96m, 320m, 1536m, 6g."""
    size = max(size, M)
    step: int = max(2 ** (math.floor(math.log2(size)) - 2), M)
    return math.ceil(size / step) * step


@dataclass(frozen=True)
class Flags:
    """`values` has the -XX flags by HotSpot's names, with -Xms, -Xmx, -Xmn and -verbose:gc spelled out.

    `options` has the other launcher options, such as -Xlog and -Xint. System properties, class paths, agents'
    arguments and the program's arguments are dropped: they may hold secrets, and size no heap.

    A flag that is not set reads as its default. `under` says whose: defaults differ by release and collector.
    """

    values: Mapping[str, Value] = field(default_factory=dict)
    options: tuple[str, ...] = ()
    jdk: int | None = field(default=None, compare=False)
    unnamed_collector: str | None = field(default=None, compare=False)

    @classmethod
    def parse(cls, command: str | Iterable[str]) -> Flags:
        """Reads flags, or a whole pasted command line. The last of two equal flags wins."""
        line = split_command(command)
        if line.late:
            raise UsageError(Message("flags.after_main", flag=line.late[0], main=line.main))
        return cls.of_words(line.options)

    @classmethod
    def of_words(cls, words: Iterable[str]) -> Flags:
        values: dict[str, Value] = {}
        options = []
        for word in words:
            if word[:4] in _SHORTHANDS:
                size = parse_size(word[4:])
                if size is None or (size == 0 and word[:4] != "-Xms"):
                    raise UsageError(Message("flags.bad_size", flag=word))
                values |= dict.fromkeys(_SHORTHANDS[word[:4]], size)
            elif match := _XX.fullmatch(word):
                values[match[2] or match[3]] = match[1] == "+" if match[1] else _value(match[4])
            elif word.startswith(_WITH_SETTINGS):
                options.append(re.split(r"(?<=\w\w\w)[:=]", word)[0])
            elif word.startswith("-XX"):
                raise UsageError(Message("flags.malformed", flag=word))
            elif word in ("-verbose:gc", "-verbosegc"):
                values["PrintGC"] = True
            elif not word.startswith("-D"):
                options.append(word if word.startswith("-Xlog") else word.split("=")[0])
        return cls(values, tuple(options))

    def merged(self, newer: Flags) -> Flags:
        """Each newer flag overrides only itself, except that naming a collector unselects the former one."""
        switching = bool(newer._named)
        kept = {name: value for name, value in self.values.items() if not (switching and name in COLLECTORS)}
        return replace(
            self, values=kept | dict(newer.values), options=tuple(dict.fromkeys(self.options + newer.options))
        )

    def without(self, beginnings: Iterable[str]) -> Flags:
        """Less the flags that begin so in any spelling: `-Xmn` also takes an equal NewSize and MaxNewSize."""
        starts = tuple(beginnings)
        short = [word[:4] for word in self.spelled() if word[:4] in _SHORTHANDS and word.startswith(starts)]
        gone = {name for each in short for name in _SHORTHANDS[each]}
        gone |= {name for name in self.values if self.spell(name).startswith(starts)}
        values = {name: value for name, value in self.values.items() if name not in gone}
        return replace(self, values=values, options=tuple(word for word in self.options if not word.startswith(starts)))

    def has_any(self, beginnings: Iterable[str]) -> bool:
        """Whether `without` would take any."""
        starts = tuple(beginnings)
        return bool(starts) and any(word.startswith(starts) for word in self._spellings)

    @cached_property
    def _spellings(self) -> set[str]:
        return {*self.spelled(), *map(self.spell, self.values), *self.options}

    def well_typed(self) -> Flags:
        """Less the flags whose value is of a kind that no JVM takes for them, so that reading one cannot fail."""
        values = {
            name: value for name, value in self.values.items() if not (flag := find_flag(name)) or flag.takes(value)
        }
        return replace(self, values=values)

    def under(self, jdk: int | None, collector: str | None = None) -> Flags:
        """The same flags, with this release's defaults, and this collector's unless they name one themselves."""
        return replace(self, jdk=jdk, unnamed_collector=collector or self.unnamed_collector)

    def __contains__(self, name: str) -> bool:
        return name in self.values

    def value(self, name: str) -> Value:
        """As set, or else the default. A size or a count that the JVM chooses for the machine reads as 0."""
        if name in self.values:
            return self.values[name]
        return default_of(name, self.jdk, next(iter(self._named), self.unnamed_collector))

    def on(self, name: str) -> bool:
        return self.value(name) is True

    def number(self, name: str) -> int:
        value = self.value(name)
        if isinstance(value, bool) or not isinstance(value, int):
            raise UsageError(Message("flags.needs_number", flag=self.spell(name), name=name))
        return value

    def share(self, name: str) -> float:
        """Of the machine's memory, by a flag such as MaxRAMPercentage or MaxRAMFraction."""
        value = float(self.value(name))
        return 1 / max(value, 1) if name.endswith("Fraction") else value / 100

    @cached_property
    def _named(self) -> dict[str, str]:
        """Each collector that the flags select, with the flag that does."""
        named = {collector: name for name, collector in COLLECTORS.items() if self.values.get(name) is True}
        if "cms" in named:  # there, ParNew is only the young collector
            named.pop("parnew", None)
        return named

    @property
    def collector(self) -> str | None:
        """None where the flags leave the choice to the JVM."""
        if len(self._named) > 1:
            raise UsageError(Message("flags.two_collectors", flags=[self.spell(name) for name in self._named.values()]))
        return next(iter(self._named), None)

    def spell(self, name: str) -> str:
        value = self.values[name]
        if isinstance(value, bool):
            return f"-XX:{'+' if value else '-'}{name}"
        sized = isinstance(value, int) and name.endswith(("Size", "SizeThreshold", "RAM"))
        return f"-XX:{name}={spell_size(int(value)) if sized else value}"

    def spelled(self) -> list[str]:
        """The -XX flags as people write them, with -Xms, -Xmx and -Xmn where those say the same."""
        rest = dict(self.values)
        words = []
        for short, names in _SHORTHANDS.items():
            size = rest.get(names[0])
            if type(size) is int and all(rest.get(name) == size for name in names):
                words.append(short + spell_size(size))
                rest = {name: value for name, value in rest.items() if name not in names}
        return words + [self.spell(name) for name in rest]


def _value(text: str) -> Value:
    if (size := parse_size(text.removeprefix("-"))) is not None:
        return -size if text.startswith("-") else size
    return float(text) if re.fullmatch(r"[0-9]+\.[0-9]+", text) else text


class CommandLine(NamedTuple):
    options: list[str]
    """What stands between the launcher and the main class or jar."""
    main: str | None
    late: list[str]
    """JVM flags after that. The JVM would hand them to the program."""
    variables: list[str]
    """Such as $JAVA_OPTS, which no shell has expanded."""


def split_command(command: str | Iterable[str]) -> CommandLine:
    words = [word for word in _words(command) if word not in _CONTINUATIONS]
    launchers = (i for i, word in enumerate(words) if re.fullmatch(r"(?!-)(.*[/\\])?javaw?(\.exe)?", word))
    launcher = next(launchers, None)
    if launcher is not None and any(word.startswith("-X") for word in words[:launcher]):
        launcher = None
    rest = iter(words if launcher is None else words[launcher + 1 :])
    options: list[str] = []
    variables: list[str] = []
    for word in rest:
        if _FLAG_LIKE.match(word):
            raise UsageError(Message("flags.needs_hyphen", flag=word))
        if word.startswith("@"):
            raise UsageError(Message("flags.argument_file", flag=word))
        if word in _TAKES_A_PATH:
            next(rest, None)
        elif word in _TAKES_A_VALUE:
            options.append(f"{word}={next(rest, '')}")
        elif word.startswith(("$", "%")):
            variables.append(word)
        elif word in ("-jar", "-m", "--module") or not word.startswith("-"):
            return CommandLine(options, word, [flag for flag in rest if flag.startswith(("-Xm", "-XX:"))], variables)
        else:
            options.append(word)
    return CommandLine(options, None, [], variables)


def _words(command: str | Iterable[str]) -> Iterator[str]:
    for part in [command] if isinstance(command, str) else command:
        part = _ASSIGNMENT.sub(r"\2", part)
        # A shell has split the arguments already, unless a whole line of them was quoted. A command such as
        # OnOutOfMemoryError's `kill -9 %p` is no such line.
        several = re.search(r"\s-[XD]" if part.startswith("-XX:On") else r"\s-\w", part)
        if isinstance(command, str) or several:
            yield from (re.sub(r""""([^"]*)"|'([^']*)'""", r"\1\2", word) for word in _WORD.findall(part))
        elif part.strip() and part != "export":
            yield part.strip()
