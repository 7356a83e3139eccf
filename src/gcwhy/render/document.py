"""Results as JSON documents."""

import dataclasses
import json
import math
from collections.abc import Mapping
from datetime import datetime
from typing import Any

from gcwhy.messages import Message

SCHEMA = 1


def plain(value: Any) -> Any:
    """Dataclasses, messages and times as JSON's own types. Fields with `repr=False` are left out."""
    if dataclasses.is_dataclass(value):
        return _members(value)
    if isinstance(value, Mapping):
        return {key: plain(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [plain(item) for item in value]
    if isinstance(value, float) and not math.isfinite(value):
        return None
    if isinstance(value, datetime):
        return value.isoformat(timespec="milliseconds")
    return str(value) if isinstance(value, Message) else value


def _members(value: Any) -> dict[str, Any]:
    members: dict[str, Any] = {}
    for field in dataclasses.fields(value):
        if field.metadata.get("inline"):
            members |= plain(getattr(value, field.name))
        elif field.repr:
            # A trailing underscore only keeps a name such as `class_` apart from Python's keyword.
            members[field.name.removesuffix("_")] = plain(getattr(value, field.name))
    return members


def dumps(result: Any) -> str:
    """ASCII only, so that no control code or console encoding can change it."""
    return json.dumps({"schema": SCHEMA, **plain(result)}, indent=2)
