"""The work of the JVM's reference handler and finalizer threads."""

from collections import deque
from collections.abc import Iterator
from functools import partial
from typing import Any

from gcwhy.simulator.heap.spaces import HeapObject, Reference
from gcwhy.simulator.heap.tracing import ReferenceFates
from gcwhy.simulator.java.exceptions import CATCHABLE
from gcwhy.simulator.java.objects import IN_LIBRARY
from gcwhy.simulator.java.threads import JavaThread
from gcwhy.simulator.java.values import JavaObject
lazy from gcwhy.simulator.java.machine import Machine


class Finalizer(Reference):
    """The JVM makes one for each object that has a `finalize` method."""

    __slots__ = ("group",)
    size = 40
    refs = None
    strength = "final"


class References:
    def __init__(self, machine: Machine) -> None:
        self._machine = machine
        self._group = machine.objects.group("Finalizer", IN_LIBRARY)
        self._finalizers: dict[Any, None] = {}
        self._to_finalize: deque[Any] = deque()
        self._to_enqueue: deque[Any] = deque()
        self._thread: JavaThread | None = None

    def roots(self) -> Iterator[HeapObject]:
        yield from self._finalizers
        for finalizer in self._to_finalize:
            yield finalizer
            yield finalizer.referent
        yield from self._to_enqueue

    def register_finalizer(self, item: JavaObject) -> None:
        machine = self._machine
        machine.loops.disengage()
        finalizer: Any = Finalizer()
        finalizer.group, finalizer.referent = self._group, item
        if not machine.heap.bump(finalizer):
            with machine.pinned(item):
                machine.place(finalizer)
        self._finalizers[finalizer] = None

    def note(self, fates: ReferenceFates) -> None:
        """In a collection, where no Java can run. The threads that wait for a reference look at their queues again."""
        threads = self._machine.threads
        cleared: list[Any] = [reference for reference, _ in fates.cleared]
        for reference in cleared:
            if queue := getattr(reference, "f0", None):
                self._to_enqueue.append(reference)
                threads.signal(queue)
        for finalizer in fates.finalizable:
            self._to_finalize.append(finalizer)
            del self._finalizers[finalizer]
        if self._to_finalize and not self._thread:
            self._thread = JavaThread("Finalizer", partial(self._machine.run_thread, self._finalize), daemon=True)
            threads.start(self._thread)
        elif self._to_finalize:
            threads.signal(self)

    def enqueue_pending(self) -> None:
        """Done when the program next looks at a queue or sleeps."""
        while self._to_enqueue:
            self._machine.call(self._to_enqueue.popleft(), "Reference", "enqueue")

    def await_finalizers(self) -> None:
        while self._to_finalize and self._machine.threads.current is not self._thread:
            self._machine.threads.block(self._thread)

    def _finalize(self) -> None:
        machine = self._machine
        while True:
            while self._to_finalize:
                try:
                    machine.call(self._to_finalize[0].referent, "Object", "finalize")
                except CATCHABLE as error:  # the finalizer thread ignores exceptions
                    machine.exceptions.caught(error)
                self._to_finalize.popleft()
            machine.threads.signal(self._thread)
            machine.threads.block(self)
