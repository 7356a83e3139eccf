"""What comes with the logs: recordings, dumps and word of damage. The readers of the first two load on first use."""

from collections.abc import Iterable, Iterator
from typing import Any

from gcwhy.model import Run
from gcwhy.reading.assembly.omissions import with_damage
from gcwhy.sources import Chunk, Damage, Hole, Item, RecordingFile, Warn
lazy from gcwhy.reading import dumps, jfr


class Attachments:
    def __init__(self, warn: Warn) -> None:
        self._warn = warn
        self._recordings: list[Any] = []
        self._dumps: dict[tuple[str, str], list[tuple[int, list[Chunk]]]] = {}
        """By file and stream, each stretch that holds dumps, with its first line."""
        self._damage: list[Damage] = []
        self._holes: list[Hole] = []

    def set_aside(self, items: Iterable[Item]) -> Iterator[Chunk]:
        """Lets the text through."""
        for item in items:
            if isinstance(item, Chunk):
                yield item
            elif isinstance(item, RecordingFile):
                self._recordings += jfr.read_recording(*item, self._warn)
            elif isinstance(item, Hole):
                self._holes.append(item)
            else:
                self._damage.append(item)

    def add_dump(self, chunk: Chunk, first_line: int, continues: bool) -> None:
        stretches = self._dumps.setdefault((chunk.file, chunk.stream), [])
        if not continues:
            stretches.append((first_line, []))
        stretches[-1][1].append(chunk)

    def with_recorded(self, runs: list[Run]) -> list[Run]:
        if self._recordings:
            runs = jfr.join(runs, self._recordings)
        if self._dumps:
            found = []
            for line, chunks in (stretch for stretches in self._dumps.values() for stretch in stretches):
                text = b"".join(chunk.data for chunk in chunks)
                found += dumps.read_dumps(chunks[0].file, text, line, chunks[0].modified)
            runs = dumps.join(runs, found)
        return runs

    def with_damage(self, runs: list[Run]) -> list[Run]:
        return with_damage(runs, self._damage, self._holes)
