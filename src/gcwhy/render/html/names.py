"""What a page calls the files that it is about."""

from collections.abc import Iterable
from pathlib import Path

from gcwhy.messages import say
from gcwhy.model.file_names import short_names


class FileNames:
    """Names with as few folders as tell the files apart: a page gets passed around, and the folders on its author's
    machine are nobody's business."""

    def __init__(self, files: Iterable[str]) -> None:
        self._names = short_names(files)
        self._absolute = sorted((file for file in self._names if Path(file).is_absolute()), key=len, reverse=True)

    def __call__(self, file: str) -> str:
        return self._names.get(file) or Path(file).name

    def within(self, text: object) -> str:
        """A sentence or a command, with these names in place of absolute paths."""
        text = str(text)
        for file in self._absolute:
            text = text.replace(file, self(file))
        return text

    def listed(self, files: Iterable[str]) -> str:
        return say("common.comma").join(map(self, files))

    def label(self, files: Iterable[str]) -> str:
        names = list(dict.fromkeys(map(self, files))) or ["gcwhy"]
        return names[0] if len(names) == 1 else say("report.more_files", first=names[0], count=len(names) - 1)
