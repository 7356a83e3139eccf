"""Gives each dump to the run that it was taken from, or else a run of its own."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import UTC
from itertools import pairwise

import polars as pl

from gcwhy.model import Run
from gcwhy.model.formats import DUMP
from gcwhy.model.recording import Dumps, shaped
from gcwhy.reading.dumps.crash import CrashFile
from gcwhy.reading.dumps.jvm import may_be_one_jvm, with_facts_of
from gcwhy.reading.dumps.snapshots import Snapshot

_SLACK_S = 60  # a dump may be taken this long after a log's last collection, or before a recording starts
# Files that were copied together were all written within a moment, which says nothing of when they were taken.
_LEAST_SPACING_S = 1


def join(runs: list[Run], found: Sequence[Snapshot | CrashFile]) -> list[Run]:
    runs = list(runs)
    taken: dict[int, list[Snapshot]] = {}
    crashes = [each for each in found if isinstance(each, CrashFile)]
    files = {each.crash.file for each in crashes}
    # The grammar of logs finds scraps in a crash file.
    runs = [run for run in runs if run.pauses.height or run.cycles.height or not files.issuperset(run.files)]
    # Of a crash file and the console's copy of its head, the file goes last and so has the say.
    for crashed in sorted(crashes, key=lambda each: each.crash.time is not None):
        index = _add_crash(runs, crashed)
        taken.setdefault(index, []).extend(crashed.memory)
    for snapshot in found:
        if isinstance(snapshot, Snapshot):
            taken.setdefault(_owner(runs, snapshot), []).append(snapshot)
    return [_with_snapshots(run, taken[index]) if taken.get(index) else run for index, run in enumerate(runs)]


def _add_crash(runs: list[Run], crashed: CrashFile) -> int:
    crash, own = crashed.crash, crashed.run

    def led_to_it(run: Run) -> bool:
        if not may_be_one_jvm(run, own):
            return False
        if run.setup.pid and own.setup.pid and run.dialect == DUMP.name:
            return True
        if crash.time is None or run.end is None or run.clock != "uptime":
            return run.dialect != DUMP.name and (len(runs) == 1 or crash.file in run.files)
        return run.dialect != DUMP.name and run.end <= crash.time + _SLACK_S and _has_last_pause(run, own)

    candidates = [index for index, run in enumerate(runs) if led_to_it(run)]
    if not candidates:
        runs.append(replace(own, dumps=Dumps(crash=crash)))
        return len(runs) - 1
    index = min(
        reversed(candidates), key=lambda index: abs((runs[index].end or 0) - (crash.time or 0)) if crash.time else 0
    )
    run = with_facts_of(own, runs[index]) if runs[index].dialect == DUMP.name else with_facts_of(runs[index], own)
    if "out-of-memory" not in run.notices["kind"]:
        run = run.with_tables(
            notices=pl.concat([run.notices, own.notices.with_columns(time=pl.lit(run.end, pl.Float64))])
        )
    runs[index] = replace(run, dumps=replace(run.dumps or Dumps(), crash=crash))
    return index


def _has_last_pause(run: Run, own: Run) -> bool:
    """The log of the JVM that crashed has the collections that the crash file lists, if it reaches that far."""
    listed = own.pauses.filter(pl.col("time").is_between(run.start, run.end))["time"]
    return listed.is_empty() or bool(((run.pauses["time"] - listed[-1]).abs() < 0.1).any())


def _owner(runs: list[Run], snapshot: Snapshot) -> int:
    """The index of the likeliest run, which is added if none fits."""

    def fits(run: Run) -> bool:
        if snapshot.pid and run.setup.pid:
            return snapshot.pid == run.setup.pid
        time = _time(run, snapshot)
        return time is None or run.start is None or time >= run.start - _SLACK_S or not run.from_start

    def likelihood(index: int) -> tuple[bool, int, bool, int]:
        run, time = runs[index], _time(runs[index], snapshot)
        lines = run.pauses.filter(pl.col("file") == snapshot.file, pl.col("line") <= snapshot.line)["line"]
        during = time is not None and (run.start or 0) - _SLACK_S <= time <= (run.end or 0) + _SLACK_S
        return snapshot.pid is not None and snapshot.pid == run.setup.pid, lines[-1] if len(lines) else 0, during, index

    if candidates := [index for index, run in enumerate(runs) if fits(run)]:
        return max(candidates, key=likelihood)
    alone = Run(dialect=DUMP.name, prints_pauses=False)
    runs.append(replace(alone, setup=replace(alone.setup, pid=snapshot.pid)))
    return len(runs) - 1


def _stamp(run: Run, snapshot: Snapshot) -> float | None:
    """A time with no zone is in the log's."""
    if snapshot.taken is None:
        return None
    return snapshot.taken.replace(
        tzinfo=snapshot.taken.tzinfo or (run.epoch.tzinfo if run.epoch else None) or UTC
    ).timestamp()


