"""A run's collections as arrays. The clock is bytes allocated in eden, which hardly depend on the flags."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
import polars as pl
from numpy.typing import NDArray

from gcwhy.analysis.columns import Mask, Numbers, median, numbers
from gcwhy.analysis.sightings import sightings
from gcwhy.hotspot import causes
from gcwhy.hotspot.collectors import Collector
from gcwhy.hotspot.flags import Flags
from gcwhy.hotspot.policy.g1 import region_size
from gcwhy.model import Run
from gcwhy.units import M

AGES = 16
YOUNG_KINDS = ("young", "mixed")
_MOST_ROWS, _BLOCKS = 640, 8
_MOST_FLOORS = 200
ENOUGH_SIGHTINGS = 4  # fewer may all have missed the program's peaks
_EDENS_BEFORE = 20  # a log that starts in mid-run is given this many edens of past


@dataclass(frozen=True, eq=False)
class History:
    """One element per young, mixed or full pause. NaN is unknown."""

    collector: Collector
    jdk: int
    from_start: bool
    timed: bool
    """False for a log without a clock, which serves only the policies that read none."""
    region: int
    region_known: bool
    number: Numbers
    clock: Numbers
    running_s: Numbers
    """How long the program had run, pauses left out."""
    pause_s: Numbers
    bookkeeping_s: float | None
    """What a young pause usually spends outside its longest phase, the copying. Only G1 logs that."""
    eden: Numbers
    survivor: Numbers
    survivor_capacity: Numbers
    promoted: Numbers
    direct: Numbers
    """Allocated outside eden since the collection before: humongous objects, or large ones put straight in old."""
    humongous: Numbers
    heap_before: Numbers
    heap_after: Numbers
    old_before: Numbers
    capacity: Numbers
    young_capacity: Numbers
    threshold: Numbers
    """The tenuring threshold in force."""
    full: Mask
    mixed: Mask
    failed: Mask
    trigger: NDArray[np.str_]
    """As in `hotspot.causes`."""
    start: float
    end: float

    @cached_property
    def forced(self) -> Mask:
        """Asked for by the program or the JVM, whatever the heap's size."""
        return np.asarray(self.trigger != "heap")

    @cached_property
    def evacuated(self) -> Mask:
        """Young and mixed pauses that ran their course."""
        return ~self.full & ~self.failed & (self.eden > 0) & ~np.isnan(self.survivor)

    @cached_property
    def plain(self) -> Mask:
        """Those of them for which all that was copied is known."""
        return self.evacuated & ~self.mixed & ~np.isnan(self.promoted)

    @property
    def growth(self) -> Numbers:
        """What each collection added to the survivor space and old together."""
        return self.survivor + self.promoted - _previous(self.survivor, 0)

    def first_generations(self) -> tuple[float, float]:
        """Serial's and Parallel's young and old, as first logged. A logged capacity leaves out one survivor space."""
        row = int((self.evacuated & ~np.isnan(self.young_capacity + self.survivor_capacity + self.capacity)).argmax())
        young = self.young_capacity[row]
        return young + self.survivor_capacity[row], self.capacity[row] - young

    def sample(self) -> list[range]:
        """The rows to fit: all of a short log, and evenly spaced stretches of a long one."""
        count, length = len(self.clock), _MOST_ROWS // _BLOCKS
        if count <= _MOST_ROWS:
            return [range(count)]
        return [range(first, first + length) for first in np.linspace(0, count - length, _BLOCKS).astype(int)]


def _previous(values: Numbers, first: float = np.nan) -> Numbers:
    return np.append(first, values[:-1])


def _either(values: Numbers, otherwise: Numbers | float) -> Numbers:
    return np.where(np.isnan(values), otherwise, values)


class _Collections:
    """The columns of a run's young, mixed and full pauses."""

    def __init__(self, run: Run) -> None:
        self.run = run
        self.wanted = run.pauses["kind"].is_in([*YOUNG_KINDS, "full"]).to_numpy()

    def __getitem__(self, name: str) -> Numbers:
        values: Numbers = numbers(self.run.pauses[name])[self.wanted]
        return values

    def where(self, test: pl.Expr) -> Mask:
        return np.asarray(self.run.pauses.select(test.fill_null(False)).to_series().to_numpy()[self.wanted], np.bool_)


