"""What is kept of one chunk."""

from dataclasses import dataclass

import numpy as np
import polars as pl

from gcwhy.model.frames import Schema
from gcwhy.reading.dumps.java_names import class_names
from gcwhy.reading.jfr.binary import Chunk
from gcwhy.reading.jfr.binary.chunk import LONGEST_S, Found
from gcwhy.reading.jfr.binary.values import Offsets
from gcwhy.reading.jfr.buffers import first_misfits, thinned
from gcwhy.reading.jfr.callers import around_system_gc
from gcwhy.reading.jfr.events import EVENTS, IN_TICKS, TEXTS
from gcwhy.reading.jfr.references import paths_from_roots
from gcwhy.reading.jfr.stacks import read_stacks
from gcwhy.units import K

LARGE = 256 * K
# An event for each allocation buffer can mean millions of rows. So those of one stack are merged over this long.
_BUFFER_EVENTS = ("new_buffers", "outside_buffers")
_MERGED_S = 0.1
_SIZES = {"weight_bytes", "size_bytes", "bytes"}
_LARGEST_SIZE = 2**44
_ELEMENT_BYTES = {"boolean": 1, "byte": 1, "char": 2, "short": 2, "int": 4, "float": 4, "long": 8, "double": 8}
_REFERENCE_BYTES = 4

Tables = dict[str, pl.DataFrame]


@dataclass(frozen=True)
class Extract:
    file: str
    start: float
    """In seconds since 1970. The tables' times count from here."""
    duration_s: float
    clock_start: float
    """When the chunk's clock read zero, which for HotSpot's own recordings is when the JVM started."""
    tables: Tables
    """As `events.EVENTS` names them, but with `allocations`, `large`, `around` and `frames` worked out from them."""
    damaged: bool = False
    """Some of its file could not be read."""


def _schema(name: str) -> Schema:
    columns = ("time", *EVENTS[name][1])
    seconds = ("time", *IN_TICKS)
    return {each: pl.String() if each in TEXTS else pl.Float64() if each in seconds else pl.Int64() for each in columns}


def empty(name: str) -> pl.DataFrame:
    return pl.DataFrame(schema=_schema(name))


def extract(file: str, chunk: Chunk, known_stacks: set[int]) -> Extract:
    """The frames of `known_stacks` are left out, and the chunk's own stacks are added to it."""
    header = chunk.header
    records = {name: found for name, (event, _) in EVENTS.items() if (found := chunk.records(f"jdk.{event}")).size}
    # Events for buffers miss nothing, so they are preferred to the throttled samples of JDK 16 and later.
    if "new_buffers" in records:
        records.pop("samples", None)
    columns = {name: _read(chunk, name, offsets) for name, offsets in records.items()}
    last_event = max((float(each["time"].max()) for each in columns.values()), default=0)
    duration = max(header.duration_nanos / 1e9, last_event) if chunk.whole else last_event
    if not (0 <= duration < LONGEST_S and header.start_nanos >= 0):
        raise ValueError("the chunk's times are out of range")
    tables = {name: _table(name, each) for name, each in columns.items()}
    if (objects := tables.get("old_objects")) is not None:
        allocated = chunk.seconds(objects["allocated"].fill_null(0).to_numpy())
        held_by = paths_from_roots(chunk, objects)
        tables["old_objects"] = objects.select(
            "stack", "class", time=pl.Series(allocated), held_by=held_by, size_bytes=_array_bytes()
        )
    if "system_gc" not in tables and (places := around_system_gc(chunk, tables)) is not None:
        tables["around"] = places
    _merge_allocations(tables)
    _name_stacks(chunk, tables, known_stacks)
    start = header.start_nanos / 1e9
    clock_start = start - header.start_ticks / header.ticks_per_second
    return Extract(file, start, duration, clock_start, tables, damaged=not chunk.whole)


