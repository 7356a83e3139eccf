"""Finds the files under a folder, and tells which are pieces of one log."""

import os
import re
import warnings
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from os import PathLike
from pathlib import Path

from gcwhy.errors import InputError
from gcwhy.messages import Message
from gcwhy.sources.errors import NoLogHere
from gcwhy.sources.text import HEAD_BYTES, RECORDING_MAGIC, is_binary
from gcwhy.sources.unpacking import is_package, is_packed

Warn = Callable[[Message], None]

_COMPRESSED = r"(?i)\.(?:gz|bz2|xz|zstd?|zip)$"
# .0, .2.current, -20260304, .2026-03-04, .20260304-050607
_PIECE = r"(?:\.\d{1,3}(?:\.current)?|[-._]\d{4}-?\d\d-?\d\d(?:[-._T]?\d+)*+)$"
_LOG_NAME = r"(?i)(?:\.(?:log|txt|out|vgc|xml|json)|gc|gclog|stdout|stderr)$"


def shown(path: str | PathLike[str]) -> str:
    """A path as text that can be printed, whatever bytes its name has."""
    return os.fsencode(path).decode(errors="replace")


def unreadable(path: str | PathLike[str], error: OSError) -> InputError:
    if isinstance(error, FileNotFoundError | NotADirectoryError):
        return NoLogHere(Message("sources.missing", path=shown(path)))
    return InputError(Message("sources.unreadable", path=shown(path), reason=error.strerror or error))


def walk(folder: Path, seen: set[str], warn: Warn) -> Iterator[Path]:
    """Regular files in order of name. `seen` has the real paths met so far, so that links cause no loop or repeat."""
    try:
        waiting = sorted(folder.iterdir(), reverse=True)
    except OSError as error:
        raise unreadable(folder, error) from error
    seen.add(os.path.realpath(folder))
    while waiting:
        path = waiting.pop()
        if (real := os.path.realpath(path)) in seen:
            continue
        seen.add(real)
        try:
            if path.is_dir():
                waiting += sorted(path.iterdir(), reverse=True)
            elif path.is_file() and not is_package(path.name):
                yield path
        except OSError as error:
            warn(unreadable(path, error).message)


def _stems(name: str) -> list[str]:
    """The name, then what is left as each mark of rotation comes off its end."""
    stems = [re.sub(_COMPRESSED, "", name)]
    while (stem := re.sub(_PIECE, "", stems[-1])) and stem != stems[-1]:
        stems.append(stem)
    return stems


def log_names(names: Sequence[str]) -> list[str]:
    """For each file name in one folder, the name of the log that it is a piece of."""
    stems = [_stems(name) for name in names]
    # A bare number may as well count hosts, as in node.1 and node.2, so something else must show rotation.
    live = {each[0] for each in stems} | {each[1] for each in stems if each[1:] and each[0].endswith(".current")}
    logs = [next((s for s in reversed(each) if s in live or re.search(_LOG_NAME, s)), each[0]) for each in stems]
    return [re.sub(r"(verbosegc.*)\.\d{3}(\.\w+)$", r"\1\2", log) for log in logs]  # OpenJ9 numbers the middle.


def _may_be_read(path: Path) -> bool:
    try:
        with path.open("rb") as file:
            head = file.read(HEAD_BYTES)
    except OSError:
        return True  # Whoever reads it will say what is wrong.
    return is_packed(head) or head.startswith(RECORDING_MAGIC) or not is_binary(head)


def group_logs(folder: str | PathLike[str], *, warn: Warn | None = None) -> dict[str, list[Path]]:
    """The files under a folder by log, rotated pieces together. A log's name is relative to the folder."""
    root = Path(folder)
    if root.is_file():
        return {shown(root.name): [root]}
    by_folder: defaultdict[Path, list[Path]] = defaultdict(list)
    for path in filter(_may_be_read, walk(root, set(), warn or warn_by_default)):
        by_folder[path.parent].append(path)
    logs: defaultdict[str, list[Path]] = defaultdict(list)
    for parent, paths in by_folder.items():
        for path, name in zip(paths, log_names([path.name for path in paths]), strict=True):
            logs[shown((parent.relative_to(root) / name).as_posix())].append(path)
    return dict(sorted(logs.items()))


def warn_by_default(message: Message) -> None:
    warnings.warn(str(message), stacklevel=2)
