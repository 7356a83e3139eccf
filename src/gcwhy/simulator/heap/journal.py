"""Keeps what happens on the heap: every collection, the program's output, and a bounded list of steps."""

from collections import deque
from dataclasses import replace

from gcwhy.errors import LimitError
from gcwhy.messages import Message
from gcwhy.simulator.heap.records import Collection, Output, Step

FIRST_STEPS, LAST_STEPS = 240, 60
_SHOWN_TEXT = 2000
MAX_COLLECTIONS = 20_000
MAX_OUTPUT = 20_000_000  # characters


class LimitReached(LimitError):
    """Stops the program. What it did so far is kept."""


class Journal:
    def __init__(self) -> None:
        self.max_collections = MAX_COLLECTIONS
        self.events: list[Collection] = []
        self.transcript: list[Collection | Output] = []
        self._first: list[Step] = []
        self._last: deque[Step] = deque(maxlen=LAST_STEPS)
        self._unshown_output: list[str] = []
        self._folded = self._printed = 0
        self._last_folded: Step | None = None

    def add_collection(self, collection: Collection) -> None:
        self.events.append(collection)
        self.transcript.append(collection)

    def check_limit(self) -> None:
        if len(self.events) >= self.max_collections:
            raise LimitReached(Message("heap.limit.collections", limit=self.max_collections))

    def add_output(self, output: Output) -> None:
        self._printed += len(output.text) + 20
        if self._printed > MAX_OUTPUT:
            raise LimitReached(Message("heap.limit.output", limit=MAX_OUTPUT))
        self.transcript.append(output)
        self._unshown_output.append(output.text)

    def unshown_output(self) -> str:
        text = "".join(self._unshown_output)
        self._unshown_output.clear()
        return text if len(text) < 2 * _SHOWN_TEXT else f"{text[:_SHOWN_TEXT]}\n…\n{text[-_SHOWN_TEXT:]}"

    def add_step(self, step: Step) -> None:
        if len(self._first) < FIRST_STEPS:
            self._first.append(step)
            return
        if len(self._last) == LAST_STEPS:
            self._folded += 1
            self._last_folded = self._last[0]
        self._last.append(step)

    @property
    def steps(self) -> tuple[Step, ...]:
        if self._last_folded is None:
            return (*self._first, *self._last)
        title = Message("heap.step.fold", steps=self._folded, collections=self._unshown())
        return (*self._first, fold(self._last_folded, title), *self._last)

    def _unshown(self) -> int:
        return len(self.events) - sum(step.kind == "collect" for step in (*self._first, *self._last))


def fold(last: Step, title: Message) -> Step:
    """Stands for the steps up to and including `last`."""
    return replace(last, kind="fold", title=title, reasons=(), moves=(), effects=(), event=None, output=None)
