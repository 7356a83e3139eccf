"""What is kept of one chunk."""

from dataclasses import dataclass

import polars as pl

from gcwhy.model.recording import shaped
from gcwhy.reading.dumps.java_names import class_names
from gcwhy.reading.jfr.binary import Chunk
from gcwhy.reading.jfr.events import EVENTS, IN_TICKS, TEXTS
from gcwhy.reading.jfr.references import paths_from_roots
from gcwhy.reading.jfr.stacks import read_stacks
from gcwhy.units import K

LARGE = 256 * K
# An event for each allocation buffer can mean millions of rows, so those of one stack are merged over this long.
_MERGED_S = 0.1
_LONGEST_S = 10**9  # no JVM has run for 30 years, so a time beyond this is damage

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
    """As `events.EVENTS` names them, but with `allocations`, `large` and `frames` for the events of allocation."""
    damaged: bool = False
    """Some of its file could not be read."""


def empty(name: str) -> pl.DataFrame:
    columns = {"time": "", **EVENTS[name][1]}
    seconds = ("time", *IN_TICKS)
    return pl.DataFrame(
        schema={each: pl.String if each in TEXTS else pl.Float64 if each in seconds else pl.Int64 for each in columns}
    )


def extract(file: str, chunk: Chunk, known_stacks: set[int]) -> Extract:
    """The frames of `known_stacks` are left out, and the chunk's own stacks are added to it."""
    header = chunk.header
    tables = {name: table for name in EVENTS if (table := _read(chunk, name)) is not None}
    last_event = max((table.select(pl.max("time")).item() or 0 for table in tables.values()), default=0)
    duration = max(header.duration_nanos / 1e9, last_event) if chunk.whole else last_event
    if not (0 <= duration < _LONGEST_S and header.start_nanos >= 0):
        raise ValueError("the chunk's times are out of range")
    _merge_allocations(tables)
    if (objects := tables.get("old_objects")) is not None:
        tables["old_objects"] = objects.select(
            "stack", "class", time=_seconds(chunk, "allocated"), held_by=paths_from_roots(chunk, objects)
        )
    _name_code(chunk, tables, known_stacks)
    start = header.start_nanos / 1e9
    return Extract(file, start, duration, start - header.start_ticks / header.ticks_per_second, tables)


def _seconds(chunk: Chunk, ticks: str) -> pl.Expr:
    return (pl.col(ticks) - chunk.header.start_ticks) / chunk.header.ticks_per_second


def _read(chunk: Chunk, name: str) -> pl.DataFrame | None:
    event, paths = EVENTS[name]
    table = chunk.events(f"jdk.{event}", time="startTime", **paths)
    if table is None:
        return None
    table = table.cast({each: pl.String if each in TEXTS else pl.Int64 for each in table.columns}, strict=False)
    spans = [pl.col(each).clip(0) / chunk.header.ticks_per_second for each in IN_TICKS if each in paths]
    return table.with_columns(_seconds(chunk, "time"), *spans).filter(pl.col("time").abs() < _LONGEST_S)


def _merge_allocations(tables: Tables) -> None:
    """Events for buffers miss nothing, so they are preferred to the throttled samples of JDK 16 and later."""
    inside, outside = tables.pop("new_buffers", None), tables.pop("outside_buffers", None)
    if outside is not None:
        tables["large"] = outside.filter(pl.col("weight_bytes") >= LARGE).rename({"weight_bytes": "size_bytes"})
    if inside is None and "samples" in tables:
        return
    tables.pop("samples", None)
    if events := [each for each in (inside, outside) if each is not None]:
        merged = pl.concat(events).group_by("stack", "class", tick=pl.col("time") // _MERGED_S)
        tables["allocations"] = merged.agg(pl.min("time"), pl.sum("weight_bytes"), samples=pl.len()).drop("tick")


def _name_code(chunk: Chunk, tables: Tables, known_stacks: set[int]) -> None:
    """Ids hold only within a chunk, so each stack is given one that follows from its frames."""
    with_code = [name for name, table in tables.items() if "stack" in table.columns]
    if not with_code:
        return
    stacks, frames = read_stacks(chunk, pl.concat([tables[name]["stack"] for name in with_code]))
    for name in with_code:
        table = tables[name].join(stacks, left_on="stack", right_on="id", how="left", maintain_order="left")
        table = table.with_columns(stack="stack_right").drop("stack_right")
        tables[name] = table.with_columns(class_names(table["class"])) if "class" in table.columns else table
    new = set(stacks["stack"]) - known_stacks
    known_stacks |= new
    tables["frames"] = shaped("frames", frames.filter(pl.col("stack").is_in(list(new))))
