"""What a run has beside its collections: a recording's samples, class histograms, native memory and a crash.

`time` is on the run's own axis, as in `gcwhy.model.tables`.
"""

from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any, Self

import numpy as np
import polars as pl
from numpy.typing import NDArray

from gcwhy.model.frames import Schema

JVM_AREAS = ("heap", "metaspace", "code", "threads", "gc", "direct", "jvm")
"""The parts of a process that the JVM can account for. `jvm` is all that it tracks beyond the others."""

JDK_PACKAGES = ("java.", "javax.", "jdk.", "sun.", "com.sun.")
PRIMITIVES = {
    "Z": "boolean",
    "B": "byte",
    "C": "char",
    "S": "short",
    "I": "int",
    "J": "long",
    "F": "float",
    "D": "double",
}
"""By the letters that the JVM spells them with."""

_BYTES, _SECONDS, _COUNT, _TEXT, _NAME = pl.Int64(), pl.Float64(), pl.Int32(), pl.String(), pl.Categorical()
_STACK = pl.Int64()
# `snapshot` counts from 0 in the order of taking. `time` is null where a snapshot cannot be placed in the run.
# `stamp` is in seconds since 1970; for a file that states no time, it is when the file was last written.
_SNAPSHOT: Schema = {"snapshot": _COUNT, "time": _SECONDS, "stamp": _SECONDS, "file": _NAME, "line": pl.Int64()}

SCHEMAS: dict[str, Schema] = {
    # Each row stands for `weight_bytes` of allocation, and merges `samples` samples that lie close in time.
    "allocations": {"time": _SECONDS, "weight_bytes": _BYTES, "samples": _COUNT, "stack": _STACK, "class": _NAME},
    # Sampled objects that were still in the heap at the recording's last dump. `time` is when they were allocated.
    # `held_by` leads from a GC root to the object, and is null unless the recording looked for such paths.
    # Only arrays have a `size_bytes`.
    "old_objects": {"time": _SECONDS, "stack": _STACK, "class": _NAME, "held_by": pl.List(_TEXT), "size_bytes": _BYTES},
    # Single calls: `system-gc`; `large`, an allocation of 256 KB or more; `stall`, one that had to wait.
    # Where `system-gc` has no stack, `around-system-gc` has its thread's stacks from just before and after.
    "calls": {
        "time": _SECONDS,
        "kind": _TEXT,
        "stack": _STACK,
        "class": _NAME,
        "size_bytes": _BYTES,
        "thread": _TEXT,
    },
    # Depth 0 is the innermost frame. `jdk` is also true of generated and native frames.
    "frames": {"stack": _STACK, "depth": pl.Int16(), "method": _NAME, "line": _COUNT, "jdk": pl.Boolean()},
    "histograms": {**_SNAPSHOT, "class": _TEXT, "instances": pl.Int64(), "bytes": _BYTES},
    # Committed bytes of one of JVM_AREAS, or the process's `resident` size. `tracked` is true of figures from
    # native memory tracking.
    "memory": {**_SNAPSHOT, "area": _TEXT, "bytes": _BYTES, "tracked": pl.Boolean()},
}


def shaped(table: str, frame: pl.DataFrame | None = None) -> pl.DataFrame:
    """The frame with exactly the table's columns and types. Missing columns are null."""
    schema = SCHEMAS[table]
    if frame is None or frame.is_empty():
        return pl.DataFrame(schema=schema)
    missing = dict.fromkeys(schema.keys() - frame.columns)
    return frame.with_columns(**missing).select(pl.col(name).cast(dtype) for name, dtype in schema.items())


def _table(name: str) -> Any:
    return field(default_factory=partial(shaped, name), repr=False)


@dataclass(frozen=True, eq=False)
class Recording:
    """What Flight Recorder saw of the application's code."""

    start: float
    end: float
    allocations: pl.DataFrame = _table("allocations")  # noqa: RUF009
    old_objects: pl.DataFrame = _table("old_objects")  # noqa: RUF009
    calls: pl.DataFrame = _table("calls")  # noqa: RUF009
    frames: pl.DataFrame = _table("frames")  # noqa: RUF009
    throttled: bool = False
    """The allocations are the few samples a second of JDK 16 and later, which state no object's size."""

    def allocated_by(self, times: NDArray[np.float64]) -> NDArray[np.float64]:
        """The bytes allocated from the recording's start up to each time. There must be samples."""
        totals = self.allocations["weight_bytes"].cum_sum()
        return np.asarray(np.interp(times, self.allocations["time"].to_numpy(), totals.to_numpy()))

    def between(self, low: float, high: float) -> Self:
        inside = pl.col("time").is_between(low, high)
        return replace(
            self,
            start=max(self.start, low),
            end=min(self.end, high),
            allocations=self.allocations.filter(inside),
            old_objects=self.old_objects.filter(inside),
            calls=self.calls.filter(inside),
        )


@dataclass(frozen=True)
class Crash:
    """The head of an hs_err file."""

    reason: str | None
    """In the JVM's words: a signal, a failed check, or the allocation that the system refused."""
    out_of_native_memory: bool
    heap_error: str | None
    """The message of the OutOfMemoryError on which the JVM was told to crash."""
    frame: str | None
    thread: str | None
    free_bytes: int | None
    """What the system had left to give, swap included."""
    time: float | None
    file: str
    line: int


@dataclass(frozen=True, eq=False)
class Dumps:
    """Snapshots of a JVM's memory."""

    histograms: pl.DataFrame = _table("histograms")  # noqa: RUF009
    memory: pl.DataFrame = _table("memory")  # noqa: RUF009
    crash: Crash | None = None

    def between(self, low: float, high: float) -> Self:
        inside = pl.col("time").is_between(low, high).fill_null(True)
        before_crash = self.crash and self.crash.time is not None and high < self.crash.time
        return replace(
            self,
            histograms=self.histograms.filter(inside),
            memory=self.memory.filter(inside),
            crash=None if before_crash else self.crash,
        )
