"""Stack traces, as rows of frames."""

import re

import polars as pl

from gcwhy.model.recording import JDK_PACKAGES
from gcwhy.reading.jfr.binary import Chunk

_JDK = "|".join(f"^{re.escape(package)}" for package in JDK_PACKAGES)
# async-profiler names a native frame's class after its library, or not at all.
_NATIVE = r"^$|\.so(\.|$)|\.dylib$"
_GENERATED = r"\$\$Lambda"


def read_stacks(chunk: Chunk, ids: pl.Series) -> tuple[pl.DataFrame, pl.DataFrame]:
    """The `stack` for each `id`, and the frames of those stacks. Equal frames make an equal `stack`."""
    frames = chunk.elements("jdk.types.StackTrace", ids.unique(), "frames", method_id="method", line="lineNumber")
    frames = frames.cast({"method_id": pl.Int64, "line": pl.Int32}, strict=False)
    frames = frames.join(_methods(chunk, frames["method_id"].unique()), "method_id", maintain_order="left")
    content = (pl.col("name_hash") + pl.col("line") * 2**20 + pl.col("index")).hash()
    stacks = frames.group_by("id").agg(stack=content.sum().reinterpret(signed=True))
    frames = frames.join(stacks.unique("stack"), "id", maintain_order="left")
    known_line = pl.when(pl.col("line") > 0).then("line")
    return stacks, frames.select("stack", "method", "jdk", depth=pl.col("index").clip(0, 2**15 - 1), line=known_line)


def _methods(chunk: Chunk, ids: pl.Series) -> pl.DataFrame:
    methods = chunk.constants("jdk.types.Method", ids, owner="type.name", name="name").cast(pl.String)
    owner = pl.col("owner").fill_null("").str.replace_all("/", ".", literal=True)
    name = pl.when(owner == "").then("name").otherwise(pl.concat_str(owner, "name", separator=".")).fill_null("?")
    return methods.select(
        method_id=ids,
        method=name.cast(pl.Categorical),
        name_hash=name.hash().reinterpret(signed=True),
        jdk=owner.str.contains(f"{_JDK}|{_NATIVE}|{_GENERATED}"),
    )
