"""A simulation in the terminal: line by line, what was allocated and where, and each collection with its reasons."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from rich.cells import cell_len, set_cell_size
from rich.console import Console
from rich.text import Text

from gcwhy.messages import Message, say
from gcwhy.render.wrapping import hanging
from gcwhy.simulator.heap.base import sized
from gcwhy.simulator.heap.journal import fold
from gcwhy.simulator.heap.records import HeapState, Move, Origin, SpaceState, Step
from gcwhy.simulator.result import Simulation
from gcwhy.units import K, format_k

_GUTTER = 6
_FIRST_COLLECTIONS, _LAST_COLLECTIONS = 8, 4
_MOST_MOVES, _MOST_LINES = 10, 12
_BAR = 36
_FILLS = {"program": ("█", "cyan"), "jvm": ("▓", "magenta"), "unused": ("░", "magenta")}
_TITLE_STYLES = {"collect": "bold yellow", "error": "bold red", "fold": "dim"}


def describe(move: Move) -> Message:
    """Where the objects went, and why."""
    place = Message(f"simulate.space.{move.target or 'eden'}")
    return Message(f"simulate.move.{move.why}", space=place, age=move.age)


def print_trace(simulation: Simulation, console: Console, *, everything: bool = False) -> None:
    page = _Page(console, simulation.source.split("\n"))
    title = say("simulate.title", file=simulation.file_name, jdk=simulation.jdk, collector=simulation.collector.title())
    page.wrap(" ".join((title, *simulation.flags)), "bold", indent=0)
    for note in simulation.notes:
        page.wrap(str(note), "dim", indent=0)
    page.add(Text())
    for step in _joined(simulation.steps if everything else _folded(simulation)):
        page.step(step)
    page.add(Text.assemble(" " * _GUTTER, *_legend()))
    console.print(Text("\n").join(page.lines), soft_wrap=True)


def _folded(simulation: Simulation) -> Sequence[Step]:
    steps, total = simulation.steps, len(simulation.events)
    if total <= _FIRST_COLLECTIONS + _LAST_COLLECTIONS + 2:
        return steps
    collects = [index for index, step in enumerate(steps) if step.kind == "collect"]
    if len(collects) <= _FIRST_COLLECTIONS + _LAST_COLLECTIONS:
        return steps
    start, end = collects[_FIRST_COLLECTIONS - 1] + 1, collects[-_LAST_COLLECTIONS]
    hidden = simulation.events[(steps[start - 1].event or 0) + 1 : steps[end].event]
    counts = {kind: sum(event.kind == kind for event in hidden) for kind in ("young", "full")}
    return [*steps[:start], fold(steps[end - 1], Message("simulate.step.folded", **counts)), *steps[end:]]


def _joined(steps: Sequence[Step]) -> list[Step]:
    """The heap shows a loop's first object and then the rest; here they make one row."""
    joined: list[Step] = []
    for step in steps:
        last = joined[-1] if joined else None
        if last and last.kind == step.kind == "allocate" and last.moves and step.moves and not last.reasons:
            rows = {(move.origin, move.target): move for move in last.moves}
            for move in step.moves:
                if same := rows.get(key := (move.origin, move.target)):
                    move = replace(move, count=move.count + same.count, bytes=move.bytes + same.bytes)
                rows[key] = move
            step = replace(step, moves=tuple(rows.values()))
            joined.pop()
        joined.append(step)
    return joined


def _legend() -> Iterator[tuple[str, str]]:
    for role, fill in _FILLS.items():
        yield fill
        yield f" {say(f'simulate.legend.{role}')}  ", "dim"


def _name(origin: Origin, count: int) -> str:
    name = "  ".join(str(part) for part in (origin.name, origin.type) if part)
    return f"{name} ×{count:,}" if count > 1 and origin.role == "program" else name


class _Page:
    def __init__(self, console: Console, source: list[str]) -> None:
        self._console, self._source = console, source
        self.lines: list[Text] = []
        self._line: int | None = None

    def add(self, text: Text) -> None:
        if text or (self.lines and self.lines[-1]):
            self.lines.append(text)

    def wrap(self, text: str, style: str = "", indent: int = _GUTTER) -> None:
        for line in hanging(text, self._console.width, " " * indent):
            self.add(Text(line, style))

    def step(self, step: Step) -> None:
        if step.kind == "allocate" and step.moves:
            self._allocations(step)
            return
        if step.kind != "fold":
            self._at(step.line)
        if step.output is not None:
            self._output(step.output)
            return
        self.add(Text())
        number = "" if step.event is None else f"#{step.event + 1} "
        self.wrap(f"{number}{step.title}", _TITLE_STYLES.get(step.kind, "bold"))
        for reason in step.reasons:
            self.wrap(str(reason))
        self._moves(step.moves)
        for effect in step.effects:
            self.wrap(str(effect))
        if step.kind in ("start", "collect", "exit"):
            self._bars(step.heap)
        self.add(Text())

    def _at(self, line: int | None) -> None:
        if line and line != self._line:
            code = Text(self._source[line - 1].strip().expandtabs(4), "bold")
            code.truncate(self._console.width - _GUTTER, overflow="ellipsis")
            self.add(Text(f"{line:>{_GUTTER - 2}}  ", "dim") + code)
        self._line = line

    def _allocations(self, step: Step) -> None:
        total = sum(move.bytes for move in step.moves)
        for move in step.moves:
            # The JDK's own small objects have no line, and are shown only where they matter.
            if move.origin.line or move.bytes >= max(4 * K, total // 20):
                self._at(move.origin.line or self._line)
                self._moves([move])
        for reason in step.reasons:
            self.wrap(str(reason), indent=_GUTTER + 2)

    def _output(self, text: str) -> None:
        lines = text.removesuffix("\n").split("\n")
        if len(lines) > _MOST_LINES:
            lines[_MOST_LINES - 4 : -3] = ["…"]
        for line in lines:
            self.add(Text(" " * (_GUTTER + 2) + "> ", "dim") + Text(line.expandtabs(4), "green"))

    def _moves(self, moves: Sequence[Move]) -> None:
        moves = [move for move in moves if move.origin.line or move.bytes >= K]
        largest = sorted(moves, key=lambda move: -move.bytes)[:_MOST_MOVES]
        for move in (move for move in moves if move in largest):
            name = _name(move.origin, move.count)
            name = set_cell_size(name, max(28, cell_len(name)))
            style = "" if move.origin.role == "program" else "dim"
            self.add(Text(f"{' ' * (_GUTTER + 2)}{name} {sized(move.bytes):>8}  {describe(move)}", style))
        if len(moves) > len(largest):
            self.wrap(say("simulate.more_moves", count=len(moves) - len(largest)), "dim", _GUTTER + 2)

    def _bars(self, heap: HeapState) -> None:
        width = max(len(format_k(space.capacity)) for space in heap.spaces)
        for space in heap.spaces:
            figures = f" {format_k(space.used):>{width}} / {format_k(space.capacity)}"
            self.add(Text.assemble(f"{' ' * (_GUTTER + 2)}{space.name:5}", *_bar(space), figures))


def _bar(space: SpaceState) -> Iterator[tuple[str, str]]:
    drawn = total = 0
    for role, (character, style) in _FILLS.items():
        total += sum(block.bytes for block in space.blocks if block.origin.role == role)
        cells = max(round(_BAR * total / space.capacity), min(total, 1)) - drawn
        drawn += cells
        yield character * cells, style
    yield "·" * (_BAR - drawn), "dim"
