"""G1's old regions, grouped by when their objects were allocated, since that decides how much of them is live."""

from dataclasses import dataclass
from math import exp

import numpy as np

from gcwhy.prediction.lifetimes import Lifetimes
from gcwhy.prediction.marking import crowding

_MOST_GROUPS = 48


@dataclass(slots=True, eq=False)
class RegionGroup:
    born_by: float
    size: float
    live: float
    """As of the last marking; what came since counts as live."""


class OldRegions:
    def __init__(self) -> None:
        self.groups = [RegionGroup(0, 0, 0)]
        self._marked: list[RegionGroup] = []
        self.candidates: list[RegionGroup] = []
        """The emptiest last."""

    @property
    def size(self) -> float:
        return sum(group.size for group in self.groups)

    def add(self, size: float, born_by: float) -> None:
        if size > 0:
            self.groups.append(RegionGroup(max(born_by, self.groups[-1].born_by), size, size))
        elif size < 0:
            share = max(1 + size / self.size, 0)
            for group in self.groups:
                group.size *= share

    def shift(self, distance: float) -> None:
        for group in self.groups[1:]:
            group.born_by += distance

    def compact(self, live: float, now: float) -> None:
        self.groups, self._marked, self.candidates = [RegionGroup(0, 0, 0), RegionGroup(now, live, live)], [], []

    def mark(self, lifetimes: Lifetimes, now: float, live: float) -> None:
        """Shares `live` out among the groups, as the lifetimes say."""
        while len(self.groups) > _MOST_GROUPS:
            sizes = np.array([group.size for group in self.groups])
            first = 1 + int((sizes[1:-1] + sizes[2:]).argmin())
            self.groups[first + 1].size += sizes[first]
            del self.groups[first]
        self._marked = groups = self.groups[1:]
        if not groups:
            return
        sizes = np.array([group.size for group in groups])
        since = lifetimes.among_last(now, np.array([max(now - group.born_by, 0) for group in reversed(groups)]))[::-1]
        since = np.minimum(since, since[-1] + live)  # the harshest lifetimes allow for peaks that no marking saw
        shares = np.minimum(-np.diff(since, prepend=since[-1] + live), sizes).clip(0)
        shares *= min(1, live / max(shares.sum(), 1))
        # Whatever is unaccounted for is long-lived, and so lies in the oldest groups.
        spare = sizes - shares
        shares += (live - shares.sum() - (spare.cumsum() - spare)).clip(0, spare)
        for group, share in zip(groups, shares.tolist(), strict=True):
            group.live = share

    def free_dead_regions(self, scatter: float) -> None:
        live, size = sum(group.live for group in self._marked), sum(group.size for group in self._marked)
        share = exp(-scatter * crowding(live, size - live))
        for group in self._marked:
            group.size -= (group.size - group.live) * share

    def choose(self, live_threshold: float) -> float:
        """Picks what mixed collections may evacuate, and gives its size."""
        found = [group for group in self._marked if group.live < live_threshold * group.size]
        self.candidates = sorted(found, key=lambda group: -group.live / group.size)
        return sum(group.size for group in found)

    def prune(self, waste: float, most: float) -> float:
        """Drops the fullest candidates, up to `most` bytes that hold at most `waste` of garbage. Gives their size."""
        pruned = 0.0
        while self.candidates:
            fullest = self.candidates.pop(0)
            garbage = fullest.size - fullest.live
            share = min(waste / garbage, (most - pruned) / fullest.size)
            if share < 1:
                pruned += share * fullest.size
                self.candidates.insert(0, self._split(fullest, 1 - share))
                break
            waste, pruned = waste - garbage, pruned + fullest.size
        return pruned

    def evacuate(self, least: float, most: float, affordable: float) -> tuple[float, float]:
        """Takes `least` bytes of regions, and up to `most` while their live bytes are `affordable`. Gives both sums."""
        taken = copied = 0.0
        while self.candidates:
            group = self.candidates[-1]
            wanted = max(least - taken, min(most - taken, (affordable - copied) * group.size / max(group.live, 1)))
            if wanted < 1:
                break
            part = self.candidates.pop() if wanted >= group.size else self._split(group, wanted / group.size)
            taken, copied, part.size = taken + part.size, copied + part.live, part.live
        return taken, copied

    def _split(self, group: RegionGroup, share: float) -> RegionGroup:
        index = self.groups.index(group)
        earlier = self.groups[index - 1].born_by
        part = RegionGroup(earlier + (group.born_by - earlier) * share, group.size * share, group.live * share)
        group.size, group.live = group.size - part.size, group.live - part.live
        self.groups.insert(index, part)
        return part
