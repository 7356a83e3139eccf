"""A simulation in the terminal: line by line, what was allocated and where, and each collection with its reasons."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from rich.cells import cell_len, set_cell_size
from rich.console import Console
from rich.text import Text

from gcwhy.hotspot.collectors import traits
from gcwhy.messages import Message, say
from gcwhy.render.wrapping import hanging
from gcwhy.simulator.heap.journal import fold
from gcwhy.simulator.heap.narration import sized
from gcwhy.simulator.heap.records import HeapState, Move, Origin, SpaceState, Step
from gcwhy.simulator.result import Simulation
from gcwhy.units import K, format_k

_GUTTER = 6
_FIRST_COLLECTIONS, _LAST_COLLECTIONS = 8, 4
_MOST_MOVES, _MOST_LINES = 10, 12
_BAR = 36
_FILLS = {"program": ("█", "cyan"), "jvm": ("▓", "magenta"), "unused": ("░", "magenta")}
_MOST_REGIONS = 128  # more are not drawn one by one
_REGIONS = {"eden": ("E", "green"), "survivor": ("S", "yellow"), "old": ("O", "blue"), "archive": ("O", "blue")}
_REGIONS |= {"humongous": ("H", "red"), "continues": ("h", "red"), "free": ("·", "dim")}
_TITLE_STYLES = {"concurrent": "yellow", "collect": "bold yellow", "error": "bold red", "fold": "dim"}


def describe(move: Move) -> Message:
    """Where the objects went, and why."""
    place = Message(f"simulate.space.{move.target or 'eden'}")
    return Message(f"simulate.move.{move.why}", space=place, age=move.age)


def print_trace(simulation: Simulation, console: Console, *, everything: bool = False) -> None:
    page = _Page(console, simulation)
    title = say(
        "simulate.title", file=simulation.file_name, jdk=simulation.jdk, collector=traits(simulation.collector).title
    )
    page.wrap(" ".join((title, *simulation.flags)), "bold", indent=0)
    for note in simulation.notes:
        page.wrap(str(note), "dim", indent=0)
    page.add(Text())
    for step in _joined(simulation.steps if everything else _folded(simulation)):
        page.step(step)
    page.add(Text.assemble(" " * _GUTTER, *_legend()))
    if simulation.final.regional:
        page.wrap(say("simulate.legend.regions"), "dim")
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
    others = len(hidden) - sum(counts.values())
    title = Message("simulate.step.folded_others" if others else "simulate.step.folded", **counts, others=others)
    output = "".join(step.output or "" for step in steps[start:end])
    return [*steps[:start], replace(fold(steps[end - 1], title), output=output or None), *steps[end:]]


def _joined(steps: Sequence[Step]) -> list[Step]:
    """The heap shows a loop's first object and then the rest; here they make one row."""
    joined: list[Step] = []
    for step in steps:
        last = joined[-1] if joined else None
        allocations = last and last.kind == step.kind == "allocate" and last.thread == step.thread
        if last and allocations and last.moves and step.moves and not last.reasons:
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
    def __init__(self, console: Console, simulation: Simulation) -> None:
        self._console = console
        self._sources = {name: text.split("\n") for name, text in simulation.sources.items()}
        self.lines: list[Text] = []
        self._file, self._thread = simulation.file_name, "main"
        self._line: int | None = None

    def add(self, text: Text) -> None:
        if text or (self.lines and self.lines[-1]):
            self.lines.append(text)

    def wrap(self, text: str, style: str = "", indent: int = _GUTTER) -> None:
        for line in hanging(text, self._console.width, " " * indent):
            self.add(Text(line, style))

    def step(self, step: Step) -> None:
        if step.kind != "fold" and step.line and step.thread and step.thread != self._thread:
            self._thread, self._line = step.thread, None
            self.wrap(f"[{say('simulate.thread', name=step.thread)}]", "blue", indent=0)
        if step.kind == "allocate" and step.moves:
            self._allocations(step)
            return
        if step.kind not in ("fold", "concurrent"):
            self._at(step.file, step.line)
        if step.kind == "output" and step.output:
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
        if step.output:
            self._output(step.output)
        if step.kind in ("start", "collect", "exit"):
            self._bars(step.heap)
        self.add(Text())

    def _at(self, file: str | None, line: int | None) -> None:
        if line and file and file != self._file:
            self._file, self._line = file, None
            self.wrap(f"[{file}]", "blue", indent=0)
        if line and line != self._line:
            code = Text("".join(self._sources[self._file][line - 1 : line]).strip().expandtabs(4), "bold")
            code.truncate(self._console.width - _GUTTER, overflow="ellipsis")
            self.add(Text(f"{line:>{_GUTTER - 2}}  ", "dim") + code)
        self._line = line

    def _allocations(self, step: Step) -> None:
        total = sum(move.bytes for move in step.moves)
        for move in step.moves:
            # The JDK's own small objects have no line, and are shown only where they matter.
            if move.origin.line or move.bytes >= max(4 * K, total // 20):
                self._at(move.origin.file, move.origin.line or self._line)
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
        """Small groups share a row, so that the rows add up to the totals."""
        notable = [move for move in moves if move.origin.line or move.bytes >= K]
        largest = sorted(notable, key=lambda move: -move.bytes)[:_MOST_MOVES]
        for move in moves:
            if move in largest:
                style = "" if move.origin.role == "program" else "dim"
                self._row(_name(move.origin, move.count), move.bytes, describe(move), style)
        for freed, fate in ((False, "simulate.more_kept"), (True, "simulate.move.freed")):
            rest = [move.bytes for move in moves if move not in largest and (move.target is None) == freed]
            if sum(rest) >= K:
                self._row(say("simulate.more_moves", count=len(rest)), sum(rest), Message(fate), "dim")

    def _row(self, name: str, size: int, fate: Message, style: str) -> None:
        name = set_cell_size(name, max(28, cell_len(name)))
        self.add(Text(f"{' ' * (_GUTTER + 2)}{name} {sized(size):>8}  {fate}", style))

    def _bars(self, heap: HeapState) -> None:
        """G1's spaces have no fixed sizes, so each is drawn as a share of the whole heap."""
        margin = " " * (_GUTTER + 2)
        names = max(len(space.name) for space in heap.spaces) + 1
        capacities = [heap.capacity if heap.regional else space.capacity for space in heap.spaces]
        width = max(len(format_k(capacity)) for capacity in capacities)
        for space, capacity in zip(heap.spaces, capacities, strict=True):
            figures = f" {format_k(space.used):>{width}} / {format_k(capacity)}"
            self.add(Text.assemble(f"{margin}{space.name:{names}}", *_bar(space, capacity), figures))
        regions = heap.regions if len(heap.regions) <= _MOST_REGIONS else ()
        for first in range(0, len(regions), _BAR):
            row = (_REGIONS[region.kind] for region in regions[first : first + _BAR])
            self.add(Text.assemble(f"{margin}{'' if first else 'regions':{names}}", *row))


def _bar(space: SpaceState, capacity: int) -> Iterator[tuple[str, str]]:
    drawn = total = 0
    for role, (character, style) in _FILLS.items():
        total += sum(block.bytes for block in space.blocks if block.origin.role == role)
        cells = max(round(_BAR * total / capacity), min(total, 1)) - drawn
        drawn += cells
        yield character * cells, style
    yield "·" * (_BAR - drawn), "dim"
