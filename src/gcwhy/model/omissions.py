"""What makes a log incomplete. Nothing can be confirmed of a stretch of time that one of these touches."""

from typing import Literal, NamedTuple

from gcwhy.messages import Message


class Place(NamedTuple):
    file: str
    line: int


OmissionKind = Literal[
    "gap",  # collections are missing, by their ids or by the silence between two files
    "hole",  # NUL bytes stand where text was
    "truncated",  # a packed file is cut short
    "damaged",  # a file fails its checksum, or cannot be opened or unpacked
    "unread",  # lines that look like part of a record were not understood
    "unfinished",  # the log ends inside a pause
    "dropped",  # asynchronous logging dropped messages
    "mixed",  # several JVMs wrote into each other's output
    "never-started",  # the launcher or the JVM said that it could not start
    "exited-at-once",  # the JVM exited within a second and before any collection
]


class Omission(NamedTuple):
    kind: OmissionKind
    message: Message
    """A whole sentence, which names the place."""
    place: Place | None = None
    start: float | None = None
    """With `end`, the stretch in which something may be missing. None is an open end."""
    end: float | None = None
    pause_kind: str | None = None
    """Of the pause inside which the log ends."""

    def touches(self, start: float, end: float) -> bool:
        return (self.start is None or self.start < end) and (self.end is None or self.end > start)
