"""A log's own lines, kept compressed so that a record can be shown, even from a pipe or an archive.

The reader counts a stream's lines by their *index*, from 1. A wrapper makes that differ from the *number* in the file.
"""

from dataclasses import dataclass
from functools import lru_cache
lazy from compression import zstd

import numpy as np
from numpy.typing import NDArray

from gcwhy.sources import Chunk
from gcwhy.sources.chunk import line_starts
lazy from gcwhy.reading.quoting import jvm_text

ALWAYS_KEPT_BYTES = 1 << 20
Numbers = NDArray[np.int64]


@dataclass(eq=False)
class Block:
    indexes: range
    lowest: int
    highest: int
    data: bytes
    compressed: bool = False

    def compress(self) -> None:
        self.data, self.compressed = zstd.compress(self.data, 1), True


@lru_cache(4)
def _opened(block: Block) -> tuple[bytes, Numbers]:
    """Its text, and where each line starts and the last one ends."""
    data = block.data
    if block.compressed:
        data = zstd.decompress(data)
    return data, np.append(line_starts(data), len(data))


class Text:
    def __init__(self, *, keep_all: bool) -> None:
        self.count = 0
        self.is_blank = True
        self._keep_all = keep_all
        self._blocks: list[Block] = []
        self._size = 0
        # Where number less index changes, and to what.
        self._jumps: list[Numbers] = [np.zeros((2, 1), np.int64)]

    @property
    def is_short(self) -> bool:
        return self._size <= ALWAYS_KEPT_BYTES

    def keep(self, chunk: Chunk, count: int) -> Block | None:
        """Gives the block if it is worth compressing, which the caller may do at leisure."""
        indexes = range(self.count + 1, self.count + count + 1)
        self.count += count
        self._size += len(chunk.data)
        self.is_blank = self.is_blank and chunk.data.isspace()
        offset = int(self._jumps[-1][1, -1])
        lowest, highest = indexes.start + offset, self.count + offset
        if chunk.lines is not None:
            offsets = chunk.lines - np.arange(indexes.start, indexes.stop)
            if len(changes := np.flatnonzero(np.diff(offsets, prepend=offset))):
                self._jumps.append(np.stack((changes + indexes.start, offsets[changes])))
            lowest, highest = int(chunk.lines.min()), int(chunk.lines.max())
        if not (self.is_short or self._keep_all):
            self._blocks.clear()
            return None
        self._blocks.append(Block(indexes, lowest, highest, chunk.data))
        return None if self.is_short else self._blocks[-1]

    def next_number(self, chunk: Chunk) -> int:
        """Of the first line of the chunk that comes next."""
        return self.count + 1 + int(self._jumps[-1][1, -1]) if chunk.lines is None else int(chunk.lines[0])

    def numbers(self, indexes: Numbers) -> Numbers:
        if len(self._jumps) > 1:
            self._jumps = [np.concatenate(self._jumps, axis=1)]
        where, offsets = self._jumps[0]
        return indexes if len(where) == 1 else indexes + offsets[np.searchsorted(where, indexes, "right") - 1]

    def excerpt(self, first: int, last: int) -> list[str]:
        """The lines with these numbers in the file, as they are. They are not for showing."""
        found = []
        first, last = sorted((first, last))  # An export may have the newest line first.
        for block in self._blocks:
            if block.lowest <= last and block.highest >= first:
                numbers = self.numbers(np.arange(block.indexes.start, block.indexes.stop))
                rows = np.flatnonzero((numbers >= first) & (numbers <= last))
                data, edges = _opened(block)
                lines = (data[edges[row] : edges[row + 1]].removesuffix(b"\n") for row in rows)
                found += [line.decode(errors="replace") for line in lines]
        return found


@dataclass
class Excerpts:
    texts: dict[str, Text]

    def __call__(self, file: str, first: int, last: int) -> list[str]:
        return [jvm_text(line) for line in self.texts[file].excerpt(first, last)] if file in self.texts else []
