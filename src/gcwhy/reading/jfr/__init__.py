"""Flight Recorder files to runs.

`binary` decodes the format, `extract` keeps what bears on GC from each chunk, `runs` makes a run of one JVM's
chunks, and `joining` merges that with the JVM's GC log.
"""

from collections.abc import Iterable
from dataclasses import replace

from gcwhy.errors import InputError, LimitError
from gcwhy.messages import Message
from gcwhy.reading.jfr.binary import DAMAGE, Chunk, split_chunks
from gcwhy.reading.jfr.binary.framing import HEADER, MAGIC, Header
from gcwhy.reading.jfr.extract import Extract, extract
from gcwhy.reading.jfr.joining import join
from gcwhy.sources import Warn
from gcwhy.sources.errors import NoLogHere
from gcwhy.units import G

__all__ = ["join", "read_recording"]

LARGEST_CHUNK = G
"""The JVM starts a new chunk at about 12 MB, and async-profiler at 100 MB."""
_VERSION = 2


def read_recording(file: str, blocks: Iterable[bytes], warn: Warn | None = None) -> list[Extract]:
    """What each chunk holds. Only one is in memory at a time. Of a damaged file, all that can be read."""
    found: list[Extract] = []
    known_stacks: set[int] = set()
    offset, damaged_at, unfinished = 0, None, False
    for data in split_chunks(blocks, LARGEST_CHUNK):
        size = len(data)
        if unfinished and not data.startswith(MAGIC):
            break  # a running JVM has written on since it last updated the header
        _refuse_unsupported(file, data, first=offset == 0)
        try:
            found.append(last := extract(file, Chunk(data), known_stacks))
            whole, unfinished = not last.damaged, Header(*HEADER.unpack_from(data)).generation != 0
        except DAMAGE:
            whole = False
        if not whole and damaged_at is None:
            damaged_at = offset
        offset += size
        del data  # before the next is read
    if not found:
        raise NoLogHere(Message("recording.unreadable", file=file))
    if damaged_at is None:
        return found
    if warn:
        warn(Message("recording.damaged", file=file, offset=damaged_at))
    return [replace(each, damaged=True) for each in found]


def _refuse_unsupported(file: str, data: bytearray, *, first: bool) -> None:
    if len(data) < HEADER.size or not data.startswith(MAGIC):
        return
    header = Header(*HEADER.unpack_from(data))
    if first and header.major != _VERSION:
        raise InputError(Message("recording.version", file=file, version=f"{header.major}.{header.minor}"))
    if min(len(data), header.size) > LARGEST_CHUNK:
        raise LimitError(Message("recording.huge_chunk", file=file, limit=LARGEST_CHUNK))
