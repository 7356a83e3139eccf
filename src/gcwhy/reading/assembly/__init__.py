"""One run's facts to its tables, by column operations."""

from collections.abc import Sequence
from dataclasses import replace
from importlib import import_module
from typing import Protocol, cast

import numpy as np

from gcwhy.model import Run
from gcwhy.reading.assembly import cycles, heap, notices, pauses, stops
from gcwhy.reading.assembly.clock import Clock, find_gaps
from gcwhy.reading.assembly.identity import identify
from gcwhy.reading.assembly.omissions import Omissions
from gcwhy.reading.assembly.printouts import Printouts
from gcwhy.reading.assembly.records import Places, Records
from gcwhy.reading.assembly.stray_details import part_stray_details
from gcwhy.reading.facts import Facts, Table, joined
from gcwhy.reading.runs import Segment
from gcwhy.reading.text import Excerpts


class Translator(Protocol):
    """The module of a format other than HotSpot's own logs."""

    def translate(self, facts: Facts) -> None:
        """Restates the facts in HotSpot's terms."""

    def finish(self, run: Run, facts: Facts, clock: Clock, places: Places) -> Run:
        """Adds what only this format has."""


def _translator(marks: Table) -> Translator | None:
    names = {labels.get("vm") or labels.get("dialect") for labels in marks.present()}
    name = next((name for name in ("openj9", "graalvm", "jstat") if name in names), None)
    return cast(Translator, import_module(f"{__name__}.{name}")) if name else None


def assemble(segments: Sequence[Segment]) -> Run:
    from_start = segments[0].from_start
    places = Places([segment.piece for segment in segments])
    seams = find_gaps(segments)
    translator = _translator(max((segment.marks for segment in segments), key=len))
    facts = joined([segment.facts for segment in segments])
    if translator:
        translator.translate(facts)
    run = identify(facts, places, segments[0])
    clock = Clock(facts, seams, from_start=from_start)
    part_stray_details(facts)
    records = Records(facts, legacy=run.dialect == "legacy")
    printouts = Printouts(facts, records)
    omissions = Omissions(facts, records, clock, places)
    unread = np.sort(np.concatenate((facts["unread"].at, records.unfinished)))
    run = replace(
        run,
        clock=clock.name,
        wall_spans=clock.spans,
        start=clock.start,
        end=clock.end,
        gaps=clock.gaps(),
        from_start=from_start,
        lines=sum(segment.lines for segment in segments),
        unread=tuple(dict.fromkeys(places.each(unread))),
        excerpt=Excerpts({segment.piece.file: segment.piece.text for segment in segments}),
    ).with_tables(
        stalls=stops.stalls(facts, clock, places),
        safepoints=stops.safepoints(facts, records, clock, places),
        notices=notices.notices(facts, clock, places),
        printouts=printouts.table(places, only_exit=segments[0].piece.brief),
    )
    silent = not len(records) and (
        run.arrays.safepoints.flag("gc").any() or any("gc" in table for name, table in facts.items() if name != "start")
    )
    run = cycles.with_cycles(run, facts, clock, places)
    run = pauses.with_pauses(run, facts, records, printouts, clock, places)
    named = run.collector is not None or len(records) > 0
    run = replace(
        run,
        prints_pauses=named and not silent,
        omissions=tuple(omissions.of(run, parted=(segments[0].process or 0) < 0)),
    )
    run = heap.with_heap(run, heap.of_samples(facts["sample"], clock) if "sample" in facts else None)
    return translator.finish(run, facts, clock, places) if translator else run
