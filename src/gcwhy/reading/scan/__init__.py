"""Chunks of text to columns of facts, with no Python run per line. Each chunk goes through three steps on a thread:

1. `shapes` masks its numbers and hashes its lines.
2. `lexicon` runs the grammar on each shape that is new, and follows multi-line records. Chunks take turns here.
3. `gather` converts the numbers that the grammar pointed at, a column at a time.
"""

import os
from collections import deque
from collections.abc import Iterable
from concurrent.futures import Future, ThreadPoolExecutor
from threading import Event

import numpy as np

from gcwhy.reading.facts import Columns, FactStore
from gcwhy.reading.scan.gather import gather
from gcwhy.reading.scan.lexicon import Lexicon, Position
from gcwhy.reading.scan.shapes import find_shapes
from gcwhy.reading.text import Text
from gcwhy.sources import Chunk

_LARGE_BLOCK = 31 << 20
_THREADS = min(os.cpu_count() or 1, 4)


class Piece:
    """What one stream of one file has given so far."""

    def __init__(self, file: str, stream: str, position: Position, text: Text, *, brief: bool) -> None:
        self.file, self.stream, self.position, self.text = file, stream, position, text
        self.store = FactStore()
        self.brief = brief
        """Only the exit printout is wanted whole."""
        self.exited = False


class Scanner:
    def __init__(self, *, keep_text: bool = False, printouts: bool = True) -> None:
        self.lexicon = Lexicon()
        self.pieces: dict[tuple[str, str], Piece] = {}
        self._keep_text, self._brief = keep_text, not printouts

    def feed(self, chunks: Iterable[Chunk]) -> None:
        """May be called again with the chunks that follow."""
        working: deque[tuple[Piece, Future[dict[str, Columns]]]] = deque()

        def collect(leave: int) -> None:
            while len(working) > leave:
                piece, tables = working.popleft()
                piece.store.append(tables.result())

        # Once glibc has freed a block this large, it reuses chunk-sized ones and does not map each afresh.
        np.empty(_LARGE_BLOCK, np.uint8)
        turn = None
        with ThreadPoolExecutor(_THREADS) as pool:
            for chunk in chunks:
                piece, previous, turn = self._piece(chunk), turn, Event()
                working.append((piece, pool.submit(self._scan, piece, chunk, previous, turn)))
                collect(_THREADS)
            collect(0)

    def _piece(self, chunk: Chunk) -> Piece:
        key = chunk.file, chunk.stream
        if key not in self.pieces:
            self.pieces[key] = Piece(*key, self.lexicon.start, Text(keep_all=self._keep_text), brief=self._brief)
        return self.pieces[key]

    def _scan(self, piece: Piece, chunk: Chunk, previous: Event | None, turn: Event) -> dict[str, Columns]:
        try:
            shaped = find_shapes(chunk)
            if previous:
                previous.wait()
            lines, piece.position = self.lexicon.read(shaped, piece.position, chunk.file)
            if piece.brief and not piece.exited:
                lines, piece.exited = self.lexicon.abridged(lines)
            first_index = piece.text.count + 1
            block = piece.text.keep(chunk, len(shaped.ends))
        finally:
            turn.set()
        if block:
            block.compress()
        return gather(shaped, lines, first_index, chunk.clock)