def _time(run: Run, snapshot: Snapshot) -> float | None:
    crash = run.dumps and run.dumps.crash
    if crash and (crash.file, crash.line) == (snapshot.file, snapshot.line):
        return crash.time
    if run.epoch and (stamp := _stamp(run, snapshot)) is not None:
        return stamp - run.epoch.timestamp()
    # In a GC log, it follows or is part of the collection that it belongs to.
    times = run.pauses.filter(pl.col("file") == snapshot.file, pl.col("line") <= snapshot.line)["time"]
    return times[-1] if len(times) else None


def _with_snapshots(run: Run, snapshots: list[Snapshot]) -> Run:
    dumps = run.dumps or Dumps()
    histograms = _table(run, "histograms", snapshots)
    memory = _merged(dumps.memory, _table(run, "memory", snapshots))
    # A run goes by the name of its last file.
    files = (*dict.fromkeys(each.file for each in snapshots if each.file not in run.files), *run.files)
    return replace(run, files=files, dumps=replace(dumps, histograms=histograms, memory=memory))


def _table(run: Run, name: str, snapshots: list[Snapshot]) -> pl.DataFrame:
    """In the order of their times where all have one, and otherwise as they were given."""
    own = [each for each in snapshots if each.table == name]
    if not own:
        return shaped(name)
    # A baseline may be any moment, but it is surely the earliest only if its summary is.
    own = [each for index, each in enumerate(own) if not each.is_baseline or index == 0]
    times, stamps = [_time(run, each) for each in own], [_stamp(run, each) for each in own]
    if None in stamps and _files_tell_the_time(own):
        stamps = [each.modified for each in own]
    clock = next((clock for clock in (times, stamps) if None not in clock), [0.0] * len(own))
    parts = []
    for number, index in enumerate(sorted(range(len(own)), key=lambda index: clock[index] or 0)):
        each = own[index]
        rows = each.rows.with_columns(snapshot=number, time=times[index], stamp=stamps[index])
        parts.append(shaped(name, rows.with_columns(file=pl.lit(each.file), line=each.line)))
    return pl.concat(parts)


def _files_tell_the_time(snapshots: list[Snapshot]) -> bool:
    written = sorted(each.modified or 0 for each in snapshots)
    return all(written) and all(later - earlier >= _LEAST_SPACING_S for earlier, later in pairwise(written))


def _merged(recorded: pl.DataFrame, dumped: pl.DataFrame) -> pl.DataFrame:
    """Dumps with no time are taken to be later than a recording."""
    if recorded.is_empty() or dumped.is_empty():
        return recorded if dumped.is_empty() else dumped
    rows = pl.concat([recorded, dumped.with_columns(pl.col("snapshot") + recorded["snapshot"][-1] + 1)])
    rows = rows.sort(pl.col("time").min().over("snapshot"), nulls_last=True, maintain_order=True)
    return shaped("memory", rows.with_columns(pl.col("snapshot").rle_id()))
