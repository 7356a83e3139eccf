"""A run's collections as arrays. The clock is bytes allocated in eden, which hardly depend on the flags."""

from dataclasses import dataclass

import numpy as np
import polars as pl

from gcwhy.analysis.columns import Mask, Numbers, median, numbers
from gcwhy.hotspot.flags import Flags
from gcwhy.hotspot.policy.decisions import allowed_dead_space
from gcwhy.hotspot.policy.g1 import region_size
from gcwhy.model import Run
from gcwhy.units import M

AGES = 16
YOUNG_KINDS = ("young", "mixed")
_MOST_ROWS, _BLOCKS = 640, 8
# Collections that the program or the JVM asks for, whatever the heap's size.
_FORCED = r"System|Metadata|Heap Dump|Heap Inspection|Diagnostic|Jvmti|CodeCache|Periodic|WhiteBox|Last ditch"


@dataclass(frozen=True, eq=False)
class History:
    """One element per young, mixed or full pause. NaN is unknown."""

    collector: str
    jdk: int
    from_start: bool
    workers: int
    region: int
    region_known: bool
    number: Numbers
    clock: Numbers
    running_s: Numbers
    """How long the program had run, pauses left out."""
    pause_s: Numbers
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
    forced: Mask
    start: float
    end: float

    @property
    def evacuated(self) -> Mask:
        """Young and mixed pauses that ran their course."""
        return ~self.full & ~self.failed & (self.eden > 0) & ~np.isnan(self.survivor)

    @property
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


def _since_previous(run: Run, number: Numbers) -> Numbers:
    """What was allocated between collections, including what remark and cleanup pauses saw of it."""
    totals = np.nan_to_num(numbers(run.heap["allocated_bytes"])).cumsum()
    reached: Numbers = np.interp(number, numbers(run.heap["pause"]), totals)
    return np.ediff1d(reached, to_begin=reached[0])


def history_of(run: Run, jdk: int) -> History:
    wanted = run.pauses["kind"].is_in([*YOUNG_KINDS, "full"]).to_numpy()

    def column(name: str) -> Numbers:
        values: Numbers = numbers(run.pauses[name])[wanted]
        return values

    def where(test: pl.Series) -> Mask:
        return np.asarray(test.fill_null(False).to_numpy()[wanted], np.bool_)

    g1, number, full = run.collector == "g1", column("number"), where(run.pauses["kind"] == "full")
    heap = run.setup.heap_max_bytes or int(np.nan_to_num(column("heap_capacity_bytes")).max())
    region = run.setup.region_bytes or region_size(Flags(), run.setup.heap_initial_bytes or heap, heap, jdk)
    survivor, humongous = column("young_after_bytes"), np.nan_to_num(column("humongous_after_bytes"))
    allocated = _since_previous(run, number)
    if g1:
        eden = _either(column("eden_before_bytes"), allocated)
        extra = allocated - eden  # JDK 8 does not count humongous regions
        direct = column("humongous_before_bytes") - _previous(humongous, 0 if run.from_start else np.nan)
        direct = _either(direct, np.where(extra > 2 * region + 0.02 * eden, extra, 0)).clip(0)
    else:
        direct = np.nan_to_num(column("old_before_bytes") - _previous(column("old_after_bytes")))
        direct = np.where(direct > 2 * column("grain_bytes"), direct, 0)
        eden = (allocated - direct).clip(0)
    if not run.from_start:
        eden[0] = eden[min(1, len(eden) - 1)]
    typical = median(eden[eden > 0]) or M
    start = 0.0 if run.from_start else 20 * typical
    clock = start + eden.cumsum()

    # Time is counted within the stretches that the log covers.
    pauses = numbers(run.pauses["duration_s"])
    running = (numbers(run.pauses["time"]) - (run.start or 0) - (pauses.cumsum() - pauses))[wanted]
    for gap in run.gaps:
        running = running - (gap.end - gap.start) * (column("time") >= gap.end)

    young_capacity, threshold = column("young_capacity_bytes"), column("tenuring_threshold")
    room = column("survivor_capacity_bytes")
    if g1:
        room = _either(room, np.ceil(column("young_before_bytes") / region / 8) * region)
    else:
        room = _either(room, young_capacity - np.append(eden[1:], eden[-1]))
        threshold = _previous(pl.Series(threshold).fill_nan(None).forward_fill().to_numpy())
    forced = where(run.pauses["cause"].str.contains(_FORCED))
    if not g1:  # before JDK 8 a log may give no cause, but a full heap is not one while old is half empty
        roomy = column("old_before_bytes") < (column("heap_capacity_bytes") - young_capacity) / 2
        unexplained = full & roomy & where(run.pauses["cause"].is_null()) & (np.arange(len(full)) > 0)
        forced = forced | unexplained | np.append(unexplained[1:] & (eden[1:] < typical / 100), False)
    tail = typical / 2 if run.tail_allocated_bytes is None else run.tail_allocated_bytes
    return History(
        collector=run.collector or "",
        jdk=jdk,
        from_start=run.from_start,
        workers=run.setup.parallel_workers or _workers(run),
        region=region,
        region_known=bool(run.setup.region_bytes),
        number=number,
        clock=clock,
        running_s=np.maximum.accumulate(running),
        pause_s=pauses[wanted],
        eden=eden,
        survivor=survivor,
        survivor_capacity=room,
        promoted=column("promoted_bytes").clip(0),
        direct=direct,
        humongous=humongous,
        heap_before=column("heap_before_bytes"),
        heap_after=column("heap_after_bytes"),
        old_before=np.nan_to_num(column("old_before_bytes")),
        capacity=column("heap_capacity_bytes"),
        young_capacity=young_capacity,
        threshold=threshold,
        full=full,
        mixed=where(run.pauses["kind"] == "mixed"),
        failed=where(run.pauses["failure"].is_not_null()),
        forced=forced,
        start=start,
        end=float(clock[-1]) + tail,
    )


