"""Decides when to probe a loop, and skips the rounds that a probe has shown to be alike."""

import math
import sys
from types import FrameType
from typing import Any

from gcwhy.messages import Message
from gcwhy.simulator.heap.records import Origin
from gcwhy.simulator.heap.spaces import EDEN, OUTSIDE, Group, HeapObject
from gcwhy.simulator.java.budget import TANK
from gcwhy.simulator.java.classes import Method
from gcwhy.simulator.java.loops.crowds import parts_of, skip_keeping
from gcwhy.simulator.java.loops.escape import COMPILED_AFTER, EscapeAnalysis
from gcwhy.simulator.java.loops.linear import Linear, stride_of
from gcwhy.simulator.java.loops.probe import Place, Probe
from gcwhy.simulator.java.values import Array, JavaObject, keep_off_heap
from gcwhy.units import K
lazy from gcwhy.simulator.java.machine import Machine

_LONGEST_ROUND = 20_000  # steps
_QUICK_RETRIES = 10  # as the rounds after a skip are often special ones; later probes wait ever longer
_WORTHWHILE = 20  # rounds
_LARGEST_SKIPPED = 32 * K  # so that each collector puts it in eden
_ENDLESS = 2**40  # rounds
_WATCHED_FOR_ESCAPES = 256  # rounds of a loop that cannot be skipped, before its objects count as not escaping
_PROBE_STEPS = 5000  # what watching a round counts towards the step limit
_COMPILED_STEP_S = 0.1e-9  # C2's code, without the cost of the bytes that it allocates
_TIME_SLICE_S = 0.001  # skipped at a time while other threads can run


class Loop:
    """One loop of the program's text."""

    def __init__(self, outermost: Loop | None) -> None:
        self.outermost = outermost or self  # within its method
        self.variables: list[str] = []  # the Python locals that it assigns and that outlive a round
        self.values: list[Any] = []  # what compiled code sets them to, after a call at its head
        self.engaged = False  # compiled code then says when it is left
        self.steps = 0  # spent in it, as far as the samples at its head tell
        self.round_steps = _LONGEST_ROUND  # of its shortest round, as one that refills a TLAB takes many more
        self.next_probe = 0
        self.failures = 0
        self.watched = 0
        self.escaping: set[Group] = set()
        self.eliminated: set[Any] = set()  # Python classes of allocation sites


