"""Classes as Java source spells them."""

import polars as pl

_PRIMITIVES = {
    "Z": "boolean",
    "B": "byte",
    "C": "char",
    "S": "short",
    "I": "int",
    "J": "long",
    "F": "float",
    "D": "double",
}


def class_name(internal: str) -> str:
    """`byte[]` for `[B`, and `java.lang.String[]` for `[Ljava/lang/String;`."""
    element = internal.lstrip("[")
    if dimensions := len(internal) - len(element):
        element = _PRIMITIVES.get(element) or element.removeprefix("L").removesuffix(";")
    return element.replace("/", ".") + "[]" * dimensions


def class_names(internal: pl.Series) -> pl.Series:
    distinct = internal.drop_nulls().unique()
    spelled = pl.Series([class_name(name) for name in distinct], dtype=pl.Categorical)
    return internal.replace_strict(distinct, spelled, default=None, return_dtype=pl.Categorical)