def _array_bytes() -> pl.Expr:
    """Null for other objects, whose length is negative."""
    element = pl.col("class").cast(pl.String).str.strip_suffix("[]")
    width = element.replace_strict(_ELEMENT_BYTES, default=_REFERENCE_BYTES, return_dtype=pl.Int64)
    return pl.when(pl.col("length") >= 0).then(pl.col("length") * width)


def _read(chunk: Chunk, name: str, records: Offsets) -> Found:
    if name not in (*_BUFFER_EVENTS, "samples"):
        return _decode(chunk, name, records)
    records, stands_for = thinned(chunk, f"jdk.{EVENTS[name][0]}", records)
    found = _decode(chunk, name, records) | {"samples": stands_for}
    found["weight_bytes"] *= stands_for
    return _charge_misfits(chunk, records, found) if name == "new_buffers" else found


def _decode(chunk: Chunk, name: str, records: Offsets) -> Found:
    event, paths = EVENTS[name]
    found = chunk.events(f"jdk.{event}", records, time="startTime", **paths)
    # Other tools write these files too, and may give a field another type.
    found = {column: values for column, values in found.items() if (values.dtype == object) == (column in TEXTS)}
    found["time"] = chunk.seconds(found["time"])
    for column in found.keys() & IN_TICKS:
        found[column] = (found[column] / chunk.header.ticks_per_second).clip(0, LONGEST_S)
    for column in found.keys() & _SIZES:
        found[column] = found[column].clip(0, _LARGEST_SIZE)
    return found


def _charge_misfits(chunk: Chunk, refills: Offsets, found: Found) -> Found:
    """Moves a buffer's bytes to a new row, of the object that first met its end. That row counts as no sample."""
    rows, misfits = first_misfits(chunk, refills)
    if not rows.size:
        return found
    moved = _decode(chunk, "outside_buffers", misfits)
    moved |= {"weight_bytes": found["weight_bytes"][rows], "samples": np.zeros(len(rows), np.int64)}
    found["weight_bytes"][rows] = 0
    return {column: np.append(values, moved[column]) for column, values in found.items()}


def _table(name: str, found: Found) -> pl.DataFrame:
    height, columns = len(found["time"]), {}
    for column, dtype in (_schema(name) | dict.fromkeys(found.keys() & {"samples"}, pl.Int64())).items():
        if column not in found:
            columns[column] = pl.Series(dtype=dtype).clear(height)
        elif column == "class":
            columns[column] = class_names(pl.Series(found[column].tolist(), dtype=dtype))
        else:
            columns[column] = pl.Series(found[column].tolist() if column in TEXTS else found[column], dtype=dtype)
    return pl.DataFrame(columns)


def _merge_allocations(tables: Tables) -> None:
    inside, outside = (tables.pop(name, None) for name in _BUFFER_EVENTS)
    if outside is not None:
        large = outside.filter(pl.col("weight_bytes") >= LARGE, samples=1)
        tables["large"] = large.rename({"weight_bytes": "size_bytes"}).drop("samples")
    if "samples" not in tables and (events := [each for each in (inside, outside) if each is not None]):
        merged = pl.concat(events).group_by("stack", "class", tick=pl.col("time") // _MERGED_S)
        tables["allocations"] = merged.agg(pl.min("time"), pl.sum("weight_bytes", "samples")).drop("tick")


def _name_stacks(chunk: Chunk, tables: Tables, known_stacks: set[int]) -> None:
    ids = {name: table["stack"].fill_null(0).to_numpy() for name, table in tables.items() if "stack" in table.columns}
    if not ids:
        return
    distinct = pl.Series(np.concatenate(list(ids.values()))).unique().sort().to_numpy()
    stacks, frames = read_stacks(chunk, distinct, known_stacks)
    for name, own in ids.items():
        tables[name] = tables[name].with_columns(stack=stacks.gather(distinct.searchsorted(own)))
    tables["frames"] = frames
