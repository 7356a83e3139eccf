"""A recording's allocation by stack and by time, from which the page draws a flame graph of any stretch."""

import polars as pl

from gcwhy.diagnosed import DiagnosedRun
from gcwhy.render.html.report.results import Flame

_MOMENTS = 400
_MOST_PATHS, _MOST_CELLS, _MOST_FRAMES = 1500, 20_000, 64


def flame(run: DiagnosedRun) -> Flame | None:
    """What is too small to keep apart is added up under the path that has no frames."""
    recording = run.recording
    if recording is None or not recording.allocations["weight_bytes"].sum():
        return None
    size, time = pl.col("weight_bytes").sum(), pl.col("time")
    samples = recording.allocations.drop_nulls("time").with_columns(pl.col("class").cast(pl.String))
    keys = ["stack", "class"]
    paths = samples.group_by(keys).agg(size).sort("weight_bytes", *keys, descending=True).head(_MOST_PATHS)
    paths = paths.select(keys).with_row_index("path", 1)
    moment = ((time - time.min()) / (time.max() - time.min()) * _MOMENTS).fill_nan(0).floor()
    samples = samples.join(paths, keys, "left", nulls_equal=True).with_columns(moment=moment)
    cells = samples.group_by("path", "moment").agg(size, time.mean())
    kept = pl.when(pl.col("weight_bytes").rank("min", descending=True) <= _MOST_CELLS).then("path")
    cells = cells.group_by(kept.fill_null(0), "moment").agg(size, time.mean()).sort("time", "path")

    frames = recording.frames.join(paths, "stack", "semi").filter(pl.col("depth") < _MOST_FRAMES)
    frames = frames.sort("depth", descending=True).group_by("stack").agg(pl.col("method").cast(pl.String), "jdk")
    names: dict[tuple[str, str], int] = {}
    numbered: list[list[int]] = [[]]
    stacks = paths.join(frames, "stack", "left").sort("path").select("method", "jdk", "class")
    for methods, in_jdk, name in stacks.iter_rows():
        path = [
            (method or "?", "jdk" if jdk else "app") for method, jdk in zip(methods or (), in_jdk or (), strict=True)
        ]
        numbered.append([names.setdefault(frame, len(names)) for frame in (*path, (name or "?", "class"))])
    times, sizes = cells["time"].round(3).to_list(), cells["weight_bytes"].to_list()
    return Flame(list(names), numbered, times, cells["path"].to_list(), sizes)
