"""CMS or G1 marks again and again, and frees next to nothing."""

import numpy as np

from gcwhy.analysis.columns import Mask, Rows, median, or_zero
from gcwhy.analysis.limits import old_limit
from gcwhy.findings import facts
from gcwhy.findings.case import Case, at_least
from gcwhy.findings.finding import Evidence, Finding
from gcwhy.messages import Message

_SHORTEST_ROW = 8
_CMS_REST_S = 5  # it looks every two seconds, and may wait for a young pause
_UNCHANGED = 0.02  # of the old generation
_LOWEST_TRIGGER = 0.4  # G1 starts at 45% by default, and CMS later


def _in_long_rows(links: Mask) -> Mask:
    """`links` joins each cycle to the next. Gives the cycles in a long unbroken row."""
    rows = np.append(0, (~links).cumsum())
    return np.asarray(np.bincount(rows)[rows] >= _SHORTEST_ROW)


def _first_pauses(case: Case) -> Rows:
    """The pause that began each cycle."""
    return np.asarray(case["time"].searchsorted(case.tables.cycles["time"], side="right") - 1).clip(0)


def futile_cycles(case: Case) -> Finding | None:
    run, room = case.run, old_limit(case.run) or np.fmax.reduce(case["old_capacity_bytes"], initial=0)
    if not run.traits.marks_old_concurrently or run.arrays.cycles.height < _SHORTEST_ROW or not case.span_s or not room:
        return None
    if run.setup.incremental or not run.arrays.pauses.height:
        return None
    starts, lengths = run.arrays.cycles["time"], or_zero(run.arrays.cycles["duration_s"])
    rests = starts[1:] - (starts + lengths)[:-1]
    short_rests = lengths[:-1] * (1 / case.limits.busy_cycles - 1)
    links = rests <= np.maximum(short_rests, _CMS_REST_S if run.traits.sweeps else 0)
    if not _in_long_rows(links).any():
        return None
    firsts = _first_pauses(case)
    used = case["old_before_bytes" if run.arrays.pauses.count("old_before_bytes") else "heap_after_bytes"][firsts]
    # A cycle that follows much promotion has garbage to find.
    promoted = np.diff(np.nancumsum(case["promoted_bytes"])[firsts])
    looping = _in_long_rows(links & (abs(np.diff(used)) < _UNCHANGED * room) & (promoted < _UNCHANGED * room))
    if not looping.any():
        return None
    cycle = (starts.searchsorted(case["time"], side="right") - 1).clip(0)
    pauses = case.having("kind", "initial-mark", "remark", "cleanup") & looping[cycle]
    size = median(used[looping]) or 0
    above = size >= _LOWEST_TRIGGER * room
    key = "findings_collector.cycles" if above else "findings_collector.cycles.empty"
    period = median(np.diff(starts)[looping[1:]])
    summary = Message(key, count=int(looping.sum()), used=size, share=size / room)
    every = Message("findings_collector.cycles.every", period=period, length=median(lengths[looping]))
    evidence = [
        Evidence(every, *starts[looping][[0, -1]].tolist()),
        case.longest_pause(pauses) if pauses.any() else None,
    ]
    # Their pauses may be short, but marking without end takes CPU from the application.
    endless = case.exceeds(float(lengths[looping].sum()), case.limits.busy_cycles) and not case.only_starts
    return case.report(
        "futile-cycles",
        at_least(case.grade(pauses)) if endless else case.grade(pauses),
        summary,
        evidence,
        facts.FutileCycles(float(size / room), bool(above)),
        pauses=pauses,
        times=starts[looping],
        suspects=("leak", "heap-too-small", "humongous-allocation", "metaspace", "explicit-gc"),
    )


def incremental_cms(case: Case) -> Finding | None:
    if not case.run.setup.incremental:
        return None
    # Its cycles yield the CPU by design, so they lose the race that a failure shows.
    overtaken = (case.forced_full & case.failed).any()
    summary = Message("findings_collector.incremental")
    return case.report("incremental-cms", "warning" if overtaken else "info", summary, facts=facts.IncrementalCms())
