"""What an explanation holds. Renderers need nothing else."""

from dataclasses import dataclass
from typing import Literal

from gcwhy.messages import Message, say

Tone = Literal["normal", "notable", "trouble"]


@dataclass(frozen=True)
class Field:
    """`text[start:end]` of its line, and what it means."""

    start: int
    end: int
    meaning: Message


@dataclass(frozen=True)
class Line:
    """A line of the log, with secrets redacted. Its fields are in order and do not overlap."""

    text: str
    fields: tuple[Field, ...] = ()


@dataclass(frozen=True)
class Reason:
    """`inferred` is false where the log, with HotSpot's fixed rules, proves it."""

    text: Message
    inferred: bool = False

    def __str__(self) -> str:
        return say("explain.inferred", text=self.text) if self.inferred else str(self.text)


@dataclass(frozen=True)
class Explanation:
    """One pause, concurrent cycle or heap printout."""

    title: Message
    tone: Tone = "normal"
    lines: tuple[Line, ...] = ()
    """Empty where the log's text was not kept."""
    arithmetic: tuple[Message, ...] = ()
    reasons: tuple[Reason, ...] = ()

    @property
    def text(self) -> str:
        """The reasons and the arithmetic, a sentence or two to a line."""
        return "\n".join(map(str, (*self.reasons, *self.arithmetic)))
