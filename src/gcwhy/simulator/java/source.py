"""Java source text and its syntax tree."""

import json
import re
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from typing import Any, BinaryIO

import tree_sitter_java
from tree_sitter import Language, Node, Parser

from gcwhy.errors import InputError, LimitError
from gcwhy.messages import Message

MAX_SOURCE_BYTES = 500_000
MAX_NESTING = 1000
_COMMENTS = ("line_comment", "block_comment")
_WEB_SPACES = re.compile("[\u00a0\u2002\u2003\u200b\u3000\ufeff]")


class JavaError(InputError):
    """A fault at one place in the program. Lines and columns count from 1."""

    def __init__(self, file: str, line: int | None, problem: Message, column: int | None = None) -> None:
        super().__init__(Message("java.at", file=file, line=line, problem=problem))
        self.file, self.line, self.column, self.problem = file, line, column, problem


class NotSimulated(JavaError):
    """Java that may be valid, but that the simulator lacks. It is an error only once the program gets there."""


@dataclass(frozen=True)
class Source:
    """One file of a program. Only with a `path` are the classes that it names looked for on disk."""

    name: str
    text: str
    path: Path | None = None

    @classmethod
    def read(cls, path: Path) -> Source:
        try:
            with path.open("rb") as file:
                return replace(cls.load(path.name, file), path=path)
        except OSError as error:
            raise InputError(Message("java.cannot_read", path=path, reason=error.strerror)) from error

    @classmethod
    def load(cls, name: str, file: BinaryIO) -> Source:
        data = file.read(MAX_SOURCE_BYTES + 1)
        if len(data) > MAX_SOURCE_BYTES:
            raise LimitError(Message("java.too_large", path=name, limit=MAX_SOURCE_BYTES))
        if data.startswith((b"\xca\xfe\xba\xbe", b"PK\x03\x04")):
            raise InputError(Message("java.compiled", path=name))
        try:
            text = data.decode(json.detect_encoding(data))
        except UnicodeDecodeError:
            text = data.decode("gb18030", "replace")
        return cls(name, re.sub(r"\r\n?", "\n", text))

    def parse(self) -> Node:
        root = parse(self.text)
        if root.has_error:  # code copied from a web page is often indented with other spaces
            root = parse(_WEB_SPACES.sub(" ", self.text))
        level = [root]
        for _ in range(MAX_NESTING):
            level = [child for node in level for child in node.named_children]
            if not level:
                break
        else:
            raise self.error(level[0], "too_deep")
        node = root
        while node.has_error:
            inner = next((child for child in node.children if child.has_error), None)
            if node.is_missing:
                raise self.error(node, "missing", text=node.type)
            if inner is None:
                raise self.error(node, "syntax", text=brief(node))
            node = inner
        return root

    def error(self, node: Node, key: str, **arguments: Any) -> JavaError:
        return JavaError(self.name, line_of(node), Message(f"java.{key}", **arguments), self._column(node))

    def lacking(self, node: Node, key: str, **arguments: Any) -> NotSimulated:
        return NotSimulated(self.name, line_of(node), Message(f"java.{key}", **arguments), self._column(node))

    def _column(self, node: Node) -> int:
        row, offset = node.start_point
        line = "".join(self.text.split("\n")[row : row + 1])
        return len(line.encode(errors="replace")[:offset].decode(errors="ignore")) + 1

    def unsupported(self, node: Node) -> JavaError:
        return self.lacking(node, "unsupported", construct=node.type.replace("_", " "), text=brief(node))


@cache
def _language() -> Language:
    return Language(tree_sitter_java.language())


def parse(text: str) -> Node:
    return Parser(_language()).parse(text.encode(errors="replace")).root_node


def line_of(node: Node) -> int:
    return node.start_point[0] + 1


def text_of(node: Node) -> str:
    return (node.text or b"").decode(errors="replace")


def brief(node: Node, width: int = 40) -> str:
    text = " ".join(text_of(node)[: 8 * width].split())
    return text if len(text) <= width else text[: width - 1] + "…"


def parts(node: Node | None) -> list[Node]:
    """The named children, without comments."""
    return [child for child in node.named_children if child.type not in _COMMENTS] if node else []


def part(node: Node, field: str) -> Node:
    """A field that the grammar requires."""
    child = node.child_by_field_name(field)
    assert child is not None, (node.type, field)
    return child


def of_type(node: Node, *types: str) -> Node | None:
    return next((child for child in node.children if child.type in types), None)


def modifiers(node: Node) -> set[str]:
    holder = of_type(node, "modifiers")
    return {child.type for child in holder.children} if holder else set()


def annotations(node: Node) -> set[str]:
    marks = (child for child in parts(of_type(node, "modifiers")) if child.type.endswith("annotation"))
    return {text_of(part(mark, "name")).rpartition(".")[2] for mark in marks}


def identifiers(node: Node) -> set[str]:
    found, stack = set(), [node]
    while stack:
        node = stack.pop()
        if node.type in ("identifier", "type_identifier"):
            found.add(text_of(node))
        stack += node.named_children
    return found
