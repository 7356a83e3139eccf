"""CMS or G1 marks without a break, because the live set is above the occupancy that starts a cycle."""

import numpy as np

from gcwhy.analysis.columns import median, numbers
from gcwhy.analysis.limits import old_limit
from gcwhy.findings import facts
from gcwhy.findings.case import Case, cite
from gcwhy.findings.finding import Finding
from gcwhy.messages import Message


def futile_cycles(case: Case) -> Finding | None:
    run, live, room = case.run, case.summary.live_bytes, old_limit(case.run)
    if not run.traits.marks_old_concurrently or run.cycles.height < 20 or not case.span_s or not live or not room:
        return None
    starts, lengths = numbers(run.cycles["time"]), np.nan_to_num(numbers(run.cycles["duration_s"]))
    busy = float(lengths.sum()) / case.span_s
    pauses = case.having("kind", "initial-mark", "remark", "cleanup")
    marked = median(case["old_before_bytes"][case.having("kind", "initial-mark") if run.traits.sweeps else case.young])
    if busy < case.limits.busy_cycles or marked is None or marked > 1.15 * live:
        return None
    # A cycle that follows much promotion has garbage to find.
    if (case.summary.promoted_bytes or 0) / run.cycles.height > 0.05 * room:
        return None
    summary = Message("findings_collector.cycles", count=run.cycles.height, share=min(busy, 1), live=live)
    every = Message("findings_collector.cycles.every", period=median(np.diff(starts)), used=marked, share=marked / room)
    futile = facts.FutileCycles(live / room)
    evidence = [cite(run.cycles, run.cycles.height // 2, every)]
    suspects = ("leak", "heap-too-small", "humongous-allocation", "metaspace", "explicit-gc")
    return case.report("futile-cycles", case.grade(pauses), summary, evidence, futile, pauses=pauses, suspects=suspects)
