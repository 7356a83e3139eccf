"""Predictions: what the work in one log would do under other flags.

history      the log's collections, on a clock of bytes allocated
workload     lifetimes and pause costs fitted to them
replay       that workload run through a collector's policy, which is in `gcwhy.hotspot.policy`
model        the self-check on the log's own flags, and ranges
prediction   whatif
search       tune
"""

from gcwhy.prediction.answer import whatif
from gcwhy.prediction.results import Choice, Estimate, Figures, Prediction, Tuning, WhatIf
from gcwhy.prediction.search import tune

__all__ = ["Choice", "Estimate", "Figures", "Prediction", "Tuning", "WhatIf", "tune", "whatif"]
