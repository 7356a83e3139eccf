import pytest
from findings.made_logs import QUICK, read, recorded, safepoint, young_pauses
from hypothesis import given, settings
from hypothesis import strategies as st
from verbs.logs import HEALTHY, LEAK, ONE_RECORD, case, noisy, with_pauses

from gcwhy import InputError
from gcwhy.comparison import compare

FULL = "Full (G1 Compaction Pause)"


@settings(max_examples=10)
@given(seed=st.integers(0, 999))
def test_the_same_behaviour_for_twice_as_long_is_noise(tmp_path_factory, seed):
    folder = tmp_path_factory.mktemp("logs")
    assert compare(read(folder, noisy(seed)), read(folder, noisy(seed + 1000, count=600))).outcome == "noise"


def test_halved_pauses_are_better_and_the_reverse_is_worse(tmp_path):
    slow, quick = read(tmp_path, noisy(1)), read(tmp_path, noisy(2, scale=0.5))
    assert (compare(slow, quick).outcome, compare(quick, slow).outcome) == ("better", "worse")
    assert compare(slow, quick).measures[0].change == pytest.approx(-0.5, abs=0.05)


def test_logs_with_neither_work_nor_time_cannot_be_compared(tmp_path):
    with pytest.raises(InputError, match="cannot be compared"):
        compare(read(tmp_path, ONE_RECORD), recorded("leak-oom.jdk8-parallel"))


def test_compare_writes_a_page_and_does_not_overwrite_one(cli, tmp_path):
    arguments = ("compare", LEAK, HEALTHY, "--html", tmp_path / "page.html")
    assert "Gone: Memory leak" in cli(*arguments).stdout
    assert "<html" in (tmp_path / "page.html").read_text(encoding="utf-8")
    assert cli(*arguments).returncode == 2


def outcomes(comparison):
    return {measure.id: measure.outcome for measure in comparison.measures}


def test_a_run_that_ran_out_of_heap_is_worse_whatever_its_pauses(tmp_path):
    died = read(tmp_path, noisy(2, scale=0.2) + "java.lang.OutOfMemoryError: Java heap space\n")
    assert compare(read(tmp_path, noisy(1)), died).outcome == "worse"
    assert compare(died, died).outcome == "unknown"
    assert compare(case("before"), case("after-out-of-heap")).outcome == "worse"


def test_one_glaring_pause_is_no_noise(tmp_path):
    calm, spiked = read(tmp_path, noisy(1)), read(tmp_path, with_pauses(noisy(1), [150], "Young (Normal)", 900))
    assert (outcomes(compare(calm, spiked))["max"], compare(calm, spiked).outcome) == ("worse", "worse")
    assert compare(spiked, calm).outcome == "better"


def test_a_burst_of_full_collections_is_no_noise_and_one_more_is(tmp_path):
    def with_full(count):
        return read(tmp_path, with_pauses(noisy(1), range(100, 100 + count), FULL))

    assert outcomes(compare(with_full(1), with_full(60)))["full_pauses"] == "worse"
    assert outcomes(compare(with_full(1), with_full(2)))["full_pauses"] == "noise"
    assert compare(with_full(4), with_full(0)).outcome == "better"


def test_failures_that_fall_to_none_are_better(tmp_path):
    failing = with_pauses(noisy(1), range(100, 105), "Young (Normal) (G1 Evacuation Pause) (Evacuation Failure)")
    comparison = compare(read(tmp_path, failing), read(tmp_path, noisy(1)))
    assert (comparison.outcome, outcomes(comparison)["failures"]) == ("better", "better")


def test_a_new_or_cured_finding_counts_though_the_pauses_are_the_same(tmp_path):
    calm = read(tmp_path, young_pauses(QUICK))
    stopped = read(tmp_path, young_pauses(QUICK, after=safepoint("G1CollectForAllocation", 1.5, 0.02)))
    assert (compare(calm, stopped).outcome, compare(stopped, calm).outcome) == ("worse", "better")
    brief = compare(stopped, read(tmp_path, young_pauses(QUICK[:12])))
    assert brief.outcome == "noise" and "much less work" in str(brief.caveats)


def test_a_side_that_lacks_the_figures_is_named():
    thin, whole = recorded("explicit-gc.jdk25-zgc-thin"), recorded("healthy-warmup.jdk17-zgc")
    assert compare(whole, thin).outcome == "unknown"
    assert "the first log's level prints no pauses" in str(compare(thin, whole).summary)


def test_a_log_that_ends_inside_a_full_collection_is_never_better(tmp_path):
    cut = noisy(2, scale=0.2) + f"[3100.000s][info][gc,start] GC(300) Pause {FULL}\n"
    assert compare(read(tmp_path, noisy(1)), read(tmp_path, cut)).outcome in ("unknown", "mixed")
