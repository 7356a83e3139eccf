"""Where a program starts: at a main method, or at a JUnit test."""

import re
from dataclasses import dataclass

from gcwhy.errors import InputError, UsageError
from gcwhy.messages import Message
from gcwhy.simulator.java.classes import CONSTRUCTOR, Class, Method
from gcwhy.simulator.java.program import Program
from gcwhy.simulator.java.source import NotSimulated, annotations, modifiers, text_of

_BEFORE = ({"BeforeClass", "BeforeAll"}, {"Before", "BeforeEach"})
_AFTER = ({"After", "AfterEach"}, {"AfterClass", "AfterAll"})


@dataclass(frozen=True)
class Entry:
    method: Method
    calls: list[Method]  # with a test's set-up and tear-down around it
    notes: list[Message]


def find_entry(program: Program, wanted: str | None) -> Entry:
    """The first main method, or else the first test. `wanted` is a class, a method, or `Class.method`."""
    classes = [
        nested
        for declared in program.declared.values()
        for top in sorted(declared.values(), key=lambda klass: "public" not in modifiers(klass.node))
        for nested in top.all_classes()
    ]
    methods = [method for klass in classes for method in _methods(klass) if method.body]
    found = [*filter(_is_main, methods), *filter(_is_test, methods)]
    if wanted:
        found += [method for method in methods if not method.parameters and method.name != CONSTRUCTOR]
        named = [method for method in found if wanted.replace("#", ".") in _names(method)]
        if not named:
            known = list(dict.fromkeys(map(_title, found)))[:20]
            raise UsageError(Message("java.no_entry", name=wanted, known=known))
        found = named[:1]
    if not found:
        raise InputError(Message("java.no_main", path=next(iter(program.files)).name))
    method = found[0]
    if not _is_test(method):
        return Entry(method, [method], [])
    notes = [Message("java.note.test", name=_title(method))]
    if found[1:]:
        notes.append(Message("java.note.other_tests", names=[other.name for other in found[1:]]))
    return Entry(method, [*_marked(method.owner, _BEFORE), method, *_marked(method.owner, _AFTER)], notes)


def _methods(klass: Class) -> list[Method]:
    try:
        return [method for overloads in klass.methods.values() for method in overloads]
    except NotSimulated:
        if re.search(r"\bmain\s*\(|@Test", text_of(klass.node)):
            raise
        return []


def _is_main(method: Method) -> bool:
    return method.name == "main" and [str(type_) for _, type_ in method.parameters] in (["String[]"], [])


def _is_test(method: Method) -> bool:
    return "Test" in annotations(method.node) and not method.parameters


def _marked(klass: Class, stages: tuple[set[str], ...]) -> list[Method]:
    return [method for marks in stages for method in _methods(klass) if marks & annotations(method.node)]


def _title(method: Method) -> str:
    return f"{method.owner.name}.{method.name}"


def _names(method: Method) -> set[str]:
    return {method.name, _title(method), method.owner.name, method.owner.binary_name}
