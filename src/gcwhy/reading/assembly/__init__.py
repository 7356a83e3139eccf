"""One run's facts to its tables, by column operations."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from gcwhy.model import Place, Run
from gcwhy.reading.assembly import cycles, pauses, sidelines, timeline
from gcwhy.reading.assembly.clock import Clock, find_gaps
from gcwhy.reading.assembly.identity import identify
from gcwhy.reading.assembly.printouts import Printouts
from gcwhy.reading.assembly.records import Places, Records
from gcwhy.reading.facts import joined
from gcwhy.reading.others import dialect_of
from gcwhy.reading.runs import Segment
from gcwhy.reading.text import Excerpts


def assemble(segments: Sequence[Segment]) -> Run:
    from_start = segments[0].from_start
    places = Places([segment.piece for segment in segments])
    seams = find_gaps(segments)
    other = dialect_of(max((segment.marks for segment in segments), key=len))
    facts = joined([segment.facts for segment in segments])
    if other:
        other.translate(facts)
    run = identify(facts, places, segments[0])
    clock = Clock(facts, from_start=from_start)
    records = Records(facts, legacy=run.dialect == "legacy")
    printouts = Printouts(facts, records)
    gaps = clock.gaps(facts, seams)
    unread = np.sort(np.concatenate((facts["unread"].at, records.unfinished)))
    run = replace(
        run,
        clock=clock.name,
        epoch=clock.epoch,
        start=clock.start,
        end=clock.end,
        gaps=gaps,
        from_start=from_start,
        lines=sum(segment.lines for segment in segments),
        unread=tuple(dict.fromkeys(map(Place._make, places.frame(unread).iter_rows()))),
        excerpt=Excerpts({segment.piece.file: segment.piece.text for segment in segments}),
        stalls=sidelines.stalls(facts, clock, places),
        safepoints=sidelines.safepoints(facts, records, clock, places),
        notices=sidelines.notices(facts, clock, places),
        printouts=printouts.table(places, only_exit=segments[0].piece.brief),
    )
    silent = not len(records) and (
        run.safepoints["gc"].any() or any("gc" in table for name, table in facts.items() if name != "start")
    )
    run = cycles.with_cycles(run, facts, clock, places)
    run = pauses.with_pauses(run, facts, records, printouts, clock, places)
    named = run.collector is not None or len(records) > 0
    run = timeline.with_heap(replace(run, prints_pauses=named and not silent), facts, clock)
    return other.finish(run, facts, clock, places) if other else run
