"""Native methods for threads. Locks, queues and executors are Java, written over `await` and `signal`."""

import math
from functools import partial

from gcwhy.messages import Message
from gcwhy.simulator.java.text import characters
from gcwhy.simulator.java.threads import MAX_THREADS, JavaThread
from gcwhy.simulator.java.values import JavaObject
lazy from gcwhy.simulator.java.machine import Machine

# What a wait counts towards the step limit, so that a program that only sleeps stops soon.
_SHORT_WAIT_STEPS, _LONG_WAIT_STEPS, _LONG_WAIT_S = 2500, 100_000, 0.5


class ThreadNatives:
    def __init__(self, machine: Machine) -> None:
        self._machine, self._threads = machine, machine.threads

    def Vm_start(self, java: JavaObject, name: str, daemon: bool) -> bool:
        if len(self._threads.alive) >= MAX_THREADS:
            self._machine.heap.story.note(Message("java.note.threads", limit=MAX_THREADS))
            return False
        run = partial(self._machine.call, java, "Thread", "run")
        java.payload = JavaThread(characters(name), partial(self._machine.run_thread, run), daemon=daemon)
        java.payload.object = java
        self._threads.start(java.payload)
        return True

    def Vm_current(self) -> JavaObject | None:
        return self._threads.current.object

    def Vm_adopt(self, java: JavaObject) -> str:
        """Makes it the object of a thread that the JVM started, and gives that thread's name."""
        java.payload, self._threads.current.object = self._threads.current, java
        return self._threads.current.name

    def Vm_threadCount(self) -> int:
        return len(self._threads.alive)

    def Vm_await(self, key: JavaObject | None, seconds: float) -> None:
        self._machine.budget.overhead(_LONG_WAIT_STEPS if _LONG_WAIT_S <= seconds < math.inf else _SHORT_WAIT_STEPS)
        self._machine.budget.check()
        self._machine.references.enqueue_pending()
        self._threads.block(key or self._threads.current, seconds)

    def Vm_signal(self, key: JavaObject, everyone: bool) -> None:
        self._threads.signal(key, everyone=everyone)

    def Vm_wake(self, java: JavaObject) -> None:
        self._threads.wake(java.payload)

    def Vm_holds(self, item: JavaObject) -> int:
        return self._threads.holds(item)

    def Vm_release(self, item: JavaObject, count: int) -> None:
        self._threads.exit_monitor(item, count)

    def Vm_acquire(self, item: JavaObject, count: int) -> None:
        self._threads.enter_monitor(item, count)

    def Thread_yield(self) -> None:
        self._machine.budget.charge(_SHORT_WAIT_STEPS)
        self._machine.references.enqueue_pending()
        self._threads.give_way()
