"""What a rule works with: a run, its figures, the sets of pauses that rules share, and ways to weigh them."""

from collections.abc import Iterable
from functools import cached_property

import numpy as np
import polars as pl

from gcwhy.analysis import summarize
from gcwhy.analysis.columns import Mask, Numbers, median, numbers
from gcwhy.analysis.timeline import span
from gcwhy.findings.facts import Facts
from gcwhy.findings.finding import Evidence, Finding, Severity
from gcwhy.findings.thresholds import Thresholds
from gcwhy.hotspot import causes, releases
from gcwhy.messages import Message
from gcwhy.model import Run

ASKERS: tuple[causes.Trigger, ...] = ("application", "jcmd", "agent")
_MINUTE_S = 60


class Case:
    """A mask has one entry per pause."""

    def __init__(self, run: Run, limits: Thresholds) -> None:
        self.run = run
        self.limits = limits
        self.summary = summarize(run)
        self.span_s = span(run)
        self.none: Mask = np.broadcast_to(False, run.pauses.height)
        self._columns: dict[str, Numbers] = {}
        self._masks: dict[tuple[str, ...], Mask] = {}

    def __getitem__(self, column: str) -> Numbers:
        if column not in self._columns:
            self._columns[column] = numbers(self.run.pauses[column])
        return self._columns[column]

    def having(self, column: str, *values: str) -> Mask:
        """The pauses whose `kind`, `cause` or `failure` is one of these."""
        if (column, *values) not in self._masks:
            mask = self.none
            for value in self._present(column).intersection(values):
                mask = mask | self.run.pauses[column].eq_missing(value).to_numpy()
            self._masks[column, *values] = mask
        return self._masks[column, *values]

    def triggered(self, *triggers: causes.Trigger, origin: causes.Origin | None = None) -> Mask:
        """The pauses whose cause has one of these triggers."""
        return self.having("cause", *causes.spellings(*triggers, origin=origin))

    def _present(self, column: str) -> set[str]:
        if column == "failure":
            return set(self.run.pauses[column].drop_nulls().unique())
        return {getattr(group, column) for group in self.summary.pauses.by_cause} if self.summary.pauses else set()

    @property
    def full(self) -> Mask:
        return self.having("kind", "full")

    @property
    def young(self) -> Mask:
        return self.having("kind", "young", "mixed")

    @cached_property
    def failed(self) -> Mask:
        return self.run.pauses["failure"].is_not_null().to_numpy()

    @cached_property
    def permanent_generation_full(self) -> Mask:
        """Before JDK 8, a full permanent generation is not named as a collection's cause."""
        if not releases.PERMANENT_GENERATION.surely(self.run.jdk_range):
            return self.none
        crowded = self["metaspace_before_bytes"] >= 0.99 * self["metaspace_capacity_bytes"]
        return self.full & crowded & (self["old_before_bytes"] < 0.6 * self["old_capacity_bytes"]) & ~self.requested

    @cached_property
    def hourly_full(self) -> Mask:
        """Full pauses with no stated cause that keep RMI's beat."""
        rows = np.flatnonzero(self.full & self.run.pauses["cause"].is_null().to_numpy())
        on_beat = abs(np.diff(self["time"][rows]) - self["duration_s"][rows[:-1]] - 3600) < 10
        mask = self.none.copy()
        if on_beat.sum() >= 2:
            mask[rows[1:][on_beat]] = mask[rows[:-1][on_beat]] = True
        return mask

    @cached_property
    def requested(self) -> Mask:
        return self.triggered(*ASKERS, "inspection") | self.hourly_full

    @cached_property
    def forced_full(self) -> Mask:
        """Full pauses for want of heap."""
        elsewhere = self.triggered("metaspace", "code-cache", "native", "idle") | self.permanent_generation_full
        return self.full & ~(self.requested | elsewhere)

    @cached_property
    def young_size(self) -> float | None:
        """The usual size of the young generation; in a thin log, what is allocated between young pauses."""
        if (printed := median(self["young_capacity_bytes"][self.young])) and not self.run.traits.young_regions:
            return printed
        return median(self["young_before_bytes"][self.young]) or median(
            (self["heap_before_bytes"][1:] - self["heap_after_bytes"][:-1])[self.young[1:]]
        )

    def notices(self, kind: str) -> pl.DataFrame:
        notices = self.run.notices
        return notices.filter(notices["kind"] == kind) if notices.height else notices

    def cycles(self, *triggers: causes.Trigger) -> pl.DataFrame:
        cycles, names = self.run.cycles, causes.spellings(*triggers)
        return cycles.filter(cycles["cause"].is_in(names)) if cycles["cause"].count() else cycles.clear()

    def cost(self, pauses: Mask) -> float:
        return round(float(np.nansum(self["duration_s"][pauses])), 9)

    def longest(self, pauses: Mask) -> float:
        return float(np.fmax.reduce(self["duration_s"][pauses], initial=0))

    def share(self, seconds: float) -> float | None:
        """Of the run."""
        return seconds / self.span_s if self.span_s else None

    def exceeds(self, seconds: float, share: float) -> bool:
        """Whether this is that share of the run. With no clock, whether it is a third of all pause time."""
        if self.span_s:
            return seconds >= share * self.span_s
        return self.summary.pauses is not None and seconds >= self.summary.pauses.total_s / 3 > 0

    def grade(self, pauses: Mask) -> Severity:
        """By the worst of three views, so that a bad minute is not lost in a week."""
        limits, cost, longest = self.limits, self.cost(pauses), self.longest(pauses)
        minute = self._worst_minute(pauses) if cost >= limits.costly_minute_share * _MINUTE_S else 0
        overwhelms = cost >= limits.long_pause_s and (self.share(cost) or 0) >= limits.critical_share
        if longest >= limits.critical_pause_s or minute >= limits.critical_minute_share or overwhelms:
            return "critical"
        repeated = pauses.sum() >= 3 and self.exceeds(cost, limits.costly_share)
        # One pause of a second or so in a whole run is worth knowing, and no more.
        long = longest >= 2 * limits.long_pause_s or (self["duration_s"][pauses] >= limits.long_pause_s).sum() >= 3
        return "warning" if long or repeated or minute >= limits.costly_minute_share else "info"

    def grade_once(self, pauses: Mask) -> Severity:
        """For pauses that will not come again, such as those of start-up."""
        return "warning" if self.longest(pauses) >= self.limits.critical_pause_s / 2 else "info"

    def _worst_minute(self, pauses: Mask) -> float:
        time, paused = self["time"][pauses], np.append(0, np.nancumsum(self["duration_s"][pauses]))
        if np.isnan(time).any():
            return 0
        return float((paused[np.searchsorted(time, time + _MINUTE_S)] - paused[:-1]).max()) / _MINUTE_S

    def worst(self, pauses: Mask, by: Numbers | None = None) -> int:
        """The row of the longest of these pauses, or of the highest `by`."""
        rows = np.flatnonzero(pauses)
        return int(rows[np.nan_to_num((self["duration_s"] if by is None else by)[rows], nan=-np.inf).argmax()])

    def value(self, column: str, row: int) -> float | None:
        value: float | None = self.run.pauses[column][row]
        return value

    def at_pause(self, row: int, text: Message) -> Evidence:
        return cite(self.run.pauses, row, text)

    def at_heap(self, row: int, text: Message) -> Evidence:
        """Cites the pause or cycle behind a row of `run.heap`."""
        for name, table in (("pause", self.run.pauses), ("cycle", self.run.cycles)):
            if (number := self.run.heap[name][row]) is not None and table.height:
                index = min(int(table["number"].search_sorted(number)), table.height - 1)
                return cite(table, index, text)
        return Evidence(text, self.run.heap["time"][row], self.run.heap["time"][row])

    def longest_pause(self, pauses: Mask) -> Evidence:
        return self.at_pause(self.worst(pauses), Message("findings.longest", longest=self.longest(pauses)))

    def report(
        self,
        name: str,
        severity: Severity,
        summary: Message,
        evidence: Iterable[Evidence | None] = (),
        facts: Facts | None = None,
        *,
        pauses: Mask | None = None,
        rows: pl.DataFrame | None = None,
        cost_s: float | None = None,
        suspects: tuple[str, ...] = (),
        can_cause: bool = True,
    ) -> Finding:
        """A finding. Its cost is that of `pauses`; it spans them, the `rows` of another table, and its evidence."""
        shown = tuple(filter(None, evidence))
        times = [time for item in shown for time in (item.start_s, item.end_s)]
        if pauses is not None and pauses.any():
            cost_s = self.cost(pauses) if cost_s is None else cost_s
            first, last = np.flatnonzero(pauses)[[0, -1]]
            times += [self["time"][first], self["time"][last] + self["duration_s"][last]]
        if rows is not None and rows.height:
            times += [rows["time"][0], rows["time"][-1]]
        moments = [float(time) for time in times if time is not None and not np.isnan(time)]
        start, end = min(moments, default=None), max(moments, default=None)
        return Finding(
            name,
            severity,
            summary,
            shown,
            cost_s=cost_s,
            start_s=start,
            end_s=end,
            suspects=suspects,
            can_cause=can_cause,
            facts=facts,
            pauses=pauses,
        )


def cite(table: pl.DataFrame, row: int, text: Message) -> Evidence:
    """Evidence at a row of any table that has a time and a line."""
    time = table["time"][row]
    duration = table["duration_s"][row] if "duration_s" in table.columns else 0
    return Evidence(
        text, time, None if time is None else time + (duration or 0), table["file"][row], table["line"][row]
    )


def at_least(severity: Severity, least: Severity = "warning") -> Severity:
    return least if severity == "info" or least == "critical" else severity
