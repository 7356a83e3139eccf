"""Explains a whole input: all of a short one, the few events that matter in a long one, or what was asked for."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import reduce
from itertools import accumulate

import polars as pl

from gcwhy.analysis.names import shortage
from gcwhy.errors import InputError, UsageError
from gcwhy.explain import moment, selection
from gcwhy.explain.events import cycle_explanation, pause_explanation
from gcwhy.explain.fields import annotate
from gcwhy.explain.printouts import explain_printouts
from gcwhy.explain.records import read_lines
from gcwhy.explain.results import Explained, Explanation, Reason, RunExplanation, proven
from gcwhy.explain.selection import collections_of, counts_cycles
from gcwhy.explain.story import Story
from gcwhy.explain.vocabulary import qualifier_key
from gcwhy.messages import Message
from gcwhy.model import Run
from gcwhy.model.moments import Moment, on_axis, parse_moment
from gcwhy.reading.grammar.titles import bracketed

SHORT = 24
"""An input with at most this many collections, and half as many in any one run, is explained whole."""
_MOST_PICKS = 6
_MOST_LOOSE_LINES = 200


class _Teller:
    """Explains one run's events, numbered after those of the runs before it."""

    def __init__(self, run: Run, number: int, offset: int) -> None:
        self.run, self.number, self.offset = run, number, offset
        self.story = Story(run)
        self.numbers = collections_of(run)["number"]

    def explain(self, number: int, *, cycle: bool) -> Explanation:
        if cycle:
            found = cycle_explanation(
                self.story, self.run.cycles.row(by_predicate=pl.col("number") == number, named=True)
            )
        else:
            found = pause_explanation(self.story, self.story.pause(number))
        counted = cycle == counts_cycles(self.run)
        return replace(found, event=self.offset + number - self.numbers[0] + 1 if counted else None)

    def in_full(self, number: int) -> Iterator[Explanation]:
        """With the printouts around it and the cycle that it belongs to."""
        yield self.explain(number, cycle=counts_cycles(self.run))
        if not counts_cycles(self.run):
            yield from explain_printouts(self.story, pl.col("pause") == number)
            if cycle := self.story.cycle(self.story.pause(number)):
                yield self.explain(cycle["number"], cycle=True)

    def everything(self, *, few: bool) -> Iterator[Explanation]:
        run = self.run
        for number in self.numbers:
            yield self.explain(number, cycle=counts_cycles(run))
            if few and not counts_cycles(run):
                yield from explain_printouts(self.story, pl.col("pause") == number)
        if not counts_cycles(run):
            yield from (self.explain(number, cycle=True) for number in run.cycles["number"].head(SHORT))
        yield from explain_printouts(self.story, pl.col("pause").is_null())
        if run.format.counters_only:
            yield Explanation(Message("explain.only_counters"))
        elif not len(self.numbers) and not run.printouts.height:
            record = read_lines(run.excerpt(run.files[0], 1, _MOST_LOOSE_LINES) if run.files else ())
            words = [word for line in record for word in bracketed(line.text) if qualifier_key(word, None)]
            lines = tuple(line for line in annotate(record, qualifiers=words) if line.fields)
            yield Explanation(Message("explain.no_collection"), lines=lines, reasons=tuple(_loose_reasons(run, words)))

    def result(self, explanations: Iterator[Explanation] | Sequence[Explanation]) -> RunExplanation:
        run = self.run
        parts = [run.format.title] if run.format.title and run.format.title not in (run.traits.title or "") else []
        parts += [run.traits.title] if run.traits.title else []
        parts += [f"JDK {run.jdk}"] if run.jdk else []
        parts += [run.stream] if run.stream else []
        count = Message("explain.cycles" if counts_cycles(run) else "explain.pauses", count=len(self.numbers))
        count = count if len(self.numbers) else Message("explain.nothing")
        title = reduce(lambda rest, part: Message("explain.run", first=part, second=rest), reversed(parts), count)
        omissions = {each.kind: each.message for each in reversed(run.omissions) if each.kind != "exited-at-once"}
        return RunExplanation(self.number, title, tuple(explanations), omissions=tuple(omissions.values()))


