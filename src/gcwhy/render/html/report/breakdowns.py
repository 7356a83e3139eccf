"""Where the time and the memory went, over a run or a stretch of it."""

from dataclasses import replace

import numpy as np
import polars as pl

from gcwhy.analysis import Durations, Summary
from gcwhy.analysis.columns import known
from gcwhy.analysis.histograms import compare_histograms
from gcwhy.analysis.native import native_memory
from gcwhy.analysis.sites import allocation_sites
from gcwhy.diagnosed import DiagnosedRun
from gcwhy.render.html.report.results import Bin, Breakdowns, Part, SpaceAtExit
from gcwhy.render.labels import worst_episodes

_EDGES_S = np.array([0, *(float(f"{step}e{power}") for power in range(-6, 7) for step in (1, 2, 5))])
_MOST_PARTS = 8
_MOST_INNER = 3
_MOST_EPISODES = 12


def _other_durations(summary: Summary) -> dict[str, Durations]:
    found = {name: getattr(summary, name) for name in ("stalls", "relocation_stalls", "safepoints", "concurrent")}
    return {name: figures for name, figures in found.items() if figures and figures.total_s}


def _histogram(run: DiagnosedRun) -> tuple[Bin, ...]:
    seconds = np.sort(known(run.arrays.pauses["duration_s"]))
    if len(seconds) < 10:
        return ()
    edges, parts = _EDGES_S.tolist(), np.split(seconds, seconds.searchsorted(_EDGES_S[1:-1]))
    used = [index for index, part in enumerate(parts) if len(part)]
    return tuple(
        Bin(edges[i], edges[i + 1], len(parts[i]), float(parts[i].sum())) for i in range(used[0], used[-1] + 1)
    )


def _totals(table: pl.DataFrame, *keys: str) -> pl.DataFrame:
    duration = pl.col("duration_s")
    totals = table.group_by(keys).agg(count=pl.len(), total_s=duration.sum(), max_s=duration.max())
    return totals.filter(pl.col("total_s") > 0).sort("total_s", *keys, descending=True)


def _parts(table: pl.DataFrame, key: str) -> tuple[Part, ...]:
    return tuple(Part(*row) for row in _totals(table, key).head(_MOST_PARTS).rows()) if table.height else ()


def pause_phases(run: DiagnosedRun) -> tuple[Part, ...]:
    if not run.phases.height:
        return ()
    outer = pl.when(pl.col("depth") == 0).then("name").forward_fill()
    rows = _totals(run.phases.with_columns(outer=outer), "outer", "depth", "name").rows()

    def parts(depth: int, inside: str | None = None) -> list[Part]:
        return [Part(*row[2:]) for row in rows if row[1] == depth and inside in (None, row[0])]

    top = parts(0)[:_MOST_PARTS]
    return tuple(
        replace(part, parts=tuple(parts(1, part.name)[:_MOST_INNER])) if part.total_s > top[0].total_s / 4 else part
        for part in top
    )


def _ages(run: DiagnosedRun) -> dict[int, float]:
    if not run.ages.height:
        return {}
    collections = max(run.ages["pause"].n_unique(), run.pauses["tenuring_threshold"].count())
    totals = run.ages.group_by("age").agg(pl.sum("bytes")).drop_nulls()
    return {age: size / collections for age, size in sorted(totals.rows())}


def _exit_spaces(run: DiagnosedRun) -> tuple[SpaceAtExit, ...]:
    rows = (
        run.printouts.filter(run.printouts["moment"] == "exit").select("space", "used_bytes", "capacity_bytes").rows()
    )
    spaces = {name: SpaceAtExit(name, used, size) for name, used, size in rows if used is not None and size}
    found = [spaces[name] for name in ("eden", "from", "to", "old") if name in spaces]
    return tuple(found or [spaces[name] for name in ("heap",) if name in spaces])


def breakdowns(run: DiagnosedRun) -> Breakdowns:
    episodes = run.summary.episodes
    return Breakdowns(
        episodes=tuple(worst_episodes(episodes, _MOST_EPISODES)) if episodes[1:] else (),
        other_durations=_other_durations(run.summary),
        histogram=_histogram(run),
        phases=pause_phases(run),
        concurrent_phases=_parts(run.concurrent_phases, "name"),
        cycle_causes=_parts(run.cycles, "cause") if run.cycles["cause"].count() else (),
        stalled_threads=_parts(run.stalls, "thread"),
        ages=_ages(run),
        exit_spaces=_exit_spaces(run),
        sites=allocation_sites(run),
        histograms=compare_histograms(run),
        native=native_memory(run),
    )
