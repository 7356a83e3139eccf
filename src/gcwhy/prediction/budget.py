"""How large `tune` and `trial` may make the heap."""

from math import inf
from typing import NamedTuple

from gcwhy.errors import UsageError
from gcwhy.hotspot.collectors import G1
from gcwhy.hotspot.sizing import HEAP_ALIGNMENT, align_down
from gcwhy.messages import Message
from gcwhy.model import Run
from gcwhy.options import size_given
from gcwhy.prediction.footprint import overhead_of
from gcwhy.prediction.settings import COMPRESSED_LIMIT
from gcwhy.units import G, M

Size = int | str | None
_LEAST = 8 * M


class Budget(NamedTuple):
    max_heap: int | None
    memory_limit: int | None

    @classmethod
    def parse(cls, max_heap: Size, memory_limit: Size) -> Budget:
        if max_heap is not None and memory_limit is not None:
            raise UsageError(Message("tune.two_budgets"))
        return cls(_size(max_heap, "--max-heap"), _size(memory_limit, "--memory-limit"))

    def heap(self, run: Run, current: int) -> int:
        """The largest heap allowed. Without a budget that is the current one."""
        if self.memory_limit:
            allowed = _within(run, self.memory_limit)
            if allowed < _LEAST:
                raise UsageError(Message("tune.no_room", limit=self.memory_limit, rest=overhead_of(run).high))
        else:
            allowed = align_down(self.max_heap, HEAP_ALIGNMENT) if self.max_heap else current
        return int(min(allowed, _compressed_ceiling(current)))


def ceiling(run: Run, current: int) -> float:
    """How far a heap may be suggested to grow unasked: within the machine, and with references that stay compressed."""
    memory = run.setup.memory_bytes
    return min(_within(run, memory) if memory else inf, _compressed_ceiling(current))


def _within(run: Run, limit: int) -> int:
    """With the tables of the costliest collector, so that the heap fits under any."""
    return overhead_of(run).heap_within(G1, limit)


def _compressed_ceiling(current: int) -> float:
    return max(COMPRESSED_LIMIT - G, current) if 0 < current < COMPRESSED_LIMIT else inf


def _size(size: Size, option: str) -> int | None:
    if (parsed := size_given(size)) is not None and parsed < _LEAST:
        raise UsageError(Message("tune.bad_budget", option=option, size=size))
    return parsed
