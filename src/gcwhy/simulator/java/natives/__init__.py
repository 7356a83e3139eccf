"""The library's `native` methods. `String.length` is the Python method `String_length` of one of three classes."""

from collections.abc import Callable
from functools import cached_property
from typing import Any

from gcwhy.messages import Message
from gcwhy.simulator.heap.records import Output
from gcwhy.simulator.java.classes import Method
from gcwhy.simulator.java.natives.strings import StringNatives
from gcwhy.simulator.java.natives.system import PURE, SystemNatives
from gcwhy.simulator.java.natives.threads import ThreadNatives
from gcwhy.simulator.java.objects import Site
from gcwhy.simulator.java.text import TEXT_OF, characters
from gcwhy.simulator.java.types import BYTE, array_of
from gcwhy.simulator.java.values import Array
lazy from gcwhy.simulator.java.machine import Machine


class Natives:
    def __init__(self, machine: Machine) -> None:
        self._machine, self._objects = machine, machine.objects
        self.strings = StringNatives(machine)
        self._parts = (self.strings, SystemNatives(machine), ThreadNatives(machine))

    def find(self, method: Method) -> Callable[..., Any]:
        name = f"{method.owner.name}_{method.name}".replace("StringBuffer", "StringBuilder")
        if name == "Vm_text":
            return TEXT_OF[method.parameters[0][1].name]
        return PURE.get(name) or next(getattr(part, name) for part in self._parts if hasattr(part, name))

    @cached_property
    def print_buffer(self) -> Callable[[int], Array]:
        return self._objects.array_allocator(array_of(BYTE), Site(Message("heap.origin.printing"), None))

    def write(self, text: str, *, error: bool) -> None:
        self._machine.budget.charge(100)
        self._machine.deep(lambda: self._machine.heap.print(Output(characters(text), "err" if error else "out")))
