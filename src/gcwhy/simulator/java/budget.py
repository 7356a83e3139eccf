"""Counts the program's work in steps, which give it its clock and stop it if it never ends.

A step is about one simple statement. Compiled code takes its steps off the global `fuel` at the start of each method
and of each round of a loop, and calls the machine when none is left.
"""

import sys

from gcwhy.messages import Message
lazy from gcwhy.simulator.java.machine import Machine

MAX_STEPS = 1_000_000_000
MAX_OBJECTS = 15_000_000  # alive at once
MAX_STRING = 200_000_000
TANK = 200_000  # steps between two looks at the limits, the other threads and the hot loops
SECONDS_PER_STEP = 0.5e-9
_BLOCKS_PER_OBJECT = 3  # of Python's memory: the object, its address and a value
_TANKS_PER_MEMORY_CHECK = 50


class Budget:
    def __init__(self, machine: Machine, max_steps: int) -> None:
        self._machine, self._namespace, self._max_steps = machine, machine.namespace, max_steps
        self._granted = self._namespace["fuel"] = min(TANK, max_steps)
        self._tanks = 0
        self._blocks_at_start = sys.getallocatedblocks()
        self._own_steps = 0  # the simulator's, which count towards the limit but take none of the program's time
        self.passed_s = 0.0  # slept or fast-forwarded

    @property
    def steps(self) -> int:
        """The program's own."""
        return int(self._granted - self._namespace["fuel"] - self._own_steps)

    def seconds(self) -> float:
        return self.passed_s + self.steps * SECONDS_PER_STEP

    def charge(self, steps: int) -> None:
        self._namespace["fuel"] -= steps
        if self._namespace["fuel"] < 0:
            self.check()

    def charge_text(self, length: int) -> None:
        if length > MAX_STRING:
            raise self._machine.stop(Message("java.limit.string", limit=MAX_STRING))
        self.charge(length // 8)

    def overhead(self, steps: int) -> None:
        self._own_steps += steps
        self._namespace["fuel"] -= steps

    def check(self) -> None:
        if self._granted - self._namespace["fuel"] > self._max_steps:
            raise self._machine.stop(Message("java.limit.steps", limit=self._max_steps))

    def refill(self) -> None:
        self.check()
        spent = self._granted - self._namespace["fuel"]
        self._granted = min(spent + TANK, self._max_steps)
        self._namespace["fuel"] = self._granted - spent
        self._tanks += 1
        if self._tanks % _TANKS_PER_MEMORY_CHECK == 0:
            objects = (sys.getallocatedblocks() - self._blocks_at_start) // _BLOCKS_PER_OBJECT
            if objects > MAX_OBJECTS:
                raise self._machine.stop(Message("java.limit.objects", limit=MAX_OBJECTS))
