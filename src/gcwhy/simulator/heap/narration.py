"""Turns what happens on a heap into steps: allocations, output and collections, each with its reasons."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from typing import Protocol

from gcwhy.hotspot.policy.shared import Decision
from gcwhy.messages import Message
from gcwhy.simulator.heap.generations import UNUSED, Generations
from gcwhy.simulator.heap.journal import Journal
from gcwhy.simulator.heap.reachability import Lives, ObjectNames
from gcwhy.simulator.heap.records import Collection, HeapState, Move, Output, Step, Tenuring
from gcwhy.simulator.heap.spaces import Group, HeapObject, Space
from gcwhy.simulator.heap.tracing import Marking, ReferenceFates, Tracer
from gcwhy.units import K, format_bytes, format_k

NOTABLE = 4 * K  # from this size an object is named after its caller and may get a step of its own
_PRINTS_SHOWN, _ALLOCATIONS_SHOWN, _COLLECTIONS_EXPLAINED = 100, 300, 20
# Telling garbage from live objects takes a marking. These bound its work for one step, and for all of them.
_LOOK, _ALL_LOOKS = 20_000, 300_000


class Mutator(ObjectNames, Protocol):
    """The program, as the heap sees it."""

    def roots(self) -> Iterable[HeapObject]: ...

    def where(self) -> tuple[str | None, int | None, str | None]:
        """The file, the line and the thread."""

    def seconds(self) -> float:
        """Time spent so far, besides allocating."""

    def collected(self, fates: ReferenceFates, objects: int) -> None:
        """Told of each collection and of how many objects it visited."""


@dataclass
class OpenPause:
    """A collection under way. See `Collection` for the fields."""

    kind: str
    cause: str | None
    start_s: float
    before: HeapState
    reasons: list[Message]
    duration_s: float = 0.00001
    outcome: str = "done"
    phase: str | None = None
    cycle: str | None = None
    nesting: str | None = None
    precedes_full: bool = False
    moves: list[Move] = field(default_factory=list)
    effects: list[Message] = field(default_factory=list)
    tenuring: Tenuring | None = None
    collected: HeapState | None = None


class Narrator:
    def __init__(self, spaces: Generations, mutator: Mutator) -> None:
        self._spaces, self._mutator = spaces, mutator
        self.journal = Journal()
        self.notes: list[Message] = []  # what the reader should know of this run as a whole
        self.reasons: list[Message] = []  # for the next step
        self._lives = Lives(mutator)
        self._outside_eden: list[Move] = []  # allocations that no step has shown yet
        self._shown: set[tuple[Group, Space, bool]] = set()
        self._looked = 0

    def because(self, reason: Message) -> None:
        self.reasons.append(reason)

    def decide(self, decision: Decision[bool], *, told: bool | None = None) -> bool:
        """The decision's outcome. Its reason is kept, or with `told` only where the outcome equals that."""
        if told is None or told == decision.value:
            self.because(decision.reason)
        return decision.value

    def take_reasons(self) -> list[Message]:
        reasons, self.reasons = self.reasons, []
        return reasons

    def note(self, note: Message) -> None:
        if note not in self.notes:
            self.notes.append(note)

    def close_call(self, margin: int) -> Message:
        """For a decision that a few more or fewer bytes would have turned."""
        self.note(Message("heap.note.close"))
        return Message("heap.close", margin=sized(abs(margin)))

    def placed(self, item: HeapObject, space: Space, *, after_collection: bool) -> None:
        """A loop's first large object gets a step. Its later ones are shown together, before the next collection."""
        group = item.group
        if space is not self._spaces.eden:
            move = Move(group.origin, item.count, item.size, None, self._spaces.name(space), "allocated")
            last = self._outside_eden[-1] if self._outside_eden else None
            if last and (last.origin, last.target) == (move.origin, move.target):
                self._outside_eden[-1] = replace(last, count=last.count + move.count, bytes=last.bytes + move.bytes)
            else:
                self._outside_eden.append(move)
            self._watch([item])
        occasion = (group, space, after_collection)
        notable = item.size >= NOTABLE and group.origin.role == "program" and len(self._shown) < _ALLOCATIONS_SHOWN
        if notable and occasion not in self._shown:
            self._shown.add(occasion)
            self._show_allocations(self.reasons, item)
        self.reasons.clear()

    def print(self, output: Output) -> None:
        """Each of the first lines is a step; later ones are shown together, before the next step."""
        self.journal.add_output(output)
        if len(self.journal.transcript) < _PRINTS_SHOWN and output.text.endswith("\n"):
            self.catch_up()

    def catch_up(self) -> None:
        self._show_allocations(())
        if text := self.journal.unshown_output():
            self._add(Step("output", None, Message("heap.step.output"), self._view(), output=text))

    def step(self, kind: str, title: Message, reasons: Sequence[Message] = (), moves: Sequence[Move] = ()) -> None:
        self.catch_up()
        self._add(Step(kind, None, title, self._view(), tuple(reasons), tuple(moves)))

    def explain_lives(self, pause: OpenPause, tracer: Tracer, survivors: Iterable[Group]) -> None:
        """`survivors` are the origins of what the collection kept, the largest first."""
        if len(self.journal.events) >= _COLLECTIONS_EXPLAINED:
            self._lives.forget()
            return
        fates = tracer.fates
        nepotism = pause.kind == "young" and not (fates.kept_soft or fates.finalizable) and pause.before.old.used > 0
        pause.effects += self._lives.why_dead(tracer)
        pause.effects += self._lives.why_alive(filter(_is_own, survivors), nepotism=nepotism)

    def what_fills_the_heap(self) -> list[Message]:
        spaces = set(self._spaces.by_index.values())
        sizes: dict[Group, int] = {}
        for space in sorted(spaces, key=lambda space: space.index):
            for (group, _), (_, size) in space.contents.items():
                sizes[group] = sizes.get(group, 0) + size
        least = sum(sizes.values()) // 5
        largest = [group for group in largest_first(sizes) if group.origin.role == "program" and sizes[group] > least]
        return list(self._lives.why_alive(largest, again=True))

    def collection(self, pause: OpenPause, after: HeapState) -> None:
        before = pause.before
        freed, promoted = before.used - after.used, after.old.used - before.old.used
        moves, effects = pause.moves, pause.effects
        if pause.kind == "young" and pause.outcome == "done":
            moves, effects = _with_unfilled(pause), [*_young_sum(pause, after), *effects]
        file, line, _ = self._mutator.where()
        event = Collection(
            *(pause.kind, pause.cause, line, before.used, after.used, after.young_used, after.old.used),
            promoted_bytes=promoted,
            freed_bytes=freed,
            text=paragraph([*pause.reasons, *effects]),
            outcome=pause.outcome,
            phase=pause.phase,
            file=file,
            start_s=pause.start_s,
            estimated_duration_s=pause.duration_s,
            tenuring=pause.tenuring,
            moves=tuple(moves),
            reasons=tuple(pause.reasons),
            effects=tuple(effects),
            before=before,
            collected=pause.collected or after,
            after=after,
            cycle=pause.cycle,
            nesting=pause.nesting,
            precedes_full=pause.precedes_full,
        )
        title = Message(f"heap.step.{pause.kind}", cause=pause.cause, before=before.used, after=after.used)
        index = len(self.journal.events)
        self.journal.add_collection(event)
        self._add(Step("collect", line, title, self._view(), event.reasons, event.moves, event.effects, index))

    def _add(self, step: Step) -> None:
        file, line, thread = self._mutator.where()
        if step.line is not None and step.moves and step.kind == "allocate":
            file, line = step.file or file, step.line
        self.journal.add_step(replace(step, file=file, line=line, thread=thread))

    def _watch(self, items: Iterable[HeapObject]) -> None:
        if len(self.journal.events) < _COLLECTIONS_EXPLAINED:
            for item in items:
                self._lives.watch(item)

    def _view(self, newest: HeapObject | None = None) -> HeapState:
        """With the objects by origin, and while that is cheap, with how many of them the program can still reach."""
        if self._looked < _ALL_LOOKS:
            marking = Marking(lambda _: False)
            marking.trace([*self._mutator.roots(), *filter(None, [newest])], _LOOK)
            if marking.work <= _LOOK:
                marking.process_soft_references()
                self._spaces.note_reachable(marking.live)
            self._looked += marking.work + _LOOK // 50
        return self._spaces.state(blocks=True)

    def _show_allocations(self, reasons: Sequence[Message], newest: HeapObject | None = None) -> None:
        self._watch(group.sample for group in self._spaces.unsettled if group.sample)
        moves = [*self._spaces.settle(), *self._outside_eden]
        self._outside_eden.clear()
        if own := _merged(move for move in moves if move.origin.role == "program"):
            count, size = sum(move.count for move in own), sum(move.bytes for move in own)
            title, origin = Message("heap.step.allocate", count=count, size=sized(size)), max(own, key=_bytes).origin
            self._add(Step("allocate", origin.line, title, self._view(newest), tuple(reasons), own, file=origin.file))


