"""The latest part of a log. Each byte is scanned once; its facts are kept for a while and assembled afresh.

Lines are counted on through rotations, so a line's number names one record for as long as the watch lasts.
"""

from collections.abc import Iterator, Sequence
from operator import itemgetter
from typing import NamedTuple

import numpy as np

from gcwhy.diagnosed import DiagnosedRun
from gcwhy.reading.assembly import assemble
from gcwhy.reading.facts import LINE_SHIFT, Facts, line_of
from gcwhy.reading.runs import Segment, split, stitch
from gcwhy.reading.scan import Piece, Scanner
from gcwhy.sources import Chunk

MOST_FACTS = 200_000
"""For each stream. A pause of G1 under `-Xlog:gc*` is about 17 facts."""
_MOST_STREAMS = 64
_EVENTS = {"pause", "cycle", "concurrent", "safepoint", "sample"}


class Stretch(NamedTuple):
    """What the window holds of one run."""

    run: DiagnosedRun
    first_line: int
    last_line: int
    continues: bool
    """No run of its stream comes before it in the window."""
    ended: bool


class Window:
    def __init__(self, most_facts: int) -> None:
        self._most_facts = most_facts
        self._scanner = Scanner()

    def add(self, chunks: Sequence[Chunk]) -> list[Stretch]:
        """The runs in the streams that these chunks belong to, in the order of the log."""
        self._scanner.feed(chunk._replace(lines=None) for chunk in chunks)
        pieces = self._scanner.pieces
        touched = {key: pieces.pop(key) for key in dict.fromkeys((chunk.file, chunk.stream) for chunk in chunks)}
        # The quietest streams come first: a system log has a new one for every short-lived process.
        self._scanner.pieces = dict(list((pieces | touched).items())[-_MOST_STREAMS:])
        return [stretch for piece in touched.values() for stretch in self._stretches(piece)]

    def _stretches(self, piece: Piece) -> Iterator[Stretch]:
        facts = piece.store.take(self._scanner.lexicon.labels())
        # Assembly uses its facts up.
        chains = stitch(split(piece, facts.each(lambda table: np.arange(len(table)))))
        # A header with nothing under it yet may only be a rotated file's.
        chains = [
            chain for chain in chains if chain[0].from_start or any(_EVENTS & each.facts.keys() for each in chain)
        ]
        found = sorted(((*_lines(chain), DiagnosedRun.of(assemble(chain))) for chain in chains), key=itemgetter(0))
        first = {run.stream: run for *_, run in reversed(found)}
        last = {run.stream: run for *_, run in found}
        stretches = [
            Stretch(run, low, high, run is first[run.stream], run is not last[run.stream]) for low, high, run in found
        ]
        kept = facts.between(self._keep_from(facts, stretches) << LINE_SHIFT, np.iinfo(np.int64).max)
        piece.store.append({name: table.columns for name, table in kept.items()})
        yield from stretches

    def _keep_from(self, facts: Facts, stretches: Sequence[Stretch]) -> int:
        """The first line to keep: none of a run that has ended, and no more than there is room for."""
        line = min((each.first_line for each in stretches if not each.ended), default=0)
        line *= any(each.ended for each in stretches)
        if sum(map(len, facts.values())) > self._most_facts:
            places = np.sort(np.concatenate([table.at for table in facts.values()]))
            cut = int(line_of(places[-self._most_facts * 3 // 4]))
            # Between two records, so that neither is seen in part.
            starts = [each.run.pauses["line"].filter(each.run.pauses["line"] >= cut) for each in stretches]
            line = max(line, min((int(each[0]) for each in starts if len(each)), default=cut))
        return line


def _lines(chain: Sequence[Segment]) -> tuple[int, int]:
    places = [int(table.at[end]) for segment in chain for table in segment.facts.values() for end in (0, -1)]
    return line_of(min(places)), line_of(max(places))
