"""A log's own lines, kept compressed so that a record can be shown, even from a pipe or an archive."""

from bisect import bisect_left, bisect_right
from concurrent.futures import Executor, Future
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from gcwhy.reading.secrets import redact
from gcwhy.sources import Chunk

ALWAYS_KEPT_BYTES = 1 << 20


class _Block(NamedTuple):
    lines: range | NDArray[np.int64]
    data: bytes | Future[bytes]


def _compress(data: bytes) -> bytes:
    import zstandard

    return zstandard.compress(data, -3)


@lru_cache(4)
def _split(data: bytes | Future[bytes]) -> list[bytes]:
    if isinstance(data, Future):
        import zstandard

        data = zstandard.decompress(data.result())
    return data.split(b"\n")


class Text:
    def __init__(self, *, keep_all: bool) -> None:
        self._keep_all = keep_all
        self._blocks: list[_Block] = []
        self._size = 0

    @property
    def is_short(self) -> bool:
        return self._size <= ALWAYS_KEPT_BYTES

    def keep(self, chunk: Chunk, first: int, count: int, pool: Executor) -> None:
        self._size += len(chunk.data)
        lines = range(first, first + count) if chunk.lines is None else chunk.lines
        if not (self.is_short or self._keep_all):
            self._blocks.clear()
        elif len(lines):
            self._blocks.append(_Block(lines, chunk.data if self.is_short else pool.submit(_compress, chunk.data)))

    def excerpt(self, first: int, last: int) -> list[str]:
        found = []
        for lines, data in self._blocks:
            if lines[0] <= last and lines[-1] >= first:
                low, high = bisect_left(lines, first), bisect_right(lines, last)
                found += [redact(line.decode(errors="replace").rstrip("\r")) for line in _split(data)[low:high]]
        return found


class Excerpts(NamedTuple):
    texts: dict[str, Text]

    def __call__(self, file: str, first: int, last: int) -> list[str]:
        return self.texts[file].excerpt(first, last)