class Loops:
    def __init__(self, machine: Machine, *, crowds: bool) -> None:
        self._machine, self._budget, self._heap = machine, machine.budget, machine.heap
        self._crowds = crowds
        self._escape_analysis = EscapeAnalysis(machine.heap.flags, machine.heap.jdk)
        self.eliminated: set[Any] = set()
        self.removed_from: set[Origin] = set()
        self.was_hot = False
        self._seen_at = self._probe_at = 0  # steps
        self._probe: Probe | None = None
        self._frame: FrameType | None = None
        self._loop = Loop(None)
        self._start: list[Any] = []  # its variables when the round began
        self._strides: dict[Place | int, int] | None = None  # in a probe's second round; a number is a variable

    # What compiled code calls

    def at_loop_head(self, loop: Loop) -> bool:
        """True if the loop is to set its variables to `loop.values`."""
        frame = sys._getframe(1)
        probe = self._probe if self.is_probing() else None
        if probe and (loop is not self._loop or frame is not self._frame):
            return False
        loop.steps += self._budget.steps - self._seen_at
        self._seen_at = self._budget.steps
        if not probe and loop.steps < loop.next_probe:
            self._machine.safepoint()
            return False
        loop.values = list(map(frame.f_locals.get, loop.variables))
        with self._machine.headroom():
            if probe:
                self._round_ended(loop, probe)
        if not self._probe:
            self._budget.check()
            self._machine.threads.give_way()
            if loop.steps >= loop.next_probe:
                self._begin(loop, frame)
        return True

    def leave_loop(self, loop: Loop) -> None:
        if loop is self._loop:
            self.disengage()
        for shape in loop.eliminated:
            shape.admit = self._heap.bump
        loop.eliminated.clear()
        loop.engaged = False

    def watch_native(self, method: Method, *arguments: Any) -> None:
        if self._probe and not self._probe.native(method, arguments):
            self.disengage()

    # What the machine calls

    def is_probing(self) -> bool:
        if self._probe and self._budget.steps - self._probe_at > _LONGEST_ROUND:
            self.disengage()
        return self._probe is not None

    def disengage(self) -> None:
        if self._probe:
            self._probe.unhook()
            self._probe.horizon.open = False
        self._probe = self._frame = self._strides = None

    def allocate(self, item: JavaObject) -> None:
        """Outside the TLAB, where the heap may collect."""
        probe = self._probe
        if probe:
            probe.unhook()
        self._heap.allocate(item)
        if probe and self._probe:
            probe.hook()
            probe.new[item] = None
            if item.size > _LARGEST_SKIPPED or item.space != EDEN:
                probe.spoil()

    def is_eliminated(self, item: Any) -> bool:
        return type(item) in self.eliminated and item.space == OUTSIDE

    # Probing

    def _begin(self, loop: Loop, frame: FrameType) -> None:
        """A probe counts as failed until it has skipped something."""
        loop.failures += 1
        if loop.failures > _QUICK_RETRIES:
            loop.next_probe = loop.steps + TANK * 2 ** min(loop.failures - _QUICK_RETRIES, 8)
        loop.engaged = True
        self._loop, self._frame = loop, frame
        self._watch(loop, None)

    def _watch(self, loop: Loop, earlier: Probe | None) -> Probe:
        self._budget.overhead(_PROBE_STEPS)
        self._start, self._probe_at = list(loop.values), self._budget.steps
        self._probe = Probe(self._machine.namespace, earlier)
        self._probe.hook()
        return self._probe

    def _round_ended(self, loop: Loop, probe: Probe) -> None:
        probe.unhook()
        steps = max(1, self._budget.steps - self._probe_at)
        loop.watched += 1
        loop.escaping |= self._escape_analysis.escaping(probe, loop.values)
        changes: dict[Place | int, tuple[Any, Any]] = dict(enumerate(zip(self._start, loop.values, strict=True)))
        changes |= {place: (old, getattr(*place)) for place, old in probe.before.items()}
        if self._strides is None:
            self._second_round(loop, probe, changes)
            return
        strides = self._strides
        steady = strides.keys() <= changes.keys() and all(
            _is_steady(old, new, strides.get(place, 0), probe) for place, (old, new) in changes.items()
        )
        # The last of the like rounds runs for real, to leave its own objects in the variables.
        rounds = probe.horizon.rounds - 1 if steady else 0
        self.disengage()
        loop.round_steps = min(loop.round_steps, steps)
        to_compile = COMPILED_AFTER - loop.steps // loop.round_steps
        self.was_hot = self.was_hot or to_compile <= 0
        removed: list[Any] = []
        if self._escape_analysis.enabled and to_compile > 0:
            rounds = min(rounds, to_compile)
            loop.next_probe = min(loop.next_probe, COMPILED_AFTER * loop.round_steps)
        elif self._escape_analysis.enabled and (rounds >= _WORTHWHILE or loop.watched >= _WATCHED_FOR_ESCAPES):
            removed = self._eliminate(loop, probe)
        elif self._escape_analysis.enabled:
            loop.next_probe = 0
        skipped = self._skip(probe, removed, rounds, steps) if rounds >= _WORTHWHILE else 0
        for place, stride in strides.items() if skipped else ():
            self._assign(loop, place, int(changes[place][1]) + skipped * stride)
        loop.steps += skipped * steps
        if skipped >= _WORTHWHILE:
            loop.failures = loop.next_probe = 0
            self._machine.keep_tank_empty()

    def _second_round(self, loop: Loop, first: Probe, changes: dict[Place | int, tuple[Any, Any]]) -> None:
        numbers = {place: pair for place, pair in changes.items() if all(isinstance(value, int) for value in pair)}
        self._strides = {
            place: int(new) - int(old) for place, (old, new) in numbers.items() if old != new and type(new) is not bool
        }
        horizon = self._watch(loop, first).horizon
        for place, stride in self._strides.items():
            self._assign(loop, place, Linear(int(changes[place][1]), stride, horizon))
        self._start = list(loop.values)

    def _assign(self, loop: Loop, place: Place | int, value: int) -> None:
        if isinstance(place, int):
            loop.values[place] = value
        else:
            setattr(*place, value)

    def _eliminate(self, loop: Loop, probe: Probe) -> list[Any]:
        """The round's objects that take no room from now on."""
        owner = loop.outermost
        for shape in [shape for shape in owner.eliminated if shape.group in loop.escaping]:
            shape.admit = self._heap.bump
            owner.eliminated.remove(shape)
        removed = [item for item in probe.new if item.size and item.group not in loop.escaping]
        self.removed_from |= {item.group.origin for item in removed}
        for item in removed:
            # The library's sites serve other callers too, so their objects are left out of skipped rounds only.
            if item.group.origin.line and not isinstance(item, Array):
                type(item).admit = keep_off_heap
                owner.eliminated.add(type(item))
                self.eliminated.add(type(item))
                owner.engaged = True
        return removed

    def _skip(self, probe: Probe, removed: list[Any], rounds: float, steps: int) -> int:
        """Gives how many rounds were skipped: no more than fit before a collection or another thread's turn."""
        parts = parts_of(item for item in probe.new if item not in removed)
        alone_s = self._machine.threads.alone_for()
        if not parts and rounds >= _ENDLESS and alone_s == math.inf:
            raise self._machine.threads.never_ends(Message("java.spins_forever"))
        round_s = steps * _COMPILED_STEP_S
        most = int(min(rounds, _ENDLESS, max(alone_s, _TIME_SLICE_S) / round_s))
        if not parts:
            skipped = most
        elif probe.appended or probe.links:
            skipped = skip_keeping(self._heap, probe, parts, most) if self._crowds else 0
        else:
            skipped = self._heap.skip(parts, most)
        self._budget.passed_s += skipped * round_s
        return skipped


def _is_steady(old: Any, new: Any, stride: int, probe: Probe) -> bool:
    """Whether a variable or field will change in each later round as it did in this one."""
    if stride or stride_of(new):
        return stride_of(new) == stride and int(new) == int(old) + stride
    if isinstance(new, HeapObject):
        return new is old or new in probe.new
    return bool(new == old)
