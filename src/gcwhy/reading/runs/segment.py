"""A stretch of one file that certainly comes from one JVM, and the evidence of which JVM that is."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from gcwhy.reading.facts import Facts, Labels, Table
from gcwhy.reading.scan import Piece

ROUNDING_S = 0.02  # how far stamps may seem to step back
OPENING_KINDS = ("young", "mixed", "full", "init-mark")
"""Each pause of these kinds has a GC id of its own."""
_FIRST_IDS = 100  # OpenJ9's first pause has ended by this id
_EVIDENCE = ("pause", "cycle", "concurrent", "safepoint", "sample", "printout", "header")


def marks(facts: Facts) -> Table:
    """The rows by which a stretch is ordered: its pauses, or failing those the next best."""
    return next((facts[name] for name in _EVIDENCE if len(facts[name])), Table())


def format_of(labels: Labels) -> str | None:
    """One run is in one format: HotSpot's two dialects, or another VM's."""
    return labels.get("vm") or labels.get("dialect")


def known(values: NDArray[np.float64]) -> NDArray[np.float64]:
    return values[~np.isnan(values)]


def time_steps(rows: Table) -> NDArray[np.float64]:
    """How far time went on from each row to the next.

    By their starts or their ends, whichever gives more: on a starved machine a record's stamp may be late, and an
    outer pause begins before the one inside it.
    """
    ends = rows["uptime" if "uptime" in rows else "wall"]
    starts = ends - np.nan_to_num(rows["duration"])
    between_ends, between_starts = np.diff(ends), np.diff(starts)
    return np.asarray(np.maximum(between_ends, between_starts))


@dataclass(eq=False)
class Segment:
    piece: Piece
    facts: Facts
    lines: int
    process: float | None = None
    """Its pid or host, where several JVMs wrote to its file. Below 0 where the log names neither."""
    origin: object = field(default_factory=object)
    """The same in a copy that an overlap has shortened."""

    @cached_property
    def marks(self) -> Table:
        return marks(self.facts)

    def span(self, column: str) -> tuple[float, float] | None:
        """The first and last `uptime`, `wall`, `shipped` or `gc` of its marks."""
        if column not in self._spans:
            values = known(self.marks[column])
            self._spans[column] = (float(values[0]), float(values[-1])) if len(values) else None
        return self._spans[column]

    @cached_property
    def _spans(self) -> dict[str, tuple[float, float] | None]:
        return {}

    @cached_property
    def traits(self) -> dict[str, set[str]]:
        labels = [labels for table in self.facts.values() for labels in table.present()]
        traits = {name: {each[name] for each in labels if each.get(name)} for name in ("dialect", "collector", "says")}
        return traits | {"format": {name for each in self.facts["pause"].present() if (name := format_of(each))}}

    @cached_property
    def exited(self) -> bool:
        return bool(self.facts["printout"].having("moment", "exit").any())

    @cached_property
    def family(self) -> str:
        """The file's name without what rotation and packing add to it."""
        return re.sub(r"(\.\d{3}\.(log|txt|xml)|[.-]\d+|\.current|\.gz|\.bz2|\.xz|\.zst)+$", "", self.piece.file)

    @cached_property
    def created(self) -> str:
        """When a legacy log was rotated into this file, as text that sorts."""
        header = self.facts["header"]
        return next(iter(header.take(header.having("says", "rotation")).text()), "") or ""

    @cached_property
    def from_start(self) -> bool:
        says, ids = self.traits["says"], self.span("gc")
        if "openj9" in self.traits["dialect"]:
            # Each rotated file repeats the header, but the ids go on.
            return "initialized" in says and self.facts["header"]["gc"][0] == 1 and (not ids or ids[0] < _FIRST_IDS)
        if "jstat" in self.traits["dialect"] and "pause" not in self.facts:
            return True  # Nothing in its output shows that one stretch carries on another.
        if "collector" in says or (ids and ids[0] == 0):
            return True
        if "rotation" in says or ids:
            return False
        first, last = self.span("uptime") or (0, 0)
        # A header above a much later excerpt is no start.
        return self._old_was_empty() or ("version" in says and first < max(3600, 10 * (last - first)))

    def _old_was_empty(self) -> bool:
        heap, young = self.facts["heap"], self.facts["young" if "young" in self.facts else "eden"]
        return bool(len(heap) and len(young) and heap["before"][0] == young["before"][0] > 0)

    @cached_property
    def ids_per_pause(self) -> float:
        """The most. OpenJ9 numbers every element."""
        return float(np.diff(known(self.marks["gc"])).max(initial=1))

    @property
    def only_statistics(self) -> bool:
        """Of PrintSafepointStatistics, which go to the console wherever the GC log goes."""
        return "cleanup" in self.marks

    @property
    def has_events(self) -> bool:
        events = {"pause", "cycle", "concurrent", "safepoint", "sample", "stall"} & self.facts.keys()
        named = bool({"collector", "initialized"} & self.traits["says"]) or {"version", "flags"} <= self.traits["says"]
        return bool(events) or named or (self.exited and "space" in self.facts)


def is_console(segments: Sequence[Segment]) -> bool:
    """Of one file or stream: it has no GC log, and yet tells of a JVM."""
    telling = any("notice" in each.facts or each.only_statistics for each in segments)
    return telling and all(each.only_statistics or not each.has_events for each in segments)
