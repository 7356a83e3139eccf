"""Wording. Rules return a `Message`, which is a key and its numbers; a catalogue per language has the words.

The key `topic.name` is `MESSAGES["name"]` in `messages/<language>/<topic>.py`. A template is a format string
with these extra specs: `bytes`, `k`, `seconds`, `share`, `count`, `list` and `plural|one|many`.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from importlib import import_module
from string import Formatter
from typing import Any

from gcwhy import units

LANGUAGES = ("en", "zh")
_language = ContextVar("language", default="en")


def current_language() -> str:
    return _language.get()


def set_language(code: str) -> None:
    if code not in LANGUAGES:
        raise ValueError(f"language must be one of {LANGUAGES}, not {code!r}")
    _language.set(code)


@contextmanager
def language(code: str) -> Iterator[None]:
    """Within the block, messages turn into text in this language."""
    before = current_language()
    set_language(code)
    try:
        yield
    finally:
        set_language(before)


def catalogue(topic: str) -> dict[str, str]:
    messages: dict[str, str] = import_module(f"{__name__}.{current_language()}.{topic}").MESSAGES
    return messages


class Message:
    """A sentence that is worded only when `str()` is called. Arguments may be messages too."""

    __slots__ = ("arguments", "key")

    def __init__(self, key: str, /, **arguments: Any) -> None:
        self.key = key
        self.arguments = arguments

    def replace(self, **arguments: Any) -> Message:
        return Message(self.key, **(self.arguments | arguments))

    def __str__(self) -> str:
        topic, name = self.key.split(".", 1)
        return _FORMATTER.vformat(catalogue(topic)[name], (), self.arguments)

    def __repr__(self) -> str:
        return repr(str(self))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Message) and (self.key, self.arguments) == (other.key, other.arguments)

    def __hash__(self) -> int:
        return hash(self.key)


def say(key: str, /, **arguments: Any) -> str:
    """The message, worded now."""
    return str(Message(key, **arguments))


_SPECS: dict[str, Callable[[Any], str]] = {
    "bytes": units.format_bytes,
    "k": units.format_k,
    "seconds": units.format_seconds,
    "share": units.format_share,
    "count": "{:,.0f}".format,
    "list": lambda items: say("common.comma").join(map(str, items)),
}


class _Formatter(Formatter):
    def format_field(self, value: Any, format_spec: str) -> str:
        if value is None:
            return say("common.unknown")
        if format_spec.startswith("plural|"):
            return format_spec.split("|")[1 if value == 1 else 2]
        return _SPECS[format_spec](value) if format_spec in _SPECS else format(value, format_spec)


_FORMATTER = _Formatter()
