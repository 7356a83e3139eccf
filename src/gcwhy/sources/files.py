"""Opens what the user named, and gives its text as chunks."""

import os
import signal
import stat
import sys
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, nullcontext
from os import PathLike
from pathlib import Path
from typing import BinaryIO, NamedTuple

from gcwhy.errors import InputError, LimitError
from gcwhy.messages import Message
from gcwhy.sources.blocks import BLOCK_BYTES, Blocks
from gcwhy.sources.chunk import Damage, Hole, Item, RecordingFile
from gcwhy.sources.errors import NoLogHere
from gcwhy.sources.folders import Warn, shown, unreadable, walk, warn_by_default
from gcwhy.sources.lines import Chunker
from gcwhy.sources.text import HEAD_BYTES, RECORDING_MAGIC, Cleaner, is_binary, known_binary
from gcwhy.sources.unpacking import Unpacker

CHUNK_BYTES = 4 << 20

Progress = Callable[[int, int | None], None]
"""Called with the bytes read from disk so far, and their total where it is known."""


class _Input(NamedTuple):
    path: Path | None
    """None is standard input."""
    size: int | None
    """None for a pipe."""
    saved_at: float
    named: bool
    """By the user, and not just found in a folder."""

    @property
    def name(self) -> str:
        return shown(self.path or "-")


def _inputs(paths: Sequence[str | PathLike[str]], warn: Warn) -> Iterator[_Input]:
    seen: set[str] = set()
    for given in paths:
        if os.fspath(given) == "-":
            yield _Input(None, None, time.time(), named=True)
            continue
        try:
            status = os.stat(given)  # noqa: PTH116 (Path("") would be the current folder)
        except OSError as error:
            raise unreadable(given, error) from error
        if stat.S_ISDIR(status.st_mode):
            for path in walk(Path(given), seen, warn):
                try:
                    status = path.stat()
                except OSError as error:
                    warn(unreadable(path, error).message)
                else:
                    yield _Input(path, status.st_size, status.st_mtime, named=False)
        elif not stat.S_ISREG(status.st_mode):
            yield _Input(Path(given), None, time.time(), named=True)
        elif (real := os.path.realpath(given)) not in seen:
            seen.add(real)
            yield _Input(Path(given), status.st_size, status.st_mtime, named=True)


def _open(path: Path | None) -> AbstractContextManager[BinaryIO]:
    if path:
        return path.open("rb", buffering=0)
    if sys.stdin is None:
        raise FileNotFoundError
    return nullcontext(sys.stdin.buffer)


def _to_line_end(file: BinaryIO, size: int) -> int:
    """How much to read so as to stop at a line's end, which saves copying the block to cut it there."""
    start = file.tell()
    file.seek(start + size - 1)
    more = file.read(HEAD_BYTES).find(b"\n")
    file.seek(start)
    return size + max(more, 0)


def _read_pipe(pipe: BinaryIO) -> bytes:
    if sys.platform != "win32":
        # Importing Polars installs a handler under which a read sleeps through Ctrl-C.
        signal.siginterrupt(signal.SIGINT, True)
    return pipe.read(BLOCK_BYTES)


def _resized(blocks: Iterable[bytes], size: int) -> Iterator[bytes]:
    """Blocks of about `size` bytes, from larger or smaller ones."""
    waiting: list[bytes] = []
    held = 0
    for block in blocks:
        if len(block) > size + HEAD_BYTES or size < HEAD_BYTES:
            yield b"".join(waiting)
            waiting, held = [], 0
            yield from (block[start : start + size] for start in range(0, len(block), size))
            continue
        waiting.append(block)
        held += len(block)
        if held >= size:
            yield b"".join(waiting)
            waiting, held = [], 0
    yield b"".join(waiting)


class _Reading:
    def __init__(self, inputs: list[_Input], chunk_bytes: int, progress: Progress | None, warn: Warn) -> None:
        self._inputs = inputs
        self._chunk_bytes = chunk_bytes
        self._progress = progress
        self._warn = warn
        self._done = 0
        self._damage: list[Damage] = []
        sizes = [source.size for source in inputs if source.size is not None]
        self._total = sum(sizes) if len(sizes) == len(inputs) else None

    def __iter__(self) -> Iterator[Item]:
        for source in self._inputs:
            before = self._done
            try:
                yield from self._read(source)
            except LimitError:
                raise
            except InputError as error:
                # One of several, as `logs/*` gives, must not stop the rest unless it was named and cannot be read.
                if source.named and (len(self._inputs) == 1 or isinstance(error.__cause__, OSError)):
                    raise
                if isinstance(error, NoLogHere):
                    self._warn(error.message)
                else:
                    self._report(Damage(source.name, error.message))
            self._advance(max(before + (source.size or 0) - self._done, 0))
        yield from self._damage

    def _report(self, damage: Damage) -> None:
        self._warn(damage.message)
        self._damage.append(damage)

    def _advance(self, size: int) -> None:
        self._done += size
        if self._progress:
            self._progress(self._done, None if self._total is None else max(self._total, self._done))

    def _blocks(self, source: _Input) -> Iterator[bytes]:
        size = max(self._chunk_bytes, HEAD_BYTES)
        try:
            with _open(source.path) as file:
                while block := _read_pipe(file) if source.size is None else file.read(_to_line_end(file, size)):
                    self._advance(len(block))
                    yield block
        except OSError as error:
            raise unreadable(source.name, error) from error

    def _read(self, source: _Input) -> Iterator[Item]:
        for name, content in Unpacker(source.name, self._blocks(source), self._report):
            head = content.peek(HEAD_BYTES)
            if head.startswith(RECORDING_MAGIC):
                yield RecordingFile(name, content)
                continue
            if source.named and name == source.name:
                if kind := known_binary(head):
                    raise NoLogHere(Message("sources.not_a_log", path=name, kind=kind))
            elif is_binary(head):
                continue
            yield from self._text(name, content, source)

    def _text(self, name: str, content: Blocks, source: _Input) -> Iterator[Item]:
        cleaner, chunker = Cleaner(name), Chunker(name, source.saved_at)
        modified = source.saved_at if name == source.name and source.size is not None else None
        for block in _resized(content, self._chunk_bytes):
            yield from (chunk._replace(modified=modified) for chunk in chunker.feed(cleaner.feed(block)))
        yield from (chunk._replace(modified=modified) for chunk in chunker.feed(cleaner.finish()) + chunker.finish())
        if cleaner.began_with_hole:
            yield Hole(name, 0)
        yield from (Hole(name, line) for line in dict.fromkeys(chunker.holes))


def read_chunks(
    paths: Sequence[str | PathLike[str]],
    *,
    chunk_bytes: int = CHUNK_BYTES,
    progress: Progress | None = None,
    warn: Warn | None = None,
) -> Iterator[Item]:
    """The clean lines of files, folders, archives and `-`, one file after another, and what else they hold.

    `warn` is told of what was cut short, damaged or passed over. Without it, those are Python warnings.
    """
    warn = warn or warn_by_default
    yield from _Reading(list(_inputs(paths, warn)), chunk_bytes, progress, warn)
