"""Classes and their members, read from the syntax tree when first asked for."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from tree_sitter import Node

from gcwhy.simulator.java.implicit import implicit_members
from gcwhy.simulator.java.source import Source, line_of, modifiers, of_type, parse, part, parts, text_of
from gcwhy.simulator.java.types import VOID, WIDTHS, Type, array_of
from gcwhy.simulator.java.values import Statics
lazy from gcwhy.simulator.java.program import Program

DECLARATIONS = ("class_declaration", "interface_declaration", "enum_declaration", "record_declaration")
CONSTRUCTOR = "<init>"
_MOST_ANCESTORS = 200


@dataclass(eq=False)
class Field:
    name: str
    type: Type
    owner: Class
    index: int  # among the object's fields, inherited ones included, or among the class's static ones
    static: bool = False
    final: bool = False
    value: Node | None = None

    @property
    def slot(self) -> str:
        """The Python attribute that holds it."""
        return f"f{self.index}"


@dataclass(eq=False)
class Method:
    name: str
    owner: Class
    node: Node  # the declaration; the class's own for a constructor or initializer that is not written out
    parameters: list[tuple[str, Type]] = field(default_factory=list)
    returns: Type = VOID
    body: Node | None = None
    modifiers: set[str] = field(default_factory=set)
    variables: dict[str, Type] = field(default_factory=dict)
    varargs: bool = False
    returned: list[Type] = field(default_factory=list)  # by a lambda's body, from which generic calls infer

    @property
    def static(self) -> bool:
        return "static" in self.modifiers

    @property
    def abstract(self) -> bool:
        return self.body is None and "native" not in self.modifiers and not self.name.startswith("<")

    def overrides(self, other: Method) -> bool:
        return len(self.parameters) == len(other.parameters) and all(
            mine.erased == theirs.erased or (theirs.variable and mine.is_reference)
            for (_, mine), (_, theirs) in zip(self.parameters, other.parameters, strict=True)
        )


class Class:
    """`kind` is class, interface, enum, record, or, without a declaration of its own, anonymous, lambda or array."""

    def __init__(self, program: Program, source: Source, node: Node, outer: Class | None, kind: str = "") -> None:
        self.program, self.source, self.node, self.outer = program, source, node, outer
        self.is_library = source not in program.files
        self.kind = kind or node.type.removesuffix("_declaration")
        self.name = "" if kind else text_of(part(node, "name"))
        self.binary_name: str = f"{outer.binary_name}${self.name}" if outer else self.name
        in_class = outer is not None and outer.kind != "interface"
        self.inner = in_class and self.kind == "class" and "static" not in modifiers(node)
        self.visible: Mapping[str, Type] = {}  # a local class's view of the types in its method
        self.captured: dict[str, Type] = {}
        self.base: Type | None = None  # what an anonymous class or a lambda extends, or an array's type
        self.uses_outer = False
        self.ready = False
        self.vtable: Any = None
        self._resolving = False

    @cached_property
    def variables(self) -> dict[str, Type]:
        return (
            self.program.type_variables(self.node, self, self.__dict__.setdefault("variables", {})) if self.name else {}
        )

    @property
    def type(self) -> Type:
        return Type(self.name or self.binary_name, self, tuple(self.variables.values()))

    @cached_property
    def members(self) -> list[Node]:
        if self.kind in ("lambda", "array"):
            return []
        members = parts(self.node if self.kind == "anonymous" else part(self.node, "body"))
        members = [inner for m in members for inner in (parts(m) if m.type == "enum_body_declarations" else [m])]
        if implicit := implicit_members(self.kind, self.node, members, self.source):
            text = "\n" * (line_of(self.node) - 1) + f"class C {{{implicit}}}"
            added = parts(part(parts(parse(text))[0], "body"))
            # An enum's constants are its first fields; Lombok's `log` must be set before any static block.
            members = [*members, *added] if self.kind == "enum" else [*added, *members]
        return members

    @cached_property
    def nested(self) -> dict[str, Class]:
        found = (Class(self.program, self.source, node, self) for node in self.members if node.type in DECLARATIONS)
        return {klass.name: klass for klass in found}

    @cached_property
    def ancestors(self) -> dict[Class, Type]:
        """Itself, its superclasses, then the interfaces, in terms of its own type variables."""
        if self._resolving:
            raise self.source.error(self.node, "cyclic", name=self.name)
        self._resolving = True
        try:
            found = [self.type, *(ancestor for parent in self._parents() for ancestor in parent.supertypes())]
        finally:
            self._resolving = False
        if len(found) > _MOST_ANCESTORS:
            raise self.source.error(self.node, "too_deep")
        ranked = sorted(
            found,
            key=lambda type_: type_.klass is not self and type_.klass is not None and type_.klass.kind == "interface",
        )
        return {type_.klass: type_ for type_ in ranked if type_.klass}

    def inherited_class(self, name: str) -> Class | None:
        holders = [self] if self._resolving or name in self.nested else self.ancestors
        return next((holder.nested[name] for holder in holders if name in holder.nested), None)

    def _parents(self) -> list[Type]:
        library = self.program.library_type
        if self.kind in ("anonymous", "lambda", "array"):
            return [self.base, library("Object")] if self.base and self.base.klass else [library("Object")]
        extends = parts(of_type(self.node, "superclass"))
        listed = parts(of_type(self.node, "super_interfaces", "extends_interfaces"))
        parents = []
        for node in [*extends, *(parts(listed[0]) if listed else ())]:
            parent = self.program.resolve(node, self)
            if (
                not parent.klass
                or parent.variable
                or (parent.klass.is_library and "final" in modifiers(parent.klass.node))
            ):
                raise self.source.error(node, "cannot_extend", name=str(parent))
            parents.append(parent)
        if self.kind == "enum":
            parents.insert(0, Type("Enum", library("Enum").klass, (self.type,)))
        return [] if self.is_library and self.name == "Object" else [*parents, library("Object")]

    @cached_property
    def superclass(self) -> Class | None:
        return next((klass for klass in self.ancestors if klass is not self and klass.kind != "interface"), None)

    @cached_property
    def fields(self) -> dict[str, Field]:
        """Its own. `this$0` is the enclosing instance, and `val$x` a captured variable."""
        fields: dict[str, Field] = {}
        counts = {True: 0, False: len(self.superclass.layout) if self.superclass else 0}

        def add(name: str, type_: Type, static: bool = False, final: bool = False, value: Node | None = None) -> None:
            if name in fields:
                raise self.source.error(value or self.node, "duplicate", name=name)
            fields[name] = Field(name, type_, self, counts[static], static, final, value)
            counts[static] += 1

        for member in self.members:
            if member.type == "enum_constant":
                add(text_of(part(member, "name")), self.type, static=True, value=member)
            elif member.type in ("field_declaration", "constant_declaration"):
                words = modifiers(member) | ({"static", "final"} if self.kind == "interface" else set())
                declared = self.program.declared_type(part(member, "type"), self)
                for declarator in member.children_by_field_name("declarator"):
                    name, value = text_of(part(declarator, "name")), declarator.child_by_field_name("value")
                    add(name, with_dimensions(declared, declarator), "static" in words, "final" in words, value)
        if self.inner and self.outer:
            add("this$0", self.outer.type)
        for name, type_ in self.captured.items():
            add(f"val${name}", type_)
        return fields

    @cached_property
    def layout(self) -> list[Field]:
        """The instance fields, inherited ones first."""
        return [
            *(self.superclass.layout if self.superclass else ()),
            *(f for f in self.fields.values() if not f.static),
        ]

    @cached_property
    def statics(self) -> Statics:
        values = self.program.statics[self] = Statics()
        vars(values).update({field.slot: default_value(field.type) for field in self.fields.values() if field.static})
        return values

    def extends(self, name: str) -> bool:
        """Whether it is, or inherits from, this class of the library."""
        return any(klass.is_library and klass.name == name for klass in self.ancestors)

    @cached_property
    def methods(self) -> dict[str, list[Method]]:
        methods: dict[str, list[Method]] = {}
        for node in self.members:
            if node.type in ("method_declaration", "constructor_declaration"):
                method = self._method(node)
                methods.setdefault(method.name, []).append(method)
        if self.kind != "interface":
            methods.setdefault(CONSTRUCTOR, [Method(CONSTRUCTOR, self, self.node)])
        return methods

    @cached_property
    def initializer(self) -> Method | None:
        needed = any(f.static and f.value for f in self.fields.values()) or any(
            member.type == "static_initializer" for member in self.members
        )
        return Method("<clinit>", self, self.node, modifiers={"static"}) if needed else None

    def _method(self, node: Node) -> Method:
        name = CONSTRUCTOR if node.type == "constructor_declaration" else text_of(part(node, "name"))
        method = Method(name, self, node, body=node.child_by_field_name("body"), modifiers=modifiers(node))
        if "native" in method.modifiers and not self.is_library:
            method.modifiers.remove("native")  # left without a body, it is an error to call
        self.program.type_variables(node, self, method.variables)
        if name != CONSTRUCTOR:
            returns = part(node, "type")
            if returns.type != "void_type":
                method.returns = with_dimensions(self.program.declared_type(returns, self, method.variables), node)
        for parameter in parts(part(node, "parameters")):
            method.parameters.append(self.program.parameter(parameter, self, method.variables))
            method.varargs = parameter.type == "spread_parameter"
        return method

    def implementation(self, declared: Method) -> Method | None:
        for klass in self.ancestors:
            fitting = [m for m in klass.methods.get(declared.name, ()) if not m.abstract and m.overrides(declared)]
            if fitting:
                return next((method for method in fitting if declared.overrides(method)), fitting[0])
        return None

    def all_classes(self) -> Iterator[Class]:
        yield self
        for nested in self.nested.values():
            yield from nested.all_classes()


def with_dimensions(type_: Type, declarator: Node) -> Type:
    """For `byte a[]`."""
    dimensions = declarator.child_by_field_name("dimensions")
    return array_of(type_, text_of(dimensions).count("[")) if dimensions else type_


def default_value(type_: Type) -> Any:
    return None if type_.is_reference else {"boolean": False, "float": 0.0, "double": 0.0}.get(type_.name, 0)


def field_bytes(type_: Type, reference: int) -> int:
    return reference if type_.is_reference else WIDTHS[type_.name]
