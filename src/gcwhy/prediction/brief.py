"""Logs that give only the whole heap's sizes, as -Xlog:gc and -verbose:gc do. The generations' are guessed.

What is allocated between two young collections is eden, and what the heap keeps gaining is promoted. The survivors
are hidden in the heap's size, so they are taken from the pause's length at a usual speed of copying.
"""

import numpy as np
import polars as pl

from gcwhy.analysis.columns import Numbers, median, numbers
from gcwhy.hotspot.flags import Flags
from gcwhy.model import Run
from gcwhy.prediction import priors
from gcwhy.prediction.history import YOUNG_KINDS

_NEIGHBOURS = 7  # young collections over which promotion is averaged, since survivors come and go


def is_brief(run: Run) -> bool:
    return not run.pauses["young_after_bytes"].count() and run.pauses["heap_after_bytes"].count() > 0


def with_guessed_generations(run: Run, flags: Flags, speedup: float) -> Run:
    pauses = run.pauses
    before, after = numbers(pauses["heap_before_bytes"]), numbers(pauses["heap_after_bytes"])
    young, plain = pauses["kind"].is_in(YOUNG_KINDS).to_numpy(), (pauses["kind"] == "young").to_numpy()
    # Remark and cleanup pauses free old objects, but empty no eden.
    emptied = young | (pauses["kind"] == "full").to_numpy()
    between = np.where(emptied, 0, np.nan_to_num(before - after)).cumsum()[emptied]
    eden, growth = np.full((2, pauses.height), np.nan)
    left = np.append(0 if run.from_start else np.nan, after[emptied][:-1]) - np.diff(between, prepend=0)
    eden[emptied], growth[emptied] = (before[emptied] - left).clip(0), after[emptied] - left

    usual_eden, ratio = median(eden[young]) or 0, flags.number("SurvivorRatio")
    filled = np.where(young, eden, np.nan) if run.traits.young_regions or run.traits.adapts_sizes else usual_eden
    filled = _held(np.broadcast_to(filled, pauses.height))
    room = filled / ratio
    promoted = np.full(pauses.height, np.nan)
    promoted[plain] = _smoothed(np.nan_to_num(growth[plain])).clip(0)
    copied = numbers(pauses["duration_s"]) * speedup / priors.USUAL_COPY_S
    survivor = np.where(young, np.clip(copied - np.nan_to_num(promoted), room / 20, np.fmin(room, after)), 0)
    earlier = _held(np.append(0, np.where(emptied, survivor, np.nan)[:-1]))
    sizes = {
        "young_before_bytes": eden + earlier,
        "young_after_bytes": np.where(emptied, survivor, np.nan),
        "young_capacity_bytes": filled + room,
        "survivor_capacity_bytes": room,
        "old_before_bytes": before - eden - earlier,
        "promoted_bytes": promoted,
    }
    columns = (pl.Series(name, values, nan_to_null=True).cast(pl.Int64) for name, values in sizes.items())
    return run.with_tables(pauses=pauses.with_columns(columns))


def _held(values: Numbers) -> Numbers:
    """Each unknown takes the value before it."""
    return pl.Series(values, nan_to_null=True).forward_fill().backward_fill().to_numpy()


def _smoothed(values: Numbers) -> Numbers:
    return pl.Series(values).rolling_mean(_NEIGHBOURS, min_samples=1, center=True).to_numpy()
