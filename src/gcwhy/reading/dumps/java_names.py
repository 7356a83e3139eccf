"""Classes as Java source spells them."""

import re

import polars as pl

from gcwhy.model.recording import PRIMITIVES

# What makes the name of a lambda's class unique.
_ADDRESS = re.compile(r"[+/.]0x[0-9a-f]{8,16}(?:[/.]\d+)?")


def class_name(internal: str) -> str:
    """`byte[]` for `[B`, and `java.lang.String[]` for `[Ljava/lang/String;`."""
    internal = _ADDRESS.sub("", internal)
    element = internal.lstrip("[")
    if dimensions := len(internal) - len(element):
        element = PRIMITIVES.get(element) or element.removeprefix("L").removesuffix(";")
    return element.replace("/", ".") + "[]" * dimensions


def class_names(internal: pl.Series) -> pl.Series:
    distinct = internal.drop_nulls().unique()
    spelled = pl.Series([class_name(name) for name in distinct], dtype=pl.Categorical)
    return internal.replace_strict(distinct, spelled, default=None, return_dtype=pl.Categorical)
