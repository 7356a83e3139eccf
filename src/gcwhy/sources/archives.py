"""The members of tar and zip archives, read front to back."""

import struct
import tarfile
import zlib
from collections.abc import Iterator
from typing import IO, NamedTuple, cast

from gcwhy.errors import InputError
from gcwhy.messages import Message
from gcwhy.sources.blocks import BLOCK_BYTES, Blocks
from gcwhy.sources.compression import Codec, Damaged, bzip2, inflate, xz, zip_lzma, zstd
from gcwhy.sources.text import HOLE

_LOCAL_HEADER = struct.Struct("<4s2xHH4xIIIHH")
_MEMBER = b"PK\x03\x04"
_INDEX = b"PK\x01\x02", b"PK\x05\x06", b"PK\x06\x06"
_DESCRIPTOR = b"PK\x07\x08"
_ENCRYPTED, _SIZE_FOLLOWS = 0x1, 0x8
_STORED = 0
_ZIP_CODECS: dict[int, Codec] = {8: inflate, 12: bzip2, 14: zip_lzma, 93: zstd, 95: xz}
_OTHER_METHODS = {9: "Deflate64", 98: "PPMd"}


class Member(NamedTuple):
    name: str
    content: Iterator[bytes]
    skippable: bool = True
    """False where the next member is found only by reading this one to its end."""


def _exactly(source: Blocks, size: int) -> Iterator[bytes]:
    end = source.position + size
    yield from source.until(end)
    if source.position < end:
        raise EOFError


class _TarInput:
    """The file from which `tarfile` reads headers. It ends alike at a cut, at damage and at the end: `last` tells."""

    def __init__(self, source: Blocks) -> None:
        self._source = source
        self.last = b""

    def tell(self) -> int:
        return self._source.position

    def seek(self, position: int) -> None:
        if position < self._source.position:
            raise Damaged
        self._source.skip_to(position)

    def read(self, size: int) -> bytes:
        if not 0 <= size <= BLOCK_BYTES:
            raise Damaged
        self.last = self._source.read(size)
        if len(self.last) < size:
            raise EOFError
        return self.last


def _tar_content(source: Blocks, member: tarfile.TarInfo) -> Iterator[bytes]:
    if member.sparse is None:
        yield from _exactly(source, member.size)
        return
    end = 0
    for start, size in cast("list[tuple[int, int]]", member.sparse):
        if start > end:
            yield HOLE  # A hole of any size reads the same.
        yield from _exactly(source, size)
        end = start + size


def tar_members(source: Blocks) -> Iterator[Member]:
    while source.peek(1):  # Archives may have been joined with cat.
        file = _TarInput(source)
        try:
            archive = tarfile.TarFile(fileobj=cast("IO[bytes]", file), encoding="utf-8", errors="replace")
            while member := archive.next():
                yield Member(member.name, _tar_content(source, member) if member.isfile() else iter(()))
        except (tarfile.TarError, ValueError, IndexError, RecursionError) as error:
            raise Damaged from error
        if any(file.last):
            raise Damaged
        source.skip_nuls()


def _zip64_size(extra: bytes) -> int:
    """The packed size, from the extra field that holds sizes past 4 GB."""
    while len(extra) >= 20:
        kind, length, _, size = struct.unpack_from("<HHQQ", extra)
        if kind == 1:
            return int(size)
        extra = extra[4 + length :]
    raise Damaged


def _until_descriptor(source: Blocks) -> Iterator[bytes]:
    """A stored member of unknown size ends at the descriptor that states the size read so far."""
    start = source.position
    while len(ahead := source.peek(4096)) >= 12:
        at = ahead.find(_DESCRIPTOR)
        if at == 0 and ahead[8:12] == struct.pack("<I", (source.position - start) & 0xFFFFFFFF):
            return
        yield source.read(max(at, 1) if at >= 0 else len(ahead) - 3)
    yield from source
    raise EOFError


def _zip_content(source: Blocks, method: int, size: int | None, checksum: int) -> Iterator[bytes]:
    if size is None:
        blocks = _until_descriptor(source) if method == _STORED else _ZIP_CODECS[method](source)
    else:
        blocks = _exactly(source, size) if method == _STORED else _ZIP_CODECS[method](Blocks(_exactly(source, size)))
    found = 0
    for block in blocks:
        found = zlib.crc32(block, found)
        yield block
    if size is None:
        if source.peek(4) == _DESCRIPTOR:
            source.read(4)
        checksum = int.from_bytes(b"".join(_exactly(source, 4)), "little")
        source.read(8)
        if source.peek(4) not in (_MEMBER, *_INDEX):  # The two sizes had 64 bits.
            source.read(8)
    if found != checksum:
        raise Damaged


def zip_members(path: str, source: Blocks) -> Iterator[Member]:
    """Goes by the header before each member. `zipfile` needs the index at the end, which a pipe or a cut file lacks."""
    while source.peek(4) == _MEMBER:
        header = b"".join(_exactly(source, _LOCAL_HEADER.size))
        _, flags, method, checksum, size, _, name_size, extra_size = _LOCAL_HEADER.unpack(header)
        name = b"".join(_exactly(source, name_size)).decode(errors="replace")
        extra = b"".join(_exactly(source, extra_size))
        size = None if flags & _SIZE_FOLLOWS else _zip64_size(extra) if size == 0xFFFFFFFF else size
        start = source.position
        if flags & _ENCRYPTED:
            raise InputError(Message("sources.encrypted", path=path))
        if method != _STORED and method not in _ZIP_CODECS:
            packing = _OTHER_METHODS.get(method, f"zip/{method}")
            raise InputError(Message("sources.unsupported", path=path, packing=packing))
        yield Member(name, iter(()) if size == 0 else _zip_content(source, method, size, checksum), size is not None)
        if size:
            source.skip_to(start + size)
    if len(ending := source.peek(4)) < 4:
        raise EOFError
    if ending not in _INDEX:
        raise Damaged
