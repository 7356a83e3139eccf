"""In a post or a ticket, a record that is quoted again counts once. One that a JVM printed twice counts twice."""

import re

import numpy as np

from gcwhy.reading.facts import Facts, line_of
from gcwhy.reading.runs.overlaps import heap_size
from gcwhy.reading.text import Text

_PROSE = re.compile(r"[。，：？！]|^\W*(\S+ ){2,}\S*[a-z)][.:?!]\W*$|^\s*(```|>)")
_LOOK_BACK = 4


def without_quotes(facts: Facts, text: Text) -> Facts:
    pauses, starts = facts["pause"], facts["start"]
    before = heap_size(pauses, facts, "before")
    figures = np.nan_to_num([before, pauses["duration"], pauses["gc"]], nan=-1)
    order = np.lexsort(figures)
    alike = np.flatnonzero((np.diff(figures[:, order]) == 0).all(axis=0))
    twins = sorted(zip(order[alike + 1].tolist(), order[alike].tolist(), strict=True))
    printouts, headers = facts["printout"], facts["header"]
    exits = printouts.at[printouts.having("moment", "exit")]
    restarts = headers.at[~headers.having("says", "command")]
    quoted: list[int] = []
    for row, twin in twins:
        pair = pauses.at[[twin, row]]
        stamps = [pauses[name][[twin, row]] for name in ("uptime", "wall") if name in pauses]
        if np.ptp(np.searchsorted(restarts, pair)) or any(np.ptp(stamp) > 0 for stamp in stamps):
            continue
        opened = starts.at[np.searchsorted(starts.at, pauses.at[row - 1]) : np.searchsorted(starts.at, pair[1])]
        first, last = int(line_of(opened[-1] if len(opened) else pair[1])), int(line_of(pair[1]))
        follows_a_quote = bool(quoted) and quoted[-1] >= line_of(pauses.at[row - 1])
        after_exit = np.ptp(np.searchsorted(exits, pair)) and not np.isnan(before[row])
        if after_exit or _in_prose(text, max(line_of(pauses.at[row - 1]), first - _LOOK_BACK), first, follows_a_quote):
            quoted += range(first, last + 1)
    # A part of a record in a sentence is no loss either.
    quoted += [line for line in line_of(facts["unread"].at).tolist() if _is_marked(_lines(text, line, line)[0])]
    return facts.each(lambda table: ~np.isin(line_of(table.at), quoted)) if quoted else facts


def _in_prose(text: Text, previous: int, line: int, follows_a_quote: bool) -> bool:
    *above, own = _lines(text, previous + 1, line)
    return _is_marked(own) or any(map(_PROSE.search, above)) or (follows_a_quote and not above)


def _lines(text: Text, first: int, last: int) -> list[str]:
    return (text.excerpt(*text.numbers(np.array([first, last]))) if first <= last else []) or [""]


def _is_marked(line: str) -> bool:
    return bool(re.match(r"\s*(\*\*|[•`>“]|- |(Full )?GC \()", line) or re.search(r"[`。，”]|\*\*", line))
