"""The work of the JVM's reference handler and finalizer threads, done at the next pause of the program."""

from collections import deque
from collections.abc import Iterator
from typing import TYPE_CHECKING

from gcwhy.simulator.heap.spaces import HeapObject, Reference
from gcwhy.simulator.heap.tracing import ReferenceFates
from gcwhy.simulator.java.exceptions import CATCHABLE
from gcwhy.simulator.java.objects import Site

if TYPE_CHECKING:
    from gcwhy.simulator.java.machine import Machine


class References:
    def __init__(self, machine: "Machine") -> None:
        self._machine = machine
        self._finalizers: dict[Reference, None] = {}
        self._to_finalize: deque[HeapObject] = deque()
        self._to_enqueue: deque[Reference] = deque()
        self._busy = False

    def roots(self) -> Iterator[HeapObject]:
        yield from self._finalizers
        yield from self._to_finalize
        yield from self._to_enqueue

    def register_finalizer(self, item: HeapObject) -> HeapObject:
        finalizer = Reference()
        finalizer.group = self._machine.objects.group("Finalizer", Site(None, None))
        finalizer.size, finalizer.refs, finalizer.strength, finalizer.referent = 40, None, "final", item
        if not self._machine.heap.bump(finalizer):
            with self._machine.pinned(item):
                self._machine.place(finalizer)
        self._finalizers[finalizer] = None
        return item

    def note(self, fates: ReferenceFates) -> None:
        self._to_enqueue += [reference for reference, _ in fates.cleared if reference.refs[0]]  # those with a queue
        for finalizer in fates.finalizable:
            assert finalizer.referent
            self._to_finalize.append(finalizer.referent)
            del self._finalizers[finalizer]

    def run_pending(self) -> None:
        if self._busy or not (self._to_enqueue or self._to_finalize):
            return
        self._busy = True
        machine = self._machine
        while self._to_enqueue or self._to_finalize:
            if self._to_enqueue:
                machine.call(self._to_enqueue.popleft(), "Reference", "enqueue")
                continue
            try:
                machine.call(self._to_finalize.popleft(), "Object", "finalize")
            except CATCHABLE as error:  # the finalizer thread ignores exceptions
                machine.exceptions.caught(error)
        self._busy = False
