"""Decompressors, fed by hand: the libraries' file objects lose what precedes a cut, or do not report it."""

import re
import zlib
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any
lazy import bz2
lazy import lzma
lazy from compression.zstd import DecompressionParameter, ZstdDecompressor, ZstdError

from gcwhy.sources.blocks import BLOCK_BYTES, Blocks

Codec = Callable[[Blocks], Iterator[bytes]]
"""Yields one frame's content and leaves what follows it. Raises EOFError at a cut and Damaged at bad data."""

_FEED_BYTES = 1 << 16


class Damaged(Exception):
    """The packed data is not valid."""


def inflate(source: Blocks, window: int = -zlib.MAX_WBITS) -> Iterator[bytes]:
    engine = zlib.decompressobj(window)
    while not engine.eof:
        packed = source.some(_FEED_BYTES)
        try:
            block = engine.decompress(packed, BLOCK_BYTES)
        except zlib.error as error:
            raise Damaged from error
        if not (packed or block or engine.eof):
            raise EOFError
        source.back(len(engine.unused_data if engine.eof else engine.unconsumed_tail))
        yield block


def _drain(source: Blocks, engine: Any, failure: type[Exception]) -> Iterator[bytes]:
    while not engine.eof:
        hungry = engine.needs_input
        packed = source.some(_FEED_BYTES) if hungry else b""
        try:
            block = engine.decompress(packed, BLOCK_BYTES)
        except failure as error:
            raise Damaged from error
        if hungry and not (packed or block or engine.eof):
            raise EOFError
        yield block
    source.back(len(engine.unused_data))


def bzip2(source: Blocks) -> Iterator[bytes]:
    return _drain(source, bz2.BZ2Decompressor(), OSError)


def xz(source: Blocks) -> Iterator[bytes]:
    return _drain(source, lzma.LZMADecompressor(memlimit=2 << 30), lzma.LZMAError)


def zip_lzma(source: Blocks) -> Iterator[bytes]:
    # A zip member has a version, then the header of a .lzma file without its size.
    engine = lzma.LZMADecompressor(lzma.FORMAT_ALONE, memlimit=2 << 30)
    try:
        engine.decompress(source.read(9)[4:] + b"\xff" * 8)
    except lzma.LZMAError as error:
        raise Damaged from error
    yield from _drain(source, engine, lzma.LZMAError)


def zstd(source: Blocks) -> Iterator[bytes]:
    return _drain(source, ZstdDecompressor(options={DecompressionParameter.window_log_max: 31}), ZstdError)


_CODECS: dict[bytes, Codec] = {
    rb"\x1f\x8b\x08": partial(inflate, window=16 + zlib.MAX_WBITS),
    rb"BZh[1-9](?:1AY&SY|\x17rE8P\x90)": bzip2,
    rb"\xfd7zXZ\x00": xz,
    rb"\x28\xb5\x2f\xfd|[\x50-\x5f]\x2a\x4d\x18": zstd,
}


def codec_for(head: bytes) -> Codec | None:
    return next((codec for magic, codec in _CODECS.items() if re.match(magic, head)), None)


def decompress(source: Blocks) -> Iterator[bytes]:
    """Every frame's content, then any plain text after them, as `cat gc.log.1.gz gc.log` gives."""
    while codec := codec_for(source.peek(10)):
        yield from codec(source)
        source.skip_nuls()
    yield from source
