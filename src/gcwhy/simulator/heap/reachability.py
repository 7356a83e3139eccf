"""Why objects outlive a collection, or do not: their path from a GC root, or a cycle that no root reaches."""

from collections import deque
from collections.abc import Iterable, Iterator
from itertools import islice, pairwise
from typing import Protocol

from gcwhy.messages import Message
from gcwhy.simulator.heap.records import Origin
from gcwhy.simulator.heap.spaces import OUTSIDE, Group, HeapObject, children
from gcwhy.simulator.heap.tracing import Tracer

_MOST_VISITED = 4000
_MOST_EDGES = 6  # of a longer path, the middle is left out
_MOST_TOLD = 3  # per collection


class ObjectNames(Protocol):
    def named_roots(self) -> Iterable[tuple[Message, HeapObject]]: ...

    def edge(self, parent: HeapObject, child: HeapObject) -> str:
        """As Java spells it: `.next` or `[3]`."""


def label(origin: Origin) -> str | Message | None:
    return origin.name or origin.type


class Lives:
    """Follows one object of each origin, and tells of each origin once."""

    def __init__(self, names: ObjectNames) -> None:
        self._names = names
        self._samples: dict[Group, HeapObject] = {}
        self._told: set[Group] = set()
        self._told_of_garbage = False

    def watch(self, item: HeapObject) -> None:
        if item.group.origin.line and item.group.origin.role == "program":
            self._samples[item.group] = item

    def forget(self) -> None:
        self._samples.clear()

    def why_dead(self, tracer: Tracer) -> Iterator[Message]:
        dead = [item for item in self._samples.values() if not tracer.is_alive(item)]
        for item in dead:
            del self._samples[item.group]
        if cycle := next(filter(None, (_cycle(item, tracer) for item in dead)), None):
            names = list(dict.fromkeys(label(item.group.origin) for item in cycle))
            if cycle[0].group not in self._told:
                self._told.update(item.group for item in cycle)
                self._told_of_garbage = True
                yield Message("heap.cycle" if len(cycle) > 1 else "heap.self_cycle", names=names[:4])
        referents = {referent.group for _, referent in tracer.fates.cleared}
        if not self._told_of_garbage and (plain := [item for item in dead if item.group not in referents]):
            self._told_of_garbage = True
            yield Message("heap.unreachable", name=label(max(plain, key=lambda item: item.size).group.origin))

    def why_alive(self, groups: Iterable[Group], *, again: bool = False, nepotism: bool = False) -> Iterator[Message]:
        """Of the first few. With `nepotism`, only old garbage can have kept an object that has no path."""
        wanted = list(islice((group for group in groups if again or group not in self._told), _MOST_TOLD))
        if not wanted:
            return
        self._told.update(wanted)
        paths, complete = self._paths(set(wanted))
        for group in wanted:
            if group in paths:
                root, edges = paths[group]
                key = "heap.alive_through" if edges else "heap.alive_in_root"
                yield Message(key, name=label(group.origin), root=root, path=edges)
            elif complete and nepotism:
                yield Message("heap.nepotism", name=label(group.origin))

    def _paths(self, wanted: set[Group]) -> tuple[dict[Group, tuple[Message, str]], bool]:
        """The shortest path to an object of each, and whether everything reachable was searched."""
        roots: dict[HeapObject, Message] = {}
        for name, item in self._names.named_roots():
            roots.setdefault(item, name)
        parents: dict[HeapObject, HeapObject | None] = dict.fromkeys(roots)
        paths, queue, complete = {}, deque(roots), True
        while queue and wanted:
            item = queue.popleft()
            if item.space != OUTSIDE and item.group in wanted:
                wanted.remove(item.group)
                chain = [item]
                while parent := parents[chain[-1]]:
                    chain.append(parent)
                paths[item.group] = roots[chain[-1]], self._spell(chain[::-1])
            held = children(item)
            # A few of each large array, so that one of them does not use up the search.
            room = min(_MOST_VISITED // 20, _MOST_VISITED - len(parents))
            complete = complete and len(held) <= room
            for child in held[: max(room, 0)]:
                if child not in parents:
                    parents[child] = item
                    queue.append(child)
        return paths, complete

    def _spell(self, chain: list[HeapObject]) -> str:
        edges = [self._names.edge(parent, child) for parent, child in pairwise(chain)]
        if len(edges) > _MOST_EDGES:
            edges[_MOST_EDGES // 2 : -_MOST_EDGES // 2] = ["…"]
        return "".join(edges)


def _cycle(start: HeapObject, tracer: Tracer) -> list[HeapObject]:
    """The program's own objects on a way from `start` back to it through garbage."""
    parents: dict[HeapObject, HeapObject] = {}
    queue = deque([start])
    while queue and len(parents) < _MOST_VISITED // 10:
        item = queue.popleft()
        for child in children(item)[: _MOST_VISITED // 100]:
            if child is start:
                cycle = [item]
                while cycle[-1] is not start:
                    cycle.append(parents[cycle[-1]])
                return [each for each in reversed(cycle) if each.group.origin.line]
            if child not in parents and not tracer.is_alive(child):
                parents[child] = item
                queue.append(child)
    return []
