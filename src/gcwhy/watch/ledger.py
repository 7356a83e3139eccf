"""One run's account since the watch began, kept up from a window that moves on."""

from dataclasses import dataclass, replace

import polars as pl

from gcwhy.diagnosed import DiagnosedRun
from gcwhy.watch.window import Stretch

_SIZED = ("young", "mixed", "full")


@dataclass(frozen=True)
class Totals:
    count: int = 0
    full_count: int = 0
    total_s: float = 0
    max_s: float | None = None
    duration_s: float | None = None

    @property
    def throughput(self) -> float | None:
        return max(1 - self.total_s / self.duration_s, 0) if self.duration_s else None


@dataclass(frozen=True, eq=False)
class Update:
    run: DiagnosedRun
    """The run's latest part. Its line numbers count on through rotations."""
    pauses: pl.DataFrame
    """Those that no earlier update had."""
    totals: Totals | None
    """Of every pause so far. None where the log shows no single pauses."""
    restarts: int
    """How many runs of this stream came before."""
    ended: bool
    """Another run has taken its place."""


class Ledger:
    def __init__(self, restarts: int) -> None:
        self.restarts = restarts
        self._totals = Totals()
        self.latest: Update | None = None
        self._first_line = self._told_line = 0
        self._covered_to: float | None = None

    def is_followed_by(self, stretch: Stretch) -> bool:
        return stretch.first_line > self._first_line and not stretch.continues

    def update(self, stretch: Stretch) -> Update | None:
        if stretch.last_line < self._first_line:
            return None
        self._first_line = stretch.first_line
        run = _remembering(stretch.run, self.latest.run if self.latest else None)
        pauses = run.pauses.filter(pl.col("line") > self._told_line)
        if pauses.height and not stretch.ended and _may_grow(run):
            pauses = pauses.head(-1)
        totals = replace(self._totals, duration_s=self._covered(run))
        if pauses.height:
            self._told_line = pauses["line"][-1]
            durations = pauses["duration_s"].to_numpy()
            totals = replace(
                totals,
                count=totals.count + pauses.height,
                full_count=totals.full_count + int((pauses["kind"] == "full").sum()),
                total_s=totals.total_s + float(durations.sum()),
                max_s=max(totals.max_s or 0, float(durations.max())),
            )
        self._totals = totals
        self.latest = Update(run, pauses, totals if run.prints_pauses else None, self.restarts, stretch.ended)
        return self.latest

    def _covered(self, run: DiagnosedRun) -> float | None:
        """Without uptimes a run's axis starts where the window does, so times are made absolute first."""
        if run.start is None or run.end is None:
            return self._totals.duration_s
        origin = run.epoch.timestamp() if run.epoch and run.clock != "uptime" else 0
        since = run.start if self._covered_to is None else self._covered_to - origin
        self._covered_to = run.end + origin
        missing = sum(gap.end - max(gap.start, since) for gap in run.gaps if gap.end > since)
        return (self._totals.duration_s or 0) + run.end - since - missing


def _remembering(run: DiagnosedRun, before: DiagnosedRun | None) -> DiagnosedRun:
    """What the header said still holds once it has left the window."""
    if before is None or run.from_start:
        return run
    said = {name: value for name, value in vars(before.setup).items() if value}
    known = before.jdk is not None
    return replace(
        run,
        setup=replace(run.setup, **said),
        collector=before.collector or run.collector,
        jdk=before.jdk if known else run.jdk,
        jdk_range=before.jdk_range if known else run.jdk_range,
    )


def _may_grow(run: DiagnosedRun) -> bool:
    """Whether lines that are still to come may change the last pause."""
    kind, line = run.pauses["kind"][-1], run.pauses["line"][-1]
    # JDK 8's G1 prints the sizes well after the duration. A full pause has only rough ones until then.
    if run.format.late_region_details and run.traits.young_regions:
        detailed = run.pauses["eden_after_bytes"].count() > 0
        return kind in _SIZED and run.pauses["eden_after_bytes" if detailed else "heap_after_bytes"][-1] is None
    # Until JDK 13 a pause may stand inside one that has not ended yet.
    before = run.pauses["end_line"][-2] if run.pauses.height > 1 else 0
    return run.format.gc_ids and any(before < place.line < line for place in run.unread)
