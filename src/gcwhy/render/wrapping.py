"""Wraps prose by terminal cells. Rich breaks only at spaces, which leaves Chinese ragged."""

import re
from functools import cache

from rich.cells import cell_len

_OPENING, _CLOSING = "（“《", "，。、；：！？）”》"


@cache
def _unit(*, chinese: bool) -> re.Pattern[str]:
    """A Chinese character or a Latin word, with the punctuation that must stay on its line."""
    # So wide a range takes milliseconds to compile.
    wide = "\u2e80-\u9fff" if chinese else "\u2e80"
    letter = rf"[^\s{wide}{_OPENING}{_CLOSING}]"
    # A number keeps its unit: 4.81 s, 96.0 MB.
    word = rf"{letter}+(?:(?<=\d) (?:ms|s|min|h|d|[KMGT]?B)(?![A-Za-z]){letter}*)?"
    return re.compile(rf"[{_OPENING}]*(?:[{wide}]|{word})(?:[{_CLOSING}]+[.,;:]?)?\s*|\S\s*")


def hanging(text: str, width: int, lead: str = "") -> list[str]:
    """Lines of at most `width` cells. The first starts with `lead`, and the others are indented as far."""
    indent = cell_len(lead)
    lines, used = [lead], indent
    for unit in _unit(chinese=max(text, default="") >= "\u2e80").findall(text):
        if used > indent and used + cell_len(unit.rstrip()) > width:
            lines.append(" " * indent)
            used = indent
        lines[-1] += unit
        used += cell_len(unit)
    return [line.rstrip() for line in lines]
