"""The quick way to unwrap: nearly always, a file's wrappers differ from line to line only in their time.

One line of each kind goes the general way, and shows what stands around its text. All the others are only compared
with that, a machine word at a time.
"""

import re
from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple

import numpy as np
import polars as pl
from numpy.typing import NDArray

from gcwhy.sources.chunk import Chunk
from gcwhy.sources.columns import parts_of
from gcwhy.sources.wrappers import from_json, join_lines

Rows = NDArray[np.intp]
Peeled = tuple[str, str, float | None]
"""A line's text, stream and time."""

_MOST_TEMPLATES = 64
_FRACTION_DIGITS = 6
_STAMP = re.compile(rb"(\d{4}-\d\d-\d\dT)?(\d\d:\d\d:\d\d)(?:\.(\d+))?")
_DOCKER_HEAD = b'{"log":"'
_DOCKER_TAIL = re.compile(rb'\\n","stream":"std(?:out|err)","time":"[^"]*"\}\n')
_TIME_WEIGHTS = np.array([36_000, 3600, 0, 600, 60, 0, 10, 1])
_JANUARY_1970 = 1970 * 12 + 1
_DATE_WEIGHTS = np.array([[12_000, 1200, 120, 12, 0, 10, 1, 0, 0, 0], [0, 0, 0, 0, 0, 0, 0, 0, 10, 1]]).T


