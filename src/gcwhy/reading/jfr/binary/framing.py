"""Cuts a stream of bytes into chunks, and a chunk into records."""

import struct
from array import array
from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np

from gcwhy.reading.jfr.binary.values import PADDING, Cursor, Offsets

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
        if len(pending) > largest:
            break
    if pending:
        yield pending


def _stated_size(data: bytearray) -> int | None:
    if len(data) < HEADER.size or not data.startswith(MAGIC):
        return None
    size = Header(*HEADER.unpack_from(data)).size
    return size if size > HEADER.size else None


def find_records(data: bytearray) -> tuple[Offsets, int]:
    """The offsets of a padded chunk's whole records, and where the last of them ends."""
    found, end = array("q"), len(data) - PADDING
    cursor, at = Cursor(data, 0), HEADER.size
    while at < end:
        size = data[at]
        if not 1 < size < 128:
            cursor.at = at
            if (size := cursor.number()) < 2:
                break
        found.append(at)
        at += size
    if at > end:
        at = found.pop()
    return np.frombuffer(found, np.int64), at