def _bytes(move: Move) -> int:
    return move.bytes


def _is_own(group: Group) -> bool:
    return group.origin.role == "program" and group.origin.line is not None


def largest_first(sizes: dict[Group, int]) -> list[Group]:
    return sorted(sizes, key=lambda group: -sizes[group])


def _merged(moves: Iterable[Move]) -> tuple[Move, ...]:
    """One for each origin and space, in the order in which the program first made them."""
    merged: dict[tuple[int, str | None], Move] = {}
    for move in moves:
        if same := merged.get(key := (move.origin.id, move.target)):
            move = replace(move, count=move.count + same.count, bytes=move.bytes + same.bytes)
        merged[key] = move
    return tuple(merged.values())


def _with_unfilled(pause: OpenPause) -> list[Move]:
    """The buffers' empty tails are freed with the garbage. Without their row, the rows would not add up."""
    objects = sum(move.bytes for move in pause.moves if move.source not in ("old", "humongous"))
    unfilled = pause.before.young_used - objects
    return [*pause.moves, Move(UNUSED["eden"], 0, unfilled, "eden", None, "freed")] if unfilled > 0 else pause.moves


def _young_sum(pause: OpenPause, after: HeapState) -> list[Message]:
    young, promoted = pause.before.young_used, after.old.used - pause.before.old.used
    if young < K:
        return []
    freed = young - after.young_used - promoted
    numbers = {"young": young, "survived": after.young_used, "promoted": promoted}
    if freed < 0:
        return [Message("heap.young_grew", **numbers, more=-freed)]
    sentences = [Message("heap.young_sum", **numbers, freed=freed)]
    tails = after.young_used + promoted - sum(move.bytes for move in pause.moves if move.target)
    return [*sentences, Message("heap.copy_tails", size=tails)] if tails >= K else sentences


def sized(size: int) -> str:
    """In K, as a log has it, unless that would be 0K."""
    return format_k(size) if size >= K else format_bytes(size)


def paragraph(sentences: Sequence[Message]) -> Message:
    text = sentences[0]
    for sentence in sentences[1:]:
        text = Message("heap.then", first=text, second=sentence)
    return text
