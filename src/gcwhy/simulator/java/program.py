"""A program's classes and the library's, and the meaning of a type's name among them."""

import re
from collections.abc import Mapping, Sequence

from tree_sitter import Node

from gcwhy.errors import LimitError
from gcwhy.messages import Message
from gcwhy.simulator.java import library
from gcwhy.simulator.java.classes import Class, with_dimensions
from gcwhy.simulator.java.files import MAX_FILES, File
from gcwhy.simulator.java.source import NotSimulated, Source, brief, of_type, part, parts, text_of
from gcwhy.simulator.java.types import Type, array_of
from gcwhy.simulator.java.values import Statics

_PRIMITIVE_NODES = ("integral_type", "floating_point_type", "boolean_type", "void_type")
_NOT_TYPES = ("modifiers", "annotation", "marker_annotation", "super")
_QUALIFIED = re.compile(r"(?:[a-z]\w*\.)+([A-Z]\w*)")


class Program:
    def __init__(self, sources: Sequence[Source]) -> None:
        self.files: dict[Source, File] = {}
        self.declared: dict[Source, dict[str, Class]] = {}
        self.statics: dict[Class, Statics] = {}
        self._qualified: dict[str, Class] = {}
        self._top_level: dict[tuple[Source, str], Class | None] = {}
        self._library: dict[str, Class] = {}
        for source in sources:
            self._add(source)

    def _add(self, source: Source) -> None:
        if source in self.files:
            return
        if len(self.files) == MAX_FILES:
            raise LimitError(Message("java.too_many_files", limit=MAX_FILES))
        file = self.files[source] = File(source)
        declared = self.declared[source] = {}
        for node in file.declarations:
            klass = Class(self, source, node, None)
            klass.binary_name = file.package + klass.name
            declared[klass.name] = klass
            self._qualified.setdefault(klass.binary_name, klass)

    def _own_class(self, package: str, name: str, file: File) -> Class | None:
        """A class of the program, read from its file if need be."""
        for folder in file.folders_of(package):
            if package + name not in self._qualified and (path := folder / f"{name[:200]}.java").is_file():
                self._add(Source.read(path))
        return self._qualified.get(package + name)

    def qualified(self, name: str, where: Class) -> Class | None:
        """The class with a full name such as `java.util.Map.Entry`."""
        holder, _, simple = name.rpartition(".")
        if holder.rpartition(".")[2][:1].isupper():
            outer = self.qualified(holder, where)
            return outer and outer.inherited_class(simple)
        file = self.files.get(where.source)
        own = file and self._own_class(holder + "." if holder else "", simple, file)
        # JUnit's and the loggers' classes have moved between packages, so only the JDK's packages are compared.
        found = own or self.library_class(simple)
        return None if found and name.startswith("java.") and found.binary_name != name else found

    def _visible_in_file(self, name: str, where: Class) -> Class | None:
        file = self.files[where.source]
        if found := self.declared[where.source].get(name):
            return found
        if name in file.imports:
            return self.qualified(file.imports[name], where)
        for package in (file.package, *file.wildcards):
            if package[:-1].rpartition(".")[2][:1].isupper():
                found = self.qualified(package + name, where)
            else:
                found = self._own_class(package, name, file)
            if found:
                return found
        if found := self.library_class(name):
            return None if name == library.HIDDEN else found
        if sibling := file.sibling_declaring(name):
            self._add(sibling)
        return self._qualified.get(file.package + name)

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
        """The type that a simple or package-qualified name means inside `where`. The JDK needs no imports."""
        if _QUALIFIED.fullmatch(name):
            found = self.qualified(name, where)
            return Type(found.name, found) if found else None
        if visible and name in visible:
            return visible[name]
        klass: Class | None = where
        while klass:
            if klass.name == name:
                return Type(name, klass)
            if name in klass.variables:
                return klass.variables[name]
            if nested := klass.inherited_class(name):
                return Type(name, nested)
            if name in klass.visible:
                return klass.visible[name]
            klass = klass.outer
        if where.is_library:
            found = self.library_class(name)
        elif (key := (where.source, name)) in self._top_level:
            found = self._top_level[key]
        else:
            found = self._top_level[key] = self._visible_in_file(name, where) if name.isidentifier() else None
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
        raise where.source.lacking(node, "unknown_class", name=text_of(node)[:80])

    def declared_type(self, node: Node, where: Class, visible: Mapping[str, Type] | None = None) -> Type:
        """Of a field or in a signature, where an unknown class does no harm until it is used."""
        try:
            return self.value_type(node, where, visible)
        except NotSimulated:
            return Type(brief(node), self.library_class("Object"))

    def value_type(self, node: Node, where: Class, visible: Mapping[str, Type] | None = None) -> Type:
        if node.type == "void_type":
            raise where.source.error(node, "syntax", text="void")
        return self.resolve(node, where, visible)

    def parameter(self, node: Node, where: Class, visible: Mapping[str, Type]) -> tuple[str, Type]:
        if node.type == "formal_parameter":
            return text_of(part(node, "name")), with_dimensions(
                self.declared_type(part(node, "type"), where, visible), node
            )
        if node.type != "spread_parameter":
            raise where.source.unsupported(node)
        type_node, declarator = [child for child in parts(node) if child.type not in _NOT_TYPES]
        return text_of(part(declarator, "name")), array_of(self.declared_type(type_node, where, visible))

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
