"""The code behind a leak, from the sampled objects that a recording found still in the heap."""

import numpy as np
import polars as pl

from gcwhy.analysis.columns import Numbers
from gcwhy.analysis.sites import Site, ranked, with_site_names
from gcwhy.model import Run
from gcwhy.model.recording import Recording

# Parts of the stretch in which objects were sampled. What is left from before the first is start-up's, and what was
# allocated after the last has had little time to die.
_WARMED_UP, _HALFWAY, _FRESH = 0.1, 0.5, 0.9
_FEW_PROVEN = 0.3
_FEWEST_LEAK_SAMPLES = 3
_FEWEST_FOR_PACE = 100
_ARRAY_OF_GROWTH = 0.4
_LAST_COPY = 0.3  # of the work: an array that doubles was last copied when about half of its content had come
_COPIES = 4  # an array that grows by half each time has taken three times its last size in all


def holding_sites(run: Run) -> tuple[Site, ...]:
    """Where the objects that are still alive were allocated, whether or not they leak."""
    return ranked(run, _survivors(run).with_columns(weight=1, samples=1)) if run.recording else ()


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
    objects = with_site_names(run, objects).join(_late_allocations(run), "site", "semi")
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
    objects = with_site_names(run, objects.filter(early | late))
    lesser = pl.min_horizontal(early.sum(), late.sum())
    # The small part breaks ties in favour of more samples.
    weight = ((lesser + pl.len() / 1000) / pl.len()).over("site")
    leaking = ((lesser > 0) & (pl.len() >= _FEWEST_LEAK_SAMPLES)).over("site")
    return ranked(run, objects.with_columns(weight=weight, samples=1).filter(leaking))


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
    old = with_site_names(run, objects.filter(pl.col("time") < late["time"].min()))
    return ranked(run, old.join(late, "site", "semi").with_columns(weight=1, samples=1))


def _late_allocations(run: Run) -> pl.DataFrame:
    """Those of the second half of the work, with their sites."""
    assert run.recording
    done = pl.col("weight_bytes").cum_sum() / pl.sum("weight_bytes")
    return with_site_names(run, run.recording.allocations.filter(done > _HALFWAY))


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
    return ranked(run, arrays.with_columns(weight=size, samples=1), in_bytes=True)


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
