"""Chunks of text to columns of facts, with no Python run per line. Each chunk goes through three steps:

1. `shapes` masks its numbers and hashes its lines.
2. `lexicon` runs the grammar on each shape that is new, and follows multi-line records.
3. `gather` converts the numbers that the grammar pointed at, a column at a time, on another thread.
"""

import os
from collections import deque
from collections.abc import Callable, Iterable
from contextlib import ExitStack
from functools import cache
lazy from concurrent.futures import Future, ThreadPoolExecutor

import numpy as np

from gcwhy.reading.facts import Columns, FactStore
from gcwhy.reading.scan.breaks import mended
from gcwhy.reading.scan.gather import gather
from gcwhy.reading.scan.lexicon import Lexicon, Lines, Position
from gcwhy.reading.scan.repeats import repeated
from gcwhy.reading.scan.shapes import Shaped, find_shapes
from gcwhy.reading.text import Text
from gcwhy.sources import Chunk

_LARGE_BLOCK = 31 << 20
_SMALL_CHUNK = 1 << 19  # is gathered sooner than a thread is started
# More threads than cores only queue for the GIL, and the caller's is one of them.
_THREADS = min(max((os.cpu_count() or 1) - 1, 1), 3)

OnDump = Callable[[Chunk, int, bool], None]
"""Told of a chunk that holds a histogram or the like, its first line, and whether it follows another such."""


class Piece:
    """What one stream of one file has given so far."""

    def __init__(self, file: str, stream: str, position: Position, text: Text, *, brief: bool) -> None:
        self.file, self.stream, self.position, self.text = file, stream, position, text
        self.store = FactStore()
        self.brief = brief
        """Only the exit printout is wanted whole."""
        self.exited = False
        self.in_dump = False
        self.last_line = b""


class Scanner:
    def __init__(
        self,
        *,
        keep_text: bool = False,
        printouts: bool = True,
        phases: str | None = None,
        on_dump: OnDump | None = None,
    ) -> None:
        self.lexicon = Lexicon()
        self._on_dump = on_dump
        self.pieces: dict[tuple[str, str], Piece] = {}
        self._keep_text, self._brief, self._phases = keep_text, not printouts, phases

    def feed(self, chunks: Iterable[Chunk]) -> None:
        """May be called again with the chunks that follow."""
        # Once glibc has freed a block this large, it reuses chunk-sized ones and does not map each afresh.
        np.empty(_LARGE_BLOCK, np.uint8)
        working: deque[tuple[Piece, Future[dict[str, Columns]]]] = deque()

        def collect(leave: int) -> None:
            # On this thread, since glibc would not give it the memory that another had allocated, once that is free.
            while len(working) > leave:
                piece, tables = working.popleft()
                piece.store.append(tables.result())

        with ExitStack() as stack:
            pool = cache(lambda: stack.enter_context(ThreadPoolExecutor(_THREADS)))
            for chunk in chunks:
                piece = self._piece(chunk)
                chunk, shaped, lines = self._read(chunk, piece)
                job = shaped, lines, piece.text.count + 1, chunk.clock
                if working or len(chunk.data) > _SMALL_CHUNK:
                    working.append((piece, pool().submit(gather, *job)))
                else:
                    piece.store.append(gather(*job))
                if block := piece.text.keep(chunk, len(shaped.ends)):
                    pool().submit(block.compress)
                collect(_THREADS + 1)
            collect(0)

    def _read(self, chunk: Chunk, piece: Piece) -> tuple[Chunk, Shaped, Lines]:
        """The chunk with its broken records mended, its shapes, and what is wanted of each line."""
        shaped = find_shapes(chunk)
        known = self.lexicon.learn(shaped, chunk.file)
        if (rows := known.broken(shaped)) and (data := mended(shaped, rows)):
            chunk = chunk._replace(data=data, starts=None)
            shaped = find_shapes(chunk)
            known = self.lexicon.learn(shaped, chunk.file)
        skipped, piece.last_line = repeated(shaped, known.stamped, piece.last_line), shaped.line(-1)
        lines, piece.position = self.lexicon.read(shaped, known, piece.position, skipped)
        if self._on_dump:
            # A dump may run on into the next chunk.
            continues, piece.in_dump = piece.in_dump, self.lexicon.finds(lines, "dump")
            if continues or piece.in_dump:
                self._on_dump(chunk, piece.text.next_number(chunk), continues)
        if piece.brief:
            piece.exited = piece.exited or self.lexicon.finds(lines, "printout", moment="exit")
            lines = self.lexicon.abridged(lines, keep=piece.exited)
        if self._phases:
            lines = self.lexicon.with_phases(lines, self._phases)
        return chunk, shaped, lines

    def _piece(self, chunk: Chunk) -> Piece:
        key = chunk.file, chunk.stream
        if key not in self.pieces:
            self.pieces[key] = Piece(*key, self.lexicon.start, Text(keep_all=self._keep_text), brief=self._brief)
        return self.pieces[key]
