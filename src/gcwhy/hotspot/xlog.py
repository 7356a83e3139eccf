"""Which lines a JVM of release 9 or later logs, and how it decorates them."""

from dataclasses import dataclass

from gcwhy.errors import UsageError
from gcwhy.hotspot.flags import Flags
from gcwhy.messages import Message

LEVELS = ("trace", "debug", "info", "warning", "error", "off")
# In the order in which they are printed, with their short names.
DECORATORS = {
    "time": "t",
    "utctime": "utc",
    "uptime": "u",
    "timemillis": "tm",
    "uptimemillis": "um",
    "timenanos": "tn",
    "uptimenanos": "un",
    "hostname": "hn",
    "pid": "p",
    "tid": "ti",
    "level": "l",
    "tags": "tg",
}


@dataclass(frozen=True)
class Selection:
    tags: frozenset[str]
    wildcard: bool
    level: str


@dataclass(frozen=True)
class Xlog:
    """All of the outputs, taken as one."""

    selections: tuple[Selection, ...]
    decorators: tuple[str, ...]

    @classmethod
    def of(cls, flags: Flags) -> Xlog:
        options = [option for option in flags.options if option.split(":")[0] == "-Xlog"]
        if flags.on("PrintGCDetails"):
            options.append("-Xlog:gc*")
        elif flags.on("PrintGC") or any(option.startswith("-Xloggc") for option in flags.options):
            options.insert(0, "-Xlog:gc")
        selections: list[Selection] = []
        decorators = ["uptime", "level", "tags"]
        for option in options:
            # A Windows path has a colon of its own.
            _, what, _, wanted, *_ = [*option.replace(":\\", "").replace(":/", "").split(":"), "", "", ""]
            if what == "disable":
                selections.clear()
            elif what != "async":
                selections += [_selection(text, option) for text in (what or "all").lower().split(",")]
            if wanted:
                decorators = [name for name, short in DECORATORS.items() if {name, short} & set(wanted.split(","))]
                if wanted != "none" and len(decorators) != len(set(wanted.split(","))):
                    raise UsageError(Message("flags.bad_xlog", flag=option))
        return cls(tuple(selections), tuple(decorators))

    def logs(self, level: str, tags: str) -> bool:
        """The last selection that matches decides."""
        given = frozenset(tags.split(","))
        matching = [s.level for s in self.selections if (s.tags <= given if s.wildcard else s.tags == given)]
        return LEVELS.index(level) >= LEVELS.index(matching[-1] if matching else "warning")


def _selection(text: str, option: str) -> Selection:
    tags, _, level = text.partition("=")
    if (level or "info") not in LEVELS or not tags.removesuffix("*").replace("+", "").isalnum():
        raise UsageError(Message("flags.bad_xlog", flag=option))
    names = frozenset(tags.removesuffix("*").split("+")) - {"all"}
    return Selection(names, tags.endswith("*") or tags == "all", level or "info")
