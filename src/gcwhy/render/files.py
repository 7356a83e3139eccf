"""Output files, written whole or not at all."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from gcwhy.errors import UsageError
from gcwhy.messages import Message


def refuse_existing(path: Path, *, force: bool) -> None:
    if path.exists() and not force:
        raise UsageError(Message("common.exists", path=path))


@contextmanager
def whole_file(path: Path, *, force: bool) -> Iterator[Path]:
    """Yields a scratch path that takes the place of `path` once the block has succeeded."""
    refuse_existing(path, force=force)
    scratch = path.parent / f".{path.name}.{os.getpid()}.tmp"
    try:
        scratch.touch()
        try:
            yield scratch
            scratch.replace(path)
        finally:
            scratch.unlink(missing_ok=True)
    except OSError as error:
        raise UsageError(Message("common.cannot_write", path=path, reason=error.strerror or error)) from error
