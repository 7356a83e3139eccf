"""A command line word by word, as `Flags` no longer has it: in order, with repeats and with malformed words."""

import re
from dataclasses import dataclass
from typing import NamedTuple

from gcwhy.errors import UsageError
from gcwhy.hotspot.flags import COLLECTORS, CommandLine, Flags, parse_size
from gcwhy.hotspot.releases import RELEASES
from gcwhy.hotspot.validation import lacks_option
from gcwhy.messages import Message

_PRIVATE = ("-D", "-javaagent", "-agent", "-Xrun")


class Word(NamedTuple):
    text: str
    flags: Flags
    error: Message | None = None

    @property
    def name(self) -> str | None:
        """The -XX flag that it sets; for a shorthand such as -Xmn, the first."""
        return next(iter(self.flags.values), None)


@dataclass(frozen=True)
class Line:
    words: tuple[Word, ...]
    flags: Flags
    """Those of the well-formed words."""
    command: CommandLine

    @classmethod
    def of(cls, command: CommandLine) -> Line:
        words = tuple(filter(None, map(_word, command.options)))
        return cls(words, Flags.of_words(word.text for word in words if not word.error), command)

    @property
    def names_collector(self) -> bool:
        return any(self.flags.on(name) for name in COLLECTORS)


def _word(text: str) -> Word | None:
    """None for what may hold a secret. Of a property that some release refuses, the name is kept."""
    if text.startswith(_PRIVATE):
        return Word(text.partition("=")[0], Flags()) if lacks_option(RELEASES[-1], text) else None
    if re.match(r"-Xss", text) and parse_size(text[4:]) is None:
        return Word(text, Flags(), Message("flags.bad_size", flag=text))
    try:
        return Word(text, Flags.of_words([text]))
    except UsageError as error:
        return Word(text, Flags(), error.message)
