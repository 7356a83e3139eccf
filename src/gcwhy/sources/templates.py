"""The quick way to unwrap: nearly always, a file's wrappers differ from line to line only in their time.

One line of each kind is taken apart, and shows what stands around its text. All the others are only compared with
that, a machine word at a time.
"""

import re
from datetime import UTC, datetime
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from gcwhy.sources.chunk import Chunk, line_starts
from gcwhy.sources.lines import may_be_wrapped
from gcwhy.sources.wrappers import ESCAPES, ISO, ISO_FORMAT, LAYERS, WRAPPERS, syslog_date
lazy from gcwhy.sources.wrapped_columns import from_json, join_lines, split_lines

Rows = NDArray[np.intp]

_MOST_TEMPLATES = 64
_FRACTION_DIGITS = 6
_STAMP = re.compile(rb"(\d{4}-\d\d-\d\dT)?(\d\d:\d\d:\d\d)(?:\.(\d+))?")
_DOCKER_HEAD = b'{"log":"'
_DOCKER_TAIL = rf'\\n","stream":"std(?:out|err)","time":"{ISO}"\}}\n'
_PLAIN_ESCAPES = {key.encode(): ord(meaning) for key, meaning in ESCAPES.items() if meaning not in "\\\b\f\n\r"}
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


def _clock(groups: dict[str, str], layout: str, saved_at: float) -> float | None:
    """The time in a wrapper's groups. Without a zone it is taken as UTC."""
    if not (stamp := groups.get("second")):
        return None
    if "month" in groups:
        stamp = f"{syslog_date(groups['month'], groups['day'], saved_at)}{stamp}"
    try:
        if layout == ISO_FORMAT:
            moment = datetime.fromisoformat(stamp + (groups.get("zone") or "Z"))
        else:
            moment = datetime.strptime(stamp, layout).replace(tzinfo=UTC)
    except ValueError:
        return None
    return moment.timestamp() + float(groups.get("fraction") or 0)


def _template_of(line: bytes, saved_at: float) -> Template | None:
    """None unless the line is whole, and has only prefixes or is a record exactly as Docker writes it."""
    text = line.decode(errors="replace")
    if line.startswith(_DOCKER_HEAD):
        if not (tail := re.search(_DOCKER_TAIL, text)):
            return None
        clock = _clock(tail.groupdict(), ISO_FORMAT, saved_at)
        return Template(tail[0].encode(), len(_DOCKER_HEAD), len(tail[0]), "", clock)
    text, streams, clock = text[:-1], [], None
    for _ in range(LAYERS):
        matches = ((each, re.match(each.pattern, text)) for each in WRAPPERS)
        wrapper, found = next(((each, found) for each, found in matches if found), (None, None))
        if not (wrapper and found):
            break
        groups = found.groupdict()
        if wrapper.form != "prefix" or groups.get("flag") == "P":
            return None
        text, clock = text[found.end() :], _clock(groups, wrapper.layout, saved_at) or clock
        streams.append(groups.get("stream"))
        if not may_be_wrapped(f"{text}\n".encode(), np.zeros(1, np.intp)):
            break
    if not streams or not line.endswith(ending := f"{text}\n".encode()):
        return None
    # Before an empty line, a wrapper may drop its last space.
    before = len(line) - len(ending)
    return Template(line[:before] if text else line, before, 0, " ".join(filter(None, streams)), clock)


def _within(starts: Rows, ends: Rows) -> NDArray[np.bool_]:
    """For each byte up to the last end, whether it lies in one of these stretches. They are in order."""
    lengths = np.diff(np.column_stack((starts, ends)).ravel(), prepend=0)
    return np.repeat(np.tile([False, True], len(starts)), lengths)


def _texts(data: bytes, starts: Rows, ends: Rows) -> tuple[bytes, Rows | None]:
    """These stretches joined, and where each then starts."""
    kept, lengths = _within(starts, ends), ends - starts
    return np.frombuffer(data, np.uint8, len(kept))[kept].tobytes(), np.cumsum(lengths) - lengths


def _json_texts(data: bytes, starts: Rows, ends: Rows) -> tuple[bytes, Rows | None]:
    """The same for the content of JSON strings, each of which becomes a line."""
    kept = _within(starts, ends + 1)
    text = np.frombuffer(data, np.uint8, len(kept)).copy()
    text[ends] = ord("\n")
    escapes = np.flatnonzero(text == ord("\\"))
    escapes = escapes[kept[escapes]]
    spelled = _bytes_at(data, escapes, 8).view("<u8")[:, 0]
    widths, meanings = np.zeros((2, len(escapes)), np.uint8)
    for key, meaning in _PLAIN_ESCAPES.items():
        found = spelled & (1 << 8 * len(key)) - 1 == int.from_bytes(key, "little")
        widths[found], meanings[found] = len(key), meaning
    if not widths.all():
        return join_lines(from_json(split_lines(text[kept].tobytes()))), None
    text[escapes] = meanings
    for offset in range(1, widths.max(initial=0)):
        kept[escapes[widths > offset] + offset] = False
    dropped = np.append(0, np.cumsum(widths - 1, dtype=np.intp))[escapes.searchsorted(starts)]
    lengths = ends + 1 - starts
    return text[kept].tobytes(), np.cumsum(lengths) - lengths - dropped


def _bytes_at(data: bytes, at: Rows, width: int) -> NDArray[np.uint8]:
    """A row of bytes from each place, with NULs past the end."""
    data = data.ljust(width, b"\0")
    last = len(data) - width
    rows = np.ndarray(last + 1, f"V{width}", data, strides=(1,))[np.minimum(at, last)]
    for row in range(int(np.searchsorted(at, last, "right")), len(at)):
        rows[row] = data[at[row] :].ljust(width, b"\0")
    return np.asarray(rows.view(np.uint8).reshape(-1, width))


class _Sorted(NamedTuple):
    template: NDArray[np.intp]
    clock: NDArray[np.float64]


class Templates:
    def __init__(self, saved_at: float) -> None:
        self._saved_at = saved_at
        self._known: list[Template] = []

    def unwrapped(self, chunk: Chunk) -> list[Chunk]:
        """A chunk for each stream, or none unless every line fits a template."""
        assert chunk.lines is not None
        starts = line_starts(chunk.data) if chunk.starts is None else chunk.starts
        ends = np.append(starts[1:], len(chunk.data))
        if (found := self._sorted(chunk.data, starts, ends)) is None:
            return []
        before, after = np.array([(each.before, each.after) for each in self._known]).T.take(found.template, axis=1)
        if after.any() != after.all():
            return []
        streams = list(dict.fromkeys(each.stream for each in self._known))
        stream_of = np.array([streams.index(each.stream) for each in self._known]).take(found.template)
        chunks = []
        for index in np.flatnonzero(np.bincount(stream_of)).tolist():
            rows = np.flatnonzero(stream_of == index) if len(streams) > 1 else slice(None)
            join = _json_texts if after.any() else _texts
            data, inner = join(chunk.data, (starts + before)[rows], (ends - after)[rows])
            clock = None if np.isnan(found.clock[rows]).all() else found.clock[rows]
            chunks.append(Chunk(chunk.file, data, streams[index], chunk.lines[rows], clock, inner))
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
        if len(self._known) == _MOST_TEMPLATES or not (template := _template_of(line, self._saved_at)):
            return False
        self._known.append(template)
        return True
