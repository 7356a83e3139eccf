"""What `sources` hands to the reader."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from gcwhy.messages import Message

TEAR = "\x1a"
"""Ends a line that a hole has torn: what follows may belong to another record."""


class Chunk(NamedTuple):
    """Whole lines of one JVM's output, as the JVM wrote them. Chunks of one (file, stream) come in order."""

    file: str
    """The name to show: a path, `archive.zip/member`, or `-`."""
    data: bytes
    """Lines that each end in LF, in any encoding that keeps ASCII. Only the file's torn last line may lack its LF."""
    stream: str = ""
    """The pod, container or process, where a wrapper names one."""
    lines: NDArray[np.int64] | None = None
    """Each line's number in the file. None: they follow on from this stream's last chunk, starting at 1."""
    clock: NDArray[np.float64] | None = None
    """The wrapper's time for each line, in seconds since 1970 UTC, NaN where it has none."""
    starts: NDArray[np.intp] | None = None
    """`line_starts(data)`, where it is already known."""
    modified: float | None = None
    """When the file was last written, unless it is a pipe or lies in an archive."""


class RecordingFile(NamedTuple):
    """A Flight Recorder file. Its blocks must be read before the next item is asked for."""

    file: str
    blocks: Iterable[bytes]


class Hole(NamedTuple):
    """NUL bytes where text was."""

    file: str
    line: int
    """0 where the file begins with them."""


class Damage(NamedTuple):
    """A file or archive that could not be read whole."""

    file: str
    message: Message
    cut_short: bool = False


Item = Chunk | RecordingFile | Hole | Damage


def line_starts(data: bytes) -> NDArray[np.intp]:
    return np.concatenate(([0], np.flatnonzero(np.frombuffer(data, np.uint8)[:-1] == ord("\n")) + 1))


def is_newest_first(clock: NDArray[np.float64]) -> bool:
    """As an export from a log store may be."""
    steps = np.diff(clock[~np.isnan(clock)])
    return bool(np.count_nonzero(steps < 0) > 10 * np.count_nonzero(steps > 0) + 1)
