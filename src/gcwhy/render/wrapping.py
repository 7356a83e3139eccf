"""Wraps prose by terminal cells. Rich breaks only at spaces, which leaves Chinese ragged."""

import re

from rich.cells import cell_len

_WIDE = "\u2e80-\u9fff"
_OPENING, _CLOSING = "（“《", "，。、；：！？）”》"
_LETTER = rf"[^\s{_WIDE}{_OPENING}{_CLOSING}]"
# A number keeps its unit: 4.81 s, 96.0 MB.
_WORD = rf"{_LETTER}+(?:(?<=\d) (?:ms|s|min|h|d|[KMGT]?B)(?![A-Za-z]){_LETTER}*)?"
# A Chinese character or a Latin word, with the punctuation that must stay on its line.
_UNIT = re.compile(rf"[{_OPENING}]*(?:[{_WIDE}]|{_WORD})(?:[{_CLOSING}]+[.,;:]?)?\s*|\S\s*")


def hanging(text: str, width: int, lead: str = "") -> list[str]:
    """Lines of at most `width` cells. The first starts with `lead`, and the others are indented as far."""
    indent = cell_len(lead)
    lines, used = [lead], indent
    for unit in _UNIT.findall(text):
        if used > indent and used + cell_len(unit.rstrip()) > width:
            lines.append(" " * indent)
            used = indent
        lines[-1] += unit
        used += cell_len(unit)
    return [line.rstrip() for line in lines]
