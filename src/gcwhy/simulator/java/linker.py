"""Compiles methods when they are needed, and holds the namespace in which the compiled code runs."""

import warnings
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from types import CodeType
from typing import Any

from gcwhy.messages import Message
from gcwhy.simulator.java.classes import Class, Field, Method
from gcwhy.simulator.java.compiler.context import Line, Value
from gcwhy.simulator.java.compiler.methods import compile_method, constant_of
from gcwhy.simulator.java.source import NotSimulated
lazy from gcwhy.simulator.java.machine import Machine


class Linker:
    def __init__(self, machine: Machine) -> None:
        self._machine = machine
        self.lines: dict[CodeType, tuple[Method, list[Line]]] = {}
        self._namespace = machine.namespace
        self._functions: dict[Method, Callable[..., Any]] = {}
        self._names: dict[int, str] = {}
        self._constants: dict[Field, Value | None] = {}
        self._unchecked: list[Class] = []
        self._local_classes: Counter[str] = Counter()

    def constant(self, value: object) -> str:
        name = self._names.setdefault(id(value), f"k{len(self._names)}")
        self._namespace[name] = value
        return name

    def evaluate(self, code: str) -> Any:
        return eval(code, self._namespace)

    def symbol(self, method: Method) -> str:
        """The name of the method's function, which is compiled when it is first called."""
        name = "m" + self.constant(method)
        self._namespace.setdefault(name, lambda *arguments: self.ready(method)(*arguments))
        return name

    def ready(self, method: Method) -> Callable[..., Any]:
        """The function, however deep the running program is."""
        return self._functions.get(method) or self._machine.deep(lambda: self.function(method))

    def function(self, method: Method) -> Callable[..., Any]:
        if method not in self._functions:
            lines = compile_method(self._machine, method)
            try:
                # Python warns of much that is fine in Java, such as a jump out of a finally block.
                with warnings.catch_warnings(action="ignore", category=SyntaxWarning):
                    code = compile("\n".join(" " * line.depth + line.code for line in lines), "<java>", "exec")
            except (SyntaxError, MemoryError, RecursionError) as error:  # Python allows 20 nested loops and tries
                raise method.owner.source.error(method.node, "too_deep") from error
            exec(code, self._namespace)
            function = self._functions[method] = self._namespace[self.symbol(method)] = self._namespace.pop("method")
            # Equal code objects compare equal, so each gets a name of its own.
            function.__code__ = function.__code__.replace(co_name=self.symbol(method))
            self.lines[function.__code__] = method, lines
        return self._functions[method]

    def dispatch(self, klass: Class, declared: Method) -> Callable[..., Any]:
        if method := klass.implementation(declared):
            return self.function(method)
        raise self._machine.fault(Message("java.not_implemented", name=declared.name, holder=klass.binary_name))

    def constant_field(self, field: Field) -> Value | None:
        if field not in self._constants:
            self._constants[field] = None
            if field.final and (not field.type.is_reference or field.type.is_library("String")):
                self._constants[field] = constant_of(self._machine, field)
        return self._constants[field]

    def local_name(self, outer: Class, klass: Class) -> str:
        """As javac numbers them: Main$1, Main$1Local."""
        pattern = outer.binary_name + ("$$Lambda${}" if klass.kind == "lambda" else "${}" + klass.name)
        self._local_classes[pattern] += 1
        return pattern.format(self._local_classes[pattern])

    def check_later(self, klass: Class) -> None:
        if not klass.is_library:
            self._unchecked += klass.all_classes()

    def check_program(self) -> None:
        """Compiles the given files, so that a mistake in them is reported before anything runs."""
        for declared in list(self._machine.program.declared.values()):
            for top in declared.values():
                self.check_later(top)
        while self._unchecked:
            klass = self._unchecked.pop(0)
            with suppress(NotSimulated):
                for method in filter(None, (klass.initializer, *(m for same in klass.methods.values() for m in same))):
                    if not method.abstract:
                        self.function(method)
