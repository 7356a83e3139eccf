"""What stands before a message: unified logging's decorators, or the stamps of a legacy record."""

import re
from typing import NamedTuple

from gcwhy.reading.grammar.rule import Figure, compiled, figures

_ZONE = r"(?:(?P<sign>[+-])<zone:count>(?::<zone_minutes:count>)?|Z)?"
_LEVELS = ("trace", "debug", "info", "warning", "error")
_RUN = re.compile(r"(?:\[[^\[\] ]* *\])+")
_ONE = re.compile(r"\[([^\[\] ]*) *\]")
_TIMES = re.compile(r"\d[mn]?s *\]")
_TAGS = re.compile(r"(gc|safepoint)(,\w+)*")

STAMPS = r"(?:<:date>(?:[+-]\d+|Z)?: |(?<![\d.,])\d+[.,]\d+: |#\d+: )*"
"""Two threads that write at once may leave several of each."""


class Decorators(NamedTuple):
    end: int
    clock: dict[str, Figure]
    process: dict[str, Figure]
    level: str | None


def _date(match: re.Match[str]) -> dict[str, Figure]:
    found = figures(match)
    if match["sign"] == "-":
        found |= {name: figure._replace(scale=-1) for name, figure in found.items() if name != "wall"}
    return found


def decorators(text: str, limit: int) -> Decorators | None:
    """The last run of decorators that starts before `limit`. Any subset may be on, so each is known by its form."""
    for run in reversed(list(_RUN.finditer(text, 0, limit))):
        clock: dict[str, Figure] = {}
        process: dict[str, Figure] = {}
        level, tagged, exact = None, False, False
        for one in _ONE.finditer(text, *run.span()):
            word, span = one[1], one.span(1)
            if match := compiled(f"<wall:date>{_ZONE}").fullmatch(text, *span):
                clock = _date(match) | clock
            elif match := compiled("<uptime:time>").fullmatch(text, *span):
                # `timemillis` and `timenanos` come before their uptime twins, and `uptime` before all.
                if word.endswith("ms") and len(word) > 13 and len(_TIMES.findall(run[0])) > 1:
                    clock.setdefault("wall", figures(match)["uptime"])
                elif not exact:
                    clock |= figures(match)
                exact = exact or "." in word or "," in word
            elif word.isdigit():
                process.setdefault("pid", Figure(*span, "integer"))
            elif word in _LEVELS:
                level = word
            elif _TAGS.fullmatch(word):
                tagged = True
            elif word and not (level or process):
                process["host"] = Figure(*span, "host")
        if clock or level or tagged or (run.start() == 0 and ("pid" in process or run.end() + 1 == limit)):
            return Decorators(run.end() + text.startswith(" ", run.end()), clock, process, level)
    return None


def stamps(text: str, end: int) -> dict[str, Figure]:
    """The date and the uptime that stand right before `end`."""
    run = compiled(STAMPS + "$").search(text, max(0, end - 150), end)
    clock: dict[str, Figure] = {}
    for match in compiled(f"(?:<wall:date>{_ZONE}|(?<![#0-9])<uptime:decimal>): ").finditer(
        text, run.start() if run else end, end
    ):
        clock |= _date(match)
    return clock
