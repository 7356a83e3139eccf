"""Predictions: what the work in one log would do under other flags.

    history     the log's collections, on a clock of bytes allocated
    program     what the program asks of any collector, with its `lifetimes`
    costs       what this collector charges for that, with `marking` and `threads`
    replay      the two together (a `workload`), run through a collector's policy from `gcwhy.hotspot.policy`
    model       `calibration` and a self-check on the log's own flags; then `ranges`, `footprint` and `zgc`
    answer      whatif
    tuning      tune, by a `search` over `levers`, with its `verdicts` and its advice for a `container`
    shortlist   the flags that trial runs

Every figure that is believed beforehand is in `priors`.
"""

from gcwhy.prediction.answer import whatif
from gcwhy.prediction.results import Candidate, Choice, Estimate, Figures, Prediction, Tuning, WhatIf
from gcwhy.prediction.shortlist import budget_of, candidates
from gcwhy.prediction.tuning import tune

__all__ = [
    "Candidate",
    "Choice",
    "Estimate",
    "Figures",
    "Prediction",
    "Tuning",
    "WhatIf",
    "budget_of",
    "candidates",
    "tune",
    "whatif",
]
