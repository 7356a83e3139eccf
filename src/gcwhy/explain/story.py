"""A run as a sequence of pauses, each of which can be asked about its neighbours."""

import math
from functools import cached_property
from typing import Any, NamedTuple

import polars as pl

from gcwhy.errors import UsageError
from gcwhy.explain.records import RecordLines, read_record
from gcwhy.hotspot.causes import find_cause
from gcwhy.hotspot.flags import Flags
from gcwhy.hotspot.releases import RELEASES, Releases
from gcwhy.messages import Message
from gcwhy.model import Run
from gcwhy.units import K, M, format_k

Row = dict[str, Any]
MARKING = ("initial-mark", "remark", "cleanup")
_LONGEST_CHAIN = 64


def less(first: int | None, second: int | None) -> int | None:
    return None if first is None or second is None else first - second


def _whole_k(size: int | None) -> int | None:
    return size and size // K * K


class SpaceSizes(NamedTuple):
    before: int | None
    after: int | None
    capacity_before: int | None
    capacity: int | None


class Pause:
    """A row of `Run.pauses`."""

    def __init__(self, row: Row) -> None:
        self.row = row
        self.number: int = row["number"]
        self.kind: str = row["kind"]
        self.cause: str | None = row["cause"]
        self.failure: str | None = row["failure"]
        self.turned_full = bool(row["turned_full"])
        self.qualifiers: list[str] = row["qualifiers"].split("; ") if row["qualifiers"] else []
        self.time: float | None = row["time"]
        self.duration: float = row["duration_s"]
        self.grain: int = row["grain_bytes"] or M
        self.freed: int | None = row["freed_bytes"]
        self.promoted: int | None = row["promoted_bytes"]
        self.heap, self.young, self.old, self.eden, self.survivor, self.humongous, self.metaspace = (
            SpaceSizes(*(_whole_k(row[f"{space}_{figure}_bytes"]) for figure in SpaceSizes._fields))
            for space in ("heap", "young", "old", "eden", "survivor", "humongous", "metaspace")
        )
        if self.grain < K and self.freed is not None:  # so that the sums, shown in K, come out
            self.freed = less(self.heap.before, self.heap.after)

    @property
    def origin(self) -> str | None:
        cause = find_cause(self.cause)
        return cause.origin if cause else None

    @property
    def for_allocation(self) -> bool:
        """Logs before JDK 8 name no cause, but only allocation starts a young pause unasked."""
        return self.origin == "allocation" or (self.cause is None and (self.kind == "young" or self.turned_full))

    def says(self, *words: str) -> bool:
        return any(qualifier.lower() in words for qualifier in self.qualifiers)

    def size(self, size: float | None) -> str | None:
        return None if size is None else in_unit(size, self.grain)


def in_unit(size: float, grain: int) -> str:
    """As the log prints sizes, so that the figures can be found in it."""
    if grain <= K:
        return format_k(size)
    return f"{size // M:.0f}M" if grain >= M and size % M == 0 else f"{size / M:.1f}M"


