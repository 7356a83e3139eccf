"""Follows a log as it grows, through rotation and truncation."""

import os
import stat
import time
from contextlib import suppress
from os import PathLike
from pathlib import Path
from typing import BinaryIO, NamedTuple, Self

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


class _Version(NamedTuple):
    """What a rename keeps and a write changes."""

    written_at: int
    inode: int
    size: int


def _version(status: os.stat_result) -> _Version:
    return _Version(status.st_mtime_ns, status.st_ino, status.st_size)


class _Piece(NamedTuple):
    version: _Version
    path: Path

    def open(self) -> BinaryIO:
        file = self.path.open("rb", buffering=0)
        if os.fstat(file.fileno()).st_ino != self.version.inode:
            file.close()
            raise FileNotFoundError  # It was rotated since it was listed.
        return file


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
            pieces = self._pieces()
            live = next((piece.path for piece in reversed(pieces) if self._is_live(piece)), self._path)
            if not stat.S_ISREG(live.stat().st_mode) or _packed(live):
                raise InputError(Message("sources.not_followable", path=shown(path)))
            self._past = {piece.version for piece in pieces if piece.path != live}
            self._start(live.open("rb", buffering=0))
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

    def _start(self, file: BinaryIO) -> None:
        self.close()
        self._file = file
        self._status: os.stat_result | None = os.fstat(file.fileno())
        self._offset = 0
        self._mark = b""
        self._cleaner = Cleaner(shown(self._path))
        self._chunker = Chunker(shown(self._path), time.time() + 180 * 86400, numbered=True)

    def _move_to(self, piece: _Piece) -> list[Chunk]:
        cleaner, chunker, status = self._cleaner, self._chunker, self._status
        self._start(piece.open())
        if status:
            self._past.add(_version(status))
        # The line will never be finished, and must not run into the next file's first.
        chunks = chunker.feed(cleaner.finish()) + chunker.finish()
        return [chunk._replace(data=chunk.data.removesuffix(b"\n") + b"\n") for chunk in chunks]

    def _listing(self) -> list[_Piece]:
        paths = list(self._path.parent.iterdir())
        wanted, *names = log_names([path.name for path in (self._path, *paths)])
        pieces = []
        for path, name in zip(paths, names, strict=True):
            with suppress(FileNotFoundError):
                if name == wanted and stat.S_ISREG((status := path.stat()).st_mode):
                    pieces.append(_Piece(_version(status), path))
        return sorted(pieces)

    def _pieces(self) -> list[_Piece]:
        """The log's files, oldest first. A listing made during a rotation misses one, so two have to agree."""
        before = None
        while True:
            pieces = self._listing()
            if (places := {(piece.path, piece.version.inode) for piece in pieces}) == before:
                return pieces
            before = places

    def _is_live(self, piece: _Piece) -> bool:
        """JDK 8 writes to `gc.log.N.current`, and goes round its numbers."""
        return piece.path.name == self._path.name or piece.path.suffix == ".current"

    def _holds_place(self, file: BinaryIO) -> bool:
        file.seek(self._offset - len(self._mark))
        return file.read(len(self._mark)) == self._mark

    def _find_place(self) -> None:
        self.close()
        for piece in self._pieces():
            same_file = self._status is not None and self._status.st_ino == piece.version.inode
            if same_file or (piece.version not in self._past and self._mark.strip(b"\0")):
                file = piece.open()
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

    def _following(self) -> _Piece | None:
        """The file to read after this one, if the JVM has moved on. There may have been several since the last poll."""
        this = self._status.st_ino if self._status else None
        with suppress(FileNotFoundError):
            if self._path.stat().st_ino == this:
                return None
        pieces = self._pieces()
        self._past &= {piece.version for piece in pieces}
        fresh = [piece for piece in pieces if piece.version not in self._past]
        live = next((piece for piece in reversed(fresh) if self._is_live(piece)), None)
        if not live or live.version.inode == this:
            return None
        for piece in fresh:
            if piece != live and piece.version.inode != this and not _packed(piece.path):
                return piece
        # After logrotate has made a new, empty file, a JVM goes on writing to the old one.
        return live if live.version.size else None


def follow(path: str | PathLike[str], *, max_bytes: int = CHUNK_BYTES) -> Follower:
    """Starts at the top of the file that the JVM is writing. For JDK 8's ring, name `gc.log` or its `.current` file."""
    return Follower(path, max_bytes)
