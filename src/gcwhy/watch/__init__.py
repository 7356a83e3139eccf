"""Follows a growing log, in bounded memory."""

from itertools import islice
from os import PathLike
from typing import Self

from gcwhy.sources import CHUNK_BYTES, Chunk
from gcwhy.sources.follow import follow
from gcwhy.watch.ledger import Ledger, Totals, Update
from gcwhy.watch.window import MOST_FACTS, Window

__all__ = ["Totals", "Update", "Watch"]

_MOST_JVMS = 64
_MOST_FILES = 32  # that one poll moves through


class Watch:
    """`with Watch(path) as log:` starts at the top of the live file. Call `poll` as often as you like."""

    def __init__(self, path: str | PathLike[str], *, most_facts: int = MOST_FACTS) -> None:
        self._log = follow(path)
        self._window = Window(most_facts)
        self._ledgers: dict[str, Ledger] = {}
        self.caught_up = False
        """The last poll reached the end of the log."""

    def poll(self) -> list[Update]:
        """Reads a few megabytes at most, and gives an update for each run that they add to."""
        chunks: list[Chunk] = []
        # A busy JVM always has a few more lines, so a small yield counts as the end too.
        for polled in islice(iter(self._log.poll, []), _MOST_FILES):
            chunks += polled
            if (size := sum(len(chunk.data) for chunk in chunks)) >= CHUNK_BYTES:
                break
        self.caught_up = not chunks or size < CHUNK_BYTES
        updates = []
        for stretch in self._window.add(chunks) if chunks else ():
            ledger = self._ledgers.pop(stretch.run.stream, None)
            if ledger is None or ledger.is_followed_by(stretch):
                ledger = Ledger(restarts=ledger.restarts + 1 if ledger else 0)
            self._ledgers[stretch.run.stream] = ledger
            if update := ledger.update(stretch):
                updates.append(update)
        for stream in list(self._ledgers)[:-_MOST_JVMS]:
            del self._ledgers[stream]
        return updates

    @property
    def latest(self) -> list[Update]:
        """The last update of each JVM in the log. The one that logged most recently comes last."""
        return [ledger.latest for ledger in self._ledgers.values() if ledger.latest]

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._log.close()
