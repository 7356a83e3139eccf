"""The trade-offs that `tune` found."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from gcwhy.messages import say
from gcwhy.render.html.page import Frame, render
from gcwhy.render.screen.prediction import FORMATS
lazy from gcwhy.prediction.results import Tuning

_MOST_TICKS = 6


class Scale(NamedTuple):
    """From zero to a round number."""

    ticks: list[float]

    def at(self, value: float, *, down: bool = False) -> str:
        share = min(value / self.ticks[-1], 1)
        return f"{100 * (1 - share if down else share):.2f}%"


def _scale(top: float, base: int, multiples: Sequence[int]) -> Scale:
    power = float(base) ** math.floor(math.log((top or 1) / _MOST_TICKS, base))
    step = next(power * multiple for multiple in (*multiples, base) if power * multiple * _MOST_TICKS >= top)
    return Scale([step * index for index in range(max(math.ceil(top / step), 1) + 1)])


def tuning_page(result: Tuning, frame: Frame | None = None) -> str:
    picks = [choice.predicted for choice in result.choices]
    heaps = [result.now.heap_bytes or 0, *(each.heap_bytes for each in picks), *(t.heap_bytes for t in result.trials)]
    # Trials that thrash would squeeze all that matters into the bottom of the chart.
    worst = max([(result.now.total_pause_s or 0) * 1.3, *(each.total_pause_s.high for each in picks)])
    return render(
        "tuning.html",
        frame,
        styles=["static/tables.css"],
        result=result,
        formats=FORMATS,
        subject=say("page.tuning"),
        across=_scale(max(heaps), 2, (1,)),
        up=_scale(worst, 10, (1, 2, 5)),
    )
