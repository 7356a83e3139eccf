"""The code behind the collections, from a recording's samples."""

import math
from dataclasses import dataclass

import numpy as np
import polars as pl

from gcwhy.analysis.columns import Numbers, per_run
from gcwhy.model import Run
from gcwhy.model.recording import Recording

MOST_SITES = 10
_LEAST_SHARE = 0.01
_CALLERS_SHOWN, _OUTSIDERS_SHOWN = 2, 3
GAP = "..."
# Parts of the stretch in which objects were sampled. What is left from before the first is start-up's, and what was
# allocated after the last has had little time to die.
_WARMED_UP, _HALFWAY, _FRESH = 0.1, 0.5, 0.9
_FEW_PROVEN = 0.3
_FEWEST_LEAK_SAMPLES = 3
_FEWEST_FOR_PACE = 100
_CHANCE = 0.001
_DOMAINS = (["com"], ["org"], ["net"], ["io"], ["cn"], ["de"])
_FOUNDATIONS = (["org", "apache"], ["org", "eclipse"], ["com", "google"], ["com", "alibaba"])
_LAMBDA = r"\.lambda\$(\w+)\$\d+$"
_MOSTLY = 0.8
_ARRAY_OF_GROWTH = 0.4
_LAST_COPY = 0.3  # of the work: an array that doubles was last copied when about half of its content had come
_COPIES = 4  # an array that grows by half each time has taken three times its last size in all


@dataclass(frozen=True)
class Site:
    """One method, with the line and the class that account for most of its share."""

    method: str | None
    """The first frame outside the JDK, or the innermost if all are the JDK's. None where no stack was recorded."""
    line: int | None
    class_: str | None
    share: float
    bytes: int | None
    """An estimate, from the samples' weights."""
    samples: int
    stack: tuple[str, ...] = ()
    """The method and its callers outside the JDK, as `method:line`. `...` stands for frames that are left out."""
    held_by: tuple[str, ...] = ()
    """For an object that stays alive: the references that lead to it from a GC root."""


@per_run
def allocation_sites(run: Run) -> tuple[Site, ...]:
    """Who allocates most, by bytes."""
    if run.recording is None:
        return ()
    return _ranked(run, _by_stack(run.recording.allocations), in_bytes=True)


def sites_of_classes(run: Run, classes: list[str]) -> tuple[Site, ...]:
    """Who allocates objects of these classes."""
    if run.recording is None:
        return ()
    return _ranked(run, _by_stack(run.recording.allocations.filter(pl.col("class").is_in(classes))), in_bytes=True)


def sites_that_call(run: Run, method: str) -> tuple[Site, ...]:
    """Who allocates by way of this method of the JDK."""
    if run.recording is None:
        return ()
    stacks = run.recording.frames.filter(method=method)
    return _ranked(run, _by_stack(run.recording.allocations.join(stacks, "stack", "semi")))


def callers(run: Run, kind: str) -> tuple[Site, ...]:
    """Who made the calls of one kind, by their number."""
    if run.recording is None:
        return ()
    calls = run.recording.calls.filter(pl.col("kind") == kind, pl.col("stack").is_not_null())
    return _ranked(run, calls.with_columns(weight=1, samples=1))


def around_system_gc(run: Run, thread: str) -> tuple[Site, ...]:
    """The innermost method that the thread was in both before and after its calls."""
    assert run.recording
    seen = run.recording.calls.filter(kind="around-system-gc", thread=thread).drop_nulls("stack").with_row_index()
    frames = seen.join(run.recording.frames.filter(~pl.col("jdk")), "stack")
    methods = frames.group_by("method").agg(pl.n_unique("index"), pl.mean("depth"), pl.min("stack"))
    shared = methods.filter(pl.col("index") >= max(2, _MOSTLY * seen.height))
    if shared.is_empty():
        return ()
    method, count, _, stack = shared.sort("depth", pl.col("method").cast(pl.String)).row(0)
    depth = frames.filter(stack=stack, method=method)["depth"][0]
    above = _own_frames(run, stack, depth)[1:]
    return (Site(method, None, None, round(count / seen.height, 6), None, count, (method, *above)),)


def humongous_sites(run: Run) -> tuple[Site, ...]:
    """Who allocates objects of over half a region, by bytes."""
    if run.recording is None or not run.setup.region_bytes:
        return ()
    half = run.setup.region_bytes // 2
    sized = run.recording.calls.filter(pl.col("kind") == "large", pl.col("size_bytes") > half)
    if sized.height or not run.recording.throttled:
        return _ranked(run, sized.with_columns(weight="size_bytes", samples=1), in_bytes=True)
    return _ranked(run, _always_heavy(run.recording.allocations, half), in_bytes=True)


