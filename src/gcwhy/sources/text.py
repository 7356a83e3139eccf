"""Saved bytes to whole, clean lines: encodings, line ends, NUL holes, colour codes and pasted spaces."""

import codecs
import re

import numpy as np

from gcwhy.errors import LimitError
from gcwhy.messages import Message
from gcwhy.sources import limits
from gcwhy.sources.blocks import all_nul

HEAD_BYTES = 4096
LF, CR, NUL, ESC = b"\n\r\0\x1b"

INVISIBLE = {"\u00a0": " ", "\u202f": " ", "\u200b": "", "\ufeff": ""}

# By the byte order mark, or by two ASCII characters in its place. All other encodings of logs keep ASCII as it is.
_WIDE_ENCODINGS = {
    rb"\xff\xfe\0\0": "utf-32-le",
    rb"\xff\xfe|[ -~]\0[ -~]\0": "utf-16-le",
    rb"\xfe\xff|\0[ -~]\0[ -~]": "utf-16-be",
}
HOLE = bytes(4)
"""Fewer NULs than these are padding, or part of wide text that was appended to a plain file."""
RECORDING_MAGIC = b"FLR\0"
_KINDS = {
    b"JAVA PROFILE ": "heap_dump",
    b"\x7fELF": "binary",
    b"\xca\xfe\xba\xbe": "binary",
    # Our own pages quote log lines, and often lie beside the logs.
    b"<!doctype html><!-- gcwhy -->": "page",
}
_CODE_BYTES = 64
_CONTROLS = bytes([*range(1, 7), *range(14, 27), *range(28, 32)])


def _wide_encoding(head: bytes) -> str | None:
    return next((encoding for start, encoding in _WIDE_ENCODINGS.items() if re.match(start, head)), None)


def known_binary(head: bytes) -> Message | None:
    """What the file is, if its magic says that it is not a log."""
    return next((Message(f"sources.{kind}") for magic, kind in _KINDS.items() if head.startswith(magic)), None)


def is_binary(head: bytes) -> bool:
    if known_binary(head):
        return True
    if _wide_encoding(head):
        return False
    controls = len(head) - len(head.translate(None, _CONTROLS))
    return controls > 2 + 0.04 * (len(head) - head.count(NUL))


def _without_cr(data: bytes) -> bytes:
    """A CR that stays is inside a line, as a progress bar writes it."""
    array = np.frombuffer(data, np.uint8)
    if np.count_nonzero(array == CR) == np.count_nonzero((array[:-1] == CR) & (array[1:] == LF)):
        return data.replace(b"\r", b"")
    return re.sub(rb"\r\r+", b"\r", data).replace(b"\r\n", b"\n").removesuffix(b"\r")


def _without_colour(data: bytes) -> bytes:
    """Overwrites each code with ESC, a byte of every code at a time, then drops those."""
    buffer = bytearray(data)
    buffer += b"\n"  # Ends a code that is cut short.
    array = np.frombuffer(buffer, np.uint8)
    at = np.flatnonzero(array == ESC) + 1
    at = at[(array[at] == ord("[")) | (array[at] == ord("("))]
    array[at] = ESC
    for _ in range(_CODE_BYTES):
        if not len(at := at + 1):
            break
        byte = array[at]
        array[at[(byte >= ord("0")) & (byte <= ord("~"))]] = ESC
        at = at[(byte >= ord("0")) & (byte < ord("@"))]  # Parameters; a letter ends the code.
    return bytes(memoryview(buffer.replace(b"\x1b", b""))[:-1])


def _without_nuls(data: bytes) -> bytes:
    """Of a hole, one NUL stays."""
    data = b"\0".join(part.replace(b"\0", b"") for part in re.split(HOLE + b"+", data))
    return data.replace(b"\n" + codecs.BOM_UTF16_LE, b"\n").removeprefix(codecs.BOM_UTF16_LE)


def scrub(data: bytes) -> bytes:
    """Each check is one memchr, so clean text costs next to nothing and is not copied."""
    if NUL in data:
        data = _without_nuls(data)
    if ESC in data:
        data = _without_colour(data)
    if b"&" in data:
        data = data.replace(b"-&gt;", b"->")  # copied from a web page
    if not data.isascii():
        for character, plain in INVISIBLE.items():
            if (encoded := character.encode())[-1] in data:
                data = data.replace(encoded, plain.encode())
        # Windows-1252 has a no-break space of one byte. Beside another high byte, that is part of UTF-8 or GBK.
        data = re.sub(rb"\xa0(?<![\x80-\xff].)\xa0*(?![\x80-\xff])", lambda spaces: b" " * len(spaces[0]), data)
    return _without_cr(data) if CR in data else data


class Cleaner:
    """Takes a file's bytes in blocks of any size. In its lines, a NUL marks a hole and a CR a return to the margin."""

    def __init__(self, name: str) -> None:
        self.began_with_hole = False
        self._name = name
        self._head: bytes | None = b""
        self._encoding = ""
        self._decoder: codecs.IncrementalDecoder | None = None
        self._cr_only = False
        self._rest = bytearray()

    def feed(self, block: bytes, *, eager: bool = False) -> bytes:
        """The lines that this block completes. `eager` settles the encoding at the first line end."""
        if len(block) > HEAD_BYTES and all_nul(block):
            block = block[: HEAD_BYTES + len(block) % 4]  # Keeps the alignment of wide characters.
        if self._head is not None:
            block = self._head + block
            if block.startswith(HOLE):
                self.began_with_hole = True
                block = block[(len(block) - len(block.lstrip(b"\0"))) // 4 * 4 :]
            if len(block) < HEAD_BYTES and not (eager and LF in block):
                self._head = block
                return b""
            self._settle(block[:HEAD_BYTES])
        return self._take(block)

    def finish(self) -> bytes:
        """What is left, with a torn last line."""
        lines = b""
        if head := self._head:
            self._settle(head)
            lines = self._take(head)
        return lines + scrub(bytes(self._rest))

    def _settle(self, head: bytes) -> None:
        self._head = None
        self._cr_only = head.count(CR) > 3 * head.count(LF)
        if encoding := _wide_encoding(head.removeprefix(bytes(2))):
            self._encoding = encoding
            self._decoder = codecs.getincrementaldecoder(encoding)("replace")

    def _take(self, block: bytes) -> bytes:
        if not self._decoder:
            return self._whole_lines(block)
        lines = self._whole_lines(self._decoder.decode(block).encode())
        # Plain text appended to a wide file has no wide line end, so it gathers in the unfinished line.
        if re.match(rb"[ -~\t\r\n]{24}", self._rest[:64].decode(errors="ignore").encode(self._encoding)):
            plain = self._rest.decode().encode(self._encoding) + self._decoder.getstate()[0]
            self._decoder, self._rest = None, bytearray()
            lines += self._whole_lines(plain)
        return lines

    def _whole_lines(self, block: bytes) -> bytes:
        if self._cr_only:
            block = block.replace(b"\r", b"\n")
        if NUL in block:
            block = re.sub(HOLE + rb"\0+", HOLE, block)  # so that a hole is not a long line
        end = block.rfind(LF) + 1
        if len(self._rest) + (block.find(LF) if end else len(block)) > limits.LINE_BYTES:
            raise LimitError(Message("sources.long_line", path=self._name, limit=limits.LINE_BYTES))
        if not end:
            self._rest += block
            return b""
        lines = b"".join((self._rest, memoryview(block)[:end])) if self._rest else block[:end]
        self._rest = bytearray(memoryview(block)[end:])
        return scrub(lines)
