"""Dropped files. Each drop has a folder of its own, inside one that is removed when the app ends."""

import re
import shutil
from collections.abc import AsyncIterable
from itertools import count
from pathlib import Path, PureWindowsPath

from gcwhy.errors import InputError, LimitError, UsageError
from gcwhy.messages import Message
from gcwhy.serve.web import NotFound

MOST_FILES = 50_000
_DISK_RESERVE = 256 << 20


class Uploads:
    def __init__(self, root: Path) -> None:
        self._root, self._numbers = root, count(1)
        self._open: dict[int, int] = {}
        """The drops that are still arriving, and how many files each has."""
        self._own_folders = re.compile(re.escape(str(root)) + r"[\\/]\d+[\\/]?")

    def begin(self) -> int:
        drop = next(self._numbers)
        (self._root / str(drop)).mkdir()
        self._open[drop] = 0
        return drop

    def folder(self, drop: int) -> Path:
        if drop not in self._open:
            raise NotFound(Message("serve.not_found"))
        return self._root / str(drop)

    async def save(self, drop: int, name: str, size: int, chunks: AsyncIterable[bytes]) -> None:
        """`name` is the file's path within the drop."""
        folder = self.folder(drop)
        # Windows has the more ways to leave a folder, so its reading of the name is the one to check.
        relative = PureWindowsPath(name)
        if relative.anchor or not relative.parts or ".." in relative.parts or "\0" in name:
            raise UsageError(Message("serve.bad_name", name=name))
        self._open[drop] += 1
        if self._open[drop] > MOST_FILES:
            raise LimitError(Message("serve.too_many_files", limit=MOST_FILES))
        if size > (free := shutil.disk_usage(folder).free) - _DISK_RESERVE:
            raise LimitError(Message("serve.no_room", name=name, size=size, free=free))
        path = folder.joinpath(*relative.parts)
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            with path.open("xb") as file:
                async for chunk in chunks:
                    file.write(chunk)
        except OSError as error:
            raise InputError(Message("common.cannot_write", path=name, reason=error.strerror)) from error

    def finish(self, drop: int) -> Path:
        """The drop's folder, which takes no more files."""
        folder = self.folder(drop)
        del self._open[drop]
        return folder

    def as_dropped(self, text: str) -> str:
        """The text with each file called what the user calls it."""
        return self._own_folders.sub("", text)
