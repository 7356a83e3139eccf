"""A program's files: what each declares and imports, and where on disk the classes that it names are."""

import re
from contextlib import suppress
from pathlib import Path

from tree_sitter import Node

from gcwhy.errors import InputError
from gcwhy.simulator.java.classes import DECLARATIONS
from gcwhy.simulator.java.source import Source, of_type, parts, text_of

MAX_FILES = 500


class File:
    def __init__(self, source: Source) -> None:
        self.source = source
        self.package = ""  # with its closing dot
        self.declarations: list[Node] = []
        self.imports: dict[str, str] = {}  # simple name to qualified name
        self.wildcards: list[str] = []  # each with its closing dot
        self.static_imports: list[tuple[str, str]] = []  # qualified class, and member or *
        for node in parts(_with_class(source)):
            if node.type in DECLARATIONS:
                self.declarations.append(node)
            elif node.type == "package_declaration":
                self.package = text_of(parts(node)[-1]) + "."
            elif node.type == "import_declaration":
                self._add_import(node)
            elif node.type != "annotation_type_declaration":
                raise source.error(node, "outside_class")

    def _add_import(self, node: Node) -> None:
        name = ".".join(text_of(child) for child in parts(node))
        holder, _, member = name.rpartition(".")
        if of_type(node, "static"):
            self.static_imports.append((holder, member))
        if member == "*":
            self.wildcards.append(holder + ".")
        else:
            self.imports[member] = name

    def folders_of(self, package: str) -> list[Path]:
        """Where a package may be. The root is as many folders above this file as its own package has words."""
        if self.source.path is None:
            return []
        folder = self.source.path.resolve().parent
        own = tuple(self.package.split(".")[:-1])
        if own and folder.parts[-len(own) :] != own:
            return [folder] if package == self.package else []
        root = folder.parents[len(own) - 1] if own else folder
        roots = [root]
        if root.parts[-2:] == ("test", "java"):  # Maven's and Gradle's layout
            roots.append(root.parents[1] / "main" / "java")
        return [each.joinpath(*package.split(".")) for each in roots]

    def sibling_declaring(self, name: str) -> Source | None:
        """A class that is not public may be in a file of another name, where an IDE's build finds it."""
        declaration = re.compile(rf"^(final |abstract )?(class|interface|enum|record) +{re.escape(name)}\b", re.M)
        paths = [path for folder in self.folders_of(self.package) for path in sorted(folder.glob("*.java"))]
        for path in paths[:MAX_FILES]:
            with suppress(InputError):
                if path.is_file() and declaration.search((source := Source.read(path)).text):
                    return source
        return None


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
