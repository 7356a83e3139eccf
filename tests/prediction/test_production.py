"""Logs as they come from production: flags unknown, sizes missing, and troubles that no size cures."""

import gzip
import re
from dataclasses import replace

import polars as pl
import pytest

import gcwhy
from gcwhy.findings.plan import plan_for
from gcwhy.hotspot.flags import Flags
from gcwhy.prediction import budget_of, candidates, tune, whatif
from gcwhy.prediction.fitting import model_for
from gcwhy.units import G, M


def keys(result):
    return [note.key.removeprefix("whatif.") for note in result.notes]


def test_an_unstated_limit_is_inferred_and_named(log):
    run = log("sessions-17-g1")
    early = pl.when(pl.int_range(pl.len()) < 3).then(128 * M).otherwise("heap_capacity_bytes")
    unstated = replace(run.setup, heap_min_bytes=None, heap_initial_bytes=None, heap_max_bytes=None)
    grown = replace(run, setup=unstated).with_tables(pauses=run.pauses.with_columns(heap_capacity_bytes=early))
    result = whatif(grown, "-Xms1g -Xmx1g")
    assert result.was == ("-Xms128m", "-Xmx256m")
    assert "assumed_maximum" in keys(result)
    assert result.predicted.young_pauses.value == pytest.approx(23, rel=0.2)


def test_a_pause_goal_that_the_log_hides_is_inferred(log):
    result = whatif(log("heavy-21-g1-goal8"), "-Xmx1g")
    assert 5 <= Flags.parse(result.was).number("MaxGCPauseMillis") <= 10
    assert "assumed_goal" in keys(result)


@pytest.mark.parametrize(("name", "young", "seconds"), [("h2-21-g1", 70, 1.407), ("h2-21-serial", 118, 1.430)])
def test_a_log_with_only_the_heaps_sizes(path, tmp_path, name, young, seconds):
    lines = gzip.decompress(path(name).read_bytes()).decode().splitlines(keepends=True)
    (tmp_path / "gc.log").write_text("".join(line for line in lines if re.search(r"\]\[gc *\]", line)))
    result = whatif(tmp_path / "gc.log", "-Xms192m -Xmx192m", was="-XX:ParallelGCThreads=1")
    assert "brief" in keys(result)
    assert result.predicted.young_pauses.value == pytest.approx(young, rel=0.1)  # as a real run had
    assert result.predicted.total_pause_s.value == pytest.approx(seconds, rel=0.2)


def test_a_run_that_ends_in_thrashing_is_fitted_on_its_steady_part(path):
    (run,) = gcwhy.read(path("x").parents[2] / "findings" / "data" / "leak-oom.jdk8-parallel.log.gz")
    result = whatif(run, "-Xms1g -Xmx1g")
    assert result.window[1] < run.end
    assert result.now.full_pauses == run.between(*result.window).summary.pauses.full_count
    assert (result.cause.key, result.out_of_memory) == ("whatif.leak_delayed", "likely")


@pytest.mark.parametrize(
    ("name", "cause"),
    [("cpu-starvation", "host"), ("leak-slow-25-serial", "leak"), ("explicit-gc-8-parallel", "explicit")],
)
def test_a_cause_that_sizes_do_not_cure_comes_first(printed, log, path, name, cause):
    result = tune(log(name))
    assert result.cause.key == f"whatif.{cause}"
    assert " ".join(printed("tune", path(name)).split()).startswith(str(result.cause))


def test_explicit_collections_can_be_switched_off(log):
    assert (
        whatif(log("explicit-gc-8-parallel"), "-XX:+DisableExplicitGC -Xms1g -Xmx1g").predicted.full_pauses.value == 0
    )


@pytest.mark.parametrize("name", ["lucene-21-g1", "jetty-21-g1"])
def test_failures_are_reproduced_and_a_cap_on_young_cures_them(log, name):
    result = whatif(log(name), "-XX:MaxNewSize=32m")
    assert result.self_check.failed_pauses >= result.now.failed_pauses / 2 > 0
    assert result.predicted.failed_pauses.value <= result.now.failed_pauses / 4  # real runs had one and none


@pytest.mark.parametrize("name", ["lucene-21-g1", "jetty-21-g1", "heap-too-small-8-parallel"])
def test_a_failing_heap_is_not_shrunk(log, name):
    result = tune(log(name), goal="memory")
    assert (result.flags, result.verdict.key) == ((), "tune.short_of_memory")


def test_failures_never_vanish_from_a_smaller_heap(log):
    result = whatif(log("jetty-21-g1"), "-Xms144m -Xmx144m")
    assert result.predicted.full_pauses.value >= result.now.full_pauses == 10


@pytest.mark.parametrize(
    "name", ["lucene-21-g1", "explicit-gc-8-parallel", "heap-too-small-8-parallel", "brief-17-zgc"]
)
def test_tune_starts_from_the_plan_of_analyze(log, name):
    run = log(name)
    planned = Flags.parse(plan_for(run.findings).flags)
    result = tune(run, max_heap=planned.number("MaxHeapSize") or None)
    assert result.refused is None
    assert planned.values.keys() <= Flags.parse(result.flags).values.keys()


def test_one_fit_serves_many_questions(log):
    assert model_for(log("h2-21-g1"), Flags()) is model_for(log("h2-21-g1"), Flags())


def test_candidates_are_varied_and_keep_to_the_budget(log):
    run = log("h2-21-g1")
    found = candidates(run, max_heap="512m")
    assert len({each.flags for each in found}) == 8
    assert {each.predicted.collector for each in found} == {"serial", "parallel", "g1"}
    assert {each.predicted.heap_bytes for each in found} == {budget_of(run, max_heap="512m")}
    for each in found:
        assert each.predicted == whatif(run, each.flags, remove=each.remove).predicted


def test_candidates_for_less_memory_are_smaller_heaps(log):
    heaps = [each.predicted.heap_bytes for each in candidates(log("h2-21-serial"), goal="memory")]
    assert len(heaps) > 2
    assert 46 * M < min(heaps) < max(heaps) < 256 * M


def test_a_log_too_thin_for_a_model_still_has_candidates(log):
    found = candidates(log("sessions-17-serial").between(0, 0.17), max_heap=G)
    assert len(found) == 8
    assert all(each.predicted is None and "-Xmx1g" in each.flags for each in found)
