"""The one console that every verb prints to."""

from collections.abc import Iterable

from rich.console import Console, ConsoleOptions, RenderableType
from rich.segment import Segment

from gcwhy.render.text import printable

MAX_WIDTH = 110


class _TextConsole(Console):
    def on_broken_pipe(self) -> None:
        raise BrokenPipeError

    def render(self, renderable: RenderableType, options: ConsoleOptions | None = None) -> Iterable[Segment]:
        for segment in super().render(renderable, options):
            yield segment if segment.control else segment._replace(text=printable(segment.text))


def console(*, stderr: bool = False) -> Console:
    """Text from logs and programs stays text here: no markup, no emoji codes and no control codes."""
    made = _TextConsole(stderr=stderr, markup=False, emoji=False, highlight=False)
    made.width = min(made.width, MAX_WIDTH)
    return made