def _workers(run: Run) -> int:
    """Without a header, the CPU time of the pauses shows how many threads shared them."""
    cpu = np.nansum(numbers(run.pauses["user_s"]) + numbers(run.pauses["sys_s"]))
    seen = np.nan_to_num(numbers(run.pauses["workers"])).max()
    return int(seen or np.ceil(cpu / max(np.nansum(numbers(run.pauses["duration_s"])), 1e-9) - 0.15) or 2)


def ages_of(run: Run, history: History) -> Numbers:
    """The age tables after the sampled collections: one column per age from 1, and NaN where there is none."""
    late = history.collector == "g1" and run.dialect == "legacy"  # there, a pause prints the table of the one before
    number = np.append(history.number, -1)[np.concatenate(history.sample()) + late]
    table = np.full((len(number), AGES), np.nan)
    ages = run.ages.filter(pl.col("pause").is_in(number.astype(int).tolist()), pl.col("age").is_between(1, AGES))
    rows = number[number > 0].searchsorted(ages["pause"].to_numpy())
    table[rows] = 0
    table[rows, ages["age"].to_numpy() - 1] = ages["bytes"].to_numpy()
    return table


@dataclass(frozen=True, eq=False)
class Markings:
    """G1's completed markings. `row` is the collection that began each, and times leave pauses out."""

    row: Numbers
    remark: Numbers
    to_remark_s: Numbers
    to_cleanup_s: Numbers
    pause_s: Numbers
    freed: Numbers


def markings_of(run: Run, history: History) -> Markings:
    pauses, kind = run.pauses, run.pauses["kind"]
    begins = pauses["qualifiers"].str.contains("(?i)Concurrent Start|initial.mark").fill_null(False).to_numpy()
    starts, remarks, cleanups = map(
        np.flatnonzero, (begins, (kind == "remark").to_numpy(), (kind == "cleanup").to_numpy())
    )
    remarks = remarks[(starts.searchsorted(remarks) > 0) & (cleanups.searchsorted(remarks) < len(cleanups))]
    starts, cleanups = starts[starts.searchsorted(remarks) - 1], cleanups[cleanups.searchsorted(remarks)]
    duration, number = numbers(pauses["duration_s"]), numbers(pauses["number"])
    running = numbers(pauses["time"]) - (duration.cumsum() - duration)
    freed = np.nan_to_num(numbers(pauses["freed_bytes"])).clip(0)
    return Markings(
        row=history.number.searchsorted(number[starts]).astype(float),
        remark=number[remarks],
        to_remark_s=running[remarks] - running[starts],
        to_cleanup_s=running[cleanups] - running[remarks],
        pause_s=duration[remarks] + duration[cleanups],
        freed=freed[remarks] + freed[cleanups],
    )


def floors_of(history: History, markings: Markings) -> tuple[Numbers, Numbers, Mask]:
    """Sightings of the live set, humongous objects left out: the clock, the bytes, and whether the figure is exact."""
    rows = np.flatnonzero(history.full & ~np.isnan(history.heap_after))
    size = (history.heap_after - history.humongous)[rows]
    if history.collector == "serial":
        old = np.nan_to_num(history.capacity - history.young_capacity)[rows]
        # The pattern repeats with every fourth; where the count is unknown, take its mean.
        shares = np.array([allowed_dead_space(100, count) for count in range(1, 5)]) / 100
        dead = old * (shares[np.arange(len(rows)) % 4] if history.from_start else shares.mean())
        size = np.maximum(size - dead, size / 2)
    exact = np.ones(len(rows), np.bool_)
    if len(markings.row):
        # The emptiest heap after a marking holds what was live at its start, all that came since, and some waste.
        growth = history.growth
        rate = median((growth / np.maximum(history.eden, 1))[history.plain]) or 0
        grown = _either(growth, rate * history.eden).cumsum()
        firsts = history.number.searchsorted(markings.remark)
        ends = np.append(firsts[1:], len(grown))
        left = np.append(_either(history.heap_after - history.humongous - grown, np.inf), np.inf)
        upset = np.append(0, (history.full | history.failed).cumsum())
        begun = markings.row.astype(int)
        marked = np.minimum.reduceat(left, firsts) + grown[begun]
        marked = np.maximum(marked - 0.03 * history.capacity[begun], marked / 2)
        settled = (ends - firsts >= 2) & (upset[ends] == upset[begun]) & np.isfinite(marked)
        settled[-1] &= ends[-1] - firsts[-1] >= 4 and not history.mixed[-1]
        rows, size = np.append(rows, begun[settled]), np.append(size, marked[settled])
        exact = np.append(exact, np.zeros(settled.sum(), np.bool_))
    order = np.argsort(rows, kind="stable")
    order = order[size[order] > 0]
    last = len(order) >= 2 and history.clock[rows[order[-1]]] > 0.95 * history.end
    if last and size[order[-1]] < 0.7 * size[order[-2]]:  # a program drops its data as it exits
        order = order[:-1]
    return history.clock[rows[order]], size[order], exact[order]
