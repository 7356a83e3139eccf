"""Java's threads. Each has a Python thread for its stack, but only one runs at a time, in a fixed order.

A thread runs until it blocks, or until its fuel runs out in the program's own code. So the library's methods are
atomic, and every run of a program is the same. When all threads wait, the clock jumps to the next one due.
"""

import heapq
import math
import sys
import threading
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass
from types import FrameType
from typing import Any

from gcwhy.messages import Message
from gcwhy.simulator.heap.journal import LimitReached
from gcwhy.simulator.heap.spaces import HeapObject
from gcwhy.simulator.java.values import JavaObject
lazy from gcwhy.simulator.java.machine import Machine

MAX_THREADS = 2000  # alive at once, as if the operating system allowed no more
_SWITCH_STEPS = 2000  # what a switch counts towards the step limit
_SWITCHES_SHOWN = 50  # up to which the trace keeps apart what each thread did


class Exit(Exception):
    """System.exit()."""


class Halted(Exception):
    """Unwinds a thread once the program is over."""


class NeverEnds(LimitReached):
    """Every thread waits for ever, or spins without any effect."""


class JavaThread:
    def __init__(self, name: str, work: Callable[[], None] | None, *, daemon: bool = False) -> None:
        self.name, self.work, self.daemon = name, work, daemon
        self.object: JavaObject | None = None  # its java.lang.Thread
        self.tlab: Any = None
        self.pins: list[HeapObject] = []  # roots that only Python code holds
        self.in_flight: HeapObject | None = None  # an exception on its way to a catch
        self.frame: FrameType | None = None  # where it stopped, while another runs
        self.awaited: object = None
        self.due_s = math.inf
        self.turn = threading.Semaphore(0)
        self.carrier: threading.Thread | None = None


@dataclass(eq=False)
class Monitor:
    owner: JavaThread
    count: int = 1


