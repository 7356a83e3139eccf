"""Keeps what happens on the heap: every collection, the program's output, and a bounded list of steps."""

from collections import deque
from dataclasses import replace

from gcwhy.errors import LimitError
from gcwhy.messages import Message
from gcwhy.simulator.heap.records import Collection, Output, Step

FIRST_STEPS, LAST_STEPS = 240, 60
KEPT_BETWEEN = 200  # full collections and errors among the other steps, which are folded
_SHOWN_TEXT = 20_000  # characters from each end of one step's output
MAX_COLLECTIONS = 20_000
MAX_OUTPUT = 20_000_000  # characters
MAX_PRINTS = 1_000_000  # enough for a line per object that fills 20 MB


class LimitReached(LimitError):
    """Stops the program. What it did so far is kept."""


class _Fold:
    """Steps in a row that are left out."""

    def __init__(self, first: Step) -> None:
        self.last = first
        self.steps = self.collections = 0
        self.output: list[str] = []

    def add(self, step: Step) -> None:
        self.last = step
        self.steps += 1
        if step.kind == "collect":
            self.collections += 1
        if step.output:
            self.output.append(step.output)

    def step(self) -> Step:
        title = Message("heap.step.fold", steps=self.steps, collections=self.collections)
        return replace(fold(self.last, title), output=_clipped("".join(self.output)) or None)


class Journal:
    def __init__(self) -> None:
        self.max_collections = MAX_COLLECTIONS
        self.events: list[Collection] = []
        self.transcript: list[Collection | Output] = []
        self._first: list[Step] = []
        self._between: list[Step | _Fold] = []
        self._last: deque[Step] = deque()
        self._unshown_output: list[str] = []
        self._kept = self._printed = 0

    def add_collection(self, collection: Collection) -> None:
        self.events.append(collection)
        self.transcript.append(collection)

    def check_limit(self) -> None:
        if len(self.events) >= self.max_collections:
            raise LimitReached(Message("heap.limit.collections", limit=self.max_collections))

    def add_output(self, output: Output) -> None:
        self._printed += len(output.text)
        if len(self.transcript) - len(self.events) >= MAX_PRINTS:
            raise LimitReached(Message("heap.limit.prints", limit=MAX_PRINTS))
        if self._printed > MAX_OUTPUT:
            raise LimitReached(Message("heap.limit.output", limit=MAX_OUTPUT))
        self.transcript.append(output)
        self._unshown_output.append(output.text)

    def unshown_output(self) -> str:
        text = "".join(self._unshown_output)
        self._unshown_output.clear()
        return _clipped(text)

    def add_step(self, step: Step) -> None:
        if len(self._first) < FIRST_STEPS:
            self._first.append(step)
            return
        self._last.append(step)
        if len(self._last) > LAST_STEPS:
            self._keep_or_fold(self._last.popleft())

    def _keep_or_fold(self, step: Step) -> None:
        is_full = step.event is not None and self.events[step.event].kind == "full"
        if (is_full or step.kind == "error") and self._kept < KEPT_BETWEEN:
            self._kept += 1
            self._between.append(step)
            return
        last = self._between[-1] if self._between else None
        if not isinstance(last, _Fold):
            self._between.append(last := _Fold(step))
        last.add(step)

    @property
    def steps(self) -> tuple[Step, ...]:
        between = (each.step() if isinstance(each, _Fold) else each for each in self._between)
        return (*self._first, *between, *self._last)


def fold(last: Step, title: Message) -> Step:
    """Stands for the steps up to and including `last`."""
    return replace(last, kind="fold", title=title, reasons=(), moves=(), effects=(), event=None, output=None)


def _clipped(text: str) -> str:
    return text if len(text) < 2 * _SHOWN_TEXT else f"{text[:_SHOWN_TEXT]}\n…\n{text[-_SHOWN_TEXT:]}"
