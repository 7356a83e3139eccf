"""Numbers and strings as a chunk stores them, read one at a time or a whole column at once.

A whole number is a varint: seven bits to a byte, lowest first, with the top bit set on all but the last byte.
A ninth byte ends it whatever its top bit, and gives all eight.
"""

import struct

import numpy as np
from numpy.typing import NDArray

Offsets = NDArray[np.int64]

DAMAGE = (ValueError, IndexError, KeyError, OverflowError, RecursionError, struct.error)
"""What reading a damaged chunk raises."""

PADDING = 16
"""Zeros after a chunk, so that eight bytes can be loaded at any of its offsets."""

# The first byte of a string.
NULL, EMPTY, POOLED, UTF8, CHARACTERS, LATIN1 = range(6)

_LONGEST_VARINT = 9
_TOP_BITS = np.uint64(0x8080808080808080)


class Cursor:
    def __init__(self, data: bytearray, at: int) -> None:
        self.data, self.at = data, at

    def number(self) -> int:
        data, at = self.data, self.at
        value = shift = 0
        while (byte := data[at]) > 127 and shift < 56:
            value |= (byte & 127) << shift
            shift += 7
            at += 1
        self.at = at + 1
        return value | byte << shift

    def count(self) -> int:
        """A number of things that follow, none of which can be smaller than a byte."""
        if (count := self.number()) > len(self.data) - self.at:
            raise ValueError("a count is larger than its chunk")
        return count

    def text(self) -> str | None:
        """None also for a string that stands in a pool."""
        encoding = self.data[self.at]
        self.at += 1
        if encoding in (NULL, EMPTY):
            return "" if encoding == EMPTY else None
        if encoding == POOLED:
            self.number()
            return None
        length = self.count()
        raw = self.data[self.at : self.at + length]
        if encoding == CHARACTERS and not raw.isascii():
            units = struct.pack(f"<{length}H", *(self.number() for _ in range(length)))
            return units.decode("utf-16-le", "replace")
        if encoding > LATIN1:
            raise ValueError("a string has an unknown encoding")
        self.at += length
        return raw.decode("latin-1" if encoding == LATIN1 else "utf-8", "replace")


class Columns:
    """Each method takes the offsets of many values."""

    def __init__(self, data: bytearray) -> None:
        self.data = data
        self.bytes = np.frombuffer(data, np.uint8)
        self._words = np.ndarray(len(data) - 7, "<u8", data, strides=1)

    def _load(self, at: Offsets) -> tuple[NDArray[np.uint64], NDArray[np.uint64]]:
        """Eight bytes, and a mask of the bits that lie below the varint's first clear top bit."""
        words = self._words[at]
        stops = ~words & _TOP_BITS
        return words, ~stops & (stops - np.uint64(1))

    def after_numbers(self, at: Offsets) -> Offsets:
        _, mask = self._load(at)
        return np.asarray(at + (np.bitwise_count(mask) // 8 + 1))

    def numbers(self, at: Offsets) -> NDArray[np.int64]:
        first = self.bytes.take(at)
        values, longer = first.astype(np.int64), np.flatnonzero(first >= 128)
        if longer.size:
            values[longer] = self._long_numbers(at[longer])
        return values

    def second_numbers(self, at: Offsets) -> NDArray[np.int64]:
        """Those that follow the varints at these offsets, which are mostly of one byte."""
        longer, after = np.flatnonzero(self.bytes.take(at) >= 128), at + 1
        after[longer] = self.after_numbers(at[longer])
        return self.numbers(after)

    def _long_numbers(self, at: Offsets) -> NDArray[np.int64]:
        words, mask = self._load(at)
        value = words & mask & ~_TOP_BITS
        # Close the gaps between groups of 7 bits, then of 14, then of 28.
        for gap, low in ((1, 0x007F007F007F007F), (2, 0x00003FFF00003FFF), (4, 0x000000000FFFFFFF)):
            value = (value & np.uint64(low)) | (value & ~np.uint64(low)) >> np.uint64(gap)
        longest = np.flatnonzero(mask >> np.uint64(63))
        value[longest] |= self.bytes[at[longest] + 8].astype(np.uint64) << np.uint64(56)
        return value.view(np.int64)

    def number_starts(self, start: int, end: int) -> Offsets:
        """Where each varint would begin if these bytes held nothing else."""
        starts = np.flatnonzero(self.bytes[start - 1 : end] < 128) + start
        overlong = np.flatnonzero(np.diff(starts) > _LONGEST_VARINT)
        if not overlong.size:
            return starts
        hidden = (starts[overlong + 1] - starts[overlong] - 1) // _LONGEST_VARINT
        owners = np.repeat(overlong, hidden)
        return np.insert(starts, owners + 1, starts[owners] + _LONGEST_VARINT * (ranks(hidden) + 1))

    def after_texts(self, at: Offsets) -> Offsets:
        encoding = self.bytes[at]
        after = np.where(encoding <= EMPTY, at + 1, self.after_numbers(at + 1))
        after += np.where((encoding == UTF8) | (encoding == LATIN1), self.numbers(at + 1), 0)
        for row in np.flatnonzero(encoding == CHARACTERS):
            cursor = Cursor(self.data, int(at[row]))
            cursor.text()
            after[row] = cursor.at
        return after

    def texts(self, at: Offsets) -> list[str | None]:
        """HotSpot writes UTF-8, and those strings are decoded in one piece."""
        if not at.size or (self.bytes[at] != UTF8).any():
            return [Cursor(self.data, offset).text() for offset in at.tolist()]
        lengths = self.counts(at + 1) + 1  # with room for a separator
        joined = self.bytes[np.repeat(self.after_numbers(at + 1), lengths) + ranks(lengths)]
        joined[joined == 0] = ord(" ")
        joined[lengths.cumsum() - 1] = 0
        return [*joined[:-1].tobytes().decode("utf-8", "replace").split("\0")]

    def counts(self, at: Offsets) -> NDArray[np.int64]:
        """Lengths of strings or arrays that do not overlap."""
        counts = self.numbers(at)
        if (counts.view(np.uint64) > len(self.data)).any() or counts.sum() > len(self.data):
            raise ValueError("a count is larger than its chunk")
        return counts


def ranks(counts: NDArray[np.int64]) -> NDArray[np.int64]:
    """0, 1, 2, 0, 1 for the counts 3 and 2."""
    return np.asarray(np.arange(counts.sum()) - np.repeat(counts.cumsum() - counts, counts))