class Threads:
    def __init__(self, machine: Machine) -> None:
        self._machine, self._heap = machine, machine.heap
        self.main = self.current = JavaThread("main", None)
        self.alive = [self.main]
        self._ready: deque[JavaThread] = deque()
        self._waiting: dict[object, list[JavaThread]] = {}
        self._timers: list[tuple[float, int, JavaThread]] = []  # a heap; an entry is stale if its thread woke earlier
        self._blocks = self._switches = 0
        self._monitors: dict[JavaObject, Monitor] = {}
        self._failure: BaseException | None = None

    def start(self, thread: JavaThread) -> None:
        self.alive.append(thread)
        self._ready.append(thread)

    def block(self, key: object, seconds: float = math.inf) -> None:
        """Until `key` is signalled, or the time has passed."""
        thread = self.current
        thread.awaited, thread.due_s = key, self._heap.clock() + seconds
        self._waiting.setdefault(key, []).append(thread)
        if seconds < math.inf:
            self._blocks += 1
            heapq.heappush(self._timers, (thread.due_s, self._blocks, thread))
        self._switch()

    def signal(self, key: object, *, everyone: bool = True) -> None:
        for thread in self._waiting.get(key, [])[: None if everyone else 1]:
            self.wake(thread)

    def wake(self, thread: JavaThread) -> None:
        waiting = self._waiting.get(thread.awaited, [])
        if thread in waiting:
            waiting.remove(thread)
            if not waiting:
                del self._waiting[thread.awaited]
            thread.awaited, thread.due_s = None, math.inf
            self._ready.append(thread)

    def give_way(self) -> None:
        """Lets each thread that can run have its turn."""
        self._wake_those_due()
        if self._ready:
            self._ready.append(self.current)
            self._switch()

    def alone_for(self) -> float:
        """The seconds until another thread can run."""
        self._wake_those_due()
        if self._ready:
            return 0.0
        return self._timers[0][0] - self._heap.clock() if self._timers else math.inf

    def _wake_those_due(self, now: float | None = None) -> None:
        while self._timers:
            due_s, _, thread = self._timers[0]
            if thread.due_s == due_s:
                if due_s > (now or self._heap.clock()):
                    return
                self.wake(thread)
            heapq.heappop(self._timers)

    def _next(self) -> JavaThread:
        self._wake_those_due()
        if not self._ready and self._timers:
            due_s = self._timers[0][0]
            self._machine.budget.passed_s += max(0.0, due_s - self._heap.clock())
            self._machine.deep(self._heap.idle)
            self._wake_those_due(due_s)
        if not self._ready:
            waiting = [thread for thread in self.alive if not thread.daemon and thread.awaited is not self]
            locked = [thread.name for thread in waiting if isinstance(thread.awaited, Monitor)]
            key = "java.deadlock" if len(locked) > 1 else "java.waits_forever"
            names = locked if len(locked) > 1 else [thread.name for thread in waiting]
            raise self.never_ends(Message(key, names=names[:5]))
        return self._ready.popleft()

    def never_ends(self, reason: Message) -> NeverEnds:
        self._machine.halt()
        return NeverEnds(reason)

    def _switch(self) -> None:
        thread, following = self.current, self._next()
        if following is thread:
            return
        thread.frame = sys._getframe()
        with self._machine.headroom():
            self._hand_over(following)
            thread.turn.acquire()
        thread.frame = None
        if self._machine.halted:
            raise self._failure if self._failure and thread is self.main else Halted

    def _hand_over(self, thread: JavaThread) -> None:
        self._machine.loops.disengage()
        self._machine.budget.overhead(_SWITCH_STEPS)
        self._switches += 1
        if self._switches < _SWITCHES_SHOWN:
            self._heap.catch_up()
        self.current.tlab = self._heap.tlab
        self.current = thread
        thread.tlab = thread.tlab or self._heap.attach_thread()
        self._heap.switch_to(thread.tlab)
        if thread.work and not thread.carrier:
            thread.carrier = threading.Thread(target=self._carry, args=(thread, thread.work), daemon=True)
            thread.carrier.start()
        thread.turn.release()

    def _carry(self, thread: JavaThread, work: Callable[[], None]) -> None:
        thread.turn.acquire()
        try:
            sys.setrecursionlimit(self._machine.depth_limit)
            work()
            self.alive.remove(thread)
            self.signal(self)
            following = self._next()
            self._heap.detach_thread(thread.tlab)
            self._hand_over(following)
        except Halted:
            pass
        except BaseException as error:  # the main thread raises it, in the caller of the simulation
            self._failure = error
            self._machine.halt()
            self.main.turn.release()

    def outlive_others(self) -> None:
        """The JVM ends with its last thread that is no daemon. The daemons get a last turn meanwhile."""
        while any(not thread.daemon for thread in self.alive if thread is not self.main):
            self.block(self)
        self.give_way()

    def unwind(self) -> None:
        """Ends the Python threads, after the machine has halted."""
        for thread in list(self.alive):
            if thread.carrier:
                thread.turn.release()
                thread.carrier.join()
        if self.current is not self.main:
            self.current = self.main
            self._heap.switch_to(self.main.tlab)

    def enter_monitor(self, item: JavaObject | None, count: int = 1) -> None:
        if item is None:
            raise self._machine.exceptions.new("NullPointerException")
        while (monitor := self._monitors.get(item)) and monitor.owner is not self.current:
            self.block(monitor)
        if monitor:
            monitor.count += count
        else:
            self._monitors[item] = Monitor(self.current, count)

    def exit_monitor(self, item: JavaObject, count: int = 1) -> None:
        monitor = self._monitors[item]
        monitor.count -= count
        if not monitor.count:
            del self._monitors[item]
            if monitor in self._waiting:
                self.signal(monitor)

    def holds(self, item: JavaObject) -> int:
        """How many times the running thread has entered the object's monitor."""
        monitor = self._monitors.get(item)
        return monitor.count if monitor and monitor.owner is self.current else 0
