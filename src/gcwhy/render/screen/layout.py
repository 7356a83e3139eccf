"""Lines of styled text, aligned by terminal cells so that Chinese lines up too."""

from collections.abc import Iterable, Sequence

from rich.cells import cell_len, set_cell_size
from rich.text import Text

from gcwhy.render.terminal import console
from gcwhy.render.wrapping import hanging

Cell = str | tuple[str, str]
"""Text, or text and its style."""


def prose(text: object, width: int, lead: str = "", style: str = "") -> list[Text]:
    return [Text(line, style) for line in hanging(str(text), width, lead)]


def shortened(text: str, width: int) -> str:
    return text if cell_len(text) <= width else set_cell_size(text, max(width - 1, 0)) + "…"


def columns(rows: Sequence[Sequence[Cell]], align: str, width: int, *, gap: int = 2, elastic: int = 0) -> list[Text]:
    """`align` has `<` or `>` for each column. The `elastic` one is cut where the rows are too wide."""
    cells = [[cell if isinstance(cell, tuple) else (cell, "") for cell in row] for row in rows]
    widths = [max(cell_len(row[index][0]) for row in cells) for index in range(len(align))]
    excess = sum(widths) + gap * (len(align) - 1) - width
    widths[elastic] = max(widths[elastic] - max(excess, 0), min(widths[elastic], 8))
    lines = []
    for row in cells:
        line = Text()
        for (text, style), side, size in zip(row, align, widths, strict=True):
            text = shortened(text, size)
            padding = " " * (size - cell_len(text))
            line.append(text + padding if side == "<" else padding + text, style).append(" " * gap)
        line.rstrip()
        lines.append(line)
    return lines


def show(blocks: Iterable[Sequence[Text]]) -> None:
    """Prints the blocks with an empty line between them. A long command is left whole, so that it can be copied."""
    console().print(Text("\n\n").join(Text("\n").join(block) for block in blocks if block), soft_wrap=True)
