"""The tables of a run. Sizes are bytes, times are seconds, and what the log does not say is null.

`time` is when a thing began, on the run's own axis: uptime where the log has it, else seconds since its first
stamp. `pause` and `cycle` hold the `number` of a row in those tables.
"""

SPACES = ("heap", "young", "old", "eden", "survivor", "humongous", "metaspace")
"""Young is eden and the from-space. Old leaves humongous out where the log tells them apart. Metaspace is the
permanent generation before JDK 8."""

# Each column's type, by its name in Polars.
_BYTES, _SECONDS, _COUNT, _TEXT, _FLAG, _NAME = "Int64", "Float64", "Int32", "String", "Boolean", "Categorical"
_STAMP = "Datetime"  # milliseconds, UTC
_PLACE = {"file": _NAME, "line": "Int64"}
WHOLE_TYPES = frozenset({"Int8", "Int32", "Int64", "UInt64", _STAMP})

SCHEMAS: dict[str, dict[str, str]] = {
    # Stop-the-world GC pauses.
    "pauses": {
        "number": _COUNT,  # from 1
        "time": _SECONDS,
        "timestamp": _STAMP,
        "duration_s": _SECONDS,
        "gc_id": _COUNT,
        # young, mixed, full, initial-mark, remark, cleanup, mark-start, mark-end, relocate-start, init-mark,
        # final-mark, init-update-refs, final-update-refs, final-roots, degenerated, or any other title in this style.
        "kind": _TEXT,
        "cause": _TEXT,  # as the JVM spells it
        "qualifiers": _TEXT,  # the title's other brackets, as the JVM spells them, joined by "; "
        "failure": _TEXT,  # evacuation, promotion or concurrent-mode
        "turned_full": _FLAG,  # began as a young pause
        **{
            f"{space}_{figure}_bytes": _BYTES
            for space in SPACES
            for figure in ("before", "after", "capacity_before", "capacity")
        },
        "grain_bytes": _COUNT,  # the unit to which the log rounds the heap's sizes
        "freed_bytes": _BYTES,
        "promoted_bytes": _BYTES,  # null where the pause also freed old objects and the log cannot tell
        "user_s": _SECONDS,
        "sys_s": _SECONDS,
        "real_s": _SECONDS,
        "workers": _COUNT,
        "tenuring_threshold": _COUNT,
        "max_tenuring_threshold": _COUNT,
        "desired_survivor_bytes": _BYTES,
        **_PLACE,  # the record's first line
        "end_line": "Int64",
        "duration_line": "Int64",  # the line that shows its length
        "sizes_line": "Int64",  # the line that shows the heap's sizes
    },
    # The parts of pauses. Depth 0 parts do not overlap; deeper ones may lie inside another.
    "phases": {"pause": _COUNT, "name": _NAME, "depth": "Int8", "duration_s": _SECONDS},
    # Concurrent cycles.
    "cycles": {
        "number": _COUNT,
        "time": _SECONDS,
        "duration_s": _SECONDS,
        "gc_id": _COUNT,
        "kind": _TEXT,  # cycle; G1's undo; ZGC's minor and major; Shenandoah's young, old and global
        "cause": _TEXT,
        "aborted": _FLAG,
        "heap_before_bytes": _BYTES,
        "heap_after_bytes": _BYTES,
        "heap_capacity_bytes": _BYTES,
        "live_bytes": _BYTES,  # as ZGC or Shenandoah marked it
        "freed_bytes": _BYTES,  # not before less after: the application allocates meanwhile
        "promoted_bytes": _BYTES,
        "workers": _COUNT,  # the most that worked on it at once
        **_PLACE,
        "end_line": "Int64",
    },
    "concurrent_phases": {"cycle": _COUNT, "time": _SECONDS, "duration_s": _SECONDS, "name": _NAME},
    # Every pause or cycle that reports the heap's size, for any collector. Here `time` is when it ended.
    "heap": {
        "time": _SECONDS,
        "pause": _COUNT,
        "cycle": _COUNT,
        "before_bytes": _BYTES,
        "after_bytes": _BYTES,
        "capacity_bytes": _BYTES,
        "allocated_bytes": _BYTES,  # since the row before; null after a gap and where the log starts mid-run
        "promoted_bytes": _BYTES,
        "floor": _FLAG,  # the old generation has just been collected, so `after_bytes` is near the live set
    },
    # One application thread waiting for a concurrent collector. Not pauses.
    "stalls": {"time": _SECONDS, "duration_s": _SECONDS, "kind": _TEXT, "thread": _TEXT, **_PLACE},
    # `duration_s` includes `reach_s`, and the GC pause where `gc` is true.
    "safepoints": {
        "time": _SECONDS,
        "duration_s": _SECONDS,
        "reach_s": _SECONDS,
        "operation": _TEXT,
        "gc": _FLAG,
        **_PLACE,
    },
    # jstat's rows. Counts and times are totals since the JVM started; `cause` is that of the last collection.
    "samples": {
        "time": _SECONDS,
        **{f"{kind}_count": "Int64" for kind in ("young", "full", "concurrent")},
        **{f"{kind}_s": _SECONDS for kind in ("young", "full", "concurrent", "total")},
        **{f"{space}_bytes": _BYTES for space in ("eden", "survivor", "old", "metaspace")},
        **{f"{space}_capacity_bytes": _BYTES for space in ("eden", "old", "metaspace")},
        **{f"{space}_share": "Float64" for space in ("eden", "old", "metaspace")},
        "cause": _TEXT,
        **_PLACE,
    },
    # As printed in that pause. G1 on JDK 8 prints the survivors of the pause before.
    "ages": {"pause": _COUNT, "age": "Int8", "bytes": _BYTES},
    # One row per space of each heap printout.
    "printouts": {
        "printout": _COUNT,
        "moment": _NAME,  # before, after or exit; null for rows pasted without their heading
        "pause": _COUNT,
        "space": _NAME,  # heap, young, eden, from, to, old, object, metaspace or class
        "name": _NAME,  # as the JVM spells it
        "used_bytes": _BYTES,  # exact where the row has a top address
        "capacity_bytes": _BYTES,
        "committed_bytes": _BYTES,
        "reserved_bytes": _BYTES,
        "used_percent": _COUNT,
        # Bottom, top and end of a space; bottom, committed end and reserved end of a generation.
        "bottom": "UInt64",
        "top": "UInt64",
        "end": "UInt64",
        **_PLACE,
    },
    # out-of-memory, killed (by the kernel), start-failure, heap-dump, gc-locker-retry, gc-time-limit, code-cache-full,
    # soft-references-cleared, allocation-request, humongous-request, pacing or dropped-messages. Where the line has no
    # stamp, `time` is that of the event before.
    "notices": {"time": _SECONDS, "kind": _TEXT, "detail": _TEXT, "value": "Float64", **_PLACE},
}
