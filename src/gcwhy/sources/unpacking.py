"""Peels compression and archives off a file, chosen by magic bytes, within the limits."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator

import numpy as np

from gcwhy.errors import InputError, LimitError
from gcwhy.messages import Message
from gcwhy.sources import limits
from gcwhy.sources.blocks import Blocks
from gcwhy.sources.chunk import Damage
from gcwhy.sources.compression import Damaged, codec_for, decompress
lazy from gcwhy.sources.archives import tar_members, zip_members

MAGIC_BYTES = 512

# These are zip files, and never hold a log.
_PACKAGES = (".jar", ".war", ".ear", ".jmod", ".apk", ".whl", ".docx", ".xlsx", ".pptx")
_OTHER_PACKINGS = {b"7z\xbc\xaf\x27\x1c": "7z", b"Rar!\x1a\x07": "RAR", b"\x04\x22\x4d\x18": "LZ4", b"\x1f\x9d": "LZW"}


def is_package(name: str) -> bool:
    return name.lower().endswith(_PACKAGES)


def _is_zip(head: bytes) -> bool:
    return head.startswith((b"PK\x03\x04", b"PK\x05\x06"))


def _is_tar(head: bytes) -> bool:
    # The mode and checksum fields mark the oldest format too, which has no magic. Text has no NUL after its "name".
    return re.match(rb"(?s)[^\0].{99}[0-7 ]{6}[0-7 \0][ \0].{40}[0-7 ]{6}(?:\0 |[0-7]\0| \0)", head) is not None


def _other_packing(head: bytes) -> str | None:
    return next((packing for magic, packing in _OTHER_PACKINGS.items() if head.startswith(magic)), None)


def is_packed(head: bytes) -> bool:
    return bool(codec_for(head) or _is_zip(head) or _is_tar(head) or _other_packing(head))


class Unpacker:
    """Unpacks one file. What is cut short, damaged or locked inside it is reported, and the rest is read."""

    def __init__(self, name: str, blocks: Iterable[bytes], tell: Callable[[Damage], None]) -> None:
        self._name = name
        self._source = Blocks(blocks)
        self._tell = tell
        self._expanded = 0
        self._members = 0
        self._names: Counter[str] = Counter()
        self._reported = ""

    def __iter__(self) -> Iterator[tuple[str, Blocks]]:
        """The name and content of each unpacked file."""
        return self._unpack(self._name, self._source, 0)

    def _unpack(self, name: str, source: Blocks, depth: int) -> Iterator[tuple[str, Blocks]]:
        head = source.peek(MAGIC_BYTES)
        if not is_packed(head):
            self._names[name] += 1  # A tar archive may hold one name twice.
            yield name if self._names[name] == 1 else f"{name} ({self._names[name]})", source
        elif packing := _other_packing(head):
            raise InputError(Message("sources.unsupported", path=name, packing=packing))
        elif depth == limits.NESTING:
            raise LimitError(Message("sources.nesting", path=self._name, limit=limits.NESTING))
        elif codec_for(head):
            yield from self._unpack(name, Blocks(self._guarded(name, decompress(source))), depth + 1)
        else:
            try:
                yield from self._unpack_archive(name, source, depth + 1)
            except (EOFError, Damaged) as error:
                self._report(name, error)

    def _unpack_archive(self, name: str, source: Blocks, depth: int) -> Iterator[tuple[str, Blocks]]:
        for member in zip_members(name, source) if _is_zip(source.peek(4)) else tar_members(source):
            self._members += 1
            if self._members > limits.MEMBERS:
                raise LimitError(Message("sources.members", path=self._name, limit=limits.MEMBERS))
            content = self._guarded(name, member.content)
            try:
                if not is_package(member.name):
                    yield from self._unpack(f"{name}/{member.name.removeprefix('./')}", Blocks(content), depth)
            except LimitError:
                raise
            except InputError as error:
                self._tell(Damage(name, error.message))
            if not member.skippable:
                for _ in content:
                    pass

    def _guarded(self, name: str, blocks: Iterator[bytes]) -> Iterator[bytes]:
        allowance, ratio = limits.EXPANSION_ALLOWANCE, limits.EXPANSION_RATIO
        try:
            for block in blocks:
                lines = int(np.count_nonzero(np.frombuffer(block, np.uint8) == ord("\n")))
                self._expanded += max(len(block), lines * limits.LEAST_LINE_BYTES, limits.LEAST_BLOCK_BYTES)
                if self._expanded > allowance + ratio * self._source.position:
                    raise LimitError(Message("sources.expansion", path=self._name, allowance=allowance, ratio=ratio))
                yield block
        except (EOFError, Damaged) as error:
            self._report(name, error)

    def _report(self, name: str, error: Exception) -> None:
        if name != self._reported:  # One cut shows in every layer.
            cut = isinstance(error, EOFError)
            self._tell(Damage(name, Message("sources.truncated" if cut else "sources.damaged", path=name), cut))
        self._reported = name
