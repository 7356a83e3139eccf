"""The one console that every verb prints to."""

import re
from collections.abc import Iterable

from rich.console import Console, ConsoleOptions, RenderableType
from rich.segment import Segment

# C0 and C1 controls but tab and newline, and the marks that reorder text.
_CONTROLS = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")
MAX_WIDTH = 110


def printable(text: str) -> str:
    return _CONTROLS.sub("\ufffd", text)


class _TextConsole(Console):
    def render(self, renderable: RenderableType, options: ConsoleOptions | None = None) -> Iterable[Segment]:
        for segment in super().render(renderable, options):
            yield segment if segment.control else segment._replace(text=printable(segment.text))


def console(*, stderr: bool = False) -> Console:
    """Text from logs and programs stays text here: no markup, no emoji codes and no control codes."""
    made = _TextConsole(stderr=stderr, markup=False, emoji=False, highlight=False)
    made.width = min(made.width, MAX_WIDTH)
    return made
