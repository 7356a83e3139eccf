"""Follows a log as it grows, through rotation and truncation."""

import os
import stat
import time
from contextlib import suppress
from os import PathLike
from pathlib import Path
from typing import BinaryIO, Self

from gcwhy.errors import InputError
from gcwhy.messages import Message
from gcwhy.sources.chunk import Chunk
from gcwhy.sources.files import CHUNK_BYTES
from gcwhy.sources.folders import log_names, shown, unreadable
from gcwhy.sources.lines import Chunker
from gcwhy.sources.text import Cleaner
from gcwhy.sources.unpacking import MAGIC_BYTES, is_packed

_MARK_BYTES = 512

# On Windows an open file cannot be renamed, which would stop the JVM from rotating it.
_KEEP_OPEN = os.name != "nt"

_Version = tuple[int, int, int]


def _version(status: os.stat_result) -> _Version:
    """What a rename keeps and a write changes."""
    return status.st_mtime_ns, status.st_ino, status.st_size


def _packed(path: Path) -> bool:
    with path.open("rb") as file:
        return is_packed(file.read(MAGIC_BYTES))


class Follower:
    """Its place is known by the bytes before it, so it is found again in a file that was renamed or copied away.

    Every chunk has the path as its `file`, and has `lines`, which start again at 1 in each new file.
    """

    def __init__(self, path: str | PathLike[str], max_bytes: int) -> None:
        self._path = Path(path)
        self._max_bytes = max_bytes
        self._file: BinaryIO | None = None
        try:
            live = self._live()
            if not stat.S_ISREG(live.stat().st_mode) or _packed(live):
                raise InputError(Message("sources.not_followable", path=shown(path)))
            self._past = {version for version, piece in self._pieces() if piece != live}
            self._start(live)
        except OSError as error:
            raise unreadable(path, error) from error

    def poll(self) -> list[Chunk]:
        """The whole lines that are new, from about `max_bytes` of the log. Empty only when there are no more yet."""
        chunks: list[Chunk] = []
        try:
            while not chunks:
                if block := self._read():
                    chunks = self._chunker.feed(self._cleaner.feed(block, eager=True))
                elif not (following := self._following()):
                    break
                elif block := self._read():  # Written just before the rotation.
                    chunks = self._chunker.feed(self._cleaner.feed(block, eager=True))
                else:
                    chunks = self._move_to(following)
        except FileNotFoundError:
            pass  # In the middle of a rotation.
        except OSError as error:
            raise unreadable(self._path, error) from error
        if not _KEEP_OPEN:
            self.close()
        return chunks

    def close(self) -> None:
        if self._file:
            self._file.close()
        self._file = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _start(self, path: Path) -> None:
        file = path.open("rb", buffering=0)
        self.close()
        self._file = file
        self._status: os.stat_result | None = os.fstat(file.fileno())
        self._offset = 0
        self._mark = b""
        self._cleaner = Cleaner(shown(self._path))
        self._chunker = Chunker(shown(self._path), time.time() + 180 * 86400, numbered=True)

    def _move_to(self, path: Path) -> list[Chunk]:
        cleaner, chunker, status = self._cleaner, self._chunker, self._status
        self._start(path)
        if status:
            self._past = {version for version, _ in self._pieces() if version in self._past} | {_version(status)}
        # The line will never be finished, and must not run into the next file's first.
        chunks = chunker.feed(cleaner.finish()) + chunker.finish()
        return [chunk._replace(data=chunk.data.removesuffix(b"\n") + b"\n") for chunk in chunks]

    def _pieces(self) -> list[tuple[_Version, Path]]:
        """The log's files, oldest first."""
        paths = [self._path, *self._path.parent.iterdir()]
        wanted, *names = log_names([path.name for path in paths])
        pieces = []
        for path, name in zip(paths[1:], names, strict=True):
            with suppress(FileNotFoundError):
                if name == wanted and path.is_file():
                    pieces.append((_version(path.stat()), path))
        return sorted(pieces)

    def _live(self) -> Path:
        """JDK 8 writes to `gc.log.N.current`, and goes round its numbers."""
        if self._path.suffix != ".current" and self._path.exists():
            return self._path
        return next((path for _, path in reversed(self._pieces()) if path.suffix == ".current"), self._path)

    def _holds_place(self, file: BinaryIO) -> bool:
        file.seek(self._offset - len(self._mark))
        return file.read(len(self._mark)) == self._mark

    def _find_place(self) -> None:
        self.close()
        for version, path in reversed(self._pieces()):
            same_file = self._status is not None and self._status.st_ino == version[1]
            if same_file or (version not in self._past and self._mark.strip(b"\0")):
                file = path.open("rb", buffering=0)
                if self._holds_place(file):
                    self._file = file
                    return
                file.close()
        self._status = None

    def _read(self) -> bytes:
        if self._status and not (self._file and self._holds_place(self._file)):
            self._find_place()
        if not self._file:
            return b""
        self._status = os.fstat(self._file.fileno())
        block = self._file.read(self._max_bytes)
        self._offset += len(block)
        self._mark = (self._mark + block[-_MARK_BYTES:])[-_MARK_BYTES:]
        return block

    def _following(self) -> Path | None:
        """The file to read after this one, if the JVM has moved on. There may have been several since the last poll."""
        live = self._live()
        status = live.stat()
        if self._status and os.path.samestat(status, self._status):
            return None
        this = self._status and self._status.st_ino
        for version, path in self._pieces():
            if version not in self._past and version[1] not in (this, status.st_ino) and not _packed(path):
                return path
        # After logrotate has made a new, empty file, a JVM goes on writing to the old one.
        return live if status.st_size else None


def follow(path: str | PathLike[str], *, max_bytes: int = CHUNK_BYTES) -> Follower:
    """Starts at the top of the file that the JVM is writing. For JDK 8's ring, name `gc.log` or its `.current` file."""
    return Follower(path, max_bytes)
