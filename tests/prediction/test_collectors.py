"""Other collectors, other numbers of threads, ZGC, and what they cost in CPU time."""

import pytest

from gcwhy.analysis.cpu import gc_cpu
from gcwhy.prediction import tune, whatif
from gcwhy.units import M

ONE = "-XX:ParallelGCThreads=1"

# What the same work really did under the other collector: young pauses, full pauses and seconds.
RERUNS = [
    ("h2-21-g1", "-XX:+UseSerialGC", 86, 1, 1.247),
    ("h2-21-g1", "-XX:+UseParallelGC", 93, 1, 1.612),
    ("h2-21-serial", f"-XX:+UseG1GC {ONE}", 53, 0, 1.196),
    ("h2-21-serial", f"-XX:+UseParallelGC {ONE}", 93, 1, 1.612),
    ("clojure-11-cms", "-XX:+UseParallelGC", 84, 1, 1.425),
    ("clojure-11-cms", "-XX:+UseSerialGC", 77, 1, 1.373),
    ("clojure-11-cms", "-XX:+UseG1GC", 46, 0, 0.926),
]


@pytest.mark.parametrize(("name", "flags", "young", "full", "seconds"), RERUNS)
def test_predictions_meet_real_runs_of_the_other_collector(log, name, flags, young, full, seconds):
    predicted = whatif(log(name), flags).predicted
    assert predicted.young_pauses.value == pytest.approx(young, rel=0.1)
    assert predicted.full_pauses.value == pytest.approx(full, abs=1)
    assert predicted.total_pause_s.value == pytest.approx(seconds, rel=0.35)
    assert predicted.total_pause_s.low <= seconds <= predicted.total_pause_s.high


def test_a_switch_names_the_flags_that_must_go(log):
    result = whatif(log("clojure-11-cms"), "-XX:+UseG1GC", was="-XX:CMSInitiatingOccupancyFraction=70")
    assert {"-XX:+UseConcMarkSweepGC", "-XX:CMSInitiatingOccupancyFraction", "-Xmn"} <= set(result.remove)
    assert result.collectors == ("serial", "parallel", "cms", "g1")


def test_a_young_size_that_was_only_inferred_does_not_carry_to_another_collector(log):
    fixed, free = (whatif(log(name), "-XX:+UseSerialGC") for name in ("sessions-17-g1-young64m", "sessions-17-g1"))
    assert fixed.predicted.young_pauses.value == pytest.approx(free.predicted.young_pauses.value, rel=0.03)


def test_threads_shorten_pauses_only_as_far_as_there_are_processors(log):
    one, two, eight, eight_cpus = (
        whatif(log("h2-21-g1"), flags).predicted
        for flags in (ONE, "-XX:ParallelGCThreads=2", "-XX:ParallelGCThreads=8", "-XX:ActiveProcessorCount=8")
    )
    seconds = [each.total_pause_s.value for each in (one, two, eight, eight_cpus)]
    assert seconds[0] > 1.2 * seconds[1] > 2 * seconds[3]
    assert seconds[2] == pytest.approx(seconds[1], rel=0.1)
    assert eight_cpus.gc_threads == 8
    assert eight_cpus.gc_cpu_s.value > 2 * seconds[3]


def test_zgc_pauses_little_and_costs_much(log):
    zgc, g1 = gc_cpu(log("clojure-21-zgc")), gc_cpu(log("h2-21-g1"))
    assert zgc.concurrent_s == pytest.approx(7.1, rel=0.02)
    assert zgc.pauses_s < 0.01
    assert g1.pauses_s == pytest.approx(1.2, rel=0.1)
    assert gc_cpu(log("brief-17-g1")) is None  # it shows no CPU times


@pytest.mark.parametrize("name", ["clojure-21-zgc", "clojure-21-zgc-stalls"])
def test_the_heap_that_zgc_needs(log, name):
    """Real runs stalled in 224 MB, did so twice in 320 MB, and did not in 448 MB."""
    tight, ample = (whatif(log(name), f"-Xms{size} -Xmx{size}").predicted for size in ("224m", "640m"))
    assert (tight.stalls, ample.stalls) == ("likely", "unlikely")
    assert 300 * M < tight.stall_free_heap_bytes.value < 448 * M
    assert tight.gc_cpu_s.value > 1.4 * ample.gc_cpu_s.value


def test_zgc_from_another_collectors_log(log):
    result = whatif(log("h2-21-serial"), "-XX:+UseZGC -Xms512m -Xmx512m")
    assert result.predicted.gc_cpu_s.low < 11.5 < result.predicted.gc_cpu_s.high  # as a real run had
    assert result.predicted.stall_free_heap_bytes.value < 512 * M
    assert "whatif.generational" in [note.key for note in result.notes]


def test_tune_gives_zgc_the_heap_to_stop_stalling(log):
    run = log("clojure-21-zgc-stalls")
    assert tune(run).outcome == "needs-memory"
    granted = tune(run, max_heap="2g")
    assert 448 * M <= granted.choices[0].predicted.heap_bytes <= 640 * M
    assert granted.flags == granted.choices[0].flags
    assert tune(log("clojure-21-zgc")).outcome == "leave"
