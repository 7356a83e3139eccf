"""The heap stepper: a simulation's source beside its heap, one step at a time."""

import math
import re
from collections import Counter
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

from gcwhy.hotspot.flags import Flags
from gcwhy.hotspot.releases import UNIFIED_LOGGING
from gcwhy.messages import say
from gcwhy.render.html.page import fragment, render
from gcwhy.render.screen.trace import describe
from gcwhy.simulator.heap.narration import sized
from gcwhy.simulator.heap.records import Block, HeapState, SpaceState, Step
from gcwhy.simulator.jvm_log import asks_for_log, event_text, jvm_log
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
_MOST_LOG_CHARACTERS = 400_000
_SURVIVORS = ("from", "to")
_TICKS = {"young": "young", "mixed": "young", "full": "full"}


class DrawnBlock(NamedTuple):
    """A block as it is drawn. `arrived` is why it came to this space in this step, if it did."""

    block: Block
    arrived: str | None = None


class DrawnSpace(NamedTuple):
    space: SpaceState
    named: list[DrawnBlock]
    rest: list[Block]
    """The blocks that are too many to name."""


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


def _drawn(space: SpaceState, step: Step) -> DrawnSpace:
    # A young collection copies to "to", which then takes the name "from".
    names = ("from", "to") if space.name == "from" else (space.name,)
    arrivals = {move.origin.id: move.why for move in step.moves if move.target in names and move.source != move.target}
    blocks = [block for block in space.blocks if block.bytes]
    ranked = sorted(blocks, key=lambda block: (block.origin.role != "program", -block.bytes))
    rest = []
    if len(blocks) > _MOST_BLOCKS:
        # The first to give way are crumbs that the program has no name for, such as a thread pool's parts.
        kept = [block for block in ranked if block.origin.name or block.bytes * 100 > space.used][: _MOST_BLOCKS - 1]
        rest = [block for block in ranked if block not in kept]
    named = [DrawnBlock(block, arrivals.get(block.origin.id)) for block in blocks if block not in rest]
    return DrawnSpace(space, named, rest)


def _spaces(step: Step) -> list[DrawnSpace]:
    """The survivors stay where they are in memory, and swap names."""
    spaces = step.heap.spaces
    survivors = iter(sorted((each for each in spaces if each.name in _SURVIVORS), key=lambda space: space.address))
    return [_drawn(next(survivors) if space.name in _SURVIVORS else space, step) for space in spaces]


def _regions(heap: HeapState) -> str:
    """Two characters for each region, which the page's script draws: its kind, and the ninths of it that are used."""
    size = heap.region_bytes or 1
    return "".join(f"{region.kind[0]}{math.ceil(9 * region.used / size)}" for region in heap.regions)


def _colours(simulation: Simulation) -> dict[int, str]:
    blocks = (block for step in simulation.steps for space in step.heap.spaces for block in space.blocks)
    origins = dict.fromkeys(block.origin.id for block in blocks if block.origin.role == "program")
    return {origin: _COLOURS[index % len(_COLOURS)] for index, origin in enumerate(origins)}


def _tick(simulation: Simulation, step: Step) -> str:
    """What a step is on the rail."""
    if step.event is None:
        return "marking" if step.kind == "concurrent" else step.kind
    return _TICKS.get(simulation.events[step.event].kind, "marking")


def _headline(simulation: Simulation) -> str:
    counts = Counter(event.kind for event in simulation.events)
    parts = [say(f"stepper.count.{kind}", count=counts[kind]) for kind in _TICKS if counts[kind]]
    return say("common.comma").join(parts) or say("stepper.no_collections")


def _last_step(simulation: Simulation) -> int:
    """Where the program ends: on the error that killed it, if one did."""
    errors = [index for index, step in enumerate(simulation.steps) if step.kind == "error"]
    return errors[-1] if errors and simulation.uncaught else len(simulation.steps) - 1


def _log(simulation: Simulation) -> str:
    """As the flags ask for it or, if they ask for none, in the usual detail."""
    if not asks_for_log(simulation):
        usual = "-Xlog:gc,gc+heap" if simulation.jdk in UNIFIED_LOGGING else "-XX:+PrintGCDetails"
        simulation = replace(simulation, jvm_flags=simulation.jvm_flags.merged(Flags.parse(usual)))
    text, half = jvm_log(simulation).strip("\n"), _MOST_LOG_CHARACTERS // 2
    if len(text) <= _MOST_LOG_CHARACTERS:
        return text
    return "\n".join([text[:half].rpartition("\n")[0], say("stepper.log_cut"), text[-half:].partition("\n")[2]])


def _context(simulation: Simulation) -> dict[str, Any]:
    return {
        "simulation": simulation,
        "headline": _headline(simulation),
        "last_step": _last_step(simulation),
        "log": _log(simulation),
        "colours": _colours(simulation),
        "ticks": [_tick(simulation, step) for step in simulation.steps],
        "spaces": _spaces,
        "regions": _regions,
        "size": lambda size: sized(size) if size else "0K",
        "describe": describe,
        "event_text": event_text,
    }


def stepper(simulation: Simulation) -> str:
    """The stepper alone, to stand beside the app's editor."""
    return fragment("stepper.html", sources=None, **_context(simulation))


def simulation_page(simulation: Simulation) -> str:
    return render(
        "simulation.html",
        None,
        styles=["static/stepper.css"],
        scripts=["static/stepper.js", "static/simulation.js"],
        subject=Path(simulation.file_name).name,
        sources={name: _highlighted(text) for name, text in simulation.sources.items()},
        **_context(simulation),
    )
