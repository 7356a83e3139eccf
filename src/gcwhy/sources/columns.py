"""Hands the parts of a text to Polars without a copy."""

import numpy as np
import polars as pl
from numpy.typing import NDArray
lazy import nanoarrow


def parts_of(text: bytes | NDArray[np.uint8], edges: NDArray[np.int64]) -> pl.Series:
    """The bytes from each edge to the next. Nothing checks that the edges are in order and inside the text."""
    buffers = [None, edges.astype(np.int64, copy=False), text]
    return pl.Series(nanoarrow.c_array_from_buffers(nanoarrow.large_binary(), len(edges) - 1, buffers))
