"""A program's classes and the library's, and the meaning of a type's name among them."""

import re
from collections.abc import Mapping
from typing import Any

from tree_sitter import Node

from gcwhy.errors import InputError
from gcwhy.messages import Message
from gcwhy.simulator.java import library
from gcwhy.simulator.java.classes import DECLARATIONS, Class, Method, with_dimensions
from gcwhy.simulator.java.source import Source, modifiers, of_type, part, parts, text_of
from gcwhy.simulator.java.types import Type, array_of

_PRIMITIVE_NODES = ("integral_type", "floating_point_type", "boolean_type", "void_type")
_NOT_TYPES = ("modifiers", "annotation", "marker_annotation", "super")
_QUALIFIED = re.compile(r"(?:[a-z]\w*\.)+([A-Z]\w*)")


def _with_class(source: Source) -> Node:
    """A file with methods outside any class declares one implicitly, as from JDK 25 on."""
    root = source.parse()
    if not of_type(root, "method_declaration"):
        return root
    start = next(
        node for node in parts(root) if node.type not in ("package_declaration", "import_declaration")
    ).start_byte
    text, start = root.text or b"", start - root.start_byte
    wrapped = "\n" * root.start_point[0] + f"{text[:start].decode()}class Main {{ {text[start:].decode()}\n}}"
    return Source(source.name, wrapped).parse()


class Program:
    def __init__(self, source: Source) -> None:
        self.source = source
        self.statics: list[list[Any]] = []
        self.classes: dict[str, Class] = {}
        self.static_imports: list[tuple[str, str]] = []  # class, and member or *
        self._library: dict[str, Class] = {}
        package = ""
        for node in parts(_with_class(source)):
            words = re.findall(r"[\w*]+", text_of(node)[:1000])
            if node.type in DECLARATIONS:
                klass = Class(self, source, node, None)
                klass.binary_name = package + klass.name
                self.classes[klass.name] = klass
            elif node.type == "package_declaration":
                package = "".join(f"{word}." for word in words[1:])
            elif node.type == "import_declaration":
                if of_type(node, "static") and len(words) > 3:
                    self.static_imports.append((words[-2], words[-1]))
            elif node.type != "annotation_type_declaration":
                raise source.error(node, "outside_class")

    def main(self) -> Method:
        """That of the public class, or else the first."""
        ranked = sorted(self.classes.values(), key=lambda klass: "public" not in modifiers(klass.node))
        for klass in (nested for top in ranked for nested in top.all_classes()):
            for method in klass.methods.get("main", ()):
                if method.body and [str(type_) for _, type_ in method.parameters] in (["String[]"], []):
                    return method
        raise InputError(Message("java.no_main", path=self.source.name))

    def library_class(self, name: str) -> Class | None:
        if name not in self._library and (found := library.find(name)):
            package, source, node = found
            self._library[name] = Class(self, source, node, None)
            self._library[name].binary_name = f"{package}.{name}"
        return self._library.get(name)

    def library_type(self, name: str) -> Type:
        klass = self.library_class(name)
        assert klass, name
        return Type(name, klass)

    def named(self, name: str, where: Class, visible: Mapping[str, Type] | None = None) -> Type | None:
        """The type that a simple or package-qualified name means inside `where`. Imports are not needed."""
        if qualified := _QUALIFIED.fullmatch(name):
            name = qualified[1]
            own = None if qualified[0].startswith("java.") else self.classes.get(name)
            found = own or self.library_class(name)
            return Type(name, found) if found and found.binary_name == qualified[0] else None
        if visible and name in visible:
            return visible[name]
        klass: Class | None = where
        while klass:
            if (
                found := klass
                if klass.name == name
                else None
                if name in klass.variables
                else klass.inherited_class(name)
            ):
                return Type(name, found)
            if type_ := klass.variables.get(name) or klass.visible.get(name):
                return type_
            klass = klass.outer
        if not where.is_library and (name in self.classes or name == library.HIDDEN):
            return Type(name, self.classes[name]) if name in self.classes else None
        maps = self.library_class("Map") if name == "Entry" else None  # the one nested class that programs import
        found = maps.nested[name] if maps else self.library_class(name)
        return Type(name, found) if found else None

    def resolve(self, node: Node, where: Class, visible: Mapping[str, Type] | None = None) -> Type:
        inner = [child for child in parts(node) if child.type not in _NOT_TYPES]
        if node.type in _PRIMITIVE_NODES:
            return Type(text_of(node))
        if node.type == "array_type":
            return with_dimensions(self.value_type(part(node, "element"), where, visible), node)
        if node.type == "generic_type":
            raw = self.resolve(inner[0], where, visible)
            return Type(raw.name, raw.klass, tuple(self.resolve(child, where, visible) for child in parts(inner[1])))
        if node.type in ("wildcard", "annotated_type"):
            return self.resolve(inner[-1], where, visible) if inner else self.library_type("Object")
        if found := self.named(text_of(node), where, visible):
            return found
        if node.type == "scoped_type_identifier" and not _QUALIFIED.fullmatch(text_of(node)):
            holder = self.resolve(inner[0], where, visible).klass
            if nested := holder and holder.inherited_class(text_of(inner[-1])):
                return Type(nested.name, nested)
        raise where.source.error(node, "unknown_class", name=text_of(node)[:80])

    def value_type(self, node: Node, where: Class, visible: Mapping[str, Type] | None = None) -> Type:
        if node.type == "void_type":
            raise where.source.error(node, "syntax", text="void")
        return self.resolve(node, where, visible)

    def parameter(self, node: Node, where: Class, visible: Mapping[str, Type]) -> tuple[str, Type]:
        if node.type == "formal_parameter":
            return text_of(part(node, "name")), with_dimensions(
                self.value_type(part(node, "type"), where, visible), node
            )
        if node.type != "spread_parameter":
            raise where.source.unsupported(node)
        type_node, declarator = [child for child in parts(node) if child.type not in _NOT_TYPES]
        return text_of(part(declarator, "name")), array_of(self.value_type(type_node, where, visible))

    def type_variables(self, declaration: Node, where: Class, into: dict[str, Type]) -> dict[str, Type]:
        """Fills `into` as it goes, because a bound may name the variables."""
        declared = {
            text_of(of_type(node, "type_identifier") or node): node
            for node in parts(of_type(declaration, "type_parameters"))
        }
        for name in declared:
            into[name] = Type(name, self.library_type("Object").klass, variable=True)
        for name, node in declared.items():
            if bounds := parts(of_type(node, "type_bound")):
                bound = bounds[0] if bounds[0].type != "generic_type" else parts(bounds[0])[0]
                into[name] = Type(name, self.resolve(bound, where, into).klass or into[name].klass, variable=True)
        return into
