"""Cuts a stream of bytes into chunks."""

import struct
from collections.abc import Iterable, Iterator
from typing import NamedTuple

MAGIC = b"FLR\0"
HEADER = struct.Struct(">4sHHqqqqqqqB3x")


class Header(NamedTuple):
    magic: bytes
    major: int
    minor: int
    size: int
    last_checkpoint: int
    metadata: int
    start_nanos: int
    """Since 1970."""
    duration_nanos: int
    start_ticks: int
    ticks_per_second: int
    generation: int
    """0 once the JVM has finished the chunk."""


def split_chunks(blocks: Iterable[bytes], largest: int) -> Iterator[bytearray]:
    """One chunk at a time. Where no whole chunk of up to `largest` bytes comes next, the last item is the rest."""
    pending = bytearray()
    for block in blocks:
        pending += block
        while (size := _stated_size(pending)) and size <= len(pending):
            chunk, pending = pending, pending[size:]
            del chunk[size:]
            yield chunk
            del chunk
        if len(pending) > largest:
            break
    if pending:
        yield pending


def _stated_size(data: bytearray) -> int | None:
    if len(data) < HEADER.size or not data.startswith(MAGIC):
        return None
    size = Header(*HEADER.unpack_from(data)).size
    return size if size > HEADER.size else None
