"""Flight Recorder files to runs.

`binary` decodes the format, `extract` keeps what bears on GC from each chunk, `runs` makes a run of one JVM's
chunks, and `joining` merges that with the JVM's GC log.
"""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

from gcwhy.errors import InputError, LimitError
from gcwhy.messages import Message
from gcwhy.model import Run
from gcwhy.reading.jfr.binary import DAMAGE, Chunk, split_chunks
from gcwhy.reading.jfr.binary.framing import HEADER, MAGIC, Header
from gcwhy.reading.jfr.extract import Extract, extract
from gcwhy.reading.jfr.joining import with_recordings
from gcwhy.sources import Warn
from gcwhy.units import G

__all__ = ["join", "read_recording"]

LARGEST_CHUNK = G
"""The JVM starts a new chunk at about 12 MB, and async-profiler at 100 MB."""
_VERSIONS = (1, 2)  # JDK 9 and 10 write the first


class Unreadable(NamedTuple):
    """An error if nothing else was read, and otherwise a warning. A JDK 8 or 11 repository ends in such a file."""

    error: InputError
    warn: Warn


def read_recording(file: str, blocks: Iterable[bytes], warn: Warn) -> Sequence[Extract | Unreadable]:
    """What each chunk holds. Only one is in memory at a time. Of a damaged file, all that can be read."""
    try:
        return _read(file, blocks, warn)
    except LimitError:
        raise
    except InputError as error:
        return [Unreadable(error, warn)]


def join(runs: list[Run], found: Sequence[Extract | Unreadable]) -> list[Run]:
    """The runs, each with its recording, and then those that only a recording shows."""
    runs = with_recordings(runs, [each for each in found if isinstance(each, Extract)])
    for each in found:
        if isinstance(each, Unreadable):
            if not runs:
                raise each.error
            each.warn(each.error.message)
    return runs


def _read(file: str, blocks: Iterable[bytes], warn: Warn) -> list[Extract]:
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
        raise InputError(Message("recording.unreadable", file=file))
    if damaged_at is None:
        return found
    warn(Message("recording.damaged", file=file, offset=damaged_at))
    return [replace(each, damaged=True) for each in found]


def _refuse_unsupported(file: str, data: bytearray, *, first: bool) -> None:
    if len(data) < HEADER.size or not data.startswith(MAGIC):
        return
    header = Header(*HEADER.unpack_from(data))
    if first and header.major not in _VERSIONS:
        raise InputError(Message("recording.version", file=file, version=f"{header.major}.{header.minor}"))
    if min(len(data), header.size) > LARGEST_CHUNK:
        raise LimitError(Message("recording.huge_chunk", file=file, limit=LARGEST_CHUNK))
