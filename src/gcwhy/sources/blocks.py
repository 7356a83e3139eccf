"""Bytes that can be read only once, from a file, a pipe or a decompressor."""

from collections.abc import Iterable, Iterator

import numpy as np

BLOCK_BYTES = 1 << 20


def all_nul(block: bytes) -> bool:
    return block[:1] == b"\0" and not np.frombuffer(block, np.uint8).max()


class Blocks:
    """Looks ahead in a series of blocks, and cuts it at any byte."""

    def __init__(self, blocks: Iterable[bytes]) -> None:
        self._blocks = filter(None, blocks)
        self._block = b""
        self._at = 0
        self.position = 0

    def peek(self, size: int) -> bytes:
        """The next `size` bytes, or fewer at the end. They stay to be read."""
        while len(self._block) - self._at < size and (more := next(self._blocks, b"")):
            self._block, self._at = self._block[self._at :] + more, 0
        return self._block[self._at : self._at + size]

    def some(self, most: int | None = None) -> bytes:
        """The bytes that are at hand; none only at the end."""
        if self._at == len(self._block):
            self._block, self._at = next(self._blocks, b""), 0
        block = self._block[self._at : None if most is None else self._at + most]
        self._at += len(block)
        self.position += len(block)
        return block

    def back(self, size: int) -> None:
        """Returns the end of what `some` gave last."""
        self._at -= size
        self.position -= size

    def until(self, position: int) -> Iterator[bytes]:
        while self.position < position and (block := self.some(position - self.position)):
            yield block

    def read(self, size: int) -> bytes:
        return b"".join(self.until(self.position + size))

    def skip_to(self, position: int) -> None:
        for _ in self.until(position):
            pass

    def skip_nuls(self) -> None:
        while self.peek(1) == b"\0":
            if not all_nul(block := self.some(1 << 16)):
                self.back(len(block.lstrip(b"\0")))

    def __iter__(self) -> Iterator[bytes]:
        return iter(self.some, b"")