class Story:
    def __init__(self, run: Run) -> None:
        self.run = run
        self.traits = run.traits
        self.jdk = run.jdk or run.jdk_range[0] or RELEASES[0]
        """The release whose rules are applied: the oldest that can have written the log."""
        self.order = "line" if run.format.has_lines else "time"
        """The column that says which of two events came first in the log."""
        self._first: int = run.pauses["number"][0] if run.pauses.height else 1
        self._pauses: dict[int, Pause] = {}
        self._records: dict[int, RecordLines] = {}

    def pause(self, number: int) -> Pause:
        if (pause := self._find(number)) is None:
            last = self._first + self.run.pauses.height - 1
            raise UsageError(Message("explain.no_such_event", number=number, first=self._first, last=last))
        return pause

    def _find(self, number: int) -> Pause | None:
        if number not in self._pauses and 0 <= number - self._first < self.run.pauses.height:
            self._pauses[number] = Pause(self.run.pauses.row(number - self._first, named=True))
        return self._pauses.get(number)

    def any_before(self, pause: Pause) -> Pause | None:
        """The one before it in the log, whatever may be missing between them."""
        return self._find(pause.number - 1)

    def previous(self, pause: Pause) -> Pause | None:
        """None also where the log lacks what came between."""
        other = self.any_before(pause)
        return other if other and self._adjoin(other, pause) else None

    def following(self, pause: Pause) -> Pause | None:
        other = self._find(pause.number + 1)
        return other if other and self._adjoin(pause, other) else None

    def _adjoin(self, first: Pause, second: Pause) -> bool:
        ids = less(second.row["gc_id"], first.row["gc_id"])
        step = 2 if first.turned_full else 1
        if not self.traits.routine_full:
            step += 1  # a concurrent cycle takes an id of its own, which its marking pauses carry
        if ids is not None and ids > step and first.kind not in MARKING:
            return False
        if ids is None and self._only_full:
            return first.heap.after == second.heap.before
        return not self.lacks_between(first, second)

    def lacks_between(self, first: Pause | None, second: Pause | None) -> bool:
        """Whether a collection may have gone unread between two pauses. None is that end of the log."""
        low = first.row[self.order] if first else None
        high = second.row[self.order] if second else None
        files = {pause.row["file"] for pause in (first, second) if pause}
        if self.run.format.has_lines:
            places = [
                *self.run.unread,
                *(each.place for each in self.run.omissions if each.place and each.kind != "gap"),
            ]
            for place in places:
                if (not files or place.file in files) and (low or 0) < place.line < (high or math.inf):
                    return True
        start = -math.inf if first is None else first.time
        end = math.inf if second is None else second.time
        if start is None or end is None:
            return any(each.kind == "mixed" for each in self.run.omissions)
        in_gap = any(start <= (gap.start + gap.end) / 2 <= end for gap in self.run.gaps)
        return in_gap or any(each.kind == "mixed" and each.touches(start, end) for each in self.run.omissions)

    @cached_property
    def _only_full(self) -> bool:
        """As `grep "Full GC"` leaves a log."""
        pauses = self.run.pauses
        return bool((pauses["kind"] == "full").all()) and not pauses["turned_full"].any()

    def is_first(self, pause: Pause) -> bool:
        """The JVM's first, not only the log's."""
        return pause.number == 1 and self.run.from_start and not self.lacks_between(None, pause)

    def at_once(self, first: Pause | None, second: Pause | None) -> bool | None:
        """Whether nothing was allocated between two pauses. None where the log is too coarse to tell."""
        if not first or not second:
            return None
        allocated, grain = less(second.heap.before, first.heap.after), max(first.grain, second.grain)
        young, old = less(second.young.before, first.young.after), less(second.old.before, first.old.after)
        if young is not None and old is not None and self.traits.fixed_generations and self.run.format.rounds_heap:
            allocated, grain = young + old, K
        if allocated is None:
            return None
        if abs(allocated) >= grain:
            return False
        if first.time is None or second.time is None:
            return grain <= K or None
        return second.time - first.time - first.duration < (5 if grain <= K else 0.02) or None

    def chain(self, pause: Pause) -> list[Pause]:
        """The pauses that ran back to back up to this one, with nothing allocated between them."""
        chain = [pause]
        while len(chain) < _LONGEST_CHAIN and (before := self.previous(chain[0])) and self.at_once(before, chain[0]):
            chain.insert(0, before)
        return chain

    def record(self, pause: Pause) -> RecordLines:
        if pause.number not in self._records:
            self._records[pause.number] = read_record(self.run, pause.row, nested=pause.turned_full)
        return self._records[pause.number]

    def of_pause(self, table: pl.DataFrame, pause: Pause) -> pl.DataFrame:
        return table.filter(pl.col("pause") == pause.number) if table.height else table

    def notice(self, kind: str, first: Pause | None, second: Pause | None) -> Row | None:
        """The first such notice between the start of one pause's record and the start of the next."""
        if not self.run.notices.height or not (near := first or second):
            return None
        rows = self.run.notices.filter(pl.col("kind") == kind, pl.col("file") == near.row["file"])
        if first:
            rows = rows.filter(pl.col(self.order) >= first.row[self.order])
        if second and second.row["file"] == near.row["file"]:
            rows = rows.filter(pl.col(self.order) < second.row[self.order])
        return rows.row(0, named=True) if rows.height else None

    def notice_after(self, kind: str, pause: Pause) -> Row | None:
        """A marking pause may slip in between a failed collection and the error."""
        if pause.kind in MARKING:
            return None
        later = self._find(pause.number + 1)
        for _ in MARKING:
            later = self._find(later.number + 1) if later and later.kind in MARKING else later
        return self.notice(kind, pause, later)

    def cycle(self, pause: Pause) -> Row | None:
        """The concurrent cycle that the pause belongs to."""
        cycles = self.run.cycles
        if not cycles.height or pause.kind in ("young", "mixed", "full"):
            return None
        if pause.row["gc_id"] is not None:
            found = cycles.filter(pl.col("gc_id") == pause.row["gc_id"])
            return found.row(0, named=True) if found.height else None
        return self.cycle_during(pause)

    def cycle_during(self, pause: Pause) -> Row | None:
        at = pause.row[self.order]
        end = pl.col("end_line") if self.run.format.has_lines else pl.col("time") + pl.col("duration_s")
        found = self.run.cycles.filter(pl.col("file") == pause.row["file"], pl.col(self.order) < at, end >= at)
        return found.row(-1, named=True) if found.height else None

    def may_be(self, behaviour: Releases) -> bool:
        """Whether a release that behaves so can have written the log."""
        return behaviour.maybe(self.run.jdk_range)

    @cached_property
    def flags(self) -> Flags:
        try:
            return Flags.parse(self.run.setup.flags).under(self.jdk, self.run.collector)
        except UsageError:  # a post's flags may be mistyped
            return Flags()

    def flag(self, name: str | None) -> int | None:
        """A number that the command line set."""
        value = self.flags.values.get(name or "")
        return value if isinstance(value, int) and not isinstance(value, bool) else None

    @cached_property
    def usual_young_s(self) -> float | None:
        median = self.run.pauses["duration_s"].filter(self.run.pauses["kind"] == "young").median()
        return median if isinstance(median, float) else None
