"""Chunks of text to columns of facts, with no Python run per line.

1. `shapes` masks each chunk's numbers and hashes its lines, on a thread.
2. `lexicon` runs the grammar on each shape that is new, and follows multi-line records.
3. `gather` converts the numbers that the grammar pointed at, a column at a time, on a thread.
"""

import os
from collections import deque
from collections.abc import Iterable
from concurrent.futures import Future, ThreadPoolExecutor

from gcwhy.reading.facts import Columns, FactStore
from gcwhy.reading.scan.gather import gather
from gcwhy.reading.scan.lexicon import Lexicon, Position
from gcwhy.reading.scan.shapes import Shaped, find_shapes
from gcwhy.reading.text import Text
from gcwhy.sources import Chunk

_THREADS = min(os.cpu_count() or 1, 4)


class Piece:
    """What one stream of one file has given so far."""

    def __init__(self, file: str, stream: str, position: Position, text: Text) -> None:
        self.file, self.stream, self.position, self.text = file, stream, position, text
        self.store = FactStore()
        self.lines = 0
        self.last_line = 0


class Scanner:
    def __init__(self, *, keep_text: bool = False) -> None:
        self.lexicon = Lexicon()
        self.pieces: dict[tuple[str, str], Piece] = {}
        self._keep_text = keep_text

    def feed(self, chunks: Iterable[Chunk]) -> None:
        """May be called again with the chunks that follow."""
        shaping: deque[tuple[Chunk, Future[Shaped]]] = deque()
        gathering: deque[tuple[Piece, Future[dict[str, Columns]]]] = deque()

        def drain(ahead: int) -> None:
            while len(shaping) > ahead:
                chunk, shaped = shaping.popleft()
                gathering.append(self._learn(pool, chunk, shaped.result()))
            while len(gathering) > ahead:
                piece, tables = gathering.popleft()
                piece.store.append(tables.result())

        with ThreadPoolExecutor(_THREADS) as pool:
            for chunk in chunks:
                shaping.append((chunk, pool.submit(find_shapes, chunk.data)))
                drain(_THREADS)
            drain(0)

    def _learn(
        self, pool: ThreadPoolExecutor, chunk: Chunk, shaped: Shaped
    ) -> tuple[Piece, Future[dict[str, Columns]]]:
        if not (piece := self.pieces.get((chunk.file, chunk.stream))):
            piece = Piece(chunk.file, chunk.stream, self.lexicon.start, Text(keep_all=self._keep_text))
            self.pieces[chunk.file, chunk.stream] = piece
        lines, piece.position = self.lexicon.read(shaped, piece.position, chunk.file)
        numbers = shaped.rows + (piece.last_line + 1) if chunk.lines is None else chunk.lines[shaped.rows]
        piece.text.keep(chunk, piece.last_line + 1, shaped.count, pool)
        piece.lines += shaped.count
        piece.last_line = piece.last_line + shaped.count if chunk.lines is None else int(chunk.lines.max(initial=0))
        clock = None if chunk.clock is None else chunk.clock[shaped.rows]
        return piece, pool.submit(gather, shaped, lines, numbers, clock)
