"""Paths to ordered streams of log bytes."""

from collections.abc import Callable, Iterator, Sequence
from os import PathLike
from pathlib import Path

from gcwhy.sources.chunk import Chunk

CHUNK_BYTES = 4 << 20

Progress = Callable[[int, int | None], None]
"""Called with the bytes read from disk so far, and their total where it is known."""


def read_chunks(
    paths: Sequence[str | PathLike[str]], *, chunk_bytes: int = CHUNK_BYTES, progress: Progress | None = None
) -> Iterator[Chunk]:
    for path in paths:
        with Path(path).open("rb") as file:
            while data := file.read(chunk_bytes) + file.readline():
                yield Chunk(str(path), data)
