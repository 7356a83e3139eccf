"""Takes wrappers off a file's lines: by template where all lines of a chunk fit one, or else the general way."""

from gcwhy.sources import limits
from gcwhy.sources.chunk import Chunk, is_newest_first, line_starts
from gcwhy.sources.lines import may_be_wrapped
from gcwhy.sources.templates import Templates
lazy from gcwhy.sources.peeling import Peeler


class Unwrapper:
    def __init__(self, name: str, saved_at: float) -> None:
        self._name = name
        self._saved_at = saved_at
        self.is_regular = False
        """The last chunk's lines all fitted a few templates."""
        self._templates = Templates(saved_at)
        self._peeler: Peeler | None = None
        self._streams = {""}

    def feed(self, chunk: Chunk) -> list[Chunk]:
        waits = self._peeler is not None and self._peeler.waits
        if chunk.data.endswith(b"\n") and not waits and (chunks := self._by_template(chunk)):
            return chunks
        if self._peeler is None:
            self._peeler = Peeler(self._name, self._saved_at, self._streams)
        return self._peeler.feed(chunk)

    def finish(self) -> list[Chunk]:
        return self._peeler.finish() if self._peeler else []

    def _by_template(self, chunk: Chunk) -> list[Chunk]:
        chunks = self._templates.unwrapped(chunk)
        streams = self._streams | {each.stream for each in chunks}
        few = len(streams) <= max(limits.FREE_STREAMS, len(self._streams))
        self.is_regular = bool(chunks) and few and all(map(_is_done, chunks))
        if not self.is_regular:
            return []
        self._streams |= streams
        return chunks


def _is_done(chunk: Chunk) -> bool:
    if chunk.clock is not None and is_newest_first(chunk.clock):
        return False
    return not may_be_wrapped(chunk.data, line_starts(chunk.data) if chunk.starts is None else chunk.starts)
