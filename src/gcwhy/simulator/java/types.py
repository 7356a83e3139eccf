"""Java's types, as far as running a program needs them: arithmetic, overloads, boxing and generic members."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace

lazy from gcwhy.simulator.java.classes import Class

type _Class = Class | None  # a dataclass would load the module for a bare name
WIDTHS: dict[str, int] = {"boolean": 1, "byte": 1, "short": 2, "char": 2, "int": 4, "long": 8, "float": 4, "double": 8}
BOXES = {name: name.title() for name in WIDTHS} | {"char": "Character", "int": "Integer"}
_UNBOXED = {box: name for name, box in BOXES.items()}
_RANKS = {"byte": 1, "short": 2, "char": 2, "int": 3, "long": 4, "float": 5, "double": 6}


@dataclass(frozen=True, slots=True)
class Type:
    """A primitive, a class with its arguments, an array, or a type variable, whose `klass` is its bound."""

    name: str
    klass: _Class = None
    arguments: tuple[Type, ...] = ()
    element: Type | None = None
    variable: bool = False

    def __str__(self) -> str:
        return f"{self.element}[]" if self.element else self.name

    @property
    def is_reference(self) -> bool:
        return bool(self.klass or self.element) or self.name == "null"

    @property
    def is_numeric(self) -> bool:
        return not self.klass and self.name in _RANKS

    @property
    def is_integral(self) -> bool:
        return self.is_numeric and _RANKS[self.name] <= _RANKS["long"]

    @property
    def slots(self) -> int:
        """How many a local of this type takes in its frame."""
        return 2 if self in (LONG, DOUBLE) else 1

    def is_library(self, name: str) -> bool:
        return self.klass is not None and self.klass.name == name and self.klass.is_library

    @property
    def unboxed(self) -> Type:
        klass = self.klass
        return Type(_UNBOXED[klass.name]) if klass and klass.is_library and klass.name in _UNBOXED else self

    @property
    def erased(self) -> Type:
        return (
            array_of(self.element.erased) if self.element else Type(self.klass.name, self.klass) if self.klass else self
        )

    def substitute(self, bindings: Mapping[str, Type]) -> Type:
        if self.variable:
            return bindings.get(self.name, self)
        if self.element:
            return array_of(self.element.substitute(bindings))
        return (
            replace(self, arguments=tuple(a.substitute(bindings) for a in self.arguments)) if self.arguments else self
        )

    @property
    def bindings(self) -> dict[str, Type]:
        """What this type makes of its class's variables. A raw type leaves them at their bounds."""
        variables = self.klass.variables if self.klass else {}
        return {name: variable.erased for name, variable in variables.items()} | dict(
            zip(variables, self.arguments, strict=False)
        )

    def supertypes(self) -> Iterator[Type]:
        """Itself, its superclasses, then their interfaces, each with its arguments filled in."""
        if self.klass:
            bindings = self.bindings
            for ancestor in self.klass.ancestors.values():
                yield ancestor.substitute(bindings)


BOOLEAN, BYTE, SHORT, CHAR, INT, LONG, FLOAT, DOUBLE = map(Type, WIDTHS)
VOID, NULL = Type("void"), Type("null")


def array_of(element: Type, rank: int = 1) -> Type:
    for _ in range(rank):
        element = Type("[]", element=element)
    return element


def promoted(*types: Type) -> Type:
    return max((INT, *types), key=lambda type_: _RANKS[type_.name])


def is_subtype(source: Type, target: Type) -> bool:
    """After erasure; widening counts for primitives."""
    if not (source.is_reference and target.is_reference):
        widens = source.is_numeric and target.is_numeric and _RANKS[source.name] < _RANKS[target.name]
        return source == target or (widens and target != CHAR)
    if source == NULL or target.is_library("Object"):
        return True
    if source.element and target.element:
        return is_subtype(source.element, target.element) if source.element.is_reference else source == target
    return source.klass is not None and target.klass in source.klass.ancestors


def unify(declared: Type, actual: Type, free: Mapping[str, Type], bindings: dict[str, Type]) -> None:
    """Binds the `free` variables in `declared` to what stands in their place in `actual`. The first binding wins."""
    if declared.variable:
        if declared.name in free and actual.is_reference and actual != NULL:
            known = bindings.setdefault(declared.name, actual)
            if not is_subtype(actual, known):
                bindings[declared.name] = common_supertype(known, actual) or free[declared.name].erased
    elif declared.element and actual.element:
        unify(declared.element, actual.element, free, bindings)
    elif declared.arguments and declared.klass and actual.klass:
        if declared.klass in actual.klass.ancestors:
            if actual.klass.variables and not actual.arguments:
                return
            actual = actual.klass.ancestors[declared.klass].substitute(actual.bindings)
        elif actual.klass in declared.klass.ancestors:
            declared = declared.klass.ancestors[actual.klass].substitute(declared.bindings)
        for inner, given in zip(declared.arguments, actual.arguments, strict=False):
            unify(inner, given, free, bindings)


def common_supertype(first: Type, second: Type) -> Type | None:
    """None where they share only Object."""
    if is_subtype(first, second):
        return second
    shared = (t for t in (first, *first.supertypes()) if is_subtype(second, t) and not t.is_library("Object"))
    return next(shared, None)
