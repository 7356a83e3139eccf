"""A straight line through a noisy series."""

from dataclasses import dataclass

import numpy as np

from gcwhy.analysis.columns import Numbers, median

_MOST_POINTS = 48


@dataclass(frozen=True)
class Trend:
    """A line from (`start_s`, `start_bytes`) to (`end_s`, `end_bytes`)."""

    start_s: float
    end_s: float
    start_bytes: float
    end_bytes: float
    scatter_bytes: float
    """The median distance of the points from the line."""
    agreement: float
    """Kendall's tau: 1 where every point is above all before it, 0 for noise, -1 for a steady fall."""

    @property
    def rise_bytes(self) -> float:
        return self.end_bytes - self.start_bytes

    @property
    def bytes_per_s(self) -> float:
        return self.rise_bytes / (self.end_s - self.start_s)


def lower_envelope(time: Numbers, size: Numbers, most: int = _MOST_POINTS) -> tuple[Numbers, Numbers]:
    """The lowest point of each of `most` equal stretches, so that a burst of collections does not outvote the rest."""
    if len(time) <= most:
        return time, size
    edges = np.searchsorted(time, np.linspace(time[0], time[-1], most + 1)[:-1])
    rows = [low + size[low:high].argmin() for low, high in zip(edges, [*edges[1:], None], strict=True) if low != high]
    return time[rows], size[rows]


def fit(time: Numbers, size: Numbers) -> Trend | None:
    """Theil and Sen's line, which outliers do not move. None with fewer than two moments."""
    time, size = lower_envelope(time, size)
    across, up = time[:, None] - time, size[:, None] - size
    slopes = up[across > 0] / across[across > 0]
    if (slope := median(slopes)) is None:
        return None
    offsets = size - slope * (time - time[0])
    base = median(offsets) or 0
    return Trend(
        start_s=float(time[0]),
        end_s=float(time[-1]),
        start_bytes=base,
        end_bytes=base + slope * float(time[-1] - time[0]),
        scatter_bytes=median(abs(offsets - base)) or 0,
        agreement=float(np.sign(slopes).mean()),
    )
