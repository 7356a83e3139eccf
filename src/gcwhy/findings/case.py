"""What a rule works with: a run, its figures, the sets of pauses that rules share, and ways to weigh them."""

from collections.abc import Iterable
from functools import cached_property
from typing import Literal

import numpy as np

from gcwhy.analysis import summarize
from gcwhy.analysis.columns import Mask, Numbers, highest_row, known, median, thinned
from gcwhy.analysis.episodes import Episode, working_time
from gcwhy.analysis.start_up import start_up_end
from gcwhy.analysis.timeline import MINUTE_S, lost_within, span
from gcwhy.findings.facts import Facts
from gcwhy.findings.finding import Evidence, Finding, Severity
from gcwhy.findings.thresholds import Thresholds
from gcwhy.hotspot import causes, releases
from gcwhy.messages import Message
from gcwhy.model import Run
from gcwhy.model.arrays import Arrays
from gcwhy.model.tables import SCHEMAS

ASKERS: tuple[causes.Trigger, ...] = ("application", "jcmd", "agent")
_LONG_EPISODE_S, _LONG_EPISODE_SHARE = 300, 0.25  # a shorter one is too short for a share of it to mean much
_SHORTEST_BEAT_S = 55  # RMI's timer ran every minute up to JDK 5, and every hour since