def history_of(run: Run, jdk: int) -> History:
    logged = _Collections(run)
    heap = run.setup.heap_max_bytes or int(np.nan_to_num(logged["heap_capacity_bytes"]).max())
    region = run.setup.region_bytes or region_size(Flags(), run.setup.heap_initial_bytes or heap, heap, jdk)
    eden, direct = _eden_and_humongous(logged, region) if run.traits.young_regions else _eden_and_tenured(logged)
    if not run.from_start:
        eden[0] = eden[min(1, len(eden) - 1)]
    typical = median(eden[eden > 0]) or M
    start = 0.0 if run.from_start else _EDENS_BEFORE * typical
    clock = start + eden.cumsum()
    tail = typical / 2 if run.tail_allocated_bytes is None else run.tail_allocated_bytes
    triggers = _triggers(logged, eden < typical / 100)
    running = _running_time(logged)
    timed = not np.isnan(running).any()
    return History(
        collector=run.traits,
        jdk=jdk,
        from_start=run.from_start,
        timed=timed,
        region=region,
        region_known=bool(run.setup.region_bytes),
        number=logged["number"],
        clock=clock,
        running_s=running if timed else clock * 1e-9,
        pause_s=logged["duration_s"],
        bookkeeping_s=_bookkeeping(run),
        eden=eden,
        survivor=logged["young_after_bytes"],
        survivor_capacity=_survivor_capacity(logged, eden, region, triggers),
        promoted=logged["promoted_bytes"].clip(0),
        direct=direct,
        humongous=np.nan_to_num(logged["humongous_after_bytes"]),
        heap_before=logged["heap_before_bytes"],
        heap_after=logged["heap_after_bytes"],
        old_before=np.nan_to_num(logged["old_before_bytes"]),
        capacity=logged["heap_capacity_bytes"],
        young_capacity=logged["young_capacity_bytes"],
        threshold=_threshold_in_force(logged),
        full=logged.where(pl.col("kind") == "full"),
        mixed=logged.where(pl.col("kind") == "mixed"),
        failed=logged.where(pl.col("failure").is_not_null()),
        trigger=triggers,
        start=start,
        end=float(clock[-1]) + tail,
    )


def _allocated(logged: _Collections) -> Numbers:
    """Between collections, including what remark and cleanup pauses saw of it."""
    heap = logged.run.heap
    totals = np.nan_to_num(numbers(heap["allocated_bytes"])).cumsum()
    reached: Numbers = np.interp(logged["number"], numbers(heap["pause"]), totals)
    return np.ediff1d(reached, to_begin=reached[0])


def _eden_and_humongous(logged: _Collections, region: int) -> tuple[Numbers, Numbers]:
    allocated = _allocated(logged)
    eden = _either(logged["eden_before_bytes"], allocated)
    left = _previous(np.nan_to_num(logged["humongous_after_bytes"]), 0 if logged.run.from_start else np.nan)
    beyond_eden = allocated - eden  # for JDK 8, which does not count humongous regions
    guessed = np.where(beyond_eden > 2 * region + 0.02 * eden, beyond_eden, 0)
    return eden, _either(logged["humongous_before_bytes"] - left, guessed).clip(0)


def _eden_and_tenured(logged: _Collections) -> tuple[Numbers, Numbers]:
    """Old grows between collections only by objects that are too large for eden."""
    grown = np.nan_to_num(logged["old_before_bytes"] - _previous(logged["old_after_bytes"]))
    direct = np.where(grown > 2 * logged["grain_bytes"], grown, 0)
    return (_allocated(logged) - direct).clip(0), direct


def _running_time(logged: _Collections) -> Numbers:
    """Pauses and the log's gaps are left out."""
    run = logged.run
    pauses = numbers(run.pauses["duration_s"])
    running = (numbers(run.pauses["time"]) - (run.start or 0) - (pauses.cumsum() - pauses))[logged.wanted]
    for gap in run.gaps:
        running[logged["time"] >= gap.end] -= gap.end - gap.start
    return np.asarray(np.maximum.accumulate(running))