class Template:
    """`edge` is what stands before a line's text or, in Docker's JSON, after it."""

    def __init__(self, edge: bytes, before: int, after: int, stream: str, clock: float | None) -> None:
        self.before, self.after, self.stream = before, after, stream
        self._width = -(-len(edge) // 8) * 8
        mask = bytearray(b"\xff" * len(edge))
        self._stamp = None
        for self._stamp in _STAMP.finditer(edge):  # The last is the innermost.
            for digit in re.finditer(rb"\d", self._stamp[0]):
                mask[self._stamp.start() + digit.start()] = 0xF0
        self._mask = np.frombuffer(mask.ljust(self._width, b"\0"), np.uint64)
        example = np.frombuffer(edge.ljust(self._width, b"\0"), np.uint8)
        self._masked = example.view(np.uint64) & self._mask
        self._offset = np.nan if clock is None else clock - self._seconds(example[None])[0]

    def fits(self, line: bytes) -> bool:
        edge = (line[-self.after :] if self.after else line)[: self._width].ljust(self._width, b"\0")
        return (np.frombuffer(edge, np.uint64) & self._mask).tobytes() == self._masked.tobytes()

    def match(self, data: bytes, starts: Rows, ends: Rows) -> tuple[NDArray[np.bool_], NDArray[np.float64]]:
        """Which of these lines it fits, and their times."""
        at = ends - self.after if self.after else starts
        edges = _bytes_at(data, at, self._width)
        fits = ends - starts >= self.before + self.after
        differences = np.zeros(len(at), np.uint64)
        for column, mask, masked in zip(edges.view(np.uint64).T, self._mask, self._masked, strict=True):
            differences |= column & mask ^ masked
        fits &= differences == 0
        if self.after:
            fits &= _bytes_at(data, starts, 8).view(np.uint64)[:, 0] == np.frombuffer(_DOCKER_HEAD, np.uint64)
        return fits, self._seconds(edges)[fits] + self._offset

    def _seconds(self, edges: NDArray[np.uint8]) -> NDArray[np.float64]:
        """As the stamps have them, with no zone and perhaps no date."""
        if self._stamp is None:
            return np.zeros(len(edges))
        # The day and the second are worked out only where they change.
        start, fraction = self._stamp.start(2), self._stamp.span(3)
        changed = np.zeros(len(edges), bool)
        changed[0] = True
        for column in {start, max(start - 9, self._stamp.start())}:
            words = edges[:, column : column + 8].view(np.uint64)[:, 0]
            changed[1:] |= words[1:] != words[:-1]
        firsts = np.flatnonzero(changed)
        digits = edges[firsts, self._stamp.start() : start + 8] & 0x0F
        seconds = digits[:, -8:] @ _TIME_WEIGHTS
        if self._stamp[1]:
            month, day = (digits[:, :10] @ _DATE_WEIGHTS).T
            seconds += (
                (month - _JANUARY_1970).astype("datetime64[M]").astype("datetime64[D]").astype(int) + day
            ) * 86_400
        parts, columns = np.zeros(len(edges), np.int32), range(*fraction)[:_FRACTION_DIGITS]
        for column in columns:
            parts *= 10
            parts += edges[:, column] & 0x0F
        whole: NDArray[np.float64] = np.repeat(seconds, np.diff(firsts, append=len(edges)))
        return whole + parts / 10.0 ** len(columns)


def _decoded(strings: pl.Series) -> bytes:
    """The lines in these JSON strings. A JVM's have few kinds of escape, which are quickest replaced in one text."""
    text = strings.extend_constant("", 1).str.join("\n")
    data: bytes = text.str.replace_many([r"\u003e"], [">"]).cast(pl.Binary).item()
    if b"\\" in data:
        data = data.replace(rb"\"", b'"')
    # An escaped backslash leaves one behind, whatever followed it.
    if b"\\" not in data and data.isascii():
        return data
    return join_lines(from_json(strings).extend_constant("", 1))


def _bytes_at(data: bytes, at: Rows, width: int) -> NDArray[np.uint8]:
    """A row of bytes from each place, with NULs past the end."""
    last = len(data) - width
    rows = np.ndarray(last + 1, f"V{width}", data, strides=(1,))[np.minimum(at, last)]
    for row in range(int(np.searchsorted(at, last, "right")), len(at)):
        rows[row] = data[at[row] :].ljust(width, b"\0")
    return rows.view(np.uint8).reshape(-1, width)


class _Sorted(NamedTuple):
    template: NDArray[np.intp]
    clock: NDArray[np.float64]


class Templates:
    """`peel` unwraps one line the general way. It gives None for a piece of a long line."""

    def __init__(self, peel: Callable[[str], Peeled | None]) -> None:
        self._peel = peel
        self._known: list[Template] = []

    def unwrapped(self, chunk: Chunk, starts: Rows) -> list[Chunk] | None:
        """None unless every line fits a template."""
        ends = np.append(starts[1:], len(chunk.data))
        if (found := self._sorted(chunk.data, starts, ends)) is None:
            return None
        which = found.template
        before, after = np.array([(each.before, each.after) for each in self._known]).T
        escaped = after[which] > 0
        if escaped.any() != escaped.all():
            return None
        edges = np.column_stack((starts + before[which], ends - after[which])).ravel()
        with suppress(pl.exceptions.PolarsError):  # The text is not UTF-8.
            texts = parts_of(chunk.data, edges).gather_every(2).cast(pl.String)
            return self._by_stream(chunk, texts, found, escaped=bool(escaped[0]))
        return None

    def _by_stream(self, chunk: Chunk, texts: pl.Series, found: _Sorted, *, escaped: bool) -> list[Chunk]:
        assert chunk.lines is not None
        streams = list(dict.fromkeys(each.stream for each in self._known))
        stream_of = np.array([streams.index(each.stream) for each in self._known])[found.template]
        chunks = []
        for index, stream in enumerate(streams):
            if len(rows := np.flatnonzero(stream_of == index)):
                own = texts if len(rows) == len(texts) else texts.gather(rows)
                if escaped:
                    data, starts = _decoded(own), None
                else:
                    lengths = own.str.len_bytes().to_numpy()
                    data, starts = own.str.join("").cast(pl.Binary).item(), np.cumsum(lengths, dtype=np.intp) - lengths
                clock = None if np.isnan(found.clock[rows]).all() else found.clock[rows]
                chunks.append(Chunk(chunk.file, data, stream, chunk.lines[rows], clock, starts))
        return chunks

    def _sorted(self, data: bytes, starts: Rows, ends: Rows) -> _Sorted | None:
        which, clock = np.empty(len(starts), np.intp), np.empty(len(starts))
        left, tried = np.arange(len(starts)), set()
        while len(left):
            line = data[starts[left[0]] : ends[left[0]]]
            index = next((index for index, each in enumerate(self._known) if each.fits(line)), len(self._known))
            if index in tried or (index == len(self._known) and not self._learn(line)):
                return None
            tried.add(index)
            fits, times = self._known[index].match(data, starts[left], ends[left])
            which[left[fits]], clock[left[fits]] = index, times
            left = left[~fits]
        return _Sorted(which, clock)

    def _learn(self, line: bytes) -> bool:
        if len(self._known) == _MOST_TEMPLATES or not (peeled := self._peel(line[:-1].decode(errors="replace"))):
            return False
        text, stream, clock = peeled
        if line.startswith(_DOCKER_HEAD) and (tail := _DOCKER_TAIL.search(line)) and not stream:
            self._known.append(Template(tail[0], len(_DOCKER_HEAD), len(tail[0]), stream, clock))
        elif line.endswith(ending := f"{text}\n".encode()) and len(ending) < len(line):
            # Before an empty line, a wrapper may drop its last space.
            before = len(line) - len(ending)
            self._known.append(Template(line[:before] if text else line, before, 0, stream, clock))
        else:
            return False
        return True
