"""The references that keep a sampled object alive."""

from itertools import groupby
from typing import Any

import polars as pl

from gcwhy.reading.dumps.java_names import class_name
from gcwhy.reading.jfr.binary import Chunk

_OBJECT = "jdk.types.OldObject"
_CLASS_PREFIX = "Class Name: "
_LONGEST_WALK = 256  # the JVM itself keeps a hundred references at each end of a chain
_ENDS_SHOWN = 4


def paths_from_roots(chunk: Chunk, samples: pl.DataFrame) -> pl.Series:
    """For each sample: `Cart.ITEMS (static)`, `java.util.ArrayList.elementData`, ... or null if none was found."""
    ids = chunk.ids(_OBJECT)
    if not ids.size:
        return pl.Series(dtype=pl.List(pl.String)).clear(samples.height)
    found = chunk.constants(
        _OBJECT, ids, type="type.name", description="description", holder="referrer.object", field="referrer.field.name"
    )
    objects = {key: {name: column[row] for name, column in found.items()} for row, key in enumerate(ids.tolist())}
    paths = [_path(objects, start, root) for start, root in samples.select("object", "root").rows()]
    return pl.Series(paths, dtype=pl.List(pl.String))


def _path(objects: dict[int, dict[str, Any]], start: int, root: str | None) -> list[str] | None:
    """It begins at the nearest static field, since what holds that field's class is of no interest."""
    steps: list[str] = []
    held = objects.get(start)
    while held and (holder := objects.get(held.get("holder", 0))) and len(steps) < _LONGEST_WALK:
        if (description := holder.get("description") or "").startswith(_CLASS_PREFIX) and held.get("field"):
            steps.append(f"{description.removeprefix(_CLASS_PREFIX)}.{held['field']} (static)")
            break
        name = class_name(holder.get("type") or "?")
        steps.append(f"{name}.{held['field']}" if held.get("field") else name)
        held = holder
    else:
        if root:
            steps.append(f"({root})")
    # A linked list or a tree repeats its steps.
    path = [step for step, _ in groupby(reversed(steps))]
    if len(path) > 2 * _ENDS_SHOWN + 1:
        path = [*path[:_ENDS_SHOWN], "...", *path[-_ENDS_SHOWN:]]
    return path or None