def _bookkeeping(run: Run) -> float | None:
    if not run.traits.young_regions or not run.phases.height:
        return None
    young = run.pauses.filter(pl.col("kind") == "young", pl.col("failure").is_null()).tail(_MOST_ROWS)
    phases = run.phases.filter(pl.col("depth") == 0, pl.col("pause").is_in(young["number"].implode()))
    totals = phases.group_by("name").agg(pl.col("duration_s").sum())["duration_s"].sort()
    # A reader may keep only some phases, and then the copying is not among them.
    paused = float(young["duration_s"].sum())
    if not len(totals) or float(totals.sum()) < 0.7 * paused:
        return None
    return (paused - float(totals[-1])) / young.height


def _survivor_capacity(logged: _Collections, eden: Numbers, region: int, triggers: NDArray[np.str_]) -> Numbers:
    if logged.run.traits.young_regions:
        inferred = np.ceil(logged["young_before_bytes"] / region / Flags().number("SurvivorRatio")) * region
    else:
        capacity = logged["young_capacity_bytes"]
        inferred = capacity - np.append(eden[1:], eden[-1])
        # A survivor space is no larger than eden, so more than that means that the next collection came early.
        early = (inferred <= 0) | (inferred > 0.51 * capacity) | np.append(triggers[1:] != "heap", False)
        inferred = pl.Series(np.where(early, np.nan, inferred)).fill_nan(None).forward_fill().backward_fill().to_numpy()
    return _either(logged["survivor_capacity_bytes"], inferred)


def _threshold_in_force(logged: _Collections) -> Numbers:
    """G1 logs the threshold that it is about to use, and the others the one for their next collection."""
    if logged.run.traits.young_regions:
        return logged["tenuring_threshold"]
    return _previous(pl.Series(logged["tenuring_threshold"]).fill_nan(None).forward_fill().to_numpy())


def _triggers(logged: _Collections, nothing_allocated: Mask) -> NDArray[np.str_]:
    known = {name: cause.trigger for name, cause in causes.CAUSES.items()}
    triggers = logged.run.pauses["cause"].filter(logged.wanted).replace_strict(known, default="heap")
    found: NDArray[np.str_] = triggers.to_numpy().astype("U12")
    if logged.run.traits.routine_full:
        # Before JDK 8 a log may give no cause, but a full heap is not the cause while old is half empty.
        roomy = logged["old_before_bytes"] < (logged["heap_capacity_bytes"] - logged["young_capacity_bytes"]) / 2
        unexplained = roomy & logged.where((pl.col("kind") == "full") & pl.col("cause").is_null())
        found[1:][unexplained[1:]] = "application"
    # Parallel runs a young collection just before such a full one.
    follows = np.flatnonzero((found[1:] != "heap") & (found[:-1] == "heap") & nothing_allocated[1:])
    found[follows[logged.where(pl.col("cause").is_null())[follows]]] = "application"
    return found


def ages_of(run: Run, history: History) -> Numbers:
    """The age tables after the sampled collections: one column per age from 1, and NaN where there is none."""
    number = history.number
    if history.collector.young_regions and run.format.late_region_details:
        number = np.append(number[1:], -1)
    number = number[np.concatenate(history.sample())]
    table = np.full((len(number), AGES), np.nan)
    ages = run.ages.filter(pl.col("pause").is_in(number.astype(int).tolist()), pl.col("age").is_between(1, AGES))
    rows = number[number > 0].searchsorted(ages["pause"].to_numpy())
    table[rows] = 0
    table[rows, ages["age"].to_numpy() - 1] = ages["bytes"].to_numpy()
    return table


class Floors(NamedTuple):
    """Sightings of the live set on the history's clock, humongous objects left out."""

    at: Numbers
    size: Numbers
    exact: Mask


def floors_of(run: Run, history: History) -> Floors:
    seen = sightings(run)
    seen = seen[np.linspace(0, len(seen) - 1, min(len(seen), _MOST_FLOORS)).astype(int)]
    rows = (history.number.searchsorted(numbers(run.heap["pause"])[seen.row], "right") - 1).clip(0)
    size = np.maximum(seen.size - history.humongous[rows], seen.size / 20)
    return Floors(history.clock[rows], size, seen.exact)
