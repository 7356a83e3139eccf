"""What an explanation holds. Renderers need nothing else."""

from dataclasses import dataclass
from typing import Literal

from gcwhy.messages import Message, say

Tone = Literal["normal", "notable", "trouble"]
Verdict = Literal["yes", "perhaps", "no", "unknown"]


@dataclass(frozen=True)
class LogField:
    """`text[start:end]` of its line, and what it means."""

    start: int
    end: int
    meaning: Message


@dataclass(frozen=True)
class LogLine:
    """A line of the log, with secrets redacted. Its fields are in order and do not overlap."""

    text: str
    fields: tuple[LogField, ...] = ()
    prefix: int = 0
    """How much of the text only repeats the stamps and tags of the record's main line."""


@dataclass(frozen=True)
class Reason:
    """`inferred` is false where the log, with HotSpot's fixed rules, proves it."""

    text: Message
    inferred: bool = False
    scope: Literal["event", "cause", "run"] = "event"
    """What it holds for: this collection alone, any with the same cause, or the whole run."""

    def __str__(self) -> str:
        return say("explain.inferred", text=self.text) if self.inferred else str(self.text)


def proven_if(sure: object, key: str, /, **arguments: object) -> Reason:
    return Reason(Message(f"reasons.{key}", **arguments), inferred=not sure)


def proven(key: str, /, **arguments: object) -> Reason:
    return proven_if(True, key, **arguments)


def inferred(key: str, /, **arguments: object) -> Reason:
    return proven_if(False, key, **arguments)


def general(key: str) -> Reason:
    return Reason(Message(f"reasons.{key}"), scope="run")


@dataclass(frozen=True)
class Explanation:
    """One pause, concurrent cycle or heap printout."""

    title: Message
    tone: Tone = "normal"
    lines: tuple[LogLine, ...] = ()
    """Empty where the log's text was not kept."""
    arithmetic: tuple[Message, ...] = ()
    reasons: tuple[Reason, ...] = ()
    background: tuple[Message, ...] = ()
    """What holds for other records of the run too, such as how the capacities add up."""
    where: tuple[Message, ...] = ()
    """Its line and time."""
    event: int | None = None
    """Its place among the collections of all the runs, from 1."""
    chosen: Message | None = None
    """Why it was picked from a long log."""

    @property
    def text(self) -> str:
        """All but the fields, a sentence or two to a line."""
        return "\n".join(map(str, (*self.reasons, *self.arithmetic, *self.background)))


@dataclass(frozen=True)
class CauseCount:
    """The collections of one kind and cause."""

    name: Message
    count: int
    longest_s: float | None
    meaning: Message


@dataclass(frozen=True)
class Answer:
    """Whether GC held the application up just before a moment."""

    verdict: Verdict
    start: float
    end: float
    stopped_s: float | None
    stalled_s: float
    """The most that any one thread waited for memory."""
    text: tuple[Message, ...]


@dataclass(frozen=True)
class RunExplanation:
    number: int
    title: Message
    explanations: tuple[Explanation, ...] = ()
    tallies: tuple[CauseCount, ...] = ()
    """Given where only some collections are explained."""
    answer: Answer | None = None
    omissions: tuple[Message, ...] = ()
    """What the log lacks: the first omission of each kind."""


@dataclass(frozen=True)
class Explained:
    runs: tuple[RunExplanation, ...]
    event_count: int
    """Of all the runs, explained or not."""
