"""Output files, written whole or not at all, and never over an input."""

import os
import stat
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from gcwhy.errors import UsageError
from gcwhy.messages import Message
lazy from gcwhy.sources.folders import walk

# How gcwhy's own pages and tables begin, in lower case.
_OWN_BEGINNINGS = (b"<!doctype html", b"par1", b"run,", b'{"run":')


def refuse_existing(path: Path, *, force: bool) -> None:
    if path.exists() and not path.is_file():
        raise UsageError(Message("common.not_a_file", path=path))
    if path.exists() and not force:
        raise UsageError(Message("common.exists", path=path))


def refuse_input(path: Path, inputs: Iterable[str | Path | None]) -> None:
    """Not even `force` lets an output take the place of an input, whether it was named or lies in a named folder."""
    with suppress(OSError):  # whoever reads or writes it will say what is wrong
        if path.is_file() and any(_reads(source, path) for source in inputs if source):
            raise UsageError(Message("common.is_input", path=path))


def _reads(source: str | Path, path: Path) -> bool:
    if source == "-":
        return os.path.samestat(os.fstat(0), path.stat())
    if not Path(source).is_dir():
        return Path(source).exists() and path.samefile(source)
    with path.open("rb") as file:
        if file.read(16).lower().startswith(_OWN_BEGINNINGS):
            return False
    return any(path.samefile(each) for each in walk(Path(source), set(), lambda _: None))


@contextmanager
def whole_file(path: Path, *, force: bool) -> Iterator[Path]:
    """Yields a scratch path that takes the place of `path` once the block has succeeded."""
    refuse_existing(path, force=force)
    target = path.resolve()
    scratch = target.parent / f".{target.name}.{os.getpid()}.tmp"
    try:
        # A file that only its owner may read stays so, also while it is being written.
        mode = stat.S_IMODE(target.stat().st_mode) if target.exists() else None
        scratch.touch(0o666 if mode is None else 0o600, exist_ok=False)
        try:
            yield scratch
            if mode is not None:
                scratch.chmod(mode)
            scratch.replace(target)
        finally:
            scratch.unlink(missing_ok=True)
    except OSError as error:
        raise UsageError(Message("common.cannot_write", path=path, reason=error.strerror or error)) from error
