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
        return {f.name: plain(getattr(value, f.name)) for f in dataclasses.fields(value) if f.repr}
    if isinstance(value, Mapping):
        return {key: plain(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [plain(item) for item in value]
    if isinstance(value, float) and not math.isfinite(value):
        return None
    if isinstance(value, datetime):
        return value.isoformat(timespec="milliseconds")
    return str(value) if isinstance(value, Message) else value


def dumps(result: Any) -> str:
    """ASCII only, so that no control code or console encoding can change it."""
    return json.dumps({"schema": SCHEMA, **plain(result)}, indent=2)