class Case:
    """A mask has one entry per pause."""

    def __init__(self, run: Run, limits: Thresholds) -> None:
        self.run, self.tables = run, run.arrays
        self.limits = limits
        self.summary = summarize(run)
        self.span_s = span(run)
        self.started_s = start_up_end(run)
        self.none: Mask = np.broadcast_to(False, run.arrays.pauses.height)
        self._columns: dict[str, Numbers] = {}
        self._masks: dict[tuple[str, ...], Mask] = {}

    def __getitem__(self, column: str) -> Numbers:
        if column not in self._columns:
            self._columns[column] = self.tables.pauses[column]
        return self._columns[column]

    def having(self, column: str, *values: str) -> Mask:
        """The pauses whose `kind`, `cause` or `failure` is one of these."""
        if (column, *values) not in self._masks:
            self._masks[column, *values] = self.tables.pauses.text(column).among(*values)
        return self._masks[column, *values]

    def triggered(self, *triggers: causes.Trigger, origin: causes.Origin | None = None) -> Mask:
        """The pauses whose cause has one of these triggers."""
        return self.having("cause", *causes.spellings(*triggers, origin=origin))

    @property
    def full(self) -> Mask:
        return self.having("kind", "full")

    @property
    def young(self) -> Mask:
        return self.having("kind", "young", "mixed")

    @cached_property
    def failed(self) -> Mask:
        return self.tables.pauses.text("failure").known()

    @cached_property
    def permanent_generation_full(self) -> Mask:
        """Before JDK 8, a full permanent generation is not named as a collection's cause."""
        if not releases.PERMANENT_GENERATION.surely(self.run.jdk_range):
            return self.none
        crowded = self["metaspace_before_bytes"] >= 0.99 * self["metaspace_capacity_bytes"]
        old, room = self["old_before_bytes"], self["old_capacity_bytes"]
        heap_would_do = (old < 0.6 * room) | (old + self["young_before_bytes"] < 0.8 * room)
        return self.full & crowded & heap_would_do & ~self.requested & ~self.having("failure", "promotion")

    @cached_property
    def timed_full(self) -> Mask:
        """Full pauses with no stated cause that keep a timer's beat. A heap does not fill that punctually."""
        rows = np.flatnonzero(self.full & ~self.tables.pauses.text("cause").known())
        if not len(rows):
            return self.none
        rests = np.diff(self["time"][rows]) - self["duration_s"][rows[:-1]]
        mask = self.none.copy()
        for beat in (60 * MINUTE_S, median(rests) or 0):
            on_beat = abs(rests - beat) < beat / 300
            if beat >= _SHORTEST_BEAT_S and on_beat.sum() >= (2 if beat % MINUTE_S == 0 else max(4, len(rests) / 2)):
                mask[rows[1:][on_beat]] = mask[rows[:-1][on_beat]] = True
        return mask

    @cached_property
    def starting(self) -> Mask:
        return self.none if self.started_s is None else self["time"] < self.started_s

    @cached_property
    def only_starts(self) -> bool:
        """The log shows little but the JVM's start."""
        return self.span_s is not None and (self.started_s or 0) - (self.run.start or 0) > self.span_s / 2

    @cached_property
    def ordinary(self) -> Mask:
        """Young pauses that a full eden set off, past the start-up, when everything is rightly copied."""
        pauses = self.having("kind", "young") & ~self.failed & ~self.requested
        pauses &= ~self.having("cause", causes.G1_HUMONGOUS)
        if not self.only_starts:
            pauses &= ~self.starting
        if self.run.from_start:
            pauses[: max(len(pauses) // 10, 1)] = False
        return pauses

    @cached_property
    def cpu(self) -> Numbers | None:
        """User and sys time. None where the log has none, or the platform prints only zeros."""
        return self["user_s"] + self["sys_s"] if (self["user_s"] > 0).any() else None

    @cached_property
    def requested(self) -> Mask:
        return self.triggered(*ASKERS, "inspection") | self.timed_full

    @cached_property
    def forced_full(self) -> Mask:
        """Full pauses for want of heap."""
        elsewhere = self.triggered("metaspace", "code-cache", "native", "idle") | self.permanent_generation_full
        return self.full & ~(self.requested | elsewhere)

    @cached_property
    def young_size(self) -> float | None:
        """The usual size of the young generation; in a thin log, what is allocated between young pauses."""
        rows = thinned(np.flatnonzero(self.young))
        if not self.run.traits.young_regions and (printed := median(self["young_capacity_bytes"][rows])):
            return printed
        later = rows[rows > 0]
        return median(self["young_before_bytes"][rows]) or median(
            self["heap_before_bytes"][later] - self["heap_after_bytes"][later - 1]
        )

    def notices(self, kind: str) -> Arrays:
        notices = self.tables.notices
        return notices.take(notices.text("kind").among(kind)) if notices.height else notices

    def cycles(self, *triggers: causes.Trigger) -> Arrays:
        cycles, names = self.tables.cycles, causes.spellings(*triggers)
        return cycles.take(cycles.text("cause").among(*names))

    def cost(self, pauses: Mask) -> float:
        return round(float(np.nansum(self["duration_s"][pauses])), 9)

    def longest(self, pauses: Mask) -> float:
        return float(np.fmax.reduce(self["duration_s"][pauses], initial=0))

    @cached_property
    def working_s(self) -> float | None:
        """The run without its idle episodes, unless that leaves only its start."""
        working, starting = working_time(self.run), (self.started_s or 0) - (self.run.start or 0)
        return working if working and working > 2 * starting else self.span_s

    def share(self, seconds: float) -> float | None:
        """Of the working time."""
        return seconds / self.working_s if self.working_s else None

    def exceeds(self, seconds: float, share: float) -> bool:
        """Whether this is that share of the working time. With no clock, whether it is a third of all pause time."""
        if self.working_s:
            return seconds >= share * self.working_s
        return self.summary.pauses is not None and seconds >= self.summary.pauses.total_s / 3 > 0

    def by_episode(self, pauses: Mask) -> list[tuple[Episode, slice, float]]:
        """Each long episode of work, with its rows and the share of it that these pauses took."""
        shares, least = [], min(_LONG_EPISODE_S, _LONG_EPISODE_SHARE * (self.span_s or 0))
        for episode in self.summary.episodes:
            if episode.kind != "start-up" and (length := episode.end_s - episode.start_s) >= least:
                rows = slice(*self["time"].searchsorted([episode.start_s, episode.end_s]))
                durations = self["duration_s"][rows][pauses[rows]]
                shares.append((episode, rows, float(np.nansum(durations)) / length))
        return shares

    def grade(self, pauses: Mask) -> Severity:
        """By the worst of three views, so that a bad minute is not lost in a week."""
        limits, time, duration = self.limits, self["time"][pauses], self["duration_s"][pauses]
        cost, longest, minute = float(np.nansum(duration)), np.fmax.reduce(duration, initial=0), 0.0
        if cost >= limits.costly_minute_share * MINUTE_S and not np.isnan(time).any():
            minute = float(lost_within(time, duration, MINUTE_S, thinned(np.arange(len(time)))).max()) / MINUTE_S
        overwhelms = cost >= limits.long_pause_s and (self.share(cost) or 0) >= limits.critical_share
        if longest >= limits.critical_pause_s or minute >= limits.critical_minute_share or overwhelms:
            return "critical"
        repeated = len(duration) >= 3 and self.exceeds(cost, limits.costly_share)
        # One pause of a second or so in a whole run is worth knowing, and no more.
        long = longest >= 2 * limits.long_pause_s or (duration >= limits.long_pause_s).sum() >= 3
        return "warning" if long or repeated or minute >= limits.costly_minute_share else "info"

    def grade_once(self, pauses: Mask) -> Severity:
        """For pauses that will not come again, such as those of start-up."""
        longest, critical = self.longest(pauses), self.limits.critical_pause_s
        return "critical" if longest >= critical else "warning" if longest >= critical / 2 else "info"

    def worst(self, pauses: Mask, by: Numbers | None = None) -> int:
        """The row of the longest of these pauses, or of the highest `by`."""
        rows = np.flatnonzero(pauses)
        return int(rows[highest_row((self["duration_s"] if by is None else by)[rows])])

    def value(self, column: str, row: int) -> float | None:
        value: float | None = self.tables.pauses.value(column, row)
        return value

    def at_pause(self, row: int, text: Message, shows: Literal["duration", "sizes", "cpu"] = "duration") -> Evidence:
        """`text` may quote only this pause's own figures. The line cited is the one of its record that has them."""
        pauses = self.tables.pauses
        line = pauses.value("end_line" if shows == "cpu" else f"{shows}_line", row) or pauses.value("end_line", row)
        return cite(self.tables.pauses, row, text, line)

    def at_heap(self, row: int, key: str) -> Evidence:
        """What the pause or cycle behind a row of `run.heap` left, as `size` in that message."""
        heap = self.tables.heap
        text = Message(key, size=heap.value("after_bytes", row))
        if (number := heap.value("pause", row)) is not None and self.tables.pauses.height:
            return self.at_pause(number - self.tables.pauses.value("number", 0), text, "sizes")
        # Only ZGC sums a cycle up on its last line.
        if (number := heap.value("cycle", row)) and (cycles := self.tables.cycles).height and not self.run.traits.paces:
            index = min(int(cycles["number"].searchsorted(number)), cycles.height - 1)
            return cite(cycles, index, text, cycles.value("end_line", index))
        return Evidence(text, heap.value("time", row), heap.value("time", row))

    def longest_pause(self, pauses: Mask) -> Evidence:
        key = "findings.longest" if pauses.sum() > 1 else "findings.only"
        return self.at_pause(self.worst(pauses), Message(key, longest=self.longest(pauses)))

    def report(
        self,
        name: str,
        severity: Severity,
        summary: Message,
        evidence: Iterable[Evidence | None] = (),
        facts: Facts | None = None,
        *,
        pauses: Mask | None = None,
        times: Numbers | None = None,
        cost_s: float | None = None,
        suspects: tuple[str, ...] = (),
        can_cause: bool = True,
    ) -> Finding:
        """A finding. Its cost is that of `pauses`. It happened at `times`, or else when those pauses did."""
        shown = tuple(filter(None, evidence))
        bounds = [time for item in shown for time in (item.start_s, item.end_s) if time is not None]
        if pauses is not None and pauses.any():
            cost_s = self.cost(pauses) if cost_s is None else cost_s
            first, last = pauses.argmax(), len(pauses) - 1 - pauses[::-1].argmax()
            bounds += [self["time"][first], self["time"][last] + self["duration_s"][last]]
            times = self["time"][pauses] if times is None else times
        moments = known(np.empty(0) if times is None else times)
        edges = [*bounds, *moments[:1].tolist(), *moments[-1:].tolist()]
        span = known(np.array(edges, np.float64))
        return Finding(
            name,
            severity,
            summary,
            shown,
            cost_s=cost_s,
            start_s=float(span.min()) if len(span) else None,
            end_s=float(span.max()) if len(span) else None,
            suspects=suspects,
            can_cause=can_cause,
            facts=facts,
            pauses=pauses,
            times=moments,
        )


def cite(table: Arrays, row: int, text: Message, line: int | None = None) -> Evidence:
    """Evidence at a row of any table that has a time and a line."""
    time = table.value("time", row)
    duration = table.value("duration_s", row) if "duration_s" in SCHEMAS[table.table] else 0
    end = None if time is None else time + (duration or 0)
    return Evidence(text, time, end, table.value("file", row), line or table.value("line", row))


def at_least(severity: Severity, least: Severity = "warning") -> Severity:
    return least if severity == "info" or least == "critical" else severity
