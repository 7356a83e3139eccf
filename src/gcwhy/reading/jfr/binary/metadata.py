"""The record that describes a chunk's types. It is a tree of elements over a table of strings."""

from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from typing import NamedTuple

from gcwhy.reading.jfr.binary.values import PADDING, Cursor

STRING = "java.lang.String"
RAW_WIDTHS = {"byte": 1, "float": 4, "double": 8}
# A boolean is a byte of 0 or 1, which reads as a varint.
VARINTS = ("boolean", "char", "short", "int", "long")


class TypeField(NamedTuple):
    name: str
    type: DataType
    pooled: bool
    """It holds the id of a constant, not the value."""
    is_array: bool

    @property
    def varints(self) -> int | None:
        """Of one element, for an array."""
        return 1 if self.pooled else self.type.varints


@dataclass(eq=False)
class DataType:
    id: int
    name: str
    fields: list[TypeField] = field(default_factory=list)

    @cached_property
    def varints(self) -> int | None:
        """How many varints a value is, if it is always as many and nothing else."""
        if not self.fields:
            return 1 if self.name in VARINTS else None
        counts = [None if each.is_array else each.varints for each in self.fields]
        return None if None in counts else sum(filter(None, counts))


class _Element(NamedTuple):
    name: str | None
    attributes: dict[str | None, str | None]
    children: list[_Element]

    def named(self, name: str) -> list[_Element]:
        return [child for child in self.children if child.name == name]


def read_types(data: bytearray, at: int) -> dict[int, DataType]:
    """By id. `at` is the record's offset."""
    cursor = Cursor(data, at)
    size = cursor.number()
    for _ in ("type", "start", "duration", "id"):
        cursor.number()
    return _parse(bytes(data[cursor.at : at + size]))


@lru_cache(maxsize=2)  # one JVM's chunks repeat it
def _parse(body: bytes) -> dict[int, DataType]:
    cursor = Cursor(bytearray(body + bytes(PADDING)), 0)
    strings = [cursor.text() for _ in range(cursor.count())]
    classes = [each for part in _element(cursor, strings).named("metadata") for each in part.named("class")]
    types = [DataType(int(each.attributes["id"] or ""), _modern(each.attributes["name"] or "")) for each in classes]
    by_id = {each.id: each for each in types}
    for owner, element in zip(types, classes, strict=True):
        for _, said, _ in element.named("field"):
            pooled, is_array = said.get("constantPool") == "true", said.get("dimension") == "1"
            owner.fields.append(TypeField(said["name"] or "", by_id[int(said["class"] or "")], pooled, is_array))
    return by_id


def _modern(name: str) -> str:
    """Flight Recorder was Oracle's own until JDK 11."""
    return name.replace("com.oracle.jfr.types.", "jdk.types.").replace("com.oracle.jdk.", "jdk.")


def _element(cursor: Cursor, strings: list[str | None]) -> _Element:
    number = cursor.number
    name = strings[number()]
    attributes = {strings[number()]: strings[number()] for _ in range(cursor.count())}
    return _Element(name, attributes, [_element(cursor, strings) for _ in range(cursor.count())])
