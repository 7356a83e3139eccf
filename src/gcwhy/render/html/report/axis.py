"""Where a run's events lie along the x axis."""

from functools import cached_property

import numpy as np
import polars as pl

from gcwhy.analysis.columns import Numbers, known, numbers
from gcwhy.diagnosed import DiagnosedRun
from gcwhy.render.html.report.results import Axis, Focus, Span

_NEIGHBOURS = 12


def look_up(keys: pl.Series, table: pl.DataFrame, values: Numbers) -> Numbers:
    """The value for the row of `table` that each key is the number of, or NaN."""
    if not table.height or not keys.count():
        return np.broadcast_to(np.nan, len(keys))
    # Rows are numbered in order, though a time window can leave some out.
    by_number = np.full(int(table["number"][-1]) + 2, np.nan)
    by_number[table["number"].to_numpy()] = values
    return np.asarray(by_number.take(keys.fill_null(0).to_numpy(), mode="clip"))


class Positions:
    """By time or, with no clock, by count: GC ids where cycles and pauses must line up, else pause numbers."""

    def __init__(self, run: DiagnosedRun) -> None:
        self._run = run
        self.timed = run.start is not None and run.end is not None
        by_id = run.heap["cycle"].count() and run.cycles["gc_id"].count()
        self._counts = "time" if self.timed else "gc_id" if by_id else "number"
        # A single collection makes no chart.
        self.is_charted = (
            max(each.height for each in (run.pauses, run.heap, run.cycles, run.stalls, run.safepoints)) > 1
        )
        self.pauses = numbers(run.pauses[self._counts])
        apart = self._counts == "number" and run.pauses.height
        self.cycles = np.full(run.cycles.height, np.nan) if apart else numbers(run.cycles[self._counts])

    def of_pauses(self, pause: pl.Series) -> Numbers:
        return look_up(pause, self._run.pauses, self.pauses)

    def span_of(self, row: int) -> list[Span]:
        """Where the pause in this row lies, if that is known."""
        x = float(self.pauses[row])
        length = (self._run.pauses["duration_s"][row] or 0) if self.timed else 0
        return [] if np.isnan(x) else [(x, x + length)]

    def of_sizes(self, table: pl.DataFrame) -> tuple[Numbers, Numbers]:
        """Where the pause or cycle of each row began, and where it ended."""
        of_cycle = look_up(table["cycle"], self._run.cycles, self.cycles)
        began = np.fmax(self.of_pauses(table["pause"]), of_cycle)
        ended = numbers(table["time"]) if self.timed else began
        return np.fmin(began, ended), ended

    @cached_property
    def axis(self) -> Axis:
        run = self._run
        if run.start is not None and run.end is not None:
            offsets = tuple((span.start, round(span.offset_s + span.zone_s, 3)) for span in run.wall_spans)
            return Axis("time", run.start, run.end, tuple((a, b) for a, b in run.gaps), offsets)
        places = known(np.append(self.pauses, self.cycles))
        first, last = (float(places.min()), float(places.max())) if len(places) else (1, 1)
        return Axis("gc_id" if self._counts == "gc_id" else "number", first, last)

    @cached_property
    def _events(self) -> Numbers:
        return known(self.pauses if len(self.pauses) else self.cycles)

    def focus(self, chart: str, marks: list[Span]) -> Focus | None:
        """A window that holds the marks and, for context, some collections on each side."""
        if not marks or not self.is_charted:
            return None
        start, end = min(mark[0] for mark in marks), max(mark[1] for mark in marks)
        low, high = start - (end - start) / 20, end + (end - start) / 20
        if len(self._events):
            rows = np.searchsorted(self._events, [start, end]) + np.array([-_NEIGHBOURS, _NEIGHBOURS])
            before, after = self._events.take(rows, mode="clip").tolist()
            margin = (max(after, end) - min(before, start)) / 50
            low, high = min(low, before - margin), max(high, after + margin)
        return Focus(chart, low, high, tuple(dict.fromkeys(filter(self.is_narrow, marks))))

    def is_narrow(self, span: Span) -> bool:
        """A stretch that is nearly all of the run points at nothing."""
        return span[1] - span[0] < 0.8 * (self.axis.end - self.axis.start)