def _always_heavy(allocations: pl.DataFrame, half: int) -> pl.DataFrame:
    """A throttled sample has no size, but weighs at least as much as its object. Other samples can be heavy too.

    So a stack counts if all its samples are heavy, and they are too many for that to be chance.
    """
    heavy = pl.col("weight_bytes") > half * pl.col("samples")
    usual = allocations.select(heavy.mean()).item()
    if not usual or usual == 1:
        return _by_stack(allocations.clear())
    arrays = allocations.filter(pl.col("class").cast(pl.String).str.ends_with("[]"))
    stacks = arrays.group_by("stack", "class").agg(
        pl.col("samples").sum(),
        all=heavy.all(),
        seen=pl.len(),
        least=(pl.col("weight_bytes") // pl.col("samples")).min(),
    )
    enough = pl.col("seen") >= math.log(_CHANCE) / math.log(usual)
    return stacks.filter("all", enough).with_columns(weight=pl.col("least") * pl.col("samples"))


def holding_sites(run: Run) -> tuple[Site, ...]:
    """Where the objects that are still alive were allocated, whether or not they leak."""
    return _ranked(run, _survivors(run).with_columns(weight=1, samples=1)) if run.recording else ()


def leak_sites(run: Run, since: float | None = None) -> tuple[Site, ...]:
    """Where objects are allocated that never die, from `since` on.

    A leak leaves survivors from all through the recording. Start-up leaves only early ones, and a cache that evicts
    only late ones. So a site weighs as much as the lesser of its early and its late survivors.
    """
    if run.recording is None or (objects := _survivors(run)).is_empty():
        return ()
    first, last = objects.select(first=pl.min("time"), last=pl.max("time")).row(0)
    first = min(first, run.recording.start)
    if since is not None and first < since < last:
        first = since
    moments = first, last, alive_at(run) or last
    # A leak keeps pace with the application's work, which is uneven in time.
    if found := _steady_sites(run, objects, _work_by(run.recording, np.array([*moments, *objects["time"]]))):
        return found
    # Or else with a timer. By the clock a long start-up looks steady too, but it allocates no more.
    objects = _with_sites(run, objects).join(_late_allocations(run), "site", "semi")
    return _steady_sites(run, objects, np.array([*moments, *objects["time"]]))


def _steady_sites(run: Run, objects: pl.DataFrame, done: Numbers) -> tuple[Site, ...]:
    """`done` is how far the run had come at the start, at the end, at `alive_at`, and at each object's birth."""
    if done[1] <= done[0]:
        return ()
    progresses = (done[2:] - done[0]) / (done[1] - done[0])
    # What was promoted after the old generation's last collection may be garbage, and would pass for a leak.
    proven = progresses[0] if _FEW_PROVEN < progresses[0] < 1 else 1
    objects = objects.with_columns(progress=pl.Series(progresses[1:] / proven))
    progress = pl.col("progress")
    early = progress.is_between(_WARMED_UP, _HALFWAY)
    late = progress.is_between(_HALFWAY, _FRESH, closed="right")
    objects = _with_sites(run, objects.filter(early | late))
    lesser = pl.min_horizontal(early.sum(), late.sum())
    # The small part breaks ties in favour of more samples.
    weight = ((lesser + pl.len() / 1000) / pl.len()).over("site")
    leaking = ((lesser > 0) & (pl.len() >= _FEWEST_LEAK_SAMPLES)).over("site")
    return _ranked(run, objects.with_columns(weight=weight, samples=1).filter(leaking))


def alive_at(run: Run) -> float | None:
    """When the surviving objects were last known to be alive. None if nothing has told them from garbage."""
    assert run.recording
    if run.recording.old_objects["held_by"].count():
        return run.recording.end
    cycles = run.cycles.filter(pl.col("kind") != "minor", ~pl.col("aborted").fill_null(False))
    starts = pl.concat([run.pauses.filter(kind="full")["time"], cycles["time"]])
    return max(starts.filter(starts.is_between(run.recording.start, run.recording.end)), default=None)


def leak_suspects(run: Run) -> tuple[Site, ...]:
    """Where samples are few: sites that have old survivors, unlike a cache, and still allocate, unlike start-up."""
    assert run.recording
    recording = run.recording
    if (objects := _survivors(run)).is_empty() or recording.allocations.is_empty():
        return ()
    late = _late_allocations(run)
    old = _with_sites(run, objects.filter(pl.col("time") < late["time"].min()))
    return _ranked(run, old.join(late, "site", "semi").with_columns(weight=1, samples=1))


def _late_allocations(run: Run) -> pl.DataFrame:
    """Those of the second half of the work, with their sites."""
    assert run.recording
    done = pl.col("weight_bytes").cum_sum() / pl.sum("weight_bytes")
    return _with_sites(run, run.recording.allocations.filter(done > _HALFWAY))


def growing_array(run: Run) -> tuple[Site, ...]:
    """A leak into a StringBuilder or a list of shared objects leaves one survivor: the array's latest copy."""
    assert run.recording
    recording = run.recording
    after = run.heap.filter(pl.col("time") >= recording.start)["after_bytes"].drop_nulls()
    if after.len() < 2 or (growth := after[-1] - after[0]) <= 0 or recording.allocations.is_empty():
        return ()
    size = pl.col("size_bytes")
    arrays = _survivors(run).filter(size >= _ARRAY_OF_GROWTH * growth).sort("size_bytes").tail(1)
    if arrays.is_empty():
        return ()
    born, whole = recording.allocated_by(np.array([arrays["time"][0], recording.end]))
    allocated = recording.allocations.filter(pl.col("stack").eq_missing(arrays["stack"][0]))["weight_bytes"].sum()
    if born < _LAST_COPY * whole or allocated > _COPIES * arrays["size_bytes"][0]:
        return ()
    return _ranked(run, arrays.with_columns(weight=size, samples=1), in_bytes=True)


def _work_by(recording: Recording, times: Numbers) -> Numbers:
    """The bytes allocated by each time. Time stands in where that is unknown."""
    samples = recording.allocations
    if samples["samples"].sum() < _FEWEST_FOR_PACE or times[0] < recording.start:
        return times
    return recording.allocated_by(times)


def _survivors(run: Run) -> pl.DataFrame:
    """Where paths were sought, an object without one is garbage that has not been collected yet."""
    assert run.recording
    objects = run.recording.old_objects
    return objects.drop_nulls("held_by") if objects["held_by"].count() else objects


def _by_stack(allocations: pl.DataFrame) -> pl.DataFrame:
    return allocations.group_by("stack", "class").agg(pl.col("samples").sum(), weight=pl.col("weight_bytes").sum())


@per_run
def _blamed_frames(run: Run) -> pl.DataFrame:
    """For each stack, its first frame outside the JDK, or else its innermost."""
    assert run.recording
    candidates = run.recording.frames.filter(~pl.col("jdk") | (pl.col("depth") == 0))
    rank = pl.col("depth").cast(pl.Int32) + pl.when("jdk").then(2**16).otherwise(0)
    blamed = candidates.group_by("stack").agg(pl.col("method", "line").min_by(rank))
    return blamed.with_columns(in_source=pl.col("method").cast(pl.String).str.replace(_LAMBDA, ".$1"))


def _with_sites(run: Run, rows: pl.DataFrame) -> pl.DataFrame:
    """`site` is the method together with its lambdas, or the class where there is no stack."""
    if "site" in rows.columns:
        return rows
    rows = rows.join(_blamed_frames(run), "stack", "left", maintain_order="left")
    return rows.with_columns(site=pl.coalesce("in_source", pl.col("class").cast(pl.String)))


def _ranked(run: Run, rows: pl.DataFrame, *, in_bytes: bool = False) -> tuple[Site, ...]:
    """`rows` have a `stack`, a `class`, a `weight` and a number of `samples`."""
    if not (total := float(rows["weight"].sum())):
        return ()
    rows = _with_sites(run, rows)
    weights = _heaviest_first(rows, "site").head(MOST_SITES).filter(pl.col("weight") >= _LEAST_SHARE * total)
    sites = []
    for name, weight in weights.rows():
        own = rows.filter(pl.col("site").eq_missing(name))
        heaviest = _heaviest_first(own, "method", "line", "class").drop("weight").head(1)
        method, line, class_name = heaviest.row(0)
        main = own.join(heaviest, heaviest.columns, "semi", nulls_equal=True)
        site = Site(
            method=method,
            line=line,
            class_=class_name,
            share=round(weight / total, 6),
            bytes=int(weight) if in_bytes else None,
            samples=int(own["samples"].sum()),
            stack=_own_frames(run, _heaviest_first(main, "stack")["stack"][0]),
            held_by=_usual_path(main),
        )
        sites.append(site)
    return tuple(sites)


def _heaviest_first(rows: pl.DataFrame, *keys: str) -> pl.DataFrame:
    sums = rows.group_by(keys).agg(pl.col("weight").sum())
    return sums.sort(-pl.col("weight"), *(pl.col(key).cast(pl.String) for key in keys), nulls_last=True)


def _own_frames(run: Run, stack: int | None, depth: int = 0) -> tuple[str, ...]:
    """The nearest callers, and where each other library comes in. So a site deep in one leads to the application."""
    assert run.recording
    own = pl.col("stack").eq_missing(stack), ~pl.col("jdk"), pl.col("depth") >= depth
    frames = run.recording.frames.filter(own).sort("depth")
    shown: list[str] = []
    owners: set[str] = set()
    for index, (method, line) in enumerate(frames.select("method", "line").rows()):
        if index <= _CALLERS_SHOWN or (_owner(method) not in owners and len(owners) <= _OUTSIDERS_SHOWN):
            shown.append(f"{method}:{line}" if line else method)
            owners.add(_owner(method))
        elif shown[-1] != GAP:
            shown.append(GAP)
    return tuple(shown[:-1] if shown and shown[-1] == GAP else shown)


def _owner(method: str) -> str:
    """Whose code it is: `org.hibernate`, `org.apache.lucene` or `shop`."""
    package = method.split(".")[:-2]
    return ".".join(package[: 3 if package[:2] in _FOUNDATIONS else 2 if package[:1] in _DOMAINS else 1])


def _usual_path(rows: pl.DataFrame) -> tuple[str, ...]:
    paths = [tuple(path) for path in rows["held_by"].drop_nulls().to_list()] if "held_by" in rows.columns else []
    return max(sorted(set(paths), key=lambda path: (len(path), path)), key=paths.count, default=())
