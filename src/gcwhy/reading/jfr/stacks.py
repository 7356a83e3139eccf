"""Stack traces, as rows of frames."""

import re

import numpy as np
import polars as pl
from numpy.typing import NDArray

from gcwhy.model.recording import JDK_PACKAGES, SCHEMAS
from gcwhy.reading.jfr.binary import Chunk
from gcwhy.reading.jfr.binary.values import ranks

_JDK = "|".join(f"^{re.escape(package)}" for package in JDK_PACKAGES)
# async-profiler names a native frame's class after its library, or not at all.
_NATIVE = r"^$|\.so(\.|$)|\.dylib$"
_GENERATED = r"\$\$Lambda"
_DEEPEST = 2**15 - 1


def read_stacks(chunk: Chunk, ids: NDArray[np.int64], known: set[int]) -> tuple[pl.Series, pl.DataFrame]:
    """The `stack` for each of these distinct ids, and the frames of those that are not yet `known`.

    A chunk's ids hold only within it, so `stack` is a hash of the frames.
    """
    depths, frames = chunk.elements("jdk.types.StackTrace", ids, "frames", method="method", line="lineNumber")
    method_ids, method_rows = np.unique(frames["method"], return_inverse=True)
    methods, depth, line = _methods(chunk, method_ids), ranks(depths), frames["line"]
    content = pl.Series(methods["method"].hash().to_numpy().view(np.int64)[method_rows] + (line << 20) + depth).hash()
    sums = np.append(0, content.to_numpy().view(np.int64).cumsum())
    stacks = np.diff(sums[np.append(0, depths.cumsum())])
    fresh = np.zeros(len(ids), bool)
    for index, stack in enumerate(stacks.tolist()):
        fresh[index] = stack not in known
        known.add(stack)
    new = np.repeat(fresh, depths)
    table = methods.cast({"method": pl.Categorical})[method_rows[new]].with_columns(
        stack=pl.Series(np.repeat(stacks, depths)[new]),
        depth=pl.Series(depth[new].clip(max=_DEEPEST).astype(np.int16)),
        line=pl.Series(line[new].clip(0).astype(np.int32)).replace(0, None),
    )
    return pl.Series(stacks).scatter(np.flatnonzero(depths == 0), None), table.select(SCHEMAS["frames"].keys())


def _methods(chunk: Chunk, ids: NDArray[np.int64]) -> pl.DataFrame:
    found = chunk.constants("jdk.types.Method", ids, owner="type.name", name="name")
    methods = pl.DataFrame(
        {name: pl.Series(found[name].tolist(), dtype=pl.String, strict=False) for name in ("owner", "name")}
    )
    owner = pl.col("owner").fill_null("").str.replace_all("/", ".", literal=True)
    name = pl.when(owner == "").then("name").otherwise(pl.concat_str(owner, "name", separator=".")).fill_null("?")
    return methods.select(method=name, jdk=owner.str.contains(f"{_JDK}|{_NATIVE}|{_GENERATED}"))
