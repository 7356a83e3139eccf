"""One file's clean lines to chunks: numbers them, and takes the slower way only for lines that may be wrapped."""

import re

import numpy as np
from numpy.typing import NDArray

from gcwhy.sources.chunk import TEAR, Chunk, line_starts
from gcwhy.sources.text import CR, LF, NUL
lazy from gcwhy.sources.unwrapping import Unwrapper

_LOOK_BYTES = 40
_JSON_FIELD = rb'"(?:log|MESSAGE|line|@?message|textPayload|_raw|body|content|values)" ?:'
_JVM_WORDS = np.frombuffer(b"".join([b"{Heap be", b"Heap aft", b"Desired ", b"- age   "]), np.uint64)
_LEVELS = np.array([b" INFO", b"INFO ", b" WARN", b"WARN ", b"ERROR", b"DEBUG", b"TRACE"])


def _heads(data: bytes, starts: NDArray[np.intp]) -> NDArray[np.uint8]:
    """The first bytes from each start, as rows."""
    inside = int(np.searchsorted(starts, len(data) - _LOOK_BYTES, side="right"))
    parts = [(data, starts[:inside])] if inside else []
    if inside < len(starts):
        parts.append((data[starts[inside] :] + bytes(_LOOK_BYTES), starts[inside:] - starts[inside]))
    rows = [np.ndarray(len(text) - _LOOK_BYTES + 1, f"V{_LOOK_BYTES}", text, strides=(1,))[at] for text, at in parts]
    return np.concatenate(rows).view(np.uint8).reshape(-1, _LOOK_BYTES)


def _logged_by_application(heads: NDArray[np.uint8]) -> bool:
    """Spring Boot writes a time in milliseconds, then a level. A gigabyte of that need not be unwrapped."""
    levels = np.where(heads[:, [23]] == ord("Z"), heads[:, 25:30], heads[:, 30:35])
    in_milliseconds = np.isin(heads[:, 23], list(b"Z+-"))
    return bool(in_milliseconds.all() and np.isin(np.ascontiguousarray(levels).view("S5"), _LEVELS).all())


def may_be_wrapped(data: bytes, starts: NDArray[np.intp]) -> bool:
    """True if any line may begin as a wrapper in `wrappers.py` does. A few bytes of each line tell."""
    if b'"' in data and (b'":' in data or b'" :' in data) and re.search(_JSON_FIELD, data):
        return True
    array = np.frombuffer(data, np.uint8)
    first = array.take(starts)
    starts, first = starts[first > ord(" ")], first[first > ord(" ")]
    starts = starts[(first != ord("[")) | (array.take(starts + 1, mode="clip") == ord("p"))]
    if not len(starts):
        return False
    heads = _heads(data, starts)
    # Most lines that are left begin with the JVM's own date stamp, or with words of its own.
    own = (
        (heads[:, 28] == ord(":")) & (heads[:, 19] == ord(".")) & (heads[:, 10] == ord("T")) & (heads[:, 23] < ord("0"))
    )
    first_word = heads.view(np.uint64)[:, 0]
    for word in _JVM_WORDS:
        own |= first_word == word
    own |= heads[:, 1] == LF
    if own.all():
        return False
    heads = np.asfortranarray(heads[~own])  # The tests below go by column.

    def at(column: int, character: str) -> NDArray[np.bool_]:
        found: NDArray[np.bool_] = heads[:, column] == ord(character)
        return found

    dated = at(4, "-") & at(7, "-") & at(13, ":")
    stamped = dated & at(10, "T")
    if stamped.any() and not _logged_by_application(heads[stamped]):
        return True
    named = ~dated & ~at(2, "(")  # GC(7) is no name either.
    found = at(0, "[") & at(4, "/") | at(0, "<") & (heads[:, 1] <= ord("9"))
    found |= at(8, "-") & at(17, ":") | at(0, "j") & at(3, " ")
    # A month's name, in any language, then the day and the time, whose first colon is in one of columns 7 to 18.
    colon, space = heads == ord(":"), heads == ord(" ")
    found |= (colon[:, 7:19] & colon[:, 10:22] & space[:, 4:16] & (space[:, 2:14] | space[:, 1:13])).any(axis=1)
    if b"|" in data:  # One word, perhaps padded, then a bar.
        bar = heads == ord("|")
        settled = bar[:, 1:] | (heads[:, 1:] == LF) | space[:, :-1] & ~space[:, 1:]
        found |= ~settled.any(axis=1) | bar[np.arange(len(heads)), settled.argmax(axis=1) + 1]
    return bool((found & named).any())


def _break_at(chunk: Chunk, mark: int, ending: str = "") -> Chunk:
    """Starts a new line at each `mark`. The pieces keep the number and time of the line that they were in."""
    assert chunk.lines is not None
    array = np.frombuffer(chunk.data, np.uint8)[:-1]
    rows = np.concatenate(([0], np.cumsum(array[(array == LF) | (array == mark)] == LF)))
    return chunk._replace(
        data=chunk.data.replace(bytes([mark]), f"{ending}\n".encode()),
        lines=chunk.lines[rows],
        starts=None,
        clock=None if chunk.clock is None else chunk.clock[rows],
    )


class Chunker:
    """`saved_at` is when the file was last written: it gives the year to stamps that have none."""

    def __init__(self, name: str, saved_at: float, *, numbered: bool = False) -> None:
        self.holes: list[int] = []
        """The lines that have one."""
        self._name = name
        self._saved_at = saved_at
        self._numbered = numbered
        self._next_line = 1
        self._unwrapper: Unwrapper | None = None

    def feed(self, data: bytes) -> list[Chunk]:
        if NUL in data:
            array = np.frombuffer(data, np.uint8)
            rows = np.searchsorted(np.flatnonzero(array == LF), np.flatnonzero(array == NUL))
            self.holes += (rows + self._next_line).tolist()
            data = data.replace(b"\n\0", b"\n").strip(b"\0")  # These tear no line.
        if not data:
            return []
        starts = line_starts(data)
        first, self._next_line = self._next_line, self._next_line + len(starts)
        holed = NUL in data
        regular = self._unwrapper is not None and self._unwrapper.is_regular
        wrapped = not holed and (regular or may_be_wrapped(data, starts))
        self._numbered |= holed or wrapped or CR in data
        if not self._numbered:
            return [Chunk(self._name, data, starts=starts)]
        chunk = Chunk(self._name, data, lines=np.arange(first, self._next_line, dtype=np.int64), starts=starts)
        if holed:
            chunk = _break_at(chunk, NUL, TEAR)
            wrapped = may_be_wrapped(chunk.data, line_starts(chunk.data))
        if self._unwrapper and not data.endswith(b"\n"):
            wrapped = True  # Pieces of a long line may be waiting, and nothing may follow a torn line.
        if wrapped and not self._unwrapper:
            self._unwrapper = Unwrapper(self._name, self._saved_at)
        return self._broken(self._unwrapper.feed(chunk) if wrapped and self._unwrapper else [chunk])

    def finish(self) -> list[Chunk]:
        return self._broken(self._unwrapper.finish()) if self._unwrapper else []

    @staticmethod
    def _broken(chunks: list[Chunk]) -> list[Chunk]:
        # Only now, so that a GC line written over a progress bar stays with its wrapper's stream.
        return [_break_at(chunk, CR) if CR in chunk.data else chunk for chunk in chunks]
