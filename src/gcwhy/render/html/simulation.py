"""The heap stepper: a simulation's source beside its heap, one step at a time."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from gcwhy.render.html.page import base_name, render
from gcwhy.render.screen.trace import describe
from gcwhy.simulator.heap.records import Block, Move, SpaceState, Step
from gcwhy.simulator.jvm_log import event_text
from gcwhy.simulator.result import Simulation

_TOKENS = re.compile(
    r"""(?P<comment>//.*|/\*(?s:.*?)\*/)
    |(?P<string>"{3}(?s:.*?)"{3}|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*')
    |\b(?P<literal>\d[\w.]*|null|true|false)\b
    |\b(?P<keyword>boolean|break|byte|case|catch|char|class|continue|do|double|else|extends|final|finally|float|for|if
        |implements|import|int|long|new|package|private|protected|public|return|short|static|switch|this|throws?|try
        |var|void|while)\b""",
    re.VERBOSE,
)
_COLOURS = ("blue", "orange", "green", "purple", "teal", "red")
# More named blocks than this would not fit in a space's box.
_MOST_BLOCKS = 9


class DrawnBlock(NamedTuple):
    """A block as it is drawn. `arrived` is why it came to this space in this step, if it did."""

    block: Block
    arrived: str | None = None


class DrawnSpace(NamedTuple):
    """A space as it is drawn. `rest` are the blocks that are too many to name."""

    space: SpaceState
    pieces: list[DrawnBlock]
    rest: list[Block]


def _highlighted(source: str) -> list[list[tuple[str | None, str]]]:
    """Each line as its stretches of text, with their token kinds."""
    lines: list[list[tuple[str | None, str]]] = [[]]

    def add(kind: str | None, text: str) -> None:
        first, *others = text.split("\n")
        lines[-1].append((kind, first))
        lines.extend([(kind, other)] for other in others)

    source, done = source.replace("\r", "").expandtabs(4).rstrip(), 0
    for token in _TOKENS.finditer(source):
        add(None, source[done : token.start()])
        add(token.lastgroup, token[0])
        done = token.end()
    add(None, source[done:])
    return lines


def _tank(space: SpaceState, moves: Sequence[Move]) -> DrawnSpace:
    # A young collection copies to "to", which then takes the name "from".
    names = ("from", "to") if space.name == "from" else (space.name,)
    arrivals = {move.origin.id: move.why for move in moves if move.target in names and move.source != move.target}
    blocks = [block for block in space.blocks if block.bytes]
    ranked = sorted(blocks, key=lambda block: (block.origin.role != "program", -block.bytes))
    rest = ranked[_MOST_BLOCKS - 1 :] if len(blocks) > _MOST_BLOCKS else []
    named = [DrawnBlock(block, arrivals.get(block.origin.id)) for block in blocks if block not in rest]
    return DrawnSpace(space, named, rest)


def _tanks(step: Step) -> Iterator[DrawnSpace]:
    """The survivors stay where they are in memory, and swap names."""
    heap = step.heap
    survivors = sorted((heap.from_space, heap.to_space), key=lambda space: space.address)
    return (_tank(space, step.moves) for space in (heap.eden, *survivors, heap.old))


def _colours(simulation: Simulation) -> dict[int, str]:
    blocks = (block for step in simulation.steps for space in step.heap.spaces for block in space.blocks)
    origins = dict.fromkeys(block.origin.id for block in blocks if block.origin.role == "program")
    return {origin: _COLOURS[index % len(_COLOURS)] for index, origin in enumerate(origins)}


def simulation_page(simulation: Simulation) -> str:
    return render(
        "simulation.html",
        styles=["static/simulation.css"],
        scripts=["static/simulation.js"],
        simulation=simulation,
        subject=base_name(simulation.file_name),
        source=_highlighted(simulation.source),
        colours=_colours(simulation),
        tanks=_tanks,
        describe=describe,
        event_text=event_text,
    )