def _loose_reasons(run: Run, qualifiers: Sequence[str]) -> Iterator[Reason]:
    """What can be said of a stall, an error or the end of a record, pasted without its collection."""
    if "concurrent mode failure" in qualifiers:
        yield proven("cms_mode_failure")
    if run.stalls.height:
        yield proven("stall_alone")
    errors = run.notices.filter(pl.col("kind") == "out-of-memory")
    if errors.height:
        kind = shortage(errors["detail"][0])
        yield Reason(Message(f"findings_heap.oom.{kind}"))
        if kind in ("heap", "other"):
            yield proven("error_alone")


def explain_runs(
    runs: Sequence[Run],
    event: int | None = None,
    at: Moment | str | None = None,
    *,
    within: float = moment.WITHIN_S,
    short: int = SHORT,
) -> Explained:
    """`event` counts the collections of all the runs from 1. `at` asks about the `within` seconds before a moment."""
    offsets = list(accumulate((collections_of(run).height for run in runs), initial=0))
    tellers = [_Teller(run, index + 1, offsets[index]) for index, run in enumerate(runs)]
    total = offsets[-1]
    if event is not None and at is not None:
        raise UsageError(Message("explain.event_or_at"))
    if event is not None:
        if not 1 <= event <= total:
            raise UsageError(
                Message("explain.no_such_event" if total else "explain.no_events", number=event, first=1, last=total)
            )
        teller = next(teller for teller in reversed(tellers) if teller.offset < event)
        found = [teller.result(teller.in_full(teller.numbers[event - teller.offset - 1]))]
    elif at is not None:
        found = _at(tellers, parse_moment(at) if isinstance(at, str) else at, within)
    elif total <= short and all(len(teller.numbers) <= short // 2 for teller in tellers):
        found = [teller.result(teller.everything(few=total <= 3)) for teller in tellers]
    else:
        found = _the_few(tellers)
    return Explained(tuple(found), total)


def _the_few(tellers: list[_Teller]) -> list[RunExplanation]:
    grouped = [selection.groups(teller.run) for teller in tellers]
    picks = [
        (pick, index) for index, teller in enumerate(tellers) for pick in selection.picks(teller.run, grouped[index])
    ]
    chosen: dict[tuple[int, bool, int], Message] = {}
    for pick, index in sorted(picks, key=lambda each: (each[0].rank, -each[0].duration_s)):
        if len(chosen) < _MOST_PICKS:
            chosen.setdefault((index, pick.is_cycle, pick.number), pick.why)
    found = []
    for index, teller in enumerate(tellers):
        own = sorted(key for key in chosen if key[0] == index)
        result = teller.result([replace(teller.explain(key[2], cycle=key[1]), chosen=chosen[key]) for key in own])
        found.append(replace(result, tallies=selection.tallies(teller.run, grouped[index])))
    return found


def _at(tellers: list[_Teller], when: Moment, within: float) -> list[RunExplanation]:
    dated = [teller for teller in tellers if teller.run.clock and (isinstance(when, int | float) or teller.run.epoch)]
    found = []
    for teller in dated or tellers:
        if moment.covers(teller.run, time := on_axis(teller.run, when)):
            answer, pause, cycle = moment.answer(teller.run, time, within, moment.slack(when))
            wanted = [(number, is_cycle) for number, is_cycle in ((pause, False), (cycle, True)) if number is not None]
            explanations = [teller.explain(number, cycle=is_cycle) for number, is_cycle in wanted]
            found.append(replace(teller.result(explanations), answer=answer))
    if not found:
        first, last = dated[0].run, dated[-1].run
        ends: list[object] = [f"{first.start:.3f} s", f"{last.end:.3f} s"]
        if not isinstance(when, int | float):
            ends = [
                f"{run.wall_clock(time or 0):%Y-%m-%d %H:%M:%S%z}"
                for run, time in ((first, first.start), (last, last.end))
            ]
        raise InputError(Message("explain.at.outside", start=ends[0], end=ends[1]))
    return found
